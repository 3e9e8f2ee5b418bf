//! Compiles the loops in which the stepper spends its time, each as a program of its own.
//!
//! One guard covers all the work up to the next, so it may fail because of a move at the very end,
//! or one that never happens. The loops within that work have guards that pass.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cell::Cell;
use super::compiled::{Compiled, Compiler};
use super::console::Console;
use super::machine::State;
use super::stop::Stop;
use crate::ir::{Command, Loop};

/// What compiling any loop costs, in time and in memory, as a number of its commands.
const OVERHEAD: usize = 1024;

/// Compiling a command takes about as long as stepping through this many.
const STEPS_PER_COMMAND: usize = 8;

/// The cache holds this many times the longest piece, and is emptied when it would hold more.
const CACHED_PIECES: usize = 4;

pub(super) struct HotLoops<'a, C> {
    compiler: &'a Compiler<'a>,
    /// The loops of one piece.
    loops: &'a [Loop],
    /// For each, how many iterations the stepper has begun.
    iterations: Vec<u8>,
    cache: FxHashMap<usize, Compiled<'a, C>>,
    /// The size of the loops in the cache, in commands.
    cached: usize,
    /// The steps that have not yet paid for compiling. They keep its time in proportion to theirs.
    credit: usize,
}

impl<'a, C: Cell> HotLoops<'a, C> {
    pub(super) fn new(compiler: &'a Compiler<'a>, piece: Range<usize>) -> Self {
        let credit = STEPS_PER_COMMAND * (2 * piece.len().min(compiler.longest) + 16 * OVERHEAD);
        let loops = compiler.program.table().starting_in(piece);
        let (iterations, cache) = (vec![0; loops.len()], FxHashMap::default());
        Self { compiler, loops, iterations, cache, cached: 0, credit }
    }

    /// Runs compiled code if the command at `index` begins an iteration of a hot loop. Returns the
    /// index of the command that is next then, or nothing if no command was executed.
    #[inline]
    pub(super) fn try_run(
        &mut self,
        index: usize,
        state: &mut State<'_, C>,
        console: &mut Console<'_>,
    ) -> Result<Option<usize>, Stop> {
        self.credit = self.credit.saturating_add(1);
        let program = self.compiler.program;
        // Unless the cell is zero, a `]` does just what its `[` does.
        let open = match program.ops()[index] {
            command if !command.is_bracket() || state.tape.cell(0).is_zero() => return Ok(None),
            Command::Open => index,
            _ => program.table().partner(index).expect("brackets balance"),
        };
        let (compiler, number) = (self.compiler, self.loops.partition_point(|it| it.open() < open));
        let Some(compiled) = self.compiled(number) else { return Ok(None) };
        let exit = compiled.run(state, console)?;
        // The steps run out in this loop, so it cannot be paid for as a whole.
        if exit.lacks_steps && !compiled.keeps_outer_loop {
            *compiled = compiler.compile(compiled.commands.clone(), true);
        }
        Ok((exit.next != open).then_some(exit.next))
    }

    /// Counts an iteration of a loop, and returns its code if it is hot.
    fn compiled(&mut self, number: usize) -> Option<&mut Compiled<'a, C>> {
        if self.iterations[number] < self.compiler.warm_up {
            self.iterations[number] += 1;
            return None;
        }
        if !self.cache.contains_key(&number) {
            let (commands, room) =
                (self.loops[number].range(), CACHED_PIECES * (self.compiler.longest + OVERHEAD));
            let size = Some(commands.len() + OVERHEAD).filter(|&size| size <= room)?;
            self.credit = self.credit.checked_sub(STEPS_PER_COMMAND * size)?;
            if self.cached + size > room {
                self.cache.clear();
                self.cached = 0;
            }
            self.cached += size;
            self.cache.insert(number, self.compiler.compile(commands, false));
        }
        self.cache.get_mut(&number)
    }
}
