//! Gets boards and word lists from where the flags say, and reports what was doubtful in them.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};

use anyhow::{Context as _, Result, anyhow, bail};
use ransack_puzzles::boggle::{
    Board, BoardError, BoardErrorKind, BoardNote, Dictionary, ReadError, WordList, WordListError,
    WordListNote, WordListReader,
};
use ransack_puzzles::input::TextReader;

use super::args::{BoardArgs, DictArgs};
use super::{TICK, doubts};
use crate::bundled::input::{EncodingArgs, Source, note_windows_1252};
use crate::shell::{Context, Exit, output};

const LARGE_FILE: u64 = 4 << 20;
const CHARS_SHOWN: usize = 40;
const ENCODING_ADVICE: &str = "; if it is not in UTF-8, give --encoding";
const FILE_ENDINGS: [&str; 4] = [".txt", ".csv", ".tsv", ".json"];

/// The board in the arguments `rows`, or if there are none, in the file.
pub fn board(
    rows: &[String],
    args: &BoardArgs,
    encoding: EncodingArgs,
    context: &Context,
) -> Result<Board> {
    let (text, (board, notes)) = match rows {
        [] => from_file(args, encoding, context)?,
        _ => (rows.join("\n"), from_rows(rows, args)?),
    };
    for (_, doubt) in doubts::about_board(&text, &board, &notes, args.plain_q) {
        output::note(doubt);
    }
    Ok(board)
}

fn from_file(
    args: &BoardArgs,
    encoding: EncodingArgs,
    context: &Context,
) -> Result<(String, (Board, Vec<BoardNote>))> {
    let prompt = "type the board, and end with Ctrl-D";
    let mut source = Source::open(args.file.as_deref(), encoding, prompt)?;
    let (text, name) = (source.read_all()?, &source.name);
    let board = with_spinner(source.size, context, || args.reader().parse(&text));
    let board = board.map_err(|error| match error.line {
        Some(line) => anyhow!("{name}, line {line}: {}", explain(&error)),
        None => anyhow!("{name}: {}", explain(&error)),
    })?;
    Ok((text, board))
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
    let name = path.display().to_string();
    let size = path.metadata().with_context(|| format!("cannot read {name}"))?.len();
    let reader = WordListReader::new().skip_capitalized(args.skip_capitalized);
    let reader = reader.every_word(args.every_word).encoding(args.encoding.encoding);
    let load = || reader.open(path).map(|list| (Dictionary::new(&list), list));
    let (dictionary, list) = with_spinner(Some(size), context, load).map_err(|error| {
        let advice = match error {
            WordListError::OneLine => ", or --every-word".into(),
            WordListError::NoWords => why_no_words(path, args.encoding).unwrap_or_default(),
            WordListError::UnknownEncoding(_) | WordListError::Read(ReadError::NotText)
                if args.encoding.encoding.is_none() =>
            {
                ENCODING_ADVICE.into()
            }
            _ => String::new(),
        };
        anyhow!("{name}: {:#}{advice}", anyhow!(error))
    })?;
    note_doubts(&name, &list);
    Ok(dictionary)
}

/// Blames the encoding only if that was in doubt, and otherwise shows how the list begins.
fn why_no_words(path: &Path, encoding: EncodingArgs) -> Option<String> {
    // A pipe cannot be read again.
    let mut text =
        TextReader::new(File::open(path.is_file().then_some(path)?).ok()?, encoding.encoding);
    let start = text.read_lines().ok()??;
    if text.assumed_windows_1252() {
        return Some(ENCODING_ADVICE.into());
    }
    let line = start.lines().map(str::trim).find(|it| !it.is_empty() && !it.starts_with('#'))?;
    Some(format!(", but it begins {:?}", String::from_iter(line.chars().take(CHARS_SHOWN))))
}

fn note_doubts(name: &str, list: &WordList) {
    for note in list.notes() {
        match note {
            WordListNote::Windows1252 => note_windows_1252(name),
            WordListNote::SeveralWords { line } => output::note(format_args!(
                "{name}: only the first word of line {line} and its like counts; --every-word \
                 counts them all"
            )),
            _ => {}
        }
    }
    if let Some(title) = list.title() {
        output::note(format_args!("{name}: skipped the title or header {title:?}"));
    }
    match list.skipped() {
        0 => {}
        1 => output::note(format_args!("{name}: skipped 1 entry that is not only letters")),
        n => output::note(format_args!("{name}: skipped {n} entries that are not only letters")),
    }
}

/// Runs `load`, and shows a terminal that it is at work if the file is large.
fn with_spinner<T>(size: Option<u64>, context: &Context, load: impl FnOnce() -> T) -> T {
    if size.is_none_or(|size| size < LARGE_FILE) || !io::stderr().is_terminal() {
        return load();
    }
    let (done, waiting) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        // Where no thread may start, the work goes on without a spinner.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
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
