//! The way to a node.

use std::{iter::successors, sync::Arc};

const ARC_COUNTS: usize = 2 * size_of::<usize>();

/// The moves from the start to some node. Paths share their beginnings, so that handing a deep
/// subtree to another thread copies no path.
pub(crate) struct Path<M> {
    /// Holds the path's last step, and may go on beyond it.
    last: Option<Arc<Piece<M>>>,
    depth: usize,
}

#[derive(Clone)]
pub(crate) struct Step<M> {
    pub mv: M,
    pub index: usize,
}

/// Steps that were added together, so that a long stretch takes one allocation.
struct Piece<M> {
    before: Path<M>,
    steps_back: Vec<Step<M>>,
    /// The memory of this piece and of all the pieces before it.
    bytes: usize,
}

impl<M> Path<M> {
    pub const START: Self = Path { last: None, depth: 0 };

    /// The memory that [`then`](Self::then) takes.
    pub const STEP_BYTES: usize = ARC_COUNTS + size_of::<Piece<M>>() + size_of::<Step<M>>();

    pub fn then(&self, mv: M, index: usize) -> Self {
        self.extended(vec![Step { mv, index }])
    }

    /// This path and then some steps, which are given last first.
    pub fn extended(&self, steps_back: Vec<Step<M>>) -> Self {
        let depth = self.depth + steps_back.len();
        let bytes = self.bytes() + ARC_COUNTS + size_of::<Piece<M>>() + size_of_val(&*steps_back);
        Path { last: Some(Arc::new(Piece { before: self.clone(), steps_back, bytes })), depth }
    }

    /// Its first `depth` steps, which must reach into those that were added last.
    #[inline]
    pub fn cut_to(&self, depth: usize) -> Self {
        Path { last: self.last.clone(), depth }
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// How many steps at the beginning of the two paths are stored in the same pieces.
    pub fn shared_depth(&self, other: &Self) -> usize {
        let (mut a, mut b) = (self, other);
        while let (Some(of_a), Some(of_b)) = (&a.last, &b.last) {
            if Arc::ptr_eq(of_a, of_b) {
                return a.depth.min(b.depth);
            } else if of_a.before.depth > of_b.before.depth {
                a = &of_a.before;
            } else {
                b = &of_b.before;
            }
        }
        0
    }

    pub fn bytes(&self) -> usize {
        self.last.as_ref().map_or(0, |piece| piece.bytes)
    }

    pub fn steps_back(&self) -> impl Iterator<Item = &Step<M>> {
        successors(Some(self), |path| Some(&path.last.as_ref()?.before)).flat_map(Self::last_steps)
    }

    /// The indices of its steps after the first `depth`.
    pub fn indices_from(&self, depth: usize) -> Vec<usize> {
        let mut indices =
            Vec::from_iter(self.steps_back().take(self.depth - depth).map(|it| it.index));
        indices.reverse();
        indices
    }

    pub fn moves(&self) -> Vec<M>
    where
        M: Clone,
    {
        let mut moves = Vec::with_capacity(self.depth);
        moves.extend(self.steps_back().map(|step| step.mv.clone()));
        moves.reverse();
        moves
    }

    /// Those of its steps that are in its last piece, last first.
    #[inline]
    pub fn last_steps(&self) -> &[Step<M>] {
        let Some(Piece { before, steps_back, .. }) = self.last.as_deref() else { return &[] };
        &steps_back[before.depth + steps_back.len() - self.depth..]
    }
}

impl<M> Clone for Path<M> {
    fn clone(&self) -> Self {
        self.cut_to(self.depth)
    }
}

impl<M> Drop for Path<M> {
    /// The derived drop would recurse once for each piece.
    #[inline]
    fn drop(&mut self) {
        while let Some(mut piece) = self.last.take().and_then(Arc::into_inner) {
            self.last = piece.before.last.take();
        }
    }
}
