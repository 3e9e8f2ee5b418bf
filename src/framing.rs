//! JSON messages with a `Content-Length` header, as the language server and the debug adapter
//! exchange them.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

use crate::limits;

/// The largest source, with room for JSON's escapes.
const LONGEST_MESSAGE: u64 = 2 * limits::SOURCE_BYTES;

/// The next message or what is wrong with it, or none at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Value, String>> {
    let Some(length) = content_length(input)? else {
        return Some(Err(format!("a message needs a Content-Length of at most {LONGEST_MESSAGE}")));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    let json = serde_json::from_slice(&body).or_else(|_| {
        replace_what_is_not_unicode(&mut body);
        serde_json::from_slice(&body)
    });
    Some(json.map_err(|error| error.to_string()))
}

pub(crate) fn write(message: &Value, output: &mut dyn Write) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// An editor's text can hold lone surrogates and bytes that are not UTF-8, which serde_json refuses.
/// Each gets a stand-in of its own length, so that the editor's positions still hold.
fn replace_what_is_not_unicode(mut json: &mut [u8]) {
    let unit = |escape: &[u8]| {
        let digits = escape.strip_prefix(br"\u")?.get(..4)?;
        u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
    };
    let mut checked = 0;
    while let Err(error) = str::from_utf8(&json[checked..]) {
        checked += error.valid_up_to();
        json[checked] = b'?';
    }
    while let Some(start) = memchr::memchr(b'\\', json) {
        json = &mut json[start..];
        let length = match (unit(json), json.get(6..).and_then(unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 12,
            (Some(0xD800..0xE000), _) => {
                json[..6].copy_from_slice(br"\ufffd");
                6
            }
            _ => json.len().min(2),
        };
        json = &mut json[length..];
    }
}

/// Reads headers up to their blank line, or returns none at the end of the input.
fn content_length(input: &mut impl BufRead) -> Option<Option<u64>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(1 << 20).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if line.trim().is_empty() && has_headers {
            return Some(length.filter(|&length| length <= LONGEST_MESSAGE));
        }
        has_headers |= !line.trim().is_empty();
        // Search the whole line: after a bad length, the unread body precedes the next header.
        if let Some((_, value)) = line.rsplit_once("content-length:") {
            length = value.trim().parse().ok();
        }
    }
}
