//! A card's face as one scene: a picture or a text that covers the whole hexagon.
//!
//! The hexagon has a level top, so its width is two sides.

use std::collections::HashMap;
use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::triangle::{HEIGHT, columns};
use crate::ir::scene::{Align, Depth, Font, INK, Paint, Point, Scene};
use crate::lang::flex::flexagon::{Face, Panel, Strip};
use crate::lang::flex::pictures;
use crate::{Error, Folder, printable};

/// The hexagon's side, in the units of a face's scene.
pub(super) const SIDE: f32 = 48.0;
pub(super) const MIDDLE: Point = [SIDE, SIDE * HEIGHT];

/// The share of the hexagon's size that a text may take. The corners have marks.
const TEXT_AREA: f32 = 0.86;
const LARGEST_TYPE: f32 = 0.42 * SIDE;
/// From one line to the next, as a share of the type's size.
const LEADING: f32 = 1.2;
/// A longer word may be broken, since it would make all of its text small.
const LONGEST_WORD: usize = 24;

/// Makes the scenes of faces, each only once.
pub(super) struct Faces<'s> {
    folder: &'s Folder,
    /// How many pixels a picture has across, at most.
    pixels: u32,
    /// A text's colour depends on its face's number.
    made: HashMap<(&'s Panel, Option<usize>), Arc<Scene>>,
}

impl<'s> Faces<'s> {
    pub(super) fn new(folder: &'s Folder, pixels: u32) -> Self {
        Self { folder, pixels, made: HashMap::new() }
    }

    pub(super) fn scene(&mut self, card: &'s Strip, face: Face) -> Result<Arc<Scene>, Error> {
        let (panel, span) = &card.panels()[card.rank(face)];
        let key = (panel, matches!(panel, Panel::Text(_)).then(|| card.rank(face)));
        if let Some(known) = self.made.get(&key) {
            return Ok(Arc::clone(known));
        }
        let area @ [width, height] = MIDDLE.map(|it| 2.0 * it);
        let mut scene = Scene { width, height, ..Scene::default() };
        match panel {
            Panel::Picture(name) => {
                scene.bitmap =
                    Some(pictures::covering((name, *span), self.folder, area, self.pixels)?)
            }
            Panel::Text(text) => {
                let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
                scene.shape(Depth::Ground, Paint::Fill(card.colour(Some(face))), corners);
                let (size, lines) = fitted(text);
                let font = Font { colour: INK, size, align: Align::Middle };
                for (row, line) in lines.iter().enumerate().filter(|it| !it.1.is_empty()) {
                    scene.text(font, [MIDDLE[0], MIDDLE[1] + offset(row, lines.len(), size)], line);
                }
            }
        }
        Ok(Arc::clone(self.made.entry(key).or_insert(scene.into())))
    }
}

/// How far a line's middle lies below the hexagon's.
fn offset(row: usize, rows: usize, size: f32) -> f32 {
    (row as f32 - (rows - 1) as f32 / 2.0) * LEADING * size
}

/// The pieces between which a line may end, each with the space or the line end after it.
fn words(text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    for word in text.trim().split_inclusive([' ', '\n']) {
        // Scripts with wide characters have no spaces.
        let is_wide = columns(word) > word.graphemes(true).count() + 4;
        match is_wide || columns(word.trim_end()) > LONGEST_WORD {
            true => pieces.extend(word.graphemes(true)),
            false => pieces.push(word),
        }
    }
    pieces
}

/// The largest type at which a text fits the hexagon, and its lines.
fn fitted(text: &str) -> (f32, Vec<String>) {
    let words = words(text);
    let sizes = std::iter::successors(Some(LARGEST_TYPE), |it| Some(it * 0.97));
    let fits = |size: f32| {
        let most = (2.0 * TEXT_AREA * MIDDLE[1] / (LEADING * size)) as usize;
        (1..=most).find_map(|rows| Some((size, wrapped(&words, rows, size)?)))
    };
    sizes.into_iter().find_map(fits).expect("any text fits in small enough type")
}

/// The words on so many lines, each as long as the hexagon is wide there. `None` if they need more.
fn wrapped(mut words: &[&str], rows: usize, size: f32) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    for row in 0..rows {
        let furthest = offset(row, rows, size).abs() + size / 2.0;
        let width = 2.0 * (TEXT_AREA * SIDE - furthest * 0.5 / HEIGHT);
        let (room, mut line) = ((width / (Font::ADVANCE * size)) as usize, String::new());
        while let [word, rest @ ..] = words
            && !line.ends_with('\n')
            && columns(&line) + columns(word.trim_end()) <= room
        {
            line += word;
            words = rest;
        }
        // An empty line would put the others off the middle.
        (!line.is_empty() || rows == 1).then_some(())?;
        lines.push(printable(line.trim()));
    }
    words.is_empty().then_some(lines)
}
