//! The warning for a program that lies under transparent pixels.

use boustro::{Code, Diagnostic, Job, Route, Row};

/// How many pixels of the path in this row are fully transparent, with cells of side `scale`.
pub(super) fn on_path(route: &Route, row: &mut Row<'_>, scale: u32) -> usize {
    let runs = route.visited(row.y / scale).into_iter();
    runs.map(|run| row.count_transparent(run.start * scale..run.end * scale)).sum()
}

pub(super) fn warn(job: Job<'_>, transparent: usize) {
    if transparent > 0 {
        job.warn(Diagnostic::new(
            Code::TRANSPARENT_PIXELS,
            "the program lies under transparent pixels, whose colours many tools erase",
            "pass the file on unchanged, or give the carrier an opaque background",
        ));
    }
}
