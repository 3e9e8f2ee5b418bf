//! The parser, which goes on after an error.
//!
//! A statement that fails is skipped, and a block never fails once it is open. So no block is
//! parsed twice, and recovery takes linear time.

use boustro::{Diagnostic, Span};
use chumsky::input::MapExtra;
use chumsky::pratt::{infix, left, prefix};
use chumsky::prelude::*;

use super::ast::{
    Arm, Block, Call, Expr, ExprKind, Function, Initialiser, Operator, Statement, StatementKind,
};
use super::lexer::Bracket::{Curly, Round, Square};
use super::lexer::{Kind, Token};
use super::literal;

/// Its span counts tokens, and its custom reason is a whole diagnostic.
pub(super) type Error<'t> = Rich<'t, Token, SimpleSpan, Box<Diagnostic>>;
type Extra<'t> = extra::Err<Error<'t>>;
type Rule<'t, Output> = Boxed<'t, 't, &'t [Token], Output, Extra<'t>>;

// What an error says was expected, beside symbols.
pub(super) const OPERATOR: &str = "an operator";
pub(super) const VALUE: &str = "a value";
pub(super) const NAME: &str = "a name";
pub(super) const STATEMENT: &str = "a statement";

pub(super) fn parse<'t>(tokens: &'t [Token], text: &'t str) -> (Block, Vec<Error<'t>>) {
    let statement = statement(text);
    // `nesting` reports a `}` that closes nothing.
    let statement = statement.map(Some).or(is(Kind::Close(Curly)).map(|_| None));
    let (statements, errors) =
        statement.repeated().collect::<Vec<_>>().parse(tokens).into_output_errors();
    (statements.into_iter().flatten().flatten().collect(), errors)
}

fn statement(text: &str) -> Rule<'_, Statement> {
    let expr = expression(text);
    recursive(|statement| {
        let close = symbol(Kind::Close(Curly), "`}`").ignored().or(end());
        let block = symbol(Kind::Open(Curly), "`{`")
            .ignore_then(statement.repeated().collect())
            .then_ignore(close)
            .boxed();
        choice((simple(&expr), compound(&expr, &block)))
            .labelled(STATEMENT)
            .recover_with(via_parser(skipped(&block)))
            .map_with(|kind, extra| Statement { kind, span: span(extra) })
    })
    .boxed()
}

/// A statement that ends in `;`.
fn simple<'t>(expr: &Rule<'t, Expr>) -> Rule<'t, StatementKind> {
    let assign = symbol(Kind::Assign, "`=`");
    let declaration = is(Kind::Let)
        .ignore_then(name())
        .then_ignore(assign.clone())
        .then(initialiser(expr))
        .map(|(name, value)| StatementKind::Let(name, value));
    let update = select! { Token { kind: Kind::Update(operator), .. } => Some(operator) };
    let assignment = group((
        name(),
        index(expr).labelled("`=`").or_not(),
        update.or(assign.to(None)),
        expr.clone(),
    ))
    .map(|(name, index, operator, value)| StatementKind::Assign {
        name,
        index,
        operator,
        value,
    });
    let call = name()
        .then(arguments(expr))
        .map(|(name, arguments)| StatementKind::Call(Call { name, arguments }));
    let jump = choice((
        is(Kind::Break).map(|_| StatementKind::Break),
        is(Kind::Continue).map(|_| StatementKind::Continue),
        is(Kind::Return).ignore_then(expr.clone().or_not()).map(StatementKind::Return),
    ));
    let empty = is(Kind::Semicolon).map(|_| StatementKind::Block(Block::new()));

    // Where the next statement plainly starts, a missing `;` is reported and taken as read.
    let next = any().filter(Token::follows_statement);
    let semicolon = symbol(Kind::Semicolon, "`;`")
        .ignored()
        .recover_with(via_parser(next.ignored().rewind().or(end())));
    choice((declaration, call, assignment, jump)).then_ignore(semicolon).or(empty).boxed()
}

/// A statement that ends in a block.
fn compound<'t>(expr: &Rule<'t, Expr>, block: &Rule<'t, Block>) -> Rule<'t, StatementKind> {
    let arm = |keyword, label| {
        symbol(keyword, label)
            .ignore_then(expr.clone().then(block.clone()))
            .map_with(|(condition, body), extra| Arm { condition, body, span: span(extra) })
    };
    let choice_of_arms = arm(Kind::If, "`if`")
        .separated_by(is(Kind::Else))
        .at_least(1)
        .collect()
        .then(is(Kind::Else).ignore_then(block.clone()).or_not())
        .map(|(arms, otherwise)| StatementKind::If { arms, otherwise });
    let count = group((
        is(Kind::For).ignore_then(name()),
        symbol(Kind::In, "`in`").ignore_then(expr.clone()),
        symbol(Kind::Dots, "`..`").ignore_then(expr.clone()),
        block.clone(),
    ))
    .map(|(counter, start, end, body)| StatementKind::For { counter, start, end, body });
    let function = group((is(Kind::Fn).ignore_then(name()), in_parentheses(name()), block.clone()))
        .map(|(name, parameters, body)| {
            StatementKind::Function(Function { name, parameters, body })
        });
    let repetition = arm(Kind::While, "`while`").map(StatementKind::While);
    choice((choice_of_arms, repetition, count, function, block.clone().map(StatementKind::Block)))
        .boxed()
}

/// Passes over a faulty statement, but parses any blocks in it. It ends with the first line that ends in
/// `;` or `}`, or before one that starts with a keyword.
fn skipped<'t>(block: &Rule<'t, Block>) -> Rule<'t, StatementKind> {
    let block = block.clone();
    custom(move |input| {
        let is_brace = |it: &Token| matches!(it.kind, Kind::Open(Curly) | Kind::Close(Curly));
        let piece = block.clone().or(any().filter(move |it| !is_brace(it)).map(|_| Block::new()));
        let mut inner = Block::new();
        loop {
            let first = input.peek().map(|it: Token| it.kind);
            inner.extend(input.parse(&piece)?);
            let has_ended = matches!(first, Some(Kind::Semicolon | Kind::Open(Curly)));
            let resumes = |next: Token| match next.kind {
                Kind::Close(Curly) => true,
                Kind::Else => false,
                kind => next.starts_line && (has_ended || kind.starts_statement()),
            };
            if input.peek().is_none_or(resumes) {
                return Ok(StatementKind::Invalid(inner));
            }
        }
    })
    .boxed()
}

fn initialiser<'t>(expr: &Rule<'t, Expr>) -> Rule<'t, Initialiser> {
    let length = symbol(Kind::Semicolon, "`;`").ignore_then(expr.clone());
    let close = symbol(Kind::Close(Square), "`]`");
    let repeat = expr.clone().then(length).delimited_by(is(Kind::Open(Square)), close.clone());
    let list = separated(expr.clone()).delimited_by(is(Kind::Open(Square)), close);
    choice((
        repeat.map(|(value, length)| Initialiser::Repeat(value, length)),
        list.map_with(|items, extra| Initialiser::List(items, span(extra))),
        expr.clone().map(Initialiser::Value),
    ))
    .labelled(VALUE)
    .boxed()
}

fn expression(text: &str) -> Rule<'_, Expr> {
    recursive(|expr| {
        let expr = expr.boxed();
        let literal = any()
            .filter(|it: &Token| matches!(it.kind, Kind::Number | Kind::Character | Kind::Text))
            .validate(|token, extra, errors| {
                literal::value(token, text).unwrap_or_else(|error| {
                    errors.emit(Rich::custom(extra.span(), error));
                    ExprKind::Invalid
                })
            });
        let call = name()
            .then(arguments(&expr).labelled(OPERATOR))
            .map(|(name, arguments)| ExprKind::Call(Call { name, arguments }));
        let element = name()
            .then(index(&expr).labelled(OPERATOR))
            .map(|(name, index)| ExprKind::Element(name, index.into()));
        let grouped = expr.delimited_by(is(Kind::Open(Round)), symbol(Kind::Close(Round), "`)`"));
        let atom = choice((
            literal,
            call,
            element,
            name().map(ExprKind::Name),
            grouped.map(|inner| inner.kind),
        ))
        .map_with(|kind, extra| Expr { kind, span: span(extra) })
        .labelled(VALUE);

        let tightest = Operator::Multiply.level();
        let not = prefix(tightest + 1, symbol(Kind::Not, VALUE), |_, operand: Expr, extra| Expr {
            kind: ExprKind::Not(operand.into()),
            span: span(extra),
        });
        let binary = |level| {
            let operator =
                select! { Token { kind: Kind::Operator(it), .. } if it.level() == level => it };
            infix(
                left(level),
                operator.labelled(OPERATOR),
                |left: Expr, operator, right: Expr, _| Expr {
                    span: left.span.to(right.span),
                    kind: ExprKind::Binary(operator, [left, right].into()),
                },
            )
        };
        atom.pratt((not, Vec::from_iter((0..=tightest).map(binary))))
    })
    .boxed()
}

fn index<'t>(expr: &Rule<'t, Expr>) -> Rule<'t, Expr> {
    expr.clone().delimited_by(is(Kind::Open(Square)), symbol(Kind::Close(Square), "`]`")).boxed()
}

fn arguments<'t>(expr: &Rule<'t, Expr>) -> Rule<'t, Vec<Expr>> {
    in_parentheses(expr.clone())
}

fn in_parentheses<'t, Item: 't>(item: Rule<'t, Item>) -> Rule<'t, Vec<Item>> {
    separated(item)
        .delimited_by(symbol(Kind::Open(Round), "`(`"), symbol(Kind::Close(Round), "`)`"))
        .boxed()
}

fn separated<'t, Item: 't>(item: Rule<'t, Item>) -> Rule<'t, Vec<Item>> {
    item.separated_by(symbol(Kind::Comma, "`,`")).allow_trailing().collect().boxed()
}

fn name<'t>() -> Rule<'t, Span> {
    symbol(Kind::Name, NAME).boxed()
}

/// A token that an error names if it is missing.
fn symbol<'t>(
    kind: Kind,
    label: &'static str,
) -> impl Parser<'t, &'t [Token], Span, Extra<'t>> + Clone {
    is(kind).labelled(label)
}

fn is<'t>(kind: Kind) -> impl Parser<'t, &'t [Token], Span, Extra<'t>> + Clone {
    select! { token @ Token { .. } if token.kind == kind => token.span }
}

/// The place in the text of what a rule has matched.
fn span<'t>(extra: &mut MapExtra<'t, '_, &'t [Token], Extra<'t>>) -> Span {
    let tokens = extra.slice();
    tokens[0].span.to(tokens[tokens.len() - 1].span)
}
