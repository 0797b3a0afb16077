//! Reads a stream as blocks of whole lines, in bounded memory.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};

use anyhow::{Result, ensure};

const READ_SIZE: usize = 256 << 10;
const MAX_LINE_MEBIBYTES: usize = 256;

/// Lines that arrived together.
pub struct Block {
    /// The number of the first line, from 1.
    first_line: u64,
    /// The lines, each with a line feed after it.
    bytes: Vec<u8>,
}

impl Block {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// Each line with its number, and without its line end.
    pub fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let mut next = 0;
        let ends = memchr::memchr_iter(b'\n', &self.bytes);
        let lines = ends.map(move |end| &self.bytes[std::mem::replace(&mut next, end + 1)..end]);
        (self.first_line..).zip(lines)
    }
}

/// Reads `input` on a thread of its own, so that the receiver can give up on a stalled pipe.
/// Lines are sent as soon as they are whole. An error is the last thing sent.
pub fn spawn(input: impl Read + Send + 'static) -> io::Result<Receiver<Result<Block>>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    std::thread::Builder::new().spawn(move || {
        if let Err(error) = split(input, |block| sender.send(Ok(block)).is_ok()) {
            // The receiver may have stopped early, and then has no use for the error.
            let _ = sender.send(Err(error));
        }
    })?;
    Ok(receiver)
}

/// Hands blocks to `deliver` until the input ends, or it returns false.
fn split(mut input: impl Read, mut deliver: impl FnMut(Block) -> bool) -> Result<()> {
    let mut buffer = vec![0; READ_SIZE];
    let (mut pending, mut first_line, mut after_return) = (Vec::new(), 1, false);
    loop {
        let fresh = match input.read(&mut buffer) {
            Ok(0) => break,
            Ok(size) => &buffer[..size],
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error.into()),
        };
        let before = pending.len();
        append_with_line_feeds(&mut pending, fresh, &mut after_return);
        if let Some(end) = memchr::memrchr(b'\n', &pending[before..]) {
            let unfinished = pending.split_off(before + end + 1);
            let block = Block { first_line, bytes: std::mem::replace(&mut pending, unfinished) };
            first_line += memchr::memchr_iter(b'\n', &block.bytes).count() as u64;
            if !deliver(block) {
                return Ok(());
            }
        }
        ensure!(
            pending.len() <= MAX_LINE_MEBIBYTES << 20,
            "line {first_line} is longer than the limit of {MAX_LINE_MEBIBYTES} MiB"
        );
    }
    if !pending.is_empty() {
        pending.push(b'\n');
        deliver(Block { first_line, bytes: pending });
    }
    Ok(())
}

/// Appends `fresh` with LF for each CR or CRLF. A CRLF may straddle two reads.
fn append_with_line_feeds(out: &mut Vec<u8>, fresh: &[u8], after_return: &mut bool) {
    if !*after_return && memchr::memchr(b'\r', fresh).is_none() {
        return out.extend_from_slice(fresh);
    }
    for &byte in fresh {
        match byte {
            b'\n' if *after_return => {}
            b'\r' => out.push(b'\n'),
            _ => out.push(byte),
        }
        *after_return = byte == b'\r';
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_their_numbers_do_not_depend_on_where_reads_end() {
        let text = b"ab\r\n\r\ncd\ref\n\ngh";
        for cut in 0..=text.len() {
            let mut lines = Vec::new();
            let collect = |block: Block| {
                lines.extend(block.lines().map(|(n, line)| format!("{n}{}", line.escape_ascii())));
                true
            };
            split(text[..cut].chain(&text[cut..]), collect).unwrap();
            assert_eq!(lines, ["1ab", "2", "3cd", "4ef", "5", "6gh"], "cut at {cut}");
        }
    }
}
