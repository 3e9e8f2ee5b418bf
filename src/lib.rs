//! A compiler from Brainfuck (BF) to Braincopter, the language that hides a program in the
//! colours of a picture. The same framework hosts a structured language, flexagon moves and mazes.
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
//! # The stages
//!
//! Those calls take every step at once. Each step is also public, from one value to the next, so
//! you can stop at any stage, look at it, or go on by another way.
//!
//! ```text
//! Input ─ parse ─▶ Parsed ─ check ─▶ Module ─▶ Balanced ─ lay out ─▶ Route ─ emit ─▶ bytes
//!   │                │                 │        │ ▲                    │
//!   ▼                ▼                 ▼        │ └────── trace ───────┘
//! tokens      a report, hovers        run       └─ optimise ─▶ Ir ─▶ statements
//! ```
//!
//! ## Read
//!
//! A [`Language`] gives every byte of a text to a [`Token`]. Parsing gives a value and findings, so
//! one pass reports every error, and an editor still gets answers about a broken text. A [`Source`]
//! turns a [`Span`] into lines and columns, or into a pixel.
//!
//! ```
//! use boustro::{Input, Language, Location, ReadOptions, Severity, TokenKind};
//!
//! let (bf, text) = (Language::named("bf").unwrap(), "echo ,[.,]\n]");
//! assert_eq!(bf.tokens(text).unwrap().next().unwrap().kind, TokenKind::Comment);
//!
//! let parsed = bf.parse(Input::from_bytes("cat.bf", text), &ReadOptions::default())?;
//! let report = parsed.check(Severity::Error);
//! let error = &report.diagnostics()[0];
//! let place = parsed.source().locate(error.labels()[0].span).start;
//! assert_eq!(place, Location { line: 2, column: 1 });
//! assert_eq!(error.fixes()[0].title, "Remove this `]`");
//! # Ok::<(), boustro::Error>(())
//! ```
//!
//! [`Module::new`] accepts a file that has no errors. Its [`program`](Module::program) is a flat
//! sequence of commands with one table of its loops, so a million nested brackets are no harder
//! than one. You can build one too.
//!
//! ```
//! use boustro::{Balanced, Command, Module, Program, Source, Span};
//!
//! let mut program = Program::new();
//! program.extend_from([Command::Open, Command::Decrement, Command::Close], Span { start: 0, end: 5 });
//! let program = Balanced::new(program)?;
//! assert_eq!(program.loops()[0].body(), 1..2);
//!
//! let module = Module::from_program(&Source::text("mine", "clear"), program);
//! module.run(Default::default(), std::io::empty(), std::io::sink())?;
//! # Ok::<(), boustro::Error>(())
//! ```
//!
//! ## Lay out, and trace
//!
//! A [`Layout`] folds a program into a [`Route`]: a [`Grid`] of instructions, and the path through
//! it. A photo has millions of cells, so a grid is a trait, and the serpentine computes a cell when
//! asked for it. [`trace`] follows any grid back to its program. Every command keeps its origin.
//!
//! ```
//! use boustro::{Heading, Input, Instruction, Layout, Module, Picture, Position, Span, trace};
//!
//! let program = Module::read(Input::from_bytes("cat.bf", ", [ . , ]"))?.program()?;
//! let mut carrier = Picture::generated("4x3".parse()?);
//! let route = Layout::named("compact").unwrap().lay_out(&program, &mut carrier)?;
//!
//! let turn = route.path().find(|step| step.instruction == Instruction::Clockwise).unwrap();
//! assert_eq!((turn.at, turn.leaving), (Position { x: 3, y: 0 }, Heading::South));
//! assert_eq!(route.grid().origin(Position { x: 2, y: 1 }), Some(Span::at(6)));
//! assert_eq!(trace(route.grid())?.ops(), program.ops());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! ## Optimise
//!
//! The [`optimiser`] module says what a program does, as assignments, loops and I/O. It is the input
//! of a backend that generates code.
//!
//! ## Debug
//!
//! [`Module::debug`] starts a [`debugger::Session`], which steps forwards and backwards.
//!
//! ## Emit
//!
//! A [`Backend`] writes a [`Compilation`], and asks its [`Job`] for the stages that it needs. One
//! that draws reads only a grid of [`Look`]s, and so serves every language. [`Module::from_route`]
//! has a route of your own written as it stands.
//!
//! ```
//! use boustro::{Canvas, Compilation, Input, Module, Pixel, backend};
//!
//! let cat = Module::read(Input::from_bytes("cat.bf", ",[.,]"))?;
//! let compilation = Compilation::new(&cat, Canvas::Sized("4x2".parse()?));
//! let (mut map, mut png) = (Vec::new(), Vec::new());
//! compilation.emit(backend("ascii").unwrap(), &mut map)?;
//! compilation.emit(backend("braincopter").unwrap(), &mut png)?;
//! assert_eq!(map, b", [ . v\nN ] , {\n");
//!
//! let image = Module::read(Input::from_bytes("cat.png", png))?;
//! let last = image.program()?.origin(4);
//! assert_eq!(image.source().pixel(last), Some(Pixel { x: 1, y: 1 }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Errors
//!
//! Whatever can fail returns an [`Error`]. It displays as one line, and holds a [`Report`], which
//! [renders](Report::render) itself for people or for programs. It is also a miette diagnostic, so
//! `?` in a `main` that returns `miette::Result` prints the source with its labels.
//!
//! ```
//! use boustro::{Input, Module};
//!
//! fn load() -> miette::Result<Module> {
//!     Ok(Module::read(Input::from_bytes("a.bf", "+["))?)
//! }
//! assert!(format!("{:?}", load().unwrap_err()).contains("the loop starts here"));
//! ```
//!
//! # Plug-ins
//!
//! [`Language::new`] with a [`Unit`], [`Layout::new`] and [`Backend`] make your own. Add them to a
//! [`Registry`] and hand that to `cli::main_with`, and they join the command line and the language
//! server, each with [the options that it declares](DeclaredOption). `examples/plugins.rs` does all of this.
//!
//! # Features
//!
//! `cli` is the binary, `lsp` its language server and `dap` its debug adapter. `native` runs BF as machine code, on x86-64
//! and AArch64. `asm`, `pdf` and `wasm` are the backends with those names, and `encryption` is the
//! module. All are on by default.
//!
//! The library opens no files and prints nothing. It works on the readers and writers it is given.

// Some of the core serves only the command line and the protocols. The default build finds dead code.
#![cfg_attr(not(all(feature = "dap", feature = "lsp")), allow(dead_code, unused_imports))]

// The built-in backends import by this name, as they would from another crate.
extern crate self as boustro;

mod back;
#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "dap")]
mod dap;
mod diagnostic;
mod dialect;
mod driver;
mod engine;
mod evidence;
mod flow;
mod framing;
mod hint;
mod input;
mod ir;
mod lang;
mod layout;
mod limits;
#[cfg(feature = "lsp")]
mod lsp;
#[cfg(feature = "cli")]
mod map;
pub mod optimiser;
mod picture;
mod printer;
mod registry;
mod seal;
#[cfg(test)]
mod testing;
mod trial;
pub mod wording;
mod workers;

pub use diagnostic::{
    Code, Diagnostic, Error, Findings, Fix, Format, Label, Location, Pixel, Report, Severity,
    Source, Span,
};
pub use dialect::Dialect;
pub use driver::{
    Assistant, Backend, BackendOption, Canvas, Compilation, CompileOptions, DeclaredOption,
    Emitted, Evaluator, Form, Job, Language, LanguageOption, Medium, Module, Parsed, Payload,
    ReadOptions, Summary, Token, TokenKind, Tokens, Unit, WrittenAs,
};
pub use engine::{Engine, MachineCode, RunOptions, debugger};
pub use input::{Folder, Input};
pub use ir::{
    Balanced, CellBits, Colour, Command, Drawing, Eof, Figure, Grid, Heading, Instruction, Look,
    Loop, Position, Program, Shape, Size, Style, TapeRule, scene,
};
pub use lang::formatting;
#[cfg(feature = "encryption")]
pub use lang::note::encryption;
pub use layout::{Layout, Route, Step, trace};
pub use picture::{Change, Compression, Encoding, ImageFormat, Picture, Pixels, Row};
pub use printer::printer;
pub use registry::{Registry, backend};
pub use seal::Note;
pub use wording::{printable, printable_json};

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../tests/release/front-page.md")]
#[doc = include_str!("../docs/library.md")]
struct Examples;

/// Serves `input` as an editor's messages, for the fuzzer.
#[cfg(feature = "fuzzing")]
pub fn serve_editor(input: Vec<u8>, output: &mut Vec<u8>) {
    let host = lsp::Host { registry: &Registry::default(), folder_of: |_| Folder::default() };
    lsp::serve(host, std::io::Cursor::new(input), output).expect("a vector takes any write");
}

/// Serves `input` as a debugger's messages, for the fuzzer. `open` stands in for the file system.
#[cfg(feature = "fuzzing")]
pub fn serve_debugger(
    input: Vec<u8>,
    open: fn(&std::path::Path) -> Result<Input, Error>,
    output: &mut Vec<u8>,
) {
    let host = dap::Host { registry: &Registry::default(), open, is_same_file: |a, b| a == b };
    dap::serve(host, std::io::Cursor::new(input), output).expect("a vector takes any write");
}
