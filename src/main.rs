//! The `wuxiang` program.

fn main() -> std::process::ExitCode {
    wuxiang::cli::main()
}
