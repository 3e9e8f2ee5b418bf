//! What happens to a picture on its way to us, done by the image crate's filters and encoders.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbImage};

use crate::{Case, Random};

pub(crate) const SMOOTH: [FilterType; 3] =
    [FilterType::Triangle, FilterType::CatmullRom, FilterType::Lanczos3];

pub(crate) struct Altered {
    pub(crate) image: RgbImage,
    pub(crate) history: Vec<String>,
}

impl Altered {
    pub(crate) fn recolour(&mut self, name: &str, change: impl Fn([u8; 3]) -> [u8; 3]) {
        self.image.pixels_mut().for_each(|pixel| pixel.0 = change(pixel.0));
        self.history.push(name.into());
    }

    pub(crate) fn turn(&mut self, random: &mut Random) {
        let orientation = Orientation::from_exif(random.whole(2..9) as u8).unwrap();
        let mut image = DynamicImage::from(std::mem::take(&mut self.image));
        image.apply_orientation(orientation);
        self.image = image.into();
        self.history.push(format!("{orientation:?}"));
    }

    pub(crate) fn resize(&mut self, factor: f64, filter: FilterType) {
        let sides = <[u32; 2]>::from(self.image.dimensions());
        let [width, height] = sides.map(|side| (f64::from(side) * factor).round() as u32);
        self.image = imageops::resize(&self.image, width, height, filter);
        self.history.push(format!("{filter:?} by {factor:.2}"));
    }

    pub(crate) fn frame(&mut self, random: &mut Random, colour: [u8; 3]) {
        let [left, top, right, bottom] = [(); 4].map(|()| random.whole(1..40));
        let (width, height) = self.image.dimensions();
        let mut frame =
            RgbImage::from_pixel(left + width + right, top + height + bottom, colour.into());
        imageops::replace(&mut frame, &self.image, left.into(), top.into());
        self.image = frame;
        self.history.push(format!("framed in {colour:?}"));
    }

    /// Halves the resolution of hue but not of brightness, as most JPEG encoders do and this one does not.
    pub(crate) fn subsample(&mut self) {
        let (width, height) = self.image.dimensions();
        let small = imageops::thumbnail(&self.image, width.div_ceil(2), height.div_ceil(2));
        let blurred = imageops::resize(&small, width, height, FilterType::Triangle);
        let luma = |it: [u8; 3]| {
            (0..3).map(|at| [0.299, 0.587, 0.114][at] * f64::from(it[at])).sum::<f64>()
        };
        for (pixel, hue) in self.image.pixels_mut().zip(blurred.pixels()) {
            let shift = luma(pixel.0) - luma(hue.0);
            pixel.0 = hue.0.map(|it| (f64::from(it) + shift).round() as u8);
        }
        self.history.push("subsampled".into());
    }

    /// A PNG or, with a quality, a JPEG.
    pub(crate) fn saved(mut self, quality: Option<u32>, expected: String) -> Case {
        let mut file = std::io::Cursor::new(Vec::new());
        match quality {
            Some(it) => {
                JpegEncoder::new_with_quality(&mut file, it as u8).encode_image(&self.image)
            }
            None => self.image.write_to(&mut file, ImageFormat::Png),
        }
        .unwrap();
        self.history.extend(quality.map(|it| format!("JPEG {it}")));
        Case { file: file.into_inner(), history: self.history, expected }
    }
}
