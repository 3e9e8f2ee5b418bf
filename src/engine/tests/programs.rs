//! Random programs, made so that every pass finds work in them, and near misses too.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::mirror;

const DIVISIONS: [&str; 5] = [
    "[->-[>+>>]>[+[-<+>]>+>>]<<<<<]",
    "[->+>-[>+>>]>[+[-<+>]>+>>]<<<<<<]",
    "[->>+<-[>>>]>[[<+>-]>+>>]<<<<<]",
    "[->-[>+>>]>[[-<+>]+>+>>]<<<<<]",
    "[>-[>+>++>]>[+[<+>-]>--->>]<<<<<-]",
];

const WANDERERS: [&str; 12] = [
    "[>]",
    "[>>]",
    "[>>>]",
    "[>>>>>>>>>]",
    "[>><]",
    "[->>]",
    "[>+]",
    "[+>>>+]",
    "[[->+<]>]",
    "[>[-<<<+>>>]>>]",
    "[-[->+<]+>]",
    "[]",
];

pub(super) fn any() -> impl Strategy<Value = String> {
    let pieces = prop_oneof![4 => vec(statement(), 1..6), 3 => vec(piece(), 1..8)];
    let mutations = prop_oneof![Just(Vec::new()), vec(mutation(), 1..3)];
    (prologue(), pieces, mutations, prop::bool::weighted(0.2)).prop_map(
        |(prologue, pieces, mutations, mirrored)| {
            let text = prologue + &mutations.iter().fold(pieces.concat(), mutate);
            if mirrored { mirror(&text) } else { text }
        },
    )
}

/// Fills some cells, with values that the optimiser knows or does not.
fn prologue() -> impl Strategy<Value = String> {
    let cell = select(&[",>", ",>", ",>", ">", "+>", "+++>"][..]);
    (vec(cell, 0..9), 0..9usize, prop::bool::ANY).prop_map(|(cells, back, forget)| {
        // After a scan, nothing is known of any other cell.
        let scan = if forget { "+[>]>>" } else { "" };
        scan.to_owned() + &cells.concat() + &"<".repeat(back.min(cells.len()))
    })
}

/// Anything, wherever it leaves the head.
fn piece() -> impl Strategy<Value = String> {
    let wanderer = select(&WANDERERS[..]).prop_map(String::from);
    let division = (select(&DIVISIONS[..]), "(>>)?(>,|>\\+{1,10})(>\\[-\\]\\+?){0,2}<{1,3}")
        .prop_map(|(division, operands)| format!("{operands}{division}"));
    let far = (select(&["<", ">"][..]), 40..300usize).prop_map(|(way, far)| way.repeat(far));
    let round_trip =
        (1..4usize, "[-+]?(>[-+]<|<[-+]>|<<[-+]>>)?", "[-+]?(<[-+]>|\\[-\\]\\+)?", 0..3usize)
            .prop_map(|(stride, work, turn, back)| {
                let (out, home) = (">".repeat(stride), "<".repeat(stride));
                format!(
                    "[{}{out}]{turn}{}[{home}]",
                    work.trim_start_matches('-'),
                    home.repeat(back)
                )
            });
    let either_way = (prop_oneof![3 => wanderer, 2 => round_trip, 1 => division], prop::bool::ANY)
        .prop_map(|(text, mirrored)| if mirrored { mirror(&text) } else { text });
    let leaf = prop_oneof![6 => "[-+<>>.,]{1,5}", 5 => either_way, 4 => statement(), 1 => far];
    leaf.prop_recursive(3, 12, 3, |inner| {
        (vec(inner, 1..4), select(&["-", "", "[-]", ">"][..]))
            .prop_map(|(body, last)| format!("[{}{last}]", body.concat()))
    })
}

/// What a compiler might write. It comes back to the cell that it starts on.
fn statement() -> impl Strategy<Value = String> {
    let cell = || prop_oneof![8 => 0..5, 1 => -3..12];
    let step = || prop_oneof![6 => Just(-1), 2 => Just(1), 1 => -4..5];
    let targets = || vec((cell(), -3..4), 0..3);
    let leaf = prop_oneof![
        6 => (cell(), -3..4).prop_map(|(cell, amount)| add(cell, amount)),
        2 => cell().prop_map(|cell| at(cell, "[-]")),
        1 => (cell(), "[.,]").prop_map(|(cell, text)| at(cell, &text)),
        3 => (cell(), step(), targets())
            .prop_map(|(cell, step, targets)| repeat(cell, &(add(cell, step) + &add_all(&targets)))),
        4 => (cell(), cell(), 5..7).prop_map(|(from, to, spare)| copy(from, to, spare)),
        1 => (cell(), step(), targets(), 1..6usize, targets()).prop_map(|(cell, step, each, rungs, last)| {
            let rung = add(cell, step) + &add_all(&each);
            let innermost = repeat(cell, &(add(cell, -1) + &add_all(&last)));
            (0..rungs).fold(innermost, |inner, _| repeat(cell, &(rung.clone() + &inner)))
        }),
    ];
    leaf.prop_recursive(3, 16, 3, move |inner| {
        let body = || vec(inner.clone(), 1..4).prop_map(|body| body.concat());
        prop_oneof![
            4 => (cell(), step(), body()).prop_map(|(cell, step, body)| repeat(cell, &(body + &add(cell, step)))),
            1 => (cell(), body()).prop_map(|(cell, body)| when(cell, &body)),
            2 => (cell(), 7..9, body()).prop_map(|(cell, flag, body)| copy(cell, flag, 6) + &when(flag, &body)),
            2 => (cell(), body()).prop_map(|(cell, body)| unless(cell, &body)),
            // The test is worked out afresh at the end of each round.
            1 => (cell(), cell(), body()).prop_map(|(first, second, body)| {
                let test = copy(first, 7, 6) + &when(7, &copy(second, 11, 6));
                let round = at(11, "[-]") + &add(first, -1) + &add(second, -1) + &body + &test;
                test + &repeat(11, &round)
            }),
        ]
    })
}

fn at(cell: i32, text: &str) -> String {
    let there = if cell < 0 { "<" } else { ">" }.repeat(cell.unsigned_abs() as usize);
    format!("{there}{text}{}", mirror(&there))
}

fn add(cell: i32, amount: i32) -> String {
    at(cell, &if amount < 0 { "-" } else { "+" }.repeat(amount.unsigned_abs() as usize))
}

fn add_all(targets: &[(i32, i32)]) -> String {
    targets.iter().map(|&(cell, amount)| add(cell, amount)).collect()
}

fn repeat(cell: i32, body: &str) -> String {
    tidy(&at(cell, &format!("[{}]", at(-cell, body))))
}

fn when(cell: i32, body: &str) -> String {
    repeat(cell, &(body.to_owned() + &at(cell, "[-]")))
}

fn unless(cell: i32, body: &str) -> String {
    at(10, "[-]+") + &copy(cell, 9, 6) + &when(9, &add(10, -1)) + &when(10, body)
}

fn copy(from: i32, to: i32, spare: i32) -> String {
    repeat(from, &add_all(&[(from, -1), (to, 1), (spare, 1)]))
        + &repeat(spare, &add_all(&[(spare, -1), (from, 1)]))
}

/// Drops the moves that cancel, as a person would.
fn tidy(text: &str) -> String {
    text.chars().fold(String::new(), |mut tidy, symbol| {
        match (tidy.chars().last(), symbol) {
            (Some('<'), '>') | (Some('>'), '<') => drop(tidy.pop()),
            _ => tidy.push(symbol),
        }
        tidy
    })
}

/// Where to change the text, how many commands to take out, and what to put in.
type Mutation = (Index, usize, String);

fn mutation() -> impl Strategy<Value = Mutation> {
    (prop::arbitrary::any::<Index>(), 0..2usize, "[-+<>.]?|<>|>\\+<|<-<>>|\\[-\\]")
}

fn mutate(mut text: String, (place, removed, inserted): &Mutation) -> String {
    let start = place.index(text.len() + 1);
    let removable = text[start..].starts_with(|symbol| !"[]".contains(symbol));
    text.replace_range(start..start + removed * usize::from(removable), inserted);
    text
}
