//! Maze pictures: their spots of colour, and the route drawn on them. `sweeps` has those with no grid.

use image::{Rgb, RgbImage};

use crate::maze::verdict;
use crate::sandbox::Sandbox;

pub(crate) const MAZE: [&str; 7] =
    ["#########", "#r..#...#", "###.#.#.#", "#...#.#.#", "#.###.#.#", "#.....#g#", "#########"];

const LINE: [u8; 3] = [0xE6, 0x14, 0x9B];

/// The cell at each pixel along a side, for walls and rooms of these widths.
fn cells(count: usize, widths: [usize; 2]) -> Vec<usize> {
    (0..count).flat_map(|cell| vec![cell; widths[cell % 2]]).collect()
}

pub(crate) fn picture(
    rows: &[impl AsRef<str>],
    widths: [usize; 2],
    [wall, floor]: [[u8; 3]; 2],
) -> RgbImage {
    let (across, down) = (cells(rows[0].as_ref().len(), widths), cells(rows.len(), widths));
    RgbImage::from_fn(across.len() as u32, down.len() as u32, |x, y| {
        Rgb(match rows[down[y as usize]].as_ref().as_bytes()[across[x as usize]] {
            b'#' => wall,
            b'r' => [237, 28, 36],
            b'g' => [34, 177, 76],
            b'b' => [63, 72, 204],
            _ => floor,
        })
    })
}

pub(crate) fn round() -> RgbImage {
    image::load_from_memory(include_bytes!("../../examples/round.png")).unwrap().into_rgb8()
}

pub(crate) const PLAIN: [[u8; 3]; 2] = [[0; 3], [255; 3]];

#[test]
fn green_and_red_spots_are_ends_and_floor() {
    let sandbox = Sandbox::new();
    let cuts = sandbox.pipe("run - --from maze", MAZE.join("\n").replace(['r', 'g'], ".")).text();
    for (widths, tones, name) in [
        ([1, 1], PLAIN, "a.png"),
        ([9, 9], PLAIN, "a.png"),
        ([3, 24], PLAIN, "a.jpg"),
        ([2, 15], [[240; 3], [20, 20, 50]], "a.png"),
    ] {
        picture(&MAZE, widths, tones).save(sandbox.path(name)).unwrap();
        let inspected = sandbox.run(&format!("inspect {name} --from maze --deny-warnings"));
        assert_eq!(verdict(inspected.text()), "7,5 1,1 22", "{widths:?}");
        assert_eq!(sandbox.run(&format!("run {name} --from maze")).text(), cuts);
    }
}

#[test]
fn an_end_may_be_named_by_its_colour() {
    let sandbox = Sandbox::new();
    let inspect = |green, options| {
        picture(&MAZE.map(|it| it.replace('g', green)), [2, 12], PLAIN)
            .save(sandbox.path("a.png"))
            .unwrap();
        sandbox.run(&format!("inspect a.png {options}"))
    };
    assert_eq!(verdict(inspect("b", "--start RED --end blue").text()), "1,1 7,5 22");
    assert_eq!(verdict(inspect("b", "--start blue").text()), "7,5 1,1 22");
    assert_eq!(verdict(inspect("g", "--start red").text()), "1,1 7,5 22");
    assert_eq!(verdict(inspect("g", "--end 7,1").text()), "7,5 7,1 4");
    inspect("g", "--end blue").fails(1, "finds no spot of that colour");
    inspect("g", "--end E").fails(1, "this maze is a picture");
}

#[test]
fn the_route_is_drawn_on_the_picture_at_its_size_and_touches_no_wall() {
    let sandbox = Sandbox::new();
    let mut rows = MAZE.map(|it| it.replace(['r', 'g'], "."));
    (rows[0], rows[6]) = ("#.#######".into(), "#######.#".into());
    for widths in [[1, 1], [2, 2], [1, 4], [2, 14], [11, 6]] {
        let original = picture(&rows, widths, PLAIN);
        original.save(sandbox.path("a.png")).unwrap();
        let route = sandbox.run("run a.png --show route").text();
        let is_on_route = |x: usize, y: usize| route.as_bytes()[10 * y + x] == b'1';
        let (across, down) = (cells(9, widths), cells(7, widths));
        for options in ["--show route", "--from maze"] {
            sandbox.run(&format!("compile a.png {options} -o solved.png")).text();
            let solved = image::open(sandbox.path("solved.png")).unwrap().into_rgb8();
            assert_eq!(solved.dimensions(), original.dimensions());
            let mut drawn = [[false; 9]; 7];
            for (x, y, pixel) in
                solved.enumerate_pixels().filter(|&(x, y, it)| *it != original[(x, y)])
            {
                let (x, y) = (across[x as usize], down[y as usize]);
                assert!(is_on_route(x, y), "{widths:?}: {x},{y}");
                drawn[y][x] |= (0..3).all(|it| pixel[it].abs_diff(LINE[it]) < 64);
            }
            assert!(
                (0..63).all(|it| drawn[it / 9][it % 9] == is_on_route(it % 9, it / 9)),
                "{widths:?}"
            );
        }
    }
}

#[test]
fn a_round_maze_is_known_and_solved_from_its_door_to_its_middle() {
    let sandbox = Sandbox::new();
    sandbox.write("round.png", include_bytes!("../../examples/round.png"));
    let inspected = sandbox.run("inspect round.png --deny-warnings").text();
    assert!(inspected.contains("grid      none"), "{inspected}");
    let numbers = |verdict: String| {
        Vec::from_iter(verdict.split([' ', ',']).take(4).map(|it| it.parse::<i32>().unwrap()))
    };
    let is_near = |found: Vec<i32>, expected: [i32; 4]| {
        (0..4).all(|it| (found[it] - expected[it]).abs() < 16)
    };
    let found = numbers(verdict(inspected));
    assert!(is_near(found.clone(), [240, 20, 240, 240]), "{found:?}");
    // A start in the margin stands for the door.
    let from_outside = sandbox.run("inspect round.png --start 300,3 --end 240,240").text();
    assert!(is_near(numbers(verdict(from_outside)), [240, 20, 240, 240]));
    sandbox.run("inspect round.png --start 0,479").fails(1, "is not near any of the maze's floor");
    // This is on the wall of the middle room.
    let on_a_wall = numbers(verdict(sandbox.run("inspect round.png --start 212,240").text()));
    assert!(is_near(on_a_wall.clone(), [212, 240, 240, 20]), "{on_a_wall:?}");
}

#[test]
fn a_spot_that_overlaps_a_wall_does_not_open_it() {
    let sandbox = Sandbox::new();
    for radius in [8.0, 11.0, 12.0] {
        let mut picture =
            picture(&MAZE.map(|it| it.replace('g', ".").replace('r', "g")), [2, 20], PLAIN);
        // The room at 5,3 has walls on its left and right.
        let is_dot = |x: u32, y: u32| (f64::from(x) - 55.5).hypot(f64::from(y) - 33.5) < radius;
        picture
            .enumerate_pixels_mut()
            .filter(|it| is_dot(it.0, it.1))
            .for_each(|it| it.2.0 = [255, 0, 0]);
        picture.save(sandbox.path("a.png")).unwrap();
        assert_eq!(
            verdict(sandbox.run("inspect a.png --from maze").text()),
            "1,1 5,3 14",
            "{radius}"
        );
    }
}

#[test]
fn a_stray_pixel_and_red_walls_are_no_spots() {
    let sandbox = Sandbox::new();
    let mut rows = MAZE.map(|it| it.replace(['r', 'g'], "."));
    (rows[0], rows[6]) = ("#.#######".into(), "#######.#".into());
    let mut specked = picture(&rows, [2, 20], PLAIN);
    specked[(55, 33)] = Rgb([255, 0, 0]);
    let mut page = RgbImage::from_pixel(500, 400, Rgb([255; 3]));
    image::imageops::replace(
        &mut page,
        &picture(&rows, [2, 20], [[220, 0, 0], [255; 3]]),
        200,
        100,
    );
    for picture in [specked, page] {
        picture.save(sandbox.path("a.png")).unwrap();
        assert_eq!(verdict(sandbox.run("inspect a.png --from maze").text()), "1,0 7,6 24");
    }
}

#[test]
fn a_picture_with_no_grid_and_no_ends_says_how_to_name_them() {
    let sandbox = Sandbox::new();
    let mut round = round();
    image::imageops::replace(&mut round, &RgbImage::new(50, 6), 215, 17);
    round.save(sandbox.path("shut.png")).unwrap();
    let outcome = sandbox.run("compile shut.png --from maze -o a.png");
    assert!(outcome.status == 0 && outcome.stderr.contains("--start X,Y"), "{outcome:?}");
}

#[test]
fn a_spot_that_hides_a_way_is_refused_until_it_is_named() {
    let sandbox = Sandbox::new();
    let mut picture = picture(
        &[
            "#########",
            "#...#...#",
            "#.#.###.#",
            "#.#.....#",
            "#.#####.#",
            "#.....#g#",
            "#########",
        ],
        [2, 20],
        PLAIN,
    );
    // This hides the corner at which the wall from the top turns to the right.
    let is_dot = |x: u32, y: u32| (f64::from(x) - 49.0).hypot(f64::from(y) - 18.0) < 14.0;
    picture
        .enumerate_pixels_mut()
        .filter(|it| is_dot(it.0, it.1))
        .for_each(|it| it.2.0 = [255, 0, 0]);
    picture.save(sandbox.path("a.png")).unwrap();
    sandbox.run("inspect a.png --from maze").fails(1, "the red spot covers a wall");
    let named = sandbox.run("inspect a.png --end red");
    assert!(named.status == 0 && named.stderr.contains("warning[doubtful-maze]"), "{named:?}");
}
