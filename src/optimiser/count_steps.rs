//! Gives each straight stretch its number of commands, as a [`Cost`].

use super::checkpoint::Checkpoint;
use super::cost::{Cost, Factors};
use super::inst::{Ir, Kind};

/// Starts each stretch with a block that pays for it, up to and including the next bracket, read or
/// write. A scan pays for its own iterations.
pub(super) fn run(ir: &mut Ir) {
    if !ir.settings.counts_steps {
        return;
    }
    let mut insertions = Vec::new();
    let (mut first, mut start) = (0, Checkpoint { command: ir.commands.start, head: 0 });
    let mut pay = |index, start: Checkpoint, end: u32| {
        let terms = [(u64::from(end - start.command), Factors::new())].into_iter().collect();
        let commands = (start.command as usize..end as usize).into();
        insertions.push((index, Kind::Assign(Box::new(Cost { start, terms }.into())).at(commands)));
    };
    for (index, inst) in ir.insts.iter().enumerate() {
        if let Some(next) = inst.checkpoint_after() {
            let is_scan = matches!(inst.kind, Kind::Scan(_));
            pay(first, start, if is_scan { inst.commands.start + 1 } else { next.command });
            (first, start) = (index + 1, next);
        }
    }
    if start.command < ir.commands.end {
        pay(first, start, ir.commands.end);
    }
    ir.insert(insertions);
}
