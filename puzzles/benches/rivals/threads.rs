//! Two threads against one, on trees that a fixed split would serve badly.

use std::hint::black_box;

use ransack::{Moves, Problem, Search};
use ransack_puzzles::queens::{Attacks, Queens};

use crate::race::Races;

/// A spine of `length` nodes. Each has a queens tree beside it, and the last has a queens tree too.
struct Spine {
    length: u32,
    side: Queens,
    end: Queens,
}

#[derive(Clone, Copy)]
enum Place {
    Spine(u32),
    Side(Attacks),
    End(Attacks),
}

impl Problem for Spine {
    type State = Place;
    /// On the spine, 0 goes along it and 1 goes aside.
    type Move = u32;

    fn start(&self) -> Place {
        Place::Spine(0)
    }
    fn moves(&self, place: &Place, out: &mut impl Moves<u32>) {
        match place {
            Place::Spine(_) => out.extend([0, 1]),
            Place::Side(attacks) => self.side.moves(attacks, out),
            Place::End(attacks) => self.end.moves(attacks, out),
        }
    }
    fn apply(&self, place: &Place, mv: &u32) -> Place {
        match (place, mv) {
            (Place::Spine(at), 0) if at + 1 < self.length => Place::Spine(at + 1),
            (Place::Spine(_), 0) => Place::End(self.end.start()),
            (Place::Spine(_), _) => Place::Side(self.side.start()),
            (Place::Side(attacks), _) => Place::Side(self.side.apply(attacks, mv)),
            (Place::End(attacks), _) => Place::End(self.end.apply(attacks, mv)),
        }
    }
    fn is_solution(&self, place: &Place) -> bool {
        match place {
            Place::Spine(_) => false,
            Place::Side(attacks) => self.side.is_solution(attacks),
            Place::End(attacks) => self.end.is_solution(attacks),
        }
    }
}

pub fn run(races: &Races) {
    let queens = |size| Queens::new(black_box(size)).expect("the size is in range");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads start");
    let lopsided = Spine { length: 10, side: queens(6), end: queens(14) };
    let deep = Spine { length: 50_000, side: queens(8), end: queens(1) };
    for (name, tree) in [("threads-lopsided", lopsided), ("threads-deep", deep)] {
        let on_two = || pool.install(|| Search::new(&tree).parallel().count().value);
        races.run(name, on_two, || Search::new(&tree).count().value);
    }
}
