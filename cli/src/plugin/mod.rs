//! The plug-in layer: from a `Problem` to a program.
//!
//! An author's crate compiles only `builder` and `typed`. They hand the puzzle to the rest as a
//! `dyn AnyPuzzle`, so the commands are compiled once, here. Keep it so: a generic line is compiled
//! again at each of the author's rebuilds.
//!
//! | Module | Job |
//! |---|---|
//! | `puzzle` | A puzzle without its types: what a command may ask of it |
//! | `arguments`, `give_way`, `after` | The puzzle's own arguments, and the flags beside them |
//! | `definition`, `entry`, `call` | What a plug-in has said of itself; one of its commands; one run of that |
//! | `instance` | What files record of the puzzle: its arguments, and its inputs |
//! | `erased`, `total`, `cluster` | A plug-in without its types; `--split`, `work` and `merge` |
//! | `view` | The server behind the command `view`, and its page |
//! | `commands` | One file a command |
//! | `program`, `run` | The top level of the command line, and a plug-in's part in it |
//! | `typed` | The traits of `puzzle`, implemented for the author's types |
//! | `builder` | [`Plugin`] |
//!
//! To add a command, implement `PuzzleCommand` for its flags in a new file of `commands`, and list
//! it in `commands::offered`. To add a flag, add a field: it reads as absent, or as its default,
//! where it gave way to a puzzle's argument.

pub(crate) mod after;
pub(crate) mod arguments;
mod builder;
mod call;
pub(crate) mod cluster;
pub(crate) mod commands;
mod definition;
pub(crate) mod entry;
pub(crate) mod erased;
mod give_way;
pub(crate) mod instance;
pub(crate) mod program;
// Parts of these two serve only the viewer.
#[cfg_attr(not(feature = "view"), allow(dead_code))]
mod puzzle;
mod run;
pub(crate) mod total;
#[cfg_attr(not(feature = "view"), allow(dead_code))]
pub(crate) mod typed;
#[cfg(feature = "view")]
mod view;

pub use builder::{BuildError, Plugin};
pub use commands::method::CountMethod;
