//! Compiles a part of a program, runs it, and handles its pauses.
//!
//! A machine never calls out. It pauses instead, so input, output, allocation and any panic
//! happen here, with no native frame on the stack.

use std::ops::Range;

use super::bytecode::{Bytecode, Op, Poll};
use super::cell::Cell;
use super::console::Console;
use super::lower::{self, Tuning};
use super::machine::Machine;
use super::state::State;
use super::stop::Stop;
use super::tape::Tape;
use super::{Engine, RunOptions, native, stepper};
use crate::ir::{Balanced, Effect};
use crate::optimiser::{Checkpoint, Io, Ir, PASSES, Pass, Settings};

/// What a run compiles, and how.
pub(super) struct Compiler<'a> {
    pub(super) program: &'a Balanced,
    pub(super) options: RunOptions,
    pub(super) passes: &'a [Pass],
    pub(super) tuning: Tuning,
    /// The most commands that are compiled before they have proved to be hot.
    pub(super) longest: usize,
    /// How many iterations in the stepper make a loop hot.
    pub(super) warm_up: u8,
}

pub(super) struct Compiled<'a, C> {
    program: &'a Balanced,
    commands: Range<usize>,
    pub(super) settings: Settings,
    code: Bytecode,
    machine: Machine<C>,
}

/// How compiled code ended. The tape and the steps are then just as the source leaves them.
#[derive(Clone, Copy)]
pub(super) struct Exit {
    /// The index of the command that comes next.
    pub(super) next: usize,
    /// Whether the code gave up because too few steps were left for a block.
    pub(super) lacks_steps: bool,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(program: &'a Balanced, options: RunOptions) -> Self {
        let favours_registers = options.engine == Engine::Native && native::IS_AVAILABLE;
        let polls = options.timeout.is_some() || options.interrupt.is_some();
        let tuning = Tuning { favours_registers, polls };
        // Costs make the IR several times larger.
        let longest = if options.max_steps.is_some() { 1 << 20 } else { 4 << 20 };
        Self { program, options, passes: PASSES, tuning, longest, warm_up: 16 }
    }

    /// The settings for code that has not yet given up.
    pub(super) fn settings(&self) -> Settings {
        let RunOptions { cell_bits, max_steps, .. } = self.options;
        Settings { cell_bits, counts_steps: max_steps.is_some(), ..Settings::default() }
    }

    pub(super) fn bytecode(&self, commands: Range<usize>, settings: Settings) -> Bytecode {
        let ir = Ir::of_part(self.program.ops(), commands, settings).after(self.passes);
        lower::lower(&ir.guarded_for(self.options.tape), self.tuning)
    }

    pub(super) fn compile<C: Cell>(
        &self,
        commands: Range<usize>,
        settings: Settings,
    ) -> Compiled<'a, C> {
        let code = self.bytecode(commands.clone(), settings);
        let machine = Machine::new(&code, self.options.engine);
        Compiled { program: self.program, commands, settings, code, machine }
    }
}

impl<C: Cell> Compiled<'_, C> {
    /// The op of a guard that stands just before `command` and will pass. If there is such a guard,
    /// the tape's head is moved to the code's base.
    pub(super) fn enter_at(&self, command: usize, tape: &mut Tape<C>) -> Option<usize> {
        let guards = &self.code.guards;
        let found = guards.binary_search_by_key(&command, |(guard, _)| guard.at.command as usize);
        let (guard, op) = guards[found.ok()?];
        tape.make_room(guard.reach.shifted(-guard.at.head)).ok()?;
        tape.head -= guard.at.head as isize;
        Some(op as usize)
    }

    /// Runs from op `at` until the last command, or until the source must take over.
    pub(super) fn run(
        &mut self,
        mut at: usize,
        state: &mut State<'_, C>,
        console: &mut Console<'_>,
    ) -> Result<Exit, Stop> {
        loop {
            let paused = self.machine.resume(&self.code, at, state);
            let (next, lacks_steps) = match self.code.ops[paused] {
                Op::Io(ref range) => {
                    for &(io, command) in &self.code.io[range.start as usize..range.end as usize] {
                        match io {
                            Io::Read { cell } => console
                                .read(state.tape.cell(cell), command as usize)
                                .inspect_err(|_| state.tape.head += cell as isize),
                            Io::Write { cell, plus } => console
                                .write((*state.tape.cell(cell)).into().wrapping_add(plus.into())),
                            Io::Print(byte) => console.write(byte),
                        }?;
                    }
                    at = paused + 1;
                    continue;
                }
                Op::Guard { index, .. } => {
                    let (guard, first_copy) = self.code.guards[index as usize];
                    // A loop that only walks along the tape has no poll, but its guard pauses here.
                    if !state.must_stop() && state.tape.make_room(guard.reach).is_ok() {
                        at = first_copy as usize;
                        continue;
                    }
                    (self.deoptimise(guard.at, false, state), false)
                }
                Op::Charge(index) => {
                    (self.deoptimise(self.code.charges[index as usize].start, false, state), true)
                }
                Op::ChargeScan { end, .. } => (self.deoptimise(end, true, state), false),
                Op::Halt => (self.commands.end, false),
                _ => {
                    let &Poll { command, head, .. } =
                        self.code.poll_at(paused).expect("no other op pauses");
                    state.tape.head += head as isize;
                    return Err(Stop::Interrupted(command as usize));
                }
            };
            return Ok(Exit { next, lacks_steps });
        }
    }

    /// Puts the head where the source has it, and returns the index of the next command.
    #[cold]
    fn deoptimise(
        &self,
        at: Checkpoint,
        mut is_overdrawn: bool,
        state: &mut State<'_, C>,
    ) -> usize {
        let (State { tape, steps, .. }, command) = (state, at.command as usize);
        tape.head += at.head as isize;
        if command == self.commands.start {
            return command;
        }
        if tape.holds_head() && !is_overdrawn {
            return stepper::successor(self.program, command - 1, tape);
        }
        // A scan has just gone too far, for the tape or for the steps. Take iterations back.
        let start = self.program.table().partner(command - 1).expect("a scan is a loop") + 1;
        let iteration =
            Effect::of(&self.program.ops()[start..command - 1]).expect("a scan is flat");
        while !tape.holds_head() || is_overdrawn {
            tape.head -= iteration.end as isize;
            tape.cell(0).add(iteration.amount(0).wrapping_neg() as u32);
            if let Some(steps) = steps {
                let (repaid, is_back_above_zero) = steps.overflowing_add((command - start) as u64);
                (*steps, is_overdrawn) = (repaid, is_overdrawn && !is_back_above_zero);
            }
        }
        start
    }
}
