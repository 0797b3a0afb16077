use std::collections::{HashSet, VecDeque};

use itertools::Itertools;
use ransack::{Check, Search};

use crate::collection::{Level, read};
use crate::matching::{NEVER, least_total};
use crate::puzzle::Sokoban;

const CORNER: &str = "#####\n#  .#\n# $ #\n#@  ##\n######\n";

#[test]
fn a_solution_is_the_walks_and_the_pushes() {
    let sokoban = Sokoban::new(&read(CORNER, 1).unwrap());
    let solution = Search::new(&sokoban).ida_star().value.unwrap();
    assert_eq!((solution.score, sokoban.lurd(&solution.moves)), (2, "rUluR".into()));
    assert_eq!(sokoban.describe_push(&solution.moves[0]), "c3↑");
}

#[test]
fn a_level_reads_alike_however_it_is_published() {
    let first = "####\n#@*#\n####\n";
    let forms = [
        format!("; A set\n\n; 1\n\n{first}\n; 2\n'A title'\n\n{CORNER}"),
        format!("{first}Title: One\nComment:\n#$.#\nComment-End:\n{CORNER}Author: me\n\u{1a}"),
        format!("########\n# Easy levels #\n########\n\n#1\n{first}#2\n{CORNER}"),
        format!("{first}\n{CORNER}").replace('\n', "  \r\n   "),
        format!("{first}\n\u{feff}{CORNER}").replace('\n', " ; row\r"),
        format!("{first}\n{CORNER}").replace(' ', "_").replace('@', "p").replace('$', "b"),
        format!("{first}\n5#|#2-.#|#-$-#|#@2-2#|6#"),
    ];
    for text in forms {
        assert_eq!(read(&text, 2), read(CORNER, 1), "{text}");
        assert!(read(&text, 3).unwrap_err().contains("from 1 to 2"), "{text}");
    }
}

#[test]
fn a_faulty_level_is_refused_with_its_cause() {
    let faults = [
        (CORNER.replace('@', " "), "no player"),
        (CORNER.repeat(2), "2 players"),
        (CORNER.replace("# $ #", "# $"), "gap in its walls"),
        (CORNER.replace("# $ #", "# $x#"), "'x' on line 3"),
        (CORNER.replace("# $ #", "#\t$ #"), "'\\t' on line 3"),
        (CORNER.replace('.', "$"), "has 2 and 0"),
        (CORNER.replace(['.', '$'], " "), "no box"),
        ("51#|#@$.46-#|51#".into(), "larger than 50×50"),
        ("99999999999999999999#|#@$.#".into(), "larger than 50×50"),
        ("<Level><L>#@$.#</L></Level>".into(), "XML"),
        (String::new(), "no level"),
    ];
    for (text, cause) in faults {
        assert!(read(&text, 1).is_err_and(|why| why.contains(cause)), "{text}");
    }
}

#[test]
fn the_largest_level_may_have_more_boxes_than_are_matched() {
    let text = format!("50#|#@47-#|{}{}50#", "#-$.45-#|".repeat(40), "#48-#|".repeat(7));
    let sokoban = Sokoban::new(&read(&text, 1).unwrap());
    assert_eq!(Search::new(&sokoban).a_star().value.unwrap().score, 40);
}

#[test]
fn the_matching_is_the_least_of_all_permutations() {
    let mut random = fastrand::Rng::with_seed(1);
    for pairs in (1..=5).cycle().take(400) {
        let mut cost = || if random.u8(..3) == 0 { NEVER } else { random.i32(0..9) };
        let costs = (0..pairs).map(|_| (0..pairs).map(|_| cost()).collect_vec()).collect_vec();
        let total = |goals: Vec<usize>| costs.iter().zip(goals).map(|(row, goal)| row[goal]).sum();
        let least = (0..pairs).permutations(pairs).map(total).filter(|&it: &i32| it < NEVER).min();
        let rows = costs.iter().map(Vec::as_slice).collect_vec();
        assert_eq!(least_total(&rows), least.map(|it| it as u32), "{costs:?}");
    }
}

/// The fewest pushes, by single steps and with no pruning.
fn fewest_pushes(level: &Level) -> Option<u32> {
    let (goals, mut seen) = (level.squares_with(b".*+"), HashSet::new());
    let mut queue = VecDeque::from([(0, level.squares_with(b"@+")[0], level.squares_with(b"$*"))]);
    while let Some((pushes, player, boxes)) = queue.pop_front() {
        if boxes == goals {
            return Some(pushes);
        } else if !seen.insert((player, boxes.clone())) {
            continue;
        }
        for (down, right) in [(0, -1), (-1, 0), (0, 1), (1, 0)] {
            let step = |(row, col): (usize, usize)| {
                let to = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                (level.0[to.0][to.1] != b'#').then_some(to)
            };
            let Some(to) = step(player) else { continue };
            if !boxes.contains(&to) {
                queue.push_front((pushes, to, boxes.clone()));
            } else if let Some(beyond) = step(to).filter(|it| !boxes.contains(it)) {
                let moved = boxes.iter().map(|&it| if it == to { beyond } else { it });
                queue.push_back((pushes + 1, to, moved.sorted().collect()));
            }
        }
    }
    None
}

#[test]
fn pruning_loses_no_solution_of_a_random_level() {
    let (mut random, mut solved) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..150 {
        // Boxes begin away from the outer walls, where most would be stuck.
        let (mut middle, mut rim) = (*b"$$*.  ", *b"@.##          ");
        random.shuffle(&mut middle);
        random.shuffle(&mut rim);
        let [middle, rim] = [&middle[..], &rim].map(|it| str::from_utf8(it).unwrap());
        let inner = |at: usize| {
            format!("{}{}{}", &rim[at..][..1], &middle[3 * at..][..3], &rim[at + 2..][..1])
        };
        let text = format!("7#|#{}#|#{}#|#{}#|#{}#|7#", &rim[4..9], inner(0), inner(1), &rim[9..]);
        let level = read(&text, 1).unwrap();
        let (sokoban, fewest) = (Sokoban::new(&level), fewest_pushes(&level));
        let deepened = Search::new(&sokoban).route().ida_star().table(1 << 20).find();
        for found in [Search::new(&sokoban).a_star(), deepened.map(|it| it.solution)] {
            assert_eq!(found.complete().unwrap().map(|it| it.score), fewest, "{text}");
        }
        solved += u32::from(fewest.is_some());
    }
    assert!((15..135).contains(&solved), "{solved}");
}

#[test]
fn the_keys_and_the_heuristic_keep_their_contracts() {
    let sokoban = Sokoban::new(&read("7#|#@4-#|#-$$2-#|#-#2.-#|#5-#|7#", 1).unwrap());
    Check::new(&sokoban).keys().heuristic().run().assert_ok();
}
