//! `examples/plugins.rs`: the command line with a layout, a language and a backend from outside.

use std::path::{MAIN_SEPARATOR, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::sandbox::{GREETING, Outcome, Sandbox};

/// Cargo tells tests where binaries are, but not examples, and may not have built this one.
static EXAMPLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--offline", "--example", "plugins", "--message-format", "json"]);
    let output = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    messages.filter_map(|it| it.unwrap()["executable"].as_str().map(PathBuf::from)).last().unwrap()
});

fn plugins(sandbox: &Sandbox, line: &str, stdin: &str) -> Outcome {
    let mut command = Command::new(&*EXAMPLE);
    command.args(line.split(' ')).current_dir(sandbox.path(""));
    Outcome::of(command, stdin.into())
}

#[test]
fn the_spiral_is_ordinary_braincopter() {
    let sandbox = Sandbox::new();
    for size in [" --size 40x40", " --carrier photo.jpg", " --size 3x5 --grow", ""] {
        plugins(&sandbox, &format!("compile hello.bf --layout spiral -o s.png{size}"), "").text();
        assert_eq!(sandbox.run("run s.png").text(), GREETING, "{size}");
    }
    let map =
        plugins(&sandbox, "compile - --layout spiral --size 7x5 --emit unicode", &"+".repeat(22));
    assert_eq!(
        map.text(),
        "+ + + N + + ↲\n↲ + + N + ↲ +\n+ ↲ N ↳ _ + +\n+ ↲ + + + ↲ +\n↲ + + + + + ↲\n"
    );
}

#[test]
fn the_spiral_holds_exactly_what_it_claims() {
    let sandbox = Sandbox::new();
    for size in ["2x2", "3x3", "4x3", "3x8", "9x2", "8x8", "11x6"] {
        let line = format!("compile - --from bf --layout spiral --size {size} --emit unicode");
        let fill = |commands| plugins(&sandbox, &line, &"+".repeat(commands));
        let most = (0..).find(|&commands| fill(commands + 1).status != 0).unwrap();
        fill(most + 1).fails(1, &format!("holds only {most}"));
        assert_eq!(
            sandbox.pipe("decompile - --from arrows", fill(most).text()).text().trim(),
            "+".repeat(most)
        );
    }
}

#[test]
fn the_language_runs_compiles_and_has_its_own_diagnostic() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.say", "\u{feff}say hip\r\n\r\nSHOUT hooray")
        .write("b.SAY", "say hi\nyell no\n");
    assert_eq!(plugins(&sandbox, "run a.say", "").text(), "hip\nHOORAY\n");
    assert_eq!(plugins(&sandbox, "run a.say --times 2", "").text(), "hip\nhip\nHOORAY\nHOORAY\n");
    plugins(&sandbox, "run a.say --times few", "").fails(2, "--times <N>");
    plugins(&sandbox, "run hello.bf --times 2", "").fails(0, "`--times` is ignored");
    plugins(&sandbox, "compile a.say", "").text();
    assert_eq!(sandbox.run("run a.png").text(), "hip\nHOORAY\n");

    let found = plugins(&sandbox, "check . --format short", "");
    let line = format!(".{MAIN_SEPARATOR}b.SAY:2:1: error[unknown-verb]: this line has no verb\n");
    assert_eq!((found.status, found.stdout), (1, line.into()));
    assert!(plugins(&sandbox, "explain unknown-verb", "").text().contains("`shout`"));
    std::fs::create_dir(sandbox.path("empty")).unwrap();
    plugins(&sandbox, "check empty", "").fails(1, "`.say`");
}

#[test]
#[cfg(feature = "lsp")]
fn the_language_is_served_to_editors() {
    use serde_json::json;

    let document = json!({"uri": "file:///a.say", "languageId": "", "version": 1, "text": "yell"});
    let messages = [
        json!({"id": 1, "method": "initialize", "params": {}}),
        json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}),
        json!({"id": 2, "method": "shutdown"}),
    ];
    let framed = messages.map(|it| format!("Content-Length: {}\r\n\r\n{it}", it.to_string().len()));
    assert!(
        plugins(&Sandbox::new(), "lsp", &framed.concat())
            .text()
            .contains(r#""code":"unknown-verb""#)
    );
}

#[test]
fn the_backend_reads_the_carrier_and_the_path_and_owns_its_option() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", "+\n.");
    let line = "compile a.bf --carrier photo.png -o a.pixels --limit 2";
    plugins(&sandbox, &format!("{line} --deny-warnings"), "").fails(1, "warning[truncated-list]");
    assert!(!sandbox.path("a.pixels").exists());
    plugins(&sandbox, line, "").fails(0, "warning[truncated-list]");
    let expected = "0,0 #000000 holds Right, needs Increment for line 1\n1,0 #060000 holds Nop, needs Output for line 2\n";
    assert_eq!(sandbox.read("a.pixels"), expected.as_bytes());
    assert_eq!(plugins(&sandbox, &format!("{line} --allow truncated-list -q"), "").stderr, "");

    plugins(&sandbox, "compile a.bf --emit ascii --limit 2", "").fails(2, "`--emit pixels`");
    plugins(&sandbox, "compile a.bf --emit pixels --limit few", "").fails(2, "--limit <STEPS>");
}

#[test]
fn help_completions_and_the_man_page_follow_from_the_registry() {
    for line in ["compile --help", "completions zsh", "man"] {
        let text = plugins(&Sandbox::new(), line, "").text();
        for words in [
            "Inwards in rings",
            "Lines to say",
            "Say each line",
            "pixels along the path",
            "so many steps",
            "plugins",
        ] {
            assert!(text.contains(words), "{words} in {line}");
        }
    }
}
