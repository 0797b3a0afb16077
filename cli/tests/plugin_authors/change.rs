//! The puzzle that most of the programs share.

use ransack::{Goal, Keyed, Moves, Objective, Problem};
use ransack_cli::{Plugin, clap};

/// Pay an amount in coins; the fewer the better.
#[derive(clap::Args)]
pub struct Change {
    pub amount: u32,
    #[arg(long, value_delimiter = ',', default_value = "1,3,4")]
    pub coins: Vec<u32>,
}

impl Problem for Change {
    /// What is owed, and how many coins are spent.
    type State = (u32, u32);
    type Move = u32;

    fn start(&self) -> (u32, u32) {
        (self.amount, 0)
    }
    fn moves(&self, &(owed, _): &(u32, u32), out: &mut impl Moves<u32>) {
        out.extend(self.coins.iter().copied().filter(|&coin| coin <= owed));
    }
    fn apply(&self, &(owed, spent): &(u32, u32), coin: &u32) -> (u32, u32) {
        (owed - coin, spent + 1)
    }
    fn is_solution(&self, &(owed, _): &(u32, u32)) -> bool {
        owed == 0
    }
}

impl Keyed for Change {
    type Key = u32;

    fn key(&self, &(owed, _): &(u32, u32)) -> u32 {
        owed
    }
}

impl Objective for Change {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Minimize
    }
    fn score(&self, &(_, spent): &(u32, u32)) -> u32 {
        spent
    }
}

pub fn change() -> Plugin<Change, Change> {
    let validate = |change: Change| match change.coins.contains(&0) {
        true => Err("a coin must be worth something".into()),
        false => Ok(change),
    };
    Plugin::new("change", validate).best().shortest()
}
