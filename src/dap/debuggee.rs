//! The program that is being debugged, as `launch` asks for it.

use std::path::{self, Path};

use encoding_rs::{Decoder, UTF_8};

use super::Host;
use super::launch::LaunchOptions;
use super::listing::Listing;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::driver::{Module, ReadOptions};
use crate::engine::debugger::Session;

pub(super) struct Debuggee {
    pub(super) options: LaunchOptions,
    pub(super) module: Module,
    pub(super) listing: Listing,
    pub(super) session: Session,
    /// A character of the output may be split between two slices of the run.
    decoder: Decoder,
}

impl Debuggee {
    pub(super) fn launch(options: LaunchOptions, host: Host<'_>) -> Result<Self, Error> {
        let module = read(&options.program, &options.read, host)?;
        let mut session = module.debug(options.run)?;
        if let Some(input) = &options.input {
            if !session.give_input(input.as_bytes()) {
                let message = "`input` and the source both give the input";
                let found = Diagnostic::new(Code::NOT_APPLICABLE, message, "leave one out");
                return Err(Error::from(found).in_source(module.source()));
            }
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
