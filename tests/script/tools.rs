//! Operators on every pair of bytes, and what the shared tools make of a script.

use boustro::debugger::{Direction, Motion};
use boustro::{Command, Input, Module};

use crate::{module, output, parse};

#[test]
fn each_operator_is_right_for_every_pair_of_bytes() {
    type Apply = fn(u8, u8) -> Option<u8>;
    let operators: [(&str, Apply); 10] = [
        ("*", |a, b| Some(a.wrapping_mul(b))),
        ("/", u8::checked_div),
        ("%", u8::checked_rem),
        ("&", |a, b| Some(a & b)),
        ("^", |a, b| Some(a ^ b)),
        ("|", |a, b| Some(a | b)),
        ("<", |a, b| Some((a < b).into())),
        ("<=", |a, b| Some((a <= b).into())),
        (">", |a, b| Some((a > b).into())),
        (">=", |a, b| Some((a >= b).into())),
    ];
    for (operator, apply) in operators {
        let pairs = (0..=u16::MAX)
            .map(u16::to_be_bytes)
            .filter_map(|[a, b]| Some(([1, a, b], apply(a, b)?)));
        let (input, expected): (Vec<_>, Vec<_>) = pairs.unzip();
        let text = format!("while read() {{ print(read() {operator} read()); }}");
        assert!(output(&text, input.as_flattened()) == expected, "{operator}");
    }
}

#[test]
fn every_number_is_printed_and_every_element_of_the_longest_array_is_reached() {
    let input = Vec::from_iter((0..=255).flat_map(|byte| [1, byte]));
    let expected: String = (0..=255).map(|number| number.to_string()).collect();
    assert_eq!(output("while read() { print_number(read()); }", &input), expected.as_bytes());

    let text =
        "let a = [9; 255]; for i in 1..255 { a[i] += a[i - 1]; } for i in 0..255 { print(a[i]); }";
    assert_eq!(output(text, b""), Vec::from_iter((1..=255).map(|it: u8| it.wrapping_mul(9))));
}

#[test]
fn each_command_comes_from_its_part_of_the_script() {
    let text = "fn show(x) { print(x); }\nlet a = read();\nshow(a + 1);\nwhile a { a -= 1; }";
    let program = module(text).program().unwrap();
    let origins = |wanted| {
        let indices = (0..program.ops().len()).filter(|&at| program.ops()[at] == wanted);
        Vec::from_iter(indices.map(|at| &text[program.origin(at).range()]))
    };
    assert_eq!(
        (origins(Command::Input), origins(Command::Output)),
        (vec!["read()"], vec!["print(x);"])
    );
    assert_eq!(origins(Command::Close).last(), Some(&"while a"));
}

fn hover(text: &str, part: &str) -> String {
    parse(text).assistant().unwrap().hover(text, text.find(part).unwrap() as u32).unwrap().1
}

#[test]
fn a_hover_names_the_cell_that_holds_the_variable() {
    let text = "let list = [3, 4, 5]; let x = read(); let known = 2; list[x % 3] = x; print(x + known); print(x);";
    let numbers = |part| {
        let line = hover(text, part).lines().next().unwrap().to_owned();
        Vec::from_iter(line.split([' ', '.']).filter_map(|it| it.parse::<i64>().ok()))
    };
    let bf: String = module(text).program().unwrap().ops().iter().map(|it| it.symbol()).collect();
    let mut session =
        Module::read(Input::from_bytes("a.bf", bf)).unwrap().debug(Default::default()).unwrap();
    session.give_input(b"d");
    session.go(Direction::Forwards, Motion::Continue);
    let (&[cell], &[3, first, last]) = (&numbers("x =")[..], &numbers("list")[..]) else {
        panic!()
    };
    assert_eq!(
        [cell, first, first.midpoint(last), last].map(|it| session.cell(it)),
        [100, 3, 100, 5]
    );
    assert!(hover(text, "known").starts_with("`known` is a byte, which needs no cell."));
}

#[test]
fn the_costs_of_the_statements_add_up_to_the_program() {
    let text = "fn f(x) { print_number(x); }\nlet a = read();\nif a { f(a); f(a + 1); }\nwhile read() { print(\"hi\"); }";
    let cost = |part| hover(text, part).split("**").nth(1).unwrap().parse::<usize>().unwrap();
    assert_eq!(
        cost("let") + cost("if") + cost("while"),
        module(text).program().unwrap().ops().len()
    );
    assert!(
        cost("if") > cost("print_number") && hover(text, "print_number").ends_with("in 2 copies.")
    );
    assert_eq!(
        hover(text, "f("),
        format!("`fn f(x)` takes {} commands in all.", cost("print_number"))
    );
}

#[test]
fn formatting_keeps_lines_and_comments() {
    let text = "fn f( a,b )\n{\n// why\nif a&&\n!b{return[ 0 ] ;}else{\nlet t=[1,\n2,\n]; // two\n}\n\n\n}\n// fmt: off\nf( 1,2 );";
    let expected = "fn f(a, b)\n{\n    // why\n    if a &&\n        !b { return 0; } else {\n        let t = [1,\n            2,\n        ]; // two\n    }\n\n}\n// fmt: off\nf( 1,2 );";
    let formatted = parse(&text.replace("[ 0 ]", "  0")).format().unwrap();
    assert_eq!(formatted, expected);
    assert_eq!(parse(&formatted).format().unwrap(), expected);

    let long_test = "while read() &&\n    read() {\n    print(2);\n}\n";
    assert_eq!(parse(&long_test.replace("    ", "")).format().unwrap(), long_test);
}

#[test]
fn a_script_is_known_by_its_content() {
    let language = |text: &str| {
        Module::read(Input::from_bytes("found.txt", text)).ok().map(|it| it.language.name)
    };
    for script in [
        include_str!("../../examples/lock.bfs"),
        include_str!("../../examples/triangle.bfs"),
        "print(\"Hi.\");",
    ] {
        assert_eq!(language(script), Some("script"));
    }
    assert_eq!(language("for a start\n++++++++[>++++++++<-]>+.+.+."), Some("bf"));
    assert_eq!(language("let us meet at noon; bring the key"), None);
}

#[test]
fn the_manuals_listings_run() {
    let blocks = include_str!("../../docs/languages.md").split("```bfs\n").skip(1);
    let outputs = blocks.map(|block| output(block.split("```").next().unwrap(), b"207\r\n"));
    assert_eq!(Vec::from_iter(outputs), [&b"oddAda3"[..], b"207"]);
}
