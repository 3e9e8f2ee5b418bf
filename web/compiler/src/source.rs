//! Checking a text, and compiling a text or a file.

use std::collections::BTreeMap;

use boustro::{
    Canvas, CompileOptions, Error, Form, Input, Language, Layout, Module, Parsed, ReadOptions,
    Registry, Severity, Size, Span, TokenKind,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::compiled::{Compiled, compile};
use crate::findings::{Failure, Job, findings, known, range};

/// The rest of a text is left uncoloured.
const MOST_TOKENS: usize = 100_000;

/// The values of those among `names` that `options`, a JSON object, has.
fn given(
    options: &str,
    names: impl Iterator<Item = &'static str>,
) -> BTreeMap<&'static str, String> {
    let all: Value = serde_json::from_str(options).unwrap_or_default();
    names.filter_map(|name| Some((name, all[name].as_str()?.into()))).collect()
}

pub fn parse(language: &str, text: impl Into<Vec<u8>>, options: &str) -> Result<Parsed, Error> {
    let input = Input::from_bytes(format!("playground.{language}"), text);
    let (language, mut reading) =
        (known(Language::named(language), language)?, ReadOptions::default());
    reading.language_options = given(options, language.options.iter().map(|it| it.name));
    language.parse(input, &reading)
}

/// The languages with their options, and the layouts, from which the page's menus are built.
#[wasm_bindgen]
pub fn catalogue() -> String {
    let registry = Registry::default();
    let options = registry.languages().iter().flat_map(|language| {
        language.options.iter().map(|it| {
            let choices = Value::from_iter(it.choices.iter().map(|&(word, _)| word));
            json!({"language": language.name, "name": it.name, "valueName": it.value_name, "help": it.help, "choices": choices, "isForImages": it.is_for_images})
        })
    });
    let layouts = Value::from_iter(registry.layouts().iter().map(|it| it.name));
    let languages = Value::from_iter(registry.languages().iter().map(|it| it.name));
    json!({"languages": languages, "layouts": layouts, "options": Value::from_iter(options)})
        .to_string()
}

/// The findings and the colours of a text, which may have errors.
#[wasm_bindgen]
pub fn check(language: &str, text: &str, options: &str) -> Result<String, Failure> {
    let parsed = parse(language, text, options)?;
    let tokens = parsed.highlights(Span::from(0..text.len()));
    let tokens = tokens.filter(|token| token.kind != TokenKind::Whitespace).take(MOST_TOKENS);
    let tokens = tokens.map(
        |it| json!({"kind": format!("{:?}", it.kind), "range": range(parsed.source(), it.span)}),
    );
    let findings = findings(&parsed.check(Severity::Hint), Job::Write);
    let is_grid =
        parsed.language.tokens(text).into_iter().flatten().any(|it| it.kind == TokenKind::Data);
    Ok(json!({"findings": findings, "isGrid": is_grid, "tokens": Value::from_iter(tokens)})
        .to_string())
}

/// A text or a file that has no errors.
#[wasm_bindgen]
pub struct Source(pub(crate) Module);

#[wasm_bindgen]
impl Source {
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(language: &str, text: String, options: &str) -> Result<Self, Failure> {
        Ok(Self(Module::new(parse(language, text, options)?)?))
    }

    /// Reads a file as the command line does. `options` may name its language, as `from`.
    #[wasm_bindgen(js_name = fromFile)]
    pub fn from_file(name: &str, bytes: Vec<u8>, options: &str) -> Result<Self, Failure> {
        let (registry, mut reading) = (Registry::default(), ReadOptions::default());
        let declared = registry.languages().iter().flat_map(|it| it.options);
        reading.language_options = given(options, declared.map(|it| it.name));
        reading.language =
            given(options, ["from"].into_iter()).get("from").and_then(|it| Language::named(it));
        reading.only_to_run = true;
        Ok(Self(Module::new(registry.parse(Input::from_bytes(name, bytes), &reading)?)?))
    }

    /// `note` for a note that has proved to be whole, and otherwise `drawing` or `program`.
    pub fn kind(&self) -> String {
        let kind = if matches!(self.0.form(), Form::Drawing(_)) { "drawing" } else { "program" };
        self.0.note().map_or(kind, |_| "note").into()
    }

    pub fn language(&self) -> String {
        self.0.language.name.into()
    }

    /// What it prints. Only a note or a drawing is sure to end.
    pub fn output(&self) -> Result<Vec<u8>, Failure> {
        let mut output = Vec::new();
        self.0.run(Default::default(), std::io::empty(), &mut output)?;
        Ok(output)
    }

    /// The input that it gives for its own run.
    pub fn input(&self) -> Option<Vec<u8>> {
        self.0.input.clone()
    }

    pub fn warnings(&self) -> String {
        Value::from(findings(&self.0.warnings(), Job::Read)).to_string()
    }

    /// `options` is a JSON object of the command line's options, by name.
    pub fn emit(&self, backend: &str, options: &str) -> Result<Compiled, Failure> {
        let backend = known(boustro::backend(backend), backend)?;
        let common = given(options, ["size", "layout"].into_iter());
        let size = common.get("size").and_then(|size| size.parse::<Size>().ok());
        let mut compiling = CompileOptions::from(size.map_or(Canvas::Natural, Canvas::Sized));
        compiling.layout = common.get("layout").and_then(|name| Layout::named(name));
        compiling.backend_options = given(options, backend.options().iter().map(|it| it.name));
        compile(&self.0, backend, compiling)
    }
}
