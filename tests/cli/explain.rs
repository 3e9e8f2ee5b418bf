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
    let (mut unread, mut defined) =
        (vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src")], Vec::new());
    while let Some(path) = unread.pop() {
        unread.extend(std::fs::read_dir(&path).into_iter().flatten().map(|it| it.unwrap().path()));
        let text =
            std::fs::read_to_string(&path).unwrap_or_default().replace("Self = Self(\"", "Code(\"");
        defined.extend(
            text.split("Code(\"").skip(1).map(|it| it.split('"').next().unwrap().to_owned()),
        );
    }
    let list = Sandbox::new().run("explain").text();
    let mut explained: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    defined.sort_unstable();
    defined.dedup();
    explained.sort_unstable();
    assert_eq!(defined, explained);
}

#[test]
fn a_misspelt_code_gets_a_suggestion() {
    Sandbox::new().run("explain unclosed-lop").fails(2, "'unclosed-loop'");
}
