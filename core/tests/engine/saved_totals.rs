//! Folds, tallies and first solutions, across restarts and jobs.

use std::collections::BTreeMap;
use std::{fs, path::Path};

use proptest::prelude::*;
use ransack::store::{Checkpoint, Error, Identity, Jobs, Question};
use ransack::{Node, Outcome, Search, Stop};

use crate::multiplicity::{Counts, Mirrored};
use crate::tree::{Shape, Tree, any_tree};
use crate::{pools, seeded};

fn identity() -> Identity {
    Identity::new("tree", 1, vec![])
}

fn file_in(folder: &Path) -> Checkpoint {
    Checkpoint::new(folder.join("saved.json"), identity())
}

/// Runs a search again and again, under a node limit, on changing threads and in changing ways.
fn resumed<T: Send>(
    seed: u64,
    run: impl Fn(u64, u8) -> Result<Outcome<T>, Error> + Sync,
) -> Outcome<T> {
    let mut random = fastrand::Rng::with_seed(seed);
    let outcomes = (1..).map(|turn: u64| {
        let (nodes, way) = (random.u64(..3 * turn.pow(3)), random.u8(..3));
        pools()[random.usize(..4)].install(|| run(nodes, way)).unwrap()
    });
    { outcomes }.find(|outcome| outcome.stop != Stop::NodeLimit).unwrap()
}

/// Lists each solution with its depth, which tells any change of order.
fn listed(
    puzzle: Mirrored,
    file: &Checkpoint,
    nodes: u64,
    way: u8,
) -> Result<Outcome<Vec<(usize, usize)>>, Error> {
    let push = |mut list: Vec<_>, node: Node<usize, _>| {
        list.push((*node.state(), node.depth()));
        list
    };
    let (search, join) = (Search::new(puzzle).node_limit(nodes), |a, b| [a, b].concat());
    match way {
        0 => search.fold_resumable(file, "list", Vec::new, push, join),
        1 => search.parallel().fold_resumable(file, "list", Vec::new, push, join),
        _ => search.parallel().in_place().fold_resumable(file, "list", Vec::new, push, join),
    }
}

fn in_order(tree: &Tree) -> Vec<(usize, usize)> {
    tree.solutions().into_iter().map(|(node, moves)| (node, moves.len())).collect()
}

fn tallied(
    puzzle: Mirrored,
    file: &Checkpoint,
    nodes: u64,
    way: u8,
) -> Result<Outcome<Counts>, Error> {
    let search = Search::new(puzzle).node_limit(nodes);
    match way {
        0 => search.tally().count_resumable(file),
        1 => search.parallel().in_place().tally().count_resumable(file),
        _ => search.parallel().lanes().tally().count_resumable(file),
    }
}

fn counted(
    puzzle: Mirrored,
    file: &Checkpoint,
    nodes: u64,
    way: u8,
) -> Result<Outcome<u64>, Error> {
    let search = Search::new(puzzle).node_limit(nodes).parallel();
    if way == 0 { search.count_resumable(file) } else { search.lanes().count_resumable(file) }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_resumed_fold_is_the_sequential_one(tree in any_tree(), seed: u64) {
        let (folder, puzzle) = (tempfile::tempdir()?, Mirrored { tree: &tree, scale: 1 });
        let outcome = resumed(seed, |nodes, way| listed(puzzle, &file_in(folder.path()), nodes, way));
        let whole = Search::new(puzzle).count().stats;
        assert_eq!((outcome.stats.nodes, outcome.stats.solutions), (whole.nodes, whole.solutions));
        assert_eq!(outcome.complete(), Ok(in_order(&tree)));
        assert_eq!(listed(puzzle, &file_in(folder.path()), 0, 0)?.complete(), Ok(in_order(&tree)));
    }

    #[test]
    fn resumed_tallies_counts_and_folds_in_lanes_are_exact(tree in any_tree(), seed: u64) {
        let (folder, puzzle) = (tempfile::tempdir()?, Mirrored { tree: &tree, scale: 1 });
        let file = |name| Checkpoint::new(folder.path().join(name), identity());
        assert_eq!(resumed(seed, |nodes, way| tallied(puzzle, &file("a"), nodes, way)).value, puzzle.expected());
        assert_eq!(resumed(seed, |nodes, way| counted(puzzle, &file("b"), nodes, way)).value, Search::new(puzzle).count().value);
        let sum = resumed(seed, |nodes, _| {
            let search = Search::new(puzzle).node_limit(nodes).parallel().lanes();
            search.fold_resumable(&file("c"), "sum", || 0, |sum, node| sum + node, |a, b| a + b)
        });
        assert_eq!(sum.value, in_order(&tree).iter().map(|it| it.0).sum::<usize>());
    }

    #[test]
    fn a_resumed_first_solution_is_the_first(tree in any_tree(), seed: u64) {
        let (folder, puzzle) = (tempfile::tempdir()?, Mirrored { tree: &tree, scale: 1 });
        let run = |nodes, way| {
            let (search, file) = (Search::new(puzzle).node_limit(nodes), file_in(folder.path()));
            if way == 0 { search.first_resumable(&file) } else { search.parallel().in_place().first_resumable(&file) }
        };
        let wanted = Search::new(puzzle).first();
        for outcome in [resumed(seed, run), run(0, 0)?, run(0, 1)?] {
            assert_eq!((&outcome.value, outcome.stop), (&wanted.value, wanted.stop));
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn jobs_in_any_order_give_the_sequential_answer(size in 1..300_usize, count in 1..4_usize, seed: u64) {
        let tree = Tree::new([Shape::Bushy, Shape::Lopsided][size % 2], size, 400, seed);
        let (folder, puzzle) = (tempfile::tempdir()?, Mirrored { tree: &tree, scale: 1 });
        let lists = Jobs::split_fold(&puzzle, folder.path().join("a"), identity(), count, "list")?;
        let tallies = Search::new(puzzle).tally().split(folder.path().join("b"), identity(), count)?;
        let counts = Jobs::split(&puzzle, folder.path().join("c"), identity(), count)?;
        let mut order = Vec::from_iter(0..count);
        fastrand::Rng::with_seed(seed).shuffle(&mut order);
        for job in order {
            let _ = resumed(seed, |nodes, way| listed(puzzle, &lists.checkpoint(job)?, nodes, way));
            let _ = tallied(puzzle, &tallies.checkpoint(job)?, u64::MAX, (job % 3) as u8)?;
            let _ = counted(puzzle, &counts.checkpoint(job)?, u64::MAX, (job % 2) as u8)?;
        }
        let (list, merged) = lists.merge_fold("list", Vec::new, |a: Vec<(usize, usize)>, b| [a, b].concat())?;
        let whole = Search::new(puzzle).count();
        assert_eq!((list, merged.missing, merged.nodes), (in_order(&tree), vec![], whole.stats.nodes));
        assert_eq!(Search::new(puzzle).tally().merge(&tallies)?.0, puzzle.expected());
        assert_eq!(counts.merge()?.count, whole.value);
    }
}

#[test]
fn a_later_solution_is_saved_while_the_earlier_subtrees_are_searched() {
    // The first move leads to 2^17 leaves and a solution; the second is a solution at once.
    let moves = |&(depth, _): &(u32, u32)| (0..2).filter(move |_| depth < 18);
    let apply = |&(depth, bits): &(u32, u32), &bit: &u32| match (depth, bit) {
        (0, 1) => (18, 0),
        _ => (depth + 1, 2 * bits + bit + u32::from(depth == 0)),
    };
    let puzzle =
        ransack::from_fn((0, 0), moves, apply, |&it| it == (18, 0) || it == (18, (1 << 18) - 1));
    let folder = tempfile::tempdir().unwrap();
    let file = file_in(folder.path());
    let begun = pools()[3]
        .install(|| Search::new(puzzle).node_limit(200_000).parallel().first_resumable(&file));
    assert_eq!(begun.unwrap().stop, Stop::NodeLimit);
    let ended = Search::new(puzzle).first_resumable(&file).unwrap();
    assert_eq!(
        (ended.stats.solutions, ended.complete()),
        (1, Search::new(puzzle).first().complete())
    );
}

#[test]
fn a_total_that_json_could_not_hold_comes_back_whole() {
    type Total = (BTreeMap<(i8, bool), u128>, Option<Option<()>>, Vec<f64>, String);
    let (folder, tree) = (tempfile::tempdir().unwrap(), Tree::new(Shape::Flat, 3, 1000, 1));
    let floats = vec![f64::NAN, f64::NEG_INFINITY, 0.1 + 0.2, 5e-324];
    let odd: Total = ([((-1, true), u128::MAX)].into(), Some(None), floats, "\"\n\\".into());
    for _ in 0..2 {
        let (search, file) = (Search::new(&tree), file_in(folder.path()));
        let total = search.fold_resumable(
            &file,
            "odd",
            Total::default,
            |_, _| odd.clone(),
            |_, later| later,
        );
        assert_eq!(format!("{:?}", total.unwrap().value), format!("{odd:?}"));
    }
}

#[test]
fn the_file_of_another_question_name_or_type_is_refused_and_kept() {
    let (folder, tree) = (tempfile::tempdir().unwrap(), Tree::new(Shape::Bushy, 500, 200, 1));
    let (puzzle, file) = (Mirrored { tree: &tree, scale: 1 }, file_in(folder.path()));
    let _ = listed(puzzle, &file, 100, 0).unwrap();
    let (saved, search) = (fs::read(file.path()).unwrap(), || Search::new(puzzle));
    let fold =
        |name| search().fold_resumable(&file, name, || 0, |sum, _| sum + 1, |a, b| a + b).map(drop);
    for refused in [
        fold("sum"),
        search().count_resumable(&file).map(drop),
        search().first_resumable(&file).map(drop),
        search().tally().count_resumable(&file).map(drop),
    ] {
        assert!(refused.unwrap_err().to_string().contains("belongs to the fold \"list\""));
    }
    assert!(matches!(fold("list"), Err(Error::Total { .. })));
    assert_eq!(fs::read(file.path()).unwrap(), saved);

    let jobs =
        Jobs::split_fold(&puzzle, folder.path().join("jobs"), identity(), 2, "list").unwrap();
    assert!(matches!(jobs.question(), Question::Fold { name, .. } if name == "list"));
    assert!(matches!(jobs.merge_fold("sum", || 0, |a, b| a + b), Err(Error::Mismatch { .. })));
}

#[test]
fn only_a_count_with_multiplicities_needs_version_3_and_none_wraps() {
    let (folder, tree) = (tempfile::tempdir().unwrap(), Tree::new(Shape::Bushy, 500, 1000, 1));
    let version = |file: &Checkpoint| {
        fs::read_to_string(file.path()).unwrap().split(',').nth(1).unwrap().to_owned()
    };
    let plain = file_in(folder.path());
    let _ = Search::new(&tree).count_resumable(&plain).unwrap();
    assert_eq!(version(&plain), "\"version\":1");

    let puzzle = Mirrored { tree: &tree, scale: u64::MAX / 3 };
    let jobs = Jobs::split(&puzzle, folder.path().join("jobs"), identity(), 1).unwrap();
    let job = jobs.checkpoint(0).unwrap();
    assert!(counted(puzzle, &job, u64::MAX, 0).unwrap().stop == Stop::Overflow);
    assert_eq!(version(&job), "\"version\":3");
    assert!(matches!(jobs.merge(), Err(Error::Overflow { .. })));
}
