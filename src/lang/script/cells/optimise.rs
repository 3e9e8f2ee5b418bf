//! The passes over the cell form. Lowering copies and clears freely, and leaves the tidying to these.

use super::{Cell, Code, Op};

pub(crate) fn optimise(code: &mut Code) {
    code.remove_debugging();
    remove_dead_stores(code);
    remove_needless_clears(code);
    clear_early(code);
}

/// How the brackets nest. A bracket counts as inside the part that it opens or closes.
struct Nesting {
    /// For each operation, the innermost `If` or `Loop` that is open, and the innermost `Loop`.
    opener: Vec<Option<usize>>,
    loop_opener: Vec<Option<usize>>,
    /// For each opener, where its part ends, and the opener around it.
    end: Vec<usize>,
    outer: Vec<Option<usize>>,
}

impl Nesting {
    fn of(code: &Code) -> Self {
        let count = code.ops.len();
        let mut this = Self {
            opener: Vec::new(),
            loop_opener: Vec::new(),
            end: vec![0; count],
            outer: vec![None; count],
        };
        let (mut open, mut loops) = (Vec::new(), Vec::new());
        for (at, (op, _)) in code.ops.iter().enumerate() {
            if let Op::If(_) | Op::Loop(_) = op {
                this.outer[at] = open.last().copied();
                open.push(at);
            }
            loops.extend(matches!(op, Op::Loop(_)).then_some(at));
            this.opener.push(open.last().copied());
            this.loop_opener.push(loops.last().copied());
            loops.pop_if(|_| matches!(op, Op::EndLoop(_)));
            if let Some(opener) = open.pop_if(|_| matches!(op, Op::EndIf(_) | Op::EndLoop(_))) {
                this.end[opener] = at;
            }
        }
        this
    }

    /// Whether each run of the operation at `earlier` is followed by the one at `later`, before any
    /// loop goes round.
    fn leads_to(&self, earlier: usize, later: usize) -> bool {
        self.opener[later] < Some(earlier) && self.loop_opener[later] == self.loop_opener[earlier]
    }
}

fn retain(code: &mut Code, is_kept: &[bool]) {
    let mut is_kept = is_kept.iter();
    code.ops.retain(|_| is_kept.next() == Some(&true));
}

/// A value is dead if it is never read, or is cleared next. It need not be made, and the last copy of it
/// can be a move.
pub(crate) fn remove_dead_stores(code: &mut Code) {
    let (nesting, mut is_read) = (Nesting::of(code), vec![false; code.cell_count()]);
    for (op, _) in &code.ops {
        match *op {
            Op::Add(..) | Op::Clear(_) => {}
            Op::Move { from, .. } | Op::Copy { from, .. } => is_read[from] = true,
            _ => op.cells().for_each(|cell| is_read[cell] = true),
        }
    }
    // For each cell whose next operation is a `Clear`, where that is.
    let mut next_clear = vec![None; code.cell_count()];
    let mut is_kept = vec![true; code.ops.len()];
    for (at, (op, _)) in code.ops.iter_mut().enumerate().rev() {
        let is_dead = |cell: Cell| {
            !is_read[cell] || next_clear[cell].is_some_and(|clear| nesting.leads_to(at, clear))
        };
        match *op {
            Op::Add(to, _) | Op::Copy { to, .. } if is_dead(to) => {
                is_kept[at] = false;
                continue;
            }
            Op::Move { from, to, .. } if is_dead(to) => *op = Op::Clear(from),
            Op::Copy { from, to, factor, .. } if is_dead(from) => {
                *op = Op::Move { from, to, factor }
            }
            _ => {}
        }
        op.cells().for_each(|cell| next_clear[cell] = matches!(op, Op::Clear(_)).then_some(at));
    }
    retain(code, &is_kept);
}

#[derive(Clone, Copy)]
struct Knowledge {
    /// If the cell is sure to be zero, since which operation it has been, counted from 1.
    zero_since: Option<usize>,
    changed_at: usize,
}

/// Which cells are zero, in a walk through the brackets.
struct Zeros {
    cells: Vec<Knowledge>,
    /// For each open bracket, where it is, and what was known before it of each cell that it changes.
    open: Vec<(usize, Vec<(Cell, Knowledge)>)>,
}

impl Zeros {
    fn set(&mut self, cell: Cell, zero_since: Option<usize>, now: usize) {
        let old = self.cells[cell];
        if zero_since != old.zero_since {
            let unnoted = self.open.last_mut().filter(|(start, _)| old.changed_at <= *start);
            if let Some((_, before)) = unnoted {
                before.push((cell, old));
            }
            self.cells[cell] = Knowledge { zero_since, changed_at: now };
        }
    }

    /// The part may have been skipped, so a cell is zero only if it was so before it too.
    fn close(&mut self, now: usize) {
        for (cell, before) in self.open.pop().into_iter().flat_map(|it| it.1) {
            let after = std::mem::replace(&mut self.cells[cell], before);
            self.set(cell, before.zero_since.min(after.zero_since), now);
        }
    }
}

/// Removes each `Clear` of a cell that is zero already.
pub(crate) fn remove_needless_clears(code: &mut Code) {
    let (nesting, count) = (Nesting::of(code), code.cell_count());
    let mut last_use = vec![0; count];
    for (at, (op, _)) in code.ops.iter().enumerate() {
        op.cells().for_each(|cell| last_use[cell] = at);
    }
    let cells = vec![Knowledge { zero_since: Some(0), changed_at: 0 }; count];
    let mut zeros = Zeros { cells, open: Vec::new() };
    let mut is_kept = vec![true; code.ops.len()];
    for (at, (op, _)) in code.ops.iter().enumerate() {
        let now = at + 1;
        match *op {
            Op::Clear(cell) => {
                // What was zero before a loop may not be so the next time round, unless the cell's
                // whole life is in the loop.
                let holds = |since| {
                    nesting.loop_opener[at]
                        .is_none_or(|start| since > start || last_use[cell] < nesting.end[start])
                };
                is_kept[at] = !zeros.cells[cell].zero_since.is_some_and(holds);
                if is_kept[at] {
                    zeros.set(cell, Some(now), now);
                }
            }
            Op::Add(to, _) | Op::Read(to) | Op::Copy { to, .. } => zeros.set(to, None, now),
            Op::Move { from, to, .. } => {
                zeros.set(to, None, now);
                zeros.set(from, Some(now), now);
            }
            Op::If(_) | Op::Loop(_) => zeros.open.push((now, Vec::new())),
            Op::EndIf(cell) | Op::EndLoop(cell) => {
                zeros.close(now);
                zeros.set(cell, Some(now), now);
            }
            Op::Idiom(first, ref idiom) => (0..idiom.width).for_each(|offset| {
                zeros.set(first + offset, (!idiom.results.contains(&offset)).then_some(now), now);
            }),
            Op::Write(_) | Op::Stop | Op::Reserve(_) => {}
        }
    }
    retain(code, &is_kept);
}

/// Moves each `Clear` up to its cell's last use. The head is near then, and the place is free sooner.
pub(crate) fn clear_early(code: &mut Code) {
    let (nesting, mut last_use) = (Nesting::of(code), vec![None; code.cell_count()]);
    let mut order = Vec::new();
    for (at, (op, _)) in code.ops.iter().enumerate() {
        let mut after = at;
        if let Op::Clear(cell) = *op
            && let Some(used) = last_use[cell].filter(|&used| nesting.opener[at] <= Some(used))
        {
            // It stays outside every part that it was outside.
            let openers = std::iter::successors(nesting.opener[used], |&it| nesting.outer[it]);
            after = openers
                .take_while(|&it| Some(it) != nesting.opener[at])
                .last()
                .map_or(used, |it| nesting.end[it]);
        }
        op.cells().for_each(|cell| last_use[cell] = Some(after));
        order.push((after, at));
    }
    order.sort_unstable();
    code.ops = order.into_iter().map(|(_, at)| code.ops[at].clone()).collect();
}
