//! The backends that show a [`Drawing`](boustro::Drawing).

mod html;
mod json;
mod looks;
pub(crate) mod markup;
mod painted;
pub(crate) mod scene;
pub(crate) mod svg;
mod text;
pub(crate) mod typeface;

pub(super) static ALL: &[&dyn boustro::Backend] = &[
    &text::ASCII,
    &text::UNICODE,
    &painted::BACKEND,
    &svg::BACKEND,
    &html::BACKEND,
    &json::BACKEND,
];
