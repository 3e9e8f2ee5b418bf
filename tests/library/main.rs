//! The public API, checked against the image crate's decoders and the formats' own definitions.

#![expect(clippy::unwrap_used, reason = "a failure here is a failed test")]

mod carriers;
mod dialects;
mod failures;
mod formats;
mod paths;
mod pictures;
mod rare_kinds;
mod recovery;
mod reports;
mod round_trip;
mod stages;

use boustro::{Canvas, Code, Error, Input, Module, Picture, Summary};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..Config::default() }
}

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Module, Error> {
    Module::read(Input::from_bytes(name, bytes))
}

fn read_as(language: &str, bytes: impl Into<Vec<u8>>) -> Result<Module, Error> {
    let mut options = boustro::ReadOptions::default();
    options.language = boustro::Language::named(language);
    boustro::Registry::default()
        .parse(Input::from_bytes("a", bytes), &options)
        .and_then(Module::new)
}

fn emit(module: &Module, backend: &str, canvas: Canvas) -> Result<(Vec<u8>, Summary), Error> {
    let mut out = Vec::new();
    let summary = module.compile(boustro::backend(backend).unwrap(), canvas, &mut out)?;
    Ok((out, summary))
}

fn hide(source: &str, carrier: &[u8]) -> Result<(Vec<u8>, Summary), Error> {
    let carrier = Picture::open(Input::from_bytes("carrier", carrier))?;
    emit(&read("source.bf", source)?, "braincopter", Canvas::Carrier(carrier))
}

fn commands(module: &Module) -> String {
    String::from_utf8(emit(module, "bf", Canvas::Natural).unwrap().0).unwrap().trim_end().into()
}

#[track_caller]
fn refusal<T>(result: Result<T, Error>) -> Code {
    match result {
        Err(error) => error.report().diagnostics()[0].code,
        Ok(_) => panic!("it was accepted"),
    }
}
