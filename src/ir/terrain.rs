//! The cells of a maze.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Terrain {
    Wall,
    /// It joins the floor on its four sides.
    Floor,
}
