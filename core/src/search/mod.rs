//! The builder that every search starts from.
//!
//! A method asks for its [`mode`] in its own `where` clause, and not in that of its `impl`: only
//! then does the compiler print the trait's advice. `tests/advice.rs` checks what it prints.

// The bounds on threads are private, so that they are free to change; `mode` says what they ask.
#![expect(private_bounds)]

mod best;
mod breadth_first;
mod chance;
mod cheapest;
mod counting;
mod deepening;
mod distances;
mod graph;
mod iterator;
mod lockstep;
mod methods;
pub mod mode;
mod optimizer;
#[cfg(feature = "checkpoint")]
mod resume;
mod route_methods;
mod router;
mod stepped;
mod tally;
mod threads;
mod tree;
mod values;

use std::{convert::identity, marker::PhantomData, time::Duration};

use crate::control::{Cancel, Controls, Outcome, Parallel, Progress, Sequential, Stop};
use crate::depth_first::totals::Count;
use crate::problem::{Keyed, Masked, Packed, Problem, Undoable};
pub use iterator::Solutions;
use mode::{Distinct, Divisible, InOrder, InPlace, Lanes, Lockstep, OneThread, Plain};
pub use optimizer::{NotASolution, Optimizer};
pub use route_methods::RouteMethods;
pub use router::Router;
pub use stepped::Stepped;
pub use tally::Tally;

/// A search of a [`Problem`]: set its limits, choose how it runs, then ask one question.
///
/// The [crate's front page](crate#questions) lists the questions, and the traits that they need.
///
/// ```
/// use std::time::Duration;
/// use ransack::{Search, from_fn};
///
/// let countdown = from_fn(16, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
/// let outcome = Search::new(&countdown).time_limit(Duration::from_secs(60)).parallel().count();
/// assert_eq!(outcome.complete(), Ok(1 << 15));
/// ```
#[derive(Clone, Debug)]
#[must_use = "a search does nothing until it is asked a question, such as `count` or `first`"]
pub struct Search<'a, P, Threads = Sequential, Traversal = InOrder> {
    problem: P,
    controls: Controls<'a>,
    threads: Threads,
    traversal: PhantomData<Traversal>,
}

impl<'a, P: Problem> Search<'a, P> {
    /// A search of `problem`, which may be a reference, a `Box`, an `Rc` or an `Arc`.
    pub fn new(problem: P) -> Self {
        Search { problem, controls: Controls::new(), threads: Sequential, traversal: PhantomData }
    }
}

/// # How it runs
///
/// A search takes at most one of `distinct`, `in_place`, `lockstep` and `lanes`.
impl<'a, P: Problem, Threads, Traversal> Search<'a, P, Threads, Traversal> {
    /// Visits each state once, by its [key](Keyed), so that a depth-first search ends on a puzzle
    /// with cycles. Each solved state comes once, with the first path to it, seldom the shortest.
    ///
    /// Under a depth limit, it searches again below a state that it reaches by a shorter path than
    /// before.
    ///
    /// ```
    /// use ransack::{Search, from_fn};
    ///
    /// let clock = from_fn(0, |_| [4, 6], |hour, by| (hour + by) % 12, |_| true);
    /// assert_eq!(Search::new(clock).distinct().count().value, 6);
    /// ```
    pub fn distinct(self) -> Search<'a, P, Sequential, Distinct>
    where
        P: Keyed,
        Threads: OneThread,
        Traversal: Plain,
    {
        self.with_mode(|_| Sequential)
    }

    /// Searches by changing one state on each thread, and [undoing](Undoable) the change, in place
    /// of a copy for each move. The answers and checkpoints are the same.
    ///
    /// It offers `first`, `all`, `for_each`, `into_iter`, `unique`, `count`, `tally`, `fold`, `visit`,
    /// `best`, `branch_and_bound` and `first_with_restarts`, and their resumable and stepped forms;
    /// and after `route`, `ida_star` and `iterative_deepening`. A solution holds a clone of its state.
    ///
    /// ```
    /// use ransack::{Check, Moves, Problem, Search, Undoable};
    ///
    /// /// Seat `n` guests in a row, none on the seat of their own number.
    /// struct Seating(usize);
    ///
    /// impl Problem for Seating {
    ///     type State = Vec<usize>;
    ///     type Move = usize;
    ///     fn start(&self) -> Vec<usize> { Vec::new() }
    ///     fn moves(&self, row: &Vec<usize>, out: &mut impl Moves<usize>) {
    ///         out.extend((0..self.0).filter(|guest| *guest != row.len() && !row.contains(guest)))
    ///     }
    ///     fn apply(&self, row: &Vec<usize>, guest: &usize) -> Vec<usize> {
    ///         let mut row = row.clone();
    ///         self.make(&mut row, guest);
    ///         row
    ///     }
    ///     fn is_solution(&self, row: &Vec<usize>) -> bool { row.len() == self.0 }
    /// }
    ///
    /// impl Undoable for Seating {
    ///     fn make(&self, row: &mut Vec<usize>, &guest: &usize) { row.push(guest) }
    ///     fn undo(&self, row: &mut Vec<usize>, _: &usize) { row.pop(); }
    /// }
    ///
    /// Check::new(&Seating(5)).undo().run().assert_ok();
    /// assert_eq!(Search::new(Seating(7)).in_place().parallel().count().value, 1854);
    /// ```
    pub fn in_place(self) -> Search<'a, P, Threads, InPlace>
    where
        P: Undoable,
        Traversal: Plain,
    {
        self.with_mode(identity)
    }

    /// Searches many subtrees at once on each thread, which is faster than a recursion, but gives
    /// up move order and paths. It offers `count`, `tally`, `fold` and `visit`.
    ///
    /// It keeps no depths either: under a depth limit the plain recursion runs in its place. The
    /// recursion also runs in a build with debug assertions, where it is much the faster, unless the
    /// crate's feature `debug-lockstep` is on.
    ///
    /// ```
    /// use ransack::{Flow, Masked, Moves, Problem, Search, bits};
    ///
    /// /// Line up `n` people. The state is the set of those still waiting.
    /// struct Queue(u32);
    ///
    /// impl Problem for Queue {
    ///     type State = u16;
    ///     type Move = u32;
    ///     fn start(&self) -> u16 { (1 << self.0) - 1 }
    ///     fn moves(&self, waiting: &u16, out: &mut impl Moves<u32>) { out.extend(bits(*waiting)) }
    ///     fn apply(&self, waiting: &u16, person: &u32) -> u16 { waiting ^ 1 << person }
    ///     fn is_solution(&self, waiting: &u16) -> bool { *waiting == 0 }
    /// }
    ///
    /// impl Masked for Queue {
    ///     type Mask = u16;
    ///     fn mask(&self, waiting: &u16) -> u16 { *waiting }
    ///     fn move_at(&self, _: &u16, bit: u32) -> u32 { bit }
    /// }
    ///
    /// assert_eq!(Search::new(Queue(7)).lockstep().count().value, 5040);
    /// assert_eq!(Search::new(Queue(7)).lockstep().fold(0, |sum, _| sum + 2).value, 10_080);
    ///
    /// // A visitor prunes: person 0 may not be last.
    /// let prune = |&waiting: &u16, _| if waiting == 1 { Flow::Skip } else { Flow::Continue };
    /// assert_eq!(Search::new(Queue(7)).lockstep().visit(prune).stats.solutions, 5040 - 720);
    /// ```
    pub fn lockstep(self) -> Search<'a, P, Threads, Lockstep>
    where
        P: Masked,
        Traversal: Plain,
    {
        self.with_mode(identity)
    }

    /// As [`lockstep`](Self::lockstep), with the states [packed](Packed) into vector lanes, so that
    /// the puzzle's own code runs on eight at a time. The answers are the same.
    ///
    /// ```
    /// use ransack::{Masked, Moves, Packed, Problem, Search, bits};
    ///
    /// /// Seat `n` guests in a row, none on the seat of their own number.
    /// struct Seating(u32);
    ///
    /// #[derive(Clone)]
    /// struct Row { waiting: u32, next_seat: u32 }
    ///
    /// impl Problem for Seating {
    ///     type State = Row;
    ///     type Move = u32;
    ///     fn start(&self) -> Row { Row { waiting: (1 << self.0) - 1, next_seat: 1 } }
    ///     fn moves(&self, row: &Row, out: &mut impl Moves<u32>) { out.extend(bits(self.mask(row))) }
    ///     fn apply(&self, row: &Row, guest: &u32) -> Row {
    ///         Row { waiting: row.waiting ^ 1 << guest, next_seat: row.next_seat << 1 }
    ///     }
    ///     fn is_solution(&self, row: &Row) -> bool { row.waiting == 0 }
    /// }
    ///
    /// impl Masked for Seating {
    ///     type Mask = u32;
    ///     fn mask(&self, row: &Row) -> u32 { row.waiting & !row.next_seat }
    ///     fn move_at(&self, _: &Row, bit: u32) -> u32 { bit }
    /// }
    ///
    /// impl Packed<2> for Seating {
    ///     fn pack(&self, row: &Row) -> [u32; 2] { [row.waiting, row.next_seat] }
    ///     fn unpack(&self, [waiting, next_seat]: [u32; 2]) -> Row { Row { waiting, next_seat } }
    /// }
    ///
    /// assert_eq!(Search::new(Seating(8)).lanes().count().value, 14_833);
    /// ```
    pub fn lanes<const N: usize>(self) -> Search<'a, P, Threads, Lockstep<Lanes<N>>>
    where
        P: Packed<N>,
        Traversal: Plain,
    {
        self.with_mode(identity)
    }

    fn with_mode<T, O>(self, threads: impl FnOnce(Threads) -> T) -> Search<'a, P, T, O> {
        let Search { problem, controls, .. } = self;
        Search { problem, controls, threads: threads(self.threads), traversal: PhantomData }
    }
}

impl<'a, P: Problem, Traversal> Search<'a, P, Sequential, Traversal> {
    /// Runs in the current rayon pool: the global one, or the one whose `install` this is called
    /// in. A finished search gives the same answer on any number of threads.
    ///
    /// A panic in the puzzle stops the other threads and reaches the caller.
    ///
    /// These are sequential only, and cannot follow `parallel`: `distinct`, `count_memoized`,
    /// `evaluate`, `sample`, `bidirectional`, `a_star`, `a_star_ranked`, `for_each_cost`,
    /// `cost_table`, `into_iter` and the stepped searches.
    pub fn parallel(self) -> Search<'a, P, Parallel, Traversal>
    where
        P: Problem<State: Send + Sync, Move: Send + Sync> + Sync,
        Traversal: Divisible,
    {
        self.with_mode(|_| Parallel)
    }
}

/// # Limits, cancelling and progress
impl<'a, P, Threads, Traversal> Search<'a, P, Threads, Traversal> {
    /// Replaces all the limits, the cancel handle and the progress callback.
    pub fn controls(self, controls: Controls<'a>) -> Self {
        Search { controls, ..self }
    }

    /// See [`Controls::time_limit`].
    pub fn time_limit(self, limit: Duration) -> Self {
        Search { controls: self.controls.time_limit(limit), ..self }
    }

    /// See [`Controls::node_limit`].
    pub fn node_limit(self, limit: u64) -> Self {
        Search { controls: self.controls.node_limit(limit), ..self }
    }

    /// See [`Controls::depth_limit`].
    pub fn depth_limit(self, limit: usize) -> Self {
        Search { controls: self.controls.depth_limit(limit), ..self }
    }

    /// See [`Controls::solution_limit`].
    pub fn solution_limit(self, limit: u64) -> Self {
        Search { controls: self.controls.solution_limit(limit), ..self }
    }

    /// See [`Controls::memory_limit`].
    pub fn memory_limit(self, bytes: u64) -> Self {
        Search { controls: self.controls.memory_limit(bytes), ..self }
    }

    /// See [`Controls::cancel_on`].
    pub fn cancel_on(self, handle: &Cancel) -> Self {
        Search { controls: self.controls.cancel_on(handle), ..self }
    }

    /// See [`Controls::on_progress`].
    pub fn on_progress(
        self,
        interval: Duration,
        report: impl FnMut(&Progress) + Send + 'a,
    ) -> Self {
        Search { controls: self.controls.on_progress(interval, report), ..self }
    }
}

/// A search without its puzzle, so that an observer can borrow that.
struct Run<'a, Threads, Traversal> {
    controls: Controls<'a>,
    threads: Threads,
    traversal: PhantomData<Traversal>,
}

impl<'a, P, Threads, Traversal> Search<'a, P, Threads, Traversal> {
    #[inline]
    fn into_run(self) -> (P, Run<'a, Threads, Traversal>) {
        let Search { problem, controls, threads, traversal } = self;
        (problem, Run { controls, threads, traversal })
    }
}

#[inline]
fn counted(Outcome { value, stop, stats }: Outcome<Count>) -> Outcome<u64> {
    match value.total(stats.solutions) {
        Some(count) => Outcome::new(count, stop, stats),
        None => Outcome::new(u64::MAX, Stop::Overflow, stats),
    }
}
