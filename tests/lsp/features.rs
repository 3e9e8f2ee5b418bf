use serde_json::{Value, json};

use crate::TEXTS;
use crate::client::Client;

fn opened(language: &str, text: &str) -> Client {
    let mut client = Client::new("utf-16");
    client.open(language, text);
    client
}

fn hover(client: &mut Client, part: &str) -> String {
    let hover = client.ask("hover", part);
    format!("{}: {}", client.under(&hover["range"]), hover["contents"]["value"].as_str().unwrap())
}

/// Each token's type and text.
fn tokens(client: &mut Client, feature: &str, part: &str) -> Vec<String> {
    const TYPES: [&str; 7] =
        ["comment", "operator", "keyword", "function", "string", "number", "variable"];
    let data: Vec<u32> = serde_json::from_value(client.ask(feature, part)["data"].take()).unwrap();
    let (mut line, mut start) = (0, 0);
    let token = |&[lines, gap, length, kind, _]: &[u32; 5]| {
        (line, start) = (line + lines, if lines == 0 { start + gap } else { gap });
        let at = |character| json!({"line": line, "character": character});
        format!(
            "{} {}",
            TYPES[kind as usize],
            client.under(&json!({"start": at(start), "end": at(start + length)}))
        )
    };
    data.as_chunks().0.iter().map(token).collect()
}

#[test]
fn hover_explains_bf() {
    let mut client = opened("brainfuck", "🙂 +++>+<\n[->++<]");
    insta::assert_snapshot!(hover(&mut client, ">+<"), @r"
    +++>+<: This run adds 3 to this cell and adds 1 to the one 1 cell right.

    The head is on cell 0.

    Command 4 of 13 lands at x=3, y=0 in the 5x4 serpentine.

    ```text
               x 0
    y   source   0 1 2 3 4
    0 → 1:3-1:6  + + +►>◄╗
    1 ← 1:7-2:1  ╔═[ < +═╝
    2 → 2:2-2:4  ╚═- > +═╗
    3 ← 2:5-2:7  ══] < +═╝
    ```
    ");
    insta::assert_snapshot!(hover(&mut client, "]").split("```").next().unwrap(), @r"
    ]: This loop adds 2 times this cell to the one 1 cell right, and leaves this cell zero.

    The head is on cell 0.

    Command 13 of 13 lands at x=1, y=3 in the 5x4 serpentine.
    ");
    assert_eq!(client.ask("hover", "🙂"), Value::Null);
}

#[test]
fn hover_explains_flex_and_mazes() {
    let mut client = opened("flex", &format!("{TEXTS} R Up*2"));
    insta::assert_snapshot!(hover(&mut client, "p*"), @r#"
    Up: Move 2, **Up**: centre 1, offset 1: face 5 "CDIJOP", with 2 behind

    Move 3, **Up**: centre 1, offset 2: face 3 "🙂🙂বাংbeh", with 5 behind
    "#);
    let mut client = opened("flex", "# Two\nfaces \"a\" \"*b*\" \"c\" \"d\" \"e\" \"f\" [R]");
    insta::assert_snapshot!(hover(&mut client, "*b"), @r#"
    "*b*": From the start:

    - Face 1 "a": no move
    - Face 2 "\*b\*": **Right**
    - Face 3 "c": **Left**
    - Face 4 "d": **Left Up**
    - Face 5 "e": **Right Up**
    - Face 6 "f": **Up**

    All six: **Up Down Right Up Down Right Up**
    "#);
    let mut client = opened("maze", ".█S*E\n█████");
    assert_eq!(
        hover(&mut client, "*"),
        "*: x=3, y=0: Floor in component 1 of 2, and **a cut point**. It is **a choke**: every route passes it."
    );
    assert_eq!(
        hover(&mut client, "E"),
        "E: x=4, y=0: Floor in component 1 of 2, and not a cut point. It is an exit. The shortest route has 2 steps."
    );
}

#[test]
fn a_ragged_row_leaves_hover_on() {
    let mut client = opened("maze", ".*.\n#\n###");
    let expected = "*: x=1, y=0: Floor in component 1 of 1, and **a cut point**. Cells that could not be read count as walls.";
    assert_eq!(hover(&mut client, "*"), expected);
    let mut client = opened("arrows", "+ [ v\n] . {\n_\n_ , _");
    assert_eq!(
        hover(&mut client, "."),
        ".: x=1, y=1: Command 3 of 4. The path leaves it heading west."
    );
    assert_eq!(hover(&mut client, ","), ",: x=1, y=3: The path never comes here.");
    assert_eq!(
        client.ask("documentHighlight", "]")[1]["range"]["start"],
        json!({"line": 0, "character": 2})
    );
}

#[test]
fn a_lexer_alone_gives_semantic_tokens() {
    let mut client = opened("flex", "flex \"a\" b [U*2] # note");
    let all = [
        "keyword flex",
        "string \"a\"",
        "string b",
        "function U",
        "operator *",
        "number 2",
        "comment # note",
    ];
    assert_eq!(tokens(&mut client, "semanticTokens/full", ""), all);
}

#[test]
fn brackets_match_and_fold_even_in_a_broken_text() {
    let mut client = opened("brainfuck", "[ open\n+[ outer\n[-]\n] end");
    let pair = client.ask("documentHighlight", "] end");
    assert_eq!([&pair[0]["range"]["start"]["line"], &pair[1]["range"]["start"]["line"]], [3, 1]);
    assert_eq!(client.ask("foldingRange", ""), json!([{"startLine": 1, "endLine": 3}]));

    let mut client = opened("flex", "flex \"a\" \"b\" [\n(U (D))*2]");
    assert_eq!(client.ask("documentHighlight", "(U")[1]["range"]["start"]["character"], 6);
    assert_eq!(client.ask("foldingRange", ""), json!([{"startLine": 0, "endLine": 1}]));
}

#[test]
fn live_commands_and_cut_points_stand_out() {
    let mut client = opened("brainfuck", "[a, b]🙂+>\r\n,[ব]");
    let all =
        ["comment [a, b]🙂", "operator +>", "function ,", "keyword [", "comment ব", "keyword ]"];
    assert_eq!(tokens(&mut client, "semanticTokens/full", ""), all);
    assert_eq!(tokens(&mut client, "semanticTokens/range", ",[ব"), all[2..5]);
    let mut client = opened("maze", "██S**E");
    assert_eq!(tokens(&mut client, "semanticTokens/full", ""), ["comment ██", "keyword **"]);
}

#[test]
fn flex_has_inlay_hints_and_completes_only_moves() {
    let text = format!("{TEXTS} U # note\nflex \"a\" \"b\" [R, \n");
    let mut client = opened("flex", &text);
    let hints = client.ask("inlayHint", &text);
    assert_eq!(
        (&hints[0]["label"], &hints[0]["position"]),
        (&json!("→ EFKLQR"), &client.range_of(" # ")["start"])
    );
    for (part, count) in [("U #", 4), (", ", 4), ("DEF", 0), ("ote", 0), ("\"b", 0)] {
        assert_eq!(client.ask("completion", part).as_array().unwrap().len(), count, "{part}");
    }
}

#[test]
fn dead_code_is_tagged_and_related_places_are_given() {
    let mut client = Client::new("utf-16");
    let found = client.open("brainfuck", "+[>]+[].");
    assert_eq!(client.under(&found[0]["relatedInformation"][0]["location"]["range"]), "]");
    assert_eq!(
        (&found[1]["code"], &found[1]["tags"], &found[1]["severity"]),
        (&json!("dead-code"), &json!([1]), &json!(4))
    );
}

#[test]
fn a_target_size_flags_the_overflow() {
    let mut client = opened("brainfuck", "+++++.");
    client.notify("workspace/didChangeConfiguration", json!({"settings": {"size": "3x3"}}));
    let found = client.diagnostics();
    assert_eq!(
        (&found[0]["code"], client.under(&found[0]["range"])),
        (&json!("does-not-fit"), ".")
    );

    client.notify("workspace/didChangeConfiguration", json!({"settings": {"size": "big"}}));
    assert!(client.receive()["params"]["message"].as_str().unwrap().contains("WIDTHxHEIGHT"));
    assert!(client.diagnostics().is_empty());
}

#[test]
fn formatting_gives_one_edit_or_none() {
    let mut client = opened("brainfuck", "\u{feff}🙂\r\n+[\r\n-\r\n]\r\n");
    let edits = client.ask("formatting", "");
    assert_eq!(
        (client.under(&edits[0]["range"]), &edits[0]["newText"]),
        ("-\r\n", &json!("  -\r\n"))
    );
    assert_eq!(edits.as_array().unwrap().len(), 1);
    assert_eq!(
        opened("flex", &format!("{TEXTS}  R")).ask("formatting", "")[0]["newText"],
        format!("{TEXTS} R\n")
    );
    assert_eq!(opened("brainfuck", "+\n").ask("formatting", ""), json!([]));
    for (language, text) in
        [("brainfuck", " +["), ("maze", "#.#"), ("brainfuck", "  +\n +++\n+++++\n  .")]
    {
        assert_eq!(opened(language, text).ask("formatting", ""), Value::Null);
    }
}

#[test]
fn the_head_is_given_wherever_it_is_known() {
    let text = "[ No > move. ]\n>>,[ go\n  <+>[-][>]\n]<<<\nprose\n+[\n  >\n]\n>";
    let mut client = opened("brainfuck", text);
    let hints = client.ask("inlayHint", text);
    let hint = |it: &Value| format!("{} {}", it["position"]["line"], it["label"].as_str().unwrap());
    let hints: Vec<_> = hints.as_array().unwrap().iter().map(hint).collect();
    assert_eq!(hints, ["1 cell 2", "2 cell 2", "3 cell -1"]);
    assert!(hover(&mut client, "<<<").contains("The head goes from cell 2 to cell -1."));
    assert!(hover(&mut client, "[\n  >").contains("The head is on cell -1."));
    for unknown in [">\n]\n>", "> move"] {
        assert!(!hover(&mut client, unknown).contains("The head"));
    }
}

const SCRIPT: &str =
    "fn twice(n) { return n + n; } // 🙂\nlet x = read();\nlet x = twice(x);\nprint(x );";

#[test]
fn a_script_has_colours_and_goes_to_definitions_even_with_an_error() {
    for text in [SCRIPT.to_owned(), SCRIPT.replace("n + n", "n +")] {
        let mut client = opened("bfs", &text);
        let expected = ["keyword let", "variable x", "operator =", "function twice", "variable x"];
        assert_eq!(tokens(&mut client, "semanticTokens/range", "let x = twice(x)"), expected);
        let mut start = |part| client.ask("definition", part)["range"]["start"].take();
        let at = |line: u32, character: u32| json!({"line": line, "character": character});
        assert_eq!([start("twice(x"), start("x);"), start("x );")], [at(0, 3), at(1, 4), at(2, 4)]);
        assert_eq!(start("read"), Value::Null);
    }
}

#[test]
fn a_card_s_picture_is_looked_for_beside_the_document() {
    let folder = tempfile::Builder::new().prefix("my cards é").tempdir().unwrap();
    image::RgbImage::new(2, 2).save(folder.path().join("cake.png")).unwrap();
    let path = folder.path().join("a.flex").display().to_string().replace('\\', "/");
    let uri = format!(
        "file:///{}",
        path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9")
    );
    let mut client = Client::new("utf-16");
    (client.text, client.version) =
        (r#"card picture("cake.png") "hi" picture("lost.png")"#.into(), 1);
    let item = json!({"uri": uri, "languageId": "flex", "version": 1, "text": client.text});
    client.notify("textDocument/didOpen", json!({"textDocument": item}));
    let [found] = client.diagnostics().try_into().unwrap();
    assert_eq!(
        (client.under(&found["range"]), &found["code"]),
        ("\"lost.png\"", &json!("read-failed"))
    );

    let mut unsaved = opened("flex", &client.text);
    let ways = hover(&mut unsaved, "hi");
    assert!(
        ways.contains(r#"Face 2 "hi": **Up**"#) && ways.contains("In order: **Up Up**"),
        "{ways}"
    );
}
