//! What a backend has written, with its warnings.

use boustro::{Backend, Canvas, Compilation, CompileOptions, Module};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::findings::{Failure, findings};

#[wasm_bindgen(getter_with_clone)]
pub struct Compiled {
    pub summary: String,
    file: Vec<u8>,
}

#[wasm_bindgen]
impl Compiled {
    /// Takes the file, which spares a copy of it.
    #[wasm_bindgen(js_name = intoFile)]
    pub fn into_file(self) -> Vec<u8> {
        self.file
    }
}

/// The canvas grows if it must.
pub fn compile(
    module: &Module,
    backend: &dyn Backend,
    mut options: CompileOptions,
) -> Result<Compiled, Failure> {
    options.grow = true;
    let (size, mut warnings) = match &options.canvas {
        Canvas::Carrier(carrier) => (Some(carrier.size()), findings(&carrier.warnings(&[]))),
        _ => (None, Vec::new()),
    };
    let (compilation, mut file) = (Compilation::new(module, options), Vec::new());
    let made = compilation.emit(backend, &mut file)?;
    warnings.extend(findings(&compilation.warnings()));
    let summary = json!({"warnings": warnings, "isEnlarged": size.is_some() && made.size != size, "isScrubbed": made.scrubbed > 0});
    Ok(Compiled { summary: summary.to_string(), file })
}
