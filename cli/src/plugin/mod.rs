//! The plug-in layer: from a `Problem` to a program.
//!
//! Each module imports only those above it in this list.
//!
//! | Module | Job |
//! |---|---|
//! | `searches`, `scores`, `numbered`, `viewable`, `definition` | What a plug-in has said about its puzzle |
//! | `arguments`, `give_way`, `after` | The puzzle's own arguments, and the flags beside them |
//! | `instance` | What files record of the puzzle: those arguments, and its inputs |
//! | `call`, `entry` | One run of a command, and one command in a plug-in's list |
//! | `erased`, `total`, `cluster` | A plug-in without its types; `--split`, `work` and `merge` |
//! | `view` | The server behind the command `view`, and its page |
//! | `commands` | One file a command |
//! | `program` | The top level of the command line |
//! | `builder` | [`Plugin`] |
//! | `run` | Its `main`, and its part in a program of several |
//!
//! To add a command, implement `PuzzleCommand` for its flags in a new file of `commands`, and
//! `offer` it in `Plugin::new`, or in the method that names the trait that it needs. To add a flag,
//! add a field: it reads as absent, or as its default, where it gave way to a puzzle's argument.

pub(crate) mod after;
mod arguments;
mod builder;
mod call;
pub(crate) mod cluster;
pub(crate) mod commands;
mod definition;
pub(crate) mod entry;
pub(crate) mod erased;
mod give_way;
pub(crate) mod instance;
#[cfg(feature = "view")]
mod numbered;
pub(crate) mod program;
mod run;
mod scores;
pub(crate) mod searches;
pub(crate) mod total;
#[cfg(feature = "view")]
mod view;
#[cfg(feature = "view")]
mod viewable;

pub use builder::{BuildError, Plugin};
