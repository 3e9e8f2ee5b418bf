//! Brainloller's colours after a screen, a filter or a lossy format has changed them.
//!
//! Each colour is one of five hues, at full or half brightness. Both traits survive such changes.

use crate::dialect::{CellPair, Dialect};
use crate::ir::{Grid, Heading, Instruction, Position, Raster};
use crate::picture::Rgb;
use crate::picture::lattice::{self, Lattice};

/// How far a channel may stray within what counts as one colour.
const TOLERANCE: u8 = 56;

/// How much more [light] than most a dark cell may have, and a dark blue one. Blue is the dimmest hue, so
/// lossy formats can dim a `.` furthest.
const DARK_SPREADS: [u8; 2] = [48, 28];

/// The difference between the highest and the lowest channel, from which a colour has a hue.
const VIVID: u32 = 40;

/// What a colour may have been.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hue {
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

/// The highest channel and what has leaked into those that the hue lacks. Lossy formats blur hue far
/// more than brightness, so a cell that they have dimmed keeps most of this.
fn light(mut colour: Rgb) -> u8 {
    colour.sort_unstable();
    let [low, middle, high] = colour;
    high.saturating_add(low).saturating_add(if middle > low.midpoint(high) { low } else { middle })
}

#[inline]
pub(super) fn hue(colour: Rgb) -> Hue {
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

pub(super) fn are_alike(a: Rgb, b: Rgb) -> bool {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2])) <= TOLERANCE
}

/// The colour of each cell of a lattice, and the cell that it stands for. Smoothing spares only a
/// cell's middle, and JPEG only its mean, so the sample that leaves fewer cells in doubt counts.
pub(super) fn sample(picture: &Raster<Rgb>, lattice: Lattice) -> (Raster<Rgb>, Raster<CellPair>) {
    const MIDDLE: f64 = 0.15;
    /// The pixels at a cell's edge over which most JPEGs blur its hue.
    const RIM: f64 = 1.5;
    let wide = (0.5 - RIM / lattice.0[0].pitch().min(lattice.0[1].pitch())).min(0.35);
    let reaches = (wide > MIDDLE).then_some(wide).into_iter().chain([MIDDLE]);
    let samples = reaches.map(|it| lattice.sample(picture, it)).map(|it| (cells(&it), it));
    let doubts = |it: &Raster<CellPair>| it.cells().iter().filter(|it| it.is_near_miss()).count();
    let (cells, colours) = samples.min_by_key(|it| doubts(&it.0)).expect("the middle is tried");
    (colours, cells)
}

/// The cell that each colour stands for. A colour that is unlike the others of its cell, or is
/// between two cells, is a near miss.
fn cells(colours: &Raster<Rgb>) -> Raster<CellPair> {
    const NOP: u8 = Instruction::Nop as u8;
    let hues = colours.map_ref(|&it| hue(it));
    let all = || hues.cells().iter().zip(colours.cells());
    // Every program that prints has a bright cell.
    let vivid = all().filter(|(hue, _)| matches!(hue, Hue::Of(_)));
    let full = vivid.map(|(_, &colour)| u32::from(peak(colour))).max().unwrap_or(1);
    let number = |(hue, &colour): (&Hue, &Rgb)| match (*hue, 100 * u32::from(peak(colour))) {
        (Hue::Foreign, _) => NOP,
        (Hue::Of(bright), percent) if percent >= 80 * full => bright as u8,
        (Hue::Of(bright), percent) if percent < 70 * full => bright as u8 + 1,
        _ => CellPair::NEAR_MISS,
    };
    let mut by_cell = vec![Vec::new(); usize::from(CellPair::NEAR_MISS) + 1];
    all().for_each(|it| by_cell[usize::from(number(it))].push(*it.1));
    let usual: Vec<_> = by_cell.iter_mut().map(|colours| median(colours)).collect();
    // A cell that occurs once is always like itself, so dark ones are held to each other too.
    let is_dark = |number: u8| number % 2 == 1 && number < NOP;
    let darks = all().filter(|&it| is_dark(number(it)));
    let [dark, ..] = median(&mut Vec::from_iter(darks.map(|it| [light(*it.1); 3])));
    let cell = |it @ (_, &colour): (&Hue, &Rgb)| {
        let number = number(it);
        let spread = DARK_SPREADS[usize::from(number == Instruction::Input as u8)];
        let is_usual = are_alike(colour, usual[usize::from(number)])
            && !(is_dark(number) && light(colour).saturating_sub(dark) > spread);
        CellPair::new(NOP, if is_usual { number } else { CellPair::NEAR_MISS })
    };
    Raster::new(colours.size(), all().map(cell).collect())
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
