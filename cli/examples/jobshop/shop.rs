//! The job shop as a puzzle.

use ransack::{Dominance, Goal, Moves, Objective, Problem};
use smallvec::{SmallVec, ToSmallVec, smallvec};

pub const MOST_MACHINES: usize = 20;

/// A value for each job. The plans of a small shop stay off the heap, which is faster.
type PerJob<T> = SmallVec<[T; 20]>;

pub struct Step {
    pub machine: usize,
    pub duration: u32,
    /// The duration of this step and of the job's later ones.
    pub work_left: u32,
}

pub struct Shop {
    pub jobs: Vec<Vec<Step>>,
}

/// A schedule of the first steps of each job.
#[derive(Clone, Debug)]
pub struct Plan {
    pub steps_done: PerJob<u8>,
    pub job_free: PerJob<u32>,
    pub machine_free: [u32; MOST_MACHINES],
    pub machine_work_left: [u32; MOST_MACHINES],
}

impl Shop {
    pub fn new(steps: &[[u32; 2]], machines: usize) -> Shop {
        let step = |job: &[[u32; 2]], at: usize| Step {
            machine: job[at][0] as usize,
            duration: job[at][1],
            work_left: job[at..].iter().map(|step| step[1]).sum(),
        };
        let job = |job| (0..machines).map(|at| step(job, at)).collect();
        Shop { jobs: steps.chunks(machines).map(job).collect() }
    }

    /// Each job's next step, if it has one, and when that can begin or else when the job ended.
    pub fn next_steps(&self, plan: &Plan) -> impl Iterator<Item = (Option<&Step>, u32)> {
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
