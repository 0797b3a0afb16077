//! Programs such as a plug-in's author would write. This file is both the programs and their
//! tests: it runs itself again, with a variable that names the program to be.

#[path = "plugin_authors/counting.rs"]
mod counting;
mod fixtures;
#[path = "plugin_authors/in_place.rs"]
mod in_place;
#[path = "plugin_authors/optimising.rs"]
mod optimising;
#[path = "fixtures/pack.rs"]
mod pack;
#[path = "plugin_authors/released.rs"]
mod released;
#[path = "plugin_authors/switches.rs"]
mod switches;
#[path = "fixtures/tour.rs"]
mod tour;
#[cfg(feature = "view")]
#[path = "plugin_authors/viewing.rs"]
mod viewing;
#[path = "fixtures/walk.rs"]
mod walk;

use std::collections::HashSet;
use std::path::Path;
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use ransack::{
    Controls, Goal, Keyed, Moves, Objective, Outcome, Problem, Search, Stats, Stop, from_fn,
};
use ransack_cli::{Plugin, clap};
use serde_json::{Value, json};

const PROGRAM: &str = "RANSACK_TEST_PROGRAM";

/// Pay an amount in coins; the fewer the better.
#[derive(clap::Args)]
struct Change {
    amount: u32,
    #[arg(long, value_delimiter = ',', default_value = "1,3,4")]
    coins: Vec<u32>,
}

impl Problem for Change {
    /// What is owed, and how many coins are spent.
    type State = (u32, u32);
    type Move = u32;

    fn start(&self) -> (u32, u32) {
        (self.amount, 0)
    }
    fn moves(&self, &(owed, _): &(u32, u32), out: &mut impl Moves<u32>) {
        out.extend(self.coins.iter().copied().filter(|&coin| coin <= owed));
    }
    fn apply(&self, &(owed, spent): &(u32, u32), coin: &u32) -> (u32, u32) {
        (owed - coin, spent + 1)
    }
    fn is_solution(&self, &(owed, _): &(u32, u32)) -> bool {
        owed == 0
    }
}

impl Keyed for Change {
    type Key = u32;

    fn key(&self, &(owed, _): &(u32, u32)) -> u32 {
        owed
    }
}

impl Objective for Change {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Minimize
    }
    fn score(&self, &(_, spent): &(u32, u32)) -> u32 {
        spent
    }
}

fn change() -> Plugin<Change, Change> {
    let validate = |change: Change| match change.coins.contains(&0) {
        true => Err("a coin must be worth something".into()),
        false => Ok(change),
    };
    Plugin::new("change", validate).best().shortest()
}

/// Its set-up needs every thread of the pool to be running.
fn threaded() -> ExitCode {
    let build = |change: Change| {
        let threads = ransack::rayon::broadcast(|_| ()).len() as u32;
        Ok(Change { amount: threads, ..change })
    };
    Plugin::new("threaded", build).main()
}

fn unordered() -> ExitCode {
    let build = |change: Change| {
        let coins = HashSet::<u32>::from_iter(change.coins);
        let moves = move |&owed: &u32| Vec::from_iter(coins.iter().copied().filter(|&c| c <= owed));
        Ok(from_fn(change.amount, moves, |owed, coin| owed - coin, |&owed| owed == 0))
    };
    Plugin::new("unordered", build).show(|_, _| "\x1b[2J".to_owned()).main()
}

fn filed() -> ExitCode {
    #[derive(clap::Args)]
    struct Bill {
        file: String,
    }
    let build = |Bill { file }| {
        Ok(Change { amount: std::fs::read_to_string(file)?.parse()?, coins: vec![1] })
    };
    Plugin::new("filed", build).input("file").main()
}

fn slow_labels() -> ExitCode {
    let slowly = |_: &Change, state: &(u32, u32)| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        format!("{state:?}")
    };
    change().labels(slowly, |_, coin| coin.to_string()).main()
}

fn extended() -> ExitCode {
    #[derive(clap::Args)]
    struct Ways {
        #[arg(long)]
        times: u64,
    }
    let amount = |change: &Change, (), _: Controls| {
        Ok(Outcome::new(Some(change.amount), Stop::Found, Stats::default()))
    };
    Plugin::new("extended", |change: Change| Ok(change))
        .command("ways", "Count the ways, several times", |change, Ways { times }, controls| {
            if times == 0 {
                return Err("not even once?".into());
            }
            let ways = Search::new(change).controls(controls).count();
            Ok(ways.map(|ways| (ways > 0).then_some(ways * times)))
        })
        .command("check", "Replaces an earlier command", amount)
        .command("best", "Outlasts a later command", amount)
        .command("merge", "Replaces a command of every program", amount)
        .best()
        .main()
}

/// A road map on which town 1 has a free loop, and the way of fewest roads to town 5 is dear.
fn trip() -> ExitCode {
    #[derive(clap::Args)]
    struct Trip {
        to: u8,
        #[arg(long, default_value = "0")]
        guess: u32,
    }
    const ROADS: [(u8, u8, u32); 7] =
        [(0, 1, 1), (1, 1, 0), (1, 2, 1), (2, 3, 1), (0, 3, 9), (3, 4, 2), (4, 5, 1)];
    let build = |Trip { to, guess }| {
        let roads = |&at: &u8| ROADS.iter().filter(move |it| it.0 == at).map(|it| (it.1, it.2));
        let trip = ransack::from_successors(0, roads, move |&at| at == to);
        Ok(trip.with_heuristic(move |&at| if at == to { 0 } else { guess }))
    };
    Plugin::new("trip", build)
        .show(|_, found| found.moves.iter().map(|(town, _)| town.to_string()).collect())
        .cheapest()
        .command("farthest", "Print the cost of the dearest town", |trip, (), controls| {
            let mut dearest = None;
            let search = Search::new(trip).controls(controls);
            Ok(search.for_each_cost([0], |_, cost| dearest = Some(cost)).map(|()| dearest))
        })
        .main()
}

/// Gives stdout and stderr together. As in a shell, `line` may begin with a `VARIABLE=value`.
#[track_caller]
fn run(dir: &Path, line: &str, status: i32) -> String {
    let mut words = line.split(' ').peekable();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.envs(words.next_if(|word| word.contains('=')).and_then(|word| word.split_once('=')));
    command.current_dir(dir).env(PROGRAM, words.next().unwrap());
    let output = command.args(words).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {output:?}");
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[track_caller]
fn ask(dir: &Path, line: &str, status: i32) -> Value {
    let printed = run(dir, &format!("{line} --json"), status);
    serde_json::from_str(printed.lines().next().unwrap()).unwrap()
}

fn best_and_shortest_print_their_measure_and_then_the_solution(dir: &Path) {
    assert_eq!(run(dir, "change best 6", 0), "2\n3 3\n");
    assert_eq!(run(dir, "change shortest 6", 0), "2\n3 3\n");
    let none = json!({"length": null, "solution": null, "complete": true});
    assert_eq!(ask(dir, "change shortest 5 --coins 2,4", 1), none);
    run(dir, "unordered best 6", 2);
}

fn cheapest_prints_the_cost_and_then_the_solution(dir: &Path) {
    assert_eq!(run(dir, "trip cheapest 5", 0), "6\n12345\n");
    assert_eq!(
        ask(dir, "trip cheapest 9", 1),
        json!({"cost": null, "bound": null, "solution": null, "nodes": 7, "complete": true})
    );
    assert_eq!(ask(dir, "trip cheapest 5 --node-limit 2", 3)["complete"], false);
    assert!(run(dir, "trip cheapest 5 --memory-limit 1", 3).contains("memory limit"));
    for method in ["a-star", "ida-star"] {
        assert_eq!(run(dir, &format!("trip cheapest 1 --method {method}"), 0), "1\n1\n");
        let within = ask(dir, &format!("trip cheapest 5 --depth-limit 3 --method {method}"), 3);
        let fields = ["cost", "solution", "complete"].map(|name| within[name].clone());
        assert_eq!(fields, [json!("12"), json!("345"), json!(false)]);
    }
    assert_eq!(run(dir, "trip farthest 5", 0), "6\n");
}

fn cheapest_takes_a_table_a_weight_or_a_limit_on_cost(dir: &Path) {
    for method in ["--method a-star", "--table 1KiB", "--method greedy"] {
        let run = |flags, status| run(dir, &format!("trip cheapest 5 {method} {flags}"), status);
        assert_eq!(run("--max-cost 6", 0), "6\n12345\n");
        assert!(run("--max-cost 5", 1).contains("no solution costs 5 or less"));
        assert!(run("--node-limit 2", 3).contains("no solution costs less than 1"));
        // The move that has been made costs 9.
        assert_eq!(run("--after 1 --max-cost 12", 0), "12\n345\n");
        assert!(run("--after 1 --max-cost 11 --json", 1).contains(r#""bound":"12""#));
        assert!(run("--after 1 --max-cost 8 --json", 1).contains(r#""bound":"9""#));
    }
    let quick = ask(dir, "trip cheapest 5 --guess 1 --method greedy", 3);
    assert_eq!((&quick["cost"], &quick["bound"]), (&json!("6"), &json!("4")));
    assert_eq!(ask(dir, "trip cheapest 5 --guess 1 --weight 2", 0)["bound"], "6");
    for (flags, cause) in [
        ("--weight 0.5", "1 or more"),
        ("--weight NaN", "1 or more"),
        ("--weight 2 --table 1MiB", "--weight is for"),
        ("--method a-star --table 1MiB", "--table is for"),
        ("--max-cost -1", "0 or more"),
        ("--max-cost 1.5", "u32"),
    ] {
        assert!(run(dir, &format!("trip cheapest 5 {flags}"), 2).contains(cause), "{flags}");
    }
}

fn after_counts_its_own_moves_in_every_measure(dir: &Path) {
    assert_eq!(run(dir, "trip cheapest 5 --after 1", 0), "12\n345\n");
    assert_eq!(run(dir, "change shortest 6 --after 0", 0), "3\n1 1 4\n");
    assert_eq!(run(dir, "change best 6 --after 2", 0), "3\n4 1 1\n");
    run(dir, "change best 6 --after 2 --split 1 --dir jobs", 0);
    run(dir, "change work jobs 0", 0);
    assert_eq!(run(dir, "change merge jobs", 0), "3\n4 1 1\n");
}

fn ida_star_names_a_star_on_a_cycle_of_no_cost(dir: &Path) {
    assert!(run(dir, "trip cheapest 5 --method ida-star", 3).contains("--method a-star"));
}

fn estimate_warns_of_a_cycle_that_the_keys_show(dir: &Path) {
    assert!(run(dir, "trip estimate 5 --probes 9", 0).contains("has a cycle"));
    assert!(!run(dir, "change estimate 99 --probes 9", 0).contains("has a cycle"));
}

fn cheapest_has_its_heuristic_checked(dir: &Path) {
    assert_eq!(ask(dir, "trip check 5", 0)["ok"], true);
    assert!(run(dir, "trip check 5 --guess 7", 1).contains("heuristic"));
}

fn best_resumes_from_a_checkpoint(dir: &Path) {
    assert_eq!(ask(dir, "change best 18 --checkpoint f --node-limit 500", 3)["complete"], false);
    let (solution, nodes) = ("3 3 4 4 4", &ask(dir, "change count 18", 0)["nodes"]);
    let proven =
        json!({"score": "5", "bound": "5", "solution": solution, "nodes": nodes, "complete": true});
    assert_eq!(ask(dir, "change best 18 --checkpoint f", 0), proven);
}

fn a_run_that_gets_no_further_says_that_its_limit_is_too_short(dir: &Path) {
    let resume = |limit| run(dir, &format!("change count 30 --checkpoint f {limit}"), 3);
    assert!(resume("--node-limit 500").contains("carry on"));
    assert!(resume("--node-limit 0").contains("too short"));
    assert!(resume("--node-limit 1").contains("carry on"));
}

fn distinct_visits_each_state_once(dir: &Path) {
    assert_eq!(run(dir, "change count 6", 0), "9\n");
    assert_eq!(run(dir, "change count 6 --distinct", 0), "1\n");
    assert_eq!(run(dir, "change solve 3 --all --distinct", 0), "1 1 1\n");
    assert_eq!(ask(dir, "change graph 6 --distinct", 0)["states"], 7);
    assert!(run(dir, "change count 6 --distinct --checkpoint f", 2).contains("--distinct"));
}

fn a_depth_limit_cuts_solve_and_count(dir: &Path) {
    assert_eq!(ask(dir, "change count 6 --depth-limit 3", 3)["count"], "4");
    assert_eq!(run(dir, "change solve 6 --depth-limit 2", 0), "3 3\n");
    assert!(run(dir, "change count 6 --depth-limit 3 --checkpoint f", 2).contains("--depth-limit"));
}

fn a_puzzle_may_use_the_pool_while_it_is_built(dir: &Path) {
    assert_eq!(run(dir, "threaded solve 0 --coins 1 --threads 3", 0), "1 1 1\n");
}

fn the_pool_holds_only_the_threads_that_could_start(_: &Path) {
    if !cfg!(target_os = "linux") {
        return;
    }
    // There is room for two of these stacks, and the signals' thread takes one.
    let script = "ulimit -v 2800000; RUST_MIN_STACK=1000000000 $0 solve 0 --coins 1 --threads 8";
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).arg(std::env::current_exe().unwrap()).env(PROGRAM, "threaded");
    let done = shell.output().unwrap();
    assert_eq!(done.stdout, b"1 1\n", "{done:?}");
}

fn a_program_can_state_its_version(dir: &Path) {
    assert_eq!(run(dir, "revised --version", 0), "change 2.0.1\n");
}

fn jobs_remember_the_puzzles_own_options(dir: &Path) {
    run(dir, "change count --coins 1,2 10 --split 2 --dir jobs", 0);
    run(dir, "change work jobs 0", 0);
    run(dir, "change work jobs 1", 0);
    assert_eq!(run(dir, "change merge jobs", 0), "89\n");
}

fn jobs_of_another_puzzle_or_revision_are_refused(dir: &Path) {
    run(dir, "change count 10 --split 2 --dir jobs", 0);
    assert!(run(dir, "unordered work jobs 0", 2).contains("`change`"));
    assert!(run(dir, "revised work jobs 0", 2).contains("revision 1"));
    assert!(run(dir, "revised merge jobs", 2).contains("revision 1"));
}

fn check_finds_a_hash_set_held_in_the_puzzle(dir: &Path) {
    let report = run(dir, "unordered check 9 --coins 1,2,3,4,5,6,7,8,9", 1);
    assert!(report.contains("HashSet"), "{report}");
    assert_eq!(ask(dir, "change check 9", 0)["ok"], true);
}

fn a_puzzle_that_cannot_be_built_is_bad_input(dir: &Path) {
    assert_eq!(run(dir, "change count 5 --coins 0", 2), "error: a coin must be worth something\n");
}

fn a_missing_input_is_named(dir: &Path) {
    assert!(run(dir, "filed count bill", 2).starts_with("error: cannot read bill: "));
    std::fs::write(dir.join("bill"), "x").unwrap();
    assert_eq!(run(dir, "filed count bill", 2), "error: invalid digit found in string\n");
}

fn control_characters_in_a_solution_are_escaped(dir: &Path) {
    assert_eq!(run(dir, "unordered solve 1", 0), "\\u{1b}[2J\n");
}

fn a_plug_ins_own_command_gets_its_flags_and_the_limits(dir: &Path) {
    assert_eq!(run(dir, "extended ways 6 --times 2", 0), "18\n");
    assert_eq!(ask(dir, "extended ways 6 --times 2", 0), json!({"result": 18, "complete": true}));
    assert_eq!(ask(dir, "extended ways 30 --times 1 --node-limit 9", 3)["complete"], false);
    assert_eq!(run(dir, "extended ways 1 --times 1 --coins 2", 1), "");
    assert_eq!(run(dir, "extended ways 6 --times 0", 2), "error: not even once?\n");
}

fn a_plug_ins_own_command_wins_over_the_layers(dir: &Path) {
    for command in ["check", "best", "merge"] {
        assert_eq!(run(dir, &format!("extended {command} 6"), 0), "6\n");
    }
}

fn the_time_limit_covers_the_printing_of_a_graph(dir: &Path) {
    assert_eq!(ask(dir, "change graph 14", 0)["states"], 1155);
    let graph = ask(dir, "slow_labels graph 14 --time-limit 200ms", 3);
    assert!(graph["states"].as_u64().unwrap() < 1155 && graph["complete"] == false);
}

macro_rules! trials {
    ($($test:path),* $(,)?) => {
        vec![$(Trial::test(stringify!($test), || {
            $test(tempfile::tempdir()?.path());
            Ok(())
        })),*]
    };
}

fn main() -> ExitCode {
    match std::env::var(PROGRAM).as_deref() {
        Ok("change") => return change().main(),
        Ok("revised") => return change().revision(2).version("2.0.1").main(),
        Ok("filed") => return filed(),
        Ok("threaded") => return threaded(),
        Ok("unordered") => return unordered(),
        Ok("in_place") => return in_place::main(),
        Ok("layered") => return counting::layered(),
        Ok("tosses") => return counting::tosses(),
        Ok("ring") => return counting::ring(),
        Ok("trip") => return trip(),
        Ok("tour") => return tour::main(),
        Ok("walk") => return walk::main(),
        Ok("extended") => return extended(),
        Ok("slow_labels") => return slow_labels(),
        #[cfg(feature = "view")]
        Ok("faulty") => return viewing::faulty(),
        #[cfg(feature = "view")]
        Ok("unlabelled") => return viewing::unlabelled(),
        Ok(other) => return optimising::program(other).expect("a known program"),
        Err(_) => {}
    }
    let trials = trials![
        optimising::best_gives_a_bound_by_either_method,
        optimising::a_score_to_beat_must_be_one,
        optimising::jobs_find_the_best_from_any_folder_until_their_input_changes,
        optimising::a_changed_input_is_refused_if_declared_and_else_warned_of,
        optimising::version_2_files_resume,
        counting::a_tally_is_the_same_by_every_method,
        counting::the_jobs_of_a_tally_or_a_count_have_the_multiplicities,
        counting::version_3_files_resume,
        counting::unique_answers_none_one_or_several,
        counting::layers_count_beyond_any_integer_type,
        counting::layers_refuse_files_and_distinct,
        counting::a_cycle_ends_layers_with_advice,
        in_place::commands_search_in_place_and_print_the_same,
        in_place::shuffle_finds_one_solution_or_proves_none,
        switches::version_1_checkpoints_resume_whatever_the_variable_said,
        switches::a_new_checkpoint_is_refused_with_the_switch_the_other_way,
        switches::version_1_jobs_open_and_run_as_recorded_with_a_warning,
        switches::new_jobs_run_as_they_were_split,
        best_and_shortest_print_their_measure_and_then_the_solution,
        cheapest_prints_the_cost_and_then_the_solution,
        cheapest_takes_a_table_a_weight_or_a_limit_on_cost,
        ida_star_names_a_star_on_a_cycle_of_no_cost,
        after_counts_its_own_moves_in_every_measure,
        estimate_warns_of_a_cycle_that_the_keys_show,
        cheapest_has_its_heuristic_checked,
        best_resumes_from_a_checkpoint,
        a_run_that_gets_no_further_says_that_its_limit_is_too_short,
        distinct_visits_each_state_once,
        a_depth_limit_cuts_solve_and_count,
        a_puzzle_may_use_the_pool_while_it_is_built,
        the_pool_holds_only_the_threads_that_could_start,
        a_program_can_state_its_version,
        jobs_remember_the_puzzles_own_options,
        jobs_of_another_puzzle_or_revision_are_refused,
        check_finds_a_hash_set_held_in_the_puzzle,
        a_puzzle_that_cannot_be_built_is_bad_input,
        a_missing_input_is_named,
        control_characters_in_a_solution_are_escaped,
        released::a_released_plug_in_keeps_arguments_named_like_later_flags,
        released::a_released_plug_in_resumes_its_version_1_checkpoints,
        released::a_released_plug_in_works_its_version_1_jobs,
        a_plug_ins_own_command_gets_its_flags_and_the_limits,
        a_plug_ins_own_command_wins_over_the_layers,
        the_time_limit_covers_the_printing_of_a_graph,
    ];
    #[cfg(feature = "view")]
    let trials = Vec::from_iter(trials.into_iter().chain(trials![
        viewing::the_server_answers_only_to_its_own_page,
        viewing::each_search_goes_on_from_the_node,
        viewing::sizes_are_exact_or_say_that_they_are_not,
        viewing::steps_come_in_move_order_and_skip_repeats,
        viewing::a_panic_spoils_only_its_own_node,
        viewing::a_search_stops_at_its_limit_or_when_it_is_no_longer_wanted,
        viewing::searches_hold_up_no_move_and_give_their_best_when_stopped,
        viewing::a_repeat_is_of_a_state_on_the_path,
        viewing::a_state_without_a_label_is_indented_if_it_is_long,
    ]));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
