//! Diagnostics and places, as an editor in JavaScript needs them.

use boustro::{Diagnostic, Error, Report, Severity, Source, Span};
use serde_json::{Value, json};
use wasm_bindgen::JsValue;

/// For each byte offset in a text, the offset in UTF-16.
pub struct Offsets(Vec<u32>);

impl Offsets {
    pub fn of(source: &Source) -> Self {
        let (mut offsets, mut units) = (Vec::new(), 0);
        for character in source.as_text().unwrap_or_default().chars() {
            offsets.extend(std::iter::repeat_n(units, character.len_utf8()));
            units += character.len_utf16() as u32;
        }
        offsets.push(units);
        Self(offsets)
    }

    pub fn range(&self, Span { start, end }: Span) -> [u32; 2] {
        [start, end].map(|offset| self.0[(offset as usize).min(self.0.len() - 1)])
    }
}

pub fn findings(report: &Report) -> Vec<Value> {
    let offsets = Offsets::of(report.file());
    let finding = |found: &Diagnostic| {
        let labels = found.labels().iter();
        let fixes = found.fixes().iter().map(|fix| {
            json!({"title": fix.title, "range": offsets.range(fix.span), "text": fix.replacement})
        });
        json!({
            "code": found.code().0,
            "severity": match found.severity() {
                Severity::Error => "error",
                Severity::Warning => "warning",
                _ => "hint",
            },
            "message": found.message(),
            "help": found.help(),
            "labels": Value::from_iter(
                labels.map(|label| json!({"range": offsets.range(label.span), "text": label.text}))
            ),
            "fixes": Value::from_iter(fixes),
        })
    };
    report.diagnostics().iter().map(finding).collect()
}

pub struct Failure(Error);

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        match error {
            Error::Input(report) => Value::from(findings(&report)).to_string().into(),
            other => wasm_bindgen::JsError::from(other).into(),
        }
    }
}

/// An entry of the registry. The page offers only those that exist.
pub fn known<T>(entry: Option<T>, name: &str) -> Result<T, Diagnostic> {
    entry.ok_or_else(|| {
        Diagnostic::new(boustro::Code::NOT_APPLICABLE, format!("there is no `{name}`"), "")
    })
}
