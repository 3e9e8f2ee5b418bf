//! Numbers for the looks of a drawing, so that an output describes each only once.

use std::collections::HashMap;

use boustro::Look;

/// The distinct looks, in the order in which they are met.
#[derive(Default)]
pub(super) struct Looks {
    pub(super) all: Vec<Look>,
    indices: HashMap<Look, usize>,
}

impl Looks {
    pub(super) fn index(&mut self, look: Look) -> usize {
        // Most grids have only a few looks, and comparing is much faster than hashing.
        self.all.iter().take(32).position(|known| *known == look).unwrap_or_else(|| {
            *self.indices.entry(look).or_insert_with_key(|look| {
                self.all.push(look.clone());
                self.all.len() - 1
            })
        })
    }
}
