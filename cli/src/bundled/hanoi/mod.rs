//! `ransack hanoi`.

mod animation;
mod args;
mod count;
mod explore;
mod graph;
mod picture;
mod show;
mod solve;
mod solver;
mod step;
mod stream;
mod top;
mod verify;

use itertools::Itertools;
use ransack_puzzles::hanoi::Hanoi;

use crate::Plugin;

pub fn plugin() -> Plugin<args::PuzzleArgs, Hanoi> {
    Plugin::bare("hanoi", |args: args::PuzzleArgs, _| args.build())
        .about("The Tower of Hanoi, with any pegs, positions and rules")
        .show(|_, solution| solution.moves.iter().join("\n"))
        .json(|_, solution| solution.moves.iter().map(|mv| [mv.from, mv.to]).collect_vec())
        .labels(picture::state_label, |_, mv| mv.to_string())
        .move_labels(picture::move_label)
        .picture(picture::picture)
        .shortest()
        .checks(|check| check.predecessors())
        .standalone("solve", "Print the fewest moves, one a line", solve::Solve::run)
        .standalone("count", "Print how many moves the shortest solution has", count::Count::run)
        .standalone(
            "step",
            "Print one move of the classic solution, without making the earlier ones",
            step::Step::run,
        )
        .standalone("top", "Print the top disk of a peg each time that peg changes", top::Top::run)
        .standalone(
            "verify",
            "Check that a list of moves is legal, reaches the goal, and is shortest",
            verify::Verify::run,
        )
        .standalone(
            "explore",
            "Count the positions at each distance from the start",
            explore::Explore::run,
        )
        .standalone("graph", "Print the graph of positions as Graphviz DOT", graph::Graph::run)
        .standalone(
            "show",
            "Animate the solution, in the terminal or as an SVG picture",
            show::Show::run,
        )
}
