//! How fast the debug adapter goes forwards and backwards, and `fmt` and `--profile`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Stdio};
use std::time::Instant;

use boustro::debugger::{Direction, Event, Motion};
use boustro::{Input, Location, Module};
use serde_json::{Value, json};
use wait4::Wait4;

use crate::timing::{self, ROUNDS, median};
use crate::{Result, boustro, corpus, verdict};

const STEPS: u64 = 1_000_000_000;

pub(crate) fn main() -> Result<()> {
    let Some(folder) = corpus::folder("debugging") else { return Ok(()) };
    let mandelbrot = folder.join("programs/Mandelbrot.b");
    let (place, steps) = late_command(&mandelbrot)?;
    let rounds: Vec<_> = (0..5).map(|_| debug(&mandelbrot, place, steps)).collect::<Result<_>>()?;
    let [forwards, back, backwards, megabytes] =
        [0, 1, 2, 3].map(|column| median(rounds.iter().map(|it| it[column]).collect()));
    println!("debug Mandelbrot, with a breakpoint at {}:{}", place.line, place.column);
    println!(
        "  continue for {steps} steps: {forwards:.2} s (target 3: {})",
        verdict(forwards <= 3.0)
    );
    println!("  slowest step back: {:.1} ms (target 50: {})", back * 1e3, verdict(back <= 0.05));
    println!("  search back to a breakpoint at the start: {backwards:.2} s");
    println!("  peak memory: {megabytes:.0} MB (target 200: {})", verdict(megabytes <= 200.0));

    let mut profile = boustro("run --profile");
    let seconds = timing::once(profile.arg(&mandelbrot).stdout(Stdio::null()))?.seconds;
    println!("  all of it with --profile: {seconds:.1} s");
    let format = |_| {
        let input = File::open(folder.join("programs/LostKng.b"))?;
        Ok(timing::once(boustro("fmt -").stdin(input).stdout(File::create("out.b")?))?.seconds)
    };
    let seconds = median((0..ROUNDS).map(format).collect::<Result<_>>()?);
    println!("format LostKng: {seconds:.2} s (target 1: {})", verdict(seconds < 1.0));
    Ok(())
}

/// The first command to be reached for the first time after [`STEPS`], and at which step.
fn late_command(file: &Path) -> Result<(Location, u64)> {
    let module = Module::read(Input::from_bytes("a.b", fs::read(file)?))?;
    let mut session = module.debug(Default::default())?;
    let mut unreached: BTreeSet<_> = (0..module.program()?.ops().len()).collect();
    while session.status().steps < STEPS {
        unreached.remove(&session.status().next_command);
        session.set_breakpoints(unreached.iter().copied());
        let Event::Breakpoint = session.go(Direction::Forwards, Motion::Continue) else {
            return Err("no command is first reached that late".into());
        };
    }
    let place = session.status().place.ok_or("it has ended")?;
    Ok((module.source().locate(place).start, session.status().steps))
}

/// The seconds to the breakpoint, for the slowest step back and for a search back; and megabytes.
fn debug(file: &Path, Location { line, column }: Location, steps: u64) -> Result<[f64; 4]> {
    let mut adapter = boustro("dap").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (to, from) = adapter.stdin.take().zip(adapter.stdout.take()).ok_or("no pipes")?;
    let mut client = Client { to, from: BufReader::new(from) };
    let breakpoint = |place| json!({"source": {"path": file}, "breakpoints": [place]});
    client.ask("initialize", json!({}))?;
    client.ask("launch", json!({"program": file}))?;
    client.ask("setBreakpoints", breakpoint(json!({"line": line, "column": column})))?;
    let forwards = client.time("configurationDone", steps)?;
    let back = (1..=ROUNDS as u64).map(|count| client.time("stepBack", steps - count));
    let back = back.collect::<Result<Vec<_>>>()?.into_iter().fold(0.0, f64::max);
    client.ask("setBreakpoints", breakpoint(json!({"line": 1})))?;
    let backwards = client.time("reverseContinue", 0)?;
    drop(client);
    Ok([forwards, back, backwards, adapter.wait4()?.rusage.maxrss as f64 / 1e6])
}

struct Client {
    to: ChildStdin,
    from: BufReader<ChildStdout>,
}

impl Client {
    /// The seconds until the program stops, which must be after so many steps.
    fn time(&mut self, command: &str, steps: u64) -> Result<f64> {
        let start = Instant::now();
        self.ask(command, json!({"threadId": 1}))?;
        self.receive("event", "stopped")?;
        let seconds = start.elapsed().as_secs_f64();
        let answer = self.ask("evaluate", json!({"expression": "steps"}))?;
        if answer["body"]["result"].as_str() != Some(&steps.to_string()) {
            return Err(format!("`{command}` ended at the wrong step: {answer}").into());
        }
        Ok(seconds)
    }

    fn ask(&mut self, command: &str, arguments: Value) -> Result<Value> {
        let body = json!({"seq": 1, "type": "request", "command": command, "arguments": arguments})
            .to_string();
        write!(self.to, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.receive("command", command)
    }

    /// The next message that has this field.
    fn receive(&mut self, field: &str, value: &str) -> Result<Value> {
        loop {
            let mut header = String::new();
            (0..2).try_for_each(|_| self.from.read_line(&mut header).map(drop))?;
            let length = header.trim_start_matches("Content-Length:").trim().parse()?;
            let message: Value = serde_json::from_reader(self.from.by_ref().take(length))?;
            if message[field] == value {
                return Ok(message);
            }
        }
    }
}
