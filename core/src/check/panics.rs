//! Turns a panic of the puzzle into a finding.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Finding, FindingKind};

/// Runs `work`. If that panics, gives a finding that still lacks its moves.
pub fn caught(place: &str, work: &mut dyn FnMut()) -> Result<(), Finding> {
    // After a panic the puzzle is asked nothing more, so no broken invariant is relied on.
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let message = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let detail = format!("the puzzle panicked {place}: {message}");
        Finding { kind: FindingKind::Panic, detail, moves: Vec::new() }
    })
}

/// The difference that `compare` finds between a puzzle and its plain twin, or else its panic.
pub fn compared(compare: &dyn Fn() -> Option<Finding>) -> Option<Finding> {
    let mut difference = None;
    caught("while it was compared with its twin", &mut || difference = compare())
        .err()
        .or(difference)
}

pub const ON_THE_WAY: &str = "on the way to a state";
pub const IN_A_RULE: &str = "at a state, or below it";
