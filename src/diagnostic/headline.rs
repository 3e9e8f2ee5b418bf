//! Lets a report's `Display` serve both its users and miette.
//!
//! `Display` is promised to give the whole report. miette's graphical handler uses it as a headline
//! and draws the rest itself, which would show everything twice. The handler asks for the source
//! code and then the severity just before the headline, and at no other time does `Display`
//! directly follow those two calls. So there, and only there, a report gives its message alone. If
//! miette ever asks in another order, the output is doubled but still right, and a test fails.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub(super) enum Call {
    SourceCode = 1,
    Severity = 2,
    Other = 3,
}

/// The last calls that were made on a report, two bits each, with the latest lowest.
#[derive(Default)]
pub(super) struct RecentCalls(AtomicU8);

impl RecentCalls {
    pub(super) fn record(&self, call: Call) {
        self.0.store(self.0.load(Relaxed) << 2 | call as u8, Relaxed);
    }

    /// Records a call of `Display`, and says whether it is miette's, for the headline.
    pub(super) fn display_is_headline(&self) -> bool {
        self.0.swap(0, Relaxed) & 0b1111 == (Call::SourceCode as u8) << 2 | Call::Severity as u8
    }
}
