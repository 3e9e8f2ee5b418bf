//! Diagnostics and their quick fixes, as the protocol has them.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, DiagnosticRelatedInformation, DiagnosticSeverity,
    DiagnosticTag, Location, NumberOrString, TextEdit, WorkspaceEdit,
};

use super::document::View;
use crate::diagnostic::{Code, Diagnostic, Fix, Label, Severity, Span};

pub(super) fn all(view: &View<'_>) -> Vec<lsp_types::Diagnostic> {
    view.analysis.report.diagnostics().iter().map(|found| convert(view, found)).collect()
}

fn place(found: &Diagnostic) -> Span {
    found.span().unwrap_or(Span::before(0))
}

fn convert(view: &View<'_>, found: &Diagnostic) -> lsp_types::Diagnostic {
    let related = |Label { span, text }: &Label| DiagnosticRelatedInformation {
        location: Location::new(view.document.uri.clone(), view.range(*span)),
        message: text.clone(),
    };
    let related: Vec<_> = found.labels().iter().skip(1).map(related).collect();
    let is_unnecessary = matches!(found.code(), Code::DeadCode | Code::CancellingPair);
    lsp_types::Diagnostic {
        range: view.range(place(found)),
        severity: Some(match found.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(found.code_name().into())),
        source: Some("boustro".into()),
        message: format!("{}\nhelp: {}", found.message(), found.help()),
        related_information: (!related.is_empty()).then_some(related),
        tags: is_unnecessary.then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..lsp_types::Diagnostic::default()
    }
}

pub(super) fn fixes(view: &View<'_>, params: CodeActionParams) -> Vec<CodeAction> {
    let is_wanted = params.context.only.is_none_or(|only| only.contains(&CodeActionKind::QUICKFIX));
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
    CodeAction {
        title: fix.title.clone(),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![convert(view, found)]),
        edit: Some(WorkspaceEdit::new([(view.document.uri.clone(), vec![edit])].into())),
        is_preferred: Some(found.fixes().len() == 1),
        ..CodeAction::default()
    }
}
