//! BF source. Its grammar is `grammar/bf.ebnf`.

mod assist;
mod bang;
mod codes;
mod describe;
mod format;
mod indentation;
mod lexer;
mod lint;
mod lookalike;
mod parser;

use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Error, Findings, Severity, Source, Span};
use crate::driver::{Assistant, Language, Module, Parsed, ReadOptions, Unit};
use crate::flow::Flow;
use crate::input::Input;
use crate::ir::{Balanced, Command, Matched, Size};
use parser::Syntax;

pub(super) static LANGUAGE: Language = Language::new("bf", "Brainfuck source", parse)
    .with_extensions(&["bf", "b", "brainfuck"])
    .with_lexer(lexer::tokens)
    .with_formatter(format::format);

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
    flow: OnceLock<(Balanced, Flow)>,
}

impl Bf {
    fn matched(&self) -> &Matched {
        Matched::of(&self.syntax.program)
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
        if self.looks_like_ook || mildest > Severity::Warning {
            return;
        }
        let (program, flow) = self.analysed();
        lint::warnings(program, flow, text, &self.syntax, findings);
        if Severity::Hint >= mildest {
            lint::hints(program, flow, findings);
        }
    }

    fn reason_not_to_format(&self, text: &str, is_named: bool) -> Option<&'static str> {
        format::hazard(text, self.syntax.program.as_ref().ok(), is_named)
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
