//! The usual ways of doing arithmetic in BF.
//!
//! An idiom is known by what its pieces add to which cells, not by its spelling.

mod division;
mod ladder;
mod multiply;

pub(super) use division::Division;
pub(super) use ladder::Ladder;
pub(super) use multiply::Multiply;

use smallvec::SmallVec;

use super::block::Block;
use super::fold::Token;
use super::value::{Value, Values};

/// Longer stretches are no part of an idiom.
const MOST_TOKENS: usize = 24;

/// A stretch of additions and moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Straight {
    /// Cells and the amounts added to them, in the order of the cells.
    additions: SmallVec<[(i32, u32); 4]>,
    /// The cell that it ends on.
    end: i32,
}

impl Straight {
    /// Reads from token `index`, with the head on `start`. Leaves `index` after the bracket that
    /// ends the stretch, and returns that bracket too.
    fn read(tokens: &[Token], index: &mut usize, start: i32) -> Option<(Self, Token)> {
        let mut straight = Self { end: start, ..Self::default() };
        for &token in tokens[*index..].iter().take(MOST_TOKENS) {
            *index += 1;
            match token {
                Token::Move(distance) => straight.end += distance,
                Token::Add(amount) => straight.add(amount),
                Token::Open(_) | Token::Close(_) => return Some((straight, token)),
                Token::Input | Token::Output => break,
            }
        }
        None
    }

    fn add(&mut self, amount: u32) {
        match self.additions.binary_search_by_key(&self.end, |&(cell, _)| cell) {
            Ok(found) => self.additions[found].1 = self.additions[found].1.wrapping_add(amount),
            Err(gap) => self.additions.insert(gap, (self.end, amount)),
        }
    }

    fn amount(&self, cell: i32) -> i32 {
        self.additions.iter().find(|&&(to, _)| to == cell).map_or(0, |&(_, amount)| amount as i32)
    }

    /// Adds to `block` what running the stretch so many `times` does, with its cell 0 at `head`.
    fn repeat(&self, times: Value, head: i32, values: &mut Values, block: &mut Block) {
        for &(cell, amount) in &self.additions {
            block.add_scaled(values, head + cell, times, amount);
        }
    }
}
