//! What a backend has written, with its warnings.

use boustro::{Backend, Canvas, CompileOptions, Module};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::findings::{Failure, Job, findings};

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
    let size =
        if let Canvas::Carrier(carrier) = &options.canvas { Some(carrier.size()) } else { None };
    let mut file = Vec::new();
    let made = module.compile(backend, options, &mut file)?;
    let warnings: Vec<_> = made.warnings.iter().flat_map(|it| findings(it, Job::Read)).collect();
    let summary = json!({"warnings": warnings, "isEnlarged": size.is_some() && made.size != size, "isScrubbed": made.scrubbed});
    Ok(Compiled { summary: summary.to_string(), file })
}
