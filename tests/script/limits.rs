//! Scripts at each limit, and far past it.

use boustro::{Format, Severity};

use crate::{module, output, parse};

fn nested(before: &str, inside: &str, after: &str, depth: usize) -> String {
    before.repeat(depth) + inside + &after.repeat(depth)
}

/// Each function calls the one before it this many times.
fn calls(functions: usize, times: usize) -> String {
    let function = |n| {
        format!("fn f{}(x) {{ return {}; }}\n", n + 1, vec![format!("f{n}(x)"); times].join(" + "))
    };
    format!(
        "fn f0(x) {{ return x; }}\n{}print(f{functions}(read()));",
        (0..functions).map(function).collect::<String>()
    )
}

#[test]
fn the_deepest_scripts_run_on_a_small_stack() {
    let arms = (0..2000).map(|n| format!("if x == {} {{ print({}); }} else ", n % 250 + 2, n % 7));
    let scripts = [
        format!("print({});", nested("(", "read()", ")", 62)),
        format!("let a = [1, 1]; print({});", nested("a[", "read()", "]", 62)),
        format!("let x = read(); {}", nested("if x { ", "print(x);", "}", 63)),
        format!("let x = read(); {}", nested("while x { ", "print(x); x = 0;", "}", 63)),
        format!("let n = 0; {} print(n);", nested("for i in 0..1 { ", "n += 1;", "}", 64)),
        format!("print({}read());", "!".repeat(250)),
        format!("let x = read(); print(x{});", " * x".repeat(250)),
        format!("let x = read(); print(x{});", " && x".repeat(250)),
        format!("let x = read(); {}{{ print(x); }}", arms.collect::<String>()),
        calls(120, 1),
    ];
    let run = move || {
        for script in scripts {
            assert_eq!(output(&script, &[1]), [1], "{script}");
            assert!(module(&script).debug(Default::default()).is_ok());
            assert!(module(&script).format().is_some());
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_script_past_a_limit_gets_one_error() {
    for (script, limit) in [
        (" ".repeat(5 << 20), "4,194,304 bytes"),
        (nested("(", "", ")", 1_000_000), "64 nested brackets"),
        (nested("{", "", "}", 65), "64 nested brackets"),
        ("{)".repeat(1_000_000), "64 nested brackets"),
        (format!("print({}1);", "!".repeat(1_000_000)), "256 nested blocks"),
        (format!("print(1{});", "+1".repeat(1_000_000)), "256 nested blocks"),
        (
            format!("print({});", nested("(", "1", &format!("{})", "+1".repeat(200)), 60)),
            "256 nested blocks",
        ),
        (calls(20_000, 1), "256 nested blocks"),
        (calls(60, 2), "1,000,000 operations"),
        (
            format!("fn f() {{ print(\"{}\"); }} f(); f();", "a".repeat(600_000)),
            "1,000,000 operations",
        ),
        ("let a = [0; 255];".repeat(48), "12,000 bytes of variables"),
    ] {
        let report = parse(&script).check(Severity::Error).render(Format::Short);
        assert!(report.lines().count() == 1 && report.contains(limit), "{limit}: {report}");
    }
}

#[test]
fn a_script_whose_walks_are_too_long_is_refused() {
    let arrays = (0..40).map(|n| format!("let a{n} = [0; 255];\n"));
    let uses =
        (0..4000).map(|n| format!("a{}[read() % 9] = a{}[read() % 9];\n", n % 40, n * 7 % 40));
    let error = module(&arrays.chain(uses).collect::<String>()).program().unwrap_err();
    assert!(error.to_string().contains("16,000,000 commands"), "{error}");
}

#[test]
fn a_script_that_is_too_much_to_analyse_still_runs() {
    let variables: String = (0..10_000).map(|n| format!("let v{n} = 0;")).collect();
    let tests = "if x == 9 { x = 1; }".repeat(60_000);
    let text =
        format!("{variables} let x = read(); while read() {{ {tests} }} print(x); print(1 / v0);");
    assert_eq!(output(&text, &[9, 1]), b"\x01division by zero on line 1\n");
}
