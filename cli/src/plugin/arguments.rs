//! A puzzle's own arguments, apart from the command's: what a file records, and `work` reads back.

use std::ffi::{OsStr, OsString};

use anyhow::anyhow;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command};

/// Adds arguments to a command.
pub type Augment<'a> = &'a dyn Fn(Command) -> Command;

/// A type that derives [`Args`], as a value.
#[derive(Clone, Copy)]
pub struct Arguments {
    pub augment: fn(Command) -> Command,
    validate: fn(&ArgMatches) -> Result<(), clap::Error>,
}

impl Default for Arguments {
    fn default() -> Self {
        Arguments::of::<()>()
    }
}

impl Arguments {
    pub fn of<A: Args>() -> Self {
        Arguments { augment: A::augment_args, validate: |it| A::from_arg_matches(it).map(drop) }
    }

    /// The matches of words that [`record`] gave, by a `parser` that has these arguments.
    pub fn read(self, parser: Command, words: &[String]) -> anyhow::Result<ArgMatches> {
        let matches = parser.try_get_matches_from(words);
        let matches = matches.and_then(|matches| (self.validate)(&matches).map(|()| matches));
        matches.map_err(|error| anyhow!("cannot read the arguments {words:?}: {}", error.kind()))
    }
}

pub fn parser(augment: Augment<'_>) -> Command {
    augment(Command::new("puzzle").no_binary_name(true))
}

/// As [`parser`], with each argument's settings made explicit.
pub fn built_parser(augment: Augment<'_>) -> Command {
    let mut parser = parser(augment);
    parser.build();
    parser
}

/// How a switch is written where its environment variable, or `--switch=false`, turns it off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SwitchedOff {
    AsOff,
    /// The first release's mistake, which its files still hold.
    AsOn,
}

/// The words that give `own` again, in one order however they were typed. The values of the
/// arguments in `paths` are made absolute, even where they are defaults.
pub fn record(
    own: Arguments,
    matches: &ArgMatches,
    paths: &[String],
    off: SwitchedOff,
) -> anyhow::Result<Vec<String>> {
    let parser = built_parser(&own.augment);
    let words = typed_words(parser.get_arguments(), matches, paths, off);
    let words = words.into_iter().map(OsString::into_string);
    let words: Result<Vec<_>, _> = words.collect();
    let words = words.map_err(|word| anyhow!("the argument {word:?} must be UTF-8 to be saved"))?;
    // Better to fail now than on every node of a cluster.
    if off == SwitchedOff::AsOff {
        own.read(self::parser(&own.augment), &words)?;
    }
    Ok(words)
}

/// The switches of `own` that can be given as off, each with whether it is on in `matches`.
pub fn two_way_switches(own: Arguments, matches: &ArgMatches) -> Vec<(String, bool)> {
    let parser = built_parser(&own.augment);
    let two_way = parser.get_arguments().filter(|arg| arg.get_env().is_some() || takes_value(arg));
    two_way.filter_map(|arg| Some((flag_of(arg), is_on(arg, matches)?))).collect()
}

/// The switches of `own` that their environment variables turn off.
pub fn off_by_environment(own: Arguments) -> Vec<String> {
    let parser = built_parser(&own.augment);
    let Ok(untyped) = parser.clone().ignore_errors(true).try_get_matches_from([""; 0]) else {
        return Vec::new();
    };
    let is_off = |arg: &&Arg| {
        is_on(arg, &untyped) == Some(false)
            && untyped.value_source(arg.get_id().as_str()) == Some(ValueSource::EnvVariable)
    };
    parser.get_arguments().filter(is_off).map(flag_of).collect()
}

/// Whether a switch has the value that its flag stands for. `None` for any other argument.
fn is_on(arg: &Arg, matches: &ArgMatches) -> Option<bool> {
    let value = *matches.try_get_one::<bool>(arg.get_id().as_str()).ok()??;
    match arg.get_action() {
        ArgAction::SetTrue => Some(value),
        ArgAction::SetFalse => Some(!value),
        _ => None,
    }
}

fn takes_value(arg: &Arg) -> bool {
    arg.get_num_args().is_some_and(|count| count.takes_values())
}

fn flag_of(arg: &Arg) -> String {
    match arg.get_long() {
        Some(long) => format!("--{long}"),
        None => String::from_iter(std::iter::once('-').chain(arg.get_short())),
    }
}

/// The words that give `args`, of a built command, the values that they have in `matches`.
pub fn typed_words<'a>(
    args: impl IntoIterator<Item = &'a Arg>,
    matches: &ArgMatches,
    paths: &[String],
    off: SwitchedOff,
) -> Vec<OsString> {
    let (mut words, mut positionals) = (Vec::new(), Vec::new());
    for arg in args {
        let id = arg.get_id().as_str();
        let is_present = matches.ids().any(|present| present == id);
        let is_path = paths.iter().any(|path| path == id);
        if !is_present || (matches.value_source(id) == Some(ValueSource::DefaultValue) && !is_path)
        {
            continue;
        }
        for occurrence in matches.get_raw_occurrences(id).into_iter().flatten() {
            let recorded = |value: &OsStr| match is_path.then(|| std::path::absolute(value)) {
                Some(Ok(absolute)) => absolute.into_os_string(),
                _ => value.to_owned(),
            };
            let values = Vec::from_iter(occurrence.map(recorded));
            let values = Vec::from_iter(values.iter().map(OsString::as_os_str));
            if arg.is_positional() {
                positionals.extend(values.into_iter().map(OsString::from));
            } else {
                words.extend(option_words(arg, &values, matches, off));
            }
        }
    }
    let has_hyphen = positionals.iter().any(|word| word.as_encoded_bytes().contains(&b'-'));
    if !positionals.is_empty() && (!words.is_empty() || has_hyphen) {
        words.push("--".into());
    }
    words.append(&mut positionals);
    words
}

fn option_words(
    arg: &Arg,
    values: &[&OsStr],
    matches: &ArgMatches,
    off: SwitchedOff,
) -> Vec<OsString> {
    let flag = OsString::from(flag_of(arg));
    let assign = |value: &OsStr| vec![[&flag, value].join(OsStr::new("="))];
    if off == SwitchedOff::AsOff && is_on(arg, matches) == Some(false) {
        return values
            .iter()
            .filter(|_| takes_value(arg))
            .flat_map(|value| assign(value))
            .collect();
    }
    match (arg.get_action(), values, arg.get_value_delimiter()) {
        (ArgAction::Count, ..) => vec![flag; matches.get_count(arg.get_id().as_str()).into()],
        (ArgAction::SetTrue | ArgAction::SetFalse, ..) | (_, [], _) => vec![flag],
        (_, [value], _) => assign(value),
        (_, _, Some(delimiter)) => assign(&values.join(OsStr::new(&delimiter.to_string()))),
        _ => std::iter::once(flag).chain(values.iter().map(|&value| value.into())).collect(),
    }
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
        parser(&Varied::augment_args).get_matches_from(shlex::split(line).unwrap())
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
            let words =
                record(Arguments::of::<Varied>(), &matches, &[], SwitchedOff::AsOff).unwrap();
            let original = Varied::from_arg_matches(&matches).unwrap();
            assert_eq!(
                Varied::from_arg_matches(
                    &Arguments::of::<Varied>().read(parser(&Varied::augment_args), &words).unwrap()
                )
                .unwrap(),
                original,
                "{words:?}"
            );
        }
    }

    #[test]
    fn a_switch_that_is_given_as_false_is_not_recorded_as_set() {
        // These are the matches that clap's `env` makes of `CLOSED=false`.
        let given = |value| {
            let with_value = |closed: Arg| closed.action(ArgAction::Set);
            parser(&Varied::augment_args)
                .mut_arg("closed", with_value)
                .get_matches_from(["--closed", value])
        };
        assert_eq!(
            record(Arguments::of::<Varied>(), &given("false"), &[], SwitchedOff::AsOff).unwrap(),
            [""; 0]
        );
        assert_eq!(
            record(Arguments::of::<Varied>(), &given("true"), &[], SwitchedOff::AsOff).unwrap(),
            ["--closed"]
        );
        let released = record(Arguments::of::<Varied>(), &given("false"), &[], SwitchedOff::AsOn);
        assert_eq!(released.unwrap(), ["--closed"]);
    }

    #[test]
    fn the_order_and_spelling_of_flags_do_not_matter() {
        let recorded = |line| {
            record(Arguments::of::<Varied>(), &typed(line), &[], SwitchedOff::AsOff).unwrap()
        };
        assert_eq!(recorded("1 --closed --size 2"), recorded("--size=2 1 --closed"));
    }
}
