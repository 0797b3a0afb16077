//! Any puzzle, from the state that some moves lead to.

use std::fmt;

use super::{Dominance, Goal, Keyed, Masked, Moves, Objective, Problem, Ranked, Reversible};
use super::{Packed, Tallied, Undoable, Weighted, moves_of, replay};

/// The puzzle `P` after some moves: its [`start`](Problem::start) is the state that they lead to.
///
/// It has every opt-in trait that `P` has. A search of it counts moves, depths and costs from that
/// state, so a whole solution is [`moves_made`](After::moves_made) and then the moves found. Its
/// checkpoints and jobs are not those of `P`: put the path in their identity.
///
/// ```
/// use ransack::{After, Problem, Search, from_fn};
///
/// let countdown = from_fn(9, |&n| 1..=n, |n, step| n - step, |&n| n == 0);
/// let rest = After::new(&countdown, &[3, 1])?;
/// assert_eq!((rest.moves_made(), rest.start()), (&[4, 2][..], 3));
/// assert_eq!(Search::new(&rest).count().value, 4);
/// assert!(After::new(&countdown, &[3, 5]).is_err());
/// # Ok::<(), ransack::NoSuchMove>(())
/// ```
#[derive(Clone)]
pub struct After<P: Problem> {
    problem: P,
    start: P::State,
    moves_made: Vec<P::Move>,
}

/// The path given to [`After::new`] names a move that the puzzle does not offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no move with index {index} at depth {depth}, where {}", choices(*.offered))]
#[non_exhaustive]
pub struct NoSuchMove {
    /// How many moves of the path could be made.
    pub depth: usize,
    /// The next index of the path.
    pub index: usize,
    /// How many moves the state there has.
    pub offered: usize,
}

fn choices(offered: usize) -> String {
    match offered {
        0 => "the state has no moves".into(),
        1 => "the only index is 0".into(),
        _ => format!("the indices are 0 to {}", offered - 1),
    }
}

impl<P: Problem> After<P> {
    /// `problem`, which may be a reference, after `path`: each move's index in move order, from 0.
    ///
    /// # Errors
    /// At the first index that is past its state's moves.
    pub fn new(problem: P, path: &[usize]) -> Result<Self, NoSuchMove> {
        let mut moves_made = Vec::new();
        let record = |_, mv| moves_made.push(mv);
        match replay(&problem, problem.start(), path.iter().copied(), record) {
            Ok(start) => Ok(After { problem, start, moves_made }),
            Err(stuck) => {
                let (depth, offered) = (moves_made.len(), moves_of(&problem, &stuck).len());
                Err(NoSuchMove { depth, index: path[depth], offered })
            }
        }
    }

    /// The moves that the path stands for.
    pub fn moves_made(&self) -> &[P::Move] {
        &self.moves_made
    }

    /// The puzzle from its own start.
    pub fn get_ref(&self) -> &P {
        &self.problem
    }
}

impl<P: Problem> fmt::Debug for After<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("After").field("depth", &self.moves_made.len()).finish_non_exhaustive()
    }
}

/// Writes methods that call those of the wrapped puzzle.
macro_rules! forward {
    ($(fn $method:ident(&self $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)*) => {$(
        #[inline(always)]
        fn $method(&self $(, $argument: $kind)*) $(-> $result)? {
            self.problem.$method($($argument),*)
        }
    )*};
}

#[warn(clippy::missing_trait_methods)]
impl<P: Problem> Problem for After<P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> P::State {
        self.start.clone()
    }
    forward! {
        fn moves(&self, state: &P::State, out: &mut impl Moves<P::Move>);
        fn apply(&self, state: &P::State, mv: &P::Move) -> P::State;
        fn is_solution(&self, state: &P::State) -> bool;
        fn heap_size(&self, state: &P::State) -> usize;
        fn multiplicity(&self, state: &P::State) -> u64;
    }
}

// Only the start of `P` may lack a mask and a packing. That state is either this puzzle's start,
// which is exempt too, or is never reached.
impl<P: Masked> Masked for After<P> {
    type Mask = P::Mask;

    forward! {
        fn mask(&self, state: &P::State) -> P::Mask;
        fn move_at(&self, state: &P::State, bit: u32) -> P::Move;
    }
}

impl<P: Packed<N>, const N: usize> Packed<N> for After<P> {
    forward! {
        fn pack(&self, state: &P::State) -> [u32; N];
        fn unpack(&self, words: [u32; N]) -> P::State;
    }
}

impl<P: Undoable> Undoable for After<P> {
    forward! {
        fn make(&self, state: &mut P::State, mv: &P::Move);
        fn undo(&self, state: &mut P::State, mv: &P::Move);
    }
}

impl<P: Keyed> Keyed for After<P> {
    type Key = P::Key;

    forward! { fn key(&self, state: &P::State) -> P::Key; }
}

impl<P: Ranked> Ranked for After<P> {
    forward! {
        fn rank_count(&self) -> u64;
        fn rank(&self, state: &P::State) -> u64;
    }
}

impl<P: Reversible> Reversible for After<P> {
    forward! {
        fn goals(&self, out: &mut impl Moves<P::State>);
        fn predecessors(&self, state: &P::State, out: &mut impl Moves<P::State>);
    }
}

impl<P: Tallied> Tallied for After<P> {
    type Bucket = P::Bucket;

    forward! { fn bucket(&self, state: &P::State) -> P::Bucket; }
}

impl<P: Weighted> Weighted for After<P> {
    type Cost = P::Cost;

    forward! {
        fn cost(&self, state: &P::State, mv: &P::Move) -> P::Cost;
        fn heuristic(&self, state: &P::State) -> P::Cost;
    }
}

impl<P: Objective> Objective for After<P> {
    type Score = P::Score;

    forward! {
        fn goal(&self) -> Goal;
        fn score(&self, state: &P::State) -> P::Score;
        fn bound(&self, state: &P::State) -> Option<P::Score>;
        fn guide(&self, state: &P::State) -> f64;
        fn prepare_bounds(&self, state: &P::State) -> bool;
    }
}

impl<P: Dominance> Dominance for After<P> {
    type Group = P::Group;

    forward! {
        fn group(&self, state: &P::State) -> P::Group;
        fn dominates(&self, a: &P::State, b: &P::State) -> bool;
    }
}
