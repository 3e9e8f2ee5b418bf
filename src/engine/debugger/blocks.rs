//! Runs the source a basic block at a time, counting every step.
//!
//! Optimised code has lost the commands that a breakpoint stands on and the stores that a
//! watchpoint waits for, and the stepper alone is too slow. So a block is done at once if nothing
//! of interest happens in it, and is otherwise left to the stepper.

use std::ops::Range;
use std::{iter, mem};

use rustc_hash::FxHashSet;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::engine::cell::Cell;
use crate::engine::console::Console;
use crate::engine::state::State;
use crate::engine::stepper;
use crate::engine::stop::Stop;
use crate::engine::tape::MARGIN;
use crate::hint::cold_path;
use crate::ir::{Balanced, CellRange, Command, Effect};
use crate::limits;
use crate::wording::with_thousands;

/// What a command in the stepper costs, in the unit of fuel: a block, or one of its additions.
const FUEL_PER_STEP: i64 = 4;

/// What a [`Breakpoint`](super::Breakpoint) waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// The command with this index is next. The number of commands stands for the end.
    Command(usize),
    /// The value of the cell with this number has changed.
    Change(i64),
    /// A `.` or a bracket has read the cell with this number.
    Read(i64),
    /// The cell with this number has been changed or read.
    Access(i64),
}

#[derive(Default)]
pub(super) struct Blocks {
    pub(super) program: Balanced,
    /// The last block has no commands, and stands for the end of the program.
    blocks: Vec<Block>,
    /// Each addition is a cell, from the head at the start of its block, and an amount.
    additions: Vec<(i32, i32)>,
    /// The indices of commands. The end of the program may have a breakpoint too.
    breakpoints: FxHashSet<usize>,
    /// Temporary breakpoints, for the motion in progress.
    goals: FxHashSet<usize>,
    /// The numbers of the cells that are watched for changes, and for reads.
    pub(super) watchpoints: Vec<i64>,
    pub(super) read_watchpoints: Vec<i64>,
    /// Whether breakpoints, goals and watchpoints stop a run. A replay is far quicker unarmed.
    pub(super) is_armed: bool,
}

/// Additions and moves, up to and including a bracket; or a read or a write by itself.
struct Block {
    start: u32,
    length: u32,
    additions: Range<u32>,
    shift: i32,
    reach: CellRange,
    /// The block that is next if the head then finds a zero, and if not.
    successors: [u32; 2],
    /// For the whole body of a loop that stays in place and counts by one, that step. Otherwise 0.
    counts_by: i8,
    /// Whether the block is the whole body of a loop that only moves.
    is_scan: bool,
    /// Whether the block has a `+` or a `-`, even one that is undone.
    writes: bool,
    is_io_or_end: bool,
    breakpoints: u32,
    /// How often the block has been run to its end.
    runs: u64,
}

impl Blocks {
    pub(super) fn new(program: &Balanced) -> Result<Self, Error> {
        let commands = program.ops();
        if commands.len() > limits::DEBUGGED_COMMANDS {
            let [length, most] =
                [commands.len(), limits::DEBUGGED_COMMANDS].map(|it| with_thousands(it as u64));
            let message =
                format!("the program has {length} commands, and the debugger takes {most}");
            let help =
                "`boustro run` takes a program of any length, without `--dump` or `--profile`";
            return Err(Diagnostic::new(Code::TOO_LARGE, message, help).into());
        }
        let mut this = Self { program: program.clone(), is_armed: true, ..Self::default() };
        let mut start = 0;
        while start < commands.len() {
            start += this.push(start);
        }
        this.push(start);
        for it in program.loops() {
            let [open, close] = [it.open(), it.close()].map(|bracket| this.holding(bracket));
            let successors = [close as u32 + 1, open as u32 + 1];
            (this.blocks[open].successors, this.blocks[close].successors) =
                (successors, successors);
            if close == open + 1
                && let Some(body) = Effect::of(&commands[it.body()])
            {
                let block = &mut this.blocks[close];
                block.counts_by = body.step().filter(|step| step.abs() == 1).unwrap_or(0) as i8;
                block.is_scan = !block.writes && block.shift != 0;
            }
        }
        Ok(this)
    }

    /// Adds the block that starts at a command, and returns its length.
    fn push(&mut self, start: usize) -> usize {
        use Command::{Decrement, Increment, Left, Right};
        let rest = &self.program.ops()[start..];
        let count = rest.iter().take_while(|it| matches!(it, Right | Left | Increment | Decrement));
        let (straight, after) = rest.split_at(count.count());
        let has_bracket = after.first().is_some_and(|it| it.is_bracket());
        let is_io_or_end = straight.is_empty() && !has_bracket;
        let length = rest.len().min(straight.len() + usize::from(has_bracket || is_io_or_end));
        let effect = Effect::of(straight).expect("they hold no bracket");
        let first = self.additions.len() as u32;
        self.additions.extend(effect.additions);
        self.blocks.push(Block {
            start: start as u32,
            length: length as u32,
            additions: first..self.additions.len() as u32,
            shift: effect.end,
            reach: effect.reach,
            successors: [self.blocks.len() as u32 + 1; 2],
            counts_by: 0,
            is_scan: false,
            writes: straight.iter().any(|it| matches!(it, Increment | Decrement)),
            is_io_or_end,
            breakpoints: 0,
            runs: 0,
        });
        length
    }

    fn holding(&self, command: usize) -> usize {
        self.blocks.partition_point(|block| block.start as usize <= command) - 1
    }

    pub(super) fn has_breakpoint(&self, command: usize) -> bool {
        self.is_armed && (self.is_goal(command) || self.breakpoints.contains(&command))
    }

    /// Whether anything could stop a run.
    pub(super) fn has_stops(&self) -> bool {
        let watches = !self.watchpoints.is_empty() || !self.read_watchpoints.is_empty();
        !self.goals.is_empty() || !self.breakpoints.is_empty() || watches
    }

    pub(super) fn set_breakpoints(&mut self, commands: impl IntoIterator<Item = usize>) {
        let (old, new) = (mem::take(&mut self.breakpoints), FxHashSet::from_iter(commands));
        self.move_breakpoints(old.difference(&new), new.difference(&old));
        self.breakpoints = new;
    }

    pub(super) fn is_goal(&self, command: usize) -> bool {
        self.goals.contains(&command)
    }

    pub(super) fn set_goals(&mut self, commands: impl IntoIterator<Item = usize>) {
        let (old, new) = (mem::take(&mut self.goals), FxHashSet::from_iter(commands));
        self.move_breakpoints(old.difference(&new), new.difference(&old));
        self.goals = new;
    }

    fn move_breakpoints<'a>(
        &mut self,
        from: impl Iterator<Item = &'a usize>,
        to: impl Iterator<Item = &'a usize>,
    ) {
        for (&command, change) in from.zip(iter::repeat(-1)).chain(to.zip(iter::repeat(1))) {
            let index = self.holding(command);
            self.blocks[index].breakpoints =
                self.blocks[index].breakpoints.wrapping_add_signed(change);
        }
    }

    /// How often each command has been executed, in a run that has gone only forwards to `next`.
    pub(super) fn executions(&self, next: usize) -> impl Iterator<Item = u64> {
        self.blocks.iter().flat_map(move |block| {
            let commands = block.start as usize..(block.start + block.length) as usize;
            let is_begun = commands.contains(&next);
            commands.map(move |command| block.runs + u64::from(is_begun && command < next))
        })
    }

    /// Runs from the command `next` until a breakpoint, the end of the program or of `fuel`, or an
    /// access to a watched cell, which is returned. A command that fails is not a step.
    pub(super) fn run<C: Cell>(
        &mut self,
        next: &mut usize,
        fuel: &mut i64,
        state: &mut State<'_, C>,
        console: &mut Console<'_>,
    ) -> Result<Option<Trigger>, Stop> {
        let mut index = self.holding(*next);
        while *next < self.program.ops().len() && *fuel > 0 {
            let (steps, mut access) = (state.steps, None);
            if *next == self.blocks[index].start as usize && !state.must_stop() {
                index = self.run_whole_blocks(index, fuel, state);
                *next = self.blocks[index].start as usize;
            }
            if state.steps == steps {
                let (head, before) = (state.tape.position(), (*state.tape.cell(0)).into());
                let (block, command) = (&mut self.blocks[index], *next);
                *next = stepper::step(&self.program, command, state, console)
                    .inspect_err(|_| state.steps = steps)?;
                *fuel -= FUEL_PER_STEP;
                if command + 1 == (block.start + block.length) as usize {
                    block.runs = block.runs.wrapping_add(1);
                    index = block.successors[usize::from(!state.tape.cell(0).is_zero())] as usize;
                }
                access = match self.program.ops()[command] {
                    _ if !self.is_armed => None,
                    Command::Output | Command::Open | Command::Close => {
                        self.read_watchpoints.contains(&head).then_some(Trigger::Read(head))
                    }
                    _ => (self.watchpoints.contains(&head) && state.tape.get(head) != before)
                        .then_some(Trigger::Change(head)),
                };
            }
            if access.is_some() || self.has_breakpoint(*next) {
                return Ok(access);
            }
        }
        Ok(None)
    }

    /// Returns the index of the first block that cannot be done at once. The steps must be counted.
    fn run_whole_blocks<C: Cell>(
        &mut self,
        mut index: usize,
        fuel: &mut i64,
        State { tape, steps, .. }: &mut State<'_, C>,
    ) -> usize {
        let (mut head, length) = (tape.head, tape.len());
        let (mut steps_left, mut fuel_left) = (steps.expect("steps are counted"), *fuel);
        let first_number = tape.position() - head as i64;
        let cells = &mut tape.with_margins()[MARGIN..][..length];
        while fuel_left > 0 {
            let block = &mut self.blocks[index];
            let (low, high) = (head + block.reach.low as isize, head + block.reach.high as isize);
            let is_reached = |number: &i64| {
                (first_number + low as i64..=first_number + high as i64).contains(number)
            };
            let steps_per_run = u64::from(block.length);
            if block.is_io_or_end
                || steps_left < steps_per_run
                || low < 0
                || high >= length as isize
                || self.is_armed
                    && (block.breakpoints > 0
                        || self.watchpoints.iter().any(is_reached) && block.writes
                        || self.read_watchpoints.iter().any(is_reached))
            {
                break;
            }
            let mut runs = 1;
            if block.counts_by != 0 {
                let counter: u32 = cells[head as usize].into();
                runs = C::wrap(counter.wrapping_mul(-i32::from(block.counts_by) as u32)).into();
            } else if block.is_scan && (!self.is_armed || self.read_watchpoints.is_empty()) {
                // The scan goes on for as long as all its reach is sure to be on the tape.
                let room = -block.reach.low as isize..length as isize - block.reach.high as isize;
                let mut at = head + block.shift as isize;
                while !cells[at as usize].is_zero() && room.contains(&at) {
                    (at, runs) = (at + block.shift as isize, runs + 1);
                }
                fuel_left -= i64::from(runs / 4);
            }
            if u64::from(runs) * steps_per_run > steps_left {
                runs = (steps_left / steps_per_run) as u32;
            }
            let additions =
                &self.additions[block.additions.start as usize..block.additions.end as usize];
            for &(cell, amount) in additions {
                cells[(head + cell as isize) as usize].add(runs.wrapping_mul(amount as u32));
            }
            head += block.shift as isize * runs as isize;
            steps_left -= u64::from(runs) * steps_per_run;
            fuel_left -= 1 + additions.len() as i64;
            block.runs = block.runs.wrapping_add(runs.into());
            // A branch can be predicted, so the next block need not wait for the cell.
            if cells[head as usize].is_zero() {
                index = block.successors[0] as usize;
            } else {
                cold_path();
                index = block.successors[1] as usize;
            }
        }
        (tape.head, *steps, *fuel) = (head, Some(steps_left), fuel_left);
        index
    }
}
