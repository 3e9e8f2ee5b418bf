//! `explain`, whose examples are run here. Each wrong one is its code's snapshot.

use crate::sandbox::Sandbox;

#[test]
fn every_code_has_a_wrong_and_a_mended_example() {
    let list = Sandbox::new().run("explain").text();
    for code in list.lines().map(|line| line.split(' ').next().unwrap()) {
        let explanation = Sandbox::new().run(&format!("explain {code}")).text();
        let example = |kind: &str| {
            let (_, rest) = explanation.split_once(&format!("    # {kind}\n")).expect(code);
            let script = rest.lines().next().unwrap().trim();
            let outcome = Sandbox::new().shell(script);
            (
                script,
                String::from_utf8_lossy(&outcome.stdout).into_owned() + &outcome.stderr,
                outcome.status,
            )
        };
        let (script, report, status) = example("Wrong");
        assert!(report.contains(&format!("[{code}]")), "{code}: {report}");
        insta::assert_snapshot!(code, format!("$ {script}\n{report}exit status {status}"));
        let (_, report, status) = example("Mended");
        assert_eq!((report.as_str(), status), ("", 0), "{code}");
    }
}

#[test]
#[expect(clippy::disallowed_methods, reason = "it reads the source")]
fn every_code_in_the_source_has_an_explanation() {
    let source = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let languages = std::fs::read_dir(source.join("lang")).unwrap();
    let files = languages
        .map(|it| it.unwrap().path().join("codes.rs"))
        .chain([source.join("diagnostic/code.rs")]);
    let text: String = files.filter_map(|path| std::fs::read_to_string(path).ok()).collect();
    let mut defined: Vec<_> =
        text.split("(\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    let list = Sandbox::new().run("explain").text();
    let mut explained: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    defined.sort_unstable();
    explained.sort_unstable();
    assert_eq!(defined, explained);
}

#[test]
fn a_misspelt_code_gets_a_suggestion() {
    Sandbox::new().run("explain unclosed-lop").fails(2, "'unclosed-loop'");
}
