//! The `ransack` command.

fn main() -> std::process::ExitCode {
    ransack_cli::run_bundled()
}
