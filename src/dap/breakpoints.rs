//! The breakpoints that the editor has asked for. They may come before the program does.

use std::path::PathBuf;

use serde_json::json;

use super::debuggee::{self, Debuggee};
use super::inspection::cell_named;
use super::listing::{Caret, Listing, Numbering};
use super::protocol::{DataBreakpoint, Source};
use super::{Answer, Host};
use crate::driver::ReadOptions;

/// The name of the filter that makes each `#` a breakpoint.
pub(super) const HASH_FILTER: &str = "hash";

#[derive(Default)]
pub(super) struct Breakpoints {
    by_source: Vec<(SourceKey, Vec<Caret>)>,
    cells: Vec<i64>,
    pub(super) stops_on_hash: bool,
}

#[derive(PartialEq)]
enum SourceKey {
    File(PathBuf),
    Decompiled,
}

impl SourceKey {
    fn names(&self, listing: &Listing, host: Host<'_>) -> bool {
        match self {
            Self::File(path) => (host.is_same_file)(path, &listing.path),
            Self::Decompiled => listing.is_decompiled,
        }
    }
}

impl Breakpoints {
    pub(super) fn set_in_source(
        &mut self,
        source: Source,
        positions: Vec<Caret>,
        running: Option<&Listing>,
        numbering: Numbering,
        host: Host<'_>,
    ) -> Answer {
        let key = match source.source_reference {
            None | Some(0) => SourceKey::File(source.path.ok_or("`path` is missing")?),
            _ => SourceKey::Decompiled,
        };
        // Before the launch, any file may be the program.
        let unlaunched = match (&key, running) {
            (SourceKey::File(path), None) => debuggee::read(path, &ReadOptions::default(), host)
                .and_then(|module| Listing::new(path, &module))
                .ok(),
            _ => None,
        };
        let listing = running.filter(|it| key.names(it, host)).or(unlaunched.as_ref());
        let answer = |&position: &Caret| {
            let refusal = |message| json!({"verified": false, "message": message});
            let Some(listing) = listing else {
                return refusal("This is not the program that is being debugged.");
            };
            match listing.commands_from(position).first() {
                Some(&command) => {
                    numbering.write(listing.position(command), json!({"verified": true}))
                }
                None => refusal("There is no command here or later."),
            }
        };
        let answers: Vec<_> = positions.iter().map(answer).collect();
        self.by_source.retain(|(other, _)| *other != key);
        self.by_source.push((key, positions));
        Ok(json!({"breakpoints": answers}))
    }

    pub(super) fn set_on_data(&mut self, wanted: &[DataBreakpoint]) -> Answer {
        let cell = |it: &DataBreakpoint| {
            cell_named(&it.data_id, 0).filter(|_| it.access_type.as_deref() != Some("read"))
        };
        self.cells = wanted.iter().filter_map(cell).collect();
        let answers: Vec<_> =
            wanted.iter().map(|it| json!({"verified": cell(it).is_some()})).collect();
        Ok(json!({"breakpoints": answers}))
    }

    /// Sets the debuggee's breakpoints, and says whether there is a breakpoint on the next command.
    pub(super) fn apply(&self, debuggee: &mut Debuggee, host: Host<'_>) -> bool {
        let Debuggee { listing, module, session, options, .. } = debuggee;
        if options.no_debug {
            return false;
        }
        let own = self.by_source.iter().filter(|(key, _)| key.names(listing, host));
        let positions = own.flat_map(|(_, positions)| positions);
        let mut commands: Vec<_> = positions.flat_map(|&it| listing.commands_from(it)).collect();
        if self.stops_on_hash || options.stop_on_hash {
            commands.extend(module.marks().into_iter().map(|(command, _)| command));
        }
        let is_on_next = commands.contains(&session.status().next_command);
        session.set_breakpoints(commands);
        session.set_watchpoints(self.cells.iter().copied());
        is_on_next
    }
}
