use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::diagnostic::Code;
use crate::ir::Command;
use crate::layout::trace;
use crate::testing::{program, seeded};

/// The layout as a pen would draw it: along each row, down at its end, and back.
fn draw_by_hand(commands: &[Command], size: Size) -> Vec<Vec<Instruction>> {
    let mut slots = commands.iter().map(|&command| Instruction::from(command));
    let turns = [Instruction::Counterclockwise, Instruction::Clockwise];
    let row_at = |y: u32| {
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
    (0..size.height()).map(row_at).collect()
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
    let layout = Arc::new(Serpentine::new(&program, size));
    let walked = Route::walked(&program, layout.clone());
    for (y, expected) in (0..).zip(draw_by_hand(program.ops(), size)) {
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
    check_compact(&program, size);
}

/// The compact layout is the serpentine of the fewest rows that hold the program.
#[track_caller]
fn check_compact(program: &Balanced, size: Size) {
    let mut parts = (1..).map(|rows| Size::new(size.width(), rows).unwrap());
    let part =
        Serpentine::new(program, parts.find(|&part| SERPENTINE.holds(program, part)).unwrap());
    let compact = Arc::new(Serpentine::new(program, size).compact());
    let walked = Route::walked(program, compact.clone());
    for at in size.positions() {
        let expected = part.size.contains(at).then(|| (part.cell(at), part.origin(at)));
        assert_eq!(compact.passage(at).map(|_| (compact.cell(at), compact.origin(at))), expected);
        assert_eq!(compact.passage(at), walked.passage(at), "{at:?} in {size}");
    }
    assert!((0..size.height()).all(|y| compact.visited(y) == walked.visited(y)));
}

#[test]
fn every_small_size_takes_every_length_up_to_full_and_no_more() {
    let sizes = (2..8).flat_map(|width| (1..8).map(move |height| (width, height)));
    for (width, height) in sizes.chain([(1, 1)]) {
        let size = Size::new(width, height).unwrap();
        let full = draw_by_hand(&[], size)
            .concat()
            .iter()
            .filter(|&&cell| cell == Instruction::Nop)
            .count();
        assert_eq!(capacity(size), Ok(full));
        (0..=full).for_each(|length| check(length, size));

        let too_long = sample(full + 1);
        let error =
            SERPENTINE.check_fit(&too_long, size).unwrap_err().report().diagnostics()[0].clone();
        assert_eq!((error.code, error.span()), (Code::DOES_NOT_FIT, Some(too_long.origin(full))));
    }
}

#[test]
fn one_column_has_no_serpentine() {
    let error = SERPENTINE
        .check_fit(&sample(0), Size::new(1, 2).unwrap())
        .unwrap_err()
        .report()
        .diagnostics()[0]
        .clone();
    assert_eq!(error.code, Code::TOO_NARROW);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_size_and_fill_match_a_pen(width in 2..90u32, height in 1..40u32, fill in 0.0..=1.0) {
        let size = Size::new(width, height).unwrap();
        check((capacity(size).unwrap() as f64 * fill) as usize, size);
    }
}

#[test]
fn the_default_size_is_the_smallest_near_square() {
    let size =
        |commands| SERPENTINE.smallest_size(&program(&"+".repeat(commands))).unwrap().to_string();
    assert_eq!(
        [0, 1, 2, 3, 5, 6, 10, 11].map(size),
        ["1x1", "1x1", "2x1", "3x2", "3x3", "4x3", "4x4", "5x4"]
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn an_enlarged_size_fits_and_keeps_its_shape(width in 2..40u32, height in 1..40u32, commands in 0..100_000usize) {
        let larger = Size::new(width, height).unwrap().grown_until(|size| commands <= capacity(size).unwrap()).unwrap();
        prop_assert!((larger.width() as usize - 2) * larger.height() as usize + 2 >= commands);
        prop_assert!((larger.width() * height).abs_diff(larger.height() * width) < width.min(height));
    }
}
