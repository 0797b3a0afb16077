//! The exhaustive search for the best board, by Dan Vanderkam's method.
//!
//! | Module | Job |
//! |---|---|
//! | `classes` | Groups of letters, and classes of boards |
//! | `listing` | The ways to lay a word on a class |
//! | `tree` | Those as a tree of sums and maxima, which bounds the class |
//! | `memory` | How large a tree may be |
//! | `bounds` | A class's trees, built or derived a slice at a time |
//!
//! Moves never depend on the trees. So replaying a path builds nothing, and a file may be resumed
//! with any memory and threads.

mod bounds;
mod classes;
mod listing;
mod memory;
mod tree;

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use ransack::mode::BranchAndBound;
use ransack::{Controls, Goal, Moves, Objective, Optimizer, Problem, Search};

use super::{BoardSpace, SpaceError, climb};
use crate::boggle::Board;
use bounds::{Bounds, Shared};
use classes::{Class, Classes};
use listing::Lexicon;
use memory::Memory;

/// The patience of the climb that gives a proof its first score to beat.
const FIRST_CLIMBS: u64 = 14;

/// Every board of a [`BoardSpace`], as a [`Problem`] with tight bounds. The method is Dan
/// Vanderkam's, from his proof of the best 4×4 board.
///
/// The first move picks a *class*, which gives each cell a group of letters. Each later move fixes
/// one cell's letter. The solutions are the boards, one for each set of turns and mirror images.
///
/// ```
/// use ransack::Controls;
/// use ransack_puzzles::boggle::{BoardSpace, Dictionary, Rules};
///
/// let dictionary = Dictionary::new(&"act\ncat\ncats\nscat\ndog\ngod\n".parse()?);
/// let proof = BoardSpace::new(2, 2, &dictionary, &Rules::default())?.proof()?;
///
/// let best = proof.for_best(1, Controls::new()).best().complete()?.solution.unwrap();
/// assert_eq!((proof.board(&best.state).unwrap().tiles().len(), best.score), (4, 4));
///
/// // Any of three letters may be across from the A.
/// assert_eq!(proof.for_at_least(4, Controls::new()).best().complete()?.all.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Proof<'a> {
    space: BoardSpace<'a>,
    classes: Classes,
    shared: Shared,
    /// The score that is asked for, or else the best so far. It only tells when merges pay.
    target: AtomicU64,
    has_rising_target: AtomicBool,
}

/// A state of a [`Proof`]: a class of boards, with the letters of some cells fixed.
#[derive(Clone)]
pub struct PartialBoard {
    /// `None` at the start.
    class: Option<Class>,
    bound: Option<u32>,
    parent: Option<Arc<Bounds>>,
    /// Most states are pruned at once, and never need it.
    own: OnceLock<Arc<Bounds>>,
}

type ProofSearch<'c, 'p, 'a> = Optimizer<'c, &'p Proof<'a>, BranchAndBound>;

impl<'a> Proof<'a> {
    /// The most cells that its boards may have.
    pub const MAX_CELLS: usize = 16;

    pub(super) fn new(space: BoardSpace<'a>) -> Result<Self, SpaceError> {
        if space.grid.cells() > Self::MAX_CELLS {
            return Err(SpaceError::ProofSize);
        } else if space.rules.allows_reuse() {
            return Err(SpaceError::Reuse);
        }
        let classes = Classes::new(&space)?;
        let shared = Shared { lexicon: Lexicon::new(&space, &classes)?, memory: Memory::default() };
        shared.memory.set_limit(Controls::DEFAULT_MEMORY_LIMIT);
        Ok(Proof { space, classes, shared, target: 0.into(), has_rising_target: true.into() })
    }

    /// The search for the best board, in the current rayon pool, with no board to start from: for
    /// jobs, which bring their own.
    ///
    /// Seven eighths of the memory limit go to the bounds. A class that needs more than a thread's
    /// share of that is split further, which is slower.
    pub fn optimizer<'c>(&self, controls: Controls<'c>) -> ProofSearch<'c, '_, 'a> {
        let memory = controls.memory_budget();
        self.shared.memory.set_limit(memory / 8 * 7);
        self.has_rising_target.store(true, Relaxed);
        Search::new(self).controls(controls.memory_limit(memory / 8)).parallel().branch_and_bound()
    }

    /// As [`optimizer`](Self::optimizer), from the board of a short climb, which is made now. The
    /// `seed` changes only the time that the proof takes.
    pub fn for_best<'c>(&self, seed: u64, controls: Controls<'c>) -> ProofSearch<'c, '_, 'a> {
        let climbed = climb::run(&self.space, seed, FIRST_CLIMBS, controls.clone(), drop);
        let board = self.classes.representative(self.classes.of_board(&climbed.value.0));
        let class = self.classes.all.iter().position(|&groups| groups == board.groups);
        let labels = (0..board.fixed).map(|cell| board.labels.get(cell));
        let moves = Vec::from_iter(class.into_iter().chain(labels));
        // Only its time is charged, so that a resumed proof has all its nodes to go on with.
        let mut spent = ransack::Stats::default();
        spent.elapsed = climbed.stats.elapsed;
        self.optimizer(controls.after(&spent)).start_from(&moves).expect("they lead to a board")
    }

    /// As [`optimizer`](Self::optimizer), for every board of `score` or more.
    pub fn for_at_least<'c>(&self, score: u64, controls: Controls<'c>) -> ProofSearch<'c, '_, 'a> {
        let optimizer = self.optimizer(controls).at_least(score);
        self.has_rising_target.store(false, Relaxed);
        self.target.store(score, Relaxed);
        optimizer
    }

    /// The board of a state whose cells are all fixed, as the first of its turns and mirror images
    /// in alphabetical order.
    pub fn board(&self, state: &PartialBoard) -> Option<Board> {
        let tiles = self.classes.tiles(self.whole(state)?);
        Some(self.space.board(&self.space.grid.upright(&tiles)))
    }

    #[inline]
    fn whole(&self, state: &PartialBoard) -> Option<Class> {
        state.class.filter(|class| class.fixed == self.classes.order.len())
    }

    /// The class of a state that has a cell to fix, and its bounds.
    #[inline]
    fn open<'b>(&self, state: &'b PartialBoard) -> Option<(Class, &'b Arc<Bounds>)> {
        let class = state.class.filter(|class| class.fixed < self.classes.order.len())?;
        Some((class, state.own.get_or_init(|| Arc::new(Bounds::new(class, state.parent.clone())))))
    }
}

impl Problem for Proof<'_> {
    type State = PartialBoard;
    /// The number of a class, or of a letter in its group.
    type Move = usize;

    fn start(&self) -> PartialBoard {
        PartialBoard { class: None, bound: None, parent: None, own: OnceLock::new() }
    }

    #[inline]
    fn moves(&self, state: &PartialBoard, out: &mut impl Moves<usize>) {
        // This gives the state its `Bounds`, so that the clones in a restored frontier share them.
        out.extend(match (self.open(state), state.class) {
            (Some((class, _)), _) => {
                1..self.classes.groups[class.groups.get(class.fixed)].len() + 1
            }
            (None, Some(_)) => 0..0,
            (None, None) => 0..self.classes.all.len(),
        });
    }

    #[inline]
    fn apply(&self, state: &PartialBoard, &choice: &usize) -> PartialBoard {
        let Some((class, bounds)) = self.open(state) else {
            let class = Class { groups: self.classes.all[choice], ..Class::default() };
            return PartialBoard { class: Some(class), ..self.start() };
        };
        let (labels, fixed) = (class.labels.with(class.fixed, choice), class.fixed + 1);
        PartialBoard {
            class: Some(Class { labels, fixed, ..class }),
            bound: bounds.with_label(choice),
            // A board that is kept must not keep its class's trees.
            parent: (fixed < self.classes.order.len()).then(|| Arc::clone(bounds)),
            own: OnceLock::new(),
        }
    }

    #[inline]
    fn is_solution(&self, state: &PartialBoard) -> bool {
        self.whole(state).is_some_and(|it| self.classes.representative(it).labels == it.labels)
    }
}

impl Objective for Proof<'_> {
    type Score = u64;

    fn goal(&self) -> Goal {
        Goal::Maximize
    }

    fn score(&self, state: &PartialBoard) -> u64 {
        let score = self.whole(state).map_or(0, |it| self.space.score(&self.classes.tiles(it)));
        if score > self.target.load(Relaxed) && self.has_rising_target.load(Relaxed) {
            self.target.fetch_max(score, Relaxed);
        }
        score
    }

    #[inline]
    fn bound(&self, state: &PartialBoard) -> Option<u64> {
        state.bound.map(u64::from)
    }

    #[inline]
    fn prepare_bounds(&self, state: &PartialBoard) -> bool {
        self.open(state).is_none_or(|(_, it)| it.prepare(&self.shared, self.target.load(Relaxed)))
    }
}

impl fmt::Debug for Proof<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof").field("space", &self.space).finish_non_exhaustive()
    }
}

impl fmt::Debug for PartialBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PartialBoard").field("class", &self.class).finish_non_exhaustive()
    }
}
