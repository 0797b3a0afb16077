//! A state's `Debug` text, laid out for reading.

use std::fmt::Debug;

use itertools::Itertools;

const WIDEST_LINE: usize = 44;
/// A list of items no longer than this stays on one line however long that gets; the page wraps it.
const SHORT_ITEM: usize = 12;
const INDENT: usize = 4;

/// As `{:#?}`, but what is short stays on one line, so that an array is not a column of numbers.
pub fn indented(value: &dyn Debug) -> String {
    let (mut lines, mut open_brackets) = (Vec::new(), Vec::new());
    for line in format!("{value:#?}").lines() {
        lines.push(line.to_owned());
        if line.ends_with(['(', '[', '{']) {
            open_brackets.push(lines.len() - 1);
        } else if line.trim_start().starts_with([')', ']', '}'])
            && let Some(first) = open_brackets.pop()
            && let Some(joined) = on_one_line(&lines[first..])
        {
            lines.splice(first.., [joined]);
        }
    }
    lines.join("\n")
}

/// `None` if the lines are too long, or are not those of a derived `Debug`.
fn on_one_line(group: &[String]) -> Option<String> {
    let [open, items @ .., close] = group else { return None };
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_item = |line: &String| line.ends_with(',') && indent(line) == indent(open) + INDENT;
    if !items.iter().all(is_item) {
        return None;
    }
    let items = items.iter().map(|line| line[..line.len() - 1].trim_start()).collect_vec();
    let space = if open.ends_with('{') { " " } else { "" };
    let line = format!("{open}{space}{}{space}{}", items.join(", "), close.trim_start());
    let is_plain_list = open.ends_with('[') && items.iter().all(|item| item.len() <= SHORT_ITEM);
    (is_plain_list || line.chars().count() <= WIDEST_LINE).then_some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_long_is_broken_into_lines() {
        assert_eq!(indented(&(1, Some("a["), [2, 3])), r#"(1, Some("a["), [2, 3])"#);
        let row = format!("{:?}", [10; 20]);
        assert_eq!(indented(&([10; 20], (1, 2))), format!("(\n    {row},\n    (1, 2),\n)"));
    }

    #[test]
    fn a_drawing_keeps_its_lines() {
        assert_eq!(indented(&format_args!("[\n x.\n .x\n]\n)")), "[\n x.\n .x\n]\n)");
    }
}
