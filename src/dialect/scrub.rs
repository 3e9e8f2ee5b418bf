//! Erasing the programs that a carrier holds, so that a new picture does not give them away.

use std::cell::RefCell;

use super::read::{self, Reading};
use super::{CellPair, Dialect};
use crate::diagnostic::Error;
use crate::ir::{Grid, Instruction, Position};
use crate::layout::Walk;
use crate::picture::{Change, Fidelity, Found, Picture, Pixels, Rgb};
use crate::seal::Seal;

/// A picture can hold a program from each corner, in each direction.
const MOST_PROGRAMS: usize = 8;

/// Gives each command and turn of whatever a reader finds in `carrier` a cell at random. NOPs say
/// nothing, and may be most of the picture, so they stay. Returns whether it found anything.
pub(crate) fn scrub(carrier: &mut Picture) -> Result<bool, Error> {
    let mut is_scrubbed = false;
    for _ in 0..MOST_PROGRAMS {
        let shared = RefCell::new(&mut *carrier);
        let open = || shared.borrow_mut().duplicate();
        let found = Found::new(&open)?;
        let old = match read::read(&found, None)?.0.reading {
            old if old.is_telling() => Some(old),
            // Lossy compression leaves no cell as it was.
            old if found.fidelity == Fidelity::Lossless => old.into_torn_note(),
            _ => None,
        };
        drop(found);
        let Some(old) = old else { break };
        let change = carrier.repaint(|pixels| erase(&old, pixels))?;
        // Random cells may look like a program too.
        if change.pixels == 0 {
            break;
        }
        is_scrubbed = true;
    }
    Ok(is_scrubbed)
}

/// Whether the top rows have one of Brainloller's colours, as a serpentine's do however it is turned.
pub(crate) fn shows_brainloller(carrier: &mut Picture) -> Result<bool, Error> {
    let is_painted = |&it: &Rgb| CellPair::of(it).cell(Dialect::Brainloller) != Instruction::Nop;
    Ok(carrier.preview(2, |_| ())?.cells().iter().any(is_painted))
}

fn erase(old: &Reading, pixels: &mut Pixels) -> Change {
    let (size, mut change) = (pixels.size(), Change::default());
    // In a grey or flat area, a pixel's colour shows how it was nudged, and so what it held. So a
    // pixel within two nudges of the pixel before, or else of a grey, starts from that colour.
    let mut last = None;
    let mut levelled = |own: [u8; 3]| {
        let grey = [((own.map(u32::from).iter().sum::<u32>() + 1) / 3) as u8; 3];
        let near = last.into_iter().chain([grey]).find(|&it| Change::between(own, it).total <= 4);
        *last.insert(near.unwrap_or(own))
    };
    // The rest of a damaged program is not on its path, and may be anywhere.
    let is_damaged = old.seal == Seal::Broken || old.program.is_err();
    let places: Box<dyn Iterator<Item = Position>> = match is_damaged {
        true => Box::new(old.cells.size().positions()),
        false => Box::new(Walk::new(&old.cells).map(|step| step.at)),
    };
    for place in places.filter(|&at| old.cells.cell(at) != Instruction::Nop) {
        let [columns, rows] = old.placement.area(place);
        // One for all its pixels, since many different nudges would show the colour in their midst.
        let cell = random(Position { x: columns.start, y: rows.start });
        let area = rows.flat_map(|y| columns.clone().map(move |x| Position { x, y }));
        for at in area.filter(|&at| size.contains(at)) {
            let new = match old.cells.dialect {
                dialect @ Dialect::Braincopter => dialect.colour(levelled(pixels.colour(at)), cell),
                // Green in place of a NOP, since a NOP would keep the old colour.
                Dialect::Brainloller => cell.brainloller().unwrap_or([0, 128, 0]),
            };
            change += Change::between(pixels.colour(at), new);
            pixels.set_colour(at, new);
        }
    }
    change
}

/// A hash of the position alone, so it tells nothing of the old cell, and builds are reproducible.
fn random(Position { x, y }: Position) -> Instruction {
    let mix = |it: u64| (it ^ it >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = mix(mix(mix(u64::from(y) << 32 | u64::from(x)) + 1)) >> 32;
    Instruction::ALL[hash as usize % Instruction::COUNT]
}
