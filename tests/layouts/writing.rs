//! Writing a source into a carrier, and reading it again.

use boustro::{Canvas, CompileOptions, Error, Input, Layout, Module, Picture, Summary};
use image::{ImageFormat, Rgb, RgbImage};
use proptest::prelude::*;

use crate::pictures::{encode, noise};

pub(crate) const LAYOUTS: [&str; 3] = ["serpentine", "compact", "wander"];
pub(crate) const DIALECTS: [&str; 2] = ["braincopter", "brainloller"];

pub(crate) struct Written {
    pub(crate) program: String,
    pub(crate) image: Vec<u8>,
    pub(crate) summary: Summary,
}

/// Slopes of colour, with as much grain as a photo has, or with none.
pub(crate) fn photos() -> impl Strategy<Value = RgbImage> {
    let grain = prop_oneof![1 => Just(1), 3 => 2..30u8];
    (20..200u32, 15..80u32, any::<[u8; 3]>(), 0..200u32, grain).prop_map(
        |(width, height, base, slope, grain)| {
            let random = noise(width, height);
            RgbImage::from_fn(width, height, |x, y| {
                let shade = ((x + 2 * y) * slope / 600) as u8;
                Rgb([0, 1, 2].map(|it| 20 + base[it] / 3 + shade + random[(x, y)][it] % grain))
            })
        },
    )
}

pub(crate) fn bf(module: &Module) -> String {
    module.program().unwrap().ops().iter().map(|command| command.symbol()).collect()
}

pub(crate) fn read(file: &[u8], language: Option<&str>) -> Result<Module, Error> {
    let mut options = boustro::ReadOptions::default();
    options.language = language.and_then(boustro::Language::named);
    boustro::Registry::default().parse(Input::from_bytes("a", file), &options).and_then(Module::new)
}

/// The carrier grows if it must.
pub(crate) fn try_write(
    (language, text): (&str, &[u8]),
    carrier: Option<&RgbImage>,
    layout: &str,
    dialect: &str,
) -> Result<Written, Error> {
    let module = read(text, Some(language))?;
    let carrier =
        carrier.map(|it| Input::from_bytes("carrier", encode(it.clone(), ImageFormat::Qoi)));
    let canvas = carrier.map(Picture::open).transpose()?.map_or(Canvas::Natural, Canvas::Carrier);
    let (mut options, mut image) = (CompileOptions::from(canvas), Vec::new());
    (options.layout, options.grow) = (Layout::named(layout), true);
    options.format = boustro::ImageFormat::Qoi;
    let summary = module.compile(boustro::backend(dialect).unwrap(), options, &mut image)?;
    Ok(Written { program: bf(&module), image, summary })
}

#[track_caller]
pub(crate) fn write(
    source: (&str, &[u8]),
    carrier: Option<&RgbImage>,
    layout: &str,
    dialect: &str,
) -> Written {
    try_write(source, carrier, layout, dialect).unwrap()
}
