//! The README's puzzle, whose moves cost next to nothing, against a hand-written recursion.

use std::hint::black_box;

use ransack::{Moves, Problem, Search};

use crate::race::Races;

pub fn run(races: &Races) {
    let change = Change { amount: black_box(600), coins: black_box(vec![50, 25, 10, 5, 1]) };
    let by_hand = || count(&change.coins, change.amount, u32::MAX);
    races.run("plain-coins", || Search::new(&change).count().value, by_hand);
}

fn count(coins: &[u32], owed: u32, largest: u32) -> u64 {
    let mut ways = u64::from(owed == 0);
    for &coin in coins {
        if coin <= owed.min(largest) {
            ways += count(coins, owed - coin, coin);
        }
    }
    ways
}

struct Change {
    amount: u32,
    coins: Vec<u32>,
}

impl Problem for Change {
    /// What is still owed, and the largest coin allowed.
    type State = (u32, u32);
    type Move = u32;

    fn start(&self) -> (u32, u32) {
        (self.amount, u32::MAX)
    }
    fn moves(&self, &(owed, largest): &(u32, u32), out: &mut impl Moves<u32>) {
        out.extend(self.coins.iter().copied().filter(|&coin| coin <= owed.min(largest)));
    }
    fn apply(&self, &(owed, _): &(u32, u32), &coin: &u32) -> (u32, u32) {
        (owed - coin, coin)
    }
    fn is_solution(&self, &(owed, _): &(u32, u32)) -> bool {
        owed == 0
    }
}
