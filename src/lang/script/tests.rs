//! Each stage alone. `tests/script` tries them together.

use boustro::{Findings, Source};

use super::cells::optimise::{clear_early, remove_dead_stores, remove_needless_clears};
use super::cells::{Code, constant, generate, optimise};
use super::syntax::ast::{Expr, ExprKind, StatementKind};
use super::syntax::lexer;
use super::tree::{self, Facts, Range, Tree};
use super::{check, lower, syntax};

fn analysed(text: &str) -> (Tree, Facts) {
    let mut findings = Findings::default();
    let script = syntax::parse(text, &mut findings);
    let names = check::check(&script, text, &mut findings);
    let tree = tree::inline(&script, &names, text).unwrap();
    let facts = tree::analyse(&tree, &mut findings);
    assert!(!findings.has_errors(), "{findings:?}");
    (tree, facts)
}

fn lowered(text: &str) -> Code {
    let (tree, facts) = analysed(text);
    lower::lower(&tree, &facts, &Source::text("", text)).0
}

/// The operations after these passes, without those for a debugger.
fn after(passes: &[fn(&mut Code)], text: &str) -> String {
    let mut code = lowered(text);
    code.remove_debugging();
    passes.iter().for_each(|pass| pass(&mut code));
    code.to_string().trim_end().replace('\n', "; ")
}

fn bf(text: &str) -> String {
    let mut code = lowered(text);
    optimise(&mut code);
    generate(code).unwrap().program.ops().iter().map(|it| it.symbol()).collect()
}

#[test]
fn the_lexer_takes_the_longest_token() {
    let text = "for i in 0..0x1F{a[i]|=b||!c<='\\''}//";
    let tokens = Vec::from_iter(lexer::significant(text).map(|it| &text[it.span.range()]));
    assert_eq!(tokens.join(" "), "for i in 0 .. 0x1F { a [ i ] |= b || ! c <= '\\'' }");
}

#[test]
fn the_parser_groups_by_level_and_then_from_the_left() {
    fn show(expr: &Expr, text: &str) -> String {
        match &expr.kind {
            ExprKind::Binary(_, operands) => {
                format!("({} {})", show(&operands[0], text), show(&operands[1], text))
            }
            _ => text[expr.span.range()].into(),
        }
    }
    let text = "x = a || b && c == d | e ^ f & g - h - !i * j;";
    let script = syntax::parse(text, &mut Findings::default());
    let StatementKind::Assign { value, .. } = &script[0].kind else { panic!("{script:?}") };
    assert_eq!(show(value, text), "(a (b (c (d (e (f ((g h) (!i j))))))))");
}

#[test]
fn a_name_refers_to_the_nearest_declaration_above_it() {
    let text = "let x = 1; fn f() { return x; } let x = x; { let x = 2; } print(x);";
    let mut findings = Findings::default();
    let names = check::check(&syntax::parse(text, &mut findings), text, &mut findings);
    let places = Vec::from_iter(text.match_indices('x').map(|(at, _)| at as u32));
    let declaration =
        |&at| places.binary_search(&names.definition(boustro::Span::at(at)).unwrap().name.start);
    assert_eq!(Vec::from_iter(places.iter().flat_map(declaration)), [0, 0, 2, 0, 4, 2]);
}

#[test]
fn the_analysis_finds_the_range_after_branches_loops_and_calls() {
    for (text, low, high) in [
        ("print(read() % 10 + 250);", 0, 255),
        ("print(read() % 10 + '0');", 48, 57),
        ("let x = read(); if x > 9 { x = 9; } print(x);", 0, 9),
        ("let n = 0; while read() && n < 64 { n += 1; } print(n);", 0, 64),
        ("let p = 0; while read() { p += 1; if p == 8 { p = 0; } } print(p);", 0, 7),
        ("fn f(x) { if x < 3 { return 7; } return x * 2; } print(f(1) + f(20));", 47, 47),
    ] {
        let (tree, facts) = analysed(text);
        let tree::StatementKind::Print(value) = &tree.body.last().unwrap().kind else {
            panic!("{text}")
        };
        assert_eq!(facts.range(value), Range { low, high }, "{text}");
    }
}

#[test]
fn a_sum_is_lowered_into_one_cell() {
    let text = "let x = read(); x += 2; print(3 * (x - 1) - x);";
    let expected = "read c1; add c1 2; copy c1 to c3 times 3; add c3 -3; copy c1 to c3 times -1; write c3; clear c3; clear c1";
    assert_eq!(after(&[], text), expected);
}

#[test]
fn a_jump_takes_down_the_flags_of_what_it_leaves() {
    let expected = "add c0 1; loop c0; add c1 1; read c2; if c2; clear c2; add c1 -1; add c0 -1; end; \
        if c1; add c1 -1; add c3 1; write c3; end; clear c3; end";
    assert_eq!(after(&[optimise], "while 1 { if read() { break; } print(1); }"), expected);
}

#[test]
fn a_last_copy_is_a_move_and_a_dead_value_is_not_made() {
    let text = "let x = read(); let dead = x; print(x + 1); print(x + 2);";
    let expected = "read c1; copy c1 to c6 times 1; add c6 1; write c6; clear c6; \
        move c1 to c8 times 1; add c8 2; write c8; clear c8";
    assert_eq!(after(&[remove_dead_stores, remove_needless_clears], text), expected);
}

#[test]
fn a_cell_is_cleared_after_its_last_use_but_outside_any_loop_around_that() {
    let text = "let x = read(); let n = read(); while n { print(x); n -= 1; } print(read());";
    let expected = "read c1; read c3; loop c3; write c1; add c3 -1; end; clear c1; read c6; write c6; clear c6";
    assert_eq!(after(&[remove_needless_clears, clear_early], text), expected);
}

#[test]
fn cells_share_a_place_once_they_are_free() {
    assert_eq!(bf("let a = read(); print(a); let b = read(); print(b);"), ",.[-],.");
    assert_eq!(bf("if read() { print(read()); }"), ",[[-],.[-]]");
}

#[test]
fn a_constant_is_folded_and_a_text_goes_on_from_its_last_byte() {
    assert_eq!(
        bf(
            "fn square(x) { return x * x; } let n = 3; print(square(n) - 7); print(\"\\x03\\x01\");"
        ),
        "++.+.--."
    );
}

#[test]
fn every_product_adds_its_amount() {
    for amount in 0..=u8::MAX {
        let constant::Product { start, step, factor, rest } = constant::Product::of(amount);
        let (mut counter, mut sum) = (start, rest);
        while counter != 0 {
            (counter, sum) = (counter.wrapping_sub(step), sum.wrapping_add(factor));
        }
        assert_eq!(sum, amount);
    }
}
