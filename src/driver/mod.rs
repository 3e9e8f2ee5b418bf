//! Joins a front end, the passes, and a backend or the engine.

mod canvas;
mod module;
mod suspicion;

pub use canvas::{Canvas, Carrier};
pub use module::{Module, Summary};
