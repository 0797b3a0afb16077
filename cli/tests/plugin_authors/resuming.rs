//! Checkpoints and jobs.

use std::path::Path;

use serde_json::json;

use crate::{ask, run};

pub fn best_resumes_from_a_checkpoint(dir: &Path) {
    assert_eq!(ask(dir, "change best 18 --checkpoint f --node-limit 500", 3)["complete"], false);
    let (solution, nodes) = ("3 3 4 4 4", &ask(dir, "change count 18", 0)["nodes"]);
    let proven =
        json!({"score": "5", "bound": "5", "solution": solution, "nodes": nodes, "complete": true});
    assert_eq!(ask(dir, "change best 18 --checkpoint f", 0), proven);
}

pub fn a_run_that_gets_no_further_says_that_its_limit_is_too_short(dir: &Path) {
    let resume = |limit| run(dir, &format!("change count 30 --checkpoint f {limit}"), 3);
    assert!(resume("--node-limit 500").contains("carry on"));
    assert!(resume("--node-limit 0").contains("too short"));
    assert!(resume("--node-limit 1").contains("carry on"));
}

pub fn jobs_remember_the_puzzles_own_options(dir: &Path) {
    run(dir, "change count --coins 1,2 10 --split 2 --dir jobs", 0);
    run(dir, "change work jobs 0", 0);
    run(dir, "change work jobs 1", 0);
    assert_eq!(run(dir, "change merge jobs", 0), "89\n");
}

pub fn jobs_of_another_puzzle_or_revision_are_refused(dir: &Path) {
    run(dir, "change count 10 --split 2 --dir jobs", 0);
    assert!(run(dir, "unordered work jobs 0", 2).contains("`change`"));
    assert!(run(dir, "revised work jobs 0", 2).contains("revision 1"));
    assert!(run(dir, "revised merge jobs", 2).contains("revision 1"));
}
