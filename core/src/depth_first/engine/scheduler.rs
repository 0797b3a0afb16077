//! Who does a round's work: the calling thread, or the current rayon pool.
//!
//! This is the typed half, which holds the segments. `sharing` decides who runs which.

use std::sync::{Mutex, atomic::Ordering::Relaxed};

use super::budget::{Round, Status};
use super::frontier::Frontier;
use super::segment::{Segment, Traversal};
use super::sharing::{Slot, share_out};
use crate::control::{Fork, Parallel, Sequential, Threads, lock};
use crate::problem::Problem;

pub(crate) trait Scheduler<P: Problem, T: Traversal<P, W>, W>: Threads {
    fn work(self, problem: &P, segments: &mut Vec<Segment<T, W>>, round: &Round<'_>);

    /// Merges each run of neighbouring finished segments into one.
    fn merge_finished(self, segments: &mut Vec<Segment<T, W>>);
}

impl<P: Problem, T: Traversal<P, W>, W> Scheduler<P, T, W> for Sequential {
    #[inline]
    fn work(self, problem: &P, segments: &mut Vec<Segment<T, W>>, round: &Round<'_>) {
        for segment in segments {
            match segment.status {
                Status::Done => {}
                Status::Ready => return segment.run(problem, round),
                _ => return,
            }
        }
    }

    #[inline]
    fn merge_finished(self, _: &mut Vec<Segment<T, W>>) {}
}

impl<P: Problem + Sync, T: Traversal<P, W> + Send, W: Fork + Send> Scheduler<P, T, W> for Parallel {
    fn work(self, problem: &P, segments: &mut Vec<Segment<T, W>>, round: &Round<'_>) {
        if round.workers == 1 {
            return Sequential.work(problem, segments, round);
        }
        let slot = |number, segment: &Segment<T, W>| Slot {
            number,
            status: Some(segment.status),
            backlog: T::backlog(&segment.observer),
        };
        // The segments by number. An entry is `None` while a worker has that segment.
        let (mut store, mut slots) = (Vec::new(), Vec::new());
        for segment in std::mem::take(segments) {
            slots.push(slot(store.len(), &segment));
            store.push(Some(segment));
        }
        let store = Mutex::new(store);
        let slots = share_out(slots, round, &|number, offer| {
            let mut segment = lock(&store)[number].take().expect("one worker takes it");
            loop {
                let before = segment.work.bytes(&segment.observer) as isize;
                segment.run(problem, round);
                let after = segment.work.bytes(&segment.observer) as isize;
                round.grown.fetch_add(after - before, Relaxed);
                if segment.status != Status::Ready || round.is_over() {
                    break;
                }
                offer(&mut || {
                    let work = segment.work.split(problem)?;
                    let later = Segment::new(work, segment.observer.fork(), segment.batch_size);
                    let mut store = lock(&store);
                    store.push(Some(later));
                    Some(store.len() - 1)
                });
            }
            if segment.status == Status::Done {
                // Frees the traversal now, since the segment may wait long to be merged.
                segment.work = T::new(Frontier::new());
            }
            slot(number, lock(&store)[number].insert(segment))
        });
        for slot in slots {
            segments.push(lock(&store)[slot.number].take().expect("it was put back"));
        }
    }

    fn merge_finished(self, segments: &mut Vec<Segment<T, W>>) {
        for segment in std::mem::take(segments) {
            match segments.last_mut() {
                Some(last) if last.status == Status::Done && segment.status == Status::Done => {
                    last.observer.merge(segment.observer);
                    last.counts.solutions += segment.counts.solutions;
                    last.counts.cut |= segment.counts.cut;
                }
                _ => segments.push(segment),
            }
        }
    }
}
