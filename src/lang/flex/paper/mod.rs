//! Flexagons as they are printed, and as they look once they are folded.

mod backends;
mod map;
#[cfg(feature = "pdf")]
mod pdf;
mod template;
mod triangle;

use std::collections::HashMap;

pub(crate) use backends::BACKENDS;
pub(super) use map::draw_maps_below;

use super::flexagon::{Face, Strip};

/// The strips grouped by their texts, in order of first appearance.
fn distinct(strips: &[Strip]) -> Vec<Vec<&Strip>> {
    let (mut groups, mut indices) = (Vec::<Vec<_>>::new(), HashMap::new());
    for strip in strips {
        let index =
            *indices.entry(Face::ALL.map(|face| strip.pieces(face))).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(strip);
    }
    groups
}
