//! Every strategy, as a row. A test holds the rows against the methods of `Search`.

use std::task::Poll;

use num_bigint::BigUint;
use ransack::{Controls, Flow, Node, Outcome, Problem, Search, StepLimit, Stepped, Stop};

use crate::stress::Stress;

pub struct Row {
    pub name: &'static str,
    /// Whether it is tried on a puzzle whose every state is a solution, or on one that has none.
    pub is_solved: bool,
    pub run: for<'a> fn(&'a Stress, Controls<'a>) -> Stop,
}

trait Ends {
    fn stop(self) -> Stop;
}

impl<T> Ends for Outcome<T> {
    fn stop(self) -> Stop {
        self.stop
    }
}

impl<T> Ends for Stepped<'_, T> {
    fn stop(mut self) -> Stop {
        loop {
            if let Poll::Ready(outcome) = self.step(StepLimit::Nodes(700)) {
                return outcome.stop;
            }
        }
    }
}

/// The rows of some chains of methods. Those after `threads` are also tried after `parallel`.
macro_rules! rows {
    ($puzzle:ident, $is_solved:literal, threads: $($(.$method:ident $(::<$kind:ty>)? ($($argument:expr),*))+;)*) => {
        [
            rows!($puzzle, $is_solved, alone: $($(.$method $(::<$kind>)? ($($argument),*))+;)*),
            rows!($puzzle, $is_solved, alone: $(.parallel() $(.$method $(::<$kind>)? ($($argument),*))+;)*),
        ].into_iter().flatten().collect::<Vec<_>>()
    };
    ($puzzle:ident, $is_solved:literal, alone: $($(.$method:ident $(::<$kind:ty>)? ($($argument:expr),*))+;)*) => {
        vec![$(Row {
            name: concat!($(" ", stringify!($method)),+, " "),
            is_solved: $is_solved,
            run: |$puzzle, controls| {
                Ends::stop(Search::new($puzzle).controls(controls)$(.$method $(::<$kind>)? ($($argument),*))+)
            },
        }),*]
    };
}

#[rustfmt::skip]
pub fn rows() -> Vec<Row> {
    [
        rows! { puzzle, false, threads:
            .first();
            .in_place().first();
            .first_with_restarts(1);
            .unique();
            .iterative_deepening();
            .ida_star();
            .route().ida_star().find();
            .route().ida_star().table(u64::MAX).find();
            .in_place().route().ida_star().table(u64::MAX).find();
            .route().iterative_deepening().table(u64::MAX).find();
            .shortest();
            .shortest_ranked();
            .all_shortest();
            .for_each(drop);
            .best_with(|_| ());
        },
        rows! { puzzle, true, threads:
            .all();
            .count();
            .in_place().count();
            .lockstep().count();
            .lanes().count();
            .count_by_layers();
            .tally().count();
            .lanes().tally().count();
            .tally().count_by_layers();
            .best();
            .branch_and_bound().at_least(0).best();
            .beam().best();
            .beam().width(1_000_000).best();
            .beam().width(1_000_000).dominance().best();
            .local_search(1).width(1000).patience(u64::MAX).best();
            .explore();
            .explore_ranked();
            .for_each_distance([puzzle.start()], |_, _| ());
            .distance_table::<u32>([puzzle.start()]);
        },
        rows! { puzzle, false, alone:
            .first_stepped();
            .shortest_stepped();
            .bidirectional();
            .a_star();
            .a_star_stepped();
            .a_star_ranked();
            .a_star_ranked_stepped();
            .route().a_star().max_cost(u32::MAX).find();
            .route().a_star_ranked().find_stepped();
            .route().a_star().heuristic_weight(2.0).find();
            .route().a_star().greedy().find();
            .route().a_star().all_cheapest();
            .route().ida_star().table(u64::MAX).find_stepped();
        },
        rows! { puzzle, true, alone:
            .fold(0, |count, _| count + 1);
            .visit(|_: Node<_, _>| Flow::Continue);
            .count_stepped();
            .best_stepped();
            .beam().best_stepped();
            .distinct().count();
            .distinct().all();
            .count_memoized().unwrap();
            .count_memoized_as::<BigUint>().unwrap();
            .evaluate(|_, _| 0);
            .evaluate_until(|_, _, &value| value > 0, |_, _| 0);
            .evaluate_sized(|_, _| vec![0_u8; 1000], Vec::len);
            .sample(1, 1).unwrap();
            .sample_as::<BigUint>(1, 1).unwrap();
            .for_each_cost([puzzle.start()], |_, _| ());
            .cost_table([puzzle.start()]);
            .estimate(u64::MAX, 1);
            .tree_graph(usize::MAX);
            .state_graph(usize::MAX);
        },
        vec![Row { name: " into_iter ", is_solved: false, run: |puzzle, controls| {
            let mut solutions = Search::new(puzzle).controls(controls).into_iter();
            solutions.by_ref().for_each(drop);
            solutions.stop().unwrap()
        }}],
    ].into_iter().flatten().collect()
}

/// The methods that choose a setting, read a result, or run one of the rows from a file.
#[rustfmt::skip]
const NO_STRATEGIES: &[&str] = &[
    "new", "controls", "time_limit", "node_limit", "depth_limit", "solution_limit", "memory_limit",
    "cancel_on", "on_progress", "beat", "start_from", "on_gap",
    "step", "stop", "stats", "value",
    "count_resumable", "first_resumable", "fold_resumable", "best_resumable", "split", "merge",
];

#[test]
fn every_method_that_searches_has_a_row() {
    let _alone = crate::alone();
    let (rows, mut methods) = (rows(), 0);
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/search")).unwrap() {
        let source = std::fs::read_to_string(file.unwrap().path()).unwrap();
        for signature in source.split("    pub fn ").skip(1) {
            let name = signature.split(['(', '<']).next().unwrap();
            let has_row = rows.iter().any(|row| row.name.contains(&format!(" {name} ")));
            assert!(has_row || NO_STRATEGIES.contains(&name), "`{name}` has no row in {}", file!());
            methods += 1;
        }
    }
    assert!(methods > NO_STRATEGIES.len());
}
