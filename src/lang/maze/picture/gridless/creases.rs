//! Creases and the paper's ruling: the faint lines that are no walls.
//!
//! A wall ends where the maze does, or has a gap. A crease runs on with none, from one side of a frame
//! round the maze to another. It may bow a little, as paper does in a photo.

use super::ink::quantile;
use crate::ir::scene::{Point, distance, towards};
use crate::ir::{Grid, Position, Raster, Size};
use crate::lang::maze::blob::Blob;
use crate::picture::lattice::Rectangle;

/// How far each frame is from the maze, in corridors. An end that is hidden on one may show on the other.
const MARGINS: [f32; 2] = [2.0, 1.0];

/// How much more ink than the paper a crease has at least.
const LEAST: u8 = 3;

/// Each pair of ends is tried, so only so many of the darkest count.
const MOST_ENDS: usize = 512;

/// A crease may lie in any of these lanes, which are side by side along its chord and half a corridor to each side.
const LANES: usize = 17;
const MIDDLE: usize = LANES / 2;

/// A crease is a little darker in some places than in most.
const UNEVEN: f32 = 1.25;

pub(super) struct Paper<'p> {
    pub(super) ink: &'p Raster<u8>,
    /// Whether each pixel is clear of the maze's walls.
    pub(super) is_clear: &'p Raster<bool>,
    /// A corridor's.
    pub(super) width: f32,
}

struct Crease {
    /// A quarter of a corridor apart.
    points: Vec<Point>,
    /// The axis that it is more nearly parallel to.
    axis: usize,
    /// How much it swerves and fades.
    cost: f32,
}

impl Paper<'_> {
    /// Takes the ink of each crease that crosses `maze` out of `cores`, which is the ink that is clear of its walls.
    pub(super) fn iron(&self, cores: &mut Raster<u8>, maze: &Blob) {
        for margin in MARGINS {
            self.iron_across(maze.grown((margin * self.width) as u32, cores.size()), cores);
        }
    }

    fn iron_across(&self, [columns, rows]: Rectangle, cores: &mut Raster<u8>) {
        let Ok(size) = Size::new(columns.len() as u32, rows.len() as u32) else { return };
        let frame =
            size.border().map(|at| Position { x: columns.start + at.x, y: rows.start + at.y });
        let frame = Vec::from_iter(frame.map(|at| (self.ink.cell(at), at)));
        let bare = quantile(frame.iter().map(|it| it.0).collect(), 0.25);
        let ends = peaks(&frame, bare, 2 * self.lane() as usize);
        let ends = Vec::from_iter(ends.filter(|it| self.is_clear.cell(it.1)).take(MOST_ENDS));

        let is_within = |[x, y]: Point| {
            [(&columns, x), (&rows, y)].iter().all(|(range, it)| {
                (range.start as f32 + self.width / 4.0..range.end as f32 - self.width / 4.0)
                    .contains(it)
            })
        };
        let pairs = (0..ends.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
        let mut creases = Vec::from_iter(pairs.filter_map(|pair| {
            let chord = pair.map(|it| ends[it].1.point());
            is_within(towards(chord[0], chord[1], 0.5)).then_some(())?;
            self.traced(chord, bare, ends[pair[0]].0)
        }));
        // A path that swerves from one crease to the next then finds no ink left.
        creases.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        creases.iter().for_each(|it| self.subtract(it, bare, cores));
    }

    /// The width of a lane.
    fn lane(&self) -> f32 {
        (self.width / (LANES - 1) as f32).max(1.0)
    }

    /// The straightest path along a chord that has a third of `full` ink all the way: Viterbi's algorithm.
    fn traced(&self, [from, to]: [Point; 2], bare: u8, full: u8) -> Option<Crease> {
        let axis = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let steps = (4.0 * distance(from, to) / self.width).ceil() as usize;
        let point = |step: usize, lane: usize| {
            let mut point = towards(from, to, step as f32 / steps as f32);
            point[1 - axis] += (lane as f32 - MIDDLE as f32) * self.lane();
            point
        };
        let beside = |lane: usize| lane.saturating_sub(1)..(lane + 2).min(LANES);
        let arrival = |costs: &[Option<u32>; LANES], lane: usize| {
            let swerve = |old: usize| old.abs_diff(lane) as u32 * u32::from(full - bare) / 2;
            beside(lane).filter_map(|old| Some((costs[old]? + swerve(old), old))).min()
        };
        let mut costs = vec![std::array::from_fn(|lane| (lane == MIDDLE).then_some(0))];
        for step in 1..=steps {
            let next = std::array::from_fn(|lane| {
                let (cost, _) = arrival(&costs[step - 1], lane)?;
                let ink = self.ink.cell(pixel(self.ink.size(), point(step, lane))?);
                (ink > bare + (full - bare) / 3).then(|| cost + u32::from(full.saturating_sub(ink)))
            });
            costs.push(Some(next).filter(|it| it.iter().any(Option::is_some))?);
        }
        let (mut lane, mut points) = (MIDDLE, Vec::new());
        for (step, costs) in costs.iter().enumerate().rev() {
            lane = arrival(costs, lane)?.1;
            points.push(point(step, lane));
        }
        // It runs on beyond the frame, where a faded part of the maze may lie.
        let way = [0, 1].map(|it| (to[it] - from[it]) / steps as f32 * 16.0);
        let [first, last] = [points[0], points[steps]];
        points.insert(0, [first[0] + way[0], first[1] + way[1]]);
        points.push([last[0] - way[0], last[1] - way[1]]);
        let cost =
            arrival(&costs[steps], MIDDLE)?.0 as f32 / (steps as f32 * f32::from(full - bare));
        Some(Crease { points, axis, cost })
    }

    /// Takes off the usual ink at each distance from a crease, so that a wall under it stays.
    fn subtract(&self, Crease { points, axis, .. }: &Crease, bare: u8, cores: &mut Raster<u8>) {
        let (size, reach, slack) =
            (cores.size(), (self.width / 3.0) as i32 + 1, self.lane() as usize);
        let aside = |mut point: Point, by: i32| {
            point[1 - axis] += by as f32;
            pixel(size, point)
        };
        let median = |points: &[Point], by| {
            let seen =
                points.iter().filter_map(|&it| aside(it, by)).filter(|&at| self.is_clear.cell(at));
            quantile(seen.map(|at| cores.cell(at)).collect(), 0.5).saturating_sub(bare)
        };
        // Most of what is seen inside the maze may be a wall under it.
        let outside = [
            &points[1..points.len().min(6)],
            &points[points.len().saturating_sub(6)..points.len() - 1],
        ]
        .concat();
        let usual = |by| match median(&outside, by) {
            0 => 0,
            most => median(points, by).min((f32::from(most) * UNEVEN) as u8),
        };
        let profile = Vec::from_iter((-reach..=reach).map(usual));
        for (index, by) in (-reach..=reach).enumerate() {
            let near = profile.iter().take(index + slack + 1).skip(index.saturating_sub(slack));
            let ink = (UNEVEN * f32::from(*near.max().unwrap_or(&0))) as u8;
            for &[a, b] in points.array_windows().filter(|_| ink > 0) {
                let [first, last] =
                    [a[*axis].min(b[*axis]), a[*axis].max(b[*axis])].map(f32::round);
                let shares = (first as i32..last as i32)
                    .map(|it| (it as f32 + 0.5 - a[*axis]) / (b[*axis] - a[*axis]));
                for at in shares.filter_map(|it| aside(towards(a, b, it), by)) {
                    cores.set(at, cores.cell(at).saturating_sub(ink));
                }
            }
        }
    }
}

/// The ink and the middle of each mark on a line that has the most within `reach`, with the darkest first.
fn peaks(line: &[(u8, Position)], bare: u8, reach: usize) -> impl Iterator<Item = (u8, Position)> {
    let peak = |index: usize| {
        let (ink, before, after) =
            (line[index].0, line[..index].iter().rev(), line[index + 1..].iter());
        let is_peak = ink >= bare.saturating_add(LEAST)
            && before.clone().take(reach).all(|it| it.0 < ink)
            && after.clone().take(reach).all(|it| it.0 <= ink);
        is_peak.then_some(())?;
        let is_inked = |it: &&(u8, Position)| it.0 > bare.midpoint(ink);
        let [back, on] = [
            before.take(4 * reach).take_while(is_inked).count(),
            after.take(4 * reach).take_while(is_inked).count(),
        ];
        Some((ink, line[(index - back).midpoint(index + on)].1))
    };
    let mut peaks = Vec::from_iter((0..line.len()).filter_map(peak));
    peaks.sort_by_key(|it| !it.0);
    peaks.into_iter()
}

fn pixel(size: Size, [x, y]: Point) -> Option<Position> {
    Some(Position { x: x as u32, y: y as u32 }).filter(|&at| x.min(y) >= 0.0 && size.contains(at))
}
