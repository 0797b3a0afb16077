//! The visitor that keeps each word's first path, and prunes what can bring no new word.

use std::{collections::HashSet, ops::Range};

use ransack::{Flow, Fork, Node, Visitor, bits};

use super::boggle::Path;
use super::grid::{Grid, Stock};
use super::node_set::NodeSet;
use crate::boggle::dictionary::ROOT;
use crate::boggle::{Dictionary, Rules};

/// A sweep of the trie comes after this many visits for each node that the last one looked at.
const VISITS_PER_SWEPT_NODE: usize = 24;
/// Under reuse, paths this long are remembered. Shorter ones are too few to explode.
const REMEMBERED_STEPS: u8 = 6;
const MAX_REMEMBERED: usize = 1 << 22;

/// A word, as its trie node and its path's range of `Finder::places`.
pub struct Find {
    pub node: u32,
    pub path: Range<usize>,
}

pub struct Finder<'a> {
    grid: &'a Grid,
    dictionary: &'a Dictionary,
    rules: &'a Rules,
    pub finds: Vec<Find>,
    pub places: Vec<u32>,
    found: NodeSet,
    /// Nodes with no word at or below them that is still to be found and that the board could hold.
    spent: NodeSet,
    visits_to_sweep: usize,
    /// Under reuse, what follows a cell and a node is the same however the path came there.
    remembered: Option<HashSet<(u32, u32, bool)>>,
}

impl<'a> Finder<'a> {
    pub fn new(grid: &'a Grid, dictionary: &'a Dictionary, rules: &'a Rules) -> Self {
        Finder {
            grid,
            dictionary,
            rules,
            finds: Vec::new(),
            places: Vec::new(),
            found: NodeSet::new(dictionary.trie()),
            spent: NodeSet::new(dictionary.trie()),
            // An ordinary small board is done before then, and never pays for a sweep.
            visits_to_sweep: dictionary.trie().len(),
            remembered: rules.allows_reuse().then(HashSet::new),
        }
    }

    #[inline(never)]
    fn record<const WORDS: usize>(&mut self, path: &Path<WORDS>) {
        self.found.insert(path.node);
        if usize::from(self.dictionary.lengths()[path.node as usize]) >= self.rules.shortest_word()
        {
            let start = self.places.len();
            self.places.extend(path.places_back(self.grid));
            self.places[start..].reverse();
            self.finds.push(Find { node: path.node, path: start..self.places.len() });
        }
    }

    #[inline(never)]
    fn is_repeat<const WORDS: usize>(&mut self, path: &Path<WORDS>) -> bool {
        let Some(remembered) = &mut self.remembered else { return false };
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        !path.is_on_open_blank() && !remembered.insert((path.place, path.node, path.has_passed))
    }

    #[cold]
    fn sweep(&mut self) {
        let mut stock = self.grid.stock.clone();
        if self.rules.allows_reuse() {
            let counts = stock.symbols.iter_mut().chain([&mut stock.spare]);
            counts.filter(|count| **count > 0).for_each(|count| *count = u32::MAX);
        }
        let mut swept = 0;
        self.sweep_below(ROOT, &mut stock, &mut swept);
        self.visits_to_sweep = swept * VISITS_PER_SWEPT_NODE;
    }

    /// Marks the spent nodes at and below `index`, and returns whether it is one of them.
    /// `stock` is what the board has left after the letters that lead there.
    fn sweep_below(&mut self, index: u32, stock: &mut Stock, swept: &mut usize) -> bool {
        *swept += 1;
        let node = self.dictionary.trie().node(index);
        let letters = usize::from(self.dictionary.lengths()[index as usize]);
        let mut is_spent = (letters < self.rules.shortest_word()) | self.found.contains(index);
        for symbol in bits(node.children()) {
            let child = node.child(symbol as u8);
            let is_in_stock = stock.symbols[symbol as usize] > 0;
            if self.spent.contains(child) || !(is_in_stock || stock.spare > 0) {
                self.spent.insert(child);
                continue;
            }
            *stock.supply(symbol, is_in_stock) -= 1;
            is_spent &= self.sweep_below(child, stock, swept);
            *stock.supply(symbol, is_in_stock) += 1;
        }
        if is_spent {
            self.spent.insert(index);
        }
        is_spent
    }
}

impl Stock {
    fn supply(&mut self, symbol: u32, is_in_stock: bool) -> &mut u32 {
        if is_in_stock { &mut self.symbols[symbol as usize] } else { &mut self.spare }
    }
}

impl<const WORDS: usize> Visitor<Path<WORDS>, u32> for Finder<'_> {
    #[inline(always)]
    fn visit(&mut self, node: Node<'_, Path<WORDS>, u32>) -> Flow {
        let path = node.state();
        self.visits_to_sweep -= 1;
        if self.visits_to_sweep == 0 {
            self.sweep();
        }
        if node.is_solution() & !self.found.contains(path.node) {
            self.record(path);
        }
        let may_repeat = self.remembered.is_some() && path.steps >= REMEMBERED_STEPS;
        if self.spent.contains(path.node) || (may_repeat && self.is_repeat(path)) {
            return Flow::Skip;
        }
        Flow::Continue
    }
}

impl Fork for Finder<'_> {
    /// All that is found so far has an earlier path than any the fork will see.
    fn fork(&self) -> Self {
        Finder {
            finds: Vec::new(),
            places: Vec::new(),
            found: self.found.clone(),
            spent: self.spent.clone(),
            remembered: self.remembered.as_ref().map(|_| HashSet::new()),
            ..*self
        }
    }

    fn merge(&mut self, later: Self) {
        for Find { node, path } in later.finds {
            if self.found.insert(node) {
                let start = self.places.len();
                self.places.extend_from_slice(&later.places[path]);
                self.finds.push(Find { node, path: start..self.places.len() });
            }
        }
    }
}
