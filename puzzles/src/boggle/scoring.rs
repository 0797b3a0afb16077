//! What Boggle's relatives add to its scores: the values of letters, and bonus cells.

use std::{fmt, sync::Arc};

use super::{Cell, OffBoard, Tile, fold, text};

/// What a cell multiplies, for a word whose path goes through it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bonus {
    /// The values of its tile's letters.
    Letter(u8),
    /// The sum of the values of the word's letters, after any `Letter` bonuses.
    Word(u8),
}

impl fmt::Display for Bonus {
    /// Such as `2L` or `3W`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bonus::Letter(factor) => write!(f, "{factor}L"),
            Bonus::Word(factor) => write!(f, "{factor}W"),
        }
    }
}

/// Why a board does not suit a game's scores.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScoringError {
    /// Other letters have values, but this one has none.
    #[error("the letter {0} has no value")]
    NoValue(char),
    /// A bonus lies beyond the board.
    #[error("the bonus on {0}")]
    OffBoard(OffBoard),
}

/// By code point. No word's sum overflows a `u32`, since a word has at most 255 letters.
#[derive(Clone)]
pub struct LetterValues(Arc<[Option<u16>]>);

impl LetterValues {
    pub fn new(values: impl IntoIterator<Item = (char, u16)>) -> LetterValues {
        let mut table = Vec::new();
        for (letter, value) in values {
            let folded = fold(letter.encode_utf8(&mut [0; 4])).parse().unwrap_or(letter);
            table.resize(table.len().max(folded as usize + 1), None);
            table[folded as usize] = Some(value);
        }
        LetterValues(table.into())
    }

    #[inline]
    fn get(&self, letter: char) -> Option<u16> {
        *self.0.get(letter as usize)?
    }

    #[inline]
    pub fn sum(&self, letters: impl IntoIterator<Item = char>) -> u32 {
        let values = letters.into_iter().filter_map(|letter| self.get(letter));
        values.fold(0, |sum, value| sum.saturating_add(value.into()))
    }

    #[inline]
    pub fn of_tile(&self, tile: Tile<'_>) -> u32 {
        match tile {
            Tile::Letter(letter) => self.sum([letter]),
            Tile::Letters(letters) => self.sum(letters.chars()),
            Tile::Blank | Tile::Hole => 0,
        }
    }

    /// The first letter of `tile` that has no value. An accent or a vowel sign needs none.
    #[inline]
    pub fn missing_from(&self, tile: Tile<'_>) -> Option<char> {
        let is_missing = |&letter: &char| self.get(letter).is_none() && !text::is_mark(letter);
        match tile {
            Tile::Letter(letter) => Some(letter).filter(is_missing),
            Tile::Letters(letters) => letters.chars().find(is_missing),
            Tile::Blank | Tile::Hole => None,
        }
    }
}

/// The letter values of a whole word, and what the bonuses on a path do to them.
#[derive(Clone, Copy)]
pub struct Multiplied {
    pub sum: u64,
    pub factor: u64,
}

impl Multiplied {
    /// With `bonus` too, on a tile whose letters are worth `value`.
    pub fn with(self, bonus: Bonus, value: u32) -> Multiplied {
        match bonus {
            Bonus::Letter(factor) => {
                Multiplied { sum: self.sum + u64::from(factor - 1) * u64::from(value), ..self }
            }
            Bonus::Word(factor) => {
                Multiplied { factor: self.factor.saturating_mul(factor.into()), ..self }
            }
        }
    }

    pub fn total(self) -> u64 {
        self.sum.saturating_mul(self.factor)
    }
}

/// Sorted by cell, with no factor of 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bonuses(Vec<(Cell, Bonus)>);

impl Bonuses {
    pub fn set(&mut self, cell: Cell, bonus: Bonus) {
        assert!(
            !matches!(bonus, Bonus::Letter(0) | Bonus::Word(0)),
            "a bonus cannot multiply by 0"
        );
        match self.0.binary_search_by_key(&cell, |entry| entry.0) {
            Ok(at) => self.0[at].1 = bonus,
            Err(at) => self.0.insert(at, (cell, bonus)),
        }
    }

    pub fn on(&self, cell: Cell) -> Option<Bonus> {
        self.0.binary_search_by_key(&cell, |entry| entry.0).ok().map(|at| self.0[at].1)
    }

    pub fn all(&self) -> &[(Cell, Bonus)] {
        &self.0
    }
}
