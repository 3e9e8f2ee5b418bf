//! The symbol table: every definition, and which one each name refers to.

use boustro::Span;
use rustc_hash::FxHashMap;

use super::super::syntax::ast::{Call, Expr, ExprKind};

/// An index into [`Names::definitions`]. The functions come first, in the order of the text.
pub(crate) type DefinitionId = usize;

#[derive(Default)]
pub(crate) struct Names {
    pub(crate) definitions: Vec<Definition>,
    /// By the offset of each name, where it is defined as well as where it is used.
    pub(super) references: FxHashMap<u32, DefinitionId>,
}

pub(crate) struct Definition {
    pub(crate) name: Span,
    pub(crate) role: Role,
    /// Whether it is a variable of the top level, which functions can see.
    pub(crate) is_global: bool,
    /// Whether it is ever read or called.
    pub(crate) is_used: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Byte,
    /// The variable of a `for`.
    Counter,
    Array(u8),
    Function {
        parameters: usize,
        has_value: bool,
    },
    /// A variable whose declaration has been reported, so that no use of it is.
    Invalid,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builtin {
    Print,
    PrintNumber,
    Read,
    Len,
}

impl Names {
    pub(crate) fn id(&self, name: Span) -> Option<DefinitionId> {
        self.references.get(&name.start).copied()
    }

    pub(crate) fn definition(&self, name: Span) -> Option<&Definition> {
        self.id(name).map(|id| &self.definitions[id])
    }

    /// The value of `call`, if it is `len(a)`.
    pub(crate) fn length(&self, call: &Call, text: &str) -> Option<u8> {
        let [Expr { kind: ExprKind::Name(array), .. }] = call.arguments[..] else { return None };
        let Role::Array(length) = self.definition(array)?.role else { return None };
        (&text[call.name.range()] == Builtin::Len.name()).then_some(length)
    }
}

impl Builtin {
    pub(crate) const ALL: [Self; 4] = [Self::Print, Self::PrintNumber, Self::Read, Self::Len];

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    pub(crate) fn name(self) -> &'static str {
        ["print", "print_number", "read", "len"][self as usize]
    }

    pub(crate) fn parameters(self) -> usize {
        usize::from(self != Self::Read)
    }

    pub(crate) fn summary(self) -> &'static str {
        match self {
            Self::Print => {
                "`print(x)` prints one byte, `print(\"text\")` a text and `print_number(x)` a number"
            }
            Self::PrintNumber => "`print_number(x)` prints one byte in decimal",
            Self::Read => "`read()` gives the next byte of the input, or 0 at its end",
            Self::Len => "`len(a)` gives the length of an array",
        }
    }
}
