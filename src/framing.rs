//! JSON messages with a `Content-Length` header, as the language server and the debug adapter
//! exchange them.

use std::io::{self, BufRead, Read, Write};

use serde_json::Value;

use crate::limits;

/// The largest source, with room for JSON's escapes.
const LONGEST_MESSAGE: u64 = 2 * limits::SOURCE_BYTES;

/// The body of the next message or what is wrong with it, or none at the end of the input.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Vec<u8>, String>> {
    let Some(length) = content_length(input)? else {
        return Some(Err(format!("a message needs a Content-Length of at most {LONGEST_MESSAGE}")));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok().filter(|&read| read as u64 == length)?;
    Some(Ok(body))
}

pub(crate) fn write(message: &Value, output: &mut dyn Write) -> io::Result<()> {
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}

/// A setting as it would be typed on the command line, unless it is null. A switch is `true` or not set.
pub(crate) fn as_typed(value: &Value, is_switch: bool) -> Result<Option<String>, String> {
    Ok(match (value, is_switch) {
        (Value::Null, _) => None,
        (Value::Bool(is_on), true) => is_on.then(|| "true".into()),
        (_, true) => Err("it takes true or false")?,
        (Value::String(text), _) => Some(text.clone()),
        // `1e9` is a whole number too.
        (Value::Number(number), _) if number.is_f64() => number.as_f64().map(|it| it.to_string()),
        (Value::Number(number), _) => Some(number.to_string()),
        _ => Err("it takes a text or a number")?,
    })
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
