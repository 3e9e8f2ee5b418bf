//! Whether a JPEG's coded data is sound.
//!
//! JPEG has no checksum, and the decoder paints whatever it reads. But damage nearly always puts
//! the codes out of step, so that a scan's data no longer ends where its last block does.

use std::iter::Peekable;

use super::huffman::{Bits, Table};
use super::segments::{self, Frame, Segment, number, segments};

#[derive(Clone, Copy)]
pub(super) enum Damage {
    CutOff,
    OutOfStep,
}

/// The decoder refuses more scans.
const MOST_SCANS: usize = 100;

/// How many bytes of the file may be the image. Fails if the data is damaged or cut off. A fault in
/// a header is left to the decoder.
pub(super) fn check(file: &[u8]) -> Result<usize, Damage> {
    let Some(frame) = Frame::of(file).filter(|frame| frame.marker <= segments::PROGRESSIVE) else {
        return Ok(file.len());
    };
    let components = frame.components.iter().map(|_| Component::default()).collect();
    let mut image = Image { frame, components, tables: Default::default(), interval: 0 };
    let (mut segments, mut scans) = (segments(file).peekable(), 0);
    while let Some(segment) = segments.next() {
        match segment.marker {
            segments::HUFFMAN_TABLES => image.define_tables(segment.parameters),
            segments::RESTART_INTERVAL => {
                image.interval = segment.parameters.first_chunk().map_or(0, number);
            }
            segments::SCAN => {
                scans += 1;
                let scan = image.scan(segment.parameters).filter(|_| scans <= MOST_SCANS);
                let Some(scan) = scan else { return Ok(file.len()) };
                let last = image.read(&scan, segment.data, &mut segments)?;
                if image.is_complete() {
                    return Ok(last.as_ptr_range().end.addr() - file.as_ptr().addr());
                }
            }
            // A progressive image may stop short of full detail.
            segments::END if image.components.iter().all(|it| it.seen & 1 == 1) => {
                return Ok(file.len());
            }
            _ => {}
        }
        // The header of a scan has been lost.
        if scans > 0 && segment.marker != segments::SCAN && !is_padding(segment.data) {
            return Err(Damage::OutOfStep);
        }
    }
    Err(Damage::CutOff)
}

fn is_padding(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

struct Image {
    frame: Frame,
    components: Vec<Component>,
    /// Four Huffman tables for DC coefficients (the blocks' means), and four for AC coefficients.
    tables: [[Option<Table>; 4]; 2],
    /// The units between two restart markers, or 0 if there are none.
    interval: usize,
}

#[derive(Default)]
struct Component {
    /// A bit for each coefficient that some scan has given, and for each that is given in full.
    seen: u64,
    complete: u64,
    /// In a progressive image, a bit for each coefficient of each block that is not zero.
    known: Vec<u64>,
}

struct Scan {
    /// Each block of a unit: its component, and the numbers of its two tables.
    blocks: Vec<(usize, [usize; 2])>,
    units: usize,
    /// The first and the last coefficient.
    band: [u32; 2],
    is_refinement: bool,
    is_final: bool,
}

impl Image {
    fn is_progressive(&self) -> bool {
        self.frame.marker == segments::PROGRESSIVE
    }

    fn is_complete(&self) -> bool {
        self.components.iter().all(|component| component.complete == u64::MAX)
    }

    fn define_tables(&mut self, mut rest: &[u8]) {
        while let Some(&[name, ref counts @ ..]) = rest.first_chunk::<17>()
            && let Some((symbols, after)) =
                rest[17..].split_at_checked(counts.iter().map(|&it| usize::from(it)).sum())
        {
            self.tables[usize::from(name >> 4 & 1)][usize::from(name & 3)] =
                Some(Table::new(counts, symbols));
            rest = after;
        }
    }

    /// `None` if the header is unsound, or if the scan relies on Motion JPEG's built-in tables.
    fn scan(&self, header: &[u8]) -> Option<Scan> {
        let &[_, ref members @ .., first, last, approximation] = header else { return None };
        // Some phones leave these fields at zero in an image that is not progressive.
        let (band, approximation) =
            if self.is_progressive() { ([first, last], approximation) } else { ([0, 63], 0) };
        let (band, is_refinement) = (band.map(u32::from), approximation >> 4 > 0);
        let (members, mut blocks, mut units) = (members.as_chunks().0, Vec::new(), 0);
        for &[name, both] in members {
            let index = self.frame.components.iter().position(|&(own, _)| own == name)?;
            let [across, down] = self.frame.components[index].1;
            let tables = [both >> 4, both].map(|it| usize::from(it & 3));
            let needs = [band[0] == 0 && !is_refinement, band[1] > 0];
            if (0..2).any(|kind| needs[kind] && self.tables[kind][tables[kind]].is_none()) {
                return None;
            }
            let (count, sampling) =
                if members.len() == 1 { (1, [across, down]) } else { (across * down, [1, 1]) };
            blocks.extend(vec![(index, tables); count]);
            units = self.frame.units(sampling);
        }
        let is_sound = band[0] <= band[1] && band[1] < 64 && (1..=10).contains(&blocks.len());
        let is_final = approximation & 15 == 0;
        is_sound.then_some(Scan { blocks, units, band, is_refinement, is_final })
    }

    /// Reads a scan that starts with `data`, and takes the scan's restart markers from `segments`.
    /// Returns the data after the last marker.
    fn read<'a>(
        &mut self,
        scan: &Scan,
        mut data: &'a [u8],
        segments: &mut Peekable<impl Iterator<Item = Segment<'a>>>,
    ) -> Result<&'a [u8], Damage> {
        let (is_progressive, [first, last]) = (self.is_progressive(), scan.band);
        for &(index, _) in &scan.blocks {
            let (component, band) = (&mut self.components[index], u64::MAX >> (63 - last + first));
            component.seen |= band << first;
            component.complete |= u64::from(scan.is_final) * (band << first);
            if is_progressive && last > 0 {
                component.known.resize(scan.units, 0);
            }
        }
        let interval = if self.interval == 0 { scan.units.max(1) } else { self.interval };
        let mut bits = Bits::default();
        for (count, start) in (0..scan.units).step_by(interval).enumerate() {
            let end = scan.units.min(start + interval);
            bits.start(data);
            let read = (start..end).try_for_each(|unit| self.unit(scan, unit, &mut bits));
            let next = segments.peek().map(|segment| segment.marker);
            let fault = || if next.is_none() { Damage::CutOff } else { Damage::OutOfStep };
            let rest = read.and(bits.rest()).ok_or_else(fault)?;
            // Some phones leave out the end marker, and go on with a trailer of their own.
            let is_trailer = end == scan.units && self.is_complete() && next != Some(segments::END);
            if !is_trailer && !is_padding(rest) {
                return Err(fault());
            }
            if end < scan.units {
                let restart = segments::FIRST_RESTART + (count % 8) as u8;
                data = segments.next_if(|it| it.marker == restart).ok_or_else(fault)?.data;
            }
        }
        Ok(data)
    }

    #[inline]
    fn unit(&mut self, scan: &Scan, unit: usize, bits: &mut Bits) -> Option<()> {
        for &(index, tables) in &scan.blocks {
            let table = |kind: usize| self.tables[kind][tables[kind]].as_ref();
            match scan.band {
                [0, _] if scan.is_refinement => bits.skip(1),
                [0, _] => bits.first_coefficient(table(0)?)?,
                _ => {}
            }
            match (scan.band, self.components[index].known.get_mut(unit)) {
                ([_, 0], _) => {}
                ([first, last], Some(known)) => bits.band(table(1)?, first..last + 1, known)?,
                (_, None) => bits.other_coefficients(table(1)?)?,
            }
        }
        Some(())
    }
}
