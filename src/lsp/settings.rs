//! What the user has set in the editor.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::Value;

use crate::driver::{Language, LanguageOption, ReadOptions};
use crate::registry::Registry;

#[derive(Default)]
pub(super) struct Settings {
    pub(super) options: ReadOptions,
    /// What was wrong with the settings, until the user is told.
    pub(super) warnings: Vec<String>,
}

impl Settings {
    /// Replaces all the settings, if `value` has a `boustro` section or names a setting. Editors
    /// also send empty configurations, and the configurations of other servers.
    pub(super) fn update(&mut self, value: &Value, registry: &Registry) {
        let mut names = registry.language_options().map(|it| it.name).chain(["size", "allow"]);
        let is_ours = names.any(|name| value.get(name).is_some());
        let Some(section) = value.get("boustro").or(is_ours.then_some(value)) else { return };
        // Lua cannot tell an empty table from an empty list.
        if !(section.is_object() || section.is_null() || section.as_array() == Some(&Vec::new())) {
            return self.warn("boustro", "it is not an object");
        }
        let [size, allow] = ["size", "allow"].map(|name| (name, &section[name]));
        let size = self.read::<&str>(size).filter(|size| !size.is_empty());
        let target = size.and_then(|it| it.parse().map_err(|error| self.warn("size", error)).ok());
        let allowed = self.read::<Vec<&str>>(allow).unwrap_or_default();
        let code = |name| {
            registry.codes().find(|code| code.0 == name).or_else(|| {
                self.warn(name, "`boustro explain` lists the codes");
                None
            })
        };
        let allow = allowed.into_iter().filter_map(code).collect();
        let given = |option: &LanguageOption| {
            let value = registry.setting(option, &section[option.name]);
            Some((option.name, value.map_err(|reason| self.warn(option.name, reason)).ok()??))
        };
        let language_options = registry.language_options().filter_map(given).collect();
        self.options = ReadOptions { language_options, allow, target, ..<_>::default() };
    }

    /// Reads one setting, so that a bad setting does not cost the others. Null means unset.
    fn read<'v, T: Deserialize<'v>>(&mut self, (name, value): (&str, &'v Value)) -> Option<T> {
        Option::deserialize(value).map_err(|error| self.warn(name, error)).ok()?
    }

    fn warn(&mut self, name: &str, reason: impl Display) {
        self.warnings.push(format!("`{name}` is ignored: {reason}"));
    }
}

/// What an editor has in place of an option of the command line, for a text in `language`.
pub(super) fn setting(language: &Language, option: &str, value: Option<&str>) -> Option<String> {
    let is_declared = language.options.iter().any(|it| it.name == option && !it.is_for_images);
    Some(match (option, value.map(Value::from)) {
        ("from", _) => value.map_or("the file type".into(), |it| format!("the file type `{it}`")),
        ("allow", Some(code)) => format!("the setting `allow: [{code}]`"),
        _ if !is_declared && option != "size" => return None,
        (_, Some(value)) => format!("the setting `{option}: {value}`"),
        (_, None) => format!("the setting `{option}`"),
    })
}
