//! Script: a small structured language that compiles to BF. Start here to see how a front end is made.
//!
//! ```text
//! text ─ syntax ─▶ a syntax tree ─ check ─▶ its names ─ tree ─▶ one tree, and facts about it
//!      ─ lower ─▶ operations on cells ─ cells ─▶ BF
//! ```
//!
//! Each folder is a stage, and uses only those before it. Like a plug-in, the language imports nothing
//! but the public API.

mod assist;
mod build;
mod cells;
mod check;
mod format;
mod limits;
mod lower;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::{Arc, OnceLock};

use boustro::debugger::Symbols;
use boustro::formatting::ink;
use boustro::{
    Assistant, Balanced, CellBits, Eof, Error, Findings, Input, Language, Parsed, ReadOptions,
    Severity, Source, Unit,
};

use build::Build;
use check::names::Names;
use syntax::ast::{Block, StatementKind};
use syntax::lexer;
use tree::{Facts, Tree};

pub(super) static LANGUAGE: Language =
    Language::new("script", "A small structured language that compiles to BF", parse)
        .with_extensions(&["bfs"])
        .with_machine(CellBits::Eight, &[Eof::Unchanged, Eof::Zero])
        .with_recogniser(evidence)
        .with_lexer(lexer::colours)
        .with_formatter(format::format);

fn parse(input: Input, _: &ReadOptions) -> Result<Parsed, Error> {
    Parsed::from_text(&LANGUAGE, input, Script::parse)
}

/// A text is a script if it starts as one, and most of its statements are sound. It then counts 8 bits
/// for each character, as any strict format does.
fn evidence(text: &str) -> f64 {
    use lexer::{Bracket, Kind};
    let kinds = Vec::from_iter(lexer::significant(text).take(2).map(|token| token.kind));
    let is_call = kinds == [Kind::Name, Kind::Open(Bracket::Round)];
    if !is_call && !kinds.first().is_some_and(|kind| kind.starts_statement()) {
        return 0.0;
    }
    let script = syntax::parse(text, &mut Findings::default());
    let (mut unread, mut balance) = (vec![&script], 0);
    while let Some(block) = unread.pop() {
        for statement in block {
            balance += match &statement.kind {
                StatementKind::Block(_) => 0,
                StatementKind::Invalid(_) => -1,
                _ => 2,
            };
            unread.extend(statement.blocks());
        }
    }
    if balance > 0 { 8.0 * ink(text) } else { 0.0 }
}

struct Script {
    source: Arc<Source>,
    syntax: Block,
    names: Names,
    /// None if the script has errors before it is inlined.
    analysed: Option<(Tree, Facts)>,
    /// Made when it is first needed, since an editor's diagnostics do without it.
    build: OnceLock<Result<Build, Error>>,
}

impl Script {
    fn parse(text: &str, findings: &mut Findings) -> Self {
        let syntax = syntax::parse(text, findings);
        let names = check::check(&syntax, text, findings);
        let mut analysed = None;
        if !findings.has_errors() {
            match tree::inline(&syntax, &names, text) {
                Ok(tree) => {
                    let facts = tree::analyse(&tree, findings);
                    analysed = Some((tree, facts));
                }
                Err(error) => findings.add(error),
            }
        }
        Self { source: Source::text("", text), syntax, names, analysed, build: OnceLock::new() }
    }

    fn built(&self) -> Option<(&Tree, &Result<Build, Error>)> {
        let (tree, facts) = self.analysed.as_ref()?;
        Some((tree, self.build.get_or_init(|| Build::optimised(tree, facts, &self.source))))
    }
}

impl Unit for Script {
    fn program(&self) -> Result<Balanced, Error> {
        let (_, build) = self.built().expect("a module has no errors");
        build.as_ref().map(Build::program).map_err(Error::clone)
    }

    fn debug_program(&self) -> Result<(Balanced, Symbols), Error> {
        let (tree, _) = self.analysed.as_ref().expect("a module has no errors");
        let build = Build::for_debugging(tree, &self.source)?;
        Ok((build.program(), build.symbols(tree, self.source.as_text().unwrap_or_default())))
    }

    fn assistant(&self) -> Option<&dyn Assistant> {
        Some(self)
    }

    /// A skipped statement may have held the use or the jump that a lint would miss.
    fn lint(&self, text: &str, mildest: Severity, findings: &mut Findings) {
        if mildest <= Severity::Warning && self.analysed.is_some() {
            check::lint::lint(&self.syntax, &self.names, text, findings);
        }
    }
}
