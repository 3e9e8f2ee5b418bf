//! The memory that a run takes. This is a program of its own, so that it can count every allocation.

use std::io;

use boustro::{Code, Input, Module, RunOptions};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[test]
fn a_huge_loop_is_not_compiled_for_a_few_steps() {
    let text = format!(",[{}]", ",[]".repeat(1_000_000));
    let (length, module) = (text.len(), Module::read(Input::from_bytes("a.bf", text)).unwrap());
    let mut options = RunOptions::default();
    (options.max_steps, options.eof) = (Some(1000), boustro::Eof::Zero);
    HEAP.reset_peak_usage();
    let report = module.run(options, &b"x"[..], io::sink()).map(drop).unwrap_err().report().clone();
    assert_eq!(report.diagnostics()[0].code, Code::STEP_LIMIT);
    assert!(HEAP.peak_usage() < 16 * length, "{}", HEAP.peak_usage());
}
