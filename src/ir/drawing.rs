//! A source as people see it.

use super::scene::Scene;
use super::{Grid, Look, Position};
use crate::diagnostic::{Error, Source};

/// A grid of [`Look`]s, which is all that `ascii`, `unicode` and `json` write, plus annotations for
/// the outputs that people read. The annotations may change from one release to the next.
pub trait Drawing: Grid<Look> {
    /// A cell as `svg`, `picture`, `html` and `inspect` show it.
    fn annotated(&self, at: Position) -> Look {
        self.cell(at)
    }

    /// A sentence that tells a newcomer what is shown.
    fn caption(&self) -> Option<&'static str> {
        None
    }

    /// A few words on what the annotations found, for the line that closes a compilation.
    fn outcome(&self) -> Option<String> {
        None
    }

    /// The [kinds](Look::kind) of cell that a newcomer would not know, each with its meaning.
    fn glossary(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// What `svg` and `picture` show. `grid` draws the annotated cells with their legend, which a
    /// drawing may add to or do without.
    fn scene(&self, _source: &Source, grid: &dyn Fn() -> Scene) -> Result<Scene, Error> {
        Ok(grid())
    }
}
