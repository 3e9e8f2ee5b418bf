//! Joins a front end, the passes, and a backend or the engine.

mod canvas;
mod layout;
mod module;
mod suspicion;

pub use canvas::{Canvas, Carrier};
pub use layout::Summary;
pub use module::Module;
