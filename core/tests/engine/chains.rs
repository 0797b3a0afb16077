//! Puzzles that are one long path, on which a search could spin or take quadratic time.

use std::cell::Cell;

use ransack::{Goal, Keyed, Masked, Moves, Objective, Packed, Problem, Search, Stop, bits};

/// Every move improves the score, and has a leaf beside it if `has_leaves`.
struct Chain {
    length: u32,
    has_leaves: bool,
}

thread_local!(static COPIES: Cell<u64> = const { Cell::new(0) });

/// Counts its copies, as a search that copies the whole path at each improvement makes them.
struct Step(u32);

impl Clone for Step {
    fn clone(&self) -> Self {
        COPIES.set(COPIES.get() + 1);
        Step(self.0)
    }
}

impl Problem for Chain {
    /// Twice the depth, and 1 more for a leaf.
    type State = u32;
    type Move = Step;

    fn start(&self) -> u32 {
        0
    }
    fn moves(&self, state: &u32, out: &mut impl Moves<Step>) {
        out.extend(bits(self.mask(state)).map(Step));
    }
    fn apply(&self, state: &u32, step: &Step) -> u32 {
        COPIES.set(COPIES.get() + 1);
        state + 2 + step.0
    }
    fn is_solution(&self, _: &u32) -> bool {
        true
    }
}

impl Masked for Chain {
    type Mask = u8;

    fn mask(&self, &state: &u32) -> u8 {
        let goes_on = state % 2 == 0 && state / 2 < self.length;
        u8::from(goes_on) * if self.has_leaves { 3 } else { 1 }
    }
    fn move_at(&self, _: &u32, bit: u32) -> Step {
        Step(bit)
    }
}

impl Packed<1> for Chain {
    fn pack(&self, &state: &u32) -> [u32; 1] {
        [state]
    }
    fn unpack(&self, [state]: [u32; 1]) -> u32 {
        state
    }
}

impl Keyed for Chain {
    type Key = u32;

    fn key(&self, &state: &u32) -> u32 {
        state
    }
}

impl Objective for Chain {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Maximize
    }
    fn score(&self, state: &u32) -> u32 {
        state / 2
    }
}

#[test]
fn a_chain_of_improvements_takes_linear_work() {
    const LENGTH: u32 = 10_000;
    let search = || Search::new(Chain { length: LENGTH, has_leaves: false });
    let methods: [&dyn Fn() -> _; 3] =
        [&|| search().best().value, &|| search().beam().best().value.solution, &|| {
            search().local_search(1).patience(1).best().value.solution
        }];
    for best in methods {
        COPIES.set(0);
        assert_eq!(best().unwrap().score, LENGTH);
        assert!(COPIES.get() < 200 * u64::from(LENGTH), "{}", COPIES.get());
    }
}

#[test]
fn local_search_stalls_where_its_best_state_has_no_moves() {
    let search = || Search::new(Chain { length: 5, has_leaves: false }).node_limit(1000);
    for search in [search(), search().depth_limit(2)] {
        assert_eq!(search.local_search(1).patience(u64::MAX).best().stop, Stop::Stalled);
    }
}

#[test]
#[ignore = "makes millions of unoptimised batches; .ci/run runs it"]
fn lockstep_and_lanes_find_an_endless_spine_too_deep() {
    let search = || Search::new(Chain { length: u32::MAX, has_leaves: true });
    assert_eq!(
        [search().lockstep().count().stop, search().lanes().count().stop],
        [Stop::TooDeep; 2]
    );
}
