//! Describe a puzzle once; count it, or find its first, shortest or best solution, on every core.
//!
//! A puzzle is a [`Problem`]. A [`Search`] of it answers one question with an [`Outcome`]: the value
//! so far, why the search stopped, and the work done.
//!
//! ```
//! use ransack::{Keyed, Moves, Problem, Search};
//!
//! /// Measure 4 litres with a jug of 3 and a jug of 5.
//! struct Jugs;
//!
//! const SIZES: [u32; 2] = [3, 5];
//!
//! #[derive(Clone, Copy, Debug, PartialEq)]
//! enum Step { Fill(usize), Empty(usize), Pour(usize) }
//!
//! impl Problem for Jugs {
//!     type State = [u32; 2];
//!     type Move = Step;
//!
//!     fn start(&self) -> [u32; 2] {
//!         [0, 0]
//!     }
//!     fn moves(&self, _: &[u32; 2], out: &mut impl Moves<Step>) {
//!         for jug in 0..2 {
//!             out.extend([Step::Fill(jug), Step::Empty(jug), Step::Pour(jug)]);
//!         }
//!     }
//!     fn apply(&self, litres: &[u32; 2], step: &Step) -> [u32; 2] {
//!         let mut litres = *litres;
//!         match *step {
//!             Step::Fill(jug) => litres[jug] = SIZES[jug],
//!             Step::Empty(jug) => litres[jug] = 0,
//!             Step::Pour(jug) => {
//!                 let poured = litres[jug].min(SIZES[1 - jug] - litres[1 - jug]);
//!                 litres[jug] -= poured;
//!                 litres[1 - jug] += poured;
//!             }
//!         }
//!         litres
//!     }
//!     fn is_solution(&self, litres: &[u32; 2]) -> bool {
//!         litres.contains(&4)
//!     }
//! }
//!
//! // Steps can be undone, so the engine needs a key to recognise states by.
//! impl Keyed for Jugs {
//!     type Key = [u32; 2];
//!
//!     fn key(&self, litres: &[u32; 2]) -> [u32; 2] {
//!         *litres
//!     }
//! }
//!
//! let solution = Search::new(Jugs).shortest().complete()?.expect("it can be done");
//! assert_eq!((solution.moves.len(), solution.moves[0]), (6, Step::Fill(1)));
//! # Ok::<(), ransack::Stop>(())
//! ```
//!
//! # Questions
//!
//! | Question | Methods of [`Search`] | Needs |
//! |---|---|---|
//! | Some or all solutions | [`first`](Search::first), [`all`](Search::all), [`for_each`](Search::for_each), [`into_iter`](Solutions) | |
//! | Whether there is exactly one | [`unique`](Search::unique) | |
//! | How many, or a summary | [`count`](Search::count), [`fold`](Search::fold), [`visit`](Search::visit) | |
//! | How many of each kind | [`tally`](Search::tally) | [`Tallied`] |
//! | The same, faster | after [`lockstep`](Search::lockstep), or faster still [`lanes`](Search::lanes) | [`Masked`], [`Packed`] |
//! | The same, where states are large | after [`in_place`](Search::in_place) | [`Undoable`] |
//! | The same, each state once | after [`distinct`](Search::distinct) | [`Keyed`] |
//! | How many, where paths meet again | [`count_by_layers`](Search::count_by_layers), [`count_memoized`](Search::count_memoized) | [`Keyed`] |
//! | A best total, an expectation or a game's winner, where paths meet again | [`evaluate`](Search::evaluate) | [`Keyed`] |
//! | Fewest moves; states by distance | [`shortest`](Search::shortest), [`explore`](Search::explore) | [`Keyed`] |
//! | The same, with a bitmap | [`shortest_ranked`](Search::shortest_ranked), [`explore_ranked`](Search::explore_ranked) | [`Ranked`] |
//! | Fewest moves, from both ends | [`bidirectional`](Search::bidirectional) | [`Reversible`] |
//! | Fewest moves, without memory | [`iterative_deepening`](Search::iterative_deepening) | |
//! | Least cost | [`a_star`](Search::a_star), [`ida_star`](Search::ida_star) | [`Weighted`] |
//! | The same, with an array | [`a_star_ranked`](Search::a_star_ranked) | [`Weighted`], [`Ranked`] |
//! | Least cost or fewest moves, with a bound, a table or a limit; nearly least, sooner | [`route`](Search::route), and then a [`Router`] | As its method |
//! | Every solution of least cost | [`all_cheapest`](Router::all_cheapest) | [`Weighted`], [`Keyed`] |
//! | Every solution of fewest moves | [`all_shortest`](Search::all_shortest) | [`Keyed`] |
//! | Each state's distance | [`for_each_distance`](Search::for_each_distance), [`distance_table`](Search::distance_table) | [`Keyed`], [`Ranked`] |
//! | Each state's least cost | [`for_each_cost`](Search::for_each_cost), [`cost_table`](Search::cost_table) | The same, and [`Weighted`] |
//! | Best score | [`best`](Search::best) | [`Objective`] |
//! | The same, with a bound, or from a known solution | [`beam`](Search::beam), [`branch_and_bound`](Search::branch_and_bound) | [`Objective`]; [`Dominance`] helps |
//! | A good score, by small changes | [`local_search`](Search::local_search) | [`Objective`], [`Keyed`] |
//! | A random solution | [`first_with_restarts`](Search::first_with_restarts), or any search of a [`Shuffled`] puzzle | |
//! | The same, exactly uniform | [`sample`](Search::sample) | [`Keyed`] |
//! | Any of these, from a later state | any search of an [`After`] puzzle | |
//! | How large is the tree | [`estimate`](Search::estimate) | |
//! | What does it look like | [`tree_graph`](Search::tree_graph), [`state_graph`](Search::state_graph), [`dot`] | |
//!
//! Most can follow [`parallel`](Search::parallel), and then give the same answer. All obey the same
//! [`Controls`]. [`Check`] tests that a puzzle keeps its traits' contracts, and [`GraphProblem`]
//! makes a puzzle of a petgraph graph. The `checkpoint` feature adds the module `store`, for
//! searches that survive a restart or spread over a cluster. A [`Stepped`] search runs between the
//! frames of a game.

// Each family imports only from those above it; `tests/layers.rs` holds them to that.
mod problem;

mod control;

mod seen;

mod best_first;
mod breadth_first;
mod depth_first;
mod dynamic;

mod optimize;

mod check;
mod graph;
#[cfg(feature = "checkpoint")]
pub mod store;

mod search;

pub use best_first::all_cheapest::CheapestPaths;
pub use breadth_first::{all_shortest::ShortestPaths, distance_table::Distance};
pub use check::{Check, Finding, FindingKind, Report};
pub use control::{Cancel, Controls, Outcome, Progress, Reply, Stats, Stop, cpu::uses_avx2};
pub use control::{Flow, Fork, Node, StateVisitor, StepLimit, Visitor};
pub use depth_first::estimate::Estimate;
pub use dynamic::{counting::CountError, values::Children, values::Values};
pub use graph::{GraphProblem, dot, write_dot};
pub use optimize::bounds::Best;
pub use problem::{After, NoSuchMove};
pub use problem::{Bits, Cost, Mask, Moves, Problem, bits, moves_of, sink};
pub use problem::{
    Dominance, Goal, Keyed, Masked, Objective, Packed, Ranked, Reversible, Weighted,
};
pub use problem::{FromFn, from_fn, from_successors};
pub use problem::{Route, Scored, ScoredOf, Shuffled, Solution, SolutionOf, Undoable};
pub use problem::{Tallied, Uniqueness};
pub use search::{NotASolution, Optimizer, Search, Solutions, Stepped, mode};
pub use search::{RouteMethods, Router, Tally};
pub use {num_bigint, num_traits, petgraph, rayon};
