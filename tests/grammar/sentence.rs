//! Makes random sentences of a grammar.

use crate::Conditions;
use crate::ebnf::{Expr, Grammar};

pub(crate) struct Sentence<'g> {
    pub(crate) text: String,
    /// The labels of the alternatives that made the text.
    pub(crate) taken: Vec<&'g str>,
    grammar: &'g Grammar,
    conditions: &'g Conditions,
    seed: usize,
    draws: usize,
    is_in_token: bool,
}

impl<'g> Sentence<'g> {
    pub(crate) fn new(grammar: &'g Grammar, conditions: &'g Conditions, seed: usize) -> Self {
        let (text, taken) = Default::default();
        let mut sentence =
            Self { text, taken, grammar, conditions, seed, draws: 0, is_in_token: false };
        sentence.write(grammar.rule("file"), "file");
        sentence
    }

    /// `rule` is the rule in which `expr` stands.
    fn write(&mut self, expr: &'g Expr, rule: &str) {
        let tokens = self.conditions.tokens;
        let is_token = match expr {
            Expr::Rule(name) => tokens.contains(&&name[..]),
            _ => matches!(expr, Expr::Terminal(_)) && !tokens.is_empty(),
        };
        if is_token && !self.is_in_token {
            self.is_in_token = true;
            self.write(expr, rule);
            self.text.push(' ');
            if self.below(8) == 0 {
                self.write(self.grammar.rule("gap"), "gap");
            }
            self.is_in_token = false;
            return;
        }
        match expr {
            Expr::Terminal(text) if self.conditions.any_case.contains(&rule) => {
                for it in text.chars() {
                    let case = self.below(2);
                    self.text.push([it.to_ascii_lowercase(), it.to_ascii_uppercase()][case]);
                }
            }
            Expr::Terminal(text) => self.text += text,
            Expr::Rule(name) => self.write(self.grammar.rule(name), name),
            Expr::Class(_, examples) => {
                let index = self.below(examples.len());
                self.text.push(examples[index]);
            }
            Expr::LengthOf(rule) => self.text += &(1 + self.same_count(rule).unwrap()).to_string(),
            Expr::Choice(all) => {
                let index = self.same_choice(rule).unwrap_or_else(|| self.below(all.len()));
                let alternative = &all[index % all.len()];
                self.taken.push(&alternative.label);
                alternative.terms.iter().for_each(|term| self.write(term, rule));
            }
            Expr::Repeat(least, most, body) => {
                let count = self.same_count(rule).filter(|_| *most == usize::MAX);
                // A long text repeats no further, so that recursion ends.
                let bound = if self.text.len() < 200 { 2 + self.seed % 3 } else { 1 };
                let bound =
                    if self.conditions.short.contains(&rule) { bound.min(2) } else { bound };
                let is_left_out = self.conditions.rare.contains(&rule) && self.below(16) > 0;
                let bound = if is_left_out { 1 } else { bound };
                for _ in 0..count.unwrap_or_else(|| self.below(bound)).clamp(*least, *most) {
                    self.write(body, rule);
                }
            }
            Expr::Except(body, not) => {
                let (start, taken) = (self.text.len(), self.taken.len());
                for _ in 0..1000 {
                    self.write(body, rule);
                    if !self.grammar.matches(not, &self.text[start..]) {
                        return;
                    }
                    self.text.truncate(start);
                    self.taken.truncate(taken);
                }
                panic!("an exception in `{rule}` leaves nothing");
            }
        }
    }

    fn same_count(&self, rule: &str) -> Option<usize> {
        let group = self.conditions.same_count.iter().position(|it| it.contains(&rule))?;
        Some(self.random(1, group) % 3)
    }

    fn same_choice(&self, rule: &str) -> Option<usize> {
        Some(self.random(2, self.conditions.same_choice.iter().position(|it| *it == rule)?))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.draws += 1;
        self.random(0, self.draws) % bound
    }

    /// A number of one of the sentence's streams. No update of a crate can change it.
    fn random(&self, stream: u64, index: usize) -> usize {
        let key = (self.seed as u64) << 34 | stream << 32 | index as u64;
        let factors = [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];
        (factors.iter().fold(key, |it, factor| (it ^ (it >> 30)).wrapping_mul(*factor)) >> 32)
            as usize
    }
}
