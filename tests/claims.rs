//! The memory that a small file takes by claiming a large picture. This is a program of its own, so
//! that it can count every allocation.

use std::io::{self, Cursor};

use boustro::{Code, Encoding, Input, Picture};
use image::{ImageFormat, RgbImage};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[test]
fn memory_follows_the_data_that_is_there() {
    // Each thread has buffers for a band, so a machine with many cores needs a larger picture.
    let threads = std::thread::available_parallelism().unwrap().get().clamp(2, 16);
    let (width, height) = (4000, 1000 * threads as u16);
    let area = usize::from(width) * usize::from(height);
    let flat = |width: u16, height: u16, format| {
        let mut file = Cursor::new(Vec::new());
        RgbImage::new(width.into(), height.into()).write_to(&mut file, format).unwrap();
        file.into_inner()
    };
    let copy = |file: Vec<u8>| {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        let picture = Picture::open(Input::from_bytes("claim", file));
        let result = picture.and_then(|it| it.write(Encoding::default(), &mut io::sink()));
        let code = result.err().map(|error| error.report().diagnostics()[0].code);
        (code, HEAP.peak_usage().saturating_sub(before))
    };

    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, area as u32, 1).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, b"\x78\x9c\x03\0\0\0\0\x01").unwrap();
    drop(writer);
    let mut jpeg = flat(16, 16, ImageFormat::Jpeg);
    let frame = jpeg.windows(2).position(|marker| marker == b"\xFF\xC0").unwrap();
    jpeg[frame + 5..][..4].copy_from_slice(&[height, width].map(u16::to_be_bytes).concat());
    for file in [png, jpeg] {
        let (code, bytes) = copy(file);
        assert!(code == Some(Code::DAMAGED_IMAGE) && bytes < area / 8, "{code:?} in {bytes}");
    }

    // These are sound: a small frame on a large screen, and one colour in no bits a pixel.
    let mut gif = flat(16, 16, ImageFormat::Gif);
    gif[6..10].copy_from_slice(&[width, height].map(u16::to_le_bytes).concat());
    for file in [gif, flat(width, height, ImageFormat::WebP)] {
        let (code, bytes) = copy(file);
        assert!(code.is_none() && bytes < 5 * area, "{code:?} in {bytes}");
    }
}
