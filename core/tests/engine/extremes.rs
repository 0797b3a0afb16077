//! Limits hold on puzzles of unusual size or pace. Work is counted here, never timed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use ransack::{Cancel, Flow, Fork, Keyed, Masked, Moves, Problem, Ranked, Search, StateVisitor};
use ransack::{Packed, Stop, bits, from_fn};

use crate::pools;

/// Every state above `depth` has `width` moves, and all states differ. The move that makes
/// `cancel_at` in all uses the cancel handle.
struct Wide {
    width: u32,
    depth: u64,
    applied: AtomicU64,
    cancel_at: u64,
    cancel: Cancel,
}

fn wide(width: u32, depth: u64, cancel_at: u64) -> Wide {
    Wide { width, depth, applied: AtomicU64::new(0), cancel_at, cancel: Cancel::new() }
}

impl Problem for Wide {
    /// The depth, and the sum of the moves as digits.
    type State = (u64, u64);
    type Move = u32;

    fn start(&self) -> (u64, u64) {
        (0, 1)
    }
    fn moves(&self, state: &(u64, u64), out: &mut impl Moves<u32>) {
        out.extend(0..if state.0 < self.depth { self.width } else { 0 });
    }
    fn apply(&self, &(depth, name): &(u64, u64), &mv: &u32) -> (u64, u64) {
        if self.applied.fetch_add(1, Relaxed) == self.cancel_at {
            self.cancel.cancel();
        }
        (depth + 1, name.wrapping_mul(self.width.into()).wrapping_add(mv.into()))
    }
    fn is_solution(&self, state: &(u64, u64)) -> bool {
        state.0 == self.depth
    }
}

impl Keyed for Wide {
    type Key = (u64, u64);

    fn key(&self, &state: &(u64, u64)) -> (u64, u64) {
        state
    }
}

impl Ranked for Wide {
    fn rank_count(&self) -> u64 {
        1 << 24
    }
    fn rank(&self, state: &(u64, u64)) -> u64 {
        state.1 % (1 << 24)
    }
}

#[test]
fn a_wide_deep_tree_keeps_few_of_its_moves() {
    // Its levels have 400 MB of moves.
    let search = Search::new(wide(100_000, 1000, u64::MAX)).memory_limit(50 << 20);
    let outcome = search.node_limit(300_000).count();
    assert_eq!((outcome.stop, outcome.value), (Stop::NodeLimit, 300_000 - 999 - 2));
}

#[test]
fn moves_that_were_only_counted_are_all_made_once_and_in_order() {
    let tree = from_fn(
        (0, 0),
        |&(depth, mv): &(u32, u32)| 0..if depth < 3 && mv % 1500 == 0 { 3000 } else { 0 },
        |&(depth, _), &mv| (depth + 1, mv),
        |&(depth, mv)| depth == 3 && mv % 1000 == 0,
    );
    let wanted = itertools::iproduct!([0, 1500], [0, 1500], [0, 1000, 2000]);
    let wanted: Vec<_> = wanted.map(|(a, b, c)| vec![a, b, c]).collect();
    assert_eq!(Vec::from_iter(Search::new(tree).into_iter().map(|it| it.moves)), wanted);
    for pool in pools() {
        let all = pool.install(|| Search::new(tree).parallel().all());
        assert_eq!(all.stats.nodes, 7 * 3000);
        assert_eq!(Vec::from_iter(all.value.into_iter().map(|it| it.moves)), wanted);
    }
}

#[test]
fn breadth_first_search_stops_within_a_wide_state() {
    let puzzle = wide(1_000_000, 2, 100);
    assert_eq!(Search::new(&puzzle).cancel_on(&puzzle.cancel).explore().stop, Stop::Cancelled);
    assert!(puzzle.applied.into_inner() < 10_000);

    let puzzle = wide(1_000_000, 2, u64::MAX);
    assert_eq!(Search::new(&puzzle).memory_limit(1 << 20).explore().stop, Stop::MemoryLimit);
    assert!(puzzle.applied.into_inner() < 100_000);
}

#[test]
fn ranked_breadth_first_search_stops_within_a_batch_of_wide_states() {
    let puzzle = wide(100_000, 2, 100_001);
    let outcome = Search::new(&puzzle).cancel_on(&puzzle.cancel).explore_ranked();
    assert_eq!(outcome.stop, Stop::Cancelled);
    assert!(puzzle.applied.into_inner() < 110_000);

    let outcome = Search::new(wide(1_000_000, 2, u64::MAX)).memory_limit(4 << 20).explore_ranked();
    assert_eq!((outcome.stop, outcome.value), (Stop::MemoryLimit, vec![1]));
}

/// A binary tree of 1,000 levels. A state is its depth, with `BYTES` of padding.
struct Padded<const BYTES: usize> {
    pause: Duration,
}

impl<const BYTES: usize> Problem for Padded<BYTES> {
    type State = (u64, [u8; BYTES]);
    type Move = u32;

    fn start(&self) -> Self::State {
        (0, [0; BYTES])
    }
    fn moves(&self, state: &Self::State, out: &mut impl Moves<u32>) {
        out.extend(bits(self.mask(state)));
    }
    fn apply(&self, state: &Self::State, _: &u32) -> Self::State {
        std::thread::sleep(self.pause);
        (state.0 + 1, state.1)
    }
    fn is_solution(&self, _: &Self::State) -> bool {
        false
    }
}

impl<const BYTES: usize> Masked for Padded<BYTES> {
    type Mask = u8;

    fn mask(&self, state: &Self::State) -> u8 {
        if state.0 < 1000 { 0b11 } else { 0 }
    }
    fn move_at(&self, _: &Self::State, bit: u32) -> u32 {
        bit
    }
}

impl Packed<2> for Padded<0> {
    fn pack(&self, &(number, _): &Self::State) -> [u32; 2] {
        [number as u32, (number >> 32) as u32]
    }
    fn unpack(&self, [low, high]: [u32; 2]) -> Self::State {
        (u64::from(high) << 32 | u64::from(low), [])
    }
}

#[test]
fn lockstep_and_lanes_make_few_slow_moves_beyond_their_time_limit() {
    let slow = Padded::<0> { pause: Duration::from_millis(1) };
    let search = || Search::new(&slow).time_limit(Duration::from_millis(20));
    for outcome in [search().lockstep().count(), search().lanes().count()] {
        assert!(outcome.stop == Stop::TimeLimit && outcome.stats.nodes <= 64, "{outcome:?}");
    }
}

#[test]
fn lockstep_stacks_no_more_large_states_than_fit() {
    // 512 states fit, and the stack gains at least one for every two moves. One path alone is too
    // long to fit, so the limit is reached even where slow moves keep the batches small.
    let search = Search::new(Padded::<16_384> { pause: Duration::ZERO }).memory_limit(8 << 20);
    let outcome = search.node_limit(2000).lockstep().count();
    assert!(outcome.stop == Stop::MemoryLimit && outcome.stats.nodes < 2000, "{outcome:?}");
}

/// Asks to stop once, and only as a fork.
struct StopsInFork {
    is_due: bool,
}

impl<S> StateVisitor<S> for StopsInFork {
    fn visit(&mut self, _: &S, _: bool) -> Flow {
        if std::mem::take(&mut self.is_due) { Flow::Stop } else { Flow::Continue }
    }
}

impl Fork for StopsInFork {
    fn fork(&self) -> Self {
        StopsInFork { is_due: true }
    }
    fn merge(&mut self, _: Self) {}
}

#[test]
fn any_fork_of_a_lockstep_visitor_can_stop_the_search() {
    let search = || Search::new(Padded::<0> { pause: Duration::ZERO }).node_limit(50_000_000);
    for search in [search(), search().depth_limit(50)] {
        let visit = || search.parallel().lockstep().visit(StopsInFork { is_due: false });
        assert_eq!(pools()[1].install(visit).stop, Stop::Requested);
    }
}

#[test]
fn a_progress_callback_leaves_a_short_lockstep_search_as_it_is() {
    // The order of the visits shows whether subtrees were held back on the frontier.
    let tree = crate::tree::Tree::new(crate::tree::Shape::Bushy, 30, 1000, 1);
    let order = |search: Search<'_, _>| {
        search.lockstep().fold(Vec::new(), |seen, &node| [seen, vec![node]].concat()).value
    };
    let reporting = Search::new(&tree).on_progress(Duration::from_secs(1), |_| {});
    assert_eq!(order(reporting), order(Search::new(&tree)));
}
