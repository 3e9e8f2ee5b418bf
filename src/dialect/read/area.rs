//! Where in a picture there may be Brainloller in inexact colours.

use std::ops::Range;

use super::palette::{Hue, are_alike, hue};
use crate::ir::{Grid, Instruction, Position, Raster};
use crate::picture::Rgb;
use crate::picture::lattice::{self, Rectangle};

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
    let hues = picture.map_ref(|&it| hue(it));
    let patches = Vec::from_iter(areas.iter().filter_map(|area| best_patch(&hues, area)));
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

/// Vivid pixels that touch.
struct Patch {
    bounds: Rectangle,
    pixels: usize,
    /// How many pixels have each of the five hues.
    hues: [usize; 5],
}

impl Patch {
    fn add(&mut self, Position { x, y }: Position, run: &[Hue]) {
        for (bounds, [start, end]) in
            self.bounds.iter_mut().zip([[x, x + run.len() as u32], [y, y + 1]])
        {
            *bounds = bounds.start.min(start)..bounds.end.max(end);
        }
        self.pixels += run.len();
        for hue in run {
            if let Hue::Of(bright) = hue {
                self.hues[*bright as usize / 2] += 1;
            }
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
        let is_varied = if is_row { hues >= 2 } else { hues >= 3 && variety >= pure.div_ceil(50) };
        (prints && is_varied && 2 * pure >= self.pixels).then_some(variety)
    }
}

/// A scanline flood fill, which makes the pixels that it has visited foreign.
fn best_patch(hues: &Raster<Hue>, area: &Rectangle) -> Option<Rectangle> {
    let (width, is_foreign) = (area[0].len(), |it: &Hue| *it == Hue::Foreign);
    let mut unseen = Vec::from_iter(lattice::rows(hues, area)).concat();
    let (mut pending, mut best) = (Vec::new(), None);
    for seed in 0..unseen.len() {
        if is_foreign(&unseen[seed]) {
            continue;
        }
        let (x, y) = ((seed % width) as u32, (seed / width) as u32);
        let mut patch = Patch { bounds: [x..x, y..y], pixels: 0, hues: [0; 5] };
        pending.push(seed);
        while let Some(at) = pending.pop() {
            let (x, y) = (at % width, at / width);
            let row = &mut unseen[y * width..][..width];
            if is_foreign(&row[x]) {
                continue;
            }
            let start = row[..x].iter().rposition(is_foreign).map_or(0, |it| it + 1);
            let end = row[x..].iter().position(is_foreign).map_or(width, |it| x + it);
            patch.add(Position { x: start as u32, y: y as u32 }, &row[start..end]);
            row[start..end].fill(Hue::Foreign);
            for y in [y.wrapping_sub(1), y + 1].into_iter().filter(|&it| it < area[1].len()) {
                let (first, line) = (y * width + start, &unseen[y * width..][start..end]);
                let starts_run =
                    |&x: &usize| !is_foreign(&line[x]) && (x == 0 || is_foreign(&line[x - 1]));
                pending.extend((0..line.len()).filter(starts_run).map(|x| first + x));
            }
        }
        if patch.variety() > best.as_ref().and_then(Patch::variety) {
            best = Some(patch);
        }
    }
    let bounds = best?.bounds;
    Some([0, 1].map(|it| area[it].start + bounds[it].start..area[it].start + bounds[it].end))
}
