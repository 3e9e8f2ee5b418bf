//! How fast `--layout wander` hides a note or a program in a photo, beside `vips copy`, and how well.

use std::fs;
use std::process::{Command, Stdio};

use crate::timing::{self, in_turn};
use crate::{Result, boustro, photo, programs};

pub(crate) fn main() -> Result<()> {
    if photo::prepare("hiding")? {
        hide_and_read_a_note()?;
        wander_in_photos()?;
        compare_layouts()?;
        crowd_a_carrier()?;
    }
    Ok(())
}

fn hide_and_read_a_note() -> Result<()> {
    let note = &"Meet me at the old mill at noon, and bring the second key. ".repeat(4)[..200];
    fs::write("note.txt", note)?;
    let hide = boustro("compile --message-file note.txt --carrier photo.jpg -o note.png --quiet");
    let mut read = boustro("run note.png");
    read.stdout(Stdio::null());
    let [hide, read, peer] = in_turn([hide, read, photo::vips_copy("photo.jpg", "copy.png")])?;
    timing::once(&mut photo::vips_copy("note.png", "copy.png"))?;
    for image in ["note.png", "copy.png"] {
        if boustro(&format!("run {image}")).output()?.stdout != note.as_bytes() {
            return Err("the image does not hold the note".into());
        }
    }
    for (job, ours, target) in
        [("hide 200 bytes in photo.jpg", hide, 0.1), ("read them", read, 0.03)]
    {
        photo::report(job, [ours, peer], target);
        photo::report_memory(ours, 50.0);
    }
    Ok(())
}

fn wander_in_photos() -> Result<()> {
    let program = programs::random(100_000);
    fs::write("program.bf", &program)?;
    for carrier in ["photo.png", "photo.jpg"] {
        let compile = boustro(&format!(
            "compile program.bf --carrier {carrier} --layout wander -o secret.png --quiet"
        ));
        let [ours, peer] = in_turn([compile, photo::vips_copy(carrier, "copy.png")])?;

        // The peer decodes our file, so a fault shared by our encoder and decoder cannot hide.
        timing::once(&mut photo::vips_copy("secret.png", "copy.png"))?;
        if boustro("decompile copy.png").output()?.stdout.trim_ascii() != program.as_bytes() {
            return Err("the image does not hold the program".into());
        }

        photo::report(
            &format!("wander through {carrier} with 100,000 commands"),
            [ours, peer],
            0.3,
        );
        photo::report_memory(ours, 500.0);
    }
    Ok(())
}

fn compare_layouts() -> Result<()> {
    for commands in [1_000, 100_000] {
        for layout in boustro::Registry::default().layouts().iter().map(|it| it.name) {
            println!("hide {commands} commands in photo.png with {layout}");
            print_change(commands, "photo.png", layout)?;
        }
    }
    Ok(())
}

fn crowd_a_carrier() -> Result<()> {
    timing::once(Command::new("vips").args("smartcrop photo.png part.png 600 400".split(' ')))?;
    for percent in [1, 5, 10, 25, 50, 90, 100] {
        println!("wander through 600x400 pixels of it, {percent}% full");
        print_change((598 * 400 + 2) * percent / 100, "part.png", "wander")?;
    }
    Ok(())
}

fn print_change(commands: usize, carrier: &str, layout: &str) -> Result<()> {
    fs::write("program.bf", programs::random(commands))?;
    let options = format!("--carrier {carrier} --layout {layout} -o secret.png --quiet");
    timing::once(&mut boustro(&format!("compile program.bf {options}")))?;
    let report = boustro(&format!("inspect secret.png --carrier {carrier}")).output()?.stdout;
    let report = String::from_utf8(report)?;
    let figures = report.lines().skip_while(|line| !line.starts_with("changed")).take(4);
    figures.for_each(|line| println!("  {line}"));
    Ok(())
}
