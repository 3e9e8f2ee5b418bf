//! What never holds a whole picture. This is a program of its own, so that it can count every
//! allocation.

use std::io;

use boustro::{
    Canvas, CompileOptions, Encoding, Input, Language, Layout, Module, Picture, ReadOptions,
    Registry, Size,
};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[test]
fn a_picture_is_held_only_if_it_must_be() {
    let read = |text: &str| Module::read(Input::from_bytes("a.bf", text)).unwrap();
    // Each thread has buffers for a band, so a machine with many cores needs a larger picture.
    let threads = std::thread::available_parallelism().unwrap().get().min(16) as u32;
    let size = Size::new(2000, 2000 * threads.max(2)).unwrap();
    let mut png = Vec::new();
    let stripes = Picture::from_rows(size, |y, row| row.fill([y as u8, 100, 200]));
    stripes.write(Encoding::default(), &mut png).unwrap();

    let mut jpeg = io::Cursor::new(Vec::new());
    image::load_from_memory(&png).unwrap().write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();

    let peak = |job: &mut dyn FnMut()| {
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        job();
        HEAP.peak_usage() - before
    };
    let mut image = Vec::new();
    let mut holds_it = |module: &Module, file: &[u8], change: fn(&mut CompileOptions)| {
        let taken = peak(&mut || {
            let carrier = Picture::open(Input::from_bytes("a", file)).unwrap();
            let mut options = CompileOptions::from(Canvas::Carrier(carrier));
            change(&mut options);
            image.clear();
            module.compile(boustro::backend("braincopter").unwrap(), options, &mut image).unwrap();
        });
        taken >= 3 * size.area()
    };
    let (short, too_long) = (read("+."), read(&"+".repeat(size.area())));
    assert!(holds_it(&short, &png, |it| it.layout = Layout::named("wander")));
    assert!(!holds_it(&short, &png, |_| ()));
    assert!(!holds_it(&too_long, &png, |it| it.grow = true));

    let mut options = ReadOptions::default();
    options.language = Language::named("message");
    let note = Registry::default().parse(Input::from_bytes("a", "meet at noon"), &options);
    assert!(!holds_it(&note.and_then(Module::new).unwrap(), jpeg.get_ref(), |_| ()));
    (options.language, options.only_to_run) = (None, true);
    let mut read_back = || {
        let parsed = Registry::default().parse(Input::from_bytes("a.png", &*image), &options);
        assert!(parsed.and_then(Module::new).unwrap().note().is_some());
    };
    assert!(peak(&mut read_back) < size.area() / 2);
}
