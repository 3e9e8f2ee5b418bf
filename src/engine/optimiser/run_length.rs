//! Run-length encodes the commands, and finds how each loop moves the head.

use crate::engine::piece::Piece;
use crate::ir::{Command, Footprint, FootprintBuilder};

pub(super) struct Encoded {
    pub(super) runs: Vec<Run>,
    pub(super) loops: Vec<LoopInfo>,
    /// How many commands there were.
    pub(super) commands: u32,
}

/// One command, or several of the same that add or move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Run {
    Add(u32),
    /// Moves that all go one way, so that the head visits no cell beyond the last.
    Move(i32),
    Output,
    Input,
    /// A bracket has the index of its loop in [`Encoded::loops`].
    Open(u32),
    Close(u32),
}

/// What the translator needs to know about a loop.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LoopInfo {
    /// The indices of its brackets among the commands.
    pub(super) open: u32,
    pub(super) close: u32,
    /// The index of its `]` among the runs.
    pub(super) last_run: u32,
    pub(super) footprint: Footprint,
    pub(super) has_loops: bool,
}

impl Encoded {
    /// Whether the loop ends in `]]`, so that its cell is zero after one iteration.
    pub(super) fn ends_with_loop(&self, info: &LoopInfo) -> bool {
        matches!(self.runs[info.last_run as usize - 1], Run::Close(_))
    }
}

pub(super) fn encode(piece: Piece<'_>) -> Encoded {
    let (commands, table) = (piece.commands, piece.loops());
    let info = |id: usize| LoopInfo {
        open: (table[id].open() - piece.start) as u32,
        close: (table[id].close() - piece.start) as u32,
        has_loops: table.get(id + 1).is_some_and(|next| next.open() < table[id].close()),
        ..LoopInfo::default()
    };
    let (mut runs, mut loops, mut index) = (Vec::new(), Vec::with_capacity(table.len()), 0);
    let mut footprints = FootprintBuilder::default();
    while let Some(&command) = commands.get(index) {
        let length = match command {
            Command::Right | Command::Left | Command::Increment | Command::Decrement => {
                run_length(&commands[index..])
            }
            _ => 1,
        };
        runs.push(match command {
            Command::Right | Command::Left => {
                let distance = length as i32 * command.shift();
                footprints.shift(distance);
                Run::Move(distance)
            }
            Command::Increment => Run::Add(length as u32),
            Command::Decrement => Run::Add((length as u32).wrapping_neg()),
            Command::Output => Run::Output,
            Command::Input => Run::Input,
            Command::Open => {
                let id = loops.len();
                loops.push(info(id));
                footprints.open(id as u32);
                Run::Open(id as u32)
            }
            Command::Close => {
                let (id, footprint) = footprints.close();
                let info = &mut loops[id as usize];
                (info.footprint, info.last_run) = (footprint, runs.len() as u32);
                Run::Close(id)
            }
        });
        index += length;
    }
    Encoded { runs, loops, commands: commands.len() as u32 }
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
