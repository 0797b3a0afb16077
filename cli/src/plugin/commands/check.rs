//! `check`.

use clap::Args;
use ransack::Check;
use serde_json::json;

use crate::plugin::{call::Call, entry::PuzzleCommand, searches::Puzzle};
use crate::shell::{Exit, output};

/// A `HashMap` of two entries has the same order in half of all instances.
const TWINS: usize = 4;

#[derive(Args)]
pub struct CheckCommand {}

impl<P: Puzzle> PuzzleCommand<P> for CheckCommand {
    const NAME: &str = "check";
    const ABOUT: &str = "Check that the puzzle keeps its traits' contracts";
    const TAKES_AFTER: bool = false;

    fn run(self, call: Call<P>) -> anyhow::Result<Exit> {
        let twins = (0..TWINS).map(|_| call.rebuild()).collect::<anyhow::Result<Vec<_>>>()?;
        let check =
            twins.iter().fold(Check::new(call.puzzle.get_ref()), Check::against).catch_panics();
        let report = call.definition.checks.iter().fold(check, |check, more| more(check)).run();

        if call.context.json {
            let findings = report.findings.iter().map(|finding| {
                json!({
                    "kind": format!("{:?}", finding.kind),
                    "error": finding.is_error(),
                    "detail": finding.detail,
                    "moves": finding.moves,
                    "cause": finding.likely_cause(),
                })
            });
            output::json(&json!({
                "ok": report.is_ok(),
                "states": report.states,
                "exhaustive": report.exhaustive,
                "findings": Vec::from_iter(findings),
            }))?;
        } else {
            output::line(output::printable(&report.to_string()))?;
        }
        Ok(Exit::answer(report.is_ok()))
    }
}
