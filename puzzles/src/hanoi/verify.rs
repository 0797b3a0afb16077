//! Grading a list of moves.

use std::io::{BufRead, Read};

use ransack::{Controls, Outcome, Stats, Stop};

use super::move_list::{MoveList, Numbering, last_list};
use super::{BigUint, Hanoi, Illegal, Move, Position, ReadError, Towers};
use crate::input::TextReader;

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
    /// The move count that the list ended with, if it had one.
    pub total: Option<BigUint>,
    /// The list's number for the first peg: 0 or 1. The other fields count pegs from 1.
    pub first_peg: u8,
    /// The line at which the list begins, if it was extracted from free text.
    pub extracted_at: Option<u64>,
    first_disk: usize,
}

impl Replay {
    /// The [`mistake`](Self::mistake), with pegs and disks from 0 if the list numbers them so.
    pub fn mistake_as_written(&self) -> Option<Mistake> {
        let peg = |peg: u8| peg - (1 - self.first_peg);
        let disk = |disk: usize| disk - (1 - self.first_disk);
        let Mistake { line, mv, reason } = self.mistake?;
        let mv = Move::new(peg(mv.from), peg(mv.to));
        let reason = match reason {
            Illegal::NoSuchPeg(named) => Illegal::NoSuchPeg(peg(named)),
            Illegal::SamePeg => reason,
            Illegal::Forbidden(_) => Illegal::Forbidden(mv),
            Illegal::EmptyPeg(_) => Illegal::EmptyPeg(mv.from),
            Illegal::OntoSmaller { disk: moved, onto } => {
                Illegal::OntoSmaller { disk: disk(moved), onto: disk(onto) }
            }
            Illegal::WrongDisk { named, top } => {
                Illegal::WrongDisk { named: disk(named), top: disk(top) }
            }
        };
        Some(Mistake { line, mv, reason })
    }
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

/// Reads lists of moves, and plays them. For the default options, [`Hanoi::replay`] is shorter.
///
/// | Form | Example |
/// |---|---|
/// | Pairs | `1 3`, `1 -> 3`, `A-C`, `(1, 3)` |
/// | Disk, source and target | `2, 1, 3`, `disk 2: A -> C` |
/// | Sentences, numbered or not | `4. Move disk 2 from rod A to rod C` |
/// | Columns under a header | `disk,from,to` |
/// | A JSON or Python list of any of these | `moves = [[1, 0, 2], [2, 0, 1]]` |
/// | A count at either end | `7`, `Total moves: 7` |
///
/// ```
/// use ransack_puzzles::hanoi::{Hanoi, MoveReader};
/// use ransack_puzzles::input::TextReader;
///
/// let reply = "Sure! With pegs from 0, the moves are [[1, 0, 1], [2, 0, 2], [1, 1, 2]].";
/// let mut text = TextReader::new(reply.as_bytes(), None);
/// let replay = MoveReader::new().extract(true).replay(&Hanoi::classic(2)?, &mut text)?;
/// assert_eq!((replay.solved, replay.moves, replay.first_peg), (true, 3, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MoveReader {
    first_peg: Option<u8>,
    extract: bool,
}

impl MoveReader {
    /// A reader of text that is all moves, whose pegs count from 0 if the first move names peg 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether numbered pegs count from 0 or from 1, whatever the first move names.
    pub fn pegs_from_zero(mut self, from_zero: bool) -> Self {
        self.first_peg = Some(u8::from(!from_zero));
        self
    }

    /// Whether the input is free text, of up to 256 MiB. What is played is then its last bracketed
    /// list of moves, or else its last fenced block of them, or else all from its first move to
    /// its last. A list after `Final answer:` or the like comes before any of those.
    pub fn extract(mut self, extract: bool) -> Self {
        self.extract = extract;
        self
    }

    /// Plays the moves in `input` from the start of `puzzle`, as they are read.
    ///
    /// # Errors
    /// At the first line that cannot be read. An illegal move is a [`Mistake`], not an error.
    pub fn replay(
        &self,
        puzzle: &Hanoi,
        input: &mut TextReader<impl Read>,
    ) -> Result<Replay, ReadError> {
        if !self.extract {
            return self.play(puzzle, input, None);
        }
        let text = input.read_all()?;
        let (list, line) = last_list(&text).ok_or(ReadError::NoList)?;
        self.play(puzzle, &mut TextReader::new(list.as_bytes(), None), Some(line))
    }

    fn play(
        &self,
        puzzle: &Hanoi,
        input: &mut TextReader<impl Read>,
        extracted_at: Option<u64>,
    ) -> Result<Replay, ReadError> {
        let mut list = MoveList::new(input, extracted_at);
        let (mut numbering, mut towers) =
            (Numbering::new(puzzle, self.first_peg), Towers::new(puzzle));
        let (mut moves, mut mistake) = (0, None);
        while let Some(written) = list.next_move()? {
            let (mv, disk) = numbering.resolve(written).ok_or_else(|| list.unreadable())?;
            let played = match disk.and_then(|named| Some((named, towers.top(mv.from)?))) {
                Some((named, top)) if named != top => Err(Illegal::WrongDisk { named, top }),
                _ => towers.play(mv),
            };
            if let Err(reason) = played {
                mistake = Some(Mistake { line: list.line(), mv, reason });
                break;
            }
            moves += 1;
        }
        let position = towers.position();
        Ok(Replay {
            moves,
            solved: mistake.is_none() && position == puzzle.goal,
            position,
            mistake,
            total: list.total(),
            declared: list.declared,
            first_peg: numbering.first_peg.unwrap_or(1),
            first_disk: numbering.first_disk.unwrap_or(1),
            extracted_at,
        })
    }
}

impl Hanoi {
    /// Plays the moves in `input` as they are read, in any form that [`MoveReader`] lists.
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
        MoveReader::new().replay(self, &mut TextReader::new(input, None))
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
