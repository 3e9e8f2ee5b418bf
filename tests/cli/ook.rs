//! Ook!, read and written.

use crate::sandbox::{GREETING, Sandbox};

#[test]
fn both_forms_run_and_go_through_an_image() {
    let sandbox = Sandbox::new();
    for form in ["long", "short"] {
        sandbox.run(&format!("compile hello.bf -o a.OOK --ook-form {form}")).text();
        let text = String::from_utf8(sandbox.read("a.OOK")).unwrap();
        assert_eq!(text.contains("Ook"), form == "long");
        assert!(text.lines().all(|line| line.len() <= 80));

        sandbox.write("b.ook", format!("\u{feff}A greeting\r\n{}", text.replace('\n', " \r\n")));
        assert_eq!(sandbox.run("run b.ook --deny-warnings").text(), GREETING);
        sandbox.run("compile b.ook --carrier photo.jpg").text();
        assert_eq!(
            sandbox.run(&format!("compile b.png --emit ook --ook-form {form}")).text(),
            text
        );
    }
    sandbox.run("compile hello.bf --emit ook --ook-form tall").fails(2, "long, short");
}

#[test]
fn under_another_name_it_is_recognised_and_can_be_named() {
    let sandbox = Sandbox::new();
    for form in ["long", "short"] {
        sandbox.run(&format!("compile hello.bf --emit ook --ook-form {form} -o a.txt")).text();
        assert_eq!(sandbox.run("run a.txt --deny-warnings").text(), GREETING);
        sandbox.run("run a.txt --from bf").fails(0, "use `--from ook`");
    }
}

#[test]
fn a_run_warns_of_a_title_that_adds_to_the_program() {
    let outcome = Sandbox::new().pipe("run - --from ook --format short", "Ready... go!\n..!.");
    outcome.fails(
        0,
        "<stdin>:1:1: warning[doubtful-ook]: this line has other text beside the 4 marks",
    );
}

#[test]
fn faults_are_worded_as_ook() {
    let sandbox = Sandbox::new();
    sandbox.write("a.ook", "Ook? Ook!").run("check .").fails(1, "`Ook? Ook!` has no `Ook! Ook?`");
    sandbox.run("run --from ook -e ..!?").fails(1, "this `!?` is never closed");
}
