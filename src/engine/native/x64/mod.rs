//! The emitter for x86-64.
//!
//! | Register | Holds |
//! |---|---|
//! | `rbx` | The base |
//! | `rbp` | The [frame] |
//! | `rcx` | Zero, since a comparison with it fuses with a jump and one with a constant does not |
//! | `rax`, `rdx` | Scratch values within one op |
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

use dynasmrt::x64::X64Relocation;
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi, VecAssembler};

use super::{Assembly, frame};
use crate::engine::CellBits;
use crate::engine::bytecode::{Bytecode, Op};

/// Takes the frame and the address to start at, and returns the index of the op that paused.
pub(super) type Entry = unsafe extern "sysv64" fn(*mut u64, *const u8) -> u32;

/// Jumps go 2 GiB at most, and this leaves room for the exits that follow the ops.
const MOST_BYTES: usize = 1 << 30;

pub(super) fn assemble(code: &Bytecode, bits: CellBits) -> Option<Assembly> {
    let mut emitter = Emitter::new(bits);
    for (index, op) in (0..).zip(&code.ops) {
        emitter.start_op(index);
        emitter.op(index, op, code);
        if emitter.position() > MOST_BYTES {
            return None;
        }
    }
    emitter.guard_exits();
    Some(Assembly { bytes: emitter.assembler.finalize().ok()?, starts: emitter.starts })
}

struct Emitter {
    assembler: VecAssembler<X64Relocation>,
    bits: CellBits,
    starts: Vec<u32>,
    /// The offset of the epilogue.
    exit: usize,
    /// The ops ahead that are jumped to, the nearest last.
    targets: Vec<(u32, DynamicLabel)>,
    /// Each guard, and where it jumps if it fails.
    guards: Vec<(u32, DynamicLabel)>,
}

impl Emitter {
    /// Emits the prologue, which is the [`Entry`], and the epilogue that every pause jumps to.
    fn new(bits: CellBits) -> Self {
        let (starts, targets, guards) = Default::default();
        let assembler = VecAssembler::new(0);
        let mut this = Self { assembler, bits, starts, exit: 0, targets, guards };
        asm!(this
            ; push rbx; push rbp; push r12; push r13; push r14; push r15
            ; mov rbp, rdi
            ; mov rbx, [BYTE rbp + word(frame::BASE)]
            ; xor ecx, ecx
            ; jmp rsi
        );
        this.exit = this.position();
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
            Op::Guard(checkpoint) => self.guard(index, &code.checkpoints[checkpoint as usize]),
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
