//! The most valuable items that fit in a knapsack. Try `best FILE`.

mod numbers;

use std::path::PathBuf;

use numbers::Numbers;
use ransack::{Dominance, Goal, Moves, Objective, Problem, SolutionOf};
use ransack_cli::{BuildError, Plugin, clap};

const LAYOUT: &str =
    "The number of items and the capacity, then a line for each item with its value and its weight";
/// So that the sums of a million items do not overflow.
const LARGEST: u64 = 10_u64.pow(13);

#[derive(clap::Args)]
struct Instance {
    #[arg(help = LAYOUT)]
    file: PathBuf,
}

struct Item {
    number: usize,
    value: u64,
    weight: u64,
}

struct Knapsack {
    capacity: u64,
    /// The most valuable for its weight comes first.
    items: Vec<Item>,
    /// The total value and weight of the items before each.
    before: Vec<(u64, u64)>,
}

/// The items before `next` are decided.
#[derive(Clone, Copy, Debug)]
struct Load {
    next: usize,
    value: u64,
    room: u64,
}

fn product(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

impl Knapsack {
    fn read(mut file: Numbers) -> Result<Knapsack, BuildError> {
        let count = file.next("the number of items", 0..=1_000_000)? as usize;
        let capacity = file.next("the capacity", 0..=u64::MAX)?;
        let mut items = Vec::new();
        for number in 0..count {
            // Other published layouts have as many numbers, and differ only in their lines.
            file.end_of_line()?;
            let value = file.next("a value", 0..=LARGEST)?;
            items.push(Item { number, value, weight: file.next("a weight", 0..=LARGEST)? });
        }
        file.end_of_line()?;
        // Pisinger's files end with their solution.
        file.skip_last_line_of_bits(count);
        file.end()?;
        Ok(Knapsack::new(capacity, items))
    }

    fn new(capacity: u64, mut items: Vec<Item>) -> Knapsack {
        // An item of no value is never needed, and with no weight it would have no ratio.
        items.retain(|item| item.value > 0);
        items.sort_by(|a, b| product(b.value, a.weight).cmp(&product(a.value, b.weight)));
        let mut before = vec![(0, 0)];
        for (at, item) in items.iter().enumerate() {
            before.push((before[at].0 + item.value, before[at].1 + item.weight));
        }
        Knapsack { capacity, items, before }
    }

    fn show(&self, packed: &SolutionOf<Knapsack>) -> String {
        let taken = self.items.iter().zip(&packed.moves).filter(|(_, takes)| **takes);
        let mut numbers = Vec::from_iter(taken.map(|(item, _)| item.number));
        numbers.sort_unstable();
        Vec::from_iter(numbers.iter().map(usize::to_string)).join(" ")
    }
}

fn state_label(knapsack: &Knapsack, load: &Load) -> String {
    let undecided = knapsack.items.len() - load.next;
    format!("value {}, room {}, {undecided} to decide", load.value, load.room)
}

fn verb(_: &Knapsack, &takes: &bool) -> String {
    if takes { "take" } else { "leave" }.into()
}

fn move_label(knapsack: &Knapsack, load: &Load, takes: &bool) -> String {
    let Item { number, value, weight } = knapsack.items[load.next];
    format!("{} item {number} (value {value}, weight {weight})", verb(knapsack, takes))
}

impl Problem for Knapsack {
    type State = Load;
    /// Whether the next item is taken.
    type Move = bool;

    fn start(&self) -> Load {
        Load { next: 0, value: 0, room: self.capacity }
    }
    fn moves(&self, load: &Load, out: &mut impl Moves<bool>) {
        if let Some(item) = self.items.get(load.next) {
            out.extend((item.weight <= load.room).then_some(true));
            out.push(false);
        }
    }
    fn apply(&self, load: &Load, &takes: &bool) -> Load {
        let item = &self.items[load.next];
        let (value, weight) = if takes { (item.value, item.weight) } else { (0, 0) };
        Load { next: load.next + 1, value: load.value + value, room: load.room - weight }
    }
    fn is_solution(&self, load: &Load) -> bool {
        load.next == self.items.len()
    }
}

impl Objective for Knapsack {
    type Score = u64;

    fn goal(&self) -> Goal {
        Goal::Maximize
    }
    fn score(&self, load: &Load) -> u64 {
        load.value
    }
    /// Dantzig's bound: take items in order while they fit, and then a part of the next.
    fn bound(&self, load: &Load) -> Option<u64> {
        let (from, later) = (self.before[load.next], &self.before[load.next..]);
        let fitting = later.partition_point(|total| total.1 - from.1 <= load.room) - 1;
        let (value, weight) = (later[fitting].0 - from.0, later[fitting].1 - from.1);
        let cut = self.items.get(load.next + fitting);
        let part =
            cut.map_or(0, |it| product(it.value, load.room - weight) / u128::from(it.weight));
        Some(load.value + value + part as u64)
    }
}

/// A load with more room and more value is better too, but grouping by the item alone would
/// compare each load with thousands.
impl Dominance for Knapsack {
    type Group = u64;

    fn group(&self, load: &Load) -> u64 {
        load.room
    }
    fn dominates(&self, a: &Load, b: &Load) -> bool {
        a.value >= b.value
    }
}

fn main() -> std::process::ExitCode {
    Plugin::new("knapsack", |it: Instance| Knapsack::read(Numbers::open(&it.file, LAYOUT)?))
        .about("The 0-1 knapsack: pack the most value within a weight")
        .input("file")
        .show(Knapsack::show)
        .labels(state_label, verb)
        .move_labels(move_label)
        .dominance()
        .beat()
        .main()
}

#[test]
fn the_greedy_choice_is_not_the_best() {
    let items = [(0, 0), (60, 10), (100, 20), (120, 30), (1, 0)].into_iter().enumerate();
    let items = items.map(|(number, (value, weight))| Item { number, value, weight });
    let knapsack = Knapsack::new(50, items.collect());
    ransack::Check::new(&knapsack).bound().dominance().run().assert_ok();
    let best = ransack::Search::new(&knapsack).beam().dominance().best().complete().unwrap();
    let best = best.solution.unwrap();
    assert_eq!((best.score, knapsack.show(&best.into())), (221, "2 3 4".into()));
}

#[test]
fn a_file_is_read_rightly_or_refused_at_its_line() {
    let best = |text| {
        let knapsack = Knapsack::read(Numbers::new("f".into(), text, LAYOUT))?;
        Ok::<_, BuildError>(ransack::Search::new(&knapsack).best().value.unwrap().score)
    };
    for text in ["2 5\n7 3\n8 4\n0 1\n", "# two\r2\r5\r7 3\r8 4\r", "2 5 7 3 8 4"] {
        assert_eq!(best(text).unwrap(), 8, "{text}");
    }
    let large = "2 10000000000\n7000000000000 6000000000\n8000000000000 6000000000";
    assert_eq!(best(large).unwrap(), 8_000_000_000_000);
    for (layout, text, line) in [
        ("item numbers", "3\n1 60 10\n2 100 20\n3 120 30\n50", 2),
        ("the capacity first", "2 3\n5 1\n4 1\n90 2", 4),
        ("the capacity last", "2\n7 3\n8 4\n5", 2),
        ("values, then weights", "4 5\n7 8 9 9\n3 4 5 6", 2),
    ] {
        let message = best(text).unwrap_err().to_string();
        assert!(message.starts_with(&format!("f, line {line}:")), "{layout}: {message}");
    }
}
