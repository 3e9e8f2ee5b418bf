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

pub(super) trait Declares: 'static {
    /// The options that can apply to the command of this name, each with its language, if it has one.
    fn options(command: &str) -> Vec<(Option<&'static str>, &'static DeclaredOption<Self>)>;
}

impl Declares for Language {
    fn options(command: &str) -> Vec<(Option<&'static str>, &'static DeclaredOption<Self>)> {
        let languages = registry().languages().iter();
        let read = languages.filter(|it| command != "fmt" || it.formatter.is_some());
        read.flat_map(|it| it.options.iter().map(|option| (Some(it.name), option))).collect()
    }
}

impl Declares for dyn Backend {
    fn options(_: &str) -> Vec<(Option<&'static str>, &'static DeclaredOption<Self>)> {
        registry().backends().iter().flat_map(|it| it.options()).map(|it| (None, it)).collect()
    }
}

/// Apart from the ids that clap's derive takes from field names.
fn id<Owner: ?Sized>(option: &DeclaredOption<Owner>) -> &'static str {
    format!("--{}", option.name).leak()
}

/// One flag for the options of one name. The owner is not known yet, so a value need suit only one.
fn flag<Owner: ?Sized>(namesakes: Vec<&'static DeclaredOption<Owner>>) -> Arg {
    let first = namesakes[0];
    let flag = Arg::new(id(first)).long(first.name).help(first.help).value_name(first.value_name);
    let agree = namesakes.iter().all(|it| it.value_name.is_some() == first.value_name.is_some());
    assert!(agree, "`--{}` is declared both as a switch and with a value", first.name);
    if first.value_name.is_none() {
        return flag.action(ArgAction::Set).num_args(0).default_missing_value("true");
    } else if namesakes.iter().all(|it| !it.choices.is_empty()) {
        let mut words: Vec<_> = namesakes.iter().map(|it| it.choices).collect();
        words.dedup();
        let word = |&(word, help): &(&'static str, &'static str)| {
            PossibleValue::new(word).help((!help.is_empty()).then_some(help))
        };
        return flag
            .value_parser(PossibleValuesParser::new(words.into_iter().flatten().map(word)))
            .ignore_case(true);
    }
    flag.allow_hyphen_values(true).value_parser(move |value: &str| {
        DeclaredOption::check_any(namesakes.iter().copied(), value).map(|()| value.to_owned())
    })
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
    fn augment_args(mut command: Command) -> Command {
        let mut options = Owner::options(command.get_name());
        while let Some(&(language, first)) = options.first() {
            let is_taken = command.get_arguments().any(|it| it.get_long() == Some(first.name));
            assert!(
                !is_taken && first.name != "help",
                "the option `{}` has the name of another flag",
                first.name
            );
            let namesakes = options.extract_if(.., |(_, it)| it.name == first.name).map(|it| it.1);
            let heading = language.map(|name| &*format!("For {name}").leak());
            let flag = flag(namesakes.collect()).help_heading(heading).hide_short_help(true);
            command = command.arg(flag);
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<Owner: Declares + ?Sized> clap::FromArgMatches for DeclaredArgs<Owner> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(_, it): (_, &DeclaredOption<Owner>)| {
            Some((it.name, matches.try_get_one::<String>(id(it)).ok()??.clone()))
        };
        Ok(Self(Owner::options("").into_iter().filter_map(given).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| self.0.extend(new.0))
    }
}

#[cfg(test)]
#[test]
fn namesakes_share_a_flag_that_takes_the_values_of_each() {
    use crate::LanguageOption;
    static OPTIONS: [LanguageOption; 3] = [
        LanguageOption::new::<String>("show", "A", "").with_choices(&[("route", "")]),
        LanguageOption::new::<String>("show", "B", "").with_choices(&[("ink", "")]),
        LanguageOption::new::<u8>("show", "N", ""),
    ];
    for (count, expected) in [(2, [true, true, false, false]), (3, [true, true, true, false])] {
        let command = Command::new("").arg(flag(OPTIONS[..count].iter().collect()));
        let takes = |value| command.clone().try_get_matches_from(["", "--show", value]).is_ok();
        assert_eq!(["route", "INK", "7", "other"].map(takes), expected);
    }
}
