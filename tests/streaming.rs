//! BF in a Braincopter serpentine never holds a whole carrier. This is a program of its own, so that it can count every
//! allocation.

use std::io;

use boustro::{Canvas, CompileOptions, Encoding, Input, Layout, Module, Picture, Size};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[test]
fn the_serpentine_streams_its_carrier() {
    let read = |text: &str| Module::read(Input::from_bytes("a.bf", text)).unwrap();
    // Each thread has buffers for a band, so a machine with many cores needs a larger picture.
    let threads = std::thread::available_parallelism().unwrap().get().min(16) as u32;
    let size = Size::new(2000, 2000 * threads.max(2)).unwrap();
    let mut png = Vec::new();
    let stripes = Picture::from_rows(size, |y, row| row.fill([y as u8, 100, 200]));
    stripes.write(Encoding::default(), &mut png).unwrap();

    let holds_it = |module: &Module, backend: &str, change: fn(&mut CompileOptions)| {
        let carrier = Picture::open(Input::from_bytes("a.png", png.clone())).unwrap();
        let mut options = CompileOptions::from(Canvas::Carrier(carrier));
        change(&mut options);
        HEAP.reset_peak_usage();
        let before = HEAP.current_usage();
        module.compile(boustro::backend(backend).unwrap(), options, io::sink()).unwrap();
        HEAP.peak_usage() - before >= 3 * size.area()
    };
    let (short, too_long) = (read("+."), read(&"+".repeat(size.area())));
    assert!(holds_it(&short, "braincopter", |it| it.layout = Layout::named("wander")));
    assert!(!holds_it(&short, "braincopter", |_| ()));
    assert!(!holds_it(&too_long, "braincopter", |it| it.grow = true));
}
