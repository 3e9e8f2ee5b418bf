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
}

impl<'a> Console<'a> {
    pub(super) fn new(input: &'a mut dyn Read, output: &'a mut dyn Write, eof: Eof) -> Self {
        Self { input: BufReader::new(input), output, eof, has_ended: false }
    }

    /// Writes the low byte.
    pub(super) fn write(&mut self, value: impl Into<u32>) -> Result<(), Stop> {
        self.output.write_all(&[value.into() as u8]).map_err(Stop::Write)
    }

    /// Does the `,` whose index is `command`.
    pub(super) fn read<C: Cell>(&mut self, cell: &mut C, command: usize) -> Result<(), Stop> {
        if self.input.buffer().is_empty() {
            self.refill(command)?;
        }
        let byte = self.input.buffer().first().copied();
        self.input.consume(byte.is_some().into());
        self.has_ended = byte.is_none();
        *cell = match (byte, self.eof) {
            (Some(byte), _) => C::wrap(byte.into()),
            (None, Eof::Unchanged) => *cell,
            (None, Eof::Zero) => C::wrap(0),
            (None, Eof::Max) => C::wrap(u32::MAX),
        };
        Ok(())
    }

    /// How many bytes have been taken from the reader, but not yet by the program.
    pub(super) fn read_ahead(&self) -> usize {
        self.input.buffer().len()
    }

    #[cold]
    fn refill(&mut self, command: usize) -> Result<(), Stop> {
        // The read may block, and the user needs to see the prompt first.
        self.flush()?;
        loop {
            match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                filled => return filled.map(drop).map_err(|error| Stop::Read(error, command)),
            }
        }
    }

    pub(super) fn flush(&mut self) -> Result<(), Stop> {
        self.output.flush().map_err(Stop::Write)
    }
}
