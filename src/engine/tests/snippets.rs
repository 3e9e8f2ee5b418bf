//! Pieces of BF that work on cells at given offsets, and come back to where they started.

/// The same program with left and right swapped.
pub(super) fn mirror(text: &str) -> String {
    let swap = |symbol| match symbol {
        '<' => '>',
        '>' => '<',
        other => other,
    };
    text.chars().map(swap).collect()
}

pub(super) fn at(cell: i32, text: &str) -> String {
    let there = if cell < 0 { "<" } else { ">" }.repeat(cell.unsigned_abs() as usize);
    format!("{there}{text}{}", mirror(&there))
}

pub(super) fn add(cell: i32, amount: i32) -> String {
    at(cell, &if amount < 0 { "-" } else { "+" }.repeat(amount.unsigned_abs() as usize))
}

pub(super) fn add_all(targets: &[(i32, i32)]) -> String {
    targets.iter().map(|&(cell, amount)| add(cell, amount)).collect()
}

pub(super) fn repeat(cell: i32, body: &str) -> String {
    tidy(&at(cell, &format!("[{}]", at(-cell, body))))
}

pub(super) fn when(cell: i32, body: &str) -> String {
    repeat(cell, &(body.to_owned() + &at(cell, "[-]")))
}

pub(super) fn unless(cell: i32, body: &str) -> String {
    at(10, "[-]+") + &copy(cell, 9, 6) + &when(9, &add(10, -1)) + &when(10, body)
}

pub(super) fn copy(from: i32, to: i32, spare: i32) -> String {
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
