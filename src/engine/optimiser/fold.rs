//! Folds runs of commands into tokens, and finds how each loop moves the head.

use crate::engine::reach::Reach;
use crate::ir::Command;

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

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shape {
    /// The indices of its brackets among the commands.
    pub(super) open: u32,
    pub(super) close: u32,
    /// The index of its `]` among the tokens.
    pub(super) last_token: u32,
    /// The cells that a round visits, if no loop inside it drifts.
    pub(super) reach: Reach,
    /// Whether a round may end to the left of where it began.
    pub(super) drifts_left: bool,
    pub(super) drifts_right: bool,
    pub(super) has_loops: bool,
}

impl Shape {
    pub(super) fn is_balanced(&self) -> bool {
        !self.drifts_left && !self.drifts_right
    }
}

impl Folded {
    /// Whether the loop ends in `]]`, so that its cell is zero after one round.
    pub(super) fn ends_with_loop(&self, shape: &Shape) -> bool {
        matches!(self.tokens[shape.last_token as usize - 1], Token::Close(_))
    }
}

pub(super) fn fold(commands: &[Command]) -> Folded {
    let (mut tokens, mut index) = (Vec::new(), 0);
    let mut shapes = Shapes::default();
    while let Some(&command) = commands.get(index) {
        let length = match command {
            Command::Right | Command::Left | Command::Increment | Command::Decrement => {
                run_length(&commands[index..])
            }
            _ => 1,
        };
        tokens.push(match command {
            Command::Right => shapes.travel(length as i32),
            Command::Left => shapes.travel(-(length as i32)),
            Command::Increment => Token::Add(length as u32),
            Command::Decrement => Token::Add((length as u32).wrapping_neg()),
            Command::Output => Token::Output,
            Command::Input => Token::Input,
            Command::Open => shapes.open(index as u32),
            Command::Close => shapes.close(index as u32, tokens.len() as u32),
        });
        index += length;
    }
    Folded { tokens, shapes: shapes.all, commands: commands.len() as u32 }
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

#[derive(Default)]
struct Shapes {
    all: Vec<Shape>,
    /// The loops that are open, each with the head at its `[`.
    open: Vec<(u32, i32)>,
    /// The sum of the moves so far.
    head: i32,
}

impl Shapes {
    fn travel(&mut self, distance: i32) -> Token {
        self.head += distance;
        if let Some(&(id, start)) = self.open.last() {
            let shape = &mut self.all[id as usize];
            shape.reach = shape.reach.hull(Reach::at(self.head - start));
        }
        Token::Move(distance)
    }

    fn open(&mut self, command: u32) -> Token {
        let id = self.all.len() as u32;
        self.all.push(Shape { open: command, ..Shape::default() });
        self.open.push((id, self.head));
        Token::Open(id)
    }

    fn close(&mut self, command: u32, token: u32) -> Token {
        let (id, start) = self.open.pop().expect("brackets balance");
        let shape = &mut self.all[id as usize];
        (shape.close, shape.last_token) = (command, token);
        shape.drifts_left |= self.head < start;
        shape.drifts_right |= self.head > start;
        let inner = *shape;
        self.head = start;
        if let Some(&(outer, outer_start)) = self.open.last() {
            let outer = &mut self.all[outer as usize];
            outer.reach = outer.reach.hull(inner.reach.shifted(start - outer_start));
            outer.drifts_left |= inner.drifts_left;
            outer.drifts_right |= inner.drifts_right;
            outer.has_loops = true;
        }
        Token::Close(id)
    }
}
