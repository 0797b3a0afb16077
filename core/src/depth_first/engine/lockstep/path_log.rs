//! Recovers the paths of lockstep's entries, which do not carry them.
//!
//! A batch rearranges the top of the stack in a way that two bit sets describe: the parents that
//! stay, and then the children that join them. Logging those costs next to nothing. Read backwards,
//! the log leads from each entry to its parent, and at last to a frame of the frontier.
//!
//! Say that a batch takes the entries `A B C`, and logs the parents `{0, 2}` and the children
//! `{1}`. The stack then ends with `A C b`. So the last entry is a child of `B`, and the number of
//! earlier batches that `B` was in is the index of its move.

use super::stack::{Positions, members};
use crate::depth_first::engine::frontier::Frame;
use crate::problem::{Place, Problem};

/// Emptying the log means replaying every entry's path, so it is long: 20 MiB at most.
const MOST_RECORDS: usize = 1 << 18;
const MOST_SOURCES: usize = 1 << 14;

/// Where a batch's children came from.
pub(super) enum Origin<P: Problem> {
    /// The top of the stack, of which these stayed.
    Parents(Positions),
    /// A frame, as it was before that, without its moves.
    Source(Frame<P>),
}

struct Record {
    /// Where on the stack the batch began.
    base: usize,
    /// `None` where the children came from the next of the log's `sources`.
    parents: Option<Positions>,
    children: Positions,
}

pub(super) struct PathLog<P: Problem> {
    records: Vec<Record>,
    sources: Vec<Frame<P>>,
}

/// An entry on the stack, or an ancestor of one.
#[derive(Default)]
struct Ancestor {
    /// The moves that it made, from the point of the log that is being read to its last that matters.
    moves_made: usize,
    /// Its parent, and how many of those moves came after its own; or a source, and a move's index.
    origin: (usize, usize),
    is_from_source: bool,
}

impl<P: Problem> PathLog<P> {
    pub fn new() -> Self {
        PathLog { records: Vec::new(), sources: Vec::new() }
    }

    #[inline]
    pub fn is_full(&self, most_bytes: u64) -> bool {
        !self.is_empty()
            && (self.records.len() >= MOST_RECORDS
                || self.sources.len() >= MOST_SOURCES
                || self.bytes() as u64 > most_bytes)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.records) + size_of_val(&*self.sources)
    }

    #[inline(always)]
    pub fn push(&mut self, base: usize, origin: Origin<P>, children: Positions) {
        let parents = match origin {
            Origin::Parents(parents) => Some(parents),
            Origin::Source(frame) => {
                self.sources.push(frame);
                None
            }
        };
        self.records.push(Record { base, parents, children });
    }

    /// The frames of the stack's `height` entries, from the bottom.
    pub fn into_frames(self, problem: &P, height: usize) -> impl Iterator<Item = Frame<P>> {
        let (ancestors, newest_first) = self.trace(height);
        let mut places: Vec<Option<Place<P>>> = ancestors.iter().map(|_| None).collect();
        let mut sources: Vec<Option<Place<P>>> = self.sources.iter().map(|_| None).collect();
        for &number in newest_first.iter().rev() {
            let Ancestor { origin: (parent, offset), is_from_source, .. } = ancestors[number];
            places[number] = if is_from_source {
                let source = || self.sources[parent].place(problem);
                sources[parent].get_or_insert_with(source).child(problem, offset)
            } else {
                let index = ancestors[parent].moves_made - offset - 1;
                places[parent].as_ref().and_then(|place| place.child(problem, index))
            };
        }
        places.into_iter().zip(ancestors).take(height).map(|(place, entry)| {
            let frame = place.and_then(|place| Frame::of(&place, entry.moves_made..place.width()));
            frame.expect("`Masked::mask` must agree with `Problem::moves`: `Check` finds where")
        })
    }

    /// The entries and then their ancestors; and the numbers of all, from the last one stacked.
    fn trace(&self, height: usize) -> (Vec<Ancestor>, Vec<usize>) {
        let mut ancestors = Vec::from_iter((0..height).map(|_| Ancestor::default()));
        let mut order = Vec::new();
        // Which of them was at each position of the stack, up to the highest that held one.
        let mut stack: Vec<Option<usize>> = (0..ancestors.len()).map(Some).collect();
        let (mut source, mut after) = (self.sources.len(), Vec::new());
        for Record { base, parents, children } in self.records.iter().rev() {
            source -= usize::from(parents.is_none());
            if *base >= stack.len() {
                continue;
            }
            after.extend(stack.drain(base..));
            let mut after = after.drain(..);
            stack.resize(base + 8 * size_of::<Positions>(), None);
            let before = &mut stack[*base..];
            for (at, number) in parents.iter().flat_map(members).zip(&mut after) {
                before[at] = number;
            }
            for (at, number) in members(children).zip(after).filter_map(|it| Some((it.0, it.1?))) {
                order.push(number);
                ancestors[number].is_from_source = parents.is_none();
                ancestors[number].origin = if parents.is_none() {
                    (source, self.sources[source].next + at)
                } else {
                    let parent = *before[at].get_or_insert(ancestors.len());
                    ancestors.resize_with(ancestors.len().max(parent + 1), Ancestor::default);
                    (parent, ancestors[parent].moves_made)
                };
            }
            before.iter().flatten().for_each(|&parent| ancestors[parent].moves_made += 1);
            stack.truncate(stack.iter().rposition(Option::is_some).map_or(0, |top| top + 1));
        }
        (ancestors, order)
    }
}
