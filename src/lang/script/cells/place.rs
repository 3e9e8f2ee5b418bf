//! Gives each frame a place on the tape: register allocation, where the cost is the head's way.
//!
//! Two cells share a place if their lifetimes do not meet. Each frame goes to the free place nearest to
//! the cells that the head comes from and goes to, and may be turned round to face them.

use std::collections::BTreeMap;

use boustro::Error;
use rustc_hash::FxHashMap;

use super::super::limits;
use super::lifetime::Lifetime;
use super::{Cell, Code, Op};

/// A frame that is wider than this, such as an array, would wall in what is placed after it.
const WIDE: usize = 6;

/// How often each frame is moved to what has become its best place.
const ROUNDS: usize = 2;

/// A longer program is placed in one round.
const MOST_FRAMES_MOVED: usize = 5000;

/// Where a frame's first cell is, and whether the others follow it to the right, 1, or the left, -1.
#[derive(Clone, Copy)]
struct Spot {
    start: i32,
    direction: i32,
}

#[derive(Default)]
struct Frame<'l> {
    first: Cell,
    width: usize,
    lifetimes: &'l [Lifetime],
    /// Each walk of the head between a cell of this frame and a cell of another.
    walks: Vec<(Cell, Cell)>,
    spot: Option<Spot>,
}

pub(super) struct Placement<'l> {
    frames: Vec<Frame<'l>>,
    frame_of: Vec<usize>,
    /// For each place, the last operation of each lifetime there, by its first.
    taken: FxHashMap<i32, BTreeMap<usize, usize>>,
    /// The place of cell 0 of the tape, and which way the tape runs from it.
    tape: Spot,
}

impl Spot {
    fn place(self, offset: usize) -> i32 {
        self.start + self.direction * offset as i32
    }
}

impl<'l> Placement<'l> {
    pub(super) fn new(code: &Code, lifetimes: &'l [Lifetime]) -> Result<Self, Error> {
        let mut this = Self::unplaced(code, lifetimes);
        let mut order = Vec::from_iter(
            (0..this.frames.len()).filter(|&it| !this.frames[it].lifetimes.is_empty()),
        );
        order.sort_by_key(|&it| {
            (
                this.frames[it].width > WIDE,
                this.frames[it].lifetimes.iter().map(|it| it.first).min(),
            )
        });
        let (mut latest, mut walked) = (0, 0);
        for &frame in &order {
            let (spot, cost) = this.best_spot(frame, latest);
            (latest, walked) = (spot.start, walked + cost);
            if let Some((_, origin)) = code.ops.get(this.frames[frame].lifetimes[0].first) {
                limits::check_commands(walked, origin.span)?;
            }
            this.occupy(frame, spot);
        }
        let rounds = if order.len() <= MOST_FRAMES_MOVED { ROUNDS } else { 0 };
        for _ in 0..rounds {
            for &frame in &order {
                let old = this.vacate(frame);
                this.occupy(frame, this.best_spot(frame, old).0);
            }
        }
        this.choose_tape(code);
        Ok(this)
    }

    fn unplaced(code: &Code, mut lifetimes: &'l [Lifetime]) -> Self {
        let (mut frames, mut frame_of) = (Vec::new(), Vec::new());
        for cells in &code.frames {
            let own;
            (own, lifetimes) =
                lifetimes.split_at(lifetimes.iter().take_while(|it| it.cell < cells.end).count());
            frame_of.resize(cells.end, frames.len());
            frames.push(Frame {
                first: cells.start,
                width: cells.len(),
                lifetimes: own,
                ..Frame::default()
            });
        }
        let mut head = None;
        for (op, _) in &code.ops {
            for cell in visits(op) {
                if let Some(from) =
                    head.replace(cell).filter(|&from| frame_of[from] != frame_of[cell])
                {
                    frames[frame_of[from]].walks.push((from, cell));
                    frames[frame_of[cell]].walks.push((cell, from));
                }
            }
        }
        Self {
            frames,
            frame_of,
            taken: FxHashMap::default(),
            tape: Spot { start: 0, direction: 1 },
        }
    }

    fn place(&self, cell: Cell) -> Option<i32> {
        let frame = &self.frames[self.frame_of[cell]];
        Some(frame.spot?.place(cell - frame.first))
    }

    /// With the spot comes the length of its walks. A frame with no walks yet stays near `fallback`.
    fn best_spot(&self, frame: usize, fallback: i32) -> (Spot, usize) {
        let Frame { first, width, lifetimes, ref walks, .. } = self.frames[frame];
        let placed = Vec::from_iter(
            walks
                .iter()
                .filter_map(|&(own, other)| Some(((own - first) as i32, self.place(other)?))),
        );
        let fits = |spot: &Spot| {
            lifetimes.iter().all(|it| self.is_free(spot.place(it.cell - first), it.first, it.last))
        };
        let mut best: Option<(Spot, usize)> = None;
        for direction in [1, -1].into_iter().take(width) {
            // The sum of the walks is least at the median, and grows on either side of it.
            let mut wishes =
                Vec::from_iter(placed.iter().map(|&(offset, place)| place - direction * offset));
            wishes.sort_unstable();
            let ideal = wishes.get(wishes.len() / 2).copied().unwrap_or(fallback);
            let cost = |start: i32| wishes.iter().map(|wish| wish.abs_diff(start) as usize).sum();
            // Ties go towards the middle, or a long program would creep away from its first variables.
            let inwards = if ideal > 0 { -1 } else { 1 };
            let mut is_open = [true; 2];
            for distance in 0.. {
                for (side, start) in
                    [ideal + inwards * distance, ideal - inwards * distance].into_iter().enumerate()
                {
                    let spot = Spot { start, direction };
                    is_open[side] =
                        is_open[side] && best.is_none_or(|(_, least)| cost(start) < least);
                    if is_open[side] && fits(&spot) {
                        (best, is_open[side]) = (Some((spot, cost(start))), false);
                    }
                }
                if is_open == [false; 2] {
                    break;
                }
            }
        }
        best.expect("the tape is endless")
    }

    fn is_free(&self, place: i32, first: usize, last: usize) -> bool {
        let latest = self.taken.get(&place).and_then(|taken| taken.range(..=last).next_back());
        latest.is_none_or(|(_, &end)| end < first)
    }

    fn occupy(&mut self, frame: usize, spot: Spot) {
        let frame = &mut self.frames[frame];
        frame.spot = Some(spot);
        for it in frame.lifetimes {
            self.taken
                .entry(spot.place(it.cell - frame.first))
                .or_default()
                .insert(it.first, it.last);
        }
    }

    /// Returns where the frame started.
    fn vacate(&mut self, frame: usize) -> i32 {
        let frame = &mut self.frames[frame];
        let spot = frame.spot.take().expect("it has been placed");
        for it in frame.lifetimes {
            self.taken.entry(spot.place(it.cell - frame.first)).or_default().remove(&it.first);
        }
        spot.start
    }

    /// The head starts on cell 0, so that is the end which is nearer to the first operation.
    fn choose_tape(&mut self, code: &Code) {
        let used =
            || self.taken.iter().filter(|(_, taken)| !taken.is_empty()).map(|(&place, _)| place);
        let (low, high) = (used().min().unwrap_or(0), used().max().unwrap_or(0));
        let first = code
            .ops
            .iter()
            .flat_map(|(op, _)| visits(op))
            .next()
            .and_then(|cell| self.place(cell))
            .unwrap_or(0);
        self.tape = if first - low <= high - first {
            Spot { start: low, direction: 1 }
        } else {
            Spot { start: high, direction: -1 }
        };
    }

    /// The cell's number on the tape, unless the cell is never used.
    pub(super) fn position(&self, cell: Cell) -> Option<usize> {
        let frame = &self.frames[self.frame_of[cell]];
        frame.lifetimes.binary_search_by_key(&cell, |it| it.cell).ok()?;
        Some(self.place(cell)?.abs_diff(self.tape.start) as usize)
    }

    /// Whether a cell's frame runs from right to left on the tape.
    pub(super) fn is_mirrored(&self, cell: Cell) -> bool {
        self.frames[self.frame_of[cell]]
            .spot
            .is_some_and(|spot| spot.direction != self.tape.direction)
    }

    /// Whether this cell of the tape is unused during the operation `at`, and so is zero.
    pub(super) fn is_spare(&self, position: usize, at: usize) -> bool {
        self.is_free(self.tape.place(position), at, at)
    }
}

/// The cells that the head goes to, in order.
fn visits(op: &Op) -> Vec<Cell> {
    match *op {
        Op::Move { from, to, .. } => vec![from, to, from],
        Op::Copy { from, to, via, .. } => vec![from, to, via, from, via, from, via],
        Op::Idiom(first, ref idiom) => vec![first + idiom.entry, first + idiom.exit],
        Op::Reserve(_) => Vec::new(),
        _ => op.cells().collect(),
    }
}
