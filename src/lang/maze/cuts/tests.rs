use proptest::prelude::*;

use super::*;
use crate::ir::Size;

fn maze(width: usize, floor: &[bool]) -> Raster<Terrain> {
    let cells = floor.iter().map(|&floor| if floor { Terrain::Floor } else { Terrain::Wall });
    Raster::new(Size::new(width as u32, (floor.len() / width) as u32).unwrap(), cells.collect())
}

/// Each cell's component by flooding, with 0 for a wall, and the number of components.
fn flood(width: usize, floor: &[bool]) -> (Vec<u32>, u32) {
    let (mut labels, mut count) = (vec![0; floor.len()], 0);
    for start in 0..floor.len() {
        count += u32::from(floor[start] && labels[start] == 0);
        let mut open = vec![start];
        while let Some(at) = open.pop() {
            if at < floor.len() && floor[at] && labels[at] == 0 {
                labels[at] = count;
                open.extend([at + width, at.wrapping_sub(width)]);
                open.extend((at % width > 0).then(|| at - 1));
                open.extend((at % width + 1 < width).then(|| at + 1));
            }
        }
    }
    (labels, count)
}

#[track_caller]
fn check_against_brute_force(width: usize, floor: &[bool]) {
    let (labels, components) = flood(width, floor);
    let changes_the_count = |cell: usize| {
        let mut walled = floor.to_vec();
        walled[cell] = false;
        flood(width, &walled).1 != components
    };
    let maze = maze(width, floor);
    let expected: Vec<_> = (0..floor.len()).map(changes_the_count).collect();
    assert_eq!(cut_points(&maze), expected, "{width} {floor:?}");
    let regions = Regions::of_floor(&maze);
    let found: Vec<_> = (0..floor.len()).map(|at| regions.label(at).unwrap_or(0)).collect();
    assert_eq!((found, regions.sizes().len() as u32 - 1), (labels, components));
}

#[test]
fn every_maze_of_twelve_cells_equals_brute_force() {
    for width in [1, 2, 3, 4, 6, 12] {
        for bits in 0..1 << 12 {
            check_against_brute_force(
                width,
                &(0..12).map(|n| bits >> n & 1 == 1).collect::<Vec<_>>(),
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(500))]

    // Sparse floor makes isolated cells, and dense floor makes islands of wall.
    #[test]
    fn larger_mazes_equal_brute_force(
        (width, floor) in (1..13usize, 1..13usize, 0.2..0.95f64).prop_flat_map(|(width, height, share)| {
            (Just(width), prop::collection::vec(prop::bool::weighted(share), width * height))
        }),
    ) {
        check_against_brute_force(width, &floor);
    }
}

#[test]
fn a_corridor_of_ten_million_cells_is_cut_everywhere_but_at_its_ends() {
    const WIDTH: usize = 5000;
    let is_floor = |at: usize| {
        let (x, y) = (at % WIDTH, at / WIDTH);
        y % 2 == 0 || x == if y % 4 == 1 { WIDTH - 1 } else { 0 }
    };
    let floor: Vec<_> = (0..WIDTH * 3999).map(is_floor).collect();
    let count = |cells: &[bool]| cells.iter().filter(|&&cell| cell).count();
    assert_eq!(count(&cut_points(&maze(WIDTH, &floor))), count(&floor) - 2);
    assert!(count(&floor) > 10_000_000);
}
