//! Assignments that happen all at once.

use super::value::{MAX_NODES, Value, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engine) struct Store {
    pub(in crate::engine) cell: i32,
    pub(in crate::engine) value: Value,
}

/// Stores in the order of their cells. Each value reads the tape as it was before any of them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::engine) struct Block(Vec<Store>);

impl Block {
    pub(in crate::engine) fn stores(&self) -> &[Store] {
        &self.0
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0.iter_mut().map(|store| &mut store.value)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn get(&self, cell: i32) -> Option<Value> {
        self.position(cell).ok().map(|index| self.0[index].value)
    }

    pub(super) fn writes(&self, cell: i32) -> bool {
        self.position(cell).is_ok()
    }

    /// What the cell holds after the block.
    pub(super) fn result(&self, values: &mut Values, cell: i32) -> Value {
        self.get(cell).unwrap_or_else(|| values.cell(cell))
    }

    pub(super) fn set(&mut self, values: &Values, cell: i32, value: Value) {
        if value.constant == 0 && values.is_cell(value.node, cell) {
            return self.remove(cell);
        }
        match self.position(cell) {
            Ok(index) => self.0[index].value = value,
            Err(index) => self.0.insert(index, Store { cell, value }),
        }
    }

    pub(super) fn add_scaled(&mut self, values: &mut Values, cell: i32, other: Value, factor: u32) {
        let before = self.result(values, cell);
        let after = values.add_scaled(before, other, factor);
        self.set(values, cell, after);
    }

    pub(super) fn remove(&mut self, cell: i32) {
        if let Ok(index) = self.position(cell) {
            self.0.remove(index);
        }
    }

    pub(super) fn retain(&mut self, keep: impl FnMut(&Store) -> bool) {
        self.0.retain(keep);
    }

    /// The block with a new value for each store. Fails if `change` does, or makes one too large.
    pub(super) fn try_map(
        &self,
        values: &mut Values,
        mut change: impl FnMut(&mut Values, Store) -> Option<Value>,
    ) -> Option<Self> {
        let mut changed = Self(Vec::with_capacity(self.0.len()));
        for &store in &self.0 {
            let value = change(values, store).filter(|&value| values.size(value) <= MAX_NODES)?;
            changed.set(values, store.cell, value);
        }
        Some(changed)
    }

    /// One block that does this one and then `next`.
    pub(super) fn then(&self, values: &mut Values, next: &Self) -> Option<Self> {
        let mut both = self.clone();
        for &Store { cell, value } in next.stores() {
            let value = values.substitute(value, |cell| self.get(cell));
            both.set(values, cell, Some(value).filter(|&value| values.size(value) <= MAX_NODES)?);
        }
        Some(both)
    }

    /// The block that does this one unless `test` is zero.
    pub(super) fn unless_zero(&self, values: &mut Values, test: Value) -> Option<Self> {
        let zero = values.constant(test.constant.wrapping_neg());
        self.try_map(values, |values, Store { cell, value }| {
            let before = values.cell(cell);
            let if_zero = |id, _: &_| (id == test.node).then_some(zero);
            if values.rewrite(value, &if_zero) == values.rewrite(before, &if_zero) {
                return Some(value);
            }
            let change = values.subtract(value, before);
            let change = values.select(change, test);
            Some(values.add(before, change))
        })
    }

    fn position(&self, cell: i32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&cell, |store| store.cell)
    }
}
