use crate::diagnostic::{Findings, Source};

/// The rows in Unicode, then each finding with the text under it.
#[track_caller]
fn check(text: &str, expected: &[&str]) {
    let mut findings = Findings::default();
    let grid = super::parser::parse(text, &mut findings);
    let rows = grid.rows().map(|row| row.iter().map(|cell| cell.symbol()).collect());
    let report = findings.into_report(&Source::empty(""), &[]);
    let found = report.diagnostics().iter().map(|found| {
        format!("{} {}", found.code.0, found.span().map_or("", |span| &text[span.range()]))
    });
    assert_eq!(rows.chain(found).collect::<Vec<String>>(), expected);
}

#[test]
fn both_sets_of_glyphs_give_the_same_grid_however_they_are_spaced() {
    for text in
        ["+ N ↲\n_ ↳ ↲\n_ . _", "+ N v\n_ v {\n_ . _", "\r\n  +\tn V \r\n  _↳{\r\n  _ . _\r\n\r\n"]
    {
        check(text, &["+N↲", "N↳↲", "N.N"]);
    }
}

#[test]
fn an_arrow_keeps_its_sense_on_a_second_visit() {
    check("N v _\nN } v\n_ ^ {", &["N↲N", "N↳↲", "N↲↲"]);
}

#[test]
fn faults_are_shown_at_their_cell_and_the_rest_is_kept() {
    check("+ }", &["+N", "impossible-turn }"]);
    check("+ v\n_ ^", &["+↲", "NN", "impossible-turn ^"]);
    check("+ v\n_ _", &["+↲", "NN", "off-the-path _"]);
    check("My map\n+ v\n.\n_ .", &["NN", "+N", ".N", "N.", "unknown-cell My", "ragged-row ."]);
    check("\n", &["N", "empty-grid "]);
}
