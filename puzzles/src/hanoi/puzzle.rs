//! A puzzle, and the plainest way to describe it to the engine.

use ransack::{Keyed, Moves, Problem, Reversible};

use super::{Error, Move, Position, Rules};

/// A Tower of Hanoi puzzle: rules, a start and a goal.
///
/// It is a [`Problem`] of any size, whose states are [`Position`]s. Its own methods search packed
/// copies of it, such as [`FourPegs`](super::FourPegs), which are much faster.
///
/// ```
/// use ransack::Search;
/// use ransack_puzzles::hanoi::Hanoi;
///
/// let shortest = Search::new(Hanoi::classic(3)?).shortest().value.unwrap();
/// assert_eq!((shortest.moves.len(), shortest.state.to_string()), (7, "333".to_owned()));
/// # Ok::<(), ransack_puzzles::hanoi::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hanoi {
    pub(super) rules: Rules,
    pub(super) start: Position,
    pub(super) goal: Position,
}

impl Hanoi {
    /// Moving `disks` disks from peg 1 to peg 3 of three.
    ///
    /// # Errors
    /// If there are more than [`MAX_DISKS`](super::MAX_DISKS).
    pub fn classic(disks: usize) -> Result<Self, Error> {
        Self::tower(disks, Rules::default())
    }

    /// Moving `disks` disks from the first peg to the last.
    ///
    /// # Errors
    /// If there are more than [`MAX_DISKS`](super::MAX_DISKS).
    pub fn tower(disks: usize, rules: Rules) -> Result<Self, Error> {
        let start = Position::tower(disks, 1, &rules)?;
        let goal = Position::tower(disks, rules.pegs(), &rules)?;
        Ok(Hanoi { rules, start, goal })
    }

    /// Getting from any position to any other.
    ///
    /// # Errors
    /// If the two differ in their number of disks, or use a peg that `rules` lacks.
    pub fn new(rules: Rules, start: Position, goal: Position) -> Result<Self, Error> {
        let (disks, given) = (start.pegs().len(), goal.pegs().len());
        if given != disks {
            return Err(Error::PositionLength { given, disks });
        }
        start.pegs().iter().chain(goal.pegs()).try_for_each(|&peg| rules.check_peg(peg))?;
        Ok(Hanoi { rules, start, goal })
    }

    /// How many disks there are.
    pub fn disks(&self) -> usize {
        self.start.pegs().len()
    }

    /// The pegs and the allowed moves.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The position to reach. The one to begin from is [`Problem::start`].
    pub fn goal(&self) -> &Position {
        &self.goal
    }

    /// The puzzle without the largest disks that start at their goal. They are in no other disk's
    /// way, so under any rules a shortest solution leaves them alone.
    pub(super) fn without_settled_disks(&self) -> Hanoi {
        let misplaced = self.journeys().rposition(|(from, to)| from != to);
        let disks = misplaced.map_or(0, |largest| largest + 1);
        let smallest = |position: &Position| Position(position.pegs()[..disks].into());
        let (start, goal) = (smallest(&self.start), smallest(&self.goal));
        Hanoi { rules: self.rules.clone(), start, goal }
    }

    /// The first and last peg of each disk.
    pub(super) fn journeys(&self) -> impl DoubleEndedIterator<Item = (u8, u8)> + ExactSizeIterator {
        self.start.pegs().iter().copied().zip(self.goal.pegs().iter().copied())
    }
}

/// Those of `moves` that put a disk on a larger one or on an empty peg.
fn playable(position: &Position, moves: impl Iterator<Item = Move>) -> impl Iterator<Item = Move> {
    let tops = position.tops();
    moves.filter(move |mv| tops[usize::from(mv.from)] < tops[usize::from(mv.to)])
}

impl Problem for Hanoi {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        self.start.clone()
    }

    fn moves(&self, position: &Position, out: &mut impl Moves<Move>) {
        out.extend(playable(position, self.rules.moves()));
    }

    fn apply(&self, position: &Position, mv: &Move) -> Position {
        let mut next = position.clone();
        if let Some(top) = next.0.iter_mut().find(|peg| **peg == mv.from) {
            *top = mv.to;
        }
        next
    }

    fn is_solution(&self, position: &Position) -> bool {
        *position == self.goal
    }

    fn heap_size(&self, position: &Position) -> usize {
        position.pegs().len()
    }
}

impl Keyed for Hanoi {
    type Key = Position;

    fn key(&self, position: &Position) -> Position {
        position.clone()
    }
}

impl Reversible for Hanoi {
    fn goals(&self, out: &mut impl Moves<Position>) {
        out.push(self.goal.clone());
    }

    fn predecessors(&self, position: &Position, out: &mut impl Moves<Position>) {
        let undoings = playable(position, self.rules.moves().map(Move::reversed));
        out.extend(undoings.map(|mv| self.apply(position, &mv)));
    }
}
