use crate::{Diagnostic, Input, Language, Severity};

/// Each finding, with the text under it.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let parsed =
        Language::named("bf").unwrap().parse(Input::from_bytes("a.bf", text), &Default::default());
    let report = parsed.unwrap().check(Severity::Hint);
    let shown =
        |found: &Diagnostic| format!("{} {}", found.code.0, &text[found.span().unwrap().range()]);
    assert_eq!(report.diagnostics().iter().map(shown).collect::<Vec<_>>(), expected, "{text}");
}

#[test]
fn punctuation_in_a_sentence_is_found() {
    check("Hello, world", &["command-in-prose ,"]);
    check("+ add one to the cell.\n", &["command-in-prose ."]);
    for text in
        ["+ (done).", "+ print \"A\".", "see http://example.com", "version 1.0", "so: world."]
    {
        check(text, &["command-in-prose ."]);
    }
    check("你好,世界.", &["command-in-prose ,", "command-in-prose ."]);
    check("a well-known trick", &["command-in-prose -"]);
    check("এটি একটি মন্তব্য, দেখুন", &["command-in-prose ,"]);
    check("and so on... see notes.txt", &["command-in-prose ...", "command-in-prose ."]);
    check(", as shown in [1]", &["command-in-prose ["]);
    check("set it up - then go on", &["command-in-prose -"]);
}

#[test]
fn commands_beside_words_are_not_prose() {
    for text in [
        ", read a byte\n. print it",
        ",temp[>x+<temp-] x. y,",
        "read one , then print it .",
        "#!/usr/bin/env boustro run, or not.\n+",
        "[ A title, with prose. And +- pairs << too. ] +[-][ More, here. ]",
        ",[[-][ Inside a loop, too. ]]",
    ] {
        check(text, &[]);
    }
}

#[test]
fn only_a_certain_endless_loop_is_reported() {
    for text in
        ["+[]", "+[>+<]", "-[.]", "+++[--]", "+[[-]+]", "+[>[-]<]", ",[>]+[]", "++[>++<-]>[.]"]
    {
        check(text, &["endless-loop ["]);
    }
    check("+[].>", &["endless-loop [", "dead-code .>"]);
    for text in [
        ",[]",
        "+[,]",
        "++[--]",
        "+[>]",
        "+[>[<->-]<]",
        ",[+[-]+[]]",
        &format!("{}[]", "+".repeat(256)),
    ] {
        check(text, &[]);
    }
}

#[test]
fn only_a_certain_move_left_of_the_start_is_reported() {
    for text in ["<", ">+<<+<", ",[.,]<", "+[<+>-]", "+[[<]]"] {
        check(text, &["left-of-start <"]);
    }
    for text in [">+<", ",[<]", "+[>]<<", "[<]"] {
        check(text, &[]);
    }
}

#[test]
fn idle_commands_get_hints() {
    check(">,>++--<.<>", &["cancelling-pair >++--<", "cancelling-pair <>"]);
    check("+>[.+-]", &["dead-code [.+-]"]);
    check(",[-]>+<[.]", &["dead-code [.]"]);
}

#[test]
fn a_bracket_error_hides_no_lint_and_invents_no_warning() {
    check("Hello, world +[", &["command-in-prose ,", "unclosed-loop ["]);
    check("<] >+-<", &["left-of-start <", "unopened-loop ]", "cancelling-pair >+-<"]);
    check("[ A title, too. ] +[] [", &["endless-loop [", "unclosed-loop [", "dead-code ["]);
    check("+[+-],]", &["cancelling-pair +-", "unopened-loop ]"]);
    // Once the loop is closed, each of these may run, or end.
    for text in [",[ [-]+[]", "+[>[.]", "+[-", ",[<", "+[\n  >[<->\n  <\n]"] {
        check(text, &["unclosed-loop ["]);
    }
}
