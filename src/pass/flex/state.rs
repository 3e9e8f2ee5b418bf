//! The nine states of a hexahexaflexagon.

use crate::ir::{Face, Move, Strip};

/// Three centres lie on a ring, and each has a loop of three states that starts and ends at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State {
    centre: u8,
    offset: u8,
}

impl State {
    pub(crate) const START: Self = Self { centre: 0, offset: 0 };

    pub(crate) fn after(self, next: Move) -> Option<Self> {
        let Self { centre, offset } = self;
        match next {
            Move::Up => Some(Self { centre, offset: (offset + 1) % 3 }),
            Move::Down => Some(Self { centre, offset: (offset + 2) % 3 }),
            Move::Right if offset == 0 => Some(Self { centre: (centre + 1) % 3, offset }),
            Move::Left if offset == 0 => Some(Self { centre: (centre + 2) % 3, offset }),
            Move::Right | Move::Left => None,
        }
    }

    /// The one move that returns to the centre, unless this is the centre.
    pub(crate) fn way_back(self) -> Option<Move> {
        [None, Some(Move::Down), Some(Move::Up)][usize::from(self.offset)]
    }

    pub(crate) fn visible(self) -> Face {
        use Face::{Five, Four, One, Six, Three, Two};
        [[One, Six, Two], [Two, Five, Three], [Three, Four, One]][usize::from(self.centre)]
            [usize::from(self.offset)]
    }

    /// Flexing up turns the visible face to the back.
    pub(crate) fn behind(self) -> Face {
        Self { offset: (self.offset + 2) % 3, ..self }.visible()
    }

    pub(crate) fn describe(self, strip: &Strip) -> String {
        let Self { centre, offset } = self;
        let (face, behind) = (self.visible().digit(), self.behind().digit());
        let reading = strip.reading(self.visible());
        format!("centre {centre}, offset {offset}: face {face} \"{reading}\", with {behind} behind")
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
            let state = State { centre: index / 3, offset: index % 3 };
            let next = Move::ALL.map(|next| state.after(next).map_or("--".into(), name)).join(" ");
            let (visible, behind) = (state.visible().digit(), state.behind().digit());
            assert_eq!(format!("{} {visible}({behind}) {next}", name(state)), expected.trim());
            let home = state.way_back().map_or(Some(state), |back| state.after(back));
            assert_eq!(home, Some(State { offset: 0, ..state }));
        }
    }
}
