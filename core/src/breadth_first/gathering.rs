//! The hot loop of the sharded search: listing the unseen children of a group of parents.

use crate::control::Meter;
use crate::problem::{Ranked, sink};
use crate::seen::Marks;

/// A group ends early once its parents have had this many moves.
const GROUP_MOVES: u64 = 1 << 14;
/// The most moves of a group that is gathered without a meter. It takes no parent after half of them.
const QUICK_MOVES: i64 = 1 << 11;
const LARGEST_QUICK_STATE: usize = 16;

/// Whether `QUICK_MOVES` take so little time and memory that no limit need be looked at.
#[inline(always)]
pub(super) fn is_quick<S>(meter: &Meter<'_>) -> bool {
    size_of::<S>() <= LARGEST_QUICK_STATE
        && !std::mem::needs_drop::<S>()
        && meter.moves_per_look() >= QUICK_MOVES as u64
        && meter.is_negligible(QUICK_MOVES as usize * size_of::<S>())
}

/// As [`gather`], with no meter, which would take the loop's registers. It also returns the number
/// of moves, or else `None` if a parent had too many.
#[inline(always)]
pub(super) fn gather_quickly<P: Ranked>(
    problem: &P,
    marks: Marks<'_>,
    parents: &[P::State],
    room: &mut Vec<P::State>,
) -> Option<(usize, usize, u64)> {
    const LENGTH: usize = QUICK_MOVES as usize;
    if room.len() < LENGTH {
        room.resize(LENGTH, parents[0].clone());
    }
    let (children, mut left, mut expanded, mut unseen) = (&mut room[..LENGTH], QUICK_MOVES, 0, 0);
    while expanded < parents.len() && left > QUICK_MOVES / 2 {
        let parent = parents[expanded].clone();
        let mut write = sink(
            #[inline(always)]
            |mv| {
                left -= 1;
                if left >= 0 {
                    let child = problem.apply(&parent, &mv);
                    let is_seen = marks.contains(problem.rank(&child));
                    // The remainder changes nothing, and spares the bounds check.
                    children[unseen % LENGTH] = child;
                    unseen += usize::from(!is_seen);
                }
            },
        );
        problem.moves(&parent, &mut write);
        expanded += 1;
    }
    (left >= 0).then_some((expanded, unseen, (QUICK_MOVES - left) as u64))
}

/// Writes the unseen children of the first few `parents` to the front of `room`. Returns how many
/// parents it expanded, and how many children it wrote.
///
/// Whether a state is new cannot be predicted, so no branch depends on it: each is written, and
/// kept by advancing a count.
#[inline(always)]
pub(super) fn gather<P: Ranked>(
    problem: &P,
    marks: Marks<'_>,
    parents: &[P::State],
    room: &mut Vec<P::State>,
    shared_meter: &mut Meter<'_>,
    nodes: &mut u64,
) -> (usize, usize) {
    let (mut children, mut meter) = (std::mem::take(room), shared_meter.clone());
    let (mut expanded, mut unseen, mut moves) = (0, 0, 0);
    for parent in parents {
        let write = sink(
            #[inline(always)]
            |mv| {
                if !meter.tick() {
                    return;
                }
                let child = problem.apply(parent, &mv);
                let is_seen = marks.contains(problem.rank(&child));
                if std::mem::needs_drop::<P::State>() {
                    // Claiming a child copies it.
                    meter.take(3 * problem.heap_size(&child));
                }
                match children.get_mut(unseen) {
                    Some(slot) => *slot = child,
                    None => {
                        meter.take(2 * size_of::<P::State>());
                        children = with_one_more(std::mem::take(&mut children), child);
                    }
                }
                unseen += usize::from(!is_seen);
                moves += 1;
            },
        );
        problem.moves(parent, &mut { write });
        expanded += 1;
        if moves >= GROUP_MOVES {
            break;
        }
    }
    (*room, *shared_meter, *nodes) = (children, meter, *nodes + moves);
    (expanded, unseen)
}

/// Takes the list by value, so that the hot loop can keep it in registers.
#[cold]
fn with_one_more<T>(mut list: Vec<T>, next: T) -> Vec<T> {
    list.push(next);
    list
}
