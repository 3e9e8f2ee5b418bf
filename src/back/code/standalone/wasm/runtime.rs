//! The functions that every module has: buffered I/O through WASI, faults, and growing the tape.

use boustro::{Eof, TapeRule};
use wasm_encoder::BlockType::Empty;
use wasm_encoder::{Function, InstructionSink, ValType};

use super::super::Outlined;
use super::memory::global::{AVAILABLE, END, IS_TERMINAL, ORIGIN, READ, START, WRITTEN};
use super::memory::{BIAS, BUFFER, BYTE, INPUT, IOVEC, Memory, OUTPUT, PAGE_BITS, RESULT, WORD};

/// WASI's functions, each with its numbers of parameters and results. Imports take the first indices.
pub(super) const IMPORTS: [(&str, (usize, usize)); 4] =
    [("fd_write", (4, 1)), ("fd_read", (4, 1)), ("fd_fdstat_get", (2, 1)), ("proc_exit", (1, 0))];
const FD_WRITE: u32 = 0;
const FD_READ: u32 = 1;
const FD_FDSTAT_GET: u32 = 2;
const PROC_EXIT: u32 = 3;

/// WASI's numbers for errors, and for kinds of file.
const AGAIN: i32 = 6;
const INTERRUPTED: i32 = 27;
const IO_ERROR: i32 = 29;
const BROKEN_PIPE: i32 = 64;
const UNKNOWN: i32 = 0;
const CHARACTER_DEVICE: i32 = 2;

#[derive(Clone, Copy)]
pub(super) enum Routine {
    /// Runs the program.
    Start,
    /// Takes a file, an address and a length. Writes all the bytes, and returns WASI's error.
    Write,
    Flush,
    /// Takes the address and the length of a message.
    Fail,
    /// Takes the address and the length of a place.
    Underflow,
    /// Takes a value, and writes its low byte.
    Output,
    /// Takes an address and a length that is not 0.
    Print,
    /// Takes the value of a cell, and returns the cell's new value.
    Input,
    /// Takes the pointer and an offset in bytes that is off the tape, and returns the new pointer.
    Grow,
}

/// The index of one of the program's functions, which follow the routines.
pub(super) fn part_index(index: usize) -> u32 {
    (IMPORTS.len() + Routine::ALL.len() + index) as u32
}

impl Routine {
    pub(super) const ALL: [Self; 9] = {
        use Routine::{Fail, Flush, Grow, Input, Output, Print, Start, Underflow, Write};
        [Start, Write, Flush, Fail, Underflow, Output, Print, Input, Grow]
    };

    pub(super) fn index(self) -> u32 {
        IMPORTS.len() as u32 + self as u32
    }

    /// The numbers of parameters and of results.
    pub(super) fn arity(self) -> (usize, usize) {
        match self {
            Self::Start | Self::Flush => (0, 0),
            Self::Write => (3, 1),
            Self::Fail | Self::Underflow | Self::Print => (2, 0),
            Self::Output => (1, 0),
            Self::Input => (1, 1),
            Self::Grow => (2, 1),
        }
    }

    pub(super) fn body(self, program: &Outlined, memory: &mut Memory) -> Function {
        let mut body = Function::new([(4, ValType::I32)]);
        let code = &mut body.instructions();
        match self {
            Self::Start => start(code, part_index(program.functions.len() - 1)),
            Self::Write => write(code),
            Self::Flush => flush(code, memory),
            Self::Fail => {
                code.call(Self::Flush.index());
                code.i32_const(2).local_get(0).local_get(1).call(Self::Write.index()).drop();
                code.i32_const(1).call(PROC_EXIT);
            }
            Self::Underflow => {
                code.call(Self::Flush.index()).i32_const(2);
                memory.push_string(code, b"error: the program moved left of cell 0 at ");
                code.call(Self::Write.index()).drop();
                code.local_get(0).local_get(1).call(Self::Fail.index());
            }
            Self::Output => output(code),
            Self::Print => {
                let (address, length) = (0, 1);
                code.loop_(Empty).local_get(address).i32_load8_u(BYTE).call(Self::Output.index());
                code.local_get(address).i32_const(1).i32_add().local_set(address);
                code.local_get(length).i32_const(1).i32_sub().local_tee(length).br_if(0).end();
            }
            Self::Input => input(code, memory, program.eof),
            Self::Grow => grow(code, memory),
        }
        code.end();
        body
    }
}

fn start(code: &mut InstructionSink<'_>, program: u32) {
    output_is(code, CHARACTER_DEVICE);
    code.global_set(IS_TERMINAL);
    code.global_get(ORIGIN).call(program).drop().call(Routine::Flush.index());
}

/// Pushes whether standard output is this kind of file.
fn output_is(code: &mut InstructionSink<'_>, kind: i32) {
    code.i32_const(1).i32_const(RESULT).call(FD_FDSTAT_GET).drop();
    code.i32_const(RESULT).i32_load8_u(BYTE).i32_const(kind).i32_eq();
}

fn write(code: &mut InstructionSink<'_>) {
    let (file, address, length, error, count) = (0, 1, 2, 3, 4);
    code.loop_(Empty).local_get(length).if_(Empty);
    code.i32_const(IOVEC).local_get(address).i32_store(WORD);
    code.i32_const(IOVEC + 4).local_get(length).i32_store(WORD);
    code.loop_(Empty).local_get(file);
    call_until_ready(code, FD_WRITE, error);
    code.if_(Empty).local_get(error).return_().end();
    code.i32_const(RESULT).i32_load(WORD).local_tee(count);
    code.local_get(address).i32_add().local_set(address);
    code.local_get(length).local_get(count).i32_sub().local_set(length);
    code.br(1).end().end().i32_const(0);
}

/// Ends a loop that has pushed a file. The loop repeats a call on the `iovec` for as long as the
/// error is only that the file is not ready. Then the last error is pushed.
fn call_until_ready(code: &mut InstructionSink<'_>, function: u32, error: u32) {
    code.i32_const(IOVEC).i32_const(1).i32_const(RESULT).call(function).local_tee(error);
    code.i32_const(AGAIN).i32_eq().local_get(error).i32_const(INTERRUPTED).i32_eq().i32_or();
    code.br_if(0).end().local_get(error);
}

fn fail_if(code: &mut InstructionSink<'_>, memory: &mut Memory, cause: &str) {
    code.if_(Empty);
    memory.push_string(code, format!("error: {cause}\n").as_bytes());
    code.call(Routine::Fail.index()).end();
}

/// A closed pipe ends the program quietly, as in `boustro run`.
fn flush(code: &mut InstructionSink<'_>, memory: &mut Memory) {
    let error = 0;
    code.i32_const(1).i32_const(OUTPUT).global_get(WRITTEN).call(Routine::Write.index());
    code.local_set(error).i32_const(0).global_set(WRITTEN);
    code.local_get(error).i32_const(BROKEN_PIPE).i32_eq();
    code.if_(Empty).i32_const(0).call(PROC_EXIT).end();
    // wasmtime reports a closed pipe as it does a failing disk, and knows the kind of neither. So
    // this end is quiet too, but it is no success.
    code.local_get(error).i32_const(IO_ERROR).i32_eq().if_(Empty);
    output_is(code, UNKNOWN);
    code.if_(Empty).i32_const(1).call(PROC_EXIT).end().end();
    fail_if(code.local_get(error), memory, "cannot write the output");
}

fn output(code: &mut InstructionSink<'_>) {
    let value = 0;
    code.global_get(WRITTEN).i32_const(OUTPUT).i32_add().local_get(value).i32_store8(BYTE);
    code.global_get(WRITTEN).i32_const(1).i32_add().global_set(WRITTEN);
    code.local_get(value).i32_const(0xFF).i32_and().i32_const(b'\n'.into()).i32_eq();
    code.global_get(IS_TERMINAL).i32_and().global_get(WRITTEN).i32_const(BUFFER).i32_eq().i32_or();
    code.if_(Empty).call(Routine::Flush.index()).end();
}

fn input(code: &mut InstructionSink<'_>, memory: &mut Memory, eof: Eof) {
    let (old, error) = (0, 1);
    // The read may block, and the user needs to see the prompt first.
    code.global_get(READ).global_get(AVAILABLE).i32_eq().if_(Empty).call(Routine::Flush.index());
    code.i32_const(IOVEC).i32_const(INPUT).i32_store(WORD);
    code.i32_const(IOVEC + 4).i32_const(BUFFER).i32_store(WORD);
    code.loop_(Empty).i32_const(0);
    call_until_ready(code, FD_READ, error);
    fail_if(code, memory, "cannot read the input");
    code.i32_const(0).global_set(READ).i32_const(RESULT).i32_load(WORD).global_set(AVAILABLE);
    code.global_get(AVAILABLE).i32_eqz().if_(Empty);
    match eof {
        Eof::Zero => code.i32_const(0),
        Eof::Max => code.i32_const(-1),
        _ => code.local_get(old),
    };
    code.return_().end().end();
    code.global_get(READ).i32_const(INPUT).i32_add().i32_load8_u(BYTE);
    code.global_get(READ).i32_const(1).i32_add().global_set(READ);
}

/// The tape grows by an eighth more than it must, which keeps the cost of moving it linear.
fn grow(code: &mut InstructionSink<'_>, memory: &mut Memory) {
    let (pointer, target, length, added, room, spare) = (0, 1, 2, 3, 4, 5);
    code.local_get(pointer).local_get(target).i32_add().local_set(target);
    code.global_get(END).global_get(START).i32_sub().local_set(length);
    code.global_get(START).local_get(target).i32_sub();
    code.local_get(target).i32_const(memory.bytes(1)).i32_add().global_get(END).i32_sub();
    code.local_get(target).global_get(START).i32_lt_s().select().local_set(added);

    code.i32_const(TapeRule::MOST_BYTES as i32)
        .local_get(length)
        .i32_sub()
        .local_get(added)
        .i32_sub();
    code.local_tee(room).i32_const(0).i32_lt_s();
    fail_if(code, memory, &TapeRule::limit_message());
    code.local_get(length)
        .i32_const(3)
        .i32_shr_u()
        .i32_const(-4)
        .i32_and()
        .i32_const(4096)
        .i32_add();
    code.local_tee(spare).local_get(room).local_get(spare).local_get(room).i32_lt_s().select();
    code.local_get(added).i32_add().local_tee(added).global_get(END).i32_add().global_set(END);

    code.global_get(END).i32_const(BIAS + memory.margin() + (1 << PAGE_BITS) - 1).i32_add();
    code.i32_const(PAGE_BITS).i32_shr_u().memory_size(0).i32_sub().memory_grow(0);
    fail_if(code.i32_const(-1).i32_eq(), memory, "the system has no memory for a longer tape");

    // To grow left, the cells move right.
    code.local_get(target).global_get(START).i32_lt_s().if_(Empty);
    code.global_get(START).i32_const(BIAS).i32_add().local_tee(target).local_get(added).i32_add();
    code.local_get(target).local_get(length).memory_copy(0, 0);
    code.local_get(target).i32_const(0).local_get(added).memory_fill(0);
    code.global_get(ORIGIN).local_get(added).i32_add().global_set(ORIGIN);
    code.local_get(pointer).local_get(added).i32_add().local_set(pointer);
    code.end().local_get(pointer);
}
