//! The search of one whole board.
//!
//! A small board is one search in move order. A large one goes on in bands of rows, in lockstep,
//! each band seeking only the words that the ones before it lack. Lockstep has no order, so it
//! keeps the earliest of each word's paths, and the answer is the same either way.
//!
//! Both traversals are needed. On a large board lockstep is over twice as fast, but it cannot
//! prune as it finds, which is what keeps a repetitive board from taking exponential time.

use ransack::{Controls, Outcome, Search, Stats, Stop};

use super::earliest::EarliestPaths;
use super::first_paths::FirstPaths;
use super::words::Words;
use crate::boggle::dictionary::Pruned;
use crate::boggle::problem::matcher::{self, Matcher};
use crate::boggle::problem::{
    CELLS_PER_WORD, EncodedBoard, Extras, LONG_PATH, MaybeExtras, PackedPath, Plain, Prefixes,
    SHORT_PATH, Starts,
};
use crate::boggle::{Board, Cell, Dictionary, Rules};

/// The cells of the first band, which goes in order and finds the commonest words.
const FIRST_BAND: usize = 1 << 12;
const BAND_GROWTH: usize = 4;
const LARGEST_BAND: usize = 1 << 17;
/// Ten times what a board of English letter frequencies needs. A band that needs more is
/// repetitive, and needs the search in order, which prunes as it finds.
const LOCKSTEP_NODES_PER_CELL: u64 = 1 << 10;

#[derive(Clone, Copy)]
pub enum Threads {
    One,
    Pool,
}

pub struct BandSearch<'a> {
    pub dictionary: &'a Dictionary,
    pub rules: &'a Rules,
    pub board: &'a Board,
    pub encoded: EncodedBoard,
    pub through: Option<Cell>,
    pub threads: Threads,
}

impl<'a> BandSearch<'a> {
    pub fn run(&self, controls: Controls<'_>) -> Outcome<Words> {
        let is_plain = self.through.is_none() && !self.encoded.has_blanks();
        let is_short = self.dictionary.longest() < SHORT_PATH * CELLS_PER_WORD;
        let found = match matcher::native() {
            Some(matcher) if is_plain && is_short => {
                self.search::<Plain, SHORT_PATH>(matcher, controls)
            }
            matcher => self.search::<Extras, LONG_PATH>(matcher, controls),
        };
        found.map(|first_paths| Words::new(&first_paths, self.board))
    }

    /// A word through a cell begins no further from it than the longest word is long.
    fn starts(&self) -> Starts {
        let reach = self.dictionary.longest();
        let around = |at: usize, side: usize| at.saturating_sub(reach)..side.min(at + reach);
        let (rows, cols) = (self.board.rows(), self.board.cols());
        self.through.map_or((0..rows, 0..cols), |it| (around(it.row, rows), around(it.col, cols)))
    }

    fn search<X: MaybeExtras, const WORDS: usize>(
        &'a self,
        matcher: impl Matcher,
        controls: Controls<'_>,
    ) -> Outcome<FirstPaths<'a>> {
        let (rows, cols) = self.starts();
        let share = |row: usize| (row - rows.start) as f64 / rows.len() as f64;
        let mut first_paths = FirstPaths::new(&self.encoded, self.dictionary, self.rules);
        let (mut stats, mut stop) = (Stats::default(), Stop::Exhausted);
        let (mut row, mut cells) = (rows.start, FIRST_BAND);
        // The words still sought, while the search is in lockstep.
        let mut sought: Option<Pruned> = None;
        // A depth limit cuts paths short in every band. The other limits end the search.
        while row < rows.end && matches!(stop, Stop::Exhausted | Stop::DepthLimit) {
            let band = row..rows.end.min(row + cells.div_ceil(cols.len()));
            let starts = (band.clone(), cols.clone());
            let left = |stats| controls.after(&stats).covering(share(band.start)..share(band.end));
            let mut band_stop = None;
            if let Some(trie) = &mut sought {
                trie.trim();
                let found = self.in_lockstep::<X, WORDS>(matcher, trie, &starts, left(stats));
                stats += found.stats;
                if let Some(paths) = found.value {
                    paths.iter().for_each(|path| first_paths.record(path));
                    band_stop = Some(found.stop);
                }
            }
            if band_stop.is_none() {
                let found = self.in_order::<X, WORDS>(matcher, first_paths, starts, left(stats));
                (first_paths, band_stop) = (found.value, Some(found.stop));
                stats += found.stats;
                sought = (row == rows.start && band.end < rows.end).then(|| first_paths.sought());
            }
            stop = band_stop.filter(|it| !it.is_complete()).unwrap_or(stop);
            (row, cells) = (band.end, LARGEST_BAND.min(cells * BAND_GROWTH));
        }
        Outcome::new(first_paths, stop, stats)
    }

    fn in_order<X: MaybeExtras, const WORDS: usize>(
        &self,
        matcher: impl Matcher,
        first_paths: FirstPaths<'a>,
        starts: Starts,
        controls: Controls<'_>,
    ) -> Outcome<FirstPaths<'a>> {
        let prefixes = Prefixes::<X, WORDS, _>::new(
            &self.encoded,
            self.dictionary.trie(),
            starts,
            self.through,
            matcher,
        );
        let search = Search::new(prefixes).controls(controls);
        match self.threads {
            Threads::One => search.visit(first_paths),
            Threads::Pool => search.parallel().visit(first_paths),
        }
    }

    /// The first path of each word of `sought` in the band, which is struck from it; `None` if the
    /// band proved repetitive.
    fn in_lockstep<X: MaybeExtras, const WORDS: usize>(
        &self,
        matcher: impl Matcher,
        sought: &mut Pruned,
        starts: &Starts,
        controls: Controls<'_>,
    ) -> Outcome<Option<Vec<PackedPath<X, WORDS>>>> {
        let cap = (starts.0.len() * starts.1.len()) as u64 * LOCKSTEP_NODES_PER_CELL;
        let prefixes = Prefixes::<X, WORDS, _>::new(
            &self.encoded,
            sought.trie(),
            starts.clone(),
            self.through,
            matcher,
        );
        let (allowed, paths) = (controls.node_budget(), EarliestPaths::new(self.encoded.width));
        let search = Search::new(prefixes).controls(controls).node_limit(allowed.min(cap));
        let mut found = match self.threads {
            Threads::One => search.lockstep().visit(paths),
            Threads::Pool => search.parallel().lockstep().visit(paths),
        };
        let gave_up = found.stop == Stop::NodeLimit && cap < allowed;
        if gave_up {
            // They will be met again, and must not count twice against a solution limit.
            found.stats.solutions = 0;
        }
        found.map(|paths| {
            let mut paths = (!gave_up).then(|| paths.into_paths())?;
            paths.iter_mut().for_each(|path| path.node = sought.strike_word(path.node));
            Some(paths)
        })
    }
}
