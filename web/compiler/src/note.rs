//! Hiding a note, and opening one.

use boustro::encryption::{self, EncryptedNote, Passphrase};
use boustro::{Canvas, Error, Input, Module, Picture, Size};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::compiled::{Compiled, compile};
use crate::findings::{Failure, known};
use crate::source::parse;

/// Fails if a note could not be hidden in it, as far as its header tells.
#[wasm_bindgen(js_name = checkPhoto)]
pub fn check_photo(photo: Vec<u8>) -> Result<(), Failure> {
    Ok(open(photo).map(drop)?)
}

fn open(photo: Vec<u8>) -> Result<Picture, Error> {
    Picture::open(Input::from_bytes("photo", photo))
}

/// With no photo, the picture is generated. An empty passphrase is none.
#[wasm_bindgen]
pub fn hide(
    note: Vec<u8>,
    photo: Option<Vec<u8>>,
    passphrase: String,
) -> Result<Compiled, Failure> {
    let message = match passphrase.is_empty() {
        true => note,
        false => Passphrase::new(passphrase)?.encrypt(&note).into(),
    };
    let hills = || Picture::generated(Size::new(960, 600).expect("it is within the limits"));
    let carrier = photo.map(open).transpose()?.unwrap_or_else(hills);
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
