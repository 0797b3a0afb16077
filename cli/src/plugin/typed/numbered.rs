//! A puzzle whose moves carry their indices. Moves cannot be compared, so this is how a solution
//! becomes a path.

use ransack::{After, Keyed, Moves, Problem, Weighted, sink};

pub struct Numbered<'a, P: Problem>(pub After<&'a P>);

#[warn(clippy::missing_trait_methods)]
impl<P: Problem> Problem for Numbered<'_, P> {
    type State = P::State;
    type Move = (usize, P::Move);

    fn start(&self) -> P::State {
        self.0.start()
    }
    fn moves(&self, state: &P::State, out: &mut impl Moves<Self::Move>) {
        let mut index = 0;
        let number = |mv| {
            out.push((index, mv));
            index += 1;
        };
        self.0.moves(state, &mut sink(number));
    }
    fn apply(&self, state: &P::State, (_, mv): &Self::Move) -> P::State {
        self.0.apply(state, mv)
    }
    fn is_solution(&self, state: &P::State) -> bool {
        self.0.is_solution(state)
    }
    fn heap_size(&self, state: &P::State) -> usize {
        self.0.heap_size(state)
    }
    fn multiplicity(&self, state: &P::State) -> u64 {
        self.0.multiplicity(state)
    }
}

impl<P: Keyed> Keyed for Numbered<'_, P> {
    type Key = P::Key;

    fn key(&self, state: &P::State) -> P::Key {
        self.0.key(state)
    }
}

impl<P: Weighted> Weighted for Numbered<'_, P> {
    type Cost = P::Cost;

    fn cost(&self, state: &P::State, (_, mv): &Self::Move) -> P::Cost {
        self.0.cost(state, mv)
    }
    fn heuristic(&self, state: &P::State) -> P::Cost {
        self.0.heuristic(state)
    }
}
