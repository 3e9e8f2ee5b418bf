//! Loop acceleration: skips the iterations in which all the conditions in a loop come out the same.
//!
//! BF compares and divides by counting cells down together until one runs out. Such a loop has a
//! closed form only for as long as no condition changes, and the first change can be worked out. A
//! *summary* is one block that does all the iterations up to that change.
//!
//! A summary follows each ordinary iteration, unless the condition is [a move](branches). A loop of
//! that kind may really walk along an array, so its summaries come before it and run only on entry.

mod branches;
mod path;

use super::block::Block;
use super::closed_form::after_first;
use super::inst::{Ir, Kind};
use super::value::Values;
use path::{MOST_CONDITIONS, Path};

pub(super) fn run(ir: &mut Ir) {
    let mut insertions = Vec::new();
    // These summaries have no cost, and they may visit cells that the loop never does.
    let follows_branches = !ir.settings.counts_steps && ir.settings.room.is_none();
    for index in 0..ir.insts.len() {
        let (Kind::Open(opened, _), commands) = (&ir.insts[index].kind, ir.insts[index].commands)
        else {
            continue;
        };
        let (opened, body) = (*opened, &ir.insts[index + 1..]);
        if opened.at_most_once || !ir.may_skip_iterations(commands) {
            continue;
        }
        let at =
            |index: usize| move |block: Block| (index, Kind::Assign(block.into()).at(commands));
        if let (Kind::Assign(iteration), Some(Kind::Close(_))) =
            (&body[0].kind, body.get(1).map(|inst| &inst.kind))
        {
            let summaries = summaries(&mut ir.values, iteration, opened.cell);
            insertions.extend(summaries.into_iter().map(at(index + 2)));
        } else if follows_branches
            && !opened.is_stationary()
            && let Some(body) = branches::Body::at(body)
            && let Some((summaries, reach)) = body.summaries(&mut ir.values, opened.cell)
        {
            insertions.push((index, Kind::Visit(reach).at(commands)));
            insertions.extend(summaries.into_iter().map(at(index)));
            // The summaries may leave the loop nothing to do.
            for end in [index, index + 1 + body.len()] {
                if let Kind::Open(it, _) | Kind::Close(it) = &mut ir.insts[end].kind {
                    it.at_least_once = false;
                }
            }
        }
    }
    ir.insert(insertions);
}

/// A summary for when no test is zero, and a summary for each test that stays zero once it is zero.
fn summaries(values: &mut Values, iteration: &Block, counter: i32) -> Vec<Block> {
    let Some(later) = after_first(values, iteration) else { return Vec::new() };
    let zero_tests = [None].into_iter().chain((0..MOST_CONDITIONS).map(Some));
    zero_tests
        .filter_map(|zero| Path::through(values, &later, zero)?.summary(values, counter))
        .collect()
}
