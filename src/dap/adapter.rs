//! The state of the adapter, the way from each request to its handler, and the events of a run.

use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Map, Value, json};

use super::breakpoints::{Breakpoints, HASH_FILTER};
use super::debuggee::Debuggee;
use super::launch::{self, LaunchOptions};
use super::listing::{Caret, Numbering};
use super::names::Names;
use super::protocol::{self, Client, Envelope, Request};
use super::sender::Sender;
use super::{Answer, Host, inspection};
use crate::diagnostic::{Diagnostic, Format};
use crate::engine::debugger::{Direction, Event, Motion, Operand};
use crate::wording::pluralised;

/// A BF program has one thread.
const THREAD: u32 = 1;

const EXPRESSIONS: &str = "try `head`, `steps`, a variable such as `x` or `a[3]`, a cell such as `[3]` or `[head-1]`, `[3] > 9`, `[3] = 65`, `input TEXT` or `eof`";

const HOW_TO_GIVE_INPUT: &str = "The program is waiting for input. In the debug console, `input TEXT` gives it a line, and `eof` ends the input.\n";

pub(super) struct Adapter<'a> {
    host: Host<'a>,
    sender: Sender<'a>,
    numbering: Numbering,
    breakpoints: Breakpoints,
    debuggee: Option<Debuggee>,
    is_configured: bool,
    /// Helix marks the program as running some time after the response to a motion, and so forgets
    /// a stop that comes too soon.
    needs_delay: bool,
    /// Whether the editor can be told to ask for the variables again.
    takes_invalidation: bool,
    phase: Phase,
    pub(super) is_disconnected: bool,
}

enum Phase {
    /// The program starts once both `launch` and `configurationDone` have come.
    Starting,
    /// With the time by which the motion must end.
    Running(Option<Instant>),
    Stopped,
    /// The motion goes on when there is input.
    Waiting,
    /// Going forwards from here ends the program.
    Faulted(Diagnostic),
    Exited,
}

impl<'a> Adapter<'a> {
    pub(super) fn new(host: Host<'a>, output: &'a mut dyn Write) -> Self {
        Self {
            host,
            sender: Sender::new(output),
            numbering: Numbering(Caret { line: 1, column: 1 }),
            breakpoints: Breakpoints::default(),
            debuggee: None,
            is_configured: false,
            needs_delay: false,
            takes_invalidation: false,
            phase: Phase::Starting,
            is_disconnected: false,
        }
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running(_))
    }

    pub(super) fn receive(&mut self, message: Result<Vec<u8>, String>) -> io::Result<()> {
        let open = |body: Vec<u8>| {
            Ok((serde_json::from_slice::<Envelope>(&body).map_err(|it| it.to_string())?, body))
        };
        match message.and_then(open) {
            Ok((envelope, body)) => {
                let request =
                    envelope.request(&body).map_err(|it| format!("the arguments are wrong: {it}"));
                let answer = request.and_then(|request| self.handle(request));
                self.sender.respond(envelope.seq, &envelope.command, answer)?;
            }
            // With no number and no command, the request cannot get a response.
            Err(cause) => {
                self.sender.print("console", &format!("A request is malformed: {cause}\n"))
            }
        }
        self.sender.send_events()
    }

    fn handle(&mut self, request: Request) -> Answer {
        use Direction::*;
        use Motion::*;
        let numbering = self.numbering;
        match request {
            Request::Initialize(client) => self.initialize(client),
            Request::Launch(options) => self.launch(&options),
            Request::ConfigurationDone => {
                self.is_configured = true;
                self.configure(Ok(Value::Null))
            }
            Request::SetBreakpoints { source, breakpoints, lines } => {
                let positions = match breakpoints {
                    Some(wanted) => Vec::from_iter(
                        wanted
                            .into_iter()
                            .map(|it| (numbering.read(it.line, it.column), it.conditions)),
                    ),
                    None => Vec::from_iter(
                        lines
                            .iter()
                            .flatten()
                            .map(|&it| (numbering.read(it, None), Default::default())),
                    ),
                };
                let listing = self.debuggee.as_ref().map(|it| &it.listing);
                let answer = self
                    .breakpoints
                    .set_in_source(source, positions, listing, numbering, self.host);
                self.configure(answer)
            }
            Request::SetDataBreakpoints { breakpoints } => {
                let answer = self
                    .breakpoints
                    .set_on_data(&breakpoints, self.debuggee.as_ref().map(|it| &it.session));
                self.configure(answer)
            }
            Request::SetExceptionBreakpoints { filters } => {
                self.breakpoints.stops_on_hash =
                    filters.iter().flatten().any(|it| it == HASH_FILTER);
                self.configure(Ok(Value::Null))
            }
            Request::StepIn => self.begin(Forwards, Step),
            Request::Next => self.begin(Forwards, Over),
            Request::StepOut => self.begin(Forwards, Out),
            Request::Continue => {
                self.begin(Forwards, Continue).map(|_| json!({"allThreadsContinued": true}))
            }
            Request::StepBack => self.begin(Backwards, Step),
            Request::ReverseContinue => self.begin(Backwards, Continue),
            Request::Pause => {
                if self.is_running() {
                    self.stop("pause", None);
                }
                Ok(Value::Null)
            }
            Request::Terminate => {
                self.exit(None);
                Ok(Value::Null)
            }
            Request::Disconnect => {
                self.is_disconnected = true;
                Ok(Value::Null)
            }
            Request::Threads => Ok(json!({"threads": [{"id": THREAD, "name": "main"}]})),
            Request::StackTrace { start_frame, levels } => {
                inspection::stack_trace(self.debuggee()?, start_frame, levels, numbering)
            }
            Request::Scopes { frame_id } => Ok(inspection::scopes(
                self.debuggee.as_ref().map(|it| Names::in_frame(&it.session, frame_id)),
            )),
            Request::Variables { variables_reference } => {
                inspection::variables(&self.debuggee()?.session, variables_reference)
            }
            Request::DataBreakpointInfo { name, variables_reference, frame_id } => {
                let session = &self.debuggee()?.session;
                let names = variables_reference.map_or(Names::in_frame(session, frame_id), |it| {
                    Names::of_reference(session, it)
                });
                inspection::data_breakpoint_info(session, &names.resolve(&name))
            }
            Request::SetVariable { name, value, variables_reference } => {
                let session = &self.debuggee()?.session;
                let target =
                    Names::of_reference(session, variables_reference.unwrap_or(0)).resolve(&name);
                self.assign(&target, &value)?;
                let session = &self.debuggee()?.session;
                let value = if target == name {
                    Some(inspection::shown(&name, session))
                } else {
                    inspection::value_of(&target, session)
                };
                Ok(json!({"value": value}))
            }
            Request::Evaluate { expression, context, frame_id } => {
                let (result, reference) =
                    match Names::in_frame(&self.debuggee()?.session, frame_id).array(&expression) {
                        Some(array) => array,
                        None => (self.evaluate(&expression, context.as_deref(), frame_id)?, 0),
                    };
                Ok(json!({"result": result, "variablesReference": reference}))
            }
            Request::Source => Ok(json!({"content": self.debuggee()?.listing.text()})),
            Request::ExceptionInfo => {
                let Phase::Faulted(fault) = &self.phase else {
                    return Err("there is no fault".into());
                };
                let description = format!("{}; {}", fault.message, fault.help);
                Ok(
                    json!({"exceptionId": fault.code.0, "description": description, "breakMode": "always"}),
                )
            }
            Request::Unsupported => Err("this request is not supported".into()),
        }
    }

    fn debuggee(&mut self) -> Result<&mut Debuggee, String> {
        self.debuggee.as_mut().ok_or_else(|| "no program has been launched".into())
    }

    fn initialize(&mut self, client: Client) -> Answer {
        if client.path_format.is_some_and(|format| format != "path") {
            return Err("files must be named by their paths, and not by URIs".into());
        }
        let first = |is_one: Option<bool>| u32::from(is_one.unwrap_or(true));
        self.numbering = Numbering(Caret {
            line: first(client.lines_start_at1),
            column: first(client.columns_start_at1),
        });
        self.needs_delay = client.id.as_deref() == Some("hx");
        self.takes_invalidation = client.supports_invalidated_event.unwrap_or(false);
        self.sender.event(protocol::Event::Initialized {});
        Ok(json!({
            "supportsConfigurationDoneRequest": true,
            "supportsConditionalBreakpoints": true,
            "supportsHitConditionalBreakpoints": true,
            "supportsDataBreakpoints": true,
            "supportsSetVariable": true,
            "supportsExceptionInfoRequest": true,
            "supportsDelayedStackTraceLoading": true,
            "supportsStepBack": true,
            "supportsTerminateRequest": true,
            "exceptionBreakpointFilters": [{"filter": HASH_FILTER, "label": "Each # in BF source"}],
        }))
    }

    fn launch(&mut self, options: &Map<String, Value>) -> Answer {
        if self.debuggee.is_some() {
            return Err("a program has already been launched".into());
        }
        let debuggee =
            Debuggee::launch(LaunchOptions::new(options, self.host.registry)?, self.host).map_err(
                |error| {
                    let report = launch::reworded(error.report(), self.host.registry);
                    self.sender.print("stderr", &report.render(Format::Human));
                    report.render(Format::Short).trim_end().to_owned()
                },
            )?;
        let warnings = launch::reworded(&debuggee.module.warnings(), self.host.registry);
        self.sender.print("stderr", &warnings.render(Format::Human));
        for breakpoint in self.breakpoints.revise(&debuggee.listing, self.numbering, self.host) {
            self.sender.event(protocol::Event::Breakpoint { reason: "changed", breakpoint });
        }
        if debuggee.options.names_an_engine {
            self.sender.print("console", "`engine` is ignored: the debugger has its own.\n");
        }
        self.debuggee = Some(debuggee);
        self.configure(Ok(Value::Null))
    }

    /// Follows any request that changes the breakpoints, or that the start may be waiting for.
    fn configure(&mut self, answer: Answer) -> Answer {
        let Some(debuggee) = &mut self.debuggee else { return answer };
        self.breakpoints.apply(debuggee, self.host);
        if self.is_configured && matches!(self.phase, Phase::Starting) {
            self.phase = Phase::Stopped;
            // Helix cannot go on from its first stop unless it has heard of the thread.
            self.sender.event(protocol::Event::Thread { reason: "started", thread_id: THREAD });
            if debuggee.options.stop_on_entry && !debuggee.options.no_debug {
                self.stop("entry", None);
            } else if debuggee.session.is_on_breakpoint() {
                self.stop("breakpoint", None);
            } else {
                self.begin(Direction::Forwards, Motion::Continue)?;
            }
        }
        answer
    }

    fn begin(&mut self, direction: Direction, motion: Motion) -> Answer {
        match self.phase {
            Phase::Starting => return Err("the program has not started".into()),
            Phase::Exited => return Err("the program has ended".into()),
            Phase::Faulted(_) if direction == Direction::Forwards => self.exit(Some(1)),
            _ => {
                if let Some(debuggee) =
                    self.debuggee.as_mut().filter(|_| self.breakpoints.has_watched_values())
                {
                    self.breakpoints.apply(debuggee, self.host);
                }
                self.debuggee()?.session.begin(direction, motion);
                self.resume(direction);
            }
        }
        Ok(Value::Null)
    }

    fn resume(&mut self, direction: Direction) {
        let timeout = self.debuggee.as_ref().and_then(|it| it.options.run.timeout);
        let timeout = timeout.filter(|_| direction == Direction::Forwards);
        self.phase = Phase::Running(timeout.and_then(|it| Instant::now().checked_add(it)));
    }

    fn evaluate(
        &mut self,
        expression: &str,
        context: Option<&str>,
        frame_id: Option<u32>,
    ) -> Result<String, String> {
        let session = &mut self.debuggee()?.session;
        // Editors evaluate watches and hovers over and over, so neither may change anything.
        let is_repeated = matches!(context, Some("watch" | "hover"));
        let (word, text) =
            expression.trim_start().split_once(' ').unwrap_or((expression.trim(), ""));
        let names = Names::in_frame(session, frame_id);
        let is_variable = names.resolve(word) != word && !text.starts_with(char::is_alphanumeric);
        let expression = &names.resolve(expression);
        let result = match word {
            "input" if !is_repeated && !is_variable => {
                let line = format!("{text}\n");
                session.give_input(line.as_bytes()).then_some(()).ok_or("the input has ended")?;
                format!("{} given", pluralised(line.len() as u64, "byte"))
            }
            "eof" if !is_repeated && !is_variable => {
                session.end_input();
                "the input has ended".into()
            }
            _ => {
                let is_assignment = |(name, value): &(&str, &str)| {
                    !is_repeated && name.parse::<Operand>().is_ok() && !value.starts_with('=')
                };
                let assignment = expression.split_once('=').filter(is_assignment);
                assignment.map_or(Ok(()), |(name, value)| self.assign(name, value))?;
                let shown = assignment.map_or(&expression[..], |(name, _)| name);
                return inspection::value_of(shown, &self.debuggee()?.session)
                    .ok_or_else(|| EXPRESSIONS.into());
            }
        };
        if let Phase::Waiting = self.phase {
            self.sender.event(protocol::Event::Continued {
                thread_id: THREAD,
                all_threads_continued: true,
            });
            self.resume(Direction::Forwards);
        }
        Ok(result)
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), String> {
        if matches!(self.phase, Phase::Running(_) | Phase::Exited) {
            return Err("the program must be stopped for that".into());
        }
        inspection::assign(name, value, &mut self.debuggee()?.session)?;
        // The command that failed may now succeed.
        if let Phase::Faulted(_) = self.phase {
            self.phase = Phase::Stopped;
        }
        if self.takes_invalidation {
            self.sender.event(protocol::Event::Invalidated { areas: ["variables"] });
        }
        Ok(())
    }

    /// Runs the program for a slice, if it is running.
    pub(super) fn advance(&mut self) -> io::Result<()> {
        let (Phase::Running(deadline), Some(debuggee)) = (&self.phase, &mut self.debuggee) else {
            return Ok(());
        };
        let is_late = deadline.is_some_and(|deadline| Instant::now() > deadline);
        let event =
            debuggee.session.advance().or_else(|| is_late.then(|| debuggee.session.time_out()));
        let event = event.map(|it| self.breakpoints.explain(it, &debuggee.session));
        self.sender.print("stdout", &debuggee.take_output(false));
        let no_debug = debuggee.options.no_debug;
        if self.needs_delay && event.is_some() {
            thread::sleep(Duration::from_millis(30));
        }
        match event {
            None => {}
            Some(Event::Arrived) => self.stop("step", None),
            Some(Event::Breakpoint) => self.stop("breakpoint", None),
            Some(Event::Watchpoint(cell)) => {
                self.stop("data breakpoint", Some(&format!("Cell {cell} changes")))
            }
            Some(Event::Read(cell)) => {
                self.stop("data breakpoint", Some(&format!("Cell {cell} is read")))
            }
            Some(Event::Start) => self.stop("entry", None),
            Some(Event::End) => self.exit(Some(0)),
            Some(Event::NeedsInput) => {
                self.sender.print("console", HOW_TO_GIVE_INPUT);
                if !no_debug {
                    self.announce_stop("pause", Some("Waiting for input"));
                }
                self.phase = Phase::Waiting;
            }
            Some(Event::Fault(error)) => {
                let report = launch::reworded(error.report(), self.host.registry);
                self.sender.print("stderr", &report.render(Format::Human));
                match report.diagnostics().first().filter(|_| !no_debug) {
                    Some(fault) => {
                        self.announce_stop("exception", Some(&fault.message));
                        self.phase = Phase::Faulted(fault.clone());
                    }
                    None => self.exit(Some(1)),
                }
            }
        }
        self.sender.send_events()
    }

    fn stop(&mut self, reason: &'static str, description: Option<&str>) {
        self.announce_stop(reason, description);
        self.phase = Phase::Stopped;
    }

    fn announce_stop(&mut self, reason: &'static str, description: Option<&str>) {
        let (description, thread_id) = (description.map(Into::into), THREAD);
        self.sender.event(protocol::Event::Stopped {
            reason,
            description,
            thread_id,
            all_threads_stopped: true,
        });
    }

    /// There is no status if the editor ended the program.
    fn exit(&mut self, status: Option<u8>) {
        if matches!(std::mem::replace(&mut self.phase, Phase::Exited), Phase::Exited) {
            return;
        }
        if let Some(debuggee) = &mut self.debuggee {
            self.sender.print("stdout", &debuggee.take_output(true));
        }
        if let Some(status) = status {
            self.sender.event(protocol::Event::Exited { exit_code: status });
        }
        self.sender.event(protocol::Event::Terminated {});
    }
}
