//! The text format of Donald Knuth's DLX programs.

use std::{ops::RangeInclusive, str::FromStr};

use itertools::Itertools;

use super::{Builder, Error, ExactCover};
use crate::input::excerpt;

type TextBuilder<'t> = Builder<&'t str, String, &'t str>;

/// Why a text is not an exact cover problem. Its message has the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    /// The number of the line, from 1.
    pub line: usize,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("the item {item} is not among the items, which line {items_line} lists")]
    UnknownItem { item: String, items_line: usize },
    #[error("the text ends without a line of items")]
    NoItems,
    #[error("there is a second bar; only one may stand between the primary and secondary items")]
    SecondBar,
    #[error(
        "{0:?} is no item with bounds, such as 2|a or 0:3|a, of up to {most}; the bar before the \
         secondary items must stand alone",
        most = u32::MAX
    )]
    BadBounds(String),
    #[error("{0:?} has bounds, which only a primary item can have")]
    BoundedSecondary(String),
    #[error(
        "{0:?} is no name for an item, which cannot have `:` or `|`; is the line of items missing?"
    )]
    BadName(String),
    #[error("a comment must have a line of its own")]
    LateComment,
    #[error("{0:?} gives the option a cost, and costs are not supported")]
    Cost(String),
    #[error("{0:?} has a bar, which belongs in the line of items or at the start of a comment")]
    BarInOption(String),
    #[error("{0:?} needs an item before its colon and a colour after it")]
    BadColour(String),
}

/// Reads the text format of Donald Knuth's DLX programs, with names and colours of any length.
///
/// | In the text | Meaning |
/// |---|---|
/// | A blank line, or one that begins with `\|` or `//` | Passed over |
/// | The first other line: `a b 2:3\|c \| x y` | The primary items; after a bar that stands alone, the secondary ones |
/// | `2:3\|c`, `2\|c` | `c` is in two or three of the chosen options; in exactly two |
/// | Each further line: `a c x:red y` | An option, which gives `x` the colour `red` |
///
/// ```
/// use ransack::Search;
/// use ransack_puzzles::cover::ExactCover;
///
/// let problem: ExactCover = "a b | x \n a x:red \n b x:blue \n b x:red".parse()?;
/// assert_eq!(Search::new(&problem).first().value.unwrap().moves, [0, 2]);
/// assert_eq!(problem.option(2), "b x:red");
/// # Ok::<(), ransack_puzzles::cover::ParseError>(())
/// ```
impl FromStr for ExactCover {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let mut content =
            (1..).zip(lines.clone().map(str::trim)).filter(|it| !is_passed_over(it.1));
        let Some((items_line, items)) = content.next() else {
            return Err(ParseError { line: lines.count().max(1), cause: Cause::NoItems });
        };

        let mut builder = TextBuilder::with_colours();
        add_items(&mut builder, items).map_err(|cause| ParseError { line: items_line, cause })?;
        let (mut plain, mut coloured) = (Vec::new(), Vec::new());
        for (line, option) in content {
            let added = split_option(option, &mut plain, &mut coloured).and_then(|label| {
                match builder.coloured_option(label, plain.drain(..), coloured.drain(..)) {
                    Err(Error::UnknownItem(item)) => Err(Cause::UnknownItem { item, items_line }),
                    other => Ok(other?),
                }
            });
            added.map_err(|cause| ParseError { line, cause })?;
        }

        let ExactCover { matrix, primary_items, labels } = builder.build();
        let primary_items = primary_items.into_iter().map(String::from).collect();
        Ok(ExactCover { matrix, primary_items, labels })
    }
}

fn is_passed_over(line: &str) -> bool {
    line.is_empty() || line.starts_with('|') || line.starts_with("//")
}

fn add_items<'t>(builder: &mut TextBuilder<'t>, line: &'t str) -> Result<(), Cause> {
    let mut is_past_bar = false;
    for word in line.split_whitespace() {
        match (word.split_once('|'), is_past_bar) {
            (Some(("", "")), false) => is_past_bar = true,
            (Some(("", "")), true) => return Err(Cause::SecondBar),
            (None, false) => builder.primary(item_name(word)?)?,
            (None, true) => builder.secondary(item_name(word)?)?,
            (Some((times, name)), _) => {
                let times = bounds(times).filter(|_| !name.is_empty());
                let times = times.ok_or_else(|| Cause::BadBounds(excerpt(word)))?;
                if is_past_bar {
                    return Err(Cause::BoundedSecondary(excerpt(word)));
                }
                builder.bounded(item_name(name)?, times)?;
            }
        }
    }
    Ok(())
}

fn item_name(word: &str) -> Result<&str, Cause> {
    if word.starts_with("//") {
        Err(Cause::LateComment)
    } else if word.contains([':', '|']) {
        Err(Cause::BadName(excerpt(word)))
    } else {
        Ok(word)
    }
}

/// `2:3`, or `2` for `2:2`.
fn bounds(text: &str) -> Option<RangeInclusive<u32>> {
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    Some(least.parse().ok()?..=most.parse().ok()?)
}

/// Sorts the words of an option into `plain` and `coloured`, and gives them with single spaces.
fn split_option<'t>(
    line: &'t str,
    plain: &mut Vec<&'t str>,
    coloured: &mut Vec<(&'t str, &'t str)>,
) -> Result<String, Cause> {
    for word in line.split_whitespace() {
        match (word.split_once('|'), word.split_once(':')) {
            _ if word.starts_with("//") => return Err(Cause::LateComment),
            (Some((_, cost)), _) if cost.parse::<f64>().is_ok_and(f64::is_finite) => {
                return Err(Cause::Cost(excerpt(word)));
            }
            (Some(_), _) => return Err(Cause::BarInOption(excerpt(word))),
            (_, Some(("", _) | (_, ""))) => return Err(Cause::BadColour(excerpt(word))),
            (_, Some(item_and_colour)) => coloured.push(item_and_colour),
            (None, None) => plain.push(word),
        }
    }
    Ok(line.split_whitespace().join(" "))
}
