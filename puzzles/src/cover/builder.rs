//! From items and options in the author's types to a problem in numbers.

use std::fmt::{self, Debug};
use std::{hash::Hash, ops::RangeInclusive};

use hashbrown::{HashMap, hash_map::Entry};

use super::ExactCover;
use super::matrix::{Bounds, Entries, Matrix, Options};
use crate::input::excerpt;

const MAX_ITEMS: usize = 4_000_000;
const MAX_OPTIONS: usize = 16_000_000;
/// The most items that all the options may list together.
const MAX_ENTRIES: usize = 64_000_000;

/// Why a [`Builder`] refused an item or an option. Items are named by their `Debug` text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The item has been added before, or the option has it twice.
    #[error("the item {0} is listed twice")]
    RepeatedItem(String),
    /// The option has an item that has not been added.
    #[error("the item {0} is unknown")]
    UnknownItem(String),
    /// The option gives a colour to a primary item.
    #[error("the item {0} is primary, and only a secondary item can have a colour")]
    ColouredPrimary(String),
    /// The item's lower bound is above its upper bound.
    #[error("the bounds of the item {0} are reversed: the lower one must come first")]
    ReversedBounds(String),
    /// The item's upper bound is 0.
    #[error("the bounds of the item {0} end at 0, so no option could have it")]
    ZeroBound(String),
    /// The problem would pass one of the [limits](Builder#limits).
    #[error("there are more than {limit} {of}, which is the limit")]
    #[non_exhaustive]
    TooLarge {
        /// The most that there may be.
        limit: usize,
        /// What there are too many of.
        of: &'static str,
    },
}

/// Gathers the items `I` and the options of an [`ExactCover`]. Each option has a label `O`, which
/// can be anything, and may give colours `C` to its secondary items.
///
/// An item must be added before the options that have it. A call that fails adds nothing.
///
/// # Limits
///
/// There may be 4,000,000 items and 16,000,000 options, which list 64,000,000 items in all.
///
/// # Example
///
/// ```
/// use ransack::Search;
/// use ransack_puzzles::cover::Builder;
///
/// // Two words that cross at their middle letters.
/// let mut builder = Builder::with_colours();
/// builder.primary("across")?;
/// builder.primary("down")?;
/// builder.secondary("middle")?;
/// for (slot, word) in [("across", "cat"), ("across", "dog"), ("down", "hen"), ("down", "fox")] {
///     builder.coloured_option(word, [slot], [("middle", word.as_bytes()[1])])?;
/// }
/// let cross = builder.build();
///
/// let found = Search::new(&cross).in_place().first().value.unwrap();
/// assert!(found.moves.iter().map(|&number| *cross.option(number)).eq(["dog", "fox"]));
/// # Ok::<(), ransack_puzzles::cover::Error>(())
/// ```
pub struct Builder<I, O, C = ()> {
    /// Rows are numbered as they come, and sorted by their kind in `build`.
    item_rows: HashMap<I, u32>,
    colour_rows: HashMap<(u32, C), u32>,
    rows: Vec<Row>,
    bounds: Vec<Bounds>,
    options: Options,
    labels: Vec<O>,
    entries: usize,
    /// How many options have been offered, refused ones too.
    offers: u64,
    /// The lists of the option that is being added, kept for their memory.
    lists: [Vec<u32>; 4],
}

struct Row {
    kind: Kind,
    /// The last offer that listed the item, which tells whether an option lists it twice.
    last_offer: u64,
}

/// Each is also the index of its list among an option's four.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Bounded,
    Primary,
    Secondary,
    Colour,
}

impl<I, O> Builder<I, O> {
    /// A builder of a problem without colours.
    pub fn new() -> Self {
        Self::with_colours()
    }
}

impl<I, O> Default for Builder<I, O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I, O, C> Builder<I, O, C> {
    /// A builder whose options may have colours of type `C`.
    pub fn with_colours() -> Self {
        Builder {
            item_rows: HashMap::new(),
            colour_rows: HashMap::new(),
            rows: Vec::new(),
            bounds: Vec::new(),
            options: Options::default(),
            labels: Vec::new(),
            entries: 0,
            offers: 0,
            lists: Default::default(),
        }
    }

    /// The problem. If it has no primary items, its one solution has no options.
    pub fn build(mut self) -> ExactCover<I, O> {
        let is_primary = |row: &Row| matches!(row.kind, Kind::Bounded | Kind::Primary);
        let primary_count = self.rows.iter().filter(|row| is_primary(row)).count();
        let mut next = [0.., primary_count as u32..];
        let numbers = self.rows.iter().flat_map(|row| next[usize::from(!is_primary(row))].next());
        let numbers = Vec::from_iter(numbers);

        self.options.renumber_rows(&numbers);
        self.bounds.iter_mut().for_each(|bounds| bounds.item = numbers[bounds.item] as usize);
        let mut items = Vec::from_iter(self.item_rows);
        items.sort_unstable_by_key(|&(_, row)| numbers[row as usize]);
        ExactCover {
            matrix: Matrix::new(primary_count, self.bounds, numbers.len(), self.options),
            primary_items: items.into_iter().take(primary_count).map(|(item, _)| item).collect(),
            labels: self.labels,
        }
    }
}

impl<I: Eq + Hash + Debug, O, C: Eq + Hash> Builder<I, O, C> {
    /// Adds an item that must be in exactly one of the chosen options.
    ///
    /// # Errors
    /// If the item is there already, or there are too many.
    pub fn primary(&mut self, item: I) -> Result<(), Error> {
        self.add_item(item, Kind::Primary)
    }

    /// Adds a primary item that must be in so many of the chosen options, such as `2..=3`.
    ///
    /// # Errors
    /// As [`primary`](Builder::primary), and if the bounds are reversed or end at 0.
    pub fn bounded(&mut self, item: I, times: RangeInclusive<u32>) -> Result<(), Error> {
        match times.into_inner() {
            (least, most) if least > most => Err(Error::ReversedBounds(name(&item))),
            (_, 0) => Err(Error::ZeroBound(name(&item))),
            (1, 1) => self.primary(item),
            (least, most) => {
                self.add_item(item, Kind::Bounded)?;
                // Any greater need is as far out of reach, and might overflow a count of moves.
                let least = least.min(MAX_OPTIONS as u32 + 1);
                self.bounds.push(Bounds { item: self.rows.len() - 1, least, most });
                Ok(())
            }
        }
    }

    /// Adds an item that need not be covered. Two of the chosen options may share it only if both
    /// give it the same colour.
    ///
    /// # Errors
    /// As [`primary`](Builder::primary).
    pub fn secondary(&mut self, item: I) -> Result<(), Error> {
        self.add_item(item, Kind::Secondary)
    }

    /// Adds an option that has `items`. Equal options count apart, and one without a primary item
    /// is [left out](ExactCover::left_out).
    ///
    /// # Errors
    /// If an item is unknown or is listed twice, or the problem grows too large.
    pub fn option(&mut self, label: O, items: impl IntoIterator<Item = I>) -> Result<(), Error> {
        self.coloured_option(label, items, [])
    }

    /// Adds an option that has `items`, and also the secondary items in `coloured`, each with its
    /// colour.
    ///
    /// # Errors
    /// As [`option`](Builder::option), and if a primary item has a colour.
    pub fn coloured_option(
        &mut self,
        label: O,
        items: impl IntoIterator<Item = I>,
        coloured: impl IntoIterator<Item = (I, C)>,
    ) -> Result<(), Error> {
        within(self.labels.len() + 1, MAX_OPTIONS, "options")?;
        self.offers += 1;
        self.lists.iter_mut().for_each(Vec::clear);
        for item in items {
            let (row, kind) = self.look_up(&item)?;
            self.lists[kind as usize].push(row);
        }
        for (item, colour) in coloured {
            let (row, Kind::Secondary) = self.look_up(&item)? else {
                return Err(Error::ColouredPrimary(name(&item)));
            };
            let colour_row = self.colour_rows.entry((row, colour)).or_insert_with(|| {
                self.rows.push(Row { kind: Kind::Colour, last_offer: 0 });
                self.rows.len() as u32 - 1
            });
            self.lists[Kind::Colour as usize].extend([row, *colour_row]);
        }

        let [bounded, primary, secondary, coloured] = &self.lists;
        let coloured = coloured.as_chunks().0;
        let listed = bounded.len() + primary.len() + secondary.len() + coloured.len();
        within(self.entries + listed, MAX_ENTRIES, "items in all the options together")?;
        self.entries += listed;
        self.options.push(Entries { bounded, primary, secondary, coloured });
        self.labels.push(label);
        Ok(())
    }

    fn add_item(&mut self, item: I, kind: Kind) -> Result<(), Error> {
        within(self.item_rows.len() + 1, MAX_ITEMS, "items")?;
        match self.item_rows.entry(item) {
            Entry::Occupied(known) => return Err(Error::RepeatedItem(name(known.key()))),
            Entry::Vacant(new) => new.insert(self.rows.len() as u32),
        };
        self.rows.push(Row { kind, last_offer: 0 });
        Ok(())
    }

    /// The row of an item of the option that is being added.
    fn look_up(&mut self, item: &I) -> Result<(u32, Kind), Error> {
        let &number = self.item_rows.get(item).ok_or_else(|| Error::UnknownItem(name(item)))?;
        let row = &mut self.rows[number as usize];
        if std::mem::replace(&mut row.last_offer, self.offers) == self.offers {
            return Err(Error::RepeatedItem(name(item)));
        }
        Ok((number, row.kind))
    }
}

impl<I, O, C> Debug for Builder<I, O, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Builder")
            .field("items", &self.item_rows.len())
            .field("options", &self.labels.len())
            .finish_non_exhaustive()
    }
}

fn name(item: &dyn Debug) -> String {
    excerpt(&format!("{item:?}"))
}

fn within(count: usize, limit: usize, of: &'static str) -> Result<(), Error> {
    if count > limit { Err(Error::TooLarge { limit, of }) } else { Ok(()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_option_that_would_pass_a_limit_is_refused() {
        let mut builder = Builder::new();
        builder.primary('a').unwrap();
        builder.entries = MAX_ENTRIES - 1;
        builder.option((), ['a']).unwrap();
        let refusal = builder.option((), ['a']).unwrap_err().to_string();
        assert!(refusal.contains("more than 64000000 items in all the options"), "{refusal}");

        builder.labels = vec![(); MAX_OPTIONS - 1];
        builder.option((), []).unwrap();
        assert_eq!(
            builder.option((), []),
            Err(Error::TooLarge { limit: MAX_OPTIONS, of: "options" })
        );
    }
}
