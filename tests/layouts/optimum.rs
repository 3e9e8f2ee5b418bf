//! Where one band covers the picture and no state is pruned, wander must find the very best path.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use image::{Rgba, RgbaImage};
use proptest::prelude::*;

use crate::pictures::noise;
use crate::{checked_change, number, programs, seeded};

/// The least change that makes a pixel hold each cell, by trying every colour nearby.
fn prices(&Rgba([colour @ .., _]): &Rgba<u8>) -> [u32; 11] {
    let [reds, greens, blues] =
        colour.map(|value| value.saturating_sub(4)..=value.saturating_add(4));
    let mut prices = [u32::MAX; 11];
    for red in reds {
        for near in
            greens.clone().flat_map(|green| blues.clone().map(move |blue| [red, green, blue]))
        {
            let change =
                (0..3).map(|channel| u32::from(near[channel].abs_diff(colour[channel]))).sum();
            prices[number(near)] = prices[number(near)].min(change);
        }
    }
    prices
}

/// By Dijkstra's algorithm, over all the paths that never head west.
fn least_change(program: &str, carrier: &RgbaImage) -> u32 {
    let cells: Vec<_> = program.chars().map(|command| "><+-.,[]".find(command).unwrap()).collect();
    let prices: Vec<_> = carrier.pixels().map(prices).collect();
    let (mut queue, mut seen) =
        (BinaryHeap::from([Reverse((0, (0, 0), (1, 0), 0))]), HashSet::new());
    while let Some(Reverse((cost, (x, y), (dx, dy), placed))) = queue.pop() {
        if carrier.get_pixel_checked(x as u32, y as u32).is_none() {
            if placed == cells.len() {
                return cost;
            }
        } else if seen.insert((x, y, dy, placed)) {
            let command = cells.get(placed).map(|&cell| (cell, (dx, dy), placed + 1));
            let others = [(8, (-dy, dx), placed), (9, (dy, -dx), placed), (10, (dx, dy), placed)];
            for (cell, (dx, dy), placed) in command.into_iter().chain(others) {
                let cost = cost + prices[(y * carrier.width() as i32 + x) as usize][cell];
                queue.extend((dx >= 0).then_some(Reverse((
                    cost,
                    (x + dx, y + dy),
                    (dx, dy),
                    placed,
                ))));
            }
        }
    }
    panic!("the program does not fit");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn wander_matches_dijkstra(
        program in (0..30usize).prop_flat_map(programs),
        (width, height) in (40..60u32, 1..=4u32),
    ) {
        let carrier = noise(width, height);
        prop_assert_eq!(checked_change(&program, &carrier, "wander"), least_change(&program, &carrier));
    }
}
