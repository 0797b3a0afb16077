//! A command's flags beside a puzzle's own arguments. Where a name is taken, the flag gives way:
//! it is left off the command line, and reads as absent or as its default.

use std::collections::HashSet;

use anyhow::bail;
use clap::builder::Resettable::Reset;
use clap::{Arg, ArgMatches, Args, Command};

use super::arguments::{Augment, SwitchedOff, built_parser, parser, typed_words};

/// The ids of the first release's flags, which no plug-in could use. This list never grows.
const RESERVED: [&str; 17] = [
    "all",
    "checkpoint",
    "checkpoint_every",
    "depth",
    "depth_limit",
    "dir",
    "distinct",
    "json",
    "limit",
    "memory_limit",
    "node_limit",
    "probe_seed",
    "probes",
    "split",
    "state_limit",
    "threads",
    "time_limit",
];

/// clap notices a name used twice only in debug builds; otherwise one value would serve as both.
pub fn refuse_reserved(own: Augment<'_>) -> anyhow::Result<()> {
    for own in parser(own).get_arguments() {
        for id in RESERVED {
            let long = id.replace('_', "-");
            if own.get_id() == id || own.get_long() == Some(&long) {
                bail!("the puzzle's argument `{}` clashes with --{long}; rename it", own.get_id());
            }
        }
    }
    Ok(())
}

/// Adds `own`, and those of `Flags` that do not give way to it. Only arguments are taken from
/// `Flags`, so their rules belong on them, and not on a group.
pub fn define<Flags: Args>(own: Augment<'_>, command: Command) -> Command {
    let command = own(command).next_help_heading(None);
    let after_own = command.get_arguments().count();
    let flags = Flags::augment_args(Command::new("flags").next_display_order(after_own));
    match kept(own, &flags) {
        None => command.args(flags.get_arguments()),
        // A rule about a flag that gave way would now bind the puzzle's argument of that id.
        // `read` applies the rules instead.
        Some(kept) => command.args(kept.into_iter().cloned().map(without_rules)),
    }
}

/// The flags of a command that [`define`] made.
pub fn read<Flags: Args>(own: Augment<'_>, matches: &ArgMatches) -> anyhow::Result<Flags> {
    let flags = built_parser(&Flags::augment_args);
    let Some(kept) = kept(own, &flags) else { return Ok(Flags::from_arg_matches(matches)?) };
    let words = typed_words(kept, matches, &[], SwitchedOff::AsOff);
    Ok(Flags::from_arg_matches(&flags.try_get_matches_from(words)?)?)
}

/// The flags that stay, or `None` if all do.
fn kept<'f>(own: Augment<'_>, flags: &'f Command) -> Option<Vec<&'f Arg>> {
    // Building it makes the groups, which share their ids with arguments.
    let mut own = parser(own).mut_args(without_rules);
    own.build();
    let groups = own.get_groups().map(|group| group.get_id().to_string());
    let taken: HashSet<_> = own.get_arguments().flat_map(names).chain(groups).collect();
    // `build` gives both sides a `--help`.
    let (kept, gone): (Vec<_>, Vec<_>) = (flags.get_arguments())
        .filter(|flag| flag.get_id() != "help")
        .partition(|flag| !names(flag).any(|name| taken.contains(&name)));
    (!gone.is_empty()).then_some(kept)
}

/// The argument's id, and every way to type it.
fn names(arg: &Arg) -> impl Iterator<Item = String> {
    let longs = arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default());
    let shorts = arg.get_short().into_iter().chain(arg.get_all_short_aliases().unwrap_or_default());
    let typed = longs.map(|long| format!("--{long}")).chain(shorts.map(|it| format!("-{it}")));
    typed.chain([arg.get_id().to_string()])
}

fn without_rules(arg: Arg) -> Arg {
    arg.requires(Reset).conflicts_with(Reset).overrides_with(Reset).required_unless_present(Reset)
}

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;

    use super::*;

    #[derive(Args, Debug, Default, PartialEq)]
    struct Later {
        #[arg(long, conflicts_with = "beat")]
        width: Option<u8>,
        #[arg(long, default_value = "0")]
        port: u16,
        #[arg(long)]
        method: Option<String>,
        #[arg(long, conflicts_with = "quick", allow_negative_numbers = true)]
        beat: Option<i8>,
        #[arg(long, conflicts_with = "width")]
        quick: bool,
    }

    #[derive(Args, Debug, PartialEq)]
    struct Own {
        width: String,
        #[arg(long, alias = "port", group = "method")]
        harbour: Option<String>,
    }

    fn parse<A: Args>(line: &str) -> anyhow::Result<(A, Later)> {
        let command = define::<Later>(&A::augment_args, Command::new("test").no_binary_name(true));
        let matches: ArgMatches = command.try_get_matches_from(line.split(' '))?;
        Ok((FromArgMatches::from_arg_matches(&matches)?, read(&A::augment_args, &matches)?))
    }

    #[test]
    fn a_flag_gives_way_to_an_id_an_alias_or_a_group_and_reads_as_its_default() {
        let own = Own { width: "wide".into(), harbour: Some("east".into()) };
        assert_eq!(parse("wide --port east").unwrap(), (own, Later::default()));
        assert!(parse::<Own>("wide --method beam").is_err());
    }

    #[test]
    fn the_other_flags_keep_their_values_and_the_rules_among_them() {
        assert_eq!(parse::<Own>("wide --beat -3").unwrap().1.beat, Some(-3));
        assert!(parse::<Own>("wide --quick").unwrap().1.quick);
        assert!(parse::<Own>("wide --quick --beat 1").is_err());
    }

    #[test]
    fn only_the_first_releases_flags_are_refused() {
        #[derive(Args)]
        struct Deep {
            depth: u8,
        }
        assert!(refuse_reserved(&Deep::augment_args).unwrap_err().to_string().contains("--depth"));
        assert!(refuse_reserved(&Own::augment_args).is_ok());
        assert_eq!(parse::<Deep>("1 --width 2").unwrap().1.width, Some(2));
    }
}
