//! The shortest schedule of a job shop. Try `best FILE --time-limit 5s`.

mod chart;
#[path = "../numbers/mod.rs"]
mod numbers;
mod shop;

use std::path::PathBuf;

use numbers::Numbers;
use ransack::{Problem, SolutionOf};
use ransack_cli::{BuildError, Plugin, clap};
use shop::{MOST_MACHINES, Shop};

const LAYOUT: &str = "The numbers of jobs and of machines, then each job's steps in order, one for \
                      each machine. A step is a machine, from 0, and a duration";
// With these limits, all the durations together fit a `u32`.
const MOST_JOBS: u64 = 200;
const LONGEST_STEP: u64 = 1_000_000;

#[derive(clap::Args)]
struct Instance {
    #[arg(help = LAYOUT)]
    file: PathBuf,
}

impl Shop {
    fn read(mut file: Numbers) -> Result<Shop, BuildError> {
        let jobs = file.next("the number of jobs", 1..=MOST_JOBS)?;
        let machines = file.next("the number of machines", 1..=MOST_MACHINES as u64)?;
        let mut steps = Vec::new();
        for _ in 0..jobs * machines {
            let machine = file.next("a machine", 0..=machines - 1)?;
            steps.push([machine as u32, file.next("a duration", 0..=LONGEST_STEP)? as u32]);
        }
        file.end()?;
        Ok(Shop::new(&steps, machines as usize))
    }

    /// A line for each job, with the time at which each of its steps begins.
    fn show(&self, schedule: &SolutionOf<Shop>) -> String {
        let (mut plan, mut lines) = (self.start(), vec![Vec::new(); self.jobs.len()]);
        for &job in &schedule.moves {
            lines[job].extend(self.next_steps(&plan).nth(job).map(|(_, begin)| begin.to_string()));
            plan = self.apply(&plan, &job);
        }
        Vec::from_iter(lines.iter().map(|line| line.join(" "))).join("\n")
    }
}

fn main() -> std::process::ExitCode {
    Plugin::new("jobshop", |it: Instance| Shop::read(Numbers::open(&it.file, LAYOUT)?))
        .about("The job shop: finish every job as early as can be")
        .input("file")
        .show(Shop::show)
        .labels(chart::state_label, |_, job| format!("job {job}"))
        .move_labels(chart::move_label)
        .picture(chart::picture)
        .dominance()
        .beat()
        .main()
}

#[test]
fn the_six_jobs_of_fisher_and_thompson_take_55() {
    let ft06 = [
        [[2, 1], [0, 3], [1, 6], [3, 7], [5, 3], [4, 6]],
        [[1, 8], [2, 5], [4, 10], [5, 10], [0, 10], [3, 4]],
        [[2, 5], [3, 4], [5, 8], [0, 9], [1, 1], [4, 7]],
        [[1, 5], [0, 5], [2, 5], [3, 3], [4, 8], [5, 9]],
        [[2, 9], [1, 3], [4, 5], [5, 4], [0, 3], [3, 1]],
        [[1, 3], [3, 3], [5, 9], [0, 10], [4, 4], [2, 1]],
    ];
    let three = Shop::new(ft06[..3].as_flattened(), 6);
    ransack::Check::new(&three).bound().dominance().run().assert_ok();
    let shop = Shop::new(ft06.as_flattened(), 6);
    let best = ransack::Search::new(&shop).beam().dominance().best().complete().unwrap();
    assert_eq!(best.solution.unwrap().score, 55);
}

#[test]
fn a_schedule_has_the_beginning_of_every_step_even_of_no_duration() {
    let shop = Shop::new(&[[0, 3], [1, 0], [0, 1], [1, 4]], 2);
    let best = ransack::Search::new(&shop).best().complete().unwrap().unwrap();
    assert_eq!((best.score, shop.show(&best.into())), (5, "1 5\n0 1".into()));
}

#[test]
fn the_largest_shop_of_the_longest_steps_is_scheduled() {
    let text = format!("200 20 {}", "0 1000000 ".repeat(200 * 20));
    let shop = Shop::read(Numbers::new("f".into(), &text, LAYOUT)).unwrap();
    assert_eq!(ransack::Objective::bound(&shop, &shop.start()), Some(4_000_000_000));
    let first = ransack::Search::new(&shop).first().value.unwrap();
    assert_eq!(ransack::Objective::score(&shop, &first.state), 4_000_000_000);
}
