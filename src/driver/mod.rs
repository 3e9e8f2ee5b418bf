//! Joins a front end, the passes, and a backend or the engine.

mod analysis;
mod canvas;
mod comparison;
mod dialect;
mod layout;
mod module;
mod options;
mod pipeline;
mod subject;

pub(crate) use analysis::Analysis;
pub use canvas::{Canvas, Carrier};
pub(crate) use comparison::Comparison;
pub use module::Module;
pub use options::{CompileOptions, Summary};
pub(crate) use pipeline::Pipeline;
