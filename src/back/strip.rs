//! The `strip` and `pdf` backends: a flexagon's template.

use std::io::Write;

use boustro::{Backend, Emitted, Error, Job};

use super::{flexagon, stamp, svg};

pub(super) struct Template;

impl Backend for Template {
    fn name(&self) -> &'static str {
        "strip"
    }

    fn description(&self) -> &'static str {
        "A flexagon's template to print, as SVG"
    }

    fn suffix(&self) -> &'static str {
        "svg"
    }

    #[cfg(feature = "pdf")]
    fn variant(&self, extension: &str) -> Option<&'static dyn Backend> {
        PdfTemplate.extensions().contains(&extension).then_some(&PdfTemplate)
    }

    fn wrote(&self, file: &[u8]) -> bool {
        stamp::is_on(file)
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let sheet = flexagon::sheets(job, f32::INFINITY)?.remove(0);
        svg::write(sheet, "mm", job, out)?;
        Ok(Emitted::default())
    }
}

#[cfg(feature = "pdf")]
pub(super) struct PdfTemplate;

#[cfg(feature = "pdf")]
impl Backend for PdfTemplate {
    fn name(&self) -> &'static str {
        "pdf"
    }

    fn description(&self) -> &'static str {
        "That template as PDF, for A4 or Letter paper"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["pdf"]
    }

    fn medium(&self) -> boustro::Medium {
        boustro::Medium::Binary
    }

    fn wrote(&self, file: &[u8]) -> bool {
        stamp::is_on(file)
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        super::pdf::write(&flexagon::sheets(job, super::pdf::TALLEST)?, job, out)?;
        Ok(Emitted::default())
    }
}
