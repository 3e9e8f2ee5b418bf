//! The verifier: checks what each pass may assume of the pass before.

use super::block::Block;
use super::bounds::{Motion, Transfer, find_unguarded};
use super::inst::{Inst, Io, Ir, Kind, Scan, Stage};
use super::value::Values;
use crate::ir::{CellRange, FootprintBuilder};

/// The index of an instruction, and what is wrong with it.
type Fault = (usize, &'static str);

pub(super) fn verify(ir: &Ir) -> Result<(), Fault> {
    for (index, inst) in ir.insts.iter().enumerate() {
        verify_inst(ir, inst).map_err(|fault| (index, fault))?;
    }
    let partners = verify_loops(&ir.insts)?;
    let step = |index: usize| transfer(&ir.insts[index].kind, partners[index], &ir.values);
    match ir.stage {
        Stage::Moves => Ok(()),
        Stage::Offsets => verify_visits(ir),
        Stage::Guarded => find_unguarded(ir.insts.len(), step)
            .map_or(Ok(()), |index| Err((index, "no guard covers the access"))),
    }
}

fn require<E>(holds: bool, fault: E) -> Result<(), E> {
    holds.then_some(()).ok_or(fault)
}

fn verify_inst(ir: &Ir, Inst { kind, commands }: &Inst) -> Result<(), &'static str> {
    let is_inside = commands.start < commands.end && ir.commands.hull(*commands) == ir.commands;
    require(
        is_inside || ir.commands.range().is_empty(),
        "the source range is outside the program",
    )?;
    match kind {
        Kind::Assign(block) => verify_block(ir, block),
        Kind::Scan(Scan { stride, .. }) => require(
            (1..=Scan::LONGEST_STRIDE).contains(&stride.abs()),
            "the stride is out of range",
        ),
        Kind::Guard(_) => {
            require(ir.stage == Stage::Guarded, "a guard comes before the pass that places them")
        }
        _ => Ok(()),
    }
}

fn verify_block(ir: &Ir, block: &Block) -> Result<(), &'static str> {
    let is_wrapped = block.values().all(|value| ir.values.wrap(value.constant) == value.constant);
    require(is_wrapped, "a constant is wider than a cell")?;
    let is_sorted = block.stores().is_sorted_by(|one, next| one.cell < next.cell);
    require(is_sorted, "the stores are not in the order of their cells")?;
    require(block.cost.is_none() || ir.settings.counts_steps, "steps are counted for no reason")
}

/// Returns the index of each bracket's partner.
fn verify_loops(insts: &[Inst]) -> Result<Vec<usize>, Fault> {
    let (mut partners, mut depth) = (vec![0; insts.len()], 0);
    let mut footprints = FootprintBuilder::default();
    for (index, inst) in insts.iter().enumerate() {
        match inst.kind {
            Kind::Open(..) => {
                footprints.open(index as u32);
                depth += 1;
            }
            Kind::Close(closed) => {
                require(depth > 0, (index, "no loop is open"))?;
                let (open, footprint) = footprints.close();
                let start = &insts[open as usize];
                let ends_agree = matches!(start.kind, Kind::Open(opened, _) if opened == closed);
                require(ends_agree && start.commands == inst.commands, (index, "the ends differ"))?;
                let is_described = (closed.drifts_left || !footprint.drifts_left)
                    && (closed.drifts_right || !footprint.drifts_right);
                require(is_described, (index, "the loop drifts, but does not say so"))?;
                (partners[index], partners[open as usize]) = (open as usize, index);
                depth -= 1;
            }
            ref kind => kind.follow(&mut footprints),
        }
    }
    require(depth == 0, (insts.len(), "a loop is still open"))?;
    Ok(partners)
}

/// A region may touch only the cells that it says it visits.
fn verify_visits(ir: &Ir) -> Result<(), Fault> {
    let mut end = 0;
    for region in ir.insts.split_inclusive(|inst| inst.kind.ends_region()) {
        let (mut shifted, mut accessed, mut visited) = (0, Vec::new(), Vec::new());
        for inst in region {
            let accesses = transfer(&inst.kind, 0, &ir.values).accesses;
            accessed.extend(accesses.map(|cells| (end, cells.shifted(shifted))));
            match inst.kind {
                Kind::Shift(distance) => shifted += distance,
                Kind::Visit(cells) => visited.push(cells.shifted(shifted)),
                _ => {}
            }
            end += 1;
        }
        let visited = visited.into_iter().reduce(CellRange::hull);
        for (index, cells) in accessed {
            let is_visited = visited.is_some_and(|visited| visited.contains(cells));
            require(is_visited, (index, "the region does not visit the cell"))?;
        }
    }
    Ok(())
}

fn transfer(kind: &Kind, partner: usize, values: &Values) -> Transfer {
    match *kind {
        Kind::Add { cell, .. } | Kind::Io(Io::Read { cell } | Io::Write { cell, .. }) => {
            Transfer::accessing([cell])
        }
        Kind::Assign(ref block) => {
            let mut cells: Vec<_> = block.stores().iter().map(|store| store.cell).collect();
            block.values().for_each(|value| values.for_each_read(value, |cell| cells.push(cell)));
            Transfer::accessing(cells)
        }
        Kind::Open(opened, _) if opened.at_least_once => Transfer::default(),
        Kind::Close(closed) if closed.at_most_once => Transfer::default(),
        Kind::Open(it, _) | Kind::Close(it) => {
            Transfer { target: Some(partner + 1), ..Transfer::accessing([it.cell]) }
        }
        Kind::Scan(scan) => {
            Transfer { motion: Some(Motion::Scan(scan)), ..Transfer::accessing([scan.cell]) }
        }
        Kind::Shift(distance) => Motion::Shift(distance).into(),
        Kind::Guard(ref guard) => Motion::Guard(**guard).into(),
        Kind::Clamp(cell) => Motion::Clamp(cell).into(),
        Kind::Io(Io::Print(_)) | Kind::Visit(_) | Kind::Check(_) => Transfer::default(),
    }
}
