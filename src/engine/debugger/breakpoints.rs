//! Breakpoints, and the counting of their hits.
//!
//! The counts are a part of each snapshot, so going back takes them back too.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::blocks::Trigger;
use super::condition::{Condition, HitCondition};
use super::history::Snapshot;

/// A reason to stop a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakpoint {
    /// What the breakpoint waits for.
    pub trigger: Trigger,
    /// What must hold then, for that to be a hit.
    pub condition: Option<Condition>,
    /// Which hits stop the run. They count from the step at which the breakpoint was set.
    pub hits: Option<HitCondition>,
}

impl From<Trigger> for Breakpoint {
    fn from(trigger: Trigger) -> Self {
        Self { trigger, condition: None, hits: None }
    }
}

#[derive(Default)]
pub(super) struct Breakpoints {
    by_trigger: FxHashMap<Trigger, SmallVec<[Entry; 1]>>,
    /// How many counters have been handed out.
    counters: u32,
    pub(super) has_counters: bool,
}

struct Entry {
    breakpoint: Breakpoint,
    /// For a breakpoint that counts its hits, its key in the snapshots, and the first step that counts.
    counter: Option<(u32, u64)>,
}

impl Breakpoints {
    pub(super) fn all(&self) -> impl Iterator<Item = &Breakpoint> {
        self.by_trigger.values().flatten().map(|entry| &entry.breakpoint)
    }

    /// Replaces the breakpoints. One that stays keeps its count. Returns whether a count has begun.
    pub(super) fn set(&mut self, wanted: Vec<Breakpoint>, steps: u64) -> bool {
        let (old, counters) = (std::mem::take(&mut self.by_trigger), self.counters);
        self.has_counters = wanted.iter().any(|it| it.hits.is_some());
        for breakpoint in wanted {
            let mut earlier = old.get(&breakpoint.trigger).into_iter().flatten();
            let kept = earlier.find(|it| it.breakpoint == breakpoint).and_then(|it| it.counter);
            let entries = self.by_trigger.entry(breakpoint.trigger).or_default();
            if entries.iter().all(|it| it.breakpoint != breakpoint) {
                self.counters += u32::from(kept.is_none() && breakpoint.hits.is_some());
                let counter = kept.or(breakpoint.hits.map(|_| (self.counters, steps)));
                entries.push(Entry { breakpoint, counter });
            }
        }
        self.counters > counters
    }

    /// Whether the trigger stops the run. This hit must not have been counted yet.
    pub(super) fn stop(&self, trigger: Trigger, now: &Snapshot) -> bool {
        self.hit(trigger, now).any(|Entry { breakpoint, counter }| {
            let before = counter.and_then(|(key, _)| now.hits.get(&key)).unwrap_or(&0);
            breakpoint.hits.is_none_or(|hits| hits.holds(before + 1))
        })
    }

    /// The keys of the counters that the trigger adds to.
    pub(super) fn counters(&self, trigger: Trigger, now: &Snapshot) -> SmallVec<[u32; 2]> {
        let counted = self.has_counters.then(|| self.hit(trigger, now)).into_iter().flatten();
        counted.filter_map(|entry| Some(entry.counter?.0)).collect()
    }

    fn hit(&self, trigger: Trigger, now: &Snapshot) -> impl Iterator<Item = &Entry> {
        // A cell is read or changed by the step that has just been taken.
        let step = now.steps - u64::from(!matches!(trigger, Trigger::Command(_)));
        let either = match trigger {
            Trigger::Change(cell) | Trigger::Read(cell) => {
                self.by_trigger.get(&Trigger::Access(cell))
            }
            _ => None,
        };
        self.by_trigger.get(&trigger).into_iter().chain(either).flatten().filter(move |entry| {
            entry.counter.is_none_or(|(_, first)| step >= first)
                && entry.breakpoint.condition.as_ref().is_none_or(|it| it.holds(now))
        })
    }
}
