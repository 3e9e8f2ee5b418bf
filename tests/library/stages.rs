//! The public stages, and plug-ins that use them.

use std::io::{self, Write};

use boustro::{
    Backend, Balanced, Canvas, Code, Command, Compilation, CompileOptions, Diagnostic, Drawing,
    Emitted, Error, Figure, Form, Format, Grid, Input, Instruction, Job, Language, Layout, Look,
    Module, Parsed, Picture, Position, Program, ReadOptions, Registry, Route, RunOptions, Severity,
    Size, Source, Span, Style, Unit, backend, trace,
};
use image::ImageFormat;
use proptest::prelude::*;

use crate::pictures::{decode, encode, noise, opaque, spelled};
use crate::{commands, emit, read, refusal, seeded};

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

fn short(error: Error) -> String {
    error.report().render(Format::Short)
}

#[test]
fn a_built_program_runs_and_its_faults_are_shown_in_its_source() {
    let (source, mut program) = (Source::text("moves", "up\nleft"), Program::new());
    program.extend_from([Command::Increment, Command::Output], Span { start: 0, end: 2 });
    program.push(Command::Left, Span { start: 3, end: 7 });
    let module = Module::from_program(&source, Balanced::new(program.clone()).unwrap());
    assert_eq!(commands(&module), "+.<");
    let (mut strict, mut output) = (RunOptions::default(), Vec::new());
    strict.tape = boustro::TapeRule::Strict;
    assert!(
        short(module.run(strict, io::empty(), &mut output).unwrap_err())
            .starts_with("moves:2:1: error[tape-underflow]")
    );
    assert_eq!(output, [1]);

    program.push(Command::Close, Span::at(4));
    let unbalanced = Balanced::new(program).unwrap_err();
    assert!(short(unbalanced.in_source(&source)).starts_with("moves:2:2: error[unopened-loop]"));
}

#[test]
fn every_layout_gives_a_path_that_traces_back_and_is_written_as_it_stands() {
    let module = read("a.bf", "++[>+ [-]<-].").unwrap();
    let program = module.program().unwrap();
    assert!(program.loops().iter().map(|it| it.body()).eq([3..10, 6..7]));
    for layout in boustro::Registry::default().layouts() {
        let file = encode(opaque(noise(9, 7)), ImageFormat::Png);
        let mut carrier = Picture::open(Input::from_bytes("a.png", file.clone())).unwrap();
        let route = layout.lay_out(&program, &mut carrier).unwrap();
        let traced = trace(route.grid()).unwrap();
        assert_eq!((traced.ops(), traced.origin(5)), (program.ops(), Span::at(6)));

        let as_it_stands = Module::from_route(module.source(), route.clone());
        let image =
            decode(&emit(&as_it_stands, "braincopter", Canvas::Carrier(carrier)).unwrap().0)
                .to_rgba8();
        assert_eq!(spelled(&image), "++[>+[-]<-].");
        for (x, y, pixel) in decode(&file).to_rgba8().enumerate_pixels() {
            let step = route.path().find(|step| step.at == Position { x, y });
            assert_eq!(step.is_some(), route.visited(y).iter().any(|run| run.contains(&x)));
            let [colour @ .., _] = image[(x, y)].0;
            match step {
                Some(step) => assert_eq!(Instruction::of_colour(colour), step.instruction),
                None => assert_eq!(image[(x, y)], *pixel),
            }
        }
    }
}

#[test]
fn a_faulty_layout_is_an_error_and_never_a_wrong_image() {
    use Instruction::{Increment, Nop};
    static FAULTY: [Layout; 5] = [
        Layout::new(
            "repeats",
            "",
            |it| Ok(it.area()),
            |program, it| Route::from_cells(program, it.size(), vec![Increment; 4]),
        ),
        Layout::new(
            "forgets",
            "",
            |it| Ok(it.area()),
            |program, it| Route::from_cells(program, it.size(), vec![Nop; 4]),
        ),
        Layout::new(
            "too-few",
            "",
            |it| Ok(it.area()),
            |program, it| Route::from_cells(program, it.size(), vec![Increment]),
        ),
        Layout::new(
            "shrinks",
            "",
            |it| Ok(it.area()),
            |program, _| Route::from_cells(program, size("1x1"), vec![Increment]),
        ),
        Layout::new(
            "swaps",
            "",
            |it| Ok(it.area()),
            |_, it| Route::from_cells(&Balanced::default(), it.size(), vec![Nop; 4]),
        ),
    ];
    let causes = ["command at x=1, y=0", "ends 1 command short", "1 cells", "into 2x2", "into 2x2"];
    for (layout, cause) in FAULTY.iter().zip(causes) {
        let mut options = CompileOptions::from(Canvas::Sized(size("2x2")));
        options.layout = Some(layout);
        let error = read("a.bf", "+").unwrap().compile(
            backend("braincopter").unwrap(),
            options,
            io::sink(),
        );
        let error = short(error.unwrap_err());
        assert!(
            error.starts_with("a.bf:1:1: error[does-not-fit]") && error.contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_layout_decides_which_shapes_it_can_use() {
    static COLUMN: Layout = Layout::new(
        "column",
        "",
        |size| (size.width() == 1).then(|| size.area() - 1).ok_or("only one column".into()),
        |program, carrier| {
            let mut cells = vec![Instruction::Clockwise];
            cells.extend(program.ops().iter().map(|&command| Instruction::from(command)));
            cells.resize(carrier.size().area(), Instruction::Nop);
            Route::from_cells(program, carrier.size(), cells)
        },
    );
    let module = read("a.bf", "+".repeat(20_000)).unwrap();
    let lay_out = |shape| {
        COLUMN.lay_out(&module.program().unwrap(), &mut Picture::from_rows(size(shape), |_, _| ()))
    };
    assert_eq!(lay_out("1x20001").unwrap().path().count(), 20_001);
    let error = lay_out("1x20000").unwrap_err();
    assert!(error.to_string().contains("1x20000 holds only 19,999"), "{error}");
    // The label waits for its source.
    assert!(!error.report().to_string().contains("is the first that"), "{error}");
    assert!(error.in_source(module.source()).report().to_string().contains("is the first that"));
}

/// A backend that is one function.
struct Probe(fn(Job<'_>) -> Result<(), Error>);

impl Backend for Probe {
    fn name(&self) -> &'static str {
        "svg"
    }

    fn description(&self) -> &'static str {
        ""
    }

    fn extensions(&self) -> &'static [&'static str] {
        &["json"]
    }

    fn emit(&self, job: Job<'_>, _: &mut dyn Write) -> Result<Emitted, Error> {
        self.0(job).map(|()| Emitted::default())
    }
}

#[test]
fn a_backend_raises_errors_and_warnings_in_the_source() {
    let module = read("a.bf", "+\n .").unwrap();
    fn at(job: Job<'_>, op: usize) -> Diagnostic {
        Diagnostic::new("mine", "no", "").with_label(job.program().unwrap().origin(op), "")
    }
    let compile = |probe| module.compile(&Probe(probe), Canvas::Natural, io::sink());
    assert_eq!(
        short(compile(|job| Err(at(job, 1).into())).unwrap_err()),
        "a.bf:2:2: error[mine]: no\n"
    );
    let warned = compile(|job| {
        job.warn(at(job, 0));
        Ok(())
    });
    assert_eq!(warned.unwrap().warnings[0].render(Format::Short), "a.bf:1:1: warning[mine]: no\n");
    assert!(compile(|_| Ok(())).unwrap().warnings.is_empty());
}

#[test]
fn a_stage_is_made_only_when_a_backend_asks_for_it() {
    let compile = |name, text, emit| {
        let (module, canvas) = (read(name, text).unwrap(), Canvas::Sized(size("1x1")));
        module.compile(backend(emit).unwrap(), canvas, io::sink()).map(|it| (it.commands, it.size))
    };
    assert_eq!(compile("a.bf", "+++", "bf").unwrap(), (Some(3), None));
    assert_eq!(compile("a.maze", "#.\n..", "ascii").unwrap(), (None, None));
    assert_eq!(refusal(compile("a.bf", "+++", "ascii")), Code::DOES_NOT_FIT);
}

#[test]
fn the_input_that_a_source_gives_is_used_byte_for_byte() {
    let utf16: Vec<_> =
        "\u{feff},.,.,.!\u{fffd}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (file, expected) in
        [(&b"\xef\xbb\xbf[!],.,.!\xff!"[..], &b"\xff!"[..]), (&utf16, "\u{fffd}".as_bytes())]
    {
        let (mut options, mut output) = (ReadOptions::default(), Vec::new());
        options.language_options.insert("bang", "true".into());
        let parsed = Registry::default().parse(Input::from_bytes("a.bf", file), &options).unwrap();
        Module::new(parsed)
            .unwrap()
            .run(RunOptions::default(), &b"other"[..], &mut output)
            .unwrap();
        assert_eq!(output, expected);
    }
}

#[test]
fn the_carrier_streams_once_unless_its_pixels_are_kept() {
    let (module, file) =
        (read("a.bf", "+.").unwrap(), encode(opaque(noise(5, 4)), ImageFormat::Png));
    let open = || Picture::open(Input::from_bytes("a.png", file.clone())).unwrap();
    let hide = |compilation: &Compilation<'_>| {
        let mut png = Vec::new();
        compilation.emit(backend("braincopter").unwrap(), &mut png).map(|_| png)
    };
    let streamed = Compilation::new(&module, Canvas::Carrier(open()));
    let expected = hide(&streamed).unwrap();
    assert_eq!(refusal(hide(&streamed)), Code::NOT_APPLICABLE);

    let mut carrier = open();
    let pixels = carrier.pixels().unwrap();
    let kept = Compilation::new(&module, Canvas::Carrier(carrier));
    assert_eq!([hide(&kept).unwrap(), hide(&kept).unwrap()], [expected.clone(), expected]);
    assert_eq!(pixels.colour(Position { x: 3, y: 2 }), decode(&file).to_rgb8()[(3, 2)].0);

    let generated = Compilation::new(&module, Canvas::Natural);
    assert_eq!(hide(&generated).unwrap(), hide(&generated).unwrap());
}

#[test]
fn a_wrong_value_for_a_backends_option_is_an_error() {
    let mut options = CompileOptions::default();
    options.backend_options.insert("scale", "big".into());
    let outcome =
        read("a.bf", "+").unwrap().compile(backend("brainloller").unwrap(), options, io::sink());
    assert!(short(outcome.unwrap_err()).contains("`scale`"));
}

#[test]
fn an_option_that_nothing_declares_gets_a_warning() {
    let (mut reading, mut compiling) = (ReadOptions::default(), CompileOptions::default());
    reading.language_options.insert("bnag", "true".into());
    compiling.backend_options.insert("scael", "2".into());
    let parsed = Registry::default().parse(Input::from_bytes("a.bf", "+"), &reading);
    let module = Module::new(parsed.unwrap()).unwrap();
    assert!(module.warnings().to_string().contains("`--bnag` is ignored"));
    let summary = module.compile(backend("bf").unwrap(), compiling, io::sink()).unwrap();
    assert!(summary.warnings[0].to_string().contains("`--scael` is ignored"));
}

#[test]
fn an_entry_replaces_its_namesake_and_takes_its_extensions() {
    static MINE: Language = Language::new("ook", "", |input, _| {
        Parsed::from_text(&MINE, input, |_, _| Balanced::default())
    })
    .with_extensions(&["b"]);
    let registry = Registry::default().with_language(&MINE);
    assert_eq!(registry.languages().len(), Registry::default().languages().len());
    let language =
        |name| registry.parse(Input::from_bytes(name, ""), &Default::default()).unwrap().language;
    assert!(std::ptr::eq(language("a.b"), &MINE));
    assert_eq!(["a.bf", "a.ook"].map(|name| language(name).name), ["bf"; 2]);
}

/// A language that can only be drawn: a row with a cell for each byte.
struct Ruler(u32);

impl Unit for Ruler {
    fn form(&self) -> Form<'_> {
        Form::Drawing(self)
    }
}

impl Drawing for Ruler {}

impl Grid<Look> for Ruler {
    fn size(&self) -> Size {
        Size::new(self.0, 1).unwrap()
    }

    fn cell(&self, _: Position) -> Look {
        static TICK: Style = Style::new("tick", 0x336699, Figure::Glyph);
        Look::lettered(&TICK, "<")
    }

    fn origin(&self, at: Position) -> Option<Span> {
        Some(Span::at(at.x))
    }
}

#[test]
fn a_language_has_only_the_abilities_that_it_gives() {
    static RULER: Language = Language::new("ru\"ler", "", |input, _| {
        Parsed::from_text(&RULER, input, |text, _| Ruler(text.len() as u32))
    })
    .with_extensions(&["ruler"]);
    let parsed = Registry::default()
        .with_language(&RULER)
        .parse(Input::from_bytes("A.RULER", "abc"), &ReadOptions::default());
    let module = Module::new(parsed.unwrap()).unwrap();
    assert_eq!(emit(&module, "ascii", Canvas::Natural).unwrap().0, b"< < <\n");
    let json: serde_json::Value =
        serde_json::from_slice(&emit(&module, "json", Canvas::Natural).unwrap().0).unwrap();
    assert_eq!(json["language"], "ru\"ler");
    for drawn in ["svg", "picture", "html"] {
        emit(&module, drawn, Canvas::Natural).unwrap();
    }
    assert_eq!(refusal(emit(&module, "braincopter", Canvas::Natural)), Code::NOT_APPLICABLE);
    assert_eq!(
        refusal(module.run(RunOptions::default(), io::empty(), io::sink())),
        Code::NOT_APPLICABLE
    );
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_text_gives_tokens_that_lose_nothing_and_a_value_that_answers(
        text in r##"(#!|Ook|[?!/o]|\[\[|flex |type x\n|abcdefghijklmnopqr |[-+<\[\]01#.,;"UNv{_é█ \t\r\n]){0,16}"##,
    ) {
        for language in ["bf", "arrows", "flex", "maze", "ook", "script"].map(|name| Language::named(name).unwrap()) {
            let mut rebuilt = String::new();
            for token in language.tokens(&text).unwrap() {
                prop_assert!(token.span.start as usize == rebuilt.len() && token.span.start < token.span.end);
                rebuilt += &text[token.span.range()];
            }
            prop_assert_eq!(&rebuilt, &text, "{}", language.name);

            let parsed = language.parse(Input::from_bytes("a", text.as_str()), &ReadOptions::default()).unwrap();
            parsed.check(Severity::Hint);
            for (offset, _) in text.char_indices() {
                let hover = parsed.assistant().unwrap().hover(&text, offset as u32);
                prop_assert!(hover.is_none_or(|(span, _)| span.range().contains(&offset)));
                parsed.highlights(Span { start: offset as u32, end: u32::MAX }).for_each(drop);
            }
        }
    }
}

#[test]
fn comments_are_tokens() {
    let kinds = |language, text: &'static str| {
        let tokens = Language::named(language).unwrap().tokens(text).unwrap();
        tokens.map(|it| format!("{:?}({})", it.kind, &text[it.span.range()])).collect::<String>()
    };
    assert_eq!(
        kinds("bf", "#!-\n+[ go ]\n"),
        "Comment(#!-)Whitespace(\n)Operator(+[)Comment( go )Operator(])Whitespace(\n)"
    );
    assert_eq!(
        kinds("flex", "# a\na b U,# c"),
        "Comment(# a)Whitespace(\n)String(a)Whitespace( )String(b)Whitespace( )Function(U)Punctuation(,)Comment(# c)"
    );
}
