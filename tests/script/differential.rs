//! Random scripts, compiled and run, against the plain evaluator.
//!
//! `cargo test` runs a small share, and `-- --ignored --nocapture` the whole with its tally.

use boustro::debugger::{Direction, Event, Motion, Session};
use boustro::{Engine, Eof, Input, Module, RunOptions, TapeRule};

use crate::model::{self, Machine, Statement, Stop};
use crate::programs;
use crate::random::Random;

struct Case {
    script: Vec<Statement>,
    text: String,
    input: Vec<u8>,
    module: Module,
}

/// None if the compiler finds a certain fault, or the script runs too long.
fn case(seed: u64) -> Option<Case> {
    let mut random = Random::new(seed);
    let (script, mut text) = (programs::script(&mut random), String::new());
    model::write(&script, 0, &mut text);
    let most = random.pick(&[4, 12, 256]);
    let input = Vec::from_iter((0..random.whole(0..14)).map(|_| random.whole(0..most) as u8));
    let module = Module::read(Input::from_bytes("a.bfs", text.clone())).inspect_err(|error| {
        let mut errors = error
            .report()
            .diagnostics()
            .iter()
            .filter(|it| it.severity == boustro::Severity::Error);
        assert!(
            errors.all(|it| ["bad-index", "division-by-zero"].contains(&it.code.0)),
            "seed {seed}: {error}\n{text}"
        );
    });
    let ends = !matches!(Machine::new(&script, &input).block(&script), Err(Stop::OutOfFuel));
    module.ok().filter(|_| ends).map(|module| Case { script, text, input, module })
}

fn options(eof: Eof) -> RunOptions {
    let mut options = RunOptions::default();
    (options.eof, options.tape, options.max_steps) = (eof, TapeRule::Strict, Some(20_000_000_000));
    options.engine = Engine::Interpreter;
    options
}

/// Checks scripts from `first` on, until `count` have run. Returns how many were tried, and how many failed
/// a check of an index or a divisor.
fn check(first: u64, count: usize) -> (u64, usize) {
    let (mut tried, mut faults) = (0, 0);
    for (seed, Case { script, text, input, module }) in
        (first..).filter_map(|seed| Some((seed, case(seed)?))).take(count)
    {
        let mut machine = Machine::new(&script, &input);
        faults += usize::from(machine.block(&script).is_err());
        for eof in [Eof::Unchanged, Eof::Zero] {
            let mut output = Vec::new();
            let outcome = module.run(options(eof), &input[..], &mut output);
            let [found, expected] =
                [&output, &machine.output].map(|it| it.escape_ascii().to_string());
            assert!(
                outcome.is_ok() && found == expected,
                "seed {seed}, input {input:?}: {outcome:?}\n{text}\n{found}\n{expected}"
            );
        }
        tried = seed + 1 - first;
    }
    (tried, faults)
}

#[test]
fn random_scripts_do_what_the_evaluator_does() {
    let (tried, faults) = check(0, 1500);
    assert!(tried < 2200 && (50..750).contains(&faults), "{tried} tried, {faults} faults");
}

#[test]
#[ignore = "it takes several minutes"]
fn a_hundred_thousand_scripts_do_what_the_evaluator_does() {
    let halves = [0, 1 << 32].map(|first| std::thread::spawn(move || check(first, 50_000)));
    let [(tried, faults), (more_tried, more_faults)] = halves.map(|it| it.join().unwrap());
    println!(
        "100,000 of {} ran, and {} ended in a fault",
        tried + more_tried,
        faults + more_faults
    );
}

fn view(session: &Session, module: &Module) -> model::View {
    let statement = session.symbols().stack(session.status().next_command).next().unwrap();
    let named = session.symbols().visible(statement).into_iter();
    let values = named.map(|it| {
        (it.name.clone(), it.cells.iter().map(|&cell| session.cell(cell) as u8).collect())
    });
    (module.source().locate(statement.span).start.line as usize, values.collect())
}

#[test]
fn the_debugger_stops_where_the_evaluator_does_and_shows_its_variables() {
    for Case { script, text, input, module } in (1 << 20..).filter_map(case).take(300) {
        let mut machine = Machine::new(&script, &input);
        machine.trace = Some(Vec::new());
        _ = machine.block(&script);
        let mut session = module.debug(options(Eof::Unchanged)).unwrap();
        session.give_input(&input);
        session.end_input();
        let trace = machine.trace.unwrap();
        for (index, expected) in trace.iter().enumerate() {
            assert_eq!(&view(&session, &module), expected, "{text}");
            let event = session.go(Direction::Forwards, Motion::Step);
            assert_eq!(matches!(event, Event::End), index + 1 == trace.len(), "{event:?}\n{text}");
        }
        assert_eq!(session.take_output(), machine.output, "{text}");
        for expected in trace.iter().rev().take(5) {
            session.go(Direction::Backwards, Motion::Step);
            assert_eq!(&view(&session, &module), expected, "{text}");
        }
    }
}

#[test]
fn formatting_restores_the_spaces_of_a_script() {
    for Case { text, .. } in (1 << 21..).filter_map(case).take(300) {
        let crush = |line: &str| match line.contains('"') {
            true => format!("\t{}\n", line.trim()),
            false => {
                line.trim()
                    .replace(", ", ",")
                    .replace(" {", "{")
                    .replace('(', " ( ")
                    .replace(';', "  ;")
                    + "\n"
            }
        };
        let crushed = Input::from_bytes("a.bfs", text.lines().map(crush).collect::<String>());
        assert_eq!(Module::read(crushed).unwrap().format().unwrap(), text);
    }
}
