//! The search for a zero cell.
//!
//! Most scans are short. So the rest of a long scan is a handler of its own, whose loop the
//! compiler vectorises.

use super::execute::{Execute, Flow};
use super::{Cpu, Instruction, Operands};
use crate::engine::cell::Cell;

/// How many cells a scan tests before it counts as long.
const SHORT: usize = 6;

/// How many cells a vector holds.
const SPAN: usize = 32;

/// Vectors pay up to this stride.
const LONGEST_VECTOR_STRIDE: usize = 4;

pub(super) struct Scan<const ADDS: bool>;

impl<const ADDS: bool> Execute for Scan<ADDS> {
    #[inline(always)]
    fn execute<C: Cell>(cpu: &mut Cpu<'_, '_, C>, chain: &[Instruction<C>]) -> Flow {
        let Operands { to: cell, from: stride, number: amount, .. } = chain[0].operands;
        let mut index = cpu.index(cell);
        let mut flow = Flow::LongScan(0);
        for _ in 0..SHORT {
            let Some(cell) = cpu.context.cells.get_mut(index).filter(|it| !it.is_zero()) else {
                flow = Flow::Next;
                break;
            };
            if ADDS {
                cell.add(amount);
            }
            index = index.wrapping_add_signed(stride as isize);
        }
        cpu.base = index.wrapping_sub_signed(cell as isize);
        flow
    }
}

pub(super) struct LongScan;

impl Execute for LongScan {
    #[inline(always)]
    fn execute<C: Cell>(cpu: &mut Cpu<'_, '_, C>, chain: &[Instruction<C>]) -> Flow {
        let operands = chain[0].operands;
        if operands.from.unsigned_abs() as usize <= LONGEST_VECTOR_STRIDE {
            pass_whole_spans(cpu, operands);
        }
        while let Flow::LongScan(_) = match operands.number {
            0 => Scan::<false>::execute(cpu, chain),
            _ => Scan::<true>::execute(cpu, chain),
        } {}
        Flow::Next
    }
}

/// Goes on until the span ahead has a zero where the scan will look, or is not all on the tape.
#[inline(always)]
fn pass_whole_spans<C: Cell>(cpu: &mut Cpu<'_, '_, C>, operands: Operands) {
    let Operands { to: cell, from: stride, number: amount, .. } = operands;
    let (is_leftward, step) = (stride < 0, stride.unsigned_abs() as usize);
    let start = if is_leftward { cell - (SPAN as i32 - 1) } else { cell };
    let mut gaps = [C::default(); SPAN];
    (0..SPAN)
        .for_each(|at| gaps[at] = C::wrap(GAPS[usize::from(is_leftward)][step - 1][at] as u32));
    let distance = SPANNED[step - 1] * stride.signum();
    loop {
        let index = cpu.index(start);
        let Some(span) =
            cpu.context.cells.get_mut(index..).and_then(<[C]>::first_chunk_mut::<SPAN>)
        else {
            return;
        };
        let is_zero = |at: usize| C::wrap(span[at].into() | gaps[at].into()).is_zero();
        if (0..SPAN).fold(false, |found, at| found | is_zero(at)) {
            return;
        }
        if amount != 0 {
            (0..SPAN).for_each(|at| span[at].add(amount & !gaps[at].into()));
        }
        cpu.base = cpu.index(distance);
    }
}

/// For each stride, how far the strides that start in a span go.
const SPANNED: [i32; LONGEST_VECTOR_STRIDE] = [32, 32, 33, 32];

/// For each direction and stride, all ones in the cells of a span that the scan passes over.
static GAPS: [[[i8; SPAN]; LONGEST_VECTOR_STRIDE]; 2] = {
    let mut gaps = [[[0; SPAN]; LONGEST_VECTOR_STRIDE]; 2];
    let mut number = 0;
    while number < LONGEST_VECTOR_STRIDE * SPAN {
        let (row, at) = (number / SPAN, number % SPAN);
        gaps[0][row][at] = -((at % (row + 1) != 0) as i8);
        gaps[1][row][SPAN - 1 - at] = gaps[0][row][at];
        number += 1;
    }
    gaps
};
