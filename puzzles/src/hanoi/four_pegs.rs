//! The classic rule on four pegs, in a few instructions a move.

use ransack::{Keyed, Moves, Problem, Ranked};

use super::packed::pack;
use super::{Error, Hanoi};

/// The classic four-peg puzzle as a [`Problem`] whose state is a `u32`.
///
/// Each disk has two bits for its peg less one, with the smallest disk lowest, so a state is its
/// own rank. A move is the bits that it flips.
///
/// ```
/// use ransack::Search;
/// use ransack_puzzles::hanoi::{FourPegs, Hanoi, Rule, Rules};
///
/// let problem = FourPegs::new(&Hanoi::tower(5, Rules::new(4, Rule::Classic)?)?)?;
/// assert_eq!(Search::new(problem).explore_ranked().value.iter().sum::<u64>(), 1024);
/// assert_eq!(Search::new(problem).shortest().value.unwrap().moves.len(), 13);
/// # Ok::<(), ransack_puzzles::hanoi::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FourPegs {
    start: u32,
    goal: u32,
    /// The lower bit of each disk.
    disks: u32,
}

impl FourPegs {
    const DISK_BITS: u32 = 2;

    /// `puzzle`, packed.
    ///
    /// # Errors
    /// Unless it has four pegs, the classic rule and at most 16 disks.
    pub fn new(puzzle: &Hanoi) -> Result<Self, Error> {
        let fits = puzzle.disks() <= (u32::BITS / Self::DISK_BITS) as usize;
        if !(fits && puzzle.rules.pegs() == 4 && puzzle.rules.is_classic()) {
            return Err(Error::NotFourPegs);
        }
        let packed = |pegs: &[u8]| pack(pegs, Self::DISK_BITS) as u32;
        Ok(FourPegs {
            start: packed(puzzle.start.pegs()),
            goal: packed(puzzle.goal.pegs()),
            disks: packed(&vec![2; puzzle.disks()]),
        })
    }
}

impl Problem for FourPegs {
    type State = u32;
    type Move = u32;

    #[inline(always)]
    fn start(&self) -> u32 {
        self.start
    }

    #[inline(always)]
    fn moves(&self, state: &u32, out: &mut impl Moves<u32>) {
        if self.disks == 0 {
            return;
        }
        // The smallest disk can go anywhere.
        out.push(1);
        out.push(2);
        out.push(3);

        // Between any two of the other pegs there is one move, by the smallest disk on either.
        // XOR renumbers the pegs so that those are 1, 2 and 3, and leaves every flip the same.
        let renumbered = state ^ ((state & 3) * self.disks);
        let on_1_or_3 = renumbered & self.disks;
        let on_2_or_3 = (renumbered >> 1) & self.disks;
        let on_1_or_2 = on_1_or_3 ^ on_2_or_3;
        let cross = |disks: u32, a: u32, b: u32| (disks & disks.wrapping_neg()) * (a ^ b);
        if on_2_or_3 != 0 {
            out.push(cross(on_2_or_3, 2, 3));
        }
        if on_1_or_3 != 0 {
            out.push(cross(on_1_or_3, 1, 3));
        }
        if on_1_or_2 != 0 {
            out.push(cross(on_1_or_2, 1, 2));
        }
    }

    #[inline(always)]
    fn apply(&self, state: &u32, flip: &u32) -> u32 {
        state ^ flip
    }

    #[inline(always)]
    fn is_solution(&self, state: &u32) -> bool {
        *state == self.goal
    }
}

impl Keyed for FourPegs {
    type Key = u32;

    #[inline(always)]
    fn key(&self, state: &u32) -> u32 {
        *state
    }
}

impl Ranked for FourPegs {
    #[inline(always)]
    fn rank_count(&self) -> u64 {
        u64::from(self.disks) * 3 + 1
    }

    #[inline(always)]
    fn rank(&self, state: &u32) -> u64 {
        (*state).into()
    }
}
