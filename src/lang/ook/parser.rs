//! From tokens to pairs, and from pairs to commands.

use super::form::Form;
use super::lexer::{self, OokToken};
use super::warnings::{self, Slip};
use crate::diagnostic::{Code, Diagnostic, Findings, Span};
use crate::ir::{Balanced, Command, Notation, Program, Unbalanced};
use crate::lang::spelled::OOK_MARKS;
use crate::wording::pluralised;

/// The program, less the pairs that are at fault, and the errors.
pub(super) fn parse(text: &str, form: Form) -> (Result<Balanced, Unbalanced>, Findings) {
    let mark = |span: Span| text.as_bytes()[span.end as usize - 1];
    let (mut program, mut unknown) = (Program::new(), Findings::default());
    let (mut count, mut pending) = (0, None);
    for (_, span) in lexer::lex(text).filter(|&(token, _)| form.is_code(token)) {
        count += 1;
        match pending.take() {
            None => pending = Some(span),
            Some(first) => match command([mark(first), mark(span)]) {
                Some(command) => program.push(command, first.to(span)),
                None => {
                    unknown.add_with(Code("unknown-pair"), || unknown_pair(first.to(span), form))
                }
            },
        }
    }

    let (program, mut findings) = (Balanced::matched(program), Findings::default());
    // Pairs that are out of step spell nonsense, so only the likeliest cause is reported.
    if let Some(last) = pending {
        let first_unknown = unknown.into_iter().next().and_then(|found| found.span());
        let slip = warnings::odd_line(text, form);
        findings.add(half_pair(last, count, (slip, first_unknown), form, text));
    } else if unknown.has_errors() {
        findings = unknown;
    } else if let Err(unbalanced) = &program {
        unbalanced.errors().for_each(|error| error.report(notation(form), &mut findings));
    } else if count == 0 {
        let is_text = |token| matches!(token, OokToken::Prose | OokToken::Comment);
        let first = lexer::lex(text).find(|&(token, _)| is_text(token));
        findings.extend(first.map(|(_, span)| no_code(span)));
    }
    (program, findings)
}

fn command(marks: [u8; 2]) -> Option<Command> {
    OOK_MARKS.iter().position(|&&it| it == marks).map(|index| Command::ALL[index])
}

fn notation(form: Form) -> Notation<'static> {
    let (open, close, closing) = match form {
        Form::Long => ("Ook! Ook?", "Ook? Ook!", " Ook? Ook!"),
        Form::Short => ("!?", "?!", "?!"),
    };
    let reminder = "pairs are counted from the start of the file, across lines";
    Notation { open, close, reminder, blank: "", closing: Some(closing) }
}

/// `slip` is the likeliest place of the half that is missing or extra.
fn half_pair(
    last: Span,
    count: u64,
    (slip, first_unknown): (Option<Slip>, Option<Span>),
    form: Form,
    text: &str,
) -> Diagnostic {
    let noun = form.noun();
    let message =
        format!("a pair lacks its other half: the program has {}", pluralised(count, noun));
    let help = format!(
        "each command is two {noun}s, so one is missing or extra; one in a title counts too, unless its line starts with `#`"
    );
    let found = Diagnostic::new(Code("half-pair"), message, help);
    // No fix removes a half: any one gives a sound program, and most likely a wrong one.
    let found = match slip {
        Some(Slip::Word(word)) => match &text[word.range()] {
            written
                if written
                    .trim_end_matches(|it: char| !it.is_alphabetic())
                    .eq_ignore_ascii_case("ook") =>
            {
                return found.with_label(word, "this has no `.`, `?` or `!` after it");
            }
            _ => {
                let found = found.with_label(word, "did you mean `Ook`?");
                return found.with_fix("Change to `Ook`", word, "Ook");
            }
        },
        Some(Slip::Line(code)) => {
            found.with_label(code, format!("only this line has an odd number of {noun}s"))
        }
        None => found.with_label(last, "nothing follows this; the slip may be anywhere before"),
    };
    match first_unknown {
        Some(pair) => found.with_label(pair, "this is no command, so look before here"),
        None => found,
    }
}

fn unknown_pair(pair: Span, form: Form) -> Diagnostic {
    let written = if form == Form::Long { "Ook? Ook?" } else { "??" };
    let help = format!(
        "correct or remove it; if it looks like the halves of two pairs, a {} before it is missing or extra",
        form.noun()
    );
    Diagnostic::new(Code("unknown-pair"), format!("`{written}` is not a command"), help)
        .with_label(pair, "the only pair with no meaning")
        .with_fix("Remove this pair", pair, "")
}

fn no_code(start: Span) -> Diagnostic {
    let help = "Ook! is written as `Ook.`, `Ook?` and `Ook!`, or as their marks alone; name any other language with `--from`";
    Diagnostic::new(Code::SYNTAX, "there is no Ook! in this text, outside any comment", help)
        .with_label(start, "this is not code")
}
