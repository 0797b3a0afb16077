//! The commands that a plug-in is offered. Each is the struct of its flags; those have no doc
//! comments, which clap would take for the command's description.

pub mod best;
mod cheapest;
mod check;
pub mod count;
mod distinct;
mod estimate;
pub mod flags;
mod graph;
pub mod method;
pub mod own;
mod shortest;
mod solutions;
mod solve;
#[cfg(feature = "view")]
mod view;

use super::definition::Definition;
use super::entry::{Entry, PuzzleCommand};
use distinct::{WithDistinct, WithMemory};
use method::{CountMethod, WithMethod};

/// The commands that a plug-in can run, but for those that it has replaced.
pub fn offered(plugin: &Definition) -> Vec<Entry> {
    fn with_distinct<C: PuzzleCommand>(plugin: &Definition) -> Entry {
        if plugin.has_shortest { Entry::of::<WithDistinct<C>>() } else { Entry::of::<C>() }
    }
    fn with_method<C: PuzzleCommand>(default: CountMethod) -> Entry {
        match default {
            CountMethod::Tree => Entry::of::<WithMethod<C, false>>(),
            CountMethod::Layers => Entry::of::<WithMethod<C, true>>(),
        }
    }
    fn counting<C: PuzzleCommand>(plugin: &Definition) -> Entry {
        match plugin.count_method {
            None => with_distinct::<C>(plugin),
            Some(default) if plugin.has_shortest => with_method::<WithDistinct<C>>(default),
            Some(default) => with_method::<WithMemory<C>>(default),
        }
    }
    let all = [
        plugin.can_solve.then(|| with_distinct::<solve::Solve>(plugin)),
        plugin.can_count.then(|| counting::<count::Count<false>>(plugin)),
        plugin.has_tally.then(|| counting::<count::Count<true>>(plugin)),
        plugin.can_count.then(Entry::of::<estimate::Estimate>),
        Some(with_distinct::<graph::Graph>(plugin)),
        Some(check::entry()),
        #[cfg(feature = "view")]
        Some(Entry::of::<view::View>()),
        plugin.has_best.then(Entry::of::<best::Best>),
        plugin.has_shortest.then(Entry::of::<shortest::Shortest>),
        plugin.has_cheapest.then(Entry::of::<cheapest::Cheapest>),
    ];
    let is_replaced =
        |entry: &Entry| plugin.own_commands().iter().any(|own| own.name == entry.name);
    all.into_iter().flatten().filter(|entry| !is_replaced(entry)).collect()
}
