//! Programs such as a plug-in's author would write. This target is both the programs and
//! their tests: it runs itself again, with a variable that names the program to be.

#[path = "plugin_authors/change.rs"]
mod change;
#[path = "plugin_authors/cheapest.rs"]
mod cheapest;
#[path = "plugin_authors/counting.rs"]
mod counting;
mod fixtures;
#[path = "plugin_authors/in_place.rs"]
mod in_place;
#[path = "plugin_authors/optimising.rs"]
mod optimising;
#[path = "plugin_authors/own_commands.rs"]
mod own_commands;
#[path = "fixtures/pack.rs"]
mod pack;
#[path = "plugin_authors/released.rs"]
mod released;
#[path = "plugin_authors/resuming.rs"]
mod resuming;
#[path = "plugin_authors/searching.rs"]
mod searching;
#[path = "plugin_authors/set_up.rs"]
mod set_up;
#[path = "plugin_authors/switches.rs"]
mod switches;
#[path = "fixtures/tour.rs"]
mod tour;
#[cfg(feature = "view")]
#[path = "plugin_authors/viewing.rs"]
mod viewing;
#[path = "fixtures/walk.rs"]
mod walk;

use std::path::Path;
use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use serde_json::Value;

use change::{Change, change};

const PROGRAM: &str = "RANSACK_TEST_PROGRAM";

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
        Ok("filed") => return set_up::filed(),
        Ok("threaded") => return set_up::threaded(),
        Ok("unordered") => return searching::unordered(),
        Ok("in_place") => return in_place::main(),
        Ok("layered") => return counting::layered(),
        Ok("tosses") => return counting::tosses(),
        Ok("ring") => return counting::ring(),
        Ok("trip") => return cheapest::trip(),
        Ok("tour") => return tour::main(),
        Ok("walk") => return walk::main(),
        Ok("extended") => return own_commands::extended(),
        Ok("slow_labels") => return searching::slow_labels(),
        #[cfg(feature = "view")]
        Ok("faulty") => return viewing::faulty(),
        #[cfg(feature = "view")]
        Ok("unlabelled") => return viewing::unlabelled(),
        Ok(other) => return optimising::program(other).expect("a known program"),
        Err(_) => {}
    }
    let trials = trials![
        cheapest::cheapest_prints_the_cost_and_then_the_solution,
        cheapest::cheapest_takes_a_table_a_weight_or_a_limit_on_cost,
        cheapest::ida_star_names_a_star_on_a_cycle_of_no_cost,
        cheapest::after_counts_its_own_moves_in_every_measure,
        cheapest::estimate_warns_of_a_cycle_that_the_keys_show,
        cheapest::cheapest_has_its_heuristic_checked,
        counting::a_tally_is_the_same_by_every_method,
        counting::the_jobs_of_a_tally_or_a_count_have_the_multiplicities,
        counting::version_3_files_resume,
        counting::unique_answers_none_one_or_several,
        counting::layers_count_beyond_any_integer_type,
        counting::layers_refuse_files_and_distinct,
        counting::a_cycle_ends_layers_with_advice,
        in_place::commands_search_in_place_and_print_the_same,
        in_place::shuffle_finds_one_solution_or_proves_none,
        optimising::best_gives_a_bound_by_either_method,
        optimising::a_score_to_beat_must_be_one,
        optimising::jobs_find_the_best_from_any_folder_until_their_input_changes,
        optimising::a_changed_input_is_refused_if_declared_and_else_warned_of,
        optimising::version_2_files_resume,
        own_commands::a_plug_ins_own_command_gets_its_flags_and_the_limits,
        own_commands::a_plug_ins_own_command_wins_over_the_layers,
        released::a_released_plug_in_keeps_arguments_named_like_later_flags,
        released::a_released_plug_in_resumes_its_version_1_checkpoints,
        released::a_released_plug_in_works_its_version_1_jobs,
        resuming::best_resumes_from_a_checkpoint,
        resuming::a_run_that_gets_no_further_says_that_its_limit_is_too_short,
        resuming::jobs_remember_the_puzzles_own_options,
        resuming::jobs_of_another_puzzle_or_revision_are_refused,
        searching::best_and_shortest_print_their_measure_and_then_the_solution,
        searching::distinct_visits_each_state_once,
        searching::a_depth_limit_cuts_solve_and_count,
        searching::check_finds_a_hash_set_held_in_the_puzzle,
        searching::control_characters_in_a_solution_are_escaped,
        searching::the_time_limit_covers_the_printing_of_a_graph,
        set_up::a_puzzle_may_use_the_pool_while_it_is_built,
        set_up::the_pool_holds_only_the_threads_that_could_start,
        set_up::a_program_can_state_its_version,
        set_up::a_puzzle_that_cannot_be_built_is_bad_input,
        set_up::a_missing_input_is_named,
        switches::version_1_checkpoints_resume_whatever_the_variable_said,
        switches::a_new_checkpoint_is_refused_with_the_switch_the_other_way,
        switches::version_1_jobs_open_and_run_as_recorded_with_a_warning,
        switches::new_jobs_run_as_they_were_split,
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
