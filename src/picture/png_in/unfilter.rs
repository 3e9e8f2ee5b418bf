//! Undoes PNG's filters.

use std::hint::select_unpredictable;

use crate::picture::Fault;

/// PNG, section 9: each byte is stored less a prediction from the left, above and above left.
pub(super) fn unfilter<const CHANNELS: usize>(
    stored: &[u8],
    above: &[u8],
    row: &mut [u8],
) -> Result<(), Fault> {
    let residues = &stored[1..];
    match stored[0] {
        0 => row.copy_from_slice(residues),
        1 => restore::<CHANNELS>(residues, above, row, |left, _, _| left),
        2 => (row.iter_mut().zip(residues).zip(above))
            .for_each(|((out, own), above)| *out = own.wrapping_add(*above)),
        3 => restore::<CHANNELS>(residues, above, row, |left, above, _| left.midpoint(above)),
        4 => restore::<CHANNELS>(residues, above, row, paeth),
        other => return Err(Fault::Corrupt(format!("a row has the unknown filter {other}"))),
    }
    Ok(())
}

fn restore<const CHANNELS: usize>(
    residues: &[u8],
    above: &[u8],
    row: &mut [u8],
    predict: impl Fn(u8, u8, u8) -> u8,
) {
    let (mut left, mut corner) = ([0; CHANNELS], [0; CHANNELS]);
    let known = residues.as_chunks::<CHANNELS>().0.iter().zip(above.as_chunks::<CHANNELS>().0);
    for (out, (own, above)) in row.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(known) {
        left = std::array::from_fn(|at| {
            own[at].wrapping_add(predict(left[at], above[at], corner[at]))
        });
        (*out, corner) = (left, *above);
    }
}

/// Whichever of the three is nearest to `left + above - corner`, found without a branch.
#[inline]
fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let threshold = 3 * i32::from(corner) - i32::from(left) - i32::from(above);
    let (low, high) = (left.min(above), left.max(above));
    let otherwise = select_unpredictable(i32::from(high) <= threshold, low, corner);
    select_unpredictable(threshold <= i32::from(low), high, otherwise)
}

#[cfg(test)]
mod tests {
    #[test]
    fn paeth_equals_its_definition_everywhere() {
        for [_, left, above, corner] in (0..1u32 << 24).map(u32::to_be_bytes) {
            let estimate = i32::from(left) + i32::from(above) - i32::from(corner);
            let nearest =
                [left, above, corner].into_iter().min_by_key(|&it| estimate.abs_diff(it.into()));
            assert_eq!(Some(super::paeth(left, above, corner)), nearest);
        }
    }
}
