//! The climb and the proof, against brute force over small alphabets.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use ransack::{Controls, Objective, Problem, Stop, moves_of};
use ransack_puzzles::boggle::{Board, BoardSpace, Dice, Dictionary, PartialBoard, Proof};
use ransack_puzzles::boggle::{Edition, Rules, Solver, SpaceError};

use crate::seeded;

#[derive(Debug)]
struct Case {
    rows: usize,
    cols: usize,
    tiles: Vec<&'static str>,
    dictionary: Dictionary,
    rules: Rules,
}

impl Case {
    /// Random words over the first `letters` of one of several alphabets.
    fn new((rows, cols, letters): (usize, usize, usize), seed: u64) -> Case {
        let mut random = fastrand::Rng::with_seed(seed);
        let plain = "a b c d e f g h i j k l m n o p r s t u v w x y z α β γ δ ε ζ η θ ι κ";
        let alphabet = if letters <= 6 && random.bool() { "qu é कि क t u" } else { plain };
        let tiles = alphabet.split(' ').take(letters).collect_vec();
        let (count, longest) = (random.usize(1..150), rows * cols + 1);
        let mut word =
            |_| (0..random.usize(1..=longest)).map(|_| tiles[random.usize(..letters)]).join("");
        let words = (0..count).map(&mut word).chain([tiles.concat()]).join("\n");
        let rules = match random.u8(..5) {
            0 => Rules::default().min_length(1).count_words(),
            1 => Rules::default().min_length(2).scoring(|word| word.len() as u32 % 4),
            2 => Rules::new(Edition::Super),
            _ => Rules::default(),
        };
        let dictionary = Dictionary::new(&words.parse().unwrap());
        Case { rows, cols, tiles, dictionary, rules: rules.orthogonal(random.u8(..4) == 0) }
    }

    fn space(&self) -> BoardSpace<'_> {
        BoardSpace::new(self.rows, self.cols, &self.dictionary, &self.rules).unwrap()
    }

    fn score(&self, board: &Board) -> u64 {
        Solver::new(&self.dictionary, &self.rules).solve(board, Controls::new()).value.score()
    }

    /// Every board's score and name, once for all its images.
    fn brute_force(&self) -> BTreeSet<(u64, String)> {
        let mut scorer = Solver::new(&self.dictionary, &self.rules).scorer();
        let boards = (0..self.rows * self.cols).map(|_| &self.tiles).multi_cartesian_product();
        let scored = |tiles: Vec<_>| {
            let row = |row: &[&&str]| row.iter().map(|tile| format!("[{tile}]")).join("") + "/";
            let board = tiles.chunks(self.cols).map(row).join("").parse().unwrap();
            (scorer.score(&board, Controls::new()).value, name(&board))
        };
        boards.map(scored).collect()
    }
}

/// The same for a board and its turns and mirror images.
fn name(board: &Board) -> String {
    let tiles = board.tiles().map(|tile| tile.to_string()).collect_vec();
    let mut rows = tiles.chunks(board.cols()).map(<[_]>::to_vec).collect_vec();
    let mut names = Vec::new();
    for _ in 0..4 {
        rows.reverse();
        names.push(rows.iter().map(|row| row.join(" ")).join("/"));
        rows =
            (0..rows[0].len()).map(|col| rows.iter().map(|it| it[col].clone()).collect()).collect();
        names.push(rows.iter().map(|row| row.join(" ")).join("/"));
    }
    names.into_iter().min().unwrap()
}

fn any_case(sizes: &'static [(usize, usize, usize)]) -> impl Strategy<Value = Case> {
    (prop::sample::select(sizes), any::<u64>()).prop_map(|(size, seed)| Case::new(size, seed))
}

/// Rows, columns and letters, with about a thousand boards at most.
const SMALL: &[(usize, usize, usize)] = &[
    (1, 1, 3),
    (1, 2, 32),
    (2, 2, 5),
    (2, 2, 1),
    (1, 5, 3),
    (2, 3, 3),
    (3, 2, 3),
    (3, 3, 2),
    (2, 4, 2),
];
const LARGE: &[(usize, usize, usize)] = &[(3, 3, 6), (2, 3, 35), (2, 4, 5), (2, 5, 12), (1, 16, 3)];

/// Follows random moves to a board, and returns its score. Each bound on the way must allow it.
fn descend(
    proof: &Proof<'_>,
    case: &Case,
    state: &PartialBoard,
    random: &mut fastrand::Rng,
) -> u64 {
    let score = match proof.board(state) {
        Some(board) => case.score(&board),
        None => {
            while !proof.prepare_bounds(state) {}
            let choice = random.choice(moves_of(proof, state)).unwrap();
            descend(proof, case, &proof.apply(state, &choice), random)
        }
    };
    assert!(proof.bound(state).is_none_or(|bound| bound >= score), "{state:?} scores {score}");
    score
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn the_proof_agrees_with_brute_force_in_any_memory(case in any_case(SMALL), seed: u64) {
        let (all, proof) = (case.brute_force(), case.space().proof().unwrap());
        let top = all.last().unwrap().0;
        let named = |it: ransack::Scored<_, _, _>| (it.score, name(&proof.board(&it.state).unwrap()));

        let best = proof.for_best(seed, Controls::new()).best().complete().unwrap().solution.map(named);
        assert!(best.as_ref().is_some_and(|best| best.0 == top && all.contains(best)));
        for least in [top * (seed % 2) / 3, top * 3 / 4, top + 1] {
            let memory = 1 << (10 + seed % 12);
            // The list gets the engine's limit, and the trees the smaller one that is set after it.
            let search = proof.for_at_least(least, Controls::new());
            drop(proof.for_at_least(least, Controls::new().memory_limit(memory)));
            let listed = search.best().complete().unwrap().all.into_iter().map(named);
            assert!(listed.sorted().eq(all.iter().filter(|it| it.0 >= least).cloned()), "{least}");
        }
        let unaided = proof.optimizer(Controls::new()).best().complete().unwrap();
        assert_eq!(unaided.solution.map(named), best);
    }

    #[test]
    fn no_board_scores_more_than_a_bound_above_it(case in any_case(LARGE), seed: u64) {
        let (proof, mut random) = (case.space().proof().unwrap(), fastrand::Rng::with_seed(seed));
        for _ in 0..2 {
            // The score decides whether trees are merged, and the memory where they are built.
            let (least, memory) = (random.u64(..2) * 1000, 1 << random.u8(12..26));
            drop(proof.for_at_least(least, Controls::new().memory_limit(memory)));
            let class = proof.apply(&proof.start(), &random.choice(moves_of(&proof, &proof.start())).unwrap());
            (0..8).for_each(|_| _ = descend(&proof, &case, &class, &mut random));
        }
    }

    #[test]
    fn a_climb_gives_a_board_with_its_true_score(case in any_case(SMALL), seed: u64, nodes in 0..200_u64) {
        let (board, score) = case.space().climb(seed, Controls::new().node_limit(nodes), drop).value;
        assert_eq!((board.rows(), board.cols(), case.score(&board)), (case.rows, case.cols, score));
    }
}

#[test]
fn bounds_leave_few_boards_to_score() {
    let case = Case::new((2, 3, 20), 5);
    let proof = case.space().proof().unwrap();
    let proven = proof.optimizer(Controls::new().node_limit(500_000)).best();
    assert!(proven.is_complete());
    assert!(proven.stats.solutions < 20_u64.pow(6) / 4 / 1000, "{:?}", proven.stats);
}

#[test]
fn a_climb_begins_with_a_word_that_no_small_change_would_find() {
    let dictionary = Dictionary::new(&"uncopyrightable\nqat\n".parse().unwrap());
    for (rows, cols, plain_q, points) in [(4, 4, false, 11), (1, 3, true, 1), (1, 3, false, 0)] {
        let space =
            BoardSpace::new(rows, cols, &dictionary, &Rules::default()).unwrap().plain_q(plain_q);
        assert_eq!(space.climb(3, Controls::new().node_limit(9), drop).value.1, points);
    }
}

#[test]
fn what_cannot_be_represented_is_refused() {
    let letters = ('a'..='z').chain('а'..='я').map(|letter| format!("{letter}aa")).join("\n");
    let dictionary = Dictionary::new(&letters.parse().unwrap());
    let refusal = |rows, cols, rules: Rules| {
        BoardSpace::new(rows, cols, &dictionary, &rules)
            .and_then(|space| space.plain_q(true).proof())
            .err()
    };
    assert_eq!(refusal(0, 3, Rules::default()), Some(SpaceError::Size));
    assert_eq!(refusal(6, 7, Rules::default()), Some(SpaceError::Size));
    assert_eq!(refusal(5, 5, Rules::default()), Some(SpaceError::ProofSize));
    assert_eq!(refusal(2, 2, Rules::default().reuse(true)), Some(SpaceError::Reuse));
    assert_eq!(
        refusal(3, 4, Rules::default()),
        Some(SpaceError::Alphabet { letters: 58, most: 45 })
    );
    assert_eq!(refusal(2, 3, Rules::default()), None);

    let anagrams = "abcdef".chars().permutations(6).map(String::from_iter).join("\n");
    let dictionary = Dictionary::new(&anagrams.parse().unwrap());
    let space = BoardSpace::new(4, 4, &dictionary, &Rules::default()).unwrap();
    assert_eq!(space.proof().err(), Some(SpaceError::Anagrams { most: 256 }));
}

#[test]
fn rolls_to_order_are_those_of_the_seed_that_have_the_words() {
    let dictionary = Dictionary::new(&"tea\neat\ntie\ntoe\nnet\nten\n".parse().unwrap());
    let (rules, mut rolled) = (Rules::default(), Vec::new());
    let controls = Controls::new().node_limit(300);
    let outcome = Dice::New.rolls_with_words(9, 2..=3, &dictionary, &rules, controls, |board| {
        rolled.push(board);
        ControlFlow::Continue(())
    });
    let words =
        |board: &Board| Solver::new(&dictionary, &rules).solve(board, Controls::new()).value.len();
    let rolls = Dice::New.rolls(9).take(outcome.stats.solutions as usize);
    assert_eq!(rolled, rolls.filter(|board| (2..=3).contains(&words(board))).collect_vec());
    assert!(outcome.stop == Stop::NodeLimit && rolled.len() > 10);
}
