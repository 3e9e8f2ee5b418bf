//! The wording of what name resolution finds.

use boustro::wording::{clipped, nearest, pluralised};
use boustro::{Code, Diagnostic, Severity, Span};

use super::super::syntax::ast::{Block, Call, Expr, ExprKind, Operator, StatementKind};
use super::names::{Builtin, Definition, Role};

pub(super) const UNKNOWN_NAME: Code = Code("unknown-name");
const WRONG_KIND: Code = Code("wrong-kind");

fn quoted(name: Span, text: &str) -> String {
    format!("`{}`", clipped(&text[name.range()]))
}

/// `known` has the variables in scope, and then the functions.
pub(super) fn unknown(
    name: Span,
    is_called: bool,
    mut known: [Vec<&str>; 2],
    script: &Block,
    text: &str,
) -> Diagnostic {
    known[1].sort_unstable();
    let (written, shown) = (&text[name.range()], quoted(name, text));
    let (alike, others) = (&known[usize::from(is_called)], &known[usize::from(!is_called)]);
    let message =
        format!("there is no {} {shown} here", if is_called { "function" } else { "variable" });
    let found =
        |help: &str| Diagnostic::new(UNKNOWN_NAME, message, help).with_label(name, "not found");
    let change = |found: Diagnostic, meant: &str| {
        found.with_fix(format!("Change to `{meant}`"), name, meant)
    };
    let declared_later = script.iter().find_map(|statement| match statement.kind {
        StatementKind::Let(later, _) if !is_called && &text[later.range()] == written => {
            Some(later)
        }
        _ => None,
    });
    let meant = nearest(
        written,
        alike.iter().rev().copied(),
        written.len().div_ceil(3).min(written.len() - 1).min(3),
    );
    match (written, declared_later, meant) {
        (_, Some(later), _) => {
            found("move its `let` above this, and above any function that uses it")
                .with_label(later, "it is declared only here")
        }
        _ if others.contains(&written) && is_called => {
            found("it is a variable; an element is written `a[i]`")
        }
        _ if others.contains(&written) => {
            found(&format!("it is a function, so call it: `{written}()`"))
        }
        ("true", ..) => change(found("true is `1`"), "1"),
        ("false", ..) => change(found("false is `0`"), "0"),
        (.., Some(meant)) => change(found(&format!("did you mean `{meant}`?")), meant),
        _ if is_called => {
            found("define it with `fn`; `print`, `print_number`, `read` and `len` are built in")
        }
        _ => found("declare it with `let`; a variable lasts to the end of its block"),
    }
}

/// There is no `first` for the name of a built-in function.
pub(super) fn duplicate(name: Span, first: Option<Span>, text: &str) -> Diagnostic {
    let problem = if first.is_some() { "is defined twice" } else { "is built in" };
    let message = format!("{} {problem}", quoted(name, text));
    let found = Diagnostic::new(Code("duplicate-name"), message, "choose another name")
        .with_label(name, "this name is taken");
    first
        .into_iter()
        .fold(found, |found, first| found.with_label(first, "it is first defined here"))
}

pub(super) fn variable(
    name: Span,
    definition: &Definition,
    wants_array: bool,
    text: &str,
) -> Diagnostic {
    let shown = quoted(name, text);
    let (message, label, help) = match definition.role {
        Role::Array(_) => (
            format!("{shown} is an array, not a byte"),
            "a byte is needed here",
            "print or compare its elements one at a time, with `for i in 0..len(a)`; a function takes no array, but sees one that is declared above it",
        ),
        _ if wants_array => (
            format!("{shown} is a byte, not an array"),
            "an array is needed here",
            "an array is made as in `let a = [0; 8];`",
        ),
        _ => (
            format!("{shown} counts a `for` loop, so it cannot be assigned"),
            "it is assigned here",
            "copy it with `let`, or use a `while` loop",
        ),
    };
    Diagnostic::new(WRONG_KIND, message, help)
        .with_label(name, label)
        .with_label(definition.name, "it is declared here")
}

pub(super) fn text_as_byte(span: Span, bytes: &[u8]) -> Diagnostic {
    let help = "only `print` and `let` take a text; a character has single quotes, as in `'A'`";
    let found = Diagnostic::new(WRONG_KIND, "a text is not a byte", help)
        .with_label(span, "a byte is needed here");
    match bytes {
        [byte] => found.with_fix("Make it a character", span, format!("'{}'", byte.escape_ascii())),
        _ => found,
    }
}

/// There is no `length` if it is not a constant.
pub(super) fn array_length(length: Option<usize>, span: Span) -> Diagnostic {
    let (message, label) = match length {
        Some(length) => (
            "an array has from 1 to 255 bytes",
            format!("this makes {}", pluralised(length as u64, "byte")),
        ),
        None => ("an array's length must be a number or `len(a)`", "this is neither".into()),
    };
    let help =
        "write the most that it must hold, as in `[0; 64]`; `print` takes a text of any length";
    Diagnostic::new(Code("array-length"), message, help).with_label(span, label)
}

fn argument_count(
    Call { name, arguments }: &Call,
    wanted: usize,
    help: &str,
    text: &str,
) -> Option<Diagnostic> {
    (arguments.len() != wanted).then(|| {
        let [wanted, given] = [wanted, arguments.len()].map(|it| pluralised(it as u64, "argument"));
        let message = format!("{} takes {wanted}", quoted(*name, text));
        Diagnostic::new(Code("argument-count"), message, help)
            .with_label(*name, format!("it is given {given}"))
    })
}

pub(super) fn builtin_call(
    call: &Call,
    builtin: Builtin,
    wants_value: bool,
    text: &str,
) -> Option<Diagnostic> {
    let wrong = |problem, span, label| {
        let message = format!("`{}` {problem}", builtin.name());
        Some(Diagnostic::new(WRONG_KIND, message, builtin.summary()).with_label(span, label))
    };
    argument_count(call, builtin.parameters(), builtin.summary(), text).or_else(|| match builtin {
        Builtin::Print | Builtin::PrintNumber if wants_value => {
            wrong("gives no value", call.name, "a byte is needed here")
        }
        Builtin::Len if !matches!(call.arguments[0].kind, ExprKind::Name(_)) => {
            wrong("takes the name of an array", call.arguments[0].span, "this is not a name")
        }
        _ => None,
    })
}

pub(super) fn call(
    call: &Call,
    callee: &Definition,
    wants_value: bool,
    text: &str,
) -> Option<Diagnostic> {
    let Role::Function { parameters, has_value } = callee.role else { return None };
    let no_value = || {
        let message = format!("{} returns no value, so this is always 0", quoted(call.name, text));
        let found = Diagnostic::new(
            Code("no-value"),
            message,
            "give the function a `return` with its result",
        );
        found.with_severity(Severity::Warning).with_label(call.name, "its value is used here")
    };
    argument_count(call, parameters, "give one byte for each parameter", text)
        .or_else(|| (wants_value && !has_value).then(no_value))
        .map(|found| found.with_label(callee.name, "it is defined here"))
}

pub(super) fn chained_comparison(
    operator: Operator,
    [left, right]: &[Expr; 2],
) -> Option<Diagnostic> {
    let ExprKind::Binary(first, inner) = &left.kind else { return None };
    let has_parentheses = left.span.start < inner[0].span.start;
    (operator.is_comparison() && first.is_comparison() && !has_parentheses).then(|| {
        let help = "write `a < b && b < c`, or add parentheses if this is meant";
        Diagnostic::new(
            Code("chained-comparison"),
            "this compares the result of a comparison",
            help,
        )
        .with_severity(Severity::Warning)
        .with_label(left.span, "this is 1 or 0")
        .with_label(right.span, "which is compared with this")
    })
}
