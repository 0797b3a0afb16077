//! The result of a count or a tally, whole or in jobs.

use std::fmt::Display;
use std::io::{self, Write};

use itertools::Itertools;
use num_bigint::BigUint;
use ransack::num_traits::ToPrimitive;
use ransack::{Outcome, Stats, Stop};
use serde::Serialize;

use super::puzzle::Rows;
use crate::shell::{Context, output};

/// The longest bar of a tally, on a terminal that has room for it.
const BAR_WIDTH: usize = 40;

/// Says how to go on with a search that has a checkpoint, unless it is over.
pub fn note_saved(stop: Stop, stats: Stats) {
    let is_stuck = stats.nodes == stats.resumed_nodes;
    output::note(match stop {
        Stop::Exhausted | Stop::Found | Stop::WidthLimit | Stop::Overflow => return,
        Stop::TimeLimit if is_stuck => {
            "the time limit is too short to get any further: all of it went on starting up, as in \
             reloading the checkpoint, building tables or waiting for a lock; raise --time-limit"
        }
        Stop::NodeLimit if is_stuck => "the node limit is too short to get any further",
        Stop::MemoryLimit => "progress is saved; the search needs more memory to get any further",
        _ => "progress is saved; run the same command to carry on",
    });
}

/// What `count`, `tally`, `work` and `merge` print.
#[derive(Default)]
pub struct Total {
    pub rows: Option<Rows>,
    /// In decimal digits.
    pub count: String,
    pub nodes: u64,
    pub complete: bool,
    pub missing: Option<Vec<usize>>,
}

#[derive(Serialize)]
struct Row<'a> {
    bucket: &'a str,
    count: String,
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    tally: Option<Vec<Row<'a>>>,
    count: &'a str,
    nodes: u64,
    /// `nodes` as a string, where a reader that holds numbers as doubles would round it.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes_exact: Option<String>,
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<&'a [usize]>,
}

impl Total {
    pub fn new(count: impl Display) -> Total {
        Total { count: count.to_string(), ..Total::default() }
    }

    pub fn of_rows(rows: Rows) -> Total {
        let count = rows.iter().map(|row| &row.1).sum::<BigUint>();
        Total { rows: Some(rows), ..Total::new(count) }
    }

    /// The total that `make` gives for the value of `outcome`, with that search's work.
    pub fn of<T>(outcome: Outcome<T>, make: impl FnOnce(T) -> Total) -> Outcome<Total> {
        let (nodes, complete) = (outcome.stats.nodes, outcome.is_complete());
        outcome.map(|value| Total { nodes, complete, ..make(value) })
    }

    pub fn print(&self, context: &Context) -> io::Result<()> {
        if context.json {
            return output::json(&self.document());
        }
        let mut out = output::stdout();
        match &self.rows {
            rows if context.for_a_person() => {
                let columns = usize::from(console::Term::stdout().size().1);
                chart(rows.as_deref().unwrap_or_default(), columns, &mut out)?;
                writeln!(out, "{}", self.in_words())?;
            }
            Some(rows) => {
                for (bucket, count) in rows {
                    writeln!(out, "{}\t{count}", in_one_column(bucket))?;
                }
            }
            None => writeln!(out, "{}", self.count)?,
        }
        out.flush()
    }

    pub fn document(&self) -> impl Serialize {
        let rows = self.rows.as_ref().map(|rows| {
            rows.iter().map(|(bucket, count)| Row { bucket, count: count.to_string() }).collect()
        });
        Document {
            tally: rows,
            count: &self.count,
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

/// A bucket's text is its author's, and must not break the table.
fn in_one_column(bucket: &str) -> String {
    output::printable(bucket).replace('\t', "\\t").replace('\n', "\\n")
}

/// Each bucket, its count and a bar, on a terminal of so many `columns`.
fn chart(rows: &[(String, BigUint)], columns: usize, out: &mut impl Write) -> io::Result<()> {
    let Some(most) = rows.iter().map(|row| &row.1).max() else { return Ok(()) };
    let buckets = rows.iter().map(|row| in_one_column(&row.0)).collect_vec();
    let bucket_width = buckets.iter().map(|it| console::measure_text_width(it)).max().unwrap_or(0);
    let count_width = grouped(most).len();
    let room = BAR_WIDTH.min(columns.saturating_sub(bucket_width + count_width + 4));
    for (bucket, (_, count)) in buckets.iter().zip(rows) {
        let bucket = console::pad_str(bucket, bucket_width, console::Alignment::Right, None);
        let bar = "█".repeat(((count * room + most / 2_u8) / most).to_usize().unwrap_or(room));
        let line = format!("{bucket}  {:>count_width$}  {bar}", grouped(count));
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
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
    let digits = grouped(count);
    format!("{digits} {noun}{}", if digits == "1" { "" } else { "s" })
}

fn grouped(count: impl Display) -> String {
    count.to_string().as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chart_fits_its_terminal_and_keeps_each_bucket_on_its_line() {
        let rows = [("a\n".to_owned(), 1000_u32.into()), ("日本".to_owned(), 4000_u32.into())];
        let mut text = Vec::new();
        chart(&rows, 21, &mut text).unwrap();
        assert_eq!(String::from_utf8(text).unwrap(), " a\\n  1,000  ██\n日本  4,000  ████████\n");
    }

    #[test]
    fn nodes_are_also_a_string_once_a_double_would_round_them() {
        let json = |nodes| {
            let total = Total { nodes, ..Total::new(1) };
            serde_json::to_value(total.document()).unwrap()
        };
        let large = json((1 << 53) + 1);
        assert_eq!(large["nodes"], 9_007_199_254_740_993_u64);
        assert_eq!(large["nodes_exact"], "9007199254740993");
        assert_eq!(json((1 << 53) - 1).get("nodes_exact"), None);
    }
}
