//! Turns the moves that an unwinding recursion has left into frames.

use smallvec::smallvec;

use super::Walker;
use crate::depth_first::engine::Observer;
use crate::depth_first::engine::budget::Status;
use crate::depth_first::engine::frontier::{Frame, Frontier, MoveList};
use crate::problem::{Problem, Step};

/// Beyond this many bytes of moves, a level's moves are only counted. They are listed again when
/// the search comes back to that level.
const MOST_SPILLED_BYTES: usize = 4 << 10;

impl<P: Problem, W: Observer<P>> Walker<'_, '_, P, W> {
    /// Keeps a move for later. The first spill is at the deepest level that has moves left, and
    /// all others are at that level or at its ancestors. Returns whether the level's further moves
    /// need only be counted.
    #[cold]
    pub(super) fn spill(
        &mut self,
        state: &P::State,
        level: usize,
        Step { mv, index }: Step<P::Move>,
    ) -> bool {
        if matches!(self.interruption, Some(Status::Halted(_))) {
            return true;
        }
        let depth = self.path.depth() + level;
        let path = match self.spilled.last_mut() {
            Some(frame) if frame.path.depth() == depth => {
                frame.moves.push(mv);
                frame.end += 1;
                return frame.moves.len() * size_of::<P::Move>().max(1) > MOST_SPILLED_BYTES;
            }
            Some(deeper) => deeper.path.cut_to(depth),
            None => self.path.extended(self.steps[..level].iter().rev().cloned().collect()),
        };
        self.spilled.push(Frame::new(state.clone(), path, index, smallvec![mv], 0.0));
        false
    }

    /// Notes that the level last spilled has `width` moves, and drops those that it kept.
    #[cold]
    pub(super) fn spill_count(&mut self, level: usize, width: usize) {
        let depth = self.path.depth() + level;
        if let Some(frame) = self.spilled.last_mut().filter(|it| it.path.depth() == depth) {
            (frame.end, frame.moves) = (width, MoveList::new());
            // Even counting them takes time, so the clock is read before going on.
            self.interruption.get_or_insert(Status::Ready);
        }
    }

    /// Moves the spilled levels onto the frontier, above the frame at `depth` that they came from.
    pub(super) fn push_spilled(
        &mut self,
        problem: &P,
        frontier: &mut Frontier<P>,
        mut depth: usize,
        mut share: f64,
    ) {
        while let Some(mut frame) = self.spilled.pop() {
            // The levels between had no moves left, so each was at its last move, whose index gives
            // the number of its moves.
            let between = &frame.path.last_steps()[..frame.path.depth() - depth - 1];
            let widths: f64 = between.iter().map(|step| (step.index + 1) as f64).product();
            share /= widths * frame.end as f64;
            (depth, frame.share) = (frame.path.depth(), share);
            frame.moves.reverse();
            frontier.push(problem, frame);
        }
    }
}
