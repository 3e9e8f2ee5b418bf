use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{format, hazard};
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
    check(" ,[.,] echo input\n!hi   \n\n\n  x\t\n", ",[.,] echo input\n!hi   \n\n\n  x\t\n");
    check(" ,[.,] !\n\n", ",[.,] !\n\n");
    check(" Cat!\n ,[.,]! a \r\n", "Cat!\n,[.,]! a \r\n");
    check("[Hi, you] Hello!\n +", "[Hi, you] Hello!\n+\n");
    check("+.!\n +", "+.!\n+\n");
}

#[test]
fn a_stretch_can_be_protected() {
    let kept = " fmt: off\n   +[  \r\n\n\n\t>+\n    FMT:ON \n";
    check(&format!(" +\n{kept}<-\n ]"), &format!("+\n{kept}  <-\n]\n"));
    check(" +\n[ fmt: off ]\n  +", "+\n[ fmt: off ]\n  +");
    check("fmt: offer\n +\nrustfmt: off\n +", "fmt: offer\n+\nrustfmt: off\n+\n");
}

#[test]
fn what_formatting_would_destroy_is_known() {
    let reason = |text: &str| hazard(text, Some(&Default::default()), true).unwrap_or_default();
    let diamond = "   ++\n ++++++\n++[>++++\n +<-]>+\n   +.\n";
    let letters = "++  ++  [>\n++  ++\n++++++  <-\n++  ++  ]>\n";
    let stairs = "+\n+[>\n+++++\n++++<-]\n>+++++++.\n";
    let (row, holed) = ("++++++++++++\n", "++++    ++++\n");
    let frame = &[row.repeat(3), holed.repeat(3), row.repeat(3)].concat();
    let flag = &[row.repeat(8), "  >>\n".repeat(3)].concat();
    let (small, spaced) = ("  +\n +++\n++++.\n", "  +\n\n +++\n\n++++.\n");
    let filled = "  @@+++@@\n @@@+++@@@\n@@@@++.@@@@\n";
    for picture in [
        frame,
        flag,
        small,
        spaced,
        filled,
        diamond,
        letters,
        stairs,
        &diamond.replace('\n', "\r\n"),
    ] {
        assert!(reason(picture).contains("picture"), "{picture}");
        assert_eq!(reason(&format!("fmt: off\n{picture}fmt: on\n  +")), "");
    }
    let script = "define f(n) {\n\tfor (i=0;i<n;i++) {\n\t\ta[i]=i\n\t}\n}\n";
    let terse = "main() {\n\textrn a, b, c;\n\tputchar(a);\n\tv[i++] = v[--j] + 1;\n}\n";
    for other in
        [script, terse, include_str!("../../../../LICENSE-MIT"), include_str!("fill.rs"), "+++\0 "]
    {
        assert!(reason(other).contains("not look like BF"), "{other}");
    }
    let (hello, password) = (
        include_str!("../../../../examples/hello.bf"),
        include_str!("../../../../examples/password.bf"),
    );
    for code in
        [hello, password, "+[\n    >+[\n\t-\n    ]<-\n]\n", "+x[\ntemp[y+temp-]\nx-\nx]", "+."]
    {
        assert_eq!(reason(code), "", "{code}");
    }
}

#[test]
fn a_folder_search_spares_a_program_on_one_line() {
    let in_folder = |text: &str| hazard(text, Some(&program(text)), false);
    assert!(in_folder("+.\n").is_some() && in_folder("+\n.").is_none());
    assert!(in_folder("A quine, on one line.\n+.\n").is_some());
}

#[test]
fn a_quine_is_spared_even_if_it_is_named() {
    // The first line puts the second on the tape. The second prints the first, and then itself.
    let first = format!("[>>{}...{}<<[>+>.<<-]>[<+>-]>[-]>]", "+".repeat(62), "-".repeat(19));
    let code = format!("[<<<]>>>{first}++++++++++.[-]<<<[<<<]>>>[.>>>]\n");
    let data: String = code.bytes().map(|it| format!(">>>{}", "+".repeat(it.into()))).collect();
    let named = |text: &str| hazard(text, Some(&program(text)), true);
    for end in ["", "\n"] {
        assert_eq!(named(&format!("{data}\n{code}{end}")), Some("it is a quine"));
    }
    assert_eq!(named(&format!("{data}\n\n{code}")), None);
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
    let word = select(
        &[
            "x",
            "Hello, world.",
            "é🙂",
            "#",
            "#!",
            "!",
            "\u{a0}",
            "\0",
            "a  b",
            "fmt: off",
            "fmt: on",
        ][..],
    );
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
