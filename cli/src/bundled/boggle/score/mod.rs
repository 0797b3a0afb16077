//! `ransack boggle score`: takes lines as they arrive, and prints their scores in order.

mod batch;
mod feed;
mod notes;

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::RecvTimeoutError;

use anyhow::Context as _;
use ransack::Stop;

use super::args::{self, BoardArgs, DictArgs, RuleArgs};
use super::scoring::ScoreArgs;
use super::{TICK, doubts, input};
use crate::bundled::counted;
use crate::bundled::input::{Source, time_limit_covers};
use crate::bundled::json::Object;
use crate::shell::{Context, Exit, LimitArgs, output};
use batch::{Budget, Scorers};
use notes::Notes;

#[derive(clap::Args)]
#[command(after_help = args::TILE_HELP)]
#[command(mut_args = time_limit_covers("reading and scoring all boards, but not reading the word list"))]
pub struct Args {
    /// Each board is several lines, and blank lines part the boards
    #[arg(long, help_heading = "Board")]
    blocks: bool,

    #[command(flatten)]
    board: BoardArgs,
    #[command(flatten)]
    dict: DictArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    scores: ScoreArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args, context: &Context) -> anyhow::Result<Exit> {
    let rules = args.scores.apply(args.rules.rules()?);
    let dictionary = input::dictionary(&args.dict, context)?;
    let scorers = Scorers::new(&dictionary, &rules, &args.board, context.json);
    let prompt = match args.blocks {
        true => "type the boards with blank lines between them, and end with Ctrl-D",
        false => "type one board a line, and end with Ctrl-D",
    };
    let source = Source::open(args.board.file.as_deref(), args.dict.encoding, prompt)?;
    let mut notes = Notes::new(source.name.clone(), args.board.reader(), args.blocks);

    let mut report = Report::begin(context.json)?;
    let stop = score_all(source, &scorers, args, context, &mut report, &mut notes);
    report.end(!notes.met_bad_line && stop.as_ref().is_ok_and(|stop| stop.is_complete()))?;
    notes.finish();
    doubts::note_letters(&scorers.absent_letters());
    let exit = if notes.met_bad_line { Exit::BadInput } else { Exit::Yes };
    match stop {
        Err(_) if output::reader_has_gone() => Ok(exit),
        stop => Ok(exit.unless_stopped(stop?)),
    }
}

fn score_all(
    source: Source,
    scorers: &Scorers,
    args: &Args,
    context: &Context,
    report: &mut Report,
    notes: &mut Notes,
) -> anyhow::Result<Stop> {
    let (name, size, limits) = (source.name.clone(), source.size, &args.limits);
    // The reader goes first, as the pool takes every thread that the system will still start.
    let batches = feed::spawn(source, args.blocks)?;
    let watch = context.watch_stream("scoring");
    let budget = Budget::new(limits, &watch);
    let (mut bytes_done, mut lines_done) = (0, 0);
    loop {
        let fraction = size.map(|size| (bytes_done as f64 / size as f64).min(1.0));
        let redraw = || {
            watch.report(fraction, &counted(lines_done, if args.blocks { "board" } else { "line" }))
        };
        redraw();
        let batch = match batches.recv_timeout(TICK) {
            Ok(batch) => batch.with_context(|| name.clone())?,
            Err(RecvTimeoutError::Disconnected) => return Ok(Stop::Exhausted),
            Err(RecvTimeoutError::Timeout) => match budget.used_up() {
                Some(stop) => return Ok(stop),
                None => continue,
            },
        };
        notes.add_batch(&watch, &batch);
        let lines = batch.boards();
        let mut controls = watch.controls(limits);
        if io::stderr().is_terminal() {
            controls = controls.on_progress(TICK, |_| redraw());
        }
        for scores in scorers.score(&lines, &controls, &budget) {
            for (line, fault) in &scores.faults {
                notes.add_fault(&watch, *line, fault);
            }
            for (line, (kind, doubt)) in &scores.doubts {
                notes.add_doubt(&watch, *line, *kind, doubt);
            }
            report.add(&scores.text)?;
            if let Some((line, stop)) = scores.stopped {
                watch.suspend(|| output::note(format_args!("{name}: stopped at line {line}")));
                return Ok(stop);
            }
        }
        report.flush()?;
        drop(controls);
        bytes_done += batch.text.len();
        lines_done += lines.len() as u64;
    }
}

enum Report {
    Lines(output::Stdout),
    Json(Object<output::Stdout>),
}

impl Report {
    fn begin(json: bool) -> io::Result<Report> {
        if !json {
            return Ok(Report::Lines(output::stdout()));
        }
        let mut json = Object::begin(output::stdout())?;
        json.key("boards")?.begin_array()?;
        Ok(Report::Json(json))
    }

    fn add(&mut self, text: &[u8]) -> io::Result<()> {
        match self {
            Report::Lines(out) => out.write_all(text),
            Report::Json(json) => json.rendered(text),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        let (Report::Lines(out) | Report::Json(Object { out, .. })) = self;
        out.flush()
    }

    fn end(self, complete: bool) -> io::Result<()> {
        match self {
            Report::Lines(mut out) => out.flush(),
            Report::Json(mut json) => json.end_array().and_then(|()| json.end(complete)),
        }
    }
}
