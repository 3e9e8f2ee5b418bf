//! Brainloller's colours after a screen, a filter or a lossy format has changed them.
//!
//! Each colour is one of five hues, at full or half brightness. Both traits survive such changes.

use std::ops::Range;

use crate::dialect::{CellPair, Dialect};
use crate::ir::{Grid, Heading, Instruction, Position, Raster};
use crate::picture::Rgb;
use crate::picture::lattice::{self, Lattice, Rectangle};

/// How far a channel may stray within what counts as one colour.
const TOLERANCE: u8 = 56;

/// The difference between the highest and the lowest channel, from which a colour has a hue.
const VIVID: u32 = 40;

/// What a colour may have been.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Hue {
    /// Grey or magenta.
    Foreign,
    /// Between two hues, or nearly grey.
    Unclear,
    /// The hue of this bright cell, and of the dark cell that has the next number.
    Of(Instruction),
}

/// The highest channel.
fn peak([red, green, blue]: Rgb) -> u8 {
    red.max(green).max(blue)
}

#[inline]
fn hue(colour: Rgb) -> Hue {
    let (high, low) = (u32::from(peak(colour)), u32::from(colour[0].min(colour[1]).min(colour[2])));
    if high - low < VIVID {
        return Hue::Foreign;
    }
    // Each channel must be in the top or the bottom two fifths of the range.
    let full = |channel: usize, fifths: u32| {
        u8::MAX * u8::from(5 * (u32::from(colour[channel]) - low) >= fifths * (high - low))
    };
    let pure = |fifths| [full(0, fifths), full(1, fifths), full(2, fifths)];
    match CellPair::of(pure(3)).cell(Dialect::Brainloller) {
        _ if pure(3) != pure(2) || high - low < VIVID + 16 || 5 * low > 3 * high => Hue::Unclear,
        Instruction::Nop => Hue::Foreign,
        bright => Hue::Of(bright),
    }
}

fn are_alike(a: Rgb, b: Rgb) -> bool {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2])) <= TOLERANCE
}

/// The colour of each cell of a lattice, and the cell that it stands for. Smoothing spares only a
/// cell's middle, and JPEG only its mean, so the sample that leaves fewer cells in doubt counts.
pub(super) fn sample(picture: &Raster<Rgb>, lattice: Lattice) -> (Raster<Rgb>, Raster<CellPair>) {
    let reaches = [0.35, 0.15].into_iter().skip(usize::from(lattice.0[0].pitch() < 4.0));
    let samples = reaches.map(|it| lattice.sample(picture, it)).map(|it| (cells(&it), it));
    let doubts = |it: &Raster<CellPair>| it.cells().iter().filter(|it| it.is_near_miss()).count();
    let (cells, colours) =
        samples.min_by_key(|it| doubts(&it.0)).expect("the middle is always tried");
    (colours, cells)
}

/// The cell that each colour stands for. A colour that is unlike the others of its cell, or is
/// between two cells, is a near miss.
fn cells(colours: &Raster<Rgb>) -> Raster<CellPair> {
    const NOP: u8 = Instruction::Nop as u8;
    // Every program that prints has a bright cell.
    let vivid = colours.cells().iter().filter(|&&colour| matches!(hue(colour), Hue::Of(_)));
    let full = vivid.map(|&colour| u32::from(peak(colour))).max().unwrap_or(1);
    let number = |colour: Rgb| match hue(colour) {
        Hue::Foreign => NOP,
        Hue::Unclear => CellPair::NEAR_MISS,
        Hue::Of(bright) => match 100 * u32::from(peak(colour)) / full {
            80.. => bright as u8,
            ..70 => bright as u8 + 1,
            _ => CellPair::NEAR_MISS,
        },
    };
    let mut by_cell = vec![Vec::new(); usize::from(CellPair::NEAR_MISS) + 1];
    colours.cells().iter().for_each(|&colour| by_cell[usize::from(number(colour))].push(colour));
    let usual: Vec<_> = by_cell.iter_mut().map(|colours| median(colours)).collect();
    let cell = |&colour: &Rgb| {
        let number = number(colour);
        let is_usual = are_alike(colour, usual[usize::from(number)]);
        CellPair::new(NOP, if is_usual { number } else { CellPair::NEAR_MISS })
    };
    colours.map_ref(cell)
}

/// The cell that this is if red and blue have changed places.
pub(super) fn exchanged(&pair: &CellPair) -> CellPair {
    let colour = pair.cell(Dialect::Brainloller).brainloller();
    colour.map_or(pair, |[red, green, blue]| CellPair::of([blue, green, red]))
}

fn median(colours: &mut [Rgb]) -> Rgb {
    std::array::from_fn(|channel| match colours.len() {
        0 => 0,
        count => colours.select_nth_unstable_by_key(count / 2, |it| it[channel]).1[channel],
    })
}

/// The parts of a picture that may be all of a Brainloller image: what a plain border holds, and
/// the most varied patch of Brainloller's colours. Empty if the picture has no such patch.
pub(super) fn areas(picture: &Raster<Rgb>) -> Vec<Rectangle> {
    let (size, corner) = (picture.size(), picture.cells()[0]);
    let inside = |may_stray: fn(Rgb) -> bool| {
        lattice::inside_lines(size, |line| {
            let most = line.len() / 16;
            let strays = line.map(|at| picture.cell(at)).filter(|&it| !are_alike(it, corner));
            strays.enumerate().all(|(count, it)| count < most && may_stray(it))
        })
    };
    // Lossy formats leave stray pixels near an edge. Vivid ones are more likely a sparse path.
    let mut areas = vec![lattice::whole(size)];
    areas.extend(inside(|colour| !matches!(hue(colour), Hue::Of(_))));
    areas.extend(inside(|_| true));
    areas.dedup();
    let patches = areas.iter().filter_map(|area| best_patch(picture, area));
    let patches: Vec<_> = patches.collect();
    if patches.is_empty() {
        return Vec::new();
    }
    for patch in patches {
        areas.extend(Some(patch).filter(|patch| !areas.contains(patch)));
    }
    areas
}

/// Whether one of the five hues gives way to another at once, along a line as long as the area is
/// narrow. In a photo they blend.
pub(super) fn has_sharp_edges(picture: &Raster<Rgb>, [columns, rows]: &Rectangle) -> bool {
    let hue_at = |x, y| {
        let is_inside = columns.contains(&x) && rows.contains(&y);
        is_inside
            .then(|| hue(picture.cell(Position { x, y })))
            .filter(|it| matches!(it, Hue::Of(_)))
    };
    let is_edge = |&(x, y): &(u32, u32)| {
        // The pixel on an edge may be a blend.
        let ahead = || [hue_at(x + 2, y), hue_at(x, y + 2)];
        hue_at(x, y).is_some_and(|own| ahead().into_iter().flatten().any(|it| it != own))
    };
    let pixels = rows.clone().flat_map(|y| columns.clone().map(move |x| (x, y)));
    pixels.filter(is_edge).nth(2 * columns.len().min(rows.len())).is_some()
}

/// Whether some cells just outside a lattice have one of the five hues, as where it cuts a path.
/// If nearly all are vivid, that is a border.
pub(super) fn goes_on_beside(picture: &Raster<Rgb>, lattice: Lattice) -> bool {
    let hues = Vec::from_iter(lattice.surroundings(picture).flatten().map(hue));
    hues.iter().any(|it| matches!(it, Hue::Of(_)))
        && 8 * hues.iter().filter(|&&it| it == Hue::Foreign).count() > hues.len()
}

/// Whether a cell of colour `own` holds, off its middle, what no blend with its neighbour or the border
/// gives. Many do if the lattice is too coarse.
pub(super) fn is_mixed(picture: &Raster<Rgb>, lattice: Lattice, own: Rgb, at: Position) -> bool {
    /// More than lossy compression adds.
    const SLACK: u8 = 72;
    let [columns, rows] = lattice.0;
    Heading::ALL.into_iter().any(|side| {
        let [right, down] = <[i32; 2]>::from(side.offset()).map(f64::from);
        let [found, beside] = [
            [columns.near(at.x, 0.8 * right), rows.near(at.y, 0.8 * down)],
            [columns.around(at.x, 0.5 + right, 0.15), rows.around(at.y, 0.5 + down, 0.15)],
        ]
        .map(|pixels| lattice::mean(picture, pixels));
        (0..3).any(|it| {
            let blend = own[it].midpoint(beside[it]);
            found[it].abs_diff(found[it].clamp(own[it].min(blend), own[it].max(blend))) > SLACK
        })
    })
}

/// Vivid pixels that touch.
struct Patch {
    bounds: Rectangle,
    pixels: usize,
    /// How many pixels have each of the five hues.
    hues: [usize; 5],
}

impl Patch {
    fn add(&mut self, at: Position, hue: Hue) {
        let stretch = |range: &Range<u32>, at: u32| range.start.min(at)..range.end.max(at + 1);
        self.bounds = [stretch(&self.bounds[0], at.x), stretch(&self.bounds[1], at.y)];
        self.pixels += 1;
        if let Hue::Of(bright) = hue {
            self.hues[bright as usize / 2] += 1;
        }
    }

    /// How many pixels have one of the hues but the commonest, if the patch could be a program. One
    /// that prints has blue, or red in its place, and few pixels between hues. It has three hues
    /// unless it is one row.
    fn variety(&self) -> Option<usize> {
        let pure = self.hues.iter().sum::<usize>();
        let (variety, hues) =
            (pure - self.hues.iter().max()?, self.hues.iter().filter(|&&it| it > 0).count());
        let prints = [Instruction::Output, Instruction::Right]
            .iter()
            .any(|&it| self.hues[it as usize / 2] > 0);
        let [width, height] = self.bounds.each_ref().map(Range::len);
        let is_row = width.max(height) >= 10 * width.min(height);
        let is_varied = if is_row { hues >= 2 } else { hues >= 3 && 50 * variety >= pure };
        (prints && is_varied && 2 * pure >= self.pixels).then_some(variety)
    }
}

fn best_patch(picture: &Raster<Rgb>, [columns, rows]: &Rectangle) -> Option<Rectangle> {
    let size = picture.size();
    let (mut is_seen, mut pending, mut best) = (vec![false; size.area()], Vec::new(), None);
    let mut enter = |at: Position, pending: &mut Vec<(Position, Hue)>| {
        if columns.contains(&at.x) && rows.contains(&at.y) && !is_seen[size.index(at)] {
            is_seen[size.index(at)] = true;
            let hue = hue(picture.cell(at));
            pending.extend((hue != Hue::Foreign).then_some((at, hue)));
        }
    };
    for seed in rows.clone().flat_map(|y| columns.clone().map(move |x| Position { x, y })) {
        enter(seed, &mut pending);
        if pending.is_empty() {
            continue;
        }
        let bounds = [seed.x..seed.x + 1, seed.y..seed.y + 1];
        let mut patch = Patch { bounds, pixels: 0, hues: [0; 5] };
        while let Some((at, hue)) = pending.pop() {
            patch.add(at, hue);
            Heading::ALL.into_iter().for_each(|heading| enter(at.step(heading), &mut pending));
        }
        if patch.variety() > best.as_ref().and_then(Patch::variety) {
            best = Some(patch);
        }
    }
    best.map(|patch| patch.bounds)
}
