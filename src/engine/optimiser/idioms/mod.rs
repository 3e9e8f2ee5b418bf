//! The usual ways of doing arithmetic in BF.
//!
//! An idiom is known by what its pieces add to which cells, not by its spelling.

mod division;
mod ladder;
mod multiply;

pub(super) use division::Division;
pub(super) use ladder::Ladder;
pub(super) use multiply::Multiply;

use super::block::Block;
use super::fold::Token;
use super::value::{Value, Values};
use crate::ir::{Command, Effect};

/// Longer stretches are no part of an idiom.
const MOST_TOKENS: usize = 24;

/// The effect of the tokens from `index` up to the next bracket, with the head starting on `head`,
/// and that bracket. Leaves `index` after it. There is none if they read or write.
fn up_to_bracket(tokens: &[Token], index: &mut usize, head: i32) -> Option<(Effect, Token)> {
    let run = |token: &Token| match *token {
        Token::Add(amount) => Some((Command::Increment, amount as i32)),
        Token::Move(distance) => Some((Command::Right, distance)),
        _ => None,
    };
    let rest = &tokens[*index..];
    let length = rest.iter().take(MOST_TOKENS).position(|token| run(token).is_none())?;
    let bracket @ (Token::Open(_) | Token::Close(_)) = rest[length] else { return None };
    *index += length + 1;
    Some((Effect::of_runs(head, rest.iter().map_while(run))?, bracket))
}

/// Adds to `block` what `effect` does when it is repeated so many `times`, with its cell 0 at `head`.
fn repeat(effect: &Effect, times: Value, head: i32, values: &mut Values, block: &mut Block) {
    for &(cell, amount) in &effect.additions {
        block.add_scaled(values, head + cell, times, amount as u32);
    }
}
