//! A compiler from Brainfuck (BF) to Braincopter, the language that hides a program in the
//! colours of a picture. The same IR hosts flexagon moves and mazes.
//!
//! ```
//! use boustro::{Canvas, Input, Module, RunOptions};
//!
//! let source = Module::read(Input::from_bytes("a.bf", "++++++++[>++++++++<-]>+."))?;
//! let braincopter = boustro::backend("braincopter").unwrap();
//! let mut png = Vec::new();
//! source.compile(braincopter, Canvas::Sized("64x48".parse()?), &mut png)?;
//!
//! let image = Module::read(Input::from_bytes("a.png", png))?;
//! let mut output = Vec::new();
//! image.run(RunOptions::default(), std::io::empty(), &mut output)?;
//! assert_eq!(output, b"A");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The IR
//!
//! Code takes two shapes on its way through the compiler.
//!
//! A [`Program`] is a flat sequence of operations. BF's loops nest, but its program is no tree:
//! the brackets stay in the sequence, and a type records that they balance. Every pass is then a
//! plain loop, and a million nested brackets are no harder than one.
//!
//! A [`Grid`] is a rectangle of cells. A photo has millions, so a grid is a trait, and most grids
//! compute a cell when asked for it. A *layout* pass folds a `Program<Command>` into a
//! `Grid<Instruction>` whose path spells it, and *tracing* follows any such grid back to its
//! program.
//!
//! ```text
//! bf ────────────────────────────▶ Program<Command> ─▶ run, bf
//! flex ─▶ Program<Move> ───┬ print ──▲  │     ▲
//! maze ─▶ Grid<Terrain> ───┤        layout  trace
//!                          │           ▼     │
//! image, arrows ───────────┼─────▶ Grid<Instruction> ─▶ braincopter, brainloller
//!                          ▼           │
//!                      Grid<Look> ◀────┘
//!                          └─▶ ascii, unicode, svg, picture, json, html
//! ```
//!
//! Flex and mazes use the same two shapes with their own contents. Whatever prints a known result
//! can become a program that prints it, and whatever can be drawn becomes a grid of [`Look`]s. So a
//! backend is written once, and serves every language.
//!
//! Both shapes know the [`Span`] that each element came from, through every pass, so a fault
//! found while laying out or running is shown at its character or its pixel.
//!
//! # Where to start
//!
//! - [`Module`] reads an [`Input`], and compiles or runs it.
//! - [`Backend`] is an output format. [`backend`] finds a built-in one, and you can write your own.
//! - [`Report`] holds the diagnostics of a file, and renders them for people or for programs.
//!
//! # Features
//!
//! `cli` is the binary, `lsp` its language server, and `native` runs BF as x86-64 machine code.
//! All are on by default. A library user needs at most `native`.
//!
//! The library opens no files and prints nothing. It works on the readers and writers it is given.

// Some of the core serves only the command line or the language server.
#![cfg_attr(not(feature = "lsp"), allow(dead_code, unused_imports))]

mod assist;
mod back;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod diagnostic;
mod driver;
mod engine;
mod front;
mod input;
mod ir;
mod limits;
mod lint;
#[cfg(feature = "lsp")]
mod lsp;
mod pass;
mod picture;
#[cfg(test)]
mod testing;
mod wording;

pub use back::registry::{backend, backends};
pub use back::{Backend, Change, Emitted, Job, Medium};
pub use diagnostic::{
    Code, Diagnostic, Error, Findings, Fix, Format, Label, Location, Pixel, Report, Severity,
    Source, Span,
};
pub use driver::{Canvas, Carrier, CompileOptions, Module, Summary};
pub use engine::options::*;
pub use front::{Language, ReadOptions};
pub use input::Input;
pub use ir::{
    Balanced, Command, Grid, Instruction, Look, Loop, Position, Program, Size, SizeError,
    Unbalanced,
};
pub use pass::Layout;
pub use picture::{Compression, ImageFormat};

/// Serves `input` as an editor's messages, for the fuzzer.
#[cfg(all(fuzzing, feature = "lsp"))]
pub fn serve_editor(input: Vec<u8>, output: &mut Vec<u8>) {
    lsp::serve(std::io::Cursor::new(input), output).expect("a vector takes any write");
}
