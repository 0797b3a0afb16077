use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ransack_puzzles::boggle::{ReadError, WordList, WordListError, WordListNote, WordListReader};
use ransack_puzzles::input::Encoding;

use crate::{seeded, utf16};

fn words(bytes: impl AsRef<[u8]>) -> String {
    WordListReader::new().read(bytes.as_ref()).unwrap().words().join(" ")
}

#[test]
fn a_line_below_two_words_is_no_header() {
    assert_eq!(words("cat\ndog\nword\tunit\ngod\tdeity"), "cat dog word god");
    assert_eq!(words("Pets\nrank,word\n1,cat\n2,dog"), "cat dog");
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
        "3 # made by hand\ncat/1\ncafé st:x/y\nfact/2,3",
        "Cast of a list\nwith notes:\n\nhttp://example.org\n\n---\ncat\ncafé\nfact",
        "cat\n---\ncafé\nfact",
        "cat a pet\n---\ncafé a place\nfact a truth",
        "| Word | Count |\n|---|---|\n| cat | 1 |\n| café | 2 |\n| fact | 3 |",
        r#"["cat", "caf\u00e9", "ice cream", "fact"]"#,
        "['cat', 'café', 'fact']",
        "[\n\"cat\",\n\"café\",\n\"fact\",\n]",
        r#"{"version": 2, "words": ["cat", "café", "fact"]}"#,
        "```json\n[\"cat\", \"café\", \"fact\"]\n```\n",
        "cat,\"a pet that may\nact \"\"up\"\"\n\nlater\"\ncafé,\"x\"\nfact,y",
        "rank,pos,word\n#N/A,noun,cat\n# 5,verb,act\n2,\"noun, proper\",café\n3,noun,fact",
        "sep=;\nMy list;\n;\nNote;Word\n\"two\nlines\";cat\n;café\nx;\"fact\"",
        "pos\tword\nnoun\tcat\nsign\t\"\nnoun\tcafé\nsign\t\"\nnoun\tfact",
        "cat,\"a pet\ncafé,a place\nfact,\"a\" truth",
        "rank pos word\n1 noun cat\n2 noun café\n3 noun fact",
        "3\nact up\ncat/S\ncafé\nfact",
        "3\ncat a pet\ncafé a place\nfact a truth",
        "[pets]\ncat\ncafé\nfact",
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
    assert_eq!(words(b"b\xe4r\n\xc3\xb6l"), "bär öl");
    let reader = WordListReader::new().encoding(Encoding::for_label(b"windows-1251"));
    let list = reader.read(&b"\xea\xee\xf2"[..]).unwrap();
    assert_eq!((list.words().join(" ").as_str(), list.notes()), ("кот", &[][..]));
    assert_eq!(
        WordListReader::new().read(&b"\xf6l"[..]).unwrap().notes(),
        [WordListNote::Windows1252]
    );
}

#[test]
fn the_keys_of_a_json_object_are_its_words() {
    assert_eq!(words(r#"{"act": 1, "cat": "a pet"}"#), "act cat");
    assert_eq!(words("{\n\"act\": {\"n\": 1},\n\"cat\": {\"n\": 2}\n}"), "act cat");
    for text in [
        r#"[{"word": "act"}]"#,
        r#"{"a": ["act"], "c": ["cat"]}"#,
        "[\"act\",\n\"cat\"",
        "{\"a\": 1}\n{\"b\": 2}",
    ] {
        assert!(text.parse::<WordList>().unwrap_err().to_string().contains("JSON"), "{text}");
    }
}

#[test]
fn json_means_the_same_however_it_is_indented() {
    for (members, wanted) in [
        ([r#""words": ["act", "cat"]"#, r#""meta": {"v": 1}"#], Some("act cat")),
        ([r#""act": {"n": 1}"#, r#""cat": {"n": 2, "pos": ["noun"]}"#], Some("act cat")),
        ([r#""act": ["to do"]"#, r#""cat": ["a pet", 2]"#], Some("act cat")),
        ([r#""nouns": ["cat"]"#, r#""verbs": ["act"]"#], None),
        ([r#""words": {"cat": 1}"#, r#""meta": {"v": 1}"#], None),
        ([r#""en": {"words": ["cat"]}"#, r#""de": {"words": ["tat"]}"#], None),
        ([r#""word": {"0": "cat"}"#, r#""count": {"0": 1}"#], None),
        ([r#""words": ["cat",]"#, r#""meta": 1"#], None),
    ] {
        for gap in ["", "\n", "\n\n  "] {
            let text = format!("{{{gap}{},{gap}{}{gap}}}", members[0], members[1]);
            let read = text.parse::<WordList>().ok().map(|list| list.words().join(" "));
            assert_eq!(read.as_deref(), wanted, "{text}");
        }
    }
}

#[test]
fn further_words_on_a_line_are_pointed_out_or_counted() {
    let text = "cat 3\nact, acts 4\ndog dogs";
    assert_eq!(text.parse::<WordList>().unwrap().notes(), [WordListNote::SeveralWords { line: 2 }]);
    for text in [text, "cat act acts dog dogs"] {
        let list = WordListReader::new().every_word(true).parse(text).unwrap();
        assert_eq!(
            (list.words().join(" ").as_str(), list.notes()),
            ("cat act acts dog dogs", &[][..])
        );
    }
}

fn hunspell(affixes: &[u8], entries: &[u8]) -> Result<String, WordListError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("xx.aff"), affixes).unwrap();
    std::fs::write(folder.path().join("xx.dic"), entries).unwrap();
    Ok(WordListReader::new().open(folder.path().join("xx.dic"))?.words().join(" "))
}

#[test]
fn an_aff_file_gives_the_encoding() {
    assert_eq!(hunspell(b"# \xea\r\nSET ISO8859-2\r\n", b"1\nr\xeaka/M").unwrap(), "ręka");
    assert_eq!(hunspell(b"SET microsoft-cp1251", b"1\n\xea\xee\xf2").unwrap(), "кот");
    let unknown = hunspell(b"SET ISCII-DEVANAGARI", b"1\ncat");
    assert!(matches!(unknown, Err(WordListError::UnknownEncoding(_))));
}

#[test]
fn stems_that_an_aff_file_calls_no_words_are_left_out() {
    for (affixes, entries) in [
        ("FORBIDDENWORD d\nNEEDAFFIX h\nONLYINCOMPOUND o", "4 words\ncat/S\nact/Sd\nsat/h\ntas/o"),
        ("FLAG long\nNEEDAFFIX ab", "2\ncat/xaby\nact/xyab po:verb"),
        ("FLAG num\nPSEUDOROOT 6", "2\ncat/16,60\nact/5,6"),
        ("SET UTF-8\nFLAG UTF-8\nNEEDAFFIX é", "2\ncat/è\nact/é"),
        ("AF 2\nAF S # 1\nAF Sh # 2\nNEEDAFFIX h", "2\ncat/1\t2\nact/2\t1"),
        ("NEEDAFFIX h\nSFX S Y 2\nSFX S 0 0 [^c]t\nSFX S 0 s .", "2\ncat/Sh\nact/Sh"),
        ("NEEDAFFIX h\nPFX P c c c.t\nSFX S 0 0/h .", "3\ncat/Ph\nact/Ph\nsat/Sh"),
        ("FORBIDDENWORD !", "4\nact/!\nact\ncat\ncat/!"),
        ("IGNORE ()", "3\nca(t) st:cat\nalter ego\nand\\/or"),
    ] {
        assert_eq!(hunspell(affixes.as_bytes(), entries.as_bytes()).unwrap(), "cat", "{affixes}");
    }
}

#[test]
fn stems_are_written_as_the_aff_file_converts_them() {
    let affixes = "SET UTF-8\nOCONV 3 # pairs\nOCONV ĳ ij\nOCONV j x\nOCONV jj y";
    assert_eq!(hunspell(affixes.as_bytes(), "2\nzĳn\najj".as_bytes()).unwrap(), "zijn ay");
}

#[test]
fn a_dic_file_without_an_aff_has_phrases_and_no_definitions() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("xx.dic"), "2\nact up\ncat 12").unwrap();
    assert!(WordListReader::new().open(folder.path().join("xx.dic")).unwrap().words().eq(["cat"]));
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
    assert!(fault(b"\x1f\x8b\x08\0").to_string().contains("gzip"));
}

#[test]
fn a_word_may_have_255_letters_wherever_it_stands() {
    for before in 1..=255 {
        let list = |letters| format!("{}\n{}", "a".repeat(before), "b".repeat(letters));
        assert_eq!(list(255).parse::<WordList>().unwrap().words().count(), 2);
        assert!(matches!(list(256).parse::<WordList>(), Err(WordListError::LongWord { line: 2 })));
    }
}

const SCRAPS: &[&str] = &[
    "a", "B", "É", "\u{301}", "\n", "\n", "\r", " ", "\t", "/", "#", "3", ",", ":", "\"", "'", "[",
    "]", "---",
];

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
