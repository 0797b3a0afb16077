use itertools::Itertools;
use ransack_puzzles::boggle::{Board, Dice, Tile};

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
