//! What is known of a [`Tree`] before it runs.

use super::{Expr, ExprKind, Range, SiteId, Tree};

/// Lowering uses these to fold constants, and to leave out checks and code that cannot matter.
pub(crate) struct Facts {
    pub(super) expressions: Vec<Value>,
    pub(super) sites: Vec<Flow>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Value {
    /// None if the expression never gives a value.
    pub(super) range: Option<Range>,
    /// Whether it may do more than give a value: read, print, assign, fail or never end.
    pub(super) has_effect: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Flow {
    pub(super) is_reached: bool,
    /// For a loop, whether anything but its condition may end it.
    pub(super) may_jump: bool,
}

impl Facts {
    /// Facts that hold even if a debugger changes the variables.
    pub(crate) fn none(tree: &Tree) -> Self {
        Self {
            expressions: vec![
                Value { range: Some(Range::ANY), has_effect: true };
                tree.expressions
            ],
            sites: vec![Flow { is_reached: true, may_jump: true }; tree.sites.len()],
        }
    }

    /// Any range is true of an expression that never gives a value.
    pub(crate) fn range(&self, expr: &Expr) -> Range {
        match expr.kind {
            ExprKind::Byte(byte) => Range::exactly(byte),
            _ => self.expressions[expr.id].range.unwrap_or(Range::exactly(0)),
        }
    }

    pub(crate) fn has_effect(&self, expr: &Expr) -> bool {
        !matches!(expr.kind, ExprKind::Byte(_) | ExprKind::Variable(_))
            && self.expressions[expr.id].has_effect
    }

    /// The value of an expression that need not be evaluated.
    pub(crate) fn constant(&self, expr: &Expr) -> Option<u8> {
        self.range(expr).constant().filter(|_| !self.has_effect(expr))
    }

    /// The outcome of a condition that need not be tested.
    pub(crate) fn truth(&self, condition: &Expr) -> Option<bool> {
        let Range { low, high } = self.range(condition);
        (!self.has_effect(condition) && (low > 0 || high == 0)).then_some(low > 0)
    }

    pub(crate) fn is_reached(&self, site: SiteId) -> bool {
        self.sites[site].is_reached
    }

    pub(crate) fn may_jump(&self, site: SiteId) -> bool {
        self.sites[site].may_jump
    }
}
