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

pub struct Total<'a, F, const BOARDS: usize> {
    epochs: &'a mut [u8],
    epoch: u8,
    /// The length of a word.
    letters: F,
    points: Scores<'a>,
    pub scores: [u64; BOARDS],
}

impl<'a, F, const BOARDS: usize> Total<'a, F, BOARDS> {
    /// `stamps` must have room for every node of the trie on every board.
    #[inline]
    pub fn new(stamps: &'a mut Stamps, points: Scores<'a>, letters: F) -> Self {
        let Stamps { epochs, epoch } = stamps;
        Total { epochs, epoch: *epoch, letters, points, scores: [0; BOARDS] }
    }
}

impl<C: Cells, F: Fn(&Prefix<C>) -> u8, const BOARDS: usize> StateVisitor<Prefix<C>>
    for Total<'_, F, BOARDS>
{
    const SOLUTIONS_ONLY: bool = true;

    /// It does not branch on whether a word is new, as that could not be predicted.
    #[inline(always)]
    fn visit(&mut self, word: &Prefix<C>, _: bool) -> Flow {
        let board = usize::from(BOARDS > 1 && word.used.into() >> SECOND != 0);
        let stamp = &mut self.epochs[BOARDS * word.node as usize + board];
        let is_new = std::mem::replace(stamp, self.epoch) != self.epoch;
        let letters = usize::from((self.letters)(word));
        let mut points = self.points.by_length[letters];
        if let Some(sums) = self.points.of_letters {
            points = points.saturating_add(sums.of(word.used, letters));
        }
        self.scores[board] += std::hint::select_unpredictable(is_new, points.into(), 0);
        Flow::Continue
    }
}
