//! Making sure that an image will be read as it is written.

use std::num::NonZero;

use super::cells::is_blank;
use super::path::MOST_ROWS;
use super::signature::Signature;
use super::{CellPair, Dialect, Score, rank};
use crate::diagnostic::{Code, Diagnostic, Error, Span};
use crate::ir::{Grid, Instruction, Position, Raster, Size};
use crate::layout::{Route, trace};
use crate::picture::{Change, Picture, Row};
use crate::seal::Seal;

impl Dialect {
    /// Ensures that `carrier` will be read as the program of `route`, once `edit` has put the
    /// program into its rows in this dialect, and each pixel has become a square of side `scale`.
    /// Returns the change that this took, or fails if no change would do.
    ///
    /// If the path would not convince a reader, a few pixels beside it become a signature. The
    /// route keeps its cells. Only the top rows are decoded, and the carrier can still be written.
    pub fn read_back(
        self,
        route: &Route,
        carrier: &mut Picture,
        edit: impl Fn(Row<'_>),
        scale: NonZero<u32>,
    ) -> Result<Change, Error> {
        if Seal::of(route.program().ops()) == Seal::Broken {
            let help = "`boustro decompile` gives its BF, which can be compiled";
            return Err(unreadable("as a damaged note", help).into());
        }
        let (mut change, mut top) = (Change::default(), Top::of(carrier, &edit)?);
        for remedy in [Top::unsigned_rival, Top::signed, Top::off_colour] {
            if top.check(self, route, scale).is_err() {
                change += carrier.retouch(&remedy(&top, self))?;
                top = Top::of(carrier, &edit)?;
            }
        }
        top.check(self, route, scale)?;
        Ok(change)
    }
}

fn unreadable(fate: &str, help: &str) -> Diagnostic {
    Diagnostic::new(Code::UNREADABLE_IMAGE, format!("the image would be read {fate}"), help)
}

/// New colours for some pixels.
type Retouch = Vec<(Position, [u8; 3])>;

/// As many of an edited image's top rows as a reader's choice depends on, and that choice.
struct Top {
    colours: Raster<[u8; 3]>,
    cells: Truncated,
    chosen: Dialect,
    score: Score,
    /// Whether the image may be made of squares, as far as these rows show.
    is_tiled: bool,
}

impl Top {
    fn of(carrier: &mut Picture, edit: &impl Fn(Row<'_>)) -> Result<Self, Error> {
        let (size, classify) = (carrier.size(), CellPair::classifier());
        let mut rows = Score::usual_rows(size);
        loop {
            let colours = carrier.preview(rows, edit)?;
            let cells =
                Truncated { rows: colours.map_ref(|&[r, g, b]| classify([r, g, b, 0])), size };
            let (ranked, is_tiled) = (rank(&cells), cells.rows.block_side(size) > 1);
            let is_settled = !is_tiled && ranked.iter().all(|(_, score)| score.rows <= rows);
            if is_settled || rows >= MOST_ROWS.min(size.height()) {
                let (chosen, score) = ranked[0];
                return Ok(Self { colours, cells, chosen, score, is_tiled });
            }
            rows = (8 * rows).min(MOST_ROWS);
        }
    }

    /// Whether the other dialect is chosen, and has another program.
    fn is_misread(&self, dialect: Dialect, route: &Route) -> bool {
        let is_the_same = || {
            let other = trace(&self.cells.rows.map_ref(|pixel| pixel.cell(self.chosen)));
            self.score.has_ended && other.is_ok_and(|other| other.ops() == route.program().ops())
        };
        self.chosen != dialect && !is_the_same()
    }

    fn check(&self, dialect: Dialect, route: &Route, scale: NonZero<u32>) -> Result<(), Error> {
        let is_blank = self.cells.rows.size() == route.size() && is_blank(&self.cells.rows);
        let is_rescaled = if is_blank { scale.get() > 1 } else { self.is_tiled };
        let fate = if is_rescaled {
            "with cells of another size".into()
        } else if self.is_misread(dialect, route) {
            format!("as another program, in {}", self.chosen.name())
        } else if !self.score.is_sure(route.program().ops()) {
            "as no program, since its path looks like an accident".into()
        } else {
            return Ok(());
        };
        Err(unreadable(&fate, "use a larger size or carrier, with room beside the path").into())
    }

    fn nudged(&self, at: Position, cell: Instruction) -> (Position, [u8; 3]) {
        (at, Dialect::Braincopter.colour(self.colours.cell(at), cell))
    }

    /// The carrier may have been signed for an older program.
    fn unsigned_rival(&self, dialect: Dialect) -> Retouch {
        let rival = Signature::of(&self.cells, self.chosen);
        let is_signed = self.chosen != dialect && rival.is_in(&self.cells);
        let places = rival
            .places
            .into_iter()
            .filter(|&(at, _)| is_signed && self.colours.size().contains(at));
        places.map(|(at, _)| self.nudged(at, Instruction::Nop)).collect()
    }

    fn signed(&self, dialect: Dialect) -> Retouch {
        let places = Signature::of(&self.cells, dialect).places.into_iter();
        let known = places.filter(|&(at, _)| self.colours.size().contains(at));
        known.map(|(at, cell)| self.nudged(at, cell)).collect()
    }

    /// A tiny picture has no room for a signature, and may be a serpentine in both dialects.
    /// Brainloller is ruled out once the first pixel is nearly, but not quite, one of the ten
    /// colours.
    fn off_colour(&self, _: Dialect) -> Retouch {
        let (at, colour) = (Position::TOP_LEFT, self.colours.cell(Position::TOP_LEFT));
        let [reds, greens, blues] = colour.map(|it| it.saturating_sub(4)..=it.saturating_add(4));
        let pairs = reds.flat_map(|red| greens.clone().map(move |green| (red, green)));
        let near = pairs.flat_map(|(red, green)| blues.clone().map(move |blue| [red, green, blue]));
        let keeps_cell = |&it: &[u8; 3]| {
            it != colour && Instruction::of_colour(it) == Instruction::of_colour(colour)
        };
        let nearest = near.filter(keeps_cell).min_by_key(|&it| Change::between(colour, it).total);
        nearest.map(|it| (at, it)).into_iter().collect()
    }
}

/// A grid of which only the top rows are known. The last known row stands in for the rest.
struct Truncated {
    rows: Raster<CellPair>,
    size: Size,
}

impl Grid<CellPair> for Truncated {
    fn size(&self) -> Size {
        self.size
    }

    fn cell(&self, at: Position) -> CellPair {
        self.rows.cell(Position { y: at.y.min(self.rows.size().height() - 1), ..at })
    }

    fn origin(&self, _: Position) -> Option<Span> {
        None
    }
}
