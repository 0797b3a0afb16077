//! Scores boards without listing their words.

use std::fmt;

use ransack::{Controls, Flow, Outcome, Search, StateVisitor, Stop};

use super::matcher::{self, Matcher, Scalar};
use super::node_set::NodeSet;
use super::small::{Cells, Prefix, SmallBoard, SmallBoggle};
use super::{Solver, Threads};
use crate::boggle::Board;

/// Far more nodes than any real board of 64 cells has. A board that needs more is repetitive, and
/// goes to the search that prunes.
const FAST_PATH_NODES: usize = 1 << 20;

/// Scores one board after another on the calling thread, reusing its memory. Make one for each
/// thread with [`Solver::scorer`].
pub struct Scorer<'a> {
    solver: Solver<'a>,
    board: SmallBoard,
    hits: Box<[u32; FAST_PATH_NODES]>,
    counted: NodeSet,
    /// By length; `None` where the scoring is the embedder's own.
    points: Option<[u32; 256]>,
}

/// The node of every word that a path spells, repeats and all: sorting them out here would take a
/// branch that cannot be predicted.
struct Hits<'a> {
    nodes: &'a mut [u32; FAST_PATH_NODES],
    count: usize,
}

impl<C> StateVisitor<Prefix<C>> for Hits<'_> {
    #[inline(always)]
    fn visit(&mut self, prefix: &Prefix<C>, is_word: bool) -> Flow {
        self.nodes[self.count % FAST_PATH_NODES] = prefix.node;
        self.count += usize::from(is_word);
        Flow::Continue
    }
}

impl<'a> Scorer<'a> {
    pub(super) fn new(solver: Solver<'a>) -> Self {
        let by_length = |letters| solver.rules.points_by_length(letters);
        let points = by_length(0).map(|_| std::array::from_fn(|it| by_length(it).unwrap_or(0)));
        let hits = vec![0; FAST_PATH_NODES].try_into().expect("the lengths are equal");
        let counted = NodeSet::new(solver.dictionary.trie());
        Scorer { solver, board: SmallBoard::new(), hits, counted, points }
    }

    /// The total score of the words on `board`. A stopped search gives that of the words so far.
    pub fn score(&mut self, board: &Board, controls: Controls<'_>) -> Outcome<u64> {
        if !self.board.load(board, self.solver.dictionary, &self.solver.rules) {
            return self.score_with_pruning(board, controls);
        }
        let allowed = controls.node_budget();
        let capped = controls.clone().node_limit(allowed.min(FAST_PATH_NODES as u64 - 1));
        let fast = match (matcher::vectorised(), board.tiles().len() <= u32::CAPACITY) {
            (Some(matcher), true) => self.score_small::<u32>(matcher, capped),
            (Some(matcher), false) => self.score_small::<u64>(matcher, capped),
            (None, _) => self.score_small::<u64>(Scalar, capped),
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

    fn score_small<C: Cells>(
        &mut self,
        matcher: impl Matcher,
        controls: Controls<'_>,
    ) -> Outcome<u64> {
        let Solver { dictionary, rules, .. } = &self.solver;
        let boggle =
            SmallBoggle::<C, _>::new(&self.board, dictionary.trie(), matcher, rules.allows_reuse());
        let hits = Hits { nodes: &mut self.hits, count: 0 };
        let found = Search::new(boggle).controls(controls).lockstep().visit(hits);
        found.map(|hits| hits.count).map(|count| self.total(count))
    }

    /// The score of the first `count` hits, each word once.
    fn total(&mut self, count: usize) -> u64 {
        let (hits, counted) = (&self.hits[..count], &mut self.counted);
        let Solver { dictionary, rules, .. } = &self.solver;
        let total = if let Some(points) = &self.points {
            let lengths = dictionary.lengths();
            let worth = |node: u32| u64::from(points[usize::from(lengths[node as usize])]);
            hits.iter().map(|&node| worth(node) * u64::from(counted.insert(node))).sum()
        } else {
            let worth = |&node: &u32| {
                let mut word = String::new();
                dictionary.write_word(node, &mut word);
                u64::from(rules.points(&word))
            };
            hits.iter().filter(|&&node| counted.insert(node)).map(worth).sum()
        };
        counted.clear_of(hits);
        total
    }
}

impl fmt::Debug for Scorer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scorer").field("solver", &self.solver).finish_non_exhaustive()
    }
}
