//! What the standard commands print, and the flags that narrow their search.

use std::{collections::HashSet, path::Path, process::ExitCode};

use ransack::from_fn;
use ransack_cli::Plugin;
use serde_json::json;

use crate::{Change, ask, change, run};

pub fn unordered() -> ExitCode {
    let build = |change: Change| {
        let coins = HashSet::<u32>::from_iter(change.coins);
        let moves = move |&owed: &u32| Vec::from_iter(coins.iter().copied().filter(|&c| c <= owed));
        Ok(from_fn(change.amount, moves, |owed, coin| owed - coin, |&owed| owed == 0))
    };
    Plugin::new("unordered", build).show(|_, _| "\x1b[2J".to_owned()).main()
}

pub fn slow_labels() -> ExitCode {
    let slowly = |_: &Change, state: &(u32, u32)| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        format!("{state:?}")
    };
    change().labels(slowly, |_, coin| coin.to_string()).main()
}

pub fn best_and_shortest_print_their_measure_and_then_the_solution(dir: &Path) {
    assert_eq!(run(dir, "change best 6", 0), "2\n3 3\n");
    assert_eq!(run(dir, "change shortest 6", 0), "2\n3 3\n");
    let none = json!({"length": null, "solution": null, "complete": true});
    assert_eq!(ask(dir, "change shortest 5 --coins 2,4", 1), none);
    run(dir, "unordered best 6", 2);
}

pub fn distinct_visits_each_state_once(dir: &Path) {
    assert_eq!(run(dir, "change count 6", 0), "9\n");
    assert_eq!(run(dir, "change count 6 --distinct", 0), "1\n");
    assert_eq!(run(dir, "change solve 3 --all --distinct", 0), "1 1 1\n");
    assert_eq!(ask(dir, "change graph 6 --distinct", 0)["states"], 7);
    assert!(run(dir, "change count 6 --distinct --checkpoint f", 2).contains("--distinct"));
}

pub fn a_depth_limit_cuts_solve_and_count(dir: &Path) {
    assert_eq!(ask(dir, "change count 6 --depth-limit 3", 3)["count"], "4");
    assert_eq!(run(dir, "change solve 6 --depth-limit 2", 0), "3 3\n");
    assert!(run(dir, "change count 6 --depth-limit 3 --checkpoint f", 2).contains("--depth-limit"));
}

pub fn check_finds_a_hash_set_held_in_the_puzzle(dir: &Path) {
    let report = run(dir, "unordered check 9 --coins 1,2,3,4,5,6,7,8,9", 1);
    assert!(report.contains("HashSet"), "{report}");
    assert_eq!(ask(dir, "change check 9", 0)["ok"], true);
}

pub fn control_characters_in_a_solution_are_escaped(dir: &Path) {
    assert_eq!(run(dir, "unordered solve 1", 0), "\\u{1b}[2J\n");
}

pub fn the_time_limit_covers_the_printing_of_a_graph(dir: &Path) {
    assert_eq!(ask(dir, "change graph 14", 0)["states"], 1155);
    let graph = ask(dir, "slow_labels graph 14 --time-limit 200ms", 3);
    assert!(graph["states"].as_u64().unwrap() < 1155 && graph["complete"] == false);
}
