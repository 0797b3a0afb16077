//! The visitor that keeps each word's first path, and prunes what can bring no new word.

use std::ops::Range;

use hashbrown::HashMap;
use ransack::{Flow, Fork, Node, Visitor, bits};

use super::node_set::NodeSet;
use crate::boggle::dictionary::{Alphabet, Pruned, ROOT};
use crate::boggle::problem::{EncodedBoard, MaybeExtras, PackedPath, PackedStep, SymbolCounts};
use crate::boggle::{Dictionary, Rules};

/// A sweep marks the exhausted nodes of the trie. To keep its cost small beside the search's, the
/// next waits this many visits for each node that the last one looked at.
const VISITS_PER_SWEPT_NODE: usize = 24;
/// Under reuse, only paths longer than this are remembered: the others are too few to matter.
const UNREMEMBERED_CELLS: usize = 4;
const MAX_REMEMBERED: usize = 1 << 22;

/// A word, as its trie node and its path's range of `FirstPaths::places`.
pub struct FoundWord {
    pub node: u32,
    pub path: Range<usize>,
}

pub struct FirstPaths<'a> {
    pub board: &'a EncodedBoard,
    pub dictionary: &'a Dictionary,
    pub rules: &'a Rules,
    pub words: Vec<FoundWord>,
    pub places: Vec<u32>,
    found: NodeSet,
    /// Nodes at and below which every word is found already, or needs letters that the board lacks.
    exhausted: NodeSet,
    visits_to_sweep: usize,
    /// Under reuse, what follows a cell and a node is the same however the path came there. This
    /// has the least depth of each, since a depth limit lets a shallower visit reach further.
    remembered: Option<HashMap<(u32, u32, bool), u16>>,
}

impl<'a> FirstPaths<'a> {
    pub fn new(board: &'a EncodedBoard, dictionary: &'a Dictionary, rules: &'a Rules) -> Self {
        let mut found = NodeSet::default();
        found.make_room(dictionary.trie());
        FirstPaths {
            board,
            dictionary,
            rules,
            words: Vec::new(),
            places: Vec::new(),
            found,
            exhausted: NodeSet::default(),
            // An ordinary small board is done before then, and never pays for a sweep.
            visits_to_sweep: dictionary.trie().len(),
            remembered: rules.allows_reuse().then(HashMap::new),
        }
    }

    #[inline(never)]
    pub fn record<X: Copy, const WORDS: usize>(&mut self, path: &PackedPath<X, WORDS>) {
        // From a to z a cell is at least a letter, so most words need not fetch their length.
        // Elsewhere a blank may stand for a mark.
        let is_a_to_z = matches!(self.dictionary.alphabet(), Alphabet::AToZ);
        let letters = || usize::from(self.dictionary.lengths()[path.node as usize]);
        let lengths = self.rules.lengths();
        let is_sure = is_a_to_z
            && path.cells() as usize >= *lengths.start()
            && self.dictionary.longest() <= *lengths.end();
        if self.found.insert(path.node) && (is_sure || lengths.contains(&letters())) {
            let start = self.places.len();
            self.places.extend(path.places_back(self.board.width));
            self.places[start..].reverse();
            self.words.push(FoundWord { node: path.node, path: start..self.places.len() });
        }
    }

    #[inline(never)]
    fn is_repeat<X: MaybeExtras, const WORDS: usize>(
        &mut self,
        path: &PackedPath<X, WORDS>,
        depth: u16,
    ) -> bool {
        let Some(remembered) = &mut self.remembered else { return false };
        if remembered.len() >= MAX_REMEMBERED {
            remembered.clear();
        }
        let extras = path.extras.get();
        if extras.to_choose != 0 {
            return false;
        }
        let least =
            remembered.entry((path.place, path.node, extras.has_passed)).or_insert(u16::MAX);
        std::mem::replace(least, depth.min(*least)) <= depth
    }

    /// The trie without the words found so far, nor those that the board lacks letters for.
    pub fn sought(&mut self) -> Pruned {
        let plenty = self.dictionary.longest() * self.dictionary.alphabet().longest_code();
        let is_scarce = |symbol| (self.board.counts.symbols[symbol as usize] as usize) < plenty;
        if bits(self.dictionary.trie().symbols()).any(is_scarce) {
            self.sweep();
        }
        let mut trie = Pruned::new(self.dictionary.trie());
        self.exhausted.iter().for_each(|node| trie.strike_subtree(node));
        for node in self.found.iter() {
            trie.strike_word(node);
        }
        trie
    }

    /// Marks the exhausted nodes.
    #[cold]
    fn sweep(&mut self) {
        let mut counts = self.board.counts.clone();
        if self.rules.allows_reuse() {
            let all = counts.symbols.iter_mut().chain([&mut counts.spare]);
            all.filter(|count| **count > 0).for_each(|count| *count = u32::MAX);
        }
        self.visits_to_sweep = 0;
        self.exhausted.make_room(self.dictionary.trie());
        self.sweep_below(ROOT, &mut counts);
    }

    /// Returns whether anything is still sought at or below `index`.
    /// `counts` is what the board has left after the letters that lead there.
    fn sweep_below(&mut self, index: u32, counts: &mut SymbolCounts) -> bool {
        self.visits_to_sweep += VISITS_PER_SWEPT_NODE;
        let node = self.dictionary.trie().node(index);
        let letters = usize::from(self.dictionary.lengths()[index as usize]);
        let mut is_sought = self.rules.lengths().contains(&letters) & !self.found.contains(index);
        for (symbol, child) in bits(node.children()).zip(node.child(0_u8)..) {
            let is_on_board = counts.symbols[symbol as usize] > 0;
            if self.exhausted.contains(child) || !(is_on_board || counts.spare > 0) {
                self.exhausted.insert(child);
                continue;
            }
            *counts.supply(symbol, is_on_board) -= 1;
            is_sought |= self.sweep_below(child, counts);
            *counts.supply(symbol, is_on_board) += 1;
        }
        if !is_sought {
            self.exhausted.insert(index);
        }
        is_sought
    }
}

impl<X: MaybeExtras, const WORDS: usize> Visitor<PackedPath<X, WORDS>, PackedStep>
    for FirstPaths<'_>
{
    #[inline(always)]
    fn visit(&mut self, node: Node<'_, PackedPath<X, WORDS>, PackedStep>) -> Flow {
        let path = node.state();
        self.visits_to_sweep -= 1;
        if self.visits_to_sweep == 0 {
            self.sweep();
        }
        if node.is_solution() & !self.found.contains(path.node) {
            self.record(path);
        }
        let may_repeat = self.remembered.is_some() && path.is_longer_than(UNREMEMBERED_CELLS);
        if self.exhausted.contains(path.node)
            || (may_repeat && self.is_repeat(path, node.depth() as u16))
        {
            return Flow::Skip;
        }
        Flow::Continue
    }
}

impl Fork for FirstPaths<'_> {
    /// The fork skips the words found so far, whose paths come before any that it will see.
    fn fork(&self) -> Self {
        FirstPaths {
            words: Vec::new(),
            places: Vec::new(),
            found: self.found.clone(),
            exhausted: self.exhausted.clone(),
            remembered: self.remembered.as_ref().map(|_| HashMap::new()),
            ..*self
        }
    }

    fn merge(&mut self, later: Self) {
        for FoundWord { node, path } in later.words {
            if self.found.insert(node) {
                let start = self.places.len();
                self.places.extend_from_slice(&later.places[path]);
                self.words.push(FoundWord { node, path: start..self.places.len() });
            }
        }
    }
}
