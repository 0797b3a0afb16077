//! The cheapest way to give each box a goal of its own, by the Hungarian method.

pub const MOST_PAIRS: usize = 32;
/// The cost of a pair that cannot be made. It is above any sum of true costs.
pub const NEVER: i32 = 1 << 20;

/// The least total of a one-to-one matching, where `costs[a][b]` is the cost of giving box `a` goal `b`.
///
/// Boxes join one at a time. Each takes the cheapest chain of swaps that ends at a free goal, which
/// Dijkstra's algorithm finds. A price on each box and goal keeps the costs that it sees from being
/// negative.
pub fn least_total(costs: &[&[i32]]) -> Option<u32> {
    let pairs = costs.len();
    let (mut box_prices, mut goal_prices) = ([0; MOST_PAIRS], [0; MOST_PAIRS]);
    let mut owners = [None::<u8>; MOST_PAIRS];
    let mut total = 0;
    for newcomer in 0..pairs {
        // The cheapest chain to each goal, and the goal before it on that chain.
        let (mut distances, mut before) = ([i32::MAX; MOST_PAIRS], [None::<u8>; MOST_PAIRS]);
        let (mut unsettled, mut mover, mut last) = (u32::MAX >> (32 - pairs), newcomer, None);
        let mut distance = 0;
        loop {
            let (base, mut nearest) = (distance - box_prices[mover], (i32::MAX, 0));
            for goal in ransack::bits(unsettled).map(|it| it as usize) {
                let through = base + costs[mover][goal] - goal_prices[goal];
                if through < distances[goal] {
                    (distances[goal], before[goal]) = (through, last);
                }
                // Of goals that are as near, a free one ends the chain soonest.
                nearest =
                    nearest.min((2 * distances[goal] + i32::from(owners[goal].is_some()), goal));
            }
            let goal = nearest.1;
            (distance, last, unsettled) =
                (distances[goal], Some(goal as u8), unsettled ^ 1 << goal);
            match owners[goal] {
                Some(owner) => mover = owner.into(),
                None => break,
            }
        }
        total += distance;
        if total >= NEVER {
            return None;
        }
        box_prices[newcomer] = distance;
        for goal in (0..pairs).filter(|goal| unsettled >> goal & 1 == 0) {
            let saving = distance - distances[goal];
            goal_prices[goal] -= saving;
            owners[goal].into_iter().for_each(|owner| box_prices[usize::from(owner)] += saving);
        }
        while let Some(goal) = last.map(usize::from) {
            last = before[goal];
            owners[goal] = last.map_or(Some(newcomer as u8), |it| owners[usize::from(it)]);
        }
    }
    Some(total as u32)
}
