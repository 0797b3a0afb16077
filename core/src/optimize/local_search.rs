//! Local search: a series of climbs, each with a pool of the best distinct states that it has met.
//!
//! A climb expands the best state of its pool that it has not expanded, until there is none. With a
//! pool of one that is steepest ascent; a wider pool also crosses dips. The next climb begins some
//! random moves away from the best state so far, and twice as many after each climb that fails.
//!
//! Threads only apply moves and score states. All choices are made in move order on the calling
//! thread, so the answer depends on nothing but the seed.

use super::bounds::{BestFor, Bounds, Optimize};
use super::incumbent::{Incumbent, Way};
use crate::control::{Batches, Monitor, Stop, Strategy, Workers, push};
use crate::problem::{
    Expanded, Keyed, Objective, Path, Step, WyRand, moves_of, score_of, solution_at,
};
use crate::seen::{Table, heap_bytes};

/// The random walk between climbs doubles in length: 2, 4, … 2^7 moves, and then 2 again.
const DOUBLINGS: u64 = 7;
/// Past this size the remembered scores are forgotten, which costs time but changes no answer.
const MEMO_BYTES: u64 = 128 << 20;
const LARGEST_BATCH: u64 = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    pub seed: u64,
    pub width: usize,
    pub patience: u64,
}

/// A state, with the way to it.
#[derive(Clone)]
struct Point<S, M> {
    state: S,
    path: Path<M>,
}

/// The random moves that lead to the next climb's origin.
struct Walk<P: Objective> {
    at: Expanded<P>,
    path: Path<P::Move>,
    moves_left: u64,
}

struct Member<P: Objective> {
    point: Point<P::State, P::Move>,
    score: P::Score,
    is_expanded: bool,
}

/// One move of the state that is being expanded. The threads fill it in.
pub(crate) struct Neighbour<P: Objective + Keyed> {
    mv: P::Move,
    index: usize,
    state: Option<P::State>,
    key: Option<P::Key>,
    /// Its place in `Memo::entries`.
    entry: usize,
    is_new: bool,
    score: Option<P::Score>,
}

/// Threads that can try the moves of a state.
pub(crate) trait SharesMoves<P: Objective + Keyed>:
    Workers<P, P::State, Neighbour<P>>
{
}

impl<P: Objective + Keyed, T: Workers<P, P::State, Neighbour<P>>> SharesMoves<P> for T {}

/// The states that have been scored.
struct Memo<P: Objective + Keyed> {
    places: Table<P::Key, usize>,
    /// Each state's score, and the last climb that met it.
    entries: Vec<(Option<P::Score>, u64)>,
}

impl<P: Objective + Keyed> Memo<P> {
    fn new() -> Self {
        Memo { places: Table::new(), entries: Vec::new() }
    }

    fn bytes(&self) -> usize {
        self.places.bytes() + size_of_val(&*self.entries)
    }

    /// The entry of `key` and whether it is new, or `None` if this climb has met it already.
    fn meet(&mut self, key: P::Key, climb: u64, room: u64) -> Result<Option<(usize, bool)>, Stop> {
        let Some(&mut entry) = self.places.insert_new(key, self.entries.len(), room)? else {
            push(&mut self.entries, (None, climb))?;
            return Ok(Some((self.entries.len() - 1, true)));
        };
        let last_climb = std::mem::replace(&mut self.entries[entry].1, climb);
        Ok((last_climb != climb).then_some((entry, false)))
    }
}

pub(crate) struct LocalSearch<'a, P: Objective + Keyed, S> {
    threads: S,
    bounds: Bounds<'a, P>,
    tuning: Tuning,
    random: WyRand,
    batches: Batches,
    memo: Memo<P>,
    /// Best first; of equals, the one met first.
    pool: Vec<Member<P>>,
    pool_heap_bytes: usize,
    /// The state that is being expanded, with the moves that it has left.
    expanding: Option<Point<P::State, P::Move>>,
    moves: std::iter::Enumerate<std::vec::IntoIter<P::Move>>,
    walk: Option<Walk<P>>,
    /// The best of the finished climbs, even if it falls short of a score to beat.
    best: Option<Member<P>>,
    climbs: u64,
    failures: u64,
}

impl<'a, P: Objective + Keyed, S: SharesMoves<P>> LocalSearch<'a, P, S> {
    pub fn new(threads: S, bounds: Bounds<'a, P>, tuning: Tuning) -> Self {
        LocalSearch {
            threads,
            bounds,
            tuning,
            random: WyRand(tuning.seed),
            batches: Batches::new(LARGEST_BATCH),
            memo: Memo::new(),
            pool: Vec::new(),
            pool_heap_bytes: 0,
            expanding: None,
            moves: Vec::new().into_iter().enumerate(),
            walk: None,
            best: None,
            climbs: 0,
            failures: 0,
        }
    }

    fn step(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        if let Some(walk) = self.walk.take() {
            return self.walk_on(problem, walk, monitor);
        }
        if self.moves.len() > 0 {
            return self.try_moves(problem, monitor);
        }
        if let Some(member) = self.pool.iter_mut().find(|member| !member.is_expanded) {
            member.is_expanded = true;
            let point = member.point.clone();
            self.expand(problem, point, monitor);
            return Ok(());
        }
        if self.climbs > 0 {
            self.end_climb(problem)?;
        }
        let walk = self.next_walk(problem, monitor)?;
        self.walk_on(problem, walk, monitor)
    }

    fn expand(&mut self, problem: &P, point: Point<P::State, P::Move>, monitor: &Monitor<'_>) {
        if !monitor.is_at_depth_limit(point.path.depth()) {
            self.moves = moves_of(problem, &point.state).into_iter().enumerate();
            self.expanding = Some(point);
        }
    }

    fn end_climb(&mut self, problem: &P) -> Result<(), Stop> {
        let is_better = |top: &Member<P>| {
            self.best.as_ref().is_none_or(|it| problem.goal().prefers(&top.score, &it.score))
        };
        self.pool_heap_bytes = 0;
        match self.pool.drain(..).next().filter(is_better) {
            Some(top) => (self.best, self.failures) = (Some(top), 0),
            None => self.failures += 1,
        }
        if self.failures >= self.tuning.patience { Err(Stop::Stalled) } else { Ok(()) }
    }

    /// The first climb begins at the known solution or the start, and the others after a walk.
    fn next_walk(&self, problem: &P, monitor: &Monitor<'_>) -> Result<Walk<P>, Stop> {
        let Point { state, path } = match &self.best {
            Some(best) => best.point.clone(),
            None => {
                let indices = self.bounds.incumbent.as_ref().map_or(vec![], Incumbent::indices);
                let known =
                    solution_at(problem, indices.iter().copied()).expect("it was replayed before");
                let steps =
                    known.moves.into_iter().zip(indices).map(|(mv, index)| Step { mv, index });
                Point { state: known.state, path: Path::START.extended(steps.rev().collect()) }
            }
        };
        let at = Expanded::new(problem, state);
        if self.climbs > 0 && (at.moves.is_empty() || monitor.is_at_depth_limit(path.depth())) {
            // No walk can leave this state, so every further climb would be the same.
            return Err(Stop::Stalled);
        }
        let moves_left = if self.climbs == 0 { 0 } else { 2 << (self.failures % DOUBLINGS) };
        Ok(Walk { at, path, moves_left })
    }

    /// Makes one move of the walk, so that a pause can fall anywhere in it. A climb begins at its end.
    fn walk_on(
        &mut self,
        problem: &P,
        walk: Walk<P>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        let Walk { mut at, mut path, mut moves_left } = walk;
        if moves_left > 0 {
            let index = self.random.index(at.moves.len());
            path = path.then(at.moves[index].clone(), index);
            at = at.child(problem, index).expect("the index is in range");
            monitor.nodes += 1;
            moves_left -= 1;
        }
        if moves_left == 0 || at.moves.is_empty() || monitor.is_at_depth_limit(path.depth()) {
            return self.begin_climb(problem, Point { state: at.state, path }, monitor);
        }
        self.walk = Some(Walk { at, path, moves_left });
        Ok(())
    }

    fn begin_climb(
        &mut self,
        problem: &P,
        origin: Point<P::State, P::Move>,
        monitor: &mut Monitor<'_>,
    ) -> Result<(), Stop> {
        self.climbs += 1;
        let room = self.make_room(problem, monitor)?;
        let met = self.memo.meet(problem.key(&origin.state), self.climbs, room)?;
        let (entry, is_new) = met.expect("this climb has met nothing yet");
        if is_new {
            self.memo.entries[entry].0 = score_of(problem, &origin.state);
            monitor.solutions += u64::from(self.memo.entries[entry].0.is_some());
        }
        match self.memo.entries[entry].0.clone() {
            Some(score) => self.admit(problem, score, || origin),
            None => self.expand(problem, origin, monitor),
        }
        Ok(())
    }

    /// Applies a batch of moves, and scores the states that are new.
    fn try_moves(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        let parent = self.expanding.take().expect("the moves are of some state");
        let room = self.make_room(problem, monitor)?;
        let held = (monitor.limits.memory - room) as usize;
        let (size, guard) =
            self.batches.begin(monitor, self.moves.len(), held, self.threads.count())?;
        let blank = |(index, mv)| Neighbour {
            mv,
            index,
            state: None,
            key: None,
            entry: 0,
            is_new: false,
            score: None,
        };
        let mut batch = Vec::from_iter(self.moves.by_ref().take(size).map(blank));

        self.threads.each(problem, &parent.state, &mut batch, &|problem, parent, it| {
            if guard.result().is_ok() {
                let state = problem.apply(parent, &it.mv);
                let key = problem.key(&state);
                guard.take(
                    2 * size_of::<Neighbour<P>>() + problem.heap_size(&state) + heap_bytes(&key),
                );
                (it.key, it.state) = (Some(key), Some(state));
            }
        });
        guard.result()?;
        monitor.nodes += size as u64;
        for it in &mut batch {
            let key = it.key.take().expect("it was just made");
            match self.memo.meet(key, self.climbs, guard.room() / 2)? {
                Some(met) => (it.entry, it.is_new) = met,
                None => it.state = None,
            }
        }
        self.threads.each(problem, &parent.state, &mut batch, &|problem, _, it| {
            let new = it.state.as_ref().filter(|_| it.is_new && guard.take(0) > 0);
            it.score = new.and_then(|state| score_of(problem, state));
        });
        self.batches.end(&guard, size, size as u64);
        for Neighbour { mv, index, state, entry, is_new, score, .. } in batch {
            let Some(state) = state else { continue };
            if is_new {
                monitor.solutions += u64::from(score.is_some());
                self.memo.entries[entry].0 = score;
            }
            if let Some(score) = self.memo.entries[entry].0.clone() {
                self.admit(problem, score, || Point { state, path: parent.path.then(mv, index) });
            }
        }
        self.expanding = Some(parent);
        guard.result()
    }

    /// Puts a state in the pool, if it is good enough.
    fn admit(
        &mut self,
        problem: &P,
        score: P::Score,
        point: impl FnOnce() -> Point<P::State, P::Move>,
    ) {
        let rank = self.pool.partition_point(|it| !problem.goal().prefers(&score, &it.score));
        if rank < self.tuning.width {
            let point = point();
            if self.bounds.is_beaten_by(problem, &score) {
                self.bounds.offer(
                    problem,
                    Incumbent {
                        score: score.clone(),
                        way: Way::Reached(point.path.clone(), point.state.clone()),
                    },
                );
            }
            self.pool_heap_bytes += problem.heap_size(&point.state);
            if self.pool.len() == self.tuning.width
                && let Some(worst) = self.pool.pop()
            {
                self.pool_heap_bytes =
                    self.pool_heap_bytes.saturating_sub(problem.heap_size(&worst.point.state));
            }
            self.pool.insert(rank, Member { point, score, is_expanded: false });
        }
    }

    /// Returns the bytes that are free. A forgotten state that is not in the pool is no better than
    /// the pool's worst, so only the pool must be remembered.
    fn make_room(&mut self, problem: &P, monitor: &Monitor<'_>) -> Result<u64, Stop> {
        // The members' paths share all but their last few steps. The pool's list may double.
        let path_bytes = self.pool.first().map_or(0, |top| top.point.path.bytes());
        let member_bytes = 2 * size_of::<Member<P>>() + Path::<P::Move>::STEP_BYTES;
        let room =
            monitor.room(self.pool.len() * member_bytes + self.pool_heap_bytes + path_bytes)?;
        let is_large = self.memo.bytes() as u64 > MEMO_BYTES.min(room / 8);
        if is_large && self.memo.entries.len() > 2 * self.pool.len() {
            self.memo = Memo::new();
            for member in &self.pool {
                let met = self.memo.meet(problem.key(&member.point.state), self.climbs, room)?;
                met.inspect(|&(entry, _)| self.memo.entries[entry].0 = Some(member.score.clone()));
            }
        }
        room.checked_sub(self.memo.bytes() as u64).ok_or(Stop::MemoryLimit)
    }
}

impl<P: Objective + Keyed, S: SharesMoves<P>> Strategy<P> for LocalSearch<'_, P, S> {
    type Answer = BestFor<P>;

    fn start(&mut self, problem: &P, _: &mut Monitor<'_>) -> Result<(), Stop> {
        self.bounds.bound_by_start(problem);
        Ok(())
    }

    fn round(&mut self, problem: &P, monitor: &mut Monitor<'_>) -> Result<(), Stop> {
        self.bounds.report_if_due(problem);
        monitor.report(&|| None);
        monitor.run_steps(|monitor| {
            self.bounds.verdict(problem)?;
            monitor.check()?;
            self.step(problem, monitor)
        })
    }

    fn finish(&mut self, problem: &P) -> BestFor<P> {
        self.bounds.take_best(problem)
    }
}

impl<'a, P: Objective + Keyed, S: SharesMoves<P>> Optimize<'a, P> for LocalSearch<'a, P, S> {
    fn bounds(&mut self, _: &P) -> &mut Bounds<'a, P> {
        &mut self.bounds
    }
}
