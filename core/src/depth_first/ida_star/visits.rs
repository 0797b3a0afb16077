//! Which repeated states IDA\* may skip.
//!
//! The answer is the first cheapest solution, in move order, that repeats no state. A node is
//! skipped only if another path to its state is cheaper, or as cheap and earlier in move order.
//! Neither holds for a node of that answer, since the other path would give a cheaper or an earlier
//! one. So it does not matter what the table has forgotten, or which thread gets to a state first.
//! That is for an *ordered* pass; [`order`](super::order) tells when passes are not.

use std::hash::Hash;

use super::{order::SegmentOrder, table::Transpositions};
use crate::control::Stop;
use crate::depth_first::engine::Admit;
use crate::problem::Cost;

/// The table as one segment sees it. Under a depth limit, a path beats another only if it also has
/// no more moves: `D` is then their number, and otherwise `()`.
pub(super) struct Visits<K, C, D> {
    table: Transpositions<K, Visit<C, D>>,
    pub place: SegmentOrder,
}

/// How a state was last reached.
struct Visit<C, D> {
    cost: C,
    depth: D,
    /// The number of the segment that reached it.
    segment: u32,
}

impl<K: Eq + Hash, C: Cost, D: Copy + Ord> Visits<K, C, D> {
    pub fn new(bytes: u64, workers: usize) -> Self {
        Visits { table: Transpositions::new(bytes, workers), place: SegmentOrder::first() }
    }

    /// Whether to search below a node, which is then remembered. It halts with [`Stop::Cycle`] if the
    /// node `may_close_a_cycle`, and the table cannot be trusted to know.
    #[inline(always)]
    pub fn admit(&mut self, key: K, cost: C, depth: D, may_close_a_cycle: bool) -> Admit {
        let place = &mut self.place;
        place.nodes += 1;
        self.table.with_shard(
            key,
            #[inline(always)]
            move |shard, hash, key| {
                // Where a state can have several entries, the one that is found may not be the ancestor's.
                if may_close_a_cycle && (shard.has_lost_entries || size_of::<D>() > 0) {
                    return Admit::Halt(Stop::Cycle);
                }
                // Paths of which one is cheaper and the other shorter have an entry each.
                let is_comparable = |it: &Visit<C, D>| {
                    it.depth == depth || it.cost == cost || (it.depth < depth) == (it.cost < cost)
                };
                let visit = Visit { cost, depth, segment: place.number() };
                let Some(known) = shard.find_or_insert(hash, key, is_comparable, visit) else {
                    return Admit::Visit;
                };
                let is_repeat = known.depth <= depth
                    && (known.cost < cost || known.cost == cost && place.yields_to(known.segment));
                if is_repeat {
                    return Admit::Reject;
                }
                *known = Visit { cost, depth, segment: place.number() };
                Admit::Visit
            },
        )
    }

    /// Whether the table has a path to `key` of no more moves than `depth`, and cheaper than `cost`,
    /// which is `None` where it overflowed.
    pub fn is_beaten(&mut self, key: K, cost: Option<C>, depth: D) -> bool {
        let beats = |it: &Visit<C, D>| cost.is_none_or(|cost| it.cost < cost) && it.depth <= depth;
        self.table.with_shard(key, |shard, hash, key| shard.has(hash, &key, beats))
    }

    pub fn fork(&self) -> Self {
        Visits { table: self.table.share(), place: self.place.fork() }
    }

    pub fn next_pass(&mut self, needs_order: bool) -> Self {
        let place = self.place.next_pass(needs_order).unwrap_or_else(|| {
            self.table.clear();
            SegmentOrder::first()
        });
        Visits { table: std::mem::take(&mut self.table), place }
    }
}
