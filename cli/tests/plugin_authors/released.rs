//! A plug-in as it was written against the first release, with the files that it wrote.

use std::path::Path;

use serde_json::json;

use crate::{ask, fixtures, run};

const WALK: &str = "6 --seed 5 --port east";

pub fn a_released_plug_in_keeps_arguments_named_like_later_flags(dir: &Path) {
    assert_eq!(run(dir, &format!("walk best {WALK}"), 0), "13\n3 4 2 4 2 0\n");
    assert_eq!(run(dir, "walk solve 3 --port east", 0), "0 1 0\n");
    assert_eq!(run(dir, "walk solve 3 --port west", 0), "1 0 1\n");
    // clap checks a command as it builds it, and completions build them all.
    assert!(run(dir, "walk completions bash", 0).contains("--port"));
    for command in ["count", "estimate", "graph", "check"] {
        run(dir, &format!("walk {command} 3 --seed 5 --port east"), 0);
    }
}

pub fn a_released_plug_in_resumes_its_version_1_checkpoints(_: &Path) {
    let dir = fixtures::copy_of("v1-walk");
    let best = format!("walk best {WALK} --checkpoint best.json");
    let incumbent = ask(dir.path(), &format!("{best} --node-limit 0"), 3);
    assert_eq!([&incumbent["score"], &incumbent["solution"]], ["25", "0 4 2 4 2 0"]);
    assert_eq!(run(dir.path(), &best, 0), "13\n3 4 2 4 2 0\n");

    let count = format!("walk count {WALK} --checkpoint count.json");
    assert_eq!(ask(dir.path(), &format!("{count} --node-limit 0"), 3)["count"], "2399");
    assert_eq!(run(dir.path(), &count, 0), "15625\n");
    run(dir.path(), "walk count 6 --seed 6 --port east --checkpoint count.json", 2);
}

pub fn a_released_plug_in_works_its_version_1_jobs(_: &Path) {
    let dir = fixtures::copy_of("v1-walk-jobs");
    assert_eq!(ask(dir.path(), "walk merge .", 3)["missing"], json!([1, 2]));
    run(dir.path(), "walk work . 1", 0);
    run(dir.path(), "walk work . 2", 0);
    let merged = ask(dir.path(), "walk merge .", 0);
    assert_eq!((&merged["count"], &merged["nodes"]), (&json!("15625"), &json!(19_530)));
}
