//! Assignments that happen all at once.

use super::cost::Cost;
use super::value::{MAX_NODES, Value, Values};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Store {
    pub(crate) cell: i32,
    pub(crate) value: Value,
}

/// Stores in the order of their cells. Each value reads the tape as it was before any store.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block {
    stores: Vec<Store>,
    /// The steps to pay for before the stores are done, if steps are counted.
    pub(crate) cost: Option<Box<Cost>>,
}

impl From<Cost> for Block {
    fn from(cost: Cost) -> Self {
        Self { stores: Vec::new(), cost: Some(Box::new(cost)) }
    }
}

impl Block {
    pub(crate) fn stores(&self) -> &[Store] {
        &self.stores
    }

    /// All the values that the block computes: the stored values, and then the factors of the cost.
    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        let factors = self.cost.iter().flat_map(|cost| cost.factors());
        self.stores.iter().map(|store| store.value).chain(factors)
    }

    pub(super) fn stored_values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.stores.iter_mut().map(|store| &mut store.value)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stores.is_empty() && self.cost.is_none()
    }

    pub(crate) fn get(&self, cell: i32) -> Option<Value> {
        self.position(cell).ok().map(|index| self.stores[index].value)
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
            Ok(index) => self.stores[index].value = value,
            Err(index) => self.stores.insert(index, Store { cell, value }),
        }
    }

    pub(super) fn add_scaled(&mut self, values: &mut Values, cell: i32, other: Value, factor: u32) {
        let before = self.result(values, cell);
        let after = values.add_scaled(before, other, factor);
        self.set(values, cell, after);
    }

    pub(super) fn remove(&mut self, cell: i32) {
        if let Ok(index) = self.position(cell) {
            self.stores.remove(index);
        }
    }

    pub(super) fn retain(&mut self, keep: impl FnMut(&Store) -> bool) {
        self.stores.retain(keep);
    }

    /// The block with a new value for each store, and a new cost. Fails if either change fails, or
    /// makes something too large.
    pub(super) fn try_map(
        &self,
        values: &mut Values,
        mut change: impl FnMut(&mut Values, Store) -> Option<Value>,
        change_cost: impl FnOnce(&mut Values, &Cost) -> Option<Cost>,
    ) -> Option<Self> {
        let mut changed = Self { stores: Vec::with_capacity(self.stores.len()), cost: None };
        for &store in &self.stores {
            let value = change(values, store).filter(|&value| values.size(value) <= MAX_NODES)?;
            changed.set(values, store.cell, value);
        }
        if let Some(cost) = &self.cost {
            changed.cost = Some(change_cost(values, cost).filter(|it| it.is_small(values))?.into());
        }
        Some(changed)
    }

    /// The block with `change` applied to every value that it computes.
    pub(super) fn rewrite(
        &self,
        values: &mut Values,
        change: impl Fn(&mut Values, Value) -> Value,
    ) -> Option<Self> {
        self.try_map(
            values,
            |values, store| Some(change(values, store.value)),
            |values, cost| Some(cost.map(|factor| change(values, factor))),
        )
    }

    /// The block, without its cost, for cells that lie `distance` further right.
    pub(super) fn shifted(&self, values: &mut Values, distance: i32) -> Self {
        let mut moved = Vec::new();
        self.values().for_each(|value| values.for_each_read(value, |cell| moved.push(cell)));
        let moved: Vec<_> =
            moved.iter().map(|&cell| (cell, values.cell(cell + distance))).collect();
        let replace = |cell| moved.iter().find(|it| it.0 == cell).map(|it| it.1);
        let shift = |&Store { cell, value }| Store {
            cell: cell + distance,
            value: values.substitute(value, replace),
        };
        Self { stores: self.stores.iter().map(shift).collect(), cost: None }
    }

    /// One block that does this block and then `next`.
    pub(super) fn then(&self, values: &mut Values, next: &Self) -> Option<Self> {
        let mut both = self.clone();
        for &Store { cell, value } in next.stores() {
            let value = values.substitute(value, |cell| self.get(cell));
            both.set(values, cell, Some(value).filter(|&value| values.size(value) <= MAX_NODES)?);
        }
        if let (Some(cost), Some(more)) = (&mut both.cost, &next.cost) {
            cost.add(more, |factor| values.substitute(factor, |cell| self.get(cell)));
            cost.is_small(values).then_some(())?;
        }
        Some(both)
    }

    /// A block that has this block's effect unless `test` is zero.
    pub(super) fn unless_zero(&self, values: &mut Values, test: Value) -> Option<Self> {
        let zero = values.constant(test.constant.wrapping_neg());
        let if_zero = |values: &mut Values, value| {
            values.rewrite(value, &|id, _| (id == test.node).then_some(zero))
        };
        let store = |values: &mut Values, Store { cell, value }| {
            let before = values.cell(cell);
            if if_zero(values, value) == if_zero(values, before) {
                return Some(value);
            }
            let change = values.subtract(value, before);
            let change = values.select(change, test);
            Some(values.add(before, change))
        };
        self.try_map(values, store, |values, cost| {
            cost.flat_map(|factors| {
                let vanishes = factors.iter().any(|&it| if_zero(values, it) == Value::ZERO);
                let flag = (!vanishes).then(|| values.select(values.constant(1), test));
                Some([factors.iter().copied().chain(flag).collect()])
            })
        })
    }

    fn position(&self, cell: i32) -> Result<usize, usize> {
        self.stores.binary_search_by_key(&cell, |store| store.cell)
    }
}
