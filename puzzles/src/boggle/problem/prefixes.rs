//! The tree of paths that begin words, on a board of any size.

use std::{marker::PhantomData, ops::Range};

use ransack::{Masked, Moves, Problem, bits};

use super::encoded_board::{EncodedBoard, Symbols};
use super::loads::prefetch;
use super::matcher::{BLANK, Matcher, matches};
use super::packed_path::{Extras, MaybeExtras, PackedPath, PackedStep};
use crate::boggle::Cell;
use crate::boggle::dictionary::{ROOT, Trie, digits_after};

/// The rows and columns where paths may begin.
pub type Starts = (Range<usize>, Range<usize>);

/// The first moves are the start cells. A blank is entered with one move, and its letter is chosen
/// with further ones, a symbol each. Every word of the trie is a solution, however short.
pub struct Prefixes<'a, X, const WORDS: usize, M> {
    board: &'a EncodedBoard,
    /// Copies of the board's fields: behind its pointer, the hot loop would read them at every node.
    symbols: Symbols<'a>,
    steps: &'a [PackedStep; 32],
    directions: u32,
    closed_if_used: u32,
    matcher: M,
    trie: Trie<'a>,
    starts: Starts,
    /// The place that a path must pass to be a solution.
    through: Option<u32>,
    extras: PhantomData<X>,
}

impl<'a, X: MaybeExtras, const WORDS: usize, M> Prefixes<'a, X, WORDS, M> {
    #[inline(always)]
    pub fn new(
        board: &'a EncodedBoard,
        trie: Trie<'a>,
        starts: Starts,
        through: Option<Cell>,
        matcher: M,
    ) -> Self {
        let (symbols, through) = (board.symbols(), through.map(|cell| board.place(cell)));
        let &EncodedBoard { ref steps, directions, closed_if_used, .. } = board;
        Prefixes {
            board,
            symbols,
            steps,
            directions,
            closed_if_used,
            matcher,
            trie,
            starts,
            through,
            extras: PhantomData,
        }
    }

    #[inline(never)]
    fn push_start_steps(&self, out: &mut impl Moves<PackedStep>) {
        let (rows, cols) = self.starts.clone();
        let begins_word = self.trie.node(ROOT).children() | 1 << BLANK;
        for row in rows {
            let places = cols.clone().map(|col| self.board.place(Cell { row, col }));
            let fitting = places.filter(|&place| matches(begins_word, self.symbols.at(place)));
            fitting.for_each(|place| out.push(PackedStep::to_start(place)));
        }
    }

    /// Chooses the next symbol of a blank's letter.
    fn choose(&self, mut path: PackedPath<X, WORDS>, symbol: u8) -> PackedPath<X, WORDS> {
        let mut extras = path.extras.get();
        extras.to_choose = match extras.to_choose {
            Extras::ANY => digits_after(symbol),
            digits => digits - 1,
        };
        (path.node, path.extras) = (self.trie.node(path.node).child(symbol), X::new(extras));
        path
    }
}

impl<X: MaybeExtras, const WORDS: usize, M: Matcher> Problem for Prefixes<'_, X, WORDS, M> {
    type State = PackedPath<X, WORDS>;
    type Move = PackedStep;

    fn start(&self) -> Self::State {
        PackedPath::empty(ROOT, X::new(Extras { to_choose: 0, has_passed: self.through.is_none() }))
    }

    #[inline(always)]
    fn moves(&self, path: &Self::State, out: &mut impl Moves<PackedStep>) {
        if path.is_longer_than(0) {
            out.extend(bits(self.mask(path)).map(|bit| self.move_at(path, bit)));
        } else {
            self.push_start_steps(out);
        }
    }

    #[inline(always)]
    fn apply(&self, path: &Self::State, step: &PackedStep) -> Self::State {
        let mut extras = path.extras.get();
        if extras.to_choose != 0 {
            return self.choose(*path, step.bit);
        }
        let mut path = path.then(*step);
        extras.has_passed |= self.through == Some(path.place);
        let symbol = self.symbols.at(path.place);
        if X::PRESENT && symbol == BLANK {
            extras.to_choose = Extras::ANY;
        } else {
            path.node = self.trie.node(path.node).child(symbol);
            if let Some(tail) = self.board.tail(path.place, symbol) {
                path.node = self.trie.follow(path.node, tail);
            }
        }
        prefetch(self.trie.nodes(), path.node);
        path.extras = X::new(extras);
        path
    }

    #[inline(always)]
    fn is_solution(&self, path: &Self::State) -> bool {
        let Extras { to_choose, has_passed } = path.extras.get();
        self.trie.node(path.node).is_word() & has_passed & (to_choose == 0)
    }
}

impl<X: MaybeExtras, const WORDS: usize, M: Matcher> Masked for Prefixes<'_, X, WORDS, M> {
    type Mask = u32;

    #[inline(always)]
    fn mask(&self, path: &Self::State) -> u32 {
        let node = self.trie.node(path.node);
        if path.extras.get().to_choose != 0 {
            return node.children();
        }
        let wanted = node.mask() | u32::from(X::PRESENT) << BLANK;
        let around = self.symbols.around(path.place);
        let fitting = self.matcher.matching(wanted, around, self.directions);
        fitting ^ path.used_of(fitting & self.closed_if_used)
    }

    #[inline(always)]
    fn move_at(&self, _: &Self::State, bit: u32) -> PackedStep {
        self.steps[bit as usize % self.steps.len()]
    }
}
