//! Outlining: cuts a program into functions that are short and shallow.
//!
//! A C compiler or a wasm engine takes far more than linear time on one huge function, and refuses
//! or crashes on blocks that are nested thousands deep.

use boustro::optimiser::{Action, Statement, Variable};
use boustro::{Code, Command, Diagnostic, Error, Program};

/// A sequence of this many lines becomes a function.
const LONGEST: usize = 400;

/// A loop with this many levels becomes a function. C99 promises 127 levels of blocks, and a loop
/// takes four.
const DEEPEST: usize = 24;

/// With these two limits, calls nest at most some thousands deep, which fits a wasm engine's stack.
const MOST_STATEMENTS: usize = 1_000_000;
const MOST_LEVELS: usize = 100_000;

pub(super) enum Item {
    Statement(Statement),
    /// Passes `p` to the function with this index, and takes `p` back.
    Call(usize),
}

pub(super) struct Function {
    pub(super) lines: Vec<Item>,
}

/// The body of an open loop, or the program itself.
#[derive(Default)]
struct Body {
    /// The index of the body's first line.
    start: usize,
    /// The index of the first line after the calls that the body has been cut into so far.
    rest: usize,
    /// How many levels of loops the body's lines hold.
    levels: usize,
}

#[derive(Default)]
struct Outliner {
    functions: Vec<Function>,
    /// The lines that are in no function yet.
    lines: Vec<Item>,
    body: Body,
    outer: Vec<Body>,
}

pub(super) fn outline(
    statements: impl Iterator<Item = Statement>,
    program: &Program<Command>,
) -> Result<Vec<Function>, Error> {
    let (mut outliner, mut last) = (Outliner::default(), 0..0);
    for (count, statement) in statements.enumerate() {
        let refusal = |message: &'static str| {
            let help =
                "a C compiler or a wasm engine would not cope; `boustro run` has no such limit";
            let place = program.origin(statement.commands.start);
            Diagnostic::new(Code::TOO_LARGE, message, help).with_label(place, "it is passed here")
        };
        if count == MOST_STATEMENTS {
            return Err(refusal("the program is past the limit of 1,000,000 statements").into());
        } else if statement.depth == MOST_LEVELS && statement.action.opens() {
            return Err(refusal("the program is past the limit of 100,000 nested loops").into());
        }
        // Assignments from the same commands may share temporaries, so they stay together.
        if last != statement.commands {
            last = statement.commands.clone();
            outliner.cut();
        }
        outliner.push(statement);
    }
    outliner.extract(0);
    Ok(outliner.functions)
}

impl Outliner {
    fn push(&mut self, statement: Statement) {
        let (opens, closes) = (statement.action.opens(), statement.action.closes());
        self.lines.push(Item::Statement(statement));
        if opens {
            let inner = Body { start: self.lines.len(), rest: self.lines.len(), levels: 0 };
            self.outer.push(std::mem::replace(&mut self.body, inner));
        } else if let Some(outer) = self.outer.pop_if(|_| closes) {
            let inner = std::mem::replace(&mut self.body, outer);
            if inner.levels + 1 == DEEPEST || self.lines.len() - inner.start >= LONGEST {
                self.extract(inner.start - 1);
            } else {
                self.body.levels = self.body.levels.max(inner.levels + 1);
            }
        }
    }

    /// Outlines the body's last lines if there are many, and then the body's calls if there are many.
    fn cut(&mut self) {
        if self.lines.len() - self.body.rest >= LONGEST {
            self.extract(self.body.rest);
            if self.lines.len() - self.body.start >= LONGEST {
                self.extract(self.body.start);
            }
            (self.body.rest, self.body.levels) = (self.lines.len(), 0);
        }
    }

    /// Puts a call in the place of the lines from `start` on.
    fn extract(&mut self, start: usize) {
        let lines = self.lines.split_off(start);
        self.lines.push(Item::Call(self.functions.len()));
        self.functions.push(Function { lines });
    }
}

impl Function {
    pub(super) fn temporaries(&self) -> u32 {
        let count = |line: &Item| match line {
            Item::Statement(Statement {
                action: Action::Assign(Variable::Temporary(index), _),
                ..
            }) => index + 1,
            _ => 0,
        };
        self.lines.iter().map(count).max().unwrap_or(0)
    }
}
