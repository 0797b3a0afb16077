use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ransack_puzzles::boggle::{ReadError, WordList, WordListError, WordListReader};

use crate::{seeded, utf16};

fn words(bytes: impl AsRef<[u8]>) -> String {
    WordListReader::new().read(bytes.as_ref()).unwrap().words().join(" ")
}

#[test]
fn every_layout_gives_the_same_words() {
    for text in [
        "cat\ncafé\nfact",
        "CAT\rCAFE\u{301}\rFACT\r",
        "\u{feff}# pets\r\n\r\ncat\r\n  café \r\nit's\r\nfact\r\n",
        "cat\t9\n\ncafé\t5\nfact\t2",
        "1,234 cat\n2. café\n3) fact",
        "word,count\n\"cat\",9\n\"café\",5\n\"fact\",2",
        "cat: a pet\ncafé a place [n -S]\nfact - a truth",
        "3\n\tact of licence\ncat/MS\nNew York/M\ncafé/M\tpo:noun\nfact",
        "Fat Word List (2019)\n\nCAT\nCAFÉ\nFACT\n\n",
    ] {
        assert_eq!(words(text), "cat café fact", "{text:?}");
    }
}

#[test]
fn every_encoding_gives_the_same_words() {
    assert_eq!(words(utf16("bär\r\nöl", u16::to_le_bytes)), "bär öl");
    assert_eq!(words(utf16("bär\r\nöl", u16::to_be_bytes)), "bär öl");
    assert_eq!(words(b"b\xe4r\n\xf6l"), "bär öl");
    assert_eq!(words(b"b\xe4r\n\xc3\xb6l"), "bär öl", "a Latin-1 and a UTF-8 file, joined");
}

#[test]
fn a_first_line_is_a_title_only_above_the_only_gap() {
    assert_eq!(words("cat a pet\n\ndog a pet\n\nemu a bird"), "cat dog emu");
    let list: WordList = "My words\n\ndog\nemu".parse().unwrap();
    assert_eq!((list.title(), list.words().count()), (Some("My words"), 2));
}

#[test]
fn case_is_folded_and_accents_are_kept() {
    assert_eq!(words("kır\nKİR\nBÄR\nΟΔΟΣ\nοδος\nनमस्ते"), "kır kir bär οδοσ οδοσ नमस्ते");
}

#[test]
fn entries_that_are_not_words_are_counted() {
    let list: WordList = "it's\ncat\n42\nand/or\n# not an entry".parse().unwrap();
    assert_eq!((list.words().join(" ").as_str(), list.skipped()), ("cat", 3));
}

#[test]
fn capitalized_words_can_be_left_out() {
    let reader = WordListReader::new().skip_capitalized(true);
    assert!(reader.parse("Paris\nÅland\npear").unwrap().words().eq(["pear"]));
    assert!(matches!(reader.parse("CAT\nDOG"), Err(WordListError::AllCapitalized)));
}

#[test]
fn unusable_lists_are_refused() {
    let fault = |text: &[u8]| WordListReader::new().read(text).unwrap_err();
    assert!(matches!(fault(b""), WordListError::NoWords));
    assert!(matches!(fault(b"123\n456\n"), WordListError::NoWords));
    assert!(matches!(fault(b"cat, dog, emu\n"), WordListError::OneLine));
    assert!(matches!(fault(b"c\0a\0t\0"), WordListError::Read(ReadError::NotText)));
}

#[test]
fn a_word_may_have_255_letters_wherever_it_stands() {
    for before in 1..=255 {
        let list = |letters| format!("{}\n{}", "a".repeat(before), "b".repeat(letters));
        assert_eq!(list(255).parse::<WordList>().unwrap().words().count(), 2);
        assert!(matches!(list(256).parse::<WordList>(), Err(WordListError::LongWord { line: 2 })));
    }
}

const SCRAPS: &[&str] =
    &["a", "B", "É", "\u{301}", "\n", "\n", "\r", " ", "\t", "/", "#", "3", ",", ":", "\"", "'"];

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_input_gives_an_error_or_words_that_read_back(
        scraps in vec(select(SCRAPS), 0..16),
        bytes in vec(any::<u8>(), 0..8),
    ) {
        for input in [scraps.concat().into_bytes(), bytes] {
            if let Ok(list) = WordListReader::new().read(&input[..]) {
                prop_assert!(list.words().next().is_some());
                prop_assert_eq!(words(list.words().join("\n")), list.words().join(" "));
            }
        }
    }

    #[test]
    fn a_comment_after_a_list_changes_nothing(text in "[aB][aB\r\n]{0,12}") {
        prop_assert_eq!(words(&text), words(format!("{text}\n# the end")));
    }
}
