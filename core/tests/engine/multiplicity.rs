//! States that stand for several, tallies, and "exactly one?", against lists of every solution.

use std::collections::BTreeMap;
use std::task::Poll;

use proptest::prelude::*;
use ransack::num_bigint::BigUint;
use ransack::{Check, FindingKind, Keyed, Masked, Moves, Packed, Problem, Ranked, Search};
use ransack::{StepLimit, Stop, Tallied, Undoable, Uniqueness};

use crate::tree::{Shape, Tree, any_tree};
use crate::{pools, seeded};

pub type Counts = BTreeMap<(u8, bool), BigUint>;

/// A tree whose nodes stand for 0, 1, 2 or 3 times `scale`. Its buckets are pairs.
#[derive(Clone, Copy)]
pub struct Mirrored<'a> {
    pub tree: &'a Tree,
    pub scale: u64,
}

impl Mirrored<'_> {
    pub fn expected(&self) -> Counts {
        let mut counts = Counts::new();
        for (node, _) in self.tree.solutions().into_iter().filter(|it| it.0 % 4 > 0) {
            *counts.entry(self.bucket(&node)).or_default() += self.multiplicity(&node);
        }
        counts
    }
}

impl Problem for Mirrored<'_> {
    type State = usize;
    type Move = (usize, u32);

    fn start(&self) -> usize {
        0
    }
    fn moves(&self, &node: &usize, out: &mut impl Moves<(usize, u32)>) {
        self.tree.moves(&node, &mut ransack::sink(|mv| out.push((node, mv))));
    }
    fn apply(&self, node: &usize, (_, mv): &(usize, u32)) -> usize {
        self.tree.apply(node, mv)
    }
    fn is_solution(&self, node: &usize) -> bool {
        self.tree.is_solution(node)
    }
    fn multiplicity(&self, &node: &usize) -> u64 {
        node as u64 % 4 * self.scale
    }
}

impl Tallied for Mirrored<'_> {
    type Bucket = (u8, bool);

    fn bucket(&self, &node: &usize) -> (u8, bool) {
        ((node % 5) as u8, node < 100)
    }
}

impl Undoable for Mirrored<'_> {
    fn make(&self, node: &mut usize, mv: &(usize, u32)) {
        *node = self.apply(node, mv);
    }
    fn undo(&self, node: &mut usize, &(parent, _): &(usize, u32)) {
        *node = parent;
    }
}

impl Masked for Mirrored<'_> {
    type Mask = u64;

    fn mask(&self, node: &usize) -> u64 {
        self.tree.mask(node)
    }
    fn move_at(&self, node: &usize, bit: u32) -> (usize, u32) {
        (*node, self.tree.move_at(node, bit))
    }
}

impl Packed<1> for Mirrored<'_> {
    fn pack(&self, &node: &usize) -> [u32; 1] {
        [node as u32]
    }
    fn unpack(&self, [node]: [u32; 1]) -> usize {
        node as usize
    }
}

impl Keyed for Mirrored<'_> {
    type Key = usize;

    fn key(&self, &node: &usize) -> usize {
        node
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn every_count_and_tally_takes_a_solution_as_often_as_it_says(tree in any_tree(), threads in 0..4_usize) {
        let puzzle = Mirrored { tree: &tree, scale: 1 };
        let (search, tally) = (|| Search::new(puzzle), puzzle.expected());
        let sum = u64::try_from(tally.values().sum::<BigUint>()).unwrap();
        pools()[threads].install(|| {
            let shared = || search().parallel();
            for count in [search().count(), search().distinct().count(), shared().in_place().count(), shared().lockstep().count(), shared().lanes().count()] {
                assert_eq!((count.stats.solutions, count.complete()), (tree.solutions().len() as u64, Ok(sum)));
            }
            for counts in [search().tally().count(), shared().in_place().tally().count(), shared().lanes().tally().count(), shared().tally().count_by_layers()] {
                assert_eq!(counts.complete().as_ref(), Ok(&tally));
            }
            assert_eq!(shared().count_by_layers().value, sum.into());
        });
        assert_eq!(search().count_memoized().unwrap().value, sum.into());
        assert_eq!(search().count_stepped().step(StepLimit::Nodes(u64::MAX)).map(|it| it.value), Poll::Ready(sum));
        assert!(search().sample(9, 1).unwrap().value.iter().all(|it| it.state % 4 > 0));
    }

    #[test]
    fn unique_gives_the_first_two_solutions(tree in any_tree(), threads in 0..4_usize) {
        let mut all = Search::new(&tree).all().value.into_iter();
        let wanted = match (all.next(), all.next()) {
            (None, _) => Uniqueness::None,
            (Some(only), None) => Uniqueness::One(only),
            (Some(first), Some(second)) => Uniqueness::Several(first, second),
        };
        assert_eq!(Search::new(&tree).unique().complete().as_ref(), Ok(&wanted));
        assert_eq!(pools()[threads].install(|| Search::new(&tree).parallel().unique()).complete().as_ref(), Ok(&wanted));
        let stopped = Search::new(&tree).node_limit(20).unique();
        assert!(!stopped.is_complete() || stopped.value == wanted);
    }
}

#[test]
fn a_count_that_passes_64_bits_says_so_and_a_tally_goes_on() {
    let tree = Tree::new(Shape::Bushy, 500, 1000, 1);
    let puzzle = Mirrored { tree: &tree, scale: u64::MAX / 3 };
    let search = || Search::new(puzzle);
    let Poll::Ready(stepped) = search().count_stepped().step(StepLimit::Nodes(u64::MAX)) else {
        panic!()
    };
    for count in [search().count(), search().parallel().lanes().count(), stepped] {
        assert_eq!((count.value, count.stop), (u64::MAX, Stop::Overflow));
    }
    assert_eq!(search().explore().stop, Stop::Overflow);
    assert_eq!(search().lanes().tally().count().value, puzzle.expected());
    assert_eq!(search().count_by_layers().value, puzzle.expected().values().sum());
}

/// Switch lamps on, one at a time. With `sorted`, the lamps that are on are always the first.
struct Lamps {
    sorted: bool,
    binomials: [u64; 5],
}

const PLAIN: Lamps = Lamps { sorted: false, binomials: [1; 5] };
const SORTED: Lamps = Lamps { sorted: true, binomials: [1, 4, 6, 4, 1] };

impl Problem for Lamps {
    type State = u8;
    type Move = u8;

    fn start(&self) -> u8 {
        0
    }
    fn moves(&self, on: &u8, out: &mut impl Moves<u8>) {
        out.extend([1, 2, 4, 8].into_iter().filter(|lamp| on & lamp == 0));
    }
    fn apply(&self, on: &u8, lamp: &u8) -> u8 {
        if self.sorted { 2 * on + 1 } else { on | lamp }
    }
    fn is_solution(&self, &on: &u8) -> bool {
        on.count_ones() == 3
    }
    fn multiplicity(&self, on: &u8) -> u64 {
        self.binomials[on.count_ones() as usize]
    }
}

impl Keyed for Lamps {
    type Key = u32;

    fn key(&self, &on: &u8) -> u32 {
        if self.sorted { on.count_ones() } else { on.into() }
    }
}

impl Ranked for Lamps {
    fn rank_count(&self) -> u64 {
        16
    }
    fn rank(&self, on: &u8) -> u64 {
        self.key(on).into()
    }
}

#[test]
fn layers_and_estimates_have_the_multiplicities() {
    let outcome = Search::new(SORTED).explore();
    assert_eq!((outcome.stats.nodes, outcome.value), (10, Search::new(PLAIN).explore().value));
    assert_eq!(Search::new(SORTED).parallel().explore_ranked().value, [1, 4, 6, 4, 1]);
    let estimate = Search::new(SORTED).estimate(2, 0).value;
    assert_eq!((estimate.nodes, estimate.solutions), (64.0, 4.0 * 24.0));
}

#[test]
fn a_check_holds_multiplicities_against_the_plain_twin() {
    Check::new(&SORTED).explores_like(&PLAIN).run().assert_ok();
    let wrong = Lamps { binomials: [1, 4, 4, 4, 1], ..SORTED };
    let report = Check::new(&wrong).explores_like(&PLAIN).run();
    assert!(
        report.to_string().contains("distance 2 add up to 4, but the plain twin has 6"),
        "{report}"
    );

    // Sharing a key drops no path, so these multiplicities count each four times.
    let report = Check::new(&SORTED).counts_like(&PLAIN).run();
    assert_eq!(report.findings[0].kind, FindingKind::MultiplicityMismatch);
    assert!(
        report.to_string().contains("length 3 add up to 96, but the plain twin has 24"),
        "{report}"
    );
    let report = Check::new(&SORTED).effort(0).counts_like(&PLAIN).run();
    assert_eq!(report.findings[0].kind, FindingKind::Untested);
}

#[test]
fn a_panic_during_a_comparison_can_be_caught() {
    let broken = ransack::from_fn(0, |_: &u8| [1], |_, _| panic!("no way on"), |_| false);
    let check = || Check::new(&SORTED).catch_panics();
    for report in [check().counts_like(&broken).run(), check().explores_like(&broken).run()] {
        assert!(report.to_string().contains("compared with its twin: no way on"), "{report}");
    }
}
