//! How much memory a sweep over all positions takes, so that a hopeless one is not begun.

use itertools::{Itertools, iproduct};
use ransack::petgraph::algo::dijkstra;

use super::packed::disk_bits;
use super::three_pegs::Tower;
use super::{Hanoi, Rules};

/// What a breadth-first sweep keeps beside its bitmap and two layers of states.
#[derive(Clone, Copy)]
pub(super) enum Keeps {
    /// How many positions lie at each distance.
    LayerSizes,
    /// How each position was reached, to trace the path back from the goal.
    Paths,
}

/// A sweep is tried unless its estimate passes the limit by this factor: the estimate is rough,
/// and the goal may be met early.
const BENEFIT_OF_THE_DOUBT: f64 = 2.0;
/// The most to allow for the error of the estimate, whose share shrinks as sweeps grow.
const LARGEST_MARGIN_BYTES: f64 = 128e6;

impl Hanoi {
    /// As [`Rules::searchable_disks`], for puzzles that leave the same pegs empty in the start and
    /// in the goal. Their symmetry may let more disks fit.
    pub fn searchable_disks(&self, bytes: u64) -> usize {
        self.rules.disks_that_fit(Keeps::Paths, self.alike_pegs(Keeps::Paths).len(), bytes)
    }

    /// As [`Rules::explorable_disks`], for starts that leave the same pegs empty. Their symmetry may
    /// let more disks fit.
    ///
    /// ```
    /// use ransack_puzzles::hanoi::{Hanoi, Rule, Rules};
    ///
    /// assert_eq!(Hanoi::tower(20, Rules::new(4, Rule::Classic)?)?.explorable_disks(1 << 30), 16);
    /// # Ok::<(), ransack_puzzles::hanoi::Error>(())
    /// ```
    pub fn explorable_disks(&self, bytes: u64) -> usize {
        self.rules.disks_that_fit(
            Keeps::LayerSizes,
            self.alike_pegs(Keeps::LayerSizes).len(),
            bytes,
        )
    }

    pub(super) fn may_fit(&self, keeps: Keeps, bytes: u64) -> bool {
        let (rules, disks, bytes) = (&self.rules, self.disks(), bytes as f64);
        rules.positions(disks) / 8.0 <= bytes
            && rules.sweep_bytes(disks, keeps, self.alike_pegs(keeps).len())
                <= bytes * BENEFIT_OF_THE_DOUBT
    }
}

impl Rules {
    /// About the most disks that [`Hanoi::search`](super::Hanoi::search) handles in `bytes` of
    /// memory, however far apart the start and the goal are.
    pub fn searchable_disks(&self, bytes: u64) -> usize {
        self.disks_that_fit(Keeps::Paths, 0, bytes)
    }

    /// About the most disks that [`Hanoi::explore`](super::Hanoi::explore) handles in `bytes` of
    /// memory, from any start.
    ///
    /// ```
    /// use ransack_puzzles::hanoi::{Rule, Rules};
    ///
    /// assert_eq!(Rules::new(4, Rule::Classic)?.explorable_disks(1 << 30), 15);
    /// # Ok::<(), ransack_puzzles::hanoi::Error>(())
    /// ```
    pub fn explorable_disks(&self, bytes: u64) -> usize {
        self.disks_that_fit(Keeps::LayerSizes, 0, bytes)
    }

    fn disks_that_fit(&self, keeps: Keeps, alike: usize, bytes: u64) -> usize {
        // The engine sizes its batches to the room that is left, so they need no allowance. The
        // layers do, since their width is only a fit, and they are most of a sweep without paths.
        let margin = match keeps {
            Keeps::Paths => 0.3,
            Keeps::LayerSizes => 1.0,
        };
        let with_margin = |sweep: f64| sweep + (margin * sweep).min(LARGEST_MARGIN_BYTES);
        let fits =
            |&disks: &usize| with_margin(self.sweep_bytes(disks, keeps, alike)) <= bytes as f64;
        (1..).take_while(fits).count()
    }

    fn positions(&self, disks: usize) -> f64 {
        f64::from(self.pegs()).powi(disks as i32)
    }

    /// How many positions are left once those of so many `alike` pegs are put in order.
    fn canonical_positions(&self, disks: usize, alike: usize) -> f64 {
        // By how many of those pegs the disks so far use. The next disk may begin one more.
        let mut ways = vec![0.0; alike + 1];
        ways[0] = 1.0;
        for (_, used) in iproduct!(0..disks, (0..=alike).rev()) {
            let begun = used.checked_sub(1).map_or(0.0, |fewer| ways[fewer]);
            ways[used] = ways[used] * (usize::from(self.pegs()) - alike + used) as f64 + begun;
        }
        ways.iter().sum()
    }

    fn sweep_bytes(&self, disks: usize, keeps: Keeps, alike: usize) -> f64 {
        let state_bytes = match disks as u32 * disk_bits(self.pegs()) {
            0..=32 => 4.0,
            33..=64 => 8.0,
            _ => return f64::INFINITY,
        };
        let path_bytes = match keeps {
            Keeps::Paths => 8.0,
            Keeps::LayerSizes => 0.0,
        };
        let layer_bytes = self.share_in_two_layers(disks) * state_bytes;
        let answer_bytes = self.longest_solution(disks) * (8.0 + 2.0 * path_bytes);
        let held_bytes = self.canonical_positions(disks, alike) * (layer_bytes + path_bytes);
        self.positions(disks) / 8.0 + held_bytes + answer_bytes
    }

    /// Only on three pegs is a solution long enough to matter: in a row it passes every position.
    fn longest_solution(&self, disks: usize) -> f64 {
        if self.pegs() > 3 || !self.is_strongly_connected() {
            return 0.0;
        }
        let towers = (1..=3).permutations(2).map(|way| Tower::among_three(disks, way[0], way[1]));
        let lengths = towers.map(|tower| u64::try_from(tower.length(self)).unwrap_or(u64::MAX));
        lengths.max().unwrap_or(0) as f64
    }

    /// A fit to explorations of small puzzles. Layers widen with the moves that a position has
    /// beyond the three of three pegs. They narrow as more disks, or longer ways between the pegs,
    /// spread the positions over more distances.
    fn share_in_two_layers(&self, disks: usize) -> f64 {
        let spread = disks.max(1) as f64 * self.mean_distance().powf(2.4);
        (1.6 * (f64::from(self.pegs()) - 3.0) / spread).min(0.6)
    }

    /// The moves that one disk needs between two pegs. A peg that it cannot reach counts as far.
    fn mean_distance(&self) -> f64 {
        let pegs = usize::from(self.pegs());
        let sum_from = |peg| {
            let distances = dijkstra(self.graph(), peg, None, |_| 1);
            distances.values().sum::<usize>() + (pegs - distances.len()) * pegs
        };
        (1..=self.pegs()).map(sum_from).sum::<usize>() as f64 / (pegs * (pegs - 1)) as f64
    }
}
