//! One move of the classic solution, without the moves before it.

use super::three_pegs::third_peg;
use super::{BigUint, Error, Hanoi, Move, Position};

/// A move, the disk that makes it, and where it leaves the disks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The disk that moves, from 1.
    pub disk: usize,
    /// The move.
    pub mv: Move,
    /// The position after it.
    pub position: Position,
}

impl Hanoi {
    /// Move `number`, from 1, of the classic solution, in time proportional to the disks.
    ///
    /// ```
    /// use ransack_puzzles::hanoi::{Hanoi, Move};
    ///
    /// let step = Hanoi::classic(3)?.step(&4_u8.into())?;
    /// assert_eq!((step.disk, step.mv), (3, Move::new(1, 3)));
    /// assert_eq!(step.position.to_string(), "223");
    /// # Ok::<(), ransack_puzzles::hanoi::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless the puzzle moves a whole tower on three pegs under the classic rule, and its
    /// solution has that many moves.
    pub fn step(&self, number: &BigUint) -> Result<Step, Error> {
        if self.rules.pegs() != 3 || !self.rules.is_classic() {
            return Err(Error::NotClassic);
        }
        if self.start == self.goal {
            return Err(Error::NoSuchStep { disks: 0 });
        }
        let pegs = self.start.tower_peg().zip(self.goal.tower_peg());
        let (mut from, mut to) = pegs.ok_or(Error::NotClassic)?;
        let disks = self.disks();
        let moving = number.trailing_zeros().filter(|_| number.bits() <= disks as u64);
        let moving = moving.ok_or(Error::NoSuchStep { disks })? as usize;

        // Each bit of the number, highest first, says whether the largest disk of the tower in
        // hand has crossed yet, and so which half of the recursion the smaller disks are in.
        let (mut position, mut mv) = (self.start.clone(), Move { from, to });
        for disk in (0..disks).rev() {
            if disk == moving {
                mv = Move { from, to };
            }
            let spare = third_peg(from, to);
            if number.bit(disk as u64) {
                (position.0[disk], from) = (to, spare);
            } else {
                (position.0[disk], to) = (from, spare);
            }
        }
        Ok(Step { disk: moving + 1, mv, position })
    }
}
