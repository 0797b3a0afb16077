//! `ransack boggle find`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context as _;
use itertools::Itertools;
use ransack::{Outcome, Stats, Stop};
use ransack_puzzles::boggle::{Board, Finder, Rules, Trace, svg};
use serde::Serialize;

use super::args::{self, BoardArgs, PathArgs};
use super::draw::{self, cell_list};
use super::scoring::{self, BonusArgs, ScoreArgs};
use super::{input, place};
use crate::bundled::counted;
use crate::bundled::input::{EncodingArgs, time_limit_covers};
use crate::bundled::json::Lazy;
use crate::shell::{Context, Exit, LimitArgs, MemoryArgs, output};

/// A person is shown no more start cells than this.
const STARTS_SHOWN: usize = 4;

#[derive(clap::Args)]
#[command(after_help = args::TILE_HELP)]
#[command(mut_args = time_limit_covers("all words together, but not reading the board"))]
pub struct Args {
    /// The words to trace, however short; no word list is consulted
    #[arg(value_name = "WORD", required = true)]
    words: Vec<String>,

    /// Also draw the board and each path into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// The board, with its rows joined by /, such as pers/latg/sine/ters
    #[arg(long = "board", value_name = "TEXT", conflicts_with = "file", help_heading = "Board")]
    text: Option<String>,

    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    encoding: EncodingArgs,
    #[command(flatten)]
    paths: PathArgs,
    #[command(flatten)]
    scores: ScoreArgs,
    #[command(flatten)]
    bonuses: BonusArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    memory: MemoryArgs,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    // A mistyped word is refused before any wait, for input or for the other words.
    args.words.iter().try_for_each(|word| Finder::check_word(word))?;
    let board = input::board(args.text.as_slice(), &args.board, args.encoding, context)?;
    let results = find_all(&board, args, context)?;
    if let Some(file) = &args.svg {
        let picture = svg(&board, results.iter().map(|result| &result.value));
        std::fs::write(file, picture)
            .with_context(|| format!("cannot write {}", file.display()))?;
    }
    if context.json {
        print_json(&results, args)?;
    } else if context.for_a_person() {
        print_boards(&board, &results, args)?;
    } else {
        output::line(results.iter().map(|result| verdict(result, args)).format("\n"))?;
    }
    let stops = results.iter().map(|result| result.stop).filter(|stop| !stop.is_complete());
    let stop = stops.min_by_key(|&stop| stop != Stop::Cancelled).unwrap_or(Stop::Exhausted);
    let all_found = results.iter().all(|result| result.value.path().is_some());
    Ok(Exit::answer(all_found).unless_stopped(stop))
}

fn find_all(board: &Board, args: &Args, context: &Context) -> anyhow::Result<Vec<Outcome<Trace>>> {
    let rules = args.paths.apply(Rules::default().min_length(1));
    let rules = args.bonuses.apply(args.scores.apply(rules))?;
    rules.check(board)?;
    let finder = Finder::new(board, &rules);
    let watch = context.watch("finding");
    let controls = watch.controls(&args.limits).memory_limit(args.memory.memory_limit);
    let mut spent = Stats::default();
    let mut results = Vec::new();
    for (done, word) in args.words.iter().enumerate() {
        if done > 0 {
            watch.report(Some(done as f64 / args.words.len() as f64), word);
        }
        let result = finder.find(word, controls.after(&spent))?;
        scoring::ensure_exact(word, result.value.score().unwrap_or(0))?;
        spent += result.stats;
        results.push(result);
    }
    Ok(results)
}

#[derive(Serialize)]
struct Document<R> {
    complete: bool,
    results: Vec<R>,
}

#[derive(Serialize)]
struct Entry<'a, S> {
    word: &'a str,
    found: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u32>,
    path: Vec<[usize; 2]>,
    starts: S,
    needs_reuse: bool,
    complete: bool,
}

fn print_json(results: &[Outcome<Trace>], args: &Args) -> io::Result<()> {
    let entries = results.iter().map(|result| {
        let (trace, path) = (&result.value, result.value.path());
        Entry {
            word: trace.word(),
            found: (path.is_some() || trace.is_absent()).then_some(path.is_some()),
            score: score(trace, args),
            path: path.unwrap_or_default().iter().copied().map(place).collect(),
            starts: Lazy(|| trace.starts().map(place)),
            needs_reuse: trace.needs_reuse(),
            complete: result.is_complete(),
        }
    });
    let complete = results.iter().all(Outcome::is_complete);
    output::json(&Document { complete, results: entries.collect() })
}

fn print_boards(board: &Board, results: &[Outcome<Trace>], args: &Args) -> io::Result<()> {
    let mut out = draw::styled_stdout();
    let heading = draw::HEADING;
    for (index, result) in results.iter().enumerate() {
        if index > 0 {
            writeln!(out)?;
        }
        let trace = &result.value;
        let Some(path) = trace.path() else {
            writeln!(out, "{heading}{}{heading:#}: {}", trace.word(), why_not(result))?;
            continue;
        };
        let starts = cell_list(trace.starts().take(STARTS_SHOWN));
        let (word, worth) = (trace.word(), worth(trace, args));
        write!(out, "{heading}{word}{heading:#}: found{worth}, and can start at {starts}")?;
        if trace.starts().len() > STARTS_SHOWN {
            write!(out, " and {} more", trace.starts().len() - STARTS_SHOWN)?;
        }
        writeln!(out, "{}", if result.is_complete() { "" } else { " (partial)" })?;
        draw::board(&mut out, board, path, &args.bonuses.cells)?;
    }
    out.flush()
}

/// A score is shown only if the flags say how to score.
fn score(trace: &Trace, args: &Args) -> Option<u32> {
    trace.score().filter(|_| args.scores.is_given())
}

fn worth(trace: &Trace, args: &Args) -> String {
    score(trace, args).map(|it| format!(" for {}", counted(it.into(), "point"))).unwrap_or_default()
}

fn verdict(result: &Outcome<Trace>, args: &Args) -> String {
    let (word, worth) = (result.value.word(), worth(&result.value, args));
    match result.value.path() {
        Some(path) => format!("{word}: found{worth} at {}", cell_list(path.iter().copied())),
        None => format!("{word}: {}", why_not(result)),
    }
}

fn why_not(result: &Outcome<Trace>) -> &'static str {
    if !result.value.is_absent() {
        "unknown, as the search was stopped"
    } else if result.value.needs_reuse() {
        "not found; it would use a cell twice, which --reuse allows"
    } else if !result.is_complete() {
        "not found; the search for a path that uses a cell twice was stopped"
    } else {
        "not found"
    }
}
