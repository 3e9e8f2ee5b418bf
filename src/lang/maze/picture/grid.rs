//! Chooses a picture's grid. Each choice of [colours](tones) for wall and floor is read as [rooms] and as
//! a [level] of equal cells, and each [plan](Plan) that comes of it is a candidate with its [evidence].

use super::evidence::{self, Judged};
use super::plan::Plan;
use super::spots::Spots;
use super::tones::{self, Ink, Inks};
use super::{doubts, level, rooms};
use crate::diagnostic::Diagnostic;
use crate::evidence::{Candidate, Verdict, choose};
use crate::ir::{Grid, Position, Raster};
use crate::lang::maze::Terrain;
use crate::lang::maze::options::MazeOptions;
use crate::picture::lattice::{self, Lattice};
use crate::picture::{Fidelity, Rgb};

/// What speaks for dark walls. It is too little to settle a picture that could be either.
const DARK: f64 = 3.0;

/// What speaks against a third colour as wall or floor, since most are a route or a border.
const THIRD: f64 = 6.0;

/// What speaks against any reading of a picture with a third colour, which may be misplaced in all.
const MIXED: f64 = 4.0;

/// What speaks against colours that are so alike that their ink is all noise.
const FAINT: f64 = 40.0;

/// The evidence that a picture needs to pass as a maze if nobody says so. Light walls and a third
/// colour need it too.
const NEEDED: f64 = 9.0;

/// The evidence of a flawless maze with thin, dark walls, beside which no other colours or level need be tried.
const PLAIN: f64 = 32.0;

/// How much may speak against a reading that is still offered, in case the user names a maze.
const NAMED: f64 = 64.0;

/// The best plan, and what is in doubt about it.
pub(super) struct Fit {
    pub(super) plan: Plan,
    pub(super) evidence: f64,
    pub(super) doubt: Option<Diagnostic>,
}

pub(super) fn best(
    colours: &mut Raster<Rgb>,
    spots: &Spots,
    fidelity: Fidelity,
    options: MazeOptions,
    are_walls_light: Option<bool>,
) -> Option<Fit> {
    let candidates = candidates(colours, spots, fidelity, options, are_walls_light);
    let (doubt, best) = match choose(candidates, |a, b| a.plan.agrees_with(&b.plan)) {
        Verdict::Unknown(_) => return None,
        Verdict::Close(best, rival) => {
            (Some(doubts::ambiguous(&best.reading.plan, &rival.plan)), best)
        }
        Verdict::Known(best) => (doubts::unclear(&best.reading.plan, colours, options), best),
    };
    let Judged { plan, is_typical } = best.reading;
    let evidence = if is_typical { best.evidence - NAMED - NEEDED } else { 0.0 };
    let is_faint = || !plan.is_varied() && colours.cells().array_windows().any(|[a, b]| a != b);
    let is_guess = if plan.lattice.is_pixels() { is_faint() } else { evidence <= 0.0 };
    let is_guess = is_guess && options.cell_size.is_none();
    let doubt = doubt.or_else(|| is_guess.then(|| doubts::guess(&plan, colours)));
    Some(Fit { plan, evidence, doubt })
}

fn candidates(
    colours: &mut Raster<Rgb>,
    spots: &Spots,
    fidelity: Fidelity,
    MazeOptions { cell_size: side, threshold, .. }: MazeOptions,
    are_walls_light: Option<bool>,
) -> Vec<Candidate<Judged>> {
    // Whoever gives the cells or the shade that parts them has said enough.
    let is_given = threshold.is_some() || side == Some(1.0);
    let are_walls_light = are_walls_light.or(is_given.then_some(false));
    let costs = if is_given { &[0.0][..] } else { &[0.0, THIRD, THIRD] };
    if !spots.is_empty() {
        let ground = tones::ground(colours);
        spots.erase(colours, [ground; 2]);
    }
    let pairs = tones::pairs(colours);
    let has_third = pairs.len() > 1 && !is_given;
    let pairs = pairs.into_iter().zip(costs);
    let all = pairs.flat_map(|(it, cost)| [(it, DARK - cost), (it.exchanged(), -cost)]);
    let allowed = all.filter(|(it, _)| are_walls_light.is_none_or(|light| light == it.is_light()));
    let mut candidates = Vec::new();
    for (rank, (tones, prior)) in allowed.enumerate() {
        spots.erase(colours, [tones.floor, tones.wall]);
        let colours = &*colours;
        let inks = Inks::new(tones, colours, fidelity, threshold);
        let prior = prior - FAINT * (inks.noise - 0.2).max(0.0);
        let weighed = |it: Candidate<Plan>| {
            Some(evidence::weigh(it.plus(prior), colours, spots, has_third))
                .filter(|it| rank == 0 || it.evidence > NEEDED)
        };
        if side != Some(1.0) {
            let rooms = rooms::plans(&inks, side).into_iter();
            candidates.extend(
                rooms.filter_map(|it| weighed(it.map(|it| with_all_pixels(it, &inks.pure)))),
            );
        }
        if candidates.iter().any(|it| it.evidence > PLAIN && it.reading.plan.is_settled()) {
            break;
        }
        candidates.extend(level::plans(&inks, side).into_iter().filter_map(weighed));
    }
    candidates.into_iter().map(|it| it.plus(NAMED - MIXED * f64::from(has_third))).collect()
}

/// Where a cell is a pixel, the margin is cells too, so that a cell is named as its pixel is.
fn with_all_pixels(plan: Plan, ink: &Ink) -> Plan {
    if !plan.lattice.is_pixels() {
        return plan;
    }
    let (lattice, corner) =
        (Lattice::pixels(&lattice::whole(ink.size())), plan.lattice.pixel(Position::TOP_LEFT, 0.5));
    let cells = lattice.map(|at| {
        match (Position { x: at.x.wrapping_sub(corner.x), y: at.y.wrapping_sub(corner.y) }) {
            inside if plan.cells.size().contains(inside) => plan.cells.cell(inside),
            _ => Some(if ink.cell(at)[0] < 128 { Terrain::Floor } else { Terrain::Wall }),
        }
    });
    Plan { lattice, cells, ..plan }
}
