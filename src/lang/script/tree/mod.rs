//! The program as one tree, with its names resolved and its calls inlined.
//!
//! Each call has variables of its own here, so what is known of one call need not hold for another.

mod analyse;
mod facts;
mod fault;
mod inline;
mod range;
mod widening;

pub(super) use analyse::analyse;
pub(super) use facts::Facts;
pub(super) use fault::Fault;
pub(super) use inline::inline;
pub(super) use range::Range;

use boustro::Span;

use super::check::names::DefinitionId;
use super::syntax::ast::Operator;

/// An index into [`Tree::variables`].
pub(super) type VariableId = usize;
/// An index into [`Tree::sites`].
pub(super) type SiteId = usize;

pub(super) type Block = Vec<Statement>;

#[derive(Default)]
pub(super) struct Tree {
    pub(super) body: Block,
    pub(super) variables: Vec<Variable>,
    pub(super) sites: Vec<Site>,
    /// How many expressions there are.
    pub(super) expressions: usize,
}

pub(super) struct Variable {
    /// None for a variable that the compiler has added.
    pub(super) definition: Option<DefinitionId>,
    pub(super) name: Span,
    /// None for a single byte.
    pub(super) length: Option<u8>,
    pub(super) is_global: bool,
    /// How many variables are alive when it is declared, with those of the callers.
    pub(super) slot: usize,
    /// The variable that was declared before it, among those that its scope can see.
    pub(super) outer: Option<VariableId>,
}

/// Where one copy of a statement stands.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) span: Span,
    /// The span without any blocks.
    pub(super) head: Span,
    /// The statement that holds this one, or else that called its function.
    pub(super) parent: Option<SiteId>,
    /// The name of its function, and the statement that called that.
    pub(super) call: Option<(Span, SiteId)>,
    /// The last variable that it can see.
    pub(super) scope: Option<VariableId>,
}

pub(super) struct Statement {
    pub(super) kind: StatementKind,
    pub(super) site: SiteId,
}

pub(super) enum StatementKind {
    Let(VariableId, Expr),
    /// An array whose elements are all one value.
    Fill(VariableId, Expr),
    List(VariableId, Vec<Expr>),
    Assign(VariableId, Expr),
    Store {
        array: VariableId,
        index: Expr,
        value: Expr,
    },
    Print(Expr),
    PrintNumber(Expr),
    PrintText(Vec<u8>),
    Discard(Expr),
    If {
        arms: Vec<Arm>,
        otherwise: Block,
    },
    While(Expr, Block),
    For {
        counter: VariableId,
        start: Expr,
        end: Expr,
        body: Block,
    },
    Block(Block),
    Break,
    Continue,
    Return(Expr),
}

pub(super) struct Arm {
    pub(super) site: SiteId,
    pub(super) condition: Expr,
    pub(super) body: Block,
}

pub(super) struct Expr {
    pub(super) kind: ExprKind,
    pub(super) span: Span,
    /// The key of its [`Facts`].
    pub(super) id: usize,
}

pub(super) enum ExprKind {
    Byte(u8),
    Variable(VariableId),
    Element(VariableId, Box<Expr>),
    Read,
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// Each parameter with its argument, and then the body. Without a `return` the value is 0.
    Call(Vec<(VariableId, Expr)>, Block),
}

impl Statement {
    pub(super) fn has_block(&self) -> bool {
        use StatementKind::*;
        matches!(self.kind, If { .. } | While(..) | For { .. } | Block(_))
    }
}

impl Tree {
    /// Whether evaluating `expr` may read or change the variable.
    pub(super) fn mentions(&self, expr: &Expr, variable: VariableId) -> bool {
        let mentions = |expr: &Expr| self.mentions(expr, variable);
        match &expr.kind {
            ExprKind::Byte(_) | ExprKind::Read => false,
            ExprKind::Variable(other) => *other == variable,
            ExprKind::Element(other, index) => *other == variable || mentions(index),
            ExprKind::Not(operand) => mentions(operand),
            ExprKind::Binary(_, operands) => operands.iter().any(mentions),
            ExprKind::Call(arguments, _) => {
                self.variables[variable].is_global || arguments.iter().any(|(_, it)| mentions(it))
            }
        }
    }

    pub(super) fn length(&self, variable: VariableId) -> u8 {
        self.variables[variable].length.unwrap_or(1)
    }
}
