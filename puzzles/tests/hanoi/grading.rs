use std::io::{self, BufReader};

use proptest::prelude::*;
use ransack::Controls;
use ransack_puzzles::hanoi::{Hanoi, Illegal, Move, ReadError, Replay, Rule};

use crate::{seeded, tower};

fn two_disks(text: &[u8]) -> Result<Replay, ReadError> {
    // A one-byte buffer splits every line end and every character.
    Hanoi::classic(2).unwrap().replay(BufReader::with_capacity(1, text))
}

#[test]
fn moves_are_read_as_people_write_them() {
    for text in [
        "1 -> 2\n1 -> 3\n2 -> 3\n",
        "\u{feff}3\r\n1 2\r\n1 3\r\n2 3",
        "1 ➞ 2\r\r1➞3\r2 → 3\r",
        "\n  A B \na\tc\nB -> C\n\n",
        "1 - > 2\n1,3\n2=>3\n",
    ] {
        let replay = two_disks(text.as_bytes()).unwrap();
        assert_eq!((replay.solved, replay.moves), (true, 3), "{text:?}");
    }
}

#[test]
fn the_first_illegal_move_is_named_with_its_line_and_reason() {
    for (mv, reason) in [
        ("1 2", Illegal::OntoSmaller { disk: 2, onto: 1 }),
        ("3 1", Illegal::EmptyPeg(3)),
        ("2 2", Illegal::SamePeg),
        ("1 D", Illegal::NoSuchPeg(4)),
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
    for line in ["13", "1 2 3", "3 <- 1", "-1 2", "1.5", "move it", "1 ->"] {
        let result = two_disks(format!("1 2\n{line}\n").as_bytes());
        assert!(matches!(result, Err(ReadError::NotAMove { line: 2, .. })), "{line}: {result:?}");
    }
    assert!(matches!(two_disks(b"\xff\xfe1\0"), Err(ReadError::NotUtf8 { line: 1 })));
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

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_text_gives_a_verdict_or_an_error(text in "([0-4A-Da-d][ >➞-]{0,3}[0-4A-D]\n|.|\r){0,8}") {
        match two_disks(text.as_bytes()) {
            Ok(replay) => prop_assert!(!replay.solved || replay.moves >= 3),
            Err(error) => prop_assert!(error.to_string().starts_with("line ")),
        }
    }
}
