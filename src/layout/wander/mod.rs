//! The wander layout: the path that the carrier already almost spells.
//!
//! Every pixel holds one of the eleven cells before anything is hidden, so a turn, a NOP or the
//! next command is often free. The search looks for the path that changes the picture least.
//!
//! ```text
//! ──┐ ┌─┐   ┌───┐      The path crosses the picture in bands, as the serpentine does in rows.
//!   └─┘ └───┘   └─┐    Within a band it may go up, down or forward, but never back.
//!     ┌───┐   ┌───┘    So the path never meets itself, and the cheapest way to a pixel depends
//! ────┘   └───┘        only on the column before.
//! ```
//!
//! This file plans the bands, and [`search`] finds the cheapest path along each band. A taller band
//! offers more paths but holds few more commands, so bands are as tall as the remaining rows allow.
//! Each band must leave room to finish with a plain serpentine, or is retried at half the height.
//!
//! A band starts with the command after the last of the band before, so the searches go in turn.
//! Other threads backtrack through the bands that are done, which is half of the work. The search
//! uses only integer arithmetic, so the same input gives the same path on any number of threads.

mod band;
mod column;
mod costs;
mod schedule;
mod search;
#[cfg_attr(
    any(target_arch = "x86_64", target_arch = "aarch64"),
    expect(unsafe_code, reason = "vector instructions")
)]
mod vector;

use std::iter;
use std::sync::mpsc::TrySendError::{Disconnected, Full};
use std::sync::{Mutex, PoisonError, mpsc};

use super::{Layout, Route, serpentine};
use crate::diagnostic::Error;
use crate::ir::{Balanced, Heading, Instruction, Position, Size};
use crate::picture::{Picture, Pixels, nearest};
use crate::workers;
use band::{Band, Crossing};
use schedule::Schedule;
use search::{BandSearch, Path, Trace};

pub(crate) static WANDER: Layout = Layout::new(
    "wander",
    "The path that changes the picture least, found by search",
    serpentine::capacity,
    fold,
);

/// The cheapest route found, which is the compact layout if the search finds nothing cheaper.
fn fold(program: &Balanced, carrier: &mut Picture) -> Result<Route, Error> {
    let compact = serpentine::COMPACT.lay_out(program, carrier)?;
    let Some(path) = find_path(program, carrier)? else { return Ok(compact) };
    let found = route_of(program, path, carrier.size())?;
    Ok(if change(&found, carrier)? < change(&compact, carrier)? { found } else { compact })
}

/// Neither kind of path visits a pixel twice.
fn change(route: &Route, carrier: &mut Picture) -> Result<u64, Error> {
    let pixels = carrier.top(Position::rows_to(route.path().map(|step| step.at)))?;
    let distances = route.path().map(|it| nearest::distance(pixels.colour(it.at), it.instruction));
    Ok(distances.map(u64::from).sum())
}

/// Only the rows that the path reaches are stored.
fn route_of(program: &Balanced, path: Path, size: Size) -> Result<Route, Error> {
    let top = Size::new(size.width(), Position::rows_to(path.iter().map(|&(at, _)| at)))?;
    let mut cells = vec![Instruction::Nop; top.area()];
    path.into_iter().for_each(|(at, cell)| cells[top.index(at)] = cell);
    Ok(Route::from_cells(program, top, cells)?.extended_to(size))
}

/// The most rows in a band. Twice as many would save under 1% of the change, in twice the time.
const TALLEST: usize = 128;

/// A band has at most one row for this many commands left, or crossing the band would take NOPs.
const COMMANDS_PER_ROW: usize = 8;

/// Backtracking through a band takes about as long as searching it, so more workers would wait.
const MOST_WORKERS: usize = 3;

/// Where the next band starts, and how much of the program is left for it.
struct Planner {
    picture: Size,
    corner: Position,
    forward: Heading,
    placed: usize,
    remaining: usize,
}

/// Returns `None` if some band cannot be crossed. Only the rows of the bands are decoded.
fn find_path(program: &Balanced, carrier: &mut Picture) -> Result<Option<Path>, Error> {
    let (size, ops, path) = (carrier.size(), program.ops(), Mutex::new(Path::new()));
    let count = workers::count_for(size.height() as usize).saturating_sub(1).min(MOST_WORKERS);
    let (sender, receiver) = mpsc::sync_channel::<Trace>(count);
    let receiver = Mutex::new(receiver);
    let backtrack = |search: &mut BandSearch<'_>, trace: Trace| {
        let part = search.backtrack(&trace);
        path.lock().unwrap_or_else(PoisonError::into_inner).extend(part);
    };
    let backtrack_all = |search: &mut BandSearch<'_>| {
        while let Some(trace) = receiver.lock().ok().and_then(|it| it.recv().ok()) {
            backtrack(search, trace);
        }
    };
    let work = || backtrack_all(&mut BandSearch::new(ops));
    let is_found = workers::run(count, work, |_| {
        let (mut search, mut planner) = (BandSearch::new(ops), Planner::new(size, ops.len()));
        loop {
            let pixels = carrier.top(planner.corner.y + planner.tallest() as u32)?;
            let Some(trace) = planner.cross_band(&mut search, &pixels) else { return Ok(false) };
            let is_last = trace.end.leaves_picture;
            // If the workers are behind, or there are none, this thread does their work.
            if let Err(Full(trace) | Disconnected(trace)) = sender.try_send(trace) {
                backtrack(&mut search, trace);
            }
            if is_last {
                drop(sender);
                backtrack_all(&mut search);
                return Ok::<_, Error>(true);
            }
        }
    })?;
    Ok(is_found.then(|| path.into_inner().unwrap_or_else(PoisonError::into_inner)))
}

/// How many commands a hundred columns of a band take at little extra cost.
fn commands_per_100_columns(rows: usize) -> usize {
    match rows {
        ..=2 => 85,
        3 => 90,
        4..8 => 115,
        _ => 140,
    }
}

impl Planner {
    fn new(picture: Size, remaining: usize) -> Self {
        Self { picture, corner: Position::TOP_LEFT, forward: Heading::East, placed: 0, remaining }
    }

    /// Searches the next band, and moves on to where its path ends.
    fn cross_band(&mut self, search: &mut BandSearch<'_>, pixels: &Pixels) -> Option<Trace> {
        let crossing = if self.corner.y == 0 { Crossing::Forward(0) } else { Crossing::Down };
        let halved = |&rows: &usize| (rows > 1).then_some(rows / 2);
        let trace = iter::successors(Some(self.tallest()), halved)
            .find_map(|rows| search.search(crossing, &self.schedule(self.band(rows)), pixels))?;
        let Trace { band, end, .. } = trace;
        self.corner = band.position(band.columns - 1, band.rows);
        self.forward = self.forward.reversed();
        (self.placed, self.remaining) = (end.placed, self.placed + self.remaining - end.placed);
        Some(trace)
    }

    fn width(&self) -> usize {
        self.picture.width() as usize
    }

    fn rows_left(&self) -> usize {
        (self.picture.height() - self.corner.y) as usize
    }

    /// The columns from here to the edge ahead.
    fn columns_ahead(&self) -> usize {
        let x = self.corner.x as usize;
        if self.forward == Heading::East { self.width() - x } else { x + 1 }
    }

    /// The columns that the rest of the program takes in bands this tall.
    fn columns_needed(&self, rows: usize) -> usize {
        (self.remaining as u64 * 100).div_ceil(commands_per_100_columns(rows) as u64) as usize
    }

    /// Whether the last band turned before it got to the edge.
    fn is_returning(&self) -> bool {
        self.columns_ahead() < self.width()
    }

    fn tallest(&self) -> usize {
        let most = (self.remaining / COMMANDS_PER_ROW).clamp(4, TALLEST).min(self.rows_left());
        let fits = |&rows: &usize| self.bands_left(rows) * rows <= self.rows_left();
        (2..=most).rev().find(fits).unwrap_or(1)
    }

    /// How many bands this tall it takes to finish near an edge of the picture.
    fn bands_left(&self, rows: usize) -> usize {
        let whole = self.columns_needed(rows).div_ceil(self.width());
        let is_along_an_edge = self.corner.y == 0 || rows == self.rows_left();
        if self.is_returning() || (whole <= 1 && is_along_an_edge) { 1 } else { whole.max(2) }
    }

    /// The next band. A path that ends mid-picture needs many NOPs to reach an edge, so the last
    /// two bands split the remaining commands: one heads inwards, and the other returns to the
    /// edge.
    fn band(&self, rows: usize) -> Band {
        let turns_early = self.bands_left(rows) == 2 && 2 * rows <= self.rows_left();
        let half = self.columns_needed(rows) / 2 + 2;
        let columns =
            if turns_early { half.min(self.columns_ahead()) } else { self.columns_ahead() };
        Band { corner: self.corner, forward: self.forward, columns, rows }
    }

    fn schedule(&self, band: Band) -> Schedule {
        let rows_below = self.rows_left() - band.rows;
        let is_outward = band.columns < self.columns_ahead();
        let paces_to_goal = self.is_returning() || is_outward;
        let bands =
            if paces_to_goal { self.bands_left(band.rows) } else { self.rows_left() / band.rows };
        // The next row is only as long as this band, unless this band ends at an edge.
        let next_row = if is_outward { band.columns } else { self.width() };
        let room_below = match rows_below.checked_sub(1) {
            Some(further) => {
                next_row.saturating_sub(2) + further * self.width().saturating_sub(2) + 1
            }
            None => 0,
        };
        Schedule {
            band,
            start: self.placed,
            goal: self.placed + self.remaining.div_ceil(bands),
            minimum: self.placed + self.remaining.saturating_sub(room_below),
            paces_to_goal,
            has_next: rows_below > 0,
        }
    }
}
