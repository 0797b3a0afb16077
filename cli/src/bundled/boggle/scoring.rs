//! The flags for the scores of Boggle's relatives.

use anyhow::{Result, bail};
use itertools::Itertools;
use ransack_puzzles::boggle::{Bonus, Cell, MAX_WORD_LETTERS, Rules};

use super::args;
use crate::shell::in_range;

/// With the values of any word's letters, this still fits a `u32`.
const MOST_POINTS: u32 = 4_000_000_000;
/// The English set's values, from a to z.
const SCRABBLE: [u16; 26] =
    [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10];

#[derive(clap::Args)]
#[command(next_help_heading = "Scores")]
pub struct ScoreArgs {
    /// Points by length, such as 3=100,4=400: a word has those of the greatest length that it reaches
    #[arg(long, value_name = "N=P,…", value_parser = points, allow_hyphen_values = true)]
    points: Option<Table<usize, u32>>,

    /// Add the values of a word's letters, such as a=1,b=4 or scrabble; --points is then 0 unless given
    #[arg(long, value_name = "L=V,…", value_parser = letter_values)]
    letter_values: Option<Table<char, u16>>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Scores")]
pub struct BonusArgs {
    /// Multiply a cell's letters (2l, 3l) or a word through it (2w, 3w), as in 0,3=2w; repeat it
    /// for each cell. A word counts by its best path
    #[arg(long = "bonus", value_name = "R,C=KIND", value_parser = bonus, requires = "letter_values")]
    #[arg(allow_hyphen_values = true)]
    pub cells: Vec<(Cell, Bonus)>,
}

/// Under this name, clap takes the list as one value.
type Table<K, V> = Vec<(K, V)>;

impl ScoreArgs {
    pub fn apply(&self, rules: Rules) -> Rules {
        let rules = self.points.iter().cloned().fold(rules, Rules::length_points);
        self.letter_values.iter().cloned().fold(rules, Rules::letter_values)
    }

    pub fn is_given(&self) -> bool {
        self.points.is_some() || self.has_letter_values()
    }

    pub fn has_letter_values(&self) -> bool {
        self.letter_values.is_some()
    }
}

impl BonusArgs {
    pub fn apply(&self, rules: Rules) -> Result<Rules> {
        if let Some(Cell { row, col }) = self.cells.iter().map(|it| it.0).duplicates().next() {
            bail!("cell {row},{col} has more than one --bonus");
        }
        Ok(self.cells.iter().fold(rules, |rules, &(cell, bonus)| rules.bonus(cell, bonus)))
    }
}

/// Refuses a score at which the library stopped counting, as only bonuses can make it.
pub fn ensure_exact(word: &str, score: u32) -> Result<()> {
    if score == u32::MAX {
        bail!("the bonuses take {word:?} past the limit of {} points a word", u32::MAX - 1);
    }
    Ok(())
}

fn points(text: &str) -> Result<Table<usize, u32>, String> {
    table(text.split(','), "4=400", in_range(1..=MAX_WORD_LETTERS), in_range(0..=MOST_POINTS))
}

/// `scrabble` may come first, and the entries after it add letters or change their values.
fn letter_values(text: &str) -> Result<Table<char, u16>, String> {
    let text = text.to_lowercase();
    let mut entries = text.split(',').peekable();
    let preset = entries.next_if(|entry| entry.trim() == "scrabble").map(|_| SCRABBLE);
    let letter = |key: &str| {
        let letter = key.trim().parse().ok().filter(|letter: &char| letter.is_alphabetic());
        letter
            .ok_or_else(|| "expected one letter; a tile such as Qu adds up its letters".to_owned())
    };
    let given = table(entries, "b=4, or scrabble", letter, in_range(0..=u16::MAX))?;
    Ok(('a'..='z').zip(preset.into_iter().flatten()).chain(given).collect())
}

fn table<'a, K: PartialEq, V>(
    entries: impl Iterator<Item = &'a str>,
    example: &str,
    key: impl Fn(&str) -> Result<K, String>,
    value: impl Fn(&str) -> Result<V, String>,
) -> Result<Table<K, V>, String> {
    let mut table = Table::new();
    for entry in entries {
        let (left, right) = (entry.split_once('='))
            .ok_or_else(|| format!("{entry:?} is not an entry such as {example}"))?;
        let key = key(left).map_err(|why| format!("before the = of {entry:?}: {why}"))?;
        if table.iter().any(|(earlier, _)| *earlier == key) {
            return Err(format!("{:?} is listed twice", left.trim()));
        }
        table.push((key, value(right).map_err(|why| format!("after the = of {entry:?}: {why}"))?));
    }
    Ok(table)
}

fn bonus(text: &str) -> Result<(Cell, Bonus), String> {
    let (cell, kind) = text.split_once('=').unwrap_or((text, ""));
    let bonus = match kind.trim().to_lowercase().as_str() {
        "2l" => Bonus::Letter(2),
        "3l" => Bonus::Letter(3),
        "2w" => Bonus::Word(2),
        "3w" => Bonus::Word(3),
        _ => return Err("expected a cell and one of 2l, 3l, 2w and 3w, such as 0,3=2w".into()),
    };
    Ok((args::cell(cell)?, bonus))
}
