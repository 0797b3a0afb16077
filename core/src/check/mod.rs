//! The contract checker.
//!
//! It samples part of the state space, and holds each rule against the sample. States whose
//! `Debug` text is equal are merged, which is only a guess, since `Debug` may leave things out. So
//! every error rests on moves that were really made, and never on a merge.

mod bounds;
mod collisions;
mod dominance;
mod known;
mod moves;
mod panics;
mod report;
mod sample;
mod shape;
mod symmetry;
mod text;
mod undo;

use std::fmt::{self, Debug};

use panics::{IN_A_RULE, ON_THE_WAY, caught, compared};
pub use report::{Finding, FindingKind, Report};
use sample::Sample;

use crate::control::Controls;
use crate::problem::{
    Dominance, Keyed, Masked, Objective, Packed, Problem, Ranked, Reversible, Tallied, Undoable,
    Weighted,
};

/// Gives the first breach of one rule in a sample.
type Rule<P> = fn(&Sample<'_, P>) -> Option<Finding>;

/// Samples a puzzle and reports where it breaks the contract of its traits.
///
/// Move order is always checked. Name each opt-in trait that the puzzle has, since generic code
/// cannot detect one. A clean report is evidence and not proof, unless it is
/// [exhaustive](Report::exhaustive).
///
/// ```
/// use ransack::{Check, FindingKind, from_fn};
///
/// let clock = from_fn(0, |_| [1, 5], |hour, step| (hour + step) % 12, |&hour| hour == 7);
/// Check::new(&clock).keys().run().assert_ok();
///
/// // Without its key, it would be searched as a tree that never ends.
/// assert_eq!(Check::new(&clock).run().findings[0].kind, FindingKind::Cycle);
/// ```
#[must_use = "a check does nothing until it is `run`"]
pub struct Check<'a, P: Problem> {
    problem: &'a P,
    twins: Vec<&'a P>,
    rules: Vec<Rule<P>>,
    known: Vec<known::Known>,
    /// From comparisons with a plain twin.
    differences: Vec<Finding>,
    /// Leads the sample towards solutions, where the puzzle knows the way.
    steer: Option<fn(&mut Sample<'_, P>)>,
    costs_more: Option<sample::CostsMore<P>>,
    /// What the rules look at, for the report.
    subjects: Vec<&'static str>,
    recognises_states: bool,
    catches_panics: bool,
    effort: usize,
    depth_limit: usize,
    seed: u64,
}

impl<'a, P: Problem<State: Debug, Move: Debug>> Check<'a, P> {
    /// A check of what [`Problem`] itself promises.
    pub fn new(problem: &'a P) -> Self {
        Check {
            problem,
            twins: Vec::new(),
            rules: Vec::new(),
            known: Vec::new(),
            differences: Vec::new(),
            steer: None,
            costs_more: None,
            subjects: vec!["moves"],
            recognises_states: false,
            catches_panics: false,
            effort: 100_000,
            depth_limit: 1000,
            seed: 0,
        }
    }

    /// Also compares moves with `twin`, the same puzzle built a second time.
    ///
    /// A `HashMap` held in the problem keeps one order for its whole life, so only another
    /// instance shows that the order would differ in the next process. Small maps often agree by
    /// chance: call this again with more twins.
    pub fn against(mut self, twin: &'a P) -> Self {
        self.twins.push(twin);
        self
    }

    /// Replays a solution that you know, and names its first move that the puzzle does not offer.
    /// Its states join the sample, so that a bound or a heuristic is held against it too.
    ///
    /// ```
    /// use ransack::{Check, from_fn};
    ///
    /// // The range should be `1..=left`.
    /// let countdown = from_fn(5, |&left| 1..left, |left, step| left - step, |&left| left == 0);
    /// let report = Check::new(&countdown).solution(&[2, 3]).run();
    /// assert!(report.to_string().contains("move 2 of the known solution, 3, is not offered"));
    /// ```
    pub fn solution(mut self, moves: &[P::Move]) -> Self
    where
        P::Move: PartialEq,
    {
        self.known.push(known::replay(self.problem, moves));
        self.rules("a known solution", &[])
    }

    /// Compares the puzzle with `plain`, the same puzzle written without symmetry. Counted with
    /// their [multiplicities](Problem::multiplicity), the two must have equally many solutions of
    /// each length.
    ///
    /// This call does the counting straight away, for up to 100 moves for each unit of
    /// [`effort`](Self::effort), so set that and the [depth limit](Self::depth_limit) first.
    pub fn counts_like(mut self, plain: &impl Problem) -> Self {
        let (problem, limits) = (self.problem, self.twin_limits());
        self.differences.extend(compared(&|| symmetry::counts(problem, plain, limits.clone())));
        self.rules("counts", &[])
    }

    /// As [`counts_like`](Self::counts_like), for the states at each distance, as `explore` gives
    /// them. Of a large puzzle it compares the nearest layers.
    pub fn explores_like(mut self, plain: &impl Keyed) -> Self
    where
        P: Keyed,
    {
        let (problem, limits) = (self.problem, self.twin_limits());
        self.differences.extend(compared(&|| symmetry::layers(problem, plain, limits.clone())));
        self.keys().rules("layers", &[])
    }

    fn twin_limits(&self) -> Controls<'static> {
        let moves = (self.effort as u64).saturating_mul(symmetry::MOVES_PER_EFFORT);
        Controls::new().node_limit(moves).depth_limit(self.depth_limit)
    }

    /// Looks at about `effort` states and moves. The default is 100,000. A large state counts once
    /// for each KiB of its `Debug` text.
    pub fn effort(mut self, effort: usize) -> Self {
        self.effort = effort;
        self
    }

    /// Samples no state beyond `limit` moves. The default is 1,000; lower it for an endless
    /// puzzle whose numbers would overflow that deep.
    pub fn depth_limit(mut self, limit: usize) -> Self {
        self.depth_limit = limit;
        self
    }

    /// Chooses another sample. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Makes a panic of the puzzle a finding, which ends the check, in place of passing it on.
    pub fn catch_panics(mut self) -> Self {
        self.catches_panics = true;
        self
    }

    /// Checks that states with equal keys have the same future. Cycles then give no warning.
    pub fn keys(mut self) -> Self
    where
        P: Keyed,
    {
        self.recognises_states = true;
        self.rules("keys", &[collisions::keys])
    }

    /// Checks that ranks are in range, and that states of equal rank have the same future. Cycles
    /// then give no warning.
    pub fn ranks(mut self) -> Self
    where
        P: Ranked,
    {
        self.recognises_states = true;
        self.rules("ranks", &[collisions::rank_range, collisions::ranks])
    }

    /// Checks the [keys](Self::keys), and that solutions with equal keys have equal buckets.
    pub fn buckets(self) -> Self
    where
        P: Keyed + Tallied,
    {
        self.keys().rules("buckets", &[collisions::buckets])
    }

    /// Checks that costs are valid, and that the heuristic never overestimates. Beside
    /// [`keys`](Self::keys), also that states with equal keys have equal costs.
    pub fn heuristic(mut self) -> Self
    where
        P: Weighted<Cost: Debug>,
    {
        self.steer = Some(bounds::follow_heuristic);
        self.costs_more = Some(bounds::costs_more);
        self.rules("heuristic", &[bounds::costs, bounds::heuristic])
    }

    /// Checks that no solution beats the bound of a state above it.
    pub fn bound(self) -> Self
    where
        P: Objective<Score: Debug>,
    {
        self.rules("bound", &[bounds::bound])
    }

    /// Checks that no state is dominated by one whose best solution is worse.
    pub fn dominance(self) -> Self
    where
        P: Dominance<Score: Debug>,
    {
        self.rules("dominance", &[dominance::dominance])
    }

    /// Checks that each mask names the moves that `moves` pushes, in order. The start is exempt.
    pub fn masks(self) -> Self
    where
        P: Masked,
    {
        self.rules("masks", &[moves::masks])
    }

    /// Checks that `make` gives the state that `apply` does, and that `undo` restores it. States are
    /// compared by their moves and their `Debug` text, so leave scratch space out of that.
    pub fn undo(self) -> Self
    where
        P: Undoable,
    {
        self.rules("undo", &[undo::undo])
    }

    /// Checks the [masks](Self::masks), and that each state survives packing. The start is exempt.
    pub fn packing<const N: usize>(self) -> Self
    where
        P: Packed<N>,
    {
        self.masks().rules("packing", &[moves::packing])
    }

    /// Checks that `predecessors` mirrors `moves`, and that `goals` agrees with `is_solution`.
    pub fn predecessors(mut self) -> Self
    where
        P: Reversible,
    {
        self.recognises_states = true;
        self.rules("predecessors", &[moves::predecessors, moves::goals])
    }

    fn rules(mut self, subject: &'static str, rules: &[Rule<P>]) -> Self {
        if !self.subjects.contains(&subject) {
            self.subjects.push(subject);
            self.rules.extend(rules);
        }
        self
    }

    /// Takes the sample and applies the rules.
    ///
    /// # Panics
    /// If the puzzle does, with its message and the moves that lead there; but see
    /// [`catch_panics`](Self::catch_panics).
    pub fn run(&self) -> Report {
        let mut sample = Sample::new(self.problem, self.effort, self.depth_limit, self.seed);
        let mut findings = Vec::from_iter(self.known.iter().filter_map(|it| it.finding.clone()));
        findings.extend_from_slice(&self.differences);
        let mut subjects = vec![self.subjects[0]];
        let ended = caught(ON_THE_WAY, &mut || self.fill(&mut sample)).and_then(|()| {
            caught(IN_A_RULE, &mut || self.apply_rules(&sample, &mut findings, &mut subjects))
        });
        let exhaustive = ended.is_ok() && sample.is_exhaustive();
        findings
            .extend(ended.err().map(|panic| Finding { moves: sample.path_to_focus(), ..panic }));
        let findings = sorted(findings, self.catches_panics);
        Report { findings, subjects, states: sample.graph.node_count(), exhaustive }
    }

    fn fill(&self, sample: &mut Sample<'_, P>) {
        sample.costs_more = self.costs_more;
        sample.spread();
        self.known.iter().for_each(|known| sample.include(&known.numbers));
        if let Some(steer) = self.steer {
            steer(sample);
        }
        sample.dive();
    }

    fn apply_rules(
        &self,
        sample: &Sample<'_, P>,
        findings: &mut Vec<Finding>,
        subjects: &mut Vec<&'static str>,
    ) {
        // Moves that vary would make every other rule blame the wrong method.
        if let Some(varying) = moves::repeatable(sample, &self.twins) {
            return findings.push(varying);
        }
        for rule in &self.rules {
            sample.focus.take();
            findings.extend(rule(sample));
        }
        findings.extend(shape::nested_solutions(sample));
        if !self.recognises_states {
            findings.extend(shape::cycle(sample));
        }
        if self.known.is_empty() && findings.iter().all(|it| it.kind != FindingKind::Untested) {
            findings.extend(shape::no_solution(sample));
        }
        subjects.clone_from(&self.subjects);
    }
}

/// Errors first, and each finding once. Unless the check `catches_panics`, a panic is passed on.
fn sorted(mut findings: Vec<Finding>, catches_panics: bool) -> Vec<Finding> {
    let panic = findings.iter().find(|it| it.kind == FindingKind::Panic);
    if let Some(panic) = panic.filter(|_| !catches_panics) {
        panic!("{panic}");
    }
    findings.sort_by_key(|finding| !finding.is_error());
    findings.dedup();
    findings
}

impl<P: Problem> Debug for Check<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Check")
            .field("effort", &self.effort)
            .field("depth_limit", &self.depth_limit)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
