//! Depth-first search of many subtrees at once, without branches.
//!
//! A recursion spends its time on mispredicted branches, and waits for one cache miss at a time.
//! Here a stack holds states with their remaining moves. A batch takes the top entries and makes
//! *one* move of each; the parents and children that still have moves are then stacked again. The
//! stack stays near batch size times depth. The price is the visiting order.

pub(crate) mod entries;
mod generations;
pub(crate) mod lanes;
mod path_log;
pub(crate) mod stack;

use std::time::Duration;

use super::budget::{Budget, Status};
use super::frontier::{Frame, Frontier};
use super::segment::{Counts, Traversal};
use crate::control::cpu::{self, Baseline, InstructionSet};
use crate::control::{BatchSize, Flow, StateVisitor, Stop};
use crate::problem::{Copying, Masked, Path, bits};
use generations::Generations;
use path_log::{Origin, PathLog};
use stack::{Children, Positions, Stack};

/// For a progress report, subtrees with a larger share of the tree stay on the frontier, where
/// shares are known.
const FINEST_REPORTED_SHARE: f64 = 1.0 / 16_384.0;
/// Entries have no depth, so a cycle shows in their [`Generations`], or as a stack of this many
/// levels to each batch.
const LEVELS_PER_BATCH: usize = 8;

/// Works on the stack `S`, and tops it up from `frontier`.
pub(crate) struct Lockstep<P: Masked, S> {
    frontier: Frontier<P>,
    stack: S,
    log: PathLog<P>,
    generations: Generations,
    /// Whether the memory limit leaves room to make frames of all the stack's entries.
    may_unload: bool,
    /// Whether the search has lasted long enough for its progress to be worth following. Until
    /// then it runs at full speed, and the log is what gives the subtrees their shares back.
    follows_progress: bool,
}

impl Children {
    /// Shows one state to the visitor. If its subtree is wanted, that goes on the frontier.
    #[inline(always)]
    fn of_one<P: Masked, V: StateVisitor<P::State>>(
        problem: &P,
        visitor: &mut V,
        (state, path, share): (P::State, Path<P::Move>, f64),
        frontier: &mut Frontier<P>,
    ) -> Children {
        let is_solution = problem.is_solution(&state);
        let is_shown = is_solution || !V::SOLUTIONS_ONLY;
        let flow = if is_shown { visitor.visit(&state, is_solution) } else { Flow::Continue };
        if flow == Flow::Continue {
            frontier.push(problem, Frame::open(problem, state, path, share));
        }
        Children { solutions: is_solution.into(), stop_requested: flow == Flow::Stop }
    }

    /// Adds its solutions to `counts`, and says whether that ends the search.
    #[inline(always)]
    fn tally(&self, counts: &mut Counts, solution_limit: u64) -> Option<Status> {
        counts.solutions += self.solutions;
        if self.stop_requested {
            return Some(Status::Halted(Stop::Requested));
        }
        (counts.solutions >= solution_limit).then_some(Status::Halted(Stop::SolutionLimit))
    }
}

impl<P: Masked, S: Stack<P>, V: StateVisitor<P::State>> Traversal<P, V> for Lockstep<P, S> {
    type Restoration = Copying;

    const BATCH_SIZE: BatchSize = BatchSize::new(32, 1 << 17, Duration::from_micros(100));

    #[inline]
    fn new(frontier: Frontier<P>) -> Self {
        Lockstep {
            frontier,
            stack: S::default(),
            log: PathLog::new(),
            generations: Generations::default(),
            may_unload: true,
            follows_progress: false,
        }
    }

    #[inline]
    fn visit_start(
        &mut self,
        problem: &P,
        visitor: &mut V,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status {
        let start = (problem.start(), Path::START, 1.0);
        let start = cpu::call_best(
            problem,
            visitor,
            &mut self.frontier,
            #[inline(always)]
            |problem, visitor, frontier| Children::of_one(problem, visitor, start, frontier),
        );
        start.tally(counts, budget.round.limits.solutions).unwrap_or(Status::Ready)
    }

    #[inline]
    fn run(
        &mut self,
        problem: &P,
        visitor: &mut V,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status {
        let (reports_progress, most_bytes) = (budget.round.reports_progress, budget.room(0));
        let status = match cpu::modern() {
            Some(modern) => self.work_through(modern, problem, visitor, counts, budget),
            None => self.work_through(Baseline, problem, visitor, counts, budget),
        };
        if status != Status::Ready {
            return status;
        }
        self.may_unload = (self.own_bytes() + 4 * self.stack.height() * size_of::<Frame<P>>())
            as u64
            <= most_bytes;
        if reports_progress && !self.follows_progress && self.may_unload {
            self.unload_stack(problem);
            self.follows_progress = true;
        }
        status
    }

    fn split(&mut self, problem: &P) -> Option<Self> {
        let later = self.frontier.deal(problem).or_else(|| {
            self.may_unload.then(|| self.unload_stack(problem))?;
            self.frontier.deal(problem)
        })?;
        let (follows_progress, generations) = (self.follows_progress, self.generations.forgotten());
        Some(Lockstep { follows_progress, generations, ..<Self as Traversal<P, V>>::new(later) })
    }

    fn unload(&mut self, problem: &P) {
        self.unload_stack(problem);
    }

    fn frontier(&self) -> &Frontier<P> {
        &self.frontier
    }

    fn bytes(&self, _: &V) -> usize {
        self.own_bytes()
    }
}

impl<P: Masked, S: Stack<P>> Lockstep<P, S> {
    #[inline(always)]
    fn work_through(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        visitor: &mut impl StateVisitor<P::State>,
        counts: &mut Counts,
        mut budget: Budget<'_>,
    ) -> Status {
        let round = budget.round;
        let logs = round.keeps_paths || (round.reports_progress && !self.follows_progress);
        let (mut nodes_left, most_log_bytes) = (0, round.limits.memory / 8 / round.workers as u64);
        cpu.call(
            problem,
            visitor,
            self,
            #[inline(always)]
            |problem, visitor, this| {
                while this.stack.height() > 0 || !this.frontier.is_empty() {
                    if nodes_left == 0 {
                        let depth = this.stack.height() * LEVELS_PER_BATCH / S::BATCH;
                        let depth = depth.max(this.frontier.depth()).max(this.generations.depth());
                        if let Some(status) = budget.check_growth(this.own_bytes(), depth) {
                            return status;
                        }
                        let Some(nodes) = budget.draw() else { return Status::Ready };
                        nodes_left = nodes;
                        this.generations.draw(nodes, this.stack.height());
                    }
                    if this.log.is_full(most_log_bytes) {
                        this.unload_stack(problem);
                    }
                    // Each step finds one solution at most, so no batch overshoots a limit.
                    let steps = nodes_left.min(round.limits.solutions - counts.solutions);
                    let most = steps.min(S::BATCH as u64) as usize;
                    let (steps, children) = this.step(cpu, problem, visitor, most, logs);
                    nodes_left -= steps as u64;
                    counts.nodes += steps as u64;
                    if let Some(status) = children.tally(counts, round.limits.solutions) {
                        return status;
                    }
                }
                Status::Done
            },
        )
    }

    /// Makes up to `most` moves: of the stack's top entries, or if those are too few for a batch,
    /// of the frontier's top frame. Returns how many it made.
    #[inline(always)]
    fn step(
        &mut self,
        cpu: impl InstructionSet,
        problem: &P,
        visitor: &mut impl StateVisitor<P::State>,
        most: usize,
        logs: bool,
    ) -> (usize, Children) {
        let mut base = self.stack.height();
        let count;
        let [mut stayed, mut stacked] = [Positions::default(); 2];
        let mut source = None;
        if base < S::BATCH
            && let Some(mut frame) = self.frontier.pop(problem)
        {
            if self.follows_progress && frame.share > FINEST_REPORTED_SHARE {
                return (1, self.open_next(problem, visitor, frame));
            }
            self.generations = self.generations.forgotten();
            source = logs.then(|| frame.without_moves());
            count = most.min(frame.moves.len());
            let (state, moves) = frame.take_moves(count);
            self.stack.set_children(
                problem,
                moves.map(
                    #[inline(always)]
                    |mv| problem.apply(state, &mv),
                ),
            );
            self.frontier.push(problem, frame);
        } else {
            count = most.min(base);
            base -= count;
            self.stack.make_children(cpu, problem, count, &mut stayed);
        }
        let children = self.stack.push_children(cpu, problem, visitor, count, &mut stacked);
        if self.generations.is_touched(base) {
            self.generations.after_batch(
                base,
                &stayed,
                self.stack.height(),
                self.frontier.is_empty(),
            );
        }
        if logs {
            self.log.push(base, source.map_or(Origin::Parents(stayed), Origin::Source), stacked);
        }
        (count, children)
    }

    /// Makes the next move of `frame`, and keeps its child on the frontier.
    #[inline(never)]
    fn open_next(
        &mut self,
        problem: &P,
        visitor: &mut impl StateVisitor<P::State>,
        mut frame: Frame<P>,
    ) -> Children {
        let (mv, index) = frame.take_move().expect("no frame on the frontier is empty");
        let child = (problem.apply(&frame.state, &mv), frame.path.then(mv, index), frame.share);
        self.frontier.push(problem, frame);
        Children::of_one(problem, visitor, child, &mut self.frontier)
    }

    /// Moves the stack's entries to the frontier. Without a log, their paths and shares are lost.
    #[cold]
    fn unload_stack(&mut self, problem: &P) {
        self.generations = self.generations.forgotten();
        let entries = std::iter::from_fn(|| self.stack.pop(problem));
        if self.log.is_empty() {
            let frames = entries.map(|(state, mask)| {
                let moves = bits(mask).map(|bit| problem.move_at(&state, bit)).collect();
                Frame::new(state, Path::START, 0, moves, 0.0)
            });
            let frames = Vec::from_iter(frames).into_iter().rev();
            return frames.for_each(|frame| self.frontier.push(problem, frame));
        }
        let height = entries.count();
        let frames = std::mem::replace(&mut self.log, PathLog::new()).into_frames(problem, height);
        frames.for_each(|frame| self.frontier.push(problem, frame));
    }

    fn own_bytes(&self) -> usize {
        self.frontier.bytes() + self.stack.bytes() + self.log.bytes()
    }
}
