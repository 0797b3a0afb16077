//! `ransack hanoi verify`.

use std::path::PathBuf;

use anyhow::anyhow;
use ransack::{Outcome, Stop};
use ransack_puzzles::hanoi::{Hanoi, Illegal, MoveReader, ReadError, Replay};
use serde::Serialize;

use super::args::PuzzleArgs;
use crate::bundled::counted;
use crate::bundled::input::{EncodingArgs, Source, time_limit_covers};
use crate::shell::{Context, Exit, LimitArgs, MemoryArgs, in_range, output};

/// How hard to search for a shorter solution when no limit is given: a few seconds' worth.
const DEFAULT_NODE_LIMIT: u64 = 200_000_000;

#[derive(clap::Args)]
#[command(mut_args = time_limit_covers("the search for a shorter solution, but not reading the moves"))]
pub struct Verify {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Read the moves from this file; - is stdin, which is also the default
    #[arg(long, value_name = "F", help_heading = "Input")]
    file: Option<PathBuf>,

    /// The input is free text, such as a language model's reply: grade its last list of moves
    #[arg(long, help_heading = "Input")]
    extract: bool,

    /// The list's number for the first peg [default: 0 if the first move names peg 0, or else 1]
    #[arg(long, value_name = "0|1", value_parser = in_range(0..=1_u8), help_heading = "Input")]
    first_peg: Option<u8>,

    #[command(flatten)]
    encoding: EncodingArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    memory: MemoryArgs,
}

#[derive(Serialize)]
struct Verdict {
    legal: bool,
    solved: bool,
    moves: u64,
    optimal: Option<bool>,
    position: String,
    first_peg: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    complete: bool,
}

impl Verify {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        let puzzle = self.puzzle.build()?;
        let replay = self.replay(&puzzle)?;
        self.note_doubts(&replay);
        let (optimal, stop) = match replay.solved {
            true => self.is_fewest(&puzzle, replay.moves, context),
            false => (Some(false), Stop::Exhausted),
        };

        if context.json {
            output::json(&Verdict {
                legal: replay.mistake.is_none(),
                solved: replay.solved,
                moves: replay.moves,
                optimal,
                position: replay.position.to_string(),
                first_peg: replay.first_peg,
                line: replay.mistake.map(|mistake| mistake.line),
                reason: replay.mistake_as_written().map(|mistake| mistake.reason.to_string()),
                complete: stop != Stop::Cancelled,
            })?;
        } else {
            output::line(describe(&puzzle, &replay, optimal))?;
        }
        // A limit leaves only `optimal` open; the list has still been graded.
        Ok(match stop {
            Stop::Cancelled => Exit::Yes.unless_stopped(stop),
            _ => Exit::answer(replay.solved),
        })
    }

    fn replay(&self, puzzle: &Hanoi) -> anyhow::Result<Replay> {
        let prompt = "type the moves, one a line, such as `1 3`; end with Ctrl-D";
        let mut source = Source::open(self.file.as_deref(), self.encoding, prompt)?;
        let reader = MoveReader::new().extract(self.extract);
        let reader = self.first_peg.into_iter().fold(reader, |it, peg| it.pegs_from_zero(peg == 0));
        let replay = reader.replay(puzzle, &mut source.text);
        source.note_encoding();
        replay.map_err(|error| {
            let advice = match &error {
                ReadError::NotAMove { text, .. } if text.contains('\0') => {
                    "; if this is UTF-16, give --encoding utf-16le"
                }
                ReadError::NotAMove { .. } | ReadError::NotUtf8 { .. } if !self.extract => {
                    "; to find the moves within other text, give --extract"
                }
                _ => "",
            };
            anyhow!("{}: {error}{advice}", source.name)
        })
    }

    fn note_doubts(&self, replay: &Replay) {
        if let Some(line) = replay.extracted_at {
            output::note(format_args!("graded the list that begins on line {line}"));
        }
        let Some(mistake) = replay.mistake else {
            for (end, count) in [("begins", &replay.declared), ("ends", &replay.total)] {
                if let Some(count) = count.as_ref().filter(|&count| *count != replay.moves.into()) {
                    let moves = counted(replay.moves, "move");
                    output::note(format_args!(
                        "the list {end} with the count {count}, but has {moves}"
                    ));
                }
            }
            return;
        };
        if self.first_peg.is_none() && replay.first_peg == 0 {
            output::note(
                "the first move names peg 0, so pegs count from 0; --first-peg overrides that",
            );
        } else if self.first_peg.is_none() && mistake.reason == Illegal::NoSuchPeg(0) {
            output::note("if the list's pegs count from 0, give --first-peg 0");
        }
    }

    fn is_fewest(&self, puzzle: &Hanoi, moves: u64, context: &Context) -> (Option<bool>, Stop) {
        let mut limits = self.limits;
        if limits.time_limit.is_none() {
            limits.node_limit.get_or_insert(DEFAULT_NODE_LIMIT);
        }
        let watch = context.watch("looking for a shorter solution");
        let controls = watch.controls(&limits).memory_limit(self.memory.memory_limit);
        let Outcome { value, stop, .. } = puzzle.is_fewest(moves, controls);
        (value, stop)
    }
}

fn describe(puzzle: &Hanoi, replay: &Replay, optimal: Option<bool>) -> String {
    let moves = counted(replay.moves, "move");
    if let Some(mistake) = replay.mistake_as_written() {
        // The line alone does not tell the move, where there are several to a line or prose above.
        let place = match mistake.line <= replay.moves || replay.extracted_at.is_some() {
            true => format!("line {}, move {}", mistake.line, replay.moves + 1),
            false => format!("line {}", mistake.line),
        };
        return format!("{place}: {} is illegal: {}", mistake.mv, mistake.reason);
    }
    if !replay.solved {
        let (position, goal) = (&replay.position, puzzle.goal());
        return format!(
            "legal, but unfinished after {moves}: the position is {position}, not {goal}"
        );
    }
    let remark = match (optimal, puzzle.formula()) {
        (Some(true), _) => "the fewest possible".to_owned(),
        (Some(false), Some(plan)) => format!("but it can be done in {}", plan.length()),
        (Some(false), None) => "but it can be done in fewer".to_owned(),
        (None, Some(plan)) if *plan.length() == replay.moves.into() => {
            "the fewest if the Frame–Stewart conjecture holds".to_owned()
        }
        (None, _) => "and whether fewer would do is too costly to know".to_owned(),
    };
    format!("solved in {moves}, {remark}")
}
