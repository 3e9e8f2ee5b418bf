//! What the user has set in the editor.

use serde_json::Value;

use crate::diagnostic::Code;
use crate::ir::Size;

#[derive(Default)]
pub(super) struct Settings {
    /// The size that programs are meant to fit.
    pub(super) size: Option<Size>,
    pub(super) walls: Option<String>,
    pub(super) allow: Vec<Code>,
    /// What was wrong with them, until the user is told.
    pub(super) complaints: Vec<String>,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct Written {
    size: Option<String>,
    walls: Option<String>,
    allow: Vec<String>,
}

impl Settings {
    /// Some editors put the settings under `boustro`, and some send nothing but a nudge.
    pub(super) fn update(&mut self, value: &Value) {
        let value = value.get("boustro").unwrap_or(value);
        if value.as_object().is_none_or(|settings| settings.is_empty()) {
            return;
        }
        let mut complaints = Vec::new();
        let mut complain = |about: &str, error: &dyn std::fmt::Display| {
            complaints.push(format!("{about} is ignored: {error}"));
        };
        let written = serde_json::from_value(value.clone())
            .map_err(|error| complain("the configuration", &error));
        let Written { size, walls, allow } = written.unwrap_or_default();
        let size = size.filter(|size| !size.is_empty());
        let size =
            size.and_then(|size| size.parse().map_err(|error| complain("`size`", &error)).ok());
        let code = |name: &String| {
            Code::named(name).or_else(|| {
                complain(&format!("`{name}`"), &"`boustro explain` lists the codes");
                None
            })
        };
        let allow = allow.iter().filter_map(code).collect();
        *self = Self { size, walls: walls.filter(|walls| !walls.is_empty()), allow, complaints };
    }
}
