use proptest::prelude::*;
use proptest::sample::select;

use crate::lang::maze::tests::{check, read, rooms};

/// Draws a grid whose posts are all walls. `post` is given the sides that walls leave it by.
fn draw(
    grid: &[String],
    post: impl Fn([bool; 4]) -> char,
    [across, down]: [char; 2],
    [width, height]: [usize; 2],
) -> Vec<String> {
    let cell = |x: usize, y: usize| grid.get(y).and_then(|row| row.chars().nth(x)).unwrap_or('1');
    let line = |y: usize, is_middle: bool| {
        let part = |x: usize| match (x % 2, y % 2, cell(x, y)) {
            (0, 0, _) => {
                let sides =
                    [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
                post(sides.map(|(x, y)| cell(x, y) == '0')).to_string()
            }
            (0, _, '0') => down.to_string(),
            (0, ..) => " ".into(),
            (_, _, '0') => across.to_string().repeat(width),
            (.., marker @ ('S' | 'E')) if is_middle => format!("{marker:^width$}"),
            _ => " ".repeat(width),
        };
        (0..grid[0].len()).map(part).collect()
    };
    let lines = |y: usize| if y.is_multiple_of(2) { 1 } else { height };
    (0..grid.len()).flat_map(|y| (0..lines(y)).map(move |n| line(y, n == lines(y) / 2))).collect()
}

fn junction([up, right, down, left]: [bool; 4]) -> char {
    let index =
        [left, down, right, up].into_iter().fold(0, |index, side| 2 * index + usize::from(side));
    " ╵╶└╷│┌├╴┘─┴┐┤┬┼".chars().nth(index).unwrap()
}

fn marked(mut grid: Vec<String>) -> Vec<String> {
    let (right, bottom) = (grid[0].len() - 2, grid.len() - 2);
    grid[bottom].replace_range(right..=right, "E");
    grid[1].replace_range(1..2, "S");
    grid
}

proptest! {
    #![proptest_config(crate::testing::seeded(400))]

    #[test]
    fn posts_read_back_at_any_cell_size(
        grid in rooms(2..9).prop_map(marked),
        post in select(&['+', 'o', '·'][..]),
        size in (1..6usize, 1..4usize),
        margin in select(&["", "    "][..]),
        ending in select(&["\n", "\r\n", "  \n"][..]),
    ) {
        let lines = draw(&grid, |_| post, ['-', '|'], size.into());
        let text: String = lines.iter().map(|line| [margin, line.trim_end(), ending].concat()).collect();
        prop_assert_eq!(read(&text, None), grid, "{}", text);
    }

    #[test]
    fn box_drawing_reads_back(grid in rooms(3..9).prop_map(marked), size in (1..5usize, 1..3usize)) {
        let text = draw(&grid, junction, ['─', '│'], size.into()).join("\n");
        prop_assert_eq!(read(&text, None), grid, "{}", text);
    }

    #[test]
    fn box_drawing_needs_no_characters_for_rooms(grid in rooms(3..9), width in 0..3usize) {
        let text = draw(&grid, junction, ['─', '│'], [width, 0]).join("\n");
        prop_assert_eq!(read(&text, None), grid, "{}", text);
    }

    #[test]
    fn a_line_that_has_slipped_is_an_error(
        grid in rooms(2..7),
        is_boxed in any::<bool>(),
        width in 1..4usize,
        line in any::<prop::sample::Index>(),
    ) {
        let mut lines = draw(&grid, |sides| if is_boxed { junction(sides) } else { '+' }, ['─', '│'], [width, 1]);
        let line = line.get_mut(&mut lines);
        prop_assume!(!line.trim().is_empty());
        line.insert(0, ' ');
        let found = read(&lines.join("\n"), None);
        prop_assert!(found[0].starts_with("ragged-row") || found[0].starts_with("unknown-cell"), "{}", lines.join("\n"));
    }
}

#[test]
fn every_style_gives_the_same_maze() {
    for text in [
        "+--+--+\n|     |\n+--+  +\n|     |\n+  +--+",
        "+ - + - +\n|       |\n+ - +   +\n|       |\n+   + - +",
        "+--+-----+\n|.......*|\n+--+-- --+\n|        |\n+- +-----+",
        "+-----+\n|     |\n+--+  |\n|     |\n+  +--+",
        "+==+==+\r\r\n|     |\r\r\n+==+  +\r\r\n|     |\r\r\n+  +==+\r\r\n",
        "╔═══╦═══╗\n║       ║\n╠═══╬   ╣\n║       ║\n╚   ╩═══╝",
        "┏━┓\n┣╸┃\n╹╺┛",
        " ___\n|_  |\n|  _|",
    ] {
        check(text, &["00000", "01110", "00010", "01110", "01000"]);
    }
}

#[test]
fn a_marker_may_stand_in_a_gap() {
    check("+-S-+\n|   G\n+---+", &["0S0", "01E", "000"]);
}

#[test]
fn a_marker_between_underscores_is_in_its_room() {
    check(" ___\n|S  |\n|_|E|", &["00000", "0S110", "01010", "010E0", "00010", "doubtful-maze S"]);
}

#[test]
fn what_is_beside_a_marker_says_whether_there_is_a_wall_under_it() {
    check(" _____\n|S_   |\n|__|_E|", &["00000", "0S110", "00010", "010E0", "00000"]);
    check(" _____\n|S    |\n|__|_E|", &["00000", "0S110", "01010", "010E0", "00000"]);
}

#[test]
fn a_door_may_take_the_place_of_a_post() {
    for text in ["+-+-+\n|   |\n+- -+\n|   |\n+-+-+", "┌─┬─┐\n│   │\n├─ ─┤\n│   │\n└─┴─┘"]
    {
        check(text, &["00000", "01110", "00100", "01110", "00000"]);
    }
}

#[test]
fn what_one_cell_cannot_hold_is_reported() {
    check("+---+\n|S E|\n+---+", &["unknown-cell S E"]);
    check("+-+\n|S|\n|E|\n+-+", &["unknown-cell E"]);
    check(
        "+-+-+\n|   |\n| | |\n+-+-+\n| | |\n+-+-+",
        &["00000", "01110", "00000", "01010", "00000", "doubtful-maze |"],
    );
}

#[test]
fn what_is_not_a_maze_of_rooms_is_named() {
    check("Maze 1\n+--+\n|  |\n+--+", &["unknown-cell M"]);
    check("+--+\n|12|\n+--+", &["unknown-cell 1"]);
    check(" S\n+  +\n|  |\n+--+", &["unknown-cell S"]);
    check("+--+\n|  | E\n+--+", &["unknown-cell E"]);
    check("+--+\n|  |\n+--+\n|  |", &["unknown-cell |"]);
    check("+--+\n+--+", &["ragged-row +"]);
    check("+--+\n|  |", &["empty-grid "]);
    assert_eq!(read("╷╷╷\n├┴┤\n╵ ╵", None).last().unwrap(), "doubtful-maze ╷╷╷");
}

#[test]
fn chosen_walls_keep_a_cell_a_character_and_warn() {
    let found = read("+--+\n|  |\n+--+", Some("+-|"));
    assert_eq!(found, ["0000", "0110", "0000", "doubtful-maze +--+"]);
    for (marked, errors) in [
        ("+-+-+\n|X X|\n+-+-+", &["unknown-cell X"][..]),
        (
            " _ _\n|↴ x|\n|↳|_|\n|→ ⇗|\n|_|_|",
            &["unknown-cell ↴", "unknown-cell ↳", "unknown-cell →"],
        ),
    ] {
        assert!(read(marked, Some("+-|_")).last().unwrap().starts_with("doubtful-maze"));
        check(marked, errors);
    }
    assert_eq!(read("----\n|@.|\n|..|\n----", Some("-|")), ["0000", "0110", "0110", "0000"]);
}

#[test]
fn short_lines_under_a_long_one_stop_at_the_limit() {
    let posts = "+-".repeat(20_000);
    check(&format!("{posts}+{}\n+", "\n|".repeat(20_000)), &["too-large "]);
}
