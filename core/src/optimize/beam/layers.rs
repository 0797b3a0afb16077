//! A beam's layer, and the making of the next.
//!
//! Tasks expand stretches of the layer, and sort the children into shards. Each shard then takes in
//! its children in the order of their parents. Where groups decide the shard, the number of shards
//! depends only on the size of the layer. So the next layer is the same however the work was divided.

use std::{cmp::Ordering, iter::once, ops::Range, time::Duration};

use super::ancestry::Edge;
use super::shard::{Entry, Grouping, Shard, heap_bytes_of};
use crate::control::{Guard, Instant, Stop, Workers, capacity_bytes, cpu};
use crate::problem::{Goal, Objective, allows_more, bound_of, may_beat, score_of, sink};

const PARENTS_PER_SHARD: usize = 128;
const MOST_SHARDS: usize = 64;
/// A list of up to so many children becomes the next layer as it is: its spare room costs less than a copy.
const MOST_SWAPPED: usize = 1 << 14;
/// Several, since some parents have more children than others.
const TASKS_PER_THREAD: usize = 8;
/// Less work than this is done sooner than other threads could be woken.
const WORTH_SHARING: Duration = Duration::from_micros(50);

/// What the threads share.
pub(crate) struct Parents<P: Objective> {
    pub entries: Vec<Entry<P>>,
    /// The place of the first of them in the ancestry.
    pub first: u32,
    /// The score to beat. It stands still for the whole layer.
    pub threshold: Option<P::Score>,
    grouping: Option<Grouping<P>>,
}

pub(crate) struct Task<P: Objective> {
    parents: Range<usize>,
    /// The children, by shard.
    outboxes: Vec<Vec<Entry<P>>>,
    findings: Findings<P::Score>,
}

/// What came of expanding some states.
pub(crate) struct Findings<V> {
    pub nodes: u64,
    pub solutions: u64,
    /// The first of the best solutions that beat the threshold.
    pub best: Option<(V, Edge)>,
}

impl<V: PartialOrd> Findings<V> {
    const NONE: Self = Findings { nodes: 0, solutions: 0, best: None };

    #[inline(always)]
    fn offer(&mut self, goal: Goal, score: V, edge: Edge) {
        if self.best.as_ref().is_none_or(|best| goal.prefers(&score, &best.0)) {
            self.best = Some((score, edge));
        }
    }
}

impl<P: Objective> Task<P> {
    #[inline(always)]
    fn run(&mut self, problem: &P, layer: &Parents<P>, guard: &Guard) {
        let (goal, threshold) = (problem.goal(), layer.threshold.as_ref());
        let (shards, mut findings) = (self.outboxes.len(), Findings::NONE);
        // A child waits in a list that doubles, then joins a shard, and is ranked.
        let child_bytes = 3 * size_of::<Entry<P>>() + Layers::<P>::RANKING_BYTES;
        let mut meter = guard.meter();
        for place in self.parents.clone() {
            let (parent, mut index) = (&layer.entries[place].state, 0);
            let own_shard = (place as u64 * shards as u64 / layer.entries.len() as u64) as usize;
            let mut children = sink(
                #[inline(always)]
                |mv| {
                    if !meter.tick() {
                        return;
                    }
                    let edge = (layer.first + place as u32, index);
                    index += 1;
                    // The child is made in its list, which spares a copy of a large state.
                    let outbox = &mut self.outboxes[own_shard];
                    outbox.extend(once(&mv).map(|mv| Entry::new(problem.apply(parent, mv), edge)));
                    let child = outbox.last_mut().expect("it was just added");
                    child.bound = bound_of(problem, &child.state);
                    if !may_beat(goal, &child.bound, threshold) {
                        return drop(outbox.pop());
                    }
                    if let Some(score) = score_of(problem, &child.state) {
                        findings.solutions += 1;
                        if threshold.is_none_or(|threshold| goal.prefers(&score, threshold)) {
                            findings.offer(goal, score, edge);
                        }
                    }
                    meter.take(child_bytes + problem.heap_size(&child.state));
                    match &layer.grouping {
                        // Nothing will dominate the child, and it is in the cache now.
                        None => child.ask_guide(problem),
                        Some(_) if shards == 1 => {}
                        Some(grouping) => {
                            // The hash table uses the lowest bits and the highest.
                            let hash = (grouping.hash)(problem, &child.state);
                            let child = outbox.pop().expect("it was just added");
                            self.outboxes[(hash >> 40) as usize & (shards - 1)].push(child);
                        }
                    }
                },
            );
            problem.moves(parent, &mut children);
            drop(children);
            findings.nodes += u64::from(index);
            if index == 0 && !meter.tick() {
                break;
            }
        }
        meter.finish();
        self.findings = findings;
    }
}

/// Threads that can do both parts of the work.
pub(crate) trait SharesBeam<P: Objective>:
    Workers<P, Parents<P>, Task<P>> + Workers<P, Parents<P>, Shard<P>>
{
}

impl<P: Objective, S> SharesBeam<P> for S where
    S: Workers<P, Parents<P>, Task<P>> + Workers<P, Parents<P>, Shard<P>>
{
}

/// A state's bound, and the way to the state.
type Bounded<V> = (Option<V>, Edge);

/// What decides whether a state is kept: its place by the guide, its bound, and the way to it.
type Rank<V> = (u64, Option<V>, Edge);

/// The better bound first, and of equals the first in the layer above.
#[inline(always)]
fn by_bound<V: PartialOrd>(goal: Goal, a: (&Option<V>, Edge), b: (&Option<V>, Edge)) -> Ordering {
    allows_more(goal, b.0, a.0).cmp(&allows_more(goal, a.0, b.0)).then(a.1.cmp(&b.1))
}

#[inline(always)]
fn by_rank<V: PartialOrd>(goal: Goal, a: (u64, &Option<V>, Edge), b: &Rank<V>) -> Ordering {
    a.0.cmp(&b.0).then_with(|| by_bound(goal, (a.1, a.2), (&b.1, b.2)))
}

pub(crate) struct Layers<P: Objective> {
    pub parents: Parents<P>,
    /// What the parents own on the heap.
    heap_bytes: usize,
    /// How many of the parents have been expanded.
    pub expanded: usize,
    /// How long a parent took in the last batch.
    pace: Duration,
    tasks: Vec<Task<P>>,
    shards: Vec<Shard<P>>,
}

impl<P: Objective> Layers<P> {
    /// What a child takes while the layer is chosen.
    const RANKING_BYTES: usize = size_of::<Rank<P::Score>>();

    pub fn new(grouping: Option<Grouping<P>>) -> Self {
        let parents = Parents { entries: Vec::new(), first: 0, threshold: None, grouping };
        Layers {
            parents,
            heap_bytes: 0,
            expanded: 0,
            pace: Duration::ZERO,
            tasks: Vec::new(),
            shards: Vec::new(),
        }
    }

    pub fn set_parents(&mut self, problem: &P, entries: Vec<Entry<P>>) {
        (self.heap_bytes, self.expanded) = (heap_bytes_of(problem, &entries), 0);
        self.parents.entries = entries;
    }

    /// Drops every state, and frees the memory.
    pub fn clear(&mut self) {
        *self = Layers::new(self.parents.grouping.take());
    }

    pub fn left(&self) -> usize {
        self.parents.entries.len() - self.expanded
    }

    pub fn children(&self) -> usize {
        self.shards.iter().map(|shard| shard.entries.len()).sum()
    }

    /// The memory held, and needed to advance to a layer of `width`.
    pub fn bytes(&self, width: usize) -> usize {
        let outboxes = self.tasks.iter().flat_map(|task| &task.outboxes).map(capacity_bytes);
        let (children, shards) = (self.children(), self.shards.iter().map(Shard::bytes));
        let parents =
            self.parents.entries.capacity().max(width.min(children)) * size_of::<Entry<P>>();
        parents
            + self.heap_bytes
            + outboxes.chain(shards).sum::<usize>()
            + children * Self::RANKING_BYTES
    }

    /// Expands the next `count` parents. After an error, the children are not to be used.
    pub fn expand<S>(
        &mut self,
        problem: &P,
        threads: S,
        count: usize,
        guard: &Guard,
    ) -> Result<Findings<P::Score>, Stop>
    where
        S: SharesBeam<P>,
    {
        let by_size = self.parents.entries.len().div_ceil(PARENTS_PER_SHARD);
        let most_tasks = if threads.count() > 1 { threads.count() * TASKS_PER_THREAD } else { 1 };
        // Without groups any number of shards keeps the children's order. With one for each task,
        // a shard can take its task's list without a copy.
        let shards = match self.parents.grouping {
            None if by_size > 1 => most_tasks.min(MOST_SHARDS),
            _ => by_size.next_power_of_two().min(MOST_SHARDS),
        };
        let is_shared = shards > 1 || self.pace * count as u32 > WORTH_SHARING;
        let tasks = if is_shared { most_tasks.min(count) } else { 1 };
        if self.shards.len() < shards {
            self.shards.resize_with(shards, Shard::new);
        }
        if self.tasks.len() < tasks {
            let idle = || Task { parents: 0..0, outboxes: Vec::new(), findings: Findings::NONE };
            self.tasks.resize_with(tasks, idle);
        }
        let (tasks, shards) = (&mut self.tasks[..tasks], &mut self.shards[..shards]);
        let (first, parts) = (self.expanded, tasks.len());
        let start_of = |part: usize| first + (count * part).div_ceil(parts);
        for (part, task) in tasks.iter_mut().enumerate() {
            task.parents = start_of(part)..start_of(part + 1);
            task.outboxes.resize_with(shards.len(), Vec::new);
        }

        let began = Instant::now();
        threads.each(problem, &self.parents, tasks, &|problem, parents, task| {
            cpu::call_best(
                task,
                problem,
                parents,
                #[inline(always)]
                |task, problem, parents| task.run(problem, parents, guard),
            );
        });
        self.pace = began.elapsed() / count as u32;
        guard.result()?;
        exchange(tasks, shards);
        threads.each(problem, &self.parents, shards, &|problem, parents, shard| {
            shard.absorb(problem, parents.grouping.as_ref(), guard);
        });
        exchange(tasks, shards);
        guard.result()?;
        self.expanded += count;

        let mut all = Findings::NONE;
        for Task { findings, .. } in tasks {
            all.nodes += findings.nodes;
            all.solutions += findings.solutions;
            if let Some((score, edge)) = findings.best.take() {
                all.offer(problem.goal(), score, edge);
            }
        }
        Ok(all)
    }

    /// Makes the `width` most promising children the parents, of those that may beat the threshold.
    /// Returns the best bound of the others, and the way to its state.
    pub fn advance<S>(
        &mut self,
        problem: &P,
        threads: S,
        width: usize,
        guard: &Guard,
    ) -> Result<Option<Bounded<P::Score>>, Stop>
    where
        S: SharesBeam<P>,
    {
        let used = self.shards.iter().rposition(|it| !it.entries.is_empty()).map_or(0, |at| at + 1);
        let (goal, shards) = (problem.goal(), &mut self.shards[..used]);
        threads.each(problem, &self.parents, shards, &|problem, parents, shard| {
            cpu::call_best(
                shard,
                problem,
                parents,
                #[inline(always)]
                |shard, problem, parents| shard.close(problem, parents.threshold.as_ref(), guard),
            );
        });
        guard.result()?;
        let children = shards.iter().map(|shard| shard.entries.len()).sum();
        let mut ranks: Vec<Rank<P::Score>> = Vec::new();
        if children > width {
            ranks.reserve_exact(children);
            for shard in &*shards {
                ranks.extend(shard.survivors().map(|it| (it.guide, it.bound.clone(), it.edge)));
            }
        }
        if ranks.len() > width {
            ranks.select_nth_unstable_by(width, |a, b| by_rank(goal, (a.0, &a.1, a.2), b));
        }
        let dropped = ranks.get(width..).unwrap_or_default();
        let is_kept = |it: &Entry<P>| {
            dropped
                .first()
                .is_none_or(|first| by_rank(goal, (it.guide, &it.bound, it.edge), first).is_lt())
        };
        self.parents.entries.clear();
        shards.iter_mut().for_each(|shard| shard.keep(is_kept));
        match shards {
            [only] if children <= MOST_SWAPPED => {
                std::mem::swap(&mut self.parents.entries, &mut only.entries)
            }
            _ => {
                self.parents.entries.reserve_exact(width.min(children));
                shards.iter_mut().for_each(|shard| self.parents.entries.append(&mut shard.entries));
            }
        }
        (self.heap_bytes, self.expanded) = (heap_bytes_of(problem, &self.parents.entries), 0);
        let best = dropped.iter().min_by(|a, b| by_bound(goal, (&a.1, a.2), (&b.1, b.2)));
        Ok(best.map(|best| (best.1.clone(), best.2)))
    }
}

/// Swaps each task's outbox for a shard with that shard's inbox for the task.
fn exchange<P: Objective>(tasks: &mut [Task<P>], shards: &mut [Shard<P>]) {
    for (at, shard) in shards.iter_mut().enumerate() {
        shard.inboxes.resize_with(tasks.len(), Vec::new);
        for (task, inbox) in tasks.iter_mut().zip(&mut shard.inboxes) {
            std::mem::swap(&mut task.outboxes[at], inbox);
        }
    }
}
