//! Random programs aimed at one optimisation each, on both sides of the conditions that it needs.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::snippets::{add, add_all, at, copy, mirror, repeat, unless, when};

const DIVISIONS: [&str; 5] = [
    "[->-[>+>>]>[+[-<+>]>+>>]<<<<<]",
    "[->+>-[>+>>]>[+[-<+>]>+>>]<<<<<<]",
    "[->>+<-[>>>]>[[<+>-]>+>>]<<<<<]",
    "[->-[>+>>]>[[-<+>]+>+>>]<<<<<]",
    "[>-[>+>++>]>[+[<+>-]>--->>]<<<<<-]",
];

pub(super) fn any() -> impl Strategy<Value = String> {
    prop_oneof![
        3 => countdown(),
        2 => round_trip(),
        3 => to_and_fro(),
        2 => sweep(),
        2 => join(),
        2 => moving_branches(),
        1 => chain(),
        1 => division(),
        1 => nested_branches(),
    ]
}

fn inputs(count: i32) -> String {
    (0..count).map(|cell| at(cell, ",")).collect()
}

fn additions() -> impl Strategy<Value = String> {
    vec((0..4, select(&[-1, -1, -1, 1, 1, 2, -3][..])), 0..3).prop_map(|each| add_all(&each))
}

/// A loop that is one block with conditions in it, for closed forms and acceleration.
fn countdown() -> impl Strategy<Value = String> {
    let effect = || {
        prop_oneof![
            3 => additions(),
            1 => (1..4).prop_map(|cell| at(cell, "[-]")),
            1 => (0..4, 1..4).prop_map(|(from, to)| copy(from, to, 6)),
        ]
    };
    let step = prop_oneof![
        2 => effect(),
        3 => (0..4, effect()).prop_map(|(test, body)| copy(test, 7, 6) + &when(7, &body)),
        1 => (0..4, effect()).prop_map(|(test, body)| unless(test, &body)),
    ];
    (vec(step, 1..4), prop::bool::weighted(0.3)).prop_map(|(steps, tests_a_copy)| {
        let iteration = steps.concat() + &add(0, -1);
        let test = at(4, "[-]") + &copy(0, 4, 6);
        inputs(4)
            + &if tests_a_copy {
                test.clone() + &repeat(4, &(iteration + &test))
            } else {
                repeat(0, &iteration)
            }
    })
}

/// Goes out along a row of cells, and scans back.
fn round_trip() -> impl Strategy<Value = String> {
    let change = || (-4..3, select(&["", "", "-", "+", "[-]", "[-]+", "[->+<]"][..]));
    (1..4usize, 0..10usize, change(), change(), 0..3usize).prop_map(
        |(stride, length, (near, work), (far, turn), back)| {
            let (out, home) = (">".repeat(stride), "<".repeat(stride));
            let row = format!(">>>>{}{}", ",+>".repeat(length), "<".repeat(length));
            let work = if work.is_empty() { String::new() } else { at(near, work) };
            format!("{row}[{work}{out}]{}{}[{home}]", at(far, turn), home.repeat(back))
        },
    )
}

/// Some cells that are seldom zero, with the head on the first. Zeros lie before and after them.
fn row() -> impl Strategy<Value = String> {
    let cell = prop_oneof![6 => Just("+++>"), 3 => Just(",+>"), 1 => Just(",>"), 1 => Just("+>")];
    vec(cell, 0..24).prop_map(|cells| ">".repeat(8) + &cells.concat() + &"<".repeat(cells.len()))
}

fn small_change() -> impl Strategy<Value = String> {
    let change = select(&["-", "-", "+", "[-]", "[-]+", "[-]++", "[->+<]", "[-<<+>>]"][..]);
    (-4..5, change).prop_map(|(cell, text)| at(cell, text))
}

/// A loop that walks up and down a row, and changes cells near the ends of each walk.
fn to_and_fro() -> impl Strategy<Value = String> {
    let leg = || {
        let work = prop_oneof![3 => Just(String::new()), 1 => small_change()];
        (work, vec(small_change(), 0..2), select(&[0, 1, 1, 1, 2][..]), prop::bool::weighted(0.2))
    };
    (row(), 1..4usize, vec((leg(), leg()), 1..3), select(&["-", "-", "", "[-]"][..])).prop_map(
        |(row, stride, trips, count)| {
            let walk = |(work, turn, back, is_optional): (String, Vec<String>, usize, bool),
                        way| {
                let step = str::repeat(way, stride);
                let walk = format!("[{work}{step}]");
                let walk = if is_optional { format!("[{walk}]") } else { walk };
                format!("{walk}{}{}", turn.concat(), mirror(&step).repeat(back))
            };
            let trips = trips.into_iter().map(|(out, home)| walk(out, ">") + &walk(home, "<"));
            format!("{row}[{}{count}]", trips.collect::<String>())
        },
    )
}

/// A loop of one block that moves along a row, whose stores its next iteration may overwrite.
fn sweep() -> impl Strategy<Value = String> {
    let far = select(&[0, 0, 0, 0, 250, 254, 256][..]);
    (row(), vec(small_change(), 1..4), 1..4usize, far).prop_map(|(row, work, stride, far)| {
        format!("{row}[{}{}{}]", work.concat(), at(far, ""), ">".repeat(stride))
    })
}

/// An `if` with a cell that is known only if it is skipped, and then a use of some cell.
fn join() -> impl Strategy<Value = String> {
    let before = select(&["[>]", "[<]", "[-]", "[-]++"][..]);
    let branch = || {
        let end = select(&["[-]", ".[-]", "[>]", "[-<]"][..]);
        (-1..2, small_change(), end)
            .prop_map(|(cell, body, end)| at(cell, &format!("[{body}{end}]")))
    };
    let after = prop_oneof![small_change(), Just("+".into()), Just("[->++<]".into()), branch()];
    (row(), before, branch(), vec(after, 1..3)).prop_map(|(row, before, branch, after)| {
        format!("{row}>{before}{branch}{}", after.concat())
    })
}

/// A counted loop with a condition that leaves its cell as it is, by moving to a zero.
fn moving_branches() -> impl Strategy<Value = String> {
    let branches = select(
        &[
            "[->]>[<]<",
            "[>]>[<]<",
            "[-<<+>>>]>[<]<",
            "[+>>]>[<<]<",
            "[->[-]]>[<]<",
            "[<<[->>>>>+<<<<<]>>->]>[<]<",
            ">+<[->-]>[<<<+>>>->]<<",
            ">+<[->-]>[<+++>->]<<",
        ][..],
    );
    let cells = vec(prop_oneof![3 => Just(""), 2 => Just("+"), 1 => Just(",")], 3);
    (branches, cells, additions(), select(&["-", "-", "+", "--", ""][..]), prop::bool::ANY)
        .prop_map(|(branches, cells, each, step, is_known)| {
            let flags: String = (3..).zip(cells).map(|(cell, text)| at(cell, text)).collect();
            let counter = if is_known { "[-]+++++++" } else { "" };
            format!("{}{flags}{counter}[{each}>>{branches}<<{step}]", inputs(3))
        })
}

fn chain() -> impl Strategy<Value = String> {
    let after =
        prop_oneof![3 => Just(String::new()), 1 => Just(at(1, "+") + "[-]"), 1 => additions()];
    let step = select(&["-", "-", "+", "--"][..]);
    (step, vec(additions(), 1..5), 1..12usize, additions(), after).prop_map(
        |(step, cycle, levels, last, after)| {
            let each = cycle.iter().cycle().take(levels);
            let up: String = each.map(|each| format!("[{step}{each}")).collect();
            format!("{}{up}[-{last}]{}", inputs(3), format!("{after}]").repeat(levels))
        },
    )
}

fn division() -> impl Strategy<Value = String> {
    let cell = prop_oneof![5 => Just(""), 2 => Just("+"), 1 => Just(",")];
    let slip = (prop::arbitrary::any::<prop::sample::Index>(), select(&["", "", "+", "-"][..]));
    (select(&DIVISIONS[..]), vec(cell, 4), 1..3, slip).prop_map(
        |(division, cells, divisor, (place, slip))| {
            let others: String = (2..).zip(cells).map(|(cell, text)| at(cell, text)).collect();
            let (before, after) = division.split_at(place.index(division.len()));
            format!(",[->+++<]>[-<+>]<{others}{}{before}{slip}{after}", at(divisor, ","))
        },
    )
}

/// Branches that output keeps from being merged, for what is known across them.
fn nested_branches() -> impl Strategy<Value = String> {
    let leaf = (0..4, select(&["[-]", "[-]", "+", "[-]++", ".", ","][..]))
        .prop_map(|(cell, text)| at(cell, text));
    let statement = leaf.prop_recursive(3, 8, 2, |inner| {
        (4..8, vec(inner, 1..3), select(&[".-", ".[-]"][..])).prop_map(|(test, body, end)| {
            at(test, ",") + &repeat(test, &(body.concat() + &at(test, end)))
        })
    });
    vec(statement, 1..4).prop_map(|statements| format!("+>++<{}.>.>.>.", statements.concat()))
}
