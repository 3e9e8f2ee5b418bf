//! What is legal, but likely a mistake.

use boustro::wording::clipped;
use boustro::{Code, Diagnostic, Findings, Severity, Span};

use super::super::syntax::ast::{Block, ExprKind, Statement, StatementKind};
use super::names::{Definition, Names, Role};

const UNUSED: Code = Code("unused");
const UNREACHABLE: Code = Code("unreachable-code");

pub(crate) fn lint(script: &Block, names: &Names, text: &str, findings: &mut Findings) {
    for definition in &names.definitions {
        if !definition.is_used && !text[definition.name.range()].starts_with('_') {
            findings.add_with(UNUSED, || unused(definition, text));
        }
    }
    flow(script, findings);
}

fn unused(Definition { name, role, .. }: &Definition, text: &str) -> Diagnostic {
    let written = clipped(&text[name.range()]);
    let (verb, remedy) = match role {
        Role::Function { .. } => {
            ("called", "a script runs from its top level, so call it there or remove it")
        }
        _ => ("read", "remove it"),
    };
    let help = format!("{remedy}; or name it `_{written}` if this is meant");
    Diagnostic::new(UNUSED, format!("`{written}` is never {verb}"), help)
        .with_severity(Severity::Warning)
        .with_label(*name, "it is defined here")
}

/// The ways in which a statement can end.
#[derive(Clone, Copy, Default)]
struct Flow {
    goes_on: bool,
    breaks: bool,
}

/// Reports what stands after a statement that never goes on.
fn flow(block: &Block, findings: &mut Findings) -> Flow {
    let (mut whole, mut cause) = (Flow { goes_on: true, breaks: false }, None);
    for statement in block {
        match (&statement.kind, whole.goes_on) {
            (StatementKind::Function(function), _) => _ = flow(&function.body, findings),
            (StatementKind::Block(inner), _) if inner.is_empty() => {}
            (_, true) => {
                let own = statement_flow(statement, findings);
                (whole, cause) =
                    (Flow { breaks: whole.breaks || own.breaks, ..own }, Some(statement.span));
            }
            (_, false) => {
                if let Some(cause) = cause.take() {
                    findings.add_with(UNREACHABLE, || unreachable(statement.span, cause));
                }
            }
        }
    }
    whole
}

fn statement_flow(statement: &Statement, findings: &mut Findings) -> Flow {
    let blocks = statement.blocks().into_iter().map(|block| flow(block, findings));
    let inner = blocks.fold(Flow::default(), |a, b| Flow {
        goes_on: a.goes_on || b.goes_on,
        breaks: a.breaks || b.breaks,
    });
    match &statement.kind {
        StatementKind::Break => Flow { goes_on: false, breaks: true },
        StatementKind::Continue | StatementKind::Return(_) => Flow::default(),
        StatementKind::If { otherwise: None, .. } => Flow { goes_on: true, ..inner },
        StatementKind::If { .. } | StatementKind::Block(_) => inner,
        StatementKind::While(arm) if matches!(arm.condition.kind, ExprKind::Byte(1..)) => {
            Flow { goes_on: inner.breaks, breaks: false }
        }
        _ => Flow { goes_on: true, breaks: false },
    }
}

fn unreachable(statement: Span, cause: Span) -> Diagnostic {
    Diagnostic::new(UNREACHABLE, "this statement is never reached", "remove it, or move it up")
        .with_severity(Severity::Warning)
        .with_label(statement, "never run")
        .with_label(cause, "nothing runs after this")
}
