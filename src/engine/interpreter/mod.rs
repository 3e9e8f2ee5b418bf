//! The portable interpreter, as threaded code.
//!
//! There is an instruction for each op, at the same index. The instruction holds the op's operands
//! and a *handler*: a function specialised for that kind of op and its addressing modes. A handler
//! ends with a tail call to the next, which the compiler turns into a jump. The base and the two
//! busiest registers are arguments, so they stay in the processor's registers.
//!
//! Rust does not guarantee tail calls. So a handler gets the instructions ahead as a slice that is
//! shorter at every call, and returns when the slice runs out. That bounds the stack, and costs
//! only the bounds check that safe code needs anyway to fetch the next instruction.

mod decode;
mod execute;
mod scan;

use std::cell::OnceCell;
use std::sync::atomic::Ordering;

use super::bytecode::{Bytecode, Op};
use super::cell::Cell;
use super::state::State;
use super::tape::MARGIN;
use execute::{Execute, Flow};
use scan::LongScan;

/// The most instructions that run before a handler returns. Each takes one call, or two for a long
/// scan. With no optimisation, a chain's frames take about 200 KB.
const LONGEST_CHAIN: usize = 256;

/// Takes the instructions from the handler's own on, the base, and the first two registers.
type Handler<C> = fn(&mut Context<'_, C>, &[Instruction<C>], usize, u32, u32);

#[derive(Clone, Copy)]
struct Instruction<C> {
    handler: Handler<C>,
    operands: Operands,
}

/// What each field means depends on the op.
#[derive(Clone, Copy, Default)]
struct Operands {
    /// The destination, or what a jump tests: the offset of a cell or the number of a register.
    to: i32,
    from: i32,
    number: u32,
    /// A mask on the old value of `to`: all ones for `+=`, and zero for `=`.
    kept: u32,
}

/// The state that is not passed from handler to handler.
struct Context<'a, C> {
    code: &'a Bytecode,
    instructions: &'a [Instruction<C>],
    /// Without the margins, so that an access that no guard covers panics in the tests.
    cells: &'a mut [C],
    /// The first two registers are up to date only between chains of handlers.
    registers: &'a mut [C],
    steps: &'a mut Option<u64>,
    /// The index of the row's origin.
    origin: Option<usize>,
    scan_start: usize,
    /// Where the last chain ended. The base wraps below zero.
    base: usize,
    next: usize,
    is_paused: bool,
}

/// All the state, as an op sees it.
struct Cpu<'a, 'b, C> {
    context: &'a mut Context<'b, C>,
    base: usize,
    /// Words, since a cell would be widened again at every call. Their high bits mean nothing.
    registers: [u32; 2],
}

pub(super) struct Interpreter<C> {
    /// Padded after the last op, so that a whole chain always fits.
    instructions: Vec<Instruction<C>>,
    /// The instructions with a pause at each poll, made when the stop flag is first seen.
    stopping: OnceCell<Vec<Instruction<C>>>,
    registers: Vec<C>,
}

impl<C: Cell> Interpreter<C> {
    pub(super) fn new(code: &Bytecode) -> Self {
        let registers = vec![C::default(); code.registers.max(2)];
        Self { instructions: decode_all(code, &code.ops), stopping: OnceCell::new(), registers }
    }

    pub(super) fn resume(&mut self, code: &Bytecode, at: usize, state: &mut State<'_, C>) -> usize {
        let State { tape, steps, must_stop } = state;
        let (base, length) = (tape.head as usize, tape.len());
        let mut context = Context {
            code,
            instructions: &self.instructions,
            cells: &mut tape.with_margins()[MARGIN..][..length],
            registers: &mut self.registers,
            steps,
            origin: None,
            scan_start: 0,
            base,
            next: at,
            is_paused: false,
        };
        while !context.is_paused {
            // A handler for each poll would break up superinstructions. So the flag is read between
            // chains, and only then do the polls become pauses.
            if must_stop.load(Ordering::Relaxed) {
                context.instructions = self.stopping.get_or_init(|| with_polls_as_pauses(code));
            }
            let chain = &context.instructions[context.next..][..LONGEST_CHAIN];
            let (base, registers) = (context.base, [0, 1].map(|it| context.registers[it].into()));
            Cpu { context: &mut context, base, registers }.dispatch(chain);
        }
        let Context { base, next, .. } = context;
        tape.head = base as isize;
        for spill in code.spills_at(next) {
            *tape.cell(spill.cell) = self.registers[spill.register as usize];
        }
        next
    }
}

fn decode_all<C: Cell>(code: &Bytecode, ops: &[Op]) -> Vec<Instruction<C>> {
    let mut instructions = Vec::with_capacity(ops.len() + LONGEST_CHAIN);
    instructions.extend((0..ops.len()).map(|index| decode::instruction(code, ops, index)));
    let halt = instructions[ops.len() - 1];
    instructions.extend([halt; LONGEST_CHAIN]);
    instructions
}

#[cold]
fn with_polls_as_pauses<C: Cell>(code: &Bytecode) -> Vec<Instruction<C>> {
    let mut ops = code.ops.clone();
    code.polls.iter().for_each(|poll| ops[poll.op as usize] = Op::Halt);
    decode_all(code, &ops)
}

#[inline(never)]
fn handler<C: Cell, E: Execute>(
    context: &mut Context<'_, C>,
    chain: &[Instruction<C>],
    base: usize,
    first: u32,
    second: u32,
) {
    if chain.len() <= E::LENGTH {
        return end_chain(context, chain, base, first, second);
    }
    let mut cpu = Cpu { context, base, registers: [first, second] };
    match E::execute(&mut cpu, chain) {
        Flow::Next => cpu.dispatch(&chain[E::LENGTH..]),
        Flow::Jump(target) => {
            let instructions = cpu.context.instructions;
            cpu.dispatch(&instructions[target..target + chain.len() - 1]);
        }
        Flow::LongScan(offset) => {
            let Cpu { context, base, registers: [first, second] } = cpu;
            handler::<C, LongScan>(context, &chain[offset..], base, first, second);
        }
        Flow::Pause(offset) => {
            let Cpu { context, base, registers: [first, second] } = cpu;
            context.is_paused = true;
            end_chain(context, &chain[offset..], base, first, second);
        }
    }
}

/// Notes that the first instruction of `chain` is next.
#[cold]
#[inline(never)]
fn end_chain<C: Cell>(
    context: &mut Context<'_, C>,
    chain: &[Instruction<C>],
    base: usize,
    first: u32,
    second: u32,
) {
    let bytes = chain.as_ptr().addr() - context.instructions.as_ptr().addr();
    (context.next, context.base) = (bytes / size_of::<Instruction<C>>(), base);
    context.registers[..2].copy_from_slice(&[first, second].map(C::wrap));
}

impl<C: Cell> Cpu<'_, '_, C> {
    #[inline(always)]
    fn dispatch(self, chain: &[Instruction<C>]) {
        (chain[0].handler)(self.context, chain, self.base, self.registers[0], self.registers[1]);
    }

    /// The index of the cell at this offset from the base.
    #[inline(always)]
    fn index(&self, cell: i32) -> usize {
        self.base.wrapping_add_signed(cell as isize)
    }
}
