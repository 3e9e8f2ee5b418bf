//! The flags that backends declare for themselves.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Command};

use crate::cli::failure::Failure;
use crate::cli::registry;
use crate::driver::{Backend, BackendOption};

/// The value of each that was given, by name.
pub(super) struct BackendArgs(pub(super) BTreeMap<&'static str, String>);

/// Several backends may have an option of the same name. It is one flag.
fn declared() -> impl Iterator<Item = &'static BackendOption> {
    let all = registry().backends().iter().flat_map(|backend| backend.options());
    all.map(|option| (option.name, option)).collect::<BTreeMap<_, _>>().into_values()
}

impl BackendArgs {
    /// Fails unless each is an option of `chosen`, the backend that the user named, with a value
    /// that it takes.
    pub(super) fn check(&self, chosen: Option<&dyn Backend>) -> Result<(), Failure> {
        for (&name, value) in &self.0 {
            let find = |backend: &dyn Backend| backend.options().iter().find(|it| it.name == name);
            let Some(option) = chosen.and_then(find) else {
                let owners = registry().backends().iter().filter(|&&it| find(it).is_some());
                let flags: Vec<_> = owners.map(|it| format!("`--emit {}`", it.name())).collect();
                let message = format!("`--{name}` is not an option of this output");
                return Err(Failure::usage(
                    message,
                    format!("it goes with {}", flags.join(" or ")),
                ));
            };
            (option.check)(value).map_err(|reason| {
                let flag = format!("--{name} <{}>", option.value_name);
                Failure::usage(
                    format!("invalid value '{value}' for '{flag}': {reason}"),
                    option.help,
                )
            })?;
        }
        Ok(())
    }
}

impl clap::Args for BackendArgs {
    fn augment_args(command: Command) -> Command {
        command.args(declared().map(|&BackendOption { name, value_name, help, .. }| {
            Arg::new(name).long(name).value_name(value_name).help(help)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for BackendArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given =
            |it: &BackendOption| Some((it.name, matches.get_one::<String>(it.name)?.clone()));
        Ok(Self(declared().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| self.0.extend(new.0))
    }
}
