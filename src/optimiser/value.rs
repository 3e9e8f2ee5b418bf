//! Expressions over the cells.
//!
//! Expressions are hash-consed: equal expressions share a `NodeId`, so they compare quickly and are
//! computed once.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::{SmallVec, smallvec};

use crate::ir::CellBits;

/// No pass keeps a value that has more nodes than this, counted as a tree. That bounds the time
/// and the stack for walking a value.
pub(super) const MAX_NODES: u32 = 96;

/// `node + constant`. The constant stands apart because most of BF only changes the constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Value {
    pub(crate) node: NodeId,
    pub(crate) constant: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u32);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Zero,
    /// What the cell holds before the instruction.
    Cell(i32),
    /// Terms in the order of their nodes, none of which is a sum. No factor is zero.
    Sum(Terms),
    Binary(Operator, Value, Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub(crate) node: NodeId,
    pub(crate) factor: u32,
}

pub(crate) type Terms = SmallVec<[Term; 4]>;

/// The binary operators other than addition. Operands are unsigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Product,
    /// The left operand, or zero if the right operand is zero.
    Select,
    /// The left operand, or zero unless the right operand is zero.
    SelectZero,
    Min,
    /// Rounds down. A divisor of zero counts as one.
    Quotient,
}

impl Operator {
    /// The operators, in the order of their discriminants.
    pub(crate) const ALL: [Self; 5] =
        [Self::Product, Self::Select, Self::SelectZero, Self::Min, Self::Quotient];

    #[inline]
    pub(crate) fn apply(self, left: u32, right: u32) -> u32 {
        match self {
            Self::Product => left.wrapping_mul(right),
            Self::Select => left * u32::from(right != 0),
            Self::SelectZero => left * u32::from(right == 0),
            Self::Min => left.min(right),
            Self::Quotient => left / right.max(1),
        }
    }
}

const _: () = {
    let mut number = 0;
    while number < Operator::ALL.len() {
        assert!(Operator::ALL[number] as usize == number);
        number += 1;
    }
};

impl NodeId {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<NodeId> for Value {
    fn from(node: NodeId) -> Self {
        Self { node, constant: 0 }
    }
}

impl Value {
    pub(super) const ZERO: Self = Self { node: NodeId::ZERO, constant: 0 };

    pub(crate) fn as_constant(self) -> Option<u32> {
        (self.node == NodeId::ZERO).then_some(self.constant)
    }
}

/// All the nodes of one program. Constants and factors are cut to the width of a cell.
#[derive(Debug)]
pub(crate) struct Values {
    /// Each node, with its size as a tree.
    nodes: Vec<(Node, u32)>,
    /// Nodes by hash. Of two nodes that collide, the older is no longer found, which is harmless.
    ids: FxHashMap<u32, NodeId>,
    /// Cell nodes are kept apart from the other nodes, as cells are looked up far more often.
    cells: FxHashMap<i32, NodeId>,
    mask: u32,
}

impl Values {
    pub(super) fn new(bits: CellBits) -> Self {
        let (ids, cells) = Default::default();
        Self { nodes: vec![(Node::Zero, 0)], ids, cells, mask: bits.max() }
    }

    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()].0
    }

    pub(super) fn size(&self, value: Value) -> u32 {
        self.nodes[value.node.index()].1
    }

    pub(crate) fn wrap(&self, number: u32) -> u32 {
        number & self.mask
    }

    pub(super) fn constant(&self, number: u32) -> Value {
        self.offset(Value::ZERO, number)
    }

    pub(super) fn offset(&self, value: Value, amount: u32) -> Value {
        Value { constant: self.wrap(value.constant.wrapping_add(amount)), ..value }
    }

    pub(super) fn cell(&mut self, cell: i32) -> Value {
        let id = self.cells.entry(cell).or_insert_with(|| {
            self.nodes.push((Node::Cell(cell), 1));
            NodeId(self.nodes.len() as u32 - 1)
        });
        (*id).into()
    }

    pub(super) fn is_cell(&self, id: NodeId, cell: i32) -> bool {
        matches!(*self.node(id), Node::Cell(found) if found == cell)
    }

    /// The node of a cell, unless no value has ever read the cell.
    pub(crate) fn find_cell(&self, cell: i32) -> Option<NodeId> {
        self.cells.get(&cell).copied()
    }

    /// Stores a sum or a binary node that the [algebra](super::algebra) cannot simplify.
    pub(super) fn intern(&mut self, node: Node) -> NodeId {
        let hash = FxBuildHasher.hash_one(&node) as u32;
        if let Some(&id) = self.ids.get(&hash).filter(|&&id| *self.node(id) == node) {
            return id;
        }
        let size = node.operands().map(|id| self.size(id.into())).fold(1, u32::saturating_add);
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push((node, size));
        self.ids.insert(hash, id);
        id
    }

    /// Any node, seen as a sum.
    pub(crate) fn terms(&self, node: NodeId) -> Terms {
        match self.node(node) {
            Node::Zero => Terms::new(),
            Node::Sum(terms) => Terms::from_slice(terms),
            _ => smallvec![Term { node, factor: 1 }],
        }
    }

    /// The first thing that `pick` finds in a node or its operands, in post-order.
    pub(super) fn find<T>(
        &self,
        id: NodeId,
        pick: &mut impl FnMut(&Node) -> Option<T>,
    ) -> Option<T> {
        let node = self.node(id);
        let below = match node {
            Node::Zero | Node::Cell(_) => None,
            Node::Sum(terms) => terms.iter().find_map(|term| self.find(term.node, pick)),
            Node::Binary(_, left, right) => {
                self.find(left.node, pick).or_else(|| self.find(right.node, pick))
            }
        };
        below.or_else(|| pick(node))
    }

    pub(super) fn reads_any(&self, value: Value, mut wanted: impl FnMut(i32) -> bool) -> bool {
        let mut pick =
            |node: &Node| matches!(*node, Node::Cell(cell) if wanted(cell)).then_some(());
        self.find(value.node, &mut pick).is_some()
    }

    pub(crate) fn for_each_read(&self, value: Value, mut visit: impl FnMut(i32)) {
        self.reads_any(value, |cell| {
            visit(cell);
            false
        });
    }
}

impl Node {
    pub(crate) fn operands(&self) -> impl Iterator<Item = NodeId> {
        let (terms, pair) = match self {
            Self::Zero | Self::Cell(_) => (&[][..], None),
            Self::Sum(terms) => (&terms[..], None),
            Self::Binary(_, left, right) => (&[][..], Some([left.node, right.node])),
        };
        terms.iter().map(|term| term.node).chain(pair.into_iter().flatten())
    }
}
