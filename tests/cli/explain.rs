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

/// The options with values that a report advises, such as `--walls 1`.
fn advised(report: &str) -> Vec<String> {
    let report = Vec::from_iter(report.split_whitespace()).join(" ");
    let helps = report.split("help: ").skip(1).map(|it| it.split("×").next().unwrap());
    let code = helps.flat_map(|help| help.split('`').skip(1).step_by(2));
    let is_whole =
        |it: &&str| it.starts_with("--") && it.contains(' ') && !it.contains(char::is_uppercase);
    code.filter(is_whole).map(String::from).collect()
}

/// Takes every piece of advice in turn, and returns how many there were.
fn follow(script: &str, taken: &[String]) -> usize {
    let name = |option: &String| option.split(' ').next().unwrap().to_owned();
    let is_latest = |&(index, it): &(usize, &String)| {
        taken[index + 1..].iter().all(|later| name(later) != name(it))
    };
    let options =
        Vec::from_iter(taken.iter().enumerate().filter(is_latest).map(|(_, it)| it.as_str()));
    // Some advice lets a program run for ever.
    let outcome =
        Sandbox::new().shell(&format!("ulimit -t 2; {script} {} 2>&1; true", options.join(" ")));
    let advice = advised(&String::from_utf8_lossy(&outcome.stdout));
    let next = |option: String| {
        assert!(!taken.contains(&option), "{script}: {taken:?} leads back to {option}");
        1 + follow(script, &[taken, &[option]].concat())
    };
    advice.into_iter().map(next).sum()
}

#[test]
fn advice_never_leads_back_to_itself() {
    let manual = include_str!("../../docs/codes.md");
    let wrong = manual.split("# Wrong\n").skip(1).map(|it| it.lines().next().unwrap());
    let others = [
        "boustro run -e '+[,+[-]+]' --max-steps 99",
        r"printf '11111\n10101\n10001\n11111' | boustro run - --from maze --show route",
        r"printf '111\n111\n111' | boustro run - --from maze --show route",
    ];
    assert!(wrong.chain(others).map(|script| follow(script, &[])).sum::<usize>() > 20);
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
