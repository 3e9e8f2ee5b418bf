//! What is wrong with a script, and where.

use boustro::{Format, Severity};

use crate::{output, parse};

fn report(text: &str, format: Format) -> String {
    parse(text).check(Severity::Hint).render(format)
}

/// Each mistake with the first line of each finding, and its help.
fn listing(mistakes: &[&str]) -> String {
    let entry = |text: &&str| {
        let found = parse(text).check(Severity::Hint);
        let helps = found.diagnostics().iter().map(|it| format!("  help: {}\n", it.help));
        let headings = report(text, Format::Short).replace("a.bfs:", "  ");
        let findings =
            headings.lines().zip(helps).map(|(heading, help)| format!("{heading}\n{help}"));
        format!("{text}\n{}\n", findings.collect::<String>())
    };
    mistakes.iter().map(entry).collect()
}

#[test]
fn the_habits_of_other_languages_get_advice() {
    insta::assert_snapshot!(listing(&[
        "let mut x = 1;",
        "var x = 1;\nprint(x);",
        "Let x = 1;",
        "def f(x):\n    return x;",
        "fn f(x: u8) -> u8 { return x; }",
        "fn f(x) { x * 2 }",
        "let x = read();\nx++;",
        "let x = read();\nif x = 1 { }",
        "let x = read();\nif (x) print(x);",
        "let x = read();\nif x { } elif x { }",
        "print(1 << 2);",
        "print(-1);",
        "print(1.5);",
        "for i in 0..=9 { print(i); }",
        "for (i = 0; i < 9; i += 1) { }",
        "loop { }",
        "while true { }",
        "/* note */\nprint(1);",
        "# note\nprint(1);",
        "print(“hi”);",
        "print('hi');",
        "print('é');",
        "print(\"a\\qb\");",
        "print(\"hi);",
        "println(\"hi\");",
        "print(\"n = \", 1);",
        "let größe = 1;",
        "let in = 1;",
        "let a = [1, 2];\na = [3, 4];",
        "let a = \"hi\";\nprint(a);",
        "let a = [1];\nprint(a.len());",
        "if read() == \"y\" { }",
        "print(1)\nprint(2)",
        "print(1",
    ]));
}

#[test]
fn what_cannot_mean_anything_is_an_error() {
    insta::assert_snapshot!(listing(&[
        "print(256); print(0x100); print(99999999999999999999999999999); print(12ab);",
        "let a = []; let b = [0; 0]; let c = \"\"; let n = 2; let d = [0; n];",
        "let x = 1; x[0] = 1; print(len(x)); print(len(\"hi\")); x = print(1);",
        "for i in 0..3 { i += 1; }",
        "fn f(a, a) { } fn f() { } fn print(x) { }",
        "break; continue; return 1; if 1 { fn f() { } f(); }",
        "while 1 { f(); } fn f() { break; }",
        "fn f() { print(x); } let x = 1; f();",
        "f(); let x = 1; fn f() { print(x); }",
        "{ let inner = 1; } print(inner); print(inner);",
        "fn f() { return 1; } let a = [1]; print(f); print(a(0));",
        "let a = [1, 2]; let i = read() % 3 + 2; a[i] = 1; a[2] += 1; print(a[0] / (len(a) - 2));",
    ]));
}

#[test]
fn a_report_has_every_fault_with_its_places() {
    let text = "\
fn even(n) { return n == 0 || odd(n - 1); }
fn odd(n) { return n != 0 && even(n - 1); }
let count = 300;
print(even(cuont, 1));
print(count +);
";
    insta::assert_snapshot!(report(text, Format::Human));
}

#[test]
fn a_lost_brace_is_found_by_the_indentation() {
    let text = "fn f(x) {\n    if x {\n        print(1);\n    print(2);\n}\nf(1);\n";
    assert_eq!(
        report(text, Format::Short),
        "a.bfs:2:10: error[unmatched-brace]: this `{` is never closed\n"
    );
    let text = "fn f(x) {\n    print(x);\n    }\n    print(2);\n}\nf(1);\n";
    assert_eq!(
        report(text, Format::Short),
        "a.bfs:3:5: error[unmatched-brace]: this `}` closes nothing\n"
    );
}

#[test]
fn lints_find_what_is_unused_or_unreachable() {
    let text = "\
fn idle(_meant) { }
fn sign(x, spare) {
    if x { return 1; } else { return 0; }
    print(1);
    print(2);
}
let written = 0;
written = sign(read(), 0);
while 1 { while 1 { break; } }
print(3);
";
    insta::assert_snapshot!(report(text, Format::Short));
    assert_eq!(report("while 1 { if read() { break; } } print(1);", Format::Short), "");
}

#[test]
fn a_fault_that_a_test_prevents_is_not_certain() {
    let text = "let a = [7]; fn get(i) { if i >= len(a) { return 0; } return a[i]; }
        let d = 0; print(get(5) + (d && 9 / d) + get(0));";
    assert_eq!(output(text, b""), [7]);
    let text = "let a = [7]; let c = read(); let ok = c < 1; if c >= 1 && ok { print(a[c]); }";
    assert!(report(text, Format::Short).contains("warning[bad-index]"));
    assert_eq!(output(text, b"x"), b"");
}

#[test]
fn a_fault_prints_its_line_and_stops_whatever_ends_the_lines() {
    for ending in ["\n", "\r\n", "\r"] {
        let blank = ending.repeat(1008);
        let text =
            format!("let a = [1, 2];{ending}print(9 / read());{blank}a[read()] = 5; print('!');");
        assert_eq!(output(&text, b"\0"), b"division by zero on line 2\n");
        assert_eq!(output(&text, b"\x01\x02"), b"\tindex out of range on line 1010\n");
        assert_eq!(output(&text, b"\x01\x01"), b"\t!");
    }
}
