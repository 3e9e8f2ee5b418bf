//! Diagnostics and places, as an editor in JavaScript needs them.

use boustro::{Diagnostic, Error, Registry, Report, Severity, Source, Span};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

pub fn range(source: &Source, Span { start, end }: Span) -> [u32; 2] {
    [start, end].map(|offset| source.utf16_offset(offset))
}

/// Where a finding is shown, which decides the options that its advice may name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Read,
    Write,
}

pub fn findings(report: &Report, job: Job) -> Vec<Value> {
    let source = &report.file;
    let finding = |found: &Diagnostic| {
        let labels = found.labels().iter().map(|label| {
            let place = source.locate(label.span).start.to_string();
            json!({"range": range(source, label.span), "place": place, "text": label.text})
        });
        let fixes = found.fixes().iter().map(|fix| {
            json!({"title": fix.title, "range": range(source, fix.span), "text": fix.replacement})
        });
        json!({
            "code": found.code.0,
            "severity": match found.severity {
                Severity::Error => "error",
                Severity::Warning => "warning",
                _ => "hint",
            },
            "message": found.message,
            "help": found.help,
            "labels": Value::from_iter(labels),
            "fixes": Value::from_iter(fixes),
        })
    };
    let report = report.with_options_named(|option, value| control(job, option, value));
    report.diagnostics().iter().map(finding).collect()
}

/// The page's control for an option, by the label that `controls.js` gives it.
fn control(job: Job, option: &str, value: Option<&str>) -> Option<String> {
    let registry = Registry::default();
    let mut declared = registry.languages().iter().flat_map(|it| it.options);
    let label = match (job, option) {
        (Job::Read, "from") => "Language".into(),
        _ if declared.any(|it| it.name == option && (job == Job::Read || !it.is_for_images)) => {
            option[..1].to_uppercase() + &option[1..].replace('-', " ")
        }
        _ => return None,
    };
    Some(match value {
        Some(value) => format!("the option “{label}” set to `{value}`"),
        None => format!("the option “{label}”"),
    })
}

pub struct Failure(Error);

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        Value::from(findings(error.report(), Job::Read)).to_string().into()
    }
}

/// An entry of the registry. The page offers only those that exist.
pub fn known<T>(entry: Option<T>, name: &str) -> Result<T, Diagnostic> {
    entry.ok_or_else(|| {
        Diagnostic::new(boustro::Code::NOT_APPLICABLE, format!("there is no `{name}`"), "")
    })
}
