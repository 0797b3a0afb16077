//! Depth-first search in move order, as a plain recursion that can be put aside.
//!
//! The sink that `Problem::moves` pushes into searches each move there and then, so no list of
//! moves is built. In branch and bound the sink stays one move behind, to learn which move is the
//! last. The last move needs no call: the function loops, as a compiler would make a hand-written
//! one do, and a chain of single moves takes no stack. In other searches of small states, one call
//! does two levels.
//!
//! When more nodes are refused or the call stack has grown long, the recursion *unwinds*: every
//! move still pushed at any level is spilled into a frame instead. The frames go on the frontier,
//! and the search carries on from there with an empty call stack. Say that the start has the moves
//! `a b c`, that `a` leads to the moves `x y`, and that the nodes run out just after `x`. The call
//! for `a` still pushes `y`, which makes the frame "after `a`: `y`". It returns to the start, whose
//! frame keeps `b c`. The search goes on with `y`, and then with `b`.

mod sink;
mod spill;

use std::time::Duration;

use super::budget::{Budget, Status};
use super::frontier::{Frame, Frontier};
use super::segment::{Counts, Traversal};
use super::{Action, MOST_ANNOUNCED_LEVELS, Observer, show};
use crate::control::cpu::{Baseline, InstructionSet};
use crate::control::{BatchSize, Instant, Node, Stop, cpu};
use crate::problem::{Copying, Path, Problem, Step, has_moves};
use sink::Descend;

/// How much of the thread's stack the recursion may use, give or take one level.
const STACK_BYTES: usize = 32 << 10;
/// The recursion unwinds after this many levels too, so that a cycle is noticed.
const MOST_LEVELS: usize = 4096;
const LARGEST_LOOPED_STATE: usize = 64;
const LARGEST_UNROLLED_STATE: usize = 24;

pub(crate) struct Recursion<P: Problem> {
    pub frontier: Frontier<P>,
}

impl<P: Problem, W: Observer<P>> Traversal<P, W> for Recursion<P> {
    type Restoration = Copying;

    const BATCH_SIZE: BatchSize = BatchSize::new(8, 4096, Duration::from_micros(100));

    fn new(frontier: Frontier<P>) -> Self {
        Recursion { frontier }
    }

    fn visit_start(
        &mut self,
        problem: &P,
        observer: &mut W,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status {
        let start = problem.start();
        let mut walker = Walker::new(observer, *counts, budget);
        if walker.visit(problem, &start, 0) && walker.may_expand(problem, &start, 0) {
            self.frontier.push(problem, Frame::open(problem, start, Path::START, 1.0));
        }
        *counts = walker.counts;
        walker.interruption.unwrap_or(Status::Ready)
    }

    fn run(
        &mut self,
        problem: &P,
        observer: &mut W,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status {
        let mut walker = Walker::new(observer, *counts, budget);
        let status = match cpu::modern_scalar() {
            Some(modern) => walker.work_through(modern, problem, &mut self.frontier),
            None => walker.work_through(Baseline, problem, &mut self.frontier),
        };
        *counts = walker.counts;
        counts.nodes += walker.budget.drawn - walker.nodes_left - walker.nodes_set_aside;
        status
    }

    fn split(&mut self, problem: &P) -> Option<Self> {
        self.frontier.split(problem).map(|frontier| Recursion { frontier })
    }

    fn frontier(&self) -> &Frontier<P> {
        &self.frontier
    }

    fn bytes(&self, observer: &W) -> usize {
        self.frontier.bytes() + observer.bytes()
    }

    fn backlog(observer: &W) -> usize {
        observer.backlog()
    }
}

/// Whether a state's last move loops. A large state would cost more to copy over its parent than a
/// call does, and in a shallow tree, staying a move behind costs about what the loop gains.
const fn loops<P: Problem, W: Observer<P>>() -> bool {
    W::EXPECTS_CHAINS
        && size_of::<P::State>() <= LARGEST_LOOPED_STATE
        && !std::mem::needs_drop::<P::State>()
}

/// Whether every other level is inlined into its parent's call. Where the state is larger, the call
/// is little of a node's cost, and not worth compiling the puzzle twice.
const fn unrolls<P: Problem, W: Observer<P>>() -> bool {
    W::UNROLLS
        && size_of::<P::State>() <= LARGEST_UNROLLED_STATE
        && !std::mem::needs_drop::<P::State>()
}

/// Calls `body` with `state`, or in the loop with a copy: a value whose address is passed to a
/// function cannot stay in registers.
#[inline(always)]
fn lend<P: Problem, W: Observer<P>, R>(state: &P::State, body: impl FnOnce(&P::State) -> R) -> R {
    if const { loops::<P, W>() } { body(&state.clone()) } else { body(state) }
}

/// Searches below one frame at a time. A *level* is a depth that is counted from that frame.
struct Walker<'w, 'f, P: Problem, W> {
    observer: &'w mut W,
    /// Nodes left in this batch. Zero while unwinding, so that the hot path tests only this.
    nodes_left: u64,
    nodes_set_aside: u64,
    budget: Budget<'f>,
    counts: Counts,
    solution_limit: u64,
    /// The level of the depth limit.
    last_level: usize,
    /// The lowest stack address that the recursion may reach.
    stack_floor: usize,
    /// How much more heap memory the states on the stack may own.
    heap_room: u64,
    /// The way to the frame that is being worked on.
    path: Path<P::Move>,
    /// The move that was made last at each level.
    steps: Vec<Step<P::Move>>,
    unwinding: bool,
    /// Why the work ends once unwound. `None` if it only needed a fresh stack.
    interruption: Option<Status>,
    /// The levels below the frame that is being worked on that have moves left, deepest first.
    /// Until they are pushed, their moves are in move order.
    spilled: Vec<Frame<P>>,
}

impl<'w, 'f, P: Problem, W: Observer<P>> Walker<'w, 'f, P, W> {
    fn new(observer: &'w mut W, counts: Counts, budget: Budget<'f>) -> Self {
        let limits = budget.round.limits;
        observer.set_room(budget.room(0));
        Walker {
            observer,
            nodes_left: 0,
            nodes_set_aside: 0,
            budget,
            counts,
            solution_limit: limits.solutions,
            last_level: limits.depth.unwrap_or(usize::MAX),
            stack_floor: 0,
            heap_room: 0,
            path: Path::START,
            steps: Vec::new(),
            unwinding: false,
            interruption: None,
            spilled: Vec::new(),
        }
    }

    fn work_through(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        frontier: &mut Frontier<P>,
    ) -> Status {
        let depth_limit = self.last_level;
        self.stack_floor = address(&problem).saturating_sub(STACK_BYTES);
        while let Some(mut frame) = frontier.pop(problem) {
            while !self.observer.prepare(problem, &frame.state) {
                if self.budget.must_pause(Instant::now()) {
                    frontier.push(problem, frame);
                    return Status::Ready;
                }
            }
            let room = self.budget.room(frontier.bytes());
            self.observer.set_room(room);
            if const { std::mem::needs_drop::<P::State>() } {
                self.heap_room = room.saturating_sub(self.observer.bytes() as u64) / 4;
            }
            self.last_level = depth_limit.saturating_sub(frame.path.depth());
            // The path is lent, as a copy would cost two atomic writes.
            std::mem::swap(&mut self.path, &mut frame.path);
            while frame.next < frame.end && (self.nodes_left > 0 || self.draw_nodes()) {
                let Some((mv, index)) = frame.take_move() else { break };
                self.descend::<false>(cpu, problem, &frame.state, 0, Step { mv, index });
            }
            std::mem::swap(&mut self.path, &mut frame.path);
            let (depth, share) = (frame.path.depth(), frame.share);
            frontier.push(problem, frame);
            if !self.unwinding {
                continue;
            }
            self.steps.truncate(MOST_LEVELS);
            self.push_spilled(problem, frontier, depth, share);
            let bytes = frontier.bytes() + self.observer.bytes();
            let suspect_depth = if W::REMEMBERS { 0 } else { frontier.depth() };
            match (self.interruption, self.budget.check_growth(bytes, suspect_depth)) {
                (None | Some(Status::Ready), Some(status)) | (Some(status), _) => return status,
                (None, None) => self.unwinding = false,
            }
            self.nodes_left = std::mem::take(&mut self.nodes_set_aside);
        }
        Status::Done
    }

    /// Counts a move that was made at `level`, and puts it on the path.
    #[inline(always)]
    fn record(&mut self, level: usize, step: Step<P::Move>) {
        self.nodes_left -= 1;
        match self.steps.get_mut(level) {
            Some(slot) => *slot = step,
            None => self.add_level(step),
        }
    }

    /// Makes one move, and searches the subtree that it leads to: in this call if `INLINE`.
    #[inline(always)]
    fn descend<const INLINE: bool>(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        state: &P::State,
        level: usize,
        step: Step<P::Move>,
    ) {
        let child = problem.apply(state, &step.mv);
        self.record(level, step);
        if !self.visit(problem, &child, level + 1) {
            return;
        }
        if INLINE {
            self.expand::<false>(cpu, problem, &child, level + 1);
        } else {
            // The problem is an argument, and not a field, so that it is known not to change.
            cpu.call(
                self,
                problem,
                (&child, level + 1),
                #[inline(always)]
                |walker, problem, (child, level)| walker.search(cpu, problem, child, level),
            );
        }
    }

    #[inline(always)]
    fn search(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        state: &P::State,
        mut level: usize,
    ) {
        if address(state) < self.stack_floor {
            self.unwind(None);
        }
        if const { std::mem::needs_drop::<P::State>() } {
            let room = self.heap_room;
            match room.checked_sub(problem.heap_size(state) as u64) {
                Some(left) => self.heap_room = left,
                None => self.unwind(None),
            }
            self.expand::<false>(cpu, problem, state, level);
            self.heap_room = room;
            return;
        }
        if const { !loops::<P, W>() } {
            if const { unrolls::<P, W>() } {
                self.expand::<true>(cpu, problem, state, level);
            } else {
                self.expand::<false>(cpu, problem, state, level);
            }
            return;
        }
        let mut state = state.clone();
        while let Some(last) = self.expand::<false>(cpu, problem, &state, level) {
            state = problem.apply(&state, &last.mv);
            self.record(level, last);
            level += 1;
            if !self.visit(problem, &state, level) {
                return;
            }
        }
    }

    /// Searches the moves of `state`. Where the last one loops, it is returned instead.
    #[inline(always)]
    fn expand<const UNROLL: bool>(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        state: &P::State,
        level: usize,
    ) -> Option<Step<P::Move>> {
        if !self.may_expand(problem, state, level) {
            return None;
        }
        if !self.observer.prepare(problem, state) {
            // Its moves wait in a frame, where the work can be paused.
            self.unwind(None);
        }
        let mut sink = Descend::<_, _, _, UNROLL> {
            walker: self,
            cpu,
            problem,
            state,
            level,
            index: 0,
            waiting: None,
            only_counts: false,
        };
        problem.moves(state, &mut sink);
        let last = sink.waiting.take().and_then(
            #[inline(always)]
            |last| sink.admit(last),
        );
        if last.is_none() && sink.only_counts {
            sink.walker.spill_count(level, sink.index);
        }
        last
    }

    /// Shows a node to the observer. Returns whether its subtree is wanted.
    #[inline(always)]
    fn visit(&mut self, problem: &P, state: &P::State, level: usize) -> bool {
        let (steps, path) = (&self.steps, &self.path);
        match show(
            problem,
            self.observer,
            (state, path.depth() + level),
            #[inline(always)]
            |is_solution| {
                // No panic, so that this vanishes where the observer does not ask for the path.
                let steps = steps.get(..level).unwrap_or_default();
                Node { state, steps, last: None, path, depth: path.depth() + level, is_solution }
            },
            (&mut self.counts.solutions, &self.solution_limit),
        ) {
            Action::Continue => {}
            Action::Skip => return false,
            Action::Announce => self.announce(level),
            Action::Wait => self.unwind(Some(Status::Waiting)),
            Action::Halt(stop) => return self.halt(stop),
        }
        true
    }

    #[inline(always)]
    fn may_expand(&mut self, problem: &P, state: &P::State, level: usize) -> bool {
        if level >= self.last_level {
            lend::<P, W, _>(state, |state| self.note_cut(problem, state));
            return false;
        }
        true
    }

    #[inline(never)]
    fn note_cut(&mut self, problem: &P, state: &P::State) {
        self.counts.cut = self.counts.cut || has_moves(problem, state);
    }

    #[cold]
    fn add_level(&mut self, step: Step<P::Move>) {
        self.steps.push(step);
        if self.steps.len() > MOST_LEVELS {
            self.unwind(None);
        }
    }

    #[cold]
    fn draw_nodes(&mut self) -> bool {
        if !self.unwinding {
            match self.budget.draw() {
                Some(size) => self.nodes_left = size,
                None => self.unwind(Some(Status::Ready)),
            }
        }
        !self.unwinding
    }

    #[cold]
    fn announce(&mut self, level: usize) {
        self.budget.round.end();
        if level > MOST_ANNOUNCED_LEVELS {
            self.unwind(None);
        }
    }

    #[cold]
    fn halt(&mut self, stop: Stop) -> bool {
        self.unwind(Some(Status::Halted(stop)));
        false
    }

    #[cold]
    fn unwind(&mut self, interruption: Option<Status>) {
        self.unwinding = true;
        self.interruption = self.interruption.or(interruption);
        self.nodes_set_aside += std::mem::take(&mut self.nodes_left);
    }
}

#[inline(always)]
fn address<T>(local: &T) -> usize {
    std::ptr::from_ref(local).addr()
}
