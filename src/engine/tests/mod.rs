//! The engine as a whole. The passes have tests of their own.

mod conditions;
mod debugger;
mod differential;
mod families;
mod faults;
mod interrupts;
mod limits;
mod lowering;
mod naive;
mod programs;
mod snippets;
mod statements;

use super::bytecode::Bytecode;
use super::stop::Edge;
use super::tape::Tape;
use super::*;
use crate::ir::{CellBits, Eof, TapeRule};
use crate::optimiser::{PASSES, Pass};
use crate::testing::program;
use snippets::mirror;

const ENGINES: [Engine; 2] = [Engine::Interpreter, Engine::Native];
const WIDTHS: [CellBits; 3] = [CellBits::Eight, CellBits::Sixteen, CellBits::ThirtyTwo];

/// A program with all that decides its outcome.
#[derive(Clone, Debug)]
struct Case {
    text: String,
    input: Vec<u8>,
    options: RunOptions,
    /// The limit of the tape, in cells.
    cells: usize,
    /// The length past which the program is cut into pieces.
    piece: usize,
    /// How many iterations in the stepper make a loop hot.
    warm_up: u8,
    /// The stop flag is set when the program has written so many bytes.
    stop_after: usize,
}

/// Collects output, and sets the flag when there is enough.
struct Tripwire<'a>(Vec<u8>, usize, &'a AtomicBool);

impl Write for Tripwire<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.extend(bytes);
        self.2.store(self.0.len() >= self.1, std::sync::atomic::Ordering::Relaxed);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[derive(Debug, PartialEq)]
struct Outcome {
    output: Vec<u8>,
    end: End,
    head: isize,
    /// The cells that are not zero.
    tape: Vec<(isize, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Finished,
    OutOfBounds(Edge, usize),
    OutOfSteps(usize),
    Interrupted(usize),
}

impl Case {
    fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            input: Vec::new(),
            options: RunOptions::default(),
            cells: 1 << 20,
            piece: 4 << 20,
            warm_up: 2,
            stop_after: usize::MAX,
        }
    }

    fn reading(self, input: &[u8]) -> Self {
        Self { input: input.to_vec(), ..self }
    }

    fn with(mut self, change: impl FnOnce(&mut RunOptions)) -> Self {
        change(&mut self.options);
        self
    }

    /// The outcome, which must be the same on both engines.
    #[track_caller]
    fn run(&self) -> Outcome {
        self.run_after(PASSES)
    }

    #[track_caller]
    fn run_after(&self, passes: &[Pass]) -> Outcome {
        let [interpreted, standing_in, native] = self.run_every_way(passes);
        assert_eq!(interpreted, native, "the engines disagree");
        assert_eq!(standing_in, native, "the engines disagree on the same code");
        native
    }

    fn run_every_way(&self, passes: &[Pass]) -> [Outcome; 3] {
        // The interpreter also stands in for native code, whose tuning it then gets.
        let ways =
            [(Engine::Interpreter, false), (Engine::Interpreter, true), (Engine::Native, true)];
        ways.map(|way| with_cell!(C of self.options.cell_bits, self.execute::<C>(passes, way)))
    }

    /// The outcome, which must also be that of the definition.
    #[track_caller]
    fn check(&self) -> Outcome {
        let outcome = self.run();
        assert_eq!(outcome, naive::run(self), "{self:?}");
        outcome
    }

    fn execute<C: Cell>(
        &self,
        passes: &[Pass],
        (engine, favours_registers): (Engine, bool),
    ) -> Outcome {
        let must_stop = &AtomicBool::new(false);
        let (mut input, mut output) =
            (self.input.as_slice(), Tripwire(Vec::new(), self.stop_after, must_stop));
        let mut console = Console::new(&mut input, &mut output, self.options.eof);
        let tape = Tape::<C>::new(self.options.tape, self.cells);
        let mut state = State { tape, steps: self.options.max_steps, must_stop };
        let program = program(&self.text);
        let mut compiler = Compiler::new(&program, RunOptions { engine, ..self.options });
        (compiler.passes, compiler.longest, compiler.warm_up) = (passes, self.piece, self.warm_up);
        compiler.tuning.favours_registers = favours_registers;
        let stop = runtime::run(&compiler, &mut state, &mut console);
        let end = match stop {
            Ok(()) => End::Finished,
            Err(Stop::OutOfBounds(edge, command)) => End::OutOfBounds(edge, command),
            Err(Stop::OutOfSteps(command)) => End::OutOfSteps(command),
            Err(Stop::Interrupted(command)) => End::Interrupted(command),
            Err(other) => panic!("{other:?}"),
        };
        let (head, tape) = state.tape.contents();
        Outcome { output: output.0, end, head, tape }
    }
}

fn compile(text: &str) -> Bytecode {
    Compiler::new(&program(text), RunOptions::default()).bytecode(0..text.len(), Default::default())
}
