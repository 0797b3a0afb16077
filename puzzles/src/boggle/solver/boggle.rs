//! Any board as a problem: paths that begin words, in reading order.

use std::{marker::PhantomData, ops::Range};

use ransack::{Masked, Moves, Problem, bits};

use super::grid::{Grid, Symbols};
use super::matcher::{BLANK, Matcher, matches, prefetch};
use super::path::{Extras, MaybeExtras, Path, Route, Step};
use super::task::Task;
use crate::boggle::Cell;
use crate::boggle::dictionary::{ROOT, Trie, digits_after};

const EIGHT_WAYS: u32 = 0b111 << 16 | 0b101 << 8 | 0b111;
const FOUR_WAYS: u32 = 0b010 << 16 | 0b101 << 8 | 0b010;

/// The rows and columns where paths may begin.
pub type Starts = (Range<usize>, Range<usize>);

/// The first moves are the start cells. A blank is entered with one move, and its letter is chosen
/// with further ones, a symbol each.
pub struct Boggle<'a, M, X, const WORDS: usize> {
    grid: &'a Grid,
    symbols: Symbols<'a>,
    trie: Trie<'a>,
    matcher: M,
    starts: Starts,
    steps: [Step; 32],
    directions: u32,
    /// The directions in which a used cell is closed: all, or under reuse none.
    closed_if_used: u32,
    through: Option<u32>,
    extras: PhantomData<X>,
}

impl<'a, M: Matcher, X: MaybeExtras, const WORDS: usize> Boggle<'a, M, X, WORDS> {
    pub fn new(task: &'a Task<'a>, matcher: M, trie: Trie<'a>, starts: Starts) -> Self {
        let (grid, rules) = (&task.grid, task.rules);
        Boggle {
            grid,
            symbols: grid.symbols(),
            trie,
            matcher,
            starts,
            steps: std::array::from_fn(|bit| Step::to_bit(bit as u8, grid.width)),
            directions: if rules.is_orthogonal() { FOUR_WAYS } else { EIGHT_WAYS },
            closed_if_used: if rules.allows_reuse() { 0 } else { EIGHT_WAYS },
            through: task.through.map(|cell| grid.place(cell)),
            extras: PhantomData,
        }
    }

    #[inline(never)]
    fn start_steps(&self) -> impl Iterator<Item = Step> {
        let (rows, cols) = self.starts.clone();
        let begins_word = self.trie.node(ROOT).children() | 1 << BLANK;
        rows.flat_map(move |row| cols.clone().map(move |col| self.grid.place(Cell { row, col })))
            .filter(move |&place| matches(begins_word, self.symbols.at(place)))
            .map(Step::to_start)
    }

    /// Chooses the next symbol of a blank's letter.
    fn choose(&self, path: &Path<X, WORDS>, symbol: u8) -> Path<X, WORDS> {
        let (mut route, mut extras) = (path.route, path.extras.get());
        route.node = self.trie.node(route.node).child(symbol);
        extras.to_choose = match extras.to_choose {
            Extras::ANY => digits_after(symbol),
            digits => digits - 1,
        };
        Path { route, extras: X::new(extras) }
    }
}

impl<M: Matcher, X: MaybeExtras, const WORDS: usize> Problem for Boggle<'_, M, X, WORDS> {
    type State = Path<X, WORDS>;
    type Move = Step;

    fn start(&self) -> Self::State {
        let extras = X::new(Extras { to_choose: 0, has_passed: self.through.is_none() });
        Path { route: Route::empty(ROOT), extras }
    }

    #[inline(always)]
    fn moves(&self, path: &Self::State, out: &mut impl Moves<Step>) {
        if path.route.is_longer_than(0) {
            out.extend(bits(self.mask(path)).map(|bit| self.move_at(path, bit)));
        } else {
            out.extend(self.start_steps());
        }
    }

    #[inline(always)]
    fn apply(&self, path: &Self::State, step: &Step) -> Self::State {
        let mut extras = path.extras.get();
        if extras.to_choose != 0 {
            return self.choose(path, step.bit);
        }
        let mut route = path.route.then(*step);
        extras.has_passed |= self.through == Some(route.place);
        let symbol = self.symbols.at(route.place);
        if X::PRESENT && symbol == BLANK {
            extras.to_choose = Extras::ANY;
        } else {
            route.node = self.trie.node(route.node).child(symbol);
            if let Some(tail) = self.grid.tail(route.place, symbol) {
                route.node = self.trie.follow(route.node, tail);
            }
        }
        prefetch(self.trie.nodes(), route.node);
        Path { route, extras: X::new(extras) }
    }

    #[inline(always)]
    fn is_solution(&self, path: &Self::State) -> bool {
        let Extras { to_choose, has_passed } = path.extras.get();
        self.trie.node(path.route.node).is_word() & has_passed & (to_choose == 0)
    }
}

impl<M: Matcher, X: MaybeExtras, const WORDS: usize> Masked for Boggle<'_, M, X, WORDS> {
    type Mask = u32;

    #[inline(always)]
    fn mask(&self, path: &Self::State) -> u32 {
        let node = self.trie.node(path.route.node);
        if path.extras.get().to_choose != 0 {
            return node.children();
        }
        let wanted = node.mask() | u32::from(X::PRESENT) << BLANK;
        let around = self.symbols.around(path.route.place);
        let fitting = self.matcher.matching(wanted, around, self.directions);
        fitting ^ path.route.used_of(fitting & self.closed_if_used)
    }

    #[inline(always)]
    fn move_at(&self, _: &Self::State, bit: u32) -> Step {
        self.steps[bit as usize % self.steps.len()]
    }
}
