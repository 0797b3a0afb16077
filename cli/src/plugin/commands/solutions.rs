//! Printing what a search for one solution came to.

use ransack::Stop;

use crate::plugin::{call::Call, puzzle::Found};
use crate::shell::{Exit, output};

/// Prints a solution's `measure`, such as its cost or its length, and then the solution.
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
