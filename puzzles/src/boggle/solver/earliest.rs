//! The lockstep visitor that keeps, for each word, the path that is first in move order.

use hashbrown::{HashMap, hash_map::Entry};
use ransack::{Flow, Fork, StateVisitor};

use super::grid::Grid;
use super::path::{Path, Route};

pub struct EarliestPaths<'a, const WORDS: usize> {
    grid: &'a Grid,
    routes: Vec<Route<WORDS>>,
    /// For each trie node, its route's index and start.
    index: HashMap<u32, (u32, u32)>,
}

impl<'a, const WORDS: usize> EarliestPaths<'a, WORDS> {
    pub fn new(grid: &'a Grid) -> Self {
        EarliestPaths { grid, routes: Vec::new(), index: HashMap::new() }
    }

    pub fn into_routes(self) -> Vec<Route<WORDS>> {
        self.routes
    }

    #[inline(never)]
    fn offer(&mut self, route: &Route<WORDS>) {
        let start = route.start(self.grid);
        match self.index.entry(route.node) {
            Entry::Vacant(entry) => {
                entry.insert((self.routes.len() as u32, start));
                self.routes.push(*route);
            }
            Entry::Occupied(entry) => {
                let (at, known_start) = entry.into_mut();
                let known = &mut self.routes[*at as usize];
                if start.cmp(known_start).then_with(|| route.cmp_steps(known)).is_lt() {
                    (*known, *known_start) = (*route, start);
                }
            }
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
        EarliestPaths::new(self.grid)
    }

    fn merge(&mut self, other: Self) {
        other.routes.iter().for_each(|route| self.offer(route));
    }
}
