use proptest::prelude::*;

use crate::testing::seeded;
use crate::{Canvas, CompileOptions, Input, Module, Parsed, Severity, Span, TokenKind};

fn parse(text: &str) -> Parsed {
    super::LANGUAGE.parse(Input::from_bytes("a.ook", text), &Default::default()).unwrap()
}

fn as_bf(module: &Module) -> String {
    module.program().unwrap().ops().iter().map(|command| command.symbol()).collect()
}

/// Each finding with the text under it and then, if there is no error, the program as BF.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let report = parse(text).check(Severity::Hint);
    let findings = report.diagnostics().iter();
    let findings =
        findings.map(|it| format!("{} {}", it.code.0, &text[it.span().unwrap().range()]));
    let program = Module::new(parse(text)).ok().map(|module| as_bf(&module));
    assert_eq!(findings.chain(program).collect::<Vec<_>>(), expected, "{text:?}");
}

#[test]
fn each_pair_is_its_command_in_both_forms() {
    let long = "Ook. Ook? Ook? Ook. Ook. Ook. Ook! Ook! Ook! Ook. Ook. Ook! Ook! Ook? Ook? Ook!";
    check(long, &["><+-.,[]"]);
    check(".??...!!!..!!??!", &["><+-.,[]"]);
    check("", &[""]);
}

#[test]
fn case_spaces_and_line_breaks_do_not_matter() {
    for text in [
        "ook. OOK. oOk! Ook.",
        "Ook.Ook.Ook!Ook.",
        "Ook.\r\nOok. Ook!\r\rOok.\n",
        "Ook. O\r\nok. Oo\nk! Ook\n.",
        "Ook.\u{a0}Ook.\tOok\u{202f}! Ook .",
        ".\n. !\r\n.",
    ] {
        check(text, &["+."]);
    }
}

#[test]
fn comments_and_lines_without_code_are_skipped() {
    for text in [
        "#!/usr/bin/env ook.sh\nOok. Ook. // Ook! adds one\n  # in Ook!\nOok! Ook.",
        "Look! An Ook book... by me. Really?\nOok. Ook. Ook! Ook.",
        "A title\n.. # one!\n// Why?\n!.",
    ] {
        check(text, &["+."]);
    }
}

#[test]
fn code_beside_other_text_is_never_taken_silently() {
    check("In Ook!\nOok. Ook.\nMore Ook.", &["doubtful-ook In", ".+"]);
    check("Ook! Ook! he said\nOok. Ook.", &["doubtful-ook he", "-+"]);
    check("Puzzle #1: Ook. Ook.\nOok! Ook.", &["doubtful-ook Puzzle", "+."]);
    check("Ook. Okk. Ook Ook.", &["doubtful-ook Okk", "+"]);
    check("Ook. Ook. Ook. Ook.\n!.", &["doubtful-ook !", "++"]);
    check("Hi! Ready?\n..?!", &["doubtful-ook Hi", "[+]"]);
    check("Ook!\n....", &["half-pair Ook!", "doubtful-ook Ook!"]);
    check("Ook. Ook.\nOok. Okk.\nOok! Ook.", &["half-pair Okk"]);
    check("..\n...\n!.", &["half-pair ..."]);
    check("…. ….", &["doubtful-ook …", "+"]);
    // The line that is shown is the one that shifts the pairs.
    check("Ook. Ook. one\nin Ook!", &["doubtful-ook in", "half-pair Ook!"]);
    check("Just words", &["syntax Just"]);
    check("// Ook. Ook.", &["syntax // Ook. Ook."]);
}

#[test]
fn code_is_never_skipped_silently() {
    check("Ook! Ook!\nflag: ....!.", &["doubtful-ook Ook!", "-++."]);
    check("Short Ook\n....!.", &["doubtful-ook Short", "++."]);
    check(&format!("{}\n\"....!.\"", "Ook. ".repeat(8)), &["doubtful-ook \"", "++++"]);
    for line in ["Ook Ook", "Ook, Ook,", "Ook。 Ook？"] {
        check(&format!("Ook. Ook.\n{line}\nOok! Ook."), &["doubtful-ook Ook", "+."]);
    }
    check("..\n！！\n!.", &["doubtful-ook ！", "+."]);
    check("..\n……\n!.", &["doubtful-ook …", "+."]);
}

#[test]
fn only_the_likeliest_cause_is_reported() {
    check("Ook! Ook? Ook? Ook? Ook.", &["half-pair Ook."]);
    check("!? ?? .. ?\n?", &["unknown-pair ??", "unknown-pair ?\n?"]);
    check("Ook? Ook! Ook!\nOok?", &["unopened-loop Ook? Ook!", "unclosed-loop Ook!\nOok?"]);
}

#[test]
fn every_fix_gives_clean_ook() {
    for text in [
        "Ook. Ook. Ook? Ook?",
        "Ook. Ook. Ook! Ook? Ook! Ook! # note",
        "Ook. Ook. Ook? # note\nOok!",
        "..!?!!",
        "..?!",
        "Ook. Ook. add one.\nOok! Ook.",
        "Hi! Ready.\n..",
    ] {
        let report = parse(text).check(Severity::Hint);
        let [found] = report.diagnostics() else { panic!("{report}") };
        assert!(!found.fixes().is_empty() && !found.help.contains(['[', ']']), "{report}");
        for fix in found.fixes() {
            let mut mended = text.to_owned();
            mended.replace_range(fix.span.range(), &fix.replacement);
            assert_eq!(parse(&mended).check(Severity::Hint).to_string(), "", "{mended}");
        }
    }
}

#[test]
fn an_editor_sees_pairs() {
    let text = "!? # go\n!.\n?!";
    let parsed = parse(text);
    let (assistant, span) = (parsed.assistant().unwrap(), |start, end| Span { start, end });
    let hover = "Command 2 of 3 prints the cell. In BF it is `.`.";
    assert_eq!(assistant.hover(text, 9), Some((span(8, 10), hover.into())));
    assert_eq!(assistant.brackets(text, 1), Some([span(0, 2), span(11, 13)]));
    assert_eq!(assistant.folds(text), [span(0, 13)]);
    use TokenKind::{Comment, Function, Keyword, Whitespace};
    let kinds = parsed.highlights(span(1, 10)).map(|it| it.kind).filter(|&it| it != Whitespace);
    assert_eq!(kinds.collect::<Vec<_>>(), [Keyword, Comment, Function, Function]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn what_the_backend_writes_reads_back(bf in r"([-+<>.,]|\[[-+<>.,]{0,3}\]){0,60}", form in "long|short") {
        let (mut options, mut written) = (CompileOptions::from(Canvas::Natural), Vec::new());
        options.backend_options.insert("ook-form", form);
        let module = Module::read(Input::from_bytes("a.bf", bf.as_str())).unwrap();
        module.compile(crate::backend("ook").unwrap(), options, &mut written).unwrap();
        check(str::from_utf8(&written).unwrap(), &[&bf]);
    }
}
