//! The flags that languages and backends declare for themselves.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::failure::Failure;
use super::registry;
use crate::driver::{Backend, DeclaredOption, Language};

/// The value of each flag that was given, by name.
pub(super) struct DeclaredArgs<Owner: ?Sized>(
    pub(super) BTreeMap<&'static str, String>,
    PhantomData<fn(&Owner)>,
);

pub(super) trait Declares {
    fn names() -> impl Iterator<Item = &'static str>;

    /// The flags that can apply to a command.
    fn flags(command: &Command) -> Vec<Arg>;
}

fn flag<Owner: ?Sized>(option: &DeclaredOption<Owner>) -> Arg {
    let flag = Arg::new(option.name).long(option.name).help(option.help);
    let words = option
        .choices
        .iter()
        .map(|&(word, help)| PossibleValue::new(word).help((!help.is_empty()).then_some(help)));
    match (option.value_name, option.choices) {
        (None, _) => flag.action(ArgAction::Set).num_args(0).default_missing_value("true"),
        (Some(name), []) => flag.value_name(name),
        (Some(name), _) => {
            flag.value_name(name).value_parser(PossibleValuesParser::new(words)).ignore_case(true)
        }
    }
}

impl Declares for Language {
    fn names() -> impl Iterator<Item = &'static str> {
        registry().language_options().map(|it| it.name)
    }

    fn flags(command: &Command) -> Vec<Arg> {
        let formats = command.get_name() == "fmt";
        let mut flags = Vec::new();
        for language in
            registry().languages().iter().filter(|it| !formats || it.formatter.is_some())
        {
            for option in language.options {
                let flag = flag(option).help_heading(&*format!("For {}", language.name).leak());
                let check = |value: &str| {
                    registry().check_option(option.name, value).map(|()| value.to_owned())
                };
                let takes_any_text = option.value_name.is_some() && option.choices.is_empty();
                flags.push(if takes_any_text {
                    flag.value_parser(check).allow_hyphen_values(true)
                } else {
                    flag
                });
            }
        }
        flags
    }
}

impl Declares for dyn Backend {
    fn names() -> impl Iterator<Item = &'static str> {
        registry().backends().iter().flat_map(|backend| backend.options()).map(|it| it.name)
    }

    fn flags(_: &Command) -> Vec<Arg> {
        registry().backends().iter().flat_map(|backend| backend.options()).map(flag).collect()
    }
}

impl DeclaredArgs<dyn Backend> {
    /// Fails unless each flag is an option of `chosen`, the user's backend, and has a valid value.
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
            option.check(value).map_err(|reason| {
                let flag = format!("--{name} <{}>", option.value_name.unwrap_or_default());
                Failure::usage(
                    format!("invalid value '{value}' for '{flag}': {reason}"),
                    option.help,
                )
            })?;
        }
        Ok(())
    }
}

impl<Owner: Declares + ?Sized> clap::Args for DeclaredArgs<Owner> {
    /// Options of the same name from several owners become one flag.
    fn augment_args(command: Command) -> Command {
        let flags = Owner::flags(&command);
        let is_first = |&(index, flag): &(usize, &Arg)| {
            flags[..index].iter().all(|it| it.get_id() != flag.get_id())
        };
        command.args(flags.iter().enumerate().filter(is_first).map(|(_, flag)| flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Owner: Declares + ?Sized> clap::FromArgMatches for DeclaredArgs<Owner> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name| Some((name, matches.try_get_one::<String>(name).ok()??.clone()));
        Ok(Self(Owner::names().filter_map(given).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| self.0.extend(new.0))
    }
}
