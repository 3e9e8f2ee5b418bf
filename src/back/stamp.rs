//! How a backend recognises its own output: by a checksum in a comment, or for a picture, by its very bytes.

use std::io::{self, Write};

use boustro::{Compression, Encoding, Input, Picture, Position};
use flate2::Crc;

const LABEL: &str = "boustro checksum ";

/// The label, and eight hexadecimal digits.
pub(super) const LENGTH: usize = LABEL.len() + 8;

/// Passes a file on, and stamps it with a CRC-32 of all its other bytes.
pub(crate) struct Stamped<'a> {
    out: &'a mut dyn Write,
    crc: Crc,
}

impl<'a> Stamped<'a> {
    pub(crate) fn new(out: &'a mut dyn Write) -> Self {
        Self { out, crc: Crc::new() }
    }

    /// Ends the file with the stamp, between the comment delimiters `before` and `after`.
    pub(crate) fn stamp(&mut self, before: &[u8], after: &[u8]) -> io::Result<()> {
        self.write_all(before)?;
        self.crc.update(after);
        self.out.write_all(&[text(&self.crc).as_bytes(), after].concat())
    }
}

impl Write for Stamped<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&count| self.crc.update(&bytes[..count]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn text(crc: &Crc) -> String {
    format!("{LABEL}{:08x}", crc.sum())
}

/// Whether a file has a stamp, and has not been edited since.
pub(crate) fn is_on(file: &[u8]) -> bool {
    let parts = memchr::memmem::rfind(file, LABEL.as_bytes()).map(|at| file.split_at(at));
    parts.is_some_and(|(before, rest)| {
        let (mut crc, (found, after)) = (Crc::new(), rest.split_at(LENGTH.min(rest.len())));
        [before, after].into_iter().for_each(|part| crc.update(part));
        found == text(&crc).as_bytes()
    })
}

/// Whether a picture has only these colours, and is byte for byte as boustro's encoder writes it. A
/// picture that an editor has saved is not.
pub(super) fn is_our_png(file: &[u8], has_colour: impl Fn(Position, [u8; 3]) -> bool) -> bool {
    let open = || Picture::open(Input::from_bytes("", file));
    let is_as_written = |compression| {
        let (mut encoding, mut again) = (Encoding::default(), Vec::new());
        encoding.compression = compression;
        open().is_ok_and(|picture| picture.write(encoding, &mut again).is_ok()) && again == file
    };
    let has_colours = |mut picture: Picture| {
        let pixels = picture.pixels();
        pixels.is_ok_and(|it| picture.size().positions().all(|at| has_colour(at, it.colour(at))))
    };
    open().is_ok_and(has_colours)
        && [Compression::default(), Compression::Fast, Compression::Small]
            .into_iter()
            .any(is_as_written)
}
