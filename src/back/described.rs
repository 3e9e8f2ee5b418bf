//! A backend as a row of facts, which spares each built-in one a method for every fact.

use std::io::Write;

use boustro::{Backend, BackendOption, Emitted, Error, Job, Medium};

type Emit = fn(Job<'_>, &mut dyn Write) -> Result<Emitted, Error>;

/// Each field is what the [`Backend`] method of its name gives.
pub(crate) struct Described {
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    pub(crate) extensions: &'static [&'static str],
    pub(crate) medium: Medium,
    pub(crate) options: &'static [BackendOption],
    pub(crate) wrote: fn(&[u8]) -> bool,
    pub(crate) emit: Emit,
}

impl Described {
    pub(crate) const fn new(name: &'static str, description: &'static str, emit: Emit) -> Self {
        let (medium, wrote) = (Medium::Text, |_: &[u8]| false);
        Self { name, description, extensions: &[], medium, options: &[], wrote, emit }
    }
}

impl Backend for Described {
    fn name(&self) -> &'static str {
        self.name
    }

    fn description(&self) -> &'static str {
        self.description
    }

    fn extensions(&self) -> &'static [&'static str] {
        self.extensions
    }

    fn medium(&self) -> Medium {
        self.medium
    }

    fn options(&self) -> &'static [BackendOption] {
        self.options
    }

    fn wrote(&self, file: &[u8]) -> bool {
        (self.wrote)(file)
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        (self.emit)(job, out)
    }
}
