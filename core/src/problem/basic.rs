//! The trait that describes a puzzle.

/// A puzzle: where it starts, which moves each state allows, and which states solve it.
///
/// The problem is read-only and may borrow. States are values, so there is no undo to get wrong,
/// and any subtree can go to another thread. Small states that own no heap memory are fastest.
///
/// ```
/// use ransack::{Moves, Problem, Search};
///
/// /// Climb a staircase one or two steps at a time.
/// struct Stairs(u32);
///
/// impl Problem for Stairs {
///     type State = u32;
///     type Move = u32;
///
///     fn start(&self) -> u32 {
///         0
///     }
///     fn moves(&self, step: &u32, out: &mut impl Moves<u32>) {
///         out.extend((1..=2).filter(|stride| step + stride <= self.0));
///     }
///     fn apply(&self, step: &u32, stride: &u32) -> u32 {
///         step + stride
///     }
///     fn is_solution(&self, step: &u32) -> bool {
///         *step == self.0
///     }
/// }
///
/// assert_eq!(Search::new(Stairs(10)).count().value, 89);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not describe a puzzle",
    note = "implement `ransack::Problem` for it, or make a problem of closures with `ransack::from_fn`"
)]
pub trait Problem {
    /// A position in the puzzle.
    type State: Clone;
    /// A step from one state to the next.
    type Move: Clone;

    /// The state that every search starts from.
    fn start(&self) -> Self::State;

    /// Pushes the legal moves of `state`, of which there must be finitely many.
    ///
    /// The order of the pushes is the *move order*, which decides what "first" means. It must be
    /// the same on every call and in every process, so do not take it from a `HashMap`.
    ///
    /// A push may search the move's whole subtree before it returns, so hold no lock or
    /// `RefCell` borrow while you push.
    fn moves(&self, state: &Self::State, out: &mut impl Moves<Self::Move>);

    /// The state that `mv`, one of the moves of `state`, leads to.
    fn apply(&self, state: &Self::State, mv: &Self::Move) -> Self::State;

    /// Whether `state` solves the puzzle.
    ///
    /// The start can be a solution, and **the search goes on below a solution**: CAT, then CATS.
    /// Where that would count one answer twice, give a solved state no moves, or call a state a
    /// solution only once every choice is made.
    fn is_solution(&self, state: &Self::State) -> bool;

    /// The bytes that `state` owns on the heap, which memory limits cannot otherwise see.
    fn heap_size(&self, state: &Self::State) -> usize {
        let _ = state;
        0
    }

    /// How many states `state` stands for, where the puzzle lists only one of each set of mirror
    /// images. A solution of multiplicity 2 counts twice in counts, tallies, estimates and samples,
    /// and any such state counts twice in `explore`. Every other search, and the statistics, count
    /// it once.
    ///
    /// ```
    /// use ransack::{Check, Moves, Problem, Search};
    ///
    /// /// Toss a coin four times. With `halved`, the first toss is always heads.
    /// struct Tosses { halved: bool }
    ///
    /// impl Problem for Tosses {
    ///     type State = u32;
    ///     type Move = bool;
    ///     fn start(&self) -> u32 { 0 }
    ///     fn moves(&self, &made: &u32, out: &mut impl Moves<bool>) {
    ///         out.extend((made < 4).then_some(true));
    ///         out.extend((made < 4 && !(self.halved && made == 0)).then_some(false));
    ///     }
    ///     fn apply(&self, made: &u32, _: &bool) -> u32 { made + 1 }
    ///     fn is_solution(&self, &made: &u32) -> bool { made == 4 }
    ///     fn multiplicity(&self, _: &u32) -> u64 { if self.halved { 2 } else { 1 } }
    /// }
    ///
    /// let outcome = Search::new(Tosses { halved: true }).count();
    /// assert_eq!((outcome.value, outcome.stats.solutions), (16, 8));
    /// Check::new(&Tosses { halved: true }).counts_like(&Tosses { halved: false }).run().assert_ok();
    /// ```
    #[inline(always)]
    fn multiplicity(&self, state: &Self::State) -> u64 {
        let _ = state;
        1
    }
}

/// Where [`Problem::moves`] puts its moves. Only the engine implements it; to call `moves`
/// yourself, use [`moves_of`] or [`sink`].
pub trait Moves<M>: sealed::Sink {
    /// Offers one move.
    fn push(&mut self, mv: M);

    /// Offers each of `moves`, in order.
    #[inline(always)]
    fn extend(&mut self, moves: impl IntoIterator<Item = M>) {
        for mv in moves {
            self.push(mv);
        }
    }
}

pub(crate) mod sealed {
    pub trait Sink {}
}

struct EachMove<F>(F);

impl<F> sealed::Sink for EachMove<F> {}

impl<M, F: FnMut(M)> Moves<M> for EachMove<F> {
    #[inline(always)]
    fn push(&mut self, mv: M) {
        (self.0)(mv);
    }
}

/// A [`Moves`] that hands each move to `receive`, as for a puzzle that filters another's moves.
///
/// ```
/// use ransack::{Problem, from_fn, sink};
///
/// let countdown = from_fn(4, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
/// let mut sum = 0;
/// countdown.moves(&4, &mut sink(|lower| sum += lower));
/// assert_eq!(sum, 6);
/// ```
#[inline(always)]
pub fn sink<M>(receive: impl FnMut(M)) -> impl Moves<M> {
    EachMove(receive)
}

/// The moves of `state`, in move order.
///
/// ```
/// use ransack::{from_fn, moves_of};
///
/// let countdown = from_fn(4, |&n| 0..n, |_, &lower| lower, |&n| n == 0);
/// assert_eq!(moves_of(&countdown, &3), [0, 1, 2]);
/// ```
pub fn moves_of<P: Problem + ?Sized>(problem: &P, state: &P::State) -> Vec<P::Move> {
    let mut moves = Vec::new();
    problem.moves(state, &mut sink(|mv| moves.push(mv)));
    moves
}

pub(crate) fn has_moves<P: Problem + ?Sized>(problem: &P, state: &P::State) -> bool {
    let mut any = false;
    problem.moves(state, &mut sink(|_| any = true));
    any
}

/// Implements a puzzle trait, with its `[size]`, `<types>` and methods, for pointers to a `P` that has it.
macro_rules! forward_to_pointee {
    ($name:ident $([$size:ident])? $(<$($types:ident),*>)? { $($methods:tt)* }) => {
        forward_to_pointee!(&P: $name ($($size)?) [$($($types)*)?] $($methods)*);
        forward_to_pointee!(Box<P>: $name ($($size)?) [$($($types)*)?] $($methods)*);
        forward_to_pointee!(std::rc::Rc<P>: $name ($($size)?) [$($($types)*)?] $($methods)*);
        forward_to_pointee!(std::sync::Arc<P>: $name ($($size)?) [$($($types)*)?] $($methods)*);
    };
    ($pointer:ty: $name:ident ($($size:ident)?) [$($types:ident)*]
     $(fn $method:ident(&self $(, $argument:ident: $kind:ty)*) $(-> $result:ty)?;)*) => {
        impl<P: $name $(<$size>)? + ?Sized $(, const $size: usize)?> $name $(<$size>)? for $pointer {
            $(type $types = P::$types;)*
            $(#[inline(always)]
            fn $method(&self $(, $argument: $kind)*) $(-> $result)? {
                P::$method(self $(, $argument)*)
            })*
        }
    };
}
pub(crate) use forward_to_pointee;

forward_to_pointee!(
    Problem < State,
    Move > {
        fn start(&self) -> P::State;
        fn moves(&self, state: &P::State, out: &mut impl Moves<P::Move>);
        fn apply(&self, state: &P::State, mv: &P::Move) -> P::State;
        fn is_solution(&self, state: &P::State) -> bool;
        fn heap_size(&self, state: &P::State) -> usize;
        fn multiplicity(&self, state: &P::State) -> u64;
    }
);
