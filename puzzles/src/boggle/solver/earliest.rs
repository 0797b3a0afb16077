//! The lockstep visitor that keeps, for each word, the path that is first in move order.

use ransack::{Flow, Fork, StateVisitor};

use super::grid::Grid;
use super::path::{CELLS_PER_WORD, Path, Route};
use crate::boggle::dictionary::Trie;

pub struct EarliestPaths<'a, const WORDS: usize> {
    grid: &'a Grid,
    routes: Vec<Route<WORDS>>,
    /// For each trie node, its route's index plus one, or zero; and the route's start.
    index: Vec<(u32, u32)>,
    /// The most that a path's end can be beyond its start.
    reach: u32,
}

impl<'a, const WORDS: usize> EarliestPaths<'a, WORDS> {
    pub fn new(grid: &'a Grid, trie: Trie<'_>) -> Self {
        let reach = (WORDS * CELLS_PER_WORD) as u32 * (grid.width + 1);
        EarliestPaths { grid, routes: Vec::new(), index: vec![(0, 0); trie.len()], reach }
    }

    pub fn into_routes(self) -> impl Iterator<Item = Route<WORDS>> {
        self.routes.into_iter()
    }

    #[inline(never)]
    fn offer(&mut self, route: &Route<WORDS>) {
        // Bands are searched roughly in order, so most later paths end far beyond the first's start.
        let (number, known_start) = &mut self.index[route.node as usize];
        if *number != 0 && route.place > known_start.saturating_add(self.reach) {
            return;
        }
        let start = route.start(self.grid);
        if *number == 0 {
            self.routes.push(*route);
            (*number, *known_start) = (self.routes.len() as u32, start);
            return;
        }
        let known = &mut self.routes[*number as usize - 1];
        let by_places = || route.places(self.grid).cmp(&known.places(self.grid));
        if start.cmp(known_start).then_with(by_places).is_lt() {
            (*known, *known_start) = (*route, start);
        }
    }
}

impl<X, const WORDS: usize> StateVisitor<Path<X, WORDS>> for EarliestPaths<'_, WORDS> {
    const SOLUTIONS_ONLY: bool = true;

    #[inline(always)]
    fn visit(&mut self, path: &Path<X, WORDS>, _: bool) -> Flow {
        self.offer(&path.route);
        Flow::Continue
    }
}

impl<const WORDS: usize> Fork for EarliestPaths<'_, WORDS> {
    fn fork(&self) -> Self {
        EarliestPaths { routes: Vec::new(), index: vec![(0, 0); self.index.len()], ..*self }
    }

    fn merge(&mut self, other: Self) {
        other.routes.iter().for_each(|route| self.offer(route));
    }
}
