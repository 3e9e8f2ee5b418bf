//! Range analysis: an abstract interpreter, which runs the tree on ranges in place of bytes.

use std::collections::BTreeMap;

use boustro::Findings;
use rustc_hash::FxHashMap;

use super::super::syntax::ast::Operator;
use super::facts::{Flow, Value};
use super::widening::Widening;
use super::{
    Block, Expr, ExprKind, Facts, Fault, Range, SiteId, Statement, StatementKind, Tree, VariableId,
};

/// By slot, the range of each variable that is alive. An array has one for all its elements.
type Ranges = Vec<Range>;

/// None where no run can be.
type State = Option<Ranges>;

/// How many ranges the analysis may copy. That takes about a second.
const BUDGET: usize = 500_000_000;

/// Reports each check that fails whenever it is reached. Past the budget, nothing is known.
pub(crate) fn analyse(tree: &Tree, findings: &mut Findings) -> Facts {
    let mut analysis = Analysis {
        tree,
        facts: Facts {
            expressions: vec![Value::default(); tree.expressions],
            sites: vec![Flow::default(); tree.sites.len()],
        },
        loops: FxHashMap::default(),
        exits: Exits::default(),
        bounds: vec![u8::MAX; tree.variables.len()],
        checks: BTreeMap::new(),
        effects: 0,
        jumps: 0,
        work: 0,
        site: 0,
    };
    analysis.block(&tree.body, Some(Ranges::new()));
    let Analysis { facts, checks, work, .. } = analysis;
    let facts = if work > BUDGET { Facts::none(tree) } else { facts };

    let mut failing = Vec::from_iter(checks.into_values());
    failing.retain(|(fault, operand, _)| fault.passing(facts.range(operand)).is_none());
    failing.sort_by_key(|(_, it, _)| (it.span.start, facts.range(it).constant().is_none()));
    failing.dedup_by_key(|(_, operand, _)| operand.span);
    for (fault, operand, site) in failing {
        let call = tree.sites[site].call.map(|(_, caller)| tree.sites[caller].head);
        findings.add(fault.diagnostic(operand.span, facts.range(operand), call));
    }
    facts
}

struct Analysis<'t> {
    tree: &'t Tree,
    facts: Facts,
    loops: FxHashMap<SiteId, Widening>,
    exits: Exits,
    /// By slot, the last bound that a variable was compared with. A loop likely stops near it.
    bounds: Vec<u8>,
    /// The checks that may fail, by the offset and the copy of the index or the divisor.
    checks: BTreeMap<(u32, usize), (Fault, &'t Expr, SiteId)>,
    /// These counts only grow, so a part of the tree has an effect or a jump if it changes them.
    effects: usize,
    jumps: usize,
    /// How many ranges have been copied.
    work: usize,
    site: SiteId,
}

/// The states that have jumped out of the innermost loop and call.
#[derive(Default)]
struct Exits {
    broken: State,
    continued: State,
    returned: State,
    result: Option<Range>,
}

/// A variable that is out of scope in either state is dropped.
fn join(first: State, second: State) -> State {
    match (first, second) {
        (Some(mut ranges), Some(others)) => {
            ranges.truncate(others.len());
            ranges.iter_mut().zip(others).for_each(|(range, other)| *range = range.hull(other));
            Some(ranges)
        }
        (first, second) => first.or(second),
    }
}

fn truncated(mut ranges: Ranges, alive: usize) -> Ranges {
    ranges.truncate(alive);
    ranges
}

fn hull(first: Option<Range>, second: Option<Range>) -> Option<Range> {
    first.into_iter().chain(second).reduce(Range::hull)
}

impl<'t> Analysis<'t> {
    fn block(&mut self, block: &'t Block, state: State) -> State {
        let (ranges, outer) = (state?, self.site);
        let alive = ranges.len();
        let end = block.iter().try_fold(ranges, |ranges, it| self.statement(it, ranges));
        self.site = outer;
        end.map(|ranges| truncated(ranges, alive))
    }

    fn reach(&mut self, site: SiteId) {
        (self.facts.sites[site].is_reached, self.site) = (true, site);
    }

    fn statement(&mut self, statement: &'t Statement, mut ranges: Ranges) -> State {
        if self.work > BUDGET {
            return None;
        }
        self.reach(statement.site);
        match &statement.kind {
            StatementKind::Let(_, value) | StatementKind::Fill(_, value) => {
                let range = self.value(value, &mut ranges)?;
                ranges.push(range);
            }
            StatementKind::List(_, items) => {
                let all = items
                    .iter()
                    .try_fold(None, |all, it| Some(hull(all, Some(self.value(it, &mut ranges)?))));
                ranges.push(all??);
            }
            StatementKind::Assign(variable, value) => {
                let range = self.value(value, &mut ranges)?;
                *self.assigned(*variable, &mut ranges) = range;
            }
            StatementKind::Store { array, index, value } => {
                self.checked(Fault::Index(self.tree.length(*array)), index, &mut ranges)?;
                let range = self.value(value, &mut ranges)?;
                let elements = self.assigned(*array, &mut ranges);
                *elements = elements.hull(range);
            }
            StatementKind::Print(value) | StatementKind::PrintNumber(value) => {
                self.effects += 1;
                self.value(value, &mut ranges)?;
            }
            StatementKind::PrintText(_) => self.effects += 1,
            StatementKind::Discard(value) => _ = self.value(value, &mut ranges)?,
            StatementKind::If { arms, otherwise } => {
                let (mut rest, mut end) = (Some(ranges), None);
                for arm in arms {
                    let Some(ranges) = rest else { break };
                    self.reach(arm.site);
                    let taken;
                    [rest, taken] = self.split(&arm.condition, ranges);
                    end = join(end, self.block(&arm.body, taken));
                }
                return join(end, self.block(otherwise, rest));
            }
            StatementKind::While(condition, body) => {
                self.effects += 1;
                return self.repeat(statement.site, ranges, body, |this, ranges| {
                    this.split(condition, ranges)
                });
            }
            StatementKind::For { start, end, body, .. } => {
                let bounds = [self.value(start, &mut ranges)?, self.value(end, &mut ranges)?];
                let counter = Range::narrow(Operator::Less, true, bounds)
                    .map(|[start, end]| Range { low: start.low, high: end.high - 1 });
                return self.repeat(statement.site, ranges, body, |_, ranges| {
                    let inside = counter.map(|counter| [&ranges[..], &[counter]].concat());
                    [Some(ranges), inside]
                });
            }
            StatementKind::Block(block) => return self.block(block, Some(ranges)),
            StatementKind::Break => return self.jump(|exits| &mut exits.broken, ranges),
            StatementKind::Continue => return self.jump(|exits| &mut exits.continued, ranges),
            StatementKind::Return(value) => {
                let range = self.value(value, &mut ranges)?;
                self.exits.result = hull(self.exits.result, Some(range));
                return self.jump(|exits| &mut exits.returned, ranges);
            }
        }
        Some(ranges)
    }

    fn assigned<'r>(&mut self, variable: VariableId, ranges: &'r mut Ranges) -> &'r mut Range {
        let variable = &self.tree.variables[variable];
        // A call can assign no other variable that outlives it.
        self.effects += usize::from(variable.is_global);
        &mut ranges[variable.slot]
    }

    fn jump(&mut self, exit: fn(&mut Exits) -> &mut State, ranges: Ranges) -> State {
        let exit = exit(&mut self.exits);
        *exit = join(exit.take(), Some(ranges));
        self.jumps += 1;
        None
    }

    /// Passes over a loop until the state at its head is stable. `test` splits that state into the
    /// one that leaves and the one that enters.
    fn repeat(
        &mut self,
        site: SiteId,
        mut head: Ranges,
        body: &'t Block,
        test: impl Fn(&mut Self, Ranges) -> [State; 2],
    ) -> State {
        let (outer, jumps) = ((self.exits.broken.take(), self.exits.continued.take()), self.jumps);
        let mut widening = self.loops.remove(&site).unwrap_or_default();
        let left = loop {
            self.work += head.len();
            widening.apply(&mut head);
            let [left, inside] = test(self, head.clone());
            let end = self.block(body, inside);
            let (broken, again) =
                (self.exits.broken.take(), join(end, self.exits.continued.take()));
            if !widening.learn(&head, &again.unwrap_or_default(), &self.bounds) {
                break join(left, broken);
            }
        };
        (self.exits.broken, self.exits.continued) = outer;
        self.loops.insert(site, widening);
        self.facts.sites[site].may_jump |= self.jumps > jumps;
        left.map(|ranges| truncated(ranges, head.len()))
    }

    fn record(&mut self, expr: &Expr, range: Option<Range>, effects_before: usize) {
        let known = &mut self.facts.expressions[expr.id];
        known.range = hull(known.range, range);
        known.has_effect |= self.effects > effects_before;
    }

    /// None if the evaluation never ends.
    fn value(&mut self, expr: &'t Expr, ranges: &mut Ranges) -> Option<Range> {
        let effects = self.effects;
        let range = self.evaluate(expr, ranges);
        self.record(expr, range, effects);
        range
    }

    fn evaluate(&mut self, expr: &'t Expr, ranges: &mut Ranges) -> Option<Range> {
        match &expr.kind {
            ExprKind::Byte(byte) => Some(Range::exactly(*byte)),
            ExprKind::Variable(variable) => Some(ranges[self.tree.variables[*variable].slot]),
            ExprKind::Element(array, index) => {
                self.checked(Fault::Index(self.tree.length(*array)), index, ranges)?;
                Some(ranges[self.tree.variables[*array].slot])
            }
            ExprKind::Read => {
                self.effects += 1;
                Some(Range::ANY)
            }
            ExprKind::Binary(operator, operands) if !operator.is_test() => {
                let left = self.value(&operands[0], ranges)?;
                let right = match operator {
                    Operator::Divide | Operator::Remainder => {
                        self.checked(Fault::Division, &operands[1], ranges)
                    }
                    _ => self.value(&operands[1], ranges),
                };
                Some(left.apply(*operator, right?))
            }
            ExprKind::Binary(..) | ExprKind::Not(_) => {
                let [failed, held] = self.split(expr, std::mem::take(ranges));
                let range = truth(&failed, &held);
                *ranges = join(failed, held)?;
                range
            }
            ExprKind::Call(arguments, body) => self.call(arguments, body, ranges),
        }
    }

    fn call(
        &mut self,
        arguments: &'t [(VariableId, Expr)],
        body: &'t Block,
        ranges: &mut Ranges,
    ) -> Option<Range> {
        let alive = ranges.len();
        for (_, argument) in arguments {
            let range = self.value(argument, ranges)?;
            ranges.push(range);
        }
        let outer = std::mem::take(&mut self.exits);
        let end = self.block(body, Some(std::mem::take(ranges)));
        let Exits { returned, result, .. } = std::mem::replace(&mut self.exits, outer);
        let result = hull(result, end.as_ref().map(|_| Range::exactly(0)));
        *ranges = truncated(join(end, returned)?, alive);
        result
    }

    /// Evaluates an index or a divisor. A run that goes on has passed the check.
    fn checked(&mut self, fault: Fault, operand: &'t Expr, ranges: &mut Ranges) -> Option<Range> {
        let range = self.value(operand, ranges)?;
        if !fault.is_possible(range) {
            return Some(range);
        }
        (self.effects, self.jumps) = (self.effects + 1, self.jumps + 1);
        self.checks.insert((operand.span.start, operand.id), (fault, operand, self.site));
        // After a certain fault the analysis goes on, to find the next.
        let Some(passing) = fault.passing(range) else { return Some(Range::ANY) };
        self.assume(operand, passing, passing.high, ranges);
        Some(passing)
    }

    /// Notes that an expression, which has been compared with `bound`, lies in `range`.
    fn assume(&mut self, expr: &Expr, range: Range, bound: u8, ranges: &mut Ranges) {
        if let ExprKind::Variable(variable) = expr.kind {
            let slot = self.tree.variables[variable].slot;
            ranges[slot] = range;
            self.bounds[slot] = bound;
        }
    }

    /// Evaluates a condition. Returns the state in which it fails, and the one in which it holds.
    fn split(&mut self, condition: &'t Expr, mut ranges: Ranges) -> [State; 2] {
        self.work += ranges.len();
        let effects = self.effects;
        let [failed, held] = match &condition.kind {
            ExprKind::Not(operand) => {
                let [failed, held] = self.split(operand, ranges);
                [held, failed]
            }
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), operands) => {
                let goes_on = usize::from(*operator == Operator::And);
                let mut first = self.split(&operands[0], ranges);
                let second =
                    first[goes_on].take().map_or([None, None], |it| self.split(&operands[1], it));
                let ([a, b], [c, d]) = (first, second);
                [join(a, c), join(b, d)]
            }
            ExprKind::Binary(operator, operands) if operator.is_comparison() => {
                self.compare(*operator, operands, ranges).unwrap_or_default()
            }
            _ => {
                let Some(range) = self.value(condition, &mut ranges) else { return [None, None] };
                return [false, true].map(|outcome| {
                    let [range, _] =
                        Range::narrow(Operator::NotEqual, outcome, [range, Range::exactly(0)])?;
                    let mut ranges = ranges.clone();
                    self.assume(condition, range, u8::MAX, &mut ranges);
                    Some(ranges)
                });
            }
        };
        self.record(condition, truth(&failed, &held), effects);
        [failed, held]
    }

    fn compare(
        &mut self,
        operator: Operator,
        [left, right]: &'t [Expr; 2],
        mut ranges: Ranges,
    ) -> Option<[State; 2]> {
        let (first, effects) = (self.value(left, &mut ranges)?, self.effects);
        let second = self.value(right, &mut ranges)?;
        // An effect on the right may have changed the variable on the left.
        let is_left_current = self.effects == effects;
        Some([false, true].map(|outcome| {
            let (narrowed, mut ranges) =
                (Range::narrow(operator, outcome, [first, second])?, ranges.clone());
            if is_left_current {
                self.assume(left, narrowed[0], second.high, &mut ranges);
            }
            self.assume(right, narrowed[1], first.high, &mut ranges);
            Some(ranges)
        }))
    }
}

fn truth(failed: &State, held: &State) -> Option<Range> {
    hull(failed.as_ref().map(|_| Range::exactly(0)), held.as_ref().map(|_| Range::exactly(1)))
}
