//! The options of `launch`. People write them by hand, so each is read as on the command line, and
//! an error names the option that is wrong.

use std::fmt::Display;
use std::path::{self, PathBuf};
use std::str::FromStr;

use serde_json::{Map, Value};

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
        for name in registry.language_options().map(|option| option.name) {
            if let Some(value) = parse::<String>(given, name)? {
                registry.check_option(name, &value).map_err(|cause| wrong(name, cause))?;
                read.language_options.insert(name, value);
            }
        }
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
            stop_on_entry: parse(given, "stopOnEntry")?.unwrap_or_default(),
            stop_on_hash: parse(given, "stopOnHash")?.unwrap_or_default(),
            no_debug: parse(given, "noDebug")?.unwrap_or_default(),
        })
    }
}

/// Names ignore letter case, `-` and `_`, so `cell-bits` does for `cellBits`.
fn parse<T: FromStr<Err: Display>>(
    given: &Map<String, Value>,
    name: &str,
) -> Result<Option<T>, String> {
    let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    let mut named = given.iter().filter(|(key, _)| plain(key) == plain(name));
    let text = named.find_map(|(_, value)| framing::as_typed(value));
    text.map(|text| text.parse()).transpose().map_err(|error| wrong(name, error))
}

fn wrong(name: &str, cause: impl Display) -> String {
    format!("`{name}` is wrong: {cause}")
}
