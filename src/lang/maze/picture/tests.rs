use std::ops::Range;

use image::{GrayImage, ImageFormat, imageops};
use proptest::prelude::*;

use crate::input::Input;
use crate::lang::maze::options::MazeOptions;
use crate::lang::maze::tests::{digits, rooms};

/// With dark walls: the rows as digits, and then the help of each finding.
fn read(picture: &GrayImage, format: ImageFormat, maze: MazeOptions) -> Vec<String> {
    let mut file = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    let file = Input::from_bytes("a", file.into_inner()).share();
    super::read(&file, maze, Some(false)).unwrap().map_or(vec!["no-grid".into()], |found| {
        let helps = found.reading.findings.into_iter().map(|it| it.help);
        found.reading.maze.terrain.rows().map(digits).chain(helps).collect()
    })
}

fn sized(side: f64) -> MazeOptions {
    MazeOptions { cell_size: Some(side), ..MazeOptions::default() }
}

fn auto(picture: &GrayImage) -> Vec<String> {
    read(picture, ImageFormat::Png, MazeOptions::default())
}

/// Few levels look like mazes, so there may be a warning that says so.
fn level(picture: &GrayImage) -> Vec<String> {
    let mut rows = auto(picture);
    rows.pop_if(|help| help.ends_with("confirms it"));
    rows
}

/// The widths of the even cells and of the odd ones, and the margin before them.
#[derive(Clone, Copy, Debug)]
struct Spacing {
    widths: [f64; 2],
    margin: f64,
}

impl Spacing {
    fn whole(wall: u32, room: u32, margin: u32) -> [Self; 2] {
        [Self { widths: [wall.into(), room.into()], margin: margin.into() }; 2]
    }

    /// For each pixel, the cells that it overlaps and by how much. If `is_sharp`, only one.
    fn coverage(self, cells: usize, is_sharp: bool) -> Vec<Vec<(usize, f64)>> {
        let edge = |cell: usize| {
            let exact = self.margin
                + self.widths[0] * cell.div_ceil(2) as f64
                + self.widths[1] * (cell / 2) as f64;
            if is_sharp { exact.round() } else { exact }
        };
        let overlaps = |pixel: f64| {
            let share = |cell| (cell, edge(cell + 1).min(pixel + 1.0) - edge(cell).max(pixel));
            (0..cells).map(share).filter(|&(_, share)| share > 0.0).collect()
        };
        (0..(edge(cells) + self.margin * 0.7).ceil() as u32)
            .map(|pixel| overlaps(pixel.into()))
            .collect()
    }
}

fn paint(grid: &[String], [across, down]: [Spacing; 2], is_sharp: bool) -> GrayImage {
    let (columns, rows) =
        (across.coverage(grid[0].len(), is_sharp), down.coverage(grid.len(), is_sharp));
    GrayImage::from_fn(columns.len() as u32, rows.len() as u32, |x, y| {
        let parts = rows[y as usize]
            .iter()
            .flat_map(|row| columns[x as usize].iter().map(move |it| (it, row)));
        let walls = parts.filter(|((x, _), (y, _))| grid[*y].as_bytes()[*x] == b'0');
        let ink: f64 = walls.map(|((_, width), (_, height))| width * height).sum();
        [(250.0 - 235.0 * ink).round() as u8].into()
    })
}

/// The pitch down is up to a fifth more than the pitch across.
fn spacing(widths: impl Strategy<Value = [f64; 2]>) -> impl Strategy<Value = [Spacing; 2]> {
    (widths, 1.0..1.2f64, [0.0..30.0f64, 0.0..30.0f64]).prop_map(
        |(widths, stretch, [left, top])| {
            [
                Spacing { widths, margin: left },
                Spacing { widths: widths.map(|it| it * stretch), margin: top },
            ]
        },
    )
}

fn equal(sides: Range<f64>) -> impl Strategy<Value = [Spacing; 2]> {
    spacing(sides.prop_map(|side| [side; 2]))
}

/// Any cells inside an outer wall.
fn levels() -> impl Strategy<Value = Vec<String>> {
    (8..20usize, 8..20usize).prop_flat_map(|(width, height)| {
        let row = prop::collection::vec(prop::sample::select(&['0', '1', '1'][..]), width);
        prop::collection::vec(row, height).prop_map(move |rows| {
            let inner = rows.into_iter().map(|row| format!("0{}0", String::from_iter(row)));
            let wall = "0".repeat(width + 2);
            [wall.clone()].into_iter().chain(inner).chain([wall]).collect()
        })
    })
}

proptest! {
    #![proptest_config(crate::testing::seeded(100))]

    #[test]
    fn thin_walls_read_back(grid in rooms(4..14), spacing in spacing([1.0..4.0, 8.0..24.0]), is_sharp in any::<bool>()) {
        prop_assert_eq!(auto(&paint(&grid, spacing, is_sharp)), grid);
    }

    #[test]
    fn thick_walls_read_back(grid in rooms(4..12), spacing in spacing([4.0..14.0, 4.0..14.0]), is_sharp in any::<bool>()) {
        prop_assert_eq!(auto(&paint(&grid, spacing, is_sharp)), grid);
    }

    #[test]
    fn narrow_corridors_read_back(grid in rooms(4..9), wall in 8..21u32, room in 2..5u32) {
        prop_assert_eq!(auto(&paint(&grid, Spacing::whole(wall, room, 5), true)), grid);
    }

    #[test]
    fn any_equal_cells_read_back(grid in levels(), spacing in equal(3.0..12.0), is_sharp in any::<bool>()) {
        prop_assert_eq!(level(&paint(&grid, spacing, is_sharp)), grid);
    }

    #[test]
    fn doors_into_a_dark_margin_read_back(
        (grid, wall, room, deeper) in prop_oneof![
            (rooms(6..12), 1..7u32, 6..12u32, 0..1i64),
            (rooms(3..9), 2..12u32, 8..14u32, 0..5i64),
        ],
        turns in 0..4,
    ) {
        let inner = paint(&grid, Spacing::whole(wall, room, 0), true);
        let mut picture = GrayImage::from_pixel(inner.width() + 30, inner.height() + 24, [15].into());
        // The higher copy leaves a door as deep as a thicker outer wall would.
        imageops::replace(&mut picture, &inner, 17, 9 - deeper.min(wall.into()));
        imageops::replace(&mut picture, &inner, 17, 9);
        let mut grid = grid;
        for _ in 0..turns {
            let column = |x| grid.iter().rev().map(|row: &String| &row[x..=x]).collect();
            (picture, grid) = (imageops::rotate90(&picture), (0..grid[0].len()).map(column).collect());
        }
        prop_assert_eq!(auto(&picture), grid);
    }

    #[test]
    fn a_caption_changes_no_wall(
        grid in rooms(4..9),
        (wall, room) in (1..4u32, 9..20u32),
        gap in 3..9i64,
        letters in prop::collection::vec(any::<u16>(), 4..12),
    ) {
        let mut picture = paint(&grid, Spacing::whole(wall, room, 40), true);
        // Each letter is three dots by five, and a dot is two pixels wide.
        let is_ink = |x: u32, y: u32| x % 4 < 3 && letters[x as usize / 4] >> (3 * y + x % 4) & 1 > 0;
        let shade = |x, y| [if is_ink(x / 2, y / 2) { 15 } else { 250 }].into();
        imageops::replace(&mut picture, &GrayImage::from_fn(8 * letters.len() as u32, 10, shade), 40, 30 - gap);
        let found = auto(&picture);
        prop_assert!(found == grid || found.last().unwrap().contains("--"), "{found:#?}");
    }

    #[test]
    fn a_wrong_size_is_never_silent(grid in rooms(5..12), side in 6..12u32, share in 1.25..1.7f64) {
        let picture = paint(&grid, Spacing::whole(side, side, 3), true);
        let found = read(&picture, ImageFormat::Png, sized(f64::from(side) * share));
        prop_assert!(found == ["no-grid"] || found.last().unwrap().contains("--"));
    }

    #[test]
    fn blurred_and_compressed_mazes_read_back(
        grid in rooms(4..10),
        spacing in spacing([2.0..9.0, 9.0..18.0]),
        blur in 0.5..1.2f32,
    ) {
        let picture = imageops::blur(&paint(&grid, spacing, false), blur);
        prop_assert_eq!(read(&picture, ImageFormat::Jpeg, MazeOptions::default()), grid);
    }

    #[test]
    fn a_size_may_be_given(grid in rooms(2..9), wall in 1.0..3.0f64, side in 5.0..14.0f64, is_thin in any::<bool>()) {
        let widths = if is_thin { [wall, 2.0 * side - wall] } else { [side; 2] };
        let picture = paint(&grid, [Spacing { widths, margin: 7.3 }; 2], false);
        let size = if is_thin { 2.0 * side } else { side };
        prop_assert_eq!(read(&picture, ImageFormat::Png, sized(size)), grid);
    }

    #[test]
    fn a_pixel_may_be_a_cell(grid in prop_oneof![rooms(4..14), levels()]) {
        prop_assert_eq!(auto(&paint(&grid, Spacing::whole(1, 1, 0), true)), grid);
    }
}

fn rows(text: &str) -> Vec<String> {
    text.split(' ').map(String::from).collect()
}

const HOOK: &str = "0000000 0111110 0100010 0101110 0100000 0111111 0000000";

#[test]
fn a_mark_in_a_room_is_floor_however_dark() {
    for shade in [15, 90] {
        let mut picture = paint(&rows(HOOK), Spacing::whole(2, 20, 5), true);
        imageops::replace(&mut picture, &GrayImage::from_pixel(8, 8, [shade].into()), 13, 13);
        assert_eq!(auto(&picture), rows(HOOK));
    }
}

#[test]
fn a_rule_above_a_maze_is_no_wall_of_it() {
    let grid = rows(
        "00000000010 01111111110 01000101010 01011101010 00010101010 01010101010 01010101010 01110101010 00000001000",
    );
    let mut picture = paint(&grid, Spacing::whole(2, 20, 40), true);
    imageops::replace(&mut picture, &GrayImage::from_pixel(112, 2, [15].into()), 40, 18);
    assert_eq!(auto(&picture), grid);
}

#[test]
fn a_dark_dot_in_a_door_is_doubted() {
    let mut picture = paint(&rows(HOOK), Spacing::whole(2, 20, 15), true);
    let is_dot = |x: u32, y: u32| (f64::from(x) - 81.5).hypot(f64::from(y) - 70.5) < 8.0;
    picture
        .enumerate_pixels_mut()
        .filter(|(x, y, _)| is_dot(*x, *y))
        .for_each(|(.., it)| it[0] = 15);
    assert!(auto(&picture).last().unwrap().contains("a route or a mark"));
}

#[test]
fn a_route_that_is_as_dark_as_the_walls_is_doubted() {
    let grid = rows("000000000 011111110 010001010 010111010 010000010 011111010 000000000");
    let mut picture = paint(&grid, Spacing::whole(2, 20, 5), true);
    imageops::replace(&mut picture, &GrayImage::from_pixel(42, 20, [15].into()), 29, 7);
    assert!(auto(&picture).last().unwrap().contains("a route or a mark"));
}

#[test]
fn a_thicker_outer_wall_or_a_dark_margin_is_one_cell() {
    let closed = rows(&HOOK.replace("0111111", "0111110"));
    let inner = paint(&closed, Spacing::whole(2, 20, 0), true);
    let mut picture = GrayImage::from_pixel(inner.width() + 30, inner.height() + 14, [15].into());
    imageops::replace(&mut picture, &inner, 17, 5);
    assert_eq!(auto(&picture), closed);
}

#[test]
fn floor_around_a_level_with_no_outer_wall_is_kept_with_a_warning() {
    let grid = rows("11111111 10110111 11101101 11011111 10111011 11111111");
    let picture = paint(&grid, Spacing::whole(8, 8, 0), true);
    let found = auto(&picture);
    assert_eq!(found[..grid.len()], grid);
    assert!(found[grid.len()].contains("`--cell-size 8` confirms it"));
    assert_eq!(read(&picture, ImageFormat::Png, sized(8.0)), grid);
}

#[test]
fn one_corridor_of_a_given_size_is_not_cut_into_rooms() {
    let grid = rows("00000 01110 00000");
    let picture = paint(&grid, Spacing::whole(4, 4, 0), true);
    assert_eq!(read(&picture, ImageFormat::Png, sized(4.0)), grid);
}

#[test]
fn thin_walls_may_part_the_floor_in_many_pieces() {
    let grid = rows(
        "00000000000 01110111010 01000101010 01011101110 00000000000 01110101110 00010101000 01110111010 00000000000",
    );
    let mut file = std::io::Cursor::new(Vec::new());
    paint(&grid, Spacing::whole(2, 20, 9), true).write_to(&mut file, ImageFormat::Png).unwrap();
    let file = Input::from_bytes("a", file.into_inner()).share();
    let found = super::read(&file, MazeOptions::default(), None).unwrap().unwrap();
    assert_eq!(Vec::from_iter(found.reading.maze.terrain.rows().map(digits)), grid);
    assert!(found.evidence > 0.0 && found.reading.findings.into_iter().count() == 0);
}

#[test]
fn walls_that_are_too_faint_to_read_get_a_warning() {
    let mut picture = paint(&rows(HOOK), Spacing::whole(2, 20, 5), true);
    picture.pixels_mut().for_each(|it| it[0] = it[0].max(235));
    assert!(auto(&picture).last().unwrap().ends_with("confirms it"));
}

#[test]
fn a_sharp_picture_with_no_grid_is_read_by_its_pixels() {
    let distance = |x: u32, y: u32| (f64::from(x) - 100.0).hypot(f64::from(y) - 100.0) as u32;
    let rings =
        GrayImage::from_fn(200, 200, |x, y| [if distance(x, y) % 20 < 4 { 0 } else { 255 }].into());
    assert_eq!(auto(&rings), read(&rings, ImageFormat::Png, sized(1.0)));
    assert_eq!(auto(&rings).len(), 200);
}

#[test]
fn a_third_shade_is_reported_with_a_threshold_for_each_choice() {
    for (shade, thresholds) in [(205, [102, 229]), (90, [45, 172])] {
        let picture = GrayImage::from_raw(3, 1, vec![0, shade, 254]).unwrap();
        let [_, help] = auto(&picture).try_into().unwrap();
        for (threshold, row) in thresholds.into_iter().zip(["011", "001"]) {
            assert!(help.contains(&format!("`--threshold {threshold}`")), "{help}");
            let options = MazeOptions { threshold: Some(threshold), ..MazeOptions::default() };
            assert_eq!(read(&picture, ImageFormat::Png, options), [row]);
        }
    }
    assert_eq!(auto(&GrayImage::from_raw(4, 1, vec![0, 20, 240, 255]).unwrap()), ["0011"]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(1000))]

    #[test]
    fn any_small_picture_gives_a_maze_or_an_error(
        (width, pixels) in (1..14u32, 1..14u32).prop_flat_map(|(width, height)| {
            let shade = prop::sample::select(&[0u8, 0, 150, 255, 255][..]);
            (Just(width), prop::collection::vec(shade, (width * height) as usize))
        }),
        size in prop::option::of(1.0..20.0),
    ) {
        let picture = GrayImage::from_raw(width, pixels.len() as u32 / width, pixels).unwrap();
        let found = read(&picture, ImageFormat::Png, MazeOptions { cell_size: size, ..MazeOptions::default() });
        prop_assert!(!found.is_empty() && found[0].len() <= "no-grid".len().max(width as usize));
    }
}
