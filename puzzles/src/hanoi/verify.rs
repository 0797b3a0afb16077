//! Grading a list of moves.

use std::io::BufRead;

use ransack::{Controls, Outcome, Stats, Stop};

use super::move_list::MoveList;
use super::{BigUint, Hanoi, Illegal, Move, Position, ReadError, Towers};

/// What came of playing a list of moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// How many legal moves were made.
    pub moves: u64,
    /// The position after them.
    pub position: Position,
    /// Whether every move was legal, and the last left the disks at the goal.
    pub solved: bool,
    /// The first illegal move. Nothing after it was read.
    pub mistake: Option<Mistake>,
    /// The move count that the list began with, if it had one.
    pub declared: Option<BigUint>,
}

/// An illegal move in a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Its line, counting every line from 1.
    pub line: u64,
    /// The move.
    pub mv: Move,
    /// Why it is illegal.
    pub reason: Illegal,
}

impl Hanoi {
    /// Plays the moves in `input`, one a line, as they are read.
    ///
    /// A move is `1 -> 3`, `1 ➞ 3`, `1 3` or `A C`. Blank lines and a leading count are allowed.
    ///
    /// ```
    /// use ransack_puzzles::hanoi::Hanoi;
    ///
    /// let puzzle = Hanoi::classic(2)?;
    /// assert!(puzzle.replay("A B\nA C\nB C".as_bytes())?.solved);
    /// assert_eq!(puzzle.replay("1 2\n1 2".as_bytes())?.mistake.unwrap().line, 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first line that cannot be read. An illegal move is a [`Mistake`], not an error.
    pub fn replay(&self, input: impl BufRead) -> Result<Replay, ReadError> {
        let (mut list, mut towers) = (MoveList::new(input), Towers::new(self));
        let (mut moves, mut mistake) = (0, None);
        while let Some(mv) = list.next_move()? {
            if let Err(reason) = towers.play(mv) {
                mistake = Some(Mistake { line: list.line, mv, reason });
                break;
            }
            moves += 1;
        }
        let position = towers.position();
        let solved = mistake.is_none() && position == self.goal;
        Ok(Replay { moves, position, solved, mistake, declared: list.declared })
    }

    /// Whether a solution of `moves` moves is a shortest one, or `None` if a limit came first.
    ///
    /// A conjecture is never taken for proof: where only Frame–Stewart agrees, the engine searches.
    ///
    /// ```
    /// use ransack::Controls;
    /// use ransack_puzzles::hanoi::Hanoi;
    ///
    /// let puzzle = Hanoi::classic(3)?;
    /// assert_eq!(puzzle.is_fewest(7, Controls::new()).value, Some(true));
    /// assert_eq!(puzzle.is_fewest(9, Controls::new()).value, Some(false));
    /// # Ok::<(), ransack_puzzles::hanoi::Error>(())
    /// ```
    pub fn is_fewest(&self, moves: u64, controls: Controls<'_>) -> Outcome<Option<bool>> {
        let moves = BigUint::from(moves);
        let outcome = match self.formula() {
            Some(plan) if plan.is_proven() || *plan.length() < moves => {
                Outcome::new(Some(plan), Stop::Found, Stats::default())
            }
            _ => self.search(controls),
        };
        let is_known = outcome.is_complete();
        outcome.map(|plan| is_known.then(|| plan.is_some_and(|plan| *plan.length() == moves)))
    }
}
