//! Word dialects: BF in which other words, letters or emoji stand for the commands.
//!
//! With no [table](mapping), the text is [cut into symbols](symbols) in each way that gives at most
//! eight, and the [solver] finds what they mean.

mod mapping;
mod solver;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::rows::{self, ink};
use super::spelled::Spelled;
use crate::diagnostic::{Code, Diagnostic, Error, Findings, Severity, Span};
use crate::driver::{Language, LanguageOption, Parsed, ReadOptions, Token, TokenKind};
use crate::evidence::Verdict;
use crate::input::Input;
use crate::ir::{Balanced, Command, Notation, Program, Unbalanced};
use crate::trial::{printed_as_bf, quoted, text_evidence};
use crate::wording::{clipped, nearest, pluralised, printable};
use mapping::Mapping;
use solver::Solution;

pub(super) static LANGUAGE: Language =
    Language::new("words", "BF with other words, letters or emoji for its commands", parse)
        .with_recogniser(evidence)
        .with_options(&[WORDS]);

const WORDS: LanguageOption = LanguageOption::new::<Mapping>(
    "words",
    "MAPPING",
    "What a dialect writes for each command, such as '+=up -=down .=say' [default: worked out]",
)
.selecting_its_language();

/// Prose never keeps to eight symbols. BF does, so its own characters count against a dialect, unless
/// the dialect prints better text than they do. A text that another language can read too, as it can
/// binary digits, is a dialect only if it prints words. With one word, it is as likely as that other.
fn evidence(text: &str) -> f64 {
    if symbols::spellings(text).next().is_none() {
        return 0.0;
    }
    let own = text.matches(['>', '<', '+', '-', '.', ',', '[', ']']).count();
    let foreign = ink(text) - 2.0 * own as f64;
    // Ook! has only full stops, and is known by its own rules.
    let is_like_bf = 4 * text.matches('.').count() < 3 * own;
    let is_better = |it: &Solution| is_like_bf && text_evidence(&it.output) > printed_as_bf(text);
    match solver::at_a_glance(text) {
        Some(it) if it.evidence <= solver::CLEAR => 8.0 * foreign,
        Some(it) if is_better(&it.reading) => 12.0 * ink(text),
        Some(_) => 9.0 * foreign,
        None => 6.0 * foreign,
    }
}

fn parse(input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    let given = options.option::<Mapping>(&WORDS)?;
    Parsed::from_text(&LANGUAGE, input, |text, findings| {
        let mapping = Arc::new(given.or_else(|| solve(text, findings)).unwrap_or_default());
        let program = read(text, &mapping, findings);
        let description = format!("words     {}\n", printable(&mapping.to_string()));
        let token = |(command, span): (Option<Command>, Span)| {
            let kind = if command.is_some() { TokenKind::Operator } else { TokenKind::Comment };
            Token { kind, span }
        };
        Spelled {
            program,
            lexer: Box::new(move |text| Box::new(Arc::clone(&mapping).lex(text).map(token))),
            description,
        }
    })
}

/// Finds the mapping, and reports it or else the doubt.
fn solve(text: &str, findings: &mut Findings) -> Option<Mapping> {
    let shown = |it: &Solution| {
        let reads = if it.reads { " and reads input" } else { "" };
        format!("`{}` prints {}{reads}", it.mapping.option(), quoted(&it.output, 40))
    };
    let found = match solver::solve(text) {
        Verdict::Known(best) => {
            let mapping = best.reading.mapping;
            let message = "this is read as BF in other words, whose meanings were worked out";
            let help = format!("`{}` gives them outright", mapping.option());
            findings.add(
                Diagnostic::new(Code("worked-out-words"), message, help)
                    .with_severity(Severity::Hint),
            );
            return Some(mapping);
        }
        Verdict::Close(best, rival) => Diagnostic::new(
            Code::AMBIGUOUS,
            "this is BF in other words, but two mappings are about as likely",
            format!("pass the one that is meant: {}, and {}", shown(&best.reading), shown(&rival)),
        ),
        Verdict::Unknown(best) => {
            let example =
                best.map_or("--words '+=up -=down .=say'".into(), |it| it.mapping.option());
            Diagnostic::new(
                Code::NO_PROGRAM,
                "no mapping of this text's symbols to BF's commands makes it print text",
                format!(
                    "if it is BF in other words, give them, as in `{example}`; name any other language with `--from`, or hide the text itself with `compile --message-file`"
                ),
            )
        }
    };
    findings.add(found);
    None
}

/// The program. A line that is mostly other text is a title or a note, and adds nothing.
fn read(
    text: &str,
    mapping: &Arc<Mapping>,
    findings: &mut Findings,
) -> Result<Balanced, Unbalanced> {
    let (mut program, mut tokens) = (Program::new(), Arc::clone(mapping).lex(text).peekable());
    let (trimmed, mut on_line) = (text.trim(), Vec::new());
    for line in rows::lines(text) {
        let end = Span::of(line, text).end;
        on_line.splice(.., std::iter::from_fn(|| tokens.next_if(|(_, span)| span.start < end)));
        let strays = || on_line.iter().filter(|(command, _)| command.is_none()).map(|it| it.1);
        let stray_bytes: usize = strays().map(|span| span.range().len()).sum();
        let code = || on_line.iter().filter_map(|&(command, span)| Some((command?, span)));
        if code().map(|(_, span)| span.range().len()).sum::<usize>() > stray_bytes
            && !is_signature(line.trim(), trimmed, mapping)
        {
            code().for_each(|(command, span)| program.push(command, span));
            for span in strays().take(1) {
                findings.add_with(Code("unknown-word"), || unknown_word(span, mapping, text));
            }
        } else if let Some((_, first)) = code().next() {
            findings.add_with(Code("doubtful-words"), || skipped(first, code().count()));
        }
    }
    let program = Balanced::matched(program);
    let [open, close] =
        [Command::Open, Command::Close].map(|it| mapping.word(it).unwrap_or(it.symbol()));
    let (closing, reminder) = (format!(" {close}"), "each word is a command, wherever it stands");
    let notation = Notation { open, close, reminder, blank: "", closing: Some(&closing) };
    match &program {
        _ if findings.has_errors() => {}
        Err(unbalanced) => unbalanced.errors().for_each(|error| error.report(notation, findings)),
        Ok(program) if program.ops().is_empty() => {
            let help = "check the spelling and the order in `--words`";
            findings.add(Diagnostic::new(Code::NO_PROGRAM, "no line is made of these words", help));
        }
        Ok(_) => {}
    }
    program
}

/// Whether the first or the last line is one word in a case of its own, as `Pikachu` under Pikalang is.
/// Both texts are trimmed.
fn is_signature(line: &str, text: &str, mapping: &Mapping) -> bool {
    let Span { start, end } = Span::of(line, text);
    let is_recased = |word: &String| word.eq_ignore_ascii_case(line) && text.contains(word);
    (start == 0 || end as usize == text.len())
        && !mapping.0.iter().any(|word| word == line)
        && mapping.0.iter().any(is_recased)
        && text.matches(line).nth(1).is_none()
}

fn unknown_word(stray: Span, mapping: &Mapping, text: &str) -> Diagnostic {
    // A word with a slip often starts or ends with a command.
    let is_letter = |it: char| it.is_alphanumeric();
    let start = text[..stray.start as usize].trim_end_matches(is_letter).len();
    let word = start..text.len() - text[stray.end as usize..].trim_start_matches(is_letter).len();
    let known = mapping.0.iter().map(String::as_str).filter(|it| it.chars().nth(1).is_some());
    let meant = nearest(&text[word.clone()], known, 1);
    let span = meant.map_or(stray, |_| word.into());
    let message = format!("`{}` is not a command of this dialect", clipped(&text[span.range()]));
    let help = "correct it, add it to `--words`, or move a note to a line of its own";
    let error = Diagnostic::new(Code("unknown-word"), message, help);
    match meant {
        Some(meant) => error.with_label(span, format!("did you mean `{meant}`?")).with_fix(
            format!("Change to `{meant}`"),
            span,
            meant,
        ),
        None => error.with_label(span, "the first such word of its line"),
    }
}

fn skipped(first: Span, count: usize) -> Diagnostic {
    let message = format!(
        "this line is skipped as a note, though it spells {}",
        pluralised(count as u64, "command")
    );
    let help = "if it is a title or a note, all is well; if it is code, remove the other text";
    Diagnostic::new(Code("doubtful-words"), message, help)
        .with_severity(Severity::Warning)
        .with_label(first, "this is left out")
}
