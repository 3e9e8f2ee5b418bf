//! Mazes in either polarity, with margins, smoothing, JPEG and drawn routes.

use std::collections::HashSet;
use std::ops::Range;

use boustro::Module;
use image::RgbImage;
use image::imageops::{self, FilterType};

use crate::alter::{Altered, SMOOTH};
use crate::{Case, Random, seeds, sweep, text};

type Cell = [u32; 2];

/// Rooms at the odd cells, with a cell for each wall, gap and post between them.
pub(crate) struct Maze {
    pub(crate) size: Cell,
    pub(crate) floor: Vec<Cell>,
    pub(crate) route: Vec<Cell>,
}

impl Maze {
    /// Grows a tree from its newest room or, by the chance left, from any. That gives long corridors or short ones.
    fn grown(
        random: &mut Random,
        size: Cell,
        newest: f64,
        [first, last]: [Cell; 2],
        is_room: impl Fn(Cell) -> bool,
    ) -> Self {
        let (mut floor, mut paths, mut route) = (vec![first], vec![vec![first]], Vec::new());
        while !paths.is_empty() {
            let index = if random.chance(newest) {
                paths.len() - 1
            } else {
                random.whole(0..paths.len() as u32) as usize
            };
            let [x, y] = *paths[index].last().unwrap();
            let near = [[x + 2, y], [x, y + 2], [x.wrapping_sub(2), y], [x, y.wrapping_sub(2)]];
            let is_new = |it: &Cell| {
                it[0] < size[0] && it[1] < size[1] && is_room(*it) && !floor.contains(it)
            };
            match &Vec::from_iter(near.into_iter().filter(is_new))[..] {
                [] if [x, y] == last => route = paths.remove(index),
                [] => _ = paths.remove(index),
                new => {
                    let room = random.pick(new);
                    let steps = [[x.midpoint(room[0]), y.midpoint(room[1])], room];
                    floor.extend(steps);
                    paths.push([&paths[index], &steps[..]].concat());
                }
            }
        }
        Self { size, floor, route }
    }

    /// A maze in the shape of an L, a T or a U, with a door to the north and one to the east.
    pub(crate) fn notched(random: &mut Random) -> Self {
        let size = [(); 2].map(|()| 2 * random.whole(9..14) + 1);
        let ([left, depth], shape) =
            (size.map(|it| 2 * random.whole(3..it / 2 - 4)), random.whole(0..3));
        let is_room = |[x, y]: Cell| {
            y > depth || [x < left, x < left && x > 2, x < left || x > size[0] - 3][shape as usize]
        };
        let beside = |random: &mut Random| 2 * random.whole(0..3) + 1;
        let (first, last) =
            ([left + beside(random), depth + 1], [left - 1, depth - beside(random)]);
        let last = if random.chance(0.5) { last } else { [size[0] - 2, size[1] - 2] };
        let mut maze = Self::grown(random, size, 0.9, [first, last], is_room);
        let doors = [[first[0], first[1] - 1], [last[0] + 1, last[1]]];
        maze.route = [&doors[..1], &maze.route, &doors[1..]].concat();
        maze.floor.extend(doors);
        maze
    }

    pub(crate) fn new(random: &mut Random) -> Self {
        let size = [(); 2].map(|()| 2 * random.whole(3..20) + 1);
        let (newest, first) =
            (random.pick(&[1.0, 0.7, 0.0]), [2 * random.whole(0..size[0] / 2) + 1, 1]);
        let last = [2 * random.whole(0..size[0] / 2) + 1, size[1] - 2];
        let Self { mut floor, mut route, .. } =
            Self::grown(random, size, newest, [first, last], |_| true);
        // A few more gaps make loops.
        for _ in 0..random.pick(&[0, 0, size[0] / 6]) {
            floor.push([2 * random.whole(1..size[0] / 2), 2 * random.whole(0..size[1] / 2) + 1]);
        }
        if random.chance(0.8) {
            route = [&[[first[0], 0]], &route[..], &[[last[0], last[1] + 1]]].concat();
            floor.extend([route[0], route[route.len() - 1]]);
        }
        Self { size, floor, route }
    }

    /// The cells round the rooms that are not floor.
    pub(crate) fn walls(&self) -> HashSet<Cell> {
        let rooms = self.floor.iter().filter(|[x, y]| x % 2 + y % 2 == 2);
        let around =
            rooms.flat_map(|&[x, y]| (0..9).map(move |it| [x + it % 3 - 1, y + it / 3 - 1]));
        around.filter(|it| !self.floor.contains(it)).collect()
    }

    fn rows(&self) -> String {
        let cell = |x, y| if self.floor.contains(&[x, y]) { '.' } else { '#' };
        let row = |y| String::from_iter((0..self.size[0]).map(|x| cell(x, y))) + "\n";
        (0..self.size[1]).map(row).collect()
    }
}

fn fill(image: &mut RgbImage, [columns, rows]: [Range<u32>; 2], colour: [u8; 3]) {
    rows.for_each(|y| columns.clone().for_each(|x| image[(x, y)] = colour.into()));
}

/// Dark and light.
const TONES: [[[u8; 3]; 2]; 5] = [
    [[0; 3], [255; 3]],
    [[0; 3], [255; 3]],
    [[40, 40, 48], [240, 236, 224]],
    [[16, 32, 96], [255, 255, 200]],
    [[0, 70, 20], [200, 230, 255]],
];

const ROUTES: [[u8; 3]; 5] =
    [[255, 0, 0], [0, 0, 255], [0, 200, 0], [255, 165, 0], [150, 150, 150]];

fn case(random: &mut Random) -> Case {
    drawn(random, false)
}

/// One of the inner walls, which are thin, has a fraction of the ink. Nearly all are rightly refused.
fn faded(random: &mut Random) -> Case {
    drawn(random, true)
}

fn drawn(random: &mut Random, is_faded: bool) -> Case {
    // A faint wall on a green floor looks like a green spot, and a wide route may be darker than it.
    let (maze, mut tones) =
        (Maze::new(random), random.pick(&TONES[..TONES.len() - usize::from(is_faded)]));
    if random.chance(0.4) {
        tones.reverse();
    }
    let ([wall, floor], side) = (tones, random.whole(1..13));
    let (thick, room) = match side.div_ceil(3) {
        thick if is_faded => (thick, random.whole(2 * thick + 1..6 * thick + 7)),
        _ if random.chance(0.4) => (side, side),
        _ => (random.whole(1..6), random.whole(7..25)),
    };
    let edge = |cell: u32| cell.div_ceil(2) * thick + cell / 2 * room;
    let pixels = |cell: Cell| cell.map(|it| edge(it)..edge(it + 1));
    let mut image = RgbImage::from_pixel(edge(maze.size[0]), edge(maze.size[1]), wall.into());
    maze.floor.iter().for_each(|&cell| fill(&mut image, pixels(cell), floor));
    let mut history = vec![format!("{:?} of {thick} and {room}, {wall:?} on {floor:?}", maze.size)];
    let mut may_smear = room > 3;
    if is_faded {
        let share = random.pick(&[0.08, 0.1, 0.15, 0.2, 0.3]);
        let mix = |it: usize| f64::from(floor[it]) * (1.0 - share) + f64::from(wall[it]) * share;
        let inner = || {
            let mut cell = maze.size.map(|it| 2 * random.whole(1..it / 2));
            cell[random.whole(0..2) as usize] += 1;
            cell
        };
        let cell = std::iter::repeat_with(inner).take(99).find(|it| !maze.floor.contains(it));
        cell.iter().for_each(|&it| fill(&mut image, pixels(it), [0, 1, 2].map(|it| mix(it) as u8)));
        history.push(format!("{cell:?} faded to {share}"));
        // A person still sees the wall. In a smaller room, the smear of its posts hides it.
        may_smear &= room > 5 && share * f64::from(thick.min(2)) > 0.33;
    }
    if random.chance(0.35) {
        let (colour, share) = (random.pick(&ROUTES), random.pick(&[0.0, 0.3, 0.4]));
        let inset = (f64::from(room) * if is_faded { 0.4 } else { share }) as u32;
        for &[from, to] in maze.route.array_windows() {
            let span = |axis: usize| {
                let [low, high] = [from[axis].min(to[axis]), from[axis].max(to[axis])];
                edge(low) + inset * (low % 2)..edge(high + 1) - inset * (high % 2)
            };
            fill(&mut image, [span(0), span(1)], colour);
        }
        history.push(format!("a route {} wide in {colour:?}", room - 2 * inset));
    }
    let mut it = Altered { image, history };
    // At one pixel a cell, a margin is cells too.
    if room > 1 && random.chance(0.7) {
        let colour = random.pick(&[floor, floor, wall]);
        it.frame(random, colour);
    }
    match random.whole(0..6) {
        0 if room > 1 => it.resize(random.between(1.0..2.0), FilterType::Nearest),
        1 | 2 if may_smear => it.resize(random.between(0.8..2.0), random.pick(&SMOOTH)),
        3 if may_smear => {
            it.image = imageops::blur(&it.image, random.between(0.5..1.1) as f32);
            it.history.push("blurred".into());
        }
        _ => {}
    }
    it.saved((may_smear && random.chance(0.35)).then(|| random.whole(50..96)), maze.rows())
}

fn rows(module: &Module) -> String {
    text(module, "ascii").replace(' ', "").replace(|it| it != '#' && it != '\n', ".")
}

#[test]
fn a_few_maze_pictures_are_read() {
    assert!(sweep("maze", &seeds(100), case, rows) <= 0.05);
    sweep("faded", &seeds(100), faded, rows);
}

/// Tiny mazes, a corridor from door to door, pixels that spell a program, and routes that hide thin walls or pass for walls.
#[test]
fn hard_maze_pictures_are_not_misread() {
    let hard = [
        7490, 8264, 8297, 10_002, 10_873, 13_134, 18_837, 19_656, 23_214, 25_752, 27_569, 32_842,
        33_705, 35_084, 38_166, 39_057, 39_065, 50_432, 53_114, 57_019, 58_357, 59_477, 75_977,
        107_637, 302_794, 502_013, 502_578, 503_412, 506_654, 600_975, 708_944, 7034, 1792,
        806_852, 807_807, 906_615, 805, 3457, 3617, 9379, 1623, 7529, 7801, 8528, 1_005_247,
        1_005_689, 3_008_794, 3123, 5557, 6102, 8150, 8748, 9_003_714,
    ];
    assert!(sweep("maze", &hard, case, rows) <= 0.8);
}

#[test]
#[ignore = "takes a while"]
fn ten_thousand_maze_pictures_are_read() {
    assert!(sweep("maze", &seeds(10_000), case, rows) <= 0.02);
}

#[test]
#[ignore = "takes a while"]
fn three_thousand_faded_walls_are_not_missed() {
    sweep("faded", &seeds(3_000), faded, rows);
}
