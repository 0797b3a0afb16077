//! The words of a solved board.

use std::{fmt, ops::Range};

use super::first_paths::{FirstPaths, FoundWord};
use crate::boggle::{Board, Cell, Tile};

/// The words on a board, sorted by code point, each with its first path in reading order, or else
/// with one that [bonuses](crate::boggle::Rules::bonus) make better.
#[derive(Clone, Default)]
pub struct Words {
    entries: Vec<Entry>,
    text: String,
    /// Rows and columns.
    cells: Vec<[u16; 2]>,
}

#[derive(Clone)]
struct Entry {
    /// The first bytes of the text, which settle most comparisons.
    sort_key: u64,
    text: Range<usize>,
    path: Range<usize>,
    score: u32,
}

impl Words {
    pub(super) fn new(found: &FirstPaths<'_>, board: &Board) -> Words {
        let FirstPaths { dictionary, rules, .. } = found;
        let cells = found.places.iter().map(|&place| found.board.cell(place));
        let cells: Vec<_> = cells.map(|cell| [cell.row as u16, cell.col as u16]).collect();
        let (mut text, mut entries) = (String::new(), Vec::with_capacity(found.words.len()));
        for FoundWord { node, path } in &found.words {
            let start = text.len();
            if spell(board, &cells[path.clone()], &mut text).is_none() {
                text.truncate(start);
                dictionary.write_prefix(*node, &mut text);
            }
            let (word, mut key) = (&text[start..], [0; 8]);
            key.iter_mut().zip(word.bytes()).for_each(|(slot, byte)| *slot = byte);
            entries.push(Entry {
                sort_key: u64::from_be_bytes(key),
                text: start..text.len(),
                path: path.clone(),
                score: rules.points(word),
            });
        }
        let bytes = |entry: &Entry| &text.as_bytes()[entry.text.clone()];
        entries.sort_unstable_by(|a, b| {
            a.sort_key.cmp(&b.sort_key).then_with(|| bytes(a).cmp(bytes(b)))
        });
        Words { entries, text, cells }
    }

    /// Lets `rescore` change each word's path, and give its score.
    pub(super) fn rescore(&mut self, mut rescore: impl FnMut(&str, &mut Vec<Cell>) -> u32) {
        let mut cells = Vec::with_capacity(self.cells.len());
        for at in 0..self.entries.len() {
            let word = self.word(&self.entries[at]);
            let (mut path, start) = (word.path().collect(), cells.len());
            self.entries[at].score = rescore(word.text, &mut path);
            cells.extend(path.iter().map(|cell| [cell.row as u16, cell.col as u16]));
            self.entries[at].path = start..cells.len();
        }
        self.cells = cells;
    }

    /// Sorts the words by `key`. Those with equal keys stay in their order.
    ///
    /// ```
    /// use std::cmp::Reverse;
    ///
    /// use ransack::Controls;
    /// use ransack_puzzles::boggle::{Dictionary, Rules, Solver};
    ///
    /// let dictionary = Dictionary::new(&"act\ncat\nscat".parse()?);
    /// let solver = Solver::new(&dictionary, &Rules::default().length_points([(3, 1), (4, 9)]));
    /// let mut words = solver.solve(&"ca/ts".parse()?, Controls::new()).complete()?;
    /// words.sort_by_key(|word| Reverse(word.score()));
    /// assert!(words.iter().map(|word| word.text()).eq(["scat", "act", "cat"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(Word<'_>) -> K) {
        let mut entries = std::mem::take(&mut self.entries);
        entries.sort_by_cached_key(|entry| key(self.word(entry)));
        self.entries = entries;
    }

    /// The total score.
    pub fn score(&self) -> u64 {
        self.entries.iter().map(|entry| u64::from(entry.score)).sum()
    }

    /// How many words there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The words, by code point unless they have been [sorted](Self::sort_by_key) otherwise.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Word<'_>> + DoubleEndedIterator + Clone {
        self.entries.iter().map(|entry| self.word(entry))
    }

    #[inline]
    fn word(&self, entry: &Entry) -> Word<'_> {
        let (text, cells) = (&self.text[entry.text.clone()], &self.cells[entry.path.clone()]);
        Word { text, score: entry.score, cells }
    }
}

/// Appends the tiles of a path, which is quicker than reading the trie backwards. `None` at a blank.
fn spell(board: &Board, path: &[[u16; 2]], text: &mut String) -> Option<()> {
    for &[row, col] in path {
        match board.tile(usize::from(row) * board.cols() + usize::from(col)) {
            Tile::Letter(letter) => text.push(letter),
            Tile::Letters(letters) => text.push_str(letters),
            Tile::Blank | Tile::Hole => return None,
        }
    }
    Some(())
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Words {}

impl fmt::Debug for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// One of a board's [`Words`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word<'a> {
    text: &'a str,
    score: u32,
    cells: &'a [[u16; 2]],
}

impl<'a> Word<'a> {
    /// The word, in lower case and NFC.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// What it scores.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// The cells that spell it.
    pub fn path(
        &self,
    ) -> impl ExactSizeIterator<Item = Cell> + DoubleEndedIterator + Clone + use<'a> {
        self.cells.iter().map(|&[row, col]| Cell { row: row.into(), col: col.into() })
    }
}
