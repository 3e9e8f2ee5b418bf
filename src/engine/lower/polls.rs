//! Decides where code looks at the stop flag.
//!
//! Any run from the command line can be interrupted, so polls must cost next to nothing. The
//! busiest loops are *sweeps*: scans, and innermost loops that move by a fixed stride. A sweep ends
//! within one pass over the tape, so it needs no poll of its own.

use crate::optimiser::{Inst, Kind};

/// The most sweeps that may run between two polls.
const MOST_SWEEPS: u32 = 8;

/// The indices of the `Close`s and the scans that start with a poll, in order.
pub(super) fn place(insts: &[Inst]) -> Vec<usize> {
    let (mut polls, mut open) = (Vec::new(), Vec::new());
    // The most sweeps since the last poll, on any way here.
    let mut sweeps = 0;
    // How far the innermost repeating loop has moved so far, while it may still be a sweep.
    let mut stride = None;
    for (index, inst) in insts.iter().enumerate() {
        let is_sweep = match inst.kind {
            Kind::Open(opened, _) => {
                open.push((sweeps, stride));
                stride = if opened.at_most_once { stride } else { Some(0) };
                continue;
            }
            Kind::Close(closed) if closed.at_most_once => {
                let (if_skipped, before) = open.pop().expect("brackets balance");
                (sweeps, stride) = (sweeps.max(if_skipped), stride.filter(|_| stride == before));
                continue;
            }
            Kind::Close(_) => stride.take().is_some_and(|stride| stride != 0),
            Kind::Scan(_) => {
                stride = None;
                true
            }
            Kind::Shift(distance) => {
                stride = stride.map(|stride: i32| stride + distance);
                continue;
            }
            Kind::Io(_) => {
                stride = None;
                continue;
            }
            _ => continue,
        };
        if is_sweep && sweeps < MOST_SWEEPS {
            sweeps += 1;
        } else {
            polls.push(index);
            sweeps = 0;
        }
        if let Kind::Close(_) = inst.kind {
            sweeps = sweeps.max(open.pop().expect("brackets balance").0);
        }
    }
    polls
}
