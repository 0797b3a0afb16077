//! Describe a puzzle once; count it, or find its first, shortest or best solution.

mod abilities;
mod check;
mod controls;
mod cost;
mod engine;
mod from_fn;
mod graph;
mod mask;
pub mod mode;
mod monitor;
mod outcome;
mod problem;
mod search;
#[cfg(feature = "checkpoint")]
pub mod store;
mod strategy;
mod visitor;

pub use abilities::{Goal, Keyed, Masked, Objective, Ranked, Reversible, Weighted};
pub use check::{Check, Finding, FindingKind, Report};
pub use controls::{Cancel, Controls, Progress};
pub use cost::Cost;
pub use engine::cpu::uses_avx2;
pub use from_fn::{FromFn, from_fn};
pub use graph::{GraphProblem, dot};
pub use mask::{Bits, Mask, bits};
pub use outcome::{BestOf, CheapestOf, Outcome, Scored, Solution, SolutionOf, Stats, Stop};
pub use petgraph;
pub use problem::{Moves, Problem};
pub use rayon;
pub use search::Search;
pub use strategy::estimate::Estimate;
pub use strategy::memoized::CountError;
pub use strategy::stream::Solutions;
pub use visitor::{Flow, Fork, Node, StateVisitor, Visitor};
