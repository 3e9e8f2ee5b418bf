//! The options that languages and backends declare for themselves.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::marker::PhantomData;
use std::str::FromStr;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::wording::clipped;

/// An option that its `Owner` declares. The command line takes it as `--NAME VALUE`.
#[derive(Debug)]
pub struct DeclaredOption<Owner: ?Sized> {
    /// The flag, without its dashes. Languages may share a flag, and so may backends, if all or none
    /// are switches. The command line panics at any other clash of names.
    pub name: &'static str,
    /// What `--help` calls the option's value. A switch has no value.
    pub value_name: Option<&'static str>,
    /// One line for `--help`.
    pub help: &'static str,
    /// The words that the option takes, each with a line of help, if no other value is allowed.
    pub choices: &'static [(&'static str, &'static str)],
    /// Whether the option applies only to a source that is an image.
    pub is_for_images: bool,
    parses: fn(&str) -> Result<(), String>,
    pub(crate) selects_language: bool,
    owner: PhantomData<fn(&Owner)>,
}

impl<Owner: ?Sized> DeclaredOption<Owner> {
    /// An option whose value is a `T`. An empty `value_name` makes a switch, whose value is `true`.
    pub const fn new<T: FromStr<Err: Display>>(
        name: &'static str,
        value_name: &'static str,
        help: &'static str,
    ) -> Self {
        let parses = |value: &str| value.parse::<T>().map(drop).map_err(|error| error.to_string());
        let value_name = if value_name.is_empty() { None } else { Some(value_name) };
        Self {
            name,
            value_name,
            help,
            choices: &[],
            parses,
            is_for_images: false,
            selects_language: false,
            owner: PhantomData,
        }
    }

    /// Limits the option to some words, which help, completions and menus list. A word is taken in any
    /// letter case, and parsed as it is listed.
    pub const fn with_choices(self, choices: &'static [(&'static str, &'static str)]) -> Self {
        Self { choices, ..self }
    }

    /// Says what is wrong with a value, if anything is.
    pub(crate) fn check(&self, value: &str) -> Result<(), String> {
        (self.parses)(self.as_listed(value)?)
    }

    /// Options of one name share a flag, so a value need suit only one of them.
    pub(crate) fn check_any(
        namesakes: impl Iterator<Item = &'static Self>,
        value: &str,
    ) -> Result<(), String>
    where
        Owner: 'static,
    {
        namesakes.map(|it| it.check(value)).reduce(Result::or).unwrap_or(Ok(()))
    }

    fn as_listed<'v>(&self, value: &'v str) -> Result<&'v str, String> {
        let words = || self.choices.iter().map(|&(word, _)| word);
        let found = words().find(|word| word.eq_ignore_ascii_case(value));
        let refusal = || format!("it takes one of {}", Vec::from_iter(words()).join(", "));
        found.or(self.choices.is_empty().then_some(value)).ok_or_else(refusal)
    }

    pub(super) fn value<T: FromStr<Err: Display>>(
        &self,
        given: &BTreeMap<&str, String>,
    ) -> Result<Option<T>, Error> {
        let Some(value) = given.get(self.name) else { return Ok(None) };
        let listed = self.check(value).and_then(|()| self.as_listed(value));
        listed
            .and_then(|it| it.parse().map(Some).map_err(|error: T::Err| error.to_string()))
            .map_err(|error| {
                let message =
                    format!("the option `{}` cannot be `{}`: {error}", self.name, clipped(value));
                Diagnostic::new(Code::NOT_APPLICABLE, message, self.help).into()
            })
    }
}
