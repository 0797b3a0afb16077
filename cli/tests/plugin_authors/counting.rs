//! Plug-ins that count by layers, and that tally.

use std::path::Path;
use std::process::ExitCode;

use ransack::{Keyed, Moves, Problem, Tallied, from_fn};
use ransack_cli::{CountMethod, Plugin, clap};
use serde_json::json;

use crate::{ask, change, fixtures, run};

pub fn layered() -> ExitCode {
    change().layers(CountMethod::Layers).main()
}

pub fn ring() -> ExitCode {
    let clock = |()| Ok(from_fn(0, |_: &u8| [1, 5], |hour, by| (hour + by) % 12, |&it| it == 0));
    Plugin::new("ring", clock).layers(CountMethod::Tree).main()
}

/// Toss a coin. The first toss is always heads, and stands for both. Fixtures pin its moves.
#[derive(clap::Args)]
struct Tosses {
    count: u8,
}

impl Problem for Tosses {
    /// How many tosses were made, and how many differed from the one before.
    type State = (u8, u8);
    type Move = bool;

    fn start(&self) -> (u8, u8) {
        (1, 0)
    }
    fn moves(&self, &(made, _): &(u8, u8), out: &mut impl Moves<bool>) {
        out.extend([false, true].into_iter().filter(|_| made < self.count));
    }
    fn apply(&self, &(made, changes): &(u8, u8), &differs: &bool) -> (u8, u8) {
        (made + 1, changes + u8::from(differs))
    }
    fn is_solution(&self, &(made, _): &(u8, u8)) -> bool {
        made == self.count
    }
    fn multiplicity(&self, _: &(u8, u8)) -> u64 {
        2
    }
}

impl Keyed for Tosses {
    type Key = (u8, u8);

    fn key(&self, &state: &(u8, u8)) -> (u8, u8) {
        state
    }
}

impl Tallied for Tosses {
    type Bucket = u8;

    fn bucket(&self, &(_, changes): &(u8, u8)) -> u8 {
        changes
    }
}

pub fn tosses() -> ExitCode {
    Plugin::new("tosses", |tosses: Tosses| Ok(tosses))
        .tally()
        .layers(CountMethod::Tree)
        .shortest()
        .main()
}

pub fn a_tally_is_the_same_by_every_method(dir: &Path) {
    for flags in ["", " --method layers", " --checkpoint f", " --checkpoint f --node-limit 0"] {
        assert_eq!(run(dir, &format!("tosses tally 4{flags}"), 0), "0\t2\n1\t6\n2\t6\n3\t2\n");
    }
    assert_eq!(run(dir, "tosses tally 3 --distinct", 0), "0\t2\n1\t2\n2\t2\n");
    let rows = json!([{"bucket": "0", "count": "2"}, {"bucket": "1", "count": "2"}]);
    assert_eq!(
        ask(dir, "tosses tally 2", 0),
        json!({"tally": rows, "count": "4", "nodes": 2, "complete": true})
    );
    assert_eq!(
        ask(dir, "tosses tally 100 --method layers", 0)["count"],
        (1_u128 << 100).to_string()
    );
    assert_eq!(ask(dir, "tosses estimate 9 --probes 2", 0)["solutions"], 512.0);
    assert!(run(dir, "tosses count 4 --checkpoint f", 2).contains("belongs to the tally"));
    run(dir, "change tally 4", 2);
    assert!(run(dir, "tosses check 4", 0).contains("buckets"));
}

pub fn the_jobs_of_a_tally_or_a_count_have_the_multiplicities(dir: &Path) {
    for command in ["tally", "count"] {
        run(dir, &format!("tosses {command} 9 --split 1 --dir {command}"), 0);
        assert_eq!(ask(dir, &format!("tosses merge {command}"), 3)["missing"], json!([0]));
        assert_eq!(ask(dir, &format!("tosses work {command} 0"), 0)["count"], "512");
        assert_eq!(
            ask(dir, &format!("tosses merge {command}"), 0),
            ask(dir, &format!("tosses {command} 9"), 0)
        );
    }
}

pub fn version_3_files_resume(_: &Path) {
    let dir = fixtures::copy_of("v3-tosses");
    for command in ["tally", "count"] {
        let resume = format!("tosses {command} 12 --checkpoint {command}.json");
        assert_eq!(ask(dir.path(), &format!("{resume} --node-limit 0"), 3)["count"], "1002");
        assert_eq!(
            ask(dir.path(), &resume, 0),
            ask(dir.path(), &format!("tosses {command} 12"), 0)
        );
    }
    let dir = fixtures::copy_of("v3-tosses-jobs");
    assert_eq!(ask(dir.path(), "tosses merge .", 3)["missing"], json!([1, 2]));
    (1..3).for_each(|job| drop(run(dir.path(), &format!("tosses work . {job}"), 0)));
    assert_eq!(ask(dir.path(), "tosses merge .", 0), ask(dir.path(), "tosses tally 12", 0));
}

pub fn unique_answers_none_one_or_several(dir: &Path) {
    let answer =
        |arguments, status| ask(dir, &format!("change solve --unique {arguments}"), status);
    assert_eq!(
        answer("1 --coins 2", 1),
        json!({"solutions": [], "answer": "none", "complete": true})
    );
    assert_eq!(answer("2", 0), json!({"solutions": ["1 1"], "answer": "one", "complete": true}));
    assert_eq!(
        answer("4", 1),
        json!({"solutions": ["1 1 1 1", "1 3"], "answer": "several", "complete": true})
    );
    assert_eq!(answer("4 --node-limit 4 --threads 1", 3)["answer"], json!(null));
}

pub fn layers_count_beyond_any_integer_type(dir: &Path) {
    let fibonacci_201 = "453973694165307953197296969697410619233826";
    assert_eq!(ask(dir, "layered count 200 --coins 1,2", 0)["count"], fibonacci_201);
    assert_eq!(run(dir, "layered count 12", 0), run(dir, "layered count 12 --method tree", 0));
    assert!(run(dir, "layered count 200 --memory-limit 1", 3).contains("memory limit"));
    run(dir, "change count 12 --method layers", 2);
}

pub fn layers_refuse_files_and_distinct(dir: &Path) {
    for flags in ["--checkpoint f", "--split 2 --dir jobs"] {
        assert!(run(dir, &format!("layered count 6 {flags}"), 2).contains("--method tree"));
        run(dir, &format!("layered count 6 --method tree {flags}"), 0);
    }
    assert_eq!(run(dir, "layered count 6 --distinct", 0), "1\n");
    assert!(run(dir, "layered count 6 --distinct --method layers", 2).contains("--distinct"));
}

pub fn a_cycle_ends_layers_with_advice(dir: &Path) {
    assert!(run(dir, "ring count --method layers", 3).contains("--depth-limit"));
    let within = |method| ask(dir, &format!("ring count --depth-limit 12 --method {method}"), 3);
    assert_eq!(within("layers")["count"], within("tree")["count"]);
}
