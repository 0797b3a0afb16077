//! Knuth's text format.

use itertools::Itertools;
use ransack::Search;
use ransack_puzzles::cover::ExactCover;

fn solutions(text: &str) -> Vec<String> {
    let problem: ExactCover = text.parse().unwrap();
    let found = Search::new(&problem).in_place().all().value;
    let texts = |moves: Vec<usize>| moves.iter().sorted().map(|&it| problem.option(it)).join(", ");
    found.into_iter().map(|it| texts(it.moves)).sorted().collect()
}

#[test]
fn line_ends_spacing_and_comments_make_no_difference() {
    let clean = "a b c | x\na b x:red\nc x:red\nc x:redder\na\nb c\n";
    for text in [
        clean.into(),
        clean.trim().into(),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \n\n  | a note\n\t// b:c |7\n"),
        clean.replace(' ', "\t\u{a0} "),
        format!("\u{feff}{clean}"),
    ] {
        assert_eq!(solutions(&text), ["a b x:red, c x:red", "a, b c"], "{text:?}");
    }
}

#[test]
fn bounds_are_a_range_or_one_number() {
    let options = "\né x:1\né x:1\né x:2";
    assert_eq!(solutions(&format!("2|é | x{options}")), ["é x:1, é x:1"]);
    assert_eq!(solutions(&format!("0:1|é | x{options}")), ["", "é x:1", "é x:1", "é x:2"]);
    assert_eq!(solutions(&format!("4294967295|é | x{options}")), [""; 0]);
}

#[test]
fn a_malformed_text_gets_its_line_and_the_cause() {
    for (text, line, cause) in [
        ("", 1, "without a line of items"),
        ("| a b\n\n// c", 3, "without a line of items"),
        ("# title\na b\n", 2, "\"a\" is not among the items, which line 1 lists"),
        ("a b\r\na\r\n\r\nb b\r\n", 4, "\"b\" is listed twice"),
        ("a | x\ra x x:1", 2, "\"x\" is listed twice"),
        ("a | a", 1, "\"a\" is listed twice"),
        ("a b\na:red b", 2, "\"a\" is primary"),
        ("3:2|a", 1, "reversed"),
        ("0|a", 1, "end at 0"),
        ("a |x", 1, "must stand alone"),
        ("a| x", 1, "must stand alone"),
        ("2| a", 1, "no item with bounds"),
        ("-1:2|a", 1, "no item with bounds"),
        ("4294967296|a", 1, "up to 4294967295"),
        ("a | 2|x", 1, "only a primary item"),
        ("a | x | y", 1, "second bar"),
        ("a x:1", 1, "no name for an item"),
        ("2|a|b", 1, "no name for an item"),
        ("a b // the items", 1, "a line of its own"),
        ("a\na // the option", 2, "a line of its own"),
        ("a\na |7", 2, "cost"),
        ("a | x\na x:1|7", 2, "cost"),
        ("a | x\na | x", 2, "has a bar"),
        ("a | x\na x:", 2, "a colour after it"),
        ("a | x\na :1", 2, "an item before its colon"),
    ] {
        let message = text.parse::<ExactCover>().unwrap_err().to_string();
        let is_right = message.starts_with(&format!("line {line}: ")) && message.contains(cause);
        assert!(is_right, "{text:?}: {message}");
    }
}

#[test]
fn a_message_quotes_only_the_start_of_a_long_name() {
    let message = format!("a\n{}", "b".repeat(9999)).parse::<ExactCover>().unwrap_err().to_string();
    assert!(message.len() < 120, "{message}");
}
