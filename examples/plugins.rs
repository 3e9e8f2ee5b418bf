//! The whole command line, with a layout, a language and a backend of its own.
//!
//! ```sh
//! cargo run --example plugins -- compile examples/hello.bf --size 40x40 --layout spiral -o s.png
//! cargo run --example plugins -- run examples/cheer.say --times 2
//! cargo run --example plugins -- compile examples/cheer.say --layout spiral --emit pixels --limit 5
//! ```

use std::io::Write;
use std::process::ExitCode;

use boustro::{
    Backend, BackendOption, Balanced, Colour, Diagnostic, Emitted, Error, Findings, Heading, Input,
    Instruction, Job, Language, LanguageOption, Layout, Parsed, Picture, Position, Program,
    ReadOptions, Registry, Route, Severity, Size, Span, Step,
};

fn main() -> ExitCode {
    let registry = Registry::default()
        .with_layout(&SPIRAL)
        .with_language(&SAY)
        .with_backend(&PixelList)
        .with_code(UNKNOWN_VERB, "A line of Say starts with a word that is not `say` or `shout`.")
        .with_code(TRUNCATED_LIST, "Warning: `--limit` has left out some of the path.");
    boustro::cli::main_with("plugins", registry)
}

// A layout.
//
//     + + + N + + ↲     The path winds inwards, clockwise. One column stays NOPs from the top edge
//     ↲ + + N + ↲ +     to the middle, so that the path can leave along it, across its own rings,
//     + ↲ N ↳ _ + +     without running a command twice.
//     + ↲ + + + ↲ +
//     ↲ + + + + + ↲

static SPIRAL: Layout =
    Layout::new("spiral", "Inwards in rings, and out through the top", capacity, fold);

/// The column along which the path leaves.
fn exit_column(size: Size) -> u32 {
    (size.width() - 1) / 2
}

fn capacity(size: Size) -> Result<usize, String> {
    let (width, height) = (size.width() as usize, size.height() as usize);
    let rings = (width.min(height) - 1) / 2;
    // A ring gives four of its cells to turns, and one to the way out.
    let in_rings: usize = (0..rings).map(|ring| 2 * (width + height - 4 * ring) - 4 - 5).sum();
    Ok(in_rings + exit_column(size) as usize - rings)
}

fn fold(program: &Balanced, carrier: &mut Picture) -> Result<Route, Error> {
    let (size, mut commands) = (carrier.size(), program.ops().iter());
    let mut cells = vec![Instruction::Nop; size.area()];
    let (mut at, mut heading, mut ring) = (Position::TOP_LEFT, Heading::East, 0);
    loop {
        let is_way_out = heading == Heading::East && at.x == exit_column(size);
        if is_way_out && commands.len() == 0 {
            cells[size.index(at)] = Instruction::Counterclockwise;
            return Route::from_cells(program, size, cells);
        }
        let is_corner = match heading {
            Heading::East => at.x + ring + 1 == size.width(),
            Heading::South => at.y + ring + 1 == size.height(),
            Heading::West => at.x == ring,
            Heading::North => at.y == ring + 1,
        };
        if is_corner {
            cells[size.index(at)] = Instruction::Clockwise;
            ring += u32::from(heading == Heading::North);
            heading = heading.clockwise();
        } else if !is_way_out && let Some(&command) = commands.next() {
            cells[size.index(at)] = command.into();
        }
        at = at.step(heading);
    }
}

// A language. Each line is `say TEXT` or `shout TEXT`.

static SAY: Language = Language::new("say", "Lines to say or to shout", parse)
    .with_extensions(&["say"])
    .with_options(&[TIMES]);

const TIMES: LanguageOption =
    LanguageOption::new::<u8>("times", "N", "Say each line so many times [default: 1]");

const UNKNOWN_VERB: &str = "unknown-verb";

fn parse(input: Input, options: &ReadOptions) -> Result<Parsed, Error> {
    let times = options.option(&TIMES)?.unwrap_or(1);
    Parsed::from_text(&SAY, input, |text, findings| compile_lines(text, times, findings))
}

/// A program is a unit already, so the language runs, and every layout and backend takes it.
fn compile_lines(text: &str, times: u8, findings: &mut Findings) -> Balanced {
    let mut bytes = Program::new();
    for line in text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()) {
        let (verb, words) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let words = match verb.to_lowercase().as_str() {
            "say" => words.trim().to_owned(),
            "shout" => words.trim().to_uppercase(),
            _ => {
                findings.add_with(UNKNOWN_VERB, || unknown_verb(Span::of(verb, text)));
                continue;
            }
        };
        bytes.extend_from(format!("{words}\n").repeat(times.into()).bytes(), Span::of(line, text));
    }
    boustro::printer(&bytes).map_err(|too_long| findings.add(too_long)).unwrap_or_default()
}

fn unknown_verb(verb: Span) -> Diagnostic {
    Diagnostic::new(UNKNOWN_VERB, "this line has no verb", "start it with `say` or `shout`")
        .with_label(verb, "not a verb")
        .with_fix("Say it", Span::before(verb.start), "say ")
}

// A backend. It lists the path, with each pixel's colour in the carrier and its line in the source.

struct PixelList;

const LIMIT: BackendOption =
    BackendOption::new::<usize>("limit", "STEPS", "List only so many steps of the path");

const TRUNCATED_LIST: &str = "truncated-list";

impl Backend for PixelList {
    fn name(&self) -> &'static str {
        "pixels"
    }

    fn description(&self) -> &'static str {
        "The carrier's pixels along the path"
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["pixels"]
    }

    fn options(&self) -> &'static [BackendOption] {
        &[LIMIT]
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let (route, carrier) = (job.route()?, job.carrier_pixels()?);
        let (mut path, limit) = (route.path(), job.option(&LIMIT)?.unwrap_or(usize::MAX));
        for Step { at, instruction, .. } in path.by_ref().take(limit) {
            let colour = carrier.colour(at);
            let holds = Instruction::of_colour(colour);
            write!(
                out,
                "{},{} {} holds {holds:?}, needs {instruction:?}",
                at.x,
                at.y,
                Colour(colour)
            )?;
            match route.grid().origin(at) {
                Some(span) => writeln!(out, " for line {}", job.source().locate(span).start.line)?,
                None => writeln!(out)?,
            }
        }
        if path.next().is_some() {
            let message = format!("the list stops after {limit} steps, before the path ends");
            let cut = Diagnostic::new(TRUNCATED_LIST, message, "raise `--limit`, or leave it out");
            job.warn(cut.with_severity(Severity::Warning));
        }
        Ok(Emitted::default())
    }
}
