//! The visitor that adds up the words of small boards, each word once for each board.

use ransack::{Flow, StateVisitor};

use super::letter_sums::LetterSums;
use super::lookup::Cells;
use super::small::Prefix;
use super::small_board::SECOND;

/// For each word and board, the epoch of the last search that met it. That spares clearing them
/// for every search.
#[derive(Default)]
pub struct Stamps {
    epochs: Vec<u8>,
    epoch: u8,
}

impl Stamps {
    /// Makes room for `count` words, none of which has been met.
    #[inline]
    pub fn reset(&mut self, count: usize) {
        if self.epochs.len() < count {
            (self.epochs, self.epoch) = (vec![0; count], 0);
        } else if self.epoch == u8::MAX {
            self.epochs.fill(0);
            self.epoch = 0;
        }
        self.epoch += 1;
    }
}

/// What the words of a small board score.
#[derive(Clone, Copy)]
pub struct Scores<'a> {
    pub by_length: &'a [u32; 256],
    pub of_letters: Option<&'a LetterSums>,
}

impl Scores<'_> {
    /// The points for the word of that many `letters` on the cells `used`.
    #[inline(always)]
    pub fn of(&self, used: impl Cells, letters: u8) -> u32 {
        let points = self.by_length[usize::from(letters)];
        self.of_letters.map_or(points, |sums| points.saturating_add(sums.of(used, letters.into())))
    }
}

pub struct Total<'a, F, const BOARDS: usize> {
    epochs: &'a mut [u8],
    epoch: u8,
    /// What a word scores.
    points: F,
    pub scores: [u64; BOARDS],
}

impl<'a, F, const BOARDS: usize> Total<'a, F, BOARDS> {
    /// `stamps` must have room for every node of the trie on every board.
    #[inline]
    pub fn new(stamps: &'a mut Stamps, points: F) -> Self {
        let Stamps { epochs, epoch } = stamps;
        Total { epochs, epoch: *epoch, points, scores: [0; BOARDS] }
    }
}

impl<C: Cells, F: Fn(&Prefix<C>) -> u32, const BOARDS: usize> StateVisitor<Prefix<C>>
    for Total<'_, F, BOARDS>
{
    const SOLUTIONS_ONLY: bool = true;

    /// It does not branch on whether a word is new, as that could not be predicted.
    #[inline(always)]
    fn visit(&mut self, word: &Prefix<C>, _: bool) -> Flow {
        let board = word.last as usize / SECOND % BOARDS;
        let stamp = &mut self.epochs[BOARDS * word.node as usize + board];
        let is_new = std::mem::replace(stamp, self.epoch) != self.epoch;
        let points = (self.points)(word).into();
        self.scores[board] += std::hint::select_unpredictable(is_new, points, 0);
        Flow::Continue
    }
}
