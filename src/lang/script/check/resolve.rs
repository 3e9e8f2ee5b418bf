//! Name resolution: one walk over the syntax tree, with a stack of scopes.

use boustro::{Code, Diagnostic, Findings, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::syntax::ast::{
    Block, Call, Expr, ExprKind, Function, Initialiser, Statement, StatementKind,
};
use super::calls::{Body, CallSite};
use super::misuse;
use super::names::{Builtin, Definition, DefinitionId, Names, Role};

/// With the names comes a summary of each function, and lastly one of the top level.
pub(super) fn resolve(script: &Block, text: &str, findings: &mut Findings) -> (Names, Vec<Body>) {
    let context = Context { is_top_level: true, ..Context::default() };
    let mut resolver = Resolver {
        text,
        script,
        findings,
        names: Names::default(),
        bodies: Vec::new(),
        body: Body::default(),
        functions: FxHashMap::default(),
        visible: FxHashMap::default(),
        scopes: Vec::new(),
        reported: FxHashSet::default(),
        skipped: Vec::new(),
        context,
    };
    resolver.declare_functions(script);
    resolver.block(script, context);
    resolver.bodies.push(resolver.body);
    (resolver.names, resolver.bodies)
}

struct Resolver<'a> {
    text: &'a str,
    script: &'a Block,
    findings: &'a mut Findings,
    names: Names,
    bodies: Vec<Body>,
    /// The summary of the function that is being walked.
    body: Body,
    functions: FxHashMap<&'a str, DefinitionId>,
    /// For each name, the variables that have it, of which the last shadows the others.
    visible: FxHashMap<&'a str, Vec<DefinitionId>>,
    /// The names of the variables in scope, in the order of their declarations.
    scopes: Vec<&'a str>,
    /// An unknown name is reported only once.
    reported: FxHashSet<&'a str>,
    /// The first statements that the parser skipped, which may have been declarations.
    skipped: Vec<&'a str>,
    context: Context,
}

#[derive(Clone, Copy, Default)]
struct Context {
    is_top_level: bool,
    is_in_function: bool,
    is_in_loop: bool,
    /// Inside a faulty statement, any of these may have been meant.
    is_unsure: bool,
    depth: usize,
}

impl<'a> Resolver<'a> {
    fn written(&self, span: Span) -> &'a str {
        &self.text[span.range()]
    }

    /// A function can be called before its definition, so all are declared first.
    fn declare_functions(&mut self, script: &Block) {
        for statement in script {
            self.note_skipped(statement);
            let StatementKind::Function(Function { name, parameters, .. }) = &statement.kind else {
                continue;
            };
            let role = Role::Function {
                parameters: parameters.len(),
                has_value: returns_value(statement),
            };
            let (id, written) = (self.define(*name, role), self.written(*name));
            let first = *self.functions.entry(written).or_insert(id);
            if first != id || Builtin::named(written).is_some() {
                let first = (first != id).then(|| self.names.definitions[first].name);
                self.findings.add(misuse::duplicate(*name, first, self.text));
            }
        }
    }

    fn note_skipped(&mut self, statement: &Statement) {
        const MOST: usize = 50;
        if matches!(statement.kind, StatementKind::Invalid(_)) && self.skipped.len() < MOST {
            self.skipped.push(self.written(statement.span));
        }
    }

    fn define(&mut self, name: Span, role: Role) -> DefinitionId {
        let (id, is_global) = (self.names.definitions.len(), self.context.is_top_level);
        self.names.definitions.push(Definition { name, role, is_global, is_used: false });
        self.names.references.insert(name.start, id);
        id
    }

    fn declare(&mut self, name: Span, role: Role) {
        let (id, written) = (self.define(name, role), self.written(name));
        self.visible.entry(written).or_default().push(id);
        self.scopes.push(written);
    }

    /// Walks a block that starts with `variables` in scope.
    fn scope(&mut self, variables: &[Span], role: Role, block: &Block, context: Context) {
        let context = Context { depth: context.depth + 1, ..context };
        let (outer, length) = (std::mem::replace(&mut self.context, context), self.scopes.len());
        let first = self.names.definitions.len();
        for &name in variables {
            if let Some(twin) = self.lookup(name).filter(|&id| id >= first) {
                self.findings.add(misuse::duplicate(
                    name,
                    Some(self.names.definitions[twin].name),
                    self.text,
                ));
            }
            self.declare(name, role);
        }
        block.iter().for_each(|statement| self.statement(statement));
        for name in self.scopes.drain(length..) {
            self.visible.entry(name).or_default().pop();
        }
        self.context = outer;
    }

    fn block(&mut self, block: &Block, context: Context) {
        self.scope(&[], Role::Byte, block, context);
    }

    fn statement(&mut self, statement: &Statement) {
        let (context, span) = (self.context, statement.span);
        let inner = Context { is_top_level: false, ..context };
        let in_loop = Context { is_in_loop: true, ..inner };
        self.body.grow(1, context.depth, span);
        match &statement.kind {
            StatementKind::Function(function) => self.function(function),
            StatementKind::Let(name, initialiser) => {
                let role = self.initialiser(initialiser);
                self.declare(*name, role);
            }
            StatementKind::Assign { name, index, value, .. } => {
                self.variable(*name, index.is_some(), Access::Write);
                index.iter().chain([value]).for_each(|it| self.value(it));
            }
            StatementKind::Call(call) => self.call(call, false),
            StatementKind::If { arms, otherwise } => {
                for arm in arms {
                    self.value(&arm.condition);
                    self.block(&arm.body, inner);
                }
                otherwise.iter().for_each(|block| self.block(block, inner));
            }
            StatementKind::While(arm) => {
                self.value(&arm.condition);
                self.block(&arm.body, in_loop);
            }
            StatementKind::For { counter, start, end, body } => {
                self.value(start);
                self.value(end);
                self.scope(&[*counter], Role::Counter, body, in_loop);
            }
            StatementKind::Block(block) => self.block(block, inner),
            StatementKind::Break | StatementKind::Continue => {
                let help = "it works in `while` and `for`; a function is left with `return`";
                self.require(context.is_in_loop, span, "this is not inside a loop", help);
            }
            StatementKind::Return(value) => {
                let help =
                    "a loop is left with `break`; to stop early, put the program in a function";
                self.require(context.is_in_function, span, "this is not inside a function", help);
                value.iter().for_each(|it| self.value(it));
            }
            StatementKind::Invalid(block) => {
                self.note_skipped(statement);
                self.block(block, Context { is_unsure: true, ..inner });
            }
        }
    }

    fn require(&mut self, holds: bool, span: Span, message: &str, help: &str) {
        if !holds && !self.context.is_unsure {
            self.findings.add(
                Diagnostic::new(Code("misplaced"), message, help).with_label(span, "out of place"),
            );
        }
    }

    fn function(&mut self, Function { name, parameters, body }: &Function) {
        let Context { is_top_level, is_unsure, .. } = self.context;
        self.require(
            is_top_level,
            *name,
            "this function is inside a block",
            "move it to the top level",
        );
        if !is_top_level {
            self.reported.insert(self.written(*name));
        }
        let outer = std::mem::take(&mut self.body);
        self.scope(
            parameters,
            Role::Byte,
            body,
            Context { is_in_function: true, is_unsure, ..Context::default() },
        );
        let summary = std::mem::replace(&mut self.body, outer);
        self.bodies.extend(is_top_level.then_some(summary));
    }

    fn initialiser(&mut self, initialiser: &Initialiser) -> Role {
        let (length, span) = match initialiser {
            Initialiser::Value(Expr { kind: ExprKind::Text(bytes), span }) => {
                (Some(bytes.len()), *span)
            }
            Initialiser::Value(Expr { kind: ExprKind::Invalid, .. }) => return Role::Invalid,
            Initialiser::Value(value) => {
                self.value(value);
                return Role::Byte;
            }
            Initialiser::List(items, span) => {
                items.iter().for_each(|it| self.value(it));
                (Some(items.len()), *span)
            }
            Initialiser::Repeat(value, length) => {
                self.value(value);
                self.value(length);
                let is_len = |call: &Call| self.written(call.name) == Builtin::Len.name();
                let constant = match &length.kind {
                    ExprKind::Byte(length) => Some(Some(*length)),
                    ExprKind::Call(call) if is_len(call) => {
                        self.names.length(call, self.text).map(Some)
                    }
                    ExprKind::Name(name) => self.names.id(*name).map(|_| None),
                    ExprKind::Invalid | ExprKind::Text(_) => None,
                    _ => Some(None),
                };
                // Whatever else is wrong with the length has been reported.
                let Some(constant) = constant else { return Role::Invalid };
                (constant.map(usize::from), length.span)
            }
        };
        match length.map(u8::try_from) {
            Some(Ok(length @ 1..)) => {
                self.body.grow(length.into(), self.context.depth, span);
                Role::Array(length)
            }
            _ => {
                self.findings.add(misuse::array_length(length, span));
                Role::Invalid
            }
        }
    }

    /// Walks an expression that must give a byte.
    fn value(&mut self, expr: &Expr) {
        self.context.depth += 1;
        self.body.grow(1, self.context.depth, expr.span);
        match &expr.kind {
            ExprKind::Byte(_) | ExprKind::Invalid => {}
            ExprKind::Text(bytes) => self.findings.add(misuse::text_as_byte(expr.span, bytes)),
            ExprKind::Name(name) => self.variable(*name, false, Access::Read),
            ExprKind::Element(name, index) => {
                self.variable(*name, true, Access::Read);
                self.value(index);
            }
            ExprKind::Call(call) => self.call(call, true),
            ExprKind::Not(operand) => self.value(operand),
            ExprKind::Binary(operator, operands) => {
                self.findings.extend(misuse::chained_comparison(*operator, operands));
                operands.iter().for_each(|it| self.value(it));
            }
        }
        self.context.depth -= 1;
    }

    fn lookup(&self, name: Span) -> Option<DefinitionId> {
        self.visible.get(self.written(name))?.last().copied()
    }

    fn refer(&mut self, name: Span, id: DefinitionId, access: Access) {
        self.names.references.insert(name.start, id);
        self.names.definitions[id].is_used |= access == Access::Read;
    }

    fn variable(&mut self, name: Span, wants_array: bool, access: Access) {
        let Some(id) = self.lookup(name) else { return self.unknown(name, false) };
        self.refer(name, id, access);
        let definition = &self.names.definitions[id];
        let is_wrong = match definition.role {
            Role::Invalid => false,
            Role::Array(_) => !wants_array,
            role => wants_array || role == Role::Counter && access == Access::Write,
        };
        if is_wrong && !self.is_excused(name) {
            self.findings.add(misuse::variable(name, definition, wants_array, self.text));
        }
    }

    fn call(&mut self, call: &Call, wants_value: bool) {
        let (Call { name, arguments }, text) = (call, self.text);
        let builtin = Builtin::named(self.written(*name));
        match (builtin, self.functions.get(self.written(*name))) {
            (Some(builtin), _) => {
                self.findings.extend(misuse::builtin_call(call, builtin, wants_value, text))
            }
            (None, Some(&callee)) => {
                self.refer(*name, callee, Access::Read);
                self.body.calls.push(CallSite { callee, name: *name, depth: self.context.depth });
                self.findings.extend(misuse::call(
                    call,
                    &self.names.definitions[callee],
                    wants_value,
                    text,
                ));
            }
            (None, None) => self.unknown(*name, true),
        }
        // What an unknown function takes is unknown too.
        let is_unknown = builtin.is_none() && self.names.id(*name).is_none();
        for argument in arguments {
            match (&argument.kind, builtin) {
                (ExprKind::Text(bytes), _) if builtin == Some(Builtin::Print) || is_unknown => {
                    self.body.grow(bytes.len(), self.context.depth, argument.span);
                }
                (ExprKind::Name(array), Some(Builtin::Len)) => {
                    self.variable(*array, true, Access::Read)
                }
                (_, Some(Builtin::Len)) => {}
                (ExprKind::Name(name), _) if is_unknown && self.lookup(*name).is_some() => {}
                _ => self.value(argument),
            }
        }
    }

    /// Whether a skipped statement may have declared this name. One slip leaves a half of it whole.
    fn is_excused(&self, name: Span) -> bool {
        let written = self.written(name);
        let (front, back) = written.split_at(written.len() / 2);
        let start = |it: &'a str| &it[..it.floor_char_boundary(200)];
        self.context.is_unsure
            || self.skipped.iter().any(|it| start(it).contains(front) || start(it).contains(back))
    }

    fn unknown(&mut self, name: Span, is_called: bool) {
        if self.is_excused(name) || !self.reported.insert(self.written(name)) {
            return;
        }
        let Self { text, script, scopes, functions, .. } = self;
        let callable =
            || functions.keys().copied().chain(Builtin::ALL.map(Builtin::name)).collect();
        self.findings.add_with(misuse::UNKNOWN_NAME, || {
            misuse::unknown(name, is_called, [scopes.clone(), callable()], script, text)
        });
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
}

fn returns_value(statement: &Statement) -> bool {
    matches!(statement.kind, StatementKind::Return(Some(_)) | StatementKind::Invalid(_))
        || statement.blocks().into_iter().flatten().any(returns_value)
}
