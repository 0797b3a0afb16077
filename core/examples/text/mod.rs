//! Reads lines of text, for the examples.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The lines of `input`, which may end in LF, CRLF or CR. It is UTF-8, unless a byte-order mark
/// says that it is UTF-16.
pub fn lines(input: impl Read) -> impl Iterator<Item = io::Result<String>> {
    let mut decoder = DecodeReaderBytesBuilder::new();
    let decoded = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(input);
    BufReader::new(decoded).lines().flat_map(|line| match line {
        Ok(line) if line.contains('\0') => {
            vec![Err(io::Error::other("this is not text, or is UTF-16 without a byte-order mark"))]
        }
        Ok(line) => line.split('\r').map(|line| Ok(line.to_owned())).collect(),
        Err(error) => vec![Err(error)],
    })
}

#[test]
fn line_ends_and_marked_encodings_read_alike() {
    let utf16 = Vec::from_iter("\u{feff}a\r\n\r\nb".encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [&b"\xef\xbb\xbfa\n\nb\n"[..], b"a\r\rb", &utf16] {
        assert_eq!(Vec::from_iter(lines(bytes).flatten()), ["a", "", "b"]);
    }
    assert!(lines(&utf16[2..]).next().unwrap().unwrap_err().to_string().contains("UTF-16"));
}
