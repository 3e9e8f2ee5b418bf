//! Connected regions of one terrain, by union-find over the runs of cells in each row.
//!
//! Cells are numbered in reading order, and nothing is kept for a row or a column, so the shape of a
//! maze does not change the memory that it takes.

use std::ops::Range;

use super::Terrain;
use super::blob::Blob;
use crate::ir::{Grid, Raster, Size};

/// How many cells of a row are searched for runs at a time.
const CHUNK: usize = 1024;

pub(super) struct Regions {
    /// For each run in reading order, its first cell and the one after its last.
    edges: Vec<u32>,
    /// For the outside and then each run: its parent in the union-find forest, and later its label.
    labels: Vec<u32>,
    count: u32,
}

/// The width of the rows in which to scan a maze. One column is scanned as one row, in which its
/// cells have the same order and the same neighbours but make far fewer runs.
pub(super) fn scan_width(maze: &Raster<Terrain>) -> usize {
    if maze.size().width() == 1 { maze.size().area() } else { maze.size().width() as usize }
}

impl Regions {
    /// The label of a cell of the other terrain.
    pub(super) const NONE: u32 = u32::MAX;
    /// The label of all that lies around the maze, and of the walls that touch it.
    pub(super) const OUTSIDE: u32 = 0;

    /// Walls join at their corners too, since nobody can walk between two that touch there.
    pub(super) fn of_walls(maze: &Raster<Terrain>) -> Self {
        Self::find(maze, true, true)
    }

    /// The walls, numbered from 1 in reading order, with no outside to join them.
    pub(super) fn of_walls_alone(maze: &Raster<Terrain>) -> Self {
        Self::find(maze, true, false)
    }

    /// The components of the maze, numbered from 1 in reading order.
    pub(super) fn of_floor(maze: &Raster<Terrain>) -> Self {
        Self::find(maze, false, false)
    }

    fn find(maze: &Raster<Terrain>, is_wall: bool, has_outside: bool) -> Self {
        let (width, area) = (scan_width(maze) as u32, maze.size().area() as u32);
        let mut regions = Self { edges: Vec::new(), labels: vec![0], count: 0 };
        let (mut above, mut scratch) = (0..0, [0; CHUNK]);
        for (left, row) in (0..).step_by(width as usize).zip(maze.cells().chunks(width as usize)) {
            regions.push_runs(row, left, is_wall, &mut scratch);
            let (here, right) = (above.end..regions.runs().len(), left + width);
            let on_border = |[start, end]: [u32; 2]| {
                left == 0 || right == area || start == left || end == right
            };
            let runs = regions.edges.as_chunks().0;
            let parent =
                |run: usize| if has_outside && on_border(runs[run]) { 0 } else { run as u32 + 1 };
            regions.labels.extend(here.clone().map(parent));
            regions.join(above, here.clone(), width, u32::from(is_wall));
            above = here;
        }
        regions.number();
        regions
    }

    #[inline]
    fn runs(&self) -> &[[u32; 2]] {
        self.edges.as_chunks().0
    }

    /// Adds the runs of a row whose first cell is number `left`. There is no branch for each cell.
    fn push_runs(&mut self, row: &[Terrain], left: u32, is_wall: bool, scratch: &mut [u32; CHUNK]) {
        let mut inside = false;
        for (first, chunk) in (left..).step_by(CHUNK).zip(row.chunks(CHUNK)) {
            let mut count = 0;
            for (at, &cell) in (first..).zip(chunk) {
                scratch[count] = at;
                let belongs = (cell == Terrain::Wall) == is_wall;
                count += usize::from(inside != belongs);
                inside = belongs;
            }
            self.edges.extend_from_slice(&scratch[..count]);
        }
        self.edges.extend(inside.then_some(left + row.len() as u32));
    }

    /// Joins the runs of two rows that overlap once they are `reach` cells longer.
    fn join(&mut self, mut upper: Range<usize>, mut lower: Range<usize>, width: u32, reach: u32) {
        while !upper.is_empty() && !lower.is_empty() {
            let [above_start, above_end] = self.runs()[upper.start].map(|edge| edge + width);
            let [below_start, below_end] = self.runs()[lower.start];
            if (above_start < below_end + reach) & (below_start < above_end + reach) {
                let (first, second) = (
                    root(&mut self.labels, upper.start + 1),
                    root(&mut self.labels, lower.start + 1),
                );
                self.labels[first.max(second)] = first.min(second) as u32;
            }
            upper.start += usize::from(above_end <= below_end);
            lower.start += usize::from(above_end >= below_end);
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

    /// How many cells have each label.
    pub(super) fn sizes(&self) -> Vec<u32> {
        let mut sizes = vec![0; self.count as usize + 1];
        for (&[start, end], &label) in self.runs().iter().zip(&self.labels[1..]) {
            sizes[label as usize] += end - start;
        }
        sizes
    }

    /// The label, the row and the columns of each run, in a maze of this size.
    pub(super) fn labelled(&self, size: Size) -> impl Iterator<Item = (usize, u32, Range<u32>)> {
        let width = size.width();
        self.runs().iter().zip(&self.labels[1..]).flat_map(move |(&[start, end], &label)| {
            // A run in a single column has several rows.
            let part = move |y: u32| start.saturating_sub(y * width)..width.min(end - y * width);
            (start / width..end.div_ceil(width)).map(move |y| (label as usize, y, part(y)))
        })
    }

    /// The blob with each label.
    pub(super) fn blobs(&self, size: Size) -> Vec<Blob> {
        let mut blobs = vec![Blob::EMPTY; self.count as usize + 1];
        for (label, y, columns) in self.labelled(size) {
            blobs[label] = blobs[label].with(Blob::of_run(y, columns));
        }
        blobs
    }

    /// A maze in which the regions with the chosen labels are the walls.
    pub(super) fn as_walls(
        &self,
        size: Size,
        is_chosen: impl Fn(usize) -> bool,
    ) -> Raster<Terrain> {
        let mut cells = vec![Terrain::Floor; size.area()];
        for (&[start, end], &label) in self.runs().iter().zip(&self.labels[1..]) {
            if is_chosen(label as usize) {
                cells[start as usize..end as usize].fill(Terrain::Wall);
            }
        }
        Raster::new(size, cells)
    }

    pub(super) fn label(&self, cell: usize) -> Option<u32> {
        let mut label = [0];
        self.paint(cell, &mut label);
        Some(label[0]).filter(|&label| label != Self::NONE)
    }

    /// Whether each pair of cells joins two regions that no pair before it has joined.
    pub(super) fn bridges(
        &self,
        pairs: impl Iterator<Item = [usize; 2]>,
    ) -> impl Iterator<Item = bool> {
        let mut parents = Vec::from_iter(0..=self.count);
        pairs.map(move |cells| {
            let [Some(first), Some(second)] = cells.map(|it| self.label(it)) else { return false };
            let [first, second] = [first, second].map(|it| root(&mut parents, it as usize));
            parents[first] = second as u32;
            first != second
        })
    }

    /// The labels of the cells from number `first` on.
    pub(super) fn paint(&self, first: usize, labels: &mut [u32]) {
        let (first, after) = (first as u32, (first + labels.len()) as u32);
        let skipped = self.runs().partition_point(|&[_, end]| end <= first);
        let runs = self.runs()[skipped..].iter().take_while(|&&[start, _]| start < after);
        // Filling each run would mispredict at its end. So only the ends are marked, and a running
        // XOR fills in between them.
        labels.fill(0);
        for (&[start, end], label) in runs.zip(&self.labels[skipped + 1..]) {
            labels[start.saturating_sub(first) as usize] ^= label ^ Self::NONE;
            if let Some(after) = labels.get_mut((end - first) as usize) {
                *after = label ^ Self::NONE;
            }
        }
        labels.iter_mut().fold(Self::NONE, |previous, change| {
            *change ^= previous;
            *change
        });
    }
}

/// Union-find's "find", with path halving.
#[inline]
fn root(parents: &mut [u32], mut node: usize) -> usize {
    loop {
        let parent = parents[node] as usize;
        let grandparent = parents[parent];
        parents[node] = grandparent;
        if grandparent as usize == parent {
            return parent;
        }
        node = grandparent as usize;
    }
}
