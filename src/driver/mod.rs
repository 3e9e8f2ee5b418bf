//! What a language and a backend are, and the steps that join one to the other.
//!
//! ```text
//! Input ─ Language::parse ─▶ Parsed ─ Module::new ─▶ Module ─▶ Compilation ─ emit ─▶ Backend
//! ```

mod backend;
mod job;
mod language;
mod maze_options;
mod module;
mod options;
mod syntax;
mod unit;

pub use backend::{Backend, Emitted, Medium, Summary};
pub use job::{Compilation, Depiction, Job};
pub use language::{Language, Parsed, ReadOptions, WrittenAs};
pub use maze_options::{CellSize, MazeOptions, Show};
pub use module::Module;
pub use options::{BackendOption, Canvas, Carrier, CompileOptions};
pub use syntax::{Assistant, Token, TokenKind, Tokens};
pub use unit::{SourceGrid, Unit};
