//! Branch and bound: `golomb N` finds a shortest ruler of N marks that repeats no distance.
//!
//! It prints a shortest ruler of each size up to N, because their lengths bound the next search.

use std::io::{self, Write};
use std::process::ExitCode;

use ransack::{Goal, Moves, Objective, Problem, Search, bits};

/// Distances are bits of a `u128`, and rulers of more marks are longer than that.
const MOST_MARKS: usize = 14;
const LONGEST: u32 = u128::BITS - 1;

#[derive(Clone, Copy, Default)]
struct Ruler {
    /// The distances from the last mark back to each mark.
    behind: u128,
    /// The distances between any two marks.
    measured: u128,
    /// The gaps to a next mark that would repeat a distance.
    forbidden: u128,
    marks: usize,
    length: u32,
    /// The sum of the two middle marks, or twice the only one, as far as they are placed.
    middle: u32,
}

struct Golomb<'a> {
    marks: usize,
    /// The length of a shortest ruler of 1, 2, … marks, for each smaller size.
    shortest: &'a [u32],
}

impl Golomb<'_> {
    /// The least length that `gaps` more gaps add.
    #[inline(always)]
    fn room_for(&self, gaps: usize) -> u32 {
        self.shortest.get(gaps).copied().unwrap_or(0)
    }
}

impl Problem for Golomb<'_> {
    type State = Ruler;
    /// The gap to the next mark.
    type Move = u32;

    fn start(&self) -> Ruler {
        Ruler { behind: 1, measured: 1, forbidden: 1, marks: 1, ..Ruler::default() }
    }

    #[inline(always)]
    fn moves(&self, ruler: &Ruler, out: &mut impl Moves<u32>) {
        let Some(gaps_after) = self.marks.checked_sub(ruler.marks + 1) else { return };
        let widest = LONGEST.saturating_sub(ruler.length + self.room_for(gaps_after));
        out.extend(bits(!ruler.forbidden & u128::MAX >> (LONGEST - widest)));
    }

    #[inline(always)]
    fn apply(&self, ruler: &Ruler, &gap: &u32) -> Ruler {
        let (behind, length) = (ruler.behind << gap | 1, ruler.length + gap);
        let measured = ruler.measured | behind;
        let is_mark = |number: usize| u32::from(ruler.marks == number);
        let middles = is_mark((self.marks - 1) / 2) + is_mark(self.marks / 2);
        Ruler {
            behind,
            measured,
            forbidden: ruler.forbidden >> gap | measured,
            marks: ruler.marks + 1,
            length,
            middle: ruler.middle + middles * length,
        }
    }

    /// Of a ruler and its mirror image, only the one whose middle comes early counts.
    #[inline(always)]
    fn is_solution(&self, ruler: &Ruler) -> bool {
        ruler.marks == self.marks && ruler.middle <= ruler.length
    }
}

impl Objective for Golomb<'_> {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Minimize
    }

    fn score(&self, ruler: &Ruler) -> u32 {
        ruler.length
    }

    /// The marks to come are a ruler too, and the middle must stay in the first half.
    #[inline(always)]
    fn bound(&self, ruler: &Ruler) -> Option<u32> {
        let least_at = |number: usize| match (number + 1).saturating_sub(ruler.marks) {
            0 => 0,
            gaps => ruler.length + self.room_for(gaps),
        };
        let middle = ruler.middle + least_at((self.marks - 1) / 2) + least_at(self.marks / 2);
        Some(middle.max(ruler.length + self.room_for(self.marks - ruler.marks)))
    }
}

fn main() -> io::Result<ExitCode> {
    let wanted = std::env::args_os().nth(1).and_then(|text| text.to_str()?.parse().ok());
    let Some(wanted @ 1..=MOST_MARKS) = wanted else {
        eprintln!("usage: golomb N, with N from 1 to {MOST_MARKS}");
        return Ok(ExitCode::from(2));
    };
    let mut shortest = Vec::new();
    for marks in 1..=wanted {
        let outcome = Search::new(Golomb { marks, shortest: &shortest }).parallel().best();
        let ruler = outcome.value.expect("a ruler of this size fits the masks");
        let (mut mark, mut line) = (0, "0".to_owned());
        for gap in ruler.moves {
            mark += gap;
            line += &format!(" {mark}");
        }
        writeln!(io::stdout(), "{line}")?;
        shortest.push(ruler.score);
    }
    Ok(ExitCode::SUCCESS)
}
