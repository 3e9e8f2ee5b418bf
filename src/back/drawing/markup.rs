//! Users' text inside SVG and HTML.

use boustro::{Source, printable};

/// `text` with every character escaped that could start a tag or an entity.
pub(super) fn escape_xml(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The file's name without its folders: drawings and pages get shared, and a path can reveal a
/// user's name.
pub(crate) fn file_name(source: &Source) -> &str {
    source.name.rsplit(std::path::is_separator).next().unwrap_or_default()
}

/// The file's name, escaped.
pub(super) fn title(source: &Source) -> String {
    escape_xml(file_name(source))
}
