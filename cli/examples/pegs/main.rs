//! Peg solitaire on a triangle: the program that `docs/tutorial.md` builds.

mod picture;
mod rules;

use ransack::Keyed;
use ransack_cli::{CountMethod, Plugin, clap};
use rules::Pegs;

impl Keyed for Pegs {
    type Key = u32;

    fn key(&self, pegs: &u32) -> u32 {
        *pegs
    }
}

#[derive(clap::Args)]
struct Board {
    /// The rows of the triangle
    #[arg(value_parser = 1..=7)]
    rows: i64,
    /// The hole that is empty at the start
    #[arg(long, default_value_t = 0)]
    empty: usize,
}

fn main() -> std::process::ExitCode {
    let plugin = Plugin::new("pegs", |Board { rows, empty }| {
        let holes = (rows * (rows + 1) / 2) as usize;
        if empty >= holes {
            return Err(format!("the holes are 0 to {}", holes - 1).into());
        }
        Ok(Pegs::new(rows as i32, empty))
    })
    .about("Solves peg solitaire on a triangle")
    .show(|_, solution| {
        Vec::from_iter(solution.moves.iter().map(|it| format!("{}-{}", it.from, it.to))).join(" ")
    })
    .labels(
        |_, pegs| format!("{} pegs", pegs.count_ones()),
        |_, it| format!("{}-{}", it.from, it.to),
    )
    .layers(CountMethod::Tree);
    plugin.picture(picture::draw).main()
}
