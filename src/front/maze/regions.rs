//! Connected regions of one terrain, by union-find over the runs of cells in each row.

use super::Terrain;
use crate::ir::{Grid, Position, Raster};

pub(super) struct Regions {
    runs: Vec<Run>,
    /// The index of each row's first run, and then the number of runs.
    row_starts: Vec<u32>,
    /// For the outside and then each run: its parent in the union-find forest, and at last its
    /// label.
    labels: Vec<u32>,
    count: u32,
}

/// Cells side by side, from `start` up to `end`.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
}

impl Regions {
    /// The label of a cell of the other terrain.
    pub(super) const NONE: u32 = u32::MAX;
    /// The label of all that lies around the maze, and of the walls that touch it.
    pub(super) const OUTSIDE: u32 = 0;

    /// Walls join at their corners too, since nobody can walk between two that touch there.
    pub(super) fn of_walls(maze: &Raster<Terrain>) -> Self {
        Self::find(maze, Terrain::Wall)
    }

    /// The components of the maze, numbered from 1 in reading order.
    pub(super) fn of_floor(maze: &Raster<Terrain>) -> Self {
        Self::find(maze, Terrain::Floor)
    }

    fn find(maze: &Raster<Terrain>, terrain: Terrain) -> Self {
        let (width, last_row) = (maze.size().width(), maze.size().height() as usize - 1);
        let is_wall = terrain == Terrain::Wall;
        let mut regions = Self { runs: Vec::new(), row_starts: vec![0], labels: vec![0], count: 0 };
        let mut edges = vec![0; width as usize + 2];
        for (y, row) in maze.rows().enumerate() {
            let first = regions.runs.len();
            regions.runs.extend(runs(row, terrain, &mut edges));
            regions.row_starts.push(regions.runs.len() as u32);
            let on_border =
                |run: &Run| y == 0 || y == last_row || run.start == 0 || run.end == width;
            let own = (first as u32 + 1..).zip(&regions.runs[first..]);
            regions
                .labels
                .extend(own.map(|(own, run)| if is_wall && on_border(run) { 0 } else { own }));
            if y > 0 {
                regions.join_to_row_above(y, u32::from(is_wall));
            }
        }
        regions.number();
        regions
    }

    fn row(&self, y: usize) -> std::ops::Range<usize> {
        self.row_starts[y] as usize..self.row_starts[y + 1] as usize
    }

    /// Runs join if they overlap once they are `reach` cells longer.
    fn join_to_row_above(&mut self, y: usize, reach: u32) {
        let (mut upper, mut lower) = (self.row(y - 1), self.row(y));
        while !upper.is_empty() && !lower.is_empty() {
            let (above, below) = (self.runs[upper.start], self.runs[lower.start]);
            if (above.start < below.end + reach) & (below.start < above.end + reach) {
                let (first, second) = (self.root(upper.start + 1), self.root(lower.start + 1));
                self.labels[first.max(second)] = first.min(second) as u32;
            }
            upper.start += usize::from(above.end <= below.end);
            lower.start += usize::from(above.end >= below.end);
        }
    }

    /// Union-find's "find", with path halving.
    #[inline]
    fn root(&mut self, mut node: usize) -> usize {
        loop {
            let parent = self.labels[node] as usize;
            let grandparent = self.labels[parent];
            self.labels[node] = grandparent;
            if grandparent as usize == parent {
                return parent;
            }
            node = grandparent as usize;
        }
    }

    /// Replaces parents by labels. A parent comes before its child, so its label is ready by then.
    fn number(&mut self) {
        for node in 1..self.labels.len() {
            let parent = self.labels[node] as usize;
            self.count += u32::from(parent == node);
            self.labels[node] = if parent == node { self.count } else { self.labels[parent] };
        }
    }

    pub(super) fn count(&self) -> u32 {
        self.count
    }

    fn labelled(&self, y: usize) -> impl Iterator<Item = (&Run, u32)> {
        self.runs[self.row(y)].iter().zip(self.labels[1..][self.row(y)].iter().copied())
    }

    pub(super) fn label(&self, Position { x, y }: Position) -> Option<u32> {
        let mut row = self.labelled(y as usize);
        row.find(|(run, _)| (run.start..run.end).contains(&x)).map(|(_, label)| label)
    }

    /// The label of each cell in row `y`. Below the last row is the outside.
    pub(super) fn paint_row(&self, y: usize, labels: &mut [u32]) {
        if y + 1 == self.row_starts.len() {
            return labels.fill(Self::OUTSIDE);
        }
        // Filling each run would mispredict at its end. So only the ends are marked, and a running
        // XOR fills in between them.
        labels.fill(0);
        for (run, label) in self.labelled(y) {
            labels[run.start as usize] = label ^ Self::NONE;
            if let Some(after) = labels.get_mut(run.end as usize) {
                *after = label ^ Self::NONE;
            }
        }
        labels.iter_mut().fold(Self::NONE, |previous, change| {
            *change ^= previous;
            *change
        });
    }
}

/// `edges` is scratch space, two longer than the row.
fn runs<'e>(
    row: &[Terrain],
    terrain: Terrain,
    edges: &'e mut [u32],
) -> impl Iterator<Item = Run> + 'e {
    let (mut count, mut inside) = (0, false);
    for (x, &cell) in (0..).zip(row) {
        edges[count] = x;
        count += usize::from(inside != (cell == terrain));
        inside = cell == terrain;
    }
    edges[count] = row.len() as u32;
    edges[..=count].as_chunks().0.iter().map(|&[start, end]| Run { start, end })
}
