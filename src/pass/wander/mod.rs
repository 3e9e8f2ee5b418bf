//! The wander layout: the path that the carrier already almost spells.
//!
//! Every pixel holds one of the eleven cells before anything is hidden, so a turn, a NOP or the
//! next command is often free. The search looks for the path that changes the picture least.
//!
//! ```text
//! ──┐ ┌─┐   ┌───┐      The picture is ploughed in bands, as the serpentine ploughs it in rows.
//!   └─┘ └───┘   └─┐    Within a band the path may go up, down or forward, but never back.
//!     ┌───┐   ┌───┘    It therefore never meets itself, and the cheapest way to a pixel depends
//! ────┘   └───┘        only on the column before.
//! ```
//!
//! - [`plan`] cuts the picture into bands, as tall as the program leaves room for.
//! - [`sweep`] finds the cheapest way along a band, solving one [`column`](mod@column) at a time.
//! - [`pace`] picks the few counts of placed commands that are worth following, so time is linear.
//!
//! All of it is integer arithmetic on one thread, so the same input gives the same path.

mod band;
mod column;
mod costs;
mod history;
mod pace;
mod plan;
mod sweep;
mod tariff;
mod trail;

use std::sync::Arc;

use super::{Route, Serpentine, Walked};
use crate::picture::{Pixels, nearest};

/// The cheapest route found. That is the compact layout if the search cannot beat it.
pub(super) fn search(serpentine: Serpentine, pixels: Pixels<'_>) -> Box<dyn Route> {
    let wandered =
        plan::plough(serpentine.program(), pixels).map(|trail| Walked::new(Arc::new(trail)));
    let compact = serpentine.compact();
    match wandered {
        Some(route) if change(&route, pixels) < change(&compact, pixels) => Box::new(route),
        _ => Box::new(compact),
    }
}

/// The total change of a route that visits no pixel twice.
fn change(route: &dyn Route, pixels: Pixels<'_>) -> u64 {
    let (grid, mut total) = (route.grid(), 0);
    route.follow(&mut |at| total += u64::from(nearest::distance(pixels.colour(at), grid.cell(at))));
    total
}
