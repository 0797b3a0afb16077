//! What a checkpoint or a job folder records of the puzzle: its arguments and its input files.

use std::{fs, path::Path};

use anyhow::{Context as _, ensure};
use clap::ArgMatches;
use ransack::store::Identity;

use super::arguments::{self, Arguments, SwitchedOff};
use super::{after, definition::Definition};
use crate::shell::output;

/// A larger file that an argument happens to name is not read just in case.
const LARGEST_UNDECLARED: u64 = 256 << 20;

/// How the paths of declared inputs are recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paths {
    /// So that a checkpoint can move together with its inputs.
    AsTyped,
    /// So that a job can run in any folder.
    Absolute,
}

pub fn identity(
    definition: &Definition,
    fingerprint: Option<Vec<u8>>,
    matches: &ArgMatches,
    after: &[usize],
    paths: Paths,
) -> anyhow::Result<Identity> {
    let Definition { name, revision, inputs, arguments, .. } = definition;
    let mut identity = with_inputs(*arguments, name, *revision, inputs, after, matches, paths)?;
    if let Some(fingerprint) = fingerprint {
        identity = identity.fingerprint("the puzzle", fingerprint);
    } else if inputs.is_empty() {
        for file in ids(*arguments).iter().flat_map(|id| files(matches, id)) {
            let is_small =
                file.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_UNDECLARED);
            if let Some(Ok(content)) = is_small.then(|| fs::read(file)) {
                identity = identity.advisory_fingerprint(file.display().to_string(), content);
            }
        }
    }
    Ok(identity)
}

/// The identity of the arguments `own`, with the files that those in `inputs` name.
pub fn with_inputs(
    own: Arguments,
    name: &str,
    revision: u32,
    inputs: &[String],
    after: &[usize],
    matches: &ArgMatches,
    paths: Paths,
) -> anyhow::Result<Identity> {
    let ids = ids(own);
    for id in inputs {
        ensure!(ids.contains(id), "the input `{id}` is none of the puzzle's arguments {ids:?}");
    }
    let made_absolute = if paths == Paths::Absolute { inputs } else { &[] };
    let words = |off| -> anyhow::Result<Vec<_>> {
        let typed = arguments::record(own, matches, made_absolute, off)?;
        Ok(after::word(after).into_iter().chain(typed).collect())
    };
    let mut identity = Identity::new(name, revision, words(SwitchedOff::AsOff)?);
    for (flag, is_on) in arguments::two_way_switches(own, matches) {
        // The fingerprint also tells this file from one of the first release, which has none.
        identity = identity.advisory_fingerprint(flag, [u8::from(is_on)]);
    }
    identity = identity.formerly(words(SwitchedOff::AsOn)?);

    for file in inputs.iter().flat_map(|id| files(matches, id)) {
        let file = if paths == Paths::Absolute { std::path::absolute(file)? } else { file.into() };
        let name = file.display().to_string();
        ensure!(file.is_file(), "{name} must be a regular file, since a later run reads it again");
        let content = fs::read(&file).with_context(|| format!("cannot read {name}"))?;
        identity = identity.fingerprint(name, content);
    }
    Ok(identity)
}

/// See [`Call::instance_name`](super::call::Call::instance_name).
#[cfg(feature = "view")]
pub fn name(own: Arguments, matches: &ArgMatches) -> String {
    let parser = arguments::built_parser(&own.augment);
    let typed = parser.get_arguments().filter(|arg| {
        matches.ids().any(|id| id == arg.get_id())
            && matches.value_source(arg.get_id().as_str())
                == Some(clap::parser::ValueSource::CommandLine)
    });
    let (positionals, flags): (Vec<_>, _) = typed.partition(|arg| arg.is_positional());
    let words = [positionals, flags]
        .map(|args| arguments::typed_words(args, matches, &[], SwitchedOff::AsOff));
    let words = words.iter().flatten().filter(|word| *word != "--").map(|word| {
        let file = Some(Path::new(word)).filter(|path| path.is_file());
        file.and_then(Path::file_name).unwrap_or(word).to_string_lossy()
    });
    Vec::from_iter(words).join(" ")
}

fn ids(own: Arguments) -> Vec<String> {
    arguments::parser(&own.augment).get_arguments().map(|arg| arg.get_id().to_string()).collect()
}

/// The values of the argument `id`, as paths.
fn files<'m>(matches: &'m ArgMatches, id: &str) -> impl Iterator<Item = &'m Path> + use<'m> {
    matches.try_get_raw(id).ok().flatten().into_iter().flatten().map(Path::new)
}

/// Names the file in an `error` of building the puzzle: the system's error for a missing one does not.
pub fn with_missing_input(
    error: anyhow::Error,
    definition: &Definition,
    matches: &ArgMatches,
) -> anyhow::Error {
    let mut inputs = definition.inputs.iter().flat_map(|id| files(matches, id));
    let is_cause = |why: std::io::Error| why.to_string() == error.to_string();
    match inputs.find(|file| file.metadata().is_err_and(is_cause)) {
        Some(file) => error.context(format!("cannot read {}", file.display())),
        None => error,
    }
}

/// The first release recorded a switch as on wherever its variable was there, and its workers took
/// it so. Nothing in such a folder tells whether the split meant that.
pub fn warn_of_doubtful_switches(own: Arguments, saved: &Identity) {
    let has_fingerprints =
        *saved != Identity::new(saved.name(), saved.revision(), saved.args().into());
    let is_recorded = |flag: &String| !has_fingerprints && saved.args().contains(flag);
    for flag in arguments::off_by_environment(own).into_iter().filter(is_recorded) {
        output::note(format_args!(
            "warning: these jobs run with {flag}, which the environment turns off; unless the \
             split was given {flag}, the result is wrong, so split into a new folder"
        ));
    }
}

pub fn warn_of(changed_files: Vec<String>) {
    for file in changed_files {
        output::note(format_args!(
            "warning: {file} has changed since this search began; if the puzzle reads it, the \
             result may be wrong, so start afresh"
        ));
    }
}
