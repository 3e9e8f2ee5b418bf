//! A JPEG as its markers and what follows each (ITU-T T.81, annex B).

use std::iter;

pub(super) const BASELINE: u8 = 0xC0;
pub(super) const PROGRESSIVE: u8 = 0xC2;
pub(super) const HUFFMAN_TABLES: u8 = 0xC4;
pub(super) const FIRST_RESTART: u8 = 0xD0;
pub(super) const END: u8 = 0xD9;
pub(super) const SCAN: u8 = 0xDA;
pub(super) const RESTART_INTERVAL: u8 = 0xDD;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Segment<'a> {
    pub(super) marker: u8,
    pub(super) parameters: &'a [u8],
    /// The bytes up to the next marker: after a scan's header or a restart, coded pixels.
    pub(super) data: &'a [u8],
}

/// The segments stop at the end-of-image marker, since phones append videos, or with the file.
pub(super) fn segments(file: &[u8]) -> impl Iterator<Item = Segment<'_>> + Clone {
    let mut rest = file;
    iter::from_fn(move || {
        // Any number of FFs may come before a marker.
        let (&marker, after) = rest[rest.iter().position(|&it| it != 0xFF)?..].split_first()?;
        let (parameters, after) = match marker {
            END => (&[][..], &[][..]),
            0x00 | 0x01 | 0xD0..=0xD8 => (&[][..], after),
            _ => {
                let (own, after) = after.split_at_checked(number(after.first_chunk()?))?;
                (own.get(2..)?, after)
            }
        };
        // An FF among the data has a zero after it.
        let end = memchr::memchr_iter(0xFF, after).find(|&at| after.get(at + 1) != Some(&0));
        let data;
        (data, rest) = after.split_at(end.unwrap_or(after.len()));
        Some(Segment { marker, parameters, data })
    })
}

pub(super) fn number(bytes: &[u8; 2]) -> usize {
    u16::from_be_bytes(*bytes).into()
}

/// What a start-of-frame segment says.
pub(super) struct Frame {
    pub(super) marker: u8,
    pub(super) bits: u8,
    pub(super) sides: [usize; 2],
    /// Each component's name, and its blocks across and down in a unit that has every component.
    pub(super) components: Vec<(u8, [usize; 2])>,
}

impl Frame {
    pub(super) fn of(file: &[u8]) -> Option<Self> {
        let is_frame =
            |marker| matches!(marker, 0xC0..=0xCF if marker & 3 != 0 || marker == BASELINE);
        let Segment { marker, parameters, .. } = segments(file).find(|it| is_frame(it.marker))?;
        let &[bits, h0, h1, w0, w1, _, ref components @ ..] = parameters else { return None };
        let component =
            |&[name, both, _]: &[u8; 3]| (name, [both >> 4, both & 15].map(usize::from));
        let components = components.as_chunks().0.iter().map(component).collect();
        Some(Self { marker, bits, sides: [[w0, w1], [h0, h1]].map(|it| number(&it)), components })
    }

    /// How many units lie across and down, if each is 8 pixels a side in a component of `sampling`.
    pub(super) fn units(&self, sampling: [usize; 2]) -> usize {
        let along = |axis: usize| {
            let most = self.components.iter().fold(1, |most, (_, own)| own[axis].max(most));
            (self.sides[axis] * sampling[axis]).div_ceil(8 * most)
        };
        along(0) * along(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_image_is_found_past_a_thumbnail_and_before_a_trailer() {
        let thumbnail = b"\xFF\xE1\x00\x0A\xFF\xD8\xFF\xC0\x00\x02\xFF\xD9";
        let scan = b"\xFF\xDA\x00\x04abdata\xFF\x00\xFF\xD0more\xFF";
        let image = [b"\xFF\xD8".as_slice(), thumbnail, scan, b"\xFF\xD9"].concat();
        let file = [&image, b"video\xFF\xD8".as_slice()].concat();
        let found: Vec<_> = segments(&file).map(|it| (it.marker, it.data)).collect();
        let expected: [(u8, &[u8]); 5] =
            [(0xD8, b""), (0xE1, b""), (SCAN, b"data\xFF\x00"), (0xD0, b"more"), (END, b"")];
        assert_eq!(found, expected);
        for length in 0..image.len() {
            assert!(segments(&image[..length]).all(|it| it.marker != END), "cut at {length}");
        }
    }
}
