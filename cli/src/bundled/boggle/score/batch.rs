//! Scores a batch of lines in parallel, each board on one thread.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use ransack::{Controls, Stats, Stop};
use ransack_puzzles::boggle::{Board, BoardReader, Dictionary, Rules, Scorer, Solver};
use rayon::prelude::*;

use super::feed::{self, Line};
use crate::bundled::boggle::args::BoardArgs;
use crate::bundled::boggle::doubts::{self, AbsentLetters, Kind};
use crate::bundled::boggle::input;
use crate::shell::{LimitArgs, Watch, output};

/// Enough pieces that threads finish together, though boards differ in cost.
const PIECES_PER_THREAD: usize = 32;
/// The lines that are read before any of them is scored.
const LINES_AT_ONCE: usize = 16;

/// The limits of the whole run, which its boards share.
pub struct Budget<'a> {
    limits: &'a LimitArgs,
    watch: &'a Watch<'a>,
    began: Instant,
    nodes: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a LimitArgs, watch: &'a Watch<'a>) -> Self {
        Budget { limits, watch, began: Instant::now(), nodes: AtomicU64::new(0) }
    }

    /// Why no further board may be begun, if that is so.
    pub fn used_up(&self) -> Option<Stop> {
        if self.watch.is_cancelled() {
            return Some(Stop::Cancelled);
        }
        let is_late = self.limits.time_limit.is_some_and(|limit| self.began.elapsed() >= limit);
        is_late.then_some(Stop::TimeLimit)
    }

    // The clock and the shared counter are touched only under a limit: a board takes microseconds.
    fn spent(&self) -> Stats {
        let mut spent = Stats::default();
        spent.nodes = self.nodes.load(Ordering::Relaxed);
        if self.limits.time_limit.is_some() {
            spent.elapsed = self.began.elapsed();
        }
        spent
    }

    fn spend(&self, nodes: u64) {
        if self.limits.node_limit.is_some() {
            self.nodes.fetch_add(nodes, Ordering::Relaxed);
        }
    }
}

/// What came of some neighbouring lines.
#[derive(Default)]
pub struct Scores {
    pub text: Vec<u8>,
    /// The numbers of the bad lines, and what is wrong with each.
    pub faults: Vec<(u64, String)>,
    /// The first line with each kind of doubt.
    pub doubts: Vec<(u64, (Kind, String))>,
    /// The line on which a limit ended the work.
    pub stopped: Option<(u64, Stop)>,
}

#[derive(serde::Serialize)]
struct Entry<'a> {
    line: u64,
    board: &'a str,
    score: u64,
}

pub struct Scorers<'a> {
    solver: Solver<'a>,
    rules: &'a Rules,
    /// One for each thread of the pool, made on first use.
    scorers: Vec<Mutex<Option<(Scorer<'a>, AbsentLetters)>>>,
    dictionary: &'a Dictionary,
    /// Whether the words have every letter of a line in ASCII, which then needs no check.
    has_a_to_z: bool,
    reader: BoardReader,
    plain_q: bool,
    json: bool,
}

impl<'a> Scorers<'a> {
    pub fn new(dictionary: &'a Dictionary, rules: &'a Rules, args: &BoardArgs, json: bool) -> Self {
        let scorers = (0..rayon::current_num_threads()).map(|_| Mutex::new(None)).collect();
        let has_a_to_z = ('a'..='z').all(|letter| dictionary.has_letter(letter));
        let (reader, plain_q) = (args.reader(), args.plain_q);
        let solver = Solver::new(dictionary, rules);
        Scorers { solver, rules, scorers, dictionary, has_a_to_z, reader, plain_q, json }
    }

    /// The letters of the boards scored that are in no word.
    pub fn absent_letters(self) -> BTreeSet<char> {
        let used = self.scorers.into_iter().filter_map(|slot| slot.into_inner().ok().flatten());
        used.flat_map(|(_, absent)| absent.letters).collect()
    }

    /// The scores of `lines`, in pieces that are in input order.
    pub fn score(&self, lines: &[Line], controls: &Controls, budget: &Budget) -> Vec<Scores> {
        let piece_size = lines.len().div_ceil(self.scorers.len() * PIECES_PER_THREAD).max(1);
        let pieces = lines.par_chunks(piece_size).with_max_len(1);
        pieces.map(|piece| self.score_piece(piece, controls, budget)).collect()
    }

    fn score_piece(&self, lines: &[Line], controls: &Controls, budget: &Budget) -> Scores {
        let slot = &self.scorers[rayon::current_thread_index().unwrap_or(0)];
        let mut slot = slot.lock().expect("a panic on another board has ended the run");
        let (scorer, absent) =
            slot.get_or_insert_with(|| (self.solver.scorer(), AbsentLetters::default()));
        let mut scores = Scores::default();
        // Threads must see at once what the others have spent of a node limit.
        let at_once = if budget.limits.node_limit.is_some() { 1 } else { LINES_AT_ONCE };
        let (mut boards, mut sources) = (Vec::new(), Vec::new());
        for lines in lines.chunks(at_once) {
            if let Some(stop) = budget.used_up() {
                return Scores { stopped: Some((lines[0].0, stop)), ..scores };
            }
            for &line in lines {
                if let Some(board) = self.read(line, &mut scores) {
                    boards.push(board);
                    sources.push(line);
                }
            }
            let outcome = scorer.score_all(&boards, controls.after(&budget.spent()));
            budget.spend(outcome.stats.nodes);
            for (&(line, board), &score) in sources.iter().zip(&outcome.value) {
                self.render(&mut scores.text, Entry { line, board, score });
            }
            // Lines were read ahead, and nothing is said of those after the one that was stopped.
            for (board, (_, text)) in boards.iter().zip(&sources).take(outcome.value.len() + 1) {
                if !(self.has_a_to_z && text.is_ascii()) {
                    absent.add(board, self.dictionary);
                }
            }
            if let Some(&(line, _)) = sources.get(outcome.value.len()) {
                scores.faults.retain(|fault| fault.0 < line);
                scores.doubts.retain(|doubt| doubt.0 <= line);
                return Scores { stopped: Some((line, outcome.stop)), ..scores };
            }
            boards.clear();
            sources.clear();
        }
        scores
    }

    /// The board on a line, if it has one. Its faults and doubts go to `scores`.
    #[inline]
    fn read(&self, (line, text): Line, scores: &mut Scores) -> Option<Board> {
        let (board, notes) = match self.reader.parse(text) {
            Ok(read) => read,
            Err(_) if feed::is_blank(text) => return None,
            Err(error) => {
                let within = error.line.unwrap_or(1).min(text.lines().count());
                scores.faults.push((line + within as u64 - 1, input::explain(&error)));
                return None;
            }
        };
        if let Err(error) = self.rules.check(&board) {
            scores.faults.push((line, error.to_string()));
            return None;
        }
        let has_noted_q = scores.doubts.iter().any(|(_, (kind, _))| kind.is_none());
        for doubt in doubts::about_board(text, &board, &notes, self.plain_q || has_noted_q) {
            if scores.doubts.iter().all(|(_, (kind, _))| *kind != doubt.0) {
                scores.doubts.push((line, doubt));
            }
        }
        Some(board)
    }

    fn render(&self, out: &mut Vec<u8>, entry: Entry) {
        if self.json {
            out.push(b',');
            let entry = Entry { board: &feed::joined(entry.board), ..entry };
            return serde_json::to_writer(out, &entry).expect("memory takes any write");
        }
        let is_plain =
            entry.board.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'));
        match is_plain {
            true => out.extend_from_slice(entry.board.as_bytes()),
            false => {
                out.extend_from_slice(output::printable(&feed::joined(entry.board)).as_bytes())
            }
        }
        out.push(b'\t');
        out.extend_from_slice(itoa::Buffer::new().format(entry.score).as_bytes());
        out.push(b'\n');
    }
}
