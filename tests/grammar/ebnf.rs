//! Reads ISO 14977 EBNF, and panics at a fault.

use std::collections::{BTreeMap, BTreeSet};

pub(crate) enum Expr {
    Terminal(String),
    Rule(String),
    /// A character that passes the test, and some examples.
    Class(fn(&char) -> bool, Vec<char>),
    /// How many items a list of the form `x, { x }` has in the rule of this name.
    LengthOf(&'static str),
    Choice(Vec<Alternative>),
    /// From the least to the most times.
    Repeat(usize, usize, Box<Expr>),
    Except(Box<Expr>, Box<Expr>),
}

/// What brackets hold is an alternative too, even with no `|`.
pub(crate) struct Alternative {
    /// The line, the column and the source.
    pub(crate) label: String,
    pub(crate) terms: Vec<Expr>,
}

pub(crate) struct Grammar {
    pub(crate) rules: BTreeMap<String, Expr>,
}

impl Grammar {
    pub(crate) fn read(source: &str) -> Self {
        let (mut reader, mut rules) = (Reader { source, rest: source }, BTreeMap::new());
        while !reader.skip().is_empty() {
            let name = reader.name();
            reader.expect("=");
            let earlier = rules.insert(name.clone(), reader.choice(";"));
            assert!(earlier.is_none(), "`{name}` is defined twice");
        }
        let grammar = Self { rules };
        let used = grammar.reach(true).0;
        let unused = Vec::from_iter(grammar.rules.keys().filter(|it| !used.contains(it.as_str())));
        assert!(unused.is_empty(), "unused rules: {unused:?}");
        grammar
    }

    pub(crate) fn rule(&self, name: &str) -> &Expr {
        self.rules.get(name).unwrap_or_else(|| panic!("undefined rule `{name}`"))
    }

    /// The labels of the alternatives that a sentence can take. No sentence takes an exception.
    pub(crate) fn alternatives(&self) -> BTreeSet<&str> {
        self.reach(false).1
    }

    /// The rules and the alternatives that `file` leads to.
    fn reach(&self, with_exceptions: bool) -> (BTreeSet<&str>, BTreeSet<&str>) {
        let (mut rules, mut labels) = (BTreeSet::from(["file"]), BTreeSet::new());
        let mut pending = vec![self.rule("file")];
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Rule(name) if rules.insert(name) => pending.push(self.rule(name)),
                Expr::Choice(all) => {
                    labels.extend(all.iter().map(|it| it.label.as_str()));
                    pending.extend(all.iter().flat_map(|it| &it.terms));
                }
                Expr::Except(body, not) if with_exceptions => pending.extend([&**body, not]),
                Expr::Except(body, _) | Expr::Repeat(_, _, body) => pending.push(body),
                _ => {}
            }
        }
        (rules, labels)
    }

    pub(crate) fn matches(&self, expr: &Expr, text: &str) -> bool {
        self.rests(expr, text).contains(&"")
    }

    /// What is left of `text` after each way of matching its start.
    fn rests<'t>(&self, expr: &Expr, text: &'t str) -> Vec<&'t str> {
        let after = |texts: Vec<&'t str>, expr| {
            Vec::from_iter(texts.into_iter().flat_map(|text| self.rests(expr, text)))
        };
        match expr {
            Expr::Terminal(terminal) => Vec::from_iter(text.strip_prefix(terminal)),
            Expr::Rule(name) => self.rests(self.rule(name), text),
            Expr::Class(test, _) => Vec::from_iter(text.strip_prefix(|it| test(&it))),
            Expr::LengthOf(_) => panic!("an exception cannot hold a length"),
            Expr::Choice(all) => {
                all.iter().flat_map(|it| it.terms.iter().fold(vec![text], after)).collect()
            }
            Expr::Repeat(least, most, body) => {
                let next = |rests: &Vec<_>| (!rests.is_empty()).then(|| after(rests.clone(), body));
                let rounds = std::iter::successors(Some(vec![text]), next);
                rounds.take(1 + most.min(&text.len().max(*least))).skip(*least).flatten().collect()
            }
            Expr::Except(body, not) => {
                let is_allowed = |rest: &&str| !self.matches(not, &text[..text.len() - rest.len()]);
                self.rests(body, text).into_iter().filter(is_allowed).collect()
            }
        }
    }
}

struct Reader<'s> {
    source: &'s str,
    rest: &'s str,
}

impl<'s> Reader<'s> {
    /// Passes white space and comments.
    fn skip(&mut self) -> &'s str {
        while let Some(comment) = self.rest.trim_start().strip_prefix("(*") {
            self.rest = comment;
            self.until("*)");
        }
        self.rest = self.rest.trim_start();
        self.rest
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.skip().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: &str) {
        assert!(self.eat(symbol), "expected `{symbol}` at {:.40}", self.rest);
    }

    fn until(&mut self, end: &str) -> &'s str {
        let (inside, rest) = self.rest.split_once(end).expect("a delimiter is never closed");
        self.rest = rest;
        inside
    }

    /// A name, which may hold spaces, or a number.
    fn name(&mut self) -> String {
        let start = self.skip();
        self.rest = start.trim_start_matches(|it: char| it.is_ascii_alphanumeric() || it == ' ');
        assert!(self.rest != start, "expected a name at {start:.40}");
        start[..start.len() - self.rest.len()].trim_end().into()
    }

    fn choice(&mut self, end: &str) -> Expr {
        let all = self.separated("|", |reader| {
            let start = reader.skip();
            let terms = reader.separated(",", Self::term);
            let before = &reader.source[..reader.source.len() - start.len()];
            let (line, column) = (1..).zip(before.split('\n')).last().unwrap();
            let source = start[..start.len() - reader.rest.len()].trim_end();
            Alternative { label: format!("{line}:{}: {source}", column.chars().count() + 1), terms }
        });
        self.expect(end);
        Expr::Choice(all)
    }

    fn separated<T>(&mut self, separator: &str, item: fn(&mut Self) -> T) -> Vec<T> {
        let mut items = vec![item(self)];
        while self.eat(separator) {
            items.push(item(self));
        }
        items
    }

    fn term(&mut self) -> Expr {
        let body = self.factor();
        if self.eat("-") { Expr::Except(body.into(), self.factor().into()) } else { body }
    }

    fn factor(&mut self) -> Expr {
        match ["(", "[", "{", "?", "\"", "'"].into_iter().find(|it| self.eat(it)) {
            Some("(") => self.choice(")"),
            Some("[") => Expr::Repeat(0, 1, self.choice("]").into()),
            Some("{") => Expr::Repeat(0, usize::MAX, self.choice("}").into()),
            Some("?") => special(self.until("?").trim()),
            Some(quote) => Expr::Terminal(self.until(quote).into()),
            None => {
                let name = self.name();
                let Ok(times) = name.parse() else { return Expr::Rule(name) };
                self.expect("*");
                Expr::Repeat(times, times, self.factor().into())
            }
        }
    }
}

fn special(words: &str) -> Expr {
    const BOXES: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{257f}';
    // A sample stands for Unicode. Each of these is a grapheme cluster, whatever comes beside it.
    let sample = ('\0'..='\x7f').chain("\u{85}\u{a0}\u{2028}\u{3000}é·█─↲語🐒".chars());
    let class = |test: fn(&char) -> bool| Expr::Class(test, sample.filter(test).collect());
    let code = |hex| char::from_u32(u32::from_str_radix(hex, 16).ok()?);
    match words {
        "any Unicode scalar value" | "any grapheme cluster" => class(|_| true),
        "any Unicode white space" => class(|it| it.is_whitespace()),
        "any ASCII letter" => class(char::is_ascii_alphabetic),
        "any ASCII digit" => class(char::is_ascii_digit),
        "any of U+2500 to U+257F" => Expr::Class(|it| BOXES.contains(it), BOXES.collect()),
        "the number of rows" => Expr::LengthOf("map rows"),
        "the number of cells in a row" => Expr::LengthOf("map row"),
        _ => match words.strip_prefix("U+").and_then(code) {
            Some(character) => Expr::Terminal(character.into()),
            None => panic!("unknown special sequence `? {words} ?`"),
        },
    }
}
