//! A hexahexaflexagon: its strip of paper, and the states that it flexes through.
//!
//! A flex source gives a backend a `Vec<`[`Strip`]`>` as its [IR](crate::Job::ir).
//!
//! The strip's corners are numbered along it, so that triangle *k* has corners *k*, *k* + 1 and
//! *k* + 2. Folding brings together only corners whose numbers are equal modulo 3.
//!
//! ```
//! use boustro::flexagon::{Face, Move, State};
//!
//! let state = Face::Five.upright();
//! assert_eq!(state.way(), [Move::Right, Move::Up]);
//! assert_eq!(state.after(Move::Down).map(State::visible), Some(Face::Two));
//! ```

mod state;
mod strip;

pub use state::{Face, Move, State, tour};
pub(crate) use strip::{Lettering, Piece};
pub use strip::{Side, Strip};
