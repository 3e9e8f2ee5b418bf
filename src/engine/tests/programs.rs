//! Random programs, made so that every pass finds work in them, and near misses too.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::families;
use super::snippets::{add, add_all, at, copy, mirror, repeat, unless, when};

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
    let pieces = prop_oneof![vec(statement(), 1..6), vec(piece(), 1..8)];
    let general = (prologue(), pieces).prop_map(|(prologue, pieces)| prologue + &pieces.concat());
    let mutations = prop_oneof![Just(Vec::new()), vec(mutation(), 1..3)];
    (prop_oneof![1 => general, 2 => families::any()], mutations, prop::bool::weighted(0.2))
        .prop_map(|(text, mutations, mirrored)| {
            let text = mutations.iter().fold(text, mutate);
            if mirrored { mirror(&text) } else { text }
        })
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
    let far = (select(&["<", ">"][..]), 40..300usize).prop_map(|(way, far)| way.repeat(far));
    let either_way = (wanderer, prop::bool::ANY)
        .prop_map(|(text, mirrored)| if mirrored { mirror(&text) } else { text });
    let leaf = prop_oneof![6 => "[-+<>>.,]{1,5}", 5 => either_way, 4 => statement(), 1 => far];
    leaf.prop_recursive(3, 12, 3, |inner| {
        (vec(inner, 1..4), select(&["-", "", "[-]", ">"][..]))
            .prop_map(|(body, last)| format!("[{}{last}]", body.concat()))
    })
}

/// What a compiler might write. A statement comes back to the cell that it starts on.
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
        1 => (cell(), step(), targets(), 1..6usize, targets()).prop_map(|(cell, step, each, levels, last)| {
            let level = add(cell, step) + &add_all(&each);
            let innermost = repeat(cell, &(add(cell, -1) + &add_all(&last)));
            (0..levels).fold(innermost, |inner, _| repeat(cell, &(level.clone() + &inner)))
        }),
    ];
    leaf.prop_recursive(3, 16, 3, move |inner| {
        let body = || vec(inner.clone(), 1..4).prop_map(|body| body.concat());
        prop_oneof![
            4 => (cell(), step(), body()).prop_map(|(cell, step, body)| repeat(cell, &(body + &add(cell, step)))),
            1 => (cell(), body()).prop_map(|(cell, body)| when(cell, &body)),
            2 => (cell(), 7..9, body()).prop_map(|(cell, flag, body)| copy(cell, flag, 6) + &when(flag, &body)),
            2 => (cell(), body()).prop_map(|(cell, body)| unless(cell, &body)),
            // The test is worked out afresh at the end of each iteration.
            1 => (cell(), cell(), body()).prop_map(|(first, second, body)| {
                let test = copy(first, 7, 6) + &when(7, &copy(second, 11, 6));
                let iteration = at(11, "[-]") + &add(first, -1) + &add(second, -1) + &body + &test;
                test + &repeat(11, &iteration)
            }),
        ]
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
