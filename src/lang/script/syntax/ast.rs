//! The syntax tree: a script as it is written. A name is only its span.

use boustro::Span;

pub(crate) type Block = Vec<Statement>;

#[derive(Debug)]
pub(crate) struct Statement {
    pub(crate) kind: StatementKind,
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum StatementKind {
    Function(Function),
    Let(Span, Initialiser),
    /// `x = e`, `a[i] = e`, or with an operator, `x += e`.
    Assign {
        name: Span,
        index: Option<Expr>,
        operator: Option<Operator>,
        value: Expr,
    },
    Call(Call),
    /// A chain of `else if` is flat, so that it may be of any length.
    If {
        arms: Vec<Arm>,
        otherwise: Option<Block>,
    },
    While(Arm),
    For {
        counter: Span,
        start: Expr,
        end: Expr,
        body: Block,
    },
    Block(Block),
    Break,
    Continue,
    Return(Option<Expr>),
    /// What the parser skipped after an error, with the statements of any blocks in it.
    Invalid(Block),
}

#[derive(Debug)]
pub(crate) struct Function {
    pub(crate) name: Span,
    pub(crate) parameters: Vec<Span>,
    pub(crate) body: Block,
}

/// A condition, and the block that it guards.
#[derive(Debug)]
pub(crate) struct Arm {
    pub(crate) condition: Expr,
    pub(crate) body: Block,
    /// From the keyword to the closing brace.
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum Initialiser {
    /// A byte, or a text, which makes an array.
    Value(Expr),
    /// `[value; length]`
    Repeat(Expr, Expr),
    /// `[a, b, c]`
    List(Vec<Expr>, Span),
}

#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) kind: ExprKind,
    /// With any parentheses around it.
    pub(crate) span: Span,
}

#[derive(Debug)]
pub(crate) enum ExprKind {
    Byte(u8),
    Text(Vec<u8>),
    Name(Span),
    Element(Span, Box<Expr>),
    Call(Call),
    Not(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// A literal that has been reported.
    Invalid,
}

#[derive(Debug)]
pub(crate) struct Call {
    pub(crate) name: Span,
    pub(crate) arguments: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    BitAnd,
    BitXor,
    BitOr,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

impl Statement {
    pub(crate) fn invalid(inner: Block, span: Span) -> Self {
        Self { kind: StatementKind::Invalid(inner), span }
    }

    /// The blocks directly inside this statement.
    pub(crate) fn blocks(&self) -> Vec<&Block> {
        use StatementKind::*;
        match &self.kind {
            If { arms, otherwise } => arms.iter().map(|arm| &arm.body).chain(otherwise).collect(),
            Function(self::Function { body, .. }) | While(Arm { body, .. }) => vec![body],
            For { body, .. } | Block(body) | Invalid(body) => vec![body],
            Let(..) | Assign { .. } | Call(_) | Break | Continue | Return(_) => Vec::new(),
        }
    }
}

impl Operator {
    /// A higher level binds more tightly.
    pub(crate) fn level(self) -> u16 {
        use Operator::*;
        match self {
            Multiply | Divide | Remainder => 7,
            Add | Subtract => 6,
            BitAnd => 5,
            BitXor => 4,
            BitOr => 3,
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => 2,
            And => 1,
            Or => 0,
        }
    }

    pub(crate) fn is_comparison(self) -> bool {
        self.level() == Self::Equal.level()
    }

    /// Whether the result is a truth value, 1 or 0.
    pub(crate) fn is_test(self) -> bool {
        self.level() <= Self::Equal.level()
    }
}
