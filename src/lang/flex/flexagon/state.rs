//! The faces, the four moves, and the states that the moves lead through.

use std::collections::VecDeque;

/// A trihexaflexagon has the states of a hexahexaflexagon's first loop, with faces 1, 6 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Model {
    Tri,
    Hexa,
}

impl Model {
    /// The flexagon as it is once glued: face 1, with face 2 behind.
    pub(crate) fn start(self) -> State {
        State { model: self, centre: 0, offset: 0 }
    }

    pub(crate) fn states(self) -> impl Iterator<Item = State> {
        let count = if self == Self::Tri { 3 } else { 9 };
        (0..count).map(move |index| State { model: self, centre: index / 3, offset: index % 3 })
    }

    /// The faces in the order in which the [tour](Self::tour) first shows them.
    pub(crate) fn faces(self) -> &'static [Face] {
        use Face::{Five, Four, One, Six, Three, Two};
        &[One, Six, Two, Five, Three, Four][..if self == Self::Tri { 3 } else { 6 }]
    }

    /// The state in which a face is [upright](State::is_upright).
    pub(crate) fn upright(self, face: Face) -> State {
        self.states()
            .find(|it| it.visible() == face && it.is_upright())
            .expect("every face has one")
    }

    /// The fewest moves from the start that show every face upright.
    pub(crate) fn tour(self) -> Vec<Move> {
        shortest(self, |_, shown| shown.count_ones() as usize == self.faces().len())
    }

    /// The tour, in a part for each face after the first.
    pub(crate) fn legs(self) -> Vec<Vec<Move>> {
        let (tour, mut state) = (self.tour(), self.start());
        let mut moves = tour.into_iter();
        let leg = |&face: &Face| {
            let step = || {
                let next = (state.visible() != face).then(|| moves.next())??;
                state = state.after(next)?;
                Some(next)
            };
            std::iter::from_fn(step).collect()
        };
        self.faces()[1..].iter().map(leg).collect()
    }
}

/// `as u8` gives a face's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Face {
    One = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
}

impl Face {
    pub(crate) const ALL: [Self; 6] =
        [Self::One, Self::Two, Self::Three, Self::Four, Self::Five, Self::Six];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    /// To the next offset.
    Up,
    /// To the previous offset.
    Down,
    /// To the previous centre, from offset 0.
    Left,
    /// To the next centre, from offset 0.
    Right,
}

impl Move {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(crate) fn word(self) -> &'static str {
        ["Up", "Down", "Left", "Right"][self as usize]
    }

    pub(crate) fn spell(moves: &[Self]) -> String {
        Self::join(moves, " ")
    }

    pub(crate) fn join(moves: &[Self], separator: &str) -> String {
        Vec::from_iter(moves.iter().map(|it| it.word())).join(separator)
    }

    pub(crate) fn letter(self) -> &'static str {
        &self.word()[..1]
    }
}

/// Three centres lie on a ring, and each has a loop of three states that starts and ends at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    model: Model,
    centre: u8,
    offset: u8,
}

impl State {
    pub(crate) fn model(self) -> Model {
        self.model
    }

    /// Whether the visible face is whole, with its letters straight. A hexahexaflexagon's faces 1 to
    /// 3 also show at offset 2, where another corner of each triangle is at the centre.
    pub(crate) fn is_upright(self) -> bool {
        self.offset < 2 || self.model == Model::Tri
    }

    pub(crate) fn centre(self) -> u8 {
        self.centre
    }

    pub(crate) fn offset(self) -> u8 {
        self.offset
    }

    /// Where a move leads, if it is legal.
    pub(crate) fn after(self, next: Move) -> Option<Self> {
        let Self { model, centre, offset } = self;
        let is_on_ring = offset == 0 && model == Model::Hexa;
        match next {
            Move::Up => Some(Self { offset: (offset + 1) % 3, ..self }),
            Move::Down => Some(Self { offset: (offset + 2) % 3, ..self }),
            Move::Right if is_on_ring => Some(Self { centre: (centre + 1) % 3, ..self }),
            Move::Left if is_on_ring => Some(Self { centre: (centre + 2) % 3, ..self }),
            Move::Right | Move::Left => None,
        }
    }

    /// The state after each move, up to the first illegal move.
    pub(crate) fn along(self, moves: &[Move]) -> impl Iterator<Item = Self> {
        let step = |state: &mut Self, &next| {
            *state = state.after(next)?;
            Some(*state)
        };
        moves.iter().scan(self, step).fuse()
    }

    /// The one move that returns to the centre, unless the state is a centre.
    pub(crate) fn way_back(self) -> Option<Move> {
        [None, Some(Move::Down), Some(Move::Up)][usize::from(self.offset)]
    }

    /// The face on top.
    pub(crate) fn visible(self) -> Face {
        use Face::{Five, Four, One, Six, Three, Two};
        [[One, Six, Two], [Two, Five, Three], [Three, Four, One]][usize::from(self.centre)]
            [usize::from(self.offset)]
    }

    /// The face underneath. Flexing up turns the visible face to the back.
    pub(crate) fn behind(self) -> Face {
        Self { offset: (self.offset + 2) % 3, ..self }.visible()
    }

    /// The number, modulo 3, of the strip's corners that meet in the middle of the hexagon. Flexing
    /// up brings the next corners there, and closes the creases that end at the previous corners.
    pub(crate) fn middle_corner(self) -> usize {
        usize::from(1 + self.centre + self.offset) % 3
    }

    /// The fewest moves from the start.
    pub(crate) fn way(self) -> Vec<Move> {
        shortest(self.model, |state, _| state == self)
    }
}

/// A breadth-first search. `is_goal` is also given a bit for each face that has been upright.
fn shortest(model: Model, is_goal: impl Fn(State, u8) -> bool) -> Vec<Move> {
    let bit = |state: State| u8::from(state.is_upright()) << state.visible() as u8;
    let first = (model.start(), bit(model.start()));
    let (mut queue, mut seen) = (VecDeque::from([(first, Vec::new())]), vec![first]);
    loop {
        let ((state, shown), moves) = queue.pop_front().expect("every state can be reached");
        if is_goal(state, shown) {
            return moves;
        }
        for next in [Move::Up, Move::Down, Move::Right, Move::Left] {
            let node = state.after(next).map(|state| (state, shown | bit(state)));
            if let Some(node) = node.filter(|node| !seen.contains(node)) {
                seen.push(node);
                queue.push_back((node, [&moves[..], &[next]].concat()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Centre and offset; the faces in front and behind; the states after Up, Down, Left and Right.
    const TABLE: &str = "\
        00 1(2) 01 02 20 10
        01 6(1) 02 00 -- --
        02 2(6) 00 01 -- --
        10 2(3) 11 12 00 20
        11 5(2) 12 10 -- --
        12 3(5) 10 11 -- --
        20 3(1) 21 22 10 00
        21 4(3) 22 20 -- --
        22 1(4) 20 21 -- --";

    #[test]
    fn every_state_answers_every_move_as_the_table_says() {
        let name = |state: State| format!("{}{}", state.centre, state.offset);
        for (index, expected) in (0..9).zip(TABLE.lines()) {
            let state = State { model: Model::Hexa, centre: index / 3, offset: index % 3 };
            let next = Move::ALL.map(|next| state.after(next).map_or("--".into(), name)).join(" ");
            let (visible, behind) = (state.visible() as u8, state.behind() as u8);
            assert_eq!(format!("{} {visible}({behind}) {next}", name(state)), expected.trim());
            let home = state.way_back().map_or(Some(state), |back| state.after(back));
            assert_eq!(home, Some(State { offset: 0, ..state }));
        }
    }

    #[test]
    fn no_fewer_moves_reach_a_face_or_show_all_six() {
        let faces = |moves: &[Move]| -> Option<Vec<Face>> {
            let mut state = Model::Hexa.start();
            let states = moves.iter().map(|&next| state.after(next).inspect(|&it| state = it));
            [Some(Model::Hexa.start())]
                .into_iter()
                .chain(states)
                .map(|it| Some(it?.visible()))
                .collect()
        };
        let spell = |length: u32, code: usize| {
            (0..length).map(|at| Move::ALL[code >> (2 * at) & 3]).collect()
        };
        let all = || {
            (0..9)
                .flat_map(move |length| (0..1 << (2 * length)).map(move |code| spell(length, code)))
        };
        let check = |found: Vec<Move>, is_goal: &dyn Fn(&[Face]) -> bool| {
            let reaches = |moves: &Vec<Move>| faces(moves).is_some_and(|faces| is_goal(&faces));
            assert!(
                reaches(&found) && all().find(reaches).unwrap().len() == found.len(),
                "{found:?}"
            );
        };
        for face in Face::ALL {
            check(Model::Hexa.upright(face).way(), &|faces| faces.last() == Some(&face));
        }
        check(Model::Hexa.tour(), &|faces| Face::ALL.iter().all(|face| faces.contains(face)));
    }
}
