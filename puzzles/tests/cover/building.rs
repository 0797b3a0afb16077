//! What the builder refuses, and what it leaves out.

use ransack::{Problem, Search, Undoable};
use ransack_puzzles::cover::{Builder, Error};

#[test]
fn a_refused_call_names_its_item_and_adds_nothing() {
    let mut builder = Builder::with_colours();
    builder.primary(1).unwrap();
    builder.secondary(2).unwrap();
    let (three, two) = (3, 2);
    assert_eq!(builder.secondary(1), Err(Error::RepeatedItem("1".into())));
    assert_eq!(builder.bounded(1, 0..=2), Err(Error::RepeatedItem("1".into())));
    assert_eq!(builder.bounded(3, three..=two), Err(Error::ReversedBounds("3".into())));
    assert_eq!(builder.bounded(3, 0..=0), Err(Error::ZeroBound("3".into())));
    assert_eq!(builder.option('a', [1, 3]), Err(Error::UnknownItem("3".into())));
    assert_eq!(
        builder.coloured_option('b', [1, 2], [(2, 0)]),
        Err(Error::RepeatedItem("2".into()))
    );
    let both = [(2, 0), (1, 0)];
    assert_eq!(builder.coloured_option('c', [], both), Err(Error::ColouredPrimary("1".into())));

    builder.option('d', [1, 2]).unwrap();
    let problem = builder.build();
    let found = Search::new(&problem).in_place().all().value;
    assert_eq!((found.len(), &found[0].moves, problem.option(0)), (1, &vec![0], &'d'));
}

#[test]
fn an_option_without_a_primary_item_keeps_its_number_and_is_in_no_solution() {
    let mut builder = Builder::new();
    builder.secondary('x').unwrap();
    builder.option((), ['x']).unwrap();
    builder.bounded('a', 0..=1).unwrap();
    builder.option((), ['a']).unwrap();
    builder.option((), []).unwrap();
    let problem = builder.build();
    assert!(problem.left_out().eq([0, 2]));
    let found = Search::new(&problem).in_place().all().value;
    assert!(found.into_iter().map(|it| it.moves).eq([vec![], vec![1]]));
}

#[test]
fn a_problem_without_items_has_the_empty_solution() {
    let problem = Builder::<u8, ()>::new().build();
    assert_eq!(Search::new(&problem).in_place().count().value, 1);
}

#[test]
#[should_panic = "only in the state that it was made in"]
fn a_clone_cannot_undo_an_earlier_move() {
    let mut builder = Builder::new();
    builder.primary('a').unwrap();
    builder.option((), ['a']).unwrap();
    let problem = builder.build();
    let mut state = problem.start();
    problem.make(&mut state, &0);
    problem.undo(&mut state.clone(), &0);
}
