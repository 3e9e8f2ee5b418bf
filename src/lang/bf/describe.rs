//! BF in plain words. Each phrase follows a subject such as "this loop".

use crate::ir::{Command, Effect};
use crate::wording::{listed, pluralised};

/// A phrase names this many cells, and counts the rest.
const MOST_CELLS: usize = 4;

/// What straight-line code does, or `None` if there is a bracket among the commands.
pub(super) fn straight_line(commands: &[Command]) -> Option<String> {
    let effect = Effect::of(commands)?;
    let mut actions = changes(effect.additions.iter(), |amount| amount.to_string());
    actions.extend(
        (effect.reads > 0).then(|| format!("reads {}", pluralised(effect.reads.into(), "byte"))),
    );
    actions.extend(
        (effect.writes > 0).then(|| format!("prints {}", pluralised(effect.writes.into(), "byte"))),
    );
    actions.extend((effect.end != 0).then(|| format!("moves {}", distance(effect.end))));
    Some(if actions.is_empty() { "does nothing".into() } else { listed(&actions) })
}

pub(super) fn of_loop(body: &[Command]) -> String {
    let Some((effect, each_round)) = Effect::of(body).zip(straight_line(body)) else {
        let inner = body.iter().filter(|&&command| command == Command::Open).count() as u64;
        let (commands, inner) =
            (pluralised(body.len() as u64, "command"), pluralised(inner, "inner loop"));
        return format!("repeats {commands}, with {inner}, until it ends a round on a zero");
    };
    let has_no_io = effect.reads + effect.writes == 0;
    match effect.step() {
        Some(0) => format!("never ends once it is entered: each round {each_round}"),
        Some(1 | -1) if has_no_io && effect.additions.len() == 1 => "sets this cell to zero".into(),
        Some(-1) if has_no_io => {
            let others = effect.additions.iter().filter(|(offset, _)| *offset != 0);
            let multiple = |factor| {
                if factor == 1 { "this cell".into() } else { format!("{factor} times this cell") }
            };
            format!("{}, and leaves this cell zero", listed(&changes(others, multiple)))
        }
        None if has_no_io && effect.additions.is_empty() => {
            format!("looks for a zero, moving {} at a time", distance(effect.end))
        }
        _ => format!("repeats until it ends a round on a zero; each round {each_round}"),
    }
}

fn changes<'e>(
    mut additions: impl Iterator<Item = &'e (i32, i32)>,
    amount: impl Fn(u32) -> String,
) -> Vec<String> {
    let phrase = |&(offset, added): &(i32, i32)| {
        let cell =
            if offset == 0 { "this cell".into() } else { format!("the one {}", distance(offset)) };
        let (verb, preposition) = if added > 0 { ("adds", "to") } else { ("subtracts", "from") };
        format!("{verb} {} {preposition} {cell}", amount(added.unsigned_abs()))
    };
    let mut phrases: Vec<_> = additions.by_ref().take(MOST_CELLS).map(phrase).collect();
    let rest = additions.count() as u64;
    phrases.extend((rest > 0).then(|| format!("changes {}", pluralised(rest, "more cell"))));
    phrases
}

fn distance(offset: i32) -> String {
    format!(
        "{} {}",
        pluralised(offset.unsigned_abs().into(), "cell"),
        if offset < 0 { "left" } else { "right" }
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::program;

    #[test]
    fn loops_are_described_by_what_they_do() {
        for (body, expected) in [
            ("+", "sets this cell to zero"),
            (
                "->+<<--->",
                "subtracts 3 times this cell from the one 1 cell left and adds this cell to the one 1 cell right, and leaves this cell zero",
            ),
            ("<<", "looks for a zero, moving 2 cells left at a time"),
            ("><", "never ends once it is entered: each round does nothing"),
            (
                ".+,>",
                "repeats until it ends a round on a zero; each round adds 1 to this cell, reads 1 byte, prints 1 byte and moves 1 cell right",
            ),
            ("[-]>", "repeats 4 commands, with 1 inner loop, until it ends a round on a zero"),
        ] {
            assert_eq!(super::of_loop(program(body).ops()), expected);
        }
    }
}
