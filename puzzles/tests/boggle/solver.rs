//! The solver and the scorer, on each of their code paths, against a naive solver.

use std::collections::{BTreeMap, HashSet};

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ransack::{Check, Controls, Problem, Search, Stop, moves_of};
use ransack_puzzles::boggle::{
    Board, Boggle, Cell, Dictionary, Rules, Solver, Tile, WordList, Words,
};

struct Tracer<'a> {
    board: &'a Board,
    rules: &'a Rules,
    through: Option<Cell>,
    path: Vec<Cell>,
    /// Under reuse: a last cell, the letters left, and whether `through` was passed, that failed.
    dead_ends: HashSet<(Option<Cell>, usize, bool)>,
}

impl Tracer<'_> {
    /// Extends the path in the first way, in reading order, that spells `word`.
    fn trace(&mut self, word: &str) -> bool {
        let (board, rules, last) = (self.board, self.rules, self.path.last().copied());
        let has_passed = self.through.is_none_or(|cell| self.path.contains(&cell));
        if word.is_empty() {
            return has_passed;
        }
        if rules.allows_reuse() && !self.dead_ends.insert((last, word.len(), has_passed)) {
            return false;
        }
        let near = |at: usize| at.saturating_sub(1)..at + 2;
        let everywhere = (0..board.rows(), 0..board.cols());
        let (rows, cols) = last.map_or(everywhere, |last| (near(last.row), near(last.col)));
        for cell in iproduct!(rows, cols).map(|(row, col)| Cell { row, col }) {
            let rest = match board.get(cell) {
                Some(Tile::Letter(letter)) => word.strip_prefix(letter),
                Some(Tile::Letters(letters)) => word.strip_prefix(letters),
                Some(Tile::Blank) => word.strip_prefix(|_| true),
                _ => None,
            };
            let is_diagonal = last.is_some_and(|last| last.row != cell.row && last.col != cell.col);
            let is_taken =
                if rules.allows_reuse() { last == Some(cell) } else { self.path.contains(&cell) };
            if let Some(rest) = rest.filter(|_| !(is_taken || is_diagonal && rules.is_orthogonal()))
            {
                self.path.push(cell);
                if self.trace(rest) {
                    return true;
                }
                self.path.pop();
            }
        }
        false
    }
}

fn naive(
    board: &Board,
    words: &[String],
    rules: &Rules,
    through: Option<Cell>,
) -> BTreeMap<String, Vec<Cell>> {
    let long_enough = words.iter().filter(|word| word.chars().count() >= rules.shortest_word());
    let traced = long_enough.filter_map(|word| {
        let mut tracer = Tracer { board, rules, through, path: vec![], dead_ends: HashSet::new() };
        tracer.trace(word).then(|| (word.clone(), tracer.path))
    });
    traced.collect()
}

fn listed(words: &Words) -> Vec<(String, Vec<Cell>)> {
    words.iter().map(|word| (word.text().to_owned(), word.path().collect())).collect()
}

fn dictionary(words: &[impl AsRef<str>]) -> Dictionary {
    Dictionary::new(&WordList::from_words(words).unwrap())
}

fn assert_matches_naive(board: &Board, words: &[String], rules: &Rules, threads: usize) {
    let (dictionary, wanted) = (dictionary(words), naive(board, words, rules, None));
    let solver = Solver::new(&dictionary, rules);
    let score: u64 = wanted.keys().map(|word| u64::from(rules.points(word))).sum();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let found = pool.install(|| solver.solve(board, Controls::new())).complete().unwrap();
    assert_eq!(listed(&found), wanted.into_iter().collect_vec());
    assert_eq!(found.score(), score);

    let mut scorer = solver.scorer();
    for _ in 0..2 {
        assert_eq!(scorer.score(board, Controls::new()).complete(), Ok(score));
    }
    let cell = Cell { row: board.rows() / 2, col: board.cols() - 1 };
    let through = solver.solve_through(board, cell, Controls::new()).unwrap().value;
    assert_eq!(listed(&through), naive(board, words, rules, Some(cell)).into_iter().collect_vec());
}

/// Sizes fall on both sides of 32 and of 64 cells.
fn boards() -> impl Strategy<Value = Board> {
    let plain = vec!["a", "b", "c", "u", "a", "b", "c", "q", "#", "[ab]", "é", "z"];
    let tiles = prop_oneof![Just(plain.clone()), Just([plain, vec!["?", "가"]].concat())];
    (1..11_usize, 1..11_usize, tiles).prop_flat_map(|(rows, cols, tiles)| {
        prop::collection::vec(prop::sample::select(tiles), rows * cols).prop_map(move |cells| {
            let bracketed =
                |tile: &&str| if *tile == "q" { "[qu]".to_owned() } else { (*tile).to_owned() };
            let rows = cells.chunks(cols).map(|row| row.iter().map(bracketed).join("") + "/");
            rows.collect::<String>().parse().unwrap()
        })
    })
}

/// Extra words change the code path: a long one widens the state, and a wide alphabet makes the
/// rarer letters several symbols long.
fn word_lists() -> impl Strategy<Value = Vec<String>> {
    let syllables =
        |count| ('각'..).take(count).map(|it| String::from(it).repeat(30)).collect_vec();
    let extras =
        prop::sample::select(vec![vec![], vec!["z".repeat(200)], syllables(40), syllables(1200)]);
    let words = prop_oneof![
        prop::collection::vec("(a|b|c|u|q|qu){1,6}", 1..60),
        prop::collection::vec("[abcé가]{1,5}|[abcé가]{1,5}|[abcué]{8,9}", 1..30),
    ];
    (words, extras).prop_map(|(words, extras)| [words, extras].concat())
}

fn any_rules() -> impl Strategy<Value = Rules> {
    (1..5_usize, prop::bool::weighted(0.25), prop::bool::weighted(0.25), any::<bool>()).prop_map(
        |(shortest, reuse, orthogonal, own_scoring)| {
            let rules = Rules::default().min_length(shortest).reuse(reuse).orthogonal(orthogonal);
            if own_scoring {
                rules.scoring(|word| word.chars().map(u32::from).sum())
            } else {
                rules
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 80,
        max_shrink_iters: 50,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn words_paths_and_scores_match_the_naive_solver(
        board in boards(),
        words in word_lists(),
        rules in any_rules(),
        threads in 1..=4_usize,
    ) {
        assert_matches_naive(&board, &words, &rules, threads);
    }

    #[test]
    fn the_public_problem_has_the_same_words_and_keeps_its_contracts(
        board in boards(),
        mut words in word_lists(),
        rules in any_rules(),
    ) {
        // Nothing prunes this search, and blanks can begin a long word in countless ways.
        let is_wild = board.tiles().any(|tile| tile == Tile::Blank) || rules.allows_reuse();
        let longest = if is_wild { 4 } else { 9 };
        words.iter_mut().for_each(|word| *word = word.chars().take(longest).collect());
        words.truncate(80);
        let boggle = Boggle::new(&board, dictionary(&words), &rules);
        let all = Search::new(&boggle).parallel().all().complete().unwrap();
        let mut first_paths = BTreeMap::new();
        for found in &all {
            let (word, cells) = (boggle.word(&found.state), found.state.cells());
            assert!(found.moves.iter().map(|step| step.cell()).dedup().eq(cells.clone()));
            first_paths.entry(word).or_insert(cells);
        }
        assert_eq!(first_paths, naive(&board, &words, &rules, None));
        assert_eq!(Search::new(&boggle).lockstep().count().value, all.len() as u64);
        let report = Check::new(&boggle).masks().effort(300).run();
        assert!(!report.findings.iter().any(|finding| finding.is_error()), "{report}");
    }
}

#[test]
fn the_states_and_moves_of_the_public_problem_can_be_read() {
    let boggle =
        Boggle::new(&"i?/q#".parse().unwrap(), dictionary(&["iraq", "iq"]), &Rules::default());
    let follow = |indices: &[usize]| {
        let (mut path, mut steps) = (boggle.start(), Vec::new());
        for &index in indices {
            steps.push(moves_of(&boggle, &path)[index]);
            path = boggle.apply(&path, &steps[steps.len() - 1]);
        }
        format!("{} {steps:?} {path:?}", boggle.word(&path))
    };
    assert_eq!(follow(&[]), " [] start");
    assert_eq!(follow(&[0, 0]), "i? [[0,0], [0,1]] [0,0] [0,1] (prefix 2)");
    assert_eq!(follow(&[0, 0, 1]), "ir [[0,0], [0,1], [0,1]=r] [0,0] [0,1] (prefix 4)");
    assert_eq!(follow(&[0, 1]), "iqu [[0,0], [1,0]] [0,0] [1,0] (prefix 0)");
}

#[test]
fn a_path_knows_its_cells_however_far_it_has_wandered() {
    let letters = ('a'..='p').chain('r'..='z').cycle();
    let (out, back): (String, String) =
        (letters.clone().take(20).collect(), letters.skip(7).take(20).collect());
    let board: Board = format!("{out}/{back}").parse().unwrap();
    let round_trip = out.chars().chain(back.chars().rev()).collect::<String>();
    let words = [
        round_trip.clone(),
        round_trip + "a",
        out[..9].to_owned() + "pi",
        out[..9].to_owned() + "p",
    ];
    assert_matches_naive(&board, &words, &Rules::default(), 2);
    assert_eq!(naive(&board, &words, &Rules::default(), None).len(), 2);
}

#[test]
fn a_word_of_255_letters_is_found_beside_a_blank() {
    let word = "abc".repeat(85);
    assert_matches_naive(&format!("{word}?/").parse().unwrap(), &[word], &Rules::default(), 2);
}

#[test]
fn every_shape_that_lanes_take_matches_the_naive_solver() {
    let mut random = fastrand::Rng::with_seed(1);
    let shapes = iproduct!(1..=33, 1..=33).filter(|(rows, cols)| rows * cols <= 33);
    for (rows, cols) in shapes {
        // A few of the 26 letters, so that random words are often on the board.
        let mut tiles = (0..4).map(|_| random.lowercase().to_string()).collect_vec();
        if random.bool() {
            tiles.push([random.lowercase(), random.lowercase()].iter().collect());
        }
        let mut tile = || random.choice(&tiles).unwrap();
        let mut row = || (0..cols).map(|_| format!("[{}]", tile())).join("") + "/";
        let board: Board = (0..rows).map(|_| row()).join("").parse().unwrap();
        let words = (0..60).map(|at| (0..=at % 6).map(|_| tile()).join("")).collect_vec();
        let rules = Rules::default().min_length(1).count_words().orthogonal(random.bool());
        let (dictionary, wanted) = (dictionary(&words), naive(&board, &words, &rules, None));
        let score = Solver::new(&dictionary, &rules).scorer().score(&board, Controls::new());
        assert_eq!(score.complete(), Ok(wanted.len() as u64), "{board}");
    }
}

#[test]
fn one_scorer_serves_boards_of_changing_shapes() {
    let dictionary = dictionary(&["cat", "quit", "act"]);
    let mut scorer = Solver::new(&dictionary, &Rules::default()).scorer();
    for (board, score) in
        [("ca/tx", 2), ("catx/", 1), ("qi/tx", 1), ("xi/tx", 0), ("c?/tx", 2), ("cat/xxx", 1)]
    {
        assert_eq!(scorer.score(&board.parse().unwrap(), Controls::new()).value, score, "{board}");
    }
}

#[test]
fn boards_that_are_scored_together_score_as_they_do_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    let shapes = (1..=18).flat_map(|rows| (1..=18 / rows).map(move |cols| (rows, cols)));
    for (rows, cols) in shapes {
        let words = (0..80).map(|at| (0..=at % 5).map(|_| random.char('a'..='c')).join(""));
        let words = words.collect_vec();
        let rules = Rules::default().min_length(1).orthogonal(random.bool());
        let boards = (0..9).map(|at| {
            let tiles = ["a", "b", "c", ["a", "#", "[ab]", "[abc]", "?"][random.usize(..5)]];
            let (rows, cols) = if at == 4 { (cols, rows) } else { (rows, cols) };
            let mut row = || (0..cols).map(|_| random.choice(tiles).unwrap()).join("") + "/";
            (0..rows).map(|_| row()).join("").parse::<Board>().unwrap()
        });
        let boards = boards.collect_vec();
        let wanted = boards.iter().map(|board| {
            naive(board, &words, &rules, None).keys().map(|it| u64::from(rules.points(it))).sum()
        });
        let dictionary = dictionary(&words);
        let scores = Solver::new(&dictionary, &rules).scorer().score_all(&boards, Controls::new());
        assert_eq!(scores.complete(), Ok(wanted.collect()), "{boards:?}");
    }
}

#[test]
fn a_stopped_series_gives_the_scores_of_the_boards_that_it_finished() {
    let dictionary = dictionary(&["cat", "cats"]);
    let mut scorer = Solver::new(&dictionary, &Rules::default()).scorer();
    let boards = ["ca/tx", "ca/xx", "ca/ts", "ca/tx"].map(|it| it.parse().unwrap());
    for (limit, stop, scores) in [
        (Controls::new().node_limit(4), Stop::NodeLimit, &[1][..]),
        (Controls::new().node_limit(9), Stop::NodeLimit, &[1, 0, 2]),
        (Controls::new().node_limit(12), Stop::Exhausted, &[1, 0, 2, 1]),
        (Controls::new().depth_limit(3), Stop::DepthLimit, &[1, 0]),
        (Controls::new().time_limit(std::time::Duration::ZERO), Stop::TimeLimit, &[]),
    ] {
        let outcome = scorer.score_all(&boards, limit);
        assert_eq!((outcome.stop, &outcome.value[..]), (stop, scores));
    }
}

#[test]
fn a_repetitive_board_is_pruned_in_a_series_too() {
    let dictionary = dictionary(&["a".repeat(16), "cat".into()]);
    let [hard, easy]: [Board; 2] =
        ["a".repeat(16), "cat".to_owned() + &"x".repeat(13)].map(|it| it.parse().unwrap());
    let mut scorer = Solver::new(&dictionary, &Rules::default()).scorer();
    let boards = [&easy, &hard, &easy, &easy, &hard, &easy, &easy].map(Board::clone);
    let outcome = scorer.score_all(&boards, Controls::new());
    // Each hard board has twelve million paths, and may use up the fast path's million once.
    assert!(outcome.stats.nodes < 2_500_000, "{outcome:?}");
    assert_eq!(outcome.complete(), Ok(vec![1, 11, 1, 1, 11, 1, 1]));
}

#[test]
fn repetitive_boards_do_not_explode() {
    let walled: Board = "aaaaaa/aaaaaa/aaaaaa/aaaaaa/aaaacc/aaaacb".parse().unwrap();
    let a = |count| "a".repeat(count);
    let cases = [
        (vec![a(20), a(25) + "z", a(33)], Rules::default(), 11),
        (vec![a(25) + "b", a(200)], Rules::default().reuse(true), 11),
    ];
    for (words, rules, score) in cases {
        let (dictionary, budget) = (dictionary(&words), Controls::new().node_limit(2_000_000));
        let solver = Solver::new(&dictionary, &rules);
        assert_eq!(solver.solve(&walled, budget.clone()).complete().unwrap().score(), score);
        assert_eq!(solver.scorer().score(&walled, budget).complete(), Ok(score));
    }
}

#[test]
fn a_large_board_that_turns_repetitive_does_not_explode() {
    let a = |count| "a".repeat(count);
    let rows = [vec!["z".repeat(10); 410], vec![a(10); 3]].concat();
    let board: Board = rows.join("/").parse().unwrap();
    // The board has no b, so that word is never sought. The other one has countless paths.
    for (word, score, nodes) in [(a(25) + "b", 0, 1000), (a(20), 11, 1_000_000)] {
        let (dictionary, budget) = (dictionary(&[word]), Controls::new().node_limit(nodes));
        let words = Solver::new(&dictionary, &Rules::default()).solve(&board, budget);
        assert_eq!(words.complete().unwrap().score(), score);
    }
}

#[test]
fn what_remains_hard_obeys_its_limits() {
    let walled: Board = "aaaaaa/aaaaaa/aaaaaa/aaaaaa/aaaacc/aaaacb".parse().unwrap();
    let dictionary = dictionary(&["a".repeat(25) + "b", "aaa".into()]);
    let (solver, budget) =
        (Solver::new(&dictionary, &Rules::default()), Controls::new().node_limit(9000));
    let (solved, scored) =
        (solver.solve(&walled, budget.clone()), solver.scorer().score(&walled, budget));
    assert_eq!((solved.stop, solved.value.score()), (Stop::NodeLimit, 1));
    assert_eq!((scored.stop, scored.value), (Stop::NodeLimit, 1));
}

/// A board of `z`, with some rows that begin otherwise.
fn sparse_board(side: usize, rows: &[(usize, &str)]) -> Board {
    let start = |row| rows.iter().find(|it| it.0 == row).map_or("", |it| it.1);
    (0..side).map(|row| format!("{:z<side$}", start(row))).join("/").parse().unwrap()
}

#[test]
fn a_depth_limit_keeps_the_short_words_of_every_band() {
    let dictionary = dictionary(&["cat", "cats", "dog", "emu", "emus"]);
    for (first, last) in [("cats", "emu"), ("cat", "emus")] {
        let board = sparse_board(160, &[(0, first), (60, "dog"), (159, last)]);
        for rules in [Rules::default(), Rules::default().reuse(true)] {
            let (solver, limit) =
                (Solver::new(&dictionary, &rules), Controls::new().depth_limit(3));
            let solved = solver.solve(&board, limit.clone());
            assert_eq!(solved.value.iter().map(|it| it.text()).join(" "), "cat dog emu");
            let scored = solver.scorer().score(&board, limit);
            assert_eq!(
                (scored.value, scored.stop, solved.stop),
                (3, Stop::DepthLimit, Stop::DepthLimit)
            );
        }
    }
}

#[test]
fn the_other_limits_hold_across_bands() {
    let dictionary = dictionary(&["cat", "dog", "emu"]);
    let board = sparse_board(160, &[(0, "cat"), (60, "dog"), (159, "emu")]);
    let solver = Solver::new(&dictionary, &Rules::default());
    for (limit, stop) in [
        (Controls::new().node_limit(7), Stop::NodeLimit),
        (Controls::new().solution_limit(2), Stop::SolutionLimit),
    ] {
        let solved = solver.solve(&board, limit.clone());
        assert_eq!(solved.value.iter().map(|it| it.text()).join(" "), "cat dog");
        let scored = solver.scorer().score(&board, limit);
        assert_eq!((scored.value, scored.stop, solved.stop), (2, stop, stop));
    }
}

#[test]
fn under_reuse_a_long_tile_brings_a_word_within_a_depth_limit() {
    // Both rows lead to the f, the upper one first and with one cell more.
    let board = "abcde###/#####fgh/#[ab]cde###".parse().unwrap();
    let dictionary = dictionary(&["abcdefgh"]);
    let solver = Solver::new(&dictionary, &Rules::default().reuse(true));
    assert_eq!(solver.scorer().score(&board, Controls::new().depth_limit(7)).value, 11);
}

#[test]
fn a_cell_off_the_board_is_refused_with_the_range() {
    let dictionary = dictionary(&["cat"]);
    let solver = Solver::new(&dictionary, &Rules::default());
    let refusal =
        solver.solve_through(&"cat/xyz".parse().unwrap(), Cell { row: 2, col: 0 }, Controls::new());
    let message = "cell 2,0 is off the board, whose rows are 0 to 1 and columns 0 to 2";
    assert_eq!(refusal.unwrap_err().to_string(), message);
}

/// Past 4,096 cells the search goes on in bands, in lockstep.
#[test]
fn a_large_board_gives_the_first_paths_too() {
    use rand::{RngExt, SeedableRng};

    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
    let mut text =
        |from: &[&str], count| (0..count).map(|_| from[random.random_range(..from.len())]).join("");
    let letters = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "u"];
    let words = (0..60).map(|at| text(&[&letters[..], &["qu"]].concat(), 4 + at % 7)).collect_vec();
    for (extra, threads, reuse) in [("#", 3, false), ("?", 1, false), ("#", 2, true)] {
        let tiles = [&letters[..], &letters, &["[qu]", extra]].concat();
        // The bands meet at rows 59 and 294, and the letters straddle both.
        let row = |at| match at {
            56..72 | 288..320 => text(&tiles, 70),
            _ => "z".repeat(70),
        };
        let board: Board = (0..320).map(row).join("/").parse().unwrap();
        assert_matches_naive(&board, &words, &Rules::default().reuse(reuse), threads);
    }
}

#[test]
fn the_scorer_forgets_old_boards_when_its_stamps_wrap_around() {
    let dictionary = dictionary(&["cat"]);
    let mut scorer = Solver::new(&dictionary, &Rules::default()).scorer();
    let (with, without): (Board, Board) = ("cat/".parse().unwrap(), "x/".parse().unwrap());
    for board in 0..1000 {
        let has_word = board % 255 == 0;
        let score = scorer.score(if has_word { &with } else { &without }, Controls::new());
        assert_eq!(score.value, u64::from(has_word));
    }
}
