//! The language server: the protocol's side of [`Parsed`](crate::Parsed) and its
//! [`Assistant`](crate::Assistant).

mod capabilities;
mod diagnostics;
mod document;
mod features;
mod positions;
mod server;
mod settings;
mod tokens;
mod wire;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::registry::Registry;
use server::Server;

/// Diagnostics wait for a pause this long, so that a burst of edits is analysed once.
const PAUSE: Duration = Duration::from_millis(20);

/// How a session with an editor ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// After a `shutdown` request.
    Orderly,
    /// Without one.
    Abrupt,
}

/// Serves one editor until it says `exit` or closes `input`.
pub(crate) fn serve(
    registry: &Registry,
    mut input: impl BufRead + Send + 'static,
    output: &mut dyn Write,
) -> io::Result<Ending> {
    let (sender, incoming) = mpsc::sync_channel(64);
    // Never joined, since it may wait for input that does not come.
    thread::spawn(
        move || while wire::read(&mut input).is_some_and(|read| sender.send(read).is_ok()) {},
    );

    let mut server = Server::new(registry, output);
    while !server.has_exited() {
        let wait = if server.has_unpublished() { PAUSE } else { Duration::MAX };
        match incoming.recv_timeout(wait) {
            Ok(Ok(message)) => server.receive(message)?,
            Ok(Err(malformed)) => malformed.answer(server.output)?,
            Err(RecvTimeoutError::Timeout) => server.publish()?,
            Err(RecvTimeoutError::Disconnected) => {
                server.publish()?;
                break;
            }
        }
    }
    Ok(server.ending())
}
