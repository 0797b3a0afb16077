//! Scores boards without listing their words.

use std::fmt;

use ransack::{Controls, Outcome, Search, Stats, Stop};

use super::letter_sums::LetterSums;
use super::lookup::{Arithmetic, Lookup, Tables};
use super::small::{MOST_NODES_IN_LANES, Prefix, SmallBoggle};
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
    /// Whether the rules let a [`SmallBoard`] be used: cells are not reused, and the scoring is not
    /// the embedder's own and does not depend on the path.
    has_fast_path: bool,
    points_by_length: [u32; 256],
    letter_sums: Option<Box<LetterSums>>,
}

impl<'a> Scorer<'a> {
    pub(super) fn new(solver: Solver<'a>) -> Self {
        let rules = &solver.rules;
        let has_fast_path =
            rules.points_by_length(0).is_some() && !rules.has_bonuses() && !rules.allows_reuse();
        let points_by_length = std::array::from_fn(|it| rules.points_by_length(it).unwrap_or(0));
        let letter_sums =
            rules.values().map(|values| Box::new(LetterSums::new(values.clone(), rules.lengths())));
        let (board, stamps) = (SmallBoard::new(), Stamps::default());
        Scorer { solver, board, stamps, has_fast_path, points_by_length, letter_sums }
    }

    /// The total score of the words on `board`. A stopped search gives that of the words so far.
    pub fn score(&mut self, board: &Board, controls: Controls<'_>) -> Outcome<u64> {
        if !(self.has_fast_path && SmallBoard::can_hold(board)) {
            return self.score_with_pruning(board, controls);
        }
        let allowed = controls.node_budget();
        let fast =
            self.score_small([board], controls.clone().node_limit(allowed.min(FAST_PATH_NODES)));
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
        let joins = self.has_fast_path && controls.node_budget() == u64::MAX;
        let share = |boards_done: usize| boards_done as f64 / boards.len() as f64;
        // The end of the last pair that used up the fast path's nodes.
        let mut prune_until = 0;
        while let [board, later @ ..] = &boards[scores.len()..] {
            let done = scores.len();
            let prunes = done < prune_until;
            let next =
                later.first().filter(|it| joins && !prunes && SmallBoard::can_join(board, it));
            let end = done + 1 + usize::from(next.is_some());
            let left = controls.after(&stats).covering(share(done)..share(end));
            let outcome = match next {
                Some(next) => self.score_small([board, next], left.node_limit(FAST_PATH_NODES)),
                None if prunes => self.score_with_pruning(board, left).map(|it| [it, 0]),
                None => self.score(board, left).map(|it| [it, 0]),
            };
            stats += outcome.stats;
            match outcome.complete() {
                Ok(new) => scores.extend(&new[..end - done]),
                Err(Stop::NodeLimit) if next.is_some() => prune_until = end,
                Err(stop) => return Outcome::new(scores, stop, stats),
            }
        }
        Outcome::new(scores, Stop::Exhausted, stats)
    }

    fn score_with_pruning(&self, board: &Board, controls: Controls<'_>) -> Outcome<u64> {
        self.solver.search(board, None, Threads::One, controls).map(|words| words.score())
    }

    /// Scores one board that a [`SmallBoard`] can hold, or two that it can join.
    fn score_small<const BOARDS: usize>(
        &mut self,
        boards: [&Board; BOARDS],
        controls: Controls<'_>,
    ) -> Outcome<[u64; BOARDS]> {
        let (by_length, dictionary) = (&self.points_by_length, self.solver.dictionary);
        self.board.load(&boards, dictionary, &self.solver.rules);
        self.letter_sums.iter_mut().for_each(|sums| sums.load(&boards));
        let scores = Scores { by_length, of_letters: self.letter_sums.as_deref() };
        let (board, trie, stamps) = (&self.board, dictionary.trie(), &mut self.stamps);
        stamps.reset(BOARDS * trie.len());
        let matcher = matcher::native();
        let suits_lanes = board.suits_lanes() && trie.len() <= MOST_NODES_IN_LANES;
        let Some(matcher) = matcher.filter(|_| suits_lanes) else {
            let lengths = dictionary.lengths();
            let points =
                move |word: &Prefix<u64>| scores.of(word.used, lengths[word.node as usize]);
            let boggle = SmallBoggle::new(board, Tables::new(board), trie, matcher);
            let search = Search::new(boggle).controls(controls).lockstep();
            return search.visit(Total::new(stamps, points)).map(|it| it.scores);
        };
        // Counting the cells spares a cache miss in the dictionary's `lengths`.
        let cells = |word: &Prefix<u32>| word.used.count_ones() as u8;
        if board.long != 0 {
            let doubles = board.doubles as u32;
            let points = move |word: &Prefix<u32>| {
                scores.of(word.used, cells(word) + (word.used & doubles).count_ones() as u8)
            };
            let boggle = SmallBoggle::new(board, Tables::new(board), trie, matcher);
            return in_lanes(boggle, controls, Total::new(stamps, points));
        }
        let boggle = SmallBoggle::new(board, Arithmetic::new(board), trie, matcher);
        // Even a test for letter values slows the loop over words, so the usual case has its own.
        if scores.of_letters.is_none() {
            let points = move |word: &Prefix<u32>| by_length[usize::from(cells(word))];
            return in_lanes(boggle, controls, Total::new(stamps, points));
        }
        let points = move |word: &Prefix<u32>| scores.of(word.used, cells(word));
        in_lanes(boggle, controls, Total::new(stamps, points))
    }
}

#[inline]
fn in_lanes<const BOARDS: usize>(
    boggle: SmallBoggle<'_, impl Lookup<Cells = u32>, Native>,
    controls: Controls<'_>,
    total: Total<'_, impl Fn(&Prefix<u32>) -> u32, BOARDS>,
) -> Outcome<[u64; BOARDS]> {
    Search::new(boggle).controls(controls).lanes().visit(total).map(|it| it.scores)
}

impl fmt::Debug for Scorer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").field("solver", &self.solver).finish_non_exhaustive()
    }
}
