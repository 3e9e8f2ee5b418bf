//! `explain`, whose examples are run here. Each wrong one is its code's snapshot.

use crate::sandbox::Sandbox;

#[test]
fn every_code_has_a_wrong_and_a_mended_example() {
    let list = Sandbox::new().run("explain").text();
    assert_eq!(list.lines().count(), include_str!("../../docs/codes.md").matches("\n### ").count());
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
fn a_misspelt_code_gets_a_suggestion() {
    Sandbox::new().run("explain unclosed-lop").fails(2, "'unclosed-loop'");
}
