//! The breakpoints that the editor has asked for. They may come before the program does.

use std::path::PathBuf;
use std::str::FromStr;

use serde_json::{Value, json};

use super::debuggee::{self, Debuggee};
use super::listing::{Caret, Listing, Numbering};
use super::protocol::{Conditions, DataBreakpoint, Source};
use super::{Answer, Host};
use crate::diagnostic::Error;
use crate::driver::ReadOptions;
use crate::engine::debugger::{Breakpoint, Condition, Event, Operand, Session, Symbols, Trigger};

/// The name of the filter that makes each `#` a breakpoint.
pub(super) const HASH_FILTER: &str = "hash";

pub(super) const ONLY_CELLS: &str =
    "Only a cell, such as [3], or a variable of one byte can be watched.";

const ONLY_CHANGES: &str = "This program can be watched only for changes, and with no hit count.";

#[derive(Default)]
pub(super) struct Breakpoints {
    by_source: Vec<(SourceKey, Vec<Wanted>)>,
    on_data: Vec<Breakpoint>,
    /// In a program with statements, each watched cell with its value when the motion began.
    watched: Vec<(i64, u32)>,
    pub(super) stops_on_hash: bool,
    last_id: u64,
}

#[derive(PartialEq)]
enum SourceKey {
    File(PathBuf),
    Decompiled,
}

/// A breakpoint in a source.
struct Wanted {
    id: u64,
    position: Caret,
    conditions: Conditions,
    /// What the editor was last told of it.
    state: Value,
}

impl SourceKey {
    fn names(&self, listing: &Listing, host: Host<'_>) -> bool {
        match self {
            Self::File(path) => (host.is_same_file)(path, &listing.path),
            Self::Decompiled => listing.is_decompiled,
        }
    }
}

impl Conditions {
    /// The condition may name the variables that are in scope at the command `at`.
    fn on(&self, trigger: Trigger, symbols: &Symbols, at: usize) -> Result<Breakpoint, Error> {
        // Editors send an empty text for a condition that was deleted.
        fn parse<T: FromStr>(text: Option<&str>) -> Result<Option<T>, T::Err> {
            text.filter(|it| !it.trim().is_empty()).map(str::parse).transpose()
        }
        let condition = self
            .condition
            .as_ref()
            .map(|it| symbols.with_cells(it, symbols.stack(at).next(), |_| None));
        let condition = parse(condition.as_deref())?;
        Ok(Breakpoint { trigger, condition, hits: parse(self.hit_condition.as_deref())? })
    }
}

impl Wanted {
    /// The protocol's `Breakpoint`. `listing` is that of the breakpoint's source, if it is the program.
    fn verify(&self, listing: Option<&Listing>, numbering: Numbering) -> Value {
        let verify = || {
            let listing = listing.ok_or("This is not the program that is being debugged.")?;
            let commands = listing.commands_from(self.position);
            let command = *commands.first().ok_or("There is no command here or later.")?;
            self.conditions
                .on(Trigger::Command(command), &listing.symbols, command)
                .map_err(|error| error.to_string())?;
            Ok(numbering.write(listing.position(command), json!({"id": self.id, "verified": true})))
        };
        verify()
            .unwrap_or_else(|why: String| json!({"id": self.id, "verified": false, "message": why}))
    }
}

impl Breakpoints {
    pub(super) fn set_in_source(
        &mut self,
        source: Source,
        wanted: Vec<(Caret, Conditions)>,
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
        let verified = |(position, conditions)| {
            self.last_id += 1;
            let new = Wanted { id: self.last_id, position, conditions, state: Value::Null };
            Wanted { state: new.verify(listing, numbering), ..new }
        };
        let wanted: Vec<_> = wanted.into_iter().map(verified).collect();
        let answer = json!({"breakpoints": Vec::from_iter(wanted.iter().map(|it| &it.state))});
        self.by_source.retain(|(other, _)| *other != key);
        self.by_source.push((key, wanted));
        Ok(answer)
    }

    /// The breakpoints that are not as the editor was told, now that the program is known.
    pub(super) fn revise(
        &mut self,
        running: &Listing,
        numbering: Numbering,
        host: Host<'_>,
    ) -> Vec<Value> {
        let mut changed = Vec::new();
        for (key, all) in &mut self.by_source {
            let listing = key.names(running, host).then_some(running);
            for wanted in all {
                let state = wanted.verify(listing, numbering);
                changed.extend((state != wanted.state).then(|| state.clone()));
                wanted.state = state;
            }
        }
        changed
    }

    pub(super) fn set_on_data(
        &mut self,
        wanted: &[DataBreakpoint],
        session: Option<&Session>,
    ) -> Answer {
        let none = Symbols::default();
        let (symbols, at) =
            session.map_or((&none, 0), |it| (it.symbols(), it.status().next_command));
        let stops = |wanted: &DataBreakpoint| -> Result<Breakpoint, String> {
            let cell = wanted.data_id.parse().ok().and_then(|it: Operand| it.cell(0));
            let cell = cell.ok_or(ONLY_CELLS)?;
            let trigger = match wanted.access_type.as_deref() {
                Some("read") => Trigger::Read(cell),
                Some("readWrite") => Trigger::Access(cell),
                _ => Trigger::Change(cell),
            };
            let stop = wanted.conditions.on(trigger, symbols, at).map_err(|it| it.to_string())?;
            let is_plain = stop.trigger == Trigger::Change(cell) && stop.hits.is_none();
            if is_plain || !symbols.has_statements() { Ok(stop) } else { Err(ONLY_CHANGES.into()) }
        };
        let stops: Vec<_> = wanted.iter().map(stops).collect();
        let answers = stops.iter().map(|it| match it {
            Ok(_) => json!({"verified": true}),
            Err(why) => json!({"verified": false, "message": why}),
        });
        let answer = json!({"breakpoints": Vec::from_iter(answers)});
        self.on_data = stops.into_iter().flatten().collect();
        Ok(answer)
    }

    /// Sets the debuggee's breakpoints.
    pub(super) fn apply(&mut self, debuggee: &mut Debuggee, host: Host<'_>) {
        let Debuggee { listing, module, session, options, .. } = debuggee;
        if options.no_debug {
            return;
        }
        let own = self.by_source.iter().filter(|(key, _)| key.names(listing, host));
        let in_source = own.flat_map(|(_, wanted)| wanted).flat_map(|wanted| {
            let commands = listing.commands_from(wanted.position).into_iter();
            commands.filter_map(|command| {
                wanted.conditions.on(Trigger::Command(command), &listing.symbols, command).ok()
            })
        });
        let marks = (self.stops_on_hash || options.stop_on_hash).then(|| module.marks());
        let marks =
            marks.into_iter().flatten().map(|(command, _)| Trigger::Command(command).into());
        let stops = Vec::from_iter(in_source.chain(marks));
        let on_data = if listing.symbols.has_statements() {
            self.between_statements(session)
        } else {
            self.on_data.clone()
        };
        session.set_stops(stops.into_iter().chain(on_data));
    }

    /// Reading a variable empties its cell and refills it, so a change counts only between statements.
    fn between_statements(&mut self, session: &Session) -> Vec<Breakpoint> {
        self.watched.clear();
        let mut stops = Vec::new();
        for Breakpoint { trigger, condition, .. } in &self.on_data {
            let &Trigger::Change(cell) = trigger else { continue };
            self.watched.push((cell, session.cell(cell)));
            let condition =
                Some(Condition::and_changed(condition.clone(), cell, session.cell(cell)));
            let stop = |command| Breakpoint {
                trigger: Trigger::Command(command),
                condition: condition.clone(),
                hits: None,
            };
            stops.extend(session.symbols().starts(usize::MAX).map(stop));
        }
        stops
    }

    /// Whether a watch compares with values that each motion must take anew.
    pub(super) fn has_watched_values(&self) -> bool {
        !self.watched.is_empty()
    }

    /// The event as the user set it up: a watch between statements arrives as a breakpoint.
    pub(super) fn explain(&self, event: Event, session: &Session) -> Event {
        let changed = self.watched.iter().find(|&&(cell, value)| session.cell(cell) != value);
        match (event, changed) {
            (Event::Breakpoint, Some(&(cell, _))) => Event::Watchpoint(cell),
            (event, _) => event,
        }
    }
}
