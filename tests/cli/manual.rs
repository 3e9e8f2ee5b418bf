//! The commands that the README, the manual and `--help` show.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

/// With the examples both in their folder and beside it, two photos, and `secret.png`.
fn workshop() -> Sandbox {
    let sandbox = Sandbox::new();
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples");
    let set_up = "cp examples/* . && boustro compile hello.bf --carrier photo.jpg -o secret.png";
    sandbox.shell(&format!("cp -R '{}' . && {set_up}", examples.display())).text();
    sandbox
}

/// The Markdown files directly in this folder of the repository.
fn pages(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "md")).collect()
}

/// A page's text outside its blocks of code.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor that GitHub gives to each heading of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&it| it.is_alphanumeric() || "-_".contains(it)).collect()
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let (mut followed, mut broken) = (0, Vec::new());
    for page in ["", "docs", "docs/internals"].into_iter().flat_map(pages) {
        let text: String = prose(&page).split('`').step_by(2).collect();
        let links = text.split("](").skip(1).chain(text.split("src=\"").skip(1));
        let links = links.map(|rest| rest.split([')', '"']).next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            if !target.exists() || !anchor.is_empty() && !anchors(&target).contains(&anchor.into())
            {
                broken.push(format!("{}: {link}", page.display()));
            }
            followed += 1;
        }
    }
    assert!(followed > 50 && broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_manual_is_short_enough_to_read() {
    let pages = pages("docs").into_iter().filter(|page| !page.ends_with("codes.md"));
    let words: usize =
        pages.map(|page| fs::read_to_string(page).unwrap().split_whitespace().count()).sum();
    assert!(words <= 12_000, "{words} words: cut some, or move them to `--help` or the internals");
}

#[test]
fn the_manual_shows_what_happens() {
    let pages = ["docs", "docs/internals"].into_iter().flat_map(pages);
    // The codes' examples, half of which must fail, are run with `explain`.
    let pages = pages.filter(|page| !page.ends_with("codes.md"));
    let mut tried = 0;
    for page in pages.chain([Path::new(env!("CARGO_MANIFEST_DIR")).join("README.md")]) {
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
        for flag in ["-h", "--help"] {
            let sandbox = workshop();
            let help = sandbox.run(&format!("{command}{flag}")).text();
            let examples = help.split_once("Examples:\n").unwrap().1.lines();
            for line in examples.take_while(|line| !line.is_empty()) {
                sandbox.shell(line).text();
            }
        }
    }
}

#[test]
fn short_help_fits_on_a_screen_and_points_to_the_rest() {
    let sandbox = Sandbox::new();
    for name in ["compile", "run", "decompile", "inspect", "check", "fmt"] {
        for columns in ["80", "100"] {
            let mut command = sandbox.command(&format!("{name} -h"));
            command.env("COLUMNS", columns);
            let help = crate::sandbox::Outcome::of(command, Vec::new()).text();
            assert!(help.lines().count() <= 45, "at {columns} columns:\n{help}");
            assert!(help.lines().last().unwrap().contains("--help"), "{help}");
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
