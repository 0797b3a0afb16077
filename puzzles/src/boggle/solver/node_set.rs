//! A set of trie nodes. Searches mark words here, never in the trie, which threads share.

use crate::boggle::dictionary::Trie;

#[derive(Clone)]
pub struct NodeSet(Vec<u64>);

impl NodeSet {
    pub fn new(trie: Trie<'_>) -> Self {
        NodeSet(vec![0; trie.len().div_ceil(64)])
    }

    #[inline(always)]
    pub fn contains(&self, node: u32) -> bool {
        self.0[node as usize / 64] >> (node % 64) & 1 == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.0).flat_map(|(at, &word)| ransack::bits(word).map(move |bit| 64 * at + bit))
    }

    /// Returns whether `node` is new.
    #[inline(always)]
    pub fn insert(&mut self, node: u32) -> bool {
        let is_new = !self.contains(node);
        self.0[node as usize / 64] |= 1 << (node % 64);
        is_new
    }
}
