//! A maze of equal cells, any of which may be a wall, as in a game's level.

use super::plan::Plan;
use super::tones::{Inks, distance};
use crate::evidence::Candidate;
use crate::ir::{Grid, Heading, Position, Raster};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::picture::Rgb;
use crate::picture::lattice::{self, Lattice};

/// What speaks for a maze if its corridors are one cell wide and fork, and against it otherwise.
const NARROW: f64 = 10.0;

/// The plans with cells of `side` pixels, or of any size.
pub(super) fn plans(inks: &Inks<'_>, side: Option<f64>) -> Vec<Candidate<Plan>> {
    let (ink, tones) = (&inks.pure, inks.tones);
    let pixels = ink.map_ref(|&[it]| if it < 128 { Floor } else { Wall });
    let area = lattice::inside_border(ink.size(), |at| pixels.cell(at) == Floor);
    let mut lattices =
        area.filter(|_| side != Some(1.0)).map_or(Vec::new(), |it| lattice::equal(ink, &it, side));
    // A line that happens to repeat is no sign of an enlargement.
    lattices.retain(|it| {
        it.reading.0.iter().all(|axis| axis.pitch() > 1.4) && (it.evidence > 0.0 || side.is_some())
    });
    lattices.iter_mut().for_each(|it| it.reading = with_margin(&pixels, it.reading));
    if side.is_some() || !looks_enlarged(&pixels) {
        let reading = Lattice::pixels(&lattice::whole(ink.size()));
        lattices.push(Candidate { reading, evidence: 0.0 });
    }
    let read = |Candidate { reading: lattice, evidence }: Candidate<Lattice>| {
        let pitch = lattice.0[0].pitch();
        side.is_none_or(|side| (pitch / side - 1.0).abs() < 0.06).then_some(())?;
        // Smoothing reaches the middle of a small cell.
        let clear = if lattice.is_pixels() || pitch >= 6.0 { 32 } else { 90 };
        let cells = lattice.sample(ink, 0.15).map(|[it]| {
            if it < clear { Some(Floor) } else { (it > u8::MAX - clear).then_some(Wall) }
        });
        let plan = Plan { tones, lattice, cells };
        let terrain = plan.terrain();
        let (misfit, is_enlarged) = (misfit(&pixels, lattice), looks_enlarged(&terrain));
        let is_maze = !is_enlarged && has_forking_corridors(&terrain);
        // Cells of a few pixels fit any picture, even one whose real cells were missed.
        let is_real = side.is_some() || pitch >= 4.0 || is_maze || misfit == 0.0 && !is_enlarged;
        let evidence = evidence / 3.0 + pitch.log2() / 2.0 + if is_maze { NARROW } else { -NARROW };
        (is_real && misfit < 0.08 && !has_thin_walls(inks.picture, &plan))
            .then_some((Candidate { reading: plan, evidence }, misfit))
    };
    let plans = Vec::from_iter(lattices.into_iter().filter_map(read));
    // Smoothing leaves some misfit in any lattice, so only what is more than the least counts.
    let coarse = plans.iter().filter(|(it, _)| !it.reading.lattice.is_pixels());
    let least = coarse.map(|it| it.1).fold(1.0, f64::min);
    let weighed =
        |(it, misfit): (Candidate<Plan>, f64)| it.plus(-400.0 * (misfit - least).max(0.0));
    plans.into_iter().map(weighed).collect()
}

/// The share of the pixels that are unlike the middle of their cells.
fn misfit(pixels: &Raster<Terrain>, lattice: Lattice) -> f64 {
    let [columns, rows] = [0, 1].map(|index| {
        let (axis, side) = (lattice.0[index], lattice::whole(pixels.size())[index].end);
        let middle = |pixel: u32| {
            let cell = ((f64::from(pixel) + 0.5 - axis.start) / axis.pitch()).floor();
            let middle = (axis.place(cell as u32, 0.5) as u32).min(side - 1);
            (0.0..f64::from(axis.cells)).contains(&cell).then_some((pixel, middle))
        };
        Vec::from_iter((0..side).step_by(side as usize / 512 + 1).filter_map(middle))
    });
    let at = |x, y| pixels.cell(Position { x, y });
    let count =
        |row: &(u32, u32)| columns.iter().filter(|it| at(it.0, row.0) != at(it.1, row.1)).count();
    rows.iter().map(count).sum::<usize>() as f64 / (columns.len() * rows.len()).max(1) as f64
}

/// A margin of floor is left out, unless no outer wall sets it apart.
fn with_margin(pixels: &Raster<Terrain>, lattice: Lattice) -> Lattice {
    let (size, sides) = (lattice.size(), lattice::whole(pixels.size()));
    let middles = size.border().map(|at| lattice.pixel(at, 0.5));
    let gaps = middles.filter(|&at| pixels.size().contains(at) && pixels.cell(at) == Floor);
    let widened = |index: usize| {
        let axis = lattice.0[index];
        let margins = [axis.start, f64::from(sides[index].end) - axis.place(axis.cells, 0.0)];
        axis.widened(margins.map(|it| (it / axis.pitch() + 0.2) as u32))
    };
    if 4 * gaps.count() <= size.border().count() { lattice } else { Lattice([0, 1].map(widened)) }
}

/// Whether some of the edges between equal cells have a line, and others have none. The cells are
/// then the rooms of a maze, of which a route fills some. Outlines would be on all edges.
fn has_thin_walls(colours: &Raster<Rgb>, Plan { lattice, cells, .. }: &Plan) -> bool {
    let (Lattice([columns, rows]), size) = (*lattice, cells.size());
    let is_inner = |at: &Position| {
        at.x > 0 && columns.pitch() >= 6.0 && cells.cell(*at) == cells.cell(at.step(Heading::West))
    };
    let has_line = |Position { x, y }| {
        let colour = |pixels| lattice::mean(colours, [pixels, rows.near(y, 0.0)]);
        let middle = colour(columns.near(x, 0.0));
        columns.around(x, 0.0, 0.3).any(|it| distance(colour(it..it + 1), middle) > 52.0)
    };
    [Wall, Floor].into_iter().any(|terrain| {
        let lines = Vec::from_iter(
            size.positions()
                .filter(is_inner)
                .filter(|&at| cells.cell(at) == Some(terrain))
                .map(has_line),
        );
        (lines.len() / 8 + 1..lines.len() * 7 / 8).contains(&lines.iter().filter(|&&it| it).count())
    })
}

/// Whether a fair share of the runs of floor are one cell long, and the floor is no mere path.
fn has_forking_corridors(cells: &Raster<Terrain>) -> bool {
    let runs =
        || cells.rows().flat_map(|row| row.split(|&it| it == Wall)).filter(|it| !it.is_empty());
    let is_floor = |at| cells.size().contains(at) && cells.cell(at) == Floor;
    let is_fork = |&at: &Position| {
        is_floor(at) && Heading::ALL.iter().filter(|&&it| is_floor(at.step(it))).count() == 3
    };
    6 * runs().filter(|run| run.len() == 1).count() >= runs().count()
        && cells.size().positions().filter(is_fork).nth(2).is_some()
}

/// Whether many columns and rows all but repeat the one before, and several others do not.
fn looks_enlarged(cells: &Raster<Terrain>) -> bool {
    let mut across = vec![0; cells.size().width() as usize - 1];
    for row in cells.rows() {
        across
            .iter_mut()
            .zip(row.array_windows())
            .for_each(|(sum, [a, b])| *sum += usize::from(a != b));
    }
    let changes =
        |(above, below): (&[_], &[_])| above.iter().zip(below).filter(|(a, b)| a != b).count();
    let down = cells.rows().zip(cells.rows().skip(1)).map(changes).collect();
    [across, down].into_iter().all(|mut changes: Vec<usize>| {
        changes.truncate(changes.iter().rposition(|&it| it > 0).map_or(0, |last| last + 1));
        changes.drain(..changes.iter().position(|&it| it > 0).unwrap_or(0));
        changes.sort_unstable();
        let (least, rest) = changes.split_at((3 * changes.len()).div_ceil(10));
        rest.iter().filter(|&&it| it > 0).count() >= 3
            && 9 * least.iter().sum::<usize>() < rest.iter().sum()
    })
}
