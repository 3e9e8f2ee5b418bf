//! Turns a decoder's panic into a refusal of the file.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use super::{Fault, Header, Rows};

thread_local! {
    static IS_DECODING: Cell<bool> = const { Cell::new(false) };
}

/// Guards `open`, and the rows that it returns.
pub(super) fn open(
    open: impl FnOnce() -> Result<(Header, Box<dyn Rows>), Fault>,
) -> Result<(Header, Box<dyn Rows>), Fault> {
    let (header, rows) = catch(open)?;
    Ok((header, Box::new(Guarded(rows))))
}

struct Guarded(Box<dyn Rows>);

impl Rows for Guarded {
    fn read(&mut self, band: &mut [u8]) -> Result<(), Fault> {
        catch(|| self.0.read(band))
    }

    fn finish(&mut self) -> Result<(), Fault> {
        catch(|| self.0.finish())
    }

    fn again(&self) -> Option<Box<dyn Rows>> {
        Some(Box::new(Self(self.0.again()?)))
    }
}

fn catch<T>(decode: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    static HOOK: Once = Once::new();
    // A panic that aborts needs its message, and a hook cannot be set during a panic.
    if cfg!(panic = "unwind") && !thread::panicking() {
        HOOK.call_once(silence_decoders);
    }
    let was_decoding = IS_DECODING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_DECODING.set(was_decoding);
    result.unwrap_or_else(|_| Err(Fault::UnsupportedKind("the decoder fails on it".into())))
}

/// Every other panic still reaches the hook that was there.
fn silence_decoders() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !IS_DECODING.get() {
            previous(info);
        }
    }));
}
