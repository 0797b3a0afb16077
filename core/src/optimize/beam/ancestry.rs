//! The ways to the states of a beam's layer, as a tree of move indices.

/// A tree smaller than this is not worth pruning.
const SMALL: usize = 1 << 14;

/// A node's parent, by its place in the tree, and the index of the move from there.
pub(crate) type Edge = (u32, u32);

/// Parents come before their children, the start is first, and the current layer is last.
pub(crate) struct Ancestry {
    pub edges: Vec<Edge>,
    prune_at: usize,
}

impl Ancestry {
    /// The most nodes that a `Edge` can refer to.
    pub const CAPACITY: usize = u32::MAX as usize;

    pub fn new(edges: Vec<Edge>) -> Self {
        Ancestry { edges, prune_at: SMALL }
    }

    /// The move indices from the start to node number `node`.
    pub fn path_to(&self, mut node: u32) -> Vec<usize> {
        let mut path = Vec::new();
        while node != 0 {
            let (parent, index) = self.edges[node as usize];
            path.push(index as usize);
            node = parent;
        }
        path.reverse();
        path
    }

    /// The move indices from the start to a child that is not in the tree.
    pub fn path_through(&self, (parent, index): Edge) -> Vec<usize> {
        let mut path = self.path_to(parent);
        path.push(index as usize);
        path
    }

    pub fn is_large(&self) -> bool {
        self.edges.len() >= self.prune_at
    }

    /// Most lines die out within a few layers, so this keeps the tree to a few times the width.
    pub fn prune(&mut self, layer: usize) {
        self.edges = self.pruned(layer);
        self.prune_at = SMALL.max(3 * self.edges.len());
    }

    /// The start, the last `layer` nodes, and the nodes between them.
    pub fn pruned(&self, layer: usize) -> Vec<Edge> {
        let (edges, first) = (&self.edges, self.edges.len() - layer);
        // First whether each node is kept, and then its new place.
        let mut places = vec![0_u32; edges.len()];
        places[first..].fill(1);
        places[0] = 1;
        for node in (1..edges.len()).rev() {
            places[edges[node].0 as usize] |= places[node];
        }
        let mut kept = Vec::with_capacity(places.iter().filter(|&&it| it == 1).count());
        for (node, &(parent, index)) in edges.iter().enumerate() {
            if places[node] == 1 {
                places[node] = kept.len() as u32;
                kept.push((places[parent as usize], index));
            }
        }
        kept
    }
}
