//! A program's output on its way to a terminal, which would obey whatever it is told.
//!
//! Only what is known to be harmless is passed on. All else is shown as text.

use std::io::{self, Write};

use anstyle_parse::{Params, Parser, Perform};
use encoding_rs::{Decoder, UTF_8};

use crate::wording::printable_char;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Allowed {
    /// Characters, tabs and line ends.
    Text,
    /// Colours too, and moving the cursor and erasing.
    Drawing,
}

/// No sequence that draws is longer.
const LONGEST: usize = 64;

/// A character or a sequence may come a byte at a time, with flushes in between.
pub(super) struct Screen<W: Write> {
    out: W,
    allowed: Allowed,
    /// Makes U+FFFD of what is not UTF-8, which may be an 8-bit control to a terminal, and is an
    /// error to a Windows console.
    decoder: Decoder,
    /// The start of an escape sequence, or a CR that may be a part of a line end.
    held: String,
    parser: Parser,
}

impl<W: Write> Screen<W> {
    pub(super) fn new(out: W, allowed: Allowed) -> Self {
        let decoder = UTF_8.new_decoder_without_bom_handling();
        Self { out, allowed, decoder, held: String::new(), parser: Parser::default() }
    }

    fn show(&mut self, bytes: &[u8], is_last: bool) -> io::Result<usize> {
        let (mut text, mut shown) = (String::with_capacity(3 * bytes.len() + 16), String::new());
        let (_, read, _) = self.decoder.decode_to_string(bytes, &mut text, is_last);
        text.chars().for_each(|character| self.take(character, &mut shown));
        if is_last {
            self.release(false, &mut shown);
        }
        self.out.write_all(shown.as_bytes()).map(|()| read)
    }

    fn take(&mut self, character: char, shown: &mut String) {
        if self.held.starts_with('\x1b') && matches!(character, ' '..='~') {
            return self.extend_sequence(character, shown);
        }
        self.release(self.held == "\r" && character == '\n', shown);
        match (character, self.allowed) {
            ('\r', Allowed::Text) => self.held.push(character),
            ('\x1b', Allowed::Drawing) => {
                self.parser = Parser::default();
                self.extend_sequence(character, shown);
            }
            ('\t' | '\n', _) | ('\0' | '\x07'..='\r', Allowed::Drawing) => shown.push(character),
            _ => shown.push(printable_char(character)),
        }
    }

    fn extend_sequence(&mut self, character: char, shown: &mut String) {
        let mut verdict = Verdict(None);
        self.held.push(character);
        self.parser.advance(&mut verdict, character as u8);
        if let Some(draws) = verdict.0.or((self.held.len() > LONGEST).then_some(false)) {
            self.release(draws, shown);
        }
    }

    fn release(&mut self, is_obeyed: bool, shown: &mut String) {
        shown.extend(self.held.drain(..).map(|it| if is_obeyed { it } else { printable_char(it) }));
    }
}

/// Whether the escape sequence that has just ended only draws. A sequence that holds a string, as
/// for a title or the clipboard, never ends here.
struct Verdict(Option<bool>);

impl Perform for Verdict {
    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], ignore: bool, action: u8) {
        // Wrapping, the cursor's visibility, and the alternate screen.
        let is_plain_mode = |mode: &[u16]| matches!(mode, [7 | 25 | 47 | 1047 | 1049]);
        let draws = match (intermediates, action) {
            (b"", _) => b"@ABCDEFGHJKLMPSTX`adefmrsu".contains(&action),
            (b"?", b'h' | b'l') => params.iter().all(is_plain_mode),
            _ => false,
        };
        self.0 = Some(draws && !ignore);
    }

    fn esc_dispatch(&mut self, intermediates: &[u8], _: bool, action: u8) {
        let draws = match intermediates {
            b"" => b"78DEMc".contains(&action),
            // The characters that draw lines, and the usual ones again.
            b"(" => b"0B".contains(&action),
            _ => false,
        };
        self.0 = Some(draws);
    }
}

impl<W: Write> Write for Screen<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.show(bytes, false)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The output may end inside a character or a sequence.
impl<W: Write> Drop for Screen<W> {
    fn drop(&mut self) {
        let _ = self.show(&[], true).and_then(|_| self.flush());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the screen shows, which must not depend on the size of the writes.
    fn shown(bytes: &[u8], allowed: Allowed) -> String {
        let [text, others @ ..] = [1, 2, 7, bytes.len()].map(|size| {
            let mut text = Vec::new();
            let mut out = Screen::new(&mut text, allowed);
            bytes.chunks(size).try_for_each(|it| out.write_all(it).and(out.flush())).unwrap();
            drop(out);
            String::from_utf8(text).unwrap()
        });
        assert!(others.iter().all(|other| *other == text));
        text
    }

    #[test]
    fn what_is_not_utf8_is_replaced() {
        let bytes =
            [b"\xff\x9ba\xc3(".as_slice(), "é🙂".as_bytes(), b"\xf0\x9f"].concat().repeat(99);
        assert_eq!(shown(&bytes, Allowed::Drawing), String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn a_note_keeps_only_its_tabs_and_line_ends() {
        let note = b"a\tb\r\nc\rd\x08\x1b[31m\xc2\x9b\n\r";
        assert_eq!(shown(note, Allowed::Text), "a\tb\r\nc␍d␈␛[31m\u{fffd}\n␍");
    }

    #[test]
    fn a_program_may_draw() {
        let text =
            "\x1b[H\x1b[2J\x1b[12;40H\x1b[1;38;2;9;9;9mx\x1b[m\r\x08\x07\x1b[?25l\x1b7\x1b(B";
        assert_eq!(shown(text.as_bytes(), Allowed::Drawing), text);
    }

    #[test]
    fn a_program_can_do_nothing_else() {
        let long = format!("\x1b]52;c;{}\x1b\\", "QQ==".repeat(50));
        for text in [
            "\x1b]0;title\x1b\\",
            &long,
            "\x1b[6n\x1b[c\x1b[>c\x1b[21t\x1bZ\x05",
            "\x1bP$qm\x1b\\\x1b_G\x1b\\\x1bktitle\x1b\\",
            "\x1b[?1004h\x1b[?25;1000h\x1b[?25$p\x1b[?u\x1b[?4m\x1b[?1;1S\x1b[5i",
            "\x1b[6\x18n\x1b\x1b[",
        ] {
            assert_eq!(shown(text.as_bytes(), Allowed::Drawing), crate::printable(text));
        }
        assert_eq!(shown("\u{9d}0;x\x1b[6\0n".as_bytes(), Allowed::Drawing), "\u{fffd}0;x␛[6\0n");
    }
}
