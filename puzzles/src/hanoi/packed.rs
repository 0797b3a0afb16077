//! Any pegs and rules, with a position packed into one machine word.
//!
//! Each disk has a field of 2 to 4 bits for its peg less one, with the smallest disk lowest. A
//! move is the bits that it flips.

use itertools::Itertools;
use ransack::{Moves, Problem, Ranked};

use super::{Hanoi, MAX_PEGS, Move};

/// Ranks are looked up this many bits at a time: a whole number of fields of every width.
const CHUNK_BITS: u32 = 12;
const CHUNK_VALUES: usize = 1 << CHUNK_BITS;

/// What a state is stored in. The narrower it is, the more of them a search can hold.
pub(super) trait Word: Copy + Into<u64> + Send + Sync {
    const BITS: u32;

    fn truncate(wide: u64) -> Self;
}

impl Word for u32 {
    const BITS: u32 = u32::BITS;

    #[inline(always)]
    fn truncate(wide: u64) -> u32 {
        wide as u32
    }
}

impl Word for u64 {
    const BITS: u32 = u64::BITS;

    #[inline(always)]
    fn truncate(wide: u64) -> u64 {
        wide
    }
}

pub(super) fn disk_bits(pegs: u8) -> u32 {
    pegs.next_power_of_two().ilog2()
}

pub(super) fn pack(pegs: &[u8], disk_bits: u32) -> u64 {
    pegs.iter().rev().fold(0, |state, &peg| state << disk_bits | u64::from(peg - 1))
}

/// The moves that `flips` make from `state`.
pub(super) fn unpack_moves<W: Word>(state: W, flips: &[W], disk_bits: u32) -> Vec<Move> {
    let mut state: u64 = state.into();
    let unpack = |&flip: &W| {
        let flip: u64 = flip.into();
        let field = flip.trailing_zeros() / disk_bits * disk_bits;
        let peg = |state: u64| (state >> field & ((1 << disk_bits) - 1)) as u8 + 1;
        let from = peg(state);
        state ^= flip;
        Move::new(from, peg(state))
    };
    flips.iter().map(unpack).collect()
}

/// Two pegs, from 0, with a move allowed in at least one direction.
struct Link {
    pegs: [u8; 2],
    /// For each of the two, all ones if a disk may leave it for the other.
    may_leave: [u64; 2],
}

pub(super) struct Packed<W> {
    start: W,
    goal: W,
    pegs: u8,
    disk_bits: u32,
    /// The lowest bit of each disk's field.
    disks: u64,
    links: Vec<Link>,
    rank_count: u64,
    /// The fields of each chunk, read as a number in base `pegs`.
    chunk_ranks: Box<[u16; CHUNK_VALUES]>,
    chunk_rank_count: u64,
    chunks: u32,
}

impl<W: Word> Packed<W> {
    /// `puzzle`, packed, if it fits in a `W` and its positions can be counted in a `u64`.
    pub fn new(puzzle: &Hanoi) -> Option<Self> {
        let (rules, pegs, disks) = (&puzzle.rules, puzzle.rules.pegs(), puzzle.disks() as u32);
        let disk_bits = disk_bits(pegs);
        let rank_count = u64::from(pegs).checked_pow(disks)?;
        if disks * disk_bits > W::BITS {
            return None;
        }
        let mask = |from, to| if rules.allows(Move::new(from, to)) { u64::MAX } else { 0 };
        let links = (1..=pegs)
            .flat_map(|a| (a + 1..=pegs).map(move |b| (a, b)))
            .map(|(a, b)| Link { pegs: [a - 1, b - 1], may_leave: [mask(a, b), mask(b, a)] })
            .filter(|link| link.may_leave != [0, 0])
            .collect_vec();
        let fields = CHUNK_BITS / disk_bits;
        let chunk_rank = |chunk: usize| {
            let field = |index| (chunk >> (index * disk_bits) & ((1 << disk_bits) - 1)) as u16;
            (0..fields).rev().fold(0, |rank, index| rank * u16::from(pegs) + field(index))
        };
        Some(Packed {
            start: W::truncate(pack(puzzle.start.pegs(), disk_bits)),
            goal: W::truncate(pack(puzzle.goal.pegs(), disk_bits)),
            pegs,
            disk_bits,
            disks: pack(&vec![2; puzzle.disks()], disk_bits),
            links,
            rank_count,
            chunk_ranks: Box::new(std::array::from_fn(chunk_rank)),
            chunk_rank_count: u64::from(pegs).pow(fields),
            chunks: disks.div_ceil(fields),
        })
    }

    /// The lowest bit of the field of the top disk of `peg`, or 0 if it is empty.
    #[inline(always)]
    fn top(&self, state: u64, peg: u8) -> u64 {
        // Subtracting 1 from every field borrows first in the lowest field that is zero.
        let differences = state ^ (u64::from(peg) * self.disks);
        let borrows = differences.wrapping_sub(self.disks) & !differences;
        lowest_bit(borrows >> (self.disk_bits - 1) & self.disks)
    }
}

#[inline(always)]
fn lowest_bit(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

impl<W: Word> Problem for Packed<W> {
    type State = W;
    type Move = W;

    #[inline(always)]
    fn start(&self) -> W {
        self.start
    }

    #[inline(always)]
    fn moves(&self, state: &W, out: &mut impl Moves<W>) {
        let mut tops = [0; MAX_PEGS as usize];
        for (top, peg) in tops.iter_mut().zip(0..self.pegs) {
            *top = self.top((*state).into(), peg);
        }
        for &Link { pegs: [a, b], may_leave } in &self.links {
            // Of two top disks, only the smaller can cross.
            let (top_a, top_b) = (tops[usize::from(a)], tops[usize::from(b)]);
            let disk = lowest_bit(top_a | top_b) & (top_a & may_leave[0] | top_b & may_leave[1]);
            if disk != 0 {
                out.push(W::truncate(disk * u64::from(a ^ b)));
            }
        }
    }

    #[inline(always)]
    fn apply(&self, state: &W, flip: &W) -> W {
        W::truncate((*state).into() ^ (*flip).into())
    }

    #[inline(always)]
    fn is_solution(&self, state: &W) -> bool {
        (*state).into() == self.goal.into()
    }
}

impl<W: Word> Ranked for Packed<W> {
    #[inline(always)]
    fn rank_count(&self) -> u64 {
        self.rank_count
    }

    /// The position as a number in base `pegs`, so that the bitmap has no gaps.
    #[inline(always)]
    fn rank(&self, state: &W) -> u64 {
        let state: u64 = (*state).into();
        if self.pegs.is_power_of_two() {
            return state;
        }
        (0..self.chunks).rev().fold(0, |rank, index| {
            let chunk = (state >> (index * CHUNK_BITS)) as usize % CHUNK_VALUES;
            rank * self.chunk_rank_count + u64::from(self.chunk_ranks[chunk])
        })
    }
}
