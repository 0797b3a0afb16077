//! `check`.

use clap::ArgMatches;
use serde_json::json;

use crate::plugin::{definition::Factory, entry::Entry};
use crate::shell::{Context, Exit, output};

/// A `HashMap` of two entries has the same order in half of all instances.
const TWINS: usize = 4;

pub fn entry() -> Entry {
    Entry {
        name: "check".into(),
        about: "Check that the puzzle keeps its traits' contracts".into(),
        arguments: Box::new(|command, own| (own.augment)(command)),
        run: Box::new(run),
    }
}

fn run(factory: &dyn Factory, matches: &ArgMatches, context: &Context) -> anyhow::Result<Exit> {
    let report = factory.check(matches, TWINS, context)?;
    if context.json {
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
