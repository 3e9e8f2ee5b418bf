//! The shortest ways to add a constant, given a spare cell.

use std::sync::LazyLock;

/// `start [ factor step ] rest`: sets a counter to `start`, and adds `factor` each time that `step` is
/// taken from that. The counter may wrap on its way, so a short loop can run many times.
#[derive(Clone, Copy)]
pub(crate) struct Product {
    pub(crate) start: u8,
    pub(crate) step: u8,
    pub(crate) factor: u8,
    pub(crate) rest: u8,
}

/// How many `+` or `-` add this amount.
pub(crate) fn length(amount: u8) -> usize {
    (amount as i8).unsigned_abs().into()
}

impl Product {
    pub(crate) fn of(amount: u8) -> Self {
        static BEST: LazyLock<[Product; 256]> = LazyLock::new(search);
        BEST[usize::from(amount)]
    }

    /// The commands that it takes, with the counter this far from the cell.
    pub(crate) fn length(self, distance: usize) -> usize {
        [self.start, self.step, self.factor, self.rest].map(length).iter().sum::<usize>()
            + 2
            + 4 * distance
    }
}

fn search() -> [Product; 256] {
    let mut best: [Product; 256] =
        std::array::from_fn(|amount| Product { start: 0, step: 0, factor: 0, rest: amount as u8 });
    // Of two ways that are equally short, the one with fewer trips is found first.
    for trips in 1..=u8::MAX {
        for step in (1..=9u8).filter(|step| trips <= u8::MAX >> step.trailing_zeros()) {
            let start = trips.wrapping_mul(step);
            let factors = if length(start) <= 12 { -12..13i8 } else { 0..0 };
            for (factor, rest) in
                factors.flat_map(|factor| (-6..=6i8).map(move |rest| (factor as u8, rest as u8)))
            {
                let product = Product { start, step, factor, rest };
                let known = &mut best[usize::from(trips.wrapping_mul(factor).wrapping_add(rest))];
                if product.length(1) < known.length(1) {
                    *known = product;
                }
            }
        }
    }
    best
}

/// About how many commands add this amount.
pub(crate) fn cost(amount: u8) -> usize {
    length(amount).min(Product::of(amount).length(1))
}
