//! The four moves, and the nine states that they take a hexahexaflexagon through.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::ir::{Face, Program, Strip};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl Move {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub(super) fn word(self) -> &'static str {
        ["Up", "Down", "Left", "Right"][self as usize]
    }

    pub(super) fn letter(self) -> &'static str {
        &self.word()[..1]
    }
}

/// Three centres lie on a ring, and each has a loop of three states that starts and ends at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    centre: u8,
    offset: u8,
}

impl State {
    pub(super) const START: Self = Self { centre: 0, offset: 0 };

    pub(super) fn after(self, next: Move) -> Option<Self> {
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
    pub(super) fn way_back(self) -> Option<Move> {
        [None, Some(Move::Down), Some(Move::Up)][usize::from(self.offset)]
    }

    pub(super) fn visible(self) -> Face {
        use Face::{Five, Four, One, Six, Three, Two};
        [[One, Six, Two], [Two, Five, Three], [Three, Four, One]][usize::from(self.centre)]
            [usize::from(self.offset)]
    }

    /// Flexing up turns the visible face to the back.
    pub(super) fn behind(self) -> Face {
        Self { offset: (self.offset + 2) % 3, ..self }.visible()
    }

    pub(super) fn describe(self, strip: &Strip) -> String {
        let Self { centre, offset } = self;
        let (face, behind) = (self.visible().digit(), self.behind().digit());
        let reading = strip.reading(self.visible());
        format!("centre {centre}, offset {offset}: face {face} \"{reading}\", with {behind} behind")
    }
}

/// A sideways move away from the centre.
#[derive(Clone, Copy, Debug)]
pub(super) struct Illegal {
    /// Its index among the moves.
    pub(super) index: usize,
    pub(super) before: State,
}

/// The state after each move, as far as they are legal.
pub(super) fn states(moves: &Program<Move>) -> impl Iterator<Item = State> {
    moves.ops().iter().scan(State::START, |state, &next| {
        *state = state.after(next)?;
        Some(*state)
    })
}

pub(super) fn evaluate(moves: &Program<Move>) -> Result<State, Illegal> {
    (moves.ops().iter().enumerate()).try_fold(State::START, |before, (index, &next)| {
        before.after(next).ok_or(Illegal { index, before })
    })
}

impl Illegal {
    pub(super) fn diagnostic(self, moves: &Program<Move>) -> Diagnostic {
        let (refused, origin) = (moves.ops()[self.index], moves.origin(self.index));
        let at_centre = states(moves).enumerate().filter(|(_, state)| state.way_back().is_none());
        let departure = at_centre.last().map_or(0, |(index, _)| index + 1);
        let back = self.before.way_back().unwrap_or(Move::Down);
        let onward = if back == Move::Up { Move::Down } else { Move::Up };

        let message =
            format!("the flexagon cannot flex {} here: it is away from the centre", refused.word());
        let (back_word, onward) = (back.word(), onward.word());
        let help = format!(
            "Left and Right work only at the centre; `{back_word}` leads back there, and so does `{onward} {onward}`"
        );
        let diagnostic = Diagnostic::new(Code::IllegalFlex, message, help)
            .with_label(origin, format!("move {} is illegal", self.index + 1))
            .with_label(moves.origin(departure), format!("move {} left the centre", departure + 1));
        // In a later round of a repeat, an insertion would change the earlier rounds too.
        if (0..self.index).any(|earlier| moves.origin(earlier) == origin) {
            return diagnostic;
        }
        let insertion =
            if origin.len() == 1 { back.letter().into() } else { format!("{back_word}, ") };
        let title = format!("Insert `{back_word}` to return to the centre");
        diagnostic.with_fix(title, Span::before(origin.start), insertion)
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
