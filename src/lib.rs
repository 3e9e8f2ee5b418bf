//! A compiler from Brainfuck to Braincopter.

mod diagnostic;
mod limits;
mod wording;
mod ir;
mod input;
mod picture;
mod front;
mod pass;
mod back;
mod engine;
