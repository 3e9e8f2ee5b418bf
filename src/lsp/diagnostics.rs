//! Diagnostics and their quick fixes, as the protocol has them.

use gen_lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DiagnosticRelatedInformation, DiagnosticSeverity,
    DiagnosticTag, Location, TextEdit, WorkspaceEdit,
};

use super::document::View;
use crate::diagnostic::{Code, Diagnostic, Fix, Label, Severity, Span};

pub(super) fn all(view: &View<'_>) -> Vec<gen_lsp_types::Diagnostic> {
    view.analysis.report.diagnostics().iter().map(|found| convert(view, found)).collect()
}

fn place(found: &Diagnostic) -> Span {
    found.span().unwrap_or(Span::before(0))
}

fn convert(view: &View<'_>, found: &Diagnostic) -> gen_lsp_types::Diagnostic {
    let related = |Label { span, text }: &Label| DiagnosticRelatedInformation {
        location: Location::new(view.document.uri.clone(), view.range(*span)),
        message: text.clone(),
    };
    let related: Vec<_> = found.labels().iter().skip(1).map(related).collect();
    let help =
        if found.help.is_empty() { String::new() } else { format!("\nhelp: {}", found.help) };
    let is_unnecessary = matches!(found.code, Code::DEAD_CODE | Code::CANCELLING_PAIR);
    gen_lsp_types::Diagnostic {
        range: view.range(place(found)),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::Error,
            Severity::Warning => DiagnosticSeverity::Warning,
            Severity::Hint => DiagnosticSeverity::Hint,
        }),
        code: Some(gen_lsp_types::Code::String(found.code.0.into())),
        source: Some("boustro".into()),
        message: format!("{}{help}", found.message).into(),
        related_information: (!related.is_empty()).then_some(related),
        tags: is_unnecessary.then(|| vec![DiagnosticTag::Unnecessary]),
        ..gen_lsp_types::Diagnostic::default()
    }
}

pub(super) fn fixes(view: &View<'_>, params: CodeActionParams) -> Vec<CodeAction> {
    // Kinds form a tree, whose root is the empty one.
    let covers =
        |kind: &CodeActionKind| matches!(kind, CodeActionKind::Empty | CodeActionKind::QuickFix);
    let is_wanted =
        view.client.takes_edits && params.context.only.is_none_or(|only| only.iter().any(covers));
    let (requested, named) = (view.span(params.range), params.context.diagnostics);
    let touches = |span: Span| span.start <= requested.end && requested.start <= span.end;
    // Some editors ask at the cursor, and name the diagnostics of its whole line.
    let is_named = |span| named.iter().any(|diagnostic| diagnostic.range == view.range(span));
    let found = view.analysis.report.diagnostics().iter();
    let found =
        found.filter(|found| is_wanted && (touches(place(found)) || is_named(place(found))));
    found.flat_map(|found| found.fixes().iter().map(|fix| action(view, found, fix))).collect()
}

fn action(view: &View<'_>, found: &Diagnostic, fix: &Fix) -> CodeAction {
    let edit = TextEdit::new(view.range(fix.span), fix.replacement.clone());
    let changes = [(view.document.uri.clone(), vec![edit])];
    CodeAction {
        title: fix.title.clone(),
        kind: Some(CodeActionKind::QuickFix),
        diagnostics: Some(vec![convert(view, found)]),
        edit: Some(WorkspaceEdit { changes: Some(changes.into()), ..WorkspaceEdit::default() }),
        is_preferred: Some(found.fixes().len() == 1),
        ..CodeAction::default()
    }
}
