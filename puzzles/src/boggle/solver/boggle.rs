//! Any board as a problem: paths that begin words, in reading order.
//!
//! Nothing in a state grows with the board. It holds its path as directions, and the cells that
//! it has used as an 8 by 8 window that moves with it.

use std::ops::Range;

use ransack::{Moves, Problem, bits};

use super::grid::Grid;
use super::matcher::{BLANK, Matcher};
use crate::boggle::dictionary::{ROOT, Trie, digits_after};
use crate::boggle::{Cell, Rules};

/// The window's bit for the path's last cell. Bit `8 * row + col` is any other, so the neighbours
/// are the bits of [`EIGHT_WAYS`], which is also how [`Grid::around`] lays them out.
const HERE: u32 = 9;
const EIGHT_WAYS: u32 = 0b111 << 16 | 0b101 << 8 | 0b111;
const FOUR_WAYS: u32 = 0b010 << 16 | 0b101 << 8 | 0b010;
/// The window wraps around, so after more steps than this a far cell can pose as a neighbour.
const EXACT_STEPS: u8 = 6;
/// A step is stored as its row and its column, of two bits each.
pub const STEPS_PER_WORD: usize = 16;

/// A path, with room for `WORDS` times [`STEPS_PER_WORD`] steps after its first cell.
#[derive(Clone, Copy)]
pub struct Path<const WORDS: usize> {
    pub node: u32,
    pub place: u32,
    window: u64,
    /// The latest step is lowest.
    trail: [u64; WORDS],
    pub steps: u8,
    /// On a blank: what is still to be chosen of the letter that it stands for.
    choosing: Choosing,
    /// Whether the path has been through the cell that it must go through.
    pub has_passed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Choosing(u8);

impl Choosing {
    const NOTHING: Choosing = Choosing(0);
    const LETTER: Choosing = Choosing(u8::MAX);
}

impl<const WORDS: usize> Path<WORDS> {
    pub fn is_on_open_blank(&self) -> bool {
        self.choosing != Choosing::NOTHING
    }

    /// The rows and columns moved by each step, latest first.
    fn steps_back(&self) -> impl Iterator<Item = (i32, i32)> + use<WORDS> {
        let trail = self.trail;
        (0..usize::from(self.steps)).map(move |at| {
            let step = (trail[at / STEPS_PER_WORD] >> (at % STEPS_PER_WORD * 4)) as i32;
            ((step >> 2 & 3) - 1, (step & 3) - 1)
        })
    }

    /// The path's places, last first.
    pub fn places_back(&self, grid: &Grid) -> impl Iterator<Item = u32> + use<WORDS> {
        let width = grid.width as i32;
        let earlier = self.steps_back().scan(self.place, move |place, (rows, cols)| {
            *place = place.wrapping_add_signed(-(rows * width + cols));
            Some(*place)
        });
        std::iter::once(self.place).chain(earlier)
    }

    #[inline(never)]
    fn used_neighbours(&self) -> u32 {
        let (mut row, mut col, mut used) = (1, 1, 0);
        for (rows, cols) in self.steps_back() {
            (row, col) = (row - rows, col - cols);
            if (0..3).contains(&row) && (0..3).contains(&col) {
                used |= 1 << (8 * row + col);
            }
        }
        used
    }
}

/// A move is a start cell's place, then a neighbour's bit, or on a blank a symbol.
pub struct Boggle<'a, M, const WORDS: usize> {
    grid: &'a Grid,
    trie: Trie<'a>,
    matcher: M,
    starts: (Range<usize>, Range<usize>),
    directions: u32,
    reuse: bool,
    through: Option<u32>,
}

impl<'a, M: Matcher, const WORDS: usize> Boggle<'a, M, WORDS> {
    /// `starts` are the rows and columns where paths may begin.
    pub fn new(
        grid: &'a Grid,
        trie: Trie<'a>,
        matcher: M,
        rules: &Rules,
        starts: (Range<usize>, Range<usize>),
        through: Option<Cell>,
    ) -> Self {
        let directions = if rules.is_orthogonal() { FOUR_WAYS } else { EIGHT_WAYS };
        let through = through.map(|cell| grid.place(cell));
        Boggle { grid, trie, matcher, starts, directions, reuse: rules.allows_reuse(), through }
    }

    #[inline(never)]
    fn start_places(&self) -> impl Iterator<Item = u32> {
        let (rows, cols) = self.starts.clone();
        let begins_word = u64::from(self.trie.node(ROOT).children()) | 1 << BLANK;
        rows.flat_map(move |row| cols.clone().map(move |col| self.grid.place(Cell { row, col })))
            .filter(move |&place| begins_word >> self.grid.symbol(place) & 1 == 1)
    }

    #[inline(always)]
    fn open_neighbours(&self, path: &Path<WORDS>) -> u32 {
        let children = self.trie.node(path.node).children();
        let fitting =
            self.matcher.matching(children, self.grid.around(path.place), self.directions);
        match path.steps {
            _ if self.reuse => fitting,
            0..=EXACT_STEPS => fitting & !(path.window as u32),
            _ if fitting & path.window as u32 == 0 => fitting,
            _ => fitting & !path.used_neighbours(),
        }
    }

    /// Reads the tile that `path` has just come to.
    #[inline(always)]
    fn arrive(&self, mut path: Path<WORDS>) -> Path<WORDS> {
        path.has_passed |= self.through == Some(path.place);
        match self.grid.symbol(path.place) {
            BLANK => path.choosing = Choosing::LETTER,
            symbol => {
                path.node = self.trie.node(path.node).child(symbol);
                if let Some(tail) = self.grid.tail(path.place) {
                    path.node = self.trie.follow(path.node, tail);
                }
            }
        }
        path
    }
}

/// No cell is at this place, which is on the border.
const NOWHERE: u32 = 0;

impl<M: Matcher, const WORDS: usize> Problem for Boggle<'_, M, WORDS> {
    type State = Path<WORDS>;
    type Move = u32;

    fn start(&self) -> Path<WORDS> {
        Path {
            node: ROOT,
            place: NOWHERE,
            window: 1 << HERE,
            trail: [0; WORDS],
            steps: 0,
            choosing: Choosing::NOTHING,
            has_passed: self.through.is_none(),
        }
    }

    #[inline(always)]
    fn moves(&self, path: &Path<WORDS>, out: &mut impl Moves<u32>) {
        if path.place == NOWHERE {
            return out.extend(self.start_places());
        }
        out.extend(bits(match path.choosing {
            Choosing::NOTHING => self.open_neighbours(path),
            _ => self.trie.node(path.node).children(),
        }));
    }

    #[inline(always)]
    fn apply(&self, path: &Path<WORDS>, &mv: &u32) -> Path<WORDS> {
        if path.place == NOWHERE {
            return self.arrive(Path { place: mv, ..*path });
        }
        if path.is_on_open_blank() {
            let choosing = match path.choosing {
                Choosing::LETTER => Choosing(digits_after(mv as u8)),
                Choosing(digits) => Choosing(digits - 1),
            };
            return Path { node: self.trie.node(path.node).child(mv as u8), choosing, ..*path };
        }
        let (row, col, width) = (mv / 8, mv % 8, self.grid.width as u32);
        let mut carried = u64::from(row << 2 | col);
        let trail = path.trail.map(|word| word << 4 | std::mem::replace(&mut carried, word >> 60));
        self.arrive(Path {
            place: path.place + row * width + col - (width + 1),
            window: path.window.rotate_right(mv.wrapping_sub(HERE)) | 1 << HERE,
            trail,
            steps: path.steps + 1,
            ..*path
        })
    }

    #[inline(always)]
    fn is_solution(&self, path: &Path<WORDS>) -> bool {
        self.trie.node(path.node).is_word() & path.has_passed & !path.is_on_open_blank()
    }
}
