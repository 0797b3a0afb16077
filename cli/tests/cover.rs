//! `ransack cover`.

#![cfg(feature = "bundled")]

mod fixtures;

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use fixtures::copy_of;
use serde_json::{Value, json};
use tempfile::TempDir;

const SMALL: &str = "a b c | x\na b x:1\nc x:1\nc x:2\na\nb c\n";

fn ransack(command: &str) -> Command {
    let mut ransack = cargo_bin_cmd!("ransack");
    ransack.args(command.split(' '));
    ransack
}

/// What `ransack cover COMMAND -` prints to stdout and to stderr.
fn piped(command: &str, input: impl Into<Vec<u8>>, status: i32) -> (String, String) {
    let done = ransack(&format!("cover {command} -")).write_stdin(input).assert().code(status);
    let text = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
    (text(&done.get_output().stdout), text(&done.get_output().stderr))
}

fn ask(folder: &TempDir, command: &str, status: i32) -> Value {
    let done = ransack(command).arg("--json").current_dir(folder).assert().code(status);
    serde_json::from_slice(&done.get_output().stdout).unwrap()
}

#[test]
fn a_solution_is_its_options_numbers_from_1_in_ascending_order() {
    assert_eq!(piped("solve", "a b\na\na\nb\n", 0), ("1 3\n".into(), String::new()));
    let all = piped("solve --all --json", SMALL, 0).0;
    assert_eq!(all.trim(), r#"{"solutions":[[1,2],[4,5]],"complete":true}"#);
}

#[test]
fn other_encodings_give_the_same_problem() {
    let text = "\u{feff}é ü\r\né\r\nü\r\nü é\r\n";
    let utf_16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(piped("solve --all", utf_16, 0), ("1 2\n3\n".into(), String::new()));
    let (graph, notes) = piped("graph --encoding windows-1251", b"\xea\n\xea\n", 0);
    assert!(graph.contains("cover к") && notes.is_empty(), "{graph}{notes}");
}

#[test]
fn a_malformed_file_is_refused_with_its_name_and_line() {
    let (printed, message) = piped("count", "a b\n\na zebra\n", 2);
    assert!(
        printed.is_empty() && message.contains("stdin: line 3: the item \"zebra\""),
        "{message}"
    );
}

#[test]
fn likely_slips_get_a_note() {
    let (solution, notes) = piped("solve", "a | x\nx\nx:1\na\n", 0);
    assert_eq!(solution, "3\n");
    assert!(notes.contains("option 1 and 1 more have no primary item"), "{notes}");
    let notes = piped("solve", "a b\na\n", 1).1;
    assert!(notes.contains("too few options have the item \"b\""), "{notes}");
}

#[test]
fn check_reads_stdin_once_and_notes_once() {
    let (report, notes) = piped("check", format!("{SMALL}x\n"), 0);
    assert!(report.contains("undo, keys"), "{report}");
    assert_eq!(notes.matches("option 6 has no primary item").count(), 1, "{notes}");
}

#[test]
fn states_are_labelled_with_their_item_and_moves_with_their_option() {
    let graph = piped("graph", "a b c\na \t b\na c\nb c\nc\n", 0).0;
    for label in ["cover a", "a b", "cannot cover b", r"all covered\n(solution)"] {
        assert!(graph.contains(&format!("label=\"{label}\"")), "{label}: {graph}");
    }
}

/// These pin the move order, with and without bounds and colours.
#[test]
fn version_2_checkpoints_resume_to_the_totals() {
    let folder = copy_of("v2-cover");
    for (name, saved, count, nodes) in
        [("langford", "12", "52", 606), ("shifts", "49", "770", 1183)]
    {
        let resume = format!("cover count {name}.txt --checkpoint {name}.json");
        assert_eq!(ask(&folder, &format!("{resume} --node-limit 0"), 3)["count"], saved);
        let finished = ask(&folder, &resume, 0);
        assert_eq!((&finished["count"], &finished["nodes"]), (&json!(count), &json!(nodes)));
    }
    let first = ask(&folder, "cover solve shifts.txt --limit 3", 0);
    let wanted = json!([
        [4, 8, 11, 16, 19, 23, 27, 32],
        [3, 6, 13, 16, 19, 23, 27, 32],
        [3, 6, 9, 13, 16, 19, 23, 27, 32]
    ]);
    assert_eq!(first["solutions"], wanted);
}

#[test]
fn jobs_add_up_and_refuse_a_changed_file() {
    let folder = copy_of("v2-cover");
    let run = |command: &str| ransack(command).current_dir(&folder).assert();
    run("cover count shifts.txt --split 3 --dir jobs").success();
    for job in 0..3 {
        run(&format!("work jobs {job}")).success();
    }
    assert_eq!(ask(&folder, "merge jobs", 0)["count"], "770");
    std::fs::write(folder.path().join("shifts.txt"), SMALL).unwrap();
    run("cover count shifts.txt --checkpoint shifts.json").code(2);
}
