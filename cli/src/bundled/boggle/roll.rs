//! `ransack boggle roll`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ransack::Stop;
use ransack_puzzles::boggle::{Board, Dice};

use super::args::{DictArgs, RuleArgs};
use super::{TICK, input};
use crate::bundled::counted;
use crate::bundled::json::Object;
use crate::shell::{Context, Exit, LimitArgs, Watch, in_range, output};

const REPORT_EVERY: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    /// The set of dice
    #[arg(long, value_enum, default_value = "new")]
    dice: DiceName,

    /// The same seed gives the same boards [default: a random one]
    #[arg(long, value_name = "S", value_parser = in_range(0..=u64::MAX))]
    #[arg(allow_negative_numbers = true)]
    seed: Option<u64>,

    /// How many boards to roll, one a line
    #[arg(long, value_name = "K", value_parser = in_range(0..=u64::MAX), default_value = "1")]
    #[arg(allow_negative_numbers = true)]
    count: u64,

    /// Keep only rolls that have A to B words, such as 400..450, 400.. or ..20
    #[arg(long, value_name = "A..B", value_parser = word_range, allow_hyphen_values = true)]
    words: Option<RangeInclusive<u64>>,

    #[command(flatten)]
    filter: FilterArgs,
}

#[derive(clap::Args)]
#[group(requires = "words", args = ["dict", "skip_capitalized", "every_word", "encoding", "rules", "min_length", "max_length", "reuse", "orthogonal", "time_limit", "node_limit"])]
struct FilterArgs {
    #[command(flatten)]
    dict: DictArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn word_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = end(least, 0).zip(end(most, u64::MAX)).map(|(least, most)| least..=most);
    (range.filter(|range| !range.is_empty() && !text.is_empty()))
        .ok_or("expected the fewest and the most words, such as 400..450, 400.. or ..20")
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum DiceName {
    /// 4x4, from later editions
    New,
    /// 4x4, from the first editions
    Classic,
    /// 5x5, from Big Boggle
    Big,
    /// 6x6, from Super Big Boggle, with two-letter and blocked faces
    Super,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let dice = match args.dice {
        DiceName::New => Dice::New,
        DiceName::Classic => Dice::Classic,
        DiceName::Big => Dice::Big,
        DiceName::Super => Dice::Super,
    };
    // The standard library seeds its hashers from the system.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let wanted = args.words.clone().filter(|_| args.count > 0);
    let rules = args.filter.rules.rules()?;
    let load = |words| input::dictionary(&args.filter.dict, context).map(|list| (words, list));
    let wanted = wanted.map(load).transpose()?;
    let mut out = output::stdout();
    let mut json = context.json.then(|| Object::begin(output::stdout())).transpose()?;
    if let Some(json) = &mut json {
        json.key("seed")?.value(seed.to_string())?;
        json.key("boards")?.begin_array()?;
    }
    let watch = context.watch_stream("rolling");
    let mut print = |board: Board| match &mut json {
        Some(json) => json.value(format_args!("{board}")),
        // A board that took a search is not left waiting in the buffer.
        None if args.words.is_some() => writeln!(out, "{board}").and_then(|()| out.flush()),
        None => writeln!(out, "{board}"),
    };
    let mut gave_up = "ten million rolls in a row had too few or too many words";
    let stop = match wanted {
        None => roll_any(dice.rolls(seed), args.count, &watch, print)?,
        Some((words, dictionary)) => {
            let (found, mut printed) = (AtomicU64::new(0), Ok(()));
            let controls = watch.controls(&args.filter.limits).on_progress(TICK, |progress| {
                let (found, rolls) = (found.load(Relaxed), progress.stats.solutions);
                let detail = format!("{} in {}", counted(found, "board"), counted(rolls, "roll"));
                watch.report(Some(found as f64 / args.count as f64), &detail);
            });
            let rolled =
                dice.rolls_with_words(seed, words, &dictionary, &rules, controls, |board| {
                    printed = print(board);
                    let is_over = found.fetch_add(1, Relaxed) + 1 == args.count || printed.is_err();
                    if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                });
            printed?;
            if rolled.stats.solutions == 0 {
                gave_up = "these dice and rules cannot spell that many words of the list";
            }
            if rolled.stop == Stop::Requested { Stop::Exhausted } else { rolled.stop }
        }
    };
    drop(watch);
    if let Some(mut json) = json {
        json.end_array()?;
        json.end(stop.is_complete())?;
    }
    out.flush()?;
    if stop == Stop::Stalled {
        output::note(format!("partial result: {gave_up}"));
        return Ok(Exit::Partial);
    }
    Ok(Exit::Yes.unless_stopped(stop))
}

fn roll_any(
    rolls: impl Iterator<Item = Board>,
    count: u64,
    watch: &Watch<'_>,
    mut print: impl FnMut(Board) -> io::Result<()>,
) -> io::Result<Stop> {
    for (done, board) in (0..count).zip(rolls) {
        if watch.is_cancelled() {
            return Ok(Stop::Cancelled);
        }
        if done % REPORT_EVERY == 0 {
            watch.report(Some(done as f64 / count as f64), &counted(done, "board"));
        }
        print(board)?;
    }
    Ok(Stop::Exhausted)
}
