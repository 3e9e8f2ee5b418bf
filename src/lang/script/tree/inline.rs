//! From a syntax tree that has no errors to a [`Tree`].

use boustro::wording::clipped;
use boustro::{Code, Diagnostic, Error, Span};

use super::super::check::names::{Builtin, Names, Role};
use super::super::limits;
use super::super::syntax::ast::{self, Initialiser, Operator};
use super::{
    Arm, Block, Expr, ExprKind, Site, SiteId, Statement, StatementKind, Tree, Variable, VariableId,
};

pub(crate) fn inline(script: &ast::Block, names: &Names, text: &str) -> Result<Tree, Error> {
    let (mut functions, mut globals_above) = (Vec::new(), 0);
    for statement in script {
        match &statement.kind {
            ast::StatementKind::Function(function) => functions.push((function, globals_above)),
            ast::StatementKind::Let(..) => globals_above += 1,
            _ => {}
        }
    }
    let mut inliner = Inliner {
        text,
        names,
        functions,
        tree: Tree::default(),
        copies: vec![None; names.definitions.len()],
        globals: Vec::new(),
        context: Context::default(),
    };
    inliner.tree.body = inliner.block(script)?;
    Ok(inliner.tree)
}

struct Inliner<'a> {
    text: &'a str,
    names: &'a Names,
    /// Each with the number of top-level variables that it sees.
    functions: Vec<(&'a ast::Function, usize)>,
    tree: Tree,
    /// For each definition, the variable that now stands for it.
    copies: Vec<Option<VariableId>>,
    globals: Vec<VariableId>,
    context: Context,
}

/// What the end of a block or a call puts back.
#[derive(Clone, Copy, Default)]
struct Context {
    site: Option<SiteId>,
    call: Option<(Span, SiteId)>,
    scope: Option<VariableId>,
    variables: usize,
    bytes: usize,
}

impl Inliner<'_> {
    fn scoped<T>(&mut self, inline: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context;
        let inlined = inline(self);
        self.context = outer;
        inlined
    }

    fn block(&mut self, block: &ast::Block) -> Result<Block, Error> {
        let is_code = |it: &&ast::Statement| !matches!(it.kind, ast::StatementKind::Function(_));
        self.scoped(|this| block.iter().filter(is_code).map(|it| this.statement(it)).collect())
    }

    /// Adds a site, and makes it the current one.
    fn enter(&mut self, span: Span, head: Span) -> SiteId {
        let Context { site: parent, call, scope, .. } = self.context;
        self.tree.sites.push(Site { span, head, parent, call, scope });
        *self.context.site.insert(self.tree.sites.len() - 1)
    }

    fn statement(&mut self, statement: &ast::Statement) -> Result<Statement, Error> {
        use ast::StatementKind as Written;
        let (span, parent) = (statement.span, self.context.site);
        let head = match &statement.kind {
            Written::If { arms, .. } => span.to(arms[0].condition.span),
            Written::While(arm) => span.to(arm.condition.span),
            Written::For { end, .. } => span.to(end.span),
            Written::Block(_) => Span::at(span.start),
            _ => span,
        };
        let site = self.enter(span, head);
        let kind = match &statement.kind {
            Written::Let(name, initialiser) => self.declaration(*name, initialiser)?,
            Written::Assign { name, index: None, operator, value } => {
                let variable = self.variable(*name)?;
                let old = self.node(ExprKind::Variable(variable), *name);
                StatementKind::Assign(variable, self.updated(old, *operator, value)?)
            }
            Written::Assign { name, index: Some(index), operator, value } => {
                self.scoped(|this| this.store(site, *name, index, *operator, value))?
            }
            Written::Call(call) => self.call_statement(call, span)?,
            Written::If { arms, otherwise } => self.choice(site, arms, otherwise.as_ref())?,
            Written::While(arm) => {
                StatementKind::While(self.expr(&arm.condition)?, self.block(&arm.body)?)
            }
            Written::For { counter, start, end, body } => self.scoped(|this| {
                let (start, end, counter) =
                    (this.expr(start)?, this.expr(end)?, this.declare(*counter)?);
                Ok::<_, Error>(StatementKind::For { counter, start, end, body: this.block(body)? })
            })?,
            Written::Block(block) => StatementKind::Block(self.block(block)?),
            Written::Break => StatementKind::Break,
            Written::Continue => StatementKind::Continue,
            Written::Return(Some(value)) => StatementKind::Return(self.expr(value)?),
            Written::Return(None) => StatementKind::Return(self.node(ExprKind::Byte(0), span)),
            Written::Function(_) | Written::Invalid(_) => unreachable!("it is not code"),
        };
        self.context.site = parent;
        Ok(Statement { kind, site })
    }

    fn declaration(
        &mut self,
        name: Span,
        initialiser: &Initialiser,
    ) -> Result<StatementKind, Error> {
        let items = match initialiser {
            Initialiser::Value(ast::Expr { kind: ast::ExprKind::Text(bytes), span }) => {
                bytes.iter().map(|&byte| self.node(ExprKind::Byte(byte), *span)).collect()
            }
            Initialiser::List(items, _) => {
                items.iter().map(|it| self.expr(it)).collect::<Result<_, _>>()?
            }
            Initialiser::Value(value) => {
                let value = self.expr(value)?;
                return Ok(StatementKind::Let(self.declare(name)?, value));
            }
            Initialiser::Repeat(value, _) => {
                let value = self.expr(value)?;
                return Ok(StatementKind::Fill(self.declare(name)?, value));
            }
        };
        Ok(StatementKind::List(self.declare(name)?, items))
    }

    fn choice(
        &mut self,
        first: SiteId,
        written: &[ast::Arm],
        otherwise: Option<&ast::Block>,
    ) -> Result<StatementKind, Error> {
        let mut arms = Vec::new();
        for ast::Arm { condition, body, span } in written {
            let site =
                if arms.is_empty() { first } else { self.enter(*span, span.to(condition.span)) };
            arms.push(Arm { site, condition: self.expr(condition)?, body: self.block(body)? });
            self.context.site = Some(first);
        }
        let otherwise = otherwise.map(|block| self.block(block)).transpose()?.unwrap_or_default();
        Ok(StatementKind::If { arms, otherwise })
    }

    /// The new value of `x = value` or, with an operator, of `x += value`.
    fn updated(
        &mut self,
        old: Expr,
        operator: Option<Operator>,
        value: &ast::Expr,
    ) -> Result<Expr, Error> {
        let value = self.expr(value)?;
        let Some(operator) = operator else { return Ok(value) };
        let span = old.span.to(value.span);
        Ok(self.node(ExprKind::Binary(operator, [old, value].into()), span))
    }

    /// `a[i] += e` evaluates `i` once, so it becomes `{ let k = i; a[k] = a[k] + e; }`.
    fn store(
        &mut self,
        site: SiteId,
        name: Span,
        index: &ast::Expr,
        operator: Option<Operator>,
        value: &ast::Expr,
    ) -> Result<StatementKind, Error> {
        let (array, index) = (self.variable(name)?, self.expr(index)?);
        if operator.is_none() {
            return Ok(StatementKind::Store { array, index, value: self.expr(value)? });
        }
        let (span, kept) = (index.span, self.add_variable(index.span, None)?);
        let [first, again] = [(); 2].map(|()| self.node(ExprKind::Variable(kept), span));
        let old = self.node(ExprKind::Element(array, again.into()), name);
        let store = StatementKind::Store {
            array,
            index: first,
            value: self.updated(old, operator, value)?,
        };
        Ok(StatementKind::Block(
            [StatementKind::Let(kept, index), store].map(|kind| Statement { kind, site }).into(),
        ))
    }

    fn call_statement(&mut self, call: &ast::Call, span: Span) -> Result<StatementKind, Error> {
        Ok(match (Builtin::named(&self.text[call.name.range()]), &call.arguments[..]) {
            (_, [ast::Expr { kind: ast::ExprKind::Text(bytes), .. }]) => {
                StatementKind::PrintText(bytes.clone())
            }
            (Some(Builtin::Print), [value]) => StatementKind::Print(self.expr(value)?),
            (Some(Builtin::PrintNumber), [value]) => StatementKind::PrintNumber(self.expr(value)?),
            _ => {
                let call = self.call(call)?;
                StatementKind::Discard(self.node(call, span))
            }
        })
    }

    fn node(&mut self, kind: ExprKind, span: Span) -> Expr {
        self.tree.expressions += 1;
        Expr { kind, span, id: self.tree.expressions - 1 }
    }

    fn expr(&mut self, expr: &ast::Expr) -> Result<Expr, Error> {
        use ast::ExprKind as Written;
        let kind = match &expr.kind {
            Written::Byte(byte) => ExprKind::Byte(*byte),
            Written::Name(name) => ExprKind::Variable(self.variable(*name)?),
            Written::Element(name, index) => {
                ExprKind::Element(self.variable(*name)?, self.expr(index)?.into())
            }
            Written::Call(call) => self.call(call)?,
            Written::Not(operand) => ExprKind::Not(self.expr(operand)?.into()),
            Written::Binary(operator, operands) => ExprKind::Binary(
                *operator,
                [self.expr(&operands[0])?, self.expr(&operands[1])?].into(),
            ),
            Written::Text(_) | Written::Invalid => unreachable!("it has been reported"),
        };
        Ok(self.node(kind, expr.span))
    }

    fn call(&mut self, call: &ast::Call) -> Result<ExprKind, Error> {
        let Some(callee) = self.names.id(call.name) else {
            return Ok(self.names.length(call, self.text).map_or(ExprKind::Read, ExprKind::Byte));
        };
        let (function, globals_above) = self.functions[callee];
        self.scoped(|this| {
            // An argument may call this same function, so no parameter is named until all are known.
            let mut arguments = Vec::new();
            for (&name, argument) in function.parameters.iter().zip(&call.arguments) {
                let value = this.expr(argument)?;
                arguments.push((this.add_variable(name, None)?, value));
            }
            this.context.scope =
                this.globals[..globals_above.min(this.globals.len())].last().copied();
            this.context.call = this.context.site.map(|site| (function.name, site));
            arguments.iter().for_each(|&(parameter, _)| this.bring_into_scope(parameter));
            Ok(ExprKind::Call(arguments, this.block(&function.body)?))
        })
    }

    fn add_variable(&mut self, name: Span, length: Option<u8>) -> Result<VariableId, Error> {
        let slot = self.context.variables;
        self.context.variables += 1;
        self.context.bytes += usize::from(length.unwrap_or(1));
        limits::check_variables(self.context.bytes, name)?;
        self.tree.variables.push(Variable {
            definition: None,
            name,
            length,
            is_global: false,
            slot,
            outer: None,
        });
        Ok(self.tree.variables.len() - 1)
    }

    fn bring_into_scope(&mut self, id: VariableId) {
        let variable = &mut self.tree.variables[id];
        let definition = self.names.id(variable.name).expect("it has been resolved");
        variable.definition = Some(definition);
        variable.is_global = self.names.definitions[definition].is_global;
        variable.outer = self.context.scope.replace(id);
        self.copies[definition] = Some(id);
        self.globals.extend(variable.is_global.then_some(id));
    }

    fn declare(&mut self, name: Span) -> Result<VariableId, Error> {
        let role = self.names.definition(name).map(|it| it.role);
        let length = if let Some(Role::Array(length)) = role { Some(length) } else { None };
        self.add_variable(name, length).inspect(|&id| self.bring_into_scope(id))
    }

    fn variable(&self, name: Span) -> Result<VariableId, Error> {
        let definition = self.names.id(name).expect("it has been resolved");
        self.copies[definition]
            .ok_or_else(|| self.too_early(name, self.names.definitions[definition].name).into())
    }

    /// A function sees a variable above it, but may be called before that variable's `let`.
    fn too_early(&self, name: Span, declaration: Span) -> Diagnostic {
        let message =
            format!("`{}` is used before it has a value", clipped(&self.text[name.range()]));
        let callers =
            std::iter::successors(self.context.call, |&(_, site)| self.tree.sites[site].call);
        let call = callers.last().map_or(name, |(_, site)| self.tree.sites[site].head);
        Diagnostic::new(Code("used-too-early"), message, "move the `let` above the call")
            .with_label(name, "it is used here")
            .with_label(call, "during this call")
            .with_label(declaration, "but it gets its value later, here")
    }
}
