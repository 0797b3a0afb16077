//! `ransack cover`.

mod load;

use itertools::Itertools;
use ransack::{SolutionOf, moves_of};
use ransack_puzzles::cover::{ExactCover, State};

use crate::{CountMethod, Plugin};
use load::{Loader, ProblemFile};

pub fn plugin() -> Plugin<ProblemFile, ExactCover> {
    let loader = Loader::default();
    Plugin::with_context("cover", move |file, _| loader.load(&file))
        .about("Exact cover: tilings, sudoku and schedules, from a file in Knuth's DLX format")
        .input("file")
        .show(|_, solution| numbers(solution).iter().join(" "))
        .json(|_, solution| numbers(solution))
        .draw(draw)
        .labels(next_item, |problem, &option| problem.option(option).clone())
        .in_place()
        .layers(CountMethod::Tree)
}

/// The solution's options in the order of the file, counted from 1.
fn numbers(solution: &SolutionOf<ExactCover>) -> Vec<usize> {
    solution.moves.iter().map(|option| option + 1).sorted_unstable().collect()
}

/// A line for each option, with its number and its text.
fn draw(problem: &ExactCover, solution: &SolutionOf<ExactCover>) -> String {
    let numbers = numbers(solution);
    let Some(last) = numbers.last() else { return "(no options)".into() };
    let width = last.to_string().len();
    numbers
        .iter()
        .map(|number| format!("{number:width$}  {}", problem.option(number - 1)))
        .join("\n")
}

fn next_item(problem: &ExactCover, state: &State) -> String {
    match problem.next_item(state) {
        None => "all covered".into(),
        Some(item) if moves_of(problem, state).is_empty() => format!("cannot cover {item}"),
        Some(item) => format!("cover {item}"),
    }
}
