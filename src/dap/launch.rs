//! The options of `launch`. People write them by hand, so each is read as on the command line, and
//! an error names the option that is wrong.

use std::fmt::Display;
use std::path::{self, PathBuf};
use std::str::FromStr;

use serde_json::{Map, Value};

use crate::diagnostic::Report;
use crate::driver::ReadOptions;
use crate::engine::{RunOptions, seconds};
use crate::framing;
use crate::registry::Registry;

pub(super) struct LaunchOptions {
    pub(super) program: PathBuf,
    pub(super) read: ReadOptions,
    pub(super) run: RunOptions,
    pub(super) input: Option<String>,
    pub(super) stop_on_entry: bool,
    pub(super) stop_on_hash: bool,
    pub(super) no_debug: bool,
    pub(super) names_an_engine: bool,
}

impl LaunchOptions {
    pub(super) fn new(given: &Map<String, Value>, registry: &Registry) -> Result<Self, String> {
        let mut read = ReadOptions::default();
        if let Some(name) = parse::<String>(given, "from")? {
            read.language = Some(
                registry
                    .language(&name)
                    .ok_or_else(|| wrong("from", "no language has that name"))?,
            );
        }
        // Editors send these keys with every launch.
        let is_reserved = |name| ["name", "type", "request", "program", "cwd"].contains(&name);
        for option in registry.language_options().filter(|it| !is_reserved(it.name)) {
            let value = registry.setting(option, find(given, option.name));
            read.language_options
                .extend(value.map_err(|it| wrong(option.name, it))?.map(|it| (option.name, it)));
        }
        let switch =
            |name| framing::as_typed(find(given, name), true).map_err(|it| wrong(name, it));
        let duration = |text: String| seconds(&text).map_err(|cause| wrong("timeout", cause));
        let run = RunOptions {
            cell_bits: parse(given, "cellBits")?.unwrap_or_default(),
            eof: parse(given, "eof")?.unwrap_or_default(),
            tape: parse(given, "tape")?.unwrap_or_default(),
            max_steps: parse(given, "maxSteps")?,
            timeout: parse(given, "timeout")?.map(duration).transpose()?,
            ..RunOptions::default()
        };
        let folder: PathBuf = parse(given, "cwd")?.unwrap_or_default();
        let program: PathBuf = parse(given, "program")?.ok_or("`program` is missing")?;
        Ok(Self {
            program: path::absolute(folder.join(program))
                .map_err(|error| wrong("program", error))?,
            read,
            run,
            input: parse(given, "input")?,
            stop_on_entry: switch("stopOnEntry")?.is_some(),
            stop_on_hash: switch("stopOnHash")?.is_some(),
            no_debug: switch("noDebug")?.is_some(),
            names_an_engine: !find(given, "engine").is_null(),
        })
    }
}

/// The report with launch options in place of the command line's.
pub(super) fn reworded(report: &Report, registry: &Registry) -> Report {
    report.with_options_named(|option, value| {
        let key = match option {
            "cell-bits" => "cellBits",
            "max-steps" => "maxSteps",
            "from" | "eof" | "tape" | "timeout" | "input" => option,
            _ => registry.language_options().find(|it| it.name == option)?.name,
        };
        Some(match value {
            Some(value) => format!("the launch option `{key}: {}`", Value::from(value)),
            None => format!("the launch option `{key}`"),
        })
    })
}

/// The key `cell-bits` does for `cellBits`.
fn find<'v>(given: &'v Map<String, Value>, name: &str) -> &'v Value {
    let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    let found = given.iter().find(|(key, value)| plain(key) == plain(name) && !value.is_null());
    found.map_or(&Value::Null, |(_, value)| value)
}

fn parse<T: FromStr<Err: Display>>(
    given: &Map<String, Value>,
    name: &str,
) -> Result<Option<T>, String> {
    let text = framing::as_typed(find(given, name), false).map_err(|cause| wrong(name, cause))?;
    text.map(|text| text.parse()).transpose().map_err(|error| wrong(name, error))
}

fn wrong(name: &str, cause: impl Display) -> String {
    format!("`{name}` is wrong: {cause}")
}
