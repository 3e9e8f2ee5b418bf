//! The program that is being debugged, as `launch` asks for it.

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use encoding_rs::{Decoder, UTF_8};

use super::Host;
use super::arguments::{Arguments, wrong};
use super::listing::Listing;
use crate::diagnostic::Error;
use crate::driver::{Module, ReadOptions};
use crate::engine::RunOptions;
use crate::engine::debugger::Session;

pub(super) struct Debuggee {
    pub(super) options: LaunchOptions,
    pub(super) module: Module,
    pub(super) listing: Listing,
    pub(super) session: Session,
    /// A character of the output may be split between two slices of the run.
    decoder: Decoder,
}

pub(super) struct LaunchOptions {
    pub(super) program: PathBuf,
    read: ReadOptions,
    pub(super) run: RunOptions,
    input: Option<String>,
    pub(super) stop_on_entry: bool,
    pub(super) stop_on_hash: bool,
    pub(super) no_debug: bool,
}

impl LaunchOptions {
    pub(super) fn new(arguments: Arguments<'_>, host: Host<'_>) -> Result<Self, String> {
        let program =
            arguments.or_default::<PathBuf>("cwd")?.join(arguments.required::<PathBuf>("program")?);
        let language = |name: String| {
            host.registry.language(&name).ok_or_else(|| wrong("from", "no language has that name"))
        };
        let duration = |seconds| {
            let duration = Duration::try_from_secs_f64(seconds).ok().filter(|it| !it.is_zero());
            duration.ok_or_else(|| wrong("timeout", "it takes a number of seconds above 0"))
        };
        let read = ReadOptions {
            language: arguments.optional("from")?.map(language).transpose()?,
            bang: arguments.or_default("bang")?,
            ..ReadOptions::default()
        };
        let run = RunOptions {
            cell_bits: arguments.word("cellBits")?.unwrap_or_default(),
            eof: arguments.word("eof")?.unwrap_or_default(),
            tape: arguments.word("tape")?.unwrap_or_default(),
            max_steps: arguments.word("maxSteps")?,
            timeout: arguments.word("timeout")?.map(duration).transpose()?,
            ..RunOptions::default()
        };
        let input = arguments.word("input")?;
        if read.bang && input.is_some() {
            return Err("`input` and `bang` both give the input: leave one out".into());
        }
        Ok(Self {
            program: path::absolute(program).map_err(|error| wrong("program", error))?,
            read,
            run,
            input,
            stop_on_entry: arguments.or_default("stopOnEntry")?,
            stop_on_hash: arguments.or_default("stopOnHash")?,
            no_debug: arguments.or_default("noDebug")?,
        })
    }
}

impl Debuggee {
    pub(super) fn launch(options: LaunchOptions, host: Host<'_>) -> Result<Self, Error> {
        let module = read(&options.program, &options.read, host)?;
        let mut session = module.debug(options.run)?;
        if let Some(input) = &options.input {
            session.give_input(input.as_bytes());
            session.end_input();
        }
        let (listing, decoder) =
            (Listing::new(&options.program, &module)?, UTF_8.new_decoder_without_bom_handling());
        Ok(Self { options, module, listing, session, decoder })
    }

    /// The new output, with U+FFFD for bytes that are not UTF-8.
    pub(super) fn take_output(&mut self, is_last: bool) -> String {
        let bytes = self.session.take_output();
        let room = self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        let _ = self.decoder.decode_to_string(&bytes, &mut text, is_last);
        text
    }
}

pub(super) fn read(path: &Path, options: &ReadOptions, host: Host<'_>) -> Result<Module, Error> {
    // Made absolute, `-` names a file and not the stream that carries the protocol.
    let path = path::absolute(path).unwrap_or_default();
    Module::new(host.registry.parse((host.open)(&path)?, options)?)
}
