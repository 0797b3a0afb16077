//! Scores boards without listing their words.

use std::fmt;

use ransack::{Controls, Flow, Outcome, Search, StateVisitor, Stop};

use super::small::{Prefix, SmallBoggle};
use super::small_board::{Arithmetic, SmallBoard};
use super::{Solver, Threads};
use crate::boggle::Board;
use crate::boggle::dictionary::Trie;
use crate::boggle::problem::matcher::{self, Native};

/// Far more nodes than any real board of 64 cells has. A board that needs more is repetitive, and
/// goes to the search that prunes.
const FAST_PATH_NODES: u64 = 1 << 20;

/// Scores one board after another on the calling thread, reusing its memory. Make one for each
/// thread with [`Solver::scorer`].
///
/// It is fastest for boards of up to 64 cells with no blanks, without reuse or custom scoring.
pub struct Scorer<'a> {
    solver: Solver<'a>,
    board: SmallBoard,
    /// For each trie node, the epoch of the last board that had its word.
    stamps: Vec<u8>,
    epoch: u8,
    /// By length; `None` where the scoring is the embedder's own.
    points: Option<[u32; 256]>,
}

/// Adds up the words that are not yet stamped, without a branch, as that could not be predicted.
struct Total<'a, F> {
    stamps: &'a mut [u8],
    epoch: u8,
    /// The length of a word.
    letters: F,
    points: &'a [u32; 256],
    score: u64,
}

impl<C, F: Fn(&Prefix<C>) -> u8> StateVisitor<Prefix<C>> for Total<'_, F> {
    const SOLUTIONS_ONLY: bool = true;

    #[inline(always)]
    fn visit(&mut self, word: &Prefix<C>, _: bool) -> Flow {
        let stamp = std::mem::replace(&mut self.stamps[word.node as usize], self.epoch);
        let points = u64::from(self.points[usize::from((self.letters)(word))]);
        self.score += std::hint::select_unpredictable(stamp != self.epoch, points, 0);
        Flow::Continue
    }
}

impl<'a> Scorer<'a> {
    pub(super) fn new(solver: Solver<'a>) -> Self {
        let by_length = |letters| solver.rules.points_by_length(letters);
        let points = by_length(0).map(|_| std::array::from_fn(|it| by_length(it).unwrap_or(0)));
        let stamps = vec![0; solver.dictionary.trie().len()];
        Scorer { solver, board: SmallBoard::new(), stamps, epoch: 0, points }
    }

    /// The total score of the words on `board`. A stopped search gives that of the words so far.
    pub fn score(&mut self, board: &Board, controls: Controls<'_>) -> Outcome<u64> {
        let allowed = controls.node_budget();
        let capped = controls.clone().node_limit(allowed.min(FAST_PATH_NODES));
        let Some(fast) = self.score_small_board(board, capped) else {
            return self.score_with_pruning(board, controls);
        };
        if fast.stop != Stop::NodeLimit || fast.stats.nodes >= allowed {
            return fast;
        }
        let mut pruned = self.score_with_pruning(board, controls.after(&fast.stats));
        pruned.value = pruned.value.max(fast.value);
        pruned.stats += fast.stats;
        pruned
    }

    fn score_with_pruning(&self, board: &Board, controls: Controls<'_>) -> Outcome<u64> {
        self.solver.search(board, None, Threads::One, controls).map(|words| words.score())
    }

    fn score_small_board(&mut self, board: &Board, controls: Controls<'_>) -> Option<Outcome<u64>> {
        if !self.board.load(board, self.solver.dictionary, &self.solver.rules) {
            return None;
        }
        if self.epoch == u8::MAX {
            self.stamps.fill(0);
            self.epoch = 0;
        }
        self.epoch += 1;
        let (board, dictionary) = (&self.board, self.solver.dictionary);
        let (trie, lengths) = (dictionary.trie(), dictionary.lengths());
        let (stamps, epoch, points) = (&mut self.stamps[..], self.epoch, self.points.as_ref()?);
        let (matcher, longest_tile) = (matcher::native(), board.longest_tile());
        let fits_lanes = board.cells() <= u32::BITS as usize && longest_tile <= 2;
        let Some(matcher) = matcher.filter(|_| fits_lanes) else {
            let letters = |word: &Prefix<u64>| lengths[word.node as usize];
            let total = Total { stamps, epoch, letters, points, score: 0 };
            let search = Search::new(SmallBoggle::new(board, board, trie, matcher));
            return Some(search.controls(controls).lockstep().visit(total).map(|it| it.score));
        };
        // Counting the cells spares a cache miss in `lengths`.
        let doubles = board.doubles() as u32;
        let letters = move |word: &Prefix<u32>| {
            (word.used.count_ones() + (word.used & doubles).count_ones()) as u8
        };
        let total = Total { stamps, epoch, letters, points, score: 0 };
        let outcome = match longest_tile {
            1 => in_lanes::<false, _>(board, trie, matcher, controls, total),
            _ => in_lanes::<true, _>(board, trie, matcher, controls, total),
        };
        Some(outcome.map(|it| it.score))
    }
}

#[inline]
fn in_lanes<const PAIRS: bool, V: StateVisitor<Prefix<u32>>>(
    board: &SmallBoard,
    trie: Trie<'_>,
    matcher: Native,
    controls: Controls<'_>,
    visitor: V,
) -> Outcome<V> {
    let boggle = SmallBoggle::new(board, Arithmetic::<PAIRS>::new(board, trie), trie, matcher);
    let search = Search::new(boggle).controls(controls);
    match board.cells() {
        ..=16 => search.lanes::<2>().visit(visitor),
        _ => search.lanes::<3>().visit(visitor),
    }
}

impl fmt::Debug for Scorer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").field("solver", &self.solver).finish_non_exhaustive()
    }
}
