//! The `boustro` command.

fn main() -> std::process::ExitCode {
    boustro::cli::main()
}
