//! The shortest schedule of a job shop. Try `best FILE --time-limit 5s`.
//!
//! The file has the numbers of jobs and of machines. Each job then has one step for each machine,
//! in the order in which they must be done: a machine, from 0, and a duration.

mod numbers;

use std::path::{Path, PathBuf};

use numbers::Numbers;
use ransack::{Dominance, Goal, Moves, Objective, Problem, SolutionOf};
use ransack_cli::{BuildError, Plugin, clap};

/// The most jobs, and the most machines.
const MOST: usize = 20;

#[derive(clap::Args)]
struct Instance {
    /// The numbers of jobs and machines, and each job's steps as a machine and a duration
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
#[derive(Clone, Copy, Debug, Default)]
struct Plan {
    steps_done: [u8; MOST],
    job_free: [u32; MOST],
    machine_free: [u32; MOST],
    machine_work_left: [u32; MOST],
}

impl Shop {
    fn read(path: &Path) -> Result<Shop, BuildError> {
        let mut file = Numbers::open(path)?;
        let jobs = file.next("the number of jobs", 1..=MOST as u32)?;
        let machines = file.next("the number of machines", 1..=MOST as u32)?;
        let mut steps = Vec::new();
        for _ in 0..jobs * machines {
            let machine = file.next("a machine", 0..=machines - 1)?;
            steps.push([machine, file.next("a duration", 0..=1_000_000)?]);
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

    /// The next step of `job`, if it has one, and when that can begin.
    fn next_step(&self, plan: &Plan, job: usize) -> Option<(&Step, u32)> {
        let step = self.jobs[job].get(usize::from(plan.steps_done[job]))?;
        Some((step, plan.job_free[job].max(plan.machine_free[step.machine])))
    }

    /// When each job and each machine would finish, if it never had to wait again.
    fn earliest_ends(&self, plan: &Plan) -> impl Iterator<Item = u32> {
        let jobs = (0..self.jobs.len()).map(|job| {
            let next = self.next_step(plan, job);
            next.map_or(plan.job_free[job], |(step, begin)| begin + step.work_left)
        });
        jobs.chain((0..MOST).map(|at| plan.machine_free[at] + plan.machine_work_left[at]))
    }

    /// A line for each job, with the time at which each of its steps begins.
    fn show(&self, schedule: &SolutionOf<Shop>) -> String {
        let (mut plan, mut lines) = (self.start(), vec![Vec::new(); self.jobs.len()]);
        for &job in &schedule.moves {
            lines[job].extend(self.next_step(&plan, job).map(|(_, begin)| begin.to_string()));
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
        let mut plan = Plan::default();
        for step in self.jobs.iter().flatten() {
            plan.machine_work_left[step.machine] += step.duration;
        }
        plan
    }
    /// Giffler and Thompson's rule: the step that can end first, and those that it could delay.
    fn moves(&self, plan: &Plan, out: &mut impl Moves<usize>) {
        let ready =
            || (0..self.jobs.len()).filter_map(|job| Some((job, self.next_step(plan, job)?)));
        let ends = ready().map(|(job, (step, begin))| (begin + step.duration, job, step.machine));
        let Some((end, first, machine)) = ends.min() else { return };
        for (job, (step, begin)) in ready() {
            if job == first || step.machine == machine && begin < end {
                out.push(job);
            }
        }
    }
    fn apply(&self, plan: &Plan, &job: &usize) -> Plan {
        let (step, begin) = self.next_step(plan, job).expect("a job with a move has a step");
        let mut plan = *plan;
        plan.steps_done[job] += 1;
        plan.job_free[job] = begin + step.duration;
        plan.machine_free[step.machine] = begin + step.duration;
        plan.machine_work_left[step.machine] -= step.duration;
        plan
    }
    fn is_solution(&self, plan: &Plan) -> bool {
        self.jobs.iter().zip(plan.steps_done).all(|(job, done)| job.len() == usize::from(done))
    }
}

impl Objective for Shop {
    type Score = u32;

    fn goal(&self) -> Goal {
        Goal::Minimize
    }
    fn score(&self, plan: &Plan) -> u32 {
        plan.job_free.into_iter().fold(0, u32::max)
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
    type Group = [u8; MOST];

    fn group(&self, plan: &Plan) -> [u8; MOST] {
        plan.steps_done
    }
    fn dominates(&self, a: &Plan, b: &Plan) -> bool {
        (0..MOST)
            .all(|at| a.job_free[at] <= b.job_free[at] && a.machine_free[at] <= b.machine_free[at])
    }
}

fn main() -> std::process::ExitCode {
    Plugin::new("jobshop", |instance: Instance| Shop::read(&instance.file))
        .about("The job shop: finish every job as early as can be")
        .input("file")
        .show(Shop::show)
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
