#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boustro_fuzz::exercise(Some("script"), bytes));
