//! `compile --encrypt` and `run --decrypt`.

use std::io::Read;

use serde_json::Value;

use crate::sandbox::Sandbox;

const NOTE: &str = "the café, at nine";
const PASSPHRASE: &str = "five pläin words go here";
const ENCRYPT: &str = "compile --message-file note --encrypt --passphrase-file key";
const DECRYPT: &str = "--decrypt --passphrase-file key";

fn with_note() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("note", NOTE).write("key", format!("{PASSPHRASE}\n"));
    sandbox
}

/// An age file that costs next to nothing to open.
fn cheap(note: &[u8]) -> Vec<u8> {
    let mut recipient = age::scrypt::Recipient::new(PASSPHRASE.into());
    recipient.set_work_factor(2);
    age::encrypt_and_armor(&recipient, note).unwrap().into()
}

/// Runs a shell command on a terminal, types each answer at a prompt, and returns what was shown.
#[cfg(target_os = "linux")]
fn on_terminal(sandbox: &Sandbox, line: &str, answers: &[impl AsRef<[u8]>]) -> String {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let line = line.replace("boustro", env!("CARGO_BIN_EXE_boustro"));
    let line = format!("tty > terminal; {line}");
    let mut script = Command::new("script");
    script.args(["-qec", &line, "/dev/null"]).current_dir(sandbox.path(""));
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut shown = Vec::new();
    for answer in answers {
        let start = shown.len();
        while !shown[start..].ends_with(b": ") {
            let mut byte = [0];
            screen.read_exact(&mut byte).unwrap();
            shown.extend(byte);
        }
        wait_for_no_echo(String::from_utf8(sandbox.read("terminal")).unwrap().trim_end());
        keys.write_all(&[answer.as_ref(), b"\n"].concat()).unwrap();
    }
    screen.read_to_end(&mut shown).unwrap();
    child.wait().unwrap();
    String::from_utf8(shown).unwrap()
}

/// The echo is turned off only after the prompt is shown.
#[cfg(target_os = "linux")]
fn wait_for_no_echo(terminal: &str) {
    use std::process::Command;
    use std::time::{Duration, Instant};
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        let stty = Command::new("stty").args(["-F", terminal, "-a"]).output().unwrap();
        if String::from_utf8_lossy(&stty.stdout).split_whitespace().any(|it| it == "-echo") {
            return;
        }
        assert!(stty.status.success() && Instant::now() < deadline, "the echo stays on: {stty:?}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_note_comes_back_only_with_its_passphrase() {
    let sandbox = with_note();
    sandbox.run(&format!("{ENCRYPT} --carrier photo.jpg --grow -o a.png")).text();
    assert_eq!(sandbox.run(&format!("run a.png {DECRYPT}")).text(), NOTE);

    let plain = sandbox.run("run a.png");
    assert_eq!(plain.stderr, "");
    assert!(plain.text().starts_with("-----BEGIN AGE ENCRYPTED FILE-----\n"));

    let wrong =
        sandbox.write("key", "Five pläin words go here").run(&format!("run a.png {DECRYPT}"));
    wrong.fails(1, "[wrong-passphrase]");
    assert_eq!(wrong.stdout, b"");
}

#[test]
fn a_page_lists_the_encrypted_file_and_not_the_note() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let page = with_note().run(&format!("{ENCRYPT} --emit html")).text();
    let packed = page.split_once(r#""listing":""#).unwrap().1.split_once('"').unwrap().0;
    let (packed, mut listing) = (BASE64_STANDARD.decode(packed).unwrap(), String::new());
    flate2::read::ZlibDecoder::new(&packed[..]).read_to_string(&mut listing).unwrap();
    assert!(listing.starts_with("-----BEGIN AGE") && !listing.contains("nine"), "{listing}");
}

#[test]
fn json_holds_the_program_of_the_encrypted_file_and_not_the_note() {
    let sandbox = with_note();
    let text = sandbox.run(&format!("{ENCRYPT} --emit json")).text();
    assert!(!text.contains("nine"));
    let json: Value = serde_json::from_str(&text).unwrap();
    let glyph = |cell: &Value| json["looks"][cell.as_u64().unwrap() as usize]["ascii"].as_str();
    let line =
        |row: &Value| String::from_iter(row["cells"].as_array().unwrap().iter().flat_map(glyph));
    let map = Vec::from_iter(json["rows"].as_array().unwrap().iter().map(line)).join("\n");
    assert!(
        sandbox.write("a.arrows", map).run("run a.arrows").text().starts_with("-----BEGIN AGE")
    );
}

#[test]
fn a_changed_pixel_gives_an_error_or_the_whole_note() {
    let sandbox = with_note();
    sandbox
        .write("a.age", cheap(NOTE.as_bytes()))
        .run("compile --message-file a.age -o a.png")
        .text();
    let image = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
    // The first pixels hold the loop, which can be made endless.
    let pixels = (0..24).chain((24..image.len() / 3).step_by(23));
    let mut refusals = 0;
    for (pixel, step) in pixels.zip((1..11).cycle()) {
        let mut changed = image.clone();
        let blue = &mut (*changed)[3 * pixel + 2];
        *blue = if *blue < 128 { *blue + step } else { *blue - step };
        changed.save(sandbox.path("b.png")).unwrap();
        let outcome = sandbox.run(&format!("run b.png {DECRYPT}"));
        if outcome.status != 0 || outcome.stdout != NOTE.as_bytes() {
            outcome.fails(1, "error[");
            assert_eq!(outcome.stdout, b"", "pixel {pixel}");
            refusals += 1;
        }
    }
    assert!(refusals > 80, "{refusals}");
}

#[test]
fn no_part_of_a_long_damaged_note_is_shown() {
    // age checks 64 KiB at a time, so the first part would pass.
    let (sandbox, mut file) = (with_note(), cheap(&[b'x'; 100_000]));
    let at = file.len() - 200;
    let at = at + usize::from(file[at] == b'\n');
    file[at] = if file[at] == b'A' { b'B' } else { b'A' };
    let outcome = sandbox.write("a", file).run(&format!("run a --from message {DECRYPT}"));
    outcome.fails(1, "[damaged-note]");
    assert_eq!(outcome.stdout, b"");
}

#[test]
fn an_endless_program_is_a_damaged_note_or_none() {
    let sandbox = with_note();
    let program = sandbox.write("a", cheap(b"")).run("compile --message-file a --emit bf").text();
    let outcome = sandbox.write("a.bf", program + "[-]+[]").run(&format!("run a.bf {DECRYPT}"));
    outcome.fails(1, "does not end");
    with_note().run(&format!("run -e +.[] {DECRYPT}")).fails(1, "[not-encrypted]");
    with_note().run(&format!("run -e +[] --max-steps 9 {DECRYPT}")).fails(1, "[step-limit]");
}

#[test]
fn the_work_that_a_note_may_demand_is_bounded() {
    let mut recipient = age::scrypt::Recipient::new(PASSPHRASE.into());
    recipient.set_work_factor(2);
    let file = age::encrypt(&recipient, b"").unwrap();
    let at = file.windows(3).position(|it| it == b" 2\n").unwrap();
    for factor in ["21", "63", "255"] {
        let greedy = [&file[..=at], factor.as_bytes(), &file[at + 2..]].concat();
        let outcome =
            with_note().write("a", greedy).run(&format!("run a --from message {DECRYPT}"));
        outcome.fails(1, &format!("a work factor of {factor}"));
    }
}

#[test]
fn a_passphrase_file_may_be_saved_in_any_usual_way() {
    let sandbox = with_note();
    sandbox.write("a", cheap(NOTE.as_bytes()));
    let open =
        |key: &[u8]| sandbox.write("key", key).run(&format!("run a --from message {DECRYPT}"));
    let utf16 = format!("\u{feff}{PASSPHRASE}\r\n");
    assert_eq!(
        open(&utf16.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).text(),
        NOTE
    );
    for form in ["@", "@\r\n", "@\r", "\u{feff}@\n", "@\n\nuser: me\n"] {
        assert_eq!(open(form.replace('@', PASSPHRASE).as_bytes()).text(), NOTE, "{form:?}");
    }
    open(format!("\n{PASSPHRASE}").as_bytes()).fails(1, "the first line is blank");
    open(format!("{PASSPHRASE} \n").as_bytes()).fails(1, "ends with white space");
    open(b"five pl\xe4in words go here").fails(1, "not UTF-8");
    sandbox.write("key", "two\twords").run(&format!("{ENCRYPT} -o a.png")).fails(1, "a tab");
}

#[test]
fn a_note_is_never_left_unencrypted_by_a_slip() {
    let sandbox = with_note();
    let before = sandbox.files();
    sandbox.run("compile --message hi --passphrase-file key -o a.png").fails(2, "--encrypt");
    sandbox.run("compile hello.bf --encrypt --passphrase-file key -o a.png").fails(2, "--encrypt");
    for rest in ["note --from message -o a.png", "hello.bf --out-dir out"] {
        sandbox.run(&format!("compile {rest} --passphrase-file key")).fails(2, "--passphrase-file");
    }
    sandbox.run("compile --message-file - --encrypt --passphrase-file - -o a.png").fails(2, "both");
    sandbox.run("run - --decrypt --passphrase-file -").fails(2, "both");
    sandbox.run(&format!("{ENCRYPT} --emit bf -o key")).fails(1, "[would-overwrite]");
    assert_eq!(sandbox.files(), before);
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_hidden_prompts_and_advice() {
    let sandbox = with_note();
    let encrypt = "boustro compile --message-file note --encrypt -o a.png";
    assert!(on_terminal(&sandbox, encrypt, &["one", "two"]).contains("the two passphrases differ"));
    assert!(on_terminal(&sandbox, encrypt, &[b"pl\xe4in text"]).contains("not UTF-8"));
    assert!(on_terminal(&sandbox, encrypt, &["a\tb"; 2]).contains("holds a tab"));
    assert!(!sandbox.path("a.png").exists());

    let shown = on_terminal(&sandbox, encrypt, &[PASSPHRASE; 2]);
    assert!(shown.contains("wrote a.png") && !shown.contains("words"), "{shown}");
    assert!(on_terminal(&sandbox, "boustro run a.png", &[""; 0]).contains("with `--decrypt`"));
    assert!(!on_terminal(&sandbox, "boustro run hello.bf", &[""; 0]).contains("--decrypt"));
    for rest in ["", "--passphrase-file -"] {
        let line = format!("boustro run a.png --decrypt {rest}");
        assert_eq!(on_terminal(&sandbox, &line, &[PASSPHRASE]), format!("Passphrase: \r\n{NOTE}"));
    }

    sandbox.shell("setsid -w boustro run a.png --decrypt").fails(1, "--passphrase-file");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs the reference implementation of age on PATH"]
fn the_reference_implementation_agrees_both_ways() {
    let sandbox = with_note();
    sandbox.shell(&format!("boustro {ENCRYPT} -o a.png && boustro run a.png > a.age")).text();
    on_terminal(&sandbox, "age --decrypt -o opened a.age", &[PASSPHRASE]);
    assert_eq!(sandbox.read("opened"), NOTE.as_bytes());

    for form in ["", "--armor"] {
        on_terminal(&sandbox, &format!("age --passphrase {form} -o b.age note"), &[PASSPHRASE; 2]);
        sandbox.run("compile --message-file b.age -o b.png").text();
        assert_eq!(sandbox.run(&format!("run b.png {DECRYPT}")).text(), NOTE);
    }
}

#[test]
fn no_output_names_the_file_of_an_encrypted_note() {
    let sandbox = with_note();
    sandbox.write("diagnosis.txt", NOTE);
    for backend in ["html", "json", "svg", "c"] {
        let line = "compile --message-file diagnosis.txt --encrypt --passphrase-file key";
        assert!(!sandbox.run(&format!("{line} --emit {backend}")).text().contains("diagnosis"));
    }
    sandbox.run(&format!("{ENCRYPT} -o a.png")).text();
    assert!(sandbox.run("inspect a.png").text().contains("content   encrypted note of "));
}

#[test]
fn encrypting_an_input_explains_how_to_hide_a_file() {
    with_note().run("compile note --encrypt").fails(2, "`--message-file note`");
}
