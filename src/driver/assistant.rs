//! What tools can ask about a text: its tokens, and an editor's questions. Places are byte offsets,
//! and no protocol is involved.

use crate::diagnostic::Span;
use crate::ir::Command;

/// A piece of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// The token's lexical category.
    pub kind: TokenKind,
    /// The token's place in the text.
    pub span: Span,
}

/// What a [`Token`] is, in terms that suit any language and that editors' themes know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenKind {
    /// Spaces and line ends that mean nothing.
    Whitespace,
    /// Any other text that means nothing.
    Comment,
    /// A reserved word, or a symbol that controls the flow.
    Keyword,
    /// A symbol that computes.
    Operator,
    /// A word or a symbol that acts.
    Function,
    /// The name of a variable.
    Variable,
    /// Literal text.
    String,
    /// A literal number.
    Number,
    /// A bracket or a separator.
    Punctuation,
    /// Cells of a grid. A text with any such token is never wrapped.
    Data,
    /// Text that the language has no place for.
    Unknown,
}

impl TokenKind {
    /// How a command is coloured, however it is spelt.
    pub(crate) fn of_command(command: Command) -> Self {
        match command {
            Command::Open | Command::Close => Self::Keyword,
            Command::Output | Command::Input => Self::Function,
            _ => Self::Operator,
        }
    }
}

/// A lossless token stream: every byte of the text is in exactly one token, and tokens are in order.
pub type Tokens<'t> = Box<dyn Iterator<Item = Token> + 't>;

/// Answers the questions of editors, the debugger and `fmt` about a parsed `text`.
///
/// A text is usually broken while it is typed, so an assistant works with whatever could be read.
pub trait Assistant {
    /// The span of the construct at `offset`, and Markdown that describes the construct.
    fn hover(&self, _text: &str, _offset: u32) -> Option<(Span, String)> {
        None
    }

    /// Where the name at `offset` is defined.
    fn definition(&self, _text: &str, _offset: u32) -> Option<Span> {
        None
    }

    /// The bracket at `offset` and its partner.
    fn brackets(&self, _text: &str, _offset: u32) -> Option<[Span; 2]> {
        None
    }

    /// The folding ranges: the parts of the text that an editor can collapse.
    fn folds(&self, _text: &str) -> Vec<Span> {
        Vec::new()
    }

    /// The semantic tokens of the part `within`, in order, if the lexer's tokens are not enough.
    fn highlights<'a>(&'a self, _text: &'a str, _within: Span) -> Option<Tokens<'a>> {
        None
    }

    /// Remarks to show inside the text, each at its offset. Hints outside `within` may be left out.
    fn inlay_hints(&self, _text: &str, _within: Span) -> Vec<(u32, String)> {
        Vec::new()
    }

    /// The words that fit at `offset`, each with what it would do.
    fn completions(&self, _text: &str, _offset: u32) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The marks at which the author wants to see the tape, such as BF's `#`. The marks are in
    /// order, each with the index of the next command.
    fn marks(&self, _text: &str) -> Vec<(usize, Span)> {
        Vec::new()
    }

    /// Why formatting might destroy the text, to follow "this file is left as it is". A file that
    /// the user has named gets less benefit of the doubt than a file found in a folder.
    fn reason_not_to_format(&self, _text: &str, _is_named: bool) -> Option<&'static str> {
        None
    }
}
