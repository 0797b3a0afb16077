//! From bytes to lines of text. Every reader of a board, a word list or a move list starts here.

mod csv;

use std::io::{self, Read};

pub(crate) use csv::{Csv, begins_with_error_cell};
pub use encoding_rs::Encoding;
use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const READ_SIZE: usize = 256 << 10;
const MAX_MEBIBYTES: usize = 256;
const EXCERPT_CHARS: usize = 40;
/// How archives begin, so that they can be refused by name.
const ARCHIVES: [(&[u8], &str); 4] =
    [(b"\x1f\x8b", "gzip"), (b"PK\x03", "zip"), (b"\xfd7z", "xz"), (b"(\xb5/", "zstd")];

/// Why a file's text could not be had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// Reading failed, or the input is compressed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// What must be held at once, the input or one line of it, is larger than 256 MiB.
    #[error("the input is larger than the limit of {MAX_MEBIBYTES} MiB")]
    TooLarge,
    /// The input is binary, or UTF-16 that nothing announced.
    #[error("the input is not text, or is UTF-16 without a byte-order mark")]
    NotText,
}

/// Reads bytes as text in which every line ends with a line feed, be it LF, CRLF or CR in the file.
///
/// A byte-order mark settles the encoding, and otherwise the one that is given. With neither, the
/// text is UTF-8, and each byte that is not is windows-1252. So two such files may be joined.
///
/// ```
/// use ransack_puzzles::input::{Encoding, TextReader};
///
/// let bytes: &[u8] = b"\xea\xee\xf2\r\n";
/// let russian = Encoding::for_label(b"windows-1251");
/// assert_eq!(TextReader::new(bytes, russian).read_all()?, "кот\n");
///
/// let mut unlabelled = TextReader::new(bytes, None);
/// assert_eq!(unlabelled.read_all()?, "êîò\n");
/// assert!(unlabelled.assumed_windows_1252());
/// # Ok::<(), ransack_puzzles::input::ReadError>(())
/// ```
#[derive(Debug)]
pub struct TextReader<R> {
    input: DecodeReaderBytes<NoArchive<R>, Vec<u8>>,
    buffer: Vec<u8>,
    /// How many bytes at the start of the buffer are a character that the last read cut short.
    kept: usize,
    /// The start of a line, which `read_lines` holds back.
    unfinished: String,
    /// Whether the last byte was CR, so that an LF now belongs to it.
    after_return: bool,
    is_windows_1252: bool,
}

impl<R: Read> TextReader<R> {
    /// A reader of `input`, which is in `encoding` if that is known.
    pub fn new(input: R, encoding: Option<&'static Encoding>) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding).bom_override(true).strip_bom(true);
        let input =
            decoder.build_with_buffer(NoArchive { input, has_begun: false }, vec![0; READ_SIZE]);
        TextReader {
            input: input.expect("the buffer has room for a character"),
            buffer: vec![0; READ_SIZE],
            kept: 0,
            unfinished: String::new(),
            after_return: false,
            is_windows_1252: false,
        }
    }

    /// Whether some of the text so far was not UTF-8. Its author should be told, as it may as well
    /// be in any other encoding.
    pub fn assumed_windows_1252(&self) -> bool {
        self.is_windows_1252
    }

    /// All the text that is left.
    ///
    /// # Errors
    /// If reading fails, or the input is not text or is larger than 256 MiB.
    pub fn read_all(&mut self) -> Result<String, ReadError> {
        let (mut text, mut checked) = (String::new(), 0);
        while self.read_some(&mut text)? {
            if memchr::memchr(0, &text.as_bytes()[checked..]).is_some() {
                return Err(ReadError::NotText);
            }
            checked = within_limit(&text)?;
        }
        Ok(text)
    }

    /// The next whole lines, as soon as there are any, or `None` at the end. The input may be
    /// endless.
    ///
    /// # Errors
    /// If reading fails, or a line is longer than 256 MiB.
    pub fn read_lines(&mut self) -> Result<Option<String>, ReadError> {
        let mut text = std::mem::take(&mut self.unfinished);
        loop {
            let old = within_limit(&text)?;
            if !self.read_some(&mut text)? {
                return Ok((!text.is_empty()).then(|| text + "\n"));
            }
            if let Some(end) = text[old..].rfind('\n') {
                self.unfinished = text.split_off(old + end + 1);
                return Ok(Some(text));
            }
        }
    }

    /// Appends what one read brings, which may end within a line. Gives false at the end.
    pub(crate) fn read_some(&mut self, text: &mut String) -> io::Result<bool> {
        if !self.unfinished.is_empty() {
            text.push_str(&std::mem::take(&mut self.unfinished));
            return Ok(true);
        }
        let fresh = loop {
            match self.input.read(&mut self.buffer[self.kept..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                other => break other?,
            }
        };
        let bytes = &mut self.buffer[..std::mem::take(&mut self.kept) + fresh];
        if bytes.is_empty() {
            return Ok(false);
        }
        let end = unify_line_ends(bytes, &mut self.after_return);
        let mut rest = &bytes[..end];
        while let Err(error) = str::from_utf8(rest).map(|valid| text.push_str(valid)) {
            let valid = rest.split_off(..error.valid_up_to()).expect("the error is within it");
            text.push_str(str::from_utf8(valid).expect("it is valid up to there"));
            if error.error_len().is_none() && fresh > 0 {
                self.kept = rest.len();
                break;
            }
            text.push_str(&WINDOWS_1252.decode_without_bom_handling(&rest[..1]).0);
            (rest, self.is_windows_1252) = (&rest[1..], true);
        }
        self.buffer.copy_within(end - self.kept..end, 0);
        Ok(true)
    }
}

fn within_limit(text: &str) -> Result<usize, ReadError> {
    if text.len() > MAX_MEBIBYTES << 20 { Err(ReadError::TooLarge) } else { Ok(text.len()) }
}

/// Refuses an archive by its first bytes, before they are decoded as something else.
#[derive(Debug)]
struct NoArchive<R> {
    input: R,
    has_begun: bool,
}

impl<R: Read> Read for NoArchive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.input.read(buffer)?;
        let start =
            if std::mem::replace(&mut self.has_begun, true) { &[] } else { &buffer[..count] };
        ARCHIVES.iter().find(|(mark, _)| start.starts_with(mark)).map_or(
            Ok(count),
            |(_, format)| {
                let message =
                    format!("the input is a {format} archive; unpack it, or save it as text");
                Err(io::Error::new(io::ErrorKind::InvalidData, message))
            },
        )
    }
}

/// Turns each CR or CRLF into LF, and gives the new length. A CRLF may straddle two calls.
fn unify_line_ends(bytes: &mut [u8], after_return: &mut bool) -> usize {
    if !*after_return && memchr::memchr(b'\r', bytes).is_none() {
        return bytes.len();
    }
    let (mut end, mut was_return) = (0, *after_return);
    for at in 0..bytes.len() {
        let byte = bytes[at];
        bytes[end] = if byte == b'\r' { b'\n' } else { byte };
        end += usize::from(!(was_return & (byte == b'\n')));
        was_return = byte == b'\r';
    }
    *after_return = was_return;
    end
}

/// Enough of `text` to recognise it by in a message.
pub(crate) fn excerpt(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
