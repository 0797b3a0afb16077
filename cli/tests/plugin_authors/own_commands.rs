//! Commands that a plug-in adds or replaces.

use std::{path::Path, process::ExitCode};

use ransack::{Controls, Outcome, Search, Stats, Stop};
use ransack_cli::{Plugin, clap};
use serde_json::json;

use crate::{Change, ask, run};

pub fn extended() -> ExitCode {
    #[derive(clap::Args)]
    struct Ways {
        #[arg(long)]
        times: u64,
    }
    let amount = |change: &Change, (), _: Controls| {
        Ok(Outcome::new(Some(change.amount), Stop::Found, Stats::default()))
    };
    Plugin::new("extended", |change: Change| Ok(change))
        .command("ways", "Count the ways, several times", |change, Ways { times }, controls| {
            if times == 0 {
                return Err("not even once?".into());
            }
            let ways = Search::new(change).controls(controls).count();
            Ok(ways.map(|ways| (ways > 0).then_some(ways * times)))
        })
        .command("check", "Replaces an earlier command", amount)
        .command("best", "Outlasts a later command", amount)
        .command("merge", "Replaces a command of every program", amount)
        .best()
        .main()
}

pub fn a_plug_ins_own_command_gets_its_flags_and_the_limits(dir: &Path) {
    assert_eq!(run(dir, "extended ways 6 --times 2", 0), "18\n");
    assert_eq!(ask(dir, "extended ways 6 --times 2", 0), json!({"result": 18, "complete": true}));
    assert_eq!(ask(dir, "extended ways 30 --times 1 --node-limit 9", 3)["complete"], false);
    assert_eq!(run(dir, "extended ways 1 --times 1 --coins 2", 1), "");
    assert_eq!(run(dir, "extended ways 6 --times 0", 2), "error: not even once?\n");
}

pub fn a_plug_ins_own_command_wins_over_the_layers(dir: &Path) {
    for command in ["check", "best", "merge"] {
        assert_eq!(run(dir, &format!("extended {command} 6"), 0), "6\n");
    }
}
