//! A command offers only the options that can apply to it, and none has no effect in silence.

use crate::sandbox::Sandbox;

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.maze", "S1E\n").write("b.bf", "+.\n");
    sandbox
}

#[test]
fn an_option_that_can_never_apply_is_refused() {
    for line in
        ["fmt b.bf --walls 1", "fmt b.bf --from maze", "explain --format json", "--format json man"]
    {
        assert_eq!(sandbox().run(line).status, 2, "{line}");
    }
    let before = sandbox().run("--format json check a.maze --bang").stdout;
    assert!(
        before.starts_with(b"{")
            && before == sandbox().run("check a.maze --bang --format json").stdout
    );
}

#[test]
fn an_option_that_had_no_effect_is_named() {
    for (line, option) in [
        ("run b.bf --walls 1", "`--walls` is ignored"),
        ("decompile a.maze --bang", "`--bang` is ignored"),
        ("inspect b.bf --show route", "`--show` is ignored"),
        ("inspect b.bf hello.bf --show route", "`--show` is ignored"),
        ("check b.bf hello.bf --start 1,1", "`--start` is ignored"),
        ("check a.maze --threshold 9", "`--threshold` is ignored"),
        ("check a.maze --size 9x9", "`--size` is ignored"),
        ("fmt b.bf --bang", "`--bang` is ignored"),
        ("compile b.bf --end 0,0 --out-dir out", "`--end` is ignored"),
        ("run a.maze --end 2,0", "`--end` is ignored"),
        ("run b.bf --profile --engine native", "`--engine` is ignored"),
        ("compile b.bf hello.bf --emit bf --size 9x9 --out-dir out", "`--size` is ignored"),
        ("compile b.bf --grow", "`--grow` is ignored"),
        ("compile b.bf --emit bf --size 9x9 --grow", "`--grow` is ignored"),
        ("inspect a.maze --shrink", "`--shrink` is ignored"),
        ("compile --message hi --shrink -o a.png", "`--shrink` is ignored"),
        ("compile b.bf --compression small -o a.bmp", "`--compression` is ignored"),
    ] {
        let outcome = sandbox().run(line);
        assert_eq!((outcome.status, outcome.stderr.matches(option).count()), (0, 1), "{line}");
    }
    sandbox().run("check b.bf --walls 1 --deny-warnings").fails(1, "[not-applicable]");
    assert_eq!(sandbox().run("check b.bf --walls 1 --allow not-applicable").stderr, "");
    let outcome = sandbox().run("compile b.bf --bang --grow --out-dir out --deny-warnings");
    assert_eq!((outcome.status, outcome.stderr.matches("is ignored").count()), (1, 2));
}

#[test]
fn shrink_lays_out_a_note_in_an_image_anew() {
    let sandbox = sandbox();
    assert_eq!(sandbox.run("compile --message hi --size 60x60 -o a.png").status, 0);
    let outcome = sandbox.run("compile a.png --shrink -o b.png --deny-warnings");
    assert!(outcome.status == 0 && !outcome.stderr.contains("60x60"), "{}", outcome.stderr);
}

#[test]
fn an_option_need_apply_to_only_one_of_many_files() {
    for line in [
        "check b.bf a.maze --walls 0 --size 99x99",
        "inspect b.bf a.maze --show route",
        "compile b.bf a.maze --emit svg --size 9x9 --out-dir out -q",
    ] {
        let outcome = sandbox().run(&format!("{line} --deny-warnings"));
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{line}");
    }
}
