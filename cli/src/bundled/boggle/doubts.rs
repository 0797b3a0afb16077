//! What a board's author should be told about its reading, with the flag for the other reading.

use std::collections::BTreeSet;
use std::mem::{Discriminant, discriminant};

use itertools::{Itertools, iproduct};
use ransack_puzzles::boggle::{Board, BoardNote, Cell, Dictionary, Tile};

use crate::shell::output;

const LETTERS_SHOWN: usize = 20;

/// What a doubt is about, so that a batch can raise each kind once. `None` is for Q beside U.
pub type Kind = Option<Discriminant<BoardNote>>;

/// The doubts about `board`, which was read from `text` with `notes`.
pub fn about_board(
    text: &str,
    board: &Board,
    notes: &[BoardNote],
    plain_q: bool,
) -> Vec<(Kind, String)> {
    let may_be_plain = !plain_q && has_bare_q(text) && has_u_beside_qu(board);
    if notes.is_empty() && !may_be_plain {
        return Vec::new();
    }
    let explained = notes.iter().map(|note| {
        let advice = match note {
            BoardNote::OneColumn => "; --size RxC reshapes it",
            BoardNote::SplitQu => "; with --plain-q they are Q and U",
            BoardNote::Gap => "; `ransack boggle score --blocks` reads several",
            _ => "",
        };
        (Some(discriminant(note)), format!("{note}{advice}"))
    });
    let q = "read Q as the Qu tile, though a U lies beside it; with --plain-q it is the letter q";
    explained.chain(may_be_plain.then(|| (None, q.to_owned()))).collect()
}

/// Whether some Q is written as neither `Qu` nor `[q]`.
fn has_bare_q(text: &str) -> bool {
    let mut places = memchr::memchr2_iter(b'q', b'Q', text.as_bytes());
    places.any(|at| !text[at + 1..].starts_with(['u', 'U', ']']))
}

fn has_u_beside_qu(board: &Board) -> bool {
    board.tiles().positions(|tile| tile == Tile::Letters("qu")).any(|index| {
        let around = |place: usize| place.saturating_sub(1)..=place + 1;
        let mut cells = iproduct!(around(index / board.cols()), around(index % board.cols()));
        cells.any(|(row, col)| board.get(Cell { row, col }) == Some(Tile::Letter('u')))
    })
}

/// The letters of boards that are in no word, which is the sign of a wrong list or encoding.
#[derive(Default)]
pub struct AbsentLetters {
    /// By code point, whether the letter has been looked up.
    seen: Vec<bool>,
    pub letters: BTreeSet<char>,
}

impl AbsentLetters {
    pub fn add(&mut self, board: &Board, dictionary: &Dictionary) {
        let mut add = |letter: char| {
            if self.seen.get(letter as usize) != Some(&true) {
                self.look_up(letter, dictionary);
            }
        };
        for tile in board.tiles() {
            match tile {
                Tile::Letter(letter) => add(letter),
                Tile::Letters(letters) => letters.chars().for_each(&mut add),
                Tile::Blank | Tile::Hole => {}
            }
        }
    }

    #[cold]
    fn look_up(&mut self, letter: char, dictionary: &Dictionary) {
        self.seen.resize(self.seen.len().max(letter as usize + 1), false);
        self.seen[letter as usize] = true;
        self.letters.extend((!dictionary.has_letter(letter)).then_some(letter));
    }
}

pub fn note_absent_letters(board: &Board, dictionary: &Dictionary) {
    let mut absent = AbsentLetters::default();
    absent.add(board, dictionary);
    note_letters(&absent.letters);
}

pub fn note_letters(absent: &BTreeSet<char>) {
    if !absent.is_empty() {
        let letters = absent.iter().take(LETTERS_SHOWN).join(", ");
        let more = if absent.len() > LETTERS_SHOWN { " or some others" } else { "" };
        output::note(format_args!("no word in the list has the letter {letters}{more}"));
    }
}
