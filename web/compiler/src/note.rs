//! Hiding a note, and opening one.

use boustro::encryption::{self, EncryptedNote, Passphrase};
use boustro::{Canvas, Carrier, Compilation, CompileOptions, Input, Module, Picture, Size};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::findings::{Failure, findings, known};
use crate::source::parse;

#[wasm_bindgen(getter_with_clone)]
pub struct Hidden {
    pub summary: String,
    png: Vec<u8>,
}

#[wasm_bindgen]
impl Hidden {
    /// Takes the file, which spares a copy of it.
    #[wasm_bindgen(js_name = intoPng)]
    pub fn into_png(self) -> Vec<u8> {
        self.png
    }
}

/// With no photo, the picture is generated. An empty passphrase is none.
#[wasm_bindgen]
pub fn hide(note: String, photo: Option<Vec<u8>>, passphrase: String) -> Result<Hidden, Failure> {
    let carrier = match photo {
        Some(file) => Carrier::open(Input::from_bytes("photo", file))?,
        None => Picture::generated(Size::new(960, 600).expect("it is within the limits")).into(),
    };
    let (size, mut warnings) = (carrier.size(), findings(&carrier.warnings(&[])));
    let message = match passphrase.is_empty() {
        true => note,
        false => Passphrase::new(passphrase)?.encrypt(note.as_bytes()),
    };
    let module = Module::new(parse("message", message)?)?;
    let mut options = CompileOptions::from(Canvas::Carrier(carrier));
    options.grow = true;

    let (compilation, mut png) = (Compilation::new(&module, options), Vec::new());
    let made =
        compilation.emit(known(boustro::backend("braincopter"), "braincopter")?, &mut png)?;
    warnings.extend(findings(&compilation.warnings()));
    let summary = json!({"warnings": warnings, "isEnlarged": made.size != Some(size)});
    Ok(Hidden { summary: summary.to_string(), png })
}

#[wasm_bindgen(js_name = isEncrypted)]
pub fn is_encrypted(output: &[u8]) -> bool {
    encryption::is_encrypted(output)
}

/// Fails if no passphrase could open it.
#[wasm_bindgen(js_name = checkNote)]
pub fn check_note(output: &[u8]) -> Result<(), Failure> {
    Ok(EncryptedNote::parse(output).map(drop)?)
}

#[wasm_bindgen]
pub fn decrypt(output: &[u8], passphrase: String) -> Result<Vec<u8>, Failure> {
    Ok(EncryptedNote::parse(output)?.decrypt(&Passphrase::new(passphrase)?)?)
}
