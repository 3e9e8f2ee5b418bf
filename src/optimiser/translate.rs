//! From commands to instructions. A run of additions or of moves becomes a single instruction.

use super::inst::{Extent, Io, Ir, Kind, Loop, Settings};
use crate::ir::{Command, FootprintBuilder};

/// Translates a part of `program` whose brackets balance.
pub(super) fn translate(program: &[Command], part: Extent, settings: Settings) -> Ir {
    let mut ir = Ir::empty(part, settings);
    let (mut start, commands) = (part.start as usize, &program[..part.end as usize]);
    while let Some(&command) = commands.get(start) {
        let length = match command {
            Command::Right | Command::Left | Command::Increment | Command::Decrement => {
                run_length(&commands[start..])
            }
            _ => 1,
        };
        let kind = match command {
            Command::Right | Command::Left => Kind::Shift(length as i32 * command.shift()),
            Command::Increment => Kind::Add { cell: 0, amount: length as u32 },
            Command::Decrement => Kind::Add { cell: 0, amount: (length as u32).wrapping_neg() },
            Command::Output => Kind::Io(Io::Write { cell: 0, plus: 0 }),
            Command::Input => Kind::Io(Io::Read { cell: 0 }),
            Command::Open => Kind::Open(Loop::default(), None),
            Command::Close => Kind::Close(Loop::default()),
        };
        ir.insts.push(kind.at((start..start + length).into()));
        start += length;
    }
    describe_loops(&mut ir);
    ir
}

/// Gives both ends of each loop the whole loop's extent, and says how the loop moves and repeats.
pub(super) fn describe_loops(Ir { insts, settings, .. }: &mut Ir) {
    let mut footprints = FootprintBuilder::default();
    for index in 0..insts.len() {
        match insts[index].kind {
            Kind::Open(..) => footprints.open(index as u32),
            Kind::Close(closed) => {
                let (open, footprint) = footprints.close();
                let (drifts_left, drifts_right) = (footprint.drifts_left, footprint.drifts_right);
                // A loop that ends in `]]` finds its cell zero after one iteration.
                let at_most_once = closed.at_most_once
                    || matches!(insts[index - 1].kind, Kind::Close(it) if it.cell == closed.cell);
                let described = Loop { drifts_left, drifts_right, at_most_once, ..closed };
                let commands = insts[open as usize].commands.hull(insts[index].commands);
                insts[open as usize] = Kind::Open(described, None).at(commands);
                insts[index] = Kind::Close(described).at(commands);
            }
            ref kind => kind.follow(&mut footprints),
        }
        if settings.room.is_some_and(|room| footprints.head < -room) {
            footprints.drift(-1);
        }
    }
}

/// Generated programs are mostly long runs, so this compares eight commands at a time.
fn run_length(commands: &[Command]) -> usize {
    let (words, rest) = commands.as_chunks::<8>();
    let same = u64::from_le_bytes([commands[0] as u8; 8]);
    for (index, word) in words.iter().enumerate() {
        let difference = u64::from_le_bytes(word.map(|command| command as u8)) ^ same;
        if difference != 0 {
            return 8 * index + difference.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|&&command| command == commands[0]).count()
}
