use std::time::Duration;

use itertools::Itertools;
use ransack::Controls;
use ransack_puzzles::hanoi::{Error, Hanoi, Move, Notation, Plan, Rule, Rules, Towers};

use crate::{between, tower};

fn text(plan: &Plan, notation: Notation) -> String {
    let (mut blocks, mut text) = (plan.text(notation), String::new());
    while let Some(block) = blocks.next_block() {
        assert_eq!(block.len() % notation.width(), 0, "a block holds whole moves");
        text += str::from_utf8(block).unwrap();
    }
    text
}

#[test]
fn copied_blocks_spell_the_same_moves_as_the_iterator() {
    let scattered = [3, 1, 2, 2, 1, 3, 3, 1, 2, 1, 1, 3, 2, 2, 1];
    for puzzle in [
        tower(0, 3, Rule::Classic),
        tower(15, 3, Rule::Classic),
        tower(10, 3, Rule::Row),
        tower(10, 3, Rule::Cycle),
        tower(70, 4, Rule::Classic),
        tower(300, 7, Rule::Classic),
        tower(4, 4, Rule::Star),
        between(&Rules::default(), &scattered, &[2; 15]),
    ] {
        let plan = puzzle.solve(Controls::new()).value.unwrap();
        let each = |write: fn(Move) -> String| plan.moves().map(write).collect::<String>();
        assert!(text(&plan, Notation::Arrow) == each(|mv| format!("{mv}\n")));
        assert!(text(&plan, Notation::Pair) == each(|mv| format!("{} {}\n", mv.from, mv.to)));
        assert!(text(&plan, Notation::Json) == each(|mv| format!(",[{},{}]", mv.from, mv.to)));
    }
}

#[test]
fn tops_work_for_an_even_number_of_disks() {
    let plan = Hanoi::classic(2).unwrap().formula().unwrap();
    assert_eq!(plan.tops(3).unwrap().collect_vec(), [Some(2), Some(1)]);
    assert_eq!(plan.tops(2).unwrap().collect_vec(), [Some(1), None]);
    assert_eq!(plan.tops(4).err(), Some(Error::NoSuchPeg { peg: 4, pegs: 3 }));
}

#[test]
fn towers_are_drawn_in_ascii() {
    let towers = Towers::new(&between(&Rules::default(), &[3, 1], &[3, 3]));
    assert_eq!(
        towers.to_string(),
        "  |     |     |\n  |     |     |\n=====   |    ===\n  1     2     3"
    );
}

#[test]
fn every_disk_of_the_longest_picture_has_rising_times_and_a_place_for_each() {
    let svg = tower(64, 4, Rule::Classic).formula().unwrap().svg(Duration::from_secs(1)).unwrap();
    let list = |line: &str, name: &str| {
        let (_, rest) = line.split_once(&format!(" {name}=\"")).unwrap();
        rest.split('"').next().unwrap().split(';').map(str::to_owned).collect_vec()
    };
    let animations = svg.lines().filter(|line| line.starts_with("<animateTransform")).collect_vec();
    assert_eq!(animations.len(), 64);
    for line in animations {
        let times: Vec<f64> = list(line, "keyTimes").iter().map(|t| t.parse().unwrap()).collect();
        assert_eq!((times[0], times[times.len() - 1]), (0.0, 1.0));
        assert!(times.is_sorted_by(|earlier, later| earlier < later));
        assert_eq!(list(line, "values").len(), times.len());
    }
}

#[test]
fn a_picture_of_too_many_moves_is_refused() {
    let plan = Hanoi::classic(15).unwrap().formula().unwrap();
    assert_eq!(plan.svg(Duration::from_secs(1)), Err(Error::PictureTooLarge));
}
