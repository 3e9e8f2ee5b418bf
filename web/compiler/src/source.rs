//! Checking a text, and compiling a text or an image.

use boustro::{
    Canvas, CompileOptions, Error, Input, Language, Layout, Module, Parsed, ReadOptions, Severity,
    Size, Span, TokenKind,
};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::compiled::{Compiled, compile};
use crate::findings::{Failure, Offsets, findings, known};

/// The rest of a text is left uncoloured.
const MOST_TOKENS: usize = 100_000;

pub fn parse(language: &str, text: impl Into<Vec<u8>>) -> Result<Parsed, Error> {
    let input = Input::from_bytes(format!("playground.{language}"), text);
    known(Language::named(language), language)?.parse(input, &ReadOptions::default())
}

/// The findings and the colours of a text, which may have errors.
#[wasm_bindgen]
pub fn check(language: &str, text: &str) -> Result<String, Failure> {
    let parsed = parse(language, text)?;
    let offsets = Offsets::of(parsed.source());
    let tokens = parsed.highlights(Span::from_range(0..text.len()));
    let tokens = tokens.filter(|token| token.kind != TokenKind::Whitespace).take(MOST_TOKENS);
    let tokens =
        tokens.map(|it| json!({"kind": format!("{:?}", it.kind), "range": offsets.range(it.span)}));
    let findings = findings(&parsed.check(Severity::Hint));
    Ok(json!({"findings": findings, "tokens": Value::from_iter(tokens)}).to_string())
}

/// A text or an image that has no errors.
#[wasm_bindgen]
pub struct Source(pub(crate) Module);

#[wasm_bindgen]
impl Source {
    #[wasm_bindgen(js_name = fromText)]
    pub fn from_text(language: &str, text: String) -> Result<Self, Failure> {
        Ok(Self(Module::new(parse(language, text)?)?))
    }

    /// Naming the `dialect` vouches for the picture. The file's name keeps one that is no image from
    /// being read as BF, which any file at all is.
    #[wasm_bindgen(js_name = fromImage)]
    pub fn from_image(file: Vec<u8>, dialect: Option<String>) -> Result<Self, Failure> {
        let mut options = ReadOptions::default();
        options.language = dialect.as_deref().and_then(Language::named);
        Ok(Self(Module::read_with(Input::from_bytes("picture.png", file), &options)?))
    }

    /// What it says, if it is a note that has proved to be whole.
    pub fn note(&self) -> Result<Option<Vec<u8>>, Failure> {
        let mut note = self.0.note().map(|_| Vec::new());
        if let Some(bytes) = &mut note {
            self.0.run(Default::default(), std::io::empty(), bytes)?;
        }
        Ok(note)
    }

    pub fn warnings(&self) -> String {
        Value::from(findings(&self.0.warnings())).to_string()
    }

    /// `options` is a JSON object of the command line's options, by name.
    pub fn emit(&self, backend: &str, options: &str) -> Result<Compiled, Failure> {
        let given: Value = serde_json::from_str(options).unwrap_or_default();
        let backend = known(boustro::backend(backend), backend)?;
        let size = given["size"].as_str().and_then(|size| size.parse::<Size>().ok());
        let mut options = CompileOptions::from(size.map_or(Canvas::Natural, Canvas::Sized));
        options.layout = given["layout"].as_str().and_then(Layout::named);
        let own = backend.options().iter().map(|option| option.name);
        options.backend_options =
            own.filter_map(|name| Some((name, given[name].as_str()?.into()))).collect();
        compile(&self.0, backend, options)
    }
}
