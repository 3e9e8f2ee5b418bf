//! The script language, through the public API.

#![expect(clippy::unwrap_used, reason = "a failure here is a failed test")]

mod diagnostics;
mod differential;
mod limits;
mod model;
mod programs;
#[path = "../sweeps/random.rs"]
mod random;
mod tools;

use boustro::{Input, Language, Module, Parsed, ReadOptions};

fn parse(text: &str) -> Parsed {
    let input = Input::from_bytes("a.bfs", text);
    Language::named("script").unwrap().parse(input, &ReadOptions::default()).unwrap()
}

fn module(text: &str) -> Module {
    Module::new(parse(text)).unwrap()
}

fn output(text: &str, input: &[u8]) -> Vec<u8> {
    let mut output = Vec::new();
    module(text).run(Default::default(), input, &mut output).unwrap();
    output
}
