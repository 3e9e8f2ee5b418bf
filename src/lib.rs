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

// The built-in backends import by this name, as they would from another crate.
extern crate self as boustro;

mod back;
#[cfg(feature = "cli")]
pub mod cli;
mod diagnostic;
mod driver;
mod engine;
mod front;
mod input;
mod ir;
mod layout;
mod limits;
#[cfg(feature = "lsp")]
mod lsp;
mod pass;
mod picture;
mod registry;
#[cfg(test)]
mod testing;
mod wording;

pub use diagnostic::{
    Code, Diagnostic, Error, Findings, Fix, Format, Label, Location, Pixel, Report, Severity,
    Source, Span,
};
pub use driver::{
    Assistant, Backend, BackendOption, Canvas, Carrier, Compilation, CompileOptions, Depiction,
    Emitted, Job, Language, Medium, Module, Parsed, ReadOptions, SourceGrid, Summary, Token,
    TokenKind, Tokens, Unit, WrittenAs,
};
pub use engine::{CellBits, Engine, Eof, RunOptions, TapeRule};
pub use input::Input;
pub use ir::{
    Balanced, Colour, Command, Figure, Grid, Heading, Instruction, Look, Loop, Position, Program,
    Shape, Side, Size, SizeError, Strip, Style, Unbalanced,
};
pub use layout::{Layout, Route, Step, trace};
pub use pass::printer;
pub use picture::{Change, Compression, Encoding, ImageFormat, Picture, Pixels, Row};
pub use registry::{Registry, backend, backends};
pub use wording::printable;

/// Serves `input` as an editor's messages, for the fuzzer.
#[cfg(all(fuzzing, feature = "lsp"))]
pub fn serve_editor(input: Vec<u8>, output: &mut Vec<u8>) {
    lsp::serve(&Registry::default(), std::io::Cursor::new(input), output)
        .expect("a vector takes any write");
}
