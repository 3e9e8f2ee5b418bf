//! A program that uses every public item of the release, with the results that it gave.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Cursor, Write};
use std::num::NonZero;
use std::panic::{RefUnwindSafe, UnwindSafe};

use boustro::{
    Backend, Canvas, Carrier, CellBits, Change, Code, Command, CompileOptions, Compression,
    Diagnostic, Emitted, Engine, Eof, Error, Format, Grid, ImageFormat, Input, Instruction, Job,
    Language, Layout, Look, Medium, Module, Position, Program, ReadOptions, Report, RunOptions,
    Severity, Size, SizeError, Span, Summary, TapeRule, backend, backends,
};

const CARRIER: &[u8] = include_bytes!("stored/carrier.png");

fn read(name: &str, text: &str) -> Result<Module, Error> {
    Module::read(Input::from_bytes(name, text))
}

fn compile(name: &str, options: CompileOptions) -> (Vec<u8>, Summary) {
    let (module, mut out) =
        (read("hello.bf", include_str!("stored/hello.bf")).unwrap(), Vec::new());
    let summary = module.compile(backend(name).unwrap(), options, &mut out).unwrap();
    (out, summary)
}

#[test]
fn types_keep_their_traits() {
    fn plain<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn value<T: Copy + Eq + Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static>() {}
    fn default<T: Default>() {}
    fn shared<T: Debug + Send + Sync + 'static>() {}
    fn sendable<T: Debug + Send + 'static>() {}
    fn error<T: std::error::Error + Display + Send + Sync + 'static>() {}
    fn copy<T: Copy>() {}
    fn key<T: Eq + Hash>() {}
    fn shorter<'short, 'long: 'short>(job: Job<'long>) -> Job<'short> {
        job
    }

    value::<(CellBits, Change, Code, Command, Compression, Engine, Eof, Format, ImageFormat)>();
    value::<(Instruction, Medium, Position, RunOptions, Severity, Size, SizeError, Span, TapeRule)>(
    );
    plain::<(Diagnostic, Emitted, Look, Program<Command>, Summary)>();
    default::<(Canvas, CellBits, Change, CompileOptions, Compression, Emitted, Engine, Eof)>();
    default::<(ImageFormat, ReadOptions, RunOptions, TapeRule)>();
    shared::<Module>();
    sendable::<(Canvas, Carrier, CompileOptions, Input)>();
    copy::<(Emitted, Job<'_>, Summary)>();
    key::<Look>();
    error::<Error>();
    error::<Report>();
    error::<SizeError>();
    let _ = (shorter, <Report as Clone>::clone);
    #[cfg(feature = "cli")]
    let _: fn() -> std::process::ExitCode = boustro::cli::main;
}

#[test]
fn cargo_features_are_kept() {
    let manifest = include_str!("../../Cargo.toml");
    let features = manifest.split_once("[features]").unwrap().1.split("\n[").next().unwrap();
    let default = features.lines().find(|line| line.starts_with("default = ")).unwrap();
    for name in ["cli", "lsp", "native"] {
        assert!(features.contains(&format!("\n{name} = [")) && default.contains(name), "{name}");
    }
}

#[test]
fn codes_keep_their_names_and_numbers() {
    use Code::*;
    #[rustfmt::skip]
    let codes = [
        UnclosedLoop, UnopenedLoop, CommandInProse, EndlessLoop, LeftOfStart, CancellingPair,
        DeadCode, TextLength, UnknownMove, UnclosedQuote, UnclosedList, UnclosedGroup, Syntax,
        IllegalFlex, UnknownCell, RaggedRow, WrongHeader, EmptyGrid, DoubtfulMaze, ImpossibleTurn,
        OffThePath, Animation, NotApplicable, AssumedLanguage, NoProgram, DoesNotFit, TooNarrow,
        TapeUnderflow, TapeLimit, StepLimit, TooLarge, ReadFailed, UnsupportedImage, DamagedImage,
        WriteFailed, WouldOverwrite, MoreDiagnostics,
    ];
    for (number, code) in codes.into_iter().enumerate() {
        let dashed = |c: char| c.is_uppercase().then_some('-').into_iter().chain(c.to_lowercase());
        let name: String = format!("{code:?}").chars().flat_map(dashed).skip(1).collect();
        assert_eq!((code as usize, code.name(), Code::named(&name)), (number, &*name, Some(code)));
    }
}

#[test]
fn commands_and_instructions_keep_their_numbers() {
    use {Command as C, Instruction as I};
    let cells = [I::Right, I::Left, I::Increment, I::Decrement, I::Output, I::Input, I::Open];
    let cells = [&cells[..], &[I::Close, I::Clockwise, I::Counterclockwise, I::Nop]].concat();
    for (number, cell) in (0u8..).zip(cells) {
        // Both enums can be matched with no wildcard.
        let command = match cell {
            I::Clockwise | I::Counterclockwise | I::Nop => None,
            I::Right => Some(C::Right),
            I::Left => Some(C::Left),
            I::Increment => Some(C::Increment),
            I::Decrement => Some(C::Decrement),
            I::Output => Some(C::Output),
            I::Input => Some(C::Input),
            I::Open => Some(C::Open),
            I::Close => Some(C::Close),
        };
        assert_eq!((cell as u8, cell.command()), (number, command));
        let Some(command) = command else { continue };
        let (C::Right
        | C::Left
        | C::Increment
        | C::Decrement
        | C::Output
        | C::Input
        | C::Open
        | C::Close) = command;
        assert_eq!((command as u8, I::from(command)), (number, cell));
        assert_eq!(command.symbol(), &"><+-.,[]"[number.into()..][..1]);
    }
    const _: &str = C::Open.symbol();
}

#[test]
fn sizes_are_checked_parsed_and_shown() {
    let size: Size = "3x2".parse().unwrap();
    assert_eq!((Size::new(3, 2), size.width(), size.height()), (Ok(size), 3, 2));
    assert_eq!(
        (size.to_string(), size.positions().nth(4)),
        ("3x2".into(), Some(Position { x: 1, y: 1 }))
    );
    let errors = ["3", "0x1", "20000x20000"].map(|text| text.parse::<Size>().unwrap_err());
    assert_eq!(errors, [SizeError::Malformed, SizeError::Empty, SizeError::TooLarge]);
}

#[test]
fn languages_layouts_and_backends_are_found_by_name() {
    for name in ["bf", "braincopter", "brainloller", "arrows", "flex", "maze", "message"] {
        assert_eq!(Language::named(name).map(Language::name), Some(name));
    }
    let layouts: Vec<&'static Layout> = Layout::all().take(3).collect();
    for (layout, name) in layouts.iter().zip(["serpentine", "compact", "wander"]) {
        assert_eq!((layout.name(), Layout::named(name).map(Layout::name)), (name, Some(name)));
    }
    let all: &'static [&'static dyn Backend] = backends();
    for (name, extension, suffix, medium) in [
        ("braincopter", None, "png", Medium::Image),
        ("brainloller", None, "png", Medium::Image),
        ("picture", None, "png", Medium::Image),
        ("ascii", Some(&"txt"), "txt", Medium::Text),
        ("unicode", Some(&"arrows"), "arrows", Medium::Text),
        ("svg", Some(&"svg"), "svg", Medium::Text),
        ("strip", None, "svg", Medium::Text),
        ("html", Some(&"html"), "html", Medium::Text),
        ("json", Some(&"json"), "json", Medium::Text),
        ("bf", Some(&"bf"), "bf", Medium::Text),
    ] {
        let found: &'static dyn Backend = backend(name).unwrap();
        assert_eq!((found.extensions().first(), found.suffix()), (extension, suffix));
        assert_eq!(found.medium(), medium);
        assert!(!found.description().is_empty() && all.iter().any(|it| it.name() == name));
    }
    assert!(
        Language::named("?").is_none() && Layout::named("?").is_none() && backend("?").is_none()
    );
}

#[test]
fn reports_are_read_and_rendered() {
    let Err(Error::Input(report)) = read("a.bf", "+\n]") else { panic!("it was accepted") };
    let [found]: &[Diagnostic; 1] = report.diagnostics().try_into().unwrap();
    assert_eq!((found.code(), found.severity()), (Code::UnopenedLoop, Severity::Error));
    assert_eq!(found.span(), Some(Span { start: 2, end: 3 }));
    assert!(report.has(Severity::Error) && !report.has(Severity::Warning));

    let human = report.render(Format::Human);
    assert!([found.message(), "a.bf:2:1", "help:"].iter().all(|part| human.contains(part)));
    assert!(report.render(Format::Short).starts_with("a.bf:2:1: error[unopened-loop]: "));
    assert!(report.render(Format::Json).contains(found.help()));
    assert!(report.render(Format::Github).starts_with("::error file=a.bf,line=2,"));
    assert_eq!([report.to_string(), Error::from(report).to_string()], [human.clone(), human]);
    assert!(matches!(Error::from(io::Error::other("full")), Error::Write(_)));
}

#[test]
fn reading_takes_options() {
    let mut options = ReadOptions::default();
    options.language = Language::named("maze");
    options.walls = Some("1".to_owned());
    let maze = Module::read_with(Input::new("a", Cursor::new("0001")), &options).unwrap();
    let mut cuts = Vec::new();
    maze.run(RunOptions::default(), io::empty(), &mut cuts).unwrap();
    assert_eq!((maze.language().name(), cuts), ("maze", b"0100\n".into()));

    let mut options = ReadOptions::default();
    options.allow = vec![Code::LeftOfStart];
    let module = Module::read_with(Input::from_bytes("a.text", "<+-"), &options).unwrap();
    let codes =
        |report: Report| report.diagnostics().iter().map(Diagnostic::code).collect::<Vec<_>>();
    assert_eq!(codes(module.warnings()), [Code::AssumedLanguage]);
    assert_eq!(codes(module.check(Severity::Warning)), [Code::AssumedLanguage]);
    assert_eq!(codes(module.check(Severity::Hint)), [Code::AssumedLanguage, Code::CancellingPair]);
}

#[test]
fn running_takes_options() {
    let run = |text: &str, change: &dyn Fn(&mut RunOptions)| {
        let (mut options, mut output) = (RunOptions::default(), Vec::new());
        change(&mut options);
        match read("a.bf", text).unwrap().run(options, io::empty(), &mut output) {
            Err(Error::Input(report)) => Err(report.diagnostics()[0].code()),
            _ => Ok(output[0]),
        }
    };
    let holds_256 = format!("{}[[-]>+<]>.", "+".repeat(256));
    for (bits, held) in [(CellBits::Eight, 0), (CellBits::Sixteen, 1), (CellBits::ThirtyTwo, 1)] {
        assert_eq!(run(&holds_256, &|it| it.cell_bits = bits), Ok(held));
    }
    for (eof, cell) in [(Eof::Unchanged, 1), (Eof::Zero, 0), (Eof::Max, 255)] {
        assert_eq!(run("+,.", &|it| it.eof = eof), Ok(cell));
    }
    let rules = [TapeRule::Grow, TapeRule::Clamp, TapeRule::Strict];
    let outcomes = rules.map(|tape| run("+<.", &|it| it.tape = tape));
    assert_eq!(outcomes, [Ok(0), Ok(1), Err(Code::TapeUnderflow)]);
    for engine in [Engine::Native, Engine::Interpreter] {
        assert_eq!(
            run("+[]", &|it| (it.engine, it.max_steps) = (engine, Some(9))),
            Err(Code::StepLimit)
        );
    }
}

#[test]
fn compiling_takes_options() {
    let pixels = |file: &[u8]| image::load_from_memory(file).unwrap().to_rgb8();
    let formats = [ImageFormat::Bmp, ImageFormat::WebP, ImageFormat::Qoi, ImageFormat::Tiff];
    let encodings = [Compression::Suited, Compression::Fast, Compression::Small]
        .map(|compression| (ImageFormat::Png, compression))
        .into_iter()
        .chain(formats.map(|format| (format, Compression::default())));
    for (format, compression) in encodings {
        let carrier = Carrier::open(Input::from_bytes("carrier.png", CARRIER)).unwrap();
        assert!(carrier.warnings(&[Code::Animation]).diagnostics().is_empty());
        let size = carrier.size();
        let mut options = CompileOptions::from(Canvas::Carrier(carrier));
        (options.layout, options.format, options.compression) =
            (Layout::named("compact"), format, compression);
        let (file, summary) = compile("braincopter", options);
        assert!(pixels(&file) == pixels(include_bytes!("stored/compact.png")), "{format:?}");
        assert_eq!(
            (summary.commands, summary.size, summary.capacity),
            (Some(135), Some(size), Some(398))
        );
        let mut twice @ Change { pixels, total, largest, .. } = summary.change.unwrap();
        twice += twice;
        assert_eq!((twice.pixels, twice.total, twice.largest), (2 * pixels, 2 * total, largest));
        assert_eq!((pixels, total, largest), (152, 223, 2));
    }

    let mut options = CompileOptions::default();
    (options.canvas, options.scale) = (Canvas::Natural, NonZero::new(3u32));
    assert!(
        pixels(&compile("brainloller", options).0) == pixels(include_bytes!("stored/scaled.png"))
    );

    // Only Brainloller is scaled.
    let mut options = CompileOptions::from(Canvas::Sized(Size::new(8, 6).unwrap()));
    (options.grow, options.shrink, options.scale) = (true, false, NonZero::new(3));
    assert!(
        pixels(&compile("braincopter", options).0) == pixels(include_bytes!("stored/grown.png"))
    );
}

/// Implements only the methods that have no default.
struct Stages;

impl Backend for Stages {
    fn name(&self) -> &'static str {
        "stages"
    }

    fn description(&self) -> &'static str {
        "A line for each stage"
    }

    fn emit(&self, job: Job<'_>, out: &mut dyn Write) -> Result<Emitted, Error> {
        let program: &Program<Command> = job.program()?;
        let (layout, drawing): (&dyn Grid<Instruction>, &dyn Grid<Look>) =
            (job.layout()?, job.drawing()?);
        let (at, mut row) = (Position { x: 2, y: 0 }, [Instruction::Nop; 3]);
        layout.read_row(1, &mut row);
        let look = drawing.cell(at);
        writeln!(out, "{:?} {:?}", program.ops(), program.origin(1))?;
        writeln!(out, "{} {row:?} {:?} {:?}", layout.size(), layout.cell(at), layout.origin(at))?;
        writeln!(out, "{} {} {} {:?}", look.ascii(), look.unicode(), look.kind(), look.fill())?;
        let mut emitted = Emitted::default();
        emitted.change = Some(Change::default());
        Ok(emitted)
    }
}

#[test]
fn a_backend_of_ones_own_sees_the_stages() {
    let mut out = Vec::new();
    let summary =
        read("a.bf", "+ . ,").unwrap().compile(&Stages, Canvas::Natural, &mut out).unwrap();
    let expected = "[Increment, Output, Input] Span { start: 2, end: 3 }\n\
        3x2 [Nop, Input, Clockwise] Clockwise None\n\
        v ↲ turn Some([245, 185, 66])\n";
    assert_eq!(
        (String::from_utf8(out).unwrap(), summary.change),
        (expected.into(), Some(Change::default()))
    );
    assert_eq!(
        (Stages.extensions(), Stages.suffix(), Stages.medium()),
        (&[][..], "txt", Medium::Text)
    );
}

#[test]
fn a_grid_of_ones_own_needs_three_methods() {
    struct Columns;
    impl Grid<u32> for Columns {
        fn size(&self) -> Size {
            Size::new(3, 1).unwrap()
        }
        fn cell(&self, at: Position) -> u32 {
            at.x
        }
        fn origin(&self, _: Position) -> Option<Span> {
            None
        }
    }
    let mut row = [9; 3];
    Columns.read_row(0, &mut row);
    assert_eq!(row, [0, 1, 2]);
}
