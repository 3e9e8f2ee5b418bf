//! BF source. Its grammar is `grammar/bf.ebnf`.

mod assist;
mod bang;
mod describe;
mod lexer;
mod lint;
mod lookalike;
mod parser;

use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, Error, Findings, Severity, Source, Span};
use crate::driver::{Assistant, Language, Module, Parsed, ReadOptions, Unit};
use crate::input::Input;
use crate::ir::{Balanced, Matched, Size};
use crate::pass::Flow;
use parser::Syntax;

pub(super) static LANGUAGE: Language = Language::new("bf", "Brainfuck source", parse)
    .with_extensions(&["bf", "b", "brainfuck"])
    .with_lexer(lexer::tokens);

fn parse(mut file: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    let mut input = None;
    if options.bang {
        let name = file.name().to_owned();
        let program;
        (program, input) = bang::split(file.into_bytes()?);
        file = Input::from_bytes(name, program);
    }
    Parsed::from_text(&LANGUAGE, file, |text, findings| {
        let syntax = parser::parse(text, findings);
        let warning = lookalike::ook_warning(text, Matched::of(&syntax.program).program.ops());
        let looks_like_ook = warning.is_some();
        findings.extend(warning);
        Bf { syntax, input, looks_like_ook, target: options.target, flow: OnceLock::new() }
    })
}

struct Bf {
    syntax: Syntax,
    /// What follows the `!` that ends the program.
    input: Option<Vec<u8>>,
    /// If it does, a lint on each full stop would bury that warning.
    looks_like_ook: bool,
    /// The size that it is meant to fit.
    target: Option<Size>,
    /// The lints and the editor share it, and a run does not need it.
    flow: OnceLock<Flow>,
}

impl Bf {
    fn matched(&self) -> &Matched {
        Matched::of(&self.syntax.program)
    }

    /// The program and its flow analysis, or `None` if the brackets do not balance.
    fn analysed(&self) -> Option<(&Balanced, &Flow)> {
        let program = self.syntax.program.as_ref().ok()?;
        Some((program, self.flow.get_or_init(|| Flow::of(program))))
    }
}

impl Unit for Bf {
    fn program(&self) -> Result<Balanced, Diagnostic> {
        Ok(self.syntax.program.clone()?)
    }

    fn input(&self) -> Option<&[u8]> {
        self.input.as_deref()
    }

    fn marks(&self, text: &str) -> Vec<(usize, Span)> {
        let start = lexer::shebang_length(text.as_bytes()).unwrap_or(0);
        let offsets =
            memchr::memchr_iter(b'#', &text.as_bytes()[start..]).map(|at| (start + at) as u32);
        offsets.map(|at| (self.matched().program.first_ending_after(at), Span::at(at))).collect()
    }

    fn lint(&self, text: &str, mildest: Severity, findings: &mut Findings) {
        let Some((program, flow)) = self.analysed().filter(|_| !self.looks_like_ook) else {
            return;
        };
        lint::warnings(program, flow, text, &self.syntax.comment_ends, findings);
        if Severity::Hint.is_at_least(mildest) {
            lint::hints(program, flow, findings);
        }
    }

    fn assistant(&self) -> Option<&dyn Assistant> {
        Some(self)
    }
}

impl Module {
    /// A module in BF, from a program that you have built. Its origins count in `source`.
    pub fn from_program(source: &Arc<Source>, program: Balanced) -> Self {
        Self::from_unit(&LANGUAGE, source, program)
    }
}
