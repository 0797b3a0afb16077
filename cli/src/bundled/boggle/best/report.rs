//! What `boggle best` prints.

use std::io::{self, Write};

use ransack::Best;
use ransack_puzzles::boggle::{Board, PartialBoard, Proof};
use serde::Serialize;

use crate::bundled::json::{Lazy, Object};
use crate::bundled::{boggle::draw, counted};
use crate::shell::{Context, Exit, output};

#[derive(clap::ValueEnum, Clone, Copy)]
pub enum Measure {
    Points,
    Words,
}

pub struct Report<'a> {
    pub best: Option<(Board, u64)>,
    /// The score that was asked for, and the boards that reach it, best first.
    pub listed: Option<(u64, Vec<(Board, u64)>)>,
    pub measure: Measure,
    pub proven: bool,
    pub complete: bool,
    pub nodes: u64,
    /// The unfinished jobs of a merge.
    pub missing: &'a [usize],
}

#[derive(Serialize)]
struct Entry {
    board: String,
    score: u64,
}

impl Report<'_> {
    pub fn of_proof(
        proof: &Proof<'_>,
        found: Best<PartialBoard, usize, u64>,
        measure: Measure,
        at_least: Option<u64>,
        complete: bool,
    ) -> Self {
        let scored = |it: ransack::Scored<_, _, _>| Some((proof.board(&it.state)?, it.score));
        Report {
            best: found.solution.and_then(scored),
            listed: at_least
                .map(|least| (least, found.all.into_iter().filter_map(scored).collect())),
            measure,
            proven: complete,
            complete,
            nodes: 0,
            missing: &[],
        }
    }

    /// Gives the status that the result has if it is complete.
    pub fn print(&self, context: &Context) -> io::Result<Exit> {
        if context.json {
            self.print_json()?;
        } else {
            self.print_text(context.for_a_person())?;
        }
        if let (None, Some((least, _)), true) = (&self.best, &self.listed, self.complete) {
            output::note(format_args!("no board has {} or more", self.amount(*least)));
        }
        Ok(Exit::answer(self.best.is_some()))
    }

    fn print_json(&self) -> io::Result<()> {
        let mut json = Object::begin(output::stdout())?;
        json.key("board")?.value(self.best.as_ref().map(|best| best.0.to_string()))?;
        json.key("score")?.value(self.best.as_ref().map(|best| best.1))?;
        if let Some((_, boards)) = &self.listed {
            let entry =
                |(board, score): &(Board, u64)| Entry { board: board.to_string(), score: *score };
            json.key("boards")?.value(Lazy(|| boards.iter().map(entry)))?;
        }
        if !self.missing.is_empty() {
            json.key("missing")?.value(self.missing)?;
        }
        json.key("nodes")?.value(self.nodes)?;
        json.key("proven")?.value(self.proven)?;
        json.end(self.complete)
    }

    fn print_text(&self, for_a_person: bool) -> io::Result<()> {
        let mut out = output::stdout();
        match (&self.listed, &self.best) {
            (None, Some((board, score))) if for_a_person => {
                draw::board(&mut out, board, &[], &[])?;
                let verdict = if self.proven { "proven best" } else { "the best found, unproven" };
                writeln!(out, "{board}: {}, {verdict}", self.amount(*score))?;
            }
            (listed, best) => {
                for (board, score) in listed.as_ref().map_or(best.as_slice(), |it| &it.1) {
                    writeln!(out, "{board}\t{score}")?;
                }
            }
        }
        out.flush()
    }

    fn amount(&self, score: u64) -> String {
        match self.measure {
            Measure::Points => counted(score, "point"),
            Measure::Words => counted(score, "word"),
        }
    }
}
