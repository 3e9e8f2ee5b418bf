//! The built-in backends.
//!
//! They import from `boustro`, as another crate's would, and `tests/backends.rs` builds this folder
//! outside the library. So whatever they do, any backend can.

#[cfg(all(feature = "asm", target_arch = "x86_64"))]
mod asm;
mod bf;
mod braincopter;
mod brainloller;
mod flexagon;
mod html;
mod ir;
mod ir_options;
mod json;
mod looks;
mod markup;
mod ook;
mod painted;
#[cfg(feature = "pdf")]
mod pdf;
mod positions;
mod scene;
mod stamp;
mod standalone;
mod strip;
mod svg;
pub(crate) mod text;
mod tokens;
mod transparency;

use boustro::Backend;

pub(crate) static ALL: &[&dyn Backend] = &[
    &braincopter::Braincopter,
    &brainloller::Brainloller,
    &text::ASCII,
    &text::UNICODE,
    &painted::Painted,
    &svg::Svg,
    &strip::Template,
    #[cfg(feature = "pdf")]
    &strip::PdfTemplate,
    &html::Page,
    &json::Json,
    &bf::Bf,
    &ook::Ook,
    &tokens::TokenList,
    &ir::PseudoCode,
    #[cfg(all(feature = "asm", target_arch = "x86_64"))]
    &asm::Assembly,
    &standalone::c::C,
    #[cfg(feature = "wasm")]
    &standalone::wasm::Wasm,
];
