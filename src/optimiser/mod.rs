//! The optimised IR: what a program does, as assignments, loops and I/O.
//!
//! [`Ir::new`] makes the IR, and [`Ir::statements`] reads it. The engine runs the same IR, and the
//! `ir`, `c` and `wasm` backends are written against this module alone.
//!
//! ```
//! use boustro::optimiser::{Action, Ir, IrOptions};
//! use boustro::{Input, Module};
//!
//! let program = Module::read(Input::from_bytes("a.bf", ",[->+++<]>."))?.program()?;
//! let ir = Ir::new(&program, IrOptions::default())?;
//! assert_eq!(ir.to_string(), "read p[0]\np[1] = 3 * p[0]\np[0] = 0\nprint p[1]\np += 1\n");
//!
//! let last_write = ir.statements().filter(|it| matches!(it.action, Action::Write(_))).last();
//! assert_eq!(last_write.unwrap().commands, 10..11);
//! # Ok::<(), boustro::Error>(())
//! ```

mod accelerate;
mod algebra;
mod block;
mod bounds;
mod checkpoint;
mod closed_form;
mod cost;
mod count_steps;
mod dead_stores;
mod facts;
mod guards;
mod idioms;
mod inst;
mod left_edge;
mod offsets;
mod pipeline;
mod select;
mod select_zero;
mod simplify;
#[cfg(test)]
mod tests;
mod translate;
mod value;
mod verify;
mod view;

pub(crate) use block::{Block, Store};
pub(crate) use bounds::{Motion, Transfer, find_unguarded};
pub(crate) use checkpoint::Checkpoint;
pub(crate) use cost::Cost;
pub use inst::Ir;
pub(crate) use inst::{Guard, Inst, Io, Kind, Loop, Scan, Settings};
pub use pipeline::IrOptions;
pub(crate) use pipeline::{PASSES, Pass};
pub(crate) use value::{Node, NodeId, Operator, Term, Value, Values};
pub use view::{Action, BinaryOperator, Expression, Statement, Variable};
