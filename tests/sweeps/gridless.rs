//! Mazes that are turned, bent or drawn with a shaky hand, and then scanned. The line that is drawn on
//! each is taken back into the maze's own coordinates, where the walls are known exactly.

use std::collections::HashSet;
use std::f64::consts::{FRAC_PI_2, PI};

use boustro::{Input, Language, Module, ReadOptions};
use image::RgbImage;

use crate::alter::Altered;
use crate::mazes::Maze;
use crate::{Random, read, seeds, text};

type Point = [f64; 2];

/// What makes a sheet hard to read.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    None,
    /// A part of it has a fraction of the ink.
    Faded,
    /// The pen has left gaps of up to a quarter of a corridor.
    Cracked,
    /// The spots are large, and not in the middle of their rooms.
    Daubed,
    /// It is upright, but no rectangle.
    Notched,
    /// Faint lines that are no walls run across the paper: a crease or two, a ruling or squares.
    Lined,
    FadedAndLined,
}

/// A maze on paper. Its own coordinates count rooms, so walls lie at whole numbers.
struct Sheet {
    rooms: Point,
    floor: HashSet<[u32; 2]>,
    walls: HashSet<[u32; 2]>,
    /// The middle and the radius of each disc in which walls have only a share of their ink.
    worn: Vec<(Point, f64, f64)>,
    /// Where walls cannot be seen, as a middle and a radius.
    hidden: Vec<(Point, f64)>,
    /// The cells of the route, if there is only one.
    route: Vec<Point>,
    /// A room's side in pixels, and a wall's thickness in rooms.
    pitch: f64,
    thickness: f64,
    turn: f64,
    /// The angle in radians through which the rows are bent.
    bend: f64,
    /// How far the hand shakes, in rooms.
    shake: f64,
    side: u32,
    is_lined: bool,
}

impl Sheet {
    fn in_rooms(&self, pixel: Point) -> Point {
        let [x, y] = pixel.map(|it| (it - f64::from(self.side) / 2.0) / self.pitch);
        let (sine, cosine) = self.turn.sin_cos();
        let [x, y] = [cosine * x + sine * y, cosine * y - sine * x];
        let radius = (self.rooms[0] / self.bend).max(2.0 * self.rooms[1]);
        let [x, y] = [radius * x.atan2(radius - y), radius - x.hypot(radius - y)];
        let [x, y] = [
            x + self.shake * (1.7 * y + 0.6 * x).sin(),
            y + self.shake * (1.3 * x - 0.8 * y).sin(),
        ];
        [x + self.rooms[0] / 2.0, y + self.rooms[1] / 2.0]
    }

    /// `None` outside the maze.
    fn is_wall(&self, at: Point) -> Option<bool> {
        let cell = self.cell(at)?;
        if self.floor.contains(&cell) {
            Some(false)
        } else {
            self.walls.contains(&cell).then_some(true)
        }
    }

    /// Whether it is a wall, and no post that stands alone.
    fn bars_the_way(&self, at: Point) -> bool {
        self.cell(at).is_some_and(|[x, y]| {
            let beside = [[x + 1, y], [x, y + 1], [x.wrapping_sub(1), y], [x, y.wrapping_sub(1)]];
            self.is_wall(at) == Some(true) && beside.iter().any(|it| self.walls.contains(it))
        })
    }

    fn cell(&self, at: Point) -> Option<[u32; 2]> {
        let cell = |axis: usize| {
            let place = at[axis] + self.thickness / 2.0;
            let is_inside = (0.0..self.rooms[axis] + self.thickness).contains(&place);
            is_inside.then(|| 2 * place as u32 + u32::from(place.fract() >= self.thickness))
        };
        Some([cell(0)?, cell(1)?])
    }

    fn ink(&self, x: u32, y: u32) -> f64 {
        let sample = |it: u32| {
            [
                f64::from(x) + f64::from(it % 3) / 3.0 + 0.17,
                f64::from(y) + f64::from(it / 3) / 3.0 + 0.17,
            ]
        };
        let share =
            |at| self.worn.iter().find(|it| distance(it.0, at) < it.1).map_or(1.0, |it| it.2);
        let samples = (0..9).map(|it| self.in_rooms(sample(it)));
        samples.filter(|&it| self.is_wall(it) == Some(true)).map(share).sum::<f64>() / 9.0
    }
}

/// Creases or a ruling. Lengths are in pixels.
struct Lines {
    /// The sine and the cosine of their direction.
    way: (f64, f64),
    first: f64,
    spacing: f64,
    /// How far they stray from a straight line.
    bow: f64,
    ink: f64,
}

impl Lines {
    fn ink(&self, [x, y]: Point, side: u32) -> f64 {
        let (sine, cosine) = self.way;
        let bow = self.bow * (PI * (cosine * x - sine * y) / f64::from(side)).sin();
        let place = (self.first + sine * x + cosine * y + bow).rem_euclid(self.spacing);
        self.ink * (1.25 - (place - 1.25).abs()).clamp(0.0, 1.0)
    }
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The file, the sheet, and where the route starts and ends.
fn case(random: &mut Random, flaw: Flaw) -> (Vec<u8>, Sheet, [Point; 2]) {
    let is_perfect =
        |it: &Maze| it.floor.len() as u32 == 2 * (it.size[0] / 2) * (it.size[1] / 2) + 1;
    let is_fit = |it: &Maze| {
        it.route[0][1] == 0
            && it.size.iter().all(|side| (11..28).contains(side))
            && (flaw != Flaw::Daubed || is_perfect(it))
    };
    let in_rooms = |cell: [u32; 2]| cell.map(|it| f64::from(it) / 2.0);
    let maze = match flaw {
        Flaw::Notched => Maze::notched(random),
        _ => std::iter::repeat_with(|| Maze::new(random)).find(is_fit).unwrap(),
    };
    let (rooms, pitch) = (maze.size.map(|it| f64::from(it / 2)), random.between(12.0..26.0));
    let walls = maze.walls();
    let mut sheet = Sheet {
        rooms,
        floor: maze.floor.iter().copied().collect(),
        walls,
        worn: Vec::new(),
        hidden: Vec::new(),
        route: maze.route.iter().filter(|_| is_perfect(&maze)).copied().map(in_rooms).collect(),
        pitch,
        thickness: random.between(1.0..0.25 * pitch) / pitch,
        turn: random.between(0.03..6.25),
        bend: random.pick(&[1e-3, 1e-3, 0.5, 1.0]),
        shake: random.pick(&[0.0, 0.05, 0.12]),
        side: (pitch * (1.2 * rooms[0].hypot(rooms[1]) + 2.0)) as u32,
        is_lined: matches!(flaw, Flaw::Lined | Flaw::FadedAndLined),
    };
    // A scan that is nearly upright may still be read by its grid.
    if random.chance(0.2) {
        (sheet.turn, sheet.bend, sheet.shake) = (random.between(-0.04..0.04), 1e-3, 0.0);
    }
    let (has_spots, mut radius) =
        (random.chance(0.3) || flaw == Flaw::Daubed, random.between(0.15..0.55));
    let inset = usize::from(has_spots);
    let ends = [maze.route[inset], maze.route[maze.route.len() - 1 - inset]].map(in_rooms);
    let (is_scanned, is_negative) = (random.chance(0.6), random.chance(0.15));
    let (shadow, grain) = if is_scanned {
        (random.between(0.0..0.35), random.between(0.1..10.0))
    } else {
        (0.0, 1e-9)
    };
    let (mut spots, mut lines) = (ends, Vec::new());
    let parts = if flaw == Flaw::FadedAndLined { &[Flaw::Faded, Flaw::Lined][..] } else { &[flaw] };
    for part in parts {
        match part {
            Flaw::None | Flaw::FadedAndLined => {}
            Flaw::Faded => {
                // A person still sees the walls.
                let least = (3.0 * grain + 18.0) / 230.0 / (sheet.thickness * pitch / 2.0).min(1.0);
                let middle = rooms.map(|it| random.between(0.0..it));
                sheet.worn.push((
                    middle,
                    random.between(0.5..3.0),
                    random.between(least..least + 0.25),
                ));
            }
            Flaw::Cracked => {
                for _ in 0..12 {
                    let mut middle = rooms.map(|it| f64::from(random.whole(1..it as u32)));
                    middle[random.whole(0..2) as usize] += 0.5;
                    let gap = random.between(0.1..0.25) * (1.0 - sheet.thickness);
                    sheet.worn.push((middle, gap.hypot(sheet.thickness) / 2.0, 0.0));
                }
            }
            Flaw::Daubed => {
                spots = ends.map(|it| it.map(|it| it + random.between(-0.3..0.3)));
                radius = random.between(0.3..0.9);
            }
            Flaw::Notched => {
                (sheet.turn, sheet.bend, sheet.shake) = (0.0, 1e-9, 0.0);
                sheet.thickness = random.pick(&[sheet.thickness, sheet.thickness, 0.5]);
            }
            Flaw::Lined => {
                let spacing = pitch * random.pick(&[0.7, 1.3, 9.0, 14.0]);
                let (angle, ink) = (random.between(0.0..3.2), random.between(0.03..0.2));
                let bow = pitch * random.pick(&[0.0, 0.0, 0.3]);
                for turn in &[0.0, FRAC_PI_2][..random.pick(&[1, 1, 2])] {
                    let first = random.between(0.0..spacing);
                    lines.push(Lines { way: (angle + turn).sin_cos(), first, spacing, bow, ink });
                }
            }
        }
    }
    sheet.hidden.extend(spots.iter().filter(|_| has_spots).map(|&it| (it, radius + 0.1)));
    let image = RgbImage::from_fn(sheet.side, sheet.side, |x, y| {
        let pixel = [x, y].map(f64::from);
        let paper = 1.0 - lines.iter().map(|it| it.ink(pixel, sheet.side)).fold(0.0, f64::max);
        let (at, ink) = (sheet.in_rooms(pixel), 1.0 - paper * (1.0 - sheet.ink(x, y)));
        let spot = spots.iter().position(|&it| has_spots && distance(it, at) < radius);
        let plain = [20.0 + 230.0 * if is_negative { ink } else { 1.0 - ink }; 3];
        let colour = spot.map_or(plain, |it| [[20.0, 200.0, 40.0], [240.0, 20.0, 20.0]][it]);
        let (light, noise) =
            (1.0 - shadow * f64::from(x) / f64::from(sheet.side), random.between(-grain..grain));
        colour.map(|it| (it * light + noise) as u8).into()
    });
    let quality = is_scanned.then(|| random.whole(60..96));
    (Altered { image, history: Vec::new() }.saved(quality, String::new()).file, sheet, ends)
}

/// What is wrong with the line in an SVG, if anything is.
fn fault(svg: &str, sheet: &Sheet, ends: [Point; 2]) -> Option<&'static str> {
    let path = svg.split_once(r#" d="M"#).unwrap().1.split('"').next().unwrap();
    let numbers = Vec::from_iter(path.split(['M', ' ']).map(|it| it.parse::<f64>().unwrap()));
    let steps = numbers.as_chunks::<2>().0.array_windows().flat_map(|&[a, b]| {
        let count = (4.0 * distance(a, b)).ceil();
        (0..count as u32)
            .map(move |step| [0, 1].map(|it| a[it] + (b[it] - a[it]) * f64::from(step) / count))
    });
    let line = Vec::from_iter(steps.map(|it| sheet.in_rooms(it)));
    // It may run on outside a door, along a crease.
    let is_inside = |&at: &Point| !sheet.is_lined || sheet.is_wall(at).is_some();
    let Some((first, last)) = line.iter().position(is_inside).zip(line.iter().rposition(is_inside))
    else {
        return Some("round the outside");
    };
    let line = &line[first..=last];
    let is_near = |a, b| distance(a, b) < 0.8;
    let is_clear = |at, margin| sheet.hidden.iter().all(|it| distance(at, it.0) > it.1 + margin);
    let is_at = |at, end| is_near(at, end) || !is_clear(at, 0.3) && distance(at, end) < 1.5;
    let joins =
        |[start, exit]: [Point; 2]| is_at(line[0], start) && is_at(line[line.len() - 1], exit);
    let seen = || line.iter().filter(|&&it| is_clear(it, 0.0));
    let is_inner = |at| !ends.iter().any(|&end| is_near(at, end));
    let inner = || seen().filter(|&&it| is_inner(it));
    let is_left_out =
        |&at: &Point| is_inner(at) && is_clear(at, 0.8) && !line.iter().any(|&it| is_near(it, at));
    let from_the_middle =
        |at: &Point| at.iter().map(|it| (it.fract() - 0.5).abs()).fold(1.0, f64::min);
    [
        (seen().any(|&it| sheet.bars_the_way(it)), "through a wall"),
        (sheet.route.iter().any(is_left_out), "by a short cut"),
        (inner().any(|&it| sheet.is_wall(it).is_none()), "round the outside"),
        (!joins(ends) && !joins([ends[1], ends[0]]), "between other ends"),
        (
            inner().map(from_the_middle).sum::<f64>() > 0.1 * inner().count() as f64 + 10.0,
            "off the middle",
        ),
    ]
    .into_iter()
    .find_map(|(is_so, fault)| is_so.then_some(fault))
}

/// Returns the share that is not solved with no option. None may get a wrong line, even when named.
fn sweep(flaw: Flaw, seeds: &[u64]) -> f64 {
    let (count, mut refused, mut wrong) = (seeds.len(), 0, Vec::new());
    for &seed in seeds {
        let (file, sheet, ends) = case(&mut Random::new(seed), flaw);
        let mut is_named = false;
        let named = |_| {
            is_named = true;
            let maze = Language::named("maze").unwrap();
            Module::new(maze.parse(Input::from_bytes("", &*file), &Default::default())?)
        };
        let outcome = read(&file).or_else(named).map_or(Some("unsolved"), |maze| {
            let svg = Some(text(&maze, "svg"))
                .filter(|it| it.contains("<image") && !it.contains("<text"));
            svg.map_or(Some("unsolved"), |it| fault(&it, &sheet, ends))
        });
        refused += u32::from(is_named || outcome == Some("unsolved"));
        let Some(outcome) = outcome else { continue };
        let path = format!("{}/gridless-{flaw:?}-{seed}", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&path, file).unwrap();
        println!("{outcome}: {path}");
        wrong.extend((outcome != "unsolved").then_some(seed));
    }
    println!("gridless, {flaw:?}: of {count}, {refused} refused and {} wrong", wrong.len());
    assert_eq!(wrong, [0; 0], "{flaw:?}");
    f64::from(refused) / count as f64
}

/// Each flaw with the share of its sheets that may be refused.
const FLAWS: [(Flaw, f64); 7] = [
    (Flaw::None, 0.04),
    (Flaw::Faded, 0.22),
    (Flaw::Cracked, 0.1),
    (Flaw::Daubed, 0.65),
    (Flaw::Notched, 0.12),
    (Flaw::Lined, 0.2),
    (Flaw::FadedAndLined, 0.48),
];

#[test]
fn a_few_mazes_with_no_grid_are_solved() {
    for (flaw, most) in FLAWS {
        assert!(sweep(flaw, &seeds(24)) <= most + 0.2, "{flaw:?}");
    }
}

#[test]
fn the_hardest_sheets_are_solved_or_refused() {
    // Half of the outer wall is like a frame round an island.
    assert_eq!(sweep(Flaw::None, &[3000516]), 0.0);
    // The faint walls are outer ones, or lie round a spot or by a narrow passage.
    sweep(Flaw::Faded, &[3000077, 3000235, 3000306, 3000389, 3000501, 3000829, 3000848, 4000304]);
    // They are hairlines, lie under a spot, leave a bay for a door, or hide a part of a grid.
    sweep(Flaw::Faded, &[3000058, 6000778, 5000639, 6000491, 4000680, 6000613, 6000081, 6000836]);
    // The faded side lies beyond the dark walls.
    sweep(Flaw::Faded, &[7000013, 451, 9000630, 11000051]);
    sweep(Flaw::FadedAndLined, &[8000902, 763]);
    // With wall and floor exchanged it has a grid, but its spots lie in walls.
    sweep(Flaw::Faded, &[10000718]);
    // The crack is beside a speck, or is as wide as a passage.
    sweep(Flaw::Cracked, &[3000501, 3000740, 4000370]);
    // Two cracks are in line, as a ruling would be.
    assert_eq!(sweep(Flaw::Cracked, &[651]), 0.0);
    sweep(Flaw::Notched, &[3000034, 3000128, 8000307]);
    // The spot covers a corner.
    sweep(Flaw::Daubed, &[5000120]);
    // The ruling is nearly as dark as a wall.
    sweep(Flaw::Lined, &[3000121, 3000497, 3000644]);
    // A faint wall lies under the ruling or on a grid, or what is left of the ruling fences the maze in.
    sweep(Flaw::FadedAndLined, &[3000014, 5000627, 4000649, 4000815, 3000270, 3000772, 3000971]);
}

#[test]
fn a_faint_outer_wall_is_found_when_the_route_is_asked_for() {
    let (file, sheet, ends) = case(&mut Random::new(4000564), Flaw::Faded);
    let mut options = ReadOptions::default();
    options.language_options.insert("show", "route".into());
    let parsed = Language::named("maze").unwrap().parse(Input::from_bytes("", file), &options);
    assert_eq!(fault(&text(&Module::new(parsed.unwrap()).unwrap(), "svg"), &sheet, ends), None);
}

#[test]
#[ignore = "takes a while"]
fn seven_thousand_mazes_with_no_grid_are_solved() {
    std::thread::scope(|scope| {
        for (flaw, most) in FLAWS {
            scope.spawn(move || assert!(sweep(flaw, &seeds(1000)) <= most, "{flaw:?}"));
        }
    });
}
