//! `ransack boggle best`, and the jobs of its proof.

mod report;

use anyhow::{Context as _, Result, bail};
use clap::{ArgMatches, Args as _, Command, FromArgMatches};
use ransack::store::{Checkpoint, Identity, Jobs, Question};
use ransack::{Controls, Optimizer, Outcome, Stop, mode::BranchAndBound};
use ransack_puzzles::boggle::{BoardSpace, Proof};

use super::args::{self, DictArgs, RuleArgs};
use super::{input, scoring::ScoreArgs};
use crate::plugin::commands::flags::{ResumableFlags, SplitFlags};
use crate::plugin::erased::{AnyPlugin, IsWanted, WithRunner};
use crate::plugin::instance::{self, Paths};
use crate::plugin::{after, arguments::Arguments, cluster, entry::described, total::note_saved};
use crate::shell::{Context, Exit, MemoryArgs, Watch, in_range};
use report::{Measure, Report};

const NAME: &str = "boggle best";
/// Files hold the numbers of classes and letters: raise this if those, or the built-in list, change.
const REVISION: u32 = 1;

/// What picks the boards and their scores, and so what files record.
#[derive(clap::Args)]
struct SpaceArgs {
    /// Rows and columns, such as 4x4: up to 36 cells, or 16 for a proof
    #[arg(value_name = "RxC", value_parser = args::size)]
    size: (usize, usize),

    /// What to have the most of
    #[arg(long, value_name = "WHAT", value_enum, default_value = "points")]
    maximize: Measure,

    /// The tile for q is that letter, and not Qu
    #[arg(long)]
    plain_q: bool,

    #[command(flatten)]
    dict: DictArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    scores: ScoreArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = None)]
struct Flags {
    /// The same seed gives the same climb
    #[arg(long, value_name = "S", value_parser = in_range(0..=u64::MAX), default_value = "1")]
    #[arg(allow_negative_numbers = true)]
    seed: u64,

    /// Search every board, by Dan Vanderkam's method, in place of a climb that proves nothing
    #[arg(long)]
    prove: bool,

    /// List every board of this score or more, once for all its turns and mirror images
    #[arg(long, value_name = "SCORE", value_parser = in_range(0..=u64::MAX), requires = "prove")]
    #[arg(allow_negative_numbers = true)]
    at_least: Option<u64>,

    #[command(flatten)]
    resumable: ResumableFlags,
    #[command(flatten)]
    memory: MemoryArgs,
    #[command(flatten)]
    jobs: SplitFlags,
}

/// A plug-in of one command, so that `work` and `merge` find it by its name.
pub struct BestBoard;

impl AnyPlugin for BestBoard {
    fn name(&self) -> &str {
        NAME
    }

    fn revision(&self) -> u32 {
        REVISION
    }

    fn define(&self, is_wanted: IsWanted<'_>) -> Command {
        let about = "Find the board of some size with the best score, and prove it";
        let command = Command::new("best").about(about);
        if is_wanted("best") { described(command, &add_arguments) } else { command }
    }

    fn run(&self, _: &str, matches: &ArgMatches, context: &Context) -> Result<Exit> {
        let flags = Flags::from_arg_matches(matches)?;
        with_space(matches, context, |space, measure| match flags.prove {
            true => prove(&space.proof()?, measure, &flags, matches, context),
            false => climb(&space, measure, &flags, context),
        })
    }

    fn work(&self, jobs: &Jobs, context: &Context, with: WithRunner<'_>) -> Result<Exit> {
        with_proof_of(jobs, context, |proof, _, at_least| {
            with(&|watch, controls, file| {
                let search = showing(search(proof, at_least, controls), watch);
                let outcome = search.best_resumable(file)?;
                Ok(outcome.map(|best| best.solution.map(|it| it.score.to_string())))
            })
        })
    }

    fn merge(&self, jobs: &Jobs, context: &Context) -> Result<Exit> {
        with_proof_of(jobs, context, |proof, measure, at_least| {
            let (best, merged) = search(proof, at_least, Controls::new()).merge(jobs)?;
            let report = Report {
                nodes: merged.nodes,
                missing: &merged.missing,
                ..Report::of_proof(proof, best, measure, at_least, merged.missing.is_empty())
            };
            Ok(cluster::unless_missing(report.print(context)?, &merged.missing))
        })
    }
}

fn add_arguments(command: Command) -> Command {
    let memory = "Keep the search within this, such as 512MiB; a proof with less is slower";
    Flags::augment_args(SpaceArgs::augment_args(command))
        .mut_arg("checkpoint", |arg| arg.requires("prove"))
        .mut_arg("split", |arg| arg.requires("prove"))
        .mut_arg("memory_limit", |arg| arg.help(memory))
}

fn with_space(
    matches: &ArgMatches,
    context: &Context,
    run: impl FnOnce(BoardSpace<'_>, Measure) -> Result<Exit>,
) -> Result<Exit> {
    let args = SpaceArgs::from_arg_matches(matches)?;
    let dictionary = input::dictionary(&args.dict, context)?;
    let rules = match args.maximize {
        Measure::Points => args.scores.apply(args.rules.rules()?),
        Measure::Words if args.scores.is_given() => {
            bail!(
                "--maximize words counts each word as 1, so it takes no --points or --letter-values"
            )
        }
        Measure::Words => args.rules.rules()?.count_words(),
    };
    let (rows, cols) = args.size;
    run(BoardSpace::new(rows, cols, &dictionary, &rules)?.plain_q(args.plain_q), args.maximize)
}

/// Gives `run` the proof that `jobs` were split from, unless its word list has changed.
fn with_proof_of(
    jobs: &Jobs,
    context: &Context,
    run: impl FnOnce(&Proof<'_>, Measure, Option<u64>) -> Result<Exit>,
) -> Result<Exit> {
    let (matches, _) = after::read_back(Arguments::of::<SpaceArgs>(), jobs.identity().args())?;
    jobs.changes(&identity(&matches, Paths::AsTyped)?)?;
    let at_least = match jobs.question() {
        Question::AtLeast { score, .. } => Some(score.parse().context("the jobs' score")?),
        _ => None,
    };
    with_space(&matches, context, |space, measure| run(&space.proof()?, measure, at_least))
}

fn identity(matches: &ArgMatches, paths: Paths) -> Result<Identity> {
    instance::with_inputs(
        Arguments::of::<SpaceArgs>(),
        NAME,
        REVISION,
        &["dict".into()],
        &[],
        matches,
        paths,
    )
}

fn climb(
    space: &BoardSpace<'_>,
    measure: Measure,
    flags: &Flags,
    context: &Context,
) -> Result<Exit> {
    let Outcome { value: best, stop, stats, .. } = {
        let watch = context.watch("climbing");
        let show = |score| watch.set_status(format!("best {score}"));
        space.climb(flags.seed, flags.controls(&watch), show)
    };
    let stop = if stop == Stop::Stalled { Stop::Exhausted } else { stop };
    let report = Report {
        best: Some(best),
        listed: None,
        measure,
        proven: false,
        complete: stop.is_complete(),
        nodes: stats.nodes,
        missing: &[],
    };
    Ok(report.print(context)?.unless_stopped(stop))
}

fn prove(
    proof: &Proof<'_>,
    measure: Measure,
    flags: &Flags,
    matches: &ArgMatches,
    context: &Context,
) -> Result<Exit> {
    let afresh = |controls| match flags.at_least {
        Some(score) => proof.for_at_least(score, controls),
        None => proof.for_best(flags.seed, controls),
    };
    if let Some((count, dir)) = flags.jobs.wanted() {
        let identity = identity(matches, Paths::Absolute)?;
        let split = || afresh(Controls::new()).split(dir, identity, count);
        return cluster::split(count, dir, context, split);
    }
    let ResumableFlags { checkpoint, checkpoint_every, .. } = &flags.resumable;
    let file = |path| identity(matches, Paths::AsTyped).map(|it| Checkpoint::new(path, it));
    let checkpoint = checkpoint.as_ref().map(file).transpose()?;

    let watch = context.watch("proving");
    let search = match checkpoint.as_ref().is_some_and(|file| file.path().exists()) {
        // The file has the climb's board, or a better one.
        true => search(proof, flags.at_least, flags.controls(&watch)),
        false => afresh(flags.controls(&watch)),
    };
    let outcome = match &checkpoint {
        Some(file) => {
            showing(search, &watch).best_resumable(&file.clone().every(*checkpoint_every))?
        }
        None => showing(search, &watch).best(),
    };
    drop(watch);

    let Outcome { value, stop, stats, .. } = outcome;
    let report = Report::of_proof(proof, value, measure, flags.at_least, stop.is_complete());
    let exit = Report { nodes: stats.nodes, ..report }.print(context)?.unless_stopped(stop);
    if checkpoint.is_some() {
        note_saved(stop, stats);
    }
    Ok(exit)
}

impl Flags {
    fn controls<'w>(&self, watch: &'w Watch<'_>) -> Controls<'w> {
        watch.controls(&self.resumable.limits).memory_limit(self.memory.memory_limit)
    }
}

type ProofSearch<'c, 'p, 'a> = Optimizer<'c, &'p Proof<'a>, BranchAndBound>;

/// The search of a file that is already begun.
fn search<'c, 'p, 'a>(
    proof: &'p Proof<'a>,
    at_least: Option<u64>,
    controls: Controls<'c>,
) -> ProofSearch<'c, 'p, 'a> {
    match at_least {
        Some(score) => proof.for_at_least(score, controls),
        None => proof.optimizer(controls),
    }
}

fn showing<'c, 'p, 'a>(
    search: ProofSearch<'c, 'p, 'a>,
    watch: &'c Watch<'_>,
) -> ProofSearch<'c, 'p, 'a> {
    search
        .on_gap(|score, _| score.into_iter().for_each(|it| watch.set_status(format!("best {it}"))))
}
