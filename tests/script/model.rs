//! A tree of its own for scripts, its text, and a plain evaluator. None of it comes from the compiler.

use std::fmt::Write;

pub(crate) enum Expr {
    Byte(u8),
    Variable(String),
    Element(String, Box<Expr>),
    Len(String),
    Read,
    Not(Box<Expr>),
    Binary(Box<Expr>, &'static str, Box<Expr>),
    Call(usize, Vec<Expr>),
}

/// Each has a line of its own, whose number is set when it is written.
pub(crate) struct Statement {
    pub(crate) line: std::cell::Cell<usize>,
    pub(crate) kind: Kind,
}

pub(crate) enum Kind {
    Let(String, Expr),
    Repeat(String, Expr, u8),
    List(String, Vec<Expr>),
    Text(String, Vec<u8>),
    Assign(String, Option<Expr>, &'static str, Expr),
    Print(Expr),
    PrintNumber(Expr),
    PrintText(Vec<u8>),
    Call(Expr),
    /// An `else` that holds only an `if` is written as `else if`.
    If(Expr, Vec<Statement>, Vec<Statement>),
    While(Expr, Vec<Statement>),
    For(String, Expr, Expr, Vec<Statement>),
    Break,
    Continue,
    Return(Option<Expr>),
    Function(usize, Vec<String>, Vec<Statement>),
}

/// From the loosest.
pub(crate) const LEVELS: [&[&str]; 8] = [
    &["||"],
    &["&&"],
    &["==", "!=", "<", "<=", ">", ">="],
    &["|"],
    &["^"],
    &["&"],
    &["+", "-"],
    &["*", "/", "%"],
];

impl Expr {
    /// With only the parentheses that an operator at `least` or tighter needs.
    fn text(&self, least: usize) -> String {
        match self {
            Self::Byte(byte) if byte.is_ascii_uppercase() => format!("'{}'", *byte as char),
            Self::Byte(byte @ 200..) => format!("{byte:#x}"),
            Self::Byte(byte) => byte.to_string(),
            Self::Variable(name) => name.clone(),
            Self::Element(name, index) => format!("{name}[{}]", index.text(0)),
            Self::Len(name) => format!("len({name})"),
            Self::Read => "read()".into(),
            Self::Not(operand) => format!("!{}", operand.text(LEVELS.len())),
            Self::Call(function, arguments) => format!("f{function}({})", list(arguments)),
            Self::Binary(left, operator, right) => {
                let level = LEVELS.iter().position(|it| it.contains(operator)).unwrap();
                let text = format!("{} {operator} {}", left.text(level), right.text(level + 1));
                if level < least { format!("({text})") } else { text }
            }
        }
    }
}

fn list(items: &[Expr]) -> String {
    Vec::from_iter(items.iter().map(|it| it.text(0))).join(", ")
}

fn quoted(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.escape_ascii())
}

pub(crate) fn write(block: &[Statement], depth: usize, out: &mut String) {
    for statement in block {
        *out += &"    ".repeat(depth);
        write_statement(statement, depth, out);
        *out += "\n";
    }
}

fn write_statement(Statement { line, kind }: &Statement, depth: usize, out: &mut String) {
    line.set(out.matches('\n').count() + 1);
    let body = |head: String, block: &[Statement], out: &mut String| {
        writeln!(out, "{head} {{").unwrap();
        write(block, depth + 1, out);
        write!(out, "{}}}", "    ".repeat(depth)).unwrap();
    };
    let simple = match kind {
        Kind::Let(name, value) => format!("let {name} = {}", value.text(0)),
        Kind::Repeat(name, value, length) => format!("let {name} = [{}; {length}]", value.text(0)),
        Kind::List(name, items) => format!("let {name} = [{}]", list(items)),
        Kind::Text(name, bytes) => format!("let {name} = {}", quoted(bytes)),
        Kind::Assign(name, index, operator, value) => {
            let index = index.as_ref().map_or(String::new(), |it| format!("[{}]", it.text(0)));
            format!("{name}{index} {operator}= {}", value.text(0))
        }
        Kind::Print(value) => format!("print({})", value.text(0)),
        Kind::PrintNumber(value) => format!("print_number({})", value.text(0)),
        Kind::PrintText(bytes) => format!("print({})", quoted(bytes)),
        Kind::Call(call) => call.text(0),
        Kind::Break => "break".into(),
        Kind::Continue => "continue".into(),
        Kind::Return(value) => {
            value.as_ref().map_or("return".into(), |it| format!("return {}", it.text(0)))
        }
        Kind::If(condition, then, otherwise) => {
            body(format!("if {}", condition.text(0)), then, out);
            return match &otherwise[..] {
                [] => {}
                [next @ Statement { kind: Kind::If(..), .. }] => {
                    *out += " else ";
                    write_statement(next, depth, out);
                }
                _ => body(" else".into(), otherwise, out),
            };
        }
        Kind::While(condition, block) => {
            return body(format!("while {}", condition.text(0)), block, out);
        }
        Kind::For(name, start, end, block) => {
            return body(format!("for {name} in {}..{}", start.text(0), end.text(0)), block, out);
        }
        Kind::Function(number, parameters, block) => {
            return body(format!("fn f{number}({})", parameters.join(", ")), block, out);
        }
    };
    write!(out, "{simple};").unwrap();
}

/// A statement's line, and the variables that it can name.
pub(crate) type View = (usize, Vec<(String, Vec<u8>)>);

pub(crate) enum Stop {
    Break,
    Continue,
    Return(u8),
    Fault,
    OutOfFuel,
}

pub(crate) struct Machine<'p> {
    script: &'p [Statement],
    /// A byte is an array of one.
    variables: Vec<(&'p str, Vec<u8>)>,
    /// The current function sees the variables before the first index, and from the second on.
    window: (usize, usize),
    input: std::slice::Iter<'p, u8>,
    pub(crate) output: Vec<u8>,
    line: usize,
    fuel: usize,
    /// A view of each statement as it starts.
    pub(crate) trace: Option<Vec<View>>,
}

impl<'p> Machine<'p> {
    pub(crate) fn new(script: &'p [Statement], input: &'p [u8]) -> Self {
        let (variables, output) = Default::default();
        Self {
            script,
            variables,
            window: (0, 0),
            input: input.iter(),
            output,
            line: 0,
            fuel: 2000,
            trace: None,
        }
    }

    pub(crate) fn block(&mut self, block: &'p [Statement]) -> Result<(), Stop> {
        let alive = self.variables.len();
        let outcome = block.iter().try_for_each(|it| self.statement(it));
        self.variables.truncate(alive);
        outcome
    }

    fn find(&self, name: &str) -> usize {
        let mut visible = (0..self.window.0).chain(self.window.1..self.variables.len());
        visible.rfind(|&it| self.variables[it].0 == name).unwrap()
    }

    fn fail<T>(&mut self, fault: &str) -> Result<T, Stop> {
        self.output.extend(format!("{fault} on line {}\n", self.line).bytes());
        Err(Stop::Fault)
    }

    fn arrive(&mut self, statement: &Statement) -> Result<(), Stop> {
        self.fuel = self.fuel.checked_sub(1).ok_or(Stop::OutOfFuel)?;
        self.line = statement.line.get();
        if let Some(mut trace) = self.trace.take() {
            let indices = (0..self.window.0).chain(self.window.1..self.variables.len());
            let unshadowed = indices.filter(|&it| self.find(self.variables[it].0) == it);
            let named = unshadowed
                .map(|it| (self.variables[it].0.into(), self.variables[it].1.clone()))
                .collect();
            trace.push((self.line, named));
            self.trace = Some(trace);
        }
        Ok(())
    }

    fn statement(&mut self, statement: &'p Statement) -> Result<(), Stop> {
        if !matches!(statement.kind, Kind::Function(..)) {
            self.arrive(statement)?;
        }
        match &statement.kind {
            Kind::Let(name, value) => {
                let value = self.value(value)?;
                self.variables.push((name, vec![value]));
            }
            Kind::Repeat(name, value, length) => {
                let value = self.value(value)?;
                self.variables.push((name, vec![value; usize::from(*length)]));
            }
            Kind::List(name, items) => {
                let values = items.iter().map(|it| self.value(it)).collect::<Result<_, _>>()?;
                self.variables.push((name, values));
            }
            Kind::Text(name, bytes) => self.variables.push((name, bytes.clone())),
            Kind::Assign(name, index, operator, value) => {
                let index = index.as_ref().map_or(Ok(0), |it| self.index(name, it))?;
                let variable = self.find(name);
                let (old, value) = (self.variables[variable].1[index], self.value(value)?);
                self.variables[variable].1[index] =
                    if operator.is_empty() { value } else { self.apply(old, operator, value)? };
            }
            Kind::Print(value) => {
                let value = self.value(value)?;
                self.output.push(value);
            }
            Kind::PrintNumber(value) => {
                let value = self.value(value)?;
                self.output.extend(value.to_string().bytes());
            }
            Kind::PrintText(bytes) => self.output.extend(bytes),
            Kind::Call(call) => _ = self.value(call)?,
            Kind::If(condition, then, otherwise) => {
                let block = if self.value(condition)? != 0 { then } else { otherwise };
                self.block(block)?;
            }
            Kind::While(condition, body) => {
                while self.value(condition)? != 0 && self.round(body)? {
                    self.arrive(statement)?;
                }
            }
            Kind::For(name, start, end, body) => {
                for counter in self.value(start)?..self.value(end)? {
                    self.fuel = self.fuel.checked_sub(1).ok_or(Stop::OutOfFuel)?;
                    self.variables.push((name, vec![counter]));
                    let goes_on = self.round(body);
                    self.variables.pop();
                    if !goes_on? {
                        break;
                    }
                }
            }
            Kind::Break => return Err(Stop::Break),
            Kind::Continue => return Err(Stop::Continue),
            Kind::Return(value) => {
                return Err(Stop::Return(value.as_ref().map_or(Ok(0), |it| self.value(it))?));
            }
            Kind::Function(..) => {}
        }
        Ok(())
    }

    /// Whether the loop goes on.
    fn round(&mut self, body: &'p [Statement]) -> Result<bool, Stop> {
        match self.block(body) {
            Ok(()) | Err(Stop::Continue) => Ok(true),
            Err(Stop::Break) => Ok(false),
            Err(stop) => Err(stop),
        }
    }

    fn index(&mut self, name: &str, index: &'p Expr) -> Result<usize, Stop> {
        let index = usize::from(self.value(index)?);
        if index < self.variables[self.find(name)].1.len() {
            Ok(index)
        } else {
            self.fail("index out of range")
        }
    }

    fn value(&mut self, expr: &'p Expr) -> Result<u8, Stop> {
        Ok(match expr {
            Expr::Byte(byte) => *byte,
            Expr::Variable(name) => self.variables[self.find(name)].1[0],
            Expr::Element(name, index) => {
                let index = self.index(name, index)?;
                self.variables[self.find(name)].1[index]
            }
            Expr::Len(name) => self.variables[self.find(name)].1.len() as u8,
            Expr::Read => self.input.next().copied().unwrap_or(0),
            Expr::Not(operand) => (self.value(operand)? == 0).into(),
            Expr::Binary(left, "&&", right) => {
                (self.value(left)? != 0 && self.value(right)? != 0).into()
            }
            Expr::Binary(left, "||", right) => {
                (self.value(left)? != 0 || self.value(right)? != 0).into()
            }
            Expr::Binary(left, operator, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.apply(left, operator, right)?
            }
            Expr::Call(function, arguments) => {
                let values: Vec<_> =
                    arguments.iter().map(|it| self.value(it)).collect::<Result<_, _>>()?;
                self.call(*function, &values)?
            }
        })
    }

    fn call(&mut self, function: usize, values: &[u8]) -> Result<u8, Stop> {
        let at = self
            .script
            .iter()
            .position(|it| matches!(it.kind, Kind::Function(number, ..) if number == function))
            .unwrap();
        let Kind::Function(_, parameters, body) = &self.script[at].kind else { unreachable!() };
        let is_let = |it: &&Statement| {
            matches!(it.kind, Kind::Let(..) | Kind::Repeat(..) | Kind::List(..) | Kind::Text(..))
        };
        let (alive, outer, line) = (self.variables.len(), self.window, self.line);
        self.window = (self.script[..at].iter().filter(is_let).count(), alive);
        self.variables
            .extend(parameters.iter().zip(values).map(|(name, &value)| (&name[..], vec![value])));
        let outcome = self.block(body);
        self.variables.truncate(alive);
        (self.window, self.line) = (outer, line);
        match outcome {
            Err(Stop::Return(value)) => Ok(value),
            other => other.map(|()| 0),
        }
    }

    fn apply(&mut self, left: u8, operator: &str, right: u8) -> Result<u8, Stop> {
        Ok(match operator {
            "/" | "%" if right == 0 => return self.fail("division by zero"),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            "/" => left / right,
            "%" => left % right,
            "&" => left & right,
            "^" => left ^ right,
            "|" => left | right,
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            "<=" => (left <= right).into(),
            ">" => (left > right).into(),
            _ => (left >= right).into(),
        })
    }
}
