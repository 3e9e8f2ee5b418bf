//! A flexagon in words, for `inspect` and for hovers.

use std::io::{self, Write};

use super::flexagon::{self, Face, Move, State, Strip};
use super::moves;
use crate::ir::Program;
use crate::wording::{pluralised, printable};

/// `inspect` lists this many moves of a statement, and then only its last state.
const MOVES_SHOWN: usize = 1000;

pub(super) fn state(state: State, strip: &Strip) -> String {
    let (centre, offset) = (state.centre(), state.offset());
    let (face, behind) = (state.visible().digit(), state.behind().digit());
    let reading = strip.reading(state.visible());
    format!("centre {centre}, offset {offset}: face {face} \"{reading}\", with {behind} behind")
}

/// The shortest moves to each face and through all six, which are the same for every strip.
pub(super) fn ways(out: &mut dyn Write) -> io::Result<()> {
    for face in Face::ALL {
        let way = Move::spell(&face.upright().way());
        writeln!(
            out,
            "to face {} {}",
            face.digit(),
            if way.is_empty() { "no move: it is the start" } else { &way }
        )?;
    }
    let tour = flexagon::tour();
    let faces: Vec<_> = State::START.along(&tour).map(|it| it.visible().digit()).collect();
    writeln!(out, "tour      {}, which shows 1 {}", Move::spell(&tour), faces.join(" "))
}

pub(super) fn statement(
    strip: &Strip,
    moves: &Program<Move>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let faces = Face::ALL.map(|face| format!("{} {}", face.digit(), strip.reading(face)));
    writeln!(out, "faces     {}", printable(&faces.join("  ")))?;
    let line = |name: &str, at: State| format!("{name:<9} {}", printable(&state(at, strip)));
    writeln!(out, "{}", line("start", State::START))?;
    let mut states = State::START.along(moves.ops());
    for (next, state) in moves.ops().iter().take(MOVES_SHOWN).zip(&mut states) {
        writeln!(out, "{}", line(next.word(), state))?;
    }
    if let Some((index, state)) = states.enumerate().last() {
        writeln!(
            out,
            "{} (after {})",
            line("…", state),
            pluralised(index as u64 + 1, "more move")
        )?;
    }
    if let Some(illegal) = moves::illegal(strip, moves) {
        writeln!(out, "{:<9} illegal", moves.ops()[illegal.index].word())?;
    }
    Ok(())
}
