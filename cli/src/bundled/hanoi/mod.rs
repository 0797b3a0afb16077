//! `ransack hanoi`.

mod animation;
mod args;
mod count;
mod explore;
mod graph;
mod show;
mod solve;
mod solver;
mod step;
mod stream;
mod top;
mod verify;

use crate::shell::{Context, Exit};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the fewest moves, one a line
    Solve(solve::Solve),
    /// Print how many moves the shortest solution has
    Count(count::Count),
    /// Print one move of the classic solution, without making the earlier ones
    Step(step::Step),
    /// Print the top disk of a peg each time that peg changes
    Top(top::Top),
    /// Check that the moves on stdin are legal, reach the goal, and are fewest
    Verify(verify::Verify),
    /// Count the positions at each distance from the start
    Explore(explore::Explore),
    /// Print the graph of positions as Graphviz DOT
    Graph(graph::Graph),
    /// Animate the solution, in the terminal or as an SVG picture
    Show(show::Show),
}

impl Command {
    pub fn run(self, context: &Context) -> anyhow::Result<Exit> {
        match self {
            Command::Solve(command) => command.run(context),
            Command::Count(command) => command.run(context),
            Command::Step(command) => command.run(context),
            Command::Top(command) => command.run(context),
            Command::Verify(command) => command.run(context),
            Command::Explore(command) => command.run(context),
            Command::Graph(command) => command.run(context),
            Command::Show(command) => command.run(context),
        }
    }
}
