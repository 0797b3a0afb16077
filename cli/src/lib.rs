//! Gives any [Ransack](ransack) puzzle a command line, with checkpoints and cluster runs.
//!
//! Say how the puzzle's arguments are parsed and how a solution is shown, and [`Plugin`] does the
//! rest. Turn off the default features to leave out the `ransack` program's own puzzles, and turn
//! `view` on again for the command that shows a puzzle in a browser.
//!
//! ```
//! use std::process::ExitCode;
//!
//! use ransack::from_fn;
//! use ransack_cli::{Plugin, clap};
//!
//! #[derive(clap::Args)]
//! struct Staircase {
//!     /// How many steps to climb
//!     steps: u8,
//! }
//!
//! let stairs = Plugin::new("stairs", |Staircase { steps }| {
//!     let strides = move |&step: &u8| 1..=(steps - step).min(2);
//!     Ok(from_fn(0, strides, |step, stride| step + stride, move |&step| step == steps))
//! })
//! .about("Climbs a staircase one or two steps at a time")
//! .show(|_, solution| format!("{:?}", solution.moves));
//!
//! // A program's `main` ends with `stairs.main()`, which reads the process's arguments.
//! assert_eq!(stairs.main_with(["stairs", "count", "10"]), ExitCode::SUCCESS);
//! assert_eq!(stairs.main_with(["stairs", "count", "ten"]), ExitCode::from(2));
//! assert_eq!(stairs.main_with(["stairs", "check", "10"]), ExitCode::SUCCESS);
//! ```

#[cfg(feature = "bundled")]
mod bundled;
mod plugin;
// Parts of the shell serve only the bundled puzzles.
#[cfg_attr(not(feature = "bundled"), allow(dead_code, unused_imports))]
mod shell;

#[cfg(feature = "bundled")]
pub use bundled::run_bundled;
pub use clap;
pub use plugin::{BuildError, CountMethod, Plugin};
pub use serde;

/// Runs the Rust blocks of the manual as tests.
#[cfg(all(doctest, feature = "bundled"))]
mod manual {
    macro_rules! pages {
        ($($name:ident: $path:literal,)*) => {$(
            #[doc = include_str!(concat!("../../", $path))]
            mod $name {}
        )*};
    }

    pages! {
        readme: "README.md",
        core_readme: "core/README.md",
        puzzles_readme: "puzzles/README.md",
        boggle: "docs/boggle.md",
        finding_boards: "docs/finding-boards.md",
        command_line: "docs/command-line.md",
        defining_a_puzzle: "docs/defining-a-puzzle.md",
        dynamic_programming: "docs/dynamic-programming.md",
        embedding: "docs/embedding.md",
        exact_cover: "docs/exact-cover.md",
        folds_and_visitors: "docs/folds-and-visitors.md",
        hanoi: "docs/hanoi.md",
        large_states: "docs/large-states.md",
        long_runs: "docs/long-runs.md",
        optimising: "docs/optimising.md",
        routes: "docs/routes.md",
        strategies: "docs/strategies.md",
        tallies: "docs/tallies.md",
        tutorial: "docs/tutorial.md",
        viewer: "docs/viewer.md",
    }
}
