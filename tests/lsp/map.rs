//! The map beside the text, and advice in an editor's terms.

use serde_json::{Value, json};

use crate::client::{Client, URI};

/// The map's text and its marked glyph, with the cursor before `part`.
fn map(client: &mut Client, part: &str, columns: u32) -> (String, Option<String>) {
    let position = client.range_of(part)["start"].take();
    let argument = json!({"textDocument": {"uri": URI}, "position": position, "columns": columns});
    let params = json!({"command": "boustro.map", "arguments": [argument]});
    let page = client.request("workspace/executeCommand", params)["result"].take();
    let (text, mark) = (page["text"].as_str().unwrap(), &page["mark"]);
    let marked = mark["start"]["line"].as_u64().map(|line| {
        let units: Vec<_> = text.lines().nth(line as usize).unwrap().encode_utf16().collect();
        let [start, end] =
            ["start", "end"].map(|it| mark[it]["character"].as_u64().unwrap() as usize);
        String::from_utf16(&units[start..end]).unwrap()
    });
    (text.into(), marked)
}

#[test]
fn the_map_marks_the_cell_under_the_cursor_at_any_width_and_length() {
    let mut client = Client::new("utf-16");
    for (length, columns) in [(9, 80), (900, 50), (900, 20), (90_000, 80)] {
        client.open("brainfuck", &format!("🙂 note\n{}.>", "+".repeat(length)));
        let (text, marked) = map(&mut client, ".", columns);
        assert_eq!(marked.as_deref(), Some("."), "{text}");
        assert!(
            columns < 40 || text.lines().all(|it| it.chars().count() <= columns as usize),
            "{text}"
        );
        assert_eq!(map(&mut client, "note", columns).1, None);
    }
}

#[test]
fn every_language_has_a_map_unless_it_has_an_error() {
    let mut client = Client::new("utf-16");
    for (language, text, part, glyph) in [
        ("ook", "Ook. Ook. Ook! Ook.", "Ook!", "."),
        ("arrows", "+ v\n. {", "{", "╝"),
        ("maze", "#S#\n#E#", "E", "E"),
        ("flex", r#"faces "a" "🙂" "c" "d" "e" "f""#, "🙂", "🙂"),
    ] {
        client.open(language, text);
        assert_eq!(map(&mut client, part, 80).1.as_deref(), Some(glyph));
    }
    client.open("brainfuck", "+[");
    assert_eq!(
        map(&mut client, "+", 80),
        ("There is no map: this `[` is never closed\n".into(), None)
    );
    let bare = client.request("workspace/executeCommand", json!({"command": "boustro.map"}));
    assert_eq!(bare["error"]["code"], -32602);
}

#[test]
fn advice_names_settings_and_no_flags() {
    let mut client = Client::new("utf-16");
    client.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": {"size": "3x2", "start": "0,0"}}),
    );
    for (language, text, advice) in [
        ("maze", "#.#\n#x#", "with the setting `walls`"),
        ("maze", "#.#\n#.#", "the setting `start: \"0,0\"` is a wall"),
        ("arrows", "N + v\n_ ^ {", "use the setting `allow: [\"repeated-command\"]`"),
        ("brainfuck", "Ook. Ook. Ook! Ook.", "use the file type `ook`"),
        ("brainfuck", "+++++++", "would fit"),
    ] {
        let found = client.open(language, text);
        let all: String = found.iter().map(|it| it["message"].as_str().unwrap()).collect();
        assert!(all.contains(advice) && !all.contains("--") && !all.contains("boustro "), "{all}");
    }
}

#[test]
fn a_kind_of_code_action_covers_those_below_it() {
    let mut client = Client::new("utf-16");
    client.open("brainfuck", "]");
    for (only, count) in [("", 1), ("quickfix", 1), ("quickfix.other", 0), ("refactor", 0)] {
        let context = json!({"diagnostics": [], "only": [only]});
        let params = json!({"textDocument": {"uri": URI}, "range": client.range_of("]"), "context": context});
        let actions: Value = client.request("textDocument/codeAction", params)["result"].take();
        assert_eq!(actions.as_array().unwrap().len(), count, "{only}");
    }
}
