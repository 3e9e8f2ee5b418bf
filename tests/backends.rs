//! The shared backends and the script language, compiled again outside the library. That this builds is
//! the test: they use only its public API.

#![expect(dead_code, reason = "nothing needs to run")]

#[path = "../src/back/mod.rs"]
mod back;
#[path = "../src/lang/script/mod.rs"]
mod script;
