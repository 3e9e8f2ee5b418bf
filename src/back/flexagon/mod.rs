//! Flexagons as they are printed, and as they look once they are folded.

mod map;
mod template;
mod triangle;

use std::collections::HashMap;

use boustro::Job;
use boustro::flexagon::{Face, Strip};

pub(super) use map::draw_maps_below;
pub(super) use template::sheets;

/// The job's strips, with those that have the same texts together, in the order of their first.
fn distinct(job: Job<'_>) -> Vec<Vec<&Strip>> {
    let (mut groups, mut indices) = (Vec::<Vec<_>>::new(), HashMap::new());
    for strip in job.ir::<Vec<Strip>>().into_iter().flatten() {
        let index =
            *indices.entry(Face::ALL.map(|face| strip.pieces(face))).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(strip);
    }
    groups
}
