//! The `html` backend: one page on which to explore a grid beside its source.

use std::io::Write;

use super::{Backend, Emitted, Job, text};
use crate::diagnostic::Error;
use crate::wording::marked_up;

pub(super) struct Page;

impl Backend for Page {
    fn name(&self) -> &'static str {
        "html"
    }

    fn description(&self) -> &'static str {
        "One self-contained page to explore"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["html", "htm"]
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let mut map = Vec::new();
        text::UNICODE.draw(job.drawing()?, &mut map)?;
        writeln!(out, "<!doctype html>\n<meta charset=\"utf-8\">\n<pre>")?;
        for line in String::from_utf8_lossy(&map).lines() {
            writeln!(out, "{}", marked_up(line))?;
        }
        writeln!(out, "</pre>")?;
        Ok(Emitted::default())
    }
}
