//! Proves that bytecode stays on the tape, which the safety of native code rests on.

use super::bytecode::{Bytecode, Op, Operand, Place, Spill};
use crate::ir::CellRange;
use crate::optimiser::{Io, Motion, Transfer, find_unguarded};

/// The index of an op that might touch a cell which no guard has shown to exist.
pub(super) fn unguarded_op(code: &Bytecode) -> Option<usize> {
    let mut spilled = vec![None; code.spills.last().map_or(0, |spill| spill.op as usize + 1)];
    for &Spill { op, cell, .. } in &code.spills {
        spilled[op as usize] =
            Some(spilled[op as usize].unwrap_or(CellRange::at(cell)).hull(CellRange::at(cell)));
    }
    find_unguarded(code.ops.len(), |index| {
        let mut transfer = transfer(code, &code.ops[index]);
        if let Some(&Some(cells)) = spilled.get(index) {
            transfer.accesses = Some(transfer.accesses.map_or(cells, |own| own.hull(cells)));
        }
        transfer
    })
}

#[inline(always)]
fn transfer(code: &Bytecode, op: &Op) -> Transfer {
    match *op {
        Op::Set { to, .. } | Op::Add { to, .. } => accessing([to]),
        Op::SetScaled { to, from, .. } | Op::AddScaled { to, from, .. } => accessing([to, from]),
        Op::Combine { with: Operand::Place(place), .. } => accessing([place]),
        Op::Charge(index) => {
            let terms = &code.charges[index as usize].terms;
            accessing(terms.iter().flat_map(|(_, factors)| factors).copied())
        }
        Op::JumpIfZero { test, target } | Op::JumpUnlessZero { test, target } => {
            Transfer { target: Some(target as usize), ..accessing([test]) }
        }
        Op::Io(ref range) => {
            let io = &code.io[range.start as usize..range.end as usize];
            Transfer::accessing(io.iter().filter_map(|(io, _)| match *io {
                Io::Read { cell } | Io::Write { cell, .. } => Some(cell),
                Io::Print(_) => None,
            }))
        }
        Op::Shift(distance) => Motion::Shift(distance).into(),
        Op::Scan(scan) => Motion::Scan(scan).into(),
        // An origin is always on the tape, so a jump to it goes no further than a scan could.
        Op::MarkRow(cell) => Transfer::accessing([cell]),
        Op::Retrace(scan) => {
            Transfer { motion: Some(Motion::Scan(scan)), ..Transfer::accessing([scan.cell]) }
        }
        Op::Guard { index, .. } => Motion::Guard(code.guards[index as usize].0).into(),
        Op::Combine { with: Operand::Constant(_), .. }
        | Op::ForgetRow
        | Op::MarkScan
        | Op::ChargeScan { .. }
        | Op::Halt => Transfer::default(),
    }
}

fn accessing(places: impl IntoIterator<Item = Place>) -> Transfer {
    Transfer::accessing(places.into_iter().filter_map(|place| match place {
        Place::Cell(cell) => Some(cell),
        Place::Register(_) => None,
    }))
}
