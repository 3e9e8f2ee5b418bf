//! `compile --out-dir`

use crate::sandbox::{GREETING, HELLO, Sandbox};

#[test]
fn one_failure_does_not_stop_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.bf", "[").write("last.b", HELLO);
    let outcome = sandbox
        .run("compile hello.bf bad.bf missing.bf last.b --carrier photo.jpg --out-dir out/deep");
    for part in ["unclosed-loop", "read-failed", "2 of 4 inputs failed"] {
        outcome.fails(1, part);
    }
    for image in ["hello", "last"] {
        assert_eq!(sandbox.run(&format!("run out/deep/{image}.png")).text(), GREETING);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("out/deep")).unwrap().count(), 2);
}

#[test]
fn the_backend_names_the_outputs() {
    let sandbox = Sandbox::new();
    sandbox.run("compile hello.bf --emit unicode --out-dir .").text();
    assert_eq!(sandbox.run("run hello.arrows").text(), GREETING);
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    let sandbox = Sandbox::new();
    sandbox.write("HELLO.b", "+.").write("photo.bf", "+.");
    sandbox
        .run("compile hello.bf HELLO.b --out-dir out")
        .fails(1, "is the output of `hello.bf` too");
    assert_eq!(sandbox.run("run out/hello.png").text(), GREETING);

    let photo = sandbox.read("photo.png");
    sandbox.run("compile photo.bf photo.png --out-dir .").fails(1, "is another of the inputs");
    assert_eq!(sandbox.read("photo.png"), photo);
}

#[test]
fn several_inputs_need_a_folder() {
    Sandbox::new().run("compile hello.bf photo.jpg").fails(2, "--carrier");
}
