//! What the user has set in the editor.

use serde_json::Value;

use crate::driver::ReadOptions;
use crate::registry::Registry;

#[derive(Default)]
pub(super) struct Settings {
    pub(super) options: ReadOptions,
    /// What was wrong with them, until the user is told.
    pub(super) warnings: Vec<String>,
}

#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct RawSettings {
    size: Option<String>,
    walls: Option<String>,
    allow: Vec<String>,
}

impl Settings {
    /// Some editors put the settings under `boustro`, and some send an empty object to mean no
    /// change.
    pub(super) fn update(&mut self, value: &Value, registry: &Registry) {
        let value = value.get("boustro").unwrap_or(value);
        if value.as_object().is_none_or(|settings| settings.is_empty()) {
            return;
        }
        let mut warnings = Vec::new();
        let mut warn = |about: &str, error: &dyn std::fmt::Display| {
            warnings.push(format!("{about} is ignored: {error}"));
        };
        let written = serde_json::from_value(value.clone())
            .map_err(|error| warn("the configuration", &error));
        let RawSettings { size, walls, allow } = written.unwrap_or_default();
        let size = size.filter(|size| !size.is_empty());
        let size = size.and_then(|size| size.parse().map_err(|error| warn("`size`", &error)).ok());
        let code = |name: &String| {
            registry.codes().find(|code| code == name).or_else(|| {
                warn(&format!("`{name}`"), &"`boustro explain` lists the codes");
                None
            })
        };
        let (allow_names, walls) =
            (allow.iter().filter_map(code).collect(), walls.filter(|it| !it.is_empty()));
        let options = ReadOptions { target: size, walls, allow_names, ..ReadOptions::default() };
        *self = Self { options, warnings };
    }
}
