//! Texts of mazes that are no rectangles. Each has one route inside, and often a shorter way round.

use std::collections::BTreeSet;

use boustro::{Input, Language, Module, ReadOptions};

use crate::mazes::Maze;
use crate::{Random, seeds, text};

/// The maze in blocks or with posts, and with its doors marked or not.
fn drawn(maze: &Maze, has_posts: bool, has_marks: bool) -> String {
    let (walls, ends) = (maze.walls(), [maze.route[0], maze.route[maze.route.len() - 1]]);
    let cell = |x: u32, y: u32| {
        let symbol = match ends.iter().position(|&it| has_marks && it == [x, y]) {
            Some(end) => ["S", "E"][end],
            None if !walls.contains(&[x, y]) => " ",
            None if has_posts => [["+", "--"], ["|", ""]][y as usize % 2][x as usize % 2],
            None => "#",
        };
        format!("{symbol:width$}", width = 1 + usize::from(has_posts && x % 2 == 1))
    };
    let row = |y| String::from_iter((0..maze.size[0]).map(|x| cell(x, y))).trim_end().to_owned();
    (0..maze.size[1]).map(|y| row(y) + "\n").collect()
}

/// The cells that `--show route` marks.
fn route(drawing: &str) -> BTreeSet<[u32; 2]> {
    let mut options = ReadOptions::default();
    options.language_options.insert("show", "route".into());
    let parsed = Language::named("maze").unwrap().parse(Input::from_bytes("", drawing), &options);
    let map = text(&Module::new(parsed.unwrap()).unwrap(), "ascii").replace(' ', "");
    let cells = (0..).zip(map.lines()).flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|it| "SoE".contains(it.1)).map(move |(x, _)| [x, y])
    });
    cells.collect()
}

#[test]
fn the_route_of_a_shaped_text_keeps_inside() {
    for seed in seeds(400) {
        let random = &mut Random::new(seed);
        let maze = Maze::notched(random);
        // The doors in a notch that takes no corner have to be marked.
        let is_a_u = maze.floor.contains(&[maze.size[0] - 2, 1]);
        let drawing = drawn(&maze, random.chance(0.5), random.chance(0.5) || is_a_u);
        assert_eq!(route(&drawing), maze.route.iter().copied().collect(), "\n{drawing}");
    }
}
