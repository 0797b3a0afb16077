//! Writing results and messages. Nothing here panics when the reader has gone, as `println!` does.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

use anstyle::{AnsiColor, Style};

const BUFFER_SIZE: usize = 64 << 10;

/// Buffered standard output. Flush it, so that a full disk is reported.
pub fn stdout() -> BufWriter<StdoutLock<'static>> {
    BufWriter::with_capacity(BUFFER_SIZE, io::stdout().lock())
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
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&text));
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
