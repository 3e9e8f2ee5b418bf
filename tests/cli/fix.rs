//! `check --fix`

use crate::sandbox::Sandbox;

const TEXTS: &str = "hexaflexaperplexia flexagationdevices";

fn fixed(name: &str, text: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, text).run(&format!("check --fix {name}"));
    String::from_utf8(sandbox.read(name)).unwrap()
}

#[test]
fn a_fix_with_one_meaning_is_applied() {
    let faces = r#"faces "A" "it’s" "C" "D" "E" "F""#;
    for (name, wrong, right) in [
        ("a.flex", "face “A” “it’s” “C” 'D' \"E” “F”".to_owned(), faces.to_owned()),
        ("a.flex", format!("{TEXTS} [Rigth, UpDown ↓↑]"), format!("{TEXTS} [Right, Up Down DU]")),
        ("a.flex", format!("{TEXTS} [R, U # up"), format!("{TEXTS} [R, U] # up")),
        ("a.arrows", "+ ↓\r\n↓ ←\r\n. _".into(), "+ v\r\nv {\r\n. _".into()),
        ("a.bf", "\u{feff}+>+-<+-+ keep\r\n.".into(), "\u{feff}++ keep\r\n.".into()),
        ("a.bf", "+>+-".repeat(3000), "+>".repeat(3000)),
    ] {
        assert_eq!(fixed(name, &wrong), right);
    }
}

#[test]
fn a_guess_or_a_change_of_meaning_is_left_and_listed() {
    let sandbox = Sandbox::new();
    let note = sandbox.run("compile --message hi --emit bf -o -").text();
    for (name, text) in [
        ("a.bf", "+[>+<-"),
        ("a.bf", "+<>."),
        ("a.bf", "Add one, then print +."),
        ("a.bf", ",[.,]!1 +- 2"),
        ("a.bf", "fmt: off\n++-."),
        ("a.bf", &note),
        ("a.flex", &format!("{TEXTS} RUL")),
        ("a.flex", &format!("{TEXTS} R ight")),
        ("a.flex", &format!("{TEXTS} Dow n")),
        ("a.flex", &format!("flex {TEXTS} [R, U\nDawn")),
        ("a.flex", &format!("{TEXTS} [R,\n  U]")),
        ("a.flex", &format!("{TEXTS} [(R U")),
        ("a.bf", "+-#!++.\n+."),
        ("a.bf", "#+-!++.\n+."),
        ("a.bf", "+++. 5 +- 2"),
        ("a.arrows", "+ → ↓\n. . ←"),
        ("a.maze", "###\n#."),
    ] {
        assert_eq!(fixed(name, text), text);
    }
    let listed = sandbox.write("a.bf", "++-<>.").run("check a.bf --fix").stderr;
    assert!(
        listed.ends_with("a.bf: applied 1 fix, and left these to you:\n  1:2: Remove them\n"),
        "{listed}"
    );
    sandbox.write("a.bf", "++-.").run("check a.bf").fails(0, "`--fix` would apply 1 fix");
    sandbox.run("check a.bf --fix --allow cancelling-pair").text();
    assert_eq!(sandbox.read("a.bf"), b"++-.");
}

#[test]
fn what_fmt_leaves_alone_is_left_alone() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("src")).unwrap();
    sandbox.write("notes.txt", "++-.>+++[->+<]>.").write("src/quine.bf", "++-.");
    sandbox.write("old.bf", b"caf\xe9 ++-.");
    let before = sandbox.files();
    for input in ["notes.txt", "src", "old.bf"] {
        sandbox.run(&format!("check --fix {input}")).fails(0, "warning[left-alone]");
    }
    assert!(sandbox.files() == before && sandbox.read("src/quine.bf") == b"++-.");
}

#[test]
fn a_pipe_is_fixed_on_standard_output() {
    let outcome = Sandbox::new().pipe("check - --fix --from bf --walls 1 --format short", "++-<>.");
    outcome.fails(0, "<stdin>:1:2: hint[cancelling-pair]");
    assert_eq!(outcome.text(), "+<>.");
}

#[test]
fn no_fix_changes_what_a_program_does_on_any_tape() {
    let sandbox = Sandbox::new();
    let pieces = ["+-", "<>", "><", "<+->", ">-+<", "+.", ">", "<", "[-+-]", "-"];
    let mut changed = 0;
    for seed in 1..40_usize {
        let text: String =
            (1..9).map(|place| pieces[seed * place * (seed + place) / 3 % 10]).collect();
        sandbox.write("old.bf", &text).write("new.bf", &text).run("check --fix new.bf").text();
        changed += usize::from(sandbox.read("new.bf") != text.as_bytes());
        for tape in ["grow", "clamp", "strict"] {
            let [old, new] =
                ["old", "new"].map(|it| sandbox.run(&format!("run {it}.bf --tape {tape}")));
            assert_eq!((old.status, old.stdout), (new.status, new.stdout), "{text} {tape}");
        }
    }
    assert!(changed > 20);
}
