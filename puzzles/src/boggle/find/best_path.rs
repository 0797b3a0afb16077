//! The path of one word that makes the most of the bonus cells.
//!
//! Paths without a bonus all score alike, so only those with one are searched. Each is grown from
//! its first bonus cell: forwards to the end of the word, and then backwards to its start. The
//! work therefore does not depend on the size of the board.

use std::cmp::Reverse;
use std::ops::Range;

use ransack::{Controls, Dominance, Goal, Moves, Objective, Outcome, Problem, Search, Stats, Stop};

use super::cell_at;
use super::spelling::Spelling;
use crate::boggle::scoring::{LetterValues, Multiplied};
use crate::boggle::{Adjacency, Board, Bonus, Cell, Rules};

/// Replaces `path`, which spells `word`, if another scores more. Gives the score of the path that
/// stays. With `through`, only paths that have that cell count.
pub fn improve_path(
    board: &Board,
    rules: &Rules,
    word: &str,
    path: &mut Vec<Cell>,
    through: Option<Cell>,
    controls: Controls<'_>,
) -> Outcome<u32> {
    let Some(values) = rules.values().filter(|_| rules.has_bonuses()) else {
        return Outcome::new(rules.points(word), Stop::Exhausted, Stats::default());
    };
    let spelling = Spelling::new(board, word, Adjacency::of(rules));
    let paths = BonusPaths::new(spelling, board, rules, values, through);
    let known = paths.worth_of(path);
    let search = Search::new(&paths).controls(controls);
    // Under reuse, exponentially many paths have the same future, and a beam merges them.
    let best = match rules.allows_reuse() {
        true => search.beam().dominance().beat(known).best(),
        false => search.branch_and_bound().beat(known).best(),
    };
    best.map(|best| {
        let Some(better) = best.solution else { return rules.points_with(word, known) };
        *path = better.state.places.iter().map(|&place| paths.cell(place)).collect();
        rules.points_with(word, better.score)
    })
}

/// A cell, and the positions in the word of the letters that its tile spells.
#[derive(Clone)]
struct Step {
    place: u32,
    letters: Range<usize>,
}

/// A bonus cell whose tile fits the word somewhere.
struct Usable {
    place: u32,
    bonus: Bonus,
    /// The last position at which the tile can begin.
    latest: usize,
    /// The most that its letters are worth. It varies only for a blank.
    value: u32,
}

struct BonusPaths<'a> {
    spelling: Spelling<'a>,
    cols: usize,
    rules: &'a Rules,
    values: &'a LetterValues,
    through: Option<u32>,
    /// Every way to lay a bonus cell in the word.
    first_steps: Vec<Step>,
    /// The `Letter` bonuses and the `Word` bonuses, each with the most rewarding first.
    usable: [Vec<Usable>; 2],
}

/// A path that spells a part of the word.
#[derive(Clone)]
struct Part {
    places: Vec<u32>,
    letters: Range<usize>,
    worth: Multiplied,
}

impl<'a> BonusPaths<'a> {
    fn new(
        spelling: Spelling<'a>,
        board: &Board,
        rules: &'a Rules,
        values: &'a LetterValues,
        through: Option<Cell>,
    ) -> Self {
        let (cols, first_steps, usable) = (board.cols(), Vec::new(), [Vec::new(), Vec::new()]);
        let mut paths =
            BonusPaths { spelling, cols, rules, values, through: None, first_steps, usable };
        paths.through = through.map(|cell| paths.place(cell));
        for &(cell, bonus) in rules.bonuses().all().iter().filter(|it| board.get(it.0).is_some()) {
            let place = paths.place(cell);
            let steps = Vec::from_iter((1..=paths.len()).filter_map(|end| paths.step(place, end)));
            if let Some(last) = steps.last() {
                let value = steps.iter().map(|step| paths.value(step)).fold(0, u32::max);
                let usable = Usable { place, bonus, latest: last.letters.start, value };
                paths.usable[usize::from(matches!(bonus, Bonus::Word(_)))].push(usable);
            }
            paths.first_steps.extend(steps);
        }
        let reward =
            |it: &Usable| Multiplied { sum: 1, factor: 1 }.with(it.bonus, it.value).total();
        paths.usable.iter_mut().for_each(|kind| kind.sort_by_key(|it| Reverse(reward(it))));
        paths
    }

    fn len(&self) -> usize {
        self.spelling.letters().len()
    }

    fn place(&self, cell: Cell) -> u32 {
        (cell.row * self.cols + cell.col) as u32
    }

    fn cell(&self, place: u32) -> Cell {
        cell_at(place, self.cols)
    }

    /// No path between the two places has fewer steps.
    fn distance(&self, a: u32, b: u32) -> usize {
        let (a, b) = (self.cell(a), self.cell(b));
        a.row.abs_diff(b.row).max(a.col.abs_diff(b.col))
    }

    /// The step onto `place`, if its tile spells the word just up to the position `end`.
    fn step(&self, place: u32, end: usize) -> Option<Step> {
        let start = (end <= self.len()).then(|| self.spelling.fits_before(place, end))??;
        Some(Step { place, letters: start..end })
    }

    fn value(&self, step: &Step) -> u32 {
        self.values.sum(self.spelling.letters()[step.letters.clone()].iter().copied())
    }

    fn bonus(&self, place: u32) -> Option<Bonus> {
        self.rules.bonuses().on(self.cell(place))
    }

    fn is_free(&self, part: &Part, place: u32) -> bool {
        self.rules.allows_reuse() || !part.places.contains(&place)
    }

    fn has_passed(&self, part: &Part) -> bool {
        self.through.is_none_or(|place| part.places.contains(&place))
    }

    fn worth_of(&self, path: &[Cell]) -> u64 {
        let extend = |part: Part, &cell| {
            let (place, start) = (self.place(cell), part.letters.end);
            self.apply(&part, &Step { place, letters: start..start + self.spelling.width(place) })
        };
        path.iter().fold(self.start(), extend).worth.total()
    }
}

impl Problem for BonusPaths<'_> {
    type State = Part;
    type Move = Step;

    fn start(&self) -> Part {
        let sum = self.values.sum(self.spelling.letters().iter().copied()).into();
        Part { places: Vec::new(), letters: 0..0, worth: Multiplied { sum, factor: 1 } }
    }

    fn moves(&self, part: &Part, out: &mut impl Moves<Step>) {
        let (Some(&first), Some(&last)) = (part.places.first(), part.places.last()) else {
            return out.extend(self.first_steps.iter().cloned());
        };
        let Range { start, end } = part.letters;
        let is_out_of_reach =
            |it| self.distance(first, it) > start && self.distance(last, it) > self.len() - end;
        if !self.has_passed(part) && self.through.is_some_and(is_out_of_reach) {
            return;
        }
        let free = |from| self.spelling.neighbours(from).filter(|&it| self.is_free(part, it));
        if end < self.len() {
            out.extend(free(last).filter_map(|it| self.step(it, end + self.spelling.width(it))));
        } else {
            let plain = free(first).filter(|&place| self.bonus(place).is_none());
            out.extend(plain.filter_map(|place| self.step(place, start)));
        }
    }

    fn apply(&self, part: &Part, step: &Step) -> Part {
        let (place, Range { start, end }) = ([step.place], step.letters.clone());
        let (places, letters) = match &part.places[..] {
            [] => (place.into(), start..end),
            places if start == part.letters.end => {
                ([places, &place].concat(), part.letters.start..end)
            }
            places => ([&place, places].concat(), start..part.letters.end),
        };
        let worth =
            self.bonus(step.place).map_or(part.worth, |it| part.worth.with(it, self.value(step)));
        Part { places, letters, worth }
    }

    fn is_solution(&self, part: &Part) -> bool {
        part.letters.len() == self.len() && self.has_passed(part)
    }

    fn heap_size(&self, part: &Part) -> usize {
        size_of_val(&part.places[..])
    }
}

impl Objective for BonusPaths<'_> {
    type Score = u64;

    fn goal(&self) -> Goal {
        Goal::Maximize
    }

    fn score(&self, part: &Part) -> u64 {
        part.worth.total()
    }

    /// As if each letter to come took the best bonus of both kinds that is still within reach.
    fn bound(&self, part: &Part) -> Option<u64> {
        let (end, last) = (part.letters.end, part.places.last());
        let is_in_reach = |it: &&Usable| {
            let steps = last.map_or(1, |&last| self.distance(last, it.place).max(1));
            end + steps - 1 <= it.latest && self.is_free(part, it.place)
        };
        let uses = if self.rules.allows_reuse() { self.len() } else { 1 };
        let best = self.usable.iter().flat_map(|kind| {
            let in_reach = kind.iter().filter(is_in_reach);
            in_reach.flat_map(|it| std::iter::repeat_n(it, uses)).take(self.len() - end)
        });
        Some(best.fold(part.worth, |worth, it| worth.with(it.bonus, it.value)).total())
    }
}

/// Only under reuse, where what can follow a part does not depend on the cells between its ends.
impl Dominance for BonusPaths<'_> {
    type Group = (Option<u32>, Option<u32>, Range<usize>, bool);

    fn group(&self, part: &Part) -> Self::Group {
        let (first, last) = (part.places.first().copied(), part.places.last().copied());
        (first, last, part.letters.clone(), self.has_passed(part))
    }

    fn dominates(&self, a: &Part, b: &Part) -> bool {
        a.worth.sum >= b.worth.sum && a.worth.factor >= b.worth.factor
    }
}
