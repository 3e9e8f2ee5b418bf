//! Lets a scan jump back over the cells that the head has only just come along.
//!
//! BF has no pointers, so code that works along an array gets back by searching for its start.
//! But the loop that came out found each of those cells not to be zero. If nothing has written to
//! them since, the search can begin where that loop did.

use super::ir::{Ir, Statement};
use crate::engine::code::Scan;

/// A longer loop is not examined, which keeps the pass linear.
const MOST_STATEMENTS: usize = 32;

/// A row of cells that are not zero, of unknown length.
#[derive(Clone, Copy)]
struct Trail {
    /// The index of the statement that walked it.
    start: usize,
    stride: i32,
    /// The cell at which that stopped, one stride past the row.
    end: i32,
    /// Whether that cell has since been set to something other than zero.
    end_is_set: bool,
}

pub(super) fn run(ir: &mut Ir) {
    let pairs = retraced(&ir.statements).into_iter();
    ir.insert(
        pairs.flat_map(|(out, back)| [(out, Statement::Mark), (back, Statement::Return)]).collect(),
    );
}

/// The index of each statement that walks a trail, and of the scan that goes back along it.
fn retraced(statements: &[Statement]) -> Vec<(usize, usize)> {
    let (mut pairs, mut trail, mut index) = (Vec::new(), None::<Trail>, 0);
    while let Some(statement) = statements.get(index) {
        let mut length = 1;
        trail = match *statement {
            Statement::Scan(Scan { cell, stride, adding: 0 }) => {
                let retraced = trail.filter(|trail| trail.is_retraced_by(cell, stride));
                pairs.extend(retraced.map(|trail| (trail.start, index)));
                // A scan that has jumped does not know where it would have started.
                retraced.is_none().then(|| Trail::new(index, cell, stride))
            }
            Statement::Open(opened, _) if !opened.at_most_once => {
                walk(&statements[index..], opened.cell).map(|(stride, statements)| {
                    length = statements;
                    Trail::new(index, opened.cell, stride)
                })
            }
            Statement::Guard(_) => trail,
            Statement::Assign(ref block) => trail.and_then(|mut trail| {
                trail.end_is_set = block.get(trail.end).map_or(trail.end_is_set, |value| {
                    value.as_constant().is_some_and(|constant| constant != 0)
                });
                let breaks = |cell| lies_behind(cell, trail.end - trail.stride, trail.stride);
                (!block.stores().iter().any(|store| breaks(store.cell))).then_some(trail)
            }),
            _ => None,
        };
        index += length;
    }
    pairs
}

impl Trail {
    fn new(start: usize, end: i32, stride: i32) -> Self {
        Self { start, stride, end, end_is_set: false }
    }

    fn is_retraced_by(&self, cell: i32, stride: i32) -> bool {
        stride == -self.stride && (cell == self.end + stride || cell == self.end && self.end_is_set)
    }
}

/// The stride and the length of the loop on `tested` that starts `statements`, if each round moves
/// by the same stride and leaves the cells that have been tested as they were.
fn walk(statements: &[Statement], tested: i32) -> Option<(i32, usize)> {
    let mut depth = 0;
    for (index, statement) in statements.iter().enumerate().take(MOST_STATEMENTS) {
        match *statement {
            Statement::Open(..) => depth += 1,
            Statement::Close(_) if depth > 1 => depth -= 1,
            Statement::Guard(_) | Statement::Assign(_) => {}
            Statement::Shift(stride)
                if depth == 1 && matches!(statements.get(index + 1), Some(Statement::Close(_))) =>
            {
                let breaks = statements[..index].iter().any(|statement| {
                    matches!(statement, Statement::Assign(block)
                        if block.stores().iter().any(|store| lies_behind(store.cell, tested, stride)))
                });
                return (!breaks).then_some((stride, index + 2));
            }
            _ => break,
        }
    }
    None
}

/// Whether a walk by `stride` that has come to `last` may have passed over `cell`, or is on it.
fn lies_behind(cell: i32, last: i32, stride: i32) -> bool {
    (last - cell) % stride == 0 && (last - cell) / stride >= 0
}
