//! The flags that backends declare for themselves.

use std::collections::BTreeMap;

use clap::{Arg, ArgMatches, Command};

use crate::cli::failure::Failure;
use crate::cli::registry;
use crate::driver::{Backend, BackendOption};

/// The value of each that was given, by name.
pub(super) struct BackendArgs(pub(super) BTreeMap<&'static str, String>);

/// Several backends may share an option.
fn declared() -> impl Iterator<Item = &'static BackendOption> {
    let all = registry().backends().iter().flat_map(|backend| backend.options());
    all.map(|option| (option.name, option)).collect::<BTreeMap<_, _>>().into_values()
}

impl BackendArgs {
    /// Fails if one that was given is not an option of `chosen`, the backend that the user named.
    pub(super) fn check(&self, chosen: Option<&dyn Backend>) -> Result<(), Failure> {
        for &name in self.0.keys() {
            let takes = |backend: &dyn Backend| backend.options().iter().any(|it| it.name == name);
            if !chosen.is_some_and(takes) {
                let owners = registry().backends().iter().filter(|&&backend| takes(backend));
                let flags: Vec<_> = owners.map(|it| format!("`--emit {}`", it.name())).collect();
                let message = format!("`--{name}` is not an option of this output");
                return Err(Failure::usage(
                    message,
                    format!("it goes with {}", flags.join(" or ")),
                ));
            }
        }
        Ok(())
    }
}

impl clap::Args for BackendArgs {
    fn augment_args(command: Command) -> Command {
        command.args(declared().map(|&BackendOption { name, value_name, help, check }| {
            let parse = move |value: &str| check(value).map(|()| value.to_owned());
            Arg::new(name).long(name).value_name(value_name).help(help).value_parser(parse)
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
