//! The `ook` backend: each command as a pair of words, or of their marks.

use std::io::Write;
use std::str::FromStr;

use boustro::{Backend, BackendOption, Command, Emitted, Error, Job};

use crate::back::stamp::all_lines;

pub(super) struct Ook;

const FORM: BackendOption = BackendOption::new::<Form>(
    "ook-form",
    "FORM",
    "How to write Ook!: long, in words, or short, as bare . ? and ! [default: long]",
);

enum Form {
    Long,
    Short,
}

impl FromStr for Form {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "long" => Ok(Self::Long),
            "short" => Ok(Self::Short),
            _ => Err("the form is `long` or `short`"),
        }
    }
}

impl Backend for Ook {
    fn name(&self) -> &'static str {
        "ook"
    }

    fn description(&self) -> &'static str {
        "The program in Ook!"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["ook"]
    }

    fn options(&self) -> &'static [BackendOption] {
        &[FORM]
    }

    fn wrote(&self, file: &[u8]) -> bool {
        let is_group = |group: &str| {
            group.strip_prefix("Ook").unwrap_or(group).bytes().all(|mark| b".?!".contains(&mark))
        };
        all_lines(file, |line| line.split(' ').all(|group| !group.is_empty() && is_group(group)))
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        // A line holds whole pairs, and fits 80 columns.
        let (word, marks_in_group, pairs_in_line) = match job.option(&FORM)? {
            None | Some(Form::Long) => ("Ook", 1, 8),
            Some(Form::Short) => ("", 5, 30),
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
