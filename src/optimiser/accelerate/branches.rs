//! The paths through an iteration that branches by moving the head.
//!
//! To test a cell without clearing it, BF leaves a loop by moving to a cell that is zero, and a
//! later loop moves back, as in `[>+<<[->]>[<]>-]`. Nothing shows ahead of time that each inner
//! loop runs at most once. So running at most once becomes one more condition of a path, and a path
//! counts if it ends where it began.

use std::cmp::Reverse;

use super::path::Path;
use crate::ir::CellRange;
use crate::optimiser::block::Block;
use crate::optimiser::inst::{Inst, Kind};
use crate::optimiser::value::Values;

/// A longer iteration is not examined, which keeps the pass linear.
const MOST_INSTS: usize = 24;

/// Each branch doubles the number of paths.
const MOST_BRANCHES: usize = 3;

/// The instructions of an iteration, which does no I/O.
pub(super) struct Body<'a> {
    insts: &'a [Inst],
    /// How many scans and loops the body holds.
    branches: usize,
}

/// What happens along a path. A cell is named from the base of the moment.
enum Event<'a> {
    Test { cell: i32, is_zero: bool },
    Add { cell: i32, amount: u32 },
    Assign(&'a Block),
    Visit(CellRange),
    Shift(i32),
}

impl<'a> Body<'a> {
    /// The iteration that `insts` starts with, if it has a branch and is short.
    pub(super) fn at(insts: &'a [Inst]) -> Option<Self> {
        let (mut depth, mut branches) = (0, 0);
        for (index, inst) in insts.iter().enumerate().take(MOST_INSTS) {
            match inst.kind {
                Kind::Scan(_) => branches += 1,
                Kind::Open(..) => (depth, branches) = (depth + 1, branches + 1),
                Kind::Close(_) if depth > 0 => depth -= 1,
                Kind::Close(_) => {
                    let body = Self { insts: &insts[..index], branches };
                    return (1..=MOST_BRANCHES).contains(&branches).then_some(body);
                }
                Kind::Add { .. } | Kind::Assign(_) | Kind::Visit(_) | Kind::Shift(_) => {}
                Kind::Io(_) | Kind::Check(_) | Kind::Clamp(_) | Kind::Guard(_) => break,
            }
        }
        None
    }

    pub(super) fn len(&self) -> usize {
        self.insts.len()
    }

    /// The summaries of the loop on `counter`, if there are any, and the cells that they visit.
    pub(super) fn summaries(
        &self,
        values: &mut Values,
        counter: i32,
    ) -> Option<(Vec<Block>, CellRange)> {
        let ways = (0..1 << self.branches).filter_map(|entered| self.events(entered));
        let mut paths: Vec<_> = ways.filter_map(|events| follow(values, &events)).collect();
        // Cells run out as the loop goes on, so the loop takes the paths in this order.
        paths.sort_by_key(|(path, _)| Reverse(path.nonzero_tests()));
        let summarise = |(path, reach): (Path, _)| Some((path.summary(values, counter)?, reach));
        let (summaries, reaches): (_, Vec<_>) = paths.into_iter().filter_map(summarise).unzip();
        Some((summaries, reaches.into_iter().reduce(CellRange::hull)?))
    }

    /// The path on which each branch runs once or not at all, as its bit in `entered` says. Returns
    /// `None` unless the path ends where it began.
    fn events(&self, mut entered: u32) -> Option<Vec<Event<'a>>> {
        // While a loop is skipped, the depth of nesting from that loop inwards.
        let (mut events, mut skipped) = (Vec::new(), 0);
        for inst in self.insts {
            let mut enters = false;
            if let Kind::Scan(_) | Kind::Open(..) = inst.kind {
                (enters, entered) = (entered & 1 == 1, entered >> 1);
            }
            match inst.kind {
                _ if skipped > 0 && enters => return None,
                Kind::Open(..) if skipped > 0 => skipped += 1,
                Kind::Close(_) if skipped > 0 => skipped -= 1,
                _ if skipped > 0 => {}
                Kind::Scan(scan) if enters => events.extend([
                    Event::Test { cell: scan.cell, is_zero: false },
                    Event::Add { cell: scan.cell, amount: scan.adding },
                    Event::Shift(scan.stride),
                    Event::Test { cell: scan.cell, is_zero: true },
                ]),
                Kind::Scan(scan) => events.push(Event::Test { cell: scan.cell, is_zero: true }),
                Kind::Open(opened, _) if opened.at_least_once => enters.then_some(())?,
                Kind::Open(opened, _) => {
                    events.push(Event::Test { cell: opened.cell, is_zero: !enters });
                    skipped = usize::from(!enters);
                }
                Kind::Close(closed) if closed.at_most_once => {}
                Kind::Close(closed) => {
                    events.push(Event::Test { cell: closed.cell, is_zero: true })
                }
                Kind::Add { cell, amount } => events.push(Event::Add { cell, amount }),
                Kind::Assign(ref block) => events.push(Event::Assign(block)),
                Kind::Visit(cells) => events.push(Event::Visit(cells)),
                Kind::Shift(distance) => events.push(Event::Shift(distance)),
                Kind::Io(_) | Kind::Check(_) | Kind::Clamp(_) | Kind::Guard(_) => return None,
            }
        }
        let distance = |event: &Event<'_>| if let Event::Shift(it) = *event { it } else { 0 };
        (events.iter().map(distance).sum::<i32>() == 0).then_some(events)
    }
}

/// The path that the events make, and the cells that it visits.
fn follow(values: &mut Values, events: &[Event<'_>]) -> Option<(Path, CellRange)> {
    let (mut path, mut base, mut reach) = (Path::default(), 0, None::<CellRange>);
    for event in events {
        match *event {
            Event::Test { cell, is_zero } => path.assume(values, base + cell, is_zero)?,
            Event::Add { cell, amount } => {
                path.iteration.add_scaled(values, base + cell, values.constant(amount), 1);
            }
            Event::Assign(block) => {
                let block = block.shifted(values, base);
                path.iteration = path.iteration.then(values, &block)?;
            }
            Event::Visit(cells) => {
                reach = reach.into_iter().chain([cells.shifted(base)]).reduce(CellRange::hull);
            }
            Event::Shift(distance) => base += distance,
        }
    }
    Some((path, reach?))
}
