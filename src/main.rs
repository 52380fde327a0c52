//! The `qdmsim` command.

fn main() -> std::process::ExitCode {
    qdmsim::cli_main(std::env::args_os()).into()
}
