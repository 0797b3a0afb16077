//! `cheapest`, and the other commands on a puzzle whose moves have costs.

use std::{path::Path, process::ExitCode};

use ransack::Search;
use ransack_cli::{Plugin, clap};
use serde_json::json;

use crate::{ask, run};

/// A road map on which town 1 has a free loop, and the way of fewest roads to town 5 is dear.
pub fn trip() -> ExitCode {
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

pub fn cheapest_prints_the_cost_and_then_the_solution(dir: &Path) {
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

pub fn cheapest_takes_a_table_a_weight_or_a_limit_on_cost(dir: &Path) {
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

pub fn after_counts_its_own_moves_in_every_measure(dir: &Path) {
    assert_eq!(run(dir, "trip cheapest 5 --after 1", 0), "12\n345\n");
    assert_eq!(run(dir, "change shortest 6 --after 0", 0), "3\n1 1 4\n");
    assert_eq!(run(dir, "change best 6 --after 2", 0), "3\n4 1 1\n");
    run(dir, "change best 6 --after 2 --split 1 --dir jobs", 0);
    run(dir, "change work jobs 0", 0);
    assert_eq!(run(dir, "change merge jobs", 0), "3\n4 1 1\n");
}

pub fn ida_star_names_a_star_on_a_cycle_of_no_cost(dir: &Path) {
    assert!(run(dir, "trip cheapest 5 --method ida-star", 3).contains("--method a-star"));
}

pub fn estimate_warns_of_a_cycle_that_the_keys_show(dir: &Path) {
    assert!(run(dir, "trip estimate 5 --probes 9", 0).contains("has a cycle"));
    assert!(!run(dir, "change estimate 99 --probes 9", 0).contains("has a cycle"));
}

pub fn cheapest_has_its_heuristic_checked(dir: &Path) {
    assert_eq!(ask(dir, "trip check 5", 0)["ok"], true);
    assert!(run(dir, "trip check 5 --guess 7", 1).contains("heuristic"));
}
