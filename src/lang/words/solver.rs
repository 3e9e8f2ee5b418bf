//! Finds what each symbol means.
//!
//! Brackets must nest, which leaves few pairs of symbols for them and at most 360 ways to place the
//! rest. The ways are ranked by how much their commands follow each other as BF's do. Each then gets
//! a run, the longer the higher its rank, and the evidence is in the text that it prints.

use super::mapping::Mapping;
use super::symbols::{Spelling, spellings};
use crate::diagnostic::Span;
use crate::evidence::{Candidate, Verdict, choose};
use crate::ir::Command::{self, Close, Decrement, Increment, Input, Left, Open, Output, Right};
use crate::ir::{Balanced, Program};
use crate::lang::spelled::OOK_MARKS;
use crate::trial;

/// The steps of the likeliest way's run, and of any other's at least.
const STEPS: [u64; 2] = [1 << 24, 1 << 16];

/// The work of a glance and of a full search, in commands compiled. A long text's order leaves no doubt of
/// the best few ways.
const WORK: [u64; 2] = [1 << 17, 1 << 21];

/// What speaks against leaving out a symbol that occurs once.
const STRAY: f64 = 6.0;

/// What speaks for Ook!'s own table, where the symbols are pairs that end in its marks.
const AS_IN_OOK: f64 = 10.0;

/// What speaks against a `,`, which would otherwise pass for a label.
const READS: f64 = 7.0;

/// What speaks against a way that prints nothing.
const SILENT: f64 = 12.0;

#[derive(Clone)]
pub(super) struct Solution {
    pub(super) mapping: Mapping,
    pub(super) output: Vec<u8>,
    /// Whether it has a `,` that is more than a word before or after the program, or a slip in a sum.
    pub(super) reads: bool,
}

/// One meaning for each symbol of a spelling.
struct Way<'s> {
    spelling: &'s Spelling,
    commands: Vec<Command>,
    /// The mean evidence of a command, given the one before.
    fit: f64,
}

/// The evidence of several words, beside which no more ways need be tried.
pub(super) const CLEAR: f64 = 20.0;

pub(super) fn solve(text: &str) -> Verdict<Solution> {
    let clear = at_a_glance(text).filter(|it| it.evidence > CLEAR);
    clear.map_or_else(|| search(text, WORK[1], STEPS[0]), Verdict::Known)
}

/// The solution, if one of the likeliest few ways soon prints a word or more.
pub(super) fn at_a_glance(text: &str) -> Option<Candidate<Solution>> {
    match search(text, WORK[0], STEPS[1]) {
        Verdict::Known(best) if best.evidence > CLEAR / 2.0 => Some(best),
        _ => None,
    }
}

fn search(text: &str, work: u64, most_steps: u64) -> Verdict<Solution> {
    let mut all = Vec::<Spelling>::new();
    for spelling in spellings(text) {
        let is_new = all.iter().all(|it| it.sequence != spelling.sequence);
        all.extend(is_new.then_some(spelling));
    }
    let mut ways: Vec<_> = all.iter().flat_map(ways).collect();
    ways.sort_by(|a, b| b.fit.total_cmp(&a.fit));
    let (best_fit, mut spent) = (ways.first().map_or(0.0, |way| way.fit), 0);
    let affordable = ways.iter().enumerate().take_while(|(rank, way)| {
        spent += way.spelling.sequence.len() as u64 + STEPS[1] / 32;
        spent <= work || *rank < 2
    });
    let tried = affordable.map(|(rank, way)| {
        let steps = (most_steps / (rank as u64 + 1).pow(2)).max(STEPS[1]);
        let output = trial::opening(&way.program(), steps).bytes().to_vec();
        // An unusual program fits badly under its true mapping too, so this must not outweigh text.
        let misfit = (1.0 + (best_fit - way.fit) * way.spelling.sequence.len() as f64).log2();
        let reads = READS * f64::from(way.commands.contains(&Input));
        let text = trial::text_evidence(&output)
            - if output.trim_ascii().is_empty() { SILENT } else { 0.0 };
        let reading =
            Solution { mapping: way.spelling.mapping(&way.commands), output, reads: way.reads() };
        Candidate {
            reading,
            evidence: text - misfit - reads - STRAY * f64::from(way.spelling.has_stray),
        }
    });
    let as_in_ook =
        all.iter().filter(|it| !it.has_stray).find_map(Spelling::as_in_ook).map(|mapping| {
            Candidate {
                reading: Solution { mapping, output: Vec::new(), reads: false },
                evidence: AS_IN_OOK,
            }
        });
    let tried = Vec::from_iter(tried);
    let mut readers =
        Vec::from_iter(tried.iter().map(|it| it.reading.clone()).filter(|it| it.reads));
    match choose(as_in_ook.into_iter().chain(tried), |a, b| {
        a.mapping == b.mapping || a.output == b.output
    }) {
        // A run with no input does not tell a `,` from a command that changes no output.
        Verdict::Known(best) if !best.reading.reads && !best.reading.output.is_empty() => {
            match readers.iter().position(|it| it.output.starts_with(&best.reading.output)) {
                Some(rival) => Verdict::Close(best, readers.swap_remove(rival)),
                None => Verdict::Known(best),
            }
        }
        verdict => verdict,
    }
}

impl Spelling {
    fn mapping(&self, commands: &[Command]) -> Mapping {
        let mut mapping = Mapping::default();
        for (&command, symbol) in commands.iter().zip(&self.symbols) {
            mapping.0[command as usize].clone_from(symbol);
        }
        mapping
    }

    /// Ook! with another word. The program need neither print nor be sound.
    fn as_in_ook(&self) -> Option<Mapping> {
        let command = |symbol: &String| {
            let (first, second) = symbol.split_once(' ')?;
            let marks = [first.bytes().last()?, second.bytes().last()?];
            Some(Command::ALL[OOK_MARKS.iter().position(|&&it| it == marks)?])
        };
        let commands: Vec<_> = self.symbols.iter().map(command).collect::<Option<_>>()?;
        let is_one_each = (1..commands.len()).all(|at| !commands[..at].contains(&commands[at]));
        is_one_each.then(|| self.mapping(&commands))
    }

    /// The symbols as they first come, but for those in the comment loops that a program may start with.
    fn order_of_use(&self, brackets: Option<(usize, usize)>) -> Vec<usize> {
        let (mut order, mut depth) = (Vec::new(), 0);
        for symbol in self.sequence.iter().map(|&it| usize::from(it)) {
            match brackets.filter(|_| order.is_empty()) {
                Some((open, _)) if symbol == open => depth += 1,
                Some((_, close)) if symbol == close => depth -= 1,
                _ if depth == 0 && !order.contains(&symbol) => order.push(symbol),
                _ => {}
            }
        }
        order
    }

    /// Whether two symbols nest as `[` and `]` do.
    fn nest(&self, open: usize, close: usize) -> bool {
        let step = |depth: u32, &symbol: &u8| match usize::from(symbol) {
            symbol if symbol == close => depth.checked_sub(1),
            symbol => Some(depth + u32::from(symbol == open)),
        };
        self.sequence.iter().try_fold(0, step) == Some(0)
    }
}

/// Every way in which the brackets nest and something is printed.
fn ways(spelling: &Spelling) -> Vec<Way<'_>> {
    let count = spelling.symbols.len();
    let mut follows = [[0.0; 8]; 8];
    for &[last, next] in spelling.sequence.array_windows() {
        follows[usize::from(last)][usize::from(next)] += 1.0;
    }
    let pairs = || (0..count).flat_map(|last| (0..count).map(move |next| (last, next)));
    // Symbols are numbered as they first come, so an opening one is the lower.
    let brackets = pairs().filter(|&(open, close)| open < close && spelling.nest(open, close));
    let evidence = Command::ALL
        .map(|last| Command::ALL.map(|next| (8.0 * next.chance_after(Some(last))).log2()));
    let mut all = Vec::new();
    for brackets in brackets.map(Some).chain([None]) {
        let mut partial = vec![Vec::new()];
        for symbol in 0..count {
            let choices: &[Command] = match brackets {
                Some((open, _)) if symbol == open => &[Open],
                Some((_, close)) if symbol == close => &[Close],
                _ => &[Right, Left, Increment, Decrement, Output, Input],
            };
            let longer = |so_far: &Vec<Command>| {
                let free = choices.iter().filter(|it| !so_far.contains(it));
                Vec::from_iter(free.map(|&it| [so_far, &[it][..]].concat()))
            };
            partial = partial.iter().flat_map(longer).collect();
        }
        // A program and its mirror image do the same, but only one stays right of the first cell.
        let order = spelling.order_of_use(brackets);
        partial.retain(|commands| {
            let first_move = order.iter().map(|&it| commands[it]).find(|it| it.shift() != 0);
            commands.contains(&Output) && first_move != Some(Left)
        });
        all.extend(partial.into_iter().map(|commands| {
            let bits = |(last, next): (usize, usize)| {
                follows[last][next] * evidence[commands[last] as usize][commands[next] as usize]
            };
            let fit = pairs().map(bits).sum::<f64>() / spelling.sequence.len() as f64;
            Way { spelling, commands, fit }
        }));
    }
    all
}

impl Way<'_> {
    fn reads(&self) -> bool {
        let sequence = &self.spelling.sequence;
        let pairs = sequence[..sequence.len() - 1].array_windows();
        let mut pairs = pairs.map(|it| it.map(|symbol| self.commands[usize::from(symbol)]));
        pairs.any(|[last, next]| next == Input && !matches!(last, Increment | Decrement))
    }

    fn program(&self) -> Balanced {
        let commands = self.spelling.sequence.iter().map(|&it| self.commands[usize::from(it)]);
        let mut program = Program::new();
        program.extend_from(commands, Span::before(0));
        Balanced::new(program).expect("its brackets nest")
    }
}
