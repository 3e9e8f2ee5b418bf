//! From commands to the [`Ir`], and the passes that improve it.
//!
//! | Step | What it does |
//! |---|---|
//! | [`run_length`] | Encodes runs of commands, and finds how each loop moves the head |
//! | [`translate`] | Turns moves into offsets, places guards, and finds scans and [`idioms`] |
//! | [`simplify`] | Merges assignments, uses known values, and puts loops in [`closed_form`] |
//! | [`accelerate`] | Loop acceleration: skips the iterations in which no condition changes |
//! | [`dead_stores`] | Drops assignments that nothing reads |
//! | [`scan_back`] | Lets a scan jump back over the cells that a loop has just walked along |
//! | [`select_zero`] | Gives a conditional clear its own operation |
//!
//! Each is one walk over a flat sequence. What it keeps for a statement has a fixed bound, so
//! its time is linear, and nothing recurses on the nesting of loops.

mod accelerate;
mod algebra;
mod block;
mod closed_form;
mod dead_stores;
mod facts;
mod idioms;
mod ir;
mod regions;
mod run_length;
mod scan_back;
mod select;
mod select_zero;
mod simplify;
#[cfg(test)]
mod tests;
mod translate;
mod value;

pub(super) use block::{Block, Store};
pub(super) use ir::{Ir, Loop, Statement};
pub(super) use value::{Node, NodeId, Term, Value, Values};

use super::RunOptions;
use super::piece::Piece;

pub(super) type Pass = fn(&mut Ir);

/// The first simplification learns what each loop changes. The second can then carry known values
/// into loops.
pub(super) const PASSES: &[Pass] = &[
    simplify::run,
    simplify::run,
    accelerate::run,
    dead_stores::run,
    scan_back::run,
    select_zero::run,
];

pub(super) fn optimise(piece: Piece<'_>, options: RunOptions, passes: &[Pass]) -> Ir {
    let mut ir = translate::translate(&run_length::encode(piece), options);
    ir.starts_blank = piece.start == 0;
    for pass in passes {
        pass(&mut ir);
    }
    ir
}
