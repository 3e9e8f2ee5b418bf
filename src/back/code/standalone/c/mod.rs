//! The `c` backend: one C99 file.
//!
//! No function in the file is `static`. A C compiler would inline each function that is called
//! once, and so undo the [outlining](super::outline).

mod expression;

use std::io::Write;

use boustro::optimiser::{Action, Ir, Statement};
use boustro::{Emitted, Eof, Error, Job, TapeRule};

use super::outline::{Function, Item};
use super::{OPTIONS, Outlined};
use crate::back::Described;
use crate::back::code::positions::{Positions, commented};
use crate::back::stamp::{self, Stamped};
use expression::expression;

/// The names that `runtime.c` defines for some programs only. A paragraph that holds such a name is
/// left out unless the program uses the name.
const OPTIONAL: [&str; 8] =
    ["grow(", "underflow(", "input(", "output(", "PRINT(", "WHILE", "smaller(", "quotient("];

pub(in super::super) static BACKEND: Described = Described {
    extensions: &["c"],
    options: OPTIONS,
    wrote: stamp::is_on,
    ..Described::new("c", "The optimised program in C99", emit)
};

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    let (program, mut positions) = (Outlined::of(job)?, Positions::new(job)?);
    let mut code = String::new();
    for (index, body) in program.functions.iter().enumerate() {
        let is_last = index + 1 == program.functions.len();
        let name = if is_last { "program".into() } else { format!("part{index}") };
        code += &function(&name, body, &mut positions);
    }

    let mut out = Stamped::new(out);
    writeln!(out, "// {}, compiled by boustro.", string(job.source().name.as_bytes()))?;
    writeln!(out, "{}", header(&program))?;
    for paragraph in include_str!("runtime.c").split("\n\n") {
        if OPTIONAL.iter().all(|name| !paragraph.contains(name) || code.contains(name)) {
            writeln!(out, "{}\n", paragraph.trim_end())?;
        }
    }
    write!(out, "{code}{}", include_str!("main.c"))?;
    out.stamp(b"\n// ", b"\n")?;
    Ok(Emitted::default())
}

fn header(program: &Outlined) -> String {
    let bytes = program.options.cell_bits.bytes();
    let at_eof = match program.eof {
        Eof::Zero => "0",
        Eof::Max => "(cell)-1",
        _ => "*to",
    };
    let includes = ["stddef", "stdint", "stdio", "stdlib", "string"];
    format!(
        "\n{}\ntypedef uint{}_t cell;\n\n#define MARGIN {}\n#define MOST_CELLS {}\n#define PAST_LIMIT \"{}\"\n#define AT_EOF {at_eof}\n",
        includes.map(|name| format!("#include <{name}.h>\n")).concat(),
        8 * bytes,
        Ir::MARGIN,
        TapeRule::MOST_BYTES / bytes,
        TapeRule::limit_message(),
    )
}

fn function(name: &str, function: &Function, positions: &mut Positions<'_>) -> String {
    let mut code = format!("cell *{name}(cell *p) {{\n");
    let temporaries: Vec<_> = (0..function.temporaries()).map(|it| format!("t{it}")).collect();
    if !temporaries.is_empty() {
        code += &format!("    cell {};\n", temporaries.join(", "));
    }
    let mut depth = 1;
    for line in &function.lines {
        let (text, mut position) = match line {
            Item::Call(index) => (format!("p = part{index}(p);"), String::new()),
            Item::Statement(it) => (statement(it, positions), positions.next(it)),
        };
        for text in text.lines() {
            depth -= usize::from(text == "}");
            code += &commented(&("    ".repeat(depth) + text), "//", &position);
            code.push('\n');
            depth += usize::from(text.ends_with('{'));
            position.clear();
        }
    }
    code + "    return p;\n}\n\n"
}

/// Bounds checks use differences, since a pointer past the tape's margins would be undefined.
fn statement(statement: &Statement, positions: &Positions<'_>) -> String {
    match statement.action {
        Action::Assign(variable, ref value) => format!("{variable} = {};", expression(value)),
        Action::Add(cell, ref amount) => format!("p[{cell}] += {};", expression(amount)),
        Action::Subtract(cell, ref amount) => format!("p[{cell}] -= {};", expression(amount)),
        Action::Read(cell) => format!("input(&p[{cell}]);"),
        Action::Write(ref value) => format!("output({});", expression(value)),
        Action::Print(ref bytes) => format!("PRINT({});", string(bytes)),
        Action::Move(_) => format!("{};", statement.action),
        Action::Scan { cell, adding: 0, stride } => {
            format!("while (p[{cell}]) {};", Action::Move(stride))
        }
        Action::Scan { cell, adding, stride } => {
            format!("for (; p[{cell}]; {}) p[{cell}] += {adding};", Action::Move(stride))
        }
        Action::If(cell) => format!("if (p[{cell}]) {{"),
        Action::While(cell) => format!("WHILE (p[{cell}]) {{"),
        Action::Do => "for (;;) {".into(),
        Action::EndIf | Action::EndWhile(_) => "}".into(),
        Action::EndDo(cell) => format!("if (!p[{cell}]) break;\n}}"),
        Action::Check(cell) => {
            format!(
                "if (origin - p > {cell}) underflow(\"{}\");",
                positions.of(&statement.commands)
            )
        }
        Action::Clamp(cell) => format!("if (origin - p > {cell}) p += origin - p - {cell};"),
        Action::Guard { low, high } => {
            let low = low.map(|cell| format!("if (start - p > {cell}) p = grow(p, {cell});\n"));
            let high = high.map(|cell| format!("if (end - p <= {cell}) p = grow(p, {cell});\n"));
            low.into_iter().chain(high).collect()
        }
    }
}

/// A literal in printable ASCII. An octal escape ends after three digits, which a hexadecimal
/// escape would not, and two question marks in a row could start a trigraph.
fn string(bytes: &[u8]) -> String {
    let mut literal = String::from('"');
    for &byte in bytes {
        match byte {
            b'?' if literal.ends_with('?') => literal += "\\?",
            b'"' | b'\\' | b'\n' | b'\t' | b'\r' => {
                literal.extend(byte.escape_ascii().map(char::from))
            }
            b' '..=b'~' => literal.push(byte.into()),
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal + "\""
}
