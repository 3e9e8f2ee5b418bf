//! Small images, with one byte a pixel that picks a colour of either dialect.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [width, scale, pixels @ ..] = bytes else { return };
    let (width, scale) = (usize::from(width % 16) + 1, usize::from(scale % 3) + 1);
    let colour = |&byte: &u8| match byte {
        0..128 => [0, 0, byte],
        _ => [0, 2, 4].map(|shift| [0, 128, 255, 254][usize::from(byte >> shift & 3)]),
    };
    let mut image =
        format!("P6 {} {} 255 ", width * scale, pixels.len() / width * scale).into_bytes();
    for row in pixels.chunks_exact(width) {
        image.extend(
            row.iter()
                .flat_map(|byte| colour(byte).repeat(scale))
                .collect::<Vec<_>>()
                .repeat(scale),
        );
    }
    boustro_fuzz::exercise(None, &image);
});
