//! The call graph. BF has no calls, so each is inlined: it must not recur, nor grow too large.

use boustro::wording::clipped;
use boustro::{Code, Diagnostic, Error, Findings, Span};

use super::super::limits;
use super::names::{DefinitionId, Names};

/// A function or the top level, before its calls are inlined.
#[derive(Default)]
pub(super) struct Body {
    size: Size,
    /// The first limit that the body passes by itself.
    refusal: Option<Error>,
    pub(super) calls: Vec<CallSite>,
}

pub(super) struct CallSite {
    pub(super) callee: DefinitionId,
    pub(super) name: Span,
    pub(super) depth: usize,
}

#[derive(Clone, Copy, Default)]
struct Size {
    operations: usize,
    depth: usize,
}

impl Size {
    fn grow(&mut self, operations: usize, depth: usize, place: Span) -> Result<(), Error> {
        (self.operations, self.depth) = (self.operations + operations, self.depth.max(depth));
        limits::check_operations(self.operations, place)?;
        limits::check_nesting(0, depth, place)
    }
}

impl Body {
    pub(super) fn grow(&mut self, operations: usize, depth: usize, place: Span) {
        if self.refusal.is_none() {
            self.refusal = self.size.grow(operations, depth, place).err();
        }
    }
}

/// `bodies` is indexed as the functions' definitions are.
pub(super) fn check(bodies: Vec<Body>, names: &Names, text: &str, findings: &mut Findings) {
    let order = callees_first(&bodies);
    if order.len() < bodies.len() {
        report_cycles(&bodies, &order, |cycle| {
            findings.add_with(RECURSION, || recursion(cycle, names, text));
        });
    } else if let Err(refusal) = measure(bodies, &order) {
        findings.add(refusal);
    }
}

/// A topological order, which leaves out the functions that lead to a cycle.
fn callees_first(bodies: &[Body]) -> Vec<DefinitionId> {
    let mut callers = vec![Vec::new(); bodies.len()];
    for (caller, body) in bodies.iter().enumerate() {
        body.calls.iter().for_each(|call| callers[call.callee].push(caller));
    }
    let mut waiting = Vec::from_iter(bodies.iter().map(|body| body.calls.len()));
    let mut order = Vec::from_iter((0..bodies.len()).filter(|&id| waiting[id] == 0));
    let mut done = 0;
    while let Some(&callee) = order.get(done) {
        done += 1;
        for &caller in &callers[callee] {
            waiting[caller] -= 1;
            order.extend((waiting[caller] == 0).then_some(caller));
        }
    }
    order
}

/// Adds up what inlining would make, without making it.
fn measure(mut bodies: Vec<Body>, order: &[DefinitionId]) -> Result<(), Error> {
    for &id in order {
        let Body { mut size, refusal, calls } = std::mem::take(&mut bodies[id]);
        refusal.map_or(Ok(()), Err)?;
        for CallSite { callee, name, depth } in calls {
            let inlined = bodies[callee].size;
            size.grow(inlined.operations, depth + inlined.depth, name)?;
        }
        bodies[id].size = size;
    }
    Ok(())
}

/// From each function that is left out of `order`, follows such calls until one comes round.
fn report_cycles(bodies: &[Body], order: &[DefinitionId], mut report: impl FnMut(&[&CallSite])) {
    let mut is_sound = vec![false; bodies.len()];
    order.iter().for_each(|&id| is_sound[id] = true);
    let mut is_seen = is_sound.clone();
    for start in 0..bodies.len() {
        let (mut at, mut callers, mut path) = (start, Vec::new(), Vec::new());
        while !std::mem::replace(&mut is_seen[at], true) {
            let call = bodies[at].calls.iter().find(|call| !is_sound[call.callee]);
            let call = call.expect("that is why it is left out");
            callers.push(at);
            path.push(call);
            at = call.callee;
        }
        if let Some(first) = callers.iter().position(|&it| it == at) {
            report(&path[first..]);
        }
    }
}

const RECURSION: Code = Code("recursion");

fn recursion(cycle: &[&CallSite], names: &Names, text: &str) -> Diagnostic {
    const MOST_SHOWN: usize = 8;
    let name = |call: &CallSite| clipped(&text[names.definitions[call.callee].name.range()]);
    let first = name(cycle[cycle.len() - 1]);
    let mut chain = vec![first.clone()];
    chain.extend(cycle.iter().take(MOST_SHOWN).map(|call| name(call)));
    let mut found = {
        let rest =
            if cycle.len() > MOST_SHOWN { format!(" → … → {first}") } else { String::new() };
        let message = format!("`{first}` calls itself: {}{rest}", chain.join(" → "));
        Diagnostic::new(RECURSION, message, "each call is a copy of its function, so use a loop")
    };
    for (call, pair) in cycle.iter().zip(chain.windows(2)) {
        found = found.with_label(call.name, format!("`{}` calls `{}` here", pair[0], pair[1]));
    }
    found
}
