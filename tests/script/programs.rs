//! Random scripts whose names and calls are sound.

use crate::model::{Expr, Kind, LEVELS, Statement};
use crate::random::Random;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Byte,
    Counter,
    Array(u8),
}

struct Writer<'r> {
    random: &'r mut Random,
    variables: Vec<(String, Role)>,
    /// How many parameters each function has. One calls only those before it.
    functions: Vec<usize>,
    is_in_function: bool,
    is_in_loop: bool,
    /// How likely an index or a divisor is to be left as it comes.
    recklessness: f64,
}

pub(crate) fn script(random: &mut Random) -> Vec<Statement> {
    let recklessness = random.pick(&[0.0, 0.05, 0.4]);
    let (variables, functions, is_in_function, is_in_loop) = Default::default();
    let mut writer =
        Writer { random, variables, functions, is_in_function, is_in_loop, recklessness };
    let mut script = Vec::new();
    for index in 0..writer.random.whole(3..12) {
        let kind = match writer.random.whole(0..5) {
            _ if index < 2 => writer.declaration(),
            0 => writer.function(),
            _ => writer.statement(3),
        };
        script.push(kind);
    }
    // A wrong value shows only if it is printed.
    let shows_all = writer.random.chance(0.7);
    for (name, role) in writer.visible().into_iter().filter(|_| shows_all) {
        let element = Expr::Element(name.clone(), Expr::Variable("i".into()).into());
        script.push(match role {
            Role::Array(_) => {
                Kind::For("i".into(), Expr::Byte(0), Expr::Len(name), lines([Kind::Print(element)]))
            }
            _ => Kind::Print(Expr::Variable(name)),
        });
    }
    lines(script)
}

fn lines(kinds: impl IntoIterator<Item = Kind>) -> Vec<Statement> {
    kinds.into_iter().map(|kind| Statement { line: 0.into(), kind }).collect()
}

fn binary(left: Expr, operator: &'static str, right: Expr) -> Expr {
    Expr::Binary(left.into(), operator, right.into())
}

impl Writer<'_> {
    fn visible(&self) -> Vec<(String, Role)> {
        let is_last =
            |at: &usize| self.variables[at + 1..].iter().all(|it| it.0 != self.variables[*at].0);
        (0..self.variables.len()).filter(is_last).map(|at| self.variables[at].clone()).collect()
    }

    fn variable(&mut self, is_wanted: fn(Role) -> bool) -> Option<(String, Role)> {
        let mut all = self.visible();
        all.retain(|it| is_wanted(it.1));
        self.random.shuffle(&mut all);
        all.pop()
    }

    fn array(&mut self) -> Option<(String, u8)> {
        let (name, Role::Array(length)) = self.variable(|it| matches!(it, Role::Array(_)))? else {
            return None;
        };
        Some((name, length))
    }

    /// There are few names, so that they often shadow each other.
    fn declare(&mut self, role: Role) -> String {
        let name = self.random.pick(&["a", "b", "c", "d", "e", "g", "h", "k"]);
        self.variables.push((name.into(), role));
        name.into()
    }

    fn byte(&mut self) -> u8 {
        match self.random.whole(0..10) {
            0..6 => self.random.whole(0..6) as u8,
            6 | 7 => self.random.pick(&[7, 9, 10, 15, 16, 99, 100, 127, 128, 254, 255]),
            _ => self.random.whole(0..256) as u8,
        }
    }

    fn text(&mut self) -> Vec<u8> {
        let (most, letters) = (
            self.random.pick(&[3, 3, 9, 9, 70]),
            self.random.pick(&[0..256, 32..127, 97..123].each_ref()).clone(),
        );
        (0..self.random.whole(1..most)).map(|_| self.random.whole(letters.clone()) as u8).collect()
    }

    fn index(&mut self, length: u8, depth: u32) -> Expr {
        match self.random.whole(0..4) {
            _ if self.random.chance(self.recklessness) => self.expr(depth),
            0 => Expr::Byte(self.random.whole(0..length.into()) as u8),
            _ => binary(
                self.expr(depth),
                "%",
                Expr::Byte(
                    length + u8::from(length < 255 && self.random.chance(self.recklessness)),
                ),
            ),
        }
    }

    fn right_of(&mut self, operator: &str, depth: u32) -> Expr {
        match self.random.whole(0..2) {
            _ if !["/", "%"].contains(&operator) || self.random.chance(self.recklessness) => {
                self.expr(depth)
            }
            0 => Expr::Byte(self.byte().max(1)),
            _ => binary(binary(self.expr(depth), "%", Expr::Byte(7)), "+", Expr::Byte(1)),
        }
    }

    fn call(&mut self, depth: u32) -> Option<Expr> {
        let function = self.random.whole(0..self.functions.len() as u32) as usize;
        let arguments = (0..*self.functions.get(function)?).map(|_| self.expr(depth));
        Some(Expr::Call(function, arguments.collect()))
    }

    fn expr(&mut self, depth: u32) -> Expr {
        let inner = depth.saturating_sub(1);
        let chosen = match self.random.whole(0..if depth == 0 { 8 } else { 20 }) {
            0..5 => {
                self.variable(|it| !matches!(it, Role::Array(_))).map(|it| Expr::Variable(it.0))
            }
            5 => Some(Expr::Read),
            6 | 7 => None,
            8 => self.array().map(|it| Expr::Len(it.0)),
            9 => Some(Expr::Not(self.expr(inner).into())),
            10 | 11 => self
                .array()
                .map(|(name, length)| Expr::Element(name, self.index(length, inner).into())),
            12 | 13 => self.call(inner),
            _ => {
                let level = LEVELS[self.random.pick(&[0, 1, 2, 2, 3, 4, 5, 6, 6, 6, 7, 7, 7])];
                let operator = self.random.pick(level);
                Some(binary(self.expr(inner), operator, self.right_of(operator, inner)))
            }
        };
        chosen.unwrap_or_else(|| Expr::Byte(self.byte()))
    }

    fn condition(&mut self) -> Expr {
        let operator = self.random.pick(LEVELS[2]);
        match self.random.whole(0..5) {
            0 => self.expr(2),
            1 => binary(self.condition(), self.random.pick(&["&&", "||"]), self.expr(1)),
            depth => binary(self.expr(depth / 4), operator, self.expr(depth / 4)),
        }
    }

    fn declaration(&mut self) -> Kind {
        let length = if self.random.chance(0.01) { 255 } else { self.random.whole(1..7) as u8 };
        match self.random.whole(0..9) {
            0 => {
                let value = self.expr(1);
                Kind::Repeat(self.declare(Role::Array(length)), value, length)
            }
            1 => {
                let items = (0..length).map(|_| self.expr(u32::from(length < 9))).collect();
                Kind::List(self.declare(Role::Array(length)), items)
            }
            2 => {
                let text = self.text();
                Kind::Text(self.declare(Role::Array(text.len() as u8)), text)
            }
            other => {
                let value = if other < 5 { Expr::Read } else { self.expr(2) };
                Kind::Let(self.declare(Role::Byte), value)
            }
        }
    }

    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.variables.len(), self.is_in_function, self.is_in_loop);
        let written = write(self);
        self.variables.truncate(outer.0);
        (_, self.is_in_function, self.is_in_loop) = outer;
        written
    }

    fn block(&mut self, depth: u32) -> Vec<Statement> {
        self.scoped(|this| {
            lines(Vec::from_iter((0..this.random.whole(0..5)).map(|_| this.statement(depth))))
        })
    }

    fn function(&mut self) -> Kind {
        let (parameters, body) = self.scoped(|this| {
            let parameters = Vec::from_iter(
                ["a", "p", "q"][..this.random.whole(0..4) as usize].iter().map(|it| it.to_string()),
            );
            this.variables.extend(parameters.iter().map(|it| (it.clone(), Role::Byte)));
            this.is_in_function = true;
            let mut body = Vec::from_iter((0..this.random.whole(0..4)).map(|_| this.statement(2)));
            body.extend(this.random.chance(0.8).then(|| Kind::Return(Some(this.expr(2)))));
            (parameters, lines(body))
        });
        self.functions.push(parameters.len());
        Kind::Function(self.functions.len() - 1, parameters, body)
    }

    fn jump(&mut self) -> Option<Kind> {
        match self.random.whole(0..3) {
            0 | 1 if self.is_in_loop => {
                Some(if self.random.chance(0.5) { Kind::Break } else { Kind::Continue })
            }
            _ => self
                .is_in_function
                .then(|| Kind::Return(self.random.chance(0.9).then(|| self.expr(1)))),
        }
    }

    /// A loop that steps a variable towards a bound, and often indexes an array with it.
    fn stepped_loop(&mut self, depth: u32) -> Option<Kind> {
        let (name, _) = self.variable(|it| it == Role::Byte)?;
        let (test, step) = self.random.pick(&[
            ("<", "+"),
            ("<=", "+"),
            ("!=", "+"),
            (">", "-"),
            (">=", "-"),
            ("!=", "-"),
        ]);
        let (array, own) = (self.array(), || Expr::Variable(name.clone()));
        let bound = match &array {
            Some((array, _)) if step == "+" => Expr::Len(array.clone()),
            _ => Expr::Byte(self.random.whole(0..if step == "+" { 9 } else { 2 }) as u8),
        };
        let mut first = vec![Kind::Assign(name.clone(), None, step, Expr::Byte(1))];
        let access = array
            .filter(|_| self.recklessness > 0.0)
            .map(|(array, _)| Kind::Print(Expr::Element(array, own().into())));
        first.extend(access);
        self.random.shuffle(&mut first);
        let mut body = lines(first);
        body.extend(self.block(depth));
        Some(Kind::While(binary(own(), test, bound), body))
    }

    fn statement(&mut self, depth: u32) -> Kind {
        let (inner, operator) = (
            depth.saturating_sub(1),
            self.random.pick(&["", "", "", "+", "+", "-", "*", "/", "%", "^", "&", "|"]),
        );
        let chosen = match self.random.whole(0..if depth == 0 { 12 } else { 20 }) {
            0 | 1 => Some(self.declaration()),
            2..5 => self
                .variable(|it| it == Role::Byte)
                .map(|(name, _)| Kind::Assign(name, None, operator, self.right_of(operator, 2))),
            5 | 6 => self.array().map(|(name, length)| {
                Kind::Assign(
                    name,
                    Some(self.index(length, 1)),
                    operator,
                    self.right_of(operator, 1),
                )
            }),
            7 => Some(Kind::PrintNumber(self.expr(2))),
            8 => Some(Kind::PrintText(self.text())),
            9 => self.call(1).map(Kind::Call),
            10 => self.jump().filter(|_| self.random.chance(0.4)),
            11 => None,
            12 | 13 => {
                self.jump().map(|jump| Kind::If(self.condition(), lines([jump]), Vec::new()))
            }
            14..17 => Some(self.choice(inner)),
            kind => self.scoped(|this| {
                this.is_in_loop = true;
                match kind {
                    17 if this.random.chance(0.7) => this.stepped_loop(inner),
                    17 => Some(Kind::While(this.condition(), this.block(inner))),
                    _ => {
                        let [start, end] =
                            [3, 7].map(|most| binary(this.expr(1), "%", Expr::Byte(most)));
                        Some(Kind::For(this.declare(Role::Counter), start, end, this.block(inner)))
                    }
                }
            }),
        };
        chosen.unwrap_or_else(|| Kind::Print(self.expr(3)))
    }

    fn choice(&mut self, depth: u32) -> Kind {
        let (condition, then) = (self.condition(), self.block(depth));
        let otherwise = match self.random.whole(0..3) {
            0 => Vec::new(),
            1 => self.block(depth),
            _ => lines([self.choice(depth)]),
        };
        Kind::If(condition, then, otherwise)
    }
}
