//! A copy of a trie from which words are struck as they are found, so that less is searched.

use std::hint::select_unpredictable;

use super::layout::WORD_FLAG;
use super::{Node, Trie};

/// Fills a slot whose node was removed. It has no children, and is passed over as a parent.
const VACANT: [u8; 8] = ((u32::MAX as u64) << 32).to_le_bytes();

pub struct Pruned {
    nodes: Vec<[u8; 8]>,
    /// Each node's index in the whole trie.
    originals: Vec<u32>,
    /// A bit for each node that has lost its word and children since the last trim.
    bare: Vec<u64>,
}

impl Pruned {
    pub fn new(whole: Trie<'_>) -> Pruned {
        let (originals, bare) = ((0..whole.len() as u32).collect(), vec![0; whole.len() / 64 + 1]);
        Pruned { nodes: whole.0.to_vec(), originals, bare }
    }

    pub fn trie(&self) -> Trie<'_> {
        Trie(&self.nodes)
    }

    /// Makes the word at `node` a mere prefix. Returns the node's index in the whole trie.
    #[inline]
    pub fn strike_word(&mut self, node: u32) -> u32 {
        self.set_mask(node, self.trie().node(node).mask & !WORD_FLAG);
        self.originals[node as usize]
    }

    pub fn strike_subtree(&mut self, node: u32) {
        self.set_mask(node, 0);
    }

    /// Removes the branches that have no word left, which renumbers their siblings.
    pub fn trim(&mut self) {
        // Children come after their parents and in the same order, so one pass backwards settles all.
        let mut parents = self.nodes.len();
        for word in (0..self.bare.len()).rev() {
            while let Some(bit) = self.bare[word].checked_ilog2() {
                let last = word as u32 * 64 + bit;
                let may_be_parent = |node| Node::from(node).first <= last;
                let parent = self.nodes[..parents].iter().rposition(may_be_parent).unwrap_or(0);
                self.remove_bare_children(parent as u32);
                // It is still marked if it is the root, or lies below a struck subtree.
                self.take_bare(last as usize);
                parents = parent + 1;
            }
        }
    }

    fn remove_bare_children(&mut self, index: u32) {
        let node = self.trie().node(index);
        let (mut mask, mut kept) = (node.mask, node.first as usize);
        for (child, symbol) in (kept..).zip(ransack::bits(node.children())) {
            let (is_bare, moved) = (self.take_bare(child), self.nodes[child]);
            self.nodes[child] = VACANT;
            self.nodes[kept] = select_unpredictable(is_bare, VACANT, moved);
            self.originals[kept] = self.originals[child];
            kept += usize::from(!is_bare);
            mask &= !(u32::from(is_bare) << symbol);
        }
        if mask != node.mask {
            self.set_mask(index, mask);
        }
    }

    #[inline]
    fn take_bare(&mut self, node: usize) -> bool {
        let (word, bit) = (&mut self.bare[node / 64], 1 << (node % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }

    #[inline]
    fn set_mask(&mut self, node: u32, mask: u32) {
        self.nodes[node as usize][..4].copy_from_slice(&mask.to_le_bytes());
        self.bare[node as usize / 64] |= u64::from(mask == 0) << (node % 64);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use itertools::Itertools;

    use super::*;
    use crate::boggle::dictionary::ROOT;
    use crate::boggle::{Dictionary, WordList};

    /// The prefixes at and below `node`, each with whether it is a word.
    fn prefixes(trie: Trie<'_>, node: u32, prefix: &[u8]) -> BTreeSet<(Vec<u8>, bool)> {
        let node = trie.node(node);
        let below = ransack::bits(node.children())
            .flat_map(|it| prefixes(trie, node.child(it), &[prefix, &[it as u8]].concat()));
        below.chain([(prefix.to_vec(), node.is_word())]).collect()
    }

    #[test]
    fn trimming_leaves_just_the_prefixes_of_the_words_that_remain() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50 {
            let words = (0..150).map(|at| (0..=at % 7).map(|_| random.char('a'..='d')).join(""));
            let words = words.unique().collect_vec();
            let dictionary = Dictionary::new(&WordList::from_words(&words).unwrap());
            let mut words = words.iter().map(|it| dictionary.spell(it).unwrap()).collect_vec();
            let mut pruned = Pruned::new(dictionary.trie());
            while !words.is_empty() {
                for _ in 0..random.usize(1..=words.len().min(20)) {
                    let word = words.swap_remove(random.usize(..words.len()));
                    let original = pruned.strike_word(pruned.trie().follow(ROOT, &word));
                    assert_eq!(original, dictionary.trie().follow(ROOT, &word));
                }
                if let Some(stem) = random.choice(&words).filter(|it| it.len() > 1).cloned() {
                    pruned.strike_subtree(pruned.trie().follow(ROOT, &stem));
                    words.retain(|word| !word.starts_with(&stem));
                }
                pruned.trim();
                let stems =
                    words.iter().flat_map(|it| (1..=it.len()).map(|end| it[..end].to_vec()));
                let wanted = stems.chain([vec![]]).map(|it| (it.clone(), words.contains(&it)));
                assert_eq!(prefixes(pruned.trie(), ROOT, &[]), wanted.collect());
            }
        }
    }
}
