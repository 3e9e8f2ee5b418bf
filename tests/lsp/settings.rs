use serde_json::json;

use crate::client::{Client, URI};

#[test]
fn only_our_own_configuration_replaces_the_settings() {
    for (settings, warning, has_a_size) in [
        (json!(null), None, true),
        (json!({}), None, true),
        (json!({"pylsp": {"size": 1}}), None, true),
        (json!({"bang": false}), None, false),
        (json!({"walls": null}), None, false),
        (json!({"show": "rout"}), Some("`show` is ignored"), false),
        (json!({"size": "3x3", "walls": ["#"]}), Some("`walls` is ignored"), true),
        (json!({"boustro": 5}), Some("`boustro` is ignored"), true),
        (json!({"boustro": {}}), None, false),
        (json!({"boustro": []}), None, false),
        (json!({"walls": "#"}), None, false),
        (json!({"boustro": {"size": null}}), None, false),
        (json!({"boustro": {"size": "3x3", "allow": null}}), None, true),
        (json!({"size": "3x3", "allow": "dead-code"}), Some("`allow` is ignored"), true),
        (json!({"size": "3x3", "allow": ["no-such"]}), Some("`no-such` is ignored"), true),
    ] {
        let mut client = Client::uninitialised();
        client.request("initialize", json!({"initializationOptions": {"size": "3x3"}}));
        client.notify("workspace/didChangeConfiguration", json!({"settings": settings}));
        if let Some(warning) = warning {
            assert!(client.receive()["params"]["message"].as_str().unwrap().contains(warning));
        }
        assert_eq!(client.open("brainfuck", "+++++.").len(), usize::from(has_a_size), "{settings}");
    }
}

#[test]
fn each_option_of_a_language_is_a_setting() {
    let mut client = Client::uninitialised();
    client.request("initialize", json!({"initializationOptions": {"bang": true, "show": "route"}}));
    assert_eq!(client.open("maze", "S#E")[0]["severity"], 1);
    // A setting for another language is no fault, and formatting stops short of the input.
    assert!(client.open("brainfuck", " ,.!]").is_empty());
    let request =
        json!({"textDocument": {"uri": URI}, "options": {"tabSize": 2, "insertSpaces": true}});
    let edit = &client.request("textDocument/formatting", request)["result"][0];
    assert_eq!((client.under(&edit["range"]), edit["newText"].as_str()), (" ,.!", Some(",.!")));

    client.notify("workspace/didChangeConfiguration", json!({"settings": {"start": "here"}}));
    assert!(
        client.receive()["params"]["message"]
            .as_str()
            .unwrap()
            .contains("`start` is ignored: a cell")
    );
}

#[test]
fn vs_code_lists_the_options_that_the_registry_has_for_texts() {
    let manifest: serde_json::Value =
        serde_json::from_str(include_str!("../../editors/vscode/package.json")).unwrap();
    let mut listed =
        manifest["contributes"]["configuration"]["properties"].as_object().unwrap().clone();
    let registry = boustro::Registry::default();
    for option in
        registry.languages().iter().flat_map(|it| it.options).filter(|it| !it.is_for_images)
    {
        let setting = listed.remove(&format!("boustro.{}", option.name)).expect(option.name);
        assert_eq!(setting["description"], option.help);
    }
    assert!(listed.keys().eq(["boustro.allow", "boustro.path", "boustro.size"]));
}
