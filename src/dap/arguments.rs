//! The arguments of a request, with errors that name the one that is wrong.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::DeserializeOwned;
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) struct Arguments<'v>(pub(super) &'v Value);

impl<'v> Arguments<'v> {
    /// People write launch options by hand, so `cell-bits` does for `cellBits`.
    fn find(self, name: &str) -> Option<&'v Value> {
        let is_named = |key: &str| key.replace(['-', '_'], "").eq_ignore_ascii_case(name);
        let mut fields = self.0.as_object()?.iter();
        fields.find(|(key, value)| is_named(key) && !value.is_null()).map(|(_, value)| value)
    }

    pub(super) fn optional<T: DeserializeOwned>(self, name: &str) -> Result<Option<T>, String> {
        self.find(name).map(T::deserialize).transpose().map_err(|error| wrong(name, error))
    }

    pub(super) fn required<T: DeserializeOwned>(self, name: &str) -> Result<T, String> {
        self.optional(name)?.ok_or_else(|| format!("`{name}` is missing"))
    }

    pub(super) fn or_default<T: DeserializeOwned + Default>(self, name: &str) -> Result<T, String> {
        Ok(self.optional(name)?.unwrap_or_default())
    }

    /// A string or a number, read as the command line would read it.
    pub(super) fn word<T: FromStr<Err: Display>>(self, name: &str) -> Result<Option<T>, String> {
        let text = match self.find(name) {
            // `1e9` is a whole number too.
            Some(Value::Number(number)) if number.is_f64() => {
                number.as_f64().map(|it| it.to_string())
            }
            Some(Value::Number(number)) => Some(number.to_string()),
            _ => self.optional::<String>(name)?,
        };
        text.map(|text| text.parse()).transpose().map_err(|error| wrong(name, error))
    }
}

pub(super) fn wrong(name: &str, cause: impl Display) -> String {
    format!("`{name}` is wrong: {cause}")
}
