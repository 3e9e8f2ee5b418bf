//! The cells that the page's slider steps through, and the text that each stands for.

use boustro::{Error, Form, Job, Span};
use serde::Serialize;

use super::packed::{Numbers, Series};

/// The path or, in a drawing that has no path, the cells that come from the source's text.
///
/// Each list has an entry for every step.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Walk {
    is_path: bool,
    /// The index of each step's cell, counted in reading order.
    cells: Series,
    /// In bytes of the listing. A step that stands for no text has no length.
    starts: Series,
    lengths: Numbers,
}

impl Walk {
    pub(super) fn of(job: Job<'_>) -> Result<Self, Error> {
        let (drawing, has_text) = (job.drawing()?, job.source().as_text().is_some());
        let size = drawing.size();
        let mut walk = Self { is_path: !matches!(job.form(), Form::Drawing(_)), ..Self::default() };
        match (walk.is_path, has_text) {
            (true, true) => {
                job.route()?
                    .path()
                    .for_each(|it| walk.push(size.index(it.at), drawing.origin(it.at)));
            }
            // The listing of an image is its commands, a byte each.
            (true, false) => {
                let mut listed = (0..).map(Span::at);
                for step in job.route()?.path() {
                    walk.push(
                        size.index(step.at),
                        step.instruction.command().and_then(|_| listed.next()),
                    );
                }
            }
            (false, true) => {
                let origins = size.positions().filter_map(|at| Some((at, drawing.origin(at)?)));
                origins.for_each(|(at, origin)| walk.push(size.index(at), Some(origin)));
            }
            (false, false) => {}
        }
        Ok(walk)
    }

    fn push(&mut self, cell: usize, text: Option<Span>) {
        self.cells.push(cell as u32);
        self.lengths.push(text.map_or(0, |span| span.end.saturating_sub(span.start)));
        match text {
            Some(span) => self.starts.push(span.start),
            None => self.starts.repeat(),
        }
    }
}
