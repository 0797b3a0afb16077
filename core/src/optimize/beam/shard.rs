//! A share of the next layer. States of one group meet in one shard, which drops the dominated.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::ancestry::Edge;
use crate::control::{Guard, Meter, capacity_bytes, cpu, reserve};
use crate::problem::{Dominance, Goal, Objective, may_beat};

/// In `Shard::next`: the last of its group, and a state that was dominated.
const END: u32 = u32::MAX;
const DROPPED: u32 = u32::MAX - 1;
/// In `Entry::guide`: a state that is dominated, or cannot beat the best solution.
const UNWANTED: u64 = u64::MAX;

pub(crate) struct Entry<P: Objective> {
    pub state: P::State,
    pub bound: Option<P::Score>,
    pub edge: Edge,
    /// The `order_of` its guide, once that has been asked.
    pub guide: u64,
}

impl<P: Objective> Entry<P> {
    #[inline(always)]
    pub fn new(state: P::State, edge: Edge) -> Self {
        Entry { state, bound: None, edge, guide: UNWANTED }
    }

    #[inline(always)]
    pub fn ask_guide(&mut self, problem: &P) {
        self.guide = order_of(problem.goal(), problem.guide(&self.state));
    }
}

#[inline]
pub(crate) fn heap_bytes_of<P: Objective>(problem: &P, entries: &[Entry<P>]) -> usize {
    entries.iter().map(|entry| problem.heap_size(&entry.state)).sum()
}

/// What beam search needs of [`Dominance`], captured where the trait is known to hold.
pub(crate) struct Grouping<P: Objective> {
    pub hash: fn(&P, &P::State) -> u64,
    pub absorb: fn(&P, &mut Shard<P>, &mut Vec<Entry<P>>, &Guard),
}

impl<P: Dominance> Grouping<P> {
    pub fn new() -> Self {
        Grouping {
            hash: |problem, state| hash_of(&problem.group(state)),
            absorb: |problem, shard, new, guard| {
                cpu::call_best(
                    problem,
                    shard,
                    new,
                    #[inline(always)]
                    |problem, shard, new| {
                        let mut meter = guard.meter();
                        for entry in new.drain(..) {
                            shard.insert(problem, entry, &mut meter);
                        }
                    },
                );
            },
        }
    }
}

/// The same in every run, since it decides the order of a layer.
#[inline(always)]
fn hash_of(group: &impl std::hash::Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(group)
}

/// A guide as an integer below `UNWANTED`, which is least for the most promising state.
#[inline(always)]
fn order_of(goal: Goal, guide: f64) -> u64 {
    if guide.is_nan() {
        return UNWANTED - 1;
    }
    // Adding zero makes the two zeros one.
    let bits = (if goal == Goal::Minimize { guide } else { -guide } + 0.0).to_bits();
    if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
}

pub(crate) struct Shard<P: Objective> {
    /// The children that each task has made for this shard.
    pub inboxes: Vec<Vec<Entry<P>>>,
    pub entries: Vec<Entry<P>>,
    /// What the entries own on the heap.
    pub heap_bytes: usize,
    /// The first entry of each group, and for each entry the next of its group.
    firsts: HashTable<u32>,
    next: Vec<u32>,
}

impl<P: Objective> Shard<P> {
    pub fn new() -> Self {
        Shard {
            inboxes: vec![],
            entries: vec![],
            heap_bytes: 0,
            firsts: HashTable::new(),
            next: vec![],
        }
    }

    /// Takes in the inboxes, in order.
    pub fn absorb(&mut self, problem: &P, grouping: Option<&Grouping<P>>, guard: &Guard) {
        let mut inboxes = std::mem::take(&mut self.inboxes);
        for inbox in &mut inboxes {
            if grouping.is_none() && self.entries.is_empty() {
                // States may be large, so a whole list is taken where it can be.
                self.heap_bytes = heap_bytes_of(problem, inbox);
                std::mem::swap(&mut self.entries, inbox);
            } else if let Err(stop) = reserve(&mut self.entries, inbox.len()) {
                guard.cut_short(stop);
                break;
            } else if let Some(grouping) = grouping {
                (grouping.absorb)(problem, self, inbox, guard);
            } else {
                self.heap_bytes += heap_bytes_of(problem, inbox);
                self.entries.append(inbox);
            }
        }
        self.inboxes = inboxes;
    }

    /// Ends the layer. Only the entries that may still lead to a better solution then have a guide.
    #[inline(always)]
    pub fn close(&mut self, problem: &P, threshold: Option<&P::Score>, guard: &Guard) {
        let (goal, mut meter) = (problem.goal(), guard.meter());
        for (at, entry) in self.entries.iter_mut().enumerate() {
            if self.next.get(at) == Some(&DROPPED) || !may_beat(goal, &entry.bound, threshold) {
                entry.guide = UNWANTED;
            } else if entry.guide == UNWANTED && meter.tick() {
                entry.ask_guide(problem);
            }
        }
        self.next.clear();
        self.firsts.clear();
    }

    /// The wanted entries of a closed shard.
    pub fn survivors(&self) -> impl Iterator<Item = &Entry<P>> {
        self.entries.iter().filter(|it| it.guide != UNWANTED)
    }

    /// Leaves in a closed shard only the survivors that are kept, for the caller to take.
    pub fn keep(&mut self, is_kept: impl Fn(&Entry<P>) -> bool) {
        self.entries.retain(|it| it.guide != UNWANTED && is_kept(it));
        self.heap_bytes = 0;
    }

    /// The hash table counts three times, for its next growth.
    pub fn bytes(&self) -> usize {
        let lists = capacity_bytes(&self.entries) + capacity_bytes(&self.next);
        lists + self.heap_bytes + 3 * self.firsts.allocation_size()
    }
}

impl<P: Dominance> Shard<P> {
    /// Of two states that dominate each other, the earlier stays.
    #[inline(always)]
    fn insert(&mut self, problem: &P, new: Entry<P>, meter: &mut Meter<'_>) {
        let Shard { entries, firsts, next, heap_bytes, .. } = self;
        let group = problem.group(&new.state);
        let group_at = |&at: &u32| problem.group(&entries[at as usize].state);
        let hash = hash_of(&group);
        // `HashTable::entry` would not be inlined.
        let Some(first) = firsts.find_mut(hash, |at| group_at(at) == group) else {
            firsts.insert_unique(hash, entries.len() as u32, |at| hash_of(&group_at(at)));
            *heap_bytes += problem.heap_size(&new.state);
            entries.push(new);
            return next.push(END);
        };
        // The new state takes the place of the first that it dominates.
        let (mut at, mut previous, mut place) = (*first, END, None);
        while at != END {
            let (old, following) = (&entries[at as usize].state, next[at as usize]);
            if !meter.tick() || (place.is_none() && problem.dominates(old, &new.state)) {
                return;
            }
            let is_dominated = problem.dominates(&new.state, old);
            if is_dominated && place.is_some() {
                (next[previous as usize], next[at as usize]) = (following, DROPPED);
            } else {
                place = place.or(is_dominated.then_some(at));
                previous = at;
            }
            at = following;
        }
        *heap_bytes += problem.heap_size(&new.state);
        if let Some(place) = place {
            let old = std::mem::replace(&mut entries[place as usize], new);
            *heap_bytes = heap_bytes.saturating_sub(problem.heap_size(&old.state));
        } else {
            next.push(std::mem::replace(first, entries.len() as u32));
            entries.push(new);
        }
    }
}
