//! A small rectangle cut from a source.

pub(super) struct Window {
    pub(super) first_line: u32,
    pub(super) lines: Vec<Line>,
    /// What stands between two glyphs.
    pub(super) gap: &'static str,
}

pub(super) struct Line {
    /// Each character, with its offset in the source.
    pub(super) glyphs: Vec<(u32, char)>,
    /// The offset of the line's end, if the window shows it. A label may point there.
    pub(super) end: Option<u32>,
    pub(super) clipped_left: bool,
    pub(super) clipped_right: bool,
}
