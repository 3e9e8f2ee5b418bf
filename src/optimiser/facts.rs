//! What is known of each cell at some point in an iteration of a loop, or outside all loops.
//!
//! Values wrap at the width of a cell. `flow::KnownTape` has what holds at every width.

/// The most cells that are tracked apart from the rest.
const MOST_CELLS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Is(u32),
    /// The cell holds what it held at the start of the iteration.
    Unchanged,
    /// The cell is unchanged or cleared, so a zero stays zero. Temporary cells are like this.
    UnchangedOrZero,
    Unknown,
}

impl Fact {
    /// The join of two facts, for where two control paths meet.
    fn join(self, other: Self) -> Self {
        let keeps_zero =
            |fact| matches!(fact, Self::Is(0) | Self::Unchanged | Self::UnchangedOrZero);
        match self == other {
            true => self,
            false if keeps_zero(self) && keeps_zero(other) => Self::UnchangedOrZero,
            false => Self::Unknown,
        }
    }

    /// What holds after one or more iterations, if `iteration` holds at the end of each iteration.
    fn then(self, iteration: Self) -> Self {
        match iteration {
            Self::Unchanged => self,
            Self::UnchangedOrZero => self.join(Self::Is(0)),
            Self::Is(_) | Self::Unknown => iteration,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Facts {
    /// In the order of their cells.
    cells: Vec<(i32, Fact)>,
    rest: Fact,
}

impl Facts {
    pub(super) const fn all(fact: Fact) -> Self {
        Self { cells: Vec::new(), rest: fact }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.rest == Fact::Unknown && self.cells.is_empty()
    }

    pub(super) fn constant(&self, cell: i32) -> Option<u32> {
        match self.position(cell).map_or(self.rest, |index| self.cells[index].1) {
            Fact::Is(value) => Some(value),
            _ => None,
        }
    }

    pub(super) fn set(&mut self, cell: i32, fact: Fact) {
        match self.position(cell) {
            Ok(index) => self.cells[index].1 = fact,
            Err(_) if fact == self.rest => {}
            Err(index) => self.cells.insert(index, (cell, fact)),
        }
        if self.cells.len() > MOST_CELLS {
            self.keep_near(cell);
        }
    }

    /// Follows a move of the base.
    pub(super) fn shift(&mut self, distance: i32) {
        if !matches!(self.rest, Fact::Is(_)) {
            self.keep_constants(Fact::Unknown);
        }
        self.cells.iter_mut().for_each(|(cell, _)| *cell -= distance);
    }

    /// The facts at the start of an iteration, which keep the constants.
    pub(super) fn start_iteration(mut self) -> Self {
        if !matches!(self.rest, Fact::Is(_)) {
            self.keep_constants(Fact::Unchanged);
        }
        self
    }

    /// The facts after one or more iterations of a loop on `cell`, given an iteration's facts.
    pub(super) fn after_some(&self, iteration: &Self, cell: i32) -> Self {
        self.merge(iteration, cell, Fact::then)
    }

    /// The facts after any number of iterations of a loop on `cell`, including none.
    pub(super) fn after_any(&self, iteration: &Self, cell: i32) -> Self {
        self.merge(iteration, cell, |before, iteration| before.join(before.then(iteration)))
    }

    fn merge(&self, other: &Self, near: i32, combine: impl Fn(Fact, Fact) -> Fact) -> Self {
        let cells = Vec::with_capacity(self.cells.len() + other.cells.len());
        let mut merged = Self { cells, rest: combine(self.rest, other.rest) };
        let (mut ours, mut theirs) = (self.cells.iter().peekable(), other.cells.iter().peekable());
        while let Some(cell) =
            [ours.peek(), theirs.peek()].iter().flatten().map(|next| next.0).min()
        {
            let our = ours.next_if(|next| next.0 == cell).map_or(self.rest, |next| next.1);
            let their = theirs.next_if(|next| next.0 == cell).map_or(other.rest, |next| next.1);
            let fact = combine(our, their);
            if fact != merged.rest {
                merged.cells.push((cell, fact));
            }
        }
        if merged.cells.len() > MOST_CELLS {
            merged.keep_near(near);
        }
        merged
    }

    /// Makes room by forgetting all but the constants on either side of `cell`.
    fn keep_near(&mut self, cell: i32) {
        self.keep_constants(Fact::Unknown);
        let (Ok(middle) | Err(middle)) = self.position(cell);
        self.cells.truncate(middle + MOST_CELLS / 3);
        self.cells.drain(..middle.saturating_sub(MOST_CELLS / 3));
    }

    fn keep_constants(&mut self, rest: Fact) {
        self.cells.retain(|(_, fact)| matches!(fact, Fact::Is(_)));
        self.rest = rest;
    }

    fn position(&self, cell: i32) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&cell, |&(cell, _)| cell)
    }
}
