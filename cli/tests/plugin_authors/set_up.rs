//! What happens before a search: the threads start, and the puzzle is built from its input.

use std::path::Path;
use std::process::{Command, ExitCode};

use ransack_cli::{Plugin, clap};

use crate::{Change, PROGRAM, run};

/// Its set-up needs every thread of the pool to be running.
pub fn threaded() -> ExitCode {
    let build = |change: Change| {
        let threads = ransack::rayon::broadcast(|_| ()).len() as u32;
        Ok(Change { amount: threads, ..change })
    };
    Plugin::new("threaded", build).main()
}

pub fn filed() -> ExitCode {
    #[derive(clap::Args)]
    struct Bill {
        file: String,
    }
    let build = |Bill { file }| {
        Ok(Change { amount: std::fs::read_to_string(file)?.parse()?, coins: vec![1] })
    };
    Plugin::new("filed", build).input("file").main()
}

pub fn a_puzzle_may_use_the_pool_while_it_is_built(dir: &Path) {
    assert_eq!(run(dir, "threaded solve 0 --coins 1 --threads 3", 0), "1 1 1\n");
}

pub fn the_pool_holds_only_the_threads_that_could_start(_: &Path) {
    if !cfg!(target_os = "linux") {
        return;
    }
    // There is room for two of these stacks, and the signals' thread takes one.
    let script = "ulimit -v 2800000; RUST_MIN_STACK=1000000000 $0 solve 0 --coins 1 --threads 8";
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(std::env::current_exe().unwrap()).env(PROGRAM, "threaded");
    let done = shell.output().unwrap();
    assert_eq!(done.stdout, b"1 1\n", "{done:?}");
}

pub fn a_program_can_state_its_version(dir: &Path) {
    assert_eq!(run(dir, "revised --version", 0), "change 2.0.1\n");
}

pub fn a_puzzle_that_cannot_be_built_is_bad_input(dir: &Path) {
    assert_eq!(run(dir, "change count 5 --coins 0", 2), "error: a coin must be worth something\n");
}

pub fn a_missing_input_is_named(dir: &Path) {
    assert!(run(dir, "filed count bill", 2).starts_with("error: cannot read bill: "));
    std::fs::write(dir.join("bill"), "x").unwrap();
    assert_eq!(run(dir, "filed count bill", 2), "error: invalid digit found in string\n");
}
