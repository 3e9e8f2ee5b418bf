//! All that is known of a source, sound or not. `check` and the language server both use it.

use super::Module;
use crate::assist::{self, Assistant};
use crate::diagnostic::{Findings, Report, Severity};
use crate::front::{Language, ReadOptions};
use crate::input::Input;
use crate::ir::Size;
use crate::pass::{Placed, Serpentine};

pub(crate) struct Analysis {
    pub(crate) report: Report,
    pub(crate) assistant: Box<dyn Assistant>,
}

impl Analysis {
    /// A program that is too long for `target` is at fault where it overflows.
    pub(crate) fn of(input: Input, options: &ReadOptions, target: Option<Size>) -> Self {
        let (language, parsed) = match Language::read(input, options) {
            Ok(read) => read,
            Err(report) => return Self { report, assistant: Box::new(assist::Silent) },
        };
        let assistant = assist::assistant(&parsed.form, &parsed.source, target);
        let report = Module::new(language, parsed, options).map(|module| {
            let mut findings = module.examine(Severity::Hint);
            if let Some(size) = target.filter(|_| !module.has_own_drawing()) {
                overflow(&module, size, &mut findings);
            }
            module.report(findings)
        });
        Self { report: report.unwrap_or_else(|errors| errors), assistant }
    }
}

fn overflow(module: &Module, size: Size, findings: &mut Findings) {
    findings.extend(match module.subject.grid().filter(|_| module.source.as_text().is_some()) {
        Some(drawn) => Placed::new(drawn, size).err(),
        None => module.subject.program().and_then(|program| Serpentine::new(program, size)).err(),
    });
}
