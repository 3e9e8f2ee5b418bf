//! What reaches the terminal.

use crate::sandbox::{Outcome, Sandbox};

/// Runs a command as if its standard error were a terminal that shows colour.
fn forced(sandbox: &Sandbox, line: &str, no_color: &str) -> Outcome {
    let mut command = sandbox.command(line);
    command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color);
    Outcome::of(command, Vec::new())
}

#[test]
fn a_usage_error_shows_control_characters_as_symbols() {
    let sandbox = Sandbox::new();
    for line in [
        "@",
        "run --@",
        "run hello.bf @",
        "run hello.bf --eof @",
        "run hello.bf --max-steps @",
        "check hello.bf --size=@",
        "compile hello.bf --force=@",
    ] {
        let outcome = forced(&sandbox, &line.replace('@', "a\x1b[2J\nb"), "");
        outcome.fails(2, "a␛[2J␊b");
        assert!(!outcome.stderr.contains("\x1b[2J"), "{outcome:?}");
    }
}

#[test]
fn colour_can_be_forced_on_diagnostics() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bf", "]");
    let is_coloured = |line, no_color| forced(&sandbox, line, no_color).stderr.contains('\x1b');
    assert!(is_coloured("check a.bf", ""));
    assert!(!is_coloured("check a.bf", "1"));
    assert!(!is_coloured("run a.bf --format json", ""));
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn a_compile_on_a_terminal_needs_no_thread_for_its_progress() {
    // No system has room for such a stack. util-linux's `script` gives the terminal.
    let script = r#"export BOUSTRO="$0" RUST_MIN_STACK=1000000000000000000
        script -qec '"$BOUSTRO" compile hello.bf -o a.bf' /dev/null"#;
    assert!(Sandbox::new().shell(script).text().contains("wrote a.bf"));
}

/// What a terminal is sent. util-linux's `script` gives one.
#[cfg(target_os = "linux")]
fn on_terminal(sandbox: &Sandbox, line: &str) -> String {
    sandbox.shell(&format!("script -qec 'boustro {line}' /dev/null")).text()
}

#[test]
#[cfg(target_os = "linux")]
fn a_note_cannot_command_the_terminal_and_a_program_can_only_draw() {
    let (sandbox, codes) = (Sandbox::new(), "\x1b]0;title\x07\x1b]52;c;aGk=\x07\x1b[6n\x1b[2Jhi");
    sandbox.write("note", codes).run("compile --message-file note -o note.png").text();
    sandbox.write("cat.bf", ",[.,]");
    assert_eq!(on_terminal(&sandbox, "run note.png"), "␛]0;title␇␛]52;c;aGk=␇␛[6n␛[2Jhi");
    assert_eq!(
        on_terminal(&sandbox, "run cat.bf --eof zero < note"),
        "␛]0;title\x07␛]52;c;aGk=\x07␛[6n\x1b[2Jhi"
    );
    assert_eq!(sandbox.run("run note.png").text(), codes);
    on_terminal(&sandbox, "run note.png -o saved");
    assert_eq!(sandbox.read("saved"), codes.as_bytes());
}
