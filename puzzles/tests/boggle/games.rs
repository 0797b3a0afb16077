//! The scores of Boggle's relatives, against a search of every path.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ransack::{Controls, Search, Stop};
use ransack_puzzles::boggle::{
    Board, BoardSpace, Boggle, Bonus, Cell, Dictionary, Finder, Rules, ScoringError, Solver,
    SpaceError, Tile, WordList, svg,
};

use crate::seeded;

const VALUES: [(char, u16); 3] = [('a', 1), ('B', 4), ('é', 9)];
const BONUSES: &[Bonus] = &[Bonus::Letter(2), Bonus::Letter(3), Bonus::Word(2), Bonus::Word(3)];

fn dictionary(words: &[impl AsRef<str>]) -> Dictionary {
    Dictionary::new(&WordList::from_words(words).unwrap())
}

fn board_of(tiles: &[&str], cols: usize) -> Board {
    tiles.chunks_exact(cols).map(|row| row.concat() + "/").join("").parse().unwrap()
}

/// Words of 2 to 5 letters count, and from 4 letters on they have 7 points.
fn game() -> Rules {
    Rules::default().min_length(2).max_length(5).letter_values(VALUES).length_points([(4, 7)])
}

/// Every path of `word`, with its score.
fn paths(
    board: &Board,
    rules: &Rules,
    bonuses: &BTreeMap<Cell, Bonus>,
    word: &str,
) -> BTreeMap<Vec<Cell>, u32> {
    let (mut whole, mut open) = (BTreeMap::new(), vec![(Vec::<Cell>::new(), word, 0, 1)]);
    while let Some((path, rest, sum, factor)) = open.pop() {
        if rest.is_empty() {
            whole.insert(path, sum * factor + if word.chars().count() >= 4 { 7 } else { 0 });
            continue;
        }
        for cell in iproduct!(0..board.rows(), 0..board.cols()).map(|(row, col)| Cell { row, col })
        {
            let is_near = path.last().is_none_or(|last| {
                let (down, across) = (last.row.abs_diff(cell.row), last.col.abs_diff(cell.col));
                1 == if rules.is_orthogonal() { down + across } else { down.max(across) }
            });
            let after = match board.get(cell).unwrap() {
                Tile::Letter(letter) => rest.strip_prefix(letter),
                Tile::Letters(letters) => rest.strip_prefix(letters),
                Tile::Blank => rest.strip_prefix(|_| true),
                Tile::Hole => None,
            };
            let is_legal = is_near && (rules.allows_reuse() || !path.contains(&cell));
            let Some(after) = after.filter(|_| is_legal) else { continue };
            let letters = rest[..rest.len() - after.len()].chars();
            let value: u32 = letters
                .map(|it| {
                    if it == 'a' {
                        1
                    } else if it == 'b' {
                        4
                    } else {
                        9
                    }
                })
                .sum();
            let (of_letter, of_word) = match bonuses.get(&cell) {
                Some(&Bonus::Letter(times)) => (times.into(), 1),
                Some(&Bonus::Word(times)) => (1, times.into()),
                _ => (1_u32, 1_u32),
            };
            open.push((
                [&path[..], &[cell]].concat(),
                after,
                sum + value * of_letter,
                factor * of_word,
            ));
        }
    }
    whole
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn each_word_counts_by_its_best_path(
        tiles in vec(select(&["a", "a", "a", "b", "b", "é", "[ab]", "?", "#"][..]), 12),
        words in vec("[aabé]{1,6}", 1..10),
        bonuses in vec((0..3_usize, 0..4_usize, select(BONUSES)), 0..7),
        (reuse, orthogonal, goes_through) in any::<(bool, bool, bool)>(),
    ) {
        let bonuses = BTreeMap::from_iter(bonuses.iter().map(|&(row, col, it)| (Cell { row, col }, it)));
        let rules = game().reuse(reuse).orthogonal(orthogonal);
        let rules = bonuses.iter().fold(rules, |rules, (&cell, &bonus)| rules.bonus(cell, bonus));
        let (board, dictionary) = (board_of(&tiles, 4), dictionary(&words));
        let solver = Solver::new(&dictionary, &rules);
        let through = goes_through.then_some(Cell { row: 0, col: 1 });
        let found = match through {
            Some(cell) => solver.solve_through(&board, cell, Controls::new()).unwrap(),
            None => solver.solve(&board, Controls::new()),
        };
        let (found, mut total, mut count) = (found.complete().unwrap(), 0, 0);
        for word in words.iter().unique().filter(|word| (2..=5).contains(&word.chars().count())) {
            let mut paths = paths(&board, &rules, &bonuses, word);
            let trace = Finder::new(&board, &rules).find(word, Controls::new()).unwrap().value;
            prop_assert_eq!(trace.score(), paths.values().max().copied());
            prop_assert_eq!(trace.score(), trace.path().map(|path| paths[path]));
            total += u64::from(trace.score().unwrap_or(0));

            paths.retain(|path, _| through.is_none_or(|cell| path.contains(&cell)));
            let listed = found.iter().find(|it| it.text() == word);
            prop_assert_eq!(listed.map(|it| it.score()), paths.values().max().copied());
            prop_assert!(listed.is_none_or(|it| paths[&it.path().collect_vec()] == it.score()));
            count += usize::from(listed.is_some());
        }
        prop_assert_eq!(found.len(), count);
        prop_assert_eq!(solver.scorer().score(&board, Controls::new()).value, total);
    }

    /// Sizes fall on both sides of 16, 32 and 64 cells.
    #[test]
    fn the_scorer_adds_up_letter_values_as_the_solver_does(
        boards in (1..10_usize, 1..9_usize).prop_flat_map(|(rows, cols)| {
            let tiles = vec(select(&["a", "a", "a", "b", "b", "b", "é", "[ab]", "#"][..]), rows * cols);
            vec(tiles.prop_map(move |tiles| board_of(&tiles, cols)), 3)
        }),
        words in vec("[aabé]{1,6}", 1..20),
    ) {
        let dictionary = dictionary(&words);
        let solver = Solver::new(&dictionary, &game());
        let solved = boards.iter().map(|it| solver.solve(it, Controls::new()).value.score());
        prop_assert_eq!(solver.scorer().score_all(&boards, Controls::new()).value, solved.collect_vec());
    }
}

#[test]
fn a_repetitive_board_needs_few_nodes_and_a_stopped_search_scores_its_own_paths() {
    let (board, dictionary) = (board_of(&["a"; 900], 30), dictionary(&["a".repeat(12)]));
    let rules = Rules::default().letter_values(VALUES);
    let rules = rules.bonus(Cell { row: 20, col: 20 }, Bonus::Word(3));
    let rules = rules.bonus(Cell { row: 22, col: 25 }, Bonus::Letter(3));
    let solve = |rules: &Rules, nodes| {
        Solver::new(&dictionary, rules).solve(&board, Controls::new().node_limit(nodes))
    };
    assert_eq!(solve(&rules, 100_000).complete().unwrap().score(), (12 + 2) * 3);
    let with_reuse = solve(&rules.clone().reuse(true), 5_000_000).complete().unwrap();
    assert_eq!(with_reuse.score(), 12 * 3_u64.pow(6));
    let stopped = solve(&rules, 20);
    assert_eq!((stopped.stop, stopped.value.score()), (Stop::NodeLimit, 12));
}

#[test]
fn no_score_wraps() {
    let (board, dictionary) = ("ab/ba".parse().unwrap(), dictionary(&["aba", "bab", "abba"]));
    let rules = game().length_points([(0, u32::MAX - 1)]);
    let solver = Solver::new(&dictionary, &rules);
    assert_eq!(solver.solve(&board, Controls::new()).value.score(), 3 * u64::from(u32::MAX));
    assert_eq!(solver.scorer().score(&board, Controls::new()).value, 3 * u64::from(u32::MAX));

    let rules = (0..99).fold(Rules::default().letter_values(VALUES), |rules, col| {
        rules.bonus(Cell { row: 0, col }, Bonus::Word(3))
    });
    let board = board_of(&["a"; 99], 99);
    let trace = Finder::new(&board, &rules).find(&"a".repeat(99), Controls::new()).unwrap();
    assert_eq!(trace.value.score(), Some(u32::MAX));
}

#[test]
fn a_longer_word_is_no_solution_of_the_problem() {
    let boggle = Boggle::new(
        &"abéab/".parse().unwrap(),
        dictionary(&["abé", "abéa"]),
        &game().max_length(3),
    );
    assert_eq!(Search::new(&boggle).count().value, 1);
}

#[test]
fn a_board_must_suit_the_scores() {
    let check = |rules: Rules, board: &str| rules.check(&board.parse().unwrap());
    assert_eq!(check(game(), "a?/#é"), Ok(()));
    assert_eq!(check(game(), "a[bc]/ab"), Err(ScoringError::NoValue('c')));
    let with_bonus = game().bonus(Cell { row: 0, col: 2 }, Bonus::Word(2));
    assert!(matches!(check(with_bonus.clone(), "ab/ba"), Err(ScoringError::OffBoard(_))));

    let fault = |word, rules| BoardSpace::new(2, 3, &dictionary(&[word]), &rules).err();
    assert_eq!(fault("cab", game()), Some(SpaceError::NoValue('c')));
    assert_eq!(fault("baa", with_bonus), Some(SpaceError::Bonuses));
}

#[test]
fn the_proof_finds_the_board_that_letter_values_make_best() {
    let dictionary = dictionary(&["ab", "aab", "abé", "éé", "baba", "ébé", "aaaa", "aaabbb"]);
    let mut scorer = Solver::new(&dictionary, &game()).scorer();
    let boards = std::iter::repeat_n(["a", "b", "é"], 6).multi_cartesian_product();
    let best = boards.map(|it| scorer.score(&board_of(&it, 3), Controls::new()).value).max();
    let proof = BoardSpace::new(2, 3, &dictionary, &game()).unwrap().proof().unwrap();
    let proven = proof.optimizer(Controls::new()).best().complete().unwrap().solution;
    assert_eq!(proven.map(|it| it.score), best);
}

#[test]
fn a_picture_has_the_bonuses_and_the_score() {
    let (board, rules) =
        ("ab/ba".parse().unwrap(), game().bonus(Cell { row: 1, col: 1 }, Bonus::Word(3)));
    let trace = Finder::new(&board, &rules).find("ab", Controls::new()).unwrap().value;
    let picture = svg(&board, [&trace]);
    assert!(picture.contains(">3W<") && picture.contains("ab: scores 15"), "{picture}");
}
