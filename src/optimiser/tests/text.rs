//! Reads the text form of the IR, and writes it with the parts that backends do not see.

use std::collections::HashMap;

use crate::ir::CellRange;
use crate::optimiser::inst::Extent;
use crate::optimiser::view::Sequencer;
use crate::optimiser::{
    Block, Io, Ir, Kind, Loop, Operator, Scan, Settings, Value, Values, translate,
};

/// The IR on one line, with `;` between statements.
pub(super) fn write(ir: &Ir) -> String {
    let (mut statements, mut lines) = (ir.statements().peekable(), Vec::new());
    for (index, inst) in ir.insts.iter().enumerate() {
        match &inst.kind {
            Kind::Visit(CellRange { low, high }) => {
                lines.push(format!("visit p[{low}]..p[{high}]"))
            }
            Kind::Assign(block) => lines.extend(block.cost.iter().map(|cost| {
                let terms = cost.terms.iter().map(|(weight, factors)| {
                    let factor = |&it| format!(" * ({})", Sequencer::new(&ir.values).value(it));
                    weight.to_string() + &factors.iter().map(factor).collect::<String>()
                });
                format!("charge {}", terms.collect::<Vec<_>>().join(" + "))
            })),
            _ => {}
        }
        while let Some(statement) = statements.next_if(|statement| statement.inst == index) {
            lines.push(statement.action.to_string());
        }
    }
    lines.join("; ").replace("{;", "{").replace("; }", " }")
}

/// Nothing is known of the cells at the start. Assignments with `,` between them form one block.
pub(super) fn read(text: &str, settings: Settings) -> Ir {
    let spaced = "[](){};,"
        .chars()
        .fold(text.replace("..", " "), |text, symbol| text.replace(symbol, &format!(" {symbol} ")));
    let words: Vec<_> = spaced.split_whitespace().collect();
    let mut ir = Ir::empty(Extent { start: 1, end: 1 }, settings);
    let mut parser = Parser { words: &words, values: &mut ir.values, temporaries: HashMap::new() };
    let mut open = Vec::new();
    while !parser.words.is_empty() {
        if !parser.eat(";") {
            let (kind, index) = (parser.inst(&mut open), ir.insts.len() + 1);
            ir.insts.push(kind.at((index..index + 1).into()));
        }
    }
    ir.commands.end += ir.insts.len() as u32;
    translate::describe_loops(&mut ir);
    ir
}

struct Parser<'a> {
    words: &'a [&'a str],
    values: &'a mut Values,
    temporaries: HashMap<&'a str, Value>,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> &'a str {
        self.words.split_off_first().expect("the text ends early")
    }

    fn eat(&mut self, word: &str) -> bool {
        self.words.first() == Some(&word) && !self.next().is_empty()
    }

    fn then<T>(&mut self, value: T, word: &str) -> T {
        assert_eq!(self.next(), word);
        value
    }

    fn cell(&mut self) -> i32 {
        let ["p", "[", cell, "]"] = [(); 4].map(|()| self.next()) else { panic!("no cell") };
        cell.parse().unwrap()
    }

    fn change(&mut self) -> i32 {
        let sign = if self.eat("-=") { -1 } else { self.then(1, "+=") };
        sign * self.next().parse::<i32>().unwrap()
    }

    fn inst(&mut self, open: &mut Vec<Loop>) -> Kind {
        match *self.words {
            ["p", "+=" | "-=", ..] => self.then(Kind::Shift, "p")(self.change()),
            ["p", "[", _, "]", "+=" | "-=", amount, ref rest @ ..]
                if amount.parse::<u32>().is_ok() && matches!(rest, [] | [";" | "}", ..]) =>
            {
                Kind::Add { cell: self.cell(), amount: self.change() as u32 }
            }
            [word, ..] if word == "p" || word.starts_with('t') => Kind::Assign(self.block().into()),
            _ => match self.next() {
                "read" => Kind::Io(Io::Read { cell: self.cell() }),
                "print" => Kind::Io(Io::Write { cell: self.cell(), plus: 0 }),
                "scan" => Kind::Scan(Scan { cell: self.cell(), stride: self.change(), adding: 0 }),
                "visit" => Kind::Visit(CellRange { low: self.cell(), high: self.cell() }),
                "}" => Kind::Close(open.pop().unwrap()),
                word @ ("while" | "if") => {
                    let opened =
                        Loop { cell: self.cell(), at_most_once: word == "if", ..Loop::default() };
                    open.push(opened);
                    self.then(Kind::Open(opened, None), "{")
                }
                word => panic!("`{word}` starts no statement"),
            },
        }
    }

    fn block(&mut self) -> Block {
        let mut block = Block::default();
        loop {
            let target = if self.words[0] == "p" { Ok(self.cell()) } else { Err(self.next()) };
            let (operator, value) = (self.next(), self.conditional(&block));
            match (target, operator) {
                (Err(temporary), _) => drop(self.temporaries.insert(temporary, value)),
                (Ok(cell), "=") => block.set(self.values, cell, value),
                (Ok(cell), "+=") => block.add_scaled(self.values, cell, value, 1),
                (Ok(cell), _) => block.add_scaled(self.values, cell, value, u32::MAX),
            }
            if !self.eat(",") {
                return block;
            }
        }
    }

    fn conditional(&mut self, block: &Block) -> Value {
        let test = self.binary(block, 0);
        if !self.eat("?") {
            return test;
        }
        let then = self.binary(block, 0);
        let (then, otherwise) = (self.then(then, ":"), self.binary(block, 0));
        let change = self.values.subtract(then, otherwise);
        let change = self.values.select(change, test);
        self.values.add(otherwise, change)
    }

    fn binary(&mut self, block: &Block, level: usize) -> Value {
        let Some(symbols) = [["==", "!="], ["+", "-"], ["*", "/"]].get(level) else {
            return self.operand(block);
        };
        let mut left = self.binary(block, level + 1);
        while let Some(&symbol) = symbols.iter().find(|symbol| self.eat(symbol)) {
            let right = self.binary(block, level + 1);
            let (one, difference) = (self.values.constant(1), self.values.subtract(left, right));
            left = match symbol {
                "==" => self.values.select_zero(one, difference),
                "!=" => self.values.select(one, difference),
                "+" => self.values.add(left, right),
                "-" => difference,
                "*" => self.values.combine(Operator::Product, left, right),
                _ => self.values.combine(Operator::Quotient, left, right),
            };
        }
        left
    }

    fn operand(&mut self, block: &Block) -> Value {
        if self.words[0] == "p" {
            let cell = self.cell();
            return block.result(self.values, cell);
        }
        match self.next() {
            "(" => {
                let inner = self.conditional(block);
                self.then(inner, ")")
            }
            word => {
                word.parse().map_or_else(|_| self.temporaries[word], |it| self.values.constant(it))
            }
        }
    }
}
