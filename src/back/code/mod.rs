//! The backends that write a source's tokens, its commands or its optimised IR.

#[cfg(all(feature = "asm", target_arch = "x86_64"))]
mod asm;
mod bf;
mod ir_options;
mod ook;
mod positions;
mod pseudo_code;
mod standalone;
mod tokens;

pub(super) static ALL: &[&dyn boustro::Backend] = &[
    &bf::BACKEND,
    &ook::BACKEND,
    &tokens::BACKEND,
    &pseudo_code::BACKEND,
    #[cfg(all(feature = "asm", target_arch = "x86_64"))]
    &asm::BACKEND,
    &standalone::c::BACKEND,
    #[cfg(feature = "wasm")]
    &standalone::wasm::BACKEND,
];
