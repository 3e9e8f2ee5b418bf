//! `bindgen MODULE FOLDER` writes a module's JavaScript bindings.
//!
//! It stands in for the `wasm-bindgen` command, whose version must match the library's exactly.
//! Here one lock file settles both.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().collect();
    let [_, module, folder] = &arguments[..] else { return Err("expected two paths".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).generate(folder)?)
}
