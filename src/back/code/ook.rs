//! The `ook` backend: each command as a pair of words, or of their marks.

use std::io::Write;

use boustro::{BackendOption, Command, Emitted, Error, Job};

use crate::back::Described;

const FORM: BackendOption =
    BackendOption::new::<String>("ook-form", "FORM", "How to write Ook! [default: long]")
        .with_choices(&[("long", "In words"), ("short", "As bare . ? and !")]);

pub(super) static BACKEND: Described = Described {
    extensions: &["ook"],
    options: &[FORM],
    ..Described::new("ook", "The program in Ook!", emit)
};

fn emit(job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
    // A line holds whole pairs, and fits 80 columns.
    let (word, marks_in_group, pairs_in_line) = match job.option::<String>(&FORM)?.as_deref() {
        Some("short") => ("", 5, 30),
        _ => ("Ook", 1, 8),
    };
    let mut line = Vec::new();
    for commands in job.program()?.ops().chunks(pairs_in_line) {
        line.clear();
        for (index, &mark) in commands.iter().flat_map(|&it| marks(it)).enumerate() {
            line.extend((index > 0 && index % marks_in_group == 0).then_some(b' '));
            line.extend(word.bytes().chain([mark]));
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(Emitted::default())
}

fn marks(command: Command) -> &'static [u8; 2] {
    match command {
        Command::Right => b".?",
        Command::Left => b"?.",
        Command::Increment => b"..",
        Command::Decrement => b"!!",
        Command::Output => b"!.",
        Command::Input => b".!",
        Command::Open => b"!?",
        Command::Close => b"?!",
    }
}
