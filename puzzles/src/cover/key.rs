//! What decides the future of a state.

use smallvec::SmallVec;

use super::bit_set::WORD_BITS;
use super::matrix::Matrix;
use super::position::{Parts, Position};

/// Equal for states of an [`ExactCover`](super::ExactCover) that have the same problem left to
/// solve, whichever options led to them.
///
/// Without secondary items and bounds, it is a bit for each item. Otherwise it also holds the
/// options that are left, and not the colours, which matter only through those options.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key(SmallVec<[u64; 4]>);

impl Key {
    pub(super) fn of(matrix: &Matrix, position: &Position) -> Key {
        // All dead ends are alike. Their problem has an item, so its other keys are not empty.
        if position.branch.moves() == 0 {
            return Key(SmallVec::new());
        }
        let Parts { live, open, uses } = position.parts();
        let mut words = SmallVec::from_slice(open);
        if matrix.row_count() == matrix.primary_items && !matrix.has_bounds() {
            return Key(words);
        }
        for (bounds, &uses) in matrix.bounds.iter().zip(uses) {
            let need = u64::from(bounds.least).saturating_sub(uses);
            // Room for more options than are left makes no difference.
            let room = (u64::from(bounds.most) - uses).min(matrix.count(bounds.item, live).into());
            words.push(need << 32 | room);
        }
        // Most words of a long set are zero, so a word before each 64 says which of them follow.
        for chunk in live.chunks(WORD_BITS) {
            words.push(chunk.iter().fold(0, |present, &word| present << 1 | u64::from(word != 0)));
            words.extend(chunk.iter().copied().filter(|&word| word != 0));
        }
        Key(words)
    }
}
