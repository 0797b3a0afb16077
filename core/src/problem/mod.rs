//! What a puzzle is: its traits, and the paths and solutions that are made of its moves.

mod after;
mod basic;
mod cost;
mod cursor;
mod doc_puzzles;
mod from_fn;
mod keyed;
mod mask;
mod masked;
mod objective;
mod path;
mod random;
mod replay;
mod route;
mod shuffled;
mod solution;
mod tallied;
mod undoable;
mod unit_costs;
mod weighted;

pub use {after::*, basic::*, cost::*, from_fn::*, mask::*, route::*, shuffled::*, solution::*};
pub(crate) use {cursor::*, doc_puzzles::*, path::*, random::*, replay::*, unit_costs::*};
pub use {keyed::*, masked::*, objective::*, tallied::*, undoable::*, weighted::*};
