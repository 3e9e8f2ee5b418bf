//! The `picture` backend: the drawing that `svg` writes, as pixels.

use std::io::Write;

use boustro::scene::{Bitmap, PAPER, Paint, Point, Scene, Text};
use boustro::{Colour, Emitted, Error, Job, Medium, Picture, Size};
use tiny_skia::{FillRule, LineCap, LineJoin, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::scene;
use super::typeface::Typeface;
use crate::back::{Described, stamp};

pub(super) static BACKEND: Described = Described {
    medium: Medium::Image,
    wrote,
    ..Described::new("picture", "The grid drawn for people, as an image", emit)
};

fn wrote(file: &[u8]) -> bool {
    stamp::is_our_png(file, |at, colour| (at.x > 0 && at.y > 0) || colour == PAPER.0)
}

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    paint(&scene::of(job)?).write(job.encoding(), out)?;
    Ok(Emitted::default())
}

fn paint(scene: &Scene) -> Picture {
    let size = Size::new(scene.width.ceil() as u32, scene.height.ceil() as u32)
        .expect("a scene has margins, and is an overview before it grows large");
    let mut page = Pixmap::new(size.width(), size.height()).expect("a size is never empty");
    page.fill(colour(PAPER));
    if let Some(bitmap) = &scene.bitmap {
        enlarge_onto(&mut page, bitmap);
    }
    for (_, paint, shapes) in &scene.layers {
        // The rasteriser's time grows faster than the number of edges in one path.
        shapes
            .chunks(256)
            .for_each(|shapes| draw(&mut page, *paint, outline(shapes), Transform::identity()));
    }
    let typeface = Typeface::new();
    for (font, texts) in &scene.texts {
        for Text { at: [x, y], angle, content } in texts {
            let place = Transform::from_rotate(*angle).post_translate(*x, *y);
            draw(&mut page, Paint::Fill(font.colour), typeface.outline(content, *font), place);
        }
    }
    Picture::from_rows(size, move |y, row| {
        let rgba = &page.data().as_chunks::<4>().0[y as usize * row.len()..];
        row.iter_mut().zip(rgba).for_each(|(pixel, &[colour @ .., _])| *pixel = colour);
    })
}

fn colour(Colour([red, green, blue]): Colour) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX)
}

fn outline(shapes: &[Vec<Point>]) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (index, &[x, y]) in shapes.iter().flat_map(|points| points.iter().enumerate()) {
        if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

fn draw(page: &mut Pixmap, paint: Paint, path: PathBuilder, place: Transform) {
    let Some(path) = path.finish() else { return };
    let (Paint::Fill(ink) | Paint::Stroke { colour: ink, .. }) = paint;
    let mut brush = tiny_skia::Paint::default();
    brush.set_color(colour(ink));
    match paint {
        Paint::Fill(_) => page.fill_path(&path, &brush, FillRule::Winding, place, None),
        Paint::Stroke { width, dashes, .. } => {
            let dash = dashes.and_then(|dashes| StrokeDash::new(dashes.into(), 0.0));
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width, line_cap, line_join, dash, ..Stroke::default() };
            page.stroke_path(&path, &brush, &stroke, place, None);
        }
    }
}

fn enlarge_onto(page: &mut Pixmap, Bitmap { corner: [left, top], size, zoom, pixels }: &Bitmap) {
    let (page_width, zoom) = (page.width() as usize, *zoom as usize);
    let page_rows = page.data_mut().as_chunks_mut::<4>().0.chunks_exact_mut(page_width);
    let rows = pixels.chunks_exact(size.width() as usize);
    for (row, page_row) in rows.flat_map(|row| vec![row; zoom]).zip(page_rows.skip(*top as usize)) {
        for (&[red, green, blue], dot) in
            row.iter().zip(page_row[*left as usize..].chunks_mut(zoom))
        {
            dot.fill([red, green, blue, u8::MAX]);
        }
    }
}
