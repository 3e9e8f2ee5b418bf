//! Which colours are wall and floor, and how much each pixel is like a wall.

use std::cell::OnceCell;

use crate::diagnostic::Error;
use crate::ir::{Colour, Raster};
use crate::picture::{Fidelity, Picture, Rgb, on_paper};

/// How much each pixel is like a wall, from 0 to 255.
pub(super) type Ink = Raster<[u8; 1]>;

/// From 0 to 255.
pub(super) fn brightness(colour: Rgb) -> u8 {
    ((Colour(colour).brightness() + 500) / 1000) as u8
}

/// The picture on white paper, or on black if nearly all that is drawn is too pale to show on white.
pub(super) fn on_best_paper(picture: Picture) -> Result<Raster<Rgb>, Error> {
    let pixels = Raster::new(picture.size(), picture.classify(|it| it)?);
    let drawn = || pixels.cells().iter().filter(|[.., alpha]| *alpha > 127);
    let dark = drawn().filter(|&&[colour @ .., _]| brightness(colour) < 200).count();
    let paper = if dark < drawn().count().div_ceil(100) { 0 } else { u8::MAX };
    Ok(pixels.map(|it| on_paper(it, paper)))
}

/// A picture in one choice of tones.
pub(super) struct Inks<'p> {
    pub(super) tones: Tones,
    pub(super) picture: &'p Raster<Rgb>,
    /// A route in another hue is unlike a wall, however dark it is.
    pub(super) pure: Ink,
    /// How much hue counts in `blended`, if that is another ink.
    chroma: Option<f32>,
    blended: OnceCell<Ink>,
    /// By how much ink may be off, from 0 to 1.
    pub(super) noise: f64,
}

impl<'p> Inks<'p> {
    /// With a `threshold`, only brightness counts.
    pub(super) fn new(
        tones: Tones,
        picture: &'p Raster<Rgb>,
        fidelity: Fidelity,
        threshold: Option<u8>,
    ) -> Self {
        let way = offset(tones.floor, tones.wall, 0.3);
        let (chroma, noise) = match fidelity {
            _ if threshold.is_some() => (None, 0.1),
            Fidelity::Lossless => (Some(1.0), 0.1),
            Fidelity::Lossy => (Some(0.3), 0.2_f32.max(28.0 / dot(way, way).sqrt())),
        };
        let pure = match threshold {
            Some(shade) => picture
                .map_ref(|&it| [u8::MAX * u8::from((brightness(it) < shade) != tones.is_light())]),
            None => tones.ink(picture, 1.5),
        };
        Self { tones, picture, pure, chroma, blended: OnceCell::new(), noise: noise.into() }
    }

    /// Hue counts for less, since smoothing and lossy formats smear a route's over thin walls.
    pub(super) fn blended(&self) -> &Ink {
        self.chroma
            .map_or(&self.pure, |it| self.blended.get_or_init(|| self.tones.ink(self.picture, it)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tones {
    pub(super) wall: Rgb,
    pub(super) floor: Rgb,
}

impl Tones {
    pub(super) fn is_light(self) -> bool {
        brightness(self.wall) > brightness(self.floor)
    }

    pub(super) fn exchanged(self) -> Self {
        Self { wall: self.floor, floor: self.wall }
    }

    /// Whether two colours differ far less than wall and floor do.
    pub(super) fn are_alike(self, a: Rgb, b: Rgb) -> bool {
        3.0 * distance(a, b) < distance(self.wall, self.floor)
    }

    /// Ink falls with the distance from the wall's colour, in which hue counts by `chroma`.
    fn ink(self, picture: &Raster<Rgb>, chroma: f32) -> Ink {
        let way = offset(self.floor, self.wall, chroma);
        picture.map_ref(|&colour| {
            let step = offset(colour, self.wall, chroma);
            // Smoothing may leave less than the true colour, so a step away from the floor's is free.
            let beyond = dot(step, way).min(0.0) / dot(way, way);
            let distance = (dot(step, step) / dot(way, way) - beyond * beyond).max(0.0).sqrt();
            [(255.5 - 255.0 * distance) as u8]
        })
    }
}

/// How two colours differ in brightness and in hue.
fn offset(a: Rgb, b: Rgb, chroma: f32) -> [f32; 3] {
    let step = |channel: usize| f32::from(a[channel]) - f32::from(b[channel]);
    let luma = 0.299 * step(0) + 0.587 * step(1) + 0.114 * step(2);
    [luma, 0.6 * chroma * (step(2) - luma), 0.7 * chroma * (step(0) - luma)]
}

fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The commonest colours of a picture, each with its share of the pixels.
fn palette(picture: &Raster<Rgb>) -> Vec<(Rgb, f32)> {
    // An odd step, so as not to keep in step with the walls.
    let pixels = picture.cells().iter().step_by(2 * (picture.cells().len() >> 19) + 1);
    let (total, mut bins) = (pixels.len() as f32, vec![[0u32; 4]; 4096]);
    for &[red, green, blue] in pixels {
        let bin =
            [red, green, blue].iter().fold(0, |bin, value| bin << 4 | usize::from(value >> 4));
        bins[bin]
            .iter_mut()
            .zip([red, green, blue, 1])
            .for_each(|(sum, value)| *sum += u32::from(value));
    }
    let mean = |[sums @ .., count]: [u32; 4]| {
        (sums.map(|sum| ((sum + count / 2) / count) as u8), count as f32 / total)
    };
    bins.into_iter().filter(|bin| bin[3] > 0).map(mean).collect()
}

pub(super) fn distance(a: Rgb, b: Rgb) -> f32 {
    a.iter().zip(b).map(|(a, b)| f32::from(a.abs_diff(b)).powi(2)).sum::<f32>().sqrt()
}

/// The colour that most stands out by `distance`, and by how much. Smoothing leaves little of a thin
/// wall's own colour, so distance counts for more than share.
fn outstanding(palette: &[(Rgb, f32)], distance: impl Fn(Rgb) -> f32) -> (Rgb, f32) {
    let weighed = palette.iter().map(|&(colour, share)| (colour, share * distance(colour).powi(4)));
    weighed.max_by(|a, b| a.1.total_cmp(&b.1)).expect("a picture has a pixel")
}

/// Whether a picture is a sharp drawing in a few flat colours, and no scan or smoothed copy.
pub(super) fn is_flat(picture: &Raster<Rgb>) -> bool {
    palette(picture).len() <= 8
}

/// The commonest colour.
pub(super) fn ground(picture: &Raster<Rgb>) -> Rgb {
    outstanding(&palette(picture), |_| 1.0).0
}

/// The pairs of colours that may be wall and floor, with the darker as the wall. The main pair is first.
pub(super) fn pairs(picture: &Raster<Rgb>) -> Vec<Tones> {
    let palette = palette(picture);
    let (ground, _) = outstanding(&palette, |_| 1.0);
    let (second, weight) = outstanding(&palette, |it| distance(it, ground));
    if distance(ground, second) < 40.0 {
        return vec![Tones { wall: [0; 3], floor: [255; 3] }];
    }
    let main = Tones { wall: second, floor: ground };
    // A route or a border may outweigh the walls.
    let (third, rival) = outstanding(&palette, |colour| {
        let (step, way) = (offset(colour, ground, 1.0), offset(second, ground, 1.0));
        let along = (dot(step, way) / dot(way, way)).clamp(0.0, 1.0);
        let aside = [0, 1, 2].map(|it| step[it] - along * way[it]);
        let distance = (dot(aside, aside) / dot(way, way)).sqrt() * distance(ground, second);
        if distance > 40.0 { distance } else { 0.0 }
    });
    let others = [[ground, third], [second, third]].map(|[wall, floor]| Tones { wall, floor });
    let all = [main].into_iter().chain(others.into_iter().filter(|_| rival > weight / 3000.0));
    all.map(|it| if it.is_light() { it.exchanged() } else { it }).collect()
}
