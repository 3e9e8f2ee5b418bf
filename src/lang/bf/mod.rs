//! BF source. Its grammar is `grammar/bf.ebnf`.

mod assist;
mod bang;
mod describe;
mod format;
mod indentation;
mod lexer;
mod lint;
mod lookalike;
mod parser;
mod recogniser;

use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Error, Findings, Severity, Source, decode};
use crate::driver::{
    Assistant, Language, Module, Parsed, ReadOptions, Unit, cut_utf16, split_bracket,
    unmarked_utf16,
};
use crate::flow::Flow;
use crate::input::Input;
use crate::ir::{Balanced, Command, Matched, Size};
use crate::seal::Seal;
use parser::Syntax;

pub(super) static LANGUAGE: Language = Language::new("bf", "Brainfuck source", parse)
    .with_extensions(&["bf", "b", "brainfuck"])
    .with_recogniser(recogniser::evidence)
    .with_lexer(lexer::tokens)
    .with_formatter(format::format)
    .with_options(&[bang::OPTION]);

fn parse(file: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    let (name, mut findings) = (file.name.to_owned(), Findings::default());
    let bytes = file.into_bytes()?;
    let cut = cut_utf16(&bytes);
    let raw = (options.option(&bang::OPTION)? == Some(true)).then(|| bytes.clone());
    let (mut text, has_lost_bytes) = decode(bytes);
    let input = raw.and_then(|raw| bang::split_off(&mut text, &raw, &mut findings));
    let syntax = parser::parse(&text, &mut findings);
    let warning = lookalike::ook_warning(&text, Matched::of(&syntax.program).program.ops());
    let bf = Bf {
        syntax,
        looks_like_ook: warning.is_some(),
        target: options.target,
        flow: OnceLock::new(),
    };
    findings.extend(warning);
    // The input alone may have lost bytes.
    let has_lost_bytes = has_lost_bytes && text.contains(char::REPLACEMENT_CHARACTER);
    let split = || has_lost_bytes.then(|| split_bracket(&text))?;
    findings.supersede(cut.or_else(|| unmarked_utf16(&text)).or_else(split));
    let mut parsed = Parsed::new(&LANGUAGE, Source::text(&name, text), bf, findings);
    parsed.input = input;
    Ok(parsed)
}

struct Bf {
    syntax: Syntax,
    /// A lint on each full stop would bury the warning that the text looks like Ook!
    looks_like_ook: bool,
    /// The size that the program is meant to fit.
    target: Option<Size>,
    /// The flow analysis, made lazily: the lints and the editor share it, and a run needs none.
    flow: OnceLock<(Balanced, Flow)>,
}

impl Bf {
    fn matched(&self) -> &Matched {
        Matched::of(&self.syntax.program)
    }

    /// How much of the text may lose commands that do nothing. Such commands are data in a note's
    /// check, in a program's input after a `!`, and perhaps where `fmt` is switched off.
    fn editable(&self, text: &str) -> usize {
        let is_plain = |program: &Balanced| matches!(Seal::of(program.ops()), Seal::Absent);
        let is_switch = |colon: usize| {
            text.as_bytes()[colon.saturating_sub(3)..colon].eq_ignore_ascii_case(b"fmt")
        };
        let other_characters = text.chars().filter(|it| !"+-<>".contains(*it));
        let may_become_a_shebang =
            !text.starts_with("#!") && other_characters.take(2).eq(['#', '!']);
        if !self.syntax.program.as_ref().is_ok_and(is_plain)
            || memchr::memchr_iter(b':', text.as_bytes()).any(is_switch)
            || may_become_a_shebang
        {
            return 0;
        }
        let first_read = text.find(',').filter(|&at| text[at..].contains('!'));
        let input =
            first_read.and_then(|read| bang::outside_loops(text.as_bytes()).find(|&it| it > read));
        input.unwrap_or(text.len())
    }

    /// The program and its flow analysis, with any brackets that are at fault left out.
    fn analysed(&self) -> &(Balanced, Flow) {
        self.flow.get_or_init(|| {
            let Syntax { program, doubtful, .. } = &self.syntax;
            let program =
                program.clone().unwrap_or_else(|unbalanced| unbalanced.repaired(doubtful));
            // A missing `[` may belong anywhere before its `]`, and a missing `]` anywhere after.
            let written = self.matched().program.ops();
            let strays = |kind| {
                doubtful.iter().map(|&it| it as usize).filter(move |&it| written[it] == kind)
            };
            let start = strays(Command::Close).next_back().unwrap_or(0);
            let end = strays(Command::Open).next().unwrap_or(written.len());
            let flow = Flow::of_repaired(&program, doubtful, start..end);
            (program, flow)
        })
    }
}

impl Unit for Bf {
    fn program(&self) -> Result<Balanced, Error> {
        Ok(self.syntax.program.clone()?)
    }

    fn lint(&self, text: &str, mildest: Severity, findings: &mut Findings) {
        if self.looks_like_ook || mildest > Severity::Warning {
            return;
        }
        let (program, flow) = self.analysed();
        lint::warnings(program, flow, text, &self.syntax, findings);
        if Severity::Hint >= mildest {
            lint::hints(program, flow, text, || self.editable(text), findings);
        }
    }

    fn assistant(&self) -> Option<&dyn Assistant> {
        Some(self)
    }
}

impl Module {
    /// A module in BF, from a program that you have built. Its origins are spans of `source`.
    pub fn from_program(source: &Arc<Source>, program: Balanced) -> Self {
        Self::built(&LANGUAGE, source, program)
    }
}
