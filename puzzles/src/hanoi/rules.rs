//! The pegs, and which moves between them are allowed.

use std::fmt;

use itertools::iproduct;
use ransack::petgraph::algo::{has_path_connecting, kosaraju_scc};
use ransack::petgraph::graphmap::DiGraphMap;

use super::{Error, MAX_PEGS, MIN_PEGS, PEG_SLOTS};

/// Takes the top disk of one peg to another. It is shown as `1 -> 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The peg that the disk leaves, from 1.
    pub from: u8,
    /// The peg that it lands on.
    pub to: u8,
}

impl Move {
    /// The move from peg `from` to peg `to`.
    pub const fn new(from: u8, to: u8) -> Self {
        Move { from, to }
    }

    /// The move that undoes this one.
    pub const fn reversed(self) -> Self {
        Move::new(self.to, self.from)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {}", self.from, self.to)
    }
}

/// A well-known set of allowed moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// From any peg to any other.
    #[default]
    Classic,
    /// Between neighbouring pegs only.
    Row,
    /// To the next peg only, and from the last to the first.
    Cycle,
    /// To or from peg 2 only.
    Star,
}

/// The pegs of a puzzle, and the moves that are allowed between them.
///
/// ```
/// use ransack_puzzles::hanoi::{Move, Rule, Rules};
///
/// let cycle = Rules::new(3, Rule::Cycle)?;
/// assert!(cycle.allows(Move::new(3, 1)) && !cycle.allows(Move::new(1, 3)));
/// assert_eq!(cycle, Rules::parse(3, "12,23,31")?);
/// # Ok::<(), ransack_puzzles::hanoi::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rules {
    graph: DiGraphMap<u8, ()>,
    /// The graph's edges again, as a bit for each, because every move made looks one up.
    targets: [u16; PEG_SLOTS],
}

impl Rules {
    /// `pegs` pegs under a well-known rule.
    ///
    /// # Errors
    /// Unless there are 3 to 9 pegs.
    pub fn new(pegs: u8, rule: Rule) -> Result<Self, Error> {
        let is_allowed = |&Move { from, to }: &Move| match rule {
            Rule::Classic => from != to,
            Rule::Row => from.abs_diff(to) == 1,
            Rule::Cycle => to == from % pegs + 1,
            Rule::Star => (from == 2) != (to == 2),
        };
        let every_move = iproduct!(1..=pegs, 1..=pegs).map(|(from, to)| Move::new(from, to));
        Self::allowing(pegs, every_move.filter(is_allowed))
    }

    /// `pegs` pegs, with only `moves` allowed.
    ///
    /// # Errors
    /// Unless there are 3 to 9 pegs, and each move joins two of them.
    pub fn allowing(pegs: u8, moves: impl IntoIterator<Item = Move>) -> Result<Self, Error> {
        if !(MIN_PEGS..=MAX_PEGS).contains(&pegs) {
            return Err(Error::PegCount(pegs));
        }
        let mut rules = Rules { graph: DiGraphMap::new(), targets: [0; PEG_SLOTS] };
        for peg in 1..=pegs {
            rules.graph.add_node(peg);
        }
        for Move { from, to } in moves {
            rules.check_peg(from)?;
            rules.check_peg(to)?;
            if from == to {
                return Err(Error::NotAMove(format!("{from}{to}")));
            }
            rules.graph.add_edge(from, to, ());
            rules.targets[usize::from(from)] |= 1 << to;
        }
        Ok(rules)
    }

    /// As [`Rules::allowing`], with the moves written `12,23,31`.
    ///
    /// # Errors
    /// As [`Rules::allowing`], and for an entry that is not two digits.
    pub fn parse(pegs: u8, moves: &str) -> Result<Self, Error> {
        let parse_move = |text: &str| match *text.trim().as_bytes() {
            [from @ b'0'..=b'9', to @ b'0'..=b'9'] => Ok(Move::new(from - b'0', to - b'0')),
            _ => Err(Error::NotAMove(text.to_owned())),
        };
        Self::allowing(pegs, moves.split(',').map(parse_move).collect::<Result<Vec<_>, _>>()?)
    }

    /// How many pegs there are.
    pub fn pegs(&self) -> u8 {
        self.graph.node_count() as u8
    }

    /// Whether `mv` is allowed, where the disks permit it.
    #[inline]
    pub fn allows(&self, mv: Move) -> bool {
        let targets = self.targets.get(usize::from(mv.from));
        mv.to <= MAX_PEGS && targets.is_some_and(|targets| targets >> mv.to & 1 == 1)
    }

    /// Whether every move can be undone.
    pub fn is_two_way(&self) -> bool {
        self.moves().all(|mv| self.allows(mv.reversed()))
    }

    /// The pegs as nodes, with an edge for each allowed move.
    pub fn graph(&self) -> &DiGraphMap<u8, ()> {
        &self.graph
    }

    /// The allowed moves, sorted.
    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        (1..=self.pegs()).flat_map(|from| {
            let targets = ransack::bits(u32::from(self.targets[usize::from(from)]));
            targets.map(move |to| Move::new(from, to as u8))
        })
    }

    pub(super) fn is_classic(&self) -> bool {
        let pegs = self.graph.node_count();
        self.graph.edge_count() == pegs * (pegs - 1)
    }

    /// Whether a lone disk can travel from every peg to every other. Then so can any position.
    pub(super) fn is_strongly_connected(&self) -> bool {
        kosaraju_scc(&self.graph).len() == 1
    }

    pub(super) fn has_route(&self, from: u8, to: u8) -> bool {
        has_path_connecting(&self.graph, from, to, None)
    }

    pub(super) fn check_peg(&self, peg: u8) -> Result<(), Error> {
        let pegs = self.pegs();
        if (1..=pegs).contains(&peg) { Ok(()) } else { Err(Error::NoSuchPeg { peg, pegs }) }
    }
}

impl Default for Rules {
    /// Three pegs, and any move between them.
    fn default() -> Self {
        Rules::new(MIN_PEGS, Rule::Classic).expect("the number of pegs is in range")
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.pegs() == other.pegs() && self.targets == other.targets
    }
}

impl Eq for Rules {}
