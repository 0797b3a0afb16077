//! Scores boards without listing their words.

use std::fmt;

use ransack::{Controls, Outcome, Search, Stats, Stop};

use super::letter_sums::LetterSums;
use super::lookup::{Arithmetic, Lookup, Tables};
use super::small::{Prefix, SmallBoggle};
use super::small_board::SmallBoard;
use super::total::{Scores, Stamps, Total};
use super::{Solver, Threads};
use crate::boggle::Board;
use crate::boggle::problem::matcher::{self, Native};

/// Far more nodes than any real board of 64 cells has. A board that needs more is repetitive, and
/// goes to the search that prunes.
const FAST_PATH_NODES: u64 = 1 << 20;

/// Scores one board after another on the calling thread, reusing its memory. Make one for each
/// thread with [`Solver::scorer`].
///
/// It is fastest for boards of up to 64 cells with no blanks, without reuse, bonuses or a
/// [`scoring`](crate::boggle::Rules::scoring) of your own.
pub struct Scorer<'a> {
    solver: Solver<'a>,
    board: SmallBoard,
    stamps: Stamps,
    /// By length; `None` where the scoring is the embedder's own, or depends on the path.
    points: Option<[u32; 256]>,
    letter_sums: Option<Box<LetterSums>>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(solver: Solver<'a>) -> Self {
        let rules = &solver.rules;
        let by_length = |letters| rules.points_by_length(letters).filter(|_| !rules.has_bonuses());
        let points = by_length(0).map(|_| std::array::from_fn(|it| by_length(it).unwrap_or(0)));
        let letter_sums =
            rules.values().map(|values| Box::new(LetterSums::new(values.clone(), rules.lengths())));
        Scorer { solver, board: SmallBoard::new(), stamps: Stamps::default(), points, letter_sums }
    }

    /// The total score of the words on `board`. A stopped search gives that of the words so far.
    pub fn score(&mut self, board: &Board, controls: Controls<'_>) -> Outcome<u64> {
        let allowed = controls.node_budget();
        let capped = controls.clone().node_limit(allowed.min(FAST_PATH_NODES));
        let Some(fast) = self.score_small([board], capped) else {
            return self.score_with_pruning(board, controls);
        };
        if fast.stop != Stop::NodeLimit || fast.stats.nodes >= allowed {
            return fast.map(|[score]| score);
        }
        let mut pruned = self.score_with_pruning(board, controls.after(&fast.stats));
        pruned.value = pruned.value.max(fast.value[0]);
        pruned.stats += fast.stats;
        pruned
    }

    /// The score of each of `boards`, under one set of limits. A stopped search gives the scores
    /// of the boards that it finished, which are the first ones.
    ///
    /// Boards of one shape and up to 16 cells are searched two at a time, which is quicker than
    /// [`score`](Self::score). Under a node limit they are not, so that it cuts short only one.
    ///
    /// ```
    /// use ransack::Controls;
    /// use ransack_puzzles::boggle::{Dictionary, Rules, Solver};
    ///
    /// let dictionary = Dictionary::new(&"act\ncat\ncats\ndog\n".parse()?);
    /// let mut scorer = Solver::new(&dictionary, &Rules::default()).scorer();
    /// let boards = ["ca/ts".parse()?, "do/gs".parse()?, "xy/zz".parse()?];
    /// assert_eq!(scorer.score_all(&boards, Controls::new()).complete()?, [3, 1, 0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score_all(&mut self, boards: &[Board], controls: Controls<'_>) -> Outcome<Vec<u64>> {
        let (mut scores, mut stats) = (Vec::with_capacity(boards.len()), Stats::default());
        let joins = controls.node_budget() == u64::MAX;
        let share = |boards_done: usize| boards_done as f64 / boards.len() as f64;
        while let [board, later @ ..] = &boards[scores.len()..] {
            let done = scores.len();
            let left =
                |stats, count| controls.after(&stats).covering(share(done)..share(done + count));
            if let Some(next) =
                later.first().filter(|next| joins && SmallBoard::can_join(board, next))
                && let Some(both) =
                    self.score_small([board, next], left(stats, 2).node_limit(FAST_PATH_NODES))
            {
                stats += both.stats;
                match both.complete() {
                    Ok(both) => {
                        scores.extend(both);
                        continue;
                    }
                    Err(Stop::NodeLimit) => {}
                    Err(stop) => return Outcome::new(scores, stop, stats),
                }
            }
            let one = self.score(board, left(stats, 1));
            stats += one.stats;
            match one.complete() {
                Ok(score) => scores.push(score),
                Err(stop) => return Outcome::new(scores, stop, stats),
            }
        }
        Outcome::new(scores, Stop::Exhausted, stats)
    }

    fn score_with_pruning(&self, board: &Board, controls: Controls<'_>) -> Outcome<u64> {
        self.solver.search(board, None, Threads::One, controls).map(|words| words.score())
    }

    /// Scores one board, or two that can be joined, if they suit a [`SmallBoard`].
    fn score_small<const BOARDS: usize>(
        &mut self,
        boards: [&Board; BOARDS],
        controls: Controls<'_>,
    ) -> Option<Outcome<[u64; BOARDS]>> {
        let (by_length, dictionary) = (self.points.as_ref()?, self.solver.dictionary);
        if !self.board.load(&boards, dictionary, &self.solver.rules) {
            return None;
        }
        self.letter_sums.iter_mut().for_each(|sums| sums.load(&boards));
        let points = Scores { by_length, of_letters: self.letter_sums.as_deref() };
        let (board, trie, stamps) = (&self.board, dictionary.trie(), &mut self.stamps);
        stamps.reset(BOARDS * trie.len());
        let matcher = matcher::native();
        let Some(matcher) = matcher.filter(|_| board.suits_lanes()) else {
            let lengths = dictionary.lengths();
            let total =
                Total::new(stamps, points, |word: &Prefix<u64>| lengths[word.node as usize]);
            let boggle = SmallBoggle::new(board, Tables::new(board, trie), trie, matcher);
            let search = Search::new(boggle).controls(controls).lockstep();
            return Some(search.visit(total).map(|it| it.scores));
        };
        // Counting the cells spares a cache miss in the dictionary's `lengths`.
        let cells = |word: &Prefix<u32>| word.used.count_ones() as u8;
        if board.long == 0 {
            let boggle = SmallBoggle::new(board, Arithmetic::new(board, trie), trie, matcher);
            return Some(in_lanes(board, boggle, controls, Total::new(stamps, points, cells)));
        }
        let doubles = board.doubles as u32;
        let letters =
            move |word: &Prefix<u32>| cells(word) + (word.used & doubles).count_ones() as u8;
        let boggle = SmallBoggle::new(board, Tables::new(board, trie), trie, matcher);
        Some(in_lanes(board, boggle, controls, Total::new(stamps, points, letters)))
    }
}

#[inline]
fn in_lanes<const BOARDS: usize>(
    board: &SmallBoard,
    boggle: SmallBoggle<'_, impl Lookup<Cells = u32>, Native>,
    controls: Controls<'_>,
    total: Total<'_, impl Fn(&Prefix<u32>) -> u8, BOARDS>,
) -> Outcome<[u64; BOARDS]> {
    let search = Search::new(boggle).controls(controls);
    match BOARDS == 1 && board.cells() <= u16::BITS as usize {
        true => search.lanes::<2>().visit(total).map(|it| it.scores),
        false => search.lanes::<3>().visit(total).map(|it| it.scores),
    }
}

impl fmt::Debug for Scorer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").field("solver", &self.solver).finish_non_exhaustive()
    }
}
