//! The puzzles that the examples in the docs hide.

/// For the examples of the opt-in traits.
macro_rules! clock {
    () => {
        " # use ransack::{Moves, Problem};
 # struct Clock;
 # impl Problem for Clock {
 #     type State = u32;
 #     type Move = u32;
 #     fn start(&self) -> u32 { 0 }
 #     fn moves(&self, _: &u32, out: &mut impl Moves<u32>) { out.extend([1, 5]) }
 #     fn apply(&self, hour: &u32, by: &u32) -> u32 { (hour + by) % 12 }
 #     fn is_solution(&self, hour: &u32) -> bool { *hour == 7 }
 # }"
    };
}

/// For the examples of optimising.
macro_rules! rod {
    () => {
        " # use ransack::{Goal, Moves, Objective, Problem};
 # struct Rod(u32);
 # impl Problem for Rod {
 #     type State = (u32, u64);
 #     type Move = u32;
 #     fn start(&self) -> (u32, u64) { (self.0, 1) }
 #     fn moves(&self, rod: &(u32, u64), out: &mut impl Moves<u32>) { out.extend(1..=rod.0) }
 #     fn apply(&self, rod: &(u32, u64), &cut: &u32) -> (u32, u64) { (rod.0 - cut, rod.1 * cut as u64) }
 #     fn is_solution(&self, rod: &(u32, u64)) -> bool { rod.0 == 0 }
 # }
 # impl Objective for Rod {
 #     type Score = u64;
 #     fn goal(&self) -> Goal { Goal::Maximize }
 #     fn score(&self, rod: &(u32, u64)) -> u64 { rod.1 }
 #     fn bound(&self, rod: &(u32, u64)) -> Option<u64> { Some(rod.1 << rod.0) }
 # }
 // `Rod(n)` is cut into pieces for the largest product. A state is (length left, product)."
    };
}

/// For the examples of routes.
macro_rules! ladder {
    () => {
        " // From 1 to 100, where adding one costs 2, and doubling costs 3.
 let next = |&n: &u32| [(n + 1, 2), (2 * n, 3)].into_iter().filter(|&(n, _)| n <= 100);
 let ladder = ransack::from_successors(1, next, |&n| n == 100)
     .with_heuristic(|&n| 2 * (100 / n).ilog2());"
    };
}

pub(crate) use {clock, ladder, rod};
