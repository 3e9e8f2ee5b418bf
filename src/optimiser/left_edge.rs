//! Writes the rule for the tape's left edge into the program.
//!
//! The pass is for code that must stand alone, such as C. The engine does without the pass, since
//! the stepper can take over when a guard fails.

use super::inst::{Ir, Kind};
use super::translate::describe_loops;
use crate::ir::TapeRule;

/// Follows each move that might pass cell 0 with a check or a clamp.
pub(super) fn run(ir: &mut Ir) {
    let edge = match ir.settings.left_edge {
        TapeRule::Grow => return,
        TapeRule::Clamp => Kind::Clamp,
        TapeRule::Strict => Kind::Check,
    };
    // The head is known to be on this cell or further right: now, and at each open `[`.
    let (mut least, mut open) = (0, Vec::new());
    let mut insertions = Vec::new();
    for (index, inst) in ir.insts.iter().enumerate() {
        match inst.kind {
            Kind::Shift(distance) if least + distance < 0 => {
                insertions.push((index + 1, edge(0).at(inst.commands)));
                least = 0;
            }
            Kind::Shift(distance) => least += distance,
            Kind::Open(opened, _) => {
                least = if opened.drifts_left { 0 } else { least };
                open.push(least);
            }
            Kind::Close(_) => least = open.pop().expect("brackets balance"),
            _ => {}
        }
    }
    ir.insert(insertions);
    describe_loops(ir);
}
