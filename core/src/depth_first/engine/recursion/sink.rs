//! What `Problem::moves` pushes into, during the recursion.

use super::{Observer, Walker, lend, loops};
use crate::control::cpu::InstructionSet;
use crate::problem::{Moves, Problem, Step, sealed};

/// The sink that searches the moves of one state. If `UNROLL`, `extend` inlines the next level.
/// `push` never does, as a puzzle may call it in many places.
pub(super) struct Descend<'a, 'w, 'f, P: Problem, W, C, const UNROLL: bool> {
    pub walker: &'a mut Walker<'w, 'f, P, W>,
    pub cpu: C,
    pub problem: &'a P,
    pub state: &'a P::State,
    pub level: usize,
    /// The move that was pushed last. Until another comes, it may be the state's last.
    pub waiting: Option<P::Move>,
    /// The index of the next move to be searched or spilled.
    pub index: usize,
    pub only_counts: bool,
}

impl<P: Problem, W: Observer<P>, C: InstructionSet, const UNROLL: bool>
    Descend<'_, '_, '_, P, W, C, UNROLL>
{
    #[inline(always)]
    fn offer<const INLINE: bool>(&mut self, mv: P::Move) {
        let due = if const { loops::<P, W>() } { self.waiting.replace(mv) } else { Some(mv) };
        if let Some(mv) = due
            && let Some(step) = self.admit(mv)
        {
            self.walker.descend::<INLINE>(self.cpu, self.problem, self.state, self.level, step);
        }
    }

    /// Numbers the next move. If the budget has no node left for the move, it is spilled, and the
    /// result is `None`.
    #[inline(always)]
    pub fn admit(&mut self, mv: P::Move) -> Option<Step<P::Move>> {
        let (step, walker, level) = (Step { mv, index: self.index }, &mut *self.walker, self.level);
        self.index += 1;
        if walker.nodes_left > 0 || (!self.only_counts && walker.draw_nodes()) {
            return Some(step);
        }
        if !self.only_counts {
            self.only_counts = lend::<P, W, _>(
                self.state,
                #[inline(always)]
                |state| walker.spill(state, level, step),
            );
        }
        None
    }
}

impl<P: Problem, W, C, const UNROLL: bool> sealed::Sink for Descend<'_, '_, '_, P, W, C, UNROLL> {}

impl<P: Problem, W: Observer<P>, C: InstructionSet, const UNROLL: bool> Moves<P::Move>
    for Descend<'_, '_, '_, P, W, C, UNROLL>
{
    #[inline(always)]
    fn push(&mut self, mv: P::Move) {
        self.offer::<false>(mv);
    }

    #[inline(always)]
    fn extend(&mut self, moves: impl IntoIterator<Item = P::Move>) {
        let mut moves = moves.into_iter();
        // The first move is taken separately, so that the loop need not ask whether a move is
        // waiting.
        if const { loops::<P, W>() } && self.waiting.is_none() {
            let Some(first) = moves.next() else { return };
            self.waiting = Some(first);
        }
        while let Some(mv) = moves.next() {
            self.offer::<UNROLL>(mv);
            if self.only_counts {
                self.index += moves.count();
                return;
            }
        }
    }
}
