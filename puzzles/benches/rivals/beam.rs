//! One pass of a beam over a job shop, against a hand-written beam that keeps the same states.

use std::hint::black_box;

use ransack::{Objective, Problem, Search, sink};

use crate::race::Races;
use crate::shop::Shop;

const WIDTH: usize = 1000;
const SIZE: usize = 15;

pub fn run(races: &Races) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut job = |_| {
        let mut steps =
            Vec::from_iter((0..SIZE as u32).map(|machine| [machine, random.u32(1..100)]));
        random.shuffle(&mut steps);
        steps
    };
    let shop = black_box(Shop::new(&Vec::from_iter((0..SIZE).flat_map(&mut job)), SIZE));
    let pool = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start")
    };
    let ours = |pool: &rayon::ThreadPool| {
        let best = pool.install(|| Search::new(&shop).parallel().beam().width(WIDTH).best().value);
        best.solution.map(|it| (it.score, it.moves))
    };
    let (one, two) = (pool(1), pool(2));
    races.run("beam", || ours(&one), || by_hand::<true>(&shop));
    races.run("beam-without-bound", || ours(&one), || by_hand::<false>(&shop));
    races.run("beam-threads", || ours(&two), || ours(&one));
}

/// With `HAS_BOUND` it also works out, as the engine does, how good a dropped plan might have been.
fn by_hand<const HAS_BOUND: bool>(shop: &Shop) -> Option<(u32, Vec<usize>)> {
    let (mut layer, mut children, mut ranks) = (vec![(shop.start(), 0)], Vec::new(), Vec::new());
    // The parent and the move of each plan that was kept.
    let (mut ancestry, mut least_dropped) = (vec![(0, 0)], None);
    for _ in 0..SIZE * SIZE {
        for (plan, node) in &layer {
            let mut add = sink(|job| {
                let child = shop.apply(plan, &job);
                let bound = if HAS_BOUND { shop.bound(&child) } else { None };
                ranks.push((shop.guide(&child).to_bits(), children.len(), bound));
                children.push((child, (*node, job)));
            });
            shop.moves(plan, &mut add);
        }
        let mut cut = (u64::MAX, 0, None);
        if ranks.len() > WIDTH {
            cut = *ranks.select_nth_unstable(WIDTH).1;
            least_dropped = ranks[WIDTH..].iter().filter_map(|it| it.2).chain(least_dropped).min();
        }
        let mut is_kept = vec![false; children.len()];
        ranks.drain(..).for_each(|rank| is_kept[rank.1] = rank < cut);
        layer.clear();
        for ((child, edge), _) in children.drain(..).zip(is_kept).filter(|it| it.1) {
            layer.push((child, ancestry.len()));
            ancestry.push(edge);
        }
    }
    black_box(least_dropped);
    let (best, last) = layer.iter().min_by_key(|it| shop.score(&it.0))?;
    let back =
        std::iter::successors(Some(ancestry[*last]), |it| (it.0 > 0).then(|| ancestry[it.0]));
    let mut moves = Vec::from_iter(back.map(|it| it.1));
    moves.reverse();
    Some((shop.score(best), moves))
}
