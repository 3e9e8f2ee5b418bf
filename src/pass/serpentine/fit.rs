//! How much a serpentine holds, and what size a program needs.

use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Balanced, Position, Size, SizeError};
use crate::wording::{counted, grouped};

/// The number of slots. A single column of several rows has no room to turn, and so no serpentine.
pub(crate) fn capacity(size: Size) -> Option<usize> {
    (size.width() > 1 || size.height() == 1).then(|| size.area() + 2 - 2 * size.height() as usize)
}

/// Where the command with this index lands, if it fits.
pub(crate) fn slot(size: Size, index: usize) -> Option<Position> {
    holds(size, index + 1).then(|| {
        let (last_x, last_y) = (size.width() as usize - 1, size.height() as usize - 1);
        let inner = last_x.saturating_sub(1);
        let y = index
            .checked_sub(1)
            .map_or(0, |later| later.checked_div(inner).unwrap_or(last_y))
            .min(last_y);
        let along = index - y * inner;
        Position { x: if y % 2 == 0 { along } else { last_x - along } as u32, y: y as u32 }
    })
}

pub(crate) fn holds(size: Size, commands: usize) -> bool {
    capacity(size).is_some_and(|capacity| commands <= capacity)
}

/// The first of 1×1, 2×1, 2×2, 3×2, 3×3 and so on that holds the program.
pub(crate) fn smallest_near_square(program: &Balanced) -> Result<Size, Diagnostic> {
    let commands = program.ops().len();
    let mut candidates = (2u32..).map(|step| Size::new(step.div_ceil(2), step / 2));
    let found = candidates.find(|size| size.map_or(true, |size| holds(size, commands)));
    found.unwrap_or(Err(SizeError::TooLarge)).map_err(|limit| {
        let message = format!("no image can hold {}: {limit}", counted(commands as u64, "command"));
        Diagnostic::new(Code::TooLarge, message, "shorten the program")
    })
}

pub(super) fn check(program: &Balanced, size: Size) -> Result<(), Diagnostic> {
    let commands = program.ops().len();
    if holds(size, commands) {
        return Ok(());
    }
    let square = smallest_near_square(program)?;
    let Some(capacity) = capacity(size) else {
        let message = format!("{size} has no serpentine: one column leaves no room to turn");
        return Err(Diagnostic::new(
            Code::TooNarrow,
            message,
            format!("use a wider size or carrier: {square} would fit"),
        ));
    };
    let message = format!(
        "the program has {}, but {size} holds only {}",
        counted(commands as u64, "command"),
        grouped(capacity as u64)
    );
    let help = match size.grown_until(|size| holds(size, commands)) {
        Ok(same_shape) if same_shape != square => {
            format!(
                "use a larger size or carrier: {square} would fit, and so would {same_shape}, which `compile --grow` makes of this one"
            )
        }
        Ok(_) => format!(
            "use a larger size or carrier: {square} would fit, which `compile --grow` makes of this one"
        ),
        Err(_) => format!("use a larger size or carrier: {square} would fit"),
    };
    let label = format!("command {} is the first that does not fit", grouped(capacity as u64 + 1));
    Err(Diagnostic::new(Code::DoesNotFit, message, help)
        .with_label(program.origin(capacity), label))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{program, seeded};

    #[test]
    fn the_default_size_is_the_smallest_near_square() {
        let size =
            |commands| smallest_near_square(&program(&"+".repeat(commands))).unwrap().to_string();
        assert_eq!(
            [0, 1, 2, 3, 5, 6, 10, 11].map(size),
            ["1x1", "1x1", "2x1", "3x2", "3x3", "4x3", "4x4", "5x4"]
        );
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn an_enlarged_size_fits_and_keeps_its_shape(width in 2..40u32, height in 1..40u32, commands in 0..100_000usize) {
            let larger = Size::new(width, height).unwrap().grown_until(|size| holds(size, commands)).unwrap();
            prop_assert!((larger.width() as usize - 2) * larger.height() as usize + 2 >= commands);
            prop_assert!((larger.width() * height).abs_diff(larger.height() * width) < width.min(height));
        }
    }
}
