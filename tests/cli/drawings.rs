//! The backends that draw, and the way from every language to a carrier.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const SOURCES: [&str; 3] = ["hello.bf", "riddle.flex", "keep.maze"];

fn with_examples() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("riddle.flex", include_str!("../../examples/riddle.flex"));
    sandbox.write("keep.maze", include_str!("../../examples/keep.maze"));
    sandbox
}

fn json(sandbox: &Sandbox, line: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("compile {line} --emit json")).text()).unwrap()
}

#[test]
fn a_hidden_source_prints_what_the_source_prints() {
    let sandbox = with_examples();
    for source in SOURCES {
        let expected = sandbox.run(&format!("run {source}")).text();
        for how in ["--emit braincopter", "--carrier photo.jpg"] {
            sandbox.run(&format!("compile {source} {how} -o hidden.png")).text();
            assert_eq!(sandbox.run("run hidden.png").text(), expected, "{source} {how}");
        }
    }
}

#[test]
fn a_message_is_any_bytes() {
    let (sandbox, bytes) = (Sandbox::new(), b"\xef\xbb\xbf\0\xff[caf\xc3\xa9\r\n");
    sandbox.write("note.png", bytes).run("compile --message-file note.png -o a.png").text();
    assert_eq!(sandbox.run("run a.png").stdout, bytes);
    sandbox.run("compile --message -noon- --carrier photo.png -o a.png").text();
    assert_eq!(sandbox.run("run a.png").text(), "-noon-");
    sandbox.run("compile --message noon").fails(2, "needs a name");
    sandbox.run("compile hello.bf --message noon -o a.png").fails(2, "cannot be used with");
    sandbox.run("compile --message-file note.png --size 9x9 -o a.png").fails(1, "does-not-fit");
}

#[test]
fn every_backend_shows_the_same_cells() {
    let sandbox = with_examples();
    for source in ["hello.bf", "riddle.flex", "keep.maze --show cuts", "keep.maze --show route"] {
        let grid = json(&sandbox, source);
        let row = |row: &Value| {
            let glyph = |cell: &Value| {
                grid["looks"][cell.as_u64().unwrap() as usize]["ascii"].as_str().unwrap()
            };
            row["cells"].as_array().unwrap().iter().map(glyph).collect::<Vec<_>>().join(" ") + "\n"
        };
        let text: String = grid["rows"].as_array().unwrap().iter().map(row).collect();
        assert_eq!(text, sandbox.run(&format!("compile {source} --emit ascii")).text());

        let svg = sandbox.run(&format!("compile {source} --emit svg")).text();
        sandbox.run(&format!("compile {source} --emit picture -o drawn.png")).text();
        let picture = image::open(sandbox.path("drawn.png")).unwrap().into_rgb8();
        let width = format!("{}px", picture.width());
        assert_eq!(
            roxmltree::Document::parse(&svg).unwrap().root_element().attribute("width"),
            Some(&*width)
        );
        for fill in
            grid["looks"].as_array().unwrap().iter().filter_map(|look| look["fill"].as_str())
        {
            let [_, colour @ ..] = u32::from_str_radix(&fill[1..], 16).unwrap().to_be_bytes();
            let painted = picture.pixels().filter(|pixel| pixel.0 == colour).count();
            assert!(svg.contains(fill) && painted > 500, "{source} {fill}");
        }
    }
}

#[test]
fn an_image_name_draws_a_maze_and_hides_a_program() {
    let sandbox = with_examples();
    assert!(sandbox.run("compile keep.maze").stderr.contains("wrote keep.png as picture"));
    assert!(sandbox.run("compile hello.bf").stderr.contains("wrote hello.png as braincopter"));
}

#[test]
fn json_gives_each_cell_its_place_in_the_source() {
    let grid = json(Sandbox::new().write("a.bf", "é+ - >\n<.."), "a.bf --size 4x3");
    assert_eq!((&grid["version"], &grid["language"]), (&json!(1), &json!("bf")));
    assert_eq!(
        grid["rows"][0]["origins"],
        json!([{"x": 0, "count": 3, "line": 1, "column": 2, "step": 2}])
    );
    assert_eq!(
        grid["rows"][1]["origins"],
        json!([{"x": 1, "count": 2, "line": 2, "column": 2, "step": -1}])
    );
    assert_eq!(grid["looks"][3]["path"], json!(["south", "west"]));
}

#[test]
fn a_browser_keeps_the_spaces_that_line_up_the_steps() {
    let sandbox = Sandbox::new();
    sandbox.write("a.flex", r#"faces "A" "B" "C" "D" "E" "F""#);
    let svg = sandbox.run("compile a.flex --emit strip").text();
    let page = roxmltree::Document::parse(&svg).unwrap();
    let ways = page.descendants().find(|it| it.text().is_some_and(|text| text.contains(".   To")));
    assert_eq!(ways.unwrap().attribute((roxmltree::NS_XML_URI, "space")), Some("preserve"));
}

#[test]
fn markup_in_a_source_stays_text() {
    let sandbox = Sandbox::new();
    let text = "</text><b>&amp;\\\"\x1b\u{ffff}]]><!--abcdefghijklmnopqrstuv";
    let name = if cfg!(windows) { "&.flex" } else { "<&>.flex" };
    sandbox.write(name, format!(r#"faces "{text}" "" "" "" "" """#));
    for backend in ["svg", "strip"] {
        let svg = sandbox.run(&format!("compile {name} --emit {backend}")).text();
        let page = roxmltree::Document::parse(&svg).unwrap();
        let texts: String = page
            .descendants()
            .filter(|node| node.is_text())
            .filter_map(|node| node.text())
            .collect();
        assert!(texts.replace('\n', "").contains("</text><b>&amp;\"␛\u{fffd}]]><!--"), "{texts}");
    }
}

#[test]
fn a_large_grid_makes_a_small_drawing() {
    let sandbox = Sandbox::new();
    for size in ["2500x400", "300000x1", "3x100000"] {
        sandbox.run(&format!("compile hello.bf --size {size} --emit picture")).text();
        let (width, height) = image::image_dimensions(sandbox.path("hello.png")).unwrap();
        let svg = sandbox.run(&format!("compile hello.bf --size {size} --emit svg")).text();
        assert!(width.max(height) < 2200 && svg.len() < 100_000, "{size}");
    }
}

#[test]
fn an_output_for_sharing_names_the_file_but_not_its_folders() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("private")).unwrap();
    sandbox.write("private/a&b.flex", include_str!("../../examples/riddle.flex"));
    for backend in ["svg", "strip", "html"] {
        let output = sandbox.run(&format!("compile private/a&b.flex --emit {backend}")).text();
        assert!(
            output.contains("<title>a&amp;b.flex") && !output.contains("private/"),
            "{backend}"
        );
    }
}
