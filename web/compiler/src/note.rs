//! Hiding a note, and opening one.

use boustro::encryption::{self, EncryptedNote, Passphrase};
use boustro::{Canvas, Input, Module, Picture, Size};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::compiled::{Compiled, compile};
use crate::findings::{Failure, known};
use crate::source::parse;

/// With no photo, the picture is generated. An empty passphrase is none.
#[wasm_bindgen]
pub fn hide(note: String, photo: Option<Vec<u8>>, passphrase: String) -> Result<Compiled, Failure> {
    let carrier = match photo {
        Some(file) => Picture::open(Input::from_bytes("photo", file))?,
        None => Picture::generated(Size::new(960, 600).expect("it is within the limits")),
    };
    let message = match passphrase.is_empty() {
        true => note,
        false => Passphrase::new(passphrase)?.encrypt(note.as_bytes()),
    };
    let module = Module::new(parse("message", message, "")?)?;
    let backend = known(boustro::backend("braincopter"), "braincopter")?;
    compile(&module, backend, Canvas::Carrier(carrier).into())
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
