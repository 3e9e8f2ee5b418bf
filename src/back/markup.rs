//! Users' text inside SVG and HTML.

use boustro::printable;

/// `text` with every character escaped that could start a tag or an entity.
pub(super) fn escape_xml(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
