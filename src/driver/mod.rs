//! The driver: what a language and a backend are, and the steps from a language to a backend.
//!
//! ```text
//! Input ─ Language::parse ─▶ Parsed ─ Module::new ─▶ Module ─▶ Compilation ─ emit ─▶ Backend
//! ```

mod assistant;
mod backend;
mod declared;
mod language;
mod module;
mod unit;

pub use assistant::{Assistant, Token, TokenKind, Tokens};
pub use backend::{
    Backend, BackendOption, Canvas, Compilation, CompileOptions, Emitted, Job, Medium, Summary,
};
pub use declared::DeclaredOption;
pub use language::{Language, LanguageOption, Parsed, ReadOptions, WrittenAs};
pub(crate) use language::{cut_utf16, split_bracket, unmarked_utf16};
pub use module::Module;
pub use unit::{Evaluator, Form, Payload, Unit};
