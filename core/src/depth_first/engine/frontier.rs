//! The work that is left, on the heap.

use std::{collections::VecDeque, ops::Range};

use smallvec::SmallVec;

use crate::control::growth;
use crate::problem::{Copying, Path, Place, Problem, Restoration, moves_of, sink};

/// With more frames than this the tree is deep and thin, and one frame is too little to give away.
const MANY_FRAMES: usize = 128;
/// Frames are copied when they are given away, so beyond this many a split takes only an eighth.
const MOST_HALVED: usize = 4096;
const USUAL_MOVES: usize = 32;

/// A deep search makes a frame for most levels, each with a move or two. An allocation for each
/// frame would be too slow, so two moves fit inline.
pub(crate) type MoveList<M> = SmallVec<[M; 2]>;

/// A state, and a range of its moves that are still to be made.
pub(crate) struct Frame<P: Problem, K: Restoration<P> = Copying> {
    pub state: K::Held,
    pub path: Path<P::Move>,
    /// The range, as indices among all the state's moves.
    pub next: usize,
    pub end: usize,
    /// The moves of that range, last first. The list is empty where they were too many to keep;
    /// [`Frontier::pop`] then lists them again from the state.
    pub moves: MoveList<P::Move>,
    /// The share of the whole tree that each move is taken to stand for.
    pub share: f64,
}

impl<P: Problem> Frame<P> {
    /// All the moves of `state`, whose subtree is `share` of the tree.
    #[inline(always)]
    pub fn open(problem: &P, state: P::State, path: Path<P::Move>, share: f64) -> Self {
        let mut moves = Vec::with_capacity(if path.depth() == 0 { USUAL_MOVES } else { 0 });
        problem.moves(&state, &mut sink(|mv| moves.push(mv)));
        let share = share / moves.len().max(1) as f64;
        Frame::new(state, path, 0, moves.into(), share)
    }

    /// `None` if `place` lacks some of those moves.
    pub fn of(place: &Place<P>, range: Range<usize>) -> Option<Self> {
        let moves = place.at.moves.get(range.clone())?.iter().cloned().collect();
        Some(Frame::new(
            place.at.state.clone(),
            place.path.clone(),
            range.start,
            moves,
            place.share,
        ))
    }

    /// Its state again, with all the moves.
    pub fn place(&self, problem: &P) -> Place<P> {
        Place::new(problem, self.state.clone(), self.path.clone(), self.share)
    }
}

impl<P: Problem, K: Restoration<P>> Frame<P, K> {
    /// `moves` are in move order, from number `next`.
    #[inline(always)]
    pub fn new(
        state: K::Held,
        path: Path<P::Move>,
        next: usize,
        mut moves: MoveList<P::Move>,
        share: f64,
    ) -> Self {
        moves.reverse();
        Frame { state, path, next, end: next + moves.len(), moves, share }
    }

    pub fn without_moves(&self) -> Self {
        Frame {
            state: self.state.clone(),
            path: self.path.clone(),
            moves: MoveList::new(),
            ..*self
        }
    }

    pub fn moves_left(&self) -> usize {
        self.end - self.next
    }

    /// Takes the next move, with its index.
    #[inline(always)]
    pub fn take_move(&mut self) -> Option<(P::Move, usize)> {
        let mv = self.moves.pop()?;
        self.next += 1;
        Some((mv, self.next - 1))
    }

    /// Takes the next `count` moves, and lends the state.
    #[inline(always)]
    pub fn take_moves(&mut self, count: usize) -> (&K::Held, impl Iterator<Item = P::Move>) {
        self.next += count;
        (&self.state, self.moves.drain(self.moves.len() - count..).rev())
    }

    /// Keeps the first half of the moves, and returns a frame of the others.
    fn split_off(&mut self) -> Self {
        let mut later = self.without_moves();
        later.next += self.moves_left() / 2;
        self.end = later.next;
        later.moves = self.moves.drain(..later.moves_left().min(self.moves.len())).collect();
        self.moves.shrink_to_fit();
        later
    }

    #[cold]
    fn with_moves_listed(self, problem: &P) -> Self {
        let state = K::held(&self.state).expect("a frame without its state keeps its moves");
        let mut moves = moves_of(problem, state);
        assert!(self.end <= moves.len(), "`Problem::moves` must give the same moves every time");
        Frame { moves: moves.drain(self.next..self.end).rev().collect(), ..self }
    }

    #[inline]
    fn bytes(&self, problem: &P) -> usize {
        let moves = self.moves.capacity() * size_of::<P::Move>();
        moves + K::held(&self.state).map_or(0, |it| problem.heap_size(it))
    }
}

/// A stack of frames, none of them empty. The top one comes first in move order.
pub(crate) struct Frontier<P: Problem, K: Restoration<P> = Copying> {
    frames: VecDeque<Frame<P, K>>,
    /// What the frames own on the heap.
    frame_bytes: usize,
}

impl<P: Problem, K: Restoration<P>> Frontier<P, K> {
    pub fn new() -> Self {
        Frontier { frames: VecDeque::new(), frame_bytes: 0 }
    }

    #[inline(always)]
    pub fn push(&mut self, problem: &P, frame: Frame<P, K>) {
        if frame.next < frame.end {
            self.frame_bytes += frame.bytes(problem);
            if self.frames.len() == self.frames.capacity() {
                self.frames.reserve_exact(growth::<Frame<P, K>>(self.frames.len()));
            }
            self.frames.push_back(frame);
        }
    }

    /// The top frame, with its moves listed.
    #[inline(always)]
    pub fn pop(&mut self, problem: &P) -> Option<Frame<P, K>> {
        let frame = self.frames.pop_back()?;
        self.frame_bytes = self.frame_bytes.saturating_sub(frame.bytes(problem));
        Some(if frame.moves.is_empty() { frame.with_moves_listed(problem) } else { frame })
    }

    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// The frames in move order.
    pub fn frames(&self) -> impl DoubleEndedIterator<Item = &Frame<P, K>> {
        self.frames.iter().rev()
    }

    pub fn depth(&self) -> usize {
        self.frames.back().map_or(0, |frame| frame.path.depth())
    }

    /// Frames share their paths, so only the deepest is counted.
    pub fn bytes(&self) -> usize {
        let list = self.frames.capacity() * size_of::<Frame<P, K>>();
        list + self.frame_bytes + self.frames.back().map_or(0, |frame| frame.path.bytes())
    }

    /// The share of the whole tree that is left here.
    pub fn share(&self) -> f64 {
        self.frames().map(|frame| frame.share * frame.moves_left() as f64).sum()
    }

    /// Gives away the work that comes last in move order, if some can be kept too.
    pub fn split(&mut self, problem: &P) -> Option<Self> {
        let (frames, last_moves) = (self.frames.len(), self.frames.front()?.moves_left());
        if frames == 1 && last_moves == 1 {
            return None;
        }
        let mut later = Frontier::new();
        if frames <= MANY_FRAMES && last_moves > 1 {
            let mut kept = self.pop_last(problem)?;
            later.push(problem, kept.split_off());
            self.frame_bytes += kept.bytes(problem);
            self.frames.push_front(kept);
        } else {
            let many = (frames.min(MOST_HALVED) / 2).max(frames / 8);
            for _ in 0..if frames > MANY_FRAMES { many } else { 1 } {
                later.push(problem, self.pop_last(problem)?);
            }
            self.frames.shrink_to(MANY_FRAMES);
        }
        Some(later)
    }

    /// As `split`, where order does not matter: gives away alternate frames, which are about half
    /// of the work at every depth.
    pub fn deal(&mut self, problem: &P) -> Option<Self> {
        if !(MANY_FRAMES + 1..=MOST_HALVED).contains(&self.frames.len()) {
            return self.split(problem);
        }
        let mut hands = [Frontier::new(), Frontier::new()];
        for (at, frame) in std::mem::take(&mut self.frames).into_iter().enumerate() {
            hands[at % 2].push(problem, frame);
        }
        let [given, kept] = hands;
        *self = kept;
        Some(given)
    }

    fn pop_last(&mut self, problem: &P) -> Option<Frame<P, K>> {
        let frame = self.frames.pop_front()?;
        self.frame_bytes = self.frame_bytes.saturating_sub(frame.bytes(problem));
        Some(frame)
    }
}
