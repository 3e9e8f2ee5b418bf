//! The languages, layouts and backends that can be chosen by name.

mod identify;

pub(crate) use identify::SAMPLE;

use std::fmt;
use std::sync::LazyLock;

use crate::diagnostic::{Code, Error};
use crate::driver::{Backend, Language, LanguageOption, Module, ReadOptions};
use crate::input::Input;
use crate::layout::{Layout, serpentine, wander};
use crate::{back, framing, lang};

static BUILT_IN: LazyLock<Registry> = LazyLock::new(|| {
    let sections = include_str!("../../docs/codes.md").split("\n### ").skip(1);
    let codes = sections.filter_map(|section| section.split_once(['\r', '\n']));
    Registry {
        languages: lang::ALL.into(),
        layouts: vec![&serpentine::SERPENTINE, &serpentine::COMPACT, &wander::WANDER],
        backends: [back::ALL, lang::BACKENDS].concat().concat(),
        codes: codes.map(|(name, text)| (Code(name), text)).collect(),
    }
});

/// Languages, layouts, backends and diagnostic codes. The default registry has all that is built
/// in.
///
/// The command line takes its choices, its help, its completions, its search of folders and the
/// meaning of file names from a registry, and so does the language server. An added entry replaces
/// any entry of the same name, and takes its extensions from any other entry. `examples/plugins.rs`
/// adds an entry of each kind.
#[derive(Clone)]
pub struct Registry {
    languages: Vec<&'static Language>,
    layouts: Vec<&'static Layout>,
    backends: Vec<&'static dyn Backend>,
    /// Each code with its explanation, which ends at any heading.
    codes: Vec<(Code, &'static str)>,
}

impl Default for Registry {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

fn add<T: Copy>(entries: &mut Vec<T>, new: T, name: fn(T) -> &'static str) {
    entries.retain(|&old| name(old) != name(new));
    entries.push(new);
}

impl Registry {
    /// Adds a language.
    pub fn with_language(mut self, language: &'static Language) -> Self {
        add(&mut self.languages, language, |it| it.name);
        self
    }

    /// Adds a layout.
    pub fn with_layout(mut self, layout: &'static Layout) -> Self {
        add(&mut self.layouts, layout, |it| it.name);
        self
    }

    /// Adds a backend.
    pub fn with_backend(mut self, backend: &'static dyn Backend) -> Self {
        add(&mut self.backends, backend, Backend::name);
        self
    }

    /// Adds a diagnostic code of your own, for `--allow` and `explain`. The first line of the
    /// explanation is a summary.
    pub fn with_code(mut self, code: impl Into<Code>, explanation: &'static str) -> Self {
        add(&mut self.codes, (code.into(), explanation), |(code, _)| code.0);
        self
    }

    /// Every language.
    pub fn languages(&self) -> &[&'static Language] {
        &self.languages
    }

    /// Every layout.
    pub fn layouts(&self) -> &[&'static Layout] {
        &self.layouts
    }

    /// Every backend.
    pub fn backends(&self) -> &[&'static dyn Backend] {
        &self.backends
    }

    pub(crate) fn language_options(&self) -> impl Iterator<Item = &'static LanguageOption> {
        self.languages.iter().flat_map(|language| language.options)
    }

    /// The value that an editor has given for an option, if that sets it.
    pub(crate) fn setting(
        &self,
        option: &LanguageOption,
        value: &serde_json::Value,
    ) -> Result<Option<String>, String> {
        let text =
            framing::as_typed(value, option.value_name.is_none())?.filter(|it| !it.is_empty());
        let Some(text) = text else { return Ok(None) };
        let namesakes = self.language_options().filter(|it| it.name == option.name);
        LanguageOption::check_any(namesakes, &text).map(|()| Some(text))
    }

    pub(crate) fn codes(&self) -> impl Iterator<Item = Code> {
        self.codes.iter().map(|&(code, _)| code)
    }

    /// What a code means, as Markdown. The first line is a summary.
    pub(crate) fn explanation(&self, code: Code) -> Option<&'static str> {
        let (_, text) = self.codes.iter().find(|(known, _)| *known == code)?;
        Some(text.split("\n## ").next()?.trim())
    }

    pub(crate) fn language(&self, name: &str) -> Option<&'static Language> {
        self.languages.iter().copied().find(|language| language.name == name)
    }

    pub(crate) fn backend(&self, name: &str) -> Option<&'static dyn Backend> {
        self.backends.iter().copied().find(|backend| backend.name() == name)
    }

    /// The language of an input whose name has this extension, in lower case.
    pub(crate) fn language_for(&self, extension: &str) -> Option<&'static Language> {
        self.languages.iter().copied().rfind(|language| {
            language.extensions.contains(&extension)
                || language.shared_extensions.contains(&extension)
        })
    }

    /// The backend for an output whose name has this extension, in lower case.
    pub(crate) fn backend_for(&self, extension: &str) -> Option<&'static dyn Backend> {
        self.backends.iter().copied().rfind(|backend| backend.extensions().contains(&extension))
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry").finish_non_exhaustive()
    }
}

impl Module {
    /// Reads an input in the built-in language that its content or its name suggests. For other
    /// languages or options, pass what [`Registry::parse`] gives to [`Module::new`].
    pub fn read(input: Input) -> Result<Self, Error> {
        Self::new(BUILT_IN.parse(input, &ReadOptions::default())?)
    }
}

impl Language {
    /// The built-in language that `--from` knows by this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.language(name)
    }
}

impl Layout {
    /// The built-in layout that `--layout` knows by this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        BUILT_IN.layouts.iter().copied().find(|layout| layout.name == name)
    }
}

/// The built-in backend that `--emit` knows by this name.
pub fn backend(name: &str) -> Option<&'static dyn Backend> {
    BUILT_IN.backend(name)
}

#[cfg(test)]
#[test]
fn a_backend_replaces_its_namesake_and_takes_its_extensions() {
    use back::Described;
    static MINE: Described =
        Described { extensions: &["json"], ..Described::new("svg", "", |_, _| panic!()) };
    let registry = Registry::default().with_backend(&MINE);
    assert_eq!(registry.backend_for("json").map(Backend::name), Some("svg"));
    assert!(registry.backend_for("svg").is_none() && registry.backend("json").is_some());
}
