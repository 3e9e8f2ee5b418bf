//! The example programs of the release, unchanged. That they build is the test. Those of its front
//! page are in `front-page.md`.

#![expect(dead_code, reason = "nothing calls their `main`")]
#![allow(clippy::needless_question_mark, reason = "they are as they were released")]

#[path = "stored/hide.rs"]
mod hide;
#[cfg(feature = "cli")]
#[path = "stored/plugins.rs"]
mod plugins;
#[path = "stored/tally.rs"]
mod tally;
