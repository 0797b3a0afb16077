//! The shortest schedule of a job shop. Try `best FILE --time-limit 5s`.

mod chart;
#[path = "../numbers/mod.rs"]
mod numbers;

use std::path::PathBuf;

use numbers::Numbers;
use ransack::{Dominance, Goal, Moves, Objective, Problem, SolutionOf};
use ransack_cli::{BuildError, Plugin, clap};
use smallvec::{SmallVec, ToSmallVec, smallvec};

const LAYOUT: &str = "The numbers of jobs and of machines, then each job's steps in order, one for \
                      each machine. A step is a machine, from 0, and a duration";
// With these limits, all the durations together fit a `u32`.
const MOST_JOBS: u64 = 200;
const MOST_MACHINES: usize = 20;
const LONGEST_STEP: u64 = 1_000_000;

/// A value for each job. The plans of a small shop stay off the heap, which is faster.
type PerJob<T> = SmallVec<[T; 20]>;

#[derive(clap::Args)]
struct Instance {
    #[arg(help = LAYOUT)]
    file: PathBuf,
}

struct Step {
    machine: usize,
    duration: u32,
    /// The duration of this step and of the job's later ones.
    work_left: u32,
}

struct Shop {
    jobs: Vec<Vec<Step>>,
}

/// A schedule of the first steps of each job.
#[derive(Clone, Debug)]
struct Plan {
    steps_done: PerJob<u8>,
    job_free: PerJob<u32>,
    machine_free: [u32; MOST_MACHINES],
    machine_work_left: [u32; MOST_MACHINES],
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

    fn new(steps: &[[u32; 2]], machines: usize) -> Shop {
        let step = |job: &[[u32; 2]], at: usize| Step {
            machine: job[at][0] as usize,
            duration: job[at][1],
            work_left: job[at..].iter().map(|step| step[1]).sum(),
        };
        let job = |job| (0..machines).map(|at| step(job, at)).collect();
        Shop { jobs: steps.chunks(machines).map(job).collect() }
    }

    /// Each job's next step, if it has one, and when that can begin or else when the job ended.
    fn next_steps(&self, plan: &Plan) -> impl Iterator<Item = (Option<&Step>, u32)> {
        let jobs = self.jobs.iter().zip(&plan.steps_done).zip(&plan.job_free);
        jobs.map(|((steps, &done), &free)| {
            let step = steps.get(usize::from(done));
            (step, step.map_or(free, |step| free.max(plan.machine_free[step.machine])))
        })
    }

    /// When each job and each machine would finish, if it never had to wait again.
    fn earliest_ends(&self, plan: &Plan) -> impl Iterator<Item = u32> {
        let jobs = self.next_steps(plan).map(|(step, at)| at + step.map_or(0, |it| it.work_left));
        jobs.chain((0..MOST_MACHINES).map(|at| plan.machine_free[at] + plan.machine_work_left[at]))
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

impl Problem for Shop {
    type State = Plan;
    /// The job whose next step is scheduled.
    type Move = usize;

    fn start(&self) -> Plan {
        let mut plan = Plan {
            steps_done: smallvec![0; self.jobs.len()],
            job_free: smallvec![0; self.jobs.len()],
            machine_free: [0; MOST_MACHINES],
            machine_work_left: [0; MOST_MACHINES],
        };
        for step in self.jobs.iter().flatten() {
            plan.machine_work_left[step.machine] += step.duration;
        }
        plan
    }
    /// Giffler and Thompson's rule: the step that can end first, and those that it could delay.
    fn moves(&self, plan: &Plan, out: &mut impl Moves<usize>) {
        let ready = || {
            let steps = self.next_steps(plan).enumerate();
            steps.filter_map(|(job, (step, begin))| Some((job, (step?, begin))))
        };
        let ends = ready().map(|(job, (step, begin))| (begin + step.duration, job, step.machine));
        let Some((end, first, machine)) = ends.min() else { return };
        for (job, (step, begin)) in ready() {
            if job == first || step.machine == machine && begin < end {
                out.push(job);
            }
        }
    }
    fn apply(&self, plan: &Plan, &job: &usize) -> Plan {
        let step = &self.jobs[job][usize::from(plan.steps_done[job])];
        let begin = plan.job_free[job].max(plan.machine_free[step.machine]);
        // `to_smallvec` copies in one go, where `clone` goes item by item.
        let (steps_done, job_free) = (plan.steps_done.to_smallvec(), plan.job_free.to_smallvec());
        let mut plan = Plan { steps_done, job_free, ..*plan };
        plan.steps_done[job] += 1;
        plan.job_free[job] = begin + step.duration;
        plan.machine_free[step.machine] = begin + step.duration;
        plan.machine_work_left[step.machine] -= step.duration;
        plan
    }
    fn is_solution(&self, plan: &Plan) -> bool {
        self.jobs.iter().zip(&plan.steps_done).all(|(job, &done)| job.len() == usize::from(done))
    }
    fn heap_size(&self, plan: &Plan) -> usize {
        if plan.job_free.spilled() {
            self.jobs.len() * (size_of::<u8>() + size_of::<u32>())
        } else {
            0
        }
    }
}

impl Objective for Shop {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Minimize
    }
    fn score(&self, plan: &Plan) -> u32 {
        plan.job_free.iter().copied().fold(0, u32::max)
    }
    fn bound(&self, plan: &Plan) -> Option<u32> {
        self.earliest_ends(plan).max()
    }
    /// The bound sees only the latest end, so most plans tie. This sees them all, the late ones most.
    fn guide(&self, plan: &Plan) -> f64 {
        let square = |x: f64| x * x;
        self.earliest_ends(plan).map(|end| square(square(end.into()))).sum()
    }
}

impl Dominance for Shop {
    type Group = PerJob<u8>;

    fn group(&self, plan: &Plan) -> PerJob<u8> {
        plan.steps_done.to_smallvec()
    }
    fn dominates(&self, a: &Plan, b: &Plan) -> bool {
        let no_later = |a: &[u32], b: &[u32]| a.iter().zip(b).all(|(a, b)| a <= b);
        no_later(&a.job_free, &b.job_free) && no_later(&a.machine_free, &b.machine_free)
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
    assert_eq!(shop.bound(&shop.start()), Some(4_000_000_000));
    let first = ransack::Search::new(&shop).first().value.unwrap();
    assert_eq!(shop.score(&first.state), 4_000_000_000);
}
