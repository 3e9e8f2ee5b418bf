//! Hands out the registers in which a block works out its values.

#[derive(Default)]
pub(super) struct Registers {
    /// How many of the lowest hold pinned cells.
    pinned: u32,
    /// For each one above those, whether it is taken.
    taken: Vec<bool>,
    used: usize,
}

impl Registers {
    /// Sets the lowest `count` aside. No others may be taken at the time.
    pub(super) fn pin(&mut self, count: u32) {
        self.pinned = count;
        self.used = self.used.max(count as usize);
    }

    /// The lowest that is free, since those are the ones that a processor has.
    pub(super) fn take(&mut self) -> u32 {
        let index = self.taken.iter().position(|taken| !taken).unwrap_or_else(|| {
            self.taken.push(false);
            self.taken.len() - 1
        });
        self.taken[index] = true;
        self.used = self.used.max(self.pinned as usize + index + 1);
        self.pinned + index as u32
    }

    pub(super) fn free(&mut self, register: u32) {
        self.taken[(register - self.pinned) as usize] = false;
    }

    /// How many there must be.
    pub(super) fn used(&self) -> usize {
        self.used
    }
}
