//! `inspect`

use crate::sandbox::Sandbox;

#[test]
fn it_shows_a_summary_and_the_map() {
    insta::assert_snapshot!(Sandbox::new().pipe("inspect - --size 4x3", "+[->.<]").text(), @r"
    file      <stdin>
    language  bf
    size      4x3
    capacity  8 commands
    commands  7 (87.5% full)

    + [ - ↲
    ↳ . > ↲
    ↳ < ] N
    ");
}

#[test]
fn a_region_is_clipped_to_the_grid() {
    let sandbox = Sandbox::new();
    sandbox.run("compile hello.bf --carrier photo.png -o secret.png").text();
    let shown = sandbox.run("inspect secret.png --region 37,28,9x9").text();
    assert!(
        shown.contains("showing   37,28,3x2 ") && shown.ends_with("\n\nN N ↲\nN N ↲\n"),
        "{shown}"
    );
    sandbox.run("inspect secret.png --region 40,0").fails(2, "outside the 40x30 grid");
    sandbox.run("inspect secret.png --region 4").fails(2, "a region is X,Y");
}

#[test]
fn a_large_map_is_cut_short_and_says_so() {
    let shown = Sandbox::new().run("inspect hello.bf --size 500x400").text();
    assert!(shown.contains("showing   0,0,100x100 "));
    assert_eq!(shown.lines().count(), 107);
}
