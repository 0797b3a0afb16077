//! IDA* with a table, against the one that an author would write, on one thread.

use std::hint::black_box;

use hashbrown::{HashMap, hash_map::Entry};
use ransack::{Keyed, Search, Weighted, from_successors, sink};

use crate::fifteen::{Board, Fifteen};
use crate::paths::SHUFFLED;
use crate::race::Races;
use crate::{collection, puzzle::Sokoban};

/// No cheapest path goes straight back, so the key may leave out where the blank came from.
impl Keyed for Fifteen {
    type Key = u64;

    #[inline(always)]
    fn key(&self, board: &Board) -> u64 {
        board.tiles
    }
}

const SIX_BOXES: &str = "
###########
#    #    #
#  $      #
#  ## # $ #
#   #$ $# #
## ##   $ #
#.$@  #  ##
#...     #
#..#######
####";

pub fn run(races: &Races) {
    let level = collection::read(black_box(SIX_BOXES), 1).expect("it is a level");
    race(races, "ida-table-sokoban", &Sokoban::new(&level));

    // Few states repeat, and the table is far larger than the caches.
    let fifteen = Fifteen::new(black_box(SHUFFLED)).expect("it is solvable");
    race(races, "ida-table-fifteen", &fifteen);

    // Most states repeat, and the table stays in the caches.
    let (side, mut random) = (black_box(400_u32), fastrand::Rng::with_seed(1));
    let tolls = Vec::from_iter((0..side * side).map(|_| 1 + u32::from(random.u8(..3) == 0)));
    let next = |&(x, y): &(u32, u32)| {
        let beside = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        let inside = beside.into_iter().filter(|&(x, y)| x < side && y < side);
        inside.map(|(x, y)| ((x, y), tolls[(y * side + x) as usize]))
    };
    let field = from_successors((0, 0), next, |&at| at == (side - 1, side / 8))
        .with_heuristic(|&(x, y)| side - 1 - x + y.abs_diff(side / 8));
    race(races, "ida-table-field", &field);
}

fn race<P: Weighted<Cost = u32> + Keyed>(races: &Races, name: &str, problem: &P) {
    let ours = || {
        let route = Search::new(problem).route().ida_star().table(1 << 30).find();
        route.value.solution.map(|it| (it.score, it.moves.len()))
    };
    races.run_with_memory(name, ours, || by_hand(problem));
}

/// The least cost, and the number of moves. Its table has no limit.
fn by_hand<P: Weighted<Cost = u32> + Keyed>(problem: &P) -> Option<(u32, usize)> {
    let mut pass = Pass { threshold: 0, next: u32::MAX, table: HashMap::new(), moves: Vec::new() };
    while !pass.search(problem, &problem.start(), 0) {
        pass.threshold =
            Some(std::mem::replace(&mut pass.next, u32::MAX)).filter(|&it| it < u32::MAX)?;
    }
    Some((pass.threshold, pass.moves.len()))
}

struct Pass<P: Keyed> {
    threshold: u32,
    next: u32,
    /// The least cost of each state, and the threshold under which it was last searched.
    table: HashMap<P::Key, (u32, u32)>,
    /// The solution, last move first.
    moves: Vec<P::Move>,
}

impl<P: Weighted<Cost = u32> + Keyed> Pass<P> {
    fn search(&mut self, problem: &P, state: &P::State, spent: u32) -> bool {
        let estimate = spent.saturating_add(problem.heuristic(state));
        if estimate > self.threshold {
            self.next = self.next.min(estimate);
            return false;
        }
        match self.table.entry(problem.key(state)) {
            Entry::Occupied(it) if it.get().0 < spent || *it.get() == (spent, self.threshold) => {
                return false;
            }
            entry => _ = entry.insert((spent, self.threshold)),
        }
        let mut is_solved = problem.is_solution(state);
        let mut try_move = sink(|mv| {
            if !is_solved
                && self.search(
                    problem,
                    &problem.apply(state, &mv),
                    spent + problem.cost(state, &mv),
                )
            {
                is_solved = true;
                self.moves.push(mv);
            }
        });
        problem.moves(state, &mut try_move);
        drop(try_move);
        is_solved
    }
}
