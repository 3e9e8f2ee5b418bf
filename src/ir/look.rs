//! How a cell is drawn.

use std::borrow::Cow;

/// All that a drawing backend may know about a cell, whatever language it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Look {
    // Text and not `char`, since one visible character can be several code points.
    ascii: Cow<'static, str>,
    unicode: Cow<'static, str>,
}

impl Look {
    pub(crate) fn new(
        ascii: impl Into<Cow<'static, str>>,
        unicode: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { ascii: ascii.into(), unicode: unicode.into() }
    }

    /// The cell's glyph where only ASCII will do.
    pub fn ascii(&self) -> &str {
        &self.ascii
    }

    /// The cell's glyph in Unicode.
    pub fn unicode(&self) -> &str {
        &self.unicode
    }
}
