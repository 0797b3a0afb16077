//! Printing what a search for one solution came to.

use ransack::{Outcome, Stop};
use serde_json::{Value, json};

use crate::plugin::{call::Call, puzzle::Found};
use crate::shell::{Exit, output};

/// Prints a solution's `measure`, which is its cost or its length, and then the solution.
pub fn print_measured(
    call: &Call<'_>,
    name: &str,
    outcome: Outcome<Option<Found<'_>>>,
    measure: impl Fn(&Found<'_>) -> Value,
) -> anyhow::Result<Exit> {
    let (found, complete) = (outcome.value.as_ref(), outcome.is_complete());
    if call.context.json {
        let solution = found.map(|found| found.solution.json()).transpose()?;
        output::json(
            &json!({ name: found.map(measure), "solution": solution, "complete": complete }),
        )?;
    } else if let Some(found) = found {
        let measure = measure(found);
        print_text(
            call,
            name,
            &measure.as_str().map_or_else(|| measure.to_string(), String::from),
            found,
        )?;
    }
    Ok(conclude(found.is_some(), outcome.stop))
}

pub fn print_text(
    call: &Call<'_>,
    name: &str,
    measure: &str,
    found: &Found<'_>,
) -> std::io::Result<()> {
    let label = if call.context.for_a_person() { format!("{name} ") } else { String::new() };
    output::line(output::printable(&format!("{label}{measure}\n{}", call.text_of(found))))
}

pub fn conclude(found_any: bool, stop: Stop) -> Exit {
    if !found_any && stop.is_complete() {
        output::note("there is no solution");
    }
    Exit::answer(found_any).unless_stopped(stop)
}
