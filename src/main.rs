//! The `perfpress` program.

fn main() -> std::process::ExitCode {
    perfpress::cli::main()
}
