//! Depth-first search in move order, on one state that is changed in place.
//!
//! A state cannot change while `Problem::moves` borrows it, so the moves are listed, on a stack on
//! the heap. When the work is interrupted, each level's remaining moves become a frame. A frame
//! holds a path and no state: whoever takes it moves their own state there, by undoing and replaying.

use std::time::Duration;

use super::budget::{Budget, Status};
use super::frontier::{Frame, Frontier};
use super::segment::{Counts, Traversal};
use super::{Action, MOST_ANNOUNCED_LEVELS, Observer, show};
use crate::control::{BatchSize, Node, cpu};
use crate::problem::{Cursor, Path, Problem, Step, Undoable, Undoing, has_moves, sink};

pub(crate) struct Backtracking<P: Undoable> {
    frontier: Frontier<P, Undoing>,
    /// `None` unless the work is under way, so that fresh and finished segments hold no state.
    cursor: Option<Cursor<P>>,
    /// The size of the cursor's state.
    state_bytes: usize,
    nodes_since_split: u64,
}

impl<P: Undoable> Backtracking<P> {
    fn of(frontier: Frontier<P, Undoing>) -> Self {
        Backtracking { frontier, cursor: None, state_bytes: 0, nodes_since_split: 0 }
    }
}

impl<P: Undoable, W: Observer<P>> Traversal<P, W> for Backtracking<P> {
    type Restoration = Undoing;

    const BATCH_SIZE: BatchSize = BatchSize::new(8, 4096, Duration::from_micros(100));

    fn new(frontier: Frontier<P, Undoing>) -> Self {
        Backtracking::of(frontier)
    }

    fn visit_start(
        &mut self,
        problem: &P,
        observer: &mut W,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status {
        let cursor = self.cursor.insert(Cursor::start(problem));
        let mut walker = Walker::new(problem, observer, counts, budget);
        let status = walker.visit(&cursor.state, &Path::START, None);
        let share = 1.0 / walker.moves.len().max(1) as f64;
        self.frontier.push(problem, Frame::new((), Path::START, 0, walker.moves.into(), share));
        status.unwrap_or(Status::Ready)
    }

    fn run(
        &mut self,
        problem: &P,
        observer: &mut W,
        counts: &mut Counts,
        budget: Budget<'_>,
    ) -> Status {
        let cursor = self.cursor.get_or_insert_with(|| Cursor::start(problem));
        let mut walker = Walker::new(problem, observer, counts, budget);
        let status = walker.work_through(cursor, &mut self.frontier);
        let nodes = walker.budget.drawn - walker.nodes_left;
        counts.nodes += nodes;
        self.nodes_since_split += nodes;
        self.state_bytes = state_bytes(problem, &cursor.state);
        if matches!(status, Status::Done | Status::Halted(_)) {
            (self.cursor, self.state_bytes) = (None, 0);
        }
        status
    }

    fn split(&mut self, problem: &P) -> Option<Self> {
        // The taker must replay the path. Unless enough work pays for that, threads could hand a
        // deep, thin tree back and forth, and do little else.
        let replay = self.frontier.frames().next_back()?.path.depth() as u64;
        if self.nodes_since_split < 2 * replay {
            return None;
        }
        let later = self.frontier.split(problem)?;
        self.nodes_since_split = 0;
        Some(Backtracking::of(later))
    }

    fn frontier(&self) -> &Frontier<P, Undoing> {
        &self.frontier
    }

    fn bytes(&self, observer: &W) -> usize {
        self.frontier.bytes() + self.state_bytes + observer.bytes()
    }

    fn backlog(observer: &W) -> usize {
        observer.backlog()
    }
}

fn state_bytes<P: Problem>(problem: &P, state: &P::State) -> usize {
    size_of_val(state) + problem.heap_size(state)
}

struct Walker<'w, 'f, P: Problem, W> {
    problem: &'w P,
    observer: &'w mut W,
    counts: &'w mut Counts,
    budget: Budget<'f>,
    nodes_left: u64,
    solution_limit: u64,
    depth_limit: usize,
    /// The moves that have been made since the frame that is being worked on.
    steps: Vec<Step<P::Move>>,
    /// All the moves of each state that those steps led to.
    moves: Vec<P::Move>,
    /// The level that each of those steps was taken from.
    levels: Vec<MoveRange>,
}

/// A state's part of [`Walker::moves`], which ends where the next level's begins. The frame's own
/// level has an empty range.
#[derive(Clone, Copy, Default)]
struct MoveRange {
    first: usize,
    next: usize,
}

impl<'w, 'f, P: Undoable, W: Observer<P>> Walker<'w, 'f, P, W> {
    /// The memory of one level: its entries in `steps` and `levels`, whose capacity may be twice
    /// their length, and its frame and path step once it is spilled.
    const LEVEL_BYTES: usize = 3 * size_of::<Step<P::Move>>()
        + 2 * size_of::<MoveRange>()
        + size_of::<Frame<P, Undoing>>();

    fn new(
        problem: &'w P,
        observer: &'w mut W,
        counts: &'w mut Counts,
        budget: Budget<'f>,
    ) -> Self {
        let limits = budget.round.limits;
        observer.set_room(budget.room(0));
        Walker {
            problem,
            observer,
            counts,
            budget,
            nodes_left: 0,
            solution_limit: limits.solutions,
            depth_limit: limits.depth.unwrap_or(usize::MAX),
            steps: Vec::new(),
            moves: Vec::new(),
            levels: Vec::new(),
        }
    }

    fn work_through(
        &mut self,
        cursor: &mut Cursor<P>,
        frontier: &mut Frontier<P, Undoing>,
    ) -> Status {
        let problem = self.problem;
        while let Some(mut frame) = frontier.pop(problem) {
            cursor.seek::<Undoing>(problem, &frame.path);
            let elsewhere = frontier.bytes();
            let interruption = cpu::call_best(
                &mut *self,
                &mut *cursor.state,
                &mut frame,
                #[inline(always)]
                |walker, state, frame| walker.search(state, frame, elsewhere),
            );
            if let Some((status, last)) = interruption {
                let share = frame.share;
                frontier.push(problem, frame);
                self.spill(cursor, frontier, share, last);
                return status;
            }
        }
        Status::Done
    }

    /// Searches below each move of `frame`. If interrupted, it says why, and gives the last
    /// level. `elsewhere` is the size of the rest of the frontier.
    #[inline(always)]
    fn search(
        &mut self,
        state: &mut P::State,
        frame: &mut Frame<P, Undoing>,
        elsewhere: usize,
    ) -> Option<(Status, MoveRange)> {
        let (problem, mut level) = (self.problem, MoveRange::default());
        loop {
            if level.next == self.moves.len() {
                if let Some((step, above)) = self.steps.pop().zip(self.levels.pop()) {
                    problem.undo(state, &step.mv);
                    self.moves.truncate(level.first);
                    level = above;
                    continue;
                } else if frame.moves_left() == 0 {
                    return None;
                }
            }
            if self.nodes_left == 0
                && let Some(status) = self.draw_nodes(state, &frame.path, elsewhere)
            {
                return Some((status, level));
            }
            self.nodes_left -= 1;
            let (mv, index) = match self.moves.get(level.next) {
                Some(mv) => {
                    level.next += 1;
                    (mv.clone(), level.next - 1 - level.first)
                }
                None => frame.take_move()?,
            };
            problem.make(state, &mv);

            // Most nodes are leaves, so the move goes on the stack only if it leads to more.
            let (step, first) = (Step { mv, index }, self.moves.len());
            let status = self.visit(state, &frame.path, Some(&step));
            if self.moves.len() == first {
                problem.undo(state, &step.mv);
            } else {
                self.steps.push(step);
                self.levels.push(std::mem::replace(&mut level, MoveRange { first, next: first }));
            }
            if let Some(status) = status {
                return Some((status, level));
            }
        }
    }

    /// Shows a node to the observer, and lists its moves if they are wanted. Returns why the work
    /// must stop, if it must.
    #[inline(always)]
    fn visit(
        &mut self,
        state: &P::State,
        path: &Path<P::Move>,
        last: Option<&Step<P::Move>>,
    ) -> Option<Status> {
        let (problem, depth) =
            (self.problem, path.depth() + self.steps.len() + usize::from(last.is_some()));
        let steps = &self.steps;
        let node = |is_solution| Node { state, last, steps, path, depth, is_solution };
        let solutions = (&mut self.counts.solutions, &self.solution_limit);
        let mut status = None;
        match show(problem, self.observer, (state, depth), node, solutions) {
            Action::Continue => {}
            Action::Skip => return None,
            Action::Announce => {
                self.budget.round.end();
                status = (self.steps.len() > MOST_ANNOUNCED_LEVELS).then_some(Status::Ready);
            }
            Action::Wait => status = Some(Status::Waiting),
            Action::Halt(stop) => return Some(Status::Halted(stop)),
        }
        if depth < self.depth_limit {
            problem.moves(state, &mut sink(|mv| self.moves.push(mv)));
        } else if !self.counts.cut {
            self.counts.cut = has_moves(problem, state);
        }
        status
    }

    /// Draws the next batch of nodes from the budget. If that is refused, returns why.
    #[cold]
    fn draw_nodes(
        &mut self,
        state: &P::State,
        path: &Path<P::Move>,
        elsewhere: usize,
    ) -> Option<Status> {
        // The first batch is not refused, so that every stretch gets somewhere.
        if self.budget.drawn > 0 {
            let stack = self.steps.len() * Self::LEVEL_BYTES + 3 * size_of_val(&*self.moves);
            let own = elsewhere + stack + state_bytes(self.problem, state);
            self.observer.set_room(self.budget.room(own));
            let depth = path.depth() + self.steps.len();
            if let Some(status) = self.budget.check_growth(own + self.observer.bytes(), depth) {
                return Some(status);
            }
        }
        self.nodes_left = self.budget.draw().unwrap_or(0);
        (self.nodes_left == 0).then_some(Status::Ready)
    }

    /// Moves the levels onto the frontier, above the frame that they came from, whose `share` is
    /// given.
    #[cold]
    fn spill(
        &mut self,
        cursor: &mut Cursor<P>,
        frontier: &mut Frontier<P, Undoing>,
        mut share: f64,
        last: MoveRange,
    ) {
        if self.steps.is_empty() {
            return;
        }
        let depth = cursor.path.depth();
        cursor.path = cursor.path.extended(self.steps.drain(..).rev().collect());
        self.levels.push(last);
        for (at, level) in self.levels.iter().enumerate().skip(1) {
            let end = self.levels.get(at + 1).map_or(self.moves.len(), |below| below.first);
            share /= (end - level.first) as f64;
            let (path, next) = (cursor.path.cut_to(depth + at), level.next - level.first);
            let moves = self.moves[level.next..end].iter().cloned().collect();
            frontier.push(self.problem, Frame::new((), path, next, moves, share));
        }
    }
}
