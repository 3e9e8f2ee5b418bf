//! Age files: the bytes as they are, and as edits to a sound one, which then opens whole or not at
//! all.

#![no_main]

use std::sync::LazyLock;

use boustro::encryption::{EncryptedNote, Passphrase};

const NOTE: &[u8] = b"meet at noon";

/// With the least work factor, in armor and without.
static SOUND: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    let mut recipient = age::scrypt::Recipient::new("owl".into());
    recipient.set_work_factor(1);
    let armored = age::encrypt_and_armor(&recipient, NOTE).unwrap();
    [armored.into(), age::encrypt(&recipient, NOTE).unwrap()]
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = EncryptedNote::parse(bytes);
    let mut file = SOUND[bytes.len() % 2].clone();
    for &[kind, at, byte] in bytes.as_chunks().0 {
        let at = (usize::from(at) + 256 * usize::from(kind >> 7)).min(file.len());
        let end = file.len().min(at + usize::from(kind & 3));
        file.splice(at..end, (kind & 4 == 0).then_some(byte));
    }
    let passphrase = Passphrase::new("owl").unwrap();
    if let Ok(note) = EncryptedNote::parse(&file).and_then(|it| it.decrypt(&passphrase)) {
        assert_eq!(note, NOTE);
    }
});
