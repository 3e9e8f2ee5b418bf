//! The small pictures beside the folding steps. Each is made by folding a model of the strip.

use super::arrow;
use super::triangle::{HEIGHT, centroid, corner, corners, outline};
use crate::Colour;
use crate::ir::scene::{Align, Depth, Font, INK, Paint, Point, Scene, distance, towards};
use crate::lang::flex::flexagon::{Face, Model, Side, Strip};

const ACCENT: Colour = Colour::hex(0xD9262C);

/// The longest side of a tile, in millimetres.
const LARGEST: f32 = 16.0;

/// A hinge, which follows the triangle of its number, and the side of the paper that is inside.
pub(super) type Fold = (usize, Side);

/// Lengths are in sides of a triangle.
#[derive(Default)]
pub(super) struct Diagram {
    /// A tile with no face takes glue.
    tiles: Vec<([Point; 3], Option<Face>)>,
    lines: Vec<Vec<Point>>,
    arrows: Vec<[Point; 2]>,
}

/// One triangle of the strip as it lies.
#[derive(Clone, Copy)]
struct Leaf {
    corners: [Point; 3],
    upper: Side,
    layer: i32,
}

impl Leaf {
    fn turned(self, [a, b]: [Point; 2], pivot: i32) -> Self {
        let mirrored = |point: Point| {
            let along = (0..2).map(|it| (point[it] - a[it]) * (b[it] - a[it])).sum::<f32>();
            towards(point, towards(a, b, along / distance(a, b).powi(2)), 2.0)
        };
        let upper = if self.upper == Side::Front { Side::Back } else { Side::Front };
        Self { corners: self.corners.map(mirrored), upper, layer: pivot - self.layer }
    }
}

fn hinge(leaves: &[Leaf], index: usize) -> [Point; 2] {
    [1, 2].map(|it| leaves[index].corners[(index + it) % 3])
}

/// The strip after some folds, turned so that `shown` side of that triangle is up.
fn folded(model: Model, folds: &[Fold], (triangle, shown): Fold) -> Vec<Leaf> {
    let flat = |index| Leaf { corners: corners(Side::Front, index), upper: Side::Front, layer: 0 };
    let mut leaves = Vec::from_iter((0..model.length()).map(flat));
    for &(index, inside) in folds {
        let (line, layers) = (hinge(&leaves, index), leaves.iter().map(|it| it.layer));
        let pivot = match leaves[index].upper == inside {
            true => 2 * layers.fold(0, i32::max) + 1,
            false => 2 * layers.fold(0, i32::min) - 1,
        };
        leaves[index + 1..].iter_mut().for_each(|it| *it = it.turned(line, pivot));
    }
    if leaves[triangle].upper != shown {
        leaves.iter_mut().for_each(|it| *it = it.turned([[0.0, 0.0], [1.0, 0.0]], 0));
    }
    leaves
}

impl Diagram {
    /// The top layer. Where the ends of the strip cross, the one that shows `on_top` is.
    fn of(model: Model, leaves: &[Leaf], on_top: impl Fn(Option<Face>) -> bool) -> Self {
        let face = |index: usize| model.face_at(leaves[index].upper, index);
        let is_top = |&index: &usize| {
            let is_here = |&other: &usize| {
                distance(centroid(leaves[other].corners), centroid(leaves[index].corners)) < 0.1
            };
            (0..leaves.len()).filter(is_here).max_by_key(|&it| (on_top(face(it)), leaves[it].layer))
                == Some(index)
        };
        let tiles = (0..leaves.len()).filter(is_top).map(|it| (leaves[it].corners, face(it)));
        Self { tiles: tiles.collect(), ..Self::default() }
    }

    /// The sheet's first ten triangles or all, with the back below the front.
    fn printed(model: Model, length: usize) -> Self {
        let tile = |(side, index)| {
            (
                corners(side, index),
                model.face_at(side, index).filter(|_| {
                    length == model.length() || (side, index) != (Side::Back, length - 1)
                }),
            )
        };
        let all = (0..length).flat_map(|index| [(Side::Front, index), (Side::Back, index)]);
        Self { tiles: all.map(tile).collect(), ..Self::default() }
    }

    pub(super) fn cut(model: Model, length: usize) -> Self {
        let edge = |side| outline(&(0..=length - 1)).map(|it| corner(side, it)).to_vec();
        let lines = [Side::Front, Side::Back].map(edge).into();
        Self { lines, ..Self::printed(model, length) }
    }

    pub(super) fn spine(model: Model, length: usize) -> Self {
        let spine = vec![corner(Side::Front, 0), corner(Side::Front, length.next_multiple_of(2))];
        let over = |share| [1.3, 0.1].map(|it| [spine[1][0] * share, it * HEIGHT]);
        Self {
            arrows: [0.3, 0.7].map(over).into(),
            lines: vec![spine],
            ..Self::printed(model, length)
        }
    }

    /// Two parts that share the triangle `shared`.
    pub(super) fn join(model: Model, shared: usize) -> Self {
        let lowered = |index| corners(Side::Front, index).map(|[x, y]| [x, y + 1.8 * HEIGHT]);
        let face = |index| model.face_at(Side::Front, index);
        let first = (0..=shared).map(|it| (corners(Side::Front, it), face(it)));
        let second =
            (shared..model.length()).map(|it| (lowered(it), face(it).filter(|_| it > shared)));
        let arrow = [corner(Side::Front, shared + 1), centroid(lowered(shared))];
        Self { tiles: first.chain(second).collect(), arrows: vec![arrow], ..Self::default() }
    }

    pub(super) fn creases(model: Model) -> Self {
        let leaves = folded(model, &[], (0, Side::Front));
        let lines = (0..model.length() - 1).map(|it| hinge(&leaves, it).into()).collect();
        Self { lines, ..Self::of(model, &leaves, |_| false) }
    }

    /// The folds `next` as they are about to be made, after those that are `done`. The first triangle
    /// is the one that moves, if a fold `is_flap`.
    pub(super) fn folding(model: Model, done: &[Fold], next: &[Fold], is_flap: bool) -> Self {
        let leaves = folded(model, done, next[0]);
        let arrow = |&(index, _): &Fold| {
            let [to, from] = [index, index + 1].map(|it| centroid(leaves[it].corners));
            let [from, to] = if is_flap { [to, from] } else { [from, to] };
            let [end, other] = hinge(&leaves, index);
            // Beside the numbers, and not over them.
            let aside = |point: Point| [0, 1].map(|it| point[it] + 0.22 * (other[it] - end[it]));
            [aside(towards(from, to, 0.05)), aside(towards(from, to, 1.0))]
        };
        Self {
            lines: next.iter().map(|it| hinge(&leaves, it.0).into()).collect(),
            arrows: if next.len() == 1 { next.iter().map(arrow).collect() } else { Vec::new() },
            ..Self::of(model, &leaves, |face| is_flap && face.is_none())
        }
    }

    fn finished(model: Model, folds: &[Fold]) -> (Self, Vec<Leaf>) {
        let (side, index) = model.triangles(Face::One)[1];
        let leaves = folded(model, folds, (index, side));
        (Self::of(model, &leaves, |face| face == Some(Face::One)), leaves)
    }

    /// The hexagon, with an outline where the ends of the strip overlap.
    pub(super) fn overlap(model: Model, folds: &[Fold]) -> Self {
        let (hexagon, leaves) = Self::finished(model, folds);
        Self { lines: vec![[0, 1, 2, 0].map(|it| leaves[0].corners[it]).into()], ..hexagon }
    }

    /// The hexagon, with the creases to pinch and the corners to push.
    pub(super) fn pinch(model: Model, folds: &[Fold]) -> Self {
        let (mut hexagon, centre) = (Self::finished(model, folds).0, model.start().middle_corner());
        for &(corners, _) in &hexagon.tiles {
            let [apex, pushed, pinched] = [0, 1, 2].map(|it| corners[(centre + it) % 3]);
            hexagon.lines.push(vec![apex, pinched]);
            hexagon.arrows.push([towards(apex, pushed, 1.3), towards(apex, pushed, 0.6)]);
        }
        hexagon
    }

    /// Draws it as large as fits, in the middle of an area of this size.
    pub(super) fn draw(&self, strip: &Strip, scene: &mut Scene, left_top: Point, area: [f32; 2]) {
        let points = || self.tiles.iter().flat_map(|it| it.0).chain(self.arrows.concat());
        let fit = |degrees: f32| {
            let (sine, cosine) = degrees.to_radians().sin_cos();
            let turned = move |[x, y]: Point| [cosine * x - sine * y, sine * x + cosine * y];
            let widen = |[low, high]: [f32; 2], it: f32| [low.min(it), high.max(it)];
            let bounds = [0, 1]
                .map(|axis| points().map(|it| turned(it)[axis]).fold([f32::MAX, f32::MIN], widen));
            let scale =
                (0..2).map(|it| area[it] / (bounds[it][1] - bounds[it][0])).fold(LARGEST, f32::min);
            let place = move |point| {
                [0, 1].map(|it| {
                    left_top[it]
                        + area[it] / 2.0
                        + scale * (turned(point)[it] - bounds[it][0].midpoint(bounds[it][1]))
                })
            };
            (scale, place)
        };
        // A folded strip may lie at a slant.
        let (scale, place) = [60.0, -60.0]
            .map(fit)
            .into_iter()
            .fold(fit(0.0), |best, it| if it.0 > 1.2 * best.0 { it } else { best });
        let font = Font { colour: INK, size: (0.38 * scale).min(3.0), align: Align::Middle };
        for &(corners, face) in &self.tiles {
            let [a, b, c] = corners.map(place);
            scene.shape(Depth::Ground, Paint::Fill(strip.colour(face)), [a, b, c]);
            scene.shape(Depth::Line, Paint::line(INK, 0.1), [a, b, c, a]);
            face.map(|it| scene.text(font, centroid([a, b, c]), strip.digit(it)));
        }
        for line in &self.lines {
            scene.shape(
                Depth::Figure,
                Paint::line(ACCENT, 0.5),
                Vec::from_iter(line.iter().copied().map(place)),
            );
        }
        self.arrows.iter().for_each(|it| arrow(scene, it.map(place), ACCENT, 0.35));
    }
}
