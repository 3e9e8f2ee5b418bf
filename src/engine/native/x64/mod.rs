//! The emitter for x86-64.
//!
//! | Register | Holds |
//! |---|---|
//! | `rbx` | The base |
//! | `rbp` | The [frame] |
//! | `rcx` | Zero, since a comparison with it fuses with a jump and one with a constant does not |
//! | `rax`, `rdx` | Scratch values within one op |
//! | `r15` | The steps that are left, if they are counted |
//! | `r14` | The address of the timer's flag, if the code polls it |
//! | the rest | The lowest registers of the code. Bits above the width of a cell mean nothing |

/// Assembles for this processor.
macro_rules! asm {
    ($emitter:expr; $($code:tt)*) => {
        dynasmrt::dynasm!($emitter.assembler; .arch x64; $($code)*)
    };
}

mod arithmetic;
mod control;
mod operand;
mod scan;
mod steps;

use dynasmrt::x64::{Rq, X64Relocation};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use super::frame;
use crate::engine::bytecode::{Bytecode, Op};
use crate::ir::CellBits;
use control::Exit;

/// Takes the frame and the address to start at, and returns the index of the op that paused.
pub(super) type Entry = unsafe extern "sysv64" fn(*mut u64, *const u8) -> u32;

/// Jumps go 2 GiB at most, and this leaves room for the exits that follow the ops.
const MOST_BYTES: usize = 1 << 30;

/// Machine code that starts with an [`Entry`], and the offset at which each op starts in it.
pub(in crate::engine) fn assemble(code: &Bytecode, bits: CellBits) -> Option<(Vec<u8>, Vec<u32>)> {
    let mut emitter = Emitter::new(code, bits);
    for (index, op) in (0..).zip(&code.ops) {
        emitter.start_op(index);
        emitter.op(index, op, code);
        if emitter.position() > MOST_BYTES {
            return None;
        }
    }
    emitter.place_exits();
    Some((emitter.assembler.finalize().ok()?, emitter.starts))
}

struct Emitter {
    assembler: VecAssembler<X64Relocation>,
    bits: CellBits,
    starts: Vec<u32>,
    /// The machine registers that are free to hold those of the code.
    registers: Vec<Rq>,
    /// The offset of the epilogue.
    epilogue: usize,
    /// The ops ahead that are jumped to, the nearest last.
    targets: Vec<(u32, DynamicLabel)>,
    /// Each op that may fail, and where it jumps then.
    exits: Vec<(u32, DynamicLabel, Exit)>,
}

impl Emitter {
    /// Emits the prologue, which is the [`Entry`], and the epilogue that every pause jumps to.
    fn new(code: &Bytecode, bits: CellBits) -> Self {
        let mut registers =
            vec![Rq::RSI, Rq::RDI, Rq::R8, Rq::R9, Rq::R10, Rq::R11, Rq::R12, Rq::R13];
        registers.extend((!code.polls).then_some(Rq::R14));
        registers.extend((!code.counts_steps).then_some(Rq::R15));
        let (assembler, (starts, targets, exits)) = (VecAssembler::new(0), Default::default());
        let mut this = Self { assembler, bits, starts, registers, epilogue: 0, targets, exits };
        asm!(this
            ; push rbx; push rbp; push r12; push r13; push r14; push r15
            ; mov rbp, rdi
            ; mov rbx, [BYTE rbp + word(frame::BASE)]
            ; xor ecx, ecx
        );
        if code.polls {
            asm!(this; mov r14, [BYTE rbp + word(frame::IS_LATE)]);
        }
        if code.counts_steps {
            asm!(this; mov r15, [BYTE rbp + word(frame::STEPS)]);
        }
        asm!(this; jmp rsi);
        this.epilogue = this.position();
        if code.counts_steps {
            asm!(this; mov [BYTE rbp + word(frame::STEPS)], r15);
        }
        asm!(this
            ; mov [BYTE rbp + word(frame::BASE)], rbx
            ; pop r15; pop r14; pop r13; pop r12; pop rbp; pop rbx
            ; ret
        );
        this
    }

    fn start_op(&mut self, index: u32) {
        while let Some((_, label)) = self.targets.pop_if(|(target, _)| *target == index) {
            asm!(self; =>label);
        }
        self.starts.push(self.position() as u32);
    }

    fn op(&mut self, index: u32, op: &Op, code: &Bytecode) {
        match *op {
            Op::Set { to, value } => self.set(self.locate(to), value),
            Op::Add { to, amount } => self.add_constant(self.locate(to), amount),
            Op::SetScaled { to, from, factor } => {
                self.set_scaled(self.locate(to), self.locate(from), factor);
            }
            Op::AddScaled { to, from, factor } => {
                self.add_scaled(self.locate(to), self.locate(from), factor);
            }
            Op::Combine { operator, register, with } => self.combine(operator, register, with),
            Op::Shift(distance) => self.shift(distance),
            Op::Scan(scan) => self.scan(scan),
            Op::SaveBase => asm!(self; mov [BYTE rbp + word(frame::SAVED_BASE)], rbx),
            Op::RestoreBase => {
                asm!(self; mov rax, [BYTE rbp + word(frame::SAVED_BASE)]; test rax, rax; cmovnz rbx, rax);
            }
            Op::JumpIfZero { test, target } => self.jump_forward_if_zero(self.locate(test), target),
            Op::JumpUnlessZero { test, target } => {
                self.jump_back_unless_zero(
                    self.locate(test),
                    self.starts[target as usize] as usize,
                );
            }
            Op::Guard(guard) => self.guard(index, code.guards[guard as usize].0),
            Op::Charge(charge) => self.charge(index, &code.charges[charge as usize]),
            Op::MarkScan => self.mark_scan(),
            Op::ChargeScan { stride, steps, .. } => self.charge_scan(index, stride, steps),
            Op::Poll { .. } => self.poll(index),
            Op::Io(_) | Op::Halt => self.pause(index),
        }
    }

    fn position(&self) -> usize {
        self.assembler.offset().0
    }

    /// A distance on the tape, in bytes.
    fn bytes(&self, cells: i32) -> i32 {
        cells * self.bits.bytes() as i32
    }
}

/// The offset of one of the frame's first words.
const fn word(index: usize) -> i8 {
    8 * index as i8
}
