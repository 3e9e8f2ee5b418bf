//! A PNG's compressed pixels, out of their chunks.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use flate2::Crc;

use crate::input::Reader;

/// The contents of the `IDAT` chunks, one after another.
pub(super) struct ImageData {
    reader: Reader,
    name: [u8; 4],
    /// How much of the current chunk is unread.
    left: u32,
    checksum: Crc,
}

impl ImageData {
    pub(super) fn new(mut reader: Reader) -> io::Result<Self> {
        reader.seek(SeekFrom::Start(8))?;
        let mut data = Self { reader, name: [0; 4], left: 0, checksum: Crc::new() };
        data.skip_to(b"IDAT").map(|()| data)
    }

    /// Checks the rest of the data, and that the file goes on to its end.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        io::copy(self, &mut io::sink())?;
        if &self.name != b"IEND" {
            self.reader.seek_relative(i64::from(self.left) + 4)?;
            self.skip_to(b"IEND")?;
        }
        self.word().map(drop)
    }

    fn word(&mut self) -> io::Result<[u8; 4]> {
        let mut word = [0; 4];
        self.reader.read_exact(&mut word).map(|()| word)
    }

    fn begin_chunk(&mut self) -> io::Result<()> {
        (self.left, self.name) = (u32::from_be_bytes(self.word()?), self.word()?);
        self.checksum.reset();
        self.checksum.update(&self.name);
        Ok(())
    }

    fn skip_to(&mut self, name: &[u8; 4]) -> io::Result<()> {
        self.begin_chunk()?;
        while &self.name != name {
            self.reader.seek_relative(i64::from(self.left) + 4)?;
            self.begin_chunk()?;
        }
        Ok(())
    }
}

impl BufRead for ImageData {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.left == 0 && &self.name == b"IDAT" {
            if u32::from_be_bytes(self.word()?) != self.checksum.sum() {
                return Err(io::Error::new(
                    io::ErrorKind::InvalidData,
                    "a chunk fails its checksum",
                ));
            }
            self.begin_chunk()?;
        }
        let left = if &self.name == b"IDAT" { self.left as usize } else { 0 };
        match self.reader.fill_buf()? {
            [] if left > 0 => Err(io::ErrorKind::UnexpectedEof.into()),
            buffer => Ok(&buffer[..left.min(buffer.len())]),
        }
    }

    fn consume(&mut self, amount: usize) {
        self.checksum.update(&self.reader.buffer()[..amount]);
        self.reader.consume(amount);
        self.left -= amount as u32;
    }
}

impl Read for ImageData {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(out)?;
        self.consume(amount);
        Ok(amount)
    }
}
