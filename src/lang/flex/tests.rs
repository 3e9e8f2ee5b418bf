use proptest::prelude::*;

use super::flexagon::Face;
use crate::diagnostic::{Findings, Source};

/// The moves of each sound statement, then each finding with the text under it. `@` is two texts.
fn read(source: &str) -> Vec<String> {
    let source = source.replace('@', r#""abcdefghijklmnopqr" "ABCDEFGHIJKLMNOPQR""#);
    let mut findings = Findings::default();
    let statements = super::parser::parse(&source, &mut findings);
    let moves = statements.iter().map(|it| it.1.ops().iter().map(|m| m.letter()).collect());
    let report = findings.into_report(&Source::empty(""), &[]);
    let found = report
        .diagnostics()
        .iter()
        .map(|found| format!("{} {}", found.code.0, &source[found.span().unwrap().range()]));
    moves.chain(found).collect()
}

#[track_caller]
fn check(source: &str, expected: &[&str]) {
    assert_eq!(read(source), expected);
}

#[test]
fn both_forms_give_the_same_moves() {
    check("abcdefghijklmnopqr (a,b)[c]*2#defghij RrL # note", &["RRL"]);
    check("FLEX\n@\n\n# note\n[Right, right,\n L,] # note\r\n@", &["RRL", ""]);
    check("flex @ [(U U U R)*3, L*2]", &["UUURUUURUUURLL"]);
    check("@ RU*2 (D*2)*0 ()*99999999999999999999999 L*2*2", &["RUULLLL"]);
    check("flex @\nflex @ []", &["", ""]);
}

#[test]
fn a_character_is_a_grapheme_cluster() {
    let source = format!("flex \"\\\" \\\\{}\" {}", "e\u{301}".repeat(15), "👩‍🔬কি".repeat(9));
    let statements = super::parser::parse(&source, &mut Findings::default());
    assert_eq!(statements[0].0.reading(Face::One), format!("\"{}", "e\u{301}".repeat(5)));
    assert_eq!(statements[0].0.reading(Face::Four), "👩‍🔬কি".repeat(3));
}

#[test]
fn a_bad_statement_does_not_hide_the_next() {
    let next = "\nabcdefghijklmnopqr abcdefghijklmnopqr U";
    for (bad, found) in [
        ("flex @ [R, L", &["unclosed-list ["][..]),
        ("flex @ [(R, L]", &["unclosed-group ("]),
        ("flex \"abc", &["unclosed-quote \""]),
        ("flex", &["syntax "]),
        ("abc abcdefghijklmnopqr", &["text-length abc"]),
        ("@ RRXL Rigth", &["unknown-move X", "unknown-move Rigth"]),
        ("@ R; U Dwn", &["syntax ;", "unknown-move Dwn"]),
        ("@ R 3 Dwn", &["syntax 3", "unknown-move Dwn"]),
        ("@ R* L) R#x", &["syntax #"]),
        ("@ R*-", &["syntax *"]),
        ("@ *2", &["syntax *2"]),
        ("@ [R] L", &["syntax L"]),
        ("@ R]", &["syntax ]"]),
    ] {
        check(&format!("{bad}{next}"), &[&["U"], found].concat());
    }
}

fn faces(source: &str) -> Vec<String> {
    let statements = super::parser::parse(source, &mut Findings::default());
    Face::ALL.map(|face| statements[0].0.pieces(face).join("|")).into()
}

#[test]
fn each_text_of_faces_is_spread_evenly() {
    let source = r#"faces "HAPPY" "BIRTHDAY" "TO" "" "a \"b\" 👩‍🔬" "twelve signs""#;
    let expected =
        ["H|A|P|P|Y|", "BI|R|T|HD|A|Y", "T|||O||", "|||||", "a |\"|b|\"| |👩‍🔬", "tw|el|ve| s|ig|ns"];
    assert_eq!(faces(source), expected);
}

#[test]
fn faces_may_span_lines_and_take_commas() {
    check("faces \"a\" \"b\" \"c\" \"d\" \"e\" \"f\" [R, U]\n@ L", &["RU", "L"]);
    check("FACES\n\"a\", \"b\", # two\n\"c\",\"d\"\n\n\"e\" , \"f\"\n[R,\nU]\n@", &["RU", ""]);
    check(
        "faces \"a\" \"b\" \"c\" \"d\" \"e\" \"f\" RU\nfacesfacesfacesfac facesfacesfacesfac",
        &["RU", ""],
    );
}

#[test]
fn a_fault_in_faces_is_one_diagnostic() {
    let five = r#"faces "a" "b" "c" "d" "e""#;
    let long = format!("\"{}\"", "x".repeat(121));
    for (rest, found) in [
        (" [R, U]", "syntax "),
        ("\n[R,\nU]", "syntax "),
        (" RU", "syntax RU"),
        (r#" "f" "g" "h" [R]"#, r#"syntax "g" "h""#),
        (r#" "f [R]"#, "unclosed-quote \""),
        (&format!(" {long}"), &format!("too-large {long}")),
    ] {
        check(&format!("{five}{rest}\nflex @ U"), &["U", found]);
    }
}

#[test]
fn six_words_get_one_diagnostic_whose_fix_is_the_statement() {
    let texts = r#"faces "HAPPY" "BIRTHDAY" "TO" "U" "DEAR" "MARIA""#;
    for (source, moves) in [
        ("HAPPY BIRTHDAY TO U DEAR MARIA", ""),
        ("HAPPY, BIRTHDAY, TO, U, DEAR, MARIA # note", " # note"),
        ("HAPPY,BIRTHDAY,TO,U,DEAR,MARIA", ""),
        ("HAPPY\r\nBIRTHDAY\r\nTO\r\nU\r\nDEAR\r\nMARIA\r\n", "\r\n"),
        ("faces HAPPY BIRTHDAY TO U DEAR MARIA [R, U]", " [R, U]"),
        ("faces “HAPPY” “BIRTHDAY” “TO” “U” “DEAR” “MARIA”", ""),
        ("flex HAPPY BIRTHDAY TO U DEAR MARIA RU Down", " RU Down"),
        (&texts["faces ".len()..], ""),
    ] {
        let mut findings = Findings::default();
        super::parser::parse(source, &mut findings);
        let [found] = Vec::from_iter(findings).try_into().expect(source);
        let (fix, mut mended) = (&found.fixes()[0], source.to_owned());
        mended.replace_range(fix.span.range(), &fix.replacement);
        assert_eq!(mended, format!("{texts}{moves}"));
    }
    check("1 2 3 4 5 6", &["syntax 1 2 3 4 5 6"]);
    let phrases = "Happy birthday\nto you\ndear Zoë, age 9\nlove\nfrom\nall of us";
    check(phrases, &[&format!("syntax {phrases}")]);
    check(&format!("{0} {0}\n", format!("\"{}\"", "\\\"".repeat(18))).repeat(6), &[""; 6]);
    check("short texts R U R U", &["text-length short"]);
    check("@ A B C Q", &["unknown-move A", "unknown-move B", "unknown-move C", "unknown-move Q"]);
}

#[test]
fn one_slip_is_one_error_and_two_are_two() {
    for (source, expected) in [
        (r#"face "A" "B" "C" "D" "E" "F""#, &["unknown-keyword face"][..]),
        ("Felx\n@\n[R]", &["unknown-keyword Felx"]),
        ("faces “A b” “B”\n  ‘it’s’ 'D' \"E” „F“ [R]", &["wrong-quote “"]),
        (r#"faces "A" "B" "C "D" "E" "F" [R]"#, &["syntax D\""]),
        ("@ [R, Do wn]", &["unknown-move Do"]),
        ("@ [xUp Down)*2]", &["unknown-move xUp"]),
        ("@ [R, ↓", &["unclosed-list [", "unknown-move ↓"]),
        ("@ Rx\nhello world", &["unknown-move Rx", "text-length hello"]),
        ("a b\nc d\ne f", &["text-length a", "text-length e"]),
        ("@ [R, U)", &["unclosed-list ["]),
        ("flex @ [R\nfelx @ [L]", &["unclosed-list [", "unknown-keyword felx"]),
        ("@ R ↓ ↑", &["unknown-move ↓", "unknown-move ↑"]),
        ("abcdefg\nhijklmnopqr ABCDEFGHIJKLMNOPQR R", &["text-length abcdefg"]),
        (
            "abc ABCDEFGHIJKLMNOPQR\nabcd ABCDEFGHIJKLMNOPQR",
            &["text-length abc", "text-length abcd"],
        ),
        (
            r#"flex "a" "b" [Lfet]"#,
            &["text-length \"a\"", "text-length \"b\"", "unknown-move Lfet"],
        ),
    ] {
        check(source, expected);
    }
}

#[test]
fn other_quotes_may_stand_inside_a_text_or_be_letters_of_a_side() {
    check(r#"faces "say “hi” " "it’s" "a” b" "'" "“" "x” "RU"#, &["RU"]);
    check(r##"faces "“A” b""B" "C" "D" "E" "“Mum” #1"R # it's"##, &["R"]);
    check(r##"faces "A" "B" "C" "D" "E" "“x” y"# it's"##, &[""]);
    check("“bcdefghijklmnopq” 'BCDEFGHIJKLMNOPQ' R", &["R"]);
}

#[test]
fn limits_are_met_before_the_memory_is_taken() {
    check("@ (((U*1000)*1000)*1000)*1000", &["too-large *1000"]);
    check("@ (U*6000000)*0\n@ (U*6000000)*0\n@ U", &["", "too-large *6000000"]);
    check(&format!("@ {}U{}", "(".repeat(256), ")".repeat(256)), &["U"]);
    check(&format!("@ {}", "(".repeat(100_000)), &["too-large ("]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(2000))]

    #[test]
    fn nothing_is_dropped_silently(source in r#"(flex |faces |"a" |@ |[UdX\[\]()*"\\,2é ]|\n){1,14}"#) {
        prop_assert_eq!(read(&source).is_empty(), source.trim().is_empty());
    }
}
