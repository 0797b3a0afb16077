//! A puzzle's own arguments, apart from the command's: what a file records, and `work` reads back.

use anyhow::{Context, bail};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command};

use super::flags;
use crate::shell;

fn parser<A: Args>() -> Command {
    A::augment_args(Command::new("puzzle").no_binary_name(true))
}

pub fn parse<A: Args>(words: &[String]) -> anyhow::Result<A> {
    let parsed = parser::<A>().try_get_matches_from(words).and_then(|it| A::from_arg_matches(&it));
    parsed.map_err(|error| anyhow::anyhow!("cannot read the arguments {words:?}: {}", error.kind()))
}

/// The words that give `A` again, in one order however they were typed.
pub fn record<A: Args>(matches: &ArgMatches) -> anyhow::Result<Vec<String>> {
    let mut parser = parser::<A>();
    parser.build();
    let (mut words, mut positionals) = (Vec::new(), Vec::new());
    for arg in parser.get_arguments() {
        let id = arg.get_id().as_str();
        let is_present = matches.ids().any(|present| present == id);
        if !is_present || matches.value_source(id) == Some(ValueSource::DefaultValue) {
            continue;
        }
        for occurrence in matches.get_raw_occurrences(id).into_iter().flatten() {
            let values: Option<Vec<_>> = occurrence.map(|value| value.to_str()).collect();
            let values = values.with_context(|| format!("{arg} must be UTF-8 to be saved"))?;
            if arg.is_positional() {
                positionals.extend(values.into_iter().map(String::from));
            } else {
                words.extend(option_words(arg, &values, matches));
            }
        }
    }
    if !positionals.is_empty() && (!words.is_empty() || positionals.concat().contains('-')) {
        words.push("--".to_owned());
    }
    words.append(&mut positionals);
    // Better to fail now than on every node of a cluster.
    parse::<A>(&words)?;
    Ok(words)
}

fn option_words(arg: &Arg, values: &[&str], matches: &ArgMatches) -> Vec<String> {
    let flag = match arg.get_long() {
        Some(long) => format!("--{long}"),
        None => String::from_iter(std::iter::once('-').chain(arg.get_short())),
    };
    match (arg.get_action(), values, arg.get_value_delimiter()) {
        (ArgAction::Count, ..) => vec![flag; matches.get_count(arg.get_id().as_str()).into()],
        (ArgAction::SetTrue | ArgAction::SetFalse, ..) | (_, [], _) => vec![flag],
        (_, [value], _) => vec![format!("{flag}={value}")],
        (_, _, Some(delimiter)) => vec![format!("{flag}={}", values.join(&delimiter.to_string()))],
        _ => std::iter::once(flag).chain(values.iter().map(|&value| value.into())).collect(),
    }
}

/// clap notices a name used twice only in debug builds; otherwise one value would serve as both.
pub fn refuse_clashes<A: Args>() -> anyhow::Result<()> {
    let taken = shell::with_global_flags(flags::all());
    for own in parser::<A>().get_arguments() {
        let clashes =
            |flag: &&Arg| flag.get_id() == own.get_id() || flag.get_long() == own.get_long();
        if let Some(flag) = taken.get_arguments().find(clashes).and_then(Arg::get_long) {
            bail!("the puzzle's argument `{}` clashes with --{flag}; rename it", own.get_id());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use clap::FromArgMatches;

    use super::*;

    #[derive(Args, Debug, PartialEq)]
    struct Varied {
        #[arg(allow_negative_numbers = true)]
        numbers: Vec<i32>,
        #[arg(long, default_value = "7")]
        size: u8,
        #[arg(long)]
        closed: bool,
        #[arg(short, action = ArgAction::Count)]
        verbosity: u8,
        #[arg(short)]
        name: Option<String>,
        #[arg(long, num_args = 2)]
        corner: Vec<u8>,
        #[arg(long, value_delimiter = ',')]
        holes: Vec<u8>,
    }

    fn typed(line: &str) -> ArgMatches {
        parser::<Varied>().get_matches_from(shlex::split(line).unwrap())
    }

    #[test]
    fn recorded_arguments_read_back_as_they_were_typed() {
        for line in [
            "",
            "3 -4 --closed",
            "-vvv -n 'a b=c' --size 9",
            "--corner 1 2 --corner 3 4 5",
            "--holes 1,2,3 --holes 4 -n=--size",
        ] {
            let matches = typed(line);
            let words = record::<Varied>(&matches).unwrap();
            let original = Varied::from_arg_matches(&matches).unwrap();
            assert_eq!(parse::<Varied>(&words).unwrap(), original, "{words:?}");
        }
    }

    #[test]
    fn the_order_and_spelling_of_flags_do_not_matter() {
        let recorded = |line| record::<Varied>(&typed(line)).unwrap();
        assert_eq!(recorded("1 --closed --size 2"), recorded("--size=2 1 --closed"));
    }

    #[test]
    fn an_argument_named_like_a_flag_of_the_commands_is_refused() {
        #[derive(Args)]
        struct Deep {
            depth: u8,
        }
        assert!(refuse_clashes::<Deep>().unwrap_err().to_string().contains("--depth"));
        assert!(refuse_clashes::<Varied>().is_ok());
    }
}
