//! `ransack boggle`, run as a user runs it.
#![cfg(feature = "bundled")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const PRETTY: &str = "urlpm/xpret/giaet/xtnzy/xoqrs";
const WORDS: &str = "at\nact\ncat\ncats\nit's\nscat\n";

struct Done {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Done {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// Runs `ransack boggle` in a folder that holds the list `words`.
fn boggle(args: &str, stdin: impl AsRef<[u8]>) -> Done {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("words"), WORDS).unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_ransack"));
    command.current_dir(&folder).arg("boggle").args(args.split(' ')).write_stdin(stdin.as_ref());
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    let status = output.status.code().unwrap();
    Done { status, stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[test]
fn solve_lists_words_with_their_scores_and_a_total() {
    let done = boggle("solve ca ts --dict words", "");
    assert_eq!(done.stdout, "act\t1\ncat\t1\ncats\t1\nscat\t1\n4 words, 4 points\n");
    assert!(done.stderr.contains("skipped 1 entry"));
}

#[test]
fn solve_gives_paths_in_json() {
    let answer = boggle("solve --dict words --json --min-length 2", "c,a,t/").json();
    let words = json!([
        {"word": "at", "score": 0, "path": [[0, 1], [0, 2]]},
        {"word": "cat", "score": 1, "path": [[0, 0], [0, 1], [0, 2]]},
    ]);
    assert_eq!(answer, json!({"rows": 1, "cols": 3, "score": 1, "complete": true, "words": words}));
}

#[test]
fn flags_change_the_rules() {
    for (flags, total) in [
        ("--rules big", "2 words, 2 points"),
        ("--orthogonal", "1 word, 1 point"),
        ("--through 1,1", "2 words, 2 points"),
    ] {
        let done = boggle(&format!("solve ca/ts --dict words {flags}"), "");
        assert_eq!(done.stdout.lines().last(), Some(total), "{flags}");
    }
}

#[test]
fn a_limit_marks_the_result_as_partial() {
    for command in ["solve", "find plaster", "score"] {
        let done = boggle(&format!("{command} --node-limit 3 --json"), "pers/latg/sine/ters");
        assert_eq!((done.status, &done.json()["complete"]), (3, &json!(false)), "{command}");
    }
}

#[test]
fn find_gives_every_start_and_fails_if_a_word_is_absent() {
    let done = boggle(&format!("find PRETTY repeat --board {PRETTY} --json"), "");
    let results = &done.json()["results"];
    assert_eq!((done.status, &results[0]["starts"]), (1, &json!([[0, 3], [1, 1]])));
    assert_eq!((&results[1]["found"], &results[1]["needs_reuse"]), (&json!(false), &json!(true)));
}

#[test]
fn find_says_when_only_reuse_is_missing() {
    assert!(boggle("find repeat", PRETTY).stdout.contains("--reuse"));
    assert_eq!(boggle("find zebra", PRETTY).stdout, "zebra: not found\n");
    assert_eq!(boggle("find repeat --reuse", PRETTY).status, 0);
}

#[test]
fn a_stopped_find_keeps_its_verdict_and_leaves_reuse_open() {
    let done = boggle("find aba --board ab/cd --node-limit 0 --json", "");
    let result = &done.json()["results"][0];
    assert_eq!(
        (done.status, &result["found"], &result["complete"]),
        (3, &json!(false), &json!(false))
    );
}

#[test]
fn a_qu_read_as_two_cells_is_mentioned() {
    assert!(boggle("find it --board quit", "").stderr.contains("two cells"));
    assert_eq!(boggle("find it --board quite", "").stderr, "");
}

#[test]
fn a_doubtful_reading_is_kept_and_the_other_is_named() {
    for (args, stdin, advice) in [
        ("score", &b"CATS\nXXXX\nXXXX\nXXXX\n"[..], "--blocks"),
        ("solve", b"CA\nTX\n\nSX\nXX\n", "--blocks"),
        ("solve", b"Q U I/X X D", "--plain-q"),
        ("solve", b"[['q','a'],['b','u']]", "--plain-q"),
        ("solve", b"quid", "--plain-q"),
        ("score", b"qa/ub\nqa/ub", "--plain-q"),
        ("solve", b"c\x9c/ur", "--encoding"),
        ("score", b"c\x9c/ur\nc\x9c/ur", "--encoding"),
        ("solve", "cä/ts".as_bytes(), "has the letter ä\n"),
        ("score --dict words", b"ca/tx\nca/zx", "has the letter x, z\n"),
    ] {
        let done = boggle(args, stdin);
        assert_eq!((done.status, done.stderr.matches(advice).count()), (0, 1), "{}", done.stderr);
    }
    for (args, stdin) in
        [("solve", "Qu A/U B"), ("solve --plain-q", "qa/ub"), ("score", "abcdefghi\nabcdefghi")]
    {
        assert_eq!(boggle(args, stdin).stderr, "", "{stdin}");
    }
}

#[test]
fn score_reads_blocks_of_lines() {
    let done = boggle("score --blocks --dict words", "\nCA\r\nTS\r\n \r\n\r\nca\nt%\n\nc a\nt x");
    assert_eq!((done.status, done.stdout.as_str()), (2, "CA/TS\t4\nc a/t x\t2\n"));
    assert!(done.stderr.contains("line 7"), "{}", done.stderr);
    // Enough that some read ends within a block.
    let wide = format!("ca{0}\nts{0}\n\n", " ".repeat(997)).repeat(300);
    assert_eq!(boggle("score --blocks --dict words", wide).stdout, "ca/ts\t4\n".repeat(300));
}

#[test]
fn an_encoding_applies_to_input_and_not_to_arguments() {
    assert_eq!(boggle("find кот --encoding windows-1251", b"\xea\xee/\xf2\xf1").status, 0);
}

#[test]
fn score_goes_on_after_a_bad_line() {
    let done = boggle("score --dict words", "\u{feff}CA/TS\r\n\r\nca/t\r\nxx/xx");
    assert_eq!((done.status, done.stdout.as_str()), (2, "CA/TS\t4\nxx/xx\t0\n"));
    assert!(done.stderr.contains("line 3"));
}

#[test]
fn score_gives_each_of_many_lines_its_own_score_and_stops_at_the_right_one() {
    let input = "ca/ts\nca/t\nxx/xx\n\nca/tx\n".repeat(400);
    let done = boggle("score --dict words --threads 1", &input);
    assert_eq!(done.stdout, "ca/ts\t4\nxx/xx\t0\nca/tx\t2\n".repeat(400));
    assert_eq!(done.stderr.matches("error").count(), 400);

    let stopped = boggle("score --dict words --threads 1 --node-limit 14", &input);
    assert_eq!(stopped.stdout, "ca/ts\t4\nxx/xx\t0\n");
    assert!(stopped.stderr.contains("stopped at line 5") && !stopped.stderr.contains("line 7"));
}

#[test]
fn score_says_nothing_of_the_lines_after_a_time_limit() {
    let (slow, doubtful) = (["??????"; 6].join("/"), "qa/ué\nca/t\n");
    assert_eq!(boggle("score", doubtful).stderr.lines().count(), 3);
    let input = format!("{slow}\n{}", doubtful.repeat(100));
    let done = boggle("score --threads 1 --time-limit 200ms", input);
    assert!(done.stderr.contains("stopped at line 1"), "{}", done.stderr);
    for note in ["Qu tile", "é", "error"] {
        assert!(!done.stderr.contains(note), "{}", done.stderr);
    }
}

#[test]
fn solve_writes_every_word_of_a_large_board_in_json() {
    let rolled = boggle("roll --dice new --seed 1 --count 1500", "").stdout;
    let letters = rolled.replace(|c: char| !c.is_alphabetic() || c == 'q', "");
    let board = &letters[..150 * 150];
    let (json, lines) = (boggle("solve --json", board).json(), boggle("solve", board).stdout);
    let words = json["words"].as_array().unwrap().iter().map(|it| it["word"].as_str().unwrap());
    assert!(words.len() > 20_000);
    assert!(words.eq(lines.lines().filter_map(|line| Some(line.split_once('\t')?.0))));
}

#[test]
fn score_reads_utf_16_and_writes_json() {
    let input: Vec<u8> =
        "\u{feff}\nca/ts\nää/ää".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let boards = json!([{"line": 2, "board": "ca/ts", "score": 4}, {"line": 3, "board": "ää/ää", "score": 0}]);
    let answer = boggle("score --dict words --json", input).json();
    assert_eq!(answer, json!({"boards": boards, "complete": true}));
}

#[test]
fn score_keeps_input_order_and_agrees_with_solve() {
    let boards = boggle("roll --dice super --seed 5 --count 60", "").stdout;
    let scores = boggle("score --threads 3", &boards).stdout;
    let lines: Vec<_> = scores.lines().map(|line| line.split_once('\t').unwrap()).collect();
    assert!(lines.iter().map(|line| line.0).eq(boards.lines()));
    assert_eq!(boggle("solve --json", lines[0].0).json()["score"].to_string(), lines[0].1);
}

#[test]
fn score_answers_a_line_before_its_input_ends() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ransack"));
    command.args(["boggle", "score"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"xx/xx\n").unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert_eq!(line, "xx/xx\t0\n");
    assert!(child.wait().unwrap().success());
}

#[test]
fn roll_names_a_seed_that_repeats_its_boards() {
    let first = boggle("roll --count 2 --json", "").json();
    let seed = first["seed"].as_str().unwrap();
    assert_eq!(boggle(&format!("roll --count 2 --json --seed {seed}"), "").json(), first);
}

#[test]
fn algospot_allows_reuse_and_has_no_qu_tile() {
    let done = boggle("algospot", "1\nQRXXX\nXXXXX\nXXXXX\nXXXXX\nXXXXX\n3\nQRQ\nQUR\nQQ\n");
    assert_eq!((done.status, done.stdout.as_str()), (0, "QRQ YES\nQUR NO\nQQ NO\n"));
}

#[test]
fn bad_input_is_named() {
    for (args, stdin, cause) in [
        ("solve abcdef", "", "--size"),
        ("solve abcdef --size 0x6", "", "1 to 4096"),
        ("solve board.txt", "", "--file"),
        ("solve --file absent", "", "absent"),
        ("solve", "ab\n\ncd\ne\u{1b}", r"line 4: row 3 has '\u{1b}'"),
        ("solve ab/cd --through 2,0", "", "off the board"),
        ("solve ab/cd --dict absent", "", "absent"),
        ("find it's --board ab/cd", "", "not a letter"),
        ("find ab --board ab/cd --svg absent/path.svg", "", "cannot write absent"),
        ("algospot", "1\nAAAAA\nAAAAA\nAAAA\nAAAAA\nAAAAA\n0", "line 4"),
        ("algospot", "2\nAAAAA\nAAAAA\nAAAAA\nAAAAA\nAAAAA\n0", "ends before"),
    ] {
        let done = boggle(args, stdin);
        assert!(done.status == 2 && done.stderr.contains(cause), "{args}: {}", done.stderr);
    }
}

#[test]
fn best_climbs_proves_and_lists() {
    let climbed = boggle("best 2x2 --dict words --json", "").json();
    assert_eq!((&climbed["score"], &climbed["proven"]), (&json!(4), &json!(false)));
    assert_eq!(climbed["complete"], true);

    let words = boggle("best 1x4 --dict words --prove --maximize words --min-length 2 --json", "");
    let proven = words.json();
    assert_eq!((&proven["score"], &proven["proven"]), (&json!(3), &json!(true)));

    let listed = boggle("best 2x2 --dict words --prove --at-least 4", "").stdout;
    let mut listed = Vec::from_iter(listed.lines());
    listed.sort_unstable();
    assert_eq!(listed, ["ac/st\t4", "ac/ts\t4", "as/tc\t4"]);

    let none = boggle("best 2x2 --dict words --prove --at-least 5", "");
    assert_eq!((none.status, none.stdout.as_str()), (1, ""));
    let stopped = boggle("best 2x2 --dict words --prove --node-limit 2 --json", "");
    assert_eq!((stopped.status, &stopped.json()["proven"]), (3, &json!(false)));
}

#[test]
fn best_and_roll_name_what_they_refuse() {
    for (args, named) in [
        ("best 7x7 --dict words", "36 cells"),
        ("best 5x5 --dict words --prove", "16 cells"),
        ("best 2x2 --dict words --prove --reuse", "each cell once"),
        ("best 2x2 --at-least 3", "--prove"),
        ("best 2x2 --checkpoint saved", "--prove"),
        ("best 2x2 --split 2 --dir jobs", "--prove"),
        ("roll --words 9..3", "400..450"),
        ("roll --dict words", "--words"),
    ] {
        let done = boggle(args, "");
        assert!(done.status == 2 && done.stderr.contains(named), "{args}: {}", done.stderr);
    }
}

#[test]
fn roll_keeps_only_boards_with_the_words_wanted() {
    let rolled = boggle("roll --seed 1 --count 3 --words 4.. --dict words", "").stdout;
    let scores = boggle("score --dict words", &rolled).stdout;
    assert_eq!(scores.lines().filter(|line| line.ends_with("\t4")).count(), 3);
    assert_eq!(boggle("roll --words 5..9 --dict words --node-limit 100", "").status, 3);
}

#[test]
fn roll_gives_up_at_once_on_more_words_than_the_list_has() {
    let done = boggle("roll --words 5.. --dict words --json", "");
    assert!(done.status == 3 && done.stderr.contains("cannot spell that many"), "{}", done.stderr);
    assert!(done.stdout.contains(r#""boards":[]"#), "{}", done.stdout);
}

#[test]
fn other_scores_serve_solve_score_and_best() {
    for (flags, total) in [
        ("--points 3=100,4=4000000000", 8_000_000_200_u64),
        ("--points 2=7 --min-length 2 --max-length 3", 21),
        ("--letter-values scrabble,I=9,C=4", 26),
        ("--letter-values a=1,c=4,s=2,t=1 --points 4=10", 48),
    ] {
        let ask =
            |command| boggle(&format!("{command} --dict words --json {flags}"), "cats").json();
        assert_eq!(ask("solve")["score"], total, "{flags}");
        assert_eq!(ask("score")["boards"][0]["score"], total, "{flags}");
        assert_eq!(ask("best 2x2 --prove")["score"], total, "{flags}");
    }
}

#[test]
fn words_are_sorted_by_score_or_length_and_then_by_word() {
    let sorted = |order| {
        let done = boggle(&format!("solve cats --dict words --points 3=9,4=1 --sort {order}"), "");
        Vec::from_iter(done.stdout.lines().filter_map(|it| Some(it.split_once('\t')?.0))).join(" ")
    };
    assert_eq!([sorted("score"), sorted("length")], ["act cat cats scat", "cats scat act cat"]);
}

#[test]
fn solve_and_find_give_the_best_path() {
    let flags = "--letter-values scrabble --bonus 1,1=3w --bonus 0,0=2L --max-length 3 --json";
    let cat = &boggle(&format!("solve ca/tt --dict words {flags}"), "").json()["words"][1];
    assert_eq!(*cat, json!({"word": "cat", "score": 24, "path": [[0, 0], [0, 1], [1, 1]]}));
    let found = boggle("find cat --letter-values scrabble --bonus 1,1=3w", "ca/tt").stdout;
    assert_eq!(found, "cat: found for 15 points at [0,0] [0,1] [1,1]\n");
}

#[test]
fn faulty_scores_are_named() {
    let (many, triples) = ("a".repeat(20), (0..20).map(|col| format!(" --bonus 0,{col}=3w")));
    let too_much =
        format!("find {many} --board {many}/ --letter-values a=1{}", String::from_iter(triples));
    for (args, cause) in [
        ("solve --points three=1", "three"),
        ("solve --points 3=1,3=2", "twice"),
        ("solve --points 3=5000000000", "4000000000"),
        ("solve --letter-values qu=10", "one letter"),
        ("solve --letter-values a=1,c=4,t=1", "s has no value"),
        ("score --letter-values a=1,c=4,t=1", "line 1: the letter s has no value"),
        ("best 2x2 --dict words --letter-values a=1,c=4,t=1", "s, which has no value"),
        ("best 2x2 --maximize words --points 3=1", "--maximize"),
        ("solve --bonus 0,0=2w", "--letter-values"),
        ("solve --letter-values scrabble --bonus 0,0=4w", "3w"),
        ("solve --letter-values scrabble --bonus 2,0=2w", "2,0 is off the board"),
        ("solve --letter-values scrabble --bonus 0,0=2w --bonus 0,0=3l", "more than one"),
        ("solve --max-length 2", "minimum"),
        (&too_much, "limit"),
    ] {
        let done = boggle(args, "ca/ts");
        assert!(done.status == 2 && done.stderr.contains(cause), "{args}: {}", done.stderr);
    }
}

#[test]
fn a_checkpoint_is_refused_under_other_scores() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("words"), WORDS).unwrap();
    let status = |flags: &str| {
        let args = format!("boggle best 2x2 --dict words --prove --checkpoint saved {flags}");
        let mut command = Command::new(env!("CARGO_BIN_EXE_ransack"));
        command.current_dir(&folder).args(args.split_whitespace()).output().unwrap().status.code()
    };
    assert_eq!(status("--points 3=5 --node-limit 2"), Some(3));
    for other in
        ["", "--points 3=6", "--points 3=5 --max-length 3", "--points 3=5 --letter-values scrabble"]
    {
        assert_eq!(status(other), Some(2), "{other}");
    }
    assert_eq!(status("--points 3=5"), Some(0));
}

#[test]
fn only_a_doubtful_encoding_is_blamed_for_a_list_without_words() {
    let folder = tempfile::tempdir().unwrap();
    for (list, cause) in
        [(&b"word=cat,f=100\n"[..], "begins \"word=cat"), (b"\x82\xa0\n", "--encoding")]
    {
        std::fs::write(folder.path().join("list"), list).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_ransack"));
        command.current_dir(&folder).args(["boggle", "solve", "cats", "--dict", "list"]);
        let message = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(message.contains(cause), "{message}");
        assert_eq!(message.contains("--encoding"), cause == "--encoding");
    }
}
