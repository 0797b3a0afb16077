//! What the checker found.

use std::fmt;

/// The result of a [`Check`](crate::Check). Its `Display` is written for a failing test.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "look at `is_ok`, or call `assert_ok`"]
#[non_exhaustive]
pub struct Report {
    /// The first breach of each rule: errors, then warnings.
    pub findings: Vec<Finding>,
    /// How many states were sampled.
    pub states: usize,
    /// Whether the sample held every reachable state, as far as `Debug` tells them apart.
    pub exhaustive: bool,
    pub(super) subjects: Vec<&'static str>,
}

impl Report {
    /// Whether there is no error. There may be warnings.
    pub fn is_ok(&self) -> bool {
        !self.findings.iter().any(Finding::is_error)
    }

    /// For tests.
    ///
    /// # Panics
    /// With the whole report, if it has an error.
    #[track_caller]
    pub fn assert_ok(&self) {
        assert!(self.is_ok(), "{self}");
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for finding in &self.findings {
            writeln!(f, "{finding}")?;
        }
        match self.findings.iter().filter(|finding| finding.is_error()).count() {
            0 => write!(f, "no errors")?,
            1 => write!(f, "1 error")?,
            errors => write!(f, "{errors} errors")?,
        }
        let extent = if self.exhaustive { "all" } else { "a sample" };
        let subjects = self.subjects.join(", ");
        write!(f, "; checked {subjects} in {extent} of the puzzle's states ({})", self.states)
    }
}

/// One fault or doubt, and how to reproduce it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Which rule it concerns.
    pub kind: FindingKind,
    /// What was seen.
    pub detail: String,
    /// The moves from the start to the state where it was seen, as `Debug` prints them.
    pub moves: Vec<String>,
}

impl Finding {
    /// Whether it breaks the contract. Otherwise it is a warning about something that may be
    /// intended.
    pub fn is_error(&self) -> bool {
        use FindingKind::*;
        !matches!(self.kind, NestedSolutions | Cycle | Untested | NoSolution)
    }

    /// The usual reason for a finding of this kind, and its cure.
    pub fn likely_cause(&self) -> &'static str {
        use FindingKind::*;
        match self.kind {
            MoveOrder => "`moves` iterates over a HashMap or HashSet; sort, or use a BTreeMap",
            Unrepeatable => "a method depends on randomness, a clock, or something that it mutates",
            KeyCollision => "the key leaves out a part of the state that matters",
            RankCollision => "the rank drops a part of the state, or uses too small a radix",
            RankOutOfRange => "`rank_count` must be one more than the largest rank",
            InvalidCost => "a subtraction went below zero, or a float operation was undefined",
            Overestimate => "the heuristic counts some work twice, or in other units than `cost`",
            BoundTooTight => "the bound must be optimistic: low to minimise, high to maximise",
            FalseDominance => "the group or `dominates` leaves out something that matters later",
            MaskMismatch => "`mask` and `moves` differ in rule or order; write one with the other",
            PackingMismatch => "a field needs more bits than it gets, or two words are swapped",
            PredecessorMismatch => "a move is one-way, or `predecessors` has a rule of its own",
            GoalMismatch => "`goals` and `is_solution` have rules of their own",
            MakeMismatch => "`apply` has rules of its own; write it as a clone and a `make`",
            UndoMismatch => "`undo` misses a change, or does not take them back in reverse order",
            NestedSolutions => {
                "the search goes on below a solution; if that counts one answer twice, give \
                 solved states no moves"
            }
            Cycle => "moves can be undone; implement `Keyed`, and use `distinct` or `shortest`",
            NoSolution => {
                "this instance has none, a sample missed them, or `moves` or `is_solution` is too \
                 strict; check a small instance that has one, or give it to `solution`"
            }
            MissedSolution => "`moves` or `is_solution` is too strict, or `apply` makes a slip",
            MultiplicityMismatch => {
                "a state that is its own mirror image stands for fewer; and where mirror images \
                 only share a key, every path is still counted, so counts need no multiplicity"
            }
            Panic => "an index or a number goes out of range, or a case is not handled",
            Untested => "solutions are rare or deep; raise `effort`, or check a smaller instance",
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", if self.is_error() { "error" } else { "warning" }, self.detail)?;
        match self.moves.as_slice() {
            [] => writeln!(f, "  at the start")?,
            moves => writeln!(f, "  after the moves [{}]", moves.join(", "))?,
        }
        write!(f, "  likely cause: {}", self.likely_cause())
    }
}

/// The kinds of [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// One state gave the same moves in another order.
    MoveOrder,
    /// One path gave other moves, or was a solution only sometimes.
    Unrepeatable,
    /// States with equal keys have different futures.
    KeyCollision,
    /// States of equal rank have different futures.
    RankCollision,
    /// A rank is not below `rank_count`.
    RankOutOfRange,
    /// A cost is negative or NaN, or a heuristic is NaN.
    InvalidCost,
    /// The heuristic exceeds the cost of a path to a solution.
    Overestimate,
    /// A solution beats the bound of a state above it.
    BoundTooTight,
    /// A mask disagrees with `moves`.
    MaskMismatch,
    /// `predecessors` disagrees with `moves`.
    PredecessorMismatch,
    /// `goals` disagrees with `is_solution`.
    GoalMismatch,
    /// A warning: a solution lies below another.
    NestedSolutions,
    /// A warning: a state leads back to itself, and no key or rank was named.
    Cycle,
    /// A warning: the sample held no solution to test a heuristic or a bound against.
    Untested,
    /// A dominated state leads to a better solution than the state that dominates it.
    FalseDominance,
    /// `make` disagrees with `apply`.
    MakeMismatch,
    /// `undo` does not restore the state.
    UndoMismatch,
    /// A warning: the sample held no solution.
    NoSolution,
    /// A known solution has a move that is not offered, or ends in a state that is not solved.
    MissedSolution,
    /// A method of the puzzle panicked, under [`catch_panics`](super::Check::catch_panics).
    Panic,
    /// A state changes when it is packed and unpacked.
    PackingMismatch,
    /// With its multiplicities, the puzzle has other totals than its plain twin.
    MultiplicityMismatch,
}
