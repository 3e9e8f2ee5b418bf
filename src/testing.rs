//! What the unit tests share.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{Balanced, Input, Module};

/// The same cases on every run.
pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub(crate) fn program(text: &str) -> Balanced {
    Module::read(Input::from_bytes("a.bf", text)).unwrap().program().unwrap()
}
