//! The built-in backends. `--emit`, its help and the choice by file name all read this list.

use super::{Backend, Bf, Braincopter, Painted, brainloller, html, json, strip, svg, text};

static BACKENDS: &[&dyn Backend] = &[
    &Braincopter,
    &brainloller::Brainloller,
    &text::ASCII,
    &text::UNICODE,
    &Painted,
    &svg::Svg,
    &strip::Template,
    &html::Page,
    &json::Json,
    &Bf,
];

/// Every built-in backend.
pub fn backends() -> &'static [&'static dyn Backend] {
    BACKENDS
}

/// The built-in backend that `--emit` knows by this name.
pub fn backend(name: &str) -> Option<&'static dyn Backend> {
    backends().iter().copied().find(|backend| backend.name() == name)
}

pub(crate) fn for_extension(extension: &str) -> Option<&'static dyn Backend> {
    backends().iter().copied().find(|backend| backend.extensions().contains(&extension))
}
