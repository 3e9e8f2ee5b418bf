//! A file that holds a program, then `!`, then the program's input.

use super::lexer;
use crate::diagnostic::Findings;
use crate::driver::LanguageOption;

pub(super) const OPTION: LanguageOption = LanguageOption::new::<bool>(
    "bang",
    "",
    "End BF source at the first ! outside any loop; what follows is the program's input",
)
.selecting_its_language();

/// Takes off what follows the first `!` outside any loop and any shebang. `text` is `file`, decoded.
pub(super) fn split_off(
    text: &mut String,
    file: &[u8],
    findings: &mut Findings,
) -> Option<Vec<u8>> {
    let Some(bang) = outside_loops(text.as_bytes()).next() else {
        let help = "the program reads standard input instead; `--input TEXT` gives it a text";
        findings.ignore_option(OPTION.name, "there is no `!` outside a loop", help);
        return None;
    };
    let (input, is_utf16) =
        (text.split_off(bang + 1), matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]));
    // An input that is not text is taken from the file, after the same `!`.
    let bytes = match input.contains(char::REPLACEMENT_CHARACTER) && !is_utf16 {
        true => file.splitn(text.matches('!').count() + 1, |&byte| byte == b'!').last(),
        false => Some(input.as_bytes()),
    };
    bytes.map(Vec::from)
}

/// The offset of each `!` outside any loop and any shebang.
pub(super) fn outside_loops(file: &[u8]) -> impl Iterator<Item = usize> {
    let (start, mut depth) = (lexer::shebang_length(file).unwrap_or(0), 0u32);
    memchr::memchr3_iter(b'[', b']', b'!', &file[start..]).map(move |at| start + at).filter(
        move |&at| {
            match file[at] {
                b'[' => depth += 1,
                b']' => depth = depth.saturating_sub(1),
                _ => return depth == 0,
            }
            false
        },
    )
}
