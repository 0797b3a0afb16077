//! Files that a release wrote must resume for ever. Never regenerate a fixture: add a new version's.

#![cfg(feature = "bundled")]

mod fixtures;

use assert_cmd::cargo::cargo_bin_cmd;
use fixtures::copy_of;
use serde_json::{Value, json};
use tempfile::TempDir;

fn ask(folder: &TempDir, command: &str, status: i32) -> Value {
    let mut ransack = cargo_bin_cmd!("ransack");
    let done =
        ransack.current_dir(folder).args(command.split(' ')).arg("--json").assert().code(status);
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

#[test]
fn version_1_checkpoints_resume_to_the_published_totals() {
    let folder = copy_of("v1-checkpoints");
    for (command, saved_nodes, count, nodes) in [
        ("queens count 10 --checkpoint queens.json", 20_000, "724", 35_538),
        ("boggle paths 3x3 --checkpoint paths.json", 4000, "10305", 10_305),
    ] {
        assert_eq!(ask(&folder, &format!("{command} --node-limit 0"), 3)["nodes"], saved_nodes);
        let finished = ask(&folder, command, 0);
        assert_eq!((&finished["count"], &finished["nodes"]), (&json!(count), &json!(nodes)));
    }
}

#[test]
fn a_version_1_job_folder_with_a_finished_a_begun_and_a_fresh_job_merges() {
    let folder = copy_of("v1-jobs");
    assert_eq!(ask(&folder, "merge .", 3)["missing"], json!([1, 2]));
    for job in 0..3 {
        ask(&folder, &format!("work . {job}"), 0);
    }
    let merged = ask(&folder, "merge .", 0);
    assert_eq!((&merged["count"], &merged["nodes"]), (&json!("724"), &json!(35_538)));
}

#[test]
fn version_2_proofs_resume_to_the_same_boards() {
    let folder = copy_of("v2-boggle");
    let proof = "boggle best 2x3 --dict words.txt --prove";
    for (flags, file) in [("", "best.json"), (" --at-least 13", "at-least.json")] {
        let resume = format!("{proof}{flags} --checkpoint {file}");
        assert!(ask(&folder, &format!("{resume} --node-limit 0"), 3)["score"].is_u64());
        let (resumed, whole) =
            (ask(&folder, &resume, 0), ask(&folder, &format!("{proof}{flags}"), 0));
        for field in ["board", "score", "boards", "proven"] {
            assert_eq!(resumed[field], whole[field], "{file}: {field}");
        }
    }
    std::fs::write(folder.path().join("words.txt"), "other\n").unwrap();
    let mut ransack = cargo_bin_cmd!("ransack");
    ransack.current_dir(&folder).args(proof.split(' ')).args(["--checkpoint", "best.json"]);
    ransack.assert().code(2);
}

#[test]
fn version_2_jobs_for_every_board_of_a_score_merge() {
    let folder = copy_of("v2-boggle-jobs");
    assert_eq!(ask(&folder, "merge .", 3)["missing"], json!([1, 2]));
    for job in 0..3 {
        ask(&folder, &format!("work . {job}"), 0);
    }
    let whole = ask(&folder, "boggle best 1x3 --prove --at-least 2", 0);
    assert_eq!(ask(&folder, "merge .", 0)["boards"], whole["boards"]);
}

#[test]
fn a_version_3_search_for_the_first_solution_resumes() {
    let (folder, solve) = (copy_of("v3-queens"), "queens solve 16");
    let resume = format!("{solve} --checkpoint first.json");
    ask(&folder, &format!("{resume} --node-limit 0"), 3);
    // From the start it would take 10,052 nodes.
    assert_eq!(
        ask(&folder, &format!("{resume} --node-limit 2000 --threads 1"), 0),
        ask(&folder, solve, 0)
    );
    let mut ransack = cargo_bin_cmd!("ransack");
    ransack.current_dir(&folder).args(resume.split(' ')).arg("--all").assert().code(2);
}
