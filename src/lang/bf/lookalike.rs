//! Ook! that is read as BF. Its full stops are commands, so it runs and prints only zeros.

use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::ir::Command;

/// Only the start of a text is sampled, so the check costs the same at any length.
const SAMPLE: usize = 8192;
const MARKS: [char; 3] = ['.', '?', '!'];

/// A warning if Ook!'s words or marks far outnumber the commands that Ook! has no character for.
pub(super) fn ook_warning(text: &str, commands: &[Command]) -> Option<Diagnostic> {
    let is_half_of_pair = |piece: &str| {
        piece.strip_suffix(MARKS).is_some_and(|it| it.is_empty() || it.eq_ignore_ascii_case("ook"))
    };
    let chunks = text[..text.floor_char_boundary(SAMPLE)].split_whitespace();
    let pieces =
        chunks.flat_map(|it| it.split_inclusive(MARKS).take_while(|it| is_half_of_pair(it)));
    let (halves, stops) =
        pieces.fold((0, 0), |(all, stops), it| (all + 1, stops + usize::from(it.ends_with('.'))));
    let others = || commands.iter().take(SAMPLE).filter(|&&it| it != Command::Output).count();
    (halves > stops && halves >= 4 * (others() + 1)).then(|| {
        let message = "this looks like Ook!, but it is being read as BF";
        let help = "use `--from ook`, or end the file's name in `.ook`";
        Diagnostic::new(Code("looks-like-ook"), message, help).with_severity(Severity::Warning)
    })
}

#[cfg(test)]
mod tests {
    use crate::{Input, Severity};

    fn codes(text: &str) -> Vec<&'static str> {
        let parsed =
            crate::lang::bf::LANGUAGE.parse(Input::from_bytes("a.bf", text), &Default::default());
        let report = parsed.unwrap().check(Severity::Hint);
        report.diagnostics().iter().map(|found| found.code.0).collect()
    }

    #[test]
    fn both_forms_are_noticed_and_get_no_lints() {
        let titled = format!("Hello, world - in Ook!\n{}", "ook.ook? ".repeat(9000));
        for text in ["Ook. Ook. Ook! Ook.", "..!.", "..... .!?!! ?!", ". . ! .", &titled] {
            assert_eq!(codes(text), ["looks-like-ook"], "{text}");
        }
    }

    #[test]
    fn bf_with_many_stops_or_a_word_of_ook_is_not() {
        for text in
            ["........", "+ ... !", ",[ ..... ]!?", "[Ook! Ook? Ook. Ook!] +[-]", "what?!?!"]
        {
            assert!(!codes(text).contains(&"looks-like-ook"), "{text}");
        }
    }
}
