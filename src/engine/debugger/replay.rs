//! A run that can be put back to an earlier step. It records its input, and gives its output once.

use std::io::{self, Read};

use super::blocks::Blocks;
use super::history::{History, Snapshot};
use crate::engine::RunOptions;
use crate::engine::console::Console;
use crate::engine::stop::Stop;

/// The fuel between two snapshots, and for one slice of work. It lasts a few milliseconds.
const INTERVAL: i64 = 1 << 20;

pub(super) struct Replay {
    pub(super) blocks: Blocks,
    pub(super) options: RunOptions,
    pub(super) now: Snapshot,
    pub(super) history: History,
    pub(super) interval: i64,
    /// The fuel that has been used since the last snapshot was taken or restored.
    used: i64,
    pub(super) input: Vec<u8>,
    pub(super) input_is_complete: bool,
    /// The output that the caller has not yet taken.
    pub(super) output: Vec<u8>,
    /// The most bytes that the program has written at any step so far.
    most_written: u64,
}

/// A step that came to a breakpoint, changed a watched cell, or both.
pub(super) struct Hit {
    /// The steps that have been taken, including the hit.
    pub(super) steps: u64,
    /// The command that the step came to, if that command has a breakpoint.
    pub(super) breakpoint: Option<usize>,
    pub(super) changed: Option<i64>,
}

impl Replay {
    pub(super) fn new(blocks: Blocks, options: RunOptions) -> Self {
        let now = Snapshot::at_start(options);
        Self {
            blocks,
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

    /// A number of steps that one slice is sure to get through.
    pub(super) fn steps_in_any_slice(&self) -> u64 {
        (self.interval as u64 / 64).max(1)
    }

    /// Runs for one slice towards a step that has been reached before, past any hits.
    pub(super) fn skip_to(&mut self, steps: u64) {
        self.blocks.is_armed = false;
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
        let Self { blocks, now, .. } = self;
        let mut input =
            Given { bytes: &self.input[now.bytes_read..], is_all: self.input_is_complete };
        let mut written = Vec::new();
        let mut console = Console::new(&mut input, &mut written, self.options.eof);
        let (mut fuel, mut outcome) = (self.interval, Ok(()));
        while fuel > 0 && now.steps < last && now.next < blocks.program.ops().len() {
            let mut steps_left = last - now.steps;
            let ran = now.tape.run(blocks, &mut now.next, &mut steps_left, &mut fuel, &mut console);
            now.steps = last - steps_left;
            let changed = match ran {
                Ok(changed) => changed,
                Err(Stop::OutOfSteps(_)) => break,
                Err(stop) => {
                    outcome = Err(stop);
                    break;
                }
            };
            let breakpoint = Some(now.next).filter(|&next| blocks.has_breakpoint(next));
            let is_hit = breakpoint.is_some() || changed.is_some();
            if is_hit && stops(Hit { steps: now.steps, breakpoint, changed }) {
                break;
            }
        }
        now.input_ended |= console.has_ended;
        let read_ahead = console.read_ahead();
        now.bytes_read = self.input.len() - input.bytes.len() - read_ahead;
        let repeated = (self.most_written - now.bytes_written).min(written.len() as u64);
        self.output.extend_from_slice(&written[repeated as usize..]);
        now.bytes_written += written.len() as u64;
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
