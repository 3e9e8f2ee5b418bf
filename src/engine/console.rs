//! The running program's input and output, as raw bytes.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};

use super::cell::Cell;
use super::stop::Stop;
use crate::ir::Eof;

pub(super) struct Console<'a> {
    input: BufReader<&'a mut dyn Read>,
    output: &'a mut dyn Write,
    eof: Eof,
    /// Whether the last read found the input at its end.
    pub(super) has_ended: bool,
    /// How many bytes the program has read, and written.
    pub(super) counts: (u64, u64),
    /// `None` if the program may read on for ever.
    pub(super) overrun: Option<Overrun>,
}

/// What a program has done since its input ended.
#[derive(Default)]
pub(super) struct Overrun {
    reads: u32,
    /// How much of a screen the program has filled. A line counts as 80 bytes.
    printed: u32,
}

impl Overrun {
    /// A program may well fill a buffer of fixed size, or end with a long report. But a program
    /// that keeps both reading and printing is stopped before its real output scrolls away.
    fn is_endless(&self) -> bool {
        self.reads > 10_000 || (self.reads > 8 && self.printed >= 12 * 80)
    }
}

impl<'a> Console<'a> {
    pub(super) fn new(input: &'a mut dyn Read, output: &'a mut dyn Write, eof: Eof) -> Self {
        Self {
            input: BufReader::new(input),
            output,
            eof,
            has_ended: false,
            counts: (0, 0),
            overrun: None,
        }
    }

    /// Writes the low byte.
    pub(super) fn write(&mut self, value: impl Into<u32>) -> Result<(), Stop> {
        let byte = value.into() as u8;
        if self.has_ended
            && let Some(Overrun { printed, .. }) = &mut self.overrun
        {
            *printed = printed.saturating_add(if byte == b'\n' { 80 - *printed % 80 } else { 1 });
        }
        self.counts.1 += 1;
        self.output.write_all(&[byte]).map_err(Stop::Write)
    }

    /// Does the `,` whose index is `command`.
    pub(super) fn read<C: Cell>(&mut self, cell: &mut C, command: usize) -> Result<(), Stop> {
        if self.input.buffer().is_empty() {
            self.refill(command)?;
        }
        let byte = self.input.buffer().first().copied();
        self.input.consume(byte.is_some().into());
        self.counts.0 += u64::from(byte.is_some());
        self.has_ended = byte.is_none();
        *cell = match (byte, self.eof) {
            (Some(byte), _) => C::wrap(byte.into()),
            (None, Eof::Unchanged) => *cell,
            (None, Eof::Zero) => C::wrap(0),
            (None, Eof::Max) => C::wrap(u32::MAX),
        };
        Ok(())
    }

    #[cold]
    fn refill(&mut self, command: usize) -> Result<(), Stop> {
        // The read may block, and the user needs to see the prompt first.
        self.flush()?;
        let is_at_end = loop {
            match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                filled => break filled.map_err(|error| Stop::Read(error, command))?.is_empty(),
            }
        };
        match &mut self.overrun {
            Some(overrun) if overrun.is_endless() && is_at_end => {
                return Err(Stop::EndlessInput(command));
            }
            Some(overrun) if is_at_end => overrun.reads += 1,
            // A terminal can give more after an end.
            Some(overrun) => *overrun = Overrun::default(),
            None => {}
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<(), Stop> {
        self.output.flush().map_err(Stop::Write)
    }
}
