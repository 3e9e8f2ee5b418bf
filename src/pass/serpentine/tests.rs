use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::diagnostic::Code;
use crate::ir::Command;
use crate::pass::{Walked, trace};
use crate::testing::{program, seeded};

/// The layout as a pen would draw it: along each row, down at its end, and back.
fn plough(commands: &[Command], size: Size) -> Vec<Vec<Instruction>> {
    let mut slots = commands.iter().map(|&command| Instruction::from(command));
    let turns = [Instruction::Counterclockwise, Instruction::Clockwise];
    let furrow = |y: u32| {
        let entry = (y > 0).then_some(turns[y as usize % 2]);
        let exit = (y + 1 < size.height()).then_some(turns[(y as usize + 1) % 2]);
        let mut row = Vec::from_iter(entry);
        while row.len() + exit.iter().len() < size.width() as usize {
            row.push(slots.next().unwrap_or(Instruction::Nop));
        }
        row.extend(exit);
        if y % 2 == 1 {
            row.reverse();
        }
        row
    };
    (0..size.height()).map(furrow).collect()
}

/// `length` commands with a comment after each, so that origins differ from indices.
fn sample(length: usize) -> Balanced {
    let inner = "+ > - < . , + ".chars().cycle();
    match length.checked_sub(2) {
        Some(inside) => program(&format!("[ {}]", inner.take(2 * inside).collect::<String>())),
        None => program(&"+".repeat(length)),
    }
}

#[track_caller]
fn check(length: usize, size: Size) {
    let program = sample(length);
    let layout = Arc::new(Serpentine::new(program.clone(), size).unwrap());
    let walked = Walked::new(layout.clone());
    for (y, expected) in (0..).zip(plough(program.ops(), size)) {
        let cells: Vec<_> = (0..size.width()).map(|x| layout.cell(Position { x, y })).collect();
        assert_eq!(cells, expected, "row {y} of {length} commands in {size}");
        let mut row = vec![Instruction::Clockwise; expected.len()];
        layout.read_row(y, &mut row);
        assert_eq!(row, expected, "row {y} of {length} commands in {size}");
        for at in (0..size.width()).map(|x| Position { x, y }) {
            assert_eq!(layout.passage(at), walked.passage(at), "{at:?} in {size}");
        }
    }
    assert!(
        (0..length)
            .all(|index| layout.origin(slot(size, index).unwrap()) == Some(program.origin(index)))
    );
    let traced = trace(&*layout).unwrap();
    assert_eq!(traced.ops(), program.ops());
    assert!((0..length).all(|index| traced.origin(index) == program.origin(index)));
    assert!(Serpentine::describes(&*layout, &traced));
    check_compact(&program, size);
}

/// The compact layout is the serpentine of the fewest rows that hold the program.
#[track_caller]
fn check_compact(program: &Balanced, size: Size) {
    let mut parts = (1..).map(|rows| Size::new(size.width(), rows).unwrap());
    let part = parts.find_map(|part| Serpentine::new(program.clone(), part).ok()).unwrap();
    let compact = Arc::new(Serpentine::new(program.clone(), size).unwrap().compact());
    let walked = Walked::new(compact.clone());
    for at in size.positions() {
        let expected = part.size.contains(at).then(|| (part.cell(at), part.origin(at)));
        assert_eq!(compact.passage(at).map(|_| (compact.cell(at), compact.origin(at))), expected);
        assert_eq!(compact.passage(at), walked.passage(at), "{at:?} in {size}");
    }
    assert!((0..size.height()).all(|y| compact.stretches(y) == walked.stretches(y)));
}

#[test]
fn a_compact_layout_is_known_by_its_shape_but_a_plain_edge_is_not() {
    let is_known = |text: &str| {
        let program = program(text);
        let layout = Serpentine::new(program.clone(), Size::new(4, 5).unwrap()).unwrap();
        Serpentine::describes(&layout.compact(), &program)
    };
    assert_eq!(
        ["", "+++", "++-+", "++++++", "++++"].map(is_known),
        [true, true, true, true, false]
    );
}

#[test]
fn every_small_size_takes_every_length_up_to_full_and_no_more() {
    let sizes = (2..8).flat_map(|width| (1..8).map(move |height| (width, height)));
    for (width, height) in sizes.chain([(1, 1)]) {
        let size = Size::new(width, height).unwrap();
        let full =
            plough(&[], size).concat().iter().filter(|&&cell| cell == Instruction::Nop).count();
        assert_eq!(capacity(size), Some(full));
        (0..=full).for_each(|length| check(length, size));

        let too_long = sample(full + 1);
        let error = Serpentine::new(too_long.clone(), size).err().unwrap();
        assert_eq!((error.code(), error.span()), (Code::DoesNotFit, Some(too_long.origin(full))));
    }
}

#[test]
fn one_column_has_no_serpentine() {
    let error = Serpentine::new(sample(0), Size::new(1, 2).unwrap()).err().unwrap();
    assert_eq!(error.code(), Code::TooNarrow);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_size_and_fill_match_the_plough(width in 2..90u32, height in 1..40u32, fill in 0.0..=1.0) {
        let size = Size::new(width, height).unwrap();
        check((capacity(size).unwrap() as f64 * fill) as usize, size);
    }
}
