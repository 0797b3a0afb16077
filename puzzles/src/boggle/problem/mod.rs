//! Boggle as a [`Problem`]: the tree of paths that begin words.
//!
//! [`Prefixes`] is that tree. It is compiled in two forms: a general one, and one with a smaller
//! state for the usual case of no blanks, no cell to go through, no very long word and no old
//! processor. The solver picks one for each board. The public [`Boggle`] owns its data, and forwards
//! to the general one.

mod encoded_board;
pub(super) mod loads;
pub(super) mod matcher;
mod packed_path;
mod prefixes;

use std::{fmt, ops::RangeInclusive, sync::Arc};

use ransack::{Masked, Moves, Problem, sink};

pub(super) use encoded_board::{EncodedBoard, SymbolCounts};
pub(super) use packed_path::{
    CELLS_PER_WORD, Extras, LONG_PATH, MaybeExtras, PackedPath, PackedStep, Plain, SHORT_PATH,
};
pub(super) use prefixes::{Prefixes, Starts};

use super::dictionary::DEAD_END;
use super::{Board, Cell, Dictionary, Rules, Tile};
use encoded_board::cell_at;
use matcher::Native;

/// One board, word list and set of rules, as a puzzle for any [`Search`](ransack::Search).
///
/// A state is a [`Path`] that begins some word, and a solution is one that spells a word, so a
/// word is met once for each of its paths. The first moves are the start cells, and the moves of
/// every state are in reading order. A blank takes one move to enter and another to choose its
/// letter (up to five, for the rarer letters of a list that has more than 26).
///
/// To list each word once, use a [`Solver`](super::Solver). It searches this same tree, and prunes
/// the branches whose words it already has.
///
/// ```
/// use ransack::Search;
/// use ransack_puzzles::boggle::{Boggle, Cell, Dictionary, Rules};
///
/// let dictionary = Dictionary::new(&"act\ncat\ncats\ndog\n".parse()?);
/// let boggle = Boggle::new(&"ca/ts".parse()?, dictionary, &Rules::default());
///
/// let found = Search::new(&boggle).parallel().all().complete()?;
/// assert!(found.iter().map(|it| boggle.word(&it.state)).eq(["cat", "cats", "act"]));
/// assert_eq!(found[2].state.cells()[0], Cell { row: 0, col: 1 });
/// assert_eq!(format!("{:?}", found[2].moves), "[[0,1], [0,0], [1,0]]");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Boggle {
    board: Board,
    encoded: EncodedBoard,
    dictionary: Arc<Dictionary>,
    lengths: RangeInclusive<usize>,
    matcher: Option<Native>,
}

impl Boggle {
    /// The words of `dictionary` on `board`. Pass an `Arc` to share one dictionary among boards.
    pub fn new(board: &Board, dictionary: impl Into<Arc<Dictionary>>, rules: &Rules) -> Self {
        let dictionary = dictionary.into();
        let encoded = EncodedBoard::new(board, &dictionary, rules);
        let (lengths, matcher) = (rules.lengths(), matcher::native());
        Boggle { board: board.clone(), encoded, dictionary, lengths, matcher }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The letters of `path`, in lower case. A blank whose letter is not settled is `?`.
    pub fn word(&self, path: &Path) -> String {
        let mut word = String::new();
        if path.packed.node == DEAD_END {
            // Its last tile has several letters, of which only the first ones fit a word.
            for tile in path.cells().into_iter().filter_map(|cell| self.board.get(cell)) {
                match tile {
                    Tile::Letter(letter) => word.push(letter),
                    Tile::Letters(letters) => word.push_str(letters),
                    Tile::Blank | Tile::Hole => word.push('?'),
                }
            }
        } else {
            self.dictionary.write_prefix(path.packed.node, &mut word);
            word.extend((path.packed.extras.to_choose != 0).then_some('?'));
        }
        word
    }

    #[inline(always)]
    fn prefixes(&self) -> Prefixes<'_, Extras, LONG_PATH, Option<Native>> {
        let everywhere = (0..self.board.rows(), 0..self.board.cols());
        Prefixes::new(&self.encoded, self.dictionary.trie(), everywhere, None, self.matcher)
    }

    #[inline(always)]
    fn step(&self, from: &Path, packed: PackedStep) -> Step {
        let (mut place, mut choice) = (from.packed.place, None);
        match from.packed.extras.to_choose {
            0 => place = place.wrapping_add(packed.offset),
            Extras::ANY => choice = Some(self.dictionary.alphabet().single_letter(packed.bit)),
            _ => choice = Some(None),
        }
        Step { packed, place, width: from.width, choice }
    }
}

impl fmt::Debug for Boggle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boggle").field("board", &self.board).finish_non_exhaustive()
    }
}

impl Problem for Boggle {
    type State = Path;
    type Move = Step;

    fn start(&self) -> Path {
        Path { packed: self.prefixes().start(), width: self.encoded.width }
    }

    #[inline(always)]
    fn moves(&self, path: &Path, out: &mut impl Moves<Step>) {
        self.prefixes().moves(&path.packed, &mut sink(|step| out.push(self.step(path, step))));
    }

    #[inline(always)]
    fn apply(&self, path: &Path, step: &Step) -> Path {
        Path { packed: self.prefixes().apply(&path.packed, &step.packed), width: path.width }
    }

    #[inline(always)]
    fn is_solution(&self, path: &Path) -> bool {
        self.prefixes().is_solution(&path.packed)
            && self.lengths.contains(&self.dictionary.lengths()[path.packed.node as usize].into())
    }
}

impl Masked for Boggle {
    type Mask = u32;

    /// Empty for the start, whose moves may be too many for a mask.
    #[inline(always)]
    fn mask(&self, path: &Path) -> u32 {
        if path.packed.is_longer_than(0) { self.prefixes().mask(&path.packed) } else { 0 }
    }

    #[inline(always)]
    fn move_at(&self, path: &Path, bit: u32) -> Step {
        self.step(path, self.prefixes().move_at(&path.packed, bit))
    }
}

/// A state of [`Boggle`]: the cells traced so far. [`Boggle::word`] gives their letters.
#[derive(Clone, Copy)]
pub struct Path {
    packed: PackedPath<Extras, LONG_PATH>,
    width: u32,
}

impl Path {
    /// The cells, from the first.
    pub fn cells(&self) -> Vec<Cell> {
        let places = self.packed.places_back(self.width);
        let mut cells: Vec<_> = places.map(|place| cell_at(place, self.width)).collect();
        cells.reverse();
        cells
    }
}

impl fmt::Debug for Path {
    /// The cells, and the number of the prefix, which tells apart the letters of a blank.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.packed.is_longer_than(0) {
            return f.write_str("start");
        }
        self.cells().iter().try_for_each(|cell| write!(f, "[{},{}] ", cell.row, cell.col))?;
        write!(f, "(prefix {})", self.packed.node)
    }
}

/// A move of [`Boggle`]: onto a cell, or the choice of the letter of the blank just entered.
#[derive(Clone, Copy)]
pub struct Step {
    packed: PackedStep,
    place: u32,
    width: u32,
    /// On a blank, the letter chosen, or `Some(None)` for one symbol of a letter of several.
    choice: Option<Option<char>>,
}

impl Step {
    /// The cell on which the path ends after this move.
    pub fn cell(&self) -> Cell {
        cell_at(self.place, self.width)
    }
}

impl fmt::Debug for Step {
    /// `[0,1]` for a cell, and `[0,1]=e` for a blank's letter.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Cell { row, col } = self.cell();
        write!(f, "[{row},{col}]")?;
        match self.choice {
            Some(Some(letter)) => write!(f, "={letter}"),
            Some(None) => write!(f, "=(symbol {})", self.packed.bit),
            None => Ok(()),
        }
    }
}
