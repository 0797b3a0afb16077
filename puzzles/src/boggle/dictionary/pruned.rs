//! A copy of a trie from which words are struck as they are found, so that less is searched.

use super::layout::{ROOT, WORD_FLAG};
use super::{Node, Trie};

pub struct Pruned {
    nodes: Vec<[u8; 8]>,
    /// Each node's index in the whole trie.
    originals: Vec<u32>,
}

impl Pruned {
    pub fn new(whole: Trie<'_>) -> Pruned {
        Pruned { nodes: whole.0.to_vec(), originals: (0..whole.len() as u32).collect() }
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
        // Children come after their parents, so one pass backwards settles all.
        let mut bare = vec![0_u64; self.nodes.len() / 64 + 2];
        // The word of `bare` that is being filled. Reading it back would make each node wait.
        let mut latest = 0_u64;
        for index in (ROOT..self.nodes.len() as u32).rev() {
            let node = self.trie().node(index);
            let at = node.first as usize / 64;
            let window =
                (u128::from(bare[at + 1]) << 64 | u128::from(bare[at])) >> (node.first % 64);
            let bare_children = window as u32 & !(u32::MAX << node.children().count_ones());
            let mask = match bare_children {
                0 => node.mask,
                _ => self.remove_children(index, node, bare_children),
            };
            latest = latest << 1 | u64::from(mask == 0);
            bare[index as usize / 64] = latest << (index % 64);
        }
    }

    /// Bit n of `removed` is for the nth child. Returns the node's new mask.
    fn remove_children(&mut self, index: u32, node: Node, removed: u32) -> u32 {
        let (mut mask, mut kept) = (node.mask, node.first as usize);
        for (place, symbol) in ransack::bits(node.children()).enumerate() {
            let (child, is_removed) = (node.first as usize + place, removed >> place & 1);
            (self.nodes[kept], self.originals[kept]) = (self.nodes[child], self.originals[child]);
            kept += 1 - is_removed as usize;
            mask &= !(is_removed << symbol);
        }
        // Clear the vacated slots, or a later pass would trim their children a second time.
        self.nodes[kept..kept + removed.count_ones() as usize].fill([0; 8]);
        self.set_mask(index, mask);
        mask
    }

    #[inline]
    fn set_mask(&mut self, node: u32, mask: u32) {
        self.nodes[node as usize][..4].copy_from_slice(&mask.to_le_bytes());
    }
}
