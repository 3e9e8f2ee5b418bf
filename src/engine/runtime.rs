//! Decides what runs each part of the program: compiled code or the stepper.
//!
//! One guard covers all the work up to the next guard, so it may fail because of a move at the very
//! end, or a move that never happens. The stepper then takes over, but does little: a loop that is
//! hot in the stepper is compiled as a program of its own, and the code that gave up is resumed at
//! the next guard that passes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::cell::Cell;
use super::compiled::{Compiled, Compiler, Exit};
use super::console::Console;
use super::state::State;
use super::stop::Stop;
use super::{piece, stepper};
use crate::ir::{Command, Loop};

/// What compiling any loop costs, in time and in memory, as a number of its commands.
const OVERHEAD: usize = 1024;

/// Compiling a command takes about as long as stepping through this many commands.
const STEPS_PER_COMMAND: usize = 8;

/// The cache holds this many times the longest piece, and is emptied when it would hold more.
const CACHED_PIECES: usize = 4;

/// Each piece starts as compiled code, unless it is too long.
pub(super) fn run<C: Cell>(
    compiler: &Compiler<'_>,
    state: &mut State<'_, C>,
    console: &mut Console<'_>,
) -> Result<(), Stop> {
    for piece in piece::pieces(compiler.program, compiler.longest) {
        let mut whole = (piece.len() <= compiler.longest)
            .then(|| compiler.compile(piece.clone(), compiler.settings()));
        // Code with no loop never polls, and compiling the piece may have taken long.
        if state.must_stop() {
            return Err(Stop::Interrupted(piece.start));
        }
        let exit = whole.as_mut().map(|code| code.run(0, state, console)).transpose()?;
        if exit.is_some_and(|exit| exit.next == piece.end) {
            continue;
        }
        let mut fallback = Fallback::new(compiler, piece.clone());
        fallback.cache.extend(whole.map(|code| (piece.clone(), code)));
        let mut next =
            exit.map_or(piece.start, |exit| fallback.take_over(piece.clone(), exit, state));
        while next < piece.end {
            next = fallback.advance(next, state, console)?;
        }
    }
    Ok(())
}

/// Runs the rest of a piece whose code has given up.
struct Fallback<'a, C> {
    compiler: &'a Compiler<'a>,
    loops: &'a [Loop],
    /// For each loop, how many iterations the stepper has begun.
    iterations: Vec<u8>,
    /// Code, by the commands that it stands for.
    cache: FxHashMap<Range<usize>, Compiled<'a, C>>,
    /// The size of the loops in the cache, in commands.
    cached: usize,
    /// The steps not yet spent on compiling. This budget keeps compile time in proportion to steps.
    credit: usize,
    /// The outermost code that has given up and can be resumed, and the tape's count of clamped
    /// moves then. One more clamped move makes the optimiser's facts about the cells untrue.
    suspended: Option<(Range<usize>, u64)>,
}

impl<'a, C: Cell> Fallback<'a, C> {
    fn new(compiler: &'a Compiler<'a>, piece: Range<usize>) -> Self {
        let credit = STEPS_PER_COMMAND * (2 * piece.len().min(compiler.longest) + 16 * OVERHEAD);
        let loops = compiler.program.table().starting_in(piece);
        let (iterations, cache) = (vec![0; loops.len()], FxHashMap::default());
        Self { compiler, loops, iterations, cache, cached: 0, credit, suspended: None }
    }

    /// Executes the command at `index`, and perhaps many more. Returns the next command's index.
    #[inline]
    fn advance(
        &mut self,
        mut index: usize,
        state: &mut State<'_, C>,
        console: &mut Console<'_>,
    ) -> Result<usize, Stop> {
        let program = self.compiler.program;
        self.credit = self.credit.saturating_add(1);
        if !program.ops()[index].is_bracket() {
            return stepper::step(program, index, state, console);
        }
        index = match self.try_hot_loop(index, state, console)? {
            Some(next) => next,
            None => stepper::step(program, index, state, console)?,
        };
        let is_stale = |(commands, clamps): &mut (Range<usize>, u64)| {
            !commands.contains(&index) || *clamps != state.tape.clamps
        };
        self.suspended.take_if(is_stale);
        if let Some((commands, _)) = self.suspended.clone()
            && let Some(code) = self.cache.get_mut(&commands)
            && let Some(guard) = code.enter_at(index, &mut state.tape)
        {
            let exit = code.run(guard, state, console)?;
            self.suspended = None;
            index = self.take_over(commands, exit, state);
        }
        Ok(index)
    }

    /// Runs compiled code if the bracket at `index` begins an iteration of a hot loop. Returns the
    /// index of the command that is next then, or nothing if no command was executed.
    fn try_hot_loop(
        &mut self,
        index: usize,
        state: &mut State<'_, C>,
        console: &mut Console<'_>,
    ) -> Result<Option<usize>, Stop> {
        let compiler = self.compiler;
        // Unless the cell is zero, a `]` does just what its `[` does.
        let open = match compiler.program.ops()[index] {
            _ if state.tape.cell(0).is_zero() => return Ok(None),
            _ if state.must_stop() => return Ok(None),
            Command::Open => index,
            _ => compiler.program.table().partner(index).expect("brackets balance"),
        };
        let number = self.loops.partition_point(|it| it.open() < open);
        let commands = self.loops[number].range();
        let Some(code) = self.code_if_hot(number) else { return Ok(None) };
        let room = state.tape.room_on_the_left();
        let exit = code.run(0, state, console)?;
        let mut settings = code.settings;
        // If the steps run out in this loop, the loop cannot be paid for as a whole.
        settings.keeps_outer_loop |= exit.lacks_steps;
        if !exit.lacks_steps && exit.next != commands.end {
            settings.room = settings.room.or(room);
        }
        if settings != code.settings {
            *code = compiler.compile(commands.clone(), settings);
        }
        Ok(Some(self.take_over(commands, exit, state)).filter(|&next| next != open))
    }

    /// Notes how the code for `commands` ended, and returns the index of the next command.
    fn take_over(&mut self, commands: Range<usize>, exit: Exit, state: &State<'_, C>) -> usize {
        if exit.lacks_steps {
            self.suspended = None;
        } else if commands.contains(&exit.next) {
            self.suspended.get_or_insert((commands, state.tape.clamps));
        }
        exit.next
    }

    /// Counts an iteration of a loop, and returns the loop's code if the loop is hot.
    fn code_if_hot(&mut self, number: usize) -> Option<&mut Compiled<'a, C>> {
        if self.iterations[number] < self.compiler.warm_up {
            self.iterations[number] += 1;
            return None;
        }
        let commands = self.loops[number].range();
        if !self.cache.contains_key(&commands) {
            let room = CACHED_PIECES * (self.compiler.longest + OVERHEAD);
            let size = Some(commands.len() + OVERHEAD).filter(|&size| size <= room)?;
            self.credit = self.credit.checked_sub(STEPS_PER_COMMAND * size)?;
            if self.cached + size > room {
                self.cache.clear();
                (self.cached, self.suspended) = (0, None);
            }
            self.cached += size;
            self.cache.insert(
                commands.clone(),
                self.compiler.compile(commands.clone(), self.compiler.settings()),
            );
        }
        self.cache.get_mut(&commands)
    }
}
