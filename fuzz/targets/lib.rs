//! What the targets share.

use std::io;

use boustro::{
    Canvas, CellBits, Code, Engine, Eof, Error, Format, Input, Language, Module, ReadOptions,
    Registry, Report, RunOptions, Severity, TapeRule,
};

const STEPS: u64 = 20_000;

/// Reads, checks, draws and runs the bytes. An input with an odd length has walls of its own,
/// and is split at its `!`.
pub fn exercise(language: Option<&str>, bytes: &[u8]) {
    let mut options = ReadOptions::default();
    options.language = language.and_then(Language::named);
    let (length, own) = (bytes.len(), &mut options.language_options);
    if length % 2 == 1 {
        own.extend([("walls", ["1", "#é"][length / 2 % 2].into()), ("bang", "true".into())]);
    }
    if language == Some("maze") {
        own.extend((length % 3 == 1).then(|| ("cell-size", "auto".into())));
        own.extend((length / 4 % 2 == 1).then(|| ("show", "chokes".into())));
    }
    let parsed = Registry::default().parse(Input::from_bytes("input", bytes), &options);
    let outcome = parsed.and_then(Module::new).and_then(|module| {
        render(&module.check(Severity::Hint));
        format(&module, &options);
        for backend in ["ascii", "json", "svg", "html", "ir", "asm", "c", "wasm"]
            .into_iter()
            .filter_map(boustro::backend)
        {
            module.compile(backend, Canvas::Natural, io::sink())?;
        }
        run(&module, bytes)
    });
    outcome.unwrap_or_else(|error| render(error.report()));
}

/// A message of the language server's protocol, or of the debug adapter's.
pub fn framed(message: &serde_json::Value) -> String {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

/// Formatting keeps the program, and doing it again changes nothing.
fn format(module: &Module, options: &ReadOptions) {
    // A second byte order mark would become the first.
    let Some(text) = module.format().filter(|text| !text.starts_with('\u{feff}')) else { return };
    let again = module.language.parse(Input::from_bytes("input", &*text), options);
    let again = again.and_then(Module::new).expect("it has no errors");
    let [old, new] = [module, &again].map(|it| it.program().ok().map(|it| it.ops().to_vec()));
    // A script's report of a fault has its line, which blank lines move.
    let lines = |text: &str| text.replace("\r\n", "\n").matches(['\r', '\n']).count();
    let has_moved = module.source().as_text().map(lines) != Some(lines(&text));
    assert!(old == new || has_moved && module.language.name == "script");
    assert_eq!(again.format(), Some(text));
}

/// Runs with a bound on steps. A program that ends within it then runs with none, which turns on
/// every optimisation, and all the runs must agree. The length of the input picks the options.
fn run(module: &Module, input: &[u8]) -> Result<(), Error> {
    let (mut options, choice) = (RunOptions::default(), input.len());
    options.cell_bits = [CellBits::Eight, CellBits::Sixteen, CellBits::ThirtyTwo][choice % 3];
    options.eof = [Eof::Unchanged, Eof::Zero, Eof::Max][choice / 3 % 3];
    options.tape = [TapeRule::Grow, TapeRule::Clamp, TapeRule::Strict][choice / 9 % 3];
    let run = |engine, max_steps| {
        let (mut options, mut output) = (options, Vec::new());
        (options.engine, options.max_steps) = (engine, max_steps);
        let fault =
            module.run(options, input, &mut output).err().map(|error| error.report().clone());
        let place = fault
            .as_ref()
            .map(|it| (it.diagnostics()[0].code, it.diagnostics()[0].labels().to_vec()));
        ((output, place), fault)
    };
    let (expected, fault) = run(Engine::Interpreter, Some(STEPS));
    assert_eq!(run(Engine::Native, Some(STEPS)).0, expected);
    if !matches!(expected.1, Some((Code::STEP_LIMIT, _))) {
        for engine in [Engine::Interpreter, Engine::Native] {
            assert_eq!(run(engine, None).0, expected);
        }
    }
    fault.map_or(Ok(()), |report| Err(report.into()))
}

fn render(report: &Report) {
    for format in [Format::Human, Format::Json] {
        assert_eq!(report.render(format).is_empty(), report.diagnostics().is_empty());
    }
}
