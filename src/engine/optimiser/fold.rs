//! Folds runs of commands into tokens, and finds how each loop moves the head.

use crate::engine::piece::Piece;
use crate::ir::{Command, Footprint, FootprintBuilder};

pub(super) struct Folded {
    pub(super) tokens: Vec<Token>,
    pub(super) shapes: Vec<Shape>,
    /// How many commands there were.
    pub(super) commands: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Add(u32),
    /// Moves that all go one way, so that the head visits no cell beyond the last.
    Move(i32),
    Output,
    Input,
    /// A bracket has the index of its loop's shape.
    Open(u32),
    Close(u32),
}

/// What the translator needs to know about a loop.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    /// The indices of its brackets among the commands.
    pub(super) open: u32,
    pub(super) close: u32,
    /// The index of its `]` among the tokens.
    pub(super) last_token: u32,
    pub(super) footprint: Footprint,
    pub(super) has_loops: bool,
}

impl Folded {
    /// Whether the loop ends in `]]`, so that its cell is zero after one round.
    pub(super) fn ends_with_loop(&self, shape: &Shape) -> bool {
        matches!(self.tokens[shape.last_token as usize - 1], Token::Close(_))
    }
}

pub(super) fn fold(piece: Piece<'_>) -> Folded {
    let (commands, loops) = (piece.commands, piece.loops());
    let shape = |id: usize| Shape {
        open: (loops[id].open() - piece.start) as u32,
        close: (loops[id].close() - piece.start) as u32,
        has_loops: loops.get(id + 1).is_some_and(|next| next.open() < loops[id].close()),
        ..Shape::default()
    };
    let (mut tokens, mut shapes, mut index) = (Vec::new(), Vec::with_capacity(loops.len()), 0);
    let mut footprints = FootprintBuilder::default();
    while let Some(&command) = commands.get(index) {
        let length = match command {
            Command::Right | Command::Left | Command::Increment | Command::Decrement => {
                run_length(&commands[index..])
            }
            _ => 1,
        };
        tokens.push(match command {
            Command::Right | Command::Left => {
                let distance = length as i32 * command.shift();
                footprints.shift(distance);
                Token::Move(distance)
            }
            Command::Increment => Token::Add(length as u32),
            Command::Decrement => Token::Add((length as u32).wrapping_neg()),
            Command::Output => Token::Output,
            Command::Input => Token::Input,
            Command::Open => {
                let id = shapes.len();
                shapes.push(shape(id));
                footprints.open(id as u32);
                Token::Open(id as u32)
            }
            Command::Close => {
                let (id, footprint) = footprints.close();
                let shape = &mut shapes[id as usize];
                (shape.footprint, shape.last_token) = (footprint, tokens.len() as u32);
                Token::Close(id)
            }
        });
        index += length;
    }
    Folded { tokens, shapes, commands: commands.len() as u32 }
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
