//! A run that can be stopped at any command, looked at, and taken backwards.
//!
//! A [`Session`] does no input or output of its own and starts no thread, so it serves an editor's
//! adapter and a web page alike. A session works on the BF of any language, and each command knows
//! where it came from: in an image, that is a pixel.
//!
//! ```
//! use boustro::debugger::{Direction, Event, Motion};
//! use boustro::{Input, Module};
//!
//! let module = Module::read(Input::from_bytes("a.bf", ",[->++<]>."))?;
//! let mut session = module.debug(Default::default())?;
//! assert!(matches!(session.go(Direction::Forwards, Motion::Continue), Event::NeedsInput));
//! session.give_input(b"!");
//! assert!(matches!(session.go(Direction::Forwards, Motion::Continue), Event::End));
//! assert_eq!(session.take_output(), b"B");
//!
//! // What last wrote the cell that was printed?
//! session.set_watchpoints([session.status().head]);
//! assert!(matches!(session.go(Direction::Backwards, Motion::Continue), Event::Watchpoint(1)));
//! assert_eq!((session.status().place.unwrap().start, session.cell(1)), (5, 65));
//! # Ok::<(), boustro::Error>(())
//! ```
//!
//! A run depends only on its input and on what was set by hand, so going back is restoring a snapshot
//! and replaying from there.

mod blocks;
mod breakpoints;
mod condition;
mod history;
pub(crate) mod observe;
pub(crate) mod profile;
mod replay;
mod session;
mod symbols;

pub use blocks::Trigger;
pub use breakpoints::Breakpoint;
pub(crate) use condition::Operand;
pub use condition::{Condition, HitCondition};
pub use session::{Direction, Event, Motion, Session, Status};
pub use symbols::{Row, Statement, Symbols, Variable};
