use std::io::{self, BufReader, Read};

use proptest::prelude::*;
use ransack::Controls;
use ransack_puzzles::hanoi::{Hanoi, Illegal, Move, MoveReader, Notation, ReadError, Replay, Rule};
use ransack_puzzles::input::TextReader;

use crate::{seeded, tower};

/// Gives a byte at a time, which splits every line end and every character.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

fn read_with(reader: MoveReader, text: &[u8]) -> Result<Replay, ReadError> {
    reader.replay(&Hanoi::classic(2).unwrap(), &mut TextReader::new(Trickle(text), None))
}

fn two_disks(text: &[u8]) -> Result<Replay, ReadError> {
    read_with(MoveReader::new(), text)
}

fn extracted(text: &str) -> Result<Replay, ReadError> {
    read_with(MoveReader::new().extract(true), text.as_bytes())
}

fn assert_solves(text: &str, replay: Result<Replay, ReadError>) {
    assert!(matches!(replay, Ok(Replay { solved: true, moves: 3, .. })), "{text:?}: {replay:?}");
}

/// The solution in lines of `form`. `$n` is a move's number and `$d` its disk. Its pegs are `$f`
/// and `$t` from 1, `$z` and `$y` from 0, and `$F` and `$T` by their `names`.
fn written(form: &str, names: [&str; 3]) -> String {
    let moves = [(1, 1, 1, 2), (2, 2, 1, 3), (3, 1, 2, 3)].map(|(n, disk, from, to)| {
        let numbers =
            [("$n", n), ("$d", disk), ("$f", from), ("$t", to), ("$z", from - 1), ("$y", to - 1)];
        let line = form.replace("$F", names[from - 1]).replace("$T", names[to - 1]) + "\n";
        numbers.iter().fold(line, |line, (slot, number)| line.replace(slot, &number.to_string()))
    });
    moves.concat()
}

const LETTERS: [&str; 3] = ["A", "B", "C"];

#[test]
fn a_move_may_be_written_in_many_ways() {
    for form in [
        "$f $t",
        "$f - > $t",
        "$f=>$t",
        "$F ➞ $T",
        "$F-->$T",
        "$F$T",
        "$z $y",
        "($f, $t)",
        "[$d, $z, $y],",
        "$d $F $T",
        "$n. $F -> $T",
        "($n) $F to $T",
        "#$n $F-$T",
        "- $f -> $t",
        "Step $n: $f -> $t",
        "Move $n: disk $d from $F to $T",
        "$n Move disk $d from $F to $T",
        "$d[$f -> $t]",
        "Move disk $d from rod $F to rod $T.",
        "Move disk #$d from peg #$f to peg #$t",
        "Move a disk from $F to $T",
        "Move 1 disk from $F to $T",
        "Move $d from $F to $T",
        "$d th Disk moved from $F to $T",
        "moved from$fto$t",
        "Move disk $d to $T from $F",
        "Move disk $d from source $F to destination $T",
        "Move top disk from stone $F to stone $T",
        "Take disk $d off peg $F and put it on peg $T",
        "Move disk $d from $F to $T using B",
        "$n. **Move disk $d** from `$F` → `$T`",
        "Move disk $F to $T",
        "D$d: T$f -> T$t",
        "First, move disk $d from $F to $T",
        "$f $t  # a comment",
        "$f;$t;;",
        "$f.0,$t.0",
        "[$d.0, $z.00, $y]",
        "$n.$z -> $y",
        r#""$F \u2192 $T""#,
        "# a comment\n// another\n$f $t",
        "$f -> $t (disk $d)",
        r#"{"to_peg": $t, "fromPeg": $f, "disk": $d, "step": $n}"#,
    ] {
        let text = written(form, LETTERS);
        assert_solves(&text, two_disks(text.as_bytes()));
    }
}

#[test]
fn pegs_may_have_many_names() {
    for names in [
        ["a", "b", "c"],
        ["X", "Y", "Z"],
        ["L", "M", "R"],
        ["S", "A", "D"],
        ["Source", "Helper", "Target"],
        ["left tower", "middle tower", "right tower"],
        ["the first peg", "the second peg", "the third peg"],
    ] {
        for form in ["Move disk $d from $F to $T", "$F -> $T"] {
            let text = written(form, names);
            assert_solves(&text, two_disks(text.as_bytes()));
        }
    }
}

#[test]
fn a_list_may_be_laid_out_in_many_ways() {
    for text in [
        "\u{feff}3\r\n1 2\r\n1 3\r\n2 3",
        "1 2\r\r1 3\r2 3\r3\r",
        "Total steps required are : 3.\n1 2\n1 3\n2 3\n---\nSolved 2 disks in 3 moves!\n",
        "A->B, A->C, B->C",
        "1 2; 1 3; 2 3",
        "(1,2) (1,3)\n(2,3)",
        "[[1,2],[1,3],[2,3]]",
        "[A->B, A->C, B->C]",
        "[('A', 'B'), ('A', 'C'), ('B', 'C')]",
        r#"["A to B", "A to C", "B to C"]"#,
        "moves = [ # all [3]\n  [1, 0, 1],  # first\n  [2, 0, 2],\n  [1, 1, 2],\n];\n",
        r#"{"moves":[[1,2],[1,3],[2,3]],"proven":true,"complete":true}"#,
        "{\n \"disks\": 2,\n \"moves\": [\n  [\n 1,\n 2\n ],\n [1, 3], {\"from\": 2,\n \"to\": 3}]\n}\n",
        "sep=;\n\"To\";\"Note\";\"From\"\n2;\"a;b\";1\n;;\n3;;1\n3;;2\n",
        "move_id,from_peg,to_peg,peg0,peg1,peg2\n1,0,1,2,1,\n2,0,2,,1,2\n3,1,2,,,2 1\n",
        "| Step | Disk | Source | Target |\n|--|--|--|--|\n| 1 | 1 | A | B |\n| 2 | 2 | A | C |\n| 3 | 1 | B | C |",
        "Disk  From Peg  To Peg\n1  A  B\n2  A  C\n1  B  C",
        "```json\n{\"moves\": [[1, 2], [1, 3], [2, 3]]}\n```\n",
        "```text\n1 2\n1 3\n2 3\n```",
        r#"["A \u2192 B", "A\t\"C\"", {"move": {"from": "\u0042", "to": "C"}}]"#,
        "note,from,to\n\"small\n3,1\n\"\"one\"\"\",1,2\nno #a,1,3\n\"a,b\",2,\"3\"",
        "from,to\n1.0,2.0\n1.0,3.0\n2.0,3.0\n",
        "# 2 disks\n# from A to C\nA B\nA C\nB C",
        "n,from,to\n1,1,2\n#REF!,1,3\n# a note, with, commas\n3,2,3",
        "# from,to\n1,2\n1,3\n2,3",
        "disk 0: A -> B\ndisk 1: A -> C\ndisk 0: B -> C",
    ] {
        assert_solves(text, two_disks(text.as_bytes()));
    }
}

#[test]
fn a_list_on_one_line_may_be_of_any_length() {
    let puzzle = Hanoi::classic(15).unwrap();
    let (mut text, mut list) = (puzzle.formula().unwrap().text(Notation::Json), b"[".to_vec());
    while let Some(block) = text.next_block() {
        list.extend(block);
    }
    list.push(b']');
    assert!(puzzle.replay(&list[..]).unwrap().solved);
}

#[test]
fn a_disk_that_is_named_must_be_the_one_that_moves() {
    for text in ["Move disk 2 from A to B", "2 1 2", "[[2, 0, 1]]", "disk,from,to\n2,A,B"] {
        let reason = two_disks(text.as_bytes()).unwrap().mistake.unwrap().reason;
        assert_eq!(reason, Illegal::WrongDisk { named: 2, top: 1 }, "{text}");
    }
}

#[test]
fn pegs_count_from_zero_if_the_first_move_or_the_caller_says_so() {
    let replay = two_disks(b"0 1\n2 0").unwrap();
    assert_eq!(replay.mistake.unwrap().reason, Illegal::EmptyPeg(3));
    assert_eq!(replay.mistake_as_written().unwrap().reason, Illegal::EmptyPeg(2));
    let first = |from_zero, text| read_with(MoveReader::new().pegs_from_zero(from_zero), text);
    assert_eq!(first(false, b"0 1").unwrap().mistake.unwrap().reason, Illegal::NoSuchPeg(0));
    assert_eq!(first(true, b"1 2").unwrap().mistake.unwrap().reason, Illegal::EmptyPeg(2));
}

#[test]
fn the_last_list_in_free_text_is_the_one_graded() {
    for (text, line) in [
        ("Try [[1,3]].\nNo: moves = [[1,2],[1,3],[2,3]]. It ends as [[], [], [2, 1]].", 2),
        ("[[1,2],[1,3],[2,3]]\nFrom [[2,1],[],[]], with [1, 2] first:\n```\n1 3\n```", 1),
        ("<think>[[1,3]]</think>\n```\n1 3\n```\n```csv\nfrom,to\n1,2\n1,3\n2,3\n```\nDone.", 6),
        ("```\nA B\nA C\nB C\n```\n```python\ndef hanoi(n, source, target):\n  pass\n```", 2),
        ("[[1,2],[1,3],[2,3]]\npegs = [[i for i in range(n, 0, -1)], [], []]", 1),
        ("Hanoi\nEnter the number of disks: A -> B\nA -> C\nB -> C\nPress any key", 2),
    ] {
        assert_solves(text, extracted(text));
        assert_eq!(extracted(text).unwrap().extracted_at, Some(line), "{text}");
    }
    assert!(matches!(extracted("I cannot do that."), Err(ReadError::NoList)));
}

#[test]
fn a_wrong_final_answer_does_not_pass_for_the_draft_before_it() {
    for answer in [
        "[[1,0,-1],[2,0,2],[1,1,2]]",
        "[[1,0,300]]",
        "[[1,0,1,9],[2,0,2,9]]",
        "[[1,0,1.5]]",
        "[[null],[2,0,2],[1,1,2]]",
        "[..., [1,1,2]]",
        r#"[{"from": 0, "to": -1}]"#,
        r#"["1 -> -1"]"#,
        "[[1,0,1],[2,0,2],[1,1,2]],[1,2,0]]",
        "**Final answer:** []",
        "Final answer: 1 -> -1",
        "Final answer: disk 1 moves from A to C",
        "## Final Answer\n1 -> 3\n1 -> 2",
        "<answer>\n```\n1 3\n```\n</answer>",
    ] {
        let replay = extracted(&format!("Draft: [[1,0,1],[2,0,2],[1,1,2]]\n{answer}\n"));
        assert!(!replay.as_ref().is_ok_and(|it| it.solved), "{answer}: {replay:?}");
    }
    let replay = extracted("```\n1 2\n1 3\n2 3\n```\nNo:\n```\n1 -1\n```");
    assert!(matches!(replay, Err(ReadError::NotAMove { line: 8, .. })));
    let two_lists = two_disks(br#"{"draft": [[1,2],[1,3],[2,3]], "final": [[1,3],[1,2]]}"#);
    assert!(matches!(two_lists, Err(ReadError::NotAMove { .. })));
}

#[test]
fn a_final_position_or_a_count_of_moves_is_not_taken_for_the_list() {
    for answer in ["[[], [], [2, 1]]", "3 moves, from A to C", "It takes **3 steps** from A to C."]
    {
        let text = format!("moves = [[1,0,1],[2,0,2],[1,1,2]]\nFinal answer: {answer}\n");
        assert_solves(answer, extracted(&text));
    }
}

#[test]
fn a_garbled_move_at_either_end_of_a_bare_list_is_not_dropped() {
    for (form, garbled) in [
        ("$f -> $t", "3 -> -1"),
        ("$f -> $t", "3 -> ?"),
        ("$f $t", "3 1 2 4"),
        ("Move disk $d from $F to $T", "Move disk 1 from C to the floor"),
    ] {
        let moves = written(form, LETTERS);
        assert_solves(form, extracted(&format!("Hanoi, 2024-01\n{moves}Disk 1 is on top.")));
        for text in [format!("{moves}{garbled}"), format!("{garbled}\n{moves}")] {
            assert!(matches!(extracted(&text), Err(ReadError::NotAMove { .. })), "{text}");
        }
    }
}

#[test]
fn in_free_text_each_move_may_be_followed_by_its_position() {
    for before in [": ", " → `", " (state: ", "\n   New state: "] {
        let moves = [
            ("[1, 0, 1]", "[2], [1], []"),
            ("2. 0 -> 2", "[], [1], [2]"),
            ("Move disk 1 from peg 1 to peg 2", "[], [], [2, 1]"),
        ];
        let text = moves.map(|(mv, stacks)| format!("{mv}{before}[{stacks}]\n")).concat();
        assert_solves(&text, extracted(&text));
    }
}

#[test]
fn a_stray_quote_swallows_no_rows() {
    for text in ["from,to,note\n1,2,\"a\n3,1,\n1,3,\"b", "from, note, to\n1, \"x,3\", 2"] {
        assert!(
            matches!(two_disks(text.as_bytes()), Err(ReadError::NotAMove { line: 2, .. })),
            "{text}"
        );
    }
}

#[test]
fn nothing_within_an_extracted_list_is_skipped() {
    for text in [
        "[[1,2],[1,3],[2,3]]\n[[1,2],\n...,\n[2,3]]",
        "```\n1 2\nand so on\n```",
        "Hi\n1 2\nthen\n2 3",
    ] {
        assert!(matches!(extracted(text), Err(ReadError::NotAMove { line: 3, .. })), "{text}");
    }
    assert!(matches!(extracted("So:\n[[1,2],\n[1,"), Err(ReadError::Unclosed { line: 2 })));
}

#[test]
fn the_first_illegal_move_is_named_with_its_line_and_reason() {
    for (mv, reason) in [
        ("1 2", Illegal::OntoSmaller { disk: 2, onto: 1 }),
        ("3 1", Illegal::EmptyPeg(3)),
        ("2 2", Illegal::SamePeg),
        ("1 D", Illegal::NoSuchPeg(4)),
        ("D  1", Illegal::NoSuchPeg(4)),
        ("0 1", Illegal::NoSuchPeg(0)),
        ("1 200", Illegal::NoSuchPeg(200)),
    ] {
        let replay = two_disks(format!("3\r\n1 2\r\n\r\n{mv}\r\nnever read").as_bytes()).unwrap();
        let mistake = replay.mistake.unwrap();
        assert_eq!((mistake.line, mistake.reason, replay.moves), (4, reason, 1));
    }
    let replay = tower(1, 3, Rule::Row).replay(&b"1 3"[..]).unwrap();
    assert_eq!(replay.mistake.unwrap().reason, Illegal::Forbidden(Move::new(1, 3)));
}

#[test]
fn an_illegal_move_after_the_goal_spoils_the_solution() {
    assert!(!two_disks(b"1 2\n1 3\n2 3\n1 2\n").unwrap().solved);
}

#[test]
fn what_is_not_a_move_is_an_error_and_never_a_guess() {
    for line in [
        "13",
        "3 <- 1",
        "-1 2",
        "1.5",
        "move it",
        "1 ->",
        "1 2 3 1",
        "1 -> 2 -> 3",
        "Peg 1: [2]",
        "Peg 1: 2 1",
        "[2, 1] [] [3]",
        "Move 2 disks from A to C",
        "Do not move disk 2 from A to C",
        "Move disk 2 to C",
        "P Q",
        "Disk 2 moves across",
        "# 1 3 is next",
        "from,to",
        "#N/A 3",
        "3\n1 3",
        "[[1,3] x]",
        "[[1,3]] or so",
    ] {
        let result = two_disks(format!("1 2\n{line}\n").as_bytes());
        assert!(matches!(result, Err(ReadError::NotAMove { line: 2, .. })), "{line}: {result:?}");
    }
    for text in ["disk,from,to\n,1,2\n2,1,3", "disk,from,to\n1,,\n2,1,3", "\n1,1,2,4\n1,3"] {
        assert!(
            matches!(two_disks(text.as_bytes()), Err(ReadError::NotAMove { line: 2, .. })),
            "{text}"
        );
    }
    assert!(matches!(two_disks(b"1 \xa1\xfa 2"), Err(ReadError::NotUtf8 { line: 1 })));
}

#[test]
fn an_endless_line_is_refused() {
    let result = Hanoi::classic(2).unwrap().replay(BufReader::new(io::repeat(b' ')));
    assert!(matches!(result, Err(ReadError::LineTooLong { line: 1 })));
}

#[test]
fn a_conjecture_can_refute_but_never_confirm() {
    let (puzzle, brief) = (tower(64, 5, Rule::Classic), Controls::new().node_limit(100));
    assert_eq!(puzzle.is_fewest(1536, brief.clone()).value, Some(false));
    assert_eq!(puzzle.is_fewest(1535, brief).value, None);
    assert_eq!(tower(5, 5, Rule::Classic).is_fewest(11, Controls::new()).value, Some(true));
}

const SCRAPS: &str = r#"([0-4A-Da-d][ >➞,-]{0,3}[0-4A-D]\n?|\[[0-2],[0-2]\]|[\[\[\]{}"',#:\n\r]|from|to|disk|```|\PC){0,12}"#;

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_a_verdict_or_an_error(text in SCRAPS, extract: bool) {
        let reader = MoveReader::new().extract(extract);
        let whole = reader.replay(&Hanoi::classic(2).unwrap(), &mut TextReader::new(text.as_bytes(), None));
        match read_with(reader, text.as_bytes()) {
            Ok(replay) => {
                prop_assert!(!replay.solved || replay.moves >= 3);
                prop_assert_eq!(replay.mistake_as_written().is_some(), replay.mistake.is_some());
                prop_assert_eq!(whole.ok(), Some(replay));
            }
            Err(ReadError::NoList) => prop_assert!(extract),
            Err(error) => prop_assert!(error.to_string().starts_with("line ") && whole.is_err()),
        }
    }
}
