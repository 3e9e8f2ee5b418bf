//! The built-in backends, compiled again outside the library. That this builds proves that they use
//! only its public API.

#![expect(clippy::unwrap_used, reason = "a failure here is a failed test")]

#[path = "../src/back/mod.rs"]
mod back;

use boustro::{Backend, Canvas, Input, Module};

fn emit(module: &Module, backend: &dyn Backend) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    module.compile(backend, Canvas::Sized("40x30".parse().unwrap()), &mut out).ok().map(|_| out)
}

#[test]
fn each_writes_the_same_bytes_from_outside() {
    let modules = [
        ("hello.bf", include_str!("../examples/hello.bf")),
        ("riddle.flex", include_str!("../examples/riddle.flex")),
    ]
    .map(|(name, text)| Module::read(Input::from_bytes(name, text)).unwrap());
    assert_eq!(back::ALL.len(), boustro::backends().len());
    for (&outside, &inside) in back::ALL.iter().zip(boustro::backends()) {
        let outputs = modules.each_ref().map(|module| emit(module, outside));
        assert!(outputs.iter().any(Option::is_some), "{}", outside.name());
        assert!(outputs == modules.each_ref().map(|it| emit(it, inside)), "{}", outside.name());
    }
}
