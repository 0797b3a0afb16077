//! One endless puzzle with every opt-in trait, in the shapes that strain a limit.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use ransack::*;

pub const WIDE_MOVES: u32 = 100_000;
pub const SLOW_CALL: Duration = Duration::from_micros(200);
const HEAVY_BYTES: usize = 4000;
const RANKS: u64 = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// The start has very many moves.
    Wide,
    /// A spine, with a leaf beside it at each level.
    Deep,
    /// Each state but a first child owns heap memory.
    Heavy,
    /// Each call takes long.
    Slow,
}

pub struct Stress {
    pub shape: Shape,
    /// Whether every state is a solution, or none.
    pub is_solved: bool,
    /// The calls so far of the methods that do a node's work. One of them uses the cancel handle.
    pub calls: AtomicU64,
    pub cancel_at: u64,
    pub cancel: Cancel,
}

#[derive(Clone, Debug, Default)]
pub struct State {
    depth: u32,
    node: u32,
    ballast: Vec<u8>,
    /// What `undo` takes back.
    trail: Vec<(u32, Vec<u8>)>,
}

impl Stress {
    fn call(&self) {
        if self.calls.fetch_add(1, Relaxed) == self.cancel_at {
            self.cancel.cancel();
        }
        if self.shape == Shape::Slow {
            std::thread::sleep(SLOW_CALL);
        }
    }

    fn width(&self, state: &State) -> u32 {
        match self.shape {
            Shape::Wide if state.depth == 0 => WIDE_MOVES,
            Shape::Slow if state.depth == 0 => 2000,
            Shape::Deep => 2 * (1 - state.node % 2),
            _ => 3,
        }
    }
}

impl Problem for Stress {
    type State = State;
    type Move = u32;

    fn start(&self) -> State {
        State::default()
    }
    fn moves(&self, state: &State, out: &mut impl Moves<u32>) {
        out.extend(0..self.width(state));
    }
    fn apply(&self, state: &State, &mv: &u32) -> State {
        self.call();
        let node = match self.shape {
            Shape::Deep => state.node + 2 + mv,
            _ => state.node.wrapping_mul(3).wrapping_add(mv + 1),
        };
        let ballast = vec![0; if self.shape == Shape::Heavy && mv > 0 { HEAVY_BYTES } else { 0 }];
        State { depth: state.depth + 1, node, ballast, trail: Vec::new() }
    }
    fn is_solution(&self, _: &State) -> bool {
        self.is_solved
    }
    fn heap_size(&self, state: &State) -> usize {
        state.ballast.len() + state.trail.capacity() * size_of::<(u32, Vec<u8>)>()
    }
}

impl Undoable for Stress {
    fn make(&self, state: &mut State, mv: &u32) {
        let child = self.apply(state, mv);
        state.trail.reserve_exact(usize::from(state.trail.len() == state.trail.capacity()) * 256);
        state.trail.push((state.node, std::mem::take(&mut state.ballast)));
        *state = State { trail: std::mem::take(&mut state.trail), ..child };
    }
    fn undo(&self, state: &mut State, _: &u32) {
        (state.node, state.ballast) = state.trail.pop().unwrap();
        state.depth -= 1;
    }
}

impl Masked for Stress {
    type Mask = u8;

    fn mask(&self, state: &State) -> u8 {
        (1 << self.width(state)) - 1
    }
    fn move_at(&self, _: &State, bit: u32) -> u32 {
        bit
    }
}

impl Packed<2> for Stress {
    fn pack(&self, state: &State) -> [u32; 2] {
        [state.depth, state.node]
    }
    fn unpack(&self, [depth, node]: [u32; 2]) -> State {
        State { depth, node, ..State::default() }
    }
}

impl Keyed for Stress {
    type Key = (u32, u32);

    fn key(&self, state: &State) -> (u32, u32) {
        (state.depth, state.node)
    }
}

impl Tallied for Stress {
    type Bucket = u32;

    fn bucket(&self, state: &State) -> u32 {
        state.node % 7
    }
}

impl Ranked for Stress {
    fn rank_count(&self) -> u64 {
        RANKS
    }
    fn rank(&self, state: &State) -> u64 {
        u64::from(state.node) % RANKS
    }
}

/// The backward search has a tree of its own, and never meets the forward one.
impl Reversible for Stress {
    fn goals(&self, out: &mut impl Moves<State>) {
        out.push(State { depth: 1 << 30, ..State::default() });
    }
    fn predecessors(&self, state: &State, out: &mut impl Moves<State>) {
        out.extend((0..self.width(state)).map(|mv| self.apply(state, &mv)));
    }
}

impl Weighted for Stress {
    type Cost = u32;

    fn cost(&self, _: &State, _: &u32) -> u32 {
        1
    }
}

/// Every move improves the score.
impl Objective for Stress {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Maximize
    }
    fn score(&self, state: &State) -> u32 {
        state.depth
    }
    fn guide(&self, state: &State) -> f64 {
        self.call();
        -f64::from(state.node % 2)
    }
}

impl Dominance for Stress {
    type Group = u32;

    fn group(&self, state: &State) -> u32 {
        if self.shape == Shape::Slow { 0 } else { state.node }
    }
    fn dominates(&self, _: &State, _: &State) -> bool {
        self.call();
        false
    }
}
