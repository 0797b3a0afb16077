//! A plug-in that searches in place, and `solve --shuffle`.

use std::{path::Path, process::ExitCode};

use ransack::{Goal, Keyed, Moves, Objective, Problem, Undoable, Weighted};
use ransack_cli::Plugin;

use crate::{Change, ask, run};

/// The same puzzle, which fails if a command applies a move to a copy.
struct NoCopies(Change);

impl Problem for NoCopies {
    type State = (u32, u32);
    type Move = u32;

    fn start(&self) -> (u32, u32) {
        self.0.start()
    }
    fn moves(&self, state: &(u32, u32), out: &mut impl Moves<u32>) {
        self.0.moves(state, out);
    }
    fn apply(&self, _: &(u32, u32), _: &u32) -> (u32, u32) {
        panic!("a move was applied to a copy")
    }
    fn is_solution(&self, state: &(u32, u32)) -> bool {
        self.0.is_solution(state)
    }
}

impl Undoable for NoCopies {
    fn make(&self, state: &mut (u32, u32), coin: &u32) {
        *state = self.0.apply(state, coin);
    }
    fn undo(&self, (owed, spent): &mut (u32, u32), coin: &u32) {
        (*owed, *spent) = (*owed + coin, *spent - 1);
    }
}

impl Objective for NoCopies {
    type Score = u32;

    fn goal(&self) -> Goal {
        self.0.goal()
    }
    fn score(&self, state: &(u32, u32)) -> u32 {
        self.0.score(state)
    }
}

impl Keyed for NoCopies {
    type Key = u32;

    fn key(&self, &(owed, _): &(u32, u32)) -> u32 {
        owed
    }
}

impl Weighted for NoCopies {
    type Cost = f64;

    fn cost(&self, _: &(u32, u32), _: &u32) -> f64 {
        0.5
    }
}

pub fn main() -> ExitCode {
    Plugin::new("change", |change| Ok(NoCopies(change))).in_place().best().cheapest().main()
}

pub fn commands_search_in_place_and_print_the_same(dir: &Path) {
    for line in ["solve 14", "solve 14 --all", "solve 14 --shuffle 3", "count 14", "best 14"] {
        let [in_place, plain] =
            ["in_place", "change"].map(|it| run(dir, &format!("{it} {line}"), 0));
        assert_eq!(in_place, plain, "{line}");
    }
    for flags in ["--method ida-star", "--table 1MiB --max-cost 1.0"] {
        assert_eq!(run(dir, &format!("in_place cheapest 6 {flags}"), 0), "1.0\n3 3\n");
    }
    run(dir, "change count 14 --split 2 --dir jobs", 0);
    run(dir, "in_place work jobs 0", 0);
    run(dir, "in_place work jobs 1", 0);
    assert_eq!(
        ask(dir, "in_place merge jobs", 0)["count"],
        ask(dir, "change count 14", 0)["count"]
    );
}

pub fn shuffle_finds_one_solution_or_proves_none(dir: &Path) {
    assert_ne!(
        run(dir, "change solve 40 --shuffle 1", 0),
        run(dir, "change solve 40 --shuffle 2", 0)
    );
    assert_eq!(ask(dir, "change solve 31 --coins 2,4 --shuffle 1", 1)["complete"], true);
    for flag in ["--all", "--limit=2", "--distinct"] {
        assert!(
            run(dir, &format!("change solve 6 --shuffle 1 {flag}"), 2).contains("cannot be used")
        );
    }
}
