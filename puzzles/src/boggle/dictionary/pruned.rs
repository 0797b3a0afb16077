//! A copy of part of a trie, which is quicker to search because more of it stays in the cache.

use super::Trie;
use super::layout::{DEAD_END, ROOT, WORD_FLAG};

pub struct Pruned {
    nodes: Vec<[u8; 8]>,
    /// Each node's index in the whole trie.
    originals: Vec<u32>,
}

impl Pruned {
    /// `kept` has, for each node of `whole`, a mask of the children and the word that are wanted.
    pub fn new(whole: Trie<'_>, kept: &[u32]) -> Pruned {
        let (mut nodes, mut originals) = (Vec::new(), vec![DEAD_END, ROOT]);
        while let Some(&original) = originals.get(nodes.len()) {
            let (mask, node) = (kept[original as usize], whole.node(original));
            nodes.push((u64::from(mask) | (originals.len() as u64) << 32).to_le_bytes());
            originals.extend(ransack::bits(mask & !WORD_FLAG).map(|it| node.child(it as u8)));
        }
        Pruned { nodes, originals }
    }

    pub fn trie(&self) -> Trie<'_> {
        Trie(&self.nodes)
    }

    pub fn original(&self, node: u32) -> u32 {
        self.originals[node as usize]
    }
}
