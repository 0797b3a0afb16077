//! From bytes to lines.

use std::io::Read;

use ransack_puzzles::input::{Encoding, TextReader};

/// The text and whether its encoding was assumed, which must not depend on where a read ends.
fn read(bytes: &[u8], label: &str) -> (String, bool) {
    let encoding = Encoding::for_label(label.as_bytes());
    let mut whole = TextReader::new(bytes, encoding);
    let text = whole.read_all().unwrap();
    for cut in 0..=bytes.len() {
        let mut reader = TextReader::new(bytes[..cut].chain(&bytes[cut..]), encoding);
        let pieces: Vec<_> = std::iter::from_fn(|| reader.read_lines().unwrap()).collect();
        assert!(pieces.iter().all(|piece| piece.ends_with('\n')), "cut at {cut}");
        assert!(pieces.concat().lines().eq(text.lines()), "cut at {cut}");
    }
    (text, whole.assumed_windows_1252())
}

#[test]
fn every_line_end_becomes_a_line_feed() {
    assert_eq!(
        read("ab\r\n\r\nœ\r하\n\n\rgh".as_bytes(), ""),
        ("ab\n\nœ\n하\n\n\ngh".into(), false)
    );
}

#[test]
fn a_byte_order_mark_wins_over_a_label() {
    for bytes in [&b"\xef\xbb\xbf\xd1\x8f"[..], b"\xff\xfe\x4f\x04", b"\xfe\xff\x04\x4f", b"\xff"] {
        assert_eq!(read(bytes, "windows-1251"), ("я".into(), false));
    }
}

#[test]
fn what_is_not_utf_8_is_windows_1252() {
    assert_eq!(read(b"c\x9cur\ncaf\xe9", ""), ("cœur\ncafé".into(), true));
    assert_eq!(read(b"caf\xe9", ""), ("café".into(), true));
    assert_eq!(read(b"\xc3\xb6l\nb\xe4r\n\xc3\xb6l", ""), ("öl\nbär\nöl".into(), true));
}

#[test]
fn an_archive_is_named_whatever_the_encoding() {
    for label in ["", "utf-8", "windows-1251", "utf-16le"] {
        let mut reader =
            TextReader::new(&b"\x1f\x8b\x08\0"[..], Encoding::for_label(label.as_bytes()));
        assert!(reader.read_all().unwrap_err().to_string().contains("gzip"), "{label}");
    }
}
