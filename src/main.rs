//! The `boustro` command.

fn main() -> std::process::ExitCode {
    boustro::cli::main_with("boustro", boustro::Registry::default())
}
