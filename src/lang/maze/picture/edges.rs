//! Where walls start and end in a picture, and the grids that this suggests.
//!
//! In a maze of rooms every post is a wall. So along any row of pixels, a wall starts only at the
//! near side of a column of posts, and ends only at its far side, however thin or thick it is.

use std::ops::Range;

use crate::ir::{Grid, Raster};
use crate::lang::maze::Terrain;
use crate::picture::lattice::{self, Rectangle};

/// For each place between two pixels along one axis, how many lines enter a wall there, and how
/// many leave one.
pub(super) struct Edges {
    pixels: Range<u32>,
    entering: Vec<u32>,
    leaving: Vec<u32>,
}

impl Edges {
    /// The edges across and the edges down.
    pub(super) fn of(picture: &Raster<Terrain>, area: &Rectangle) -> [Self; 2] {
        let [mut across, mut down] = area.clone().map(|pixels| {
            let counts = || vec![0; pixels.len() - 1];
            Self { entering: counts(), leaving: counts(), pixels: pixels.clone() }
        });
        let enters = |from: &Terrain, to: &Terrain| {
            u32::from((*from != Terrain::Wall) & (*to == Terrain::Wall))
        };
        let rows = picture.rows().skip(area[1].start as usize).take(area[1].len());
        let rows = rows.map(|row| &row[area[0].start as usize..area[0].end as usize]);
        for row in rows.clone() {
            let counts = across.entering.iter_mut().zip(&mut across.leaving);
            for ((entering, leaving), (left, right)) in counts.zip(row.iter().zip(&row[1..])) {
                *entering += enters(left, right);
                *leaving += enters(right, left);
            }
        }
        for (y, (above, below)) in rows.clone().zip(rows.skip(1)).enumerate() {
            down.entering[y] = above.iter().zip(below).map(|(a, b)| enters(a, b)).sum();
            down.leaving[y] = above.iter().zip(below).map(|(a, b)| enters(b, a)).sum();
        }
        [across, down]
    }

    /// Whether many lines of pixels all but repeat the one before, and several others do not.
    fn are_sparse(&self) -> bool {
        let mut changes: Vec<_> =
            self.entering.iter().zip(&self.leaving).map(|(a, b)| u64::from(a + b)).collect();
        let is_flat = |change: &&u64| **change == 0;
        let inner = changes.iter().take_while(is_flat).count()
            ..changes.len() - changes.iter().rev().take_while(is_flat).count();
        let changes = changes.get_mut(inner).unwrap_or_default();
        changes.sort_unstable();
        let (least, rest) = changes.split_at((3 * changes.len()).div_ceil(10));
        let sum = |changes: &[u64]| changes.iter().sum::<u64>();
        rest.iter().filter(|&&change| change > 0).count() >= 3 && 9 * sum(least) < sum(rest)
    }

    fn ends(&self) -> [f64; 2] {
        [self.pixels.start, self.pixels.end].map(f64::from)
    }

    fn sides(&self, share: f64) -> Option<Sides> {
        let [mut near, mut far] = [&self.entering, &self.leaving].map(|it| self.peaks(it, share));
        let (first, last) = (*far.first()?, *near.last()?);
        near.retain(|&place| place > first);
        far.retain(|&place| place < last);
        (first < last).then_some(Sides { near, far })
    }

    /// The borders of cells that are all about as wide as the shortest step from edge to edge.
    pub(super) fn equal_cells(&self, share: f64) -> Option<Vec<f64>> {
        let both: Vec<_> = self.entering.iter().zip(&self.leaving).map(|(a, b)| a + b).collect();
        let [start, end] = self.ends();
        let places = [&[start], &self.peaks(&both, share)[..], &[end]].concat();
        filled(&places, least(places.array_windows().map(|[a, b]| b - a))?)
    }

    /// The middle of each run of places that count.
    fn peaks(&self, counts: &[u32], share: f64) -> Vec<f64> {
        let floor = share * f64::from(counts.iter().copied().max().unwrap_or(0));
        let places: Vec<_> = (self.pixels.start + 1..)
            .zip(counts)
            .map(|(at, &count)| (f64::from(at), f64::from(count)))
            .collect();
        let runs = places.split(|&(_, count)| count <= floor).filter(|run| !run.is_empty());
        let middle = |run: &[(f64, f64)]| {
            run.iter().map(|(at, count)| at * count).sum::<f64>()
                / run.iter().map(|(_, count)| count).sum::<f64>()
        };
        runs.map(middle).collect()
    }
}

/// The sides of the walls along one axis, from the first floor to the last. Neither list is empty.
struct Sides {
    near: Vec<f64>,
    far: Vec<f64>,
}

impl Sides {
    /// How thick the inner walls are, if any shows both its sides.
    fn thickness(&self) -> Option<f64> {
        least(self.near.iter().filter_map(|&near| next(&self.far, near)))
    }

    fn rooms(&self) -> impl Iterator<Item = f64> + Clone {
        self.far.iter().filter_map(|&far| next(&self.near, far))
    }

    /// Removes and returns the outer ends of doors into a dark margin. Such an end is less than a
    /// pitch from the next side that faces the same way.
    fn take_doors(&mut self, thickness: f64) -> [Option<f64>; 2] {
        let pitch = least(self.rooms()).unwrap_or(0.0) + thickness;
        let is_door = |[from, to]: [f64; 2]| pitch - (to - from) > (0.1 * pitch).max(1.0);
        let Self { near, far } = self;
        let has_first = far.first_chunk().is_some_and(|&it| it[1] < near[0] && is_door(it));
        let has_last =
            near.last_chunk().is_some_and(|&it| it[0] > far[far.len() - 1] && is_door(it));
        [has_first.then(|| far.remove(0)), has_last.then(|| near.remove(near.len() - 1))]
    }
}

/// The walls that the edges show along one axis, the two outer ones included.
pub(super) struct Walls {
    sides: Sides,
    /// From one wall to the next, as the shortest steps suggest.
    pitch: Option<f64>,
    doors: [Option<f64>; 2],
    /// The ends of the picture along this axis.
    ends: [f64; 2],
}

impl Walls {
    /// The walls across and down. An edge counts if it is more than `share` of the longest edge.
    pub(super) fn of([across, down]: &[Edges; 2], share: f64) -> Option<[Self; 2]> {
        let sides = [across.sides(share)?, down.sides(share)?];
        let own = sides.each_ref().map(Sides::thickness);
        let thinnest = own.into_iter().flatten().reduce(f64::min);
        // If no wall crosses an axis, what lies between two sides includes rooms.
        let inner = own.map(|own| {
            thinnest.map(|least| own.filter(|&it| it < 2.0 * least + 1.0).unwrap_or(least))
        });
        let [columns, rows] = sides;
        Some([Self::new(columns, inner[0], across.ends()), Self::new(rows, inner[1], down.ends())])
    }

    /// `inner` is the thickness of the inner walls.
    fn new(mut sides: Sides, inner: Option<f64>, ends @ [start, end]: [f64; 2]) -> Self {
        let doors = inner.map_or([None; 2], |it| sides.take_doors(it));

        // The outer walls may be thicker than the others, or be part of a dark margin.
        let (first, last) = (sides.far[0], sides.near[sides.near.len() - 1]);
        let outer = (first - start).min(end - last);
        let thickness = inner.map_or(outer, |it| it.min(outer + 1.0));
        sides.near.insert(0, first - thickness);
        sides.far.push(last + thickness);

        let both = [&sides.near, &sides.far];
        let gaps = both.into_iter().flat_map(|it| it.array_windows().map(|[a, b]| b - a));
        let rooms = sides.rooms().map(|room| room + thickness).filter(|&it| it > 1.3 * thickness);
        Self { pitch: least(gaps.chain(rooms)), sides, doors, ends }
    }

    /// The places at which walls and rooms meet, with both ends of the maze, if walls and rooms
    /// alternate. `pitch` is from one wall to the next, if that is known.
    pub(super) fn borders(&self, pitch: Option<f64>) -> Option<Vec<f64>> {
        let Self { ref sides, doors, ends: [start, end], .. } = *self;
        let pitch = pitch.or(self.pitch).filter(|&pitch| pitch >= 2.0)?;
        let (mut near, mut far) = (filled(&sides.near, pitch)?, filled(&sides.far, pitch)?);
        (near.len() == far.len()).then_some(())?;
        for (place, door) in [near.first_mut()?, far.last_mut()?].into_iter().zip(doors) {
            *place = door.unwrap_or(*place);
        }
        let places = near.into_iter().zip(far).flat_map(<[f64; 2]>::from);
        let places: Vec<_> = places.map(|place| place.clamp(start, end)).collect();
        places.is_sorted_by(|a, b| a + 0.5 < *b).then_some(places)
    }
}

/// How far it is to the first of `places` after `from`.
fn next(places: &[f64], from: f64) -> Option<f64> {
    Some(places.get(places.partition_point(|&place| place <= from))? - from)
}

/// The mean of the lengths that are about as short as the shortest. Rounding to pixels makes them
/// differ.
fn least(lengths: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let shortest = lengths.clone().reduce(f64::min)?;
    let alike = lengths.filter(|&length| length <= (1.4 * shortest).max(shortest + 1.0));
    Some(alike.clone().sum::<f64>() / alike.count() as f64)
}

/// `places`, and those that are missing because no wall ends there. Each gap is divided separately,
/// so the pitch may drift, but a gap must be near a whole number of pitches.
fn filled(places: &[f64], pitch: f64) -> Option<Vec<f64>> {
    let mut all = Vec::new();
    for &[from, to] in places.array_windows() {
        let parts = ((to - from) / pitch).round().max(1.0);
        let step = (to - from) / parts;
        ((step - pitch).abs() * parts.sqrt() <= (0.35 * pitch).max(1.0)).then_some(())?;
        all.extend((0..parts as u32).map(|part| from + step * f64::from(part)));
    }
    all.extend(places.last());
    Some(all)
}

/// Whether walls start and end at so few rows and columns that a cell must be several pixels.
pub(super) fn looks_enlarged(picture: &Raster<Terrain>) -> bool {
    /// Three edges a side need this many pixels. A thinner picture would also have more counts
    /// than cells.
    const SHORTEST_SIDE: u32 = 8;
    let size = picture.size();
    size.width().min(size.height()) >= SHORTEST_SIDE
        && Edges::of(picture, &lattice::whole(size)).iter().all(Edges::are_sparse)
}
