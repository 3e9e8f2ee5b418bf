//! The built-in languages. Each is one module, with all that is particular to it: its lexer and
//! parser, its [`Unit`](crate::Unit), its lints and its help for editors.

mod arrows;
mod bf;
mod flex;
mod format;
mod image;
mod maze;
pub(crate) mod note;
mod ook;
mod rows;

use crate::driver::Language;

pub(crate) static ALL: &[&Language] = &[
    &bf::LANGUAGE,
    &image::BRAINCOPTER,
    &image::BRAINLOLLER,
    &arrows::LANGUAGE,
    &flex::LANGUAGE,
    &maze::LANGUAGE,
    &note::LANGUAGE,
    &ook::LANGUAGE,
];
