//! The result of a count, whole or in jobs.

use std::{fmt::Display, io};

use itertools::Itertools;
use num_bigint::BigUint;
use ransack::{Outcome, Stats, Stop};
use serde::Serialize;

use crate::shell::{Context, output};

/// Says how to go on with a search that has a checkpoint, unless it is over.
pub fn note_saved(stop: Stop, stats: Stats) {
    let is_stuck = stats.nodes == stats.resumed_nodes;
    output::note(match stop {
        Stop::Exhausted | Stop::Found | Stop::WidthLimit => return,
        Stop::TimeLimit if is_stuck => {
            "the time limit is too short to get any further: all of it went on starting up, as in \
             reloading the checkpoint, building tables or waiting for a lock; raise --time-limit"
        }
        Stop::NodeLimit if is_stuck => "the node limit is too short to get any further",
        Stop::MemoryLimit => "progress is saved; the search needs more memory to get any further",
        _ => "progress is saved; run the same command to carry on",
    });
}

/// What `count`, `work` and `merge` print.
pub struct Total {
    pub count: BigUint,
    pub nodes: u64,
    pub complete: bool,
    pub missing: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Document<'a> {
    count: String,
    nodes: u64,
    /// `nodes` as a string, where a reader that holds numbers as doubles would round it.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes_exact: Option<String>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<&'a [usize]>,
}

impl Total {
    pub fn of(outcome: Outcome<impl Into<BigUint>>) -> Total {
        let (nodes, complete) = (outcome.stats.nodes, outcome.is_complete());
        Total { count: outcome.value.into(), nodes, complete, missing: None }
    }

    pub fn print(&self, context: &Context) -> io::Result<()> {
        if context.json {
            output::json(&self.document())
        } else if context.for_a_person() {
            output::line(self.in_words())
        } else {
            output::line(&self.count)
        }
    }

    pub fn document(&self) -> impl Serialize {
        Document {
            count: self.count.to_string(),
            nodes: self.nodes,
            nodes_exact: nodes_exact(self.nodes),
            complete: self.complete,
            missing: self.missing.as_deref(),
        }
    }

    pub fn in_words(&self) -> String {
        let hedge = if self.complete { "" } else { "at least " };
        format!("{hedge}{} in {}", quantity(&self.count, "solution"), quantity(self.nodes, "node"))
    }
}

fn nodes_exact(nodes: u64) -> Option<String> {
    (nodes >= 1 << f64::MANTISSA_DIGITS).then(|| nodes.to_string())
}

/// Adds `nodes` to a JSON object, as a count has them.
pub fn with_nodes(mut document: serde_json::Value, nodes: u64) -> serde_json::Value {
    document["nodes"] = nodes.into();
    if let Some(exact) = nodes_exact(nodes) {
        document["nodes_exact"] = exact.into();
    }
    document
}

/// As in "1 node" and "12,345 nodes", for a count of any size.
pub fn quantity(count: impl Display, noun: &str) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    format!("{groups} {noun}{}", if digits == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_are_also_a_string_once_a_double_would_round_them() {
        let json = |nodes| {
            let total = Total { count: 1_u8.into(), nodes, complete: true, missing: None };
            serde_json::to_value(total.document()).unwrap()
        };
        let large = json((1 << 53) + 1);
        assert_eq!(large["nodes"], 9_007_199_254_740_993_u64);
        assert_eq!(large["nodes_exact"], "9007199254740993");
        assert_eq!(json((1 << 53) - 1).get("nodes_exact"), None);
    }
}
