//! The usual ways of doing arithmetic in BF.
//!
//! An idiom is known by what its parts add to which cells, not by its spelling.

mod carry;
mod division;
mod multiply;

pub(super) use carry::CarryChain;
pub(super) use division::Division;
pub(super) use multiply::Multiply;

use super::block::Block;
use super::run_length::Run;
use super::value::{Value, Values};
use crate::ir::{Command, Effect};

/// Longer stretches are no part of an idiom.
const MOST_RUNS: usize = 24;

/// The effect of the runs from `index` up to the next bracket, with the head starting on `head`,
/// and that bracket. Leaves `index` after it. There is none if they read or write.
fn up_to_bracket(runs: &[Run], index: &mut usize, head: i32) -> Option<(Effect, Run)> {
    let counted = |run: &Run| match *run {
        Run::Add(amount) => Some((Command::Increment, amount as i32)),
        Run::Move(distance) => Some((Command::Right, distance)),
        _ => None,
    };
    let rest = &runs[*index..];
    let length = rest.iter().take(MOST_RUNS).position(|run| counted(run).is_none())?;
    let bracket @ (Run::Open(_) | Run::Close(_)) = rest[length] else { return None };
    *index += length + 1;
    Some((Effect::of_runs(head, rest.iter().map_while(counted))?, bracket))
}

/// Adds to `block` what `effect` does when it is repeated so many `times`, with its cell 0 at
/// `head`.
fn repeat(effect: &Effect, times: Value, head: i32, values: &mut Values, block: &mut Block) {
    for &(cell, amount) in &effect.additions {
        block.add_scaled(values, head + cell, times, amount as u32);
    }
}
