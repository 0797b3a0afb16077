//! The visitor that keeps each word's first path, and prunes what can bring no new word.

use std::{collections::HashSet, ops::Range};

use ransack::{Flow, Fork, Node, Visitor, bits};

use super::grid::{Grid, Stock};
use super::node_set::NodeSet;
use super::path::{MaybeExtras, Path, Route, Step};
use crate::boggle::dictionary::{Pruned, ROOT};
use crate::boggle::{Dictionary, Rules};

/// A sweep of the trie comes after this many visits for each node that the last one looked at.
const VISITS_PER_SWEPT_NODE: usize = 24;
/// Under reuse, longer paths than this are remembered. The others are too few to explode.
const UNREMEMBERED_CELLS: usize = 4;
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
        let mut found = NodeSet::default();
        found.make_room(dictionary.trie());
        Finder {
            grid,
            dictionary,
            rules,
            finds: Vec::new(),
            places: Vec::new(),
            found,
            spent: NodeSet::default(),
            // An ordinary small board is done before then, and never pays for a sweep.
            visits_to_sweep: dictionary.trie().len(),
            remembered: rules.allows_reuse().then(HashSet::new),
        }
    }

    #[inline(never)]
    pub fn record<const WORDS: usize>(&mut self, path: &Route<WORDS>) {
        // A cell is at least a letter, so most words need not fetch their length.
        let letters = || usize::from(self.dictionary.lengths()[path.node as usize]);
        let shortest = self.rules.shortest_word();
        if self.found.insert(path.node)
            && (path.cells() as usize >= shortest || letters() >= shortest)
        {
            let start = self.places.len();
            self.places.extend(path.places_back(self.grid));
            self.places[start..].reverse();
            self.finds.push(Find { node: path.node, path: start..self.places.len() });
        }
    }

    #[inline(never)]
    fn is_repeat<X: MaybeExtras, const WORDS: usize>(&mut self, path: &Path<X, WORDS>) -> bool {
        let Some(remembered) = &mut self.remembered else { return false };
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        let (route, extras) = (&path.route, path.extras.get());
        extras.to_choose == 0 && !remembered.insert((route.place, route.node, extras.has_passed))
    }

    /// The trie without the words found so far, nor those that the board lacks letters for.
    pub fn sought(&mut self) -> Pruned {
        let plenty = self.dictionary.longest() * self.dictionary.alphabet().longest_code();
        let is_scarce = |symbol| (self.grid.stock.symbols[symbol as usize] as usize) < plenty;
        if bits(self.dictionary.trie().symbols()).any(is_scarce) {
            self.sweep();
        }
        let mut trie = Pruned::new(self.dictionary.trie());
        self.spent.iter().for_each(|node| trie.strike_subtree(node));
        for node in self.found.iter() {
            trie.strike_word(node);
        }
        trie
    }

    /// Marks the spent nodes.
    #[cold]
    fn sweep(&mut self) {
        let mut stock = self.grid.stock.clone();
        if self.rules.allows_reuse() {
            let counts = stock.symbols.iter_mut().chain([&mut stock.spare]);
            counts.filter(|count| **count > 0).for_each(|count| *count = u32::MAX);
        }
        self.visits_to_sweep = 0;
        self.spent.make_room(self.dictionary.trie());
        self.sweep_below(ROOT, &mut stock);
    }

    /// Returns whether anything is still sought at or below `index`.
    /// `stock` is what the board has left after the letters that lead there.
    fn sweep_below(&mut self, index: u32, stock: &mut Stock) -> bool {
        self.visits_to_sweep += VISITS_PER_SWEPT_NODE;
        let node = self.dictionary.trie().node(index);
        let letters = usize::from(self.dictionary.lengths()[index as usize]);
        let mut is_sought = (letters >= self.rules.shortest_word()) & !self.found.contains(index);
        for (symbol, child) in bits(node.children()).zip(node.child(0)..) {
            let is_in_stock = stock.symbols[symbol as usize] > 0;
            if self.spent.contains(child) || !(is_in_stock || stock.spare > 0) {
                self.spent.insert(child);
                continue;
            }
            *stock.supply(symbol, is_in_stock) -= 1;
            is_sought |= self.sweep_below(child, stock);
            *stock.supply(symbol, is_in_stock) += 1;
        }
        if !is_sought {
            self.spent.insert(index);
        }
        is_sought
    }
}

impl Stock {
    fn supply(&mut self, symbol: u32, is_in_stock: bool) -> &mut u32 {
        if is_in_stock { &mut self.symbols[symbol as usize] } else { &mut self.spare }
    }
}

impl<X: MaybeExtras, const WORDS: usize> Visitor<Path<X, WORDS>, Step> for Finder<'_> {
    #[inline(always)]
    fn visit(&mut self, node: Node<'_, Path<X, WORDS>, Step>) -> Flow {
        let route = &node.state().route;
        self.visits_to_sweep -= 1;
        if self.visits_to_sweep == 0 {
            self.sweep();
        }
        if node.is_solution() & !self.found.contains(route.node) {
            self.record(route);
        }
        let may_repeat = self.remembered.is_some() && route.is_longer_than(UNREMEMBERED_CELLS);
        if self.spent.contains(route.node) || (may_repeat && self.is_repeat(node.state())) {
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
