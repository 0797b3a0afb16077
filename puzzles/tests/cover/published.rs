//! Problems whose answers are known.

use itertools::Itertools;
use ransack::{Problem, Search, Undoable, moves_of};
use ransack_puzzles::cover::{Builder, ExactCover};

type Cell = (usize, usize);

fn dominoes(rows: usize, cols: usize) -> ExactCover<Cell, [Cell; 2]> {
    let (mut builder, cells) = (Builder::new(), (0..rows).cartesian_product(0..cols));
    cells.clone().for_each(|cell| builder.primary(cell).unwrap());
    for (row, col) in cells {
        for other in [(row, col + 1), (row + 1, col)] {
            if other.0 < rows && other.1 < cols {
                builder.option([(row, col), other], [(row, col), other]).unwrap();
            }
        }
    }
    builder.build()
}

fn queens(size: usize) -> ExactCover<(char, usize), ()> {
    let mut builder = Builder::new();
    (0..size)
        .for_each(|at| ['r', 'c'].into_iter().for_each(|it| builder.primary((it, at)).unwrap()));
    for diagonal in ['/', '\\'].into_iter().cartesian_product(0..2 * size) {
        builder.secondary(diagonal).unwrap();
    }
    for (row, col) in (0..size).cartesian_product(0..size) {
        let lines = [('r', row), ('c', col), ('/', row + col), ('\\', size + row - col)];
        builder.option((), lines).unwrap();
    }
    builder.build()
}

#[test]
fn queens_have_their_counts_on_one_thread_or_several() {
    let counts = (1..=9).map(|size| Search::new(queens(size)).in_place().count().value);
    assert_eq!(counts.collect_vec(), [1, 0, 0, 2, 10, 4, 40, 92, 352]);
    assert_eq!(Search::new(queens(10)).in_place().parallel().count().value, 724);
}

#[test]
fn equal_remainders_merge_so_that_dominoes_are_counted_without_listing_them() {
    let counted = Search::new(dominoes(10, 10)).count_memoized().unwrap();
    assert_eq!(counted.value, 258_584_046_368);
    assert!(counted.stats.nodes < 100_000, "{} nodes", counted.stats.nodes);
}

#[test]
fn bounds_alone_give_binomial_coefficients() {
    for (times, sets) in [(3..=3, 220), (0..=2, 1 + 12 + 66), (11..=u32::MAX, 13), (13..=13, 0)] {
        let mut builder = Builder::new();
        builder.bounded('x', times).unwrap();
        (0..12).for_each(|_| builder.option((), ['x']).unwrap());
        assert_eq!(Search::new(builder.build()).in_place().count().value, sets);
    }
}

#[test]
fn a_large_board_is_tiled_in_memory_that_grows_with_its_size() {
    let (side, problem) = (100, dominoes(100, 100));
    let (mut state, mut cells) = (problem.start(), Vec::new());
    while let Some(option) = moves_of(&problem, &state).first() {
        problem.make(&mut state, option);
        cells.extend(*problem.option(*option));
    }
    assert!(problem.is_solution(&state));
    assert!(cells.into_iter().sorted().eq((0..side).cartesian_product(0..side)));
    assert!(problem.heap_size(&state) < 200 * side * side, "{}", problem.heap_size(&state));
    // A bit for each of 19,800 options and 10,000 items.
    assert_eq!(problem.heap_size(&state.clone()), 8 * (310 + 157));
}

#[test]
fn a_long_chain_of_choices_for_one_item_takes_little_memory() {
    let mut builder = Builder::new();
    builder.bounded('x', 10_000..=10_000).unwrap();
    (0..10_000).for_each(|_| builder.option((), ['x']).unwrap());
    let problem = builder.build();
    let mut state = problem.start();
    (0..10_000).for_each(|option| problem.make(&mut state, &option));
    assert!(problem.is_solution(&state));
    assert!(problem.heap_size(&state) < 1 << 20, "{}", problem.heap_size(&state));
}
