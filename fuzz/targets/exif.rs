//! The EXIF block of a carrier, which may turn the picture and do nothing else.

#![no_main]

use boustro::{Input, Picture};

libfuzzer_sys::fuzz_target!(|block: &[u8]| {
    let (mut info, mut file) = (png::Info::with_size(3, 2), Vec::new());
    info.exif_metadata = Some(block.into());
    let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
    writer.write_image_data(&[0; 6]).unwrap();
    writer.finish().unwrap();
    let size = Picture::open(Input::from_bytes("photo.png", file)).unwrap().size();
    assert!(matches!((size.width(), size.height()), (3, 2) | (2, 3)));
});
