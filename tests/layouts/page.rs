//! What can be told of the `html` output without a browser. `tests/browser` has the rest.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::sandbox::Sandbox;

fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_holds_the_very_image_that_compile_writes_and_no_address() {
    let sandbox = Sandbox::new();
    for output in ["a.png", "a.html"] {
        sandbox
            .run(&format!("compile hello.bf --carrier photo.jpg --layout wander -o {output}"))
            .text();
    }
    let page = String::from_utf8(sandbox.read("a.html")).unwrap();
    let png = STANDARD.decode(data(&page)["png"].as_str().unwrap()).unwrap();
    assert!(png == sandbox.read("a.png"));
    assert!(!page.contains("://"));
}

#[test]
fn the_page_of_an_enlarged_picture_has_its_cells_with_their_alpha() {
    let sandbox = Sandbox::new();
    let cell = |x, y| image::Rgba([0, 0, 0, if (x, y) == (1, 1) { 0 } else { 255 }]);
    image::RgbaImage::from_fn(24, 24, |x, y| cell(x / 8, y / 8))
        .save(sandbox.path("a.png"))
        .unwrap();
    let page = sandbox.run("compile a.png --cell-size 8 --emit html").text();
    let png = STANDARD.decode(data(&page)["png"].as_str().unwrap()).unwrap();
    let shown = image::load_from_memory(&png).unwrap().into_rgba8();
    assert_eq!(shown, image::RgbaImage::from_fn(3, 3, cell));
}

#[test]
fn a_source_cannot_add_markup() {
    let page = |texts: &str| {
        Sandbox::new().pipe("compile - --from flex --emit html", format!("{texts} R")).text()
    };
    let hostile = page("</script><!--<b>&x <script>§data§</p>");
    let plain = page("abcdefghijklmnopqr ABCDEFGHIJKLMNOPQR");
    assert_eq!(hostile.matches('<').count(), plain.matches('<').count());
    assert!(data(&hostile)["looks"].as_array().unwrap().iter().any(|look| look["glyph"] == "<"));
}

#[test]
fn the_title_is_the_name_without_its_folders() {
    let page = Sandbox::new().run("compile ./hello.bf --emit html").text();
    assert!(page.contains("<h1>hello.bf</h1>"));
}

#[test]
fn too_large_a_page_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .run("compile hello.bf --size 20000x12000 --layout wander -o a.html")
        .fails(1, "25 million cells");
    sandbox
        .write("long.bf", vec![b' '; (16 << 20) + 1])
        .run("compile long.bf -o a.html")
        .fails(1, "16 MiB");
    assert!(!sandbox.path("a.html").exists());
}
