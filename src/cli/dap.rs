//! `boustro dap`

use std::io::{self, BufReader};

use super::destination::identify;
use super::failure::{Failure, STDOUT};
use super::inputs;
use crate::dap::{self, Host};

pub(super) fn main() -> Result<(), Failure> {
    let host = Host {
        registry: super::registry(),
        open: inputs::open,
        is_same_file: |a, b| a == b || identify(a).is_some_and(|it| Some(it) == identify(b)),
    };
    dap::serve(host, BufReader::new(io::stdin()), &mut io::stdout().lock())
        .map_err(|error| Failure::writing(STDOUT, error))
}
