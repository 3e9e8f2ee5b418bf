//! A sharp enlargement only repeats lines of pixels. So each edge is in its exact place, even at a
//! pitch of less than two.

use std::ops::Range;

use super::{Axis, Lattice, Rectangle, SURE, rows, whole};
use crate::evidence::Candidate;
use crate::ir::{Grid, Raster, gcd};

/// The lattices of which `area` may be a sharp enlargement, the coarsest first.
/// The evidence is against reading each pixel as a cell.
pub(crate) fn repeats<Cell: Copy + Eq + Sync>(
    picture: &Raster<Cell>,
    area: &Rectangle,
) -> Vec<Candidate<Lattice>> {
    let Some(edges) = edges(picture, area) else { return Vec::new() };
    let lengths = area.each_ref().map(|pixels| pixels.len() as f64);
    // Some lines of any grid repeat. The more others do, the less it says that just these do.
    let bits = |it: Lattice, axis: usize| {
        let (cells, pixels) = (it.0[axis].cells, area[axis].len() as u32);
        let odds =
            |lines: u32| f64::from(lines) / (f64::from(lines) - edges[axis].len() as f64 - 0.5);
        (cells..pixels).map(|lines| odds(lines).log2()).sum::<f64>()
    };
    let weighed = |it| Candidate { reading: it, evidence: bits(it, 0) + bits(it, 1) };
    // Cells of whole pixels need not be square.
    let whole = Lattice([0, 1].map(|axis| {
        let length = area[axis].len() as u32;
        Axis::spanning(
            &area[axis],
            length / edges[axis].iter().fold(length, |it, &at| gcd(it, at as u32)),
        )
    }));
    let mut found = Vec::from_iter((0.01..1.6).contains(&whole.stretch()).then(|| weighed(whole)));
    // The side with more edges shows the pitch better. The other's was rounded to whole pixels.
    let (lead, other) = if edges[0].len() >= edges[1].len() { (0, 1) } else { (1, 0) };
    for rounds in [true, false] {
        let fit = |axis: usize, cells| fit(&area[axis], &edges[axis], cells, rounds);
        let counts = edges[lead].len() as u32 + 1..area[lead].len() as u32;
        let lattices = counts.filter_map(|cells| fit(lead, cells)).flat_map(|first| {
            let ideal = lengths[other] / first.pitch();
            let slack = (0.6 + 0.6 * ideal / f64::from(first.cells)) / first.pitch();
            let counts =
                (ideal - slack).ceil().max(1.0) as u32..=(ideal + slack).min(lengths[other]) as u32;
            let pair =
                move |second| Lattice(if lead == 0 { [first, second] } else { [second, first] });
            counts.filter_map(move |cells| fit(other, cells)).map(pair)
        });
        found.extend(lattices.take(4).map(weighed));
    }
    found.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
    found.dedup_by(|a, b| a.reading.size() == b.reading.size());
    let (best, pitch) =
        found.first().map_or((0.0, 1.0), |it| (it.evidence, it.reading.0[0].pitch()));
    for Candidate { reading, evidence } in &mut found {
        // Below two pixels a cell, runs of equal cells let a slightly coarser lattice fit by chance.
        let is_near = pitch < 2.0_f64.min(1.15 * reading.0[0].pitch()) && 2.0 * *evidence > best;
        let behind = (best - *evidence).min(if is_near { 3.0 } else { f64::MAX });
        *evidence = (best - SURE).clamp(-SURE / 2.0, SURE) - behind;
    }
    found.retain(|it| it.evidence > -2.0 * SURE);
    found
}

/// The squares of an enlargement by a whole factor, though a crop has cut through the outer ones.
pub(crate) fn cut_squares<Cell: Copy + Eq + Sync>(picture: &Raster<Cell>) -> Option<Lattice> {
    let area = whole(picture.size());
    let edges = edges(picture, &area)?;
    let gaps = edges.iter().flat_map(|it| it.array_windows().map(|[a, b]| (b - a) as u32));
    let side = Some(gaps.fold(0, gcd)).filter(|&side| side > 1)?;
    Some(Lattice([0, 1].map(|axis| {
        let cut = edges[axis].first().map_or(0, |&at| (side - at as u32 % side) % side);
        let cells = (cut + area[axis].end).div_ceil(side);
        Axis { start: -f64::from(cut), widths: [side.into(); 2], cells }
    })))
}

/// The columns and the rows of `area` that differ from the one before, unless it is plainly no enlargement.
fn edges<Cell: Copy + Eq + Sync>(
    picture: &Raster<Cell>,
    area: &Rectangle,
) -> Option<[Vec<u64>; 2]> {
    let mut is_edge = area.each_ref().map(|pixels| vec![false; pixels.len() - 1]);
    let mut above = None;
    for (y, row) in rows(picture, area).enumerate() {
        if above.replace(row) != Some(row) {
            is_edge[0].iter_mut().zip(row.array_windows()).for_each(|(it, [a, b])| *it |= a != b);
            is_edge[1][..y].last_mut().into_iter().for_each(|it| *it = true);
            // A photo is soon seen to be no enlargement.
            if y > 8 && !is_edge[0].contains(&false) && !is_edge[1][..y].contains(&false) {
                return None;
            }
        }
    }
    Some(is_edge.map(|it| Vec::from_iter((1..).zip(it).filter_map(|(at, it)| it.then_some(at)))))
}

/// So many cells, if each edge lies between two. To find the line to repeat, some programs round
/// and others truncate.
fn fit(pixels: &Range<u32>, edges: &[u64], cells: u32, rounds: bool) -> Option<Axis> {
    let (halves, length) = (u64::from(rounds), 2 * pixels.len() as u64);
    let place = |pixel: u64| (2 * pixel + halves) * u64::from(cells);
    // A pixel whose centre is exactly on an edge may have gone to either side.
    let is_between = |&at: &u64| (place(at - 1) - halves) / length < place(at) / length;
    let axis = Axis::spanning(pixels, cells);
    let start = axis.start + if rounds { 0.0 } else { 0.499 };
    edges.iter().all(is_between).then_some(Axis { start, ..axis })
}
