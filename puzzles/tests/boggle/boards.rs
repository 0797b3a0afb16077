use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use ransack_puzzles::boggle::{Board, BoardNote, BoardReader, Cell, Tile};

use crate::{seeded, utf16};

fn read_with(reader: BoardReader, text: &str) -> String {
    match reader.parse(text) {
        Ok((board, _)) => board.to_string(),
        Err(error) => format!("error: {error}"),
    }
}

fn read(text: &str) -> String {
    read_with(BoardReader::new(), text)
}

#[test]
fn every_form_gives_the_same_board() {
    for text in [
        "qa/té",
        "QATÉ",
        "quaté",
        "qa te\u{301}",
        "q a t é",
        "q a, t é",
        "q,a;t,é",
        "[qu]a/té/",
        "\u{feff}Qu,A\r\n\r\n,\r\nT,É,\r\n",
        "sep=;\n\"q\";\"a\"\n\"t\";\"é\"",
        "\tq\ta\r\tt\té",
        "q\u{a0}a\u{2028}t\u{a0}é\u{200b}\u{1a}",
        "| Qu | A |\n|----|---|\n| T | É |",
        "┌──┬─┐\n│Qu│A│\n│T │É│\n└──┴─┘",
        "2 2\nQu A  \nT  É\n\n",
        "```text\nqa\nté\n```\n",
        "2x2\nq a t é",
        r#"["qa", "t\u00C9"]"#,
        "[[‘q’ ‘a’]\n [‘t’ ‘é’]];",
        "[['q','a'],\n ['t','é'],\n]",
    ] {
        assert_eq!(read(text), "[qu]a/té", "{text:?}");
    }
}

#[test]
fn every_encoding_gives_the_same_board() {
    let text = "bä\r\nrx\r\n";
    let latin_1 = b"b\xe4\nrx".to_vec();
    for bytes in [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes), latin_1] {
        assert_eq!(BoardReader::new().read(&bytes[..]).unwrap().0.to_string(), "bä/rx");
    }
}

#[test]
fn tiles_may_be_long_blank_blocked_or_in_any_script() {
    let board: Board = "Th ? .\n하 कि ı".parse().unwrap();
    let (th, ki) = (Tile::Letters("th"), Tile::Letters("कि"));
    let tiles = [th, Tile::Blank, Tile::Hole, Tile::Letter('하'), ki, Tile::Letter('ı')];
    assert_eq!(board.tiles().collect_vec(), tiles);
    assert_eq!("[th]?#/하किı".parse::<Board>().unwrap(), board);
    assert_eq!(board.get(Cell { row: 1, col: 1 }), Some(ki));
    assert_eq!(board.get(Cell { row: 0, col: 3 }), None);
}

#[test]
fn qu_is_two_cells_only_where_the_shape_needs_it() {
    let split = Some(&BoardNote::SplitQu);
    for (text, board, note) in [
        ("qua/bc", "[qu]a/bc", None),
        ("qu/bc", "[qu]u/bc", split),
        ("quit", "[qu]u/it", split),
        ("quite", "[qu]i/te", None),
        ("qua/qu/bc", "[qu]a/[qu]u/bc", split),
        ("aq/ub", "a[qu]/ub", None),
        ("a/b/c/d", "a/b/c/d", Some(&BoardNote::OneColumn)),
    ] {
        let (read, said) = BoardReader::new().parse(text).unwrap();
        assert_eq!((read.to_string().as_str(), said.first()), (board, note), "{text}");
    }
}

#[test]
fn a_word_among_the_cells_is_pointed_out_unless_bracketed() {
    let notes = |text| BoardReader::new().parse(text).unwrap().1;
    assert_eq!(notes("a,b,good\nc,th,poor"), [BoardNote::WordAsTile("good".into())]);
    assert_eq!(notes("a,b,[ing]\nc,th,e"), []);
}

#[test]
fn spaces_that_keep_the_strings_of_a_list_in_line_are_holes() {
    assert_eq!(read(r#"["cx ", " xa", "t x"]"#), "cx#/#xa/t#x");
    assert_eq!(read("cx_/_xa"), "cx#/#xa");
    for padded in
        [r#"[" qa ", " te "]"#, r#"["qua", "te "]"#, r#"["qu a", " t e"]"#, r#"["qa", " te"]"#]
    {
        assert_eq!(read(padded), "[qu]a/te", "{padded}");
    }
}

#[test]
fn gaps_and_uneven_indents_are_pointed_out() {
    let notes = |text| BoardReader::new().parse(text).unwrap().1;
    assert_eq!(notes("ca\ntx\n\nsx\nxx"), [BoardNote::Gap]);
    assert_eq!(notes("cats\n\ndogs"), [BoardNote::Gap]);
    assert_eq!(notes("cx \n xa\ntx "), [BoardNote::Indented]);
    for text in [
        "ab\n\ncd\n\nef",
        "2 2\n\nab\ncd\n\n",
        "|a|b|\n|-|-|\n|c|d|",
        " a b\nqu c",
        "  ab\n  cd",
        "ab / cd",
    ] {
        assert_eq!(notes(text), [], "{text:?}");
    }
}

#[test]
fn a_slash_between_separated_cells_still_joins_rows() {
    assert_eq!(read("a b/c d\ne f"), "ab/cd/ef");
    assert_eq!(read("a b c d/e f g h/i j k l/m n o p/r s t u"), "abcd/efgh/ijkl/mnop/rstu");
}

#[test]
fn plain_q_is_a_letter() {
    assert_eq!(read_with(BoardReader::new().plain_q(true), "quit"), "[q]u/it");
    assert_eq!(read_with(BoardReader::new().plain_q(true), "Qu q\nq u"), "[qu][q]/[q]u");
}

#[test]
fn a_size_shapes_a_run_and_must_match_rows() {
    let sized = |text| read_with(BoardReader::new().size(2, 3), text);
    for text in ["carets", "c a r e t s", "car ets", "car/ets", "c\na\nr\ne\nt\ns", "2 3\ncarets"] {
        assert_eq!(sized(text), "car/ets", "{text:?}");
    }
    assert_eq!(sized("th a r e t s"), "[th]ar/ets");
    for text in ["caret", "ca/re/ts", "3 2\ncarets"] {
        assert!(sized(text).contains("given as 2x3"), "{text:?}");
    }
}

#[test]
fn doubtful_boards_are_refused_with_the_cause() {
    for (text, cause) in [
        (" \n\n", "empty"),
        ("abc/de/fgh", "row 2 has length 2"),
        ("ab/cde/fgh", "row 1 has length 2"),
        ("ab/c%", "row 2 has '%'"),
        ("ab/c\u{1b}", r"'\u{1b}'"),
        ("a[bc/de", "row 1 has a ["),
        ("abcde", "5 cells is not a square"),
        ("a,,b\nc,d", "row 1 has an empty cell"),
        ("a,b,\n,c,d", "row 2 has an empty cell"),
        ("3 2\na b\nc d", "given as 3x2"),
        ("My board\na b\nc d", "title"),
        ("Top\na b c\nd e f", "title"),
        ("ab/cd\nef/gh", "several boards"),
        ("C\nA\nO/E\nT", "O/E looks like an either/or"),
        ("c a t\nd o/e g\ns i/y t", "O/E"),
        ("c,a,t,s,d,o/e,g,s,r,e,l,i,n,e,p,a", "O/E"),
        (r#"{"grid": [["c", "a"], ["t", "s"]]}"#, "JSON object"),
        (r#"[[{"letter": "c"}]]"#, "JSON object"),
        ("[['a', 1], ['b', 2]]", "malformed"),
        ("['ab', 'cd'", "malformed"),
        ("['ab', 'cd'] ['ef']", "malformed"),
        (&format!("[{}]", "a".repeat(256)), "255"),
        (&format!("{}/", "a".repeat(4097)), "4096x4096"),
        (&"a\n".repeat(4097), "4096x4096"),
    ] {
        let message = read(text);
        assert!(message.starts_with("error") && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn a_fault_has_the_line_of_its_row() {
    let line = |text: &str| text.parse::<Board>().unwrap_err().line;
    assert_eq!(line("2 2\r\n\r\na b\r\nc %"), Some(4));
    assert_eq!(line("[\n'ab',\n'cd',\n'e'\n]"), Some(4));
}

const CELLS: &[&str] =
    &["a", "u", "q", "[q]", "[qu]", "[th]", "?", "#", "ä", "ß", "Σ", "[ᄒ]", "[ᅡ]", "하", "[कि]"];
const SCRAPS: &[&str] = &[
    "a", "Q", "u", "é", "\u{301}", "/", "\n", "\r", " ", ",", "\t", "|", "[", "]", "'", "\"", "#",
    "?", "0", "2", "x", "-", "\\u", "sep=",
];

fn assert_reads_back(board: &Board) {
    for plain_q in [false, true] {
        let (again, _) = BoardReader::new().plain_q(plain_q).parse(&board.to_string()).unwrap();
        assert_eq!(&again, board);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_printed_board_reads_back_as_itself(
        rows in (1..5_usize).prop_flat_map(|cols| vec(vec(select(CELLS), cols), 1..5)),
    ) {
        let board: Board = rows.iter().map(|row| row.join(" ") + "/").join("").parse().unwrap();
        prop_assert_eq!((board.rows(), board.cols()), (rows.len(), rows[0].len()));
        assert_reads_back(&board);
    }

    #[test]
    fn any_input_gives_a_board_or_an_error(
        scraps in vec(select(SCRAPS), 0..12),
        bytes in vec(any::<u8>(), 0..6),
        size in proptest::option::of((0..4_usize, 0..4_usize)),
    ) {
        let reader = size.map_or(BoardReader::new(), |(rows, cols)| BoardReader::new().size(rows, cols));
        for input in [scraps.concat().into_bytes(), bytes] {
            match reader.read(&input[..]) {
                Ok((board, _)) => assert_reads_back(&board),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }

    #[test]
    fn a_line_end_after_a_board_changes_nothing(
        text in "[aQu/]{0,9}",
        plain_q: bool,
        size in proptest::option::of((1..4_usize, 1..4_usize)),
    ) {
        let reader = BoardReader::new().plain_q(plain_q);
        let reader = size.map_or(reader.clone(), |(rows, cols)| reader.size(rows, cols));
        prop_assert_eq!(reader.parse(&text).ok(), reader.parse(&(text + "\n")).ok());
    }
}
