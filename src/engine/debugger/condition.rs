//! What must hold for a breakpoint to stop a run, and the text that it is written as.

use std::cmp::Ordering;
use std::str::FromStr;

use chumsky::prelude::*;

use super::history::Snapshot;
use crate::diagnostic::Error;

/// A number that a stopped run has: `head`, `steps`, `[3]`, `[head-1]`, or a literal such as `'A'`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    Literal(i64),
    Head,
    Steps,
    Read,
    Written,
    Cell(i64),
    CellFromHead(i64),
}

/// Comparisons of the tape and the counts, such as `[head] == 'A' && steps > 1000 || [3] != 0`.
///
/// The operands are numbers, quoted characters, cells such as `[3]` and `[head-1]`, `head`, `steps`,
/// and the bytes `read` and `written`. One alone must not be zero. `&&` binds tighter than `||`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition(Vec<Vec<(Operand, Relation, Operand)>>);

/// Which hits of a breakpoint stop a run, counted from 1: `5`, `>= 5`, or `% 5` for every fifth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HitCondition(Option<Relation>, u64);

/// An ordering, and whether the operands must have it or must not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Relation(Ordering, bool);

impl Relation {
    const EQUAL: Self = Self(Ordering::Equal, true);
    const UNEQUAL: Self = Self(Ordering::Equal, false);

    fn holds<T: Ord>(self, left: T, right: T) -> bool {
        (left.cmp(&right) == self.0) == self.1
    }
}

impl Operand {
    /// The number of the cell that the operand names, if it names one.
    pub(crate) fn cell(self, head: i64) -> Option<i64> {
        match self {
            Self::Cell(number) => Some(number),
            Self::CellFromHead(offset) => Some(head.saturating_add(offset)),
            _ => None,
        }
    }

    pub(super) fn value(self, now: &Snapshot) -> i128 {
        match self {
            Self::Literal(number) => number.into(),
            Self::Head => now.tape.head().into(),
            Self::Steps => now.steps.into(),
            Self::Read => now.bytes_read as i128,
            Self::Written => now.bytes_written.into(),
            Self::Cell(_) | Self::CellFromHead(_) => {
                self.cell(now.tape.head()).map_or(0, |cell| now.tape.cell(cell).into())
            }
        }
    }

    /// An operand and any character after it, as a value is shown: `65 'A'`.
    pub(crate) fn with_character(text: &str) -> Option<(Self, Option<Self>)> {
        operand().then(character().padded().or_not()).parse(text).into_output()
    }
}

impl Condition {
    /// `condition`, if there is one, and that a cell no longer has this value.
    pub(crate) fn and_changed(condition: Option<Self>, cell: i64, value: u32) -> Self {
        let Self(mut any) = condition.unwrap_or(Self(vec![Vec::new()]));
        let change = (Operand::Cell(cell), Relation::UNEQUAL, Operand::Literal(value.into()));
        any.iter_mut().for_each(|all| all.push(change));
        Self(any)
    }

    pub(super) fn holds(&self, now: &Snapshot) -> bool {
        self.0.iter().any(|all| {
            all.iter()
                .all(|(left, relation, right)| relation.holds(left.value(now), right.value(now)))
        })
    }
}

impl HitCondition {
    pub(super) fn holds(self, hit: u64) -> bool {
        self.0.map_or(hit.is_multiple_of(self.1), |relation| relation.holds(hit, self.1))
    }
}

impl FromStr for Operand {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        operand().parse(text).into_output().ok_or(())
    }
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let rest =
            relation().then(operand()).or(empty().to((Relation::UNEQUAL, Operand::Literal(0))));
        let comparison =
            operand().then(rest).map(|(left, (relation, right))| (left, relation, right));
        let all = comparison.separated_by(just("&&")).at_least(1).collect();
        let any = all.separated_by(just("||")).at_least(1).collect();
        any.map(Self).parse(text).into_output().ok_or_else(|| {
            Error::invalid(
                "a condition compares cells, `head`, `steps`, `read`, `written` and numbers, as in `[head] == 'A' && [3] > 9`",
            )
        })
    }
}

impl FromStr for HitCondition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let kind =
            choice((relation().map(Some), just('%').to(None), empty().to(Some(Relation::EQUAL))));
        let count = text::digits(10).to_slice().from_str().try_map(|it, _| it.map_err(fail));
        let parsed = kind.padded().then(count.padded()).parse(text).into_output();
        match parsed {
            Some((kind, count)) if count > 0 || kind.is_some_and(|it| it != Relation::EQUAL) => {
                Ok(Self(kind, count))
            }
            _ => Err(Error::invalid(
                "hits count from 1, as in `5`, `>= 5`, or `% 5` for every fifth",
            )),
        }
    }
}

fn fail<T>(_: T) -> EmptyErr {
    EmptyErr::default()
}

fn operand<'t>() -> impl Parser<'t, &'t str, Operand> + Clone {
    let digits = text::digits(10).to_slice().from_str::<i64>().try_map(|it, _| it.map_err(fail));
    let sign = just('+').to(1).or(just('-').to(-1)).padded();
    let signed = sign.then(digits).map(|(sign, number)| sign * number);
    let number = signed.or(digits);
    let word = |wanted| text::ident().filter(move |it: &&str| it.eq_ignore_ascii_case(wanted));
    let from_head = word("head").ignore_then(signed.or(empty().to(0))).map(Operand::CellFromHead);
    choice((
        from_head.or(number.map(Operand::Cell)).padded().delimited_by(just('['), just(']')),
        number.map(Operand::Literal),
        character(),
        word("head").to(Operand::Head),
        word("steps").to(Operand::Steps),
        word("read").to(Operand::Read),
        word("written").to(Operand::Written),
    ))
    .padded()
}

fn character<'t>() -> impl Parser<'t, &'t str, Operand> + Clone {
    let newline = just("\\n").to('\n');
    let quoted = newline.or(any()).delimited_by(just('\''), just('\''));
    quoted.or(newline).map(|it| Operand::Literal(u32::from(it).into()))
}

fn relation<'t>() -> impl Parser<'t, &'t str, Relation> + Clone {
    choice((
        just("==").or(just("=")).to(Relation::EQUAL),
        just("!=").to(Relation::UNEQUAL),
        just("<=").to(Relation(Ordering::Greater, false)),
        just(">=").to(Relation(Ordering::Less, false)),
        just("<").to(Relation(Ordering::Less, true)),
        just(">").to(Relation(Ordering::Greater, true)),
    ))
}
