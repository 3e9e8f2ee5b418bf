//! Finds the cut points of a maze.
//!
//! A grid is planar, so cut points can be found from how the walls connect. A new wall splits the
//! floor exactly when it closes a ring, which is when it touches one connected wall from two
//! separate sides. So one scan labels the walls, and a second looks at each cell's eight
//! neighbours. Unlike a depth-first search, both read memory in order and need no stack.

#[cfg(test)]
mod tests;

use std::mem;

use super::Terrain;
use super::regions::Regions;
use crate::ir::{Grid, Raster};

/// For each cell in reading order, whether a wall there would change the number of components.
pub(super) fn cut_points(maze: &Raster<Terrain>) -> Vec<bool> {
    let walls = Regions::of_walls(maze);
    let width = maze.size().width() as usize;
    let mut cuts = vec![false; maze.size().area()];
    // Three rows of labels, with the outside around them.
    let [mut above, mut here, mut below] = [(); 3].map(|()| vec![Regions::OUTSIDE; width + 2]);
    walls.paint_row(0, &mut below[1..=width]);
    for (y, cuts) in cuts.chunks_exact_mut(width).enumerate() {
        mem::swap(&mut above, &mut here);
        mem::swap(&mut here, &mut below);
        walls.paint_row(y + 1, &mut below[1..=width]);
        let (above, here, below) = (&above[..width + 2], &here[..width + 2], &below[..width + 2]);
        for (x, cut) in cuts.iter_mut().enumerate() {
            let sides = [above[x + 1], here[x + 2], below[x + 1], here[x]];
            let corners = [above[x + 2], below[x + 2], below[x], above[x]];
            *cut = (here[x + 1] == Regions::NONE) & is_cut(sides, corners);
        }
    }
    cuts
}

/// Each corner follows its side, clockwise. There are no branches, so that it vectorises.
#[inline]
fn is_cut(sides: [u32; 4], corners: [u32; 4]) -> bool {
    let is_wall = |label| label != Regions::NONE;
    // The wall, if any, between each open side and the next open one.
    let [a, b, c, d] = [0, 1, 2, 3].map(|side| {
        let next = sides[(side + 1) % 4];
        let wall = if is_wall(next) { next } else { corners[side] };
        if is_wall(sides[side]) { Regions::NONE } else { wall }
    });
    let closes_a_ring = is_wall(a) & ((a == b) | (a == c) | (a == d))
        | is_wall(b) & ((b == c) | (b == d))
        | is_wall(c) & (c == d);
    let is_isolated = sides.iter().fold(true, |all, &side| all & is_wall(side));
    closes_a_ring | is_isolated
}
