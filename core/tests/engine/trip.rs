//! Random problems in which paths meet again: trips through stages, on a budget.

use proptest::prelude::*;
use ransack::{Dominance, Goal, Moves, Objective, Problem};

/// A road to a town of the next stage: that town, its toll, and its reward.
type Road = (usize, u32, i32);

#[derive(Clone, Debug)]
pub struct Trip {
    /// By stage, and then by town.
    roads: Vec<Vec<Vec<Road>>>,
    budget: u32,
    /// -1 makes the rewards costs.
    sign: i32,
    /// A trip may end at any stage in the towns below this, and at the last stage anywhere.
    early_ends: usize,
    /// Gives it a guide, and a bad one.
    is_misguided: bool,
    /// Makes `dominates` wrong.
    pub forgets_tolls: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    stage: usize,
    town: usize,
    paid: u32,
    reward: i32,
}

impl Trip {
    pub fn new(stages: usize, towns: usize, most_roads: usize, seed: u64) -> Trip {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut town = |_| {
            let count = random.usize(most_roads / 2..=most_roads);
            (0..count)
                .map(|_| (random.usize(..towns), random.u32(..9), random.i32(-3..9)))
                .collect()
        };
        let roads = (0..stages).map(|_| (0..towns).map(&mut town).collect()).collect();
        let (budget, sign) = (random.u32(3..6) * stages as u32, [1, -1][random.usize(..2)]);
        Trip {
            roads,
            budget,
            sign,
            early_ends: random.usize(..2),
            is_misguided: false,
            forgets_tolls: false,
        }
    }

    /// The best score, by plain recursion.
    pub fn optimum(&self) -> Option<i32> {
        fn most(trip: &Trip, leg: Leg) -> Option<i32> {
            let moves = ransack::moves_of(trip, &leg);
            let below = moves.iter().filter_map(|road| most(trip, trip.apply(&leg, road)));
            below.chain(trip.is_solution(&leg).then_some(leg.reward)).max()
        }
        most(self, self.start()).map(|reward| self.sign * reward)
    }

    /// Whether `a` is as good a score as `b`.
    pub fn matches(&self, a: i32, b: i32) -> bool {
        self.sign * a >= self.sign * b
    }

    /// The score that is `by` worse than `score`.
    pub fn worsened(&self, score: i32, by: i32) -> i32 {
        score - self.sign * by
    }
}

/// Large enough, at times, for a layer to have several shards.
pub fn any_trip() -> impl Strategy<Value = Trip> {
    let size = prop_oneof![3 => (0..7_usize, 1..6_usize, 1..5_usize), 1 => (4..6_usize, 200..201_usize, 9..11_usize)];
    (size, any::<u64>(), any::<bool>()).prop_map(|((stages, towns, roads), seed, is_misguided)| {
        Trip { is_misguided, ..Trip::new(stages, towns, roads, seed) }
    })
}

impl Problem for Trip {
    type State = Leg;
    type Move = Road;

    fn start(&self) -> Leg {
        Leg { stage: 0, town: 0, paid: 0, reward: 0 }
    }
    fn moves(&self, leg: &Leg, out: &mut impl Moves<Road>) {
        let roads = self.roads.get(leg.stage).into_iter().flat_map(|towns| &towns[leg.town]);
        out.extend(roads.copied().filter(|road| leg.paid + road.1 <= self.budget));
    }
    fn apply(&self, leg: &Leg, &(town, toll, reward): &Road) -> Leg {
        Leg { stage: leg.stage + 1, town, paid: leg.paid + toll, reward: leg.reward + reward }
    }
    fn is_solution(&self, leg: &Leg) -> bool {
        leg.stage == self.roads.len() || leg.town < self.early_ends
    }
}

impl Objective for Trip {
    type Score = i32;

    fn goal(&self) -> Goal {
        if self.sign > 0 { Goal::Maximize } else { Goal::Minimize }
    }
    fn score(&self, leg: &Leg) -> i32 {
        self.sign * leg.reward
    }
    /// Slack by an amount that varies, so that a child's may be looser than its parent's.
    fn bound(&self, leg: &Leg) -> Option<i32> {
        let most = leg.reward + 8 * (self.roads.len() - leg.stage) as i32;
        Some(self.sign * (most + (leg.town % 3) as i32))
    }
    fn guide(&self, leg: &Leg) -> f64 {
        if self.is_misguided { [f64::NAN, -1.0, 0.0, 7.5][leg.paid as usize % 4] } else { 0.0 }
    }
}

impl Dominance for Trip {
    type Group = usize;

    fn group(&self, leg: &Leg) -> usize {
        leg.town
    }
    fn dominates(&self, a: &Leg, b: &Leg) -> bool {
        a.reward >= b.reward && (a.paid <= b.paid || self.forgets_tolls)
    }
}
