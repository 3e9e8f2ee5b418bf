//! The default carrier: hills at dusk, painted at any size.
//!
//! Only arithmetic that IEEE 754 defines exactly is used, so every platform paints the same bytes.

use crate::ir::Size;

type Colour = [f32; 3];

const ZENITH: Colour = [38.0, 44.0, 104.0];
const ROSE: Colour = [206.0, 104.0, 138.0];
const AMBER: Colour = [252.0, 190.0, 120.0];
const SUN: Colour = [253.0, 240.0, 200.0];
const MIST: Colour = [236.0, 150.0, 140.0];

/// Heights are fractions of the picture's height, from the top.
const HORIZON: f32 = 0.62;

struct Ridge {
    level: f32,
    swell: f32,
    waves: f32,
    phase: f32,
    colour: Colour,
}

/// From the farthest to the nearest.
const RIDGES: [Ridge; 4] = [
    Ridge { level: 0.60, swell: 0.045, waves: 2.1, phase: 0.15, colour: [176.0, 98.0, 134.0] },
    Ridge { level: 0.68, swell: 0.050, waves: 1.5, phase: 0.80, colour: [118.0, 70.0, 122.0] },
    Ridge { level: 0.78, swell: 0.055, waves: 1.1, phase: 0.30, colour: [70.0, 50.0, 102.0] },
    Ridge { level: 0.89, swell: 0.050, waves: 0.8, phase: 0.95, colour: [34.0, 30.0, 68.0] },
];

pub(super) fn paint(size: Size, y: u32, row: &mut [[u8; 3]]) {
    let (width, height) = (size.width() as f32, size.height() as f32);
    let y = y as f32 + 0.5;
    let down = y / height;
    let sky = mix(mix(ZENITH, ROSE, down / HORIZON * 1.4), AMBER, ease(down / HORIZON * 2.0 - 1.0));
    let radius = 0.085 * width.min(height);
    // Only ridges that reach this row matter, and none behind a ridge that fills the row.
    let last =
        RIDGES.iter().filter(|ridge| (down - ridge.level + ridge.swell) * height > -0.5).count();
    let first = RIDGES.iter().rposition(|ridge| (down - ridge.level - ridge.swell) * height > 0.5);

    for (x, pixel) in row.iter_mut().enumerate() {
        let x = x as f32 + 0.5;
        let mut colour = sky;
        if first.is_none() {
            let (dx, dy) = (x - 0.68 * width, y - 0.47 * height);
            let distance = (dx * dx + dy * dy).sqrt();
            let glow = radius / (radius + distance);
            colour = mix(mix(sky, SUN, 1.8 * glow * glow), SUN, radius - distance + 0.5);
        }
        for ridge in &RIDGES[first.unwrap_or(0)..last] {
            let depth = down - ridge.crest(x / width);
            colour = mix(colour, mix(ridge.colour, MIST, depth * 1.1), depth * height + 0.5);
        }
        *pixel = colour.map(|channel| channel as u8);
    }
}

impl Ridge {
    fn crest(&self, across: f32) -> f32 {
        let turns = across * self.waves + self.phase;
        self.level + self.swell * (0.75 * wave(turns) + 0.25 * wave(2.3 * turns + 0.4))
    }
}

/// Close to a cosine of `turns`, which is not negative.
fn wave(turns: f32) -> f32 {
    let fraction = turns - (turns as i32) as f32;
    2.0 * ease((2.0 * fraction - 1.0).abs()) - 1.0
}

fn ease(amount: f32) -> f32 {
    let amount = amount.clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

fn mix(from: Colour, to: Colour, amount: f32) -> Colour {
    let amount = amount.clamp(0.0, 1.0);
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * amount)
}
