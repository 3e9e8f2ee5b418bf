//! The commands that the README, the manual and `--help` show.

use std::fs;
use std::path::Path;

use crate::sandbox::Sandbox;

/// With the examples both in their folder and beside it, two photos, and `secret.png`.
fn workshop() -> Sandbox {
    let sandbox = Sandbox::new();
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let set_up = "cp examples/* . && boustro compile hello.bf --carrier photo.jpg -o secret.png";
    sandbox.shell(&format!("cp -R '{}' . && {set_up}", examples.display())).text();
    sandbox
}

#[test]
fn the_manual_shows_what_happens() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    // The codes' examples, half of which must fail, are run with `explain`.
    let pages =
        pages.filter(|page| page.extension().unwrap() == "md" && !page.ends_with("codes.md"));
    let mut tried = 0;
    for page in pages.chain([root.join("README.md")]) {
        let (sandbox, text) = (workshop(), fs::read_to_string(&page).unwrap());
        for block in text.split("```").skip(1).step_by(2) {
            let scripts = block.strip_prefix("sh\n").into_iter().flat_map(str::lines);
            for line in scripts.filter(|line| line.starts_with("boustro ")) {
                let outcome = sandbox.shell(line);
                assert_eq!(outcome.status, 0, "{}: {line}\n{}", page.display(), outcome.stderr);
                tried += 1;
            }
            for exchange in block.strip_prefix("console").unwrap_or_default().split("\n$ ").skip(1)
            {
                let (line, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
                if line.contains("--emit asm") && boustro::backend("asm").is_none() {
                    continue;
                }
                let shown =
                    String::from_utf8(sandbox.shell(&format!("exec 2>&1\n{line}")).stdout).unwrap();
                assert_eq!(shown.trim_end(), expected.trim_end(), "{}: {line}", page.display());
                tried += 1;
            }
        }
    }
    assert!(tried > 15);
}

#[test]
fn the_examples_in_help_work() {
    for command in ["", "compile ", "run ", "decompile ", "inspect ", "check ", "fmt ", "explain "]
    {
        let sandbox = workshop();
        let help = sandbox.run(&format!("{command}--help")).text();
        for line in help.split_once("Examples:\n").unwrap().1.lines() {
            sandbox.shell(line).text();
        }
    }
}

#[test]
fn completions_and_the_man_page_know_the_registries() {
    let sandbox = Sandbox::new();
    for line in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = sandbox.run(line).text();
        assert!(["brainloller", "wander", "maze"].iter().all(|word| text.contains(word)), "{line}");
    }
}

#[test]
#[cfg(all(feature = "asm", feature = "dap", feature = "lsp", target_arch = "x86_64"))]
fn every_commands_help_is_as_it_was_reviewed() {
    let help = |line: &str| {
        let mut command = Sandbox::new().command(line);
        command.current_dir(".").env("COLUMNS", "100");
        crate::sandbox::Outcome::of(command, Vec::new()).text()
    };
    let overview = help("--help");
    insta::assert_snapshot!("help", overview);
    let commands =
        overview.split("Commands:\n").nth(1).unwrap().lines().take_while(|it| !it.is_empty());
    for name in commands.filter_map(|line| line.get(2..)?.split(' ').next()) {
        if !["", "help"].contains(&name) {
            insta::assert_snapshot!(format!("help-{name}"), help(&format!("{name} --help")));
        }
    }
}
