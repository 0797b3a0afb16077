use std::ops::ControlFlow;

use itertools::Itertools;
use ransack::{Controls, Stop};
use ransack_puzzles::boggle::{Board, Dice, Dictionary, Rules, Tile};

#[test]
fn rolled_boards_are_square_differ_and_read_back() {
    for (dice, side) in [(Dice::New, 4), (Dice::Classic, 4), (Dice::Big, 5), (Dice::Super, 6)] {
        let boards = dice.rolls(1).take(100).collect_vec();
        assert!(boards.iter().all_unique());
        for board in boards {
            assert_eq!((board.rows(), board.cols()), (side, side));
            assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        }
    }
}

#[test]
fn each_die_is_used_once_and_lands_anywhere() {
    // The new dice have their only F and their only K on one die.
    let places = Dice::New.rolls(2).take(1000).filter_map(|board| {
        let places = board.tiles().positions(|tile| matches!(tile, Tile::Letter('f' | 'k')));
        assert!(places.clone().count() <= 1, "one die shows one face");
        places.min()
    });
    assert_eq!(places.unique().count(), 16);
}

#[test]
fn more_words_than_the_dice_can_spell_are_not_rolled_for() {
    let dictionary = Dictionary::new(&"at\ncat\ncafé\nfork\nqat\nquit\nscatter".parse().unwrap());
    let (rules, controls) = (Rules::default().max_length(6), Controls::new().node_limit(100));
    let roll = |words| {
        let receive = |_| ControlFlow::Continue(());
        Dice::New.rolls_with_words(1, words, &dictionary, &rules, controls.clone(), receive).stop
    };
    assert_eq!((roll(2..=9), roll(3..=9)), (Stop::NodeLimit, Stop::Stalled));
}

#[cfg(feature = "builtin-words")]
#[test]
fn every_word_of_a_roll_is_held_possible() {
    for (dice, reuse) in [(Dice::New, false), (Dice::Classic, true), (Dice::Super, false)] {
        let (dictionary, rules) = (Dictionary::builtin(), Rules::default().reuse(reuse));
        let solver = ransack_puzzles::boggle::Solver::new(&dictionary, &rules);
        let solved = dice.rolls(3).take(20).map(|it| solver.solve(&it, Controls::new()).value);
        let solved = solved.collect_vec();
        let words =
            solved.iter().flat_map(|it| it.iter()).map(|it| it.text()).unique().collect_vec();
        let found = Dictionary::new(&words.join("\n").parse().unwrap());
        let stop = |least| {
            let (controls, receive) = (Controls::new().node_limit(9), |_| ControlFlow::Break(()));
            dice.rolls_with_words(1, least..=u64::MAX, &found, &rules, controls, receive).stop
        };
        let all = words.len() as u64;
        assert_eq!((stop(all), stop(all + 1)), (Stop::NodeLimit, Stop::Stalled));
    }
}
