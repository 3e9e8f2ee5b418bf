//! A run that can be put back to an earlier step. It records its input, and gives its output once.

use std::collections::BTreeMap;
use std::io::{self, Read};

use super::blocks::{Blocks, Trigger};
use super::breakpoints::{Breakpoint, Breakpoints};
use super::history::{Edit, History, Snapshot};
use crate::engine::RunOptions;
use crate::engine::console::Console;
use crate::engine::stop::{Edge, Stop};

/// The fuel between two snapshots, and for one slice of work. It lasts a few milliseconds.
const INTERVAL: i64 = 1 << 20;

pub(super) struct Replay {
    pub(super) blocks: Blocks,
    pub(super) breakpoints: Breakpoints,
    pub(super) options: RunOptions,
    pub(super) now: Snapshot,
    pub(super) history: History,
    pub(super) interval: i64,
    /// The fuel that has been used since the last snapshot was taken or restored.
    used: i64,
    pub(super) input: Vec<u8>,
    pub(super) input_is_complete: bool,
    /// What the user has set, by the step before which it was set. The start holds its own edits.
    edits: BTreeMap<u64, Vec<Edit>>,
    /// The output that the caller has not yet taken.
    pub(super) output: Vec<u8>,
    /// The most bytes that the program has written at any step so far.
    most_written: u64,
}

/// A step that came to a breakpoint, accessed a watched cell, or both.
pub(super) struct Hit {
    /// The steps that have been taken, including the hit.
    pub(super) steps: u64,
    /// Why the command that the step came to stops the run, if it does.
    pub(super) breakpoint: Option<Arrival>,
    pub(super) access: Option<Trigger>,
}

#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Goal,
    Breakpoint,
}

impl Replay {
    pub(super) fn new(blocks: Blocks, options: RunOptions) -> Self {
        let now = Snapshot::at_start(options);
        Self {
            blocks,
            breakpoints: Breakpoints::default(),
            edits: BTreeMap::new(),
            options,
            history: History::new(now.clone()),
            now,
            interval: INTERVAL,
            used: 0,
            input: Vec::new(),
            input_is_complete: false,
            output: Vec::new(),
            most_written: 0,
        }
    }

    pub(super) fn has_ended(&self) -> bool {
        self.now.next == self.blocks.program.ops().len()
    }

    pub(super) fn restore(&mut self, steps: u64) {
        (self.now, self.used) = (self.history.latest(steps).clone(), 0);
    }

    pub(super) fn set_breakpoints(&mut self, wanted: Vec<Breakpoint>) {
        let (mut commands, mut changes, mut reads) = (Vec::new(), Vec::new(), Vec::new());
        for breakpoint in &wanted {
            match breakpoint.trigger {
                Trigger::Command(index) => commands.push(index),
                Trigger::Change(cell) => changes.push(cell),
                Trigger::Read(cell) => reads.push(cell),
                Trigger::Access(cell) => {
                    [&mut changes, &mut reads].into_iter().for_each(|it| it.push(cell))
                }
            }
        }
        self.blocks.set_breakpoints(commands);
        (self.blocks.watchpoints, self.blocks.read_watchpoints) = (changes, reads);
        if self.breakpoints.set(wanted, self.now.steps) {
            self.history.branch(&self.now);
        }
    }

    /// Why the run is to stop before the next command, if it is.
    pub(super) fn breakpoint(&self) -> Option<Arrival> {
        breakpoint(&self.blocks, &self.breakpoints, &self.now)
    }

    /// Changes the present. The steps that had been taken after it are forgotten, with their edits.
    pub(super) fn edit(&mut self, edit: Edit) -> Result<(), Edge> {
        self.now.tape.edit(edit)?;
        self.edits.retain(|&steps, _| steps <= self.now.steps);
        self.edits.entry(self.now.steps).or_default().push(edit);
        self.history.branch(&self.now);
        self.most_written = self.now.bytes_written;
        Ok(())
    }

    /// A number of steps that one slice is sure to get through.
    pub(super) fn steps_in_any_slice(&self) -> u64 {
        (self.interval as u64 / 64).max(1)
    }

    /// Runs for one slice towards a step that has been reached before, past any hits.
    pub(super) fn skip_to(&mut self, steps: u64) {
        self.blocks.is_armed = self.breakpoints.has_counters;
        // Only a lack of memory can fail now, and the next slice tries again.
        let _ = self.run(steps, |_| false);
        self.blocks.is_armed = true;
    }

    /// Runs for one slice, but not past step `last`. Stops at a hit for which `stops` is true.
    /// A read fails with [`WouldBlock`](io::ErrorKind::WouldBlock) if it must wait for input.
    pub(super) fn run(
        &mut self,
        last: u64,
        mut stops: impl FnMut(Hit) -> bool,
    ) -> Result<(), Stop> {
        let Self { blocks, breakpoints, now, .. } = self;
        let (read_before, written_before) = (now.bytes_read, now.bytes_written);
        let mut input = Given { bytes: &self.input[read_before..], is_all: self.input_is_complete };
        let mut written = Vec::new();
        let mut console = Console::new(&mut input, &mut written, self.options.eof);
        let (mut fuel, mut outcome) = (self.interval, Ok(()));
        let count = |now: &mut Snapshot, counters: &[u32]| {
            counters.iter().for_each(|&key| *now.hits.entry(key).or_default() += 1);
        };
        while fuel > 0 && now.steps < last && now.next < blocks.program.ops().len() {
            let next_edits = self.edits.range(now.steps + 1..=last).next();
            let (start, end) = (now.steps, next_edits.map_or(last, |(&steps, _)| steps));
            // A command's hit counts once the command is left, since an edit may change its condition.
            let leaving = breakpoints.counters(Trigger::Command(now.next), now);
            let mut steps_left = end - start;
            let ran = now.tape.run(blocks, &mut now.next, &mut steps_left, &mut fuel, &mut console);
            now.steps = end - steps_left;
            now.bytes_read = read_before + console.counts.0 as usize;
            now.bytes_written = written_before + console.counts.1;
            count(now, if now.steps > start { &leaving } else { &[] });
            let accessed = match ran {
                Ok(accessed) => accessed,
                Err(Stop::OutOfSteps(_)) => None,
                Err(stop) => {
                    outcome = Err(stop);
                    break;
                }
            };
            let access = accessed.filter(|&it| breakpoints.stop(it, now));
            let counters = accessed.map(|it| breakpoints.counters(it, now)).unwrap_or_default();
            count(now, &counters);
            for &edit in next_edits.filter(|_| now.steps == end).into_iter().flat_map(|it| it.1) {
                // The edit has been made on this very tape before.
                let _ = now.tape.edit(edit);
            }
            let breakpoint = breakpoint(blocks, breakpoints, now);
            let is_hit = breakpoint.is_some() || access.is_some();
            if is_hit && stops(Hit { steps: now.steps, breakpoint, access }) {
                break;
            }
        }
        now.input_ended |= console.has_ended;
        let repeated = (self.most_written - written_before).min(written.len() as u64);
        self.output.extend_from_slice(&written[repeated as usize..]);
        self.most_written = self.most_written.max(now.bytes_written);

        self.used += self.interval - fuel;
        // A long tape is copied less often, which keeps copying a small part of the time.
        if self.used >= self.interval * (1 + (now.tape.size() >> 22) as i64) {
            self.history.record(now);
            self.used = 0;
        }
        outcome
    }
}

fn breakpoint(blocks: &Blocks, breakpoints: &Breakpoints, now: &Snapshot) -> Option<Arrival> {
    let is_set =
        || breakpoints.stop(Trigger::Command(now.next), now).then_some(Arrival::Breakpoint);
    blocks.is_goal(now.next).then_some(Arrival::Goal).or_else(is_set)
}

/// The input that has been given and not yet read.
struct Given<'a> {
    bytes: &'a [u8],
    is_all: bool,
}

impl Read for Given<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.is_empty() && !self.is_all {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.bytes.read(buffer)
    }
}
