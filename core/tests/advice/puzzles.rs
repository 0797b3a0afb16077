//! Puzzles to make mistakes with. They are compiled, and never run.

#![allow(unused)]

use ransack::*;

struct Bare;
struct Scored;
struct Able;

macro_rules! implement {
    ($name:path: $($puzzle:ty),+ => $items:tt) => { $(impl $name for $puzzle $items)+ };
}

implement!(Problem: Bare, Scored, Able => {
    type State = u32;
    type Move = u32;
    fn start(&self) -> u32 { 0 }
    fn moves(&self, _: &u32, _: &mut impl Moves<u32>) {}
    fn apply(&self, _: &u32, _: &u32) -> u32 { 0 }
    fn is_solution(&self, _: &u32) -> bool { true }
});
implement!(Objective: Scored, Able => {
    type Score = u32;
    fn goal(&self) -> Goal { Goal::Minimize }
    fn score(&self, _: &u32) -> u32 { 0 }
});
implement!(Keyed: Able => {
    type Key = u32;
    fn key(&self, _: &u32) -> u32 { 0 }
});
implement!(Ranked: Able => {
    fn rank_count(&self) -> u64 { 1 }
    fn rank(&self, _: &u32) -> u64 { 0 }
});
implement!(Reversible: Able => {
    fn goals(&self, _: &mut impl Moves<u32>) {}
    fn predecessors(&self, _: &u32, _: &mut impl Moves<u32>) {}
});
implement!(Weighted: Able => {
    type Cost = u32;
    fn cost(&self, _: &u32, _: &u32) -> u32 { 1 }
});
implement!(Masked: Able => {
    type Mask = u32;
    fn mask(&self, _: &u32) -> u32 { 0 }
    fn move_at(&self, _: &u32, _: u32) -> u32 { 0 }
});
implement!(Packed<1>: Able => {
    fn pack(&self, _: &u32) -> [u32; 1] { [0] }
    fn unpack(&self, _: [u32; 1]) -> u32 { 0 }
});
implement!(Undoable: Able => {
    fn make(&self, _: &mut u32, _: &u32) {}
    fn undo(&self, _: &mut u32, _: &u32) {}
});
