//! Reading the codes of a JPEG's blocks, only to learn where each block ends (ITU-T T.81, annexes
//! C, F and G).

use std::ops::Range;

/// Most codes are no longer than this, and are found by one look.
const SHORT: usize = 10;

pub(super) struct Table {
    /// By the next bits: the length of the code that they start with, or 0, and its symbol.
    short: Vec<(u8, u8)>,
    /// Each longer code, as the 16 bits that come just after all that start with it.
    long: Vec<(usize, (u8, u8))>,
}

impl Table {
    /// `counts` says how many of the symbols have a code of each length.
    pub(super) fn new(counts: &[u8; 16], symbols: &[u8]) -> Self {
        let (mut short, mut long, mut end) = (Vec::new(), Vec::new(), 0);
        let lengths = (1..).zip(counts).flat_map(|(length, &count)| vec![length; count.into()]);
        for (length, &symbol) in lengths.zip(symbols) {
            end += 1 << (16 - length);
            match usize::from(length) {
                ..=SHORT => short.resize(end >> (16 - SHORT), (length, symbol)),
                _ => long.push((end, (length, symbol))),
            }
        }
        short.resize(1 << SHORT, (0, 0));
        Self { short, long }
    }
}

/// The coded data between two markers.
#[derive(Default)]
pub(super) struct Bits {
    /// The data without the stuffed zero after each FF, and with four zeros at the end.
    bytes: Vec<u8>,
    position: usize,
    /// In a progressive scan, how many more blocks have nothing new.
    empty_blocks: u32,
}

impl Bits {
    pub(super) fn start(&mut self, data: &[u8]) {
        let mut copied = 0;
        self.bytes.clear();
        for at in memchr::memchr_iter(0xFF, data) {
            self.bytes.extend(&data[copied..=at]);
            copied = at + 2;
        }
        self.bytes.extend(data[copied..].iter().chain(&[0; 4]));
        (self.position, self.empty_blocks) = (0, 0);
    }

    /// The whole bytes that have not been read, unless more was read than there is.
    pub(super) fn rest(&self) -> Option<&[u8]> {
        self.bytes.get(self.position.div_ceil(8)..self.bytes.len() - 4)
    }

    /// The next 16 bits.
    #[inline]
    fn peek(&self) -> Option<usize> {
        let bytes = self.bytes.get(self.position / 8..)?.first_chunk()?;
        Some((u32::from_be_bytes(*bytes) << (self.position % 8) >> 16) as usize)
    }

    pub(super) fn skip(&mut self, count: u32) {
        self.position += count as usize;
    }

    /// The next symbol's two halves: a run of zeros, and the size of the number after it.
    #[inline]
    fn symbol(&mut self, table: &Table) -> Option<(u32, u32)> {
        let next = self.peek()?;
        let (length, symbol) = match table.short[next >> (16 - SHORT)] {
            (0, _) => table.long.get(table.long.partition_point(|&(end, _)| end <= next))?.1,
            found => found,
        };
        self.skip(u32::from(length + (symbol & 15)));
        Some(((symbol >> 4).into(), (symbol & 15).into()))
    }

    /// A block's DC coefficient: its mean.
    pub(super) fn first_coefficient(&mut self, table: &Table) -> Option<()> {
        self.symbol(table).map(drop)
    }

    /// The AC coefficients of a block that comes in one piece.
    pub(super) fn other_coefficients(&mut self, table: &Table) -> Option<()> {
        let mut next = 1;
        while next < 64 {
            match self.symbol(table)? {
                (..15, 0) => break,
                (zeros, _) => next += zeros + 1,
            }
        }
        (next <= 64).then_some(())
    }

    /// A `band` of a block in a progressive scan. `known` has a bit for each coefficient that is
    /// not zero so far. A run passes over such coefficients, which take one more bit each.
    pub(super) fn band(&mut self, table: &Table, band: Range<u32>, known: &mut u64) -> Option<()> {
        let mut next = band.start;
        while next < band.end && self.empty_blocks == 0 {
            let (mut zeros, size) = self.symbol(table)?;
            if size == 0 && zeros < 15 {
                self.empty_blocks = (1 << zeros) + (self.peek()? >> (16 - zeros)) as u32;
                self.skip(zeros);
                break;
            }
            loop {
                let is_known = (next < band.end).then(|| *known >> next & 1 == 1)?;
                next += 1;
                match is_known {
                    true => self.skip(1),
                    false if zeros == 0 => break,
                    false => zeros -= 1,
                }
            }
            *known |= u64::from(size > 0) << (next - 1);
        }
        if self.empty_blocks > 0 {
            self.empty_blocks -= 1;
            self.skip((*known << (64 - band.end) >> (64 - band.end) >> next).count_ones());
        }
        Some(())
    }
}
