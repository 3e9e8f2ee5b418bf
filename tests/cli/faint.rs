//! Faint and broken walls in a maze's picture, and the marks that are not walls.

use std::ops::Range;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};

use crate::maze::verdict;
use crate::sandbox::Sandbox;
use crate::solved::{MAZE, PLAIN, picture, round};

/// The way along the bottom has 12 steps, and the other 16.
const LOOPED: [&str; 7] =
    ["#.#######", "#...#...#", "#.#.#.#.#", "#.#...#.#", "#.#####.#", "#.......#", "#######.#"];

const SHORT: &str = "1,0 7,6 12";
const LONG: &str = "1,0 7,6 16";

const INSPECT: &str = "inspect a.png --from maze";

/// The length of the route through the round maze, once `alter` has changed each pixel's shade.
fn steps(sandbox: &Sandbox, options: &str, alter: impl Fn(u32, u32, u8) -> u8) -> f64 {
    let mut picture = round();
    picture.enumerate_pixels_mut().for_each(|(x, y, it)| it.0 = [alter(x, y, it[1]); 3]);
    picture.save(sandbox.path("a.png")).unwrap();
    let found =
        verdict(sandbox.run(format!("inspect a.png --deny-warnings {options}").trim_end()).text());
    found.rsplit(' ').next().unwrap().replace(',', "").parse().unwrap()
}

/// What a command prints with each threshold that its refusal names: for floor, and for walls.
#[track_caller]
fn advised(sandbox: &Sandbox, command: &str) -> [String; 2] {
    let refusal = sandbox.run(command);
    refusal.fails(1, "could be wall or floor");
    let help = Vec::from_iter(refusal.stderr.split_whitespace()).join(" ");
    let mut options = help.split('`').filter(|it| it.starts_with("--threshold"));
    [(); 2].map(|()| sandbox.run(&format!("{command} {}", options.next().unwrap())).text())
}

#[test]
fn a_faint_line_is_a_wall_and_a_ruling_is_not() {
    let sandbox = Sandbox::new();
    let clean = steps(&sandbox, "", |_, _, it| it);
    let faded = |x: u32, y: u32, it: u8| {
        if x.abs_diff(240) < 12 && (30..215).contains(&y) { it.max(228) } else { it }
    };
    let ruled = |_, y, it: u8| if y % 40 == 0 { it.min(236) } else { it };
    assert!((1.0..1.25).contains(&(steps(&sandbox, "", faded) / clean)));
    assert!(steps(&sandbox, "--threshold 128", faded) < clean / 2.0);
    assert!((0.95..1.25).contains(&(steps(&sandbox, "", ruled) / clean)));
}

#[test]
fn a_faint_wall_is_told_from_a_crease_like_it() {
    let sandbox = Sandbox::new();
    let clean = steps(&sandbox, "", |_, _, it| it);
    let creased = |x: u32, y: u32, it: u8| match (x.abs_diff(240), y - y.min(x * x / 40_000)) {
        (_, 300..303) => it.min(228),
        (0..12, 30..215) => it.max(228),
        _ => it,
    };
    assert!((1.0..1.25).contains(&(steps(&sandbox, "", creased) / clean)));
}

#[test]
fn a_faint_line_that_shuts_the_way_and_is_no_crease_is_refused() {
    let sandbox = Sandbox::new();
    let ringed = |x: u32, y: u32, it: u8| {
        if (130..133).contains(&x.abs_diff(240).max(y.abs_diff(240))) { it.min(228) } else { it }
    };
    assert!(steps(&sandbox, "--threshold 128", ringed) > 500.0);
    sandbox.run(INSPECT).fails(1, "`--threshold N`");
}

#[test]
fn the_edge_of_a_shadow_is_no_wall() {
    let sandbox = Sandbox::new();
    let clean = steps(&sandbox, "", |_, _, it| it);
    let shaded = |x: u32, y: u32, it: u8| {
        if x.abs_diff(200).pow(2) + y.abs_diff(400).pow(2) < 250 * 250 { it / 16 * 15 } else { it }
    };
    assert!((0.95..1.25).contains(&(steps(&sandbox, "", shaded) / clean)));
}

#[test]
fn a_pale_yellow_wall_is_seen() {
    let (sandbox, mut picture) = (Sandbox::new(), round());
    let clean = steps(&sandbox, "", |_, _, it| it);
    let is_pale = |x: u32, y: u32| x.abs_diff(240) < 12 && (30..215).contains(&y);
    let pale = picture.enumerate_pixels_mut().filter(|it| is_pale(it.0, it.1));
    pale.for_each(|(.., it)| it.0 = [255, 255, it[2].max(215)]);
    picture.save(sandbox.path("b.png")).unwrap();
    let found = verdict(sandbox.run("inspect b.png").text());
    assert!(found.rsplit(' ').next().unwrap().parse::<f64>().unwrap() >= clean, "{found}");
}

#[test]
fn a_route_among_broken_walls_is_refused_until_a_threshold_is_given() {
    let sandbox = Sandbox::new();
    let specked = |x, y, it: u8| match (x % 23, y % 23) {
        (0..2, 0..2) => 0,
        _ if y % 40 < 2 => it.min(205),
        _ => it,
    };
    assert!(steps(&sandbox, "--threshold 128", specked) > 500.0);
    sandbox.run("compile a.png --show route -o b.png").fails(1, "`--threshold N`");
}

#[test]
fn a_faint_line_on_a_grid_is_refused_with_a_threshold_for_each_reading() {
    let sandbox = Sandbox::new();
    for (wall, line) in [(2, 44..45), (2, 45..46), (2, 44..46), (4, 48..52), (4, 49..51)] {
        let (mut picture, pitch) = (picture(&LOOPED, [wall, 20], PLAIN), wall as u32 + 20);
        let pixels = line.flat_map(|x| (3 * pitch - 20..3 * pitch).map(move |y| (x, y)));
        pixels.for_each(|at| picture[at].0 = [232; 3]);
        picture.save(sandbox.path("a.png")).unwrap();
        assert_eq!(advised(&sandbox, INSPECT).map(verdict), [SHORT, LONG], "{wall}");
    }
}

#[test]
fn a_faint_wall_is_found_between_small_rooms_and_beside_a_drawn_route() {
    let sandbox = Sandbox::new();
    for (room, has_route) in [(4, false), (6, false), (6, true), (20, true)] {
        let (mut picture, pitch) = (picture(&LOOPED, [2, room as usize], PLAIN), room + 2);
        let wall = (2 * pitch + 2..3 * pitch).flat_map(|y| [0, 1].map(|x| (2 * pitch + x, y)));
        wall.for_each(|at| picture[at].0 = [235; 3]);
        let route = (0..5 * pitch / 2).filter(|_| has_route);
        route.for_each(|y| picture[(pitch / 2 + 1, y)].0 = [0, 0, 255]);
        picture.save(sandbox.path("a.png")).unwrap();
        if has_route {
            // A threshold that took the line for a wall would take the route too.
            sandbox.run(INSPECT).fails(1, "paint");
        } else {
            assert_eq!(advised(&sandbox, INSPECT).map(verdict), [SHORT, LONG], "{room}");
        }
    }
}

#[test]
fn a_faint_wall_on_a_grid_counts_for_the_cut_points_and_a_crease_does_not() {
    let sandbox = Sandbox::new();
    let rows =
        ["#########", "#...#...#", "#.#.#.#.#", "#.#...#.#", "#.#####.#", "#.......#", "#########"];
    let save = |faint: Range<u32>| {
        let mut picture = picture(&rows, [2, 20], PLAIN);
        faint.for_each(|y| picture[(44, y)].0 = picture[(44, y)].0.map(|it| it.min(232)));
        picture.save(sandbox.path("a.png")).unwrap();
    };
    let mut walled = rows;
    walled[5] = "#...#...#";
    let cuts = [rows, walled].map(|it| sandbox.pipe("run - --from maze", it.join("\n")).text());
    save(46..66);
    assert_eq!(advised(&sandbox, "run a.png --from maze"), cuts);
    save(0..68);
    assert_eq!(sandbox.run("run a.png --from maze").text(), cuts[0]);
}

#[test]
fn a_faint_wall_on_a_grid_is_seen_under_a_thinner_ruling() {
    let sandbox = Sandbox::new();
    let mut page = RgbImage::from_fn(220, 200, |x, _| Rgb([if x == 108 { 235 } else { 255 }; 3]));
    let maze = picture(&LOOPED, [4, 20], PLAIN);
    let dark = maze.enumerate_pixels().filter(|it| it.2[0] == 0);
    dark.for_each(|(x, y, it)| page[(x + 60, y + 60)] = *it);
    (112..132).for_each(|y| (108..112).for_each(|x| page[(x, y)].0 = [232; 3]));
    page.save(sandbox.path("a.png")).unwrap();
    sandbox.run(INSPECT).fails(1, "1 cell that could be wall or floor");
}

#[test]
fn a_mark_on_a_grid_is_a_wall_only_if_it_is_plainly_one() {
    let sandbox = Sandbox::new();
    let save = |room: usize, marks: &[(u32, Range<u32>, u8)]| {
        let mut picture = picture(&LOOPED, [2, room], PLAIN);
        for (x, ys, shade) in marks.iter().cloned() {
            ys.for_each(|y| picture[(x, y)].0 = [shade; 3]);
        }
        picture.save(sandbox.path("a.png")).unwrap();
        sandbox.run(INSPECT)
    };
    // A short dash in a gap, and a broken wall between small rooms.
    assert_eq!(verdict(save(20, &[(44, 52..60, 200)]).text()), SHORT);
    assert_eq!(verdict(save(6, &[(16, 18..20, 0), (16, 22..24, 0)]).text()), LONG);
    // A wall with a hole, and one whose dashes are clear of the posts.
    assert_eq!(verdict(save(20, &[(44, 46..53, 0), (44, 59..66, 0)]).text()), LONG);
    save(20, &[(44, 50..55, 0), (44, 57..62, 0)]).fails(1, "could be wall or floor");
}

#[test]
fn a_grey_caption_by_a_door_is_no_wall() {
    let sandbox = Sandbox::new();
    let clean = steps(&sandbox, "", |_, _, it| it);
    let captioned = |x: u32, y: u32, it: u8| {
        if x.abs_diff(241) < 30 && x % 6 < 2 && (5..16).contains(&y) { it.min(150) } else { it }
    };
    assert!((0.95..1.25).contains(&(steps(&sandbox, "", captioned) / clean)));
}

#[test]
fn faint_walls_are_found_in_a_tight_crop() {
    let sandbox = Sandbox::new();
    // Every third upright wall is faint, and the picture ends at its outer wall.
    let mut rows = vec!["#".repeat(25); 25];
    for (y, row) in rows.iter_mut().enumerate().take(24).skip(1) {
        let is_gap = |x: usize| x % 2 == 1 || y == if x.is_multiple_of(4) { 1 } else { 23 };
        row.replace_range(
            1..24,
            &String::from_iter((1..24).map(|x| if is_gap(x) { '.' } else { '#' })),
        );
    }
    [1, 23].into_iter().for_each(|x| rows[0].replace_range(x..=x, "."));
    let upright = picture(&rows, [2, 20], PLAIN);
    let length = |shade: u8| {
        let sheared = RgbImage::from_fn(290, 274, |x, y| {
            let (x, y) = (x.wrapping_sub(4 + y / 16), y.wrapping_sub(4));
            let ink = upright.get_pixel_checked(x, y).map_or(255, |it| it[0]);
            Rgb([if x / 22 % 3 == 1 && (2..262).contains(&y) && x < 260 {
                ink.max(shade)
            } else {
                ink
            }; 3])
        });
        sheared.save(sandbox.path("b.png")).unwrap();
        let found = verdict(sandbox.run("inspect b.png --from maze").text());
        found.rsplit(' ').next().unwrap().replace(',', "").parse::<f64>().unwrap()
    };
    assert!((0.95..1.25).contains(&(length(225) / length(0))));
}

#[test]
fn a_grid_on_squared_paper_keeps_its_cells() {
    let sandbox = Sandbox::new();
    let is_ruled = |x: u32, y: u32| x % 22 < 2 || y % 22 < 2;
    let mut page =
        RgbImage::from_fn(200, 160, |x, y| Rgb([if is_ruled(x, y) { 224 } else { 255 }; 3]));
    let mut rows = MAZE.map(|it| it.replace(['r', 'g'], "."));
    (rows[0], rows[6]) = ("#.#######".into(), "#######.#".into());
    let maze = picture(&rows, [2, 20], PLAIN);
    maze.enumerate_pixels()
        .filter(|it| it.2[0] == 0)
        .for_each(|(x, y, it)| page[(x + 44, y + 44)] = *it);
    page.save(sandbox.path("a.png")).unwrap();
    assert_eq!(verdict(sandbox.run(INSPECT).text()), "1,0 7,6 24");
}

#[test]
fn a_route_of_dots_or_arrows_is_no_row_of_walls() {
    let sandbox = Sandbox::new();
    // Each is a pixel's place from the middle of a gap, along the route and across it.
    let marks: [fn(i32, i32) -> bool; 3] = [
        |along, across| along * along + across * across < 42,
        |along, across| (-5..6).contains(&along) && 2 * across.abs() < 9 - along,
        |along, across| across.abs() < 7 && (0..2).contains(&(along + across.abs() - 3)),
    ];
    for (index, is_marked) in marks.into_iter().enumerate() {
        let mut picture = picture(&LOOPED, [2, 20], PLAIN);
        let is_inked = |x: u32, y: u32| is_marked(x as i32 - 44, y as i32 - 56);
        let inked = picture.enumerate_pixels_mut().filter(|it| is_inked(it.0, it.1));
        inked.for_each(|(.., it)| it.0 = [190; 3]);
        picture.save(sandbox.path("a.png")).unwrap();
        let found = verdict(sandbox.run(INSPECT).text());
        assert_eq!(found, SHORT, "{index}");
    }
}

#[test]
fn the_floor_between_two_lit_rooms_is_no_wall() {
    let sandbox = Sandbox::new();
    let mut picture = picture(&LOOPED, [2, 20], [[0; 3], [215; 3]]);
    let rooms = (24..44).chain(46..66).flat_map(|x| (46..66).map(move |y| (x, y)));
    rooms.for_each(|at| picture[at].0 = [255; 3]);
    picture.save(sandbox.path("a.png")).unwrap();
    assert_eq!(verdict(sandbox.run(INSPECT).text()), SHORT);
}

/// A maze of 16×12 rooms.
fn sixteen_loops() -> Vec<String> {
    let row = |y: usize| format!("#{}", LOOPED[y % 6][1..].repeat(4));
    let mut rows = Vec::from_iter((0..24).map(row));
    rows.iter_mut().skip(5).step_by(6).for_each(|it| *it = format!("#{}#", ".".repeat(31)));
    rows[0] = format!("#.{}", "#".repeat(31));
    rows.push(format!("{}.#", "#".repeat(31)));
    rows
}

#[test]
fn the_ringing_between_small_rooms_of_a_jpeg_is_no_wall() {
    let sandbox = Sandbox::new();
    let rows = sixteen_loops();
    let cuts = sandbox.pipe("run - --from maze", rows.join("\n")).text();
    for (widths, quality) in [([1, 4], 75), ([1, 5], 60), ([2, 5], 75), ([1, 6], 60), ([2, 7], 60)]
    {
        let mut file = Vec::new();
        let encoder = JpegEncoder::new_with_quality(&mut file, quality);
        picture(&rows, widths, PLAIN).write_with_encoder(encoder).unwrap();
        sandbox.write("a.jpg", file);
        assert_eq!(sandbox.run("run a.jpg --from maze").text(), cuts, "{widths:?}");
    }
}

#[test]
fn a_yellow_wall_of_a_jpeg_is_seen() {
    let sandbox = Sandbox::new();
    let mut picture = picture(&LOOPED, [4, 20], PLAIN);
    (52..72).for_each(|y| (48..52).for_each(|x| picture[(x, y)].0 = [255, 255, 170]));
    picture.save(sandbox.path("a.jpg")).unwrap();
    sandbox.run("inspect a.jpg --from maze").fails(1, "could be wall or floor");
}

#[test]
fn a_route_that_covers_a_ruling_makes_no_walls_of_the_rest() {
    let (sandbox, rows) = (Sandbox::new(), sixteen_loops());
    let cuts = sandbox.pipe("run - --from maze", rows.join("\n")).text();
    let mut picture = picture(&rows, [2, 20], PLAIN);
    for (x, y, it) in picture.enumerate_pixels_mut().filter(|it| it.2[0] > 0) {
        let ruled = if x % 22 < 2 || y % 22 < 2 { [224; 3] } else { [255; 3] };
        it.0 = if (46..66).contains(&y) { [255, 200, 120] } else { ruled };
    }
    picture.save(sandbox.path("a.png")).unwrap();
    assert_eq!(sandbox.run("run a.png --from maze").text(), cuts);
}

#[test]
fn a_picture_that_is_cut_off_within_its_last_rooms_is_read_or_refused() {
    let (sandbox, whole) = (Sandbox::new(), picture(&sixteen_loops(), [2, 20], PLAIN));
    // The maze is 354×266, and has a margin of 10.
    for (width, height) in [(374, 274), (374, 265), (362, 286), (353, 286), (358, 270)] {
        let mut cut = RgbImage::from_pixel(width, height, Rgb([255; 3]));
        imageops::replace(&mut cut, &whole, 10, 10);
        cut.save(sandbox.path("a.png")).unwrap();
        for options in ["--from maze", "--cell-size 22"] {
            let found = sandbox.run(&format!("inspect a.png {options}"));
            assert!(found.status == 0 || found.stderr.starts_with("error["), "{found:?}");
        }
    }
}
