//! Scenes in millimetres as the pages of a PDF, with the built-in font embedded.

use std::collections::BTreeMap;
use std::io::{self, Write};

use crate::{Code, Colour, Diagnostic, Job};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use crate::back::drawing::markup::file_name;
use crate::back::drawing::typeface::Typeface;
use crate::back::stamp::Stamped;
use crate::ir::scene::{Font, Paint, Scene, Text};

/// The long side of Letter and the short side of A4, so that a page fits either at its true size.
const PAGE: [f32; 2] = [279.0, 210.0];
/// Above and below a scene, which has a margin of its own.
const MARGIN: f32 = 6.0;
pub(super) const TALLEST: f32 = PAGE[1] - 2.0 * MARGIN;

const POINTS_PER_MILLIMETRE: f32 = 72.0 / 25.4;
const FONT: Name<'_> = Name(b"DejaVuSansMono-Bold");

/// The glyphs that the pages use, each with the character that it stands for.
type Glyphs = BTreeMap<u16, char>;

pub(super) fn write(pages: &[Scene], job: Job<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (mut pdf, mut next, typeface) = (Pdf::new(), Ref::new(1), Typeface::new());
    let [catalog, info, tree, font] = [(); 4].map(|()| next.bump());
    pdf.catalog(catalog)
        .pages(tree)
        .viewer_preferences()
        .pair(Name(b"PrintScaling"), Name(b"None"));
    pdf.document_info(info).title(TextStr(file_name(job.source())));

    let (mut kids, mut glyphs) = (Vec::new(), Glyphs::new());
    let [width, height] = PAGE.map(|side| side * POINTS_PER_MILLIMETRE);
    for scene in pages {
        let [id, contents] = [(); 2].map(|()| next.bump());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.resources().fonts().pair(FONT, font);
        page.finish();
        let stream = deflated(&content(scene, &typeface, &mut glyphs))?;
        pdf.stream(contents, &stream).filter(Filter::FlateDecode);
        kids.push(id);
    }
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    if let Some(missing) = glyphs.remove(&0) {
        let message = format!(
            "the PDF's font lacks `{missing}` (U+{:04X}), so it prints a box",
            u32::from(missing)
        );
        let help = "write the template with `--emit strip -o strip.svg`, and print that from a browser, which has your fonts";
        job.warn(Diagnostic::new(Code::MISSING_GLYPH, message, help));
    }
    embed(&mut pdf, font, &mut next, &typeface, &glyphs)?;
    // A comment here moves no object, and leaves the last three lines as the standard wants them.
    let (file, mut out) = (pdf.finish(), Stamped::new(out));
    let (body, end) = file.split_at(memchr::memmem::rfind(&file, b"\nstartxref").unwrap_or(0));
    out.write_all(body)?;
    out.stamp(b"\n% ", end)
}

fn content(scene: &Scene, typeface: &Typeface, glyphs: &mut Glyphs) -> Vec<u8> {
    let (mut content, scale) = (Content::new(), POINTS_PER_MILLIMETRE);
    // A page's y axis points up.
    let [left, top] = [(PAGE[0] - scene.width) / 2.0, PAGE[1] - MARGIN].map(|it| it * scale);
    content.transform([scale, 0.0, 0.0, -scale, left, top]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    let channels = |Colour(channels)| channels.map(|it| f32::from(it) / 255.0);
    for (_, paint, shapes) in &scene.layers {
        let (Paint::Fill(colour) | Paint::Stroke { colour, .. }) = *paint;
        let [red, green, blue] = channels(colour);
        content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
        if let Paint::Stroke { width, dashes, .. } = *paint {
            content.set_line_width(width).set_dash_pattern(dashes.into_iter().flatten(), 0.0);
        }
        for (index, &[x, y]) in shapes.iter().flat_map(|points| points.iter().enumerate()) {
            if index == 0 {
                content.move_to(x, y)
            } else {
                content.line_to(x, y)
            };
        }
        if matches!(paint, Paint::Fill(_)) {
            content.fill_nonzero()
        } else {
            content.stroke()
        };
    }
    for (font, texts) in &scene.texts {
        let [red, green, blue] = channels(font.colour);
        content.set_fill_rgb(red, green, blue).begin_text().set_font(FONT, font.size);
        for &Text { at: [x, y], angle, content: ref text } in texts {
            let (sine, cosine) = angle.to_radians().sin_cos();
            content.set_text_matrix([cosine, sine, sine, -cosine, x, y]);
            let mut last = [0.0; 2];
            for (character, glyph, [x, y]) in typeface.set(text, *font) {
                glyphs.entry(glyph.0).or_insert(character);
                content.next_line(x - last[0], last[1] - y).show(Str(&glyph.0.to_be_bytes()));
                last = [x, y];
            }
        }
        content.end_text();
    }
    content.finish().into_vec()
}

/// Embeds the whole font, in which a character's code is the number of its glyph.
fn embed(
    pdf: &mut Pdf,
    font: Ref,
    next: &mut Ref,
    Typeface(face): &Typeface,
    glyphs: &Glyphs,
) -> io::Result<()> {
    let [descendant, descriptor, file, characters] = [(); 4].map(|()| next.bump());
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
    pdf.type0_font(font)
        .base_font(FONT)
        .encoding_predefined(Name(b"Identity-H"))
        .descendant_font(descendant)
        .to_unicode(characters);
    pdf.cid_font(descendant)
        .subtype(CidFontType::Type2)
        .base_font(FONT)
        .system_info(system)
        .font_descriptor(descriptor)
        .default_width((1000.0 * Font::ADVANCE).round())
        .cid_to_gid_map_predefined(Name(b"Identity"));
    let scaled = |units: i16| 1000.0 * f32::from(units) / f32::from(face.units_per_em());
    let bounds = face.global_bounding_box();
    pdf.font_descriptor(descriptor)
        .name(FONT)
        .flags(FontFlags::FIXED_PITCH | FontFlags::SYMBOLIC)
        .bbox(Rect::new(
            scaled(bounds.x_min),
            scaled(bounds.y_min),
            scaled(bounds.x_max),
            scaled(bounds.y_max),
        ))
        .italic_angle(0.0)
        .ascent(scaled(face.ascender()))
        .descent(scaled(face.descender()))
        .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
        .stem_v(0.0)
        .font_file2(file);
    let bytes = face.raw_face().data;
    pdf.stream(file, &deflated(bytes)?)
        .filter(Filter::FlateDecode)
        .pair(Name(b"Length1"), bytes.len() as i32);

    let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), system);
    glyphs.iter().for_each(|(&glyph, &character)| map.pair(glyph, character));
    pdf.cmap(characters, &map.finish());
    Ok(())
}

fn deflated(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}
