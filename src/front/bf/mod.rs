//! BF source. Its grammar is `grammar/bf.ebnf`.

mod assist;
mod describe;
mod lexer;
mod lint;
mod parser;

use std::sync::{Arc, OnceLock};

use crate::diagnostic::{Diagnostic, Error, Findings, Severity, Source};
use crate::driver::{Assistant, Language, Module, Parsed, ReadOptions, Unit};
use crate::input::Input;
use crate::ir::{Balanced, Size};
use crate::pass::Flow;
use parser::Syntax;

pub(super) static LANGUAGE: Language = Language::new("bf", "Brainfuck source", parse)
    .with_extensions(&["bf", "b", "brainfuck"])
    .with_lexer(lexer::tokens);

fn parse(input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    Parsed::from_text(&LANGUAGE, input, |text, findings| Bf {
        syntax: parser::parse(text, findings),
        target: options.target,
        flow: OnceLock::new(),
    })
}

struct Bf {
    syntax: Syntax,
    /// The size that it is meant to fit.
    target: Option<Size>,
    /// The lints and the editor share it, and a run does not need it.
    flow: OnceLock<Flow>,
}

impl Bf {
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

    fn lint(&self, text: &str, mildest: Severity, findings: &mut Findings) {
        let Some((program, flow)) = self.analysed() else { return };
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
