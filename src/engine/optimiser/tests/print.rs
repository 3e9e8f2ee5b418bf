//! The IR as text, in which `c1` is the cell at offset 1.

use crate::engine::bytecode::{Io, Scan};
use crate::engine::optimiser::{Ir, Node, Statement, Term, Value, Values};

/// One line for each statement.
pub(super) fn print(ir: &Ir) -> Vec<String> {
    ir.statements.iter().map(|each| statement(ir, each)).collect()
}

fn statement(ir: &Ir, statement: &Statement) -> String {
    match *statement {
        Statement::Add { cell, amount } => format!("c{cell} += {}", amount as i8),
        Statement::AddScaled { cell, from, factor } => {
            format!("c{cell} += {}*c{from}", factor as i8)
        }
        Statement::Clear { cell } => format!("c{cell} = 0"),
        Statement::Assign(ref block) => {
            let stores = block.stores().iter();
            let stores = stores.map(|it| format!("c{} = {}", it.cell, value(&ir.values, it.value)));
            stores.collect::<Vec<_>>().join(", ")
        }
        Statement::Io(Io::Read { cell }) => format!("read c{cell}"),
        Statement::Io(Io::Write { cell, plus: 0 }) => format!("write c{cell}"),
        Statement::Io(Io::Write { cell, plus }) => format!("write c{cell} + {plus}"),
        Statement::Io(Io::Print(byte)) => format!("write {byte}"),
        Statement::Shift(distance) => format!("shift {distance}"),
        Statement::Scan(Scan { cell, stride, adding: 0 }) => format!("scan c{cell} by {stride}"),
        Statement::Scan(Scan { cell, stride, adding }) => {
            format!("scan c{cell} by {stride} adding {}", adding as i8)
        }
        Statement::SaveBase => "save base".into(),
        Statement::RestoreBase => "restore base".into(),
        Statement::Guard(index) => {
            let checkpoint = ir.checkpoints[index as usize];
            let low = if checkpoint.tests_low { " low" } else { "" };
            format!("guard{low}{}", if checkpoint.tests_high { " high" } else { "" })
        }
        Statement::Open(opened, _) => match (opened.at_least_once, opened.at_most_once) {
            (false, false) => format!("while c{}", opened.cell),
            (false, true) => format!("if c{}", opened.cell),
            (true, false) => format!("do while c{}", opened.cell),
            (true, true) => "do".into(),
        },
        Statement::Close(_) => "end".into(),
    }
}

/// Numbers are shown as signed bytes.
fn value(values: &Values, Value { node, constant }: Value) -> String {
    let term = |Term { node, factor }| {
        let name = match *values.node(node) {
            Node::Cell(cell) => format!("c{cell}"),
            Node::Binary(operator, left, right) => {
                format!("{operator:?}({}, {})", value(values, left), value(values, right))
            }
            Node::Zero | Node::Sum(_) => unreachable!("a term is neither"),
        };
        match factor as i8 {
            1 => name,
            -1 => format!("-{name}"),
            factor => format!("{factor}*{name}"),
        }
    };
    let mut parts: Vec<_> = values.terms(node).into_iter().map(term).collect();
    if constant != 0 || parts.is_empty() {
        parts.push((constant as i8).to_string());
    }
    parts.join(" + ").replace("+ -", "- ")
}
