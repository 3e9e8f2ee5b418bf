//! The spots of colour that mark a maze's ends in a picture.

use super::covered;
use crate::ir::Heading::East;
use crate::ir::{Grid, Position, Raster, Size};
use crate::lang::maze::Terrain::{self, Floor, Wall};
use crate::lang::maze::blob::Blob;
use crate::lang::maze::hue::Hue;
use crate::lang::maze::options::End;
use crate::lang::maze::regions::Regions;
use crate::picture::{Fidelity, Rgb};

pub(super) struct Spot {
    pub(super) end: Terrain,
    pub(super) hue: Hue,
    pub(super) blob: Blob,
    pub(super) is_named: bool,
    /// Whether a wall runs in under it, and may go on there.
    pub(super) cuts_a_wall: bool,
    /// Its pixels under which a wall is taken to go on.
    pub(super) walls: Vec<Position>,
}

#[derive(Default)]
pub(super) struct Spots {
    all: Vec<Spot>,
    /// The start's pixels, and the exit's.
    pixels: [Vec<Position>; 2],
}

impl Spots {
    /// Green is the start and red the exit, unless `ends` names another colour or takes that one.
    pub(super) fn find(colours: &Raster<Rgb>, fidelity: Fidelity, ends: [Option<End>; 2]) -> Self {
        let (mut spots, usual) = (Self::default(), [Hue::GREEN, Hue::RED]);
        for (index, end) in Terrain::ENDS.into_iter().enumerate() {
            let (hue, is_named) = match ends[index] {
                Some(End::Colour(hue)) => (hue, true),
                _ if ends[1 - index] == Some(End::Colour(usual[index])) => {
                    (usual[1 - index], false)
                }
                _ => (usual[index], false),
            };
            let Some((mut blobs, pixels)) = blobs_of(hue, colours) else { continue };
            // Arrows of one colour may stand at both ends, so unless it is named it must keep to one place.
            if !is_named {
                blobs = Vec::from_iter(blobs.into_iter().reduce(Blob::with));
            }
            let is_meant = |it: &Blob| is_named || !is_accident(it, hue, colours, fidelity);
            if blobs.iter().all(|it| is_compact(it, colours) && is_meant(it)) {
                spots.all.extend(blobs.into_iter().map(|blob| Spot {
                    end,
                    hue,
                    blob,
                    is_named,
                    cuts_a_wall: false,
                    walls: Vec::new(),
                }));
                spots.pixels[index] = pixels();
            }
        }
        spots
    }

    pub(super) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Beside corridors of this width, a speck marks nothing.
    pub(super) fn marks(&self, width: f64) -> impl Iterator<Item = &Spot> {
        self.all.iter().filter(move |it| it.is_named || f64::from(it.blob.extent()) >= width / 6.0)
    }

    /// Each mark with the cell that `locate` gives its middle.
    pub(super) fn ends(
        &self,
        width: f64,
        locate: impl Fn(Position) -> Option<Position>,
    ) -> Vec<(&Spot, Position)> {
        self.marks(width).filter_map(|it| Some((it, locate(it.blob.middle())?))).collect()
    }

    /// Finds the walls that run on under the spots, and paints the spots out of `terrain`. What spans
    /// several corridors of this width is a short route, unless it is named.
    pub(super) fn uncover(&mut self, terrain: &mut Raster<Terrain>, width: f32) {
        for route in
            self.all.extract_if(.., |it| !it.is_named && it.blob.extent() as f32 > 2.5 * width)
        {
            self.pixels[usize::from(route.end == Terrain::Exit)].clear();
        }
        self.erase(terrain, [covered::SPOT; 2]);
        for spot in &mut self.all {
            let walls = covered::walls(terrain, &spot.blob, width);
            (spot.cuts_a_wall, spot.walls) = (walls.is_some(), walls.unwrap_or_default());
        }
        self.erase(terrain, [Floor, Wall]);
    }

    /// The pixels within `reach` of a spot.
    pub(super) fn near(&self, size: Size, reach: u32) -> impl Iterator<Item = Position> {
        let runs = self.pixels.iter().flat_map(|it| it.chunk_by(|a, b| a.step(East) == *b));
        let some =
            runs.flat_map(move |it| it.iter().step_by(2 * reach as usize + 1).chain(it.last()));
        some.flat_map(move |&at| size.around(at, reach))
    }

    /// Paints the spots out.
    pub(super) fn erase<Cell: Copy>(&self, picture: &mut Raster<Cell>, [floor, wall]: [Cell; 2]) {
        self.pixels.iter().flatten().for_each(|&at| picture.set(at, floor));
        self.all.iter().flat_map(|it| &it.walls).for_each(|&at| picture.set(at, wall));
    }
}

/// The blobs of a hue but for crumbs, and a function that lists their pixels.
fn blobs_of(
    hue: Hue,
    colours: &Raster<Rgb>,
) -> Option<(Vec<Blob>, impl FnOnce() -> Vec<Position>)> {
    let has_hue = move |colour: &Rgb| Hue::of(*colour) == Some(hue);
    colours.cells().iter().any(has_hue).then_some(())?;
    let regions =
        Regions::of_walls_alone(&colours.map_ref(|it| if has_hue(it) { Wall } else { Floor }));
    let (size, blobs) = (colours.size(), regions.blobs(colours.size()));
    let least = blobs.iter().map(|it| it.area).max()?.div_ceil(8);
    let kept = blobs.iter().copied().filter(|it| it.area >= least).collect();
    let pixels = move || {
        let runs = regions.labelled(size).filter(|&(label, ..)| blobs[label].area >= least);
        runs.flat_map(|(_, y, row)| row.map(move |x| Position { x, y })).collect()
    };
    Some((kept, pixels))
}

/// A blob that is large or branches is a wall, a floor or a route.
fn is_compact(blob: &Blob, colours: &Raster<Rgb>) -> bool {
    let side = colours.size().width().max(colours.size().height());
    blob.extent() <= side.div_ceil(3) && blob.runs <= blob.sides()[1] * 9 / 4
}

/// Whether a blob is only noise, a stroke, or the fringe of something in a like colour.
fn is_accident(blob: &Blob, hue: Hue, colours: &Raster<Rgb>, fidelity: Fidelity) -> bool {
    let size = colours.size();
    let least =
        if fidelity == Fidelity::Lossy { 2 + size.width().max(size.height()) / 300 } else { 1 };
    let near = size
        .around(blob.middle(), blob.extent() / 2 + 2)
        .filter_map(|at| Hue::of(colours.cell(at)));
    blob.area < (least * least).max(blob.extent().pow(2) / 6)
        || near.filter(|it| it.is_next_to(hue)).count() > blob.area as usize
}
