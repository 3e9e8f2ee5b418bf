use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::format;
use crate::testing::{program, seeded};

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(format(text), expected);
    assert_eq!(format(expected), expected);
}

#[test]
fn loops_that_span_lines_are_indented_and_short_ones_stay() {
    check("\n\n++ [\n>+[-]  <\n\n\n\t\t-\n]>.  \n\n", "++ [\n  >+[-]  <\n\n  -\n]>.\n");
    check("+[>+\n<-]>.", "+[\n  >+\n  <-\n]\n>.\n");
    check(",[[\r\n-]]\r\n", ",[\r\n  [\r\n    -\r\n  ]\r\n]\r\n");
    check(" \n", "");
}

#[test]
fn comments_keep_their_place_beside_the_code() {
    check(
        "+[        outer\n>++++     four\n          and more\n<- one\n]\n",
        "+[        outer\n  >++++   four\n          and more\n  <- one\n]\n",
    );
    check(
        "+[     outer\n>++++  four\n]      end\n",
        "+[       outer\n  >++++  four\n]        end\n",
    );
    check("+[\na table\n  of cells\n-\n]\n", "+[\n  a table\n    of cells\n  -\n]\n");
}

#[test]
fn prose_and_named_cells_are_never_broken() {
    let header = "[ A title, with [brackets]\n    and - a second line.\n]\n+\n";
    check(header, header);
    check("+x[\ntemp[y+temp-]\nx-\nx]", "+x[\n  temp[y+temp-]\n  x-\nx]\n");
    check("+x[\ny>+\nx<-]", "+x[\n  y>+\nx<-]\n");
    check("+[- x]", "+[- x]\n");
}

#[test]
fn a_shebang_is_neither_made_nor_lost() {
    check("#!/bin/bf -x [\n +", "#!/bin/bf -x [\n+\n");
    check("  #!-\n+", "\n#!-\n+\n");
    check(" \u{feff}", "\n\u{feff}\n");
}

#[test]
fn what_may_be_input_after_a_bang_is_kept() {
    check(" ,[.,]!  a \n\n\n b", ",[.,]!  a \n\n\n b");
    check(",[.,]\n ! a\n b", ",[.,]\n! a\n b");
    check(",. done!\n +", ",. done!\n+\n");
    check("+.!\n +", "+.!\n+\n");
}

#[test]
fn a_stream_of_commands_comes_out_the_same_however_it_was_wrapped() {
    let stream =
        "++++++++[>++++[>++>+++>+++>+<<<<-]>+>+>->>+[<]>[-]<<-]>>.>---.+++++++..+++.[-]".repeat(2);
    let (start, end) = (
        "++++++++[\n",
        "  >++++[>++>+++>+++>+<<<<-] >+>+>->>+[<] >[-] <<-\n]\n>>. >---. +++++++.. +++. [-]",
    );
    let expected = format!("{start}{end}\n{start}{end}\n");
    check(&stream, &expected);
    for width in [40, 64, 100] {
        let lines: Vec<_> =
            stream.as_bytes().chunks(width).map(|it| str::from_utf8(it).unwrap()).collect();
        check(&lines.join("\n"), &expected);
    }
    check(&format!("Title {stream} end"), &format!("Title\n{} end\n", expected.trim_end()));
}

#[test]
fn the_result_is_linear_at_any_depth() {
    let text = format!("+{}{}", "[".repeat(100_000), "]".repeat(100_000));
    assert!(format(&text).len() < 64 * text.len());
}

fn text() -> impl Strategy<Value = String> {
    let blank = select(
        &[" ", "  ", "\t", "\n", "\n", "\n", "\n\n\n", "\r\n", "\r", "\n    ", "      "][..],
    );
    let word = select(&["x", "Hello, world.", "é🙂", "#", "#!", "!", "\u{a0}", "\0", "a  b"][..]);
    let leaf = prop_oneof![
        6 => "[-+<>.,]{1,6}",
        1 => ("[-+<>]", 20..120usize).prop_map(|(it, count)| it.repeat(count)),
        5 => blank.prop_map(String::from),
        2 => word.prop_map(String::from),
    ];
    let piece = leaf.prop_recursive(6, 60, 6, |inner| {
        (vec(inner, 0..7), select(&[1, 1, 1, 1, 1, 1, 2, 35][..]))
            .prop_map(|(body, depth)| "[".repeat(depth) + &body.concat() + &"]".repeat(depth))
    });
    // A first line that starts with `#!` would hide its brackets.
    vec(piece, 0..10)
        .prop_map(|it| it.concat())
        .prop_map(|it| if it.starts_with('#') { format!(" {it}") } else { it })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn only_white_space_changes_and_only_once(text in text()) {
        let formatted = format(&text);
        let solid = |text: &str| text.replace([' ', '\t', '\r', '\n'], "");
        prop_assert_eq!(solid(&formatted), solid(&text));
        let programs = [&formatted, &text].map(|it| program(it));
        prop_assert_eq!(programs[0].ops(), programs[1].ops());
        prop_assert_eq!(format(&formatted), formatted);
    }
}
