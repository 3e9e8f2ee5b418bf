//! Where a program's path has commands, NOPs and turns. Of three models, the best fit counts.

use super::Weights;
use crate::ir::{Heading, Instruction, Position, Size};

/// A cell, with all commands counted as one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Command,
    Nop,
    Clockwise,
    Counterclockwise,
}

impl Kind {
    fn is_turn(self) -> bool {
        matches!(self, Self::Clockwise | Self::Counterclockwise)
    }
}

pub(super) struct ShapeModel {
    size: Size,
    serpentine: SerpentineShape,
    drawn: DrawnShape,
    wandering: WanderingShape,
}

impl ShapeModel {
    pub(super) fn new(size: Size) -> Self {
        let (drawn, wandering) = (DrawnShape::new(), WanderingShape::new());
        Self { size, serpentine: SerpentineShape::default(), drawn, wandering }
    }

    /// Takes the path's next cell, and the heading with which the pointer enters it.
    pub(super) fn observe(&mut self, at: Position, heading: Heading, cell: Instruction) {
        let kind = match cell {
            Instruction::Nop => Kind::Nop,
            Instruction::Clockwise => Kind::Clockwise,
            Instruction::Counterclockwise => Kind::Counterclockwise,
            _ => Kind::Command,
        };
        self.serpentine.observe(kind, at, heading, self.size);
        self.drawn.observe(kind, !self.size.contains(at.step(heading)));
        self.wandering.observe(kind, heading, cell.turn(heading));
    }

    /// The bits that all the cells so far took.
    pub(super) fn cost(&self) -> f64 {
        self.serpentine.cost.min(self.drawn.cost).min(self.wandering.cost)
    }

    pub(super) fn is_serpentine(&self) -> bool {
        self.serpentine.cost.is_finite()
    }

    /// Whether NOPs follow the commands, as they do not where a crop has cut a serpentine.
    pub(super) fn is_padded(&self) -> bool {
        self.serpentine.is_padding
    }
}

/// The serpentine and the compact layout, which leave open only where the commands and the rows end.
#[derive(Default)]
struct SerpentineShape {
    is_padding: bool,
    /// A path that has turned in its padding goes on to the last row.
    fills_the_grid: bool,
    cost: f64,
}

impl SerpentineShape {
    fn observe(&mut self, kind: Kind, at: Position, heading: Heading, size: Size) {
        let may_turn = !size.contains(at.step(heading)) && at.y + 1 < size.height();
        let turn = if at.x == 0 { Kind::Counterclockwise } else { Kind::Clockwise };
        let chance = match kind {
            _ if heading == Heading::South => f64::from(kind == turn),
            Kind::Command if self.is_padding => 0.0,
            Kind::Nop if may_turn && self.fills_the_grid => 0.0,
            // Few programs are empty.
            Kind::Nop if at == Position::TOP_LEFT => 0.03,
            Kind::Nop if !self.is_padding => 0.1,
            Kind::Command | Kind::Nop => 1.0,
            _ if kind != turn || !may_turn => 0.0,
            _ if self.is_padding && at.y > 0 => 1.0,
            _ => 0.5,
        };
        self.is_padding |= kind == Kind::Nop;
        self.fills_the_grid |= self.is_padding && kind.is_turn();
        self.cost -= chance.log2();
    }
}

/// Any path that is mostly commands and turns at the edges, as people and other tools make them.
struct DrawnShape {
    /// By whether the edge is ahead, whether the last two cells were turns, and the last kind.
    contexts: [[[Weights<4>; 4]; 2]; 2],
    last: Kind,
    has_turned_twice: bool,
    cost: f64,
}

impl DrawnShape {
    fn new() -> Self {
        let (turned, turned_at_edge) = ([2.0, 0.5, 0.7, 0.7], [1.0, 0.5, 0.7, 0.7]);
        let inside = [[6.0, 0.8, 0.4, 0.4], [1.2, 1.5, 0.3, 0.3], turned, turned];
        let at_edge = [[0.5, 0.3, 1.0, 0.6], [0.3, 0.5, 1.0, 0.6], turned_at_edge, turned_at_edge];
        let contexts = [inside, at_edge].map(|priors| [priors.map(Weights); 2]);
        Self { contexts, last: Kind::Command, has_turned_twice: false, cost: 0.0 }
    }

    fn observe(&mut self, kind: Kind, is_at_edge: bool) {
        let contexts = &mut self.contexts[usize::from(is_at_edge)];
        let weights = &mut contexts[usize::from(self.has_turned_twice)][self.last as usize];
        self.cost += weights.observe(kind as usize);
        (self.has_turned_twice, self.last) = (self.last.is_turn() && kind.is_turn(), kind);
    }
}

/// A path that takes NOPs and turns as the picture offers them, but seldom goes back, as in `wander`.
struct WanderingShape {
    /// By whether the path goes up or down, and by whether the last cell was a command, a NOP or a
    /// turn. Going up or down, the two turns are to go forward again, and to go back.
    contexts: [[Weights<4>; 3]; 2],
    forward: Heading,
    last: Kind,
    cost: f64,
}

impl WanderingShape {
    fn new() -> Self {
        let level = [[16.0, 3.0, 3.0, 3.0], [4.0, 2.0, 1.0, 1.0], [6.0, 1.0, 1.5, 1.5]];
        let upright = [[16.0, 3.0, 6.0, 0.3], [4.0, 2.0, 1.5, 0.1], [6.0, 1.0, 2.0, 0.1]];
        let contexts = [level, upright].map(|priors| priors.map(Weights));
        Self { contexts, forward: Heading::East, last: Kind::Command, cost: 0.0 }
    }

    fn observe(&mut self, kind: Kind, heading: Heading, turned: Option<Heading>) {
        let is_upright = matches!(heading, Heading::South | Heading::North);
        if !is_upright {
            self.forward = heading;
        }
        let outcome = match turned {
            Some(turned) if is_upright => 2 + usize::from(turned != self.forward),
            _ => kind as usize,
        };
        let last = (self.last as usize).min(Kind::Clockwise as usize);
        self.cost += self.contexts[usize::from(is_upright)][last].observe(outcome);
        self.last = kind;
    }
}
