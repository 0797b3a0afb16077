//! Exact cover by Knuth's dancing links: choose options so that each item is in exactly one.

use ransack::{Moves, Problem, Undoable};

/// Options of `N` items each.
pub struct ExactCover<const N: usize> {
    items: usize,
    options: Vec<[u16; N]>,
}

/// The neighbours of an entry in a circular list.
#[derive(Clone, Copy, Debug)]
struct Link {
    before: u16,
    after: u16,
}

/// What is left of the problem. An entry that is taken out of a list keeps its own links, which is
/// all that it takes to put it back.
#[derive(Clone, Debug)]
pub struct Lists {
    /// The list of the uncovered items. The last entry is its head.
    uncovered: Vec<Link>,
    /// For each item, the list of its options: `N` entries for each option, and then the heads.
    entries: Vec<Link>,
    lengths: Vec<u16>,
}

fn take_out(links: &mut [Link], entry: usize) {
    let Link { before, after } = links[entry];
    links[usize::from(before)].after = after;
    links[usize::from(after)].before = before;
}

fn put_back(links: &mut [Link], entry: usize) {
    let Link { before, after } = links[entry];
    links[usize::from(before)].after = entry as u16;
    links[usize::from(after)].before = entry as u16;
}

fn append(links: &mut [Link], head: usize, entry: usize) {
    links[entry] = Link { before: links[head].before, after: head as u16 };
    put_back(links, entry);
}

fn members(links: &[Link], head: usize) -> impl Iterator<Item = usize> {
    let next = |entry: &usize| Some(usize::from(links[*entry].after));
    std::iter::successors(next(&head), next).take_while(move |&entry| entry != head)
}

impl<const N: usize> ExactCover<N> {
    /// Each option lists different numbers below `items`.
    pub fn new(items: usize, options: Vec<[u16; N]>) -> Self {
        assert!(N * options.len() + items < 1 << 16, "links have 16 bits");
        ExactCover { items, options }
    }

    pub fn option(&self, number: usize) -> [u16; N] {
        self.options[number]
    }

    pub fn option_count(&self) -> usize {
        self.options.len()
    }

    /// The items that no chosen option has.
    pub fn uncovered<'a>(&self, lists: &'a Lists) -> impl Iterator<Item = usize> + use<'a, N> {
        members(&lists.uncovered, self.items)
    }

    fn head(&self, item: usize) -> usize {
        N * self.options.len() + item
    }

    /// The other entries of the option that `entry` is in, each with its item.
    fn beside(&self, entry: usize) -> impl Iterator<Item = (usize, usize)> {
        let items = self.option(entry / N).map(usize::from);
        (entry / N * N..).zip(items).filter(move |&(other, _)| other != entry)
    }

    /// Takes out `item`, and every option that has it.
    fn cover(&self, lists: &mut Lists, item: usize) {
        take_out(&mut lists.uncovered, item);
        let mut entry = usize::from(lists.entries[self.head(item)].after);
        while entry != self.head(item) {
            for (other, its_item) in self.beside(entry) {
                take_out(&mut lists.entries, other);
                lists.lengths[its_item] -= 1;
            }
            entry = lists.entries[entry].after.into();
        }
    }

    fn uncover(&self, lists: &mut Lists, item: usize) {
        let mut entry = usize::from(lists.entries[self.head(item)].before);
        while entry != self.head(item) {
            for (other, its_item) in self.beside(entry) {
                put_back(&mut lists.entries, other);
                lists.lengths[its_item] += 1;
            }
            entry = lists.entries[entry].before.into();
        }
        put_back(&mut lists.uncovered, item);
    }
}

impl<const N: usize> Problem for ExactCover<N> {
    type State = Lists;
    /// The number of an option.
    type Move = usize;

    fn start(&self) -> Lists {
        let alone = |count| (0..count as u16).map(|at| Link { before: at, after: at }).collect();
        let (uncovered, entries) = (alone(self.items + 1), alone(self.head(self.items)));
        let mut lists = Lists { uncovered, entries, lengths: vec![0; self.items] };
        for item in 0..self.items {
            append(&mut lists.uncovered, self.items, item);
        }
        for (entry, &item) in self.options.as_flattened().iter().enumerate() {
            append(&mut lists.entries, self.head(item.into()), entry);
            lists.lengths[usize::from(item)] += 1;
        }
        lists
    }

    /// The options of the item that has fewest.
    fn moves(&self, lists: &Lists, out: &mut impl Moves<usize>) {
        if let Some(item) = self.uncovered(lists).min_by_key(|&item| lists.lengths[item]) {
            out.extend(members(&lists.entries, self.head(item)).map(|entry| entry / N));
        }
    }

    fn apply(&self, lists: &Lists, option: &usize) -> Lists {
        let mut lists = lists.clone();
        self.make(&mut lists, option);
        lists
    }

    fn is_solution(&self, lists: &Lists) -> bool {
        self.uncovered(lists).next().is_none()
    }

    fn heap_size(&self, lists: &Lists) -> usize {
        size_of_val(&*lists.uncovered) + size_of_val(&*lists.entries) + size_of_val(&*lists.lengths)
    }
}

impl<const N: usize> Undoable for ExactCover<N> {
    fn make(&self, lists: &mut Lists, &option: &usize) {
        for item in self.option(option) {
            self.cover(lists, item.into());
        }
    }

    fn undo(&self, lists: &mut Lists, &option: &usize) {
        for item in self.option(option).into_iter().rev() {
            self.uncover(lists, item.into());
        }
    }
}
