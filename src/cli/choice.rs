//! The words that options take, and the library values that they stand for.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::registry;
use crate::diagnostic::{Code, Format};
use crate::driver::{Backend, Language};
use crate::layout::Layout;
use crate::picture::Compression;

/// A parser for one of `(word, help, value)`.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, &'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    let words = PossibleValuesParser::new(
        choices.iter().map(|&(word, help, _)| PossibleValue::new(word).help(help)),
    );
    words.try_map(move |chosen| {
        let choice = choices.iter().find(|(word, ..)| word.eq_ignore_ascii_case(&chosen));
        choice.map(|&(.., value)| value).ok_or("not one of the choices")
    })
}

pub(super) fn backends() -> impl TypedValueParser<Value = &'static dyn Backend> {
    one_of(
        registry()
            .backends()
            .iter()
            .map(|&backend| (backend.name(), backend.description(), backend)),
    )
}

pub(super) fn languages(
    takes: fn(&Language) -> bool,
) -> impl TypedValueParser<Value = &'static Language> {
    one_of(
        registry()
            .languages()
            .iter()
            .filter(move |language| takes(language))
            .map(|&language| (language.name, language.description, language)),
    )
}

pub(super) fn formats() -> impl TypedValueParser<Value = Format> {
    one_of([
        ("human", "The source, with labels and help", Format::Human),
        ("short", "path:line:column: severity[code]: message", Format::Short),
        ("json", "One object a line", Format::Json),
        ("github", "Annotations for GitHub Actions", Format::Github),
    ])
}

pub(super) fn codes() -> impl TypedValueParser<Value = Code> {
    one_of(registry().codes().map(|code| (code.0, "", code)))
}

pub(super) fn layouts() -> impl TypedValueParser<Value = &'static Layout> {
    one_of(registry().layouts().iter().map(|&layout| (layout.name, layout.description, layout)))
}

pub(super) fn compressions() -> impl TypedValueParser<Value = Compression> {
    one_of([
        ("fast", "The least time", Compression::Fast),
        ("small", "The fewest bytes", Compression::Small),
    ])
}
