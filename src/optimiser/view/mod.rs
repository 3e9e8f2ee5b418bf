//! The IR as backends read it: one simple statement after another.
//!
//! The passes work on blocks of simultaneous stores and on shared expressions, and that form is
//! free to change. The form of statements is a stable interface.

mod sequence;
mod text;

use std::ops::Range;

use super::inst::{Inst, Io, Ir, Kind, Loop, Scan};
pub(super) use sequence::Sequencer;

/// A string of known output ends after a newline, or at this many bytes.
const LONGEST_STRING: usize = 64;

/// One line of an [`Ir`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// What the statement does.
    pub action: Action,
    /// The statement's source commands, as indices into the program. The range is never empty.
    pub commands: Range<usize>,
    /// How many loops and branches the statement is inside.
    pub depth: usize,
    /// The index of the instruction that the statement is a part of.
    pub(crate) inst: usize,
}

/// What a [`Statement`] does. A cell is named by its offset from the pointer `p`, which starts at
/// cell 0.
///
/// The list is complete, as are the variants of [`Expression`] and its parts: a backend that
/// handles them all can translate every program, in later releases too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// `p[1] = 5`
    Assign(Variable, Expression),
    /// `p[1] += 5`
    Add(i32, Expression),
    /// `p[1] -= 5`
    Subtract(i32, Expression),
    /// `read p[1]`, as `,` does.
    Read(i32),
    /// `print p[1]` writes the low byte.
    Write(Expression),
    /// `print "known output"`
    Print(Vec<u8>),
    /// `p += 2`
    Move(i32),
    /// `while p[0] { p[0] += 1; p += 2 }`
    Scan {
        /// The cell that ends the scan by being zero.
        cell: i32,
        /// What is added to `cell` before each move.
        adding: i32,
        /// How far each move goes, which is at most 256 cells.
        stride: i32,
    },
    /// `if p[0] {`
    If(i32),
    /// The `}` of an `if`.
    EndIf,
    /// `while p[0] {`
    While(i32),
    /// The `}` of a `while` on this cell.
    EndWhile(i32),
    /// `do {`
    Do,
    /// `} while p[0]`
    EndDo(i32),
    /// `check p[1]` ends the program with a fault if this cell is left of cell 0.
    Check(i32),
    /// `clamp p[1]` moves `p` right, if need be, until this cell is not left of cell 0.
    Clamp(i32),
    /// `guard p[-256]..p[256]` grows the tape until it reaches these cells. A side that is `None`
    /// is long enough already.
    ///
    /// In an [`Ir::guarded`], every cell that is read or written is then on the tape, with one
    /// exception: a scan stops on a cell up to a stride beyond the tape, which must read as zero.
    /// `p` itself stays within [`Ir::MARGIN`] cells of the tape.
    Guard {
        /// The first cell.
        low: Option<i32>,
        /// The last cell.
        high: Option<i32>,
    },
}

/// What holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Variable {
    /// `p[1]`
    Cell(i32),
    /// `t0`, which is as wide as a cell. A temporary is used only by the assignments that directly
    /// follow its own assignment and come from the same commands.
    Temporary(u32),
}

/// An unsigned value as wide as a cell. Every operation wraps, and none has a side effect.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expression {
    /// `5`
    Constant(u32),
    /// `p[1]` or `t0`
    Variable(Variable),
    /// `left + right`
    Binary(BinaryOperator, Box<[Self; 2]>),
    /// `test ? unless_zero : if_zero`
    Conditional(Box<[Self; 3]>),
}

/// What an [`Expression::Binary`] does with its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/` rounds down. A divisor of zero counts as one.
    Divide,
    /// `min(left, right)`
    Min,
    /// `==` gives 1 or 0.
    Equal,
    /// `!=` gives 1 or 0.
    NotEqual,
}

impl Ir {
    /// How many cells of zeros [guarded](Self::guarded) code needs beyond each end of its tape.
    pub const MARGIN: usize = 2 * Scan::LONGEST_STRIDE as usize;

    /// The program, in order. Loops and branches are flat too: each has a statement at either end.
    pub fn statements(&self) -> impl Iterator<Item = Statement> {
        let (mut depth, mut printed) = (0, 0);
        self.insts.iter().enumerate().flat_map(move |(index, inst)| {
            let (actions, commands) = match inst.kind {
                Kind::Io(Io::Print(_)) if index < printed => (Vec::new(), inst.commands),
                Kind::Io(Io::Print(_)) => {
                    let (bytes, last) = string(&self.insts[index..]);
                    printed = index + last + 1;
                    (
                        vec![Action::Print(bytes)],
                        inst.commands.hull(self.insts[printed - 1].commands),
                    )
                }
                _ => (self.actions(&inst.kind), inst.commands),
            };
            let first = actions.first();
            depth -= usize::from(first.is_some_and(Action::closes));
            let own_depth = depth;
            depth += usize::from(first.is_some_and(Action::opens));
            actions.into_iter().map(move |action| Statement {
                action,
                commands: commands.range(),
                depth: own_depth,
                inst: index,
            })
        })
    }

    fn actions(&self, kind: &Kind) -> Vec<Action> {
        let (bits, sequencer) = (self.settings.cell_bits, Sequencer::new(&self.values));
        vec![match *kind {
            Kind::Assign(ref block) => return sequencer.block(block),
            Kind::Add { cell, amount } => sequencer.addition(cell, amount),
            Kind::Io(Io::Read { cell }) => Action::Read(cell),
            Kind::Io(Io::Write { cell, plus }) => Action::Write(sequencer.byte(cell, plus)),
            Kind::Io(Io::Print(byte)) => Action::Print(vec![byte]),
            Kind::Shift(distance) => Action::Move(distance),
            Kind::Scan(Scan { cell, stride, adding }) => {
                Action::Scan { cell, adding: bits.signed(adding), stride }
            }
            Kind::Open(Loop { cell, at_least_once, at_most_once, .. }, _) => {
                match (at_least_once, at_most_once) {
                    (false, false) => Action::While(cell),
                    (false, true) => Action::If(cell),
                    (true, false) => Action::Do,
                    (true, true) => return Vec::new(),
                }
            }
            Kind::Close(Loop { cell, at_least_once, at_most_once, .. }) => {
                match (at_least_once, at_most_once) {
                    (false, false) => Action::EndWhile(cell),
                    (false, true) => Action::EndIf,
                    (true, false) => Action::EndDo(cell),
                    (true, true) => return Vec::new(),
                }
            }
            Kind::Visit(_) => return Vec::new(),
            Kind::Check(cell) => Action::Check(cell),
            Kind::Clamp(cell) => Action::Clamp(cell),
            Kind::Guard(ref guard) => Action::Guard {
                low: guard.tests_low.then_some(guard.reach.low),
                high: guard.tests_high.then_some(guard.reach.high),
            },
        }]
    }
}

/// The known output that `insts` starts with, and the index of the last `Print`. The bytes are
/// gathered across assignments and moves, which nobody can observe.
fn string(insts: &[Inst]) -> (Vec<u8>, usize) {
    let (mut bytes, mut last) = (Vec::new(), 0);
    for (index, inst) in insts.iter().enumerate() {
        match inst.kind {
            _ if bytes.last() == Some(&b'\n') || bytes.len() == LONGEST_STRING => break,
            Kind::Io(Io::Print(byte)) => {
                bytes.push(byte);
                last = index;
            }
            Kind::Assign(_) | Kind::Shift(_) | Kind::Visit(_) => {}
            _ => break,
        }
    }
    (bytes, last)
}

impl Action {
    /// Whether the action starts a loop or a branch.
    pub fn opens(&self) -> bool {
        matches!(self, Self::If(_) | Self::While(_) | Self::Do)
    }

    /// Whether the action ends a loop or a branch.
    pub fn closes(&self) -> bool {
        matches!(self, Self::EndIf | Self::EndWhile(_) | Self::EndDo(_))
    }
}
