//! Gets boards and word lists from where the flags say, and reports what was doubtful in them.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};

use anyhow::{Context as _, Result, anyhow, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use ransack_puzzles::boggle::{
    Board, BoardError, BoardErrorKind, BoardNote, Dictionary, WordListReader,
};

use super::TICK;
use super::args::{BoardArgs, DictArgs};
use crate::shell::{Context, Exit, output};

const LARGE_FILE: u64 = 4 << 20;
const FILE_ENDINGS: [&str; 4] = [".txt", ".csv", ".tsv", ".json"];

/// An open file, or standard input.
pub struct Source {
    pub name: String,
    /// The size in bytes, where it is known beforehand.
    pub size: Option<u64>,
    pub bytes: Box<dyn Read + Send>,
}

impl Source {
    /// Opens `path`, or stdin if that is `-` or absent. `expected` says what to type there.
    pub fn open(path: Option<&Path>, expected: &str) -> Result<Source> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                output::note(format_args!("type {expected}, and end with Ctrl-D"));
            }
            return Ok(Source { name: "stdin".into(), size: None, bytes: Box::new(io::stdin()) });
        };
        Source::file(path)
    }

    fn file(path: &Path) -> Result<Source> {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let size = file.metadata().ok().map(|data| data.len()).filter(|&size| size > 0);
        Ok(Source { name, size, bytes: Box::new(file) })
    }
}

/// `bytes` without a byte-order mark, and turned into UTF-8 if that mark was UTF-16's.
pub fn without_bom(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The board in the arguments `rows`, or if there are none, in the file.
pub fn board(rows: &[String], args: &BoardArgs, context: &Context) -> Result<Board> {
    let (board, notes) = match rows {
        [] => from_file(args, context)?,
        _ => from_rows(rows, args)?,
    };
    for note in notes {
        let advice = if note == BoardNote::OneColumn { "; --size RxC reshapes it" } else { "" };
        output::note(format_args!("{note}{advice}"));
    }
    Ok(board)
}

fn from_file(args: &BoardArgs, context: &Context) -> Result<(Board, Vec<BoardNote>)> {
    let Source { name, size, bytes } = Source::open(args.file.as_deref(), "the board")?;
    let board = with_spinner(size, context, || args.reader().read(bytes));
    board.map_err(|error| match error.line {
        Some(line) => anyhow!("{name}, line {line}: {}", explain(&error)),
        None => anyhow!("{name}: {}", explain(&error)),
    })
}

fn from_rows(rows: &[String], args: &BoardArgs) -> Result<(Board, Vec<BoardNote>)> {
    let board = args.reader().parse(&rows.join("\n"));
    if let [lone] = rows {
        let has_ending = FILE_ENDINGS.iter().any(|ending| lone.to_lowercase().ends_with(ending));
        if has_ending || (board.is_err() && Path::new(lone).is_file()) {
            bail!("{lone} looks like the name of a file; to read a board from it, use --file");
        }
    }
    board.map_err(|error| anyhow!(explain(&error)))
}

/// The library's message, with the flag or command that mends the fault.
pub fn explain(error: &BoardError) -> String {
    let advice = match error.kind {
        BoardErrorKind::NotSquare { .. } => ", or give --size RxC",
        BoardErrorKind::SeveralBoards => "; `ransack boggle score` takes one board a line",
        BoardErrorKind::BadCharacter { row: 1, .. } | BoardErrorKind::Ragged { row: 1, .. } => {
            "; if row 1 is a title, remove it"
        }
        _ => "",
    };
    format!("{error}{advice}")
}

pub fn dictionary(args: &DictArgs, context: &Context) -> Result<Dictionary> {
    let Some(path) = &args.dict else { return Ok(Dictionary::builtin()) };
    let Source { name, size, bytes } = Source::file(path)?;
    let reader = WordListReader::new().skip_capitalized(args.skip_capitalized);
    let load = || reader.read(bytes).map(|list| (Dictionary::new(&list), list));
    let (dictionary, list) = with_spinner(size, context, load).with_context(|| name.clone())?;
    if let Some(title) = list.title() {
        output::note(format_args!("{name}: skipped the title {title:?}"));
    }
    match list.skipped() {
        0 => {}
        1 => output::note(format_args!("{name}: skipped 1 entry that is not only letters")),
        n => output::note(format_args!("{name}: skipped {n} entries that are not only letters")),
    }
    Ok(dictionary)
}

/// Runs `load`, and shows a terminal that it is at work if the file is large.
fn with_spinner<T>(size: Option<u64>, context: &Context, load: impl FnOnce() -> T) -> T {
    if size.is_none_or(|size| size < LARGE_FILE) || !io::stderr().is_terminal() {
        return load();
    }
    let (done, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let watch = context.watch("loading");
            while waiting.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if watch.is_cancelled() {
                    // Loading cannot be stopped, and has no partial result to print.
                    drop(watch);
                    std::process::exit(Exit::Interrupted as i32);
                }
                watch.report(None, "");
            }
        });
        let _ends_the_spinner = done;
        load()
    })
}
