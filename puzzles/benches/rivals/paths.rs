//! Breadth-first search and IDA*, against the `pathfinding` crate, on one thread.

use std::{cell::RefCell, hint::black_box};

use pathfinding::prelude::{bfs_reach, idastar};
use ransack::{Problem, Search, Weighted};
use ransack_puzzles::hanoi::{FourPegs, Hanoi, Rule, Rules};

use crate::fifteen::{Board, Fifteen};
use crate::race::Races;

/// Instance 2 of Korf (1985), which takes 55 moves.
pub const SHUFFLED: [u8; 16] = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];

pub fn run(races: &Races) {
    let rules = Rules::new(4, Rule::Classic).expect("four pegs are in range");
    let tower = Hanoi::tower(black_box(12), rules).expect("12 disks are in range");
    let hanoi = FourPegs::new(&tower).expect("it has four pegs");
    let scratch = RefCell::default();
    let reach = || {
        bfs_reach(hanoi.start(), |state| children::<_, 6>(&hanoi, state, &scratch)).count() as u64
    };
    races.run("bfs-ranked", || Search::new(hanoi).explore_ranked().value.iter().sum(), reach);
    races.run("bfs-hashed", || Search::new(hanoi).explore().value.iter().sum(), reach);

    let (fifteen, scratch) =
        (Fifteen::new(black_box(SHUFFLED)).expect("it is solvable"), RefCell::default());
    let theirs = || {
        let successors =
            |it: &Tiles| children::<_, 4>(&fifteen, &it.0, &scratch).map(|it| (Tiles(it), 1));
        let (heuristic, is_solved) =
            (|it: &Tiles| fifteen.heuristic(&it.0), |it: &Tiles| fifteen.is_solution(&it.0));
        idastar(&Tiles(fifteen.start()), successors, heuristic, is_solved).map(|(_, cost)| cost)
    };
    races.run("ida-star", || Search::new(&fifteen).ida_star().value.map(|it| it.score), theirs);
}

/// The children of a state, without allocating, so that the rival is not held back by its adapter.
pub fn children<P: Problem<State: Copy>, const MOST: usize>(
    problem: &P,
    state: &P::State,
    scratch: &RefCell<Vec<P::Move>>,
) -> impl Iterator<Item = P::State> + use<P, MOST> {
    let (mut moves, mut children) = (scratch.borrow_mut(), [*state; MOST]);
    moves.clear();
    problem.moves(state, &mut ransack::sink(|mv| moves.push(mv)));
    for (child, mv) in children.iter_mut().zip(&*moves) {
        *child = problem.apply(state, mv);
    }
    children.into_iter().take(moves.len())
}

/// A board that is compared by its tiles alone.
#[derive(Clone)]
pub struct Tiles(pub Board);

impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        self.0.tiles == other.0.tiles
    }
}

impl Eq for Tiles {}

impl std::hash::Hash for Tiles {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.tiles.hash(hasher);
    }
}
