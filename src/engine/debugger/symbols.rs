//! Debug information: what leads from a compiled program back to its statements and variables.

use std::iter::successors;

use crate::diagnostic::Span;

/// What a compiler tells the debugger about a program. With it, a [`Session`](super::Session) moves
/// by statements. BF itself has none.
///
/// The tables refer to each other by index, and a link from an entry goes to an earlier one.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// The line table, in the order of the commands.
    pub rows: Vec<Row>,
    /// A statement of a function has an entry for each call, since BF has calls only as copies.
    pub statements: Vec<Statement>,
    /// The variables of every scope.
    pub variables: Vec<Variable>,
}

/// The commands from this row to the next belong to one statement.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The index of the first command.
    pub command: usize,
    /// The index of the statement.
    pub statement: usize,
    /// Whether the statement starts here, so that a step or a breakpoint stops here.
    pub is_start: bool,
}

/// One copy of a statement.
#[derive(Clone, Debug)]
pub struct Statement {
    /// Its place in the source.
    pub span: Span,
    /// The name of its function, and the statement that called that. The main program has none.
    pub call: Option<(String, usize)>,
    /// The innermost variable that is in scope.
    pub scope: Option<usize>,
}

/// A variable, which is in scope from its own statements on.
#[derive(Clone, Debug)]
pub struct Variable {
    /// Its name in the source.
    pub name: String,
    /// The number of its cell, or of each element's.
    pub cells: Vec<i64>,
    /// Whether it is an array, even of one element.
    pub is_array: bool,
    /// The next variable in scope, which this one shadows if they share a name.
    pub outer: Option<usize>,
}

impl Symbols {
    /// Whether the program is debugged by its statements, and not by its commands.
    pub(crate) fn has_statements(&self) -> bool {
        !self.rows.is_empty()
    }

    /// The statement that a command belongs to, and then the statements that called it.
    pub fn stack(&self, command: usize) -> impl Iterator<Item = &Statement> {
        let rows = &self.rows[..self.rows.partition_point(|row| row.command <= command)];
        self.stack_of(rows.last().map(|row| row.statement))
    }

    fn stack_of(&self, statement: Option<usize>) -> impl Iterator<Item = &Statement> {
        chain(&self.statements, statement, |it| it.call.as_ref().map(|call| call.1))
    }

    /// The variables that a statement can name, in the order of their declarations.
    pub fn visible(&self, statement: &Statement) -> Vec<&Variable> {
        let mut names = rustc_hash::FxHashSet::default();
        let in_scope = chain(&self.variables, statement.scope, |it| it.outer);
        let mut visible = Vec::from_iter(in_scope.filter(|it| names.insert(&it.name)));
        visible.reverse();
        visible
    }

    /// The first command of each statement whose stack is at most this deep.
    pub(crate) fn starts(&self, deepest: usize) -> impl Iterator<Item = usize> {
        let is_near = move |row: &&Row| self.stack_of(Some(row.statement)).nth(deepest).is_none();
        self.rows.iter().filter(|row| row.is_start).filter(is_near).map(|row| row.command)
    }

    /// `text` with the cell, such as `[7]`, in place of each `x` and `a[3]` that a statement can name.
    /// An index may be a variable, as in `a[i]`, if `value` knows what its cell holds.
    pub(crate) fn with_cells(
        &self,
        text: &str,
        statement: Option<&Statement>,
        value: impl Fn(i64) -> Option<u32>,
    ) -> String {
        let visible = statement.map(|it| self.visible(it)).unwrap_or_default();
        let named = |name: &str| visible.iter().find(|it| it.name == name);
        let index = |text: &str| {
            let by_name = || value(*named(text).filter(|it| !it.is_array)?.cells.first()?);
            text.parse().ok().or_else(by_name)
        };
        let (mut rest, mut result) = (text, String::new());
        while !rest.is_empty() {
            let token;
            (token, rest) = rest.split_at(token_length(rest));
            match named(token).and_then(|it| it.cell_before(rest, index)) {
                Some((cell, after)) => (result, rest) = (format!("{result}[{cell}]"), after),
                None => result += token,
            }
        }
        result
    }
}

/// The bytes of the word, the quoted character or else the one character that starts `text`.
fn token_length(text: &str) -> usize {
    let word = text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
    let closing = || text.char_indices().skip(2).find(|&(_, it)| it == '\'');
    let quoted = text.starts_with('\'').then(closing).flatten();
    quoted.map_or(word.max(text.ceil_char_boundary(1)), |(at, _)| at + 1)
}

impl Variable {
    /// The cell that is meant if `text` follows the name, and the text after any index.
    fn cell_before<'t>(
        &self,
        text: &'t str,
        index: impl Fn(&str) -> Option<u32>,
    ) -> Option<(i64, &'t str)> {
        if !self.is_array {
            return Some((*self.cells.first()?, text));
        }
        let (inside, rest) = text.trim_start().strip_prefix('[')?.split_once(']')?;
        Some((*self.cells.get(index(inside.trim())? as usize)?, rest))
    }
}

/// Follows links through a table. Each goes backwards, so even a faulty table comes to an end.
fn chain<T>(
    table: &[T],
    first: Option<usize>,
    link: fn(&T) -> Option<usize>,
) -> impl Iterator<Item = &T> {
    let next = move |&index: &usize| link(table.get(index)?).filter(|&next| next < index);
    successors(first, next).filter_map(|index| table.get(index))
}
