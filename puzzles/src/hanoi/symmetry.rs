//! Pegs that the start and the rules treat alike.
//!
//! Exchanging the disks of two such pegs gives a mirror image of a position, at the same distance from
//! the start. A search needs only one of each set of mirror images: the *canonical* one, in which those
//! pegs are in the order of their largest disks. From a tower on four pegs, that is one in six.

use itertools::{Itertools, iproduct};
use ransack::{Moves, Problem, Ranked};

use super::memory::Keeps;
use super::packed::{Word, disk_bits, pack};
use super::{Hanoi, MAX_PEGS, Move};

impl Hanoi {
    /// The largest set of pegs that can be exchanged without changing the rules or the start; nor
    /// the goal, for a sweep that seeks it.
    pub(super) fn alike_pegs(&self, keeps: Keeps) -> Vec<u8> {
        let fixed = match keeps {
            Keeps::Paths => [&self.start, &self.goal],
            Keeps::LayerSizes => [&self.start; 2],
        };
        let pegs = || 1..=self.rules.pegs();
        let are_alike = |a: u8, b: u8| {
            let swapped = |peg| {
                if peg == a {
                    b
                } else if peg == b {
                    a
                } else {
                    peg
                }
            };
            let allows = |from, to| self.rules.allows(Move::new(from, to));
            iproduct!(pegs(), pegs()).all(|(x, y)| allows(x, y) == allows(swapped(x), swapped(y)))
        };
        let empty =
            pegs().filter(|peg| fixed.iter().all(|it| !it.pegs().contains(peg))).collect_vec();
        let like = |&a: &u8| empty.iter().copied().filter(|&b| are_alike(a, b)).collect_vec();
        empty.iter().map(like).filter(|set| set.len() > 1).max_by_key(Vec::len).unwrap_or_default()
    }
}

/// Makes packed positions canonical.
struct Symmetry {
    /// The first `count` are the alike pegs, from 0.
    pegs: [u8; MAX_PEGS as usize],
    count: usize,
    last: u8,
    /// All ones if no pegs are alike, and otherwise 0.
    all_if_none: u64,
    disk_bits: u32,
    /// The lowest bit of each disk's field.
    disks: u64,
    /// Whether they are the last three of four, which has a short cut.
    is_three_of_four: bool,
}

impl Symmetry {
    /// The lowest bit of the field of each disk on `peg`.
    #[inline(always)]
    fn disks_on(&self, state: u64, peg: u8) -> u64 {
        // Adding all ones to a field's lower bits carries into its top bit, unless they are zero.
        let (differences, top) = (state ^ (u64::from(peg) * self.disks), self.disk_bits - 1);
        let lower = (self.disks << top) - self.disks;
        !(((differences & lower) + lower) | differences) >> top & self.disks
    }

    /// In a canonical state, a move that flips less than this is of a smaller disk than the largest
    /// on each alike peg. So it leaves their order as it is, as most moves do.
    #[inline(always)]
    fn harmless_below(&self, state: u64) -> u64 {
        self.disks_on(state, self.last) | self.all_if_none
    }

    /// The disks on each of the last three of four pegs.
    #[inline(always)]
    fn three_of_four(&self, state: u64) -> [u64; 3] {
        let (odd, high) = (state & self.disks, state >> 1 & self.disks);
        [odd & !high, high & !odd, odd & high]
    }

    /// As numbers, the sets of disks on the pegs are in the order of their largest disks.
    #[inline(always)]
    fn canonical(&self, state: u64) -> u64 {
        match self.pegs[..self.count.min(3)] {
            [] => state,
            [a, b] => {
                let (first, second) = (self.disks_on(state, a), self.disks_on(state, b));
                state ^ ((first | second) * u64::from(a ^ b) * u64::from(first < second))
            }
            _ => self.sorted(state),
        }
    }

    #[inline(never)]
    fn sorted(&self, mut state: u64) -> u64 {
        if self.is_three_of_four {
            let [a, b, c] = self.three_of_four(state);
            let (first, third) = (a.max(b).max(c), a.min(b).min(c));
            let second = (a | b | c) ^ first ^ third;
            return first + 2 * second + 3 * third;
        }
        let (pegs, mut sets) = (&self.pegs[..self.count], [0; MAX_PEGS as usize]);
        for (set, &peg) in sets.iter_mut().zip(pegs) {
            *set = self.disks_on(state, peg);
        }
        for (&set, &peg) in sets.iter().zip(pegs) {
            let place = sets[..self.count].iter().filter(|&&other| other > set).count();
            state ^= set * u64::from(peg ^ pegs[place]);
        }
        state
    }

    /// The ways to give the pegs in use their numbers.
    #[inline(always)]
    fn mirror_images(&self, state: u64) -> u64 {
        if self.is_three_of_four {
            let used: u64 = self.three_of_four(state).iter().map(|&set| u64::from(set != 0)).sum();
            return (1 + 2 * used + u64::from(used > 1)).min(6);
        }
        let used = self.pegs[..self.count].iter().filter(|&&peg| self.disks_on(state, peg) != 0);
        used.zip((1..=self.count as u64).rev()).map(|(_, choices)| choices).product()
    }
}

/// A packed puzzle in which mirror images have one rank.
///
/// If it `KEEPS_PEGS`, its states and moves are the puzzle's own. Breadth-first search then finds the
/// same solution as without symmetry, since of each set it keeps the position with the first path.
/// Otherwise every state is made canonical, which is faster.
pub(super) struct Folded<P, const KEEPS_PEGS: bool> {
    problem: P,
    symmetry: Symmetry,
    goal: u64,
}

impl<W: Word, P: Problem<State = W>, const KEEPS_PEGS: bool> Folded<P, KEEPS_PEGS> {
    /// `problem` is `puzzle`, packed.
    pub fn new(problem: P, puzzle: &Hanoi, alike: &[u8]) -> Self {
        let disk_bits = disk_bits(puzzle.rules.pegs());
        let symmetry = Symmetry {
            pegs: std::array::from_fn(|at| alike.get(at).map_or(0, |peg| peg - 1)),
            count: alike.len(),
            last: alike.last().map_or(0, |peg| peg - 1),
            all_if_none: if alike.is_empty() { u64::MAX } else { 0 },
            disk_bits,
            disks: pack(&vec![2; puzzle.disks()], disk_bits),
            is_three_of_four: puzzle.rules.pegs() == 4 && alike == [2, 3, 4],
        };
        let goal = symmetry.canonical(pack(puzzle.goal.pegs(), disk_bits));
        Folded { problem, symmetry, goal }
    }
}

impl<W: Word, P: Problem<State = W, Move = W>, const KEEPS_PEGS: bool> Problem
    for Folded<P, KEEPS_PEGS>
{
    type State = W;
    type Move = W;

    fn start(&self) -> W {
        self.problem.start()
    }

    #[inline(always)]
    fn moves(&self, state: &W, out: &mut impl Moves<W>) {
        self.problem.moves(state, out);
    }

    #[inline(always)]
    fn apply(&self, state: &W, flip: &W) -> W {
        let child = self.problem.apply(state, flip);
        let is_in_order = (*flip).into() < self.symmetry.harmless_below((*state).into());
        if KEEPS_PEGS || is_in_order {
            child
        } else {
            W::truncate(self.symmetry.sorted(child.into()))
        }
    }

    #[inline(always)]
    fn is_solution(&self, state: &W) -> bool {
        (*state).into() == self.goal
    }

    #[inline(always)]
    fn multiplicity(&self, state: &W) -> u64 {
        self.symmetry.mirror_images((*state).into())
    }
}

impl<W: Word, P: Ranked<State = W, Move = W>, const KEEPS_PEGS: bool> Ranked
    for Folded<P, KEEPS_PEGS>
{
    fn rank_count(&self) -> u64 {
        self.problem.rank_count()
    }

    #[inline(always)]
    fn rank(&self, &state: &W) -> u64 {
        let canonical =
            if KEEPS_PEGS { self.symmetry.canonical(state.into()) } else { state.into() };
        self.problem.rank(&W::truncate(canonical))
    }
}
