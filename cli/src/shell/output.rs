//! Writing results and messages. Nothing here panics when the reader has gone, as `println!` does.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anstyle::{AnsiColor, Style};

const BUFFER_SIZE: usize = 64 << 10;

/// How many pieces of work are under way that a closed pipe should end.
static UNFINISHED_WORK: AtomicUsize = AtomicUsize::new(0);
static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);
static WRITES_BEGUN: AtomicUsize = AtomicUsize::new(0);
static WRITES_ENDED: AtomicUsize = AtomicUsize::new(0);

/// While one of these lives, writing to a closed pipe is an error, which ends the work. Otherwise
/// the result is known: its text is dropped, and the command goes on to give its exit status.
pub(super) struct UnfinishedWork(());

impl UnfinishedWork {
    pub fn begin() -> Self {
        UNFINISHED_WORK.fetch_add(1, Relaxed);
        UnfinishedWork(())
    }
}

impl Drop for UnfinishedWork {
    fn drop(&mut self) {
        UNFINISHED_WORK.fetch_sub(1, Relaxed);
    }
}

/// Whether text is being dropped, so that a long result need not be formatted to its end.
pub fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Relaxed)
}

/// The number of the write that is waiting for its reader, if any is.
#[cfg(unix)]
pub(super) fn write_under_way() -> Option<usize> {
    let ended = WRITES_ENDED.load(Relaxed);
    (WRITES_BEGUN.load(Relaxed) != ended).then_some(ended)
}

fn counted_write<T>(write: impl FnOnce() -> T) -> T {
    WRITES_BEGUN.fetch_add(1, Relaxed);
    let result = write();
    WRITES_ENDED.fetch_add(1, Relaxed);
    result
}

/// A writer whose reader may stall, or go away.
pub struct Pipe<W>(W);

impl<W: Write> Pipe<W> {
    fn attempt<T>(
        &mut self,
        dropped: T,
        write: impl FnOnce(&mut W) -> io::Result<T>,
    ) -> io::Result<T> {
        match counted_write(|| write(&mut self.0)) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                READER_HAS_GONE.store(true, Relaxed);
                if UNFINISHED_WORK.load(Relaxed) == 0 { Ok(dropped) } else { Err(error) }
            }
            result => result,
        }
    }
}

impl<W: Write> Write for Pipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(bytes.len(), |out| out.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt((), W::flush)
    }
}

pub type Stdout = BufWriter<Pipe<StdoutLock<'static>>>;

/// Buffered standard output. Flush it, so that a full disk is reported.
pub fn stdout() -> Stdout {
    BufWriter::with_capacity(BUFFER_SIZE, Pipe(io::stdout().lock()))
}

/// Standard output with no buffer. The usual one scans for line feeds and splits writes at them.
pub fn unbuffered_stdout() -> io::Result<impl Write> {
    super::system::enlarge_stdout_pipe();
    #[cfg(unix)]
    let out = std::fs::File::from(std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()?);
    #[cfg(not(unix))]
    let out = io::stdout().lock();
    Ok(Pipe(out))
}

/// Prints one line of results.
pub fn line(text: impl Display) -> io::Result<()> {
    let mut out = stdout();
    writeln!(out, "{text}")?;
    out.flush()
}

/// Prints one JSON document.
pub fn json(document: &impl serde::Serialize) -> io::Result<()> {
    let mut out = stdout();
    serde_json::to_writer(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

/// Tells the user something on stderr.
pub fn note(text: impl Display) {
    message(AnsiColor::Yellow.on_default().bold(), "note", text);
}

/// Reports bad input on stderr.
pub fn error(text: impl Display) {
    message(AnsiColor::Red.on_default().bold(), "error", text);
}

fn message(style: Style, label: &str, text: impl Display) {
    let text = text.to_string();
    // With stderr gone there is nowhere left to report to.
    let _ = counted_write(|| {
        writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&text))
    });
}

/// `text` with control characters escaped, except tabs and line feeds, so that input cannot
/// drive the terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        reorders_text || (c.is_control() && c != '\n' && c != '\t')
    };
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_unsafe(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    Cow::Owned(escaped)
}
