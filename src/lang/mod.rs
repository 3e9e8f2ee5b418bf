//! The built-in languages. Each is one folder, with all that is particular to it: its options, its
//! lexer and parser, its [`Unit`](crate::Unit), its analyses and its own backends.

mod arrows;
mod bf;
mod flex;
pub mod formatting;
mod image;
mod maze;
pub(crate) mod note;
mod ook;
mod rows;
mod script;
mod spelled;
mod words;

use crate::driver::{Backend, Language};

/// What a text and an image are read as when nothing says otherwise.
pub(crate) static DEFAULTS: [&Language; 2] = [&bf::LANGUAGE, &image::BRAINCOPTER];

pub(crate) static ALL: &[&Language] = &[
    &bf::LANGUAGE,
    &image::BRAINCOPTER,
    &image::BRAINLOLLER,
    &arrows::LANGUAGE,
    &flex::LANGUAGE,
    &maze::LANGUAGE,
    &note::LANGUAGE,
    &ook::LANGUAGE,
    &script::LANGUAGE,
    &words::LANGUAGE,
];

/// The backends that serve one language alone.
pub(crate) static BACKENDS: &[&[&dyn Backend]] = &[flex::BACKENDS];
