//! Whether each gap between two rooms is open or has a wall.
//!
//! A wall is told by contrast: it is more like ink than the rooms beside it, all along its length. So
//! neither a faint wall nor a dark route misleads, since a route runs on into the rooms.

use std::ops::Range;

use super::probe::{Probe, THICK};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::picture::lattice::Rectangle;

/// A column or a row of posts and gaps.
struct Line<'p> {
    probe: &'p Probe<'p>,
    /// The axis that it crosses.
    axis: usize,
    index: u32,
    /// The cells along it that count.
    cells: &'p Range<u32>,
    /// The pixels across it that show its walls best.
    strip: Range<u32>,
}

/// The ink across a gap, at one place along it.
struct Section {
    middle: f64,
    sides: [f64; 2],
    /// Which of the two rooms are all ink, as a margin may be.
    is_solid: [bool; 2],
}

/// The contrast that a line's gaps may have.
struct Contrasts {
    /// Of its own walls, which all lie alike on the pixels and so are equally faint.
    own: f64,
    /// Of most walls.
    usual: f64,
    /// Of most open gaps, which have some on squared paper.
    open: f64,
}

pub(super) fn position(axis: usize, across: u32, along: u32) -> Position {
    if axis == 0 { Position { x: across, y: along } } else { Position { x: along, y: across } }
}

/// Decides the gaps in `part`, and returns the contrast of most walls on the axis where they have least.
pub(super) fn read(
    probe: &Probe<'_>,
    part: &Rectangle,
    cells: &mut Raster<Option<Terrain>>,
) -> f64 {
    read_across(probe, part, 0, cells).min(read_across(probe, part, 1, cells))
}

fn read_across(
    probe: &Probe<'_>,
    part: &Rectangle,
    axis: usize,
    cells: &mut Raster<Option<Terrain>>,
) -> f64 {
    let indices = part[axis].clone().step_by(2);
    let lines = Vec::from_iter(indices.map(|index| Line::new(probe, axis, index, &part[1 - axis])));
    let contrasts = Vec::from_iter(lines.iter().map(Line::contrasts));
    let own = Vec::from_iter(contrasts.iter().map(|it| usual_high(it.iter(), 0.5)));
    let usual = usual_high(own.iter(), 0.3);
    let is_open = |it: &&f64| (0.0..0.4 * usual).contains(*it);
    let open = usual_high(contrasts.iter().flatten().filter(is_open), 0.0);
    for (line, own) in lines.iter().zip(own) {
        for gap in line.gaps() {
            cells.set(
                position(axis, line.index, gap),
                line.verdict(gap, &Contrasts { own, usual, open }),
            );
        }
    }
    usual
}

/// The median of the values that are at least this share of the highest.
fn usual_high<'v>(values: impl Iterator<Item = &'v f64>, share: f64) -> f64 {
    let mut values = Vec::from_iter(values.copied());
    values.sort_by(f64::total_cmp);
    let low = values.partition_point(|it| *it < share * values[values.len() - 1]);
    values.get(low.midpoint(values.len())).copied().unwrap_or(0.0)
}

impl<'p> Line<'p> {
    /// The strip of a thin line is its strongest pixel or, along a margin of ink, the first from
    /// inside that is mostly ink.
    fn new(probe: &'p Probe<'p>, axis: usize, index: u32, cells: &'p Range<u32>) -> Self {
        let across = probe.lattice.0[axis];
        let whole = Self { probe, axis, index, cells, strip: across.around(index, 0.5, 0.15) };
        if across.widths[0] >= THICK || across.widths[1] < 1.5 {
            return whole;
        }
        let pixels =
            (across.place(index, 0.0) - 0.3) as u32..=(across.place(index, 1.0) + 0.3) as u32;
        let mut lines = pixels.map(|it| Self { strip: it..it + 1, ..whole });
        let is_inked = |line: &Self| line.mostly(|it| it.excess() > 0.55);
        let strength = |line: &Self| {
            let sum: f64 =
                line.middles().map(|it| it.excess().max(0.0) + it.contrast() / 8.0).sum();
            (1e3 * sum) as u64
        };
        let best = match [0, 1].map(|side| whole.mostly(|it| it.is_solid[side])) {
            [true, _] => lines.rfind(is_inked),
            [_, true] => lines.find(is_inked),
            _ => lines.max_by_key(strength),
        };
        best.unwrap_or(whole)
    }

    fn gaps(&self) -> impl Iterator<Item = u32> {
        self.cells.clone().skip(1).step_by(2)
    }

    /// `spot` is 0 for the gap's start, 1 for its middle and 2 for its end.
    fn section(&self, gap: u32, spot: usize) -> Section {
        let Self { probe, axis, index, .. } = *self;
        let (across, along) = (&probe.spots[axis], &probe.spots[1 - axis][gap as usize][spot]);
        let mean = |across: &Range<u32>| {
            let (across, along) = (across.clone(), along.clone());
            probe.mean(if axis == 0 { [across, along] } else { [along, across] })
        };
        let rooms = [index.max(2) - 1, (index + 1).min(across.len() as u32 - 2)];
        Section {
            middle: mean(&self.strip),
            sides: [mean(&across[rooms[0] as usize][2]), mean(&across[rooms[1] as usize][0])],
            is_solid: rooms.map(|room| probe.is_solid.cell(position(axis, room, gap))),
        }
    }

    /// A short gap has only a middle.
    fn sections(&self, gap: u32) -> impl Iterator<Item = Section> {
        let is_long = self.probe.lattice.0[1 - self.axis].widths[1] > 2.5;
        (if is_long { 0..3 } else { 1..2 }).map(move |spot| self.section(gap, spot))
    }

    /// The middle section of each gap that faces a room.
    fn middles(&self) -> impl Iterator<Item = Section> {
        self.gaps().map(|gap| self.section(gap, 1)).filter(|it| it.is_solid != [true; 2])
    }

    fn mostly(&self, test: impl Fn(&Section) -> bool) -> bool {
        self.middles().map(|it| if test(&it) { 1 } else { -1 }).sum::<i32>() > 0
    }

    /// Of each gap, where it has least.
    fn contrasts(&self) -> Vec<f64> {
        self.gaps()
            .map(|gap| self.sections(gap).map(|it| it.contrast()).fold(1.0, f64::min))
            .collect()
    }

    /// A gap is open if any section is clearly so. `None` if it could be either.
    fn verdict(
        &self,
        gap: u32,
        &Contrasts { own, usual, open: ruling }: &Contrasts,
    ) -> Option<Terrain> {
        let (noise, width) = (self.probe.noise, self.probe.lattice.0[self.axis].widths[0]);
        let is_faint = width < THICK && own > (0.3 * usual).max(0.75 * noise);
        let strength = if is_faint { own.min(usual) } else { usual };
        // Beside a route, it is not known how much of that a thin wall's pixel has.
        let smear = 0.8 * (1.0 - strength) + if width < 2.0 { 1.6 * noise } else { 0.0 };
        let (mut is_wall, mut is_unclear, mut bulges) = (false, false, Vec::new());
        for Section { middle, sides: [a, b], is_solid } in self.sections(gap) {
            // What the middle would have at least if the gap had a wall, and at most if it were open.
            let (wall, open, margin, slack) = if is_solid.contains(&true) {
                // A door into a margin of ink is only a notch, which smoothing half fills.
                let wall = (own + (1.0 - own) * a.midpoint(b)).max(0.5 * usual);
                let room = if is_solid[0] { b } else { a } * f64::from(is_solid != [true; 2]);
                (wall, room.max(wall - 0.4 * width.min(2.5)), noise, 0.0)
            } else {
                bulges.push(a.min(b));
                let wall = strength + (1.0 - strength) * a.min(b);
                (wall, a.max(b), noise.min(0.5 * strength), smear * (a - b).abs())
            };
            let (above, below) = (middle - open, wall - middle);
            if below > (margin + slack).max(1.6 * above) && above < noise + ruling {
                return Some(Floor);
            }
            is_wall |= above > (0.75 * margin).max(1.6 * below);
            is_unclear |= below > margin && above <= 1.6 * below;
        }
        // A dot that bulges into both rooms may lie in a door.
        let has_dot =
            matches!(bulges[..], [end, middle, _] if middle > (end + 0.25).clamp(0.4, 0.9));
        (is_wall && !is_unclear && !has_dot).then_some(Wall)
    }
}

impl Section {
    /// How far the middle is from the darker room towards full ink. A solid room does not count.
    fn excess(&self) -> f64 {
        let room =
            (0..2).filter(|&it| !self.is_solid[it]).map(|it| self.sides[it]).fold(0.0, f64::max);
        (self.middle - room) / (1.0 - room).max(0.2)
    }

    /// How far the middle is from the sides towards full ink, unless they are near that too.
    fn contrast(&self) -> f64 {
        let beside = self.sides[0].midpoint(self.sides[1]);
        if beside < 0.85 { (self.middle - beside) / (1.0 - beside) } else { 0.0 }
    }
}
