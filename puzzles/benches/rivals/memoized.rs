//! Memoized counts and values, against a hand-written recursion over a hash map. The rival has the
//! engine's fast hasher, but for the last race, where it has the standard one.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::fast::RandomState;
use ransack::{Keyed, Moves, Problem, Search};

use crate::race::Races;

pub fn run(races: &Races) {
    let mut random = fastrand::Rng::with_seed(1);
    let items = Vec::from_iter((0..100).map(|_| (random.u32(1..1000), random.u32(1..1000))));
    let sack = Knapsack { items, capacity: black_box(20_000) };

    let count = || Search::new(&sack).count_memoized().expect("it has no cycle").value;
    races
        .run_with_memory("memoized-count", count, || sack.ways(sack.start(), &mut Memo::default()));

    let best = || {
        let worth = Search::new(&sack).evaluate(|&(item, _), choices| {
            choices.map(|(&takes, rest)| sack.gain(item, takes) + rest).max().unwrap_or(0)
        });
        *worth.value.expect("it has no limit").start()
    };
    let by_hand = || sack.best(sack.start(), &mut Memo::<_>::default());
    races.run_with_memory("memoized-best", best, by_hand);
    races.run("memoized-siphash", best, || sack.best(sack.start(), &mut HashMap::new()));
}

/// The next item, and the room that is left.
type State = (u32, u32);
type Memo<V, Hasher = RandomState> = HashMap<State, V, Hasher>;

struct Knapsack {
    /// Weights and values.
    items: Vec<(u32, u32)>,
    capacity: u32,
}

impl Knapsack {
    fn gain(&self, item: u32, takes: bool) -> u32 {
        if takes { self.items[item as usize].1 } else { 0 }
    }

    fn ways(&self, (item, room): State, memo: &mut Memo<u128>) -> u128 {
        let Some(&(weight, _)) = self.items.get(item as usize) else { return 1 };
        if let Some(&known) = memo.get(&(item, room)) {
            return known;
        }
        let mut ways = self.ways((item + 1, room), memo);
        if weight <= room {
            ways += self.ways((item + 1, room - weight), memo);
        }
        memo.insert((item, room), ways);
        ways
    }

    fn best(&self, (item, room): State, memo: &mut Memo<u32, impl BuildHasher>) -> u32 {
        let Some(&(weight, value)) = self.items.get(item as usize) else { return 0 };
        if let Some(&known) = memo.get(&(item, room)) {
            return known;
        }
        let mut best = self.best((item + 1, room), memo);
        if weight <= room {
            best = best.max(value + self.best((item + 1, room - weight), memo));
        }
        memo.insert((item, room), best);
        best
    }
}

impl Problem for Knapsack {
    type State = State;
    /// Whether the item is taken.
    type Move = bool;

    fn start(&self) -> State {
        (0, self.capacity)
    }
    #[inline(always)]
    fn moves(&self, &(item, room): &State, out: &mut impl Moves<bool>) {
        if let Some(&(weight, _)) = self.items.get(item as usize) {
            out.push(false);
            out.extend((weight <= room).then_some(true));
        }
    }
    fn apply(&self, &(item, room): &State, &takes: &bool) -> State {
        (item + 1, if takes { room - self.items[item as usize].0 } else { room })
    }
    fn is_solution(&self, &(item, _): &State) -> bool {
        item as usize == self.items.len()
    }
}

impl Keyed for Knapsack {
    type Key = State;

    fn key(&self, state: &State) -> State {
        *state
    }
}
