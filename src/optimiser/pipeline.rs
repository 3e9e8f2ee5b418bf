//! The passes, in order.
//!
//! Each pass is one walk over a flat sequence. What a pass keeps for an instruction has a fixed
//! bound, so its time is linear, and nothing recurses on the nesting of loops.

use std::ops::Range;

use super::inst::{Ir, Settings, Stage};
use super::{
    accelerate, count_steps, dead_stores, guards, idioms, left_edge, offsets, select_zero,
    simplify, translate, verify,
};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::ir::{Balanced, CellBits, Command, TapeRule};
use crate::limits;
use crate::wording::with_thousands;

const VERIFIES: bool = cfg!(any(test, debug_assertions));

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pass {
    pub(crate) name: &'static str,
    run: fn(&mut Ir),
    /// Whether the pass only makes the program faster, and so may be left out.
    pub(crate) is_optional: bool,
}

/// The first simplification learns what each loop changes. The second can then carry known values
/// into loops.
pub(crate) const PASSES: &[Pass] = &[
    Pass::required("left_edge", left_edge::run),
    Pass::optional("idioms", idioms::run),
    Pass::required("offsets", offsets::run),
    Pass::required("count_steps", count_steps::run),
    Pass::optional("simplify", simplify::run),
    Pass::optional("simplify", simplify::run),
    Pass::optional("accelerate", accelerate::run),
    Pass::optional("dead_stores", dead_stores::run),
    Pass::optional("select_zero", select_zero::run),
];

impl Pass {
    const fn required(name: &'static str, run: fn(&mut Ir)) -> Self {
        Self { name, run, is_optional: false }
    }

    const fn optional(name: &'static str, run: fn(&mut Ir)) -> Self {
        Self { name, run, is_optional: true }
    }
}

/// How to make an [`Ir`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IrOptions {
    /// The width at which arithmetic wraps.
    pub cell_bits: CellBits,
    /// What lies left of cell 0. Unless the tape grows there, the IR has a
    /// [`Check`](super::Action::Check) or a [`Clamp`](super::Action::Clamp) wherever the head might
    /// pass cell 0.
    pub tape: TapeRule,
    /// Whether to optimise, which is the default. If not, runs of commands are merged and moves
    /// become offsets, but every loop stays.
    pub optimise: bool,
}

impl Default for IrOptions {
    fn default() -> Self {
        Self { cell_bits: CellBits::default(), tape: TapeRule::default(), optimise: true }
    }
}

impl Ir {
    /// The IR of a program that starts on a blank tape. Fails for more than 16 Mi commands.
    pub fn new(program: &Balanced, options: IrOptions) -> Result<Self, Error> {
        let length = program.ops().len();
        if length > limits::IR_COMMANDS {
            let [length, most] = [length, limits::IR_COMMANDS].map(|it| with_thousands(it as u64));
            let message = format!("the program has {length} commands, and an IR holds {most}");
            let help = "`boustro run` takes a program of any length";
            return Err(Diagnostic::new(Code::TOO_LARGE, message, help).into());
        }
        let IrOptions { cell_bits, tape, optimise } = options;
        let settings = Settings { cell_bits, left_edge: tape, ..Settings::default() };
        let passes = PASSES.iter().filter(|pass| optimise || !pass.is_optional);
        Ok(Self::of_part(program.ops(), 0..length, settings).after(passes))
    }

    /// Adds the [guards](super::Action::Guard) that code needs if its tape grows on demand.
    pub fn guarded(self) -> Self {
        // C and wasm rest on this, as native code does on the check of its bytecode.
        let ir = self.guarded_for(TapeRule::Grow);
        assert_eq!(verify::verify(&ir).err(), None, "the guards are sound");
        ir
    }

    pub(crate) fn guarded_for(mut self, tape: TapeRule) -> Self {
        if self.stage != Stage::Guarded {
            guards::run(&mut self, tape);
        }
        self.verified("guards")
    }

    /// A part of `program` whose brackets balance, before any pass.
    pub(crate) fn of_part(program: &[Command], part: Range<usize>, settings: Settings) -> Self {
        translate::translate(program, part.into(), settings).verified("translate")
    }

    pub(crate) fn after<'a>(self, passes: impl IntoIterator<Item = &'a Pass>) -> Self {
        passes.into_iter().fold(self, |mut ir, pass| {
            (pass.run)(&mut ir);
            ir.verified(pass.name)
        })
    }

    fn verified(self, pass: &str) -> Self {
        if VERIFIES && let Err((index, fault)) = verify::verify(&self) {
            panic!("after `{pass}`, {fault} at {index}: {:?}", self.insts.get(index));
        }
        self
    }
}
