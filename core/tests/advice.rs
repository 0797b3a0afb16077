//! What the compiler says of a missing trait, or of methods that cannot be combined.

use std::{fs, path::Path, process::Command};

/// Has every opt-in trait.
const ABLE: &str = "Search::new(Able).";
/// Has none.
const BARE: &str = "Search::new(Bare).";

/// A receiver, a part of the advice, and the calls that should each bring it.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str, &[&str])] = &[
    (BARE, "has no key", &[
        "distinct()", "shortest()", "parallel().shortest()", "all_shortest()", "explore()",
        "count_memoized()", "sample(1, 1)", "state_graph(1)", "for_each_distance([0], |_, _| ())",
        "count_by_layers()", "parallel().count_by_layers()", "evaluate(|_, _| 0)", "shortest_stepped()",
    ]),
    (BARE, "cannot rank", &["shortest_ranked()", "explore_ranked()", "distance_table::<u8>([0])"]),
    (BARE, "has no move costs", &[
        "a_star()", "a_star_ranked()", "ida_star()", "parallel().ida_star()", "a_star_stepped()",
        "a_star_ranked_stepped()", "cost_table([0])", "for_each_cost([0], |_, _| ())",
        "route().a_star()", "route().a_star_ranked()", "route().ida_star()",
    ]),
    (BARE, "has no key", &["route().iterative_deepening().table(1)"]),
    (BARE, "does not score", &[
        "best()", "parallel().best()", "best_stepped()", "best_resumable(file)", "beam()",
        "parallel().beam()", "branch_and_bound()", "local_search(1)",
    ]),
    (BARE, "cannot be searched backwards", &["bidirectional()"]),
    (BARE, "as a bit mask", &["lockstep()"]),
    (BARE, "does not pack", &["lanes()"]),
    (BARE, "has no buckets", &["tally()"]),
    (BARE, "cannot undo", &["in_place()"]),
    ("Search::new(Scored).", "as good as another", &["beam().dominance()"]),
    ("ransack::", "is not a bit mask", &["bits(1_i32)"]),
    ("ransack::", "is not a cost", &["from_successors(0, |_| [(0, 'a')], |_| true)"]),
    (ABLE, "cannot hold", &["distance_table::<u64>([0])"]),
    (ABLE, "a callback cannot return", &["for_each(|_| true)", "beam().best_with(|_| true)"]),
    (ABLE, "keeps no checkpoint", &["local_search(1).best_resumable(file)"]),
    (ABLE, "runs on one thread", &[
        "distinct().parallel()", "parallel().distinct()", "parallel().bidirectional()",
        "parallel().a_star()", "parallel().a_star_ranked()", "parallel().cost_table([0])",
        "parallel().for_each_cost([0], |_, _| ())", "parallel().count_memoized()",
        "parallel().sample(1, 1)", "parallel().into_iter()", "parallel().first_stepped()",
        "parallel().count_stepped()", "parallel().best_stepped()", "parallel().a_star_stepped()",
        "parallel().route().a_star()",
        "parallel().shortest_stepped()", "parallel().evaluate(|_, _| 0)",
    ]),
    (ABLE, "move order", &[
        "lockstep().first()", "lanes().all()", "lanes().into_iter()", "lanes().count_stepped()",
        "lockstep().parallel().first()", "lanes().parallel().all()", "lanes().best()",
        "parallel().lanes().for_each(drop)", "distinct().best()", "distinct().branch_and_bound()",
        "distinct().first_with_restarts(1)", "distinct().count_resumable(file)",
        "distinct().best_resumable(file)", "lockstep().best_resumable(file)",
        "lanes().parallel().best_resumable(file)", "lanes().unique()", "distinct().first_resumable(file)", "distinct().route().ida_star()",
    ]),
    (ABLE, "cannot follow the choice", &[
        "lockstep().in_place()", "in_place().lanes()", "distinct().lockstep()",
        "in_place().distinct()", "in_place().shortest()", "in_place().parallel().explore()",
        "distinct().a_star()", "in_place().ida_star()", "in_place().parallel().beam()",
        "lanes().local_search(1)", "lockstep().count_memoized()", "distinct().state_graph(1)",
        "in_place().distance_table::<u8>([0])", "in_place().a_star_stepped()",
        "in_place().route().a_star()",
        "lanes().count_by_layers()", "distinct().evaluate(|_, _| 0)",
    ]),
];

/// Checks a crate of `source`, and gives the compiler's messages, one a line.
fn compile(source: &str) -> String {
    let engine = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("advice");
    let manifest = format!(
        "package = {{ name = 'advice', edition = '2024' }}\nlib.path = 'lib.rs'\nworkspace = {{}}\n\
         dependencies.ransack = {{ path = {engine:?}, features = ['checkpoint'] }}"
    );
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("lib.rs"), source).unwrap();
    fs::copy(engine.join("../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let check = "check --quiet --color=never --message-format=short --target-dir=target";
    let checked = Command::new(env!("CARGO")).current_dir(folder).args(check.split(' ')).output();
    String::from_utf8(checked.unwrap().stderr).unwrap()
}

#[test]
fn every_mistake_gets_advice() {
    let (mut source, mut wanted) = (String::from(include_str!("advice/puzzles.rs")), Vec::new());
    for &(receiver, advice, calls) in MISTAKES {
        for call in calls {
            let line = source.lines().count() + 1;
            source += &format!("fn f{line}(file: &store::Checkpoint) {{ {receiver}{call}; }}\n");
            wanted.push((format!("lib.rs:{line}:"), call, advice));
        }
    }
    let messages = compile(&source);
    wanted.retain(|(place, _, advice)| {
        !messages.lines().any(|it| it.starts_with(place) && it.contains(advice))
    });
    assert!(wanted.is_empty(), "no advice for {wanted:#?}\n{messages}");
}
