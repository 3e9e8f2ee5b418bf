//! The motions of a debugger, in both directions.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::blocks::{Blocks, Trigger};
use super::breakpoints::Breakpoint;
use super::condition::{Condition, Operand};
use super::history::Edit;
use super::replay::{Arrival, Hit, Replay};
use super::symbols::Symbols;
use crate::diagnostic::{Dump, Error, Source, Span};
use crate::engine::RunOptions;
use crate::engine::stop::{Circumstances, Edge, Stop};
use crate::ir::{Balanced, Command, Loop};

/// A run of a program that stands between two steps. [`Module::debug`](crate::Module::debug)
/// starts one.
///
/// Beside the tape, the input and the output that has not been taken, a session keeps at most 64
/// MiB of snapshots.
pub struct Session {
    replay: Replay,
    source: Arc<Source>,
    symbols: Symbols,
    task: Task,
}

/// Which way a [`Session`] goes through its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Executes commands.
    Forwards,
    /// Undoes commands.
    Backwards,
}

/// How far a [`Session`] goes. A breakpoint or a watchpoint on the way ends any motion.
///
/// A program that has [`Symbols`] moves by statements in place of commands, and by calls in place of
/// loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// One command.
    Step,
    /// One command, or a whole loop if the command would enter that loop.
    Over,
    /// Out of the innermost loop: to just after its `]`, or back to its `[`. Outside all loops, to
    /// the end or the start.
    Out,
    /// As far as the run can go.
    Continue,
}

/// Why a [`Session`] has stopped.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// The motion is complete.
    Arrived,
    /// The next command has a breakpoint.
    Breakpoint,
    /// The cell with this number has just changed. Going backwards, the next command changes it.
    Watchpoint(i64),
    /// The cell with this number has just been read. Going backwards, the next command reads it.
    Read(i64),
    /// The next command is a `,`, and all input has been read. Give more input or end it, and
    /// [`advance`](Session::advance) goes on with the motion.
    NeedsInput,
    /// There is no earlier step.
    Start,
    /// The program has ended.
    End,
    /// The next command cannot be executed. The session can still go backwards.
    Fault(Error),
}

/// What is left of a motion.
enum Task {
    Done,
    /// Runs forwards, at most as far as this step.
    Run(u64),
    Search(Search),
    /// Replays to this step, and then reports the event.
    Seek(u64, Event),
}

/// Looks for the last hit before a step, in windows of steps that double as they go back.
struct Search {
    origin: u64,
    /// No hit lies between the window's end and the origin.
    window: Range<u64>,
    /// The window's length, unless a snapshot has cut the window short.
    width: u64,
    /// The last hit in the window so far: the step to stop at, and the event.
    found: Option<(u64, Event)>,
}

/// Where a [`Session`] stands. Going backwards takes every count back too.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Status {
    /// How many commands have been executed.
    pub steps: u64,
    /// The index of the command that is next. At the end it is the number of commands.
    pub next_command: usize,
    /// Where the next command came from, unless the program has ended.
    pub place: Option<Span>,
    /// The number of the head's cell. The head starts on cell 0.
    pub head: i64,
    /// How much input has been read.
    pub bytes_read: usize,
    /// How much output has been written.
    pub bytes_written: u64,
}

impl Session {
    pub(crate) fn new(
        (program, symbols): (Balanced, Symbols),
        source: &Arc<Source>,
        options: RunOptions,
    ) -> Result<Self, Error> {
        let blocks = Blocks::new(&program).map_err(|it| it.in_source(source))?;
        let (replay, source) = (Replay::new(blocks, options), Arc::clone(source));
        Ok(Self { replay, source, symbols, task: Task::Done })
    }

    /// Does a whole motion. In an endless loop the call never returns, so an interactive caller
    /// uses [`begin`](Self::begin) and [`advance`](Self::advance).
    pub fn go(&mut self, direction: Direction, motion: Motion) -> Event {
        self.begin(direction, motion);
        loop {
            if let Some(event) = self.advance() {
                return event;
            }
        }
    }

    /// Sets the motion that [`advance`](Self::advance) carries out, in place of any other.
    pub fn begin(&mut self, direction: Direction, motion: Motion) {
        use Direction::*;
        let (steps, has_statements) = (self.replay.now.steps, self.symbols.has_statements());
        let goals = match has_statements {
            true => self.statement_goals(motion),
            false => Vec::from_iter(self.command_goal(direction, motion)),
        };
        let is_one_step =
            matches!(motion, Motion::Step | Motion::Over) && goals.is_empty() && !has_statements;
        self.replay.blocks.set_goals(goals);
        self.task = match direction {
            Forwards => Task::Run(if is_one_step { steps.saturating_add(1) } else { u64::MAX }),
            Backwards if steps > 0 && is_one_step => self.seek(steps - 1, Event::Arrived),
            Backwards if !self.replay.blocks.has_stops() => self.seek(0, Event::Start),
            Backwards => self.open_window(steps, steps, 0),
        };
    }

    fn command_goal(&self, direction: Direction, motion: Motion) -> Option<usize> {
        use Direction::*;
        use Motion::*;
        let (program, next) = (self.program(), self.replay.now.next);
        let partner = |index: Option<usize>, bracket| {
            program.table().partner(index.filter(|&it| program.ops().get(it) == Some(&bracket))?)
        };
        match (motion, direction) {
            (Over, Forwards) => partner(Some(next), Command::Open).map(|close| close + 1),
            (Over, Backwards) => partner(next.checked_sub(1), Command::Close),
            (Out, Forwards) => {
                Some(self.loops().next().map_or(program.ops().len(), |it| it.close() + 1))
            }
            (Out, Backwards) => self.loops().next().map(Loop::open),
            (Step | Continue, _) => None,
        }
    }

    /// No call can recur, so how deep a statement is in calls is known before the run.
    fn statement_goals(&self, motion: Motion) -> Vec<usize> {
        let depth = self.symbols.stack(self.replay.now.next).count();
        let deepest = match motion {
            Motion::Step => usize::MAX,
            Motion::Over => depth.max(1),
            Motion::Out => depth.saturating_sub(1),
            Motion::Continue => 0,
        };
        self.symbols.starts(deepest).filter(|&it| it <= self.program().ops().len()).collect()
    }

    /// Works on the motion for a few milliseconds, and returns an event if the motion is over. To
    /// pause, stop calling this method: the session always stands at some step of the run.
    pub fn advance(&mut self) -> Option<Event> {
        match std::mem::replace(&mut self.task, Task::Done) {
            Task::Done => Some(Event::Arrived),
            Task::Run(last) => self.run(last),
            Task::Seek(steps, event) => {
                self.replay.skip_to(steps);
                if self.replay.now.steps == steps {
                    return Some(event);
                }
                self.task = Task::Seek(steps, event);
                None
            }
            Task::Search(search) => {
                self.task = self.search(search);
                None
            }
        }
    }

    fn run(&mut self, last: u64) -> Option<Event> {
        let (before, limit) =
            (self.replay.now.steps, self.replay.options.max_steps.unwrap_or(u64::MAX));
        let mut event = None;
        let outcome = self.replay.run(last.min(limit), |Hit { steps, breakpoint, access }| {
            let on_the_way = (steps < last).then(|| breakpoint.map_or(Event::Arrived, arrived));
            event = access.map(watched).or(on_the_way);
            true
        });
        let event = match outcome {
            Err(Stop::Read(..)) => Some(Event::NeedsInput),
            Err(stop) => Some(self.fault(stop)),
            Ok(()) if event.is_some() => event,
            Ok(()) if self.replay.now.steps == last && last > before => Some(Event::Arrived),
            Ok(()) if self.replay.has_ended() => Some(Event::End),
            Ok(()) if self.replay.now.steps == limit => {
                Some(self.fault(Stop::OutOfSteps(self.replay.now.next)))
            }
            Ok(()) => None,
        };
        if matches!(event, None | Some(Event::NeedsInput)) {
            self.task = Task::Run(last);
        }
        event
    }

    fn seek(&mut self, steps: u64, event: Event) -> Task {
        self.replay.restore(steps);
        Task::Seek(steps, event)
    }

    /// Goes on with a search in the window that ends at step `end`, and is at most `width` long.
    fn open_window(&mut self, origin: u64, end: u64, width: u64) -> Task {
        let Some(before) = end.checked_sub(1) else {
            self.replay.restore(0);
            let hit = self.replay.breakpoint().filter(|_| origin > 0);
            let event = hit.map(arrived);
            return Task::Seek(0, event.unwrap_or(Event::Start));
        };
        self.replay.restore(before);
        let width = width.max(self.replay.steps_in_any_slice());
        let window = self.replay.now.steps.max(end.saturating_sub(width))..end;
        Task::Search(Search { origin, window, width, found: None })
    }

    /// Does one slice of a search, and returns what is left.
    fn search(&mut self, mut search: Search) -> Task {
        let Search { origin, window: Range { start, end }, width, .. } = search;
        if self.replay.now.steps < start {
            self.replay.skip_to(start);
            return Task::Search(search);
        }
        // These steps were taken before, so only memory can fail, and the next slice tries again.
        let _ = self.replay.run(end, |Hit { steps, breakpoint, access }| {
            if let Some(arrival) = breakpoint.filter(|_| steps < origin) {
                search.found = Some((steps, arrived(arrival)));
            } else if let Some(access) = access {
                search.found = Some((steps - 1, watched(access)));
            }
            false
        });
        match (search.found.take(), self.replay.now.steps == end) {
            (Some((steps, event)), true) => self.seek(steps, event),
            (None, true) => self.open_window(origin, start, width.saturating_mul(2)),
            // There may be billions of hits before the last, so the windows start small again.
            (Some(_), false) => self.open_window(origin, end, 0),
            (None, false) => Task::Search(search),
        }
    }

    /// The fault of a run whose time is up. The caller keeps the time.
    pub(crate) fn time_out(&self) -> Event {
        if self.replay.has_ended() {
            Event::End
        } else {
            self.fault(Stop::Interrupted(self.replay.now.next))
        }
    }

    fn fault(&self, stop: Stop) -> Event {
        let eof = self.replay.now.input_ended.then_some(self.replay.options.eof);
        let circumstances =
            Circumstances { tape: self.dump(), eof, has_timeout: false, by_user: false };
        Event::Fault(stop.explain(self.program(), circumstances).in_source(&self.source))
    }

    /// Stops before each of these commands, and no others. The number of commands stands for the
    /// end of the program.
    pub fn set_breakpoints(&mut self, commands: impl IntoIterator<Item = usize>) {
        let is_other = |it: &Trigger| !matches!(it, Trigger::Command(_));
        self.replace_stops(is_other, commands.into_iter().map(Trigger::Command));
    }

    /// Stops when the value of one of these cells changes, and of no others.
    pub fn set_watchpoints(&mut self, cells: impl IntoIterator<Item = i64>) {
        let is_other = |it: &Trigger| !matches!(it, Trigger::Change(_));
        self.replace_stops(is_other, cells.into_iter().map(Trigger::Change));
    }

    fn replace_stops(&mut self, stays: fn(&Trigger) -> bool, new: impl Iterator<Item = Trigger>) {
        let kept = self.replay.breakpoints.all().filter(|it| stays(&it.trigger)).cloned();
        self.replay.set_breakpoints(kept.chain(new.map(Breakpoint::from)).collect());
    }

    /// Replaces all breakpoints and watchpoints with these, which may have conditions. One that was
    /// set already keeps its count of hits.
    pub fn set_stops(&mut self, stops: impl IntoIterator<Item = Breakpoint>) {
        self.replay.set_breakpoints(stops.into_iter().collect());
    }

    /// Whether a breakpoint stops the run where it stands.
    pub(crate) fn is_on_breakpoint(&self) -> bool {
        self.replay.breakpoint().is_some()
    }

    /// Gives a cell a value. That becomes a part of the run: going back past this step undoes it, and
    /// coming here again redoes it. Whatever was run or set after this step is forgotten, so its
    /// output is given anew.
    pub fn set_cell(&mut self, number: i64, value: u32) -> Result<(), Error> {
        match self.replay.options.cell_bits.max() {
            most if value > most => Err(Error::invalid(&format!("a cell holds from 0 to {most}"))),
            _ => self.edit(Edit::Cell(number, value)),
        }
    }

    /// Moves the head to a cell. That becomes a part of the run, as [a value](Self::set_cell) does.
    pub fn set_head(&mut self, number: i64) -> Result<(), Error> {
        self.edit(Edit::Head(number))
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.replay.edit(edit).map_err(|edge| match edge {
            Edge::CellZero => Error::invalid("this tape has no cells left of cell 0"),
            Edge::Limit | Edge::Memory => Error::invalid("the tape cannot grow so long"),
        })?;
        // A motion backwards was on its way to a step of the old run.
        if !matches!(self.task, Task::Run(_)) {
            self.task = Task::Done;
        }
        Ok(())
    }

    pub(crate) fn value(&self, operand: Operand) -> i128 {
        operand.value(&self.replay.now)
    }

    pub(crate) fn holds(&self, condition: &Condition) -> bool {
        condition.holds(&self.replay.now)
    }

    /// Adds to the program's input, unless the input has ended. Returns whether it was still open.
    pub fn give_input(&mut self, bytes: &[u8]) -> bool {
        let is_open = !self.replay.input_is_complete;
        self.replay.input.extend(bytes.iter().filter(|_| is_open));
        is_open
    }

    /// Says that there is no more input, so that a `,` past it follows [`RunOptions::eof`].
    pub fn end_input(&mut self) {
        self.replay.input_is_complete = true;
    }

    /// The output since the last call. Each byte is given once, however often its step is taken.
    pub fn take_output(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.replay.output)
    }

    pub(crate) fn program(&self) -> &Balanced {
        &self.replay.blocks.program
    }

    /// The program's statements and variables. They are empty unless its language gives them.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Where the run stands.
    pub fn status(&self) -> Status {
        let now = &self.replay.now;
        Status {
            steps: now.steps,
            next_command: now.next,
            place: (!self.replay.has_ended()).then(|| self.program().origin(now.next)),
            head: now.tape.head(),
            bytes_read: now.bytes_read,
            bytes_written: now.bytes_written,
        }
    }

    /// The loops that have been entered and not left, from the innermost.
    pub(crate) fn loops(&self) -> impl Iterator<Item = Loop> {
        self.program().table().open_at(self.replay.now.next)
    }

    /// The value of the cell with this number.
    pub fn cell(&self, number: i64) -> u32 {
        self.replay.now.tape.cell(number)
    }

    pub(crate) fn dump(&self) -> Dump {
        Dump::around(self.replay.now.tape.head(), |number| self.cell(number))
    }

    /// Makes slices and snapshots so small that a short program needs many.
    #[cfg(test)]
    pub(crate) fn shrink(&mut self, interval: i64, snapshots: usize) {
        self.replay.interval = interval;
        self.replay.history.budget = snapshots * self.replay.history.size();
    }
}

fn watched(access: Trigger) -> Event {
    match access {
        Trigger::Change(cell) | Trigger::Access(cell) => Event::Watchpoint(cell),
        Trigger::Read(cell) => Event::Read(cell),
        Trigger::Command(_) => Event::Breakpoint,
    }
}

fn arrived(arrival: Arrival) -> Event {
    match arrival {
        Arrival::Goal => Event::Arrived,
        Arrival::Breakpoint => Event::Breakpoint,
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Session");
        fields
            .field("source", &self.source)
            .field("steps", &self.replay.now.steps)
            .finish_non_exhaustive()
    }
}
