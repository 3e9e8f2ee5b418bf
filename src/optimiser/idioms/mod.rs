//! Finds scans, and the usual ways of carrying and dividing in BF.
//!
//! An idiom has a fixed order of brackets, but is otherwise known by what its parts add to which
//! cells. The pass comes before [`offsets`](super::offsets), while every move is still in place.

mod carry;
mod division;

use super::block::Block;
use super::inst::{Inst, Ir, Kind, Scan};
use super::value::{Value, Values};
use crate::ir::{Command, Effect};
use carry::CarryChain;
use division::Division;

/// Longer stretches are no part of an idiom.
const MOST_INSTS: usize = 24;

pub(super) fn run(ir: &mut Ir) {
    let (mut index, mut kept, mut insertions) = (0, 0, Vec::new());
    // For each open loop, whether an idiom has replaced it.
    let mut replaced = Vec::new();
    while let insts @ [first, ..] = &ir.insts[index..] {
        let (commands, mut removed) = (first.commands, 0);
        let mut insert = |kind: Kind| insertions.push((kept, kind.at(commands)));
        match first.kind {
            Kind::Open(..) => {
                if let Some((scan, length)) = scan(insts, &ir.values) {
                    index += length - 1;
                    ir.insts[index].kind = Kind::Scan(scan);
                } else if ir.settings.counts_steps || !has_inner_loop(insts) {
                    // The other idioms do not say how many steps they stand for.
                    replaced.push(false);
                } else if let Some(chain) = CarryChain::at(insts) {
                    insert(Kind::Visit(chain.reach()));
                    insert(Kind::Assign(chain.effect(&mut ir.values).into()));
                    replaced.extend((0..chain.levels).map(|_| true));
                    removed = chain.length;
                } else {
                    // The loop stays, for when the cells are not as the idiom expects.
                    if let Some(division) = Division::at(insts) {
                        insert(Kind::Visit(division.reach));
                        insert(Kind::Assign(division.effect(&mut ir.values).into()));
                    }
                    replaced.push(false);
                }
            }
            Kind::Close(_) => removed = usize::from(replaced.pop() == Some(true)),
            _ => {}
        }
        if removed == 0 {
            ir.insts.swap(kept, index);
            kept += 1;
        }
        index += removed.max(1);
    }
    ir.insts.truncate(kept);
    ir.insert(insertions);
}

/// The scan that `insts` starts with, and how many instructions it takes.
fn scan(insts: &[Inst], values: &Values) -> Option<(Scan, usize)> {
    let (adding, length) = match insts[1].kind {
        Kind::Add { amount, .. } => (values.wrap(amount), 4),
        _ => (0, 3),
    };
    match (&insts[length - 2].kind, &insts.get(length - 1)?.kind) {
        (&Kind::Shift(stride), Kind::Close(_)) if stride.abs() <= Scan::LONGEST_STRIDE => {
            Some((Scan { cell: 0, stride, adding }, length))
        }
        _ => None,
    }
}

/// A quick test that rules out most loops.
fn has_inner_loop(insts: &[Inst]) -> bool {
    stretch(insts).is_some_and(|length| matches!(insts[1 + length].kind, Kind::Open(..)))
}

/// How many additions and moves follow the bracket that `insts` starts with, if they are few.
fn stretch(insts: &[Inst]) -> Option<usize> {
    insts[1..].iter().take(MOST_INSTS).position(|inst| as_run(inst).is_none())
}

fn as_run(inst: &Inst) -> Option<(Command, i32)> {
    match inst.kind {
        Kind::Add { amount, .. } => Some((Command::Increment, amount as i32)),
        Kind::Shift(distance) => Some((Command::Right, distance)),
        _ => None,
    }
}

/// Moves `rest` on to the next bracket, and returns the effect of the code passed, with the head
/// starting on `head`. That code must only add and move. `opens` says which bracket must follow.
fn up_to_bracket(rest: &mut &[Inst], head: i32, opens: bool) -> Option<Effect> {
    let (passed, next) = rest.split_at(1 + stretch(rest)?);
    *rest = next;
    match (&next[0].kind, opens) {
        (Kind::Open(..), true) | (Kind::Close(_), false) => {
            Effect::of_runs(head, passed.iter().filter_map(as_run))
        }
        _ => None,
    }
}

/// Adds to `block` what `effect` does when it is repeated so many `times`.
fn repeat(effect: &Effect, times: Value, values: &mut Values, block: &mut Block) {
    for &(cell, amount) in &effect.additions {
        block.add_scaled(values, cell, times, amount as u32);
    }
}
