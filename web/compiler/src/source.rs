//! Checking a text, and compiling a text or an image.

use std::collections::BTreeMap;

use boustro::{
    Canvas, CompileOptions, Error, Input, Language, Layout, Module, Parsed, ReadOptions, Registry,
    Severity, Size, Span, TokenKind,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::compiled::{Compiled, compile};
use crate::findings::{Failure, findings, known, range};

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

/// The layouts, and the options of each language, from which the page's menus are built.
#[wasm_bindgen]
pub fn catalogue() -> String {
    let registry = Registry::default();
    let options = registry.languages().iter().flat_map(|language| {
        language.options.iter().filter(|it| !it.is_for_images).map(|it| {
            let choices = Value::from_iter(it.choices.iter().map(|&(word, _)| word));
            json!({"language": language.name, "name": it.name, "valueName": it.value_name, "help": it.help, "choices": choices})
        })
    });
    let layouts = Value::from_iter(registry.layouts().iter().map(|it| it.name));
    json!({"layouts": layouts, "options": Value::from_iter(options)}).to_string()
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
    let findings = findings(&parsed.check(Severity::Hint));
    let is_grid =
        parsed.language.tokens(text).into_iter().flatten().any(|it| it.kind == TokenKind::Data);
    Ok(json!({"findings": findings, "isGrid": is_grid, "tokens": Value::from_iter(tokens)})
        .to_string())
}

/// A text or an image that has no errors.
#[wasm_bindgen]
pub struct Source(pub(crate) Module);

#[wasm_bindgen]
impl Source {
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(language: &str, text: String, options: &str) -> Result<Self, Failure> {
        Ok(Self(Module::new(parse(language, text, options)?)?))
    }

    /// Naming the `dialect` vouches for the picture. The file's name keeps one that is no image from
    /// being read as BF, which any file at all is.
    #[wasm_bindgen(js_name = fromImage)]
    pub fn from_image(file: Vec<u8>, dialect: Option<String>) -> Result<Self, Failure> {
        let mut options = ReadOptions::default();
        options.language = dialect.as_deref().and_then(Language::named);
        Ok(Self(Module::new(
            Registry::default().parse(Input::from_bytes("picture.png", file), &options)?,
        )?))
    }

    /// What it says, if it is a note that has proved to be whole.
    pub fn note(&self) -> Result<Option<Vec<u8>>, Failure> {
        let mut note = self.0.note().map(|_| Vec::new());
        if let Some(bytes) = &mut note {
            self.0.run(Default::default(), std::io::empty(), bytes)?;
        }
        Ok(note)
    }

    /// The input that it gives for its own run.
    pub fn input(&self) -> Option<Vec<u8>> {
        self.0.input.clone()
    }

    pub fn warnings(&self) -> String {
        Value::from(findings(&self.0.warnings())).to_string()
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
