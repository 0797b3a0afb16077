//! `ransack boggle solve`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;
use ransack::Outcome;
use ransack_puzzles::boggle::{Board, Cell, Solver, Word, Words, count_letters};
use rayon::prelude::*;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::args::{self, BoardArgs, DictArgs, RuleArgs};
use super::scoring::{self, BonusArgs, ScoreArgs};
use super::{doubts, draw, input, place};
use crate::bundled::counted;
use crate::bundled::input::time_limit_covers;
use crate::bundled::json::{Lazy, Object};
use crate::shell::{Context, Exit, LimitArgs, output};

/// A board of up to this size usually takes about a millisecond.
const BRIEF_CELLS: usize = 100;
/// A large board's JSON takes a tenth of the time, so threads write it, in bounded memory.
const WORDS_AT_ONCE: usize = 1 << 13;
const WORDS_PER_PIECE: usize = 1 << 9;
const USUAL_ENTRY_BYTES: usize = 128;

#[derive(clap::Args)]
#[command(after_help = args::TILE_HELP)]
#[command(mut_args = time_limit_covers("the search, but not reading the board or the word list"))]
pub struct Args {
    /// The board: its rows as arguments or joined by /, such as pers/latg/sine/ters
    #[arg(value_name = "ROW", conflicts_with = "file")]
    rows: Vec<String>,

    /// List only words with a path through this cell, counted from 0
    #[arg(long, value_name = "R,C", value_parser = args::cell, allow_hyphen_values = true)]
    through: Option<Cell>,

    /// The order of the words; ties go by word [default: word, and grouped by length on a terminal]
    #[arg(long, value_name = "ORDER", value_enum)]
    sort: Option<Order>,

    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    dict: DictArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    scores: ScoreArgs,
    #[command(flatten)]
    bonuses: BonusArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Order {
    /// By code point
    Word,
    /// Highest first
    Score,
    /// Longest first
    Length,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let rules = args.bonuses.apply(args.scores.apply(args.rules.rules()?))?;
    let board = input::board(&args.rows, &args.board, args.dict.encoding, context)?;
    rules.check(&board)?;
    let dictionary = input::dictionary(&args.dict, context)?;
    doubts::note_absent_letters(&board, &dictionary);
    let solver = Solver::new(&dictionary, &rules);
    let mut outcome = {
        let watch = match board.tiles().len() <= BRIEF_CELLS {
            true => context.watch_brief("solving"),
            false => context.watch("solving"),
        };
        let controls = watch.controls(&args.limits);
        match args.through {
            Some(cell) => solver.solve_through(&board, cell, controls)?,
            None => solver.solve(&board, controls),
        }
    };
    outcome.value.iter().try_for_each(|word| scoring::ensure_exact(word.text(), word.score()))?;
    match args.sort {
        None | Some(Order::Word) => {}
        Some(Order::Score) => outcome.value.sort_by_key(|word| Reverse(word.score())),
        Some(Order::Length) => outcome.value.sort_by_key(|it| Reverse(count_letters(it.text()))),
    }
    if context.json {
        print_json(&board, &outcome)?;
    } else if context.for_a_person() {
        print_for_a_person(&board, &outcome, args)?;
    } else {
        print_lines(&outcome)?;
    }
    Ok(Exit::Yes.unless_stopped(outcome.stop))
}

#[derive(Serialize)]
struct Entry<'a, P> {
    word: &'a str,
    score: u32,
    path: P,
}

fn print_json(board: &Board, outcome: &Outcome<Words>) -> io::Result<()> {
    let mut json = Object::begin(output::stdout())?;
    json.key("rows")?.value(board.rows())?;
    json.key("cols")?.value(board.cols())?;
    json.key("score")?.value(outcome.value.score())?;
    json.key("complete")?.value(outcome.is_complete())?;
    json.key("words")?.begin_array()?;
    for words in &outcome.value.iter().chunks(WORDS_AT_ONCE) {
        let words = words.collect_vec();
        let pieces: io::Result<Vec<_>> = words.par_chunks(WORDS_PER_PIECE).map(render).collect();
        pieces?.iter().try_for_each(|piece| json.rendered(piece))?;
    }
    json.end_array()?;
    json.close()
}

/// The entries of `words`, each with a comma before it.
fn render(words: &[Word<'_>]) -> io::Result<Vec<u8>> {
    let mut text = Vec::with_capacity(words.len() * USUAL_ENTRY_BYTES);
    for word in words {
        let path = Lazy(|| word.path().map(place));
        text.push(b',');
        serde_json::to_writer(&mut text, &Entry { word: word.text(), score: word.score(), path })?;
    }
    Ok(text)
}

fn print_lines(outcome: &Outcome<Words>) -> io::Result<()> {
    let mut out = output::stdout();
    let mut digits = itoa::Buffer::new();
    for word in outcome.value.iter() {
        for part in [word.text(), "\t", digits.format(word.score()), "\n"] {
            out.write_all(part.as_bytes())?;
        }
    }
    writeln!(out, "{}", total(outcome))?;
    out.flush()
}

fn print_for_a_person(board: &Board, outcome: &Outcome<Words>, args: &Args) -> io::Result<()> {
    let (mut out, heading) = (draw::styled_stdout(), draw::HEADING);
    if draw::is_small(board) {
        draw::board(&mut out, board, &[], &args.bonuses.cells)?;
        writeln!(out)?;
    }
    if args.sort.is_some() || args.scores.has_letter_values() {
        print_with_scores(&mut out, &outcome.value, !args.bonuses.cells.is_empty())?;
    } else {
        print_by_length(&mut out, &outcome.value)?;
    }
    writeln!(out, "{heading}{}{heading:#}", total(outcome))?;
    out.flush()
}

fn print_with_scores(out: &mut impl Write, words: &Words, with_paths: bool) -> io::Result<()> {
    let digits = words.iter().map(|word| word.score()).fold(0, u32::max).to_string().len();
    let entries =
        words.iter().map(|it| format!("{:digits$} {}", it.score(), it.text())).collect_vec();
    if with_paths {
        let width = entries.iter().map(|entry| entry.width()).fold(0, usize::max);
        for (entry, word) in entries.iter().zip(words.iter()) {
            let (padding, path) = (width - entry.width(), draw::cell_list(word.path()));
            writeln!(out, "  {entry}{:padding$}  {path}", "")?;
        }
    } else {
        draw::columns(out, &entries.iter().map(String::as_str).collect_vec())?;
    }
    writeln!(out)
}

fn print_by_length(out: &mut impl Write, words: &Words) -> io::Result<()> {
    let mut by_length: BTreeMap<usize, Vec<_>> = BTreeMap::new();
    for word in words.iter() {
        by_length.entry(count_letters(word.text())).or_default().push(word);
    }
    let heading = draw::HEADING;
    for (length, words) in by_length {
        let letters = counted(length as u64, "letter");
        let count = counted(words.len() as u64, "word");
        let points = counted(words[0].score().into(), "point");
        writeln!(out, "{heading}{letters}{heading:#}: {count}, {points} each")?;
        draw::columns(out, &words.iter().map(|word| word.text()).collect::<Vec<_>>())?;
        writeln!(out)?;
    }
    Ok(())
}

fn total(outcome: &Outcome<Words>) -> String {
    let words = counted(outcome.value.len() as u64, "word");
    let points = counted(outcome.value.score(), "point");
    format!("{words}, {points}{}", if outcome.is_complete() { "" } else { " (partial)" })
}
