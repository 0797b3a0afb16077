//! A plan in words, and as a Gantt chart, for `view`.

use ransack::{Objective, Problem, moves_of};

use crate::shop::{Plan, Shop, Step};

const ROW: usize = 22;
/// The width of the time axis.
const AXIS: f64 = 320.0;

/// The next step of `job`, and when it can begin.
fn next_step<'a>(shop: &'a Shop, plan: &Plan, job: usize) -> (&'a Step, u32) {
    let step = &shop.jobs[job][usize::from(plan.steps_done[job])];
    (step, plan.job_free[job].max(plan.machine_free[step.machine]))
}

pub fn state_label(shop: &Shop, plan: &Plan) -> String {
    let done: usize = plan.steps_done.iter().copied().map(usize::from).sum();
    let steps = shop.jobs.iter().flatten().count();
    format!("{done} of {steps} steps, until time {}", shop.score(plan))
}

pub fn move_label(shop: &Shop, plan: &Plan, &job: &usize) -> String {
    let (Step { machine, duration, .. }, begin) = next_step(shop, plan, job);
    format!("job {job} on machine {machine}, {begin}–{}", begin + duration)
}

/// A row for each machine, with a bar for each step so far. The axis ends at the plan's bound.
pub fn picture(shop: &Shop, last: &Plan, jobs: &[usize]) -> String {
    let (machines, end) = (shop.jobs[0].len(), shop.bound(last).unwrap_or(0));
    let (bottom, scale) = (machines * ROW, AXIS / f64::from(end.max(1)));
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-36 -6 {} {}' font-family='sans-serif' \
         font-size='12'>",
        AXIS + 42.0,
        bottom + 26
    );
    for (machine, y) in (0..bottom).step_by(ROW).enumerate() {
        svg += &format!("<text x='-5' y='{}' text-anchor='end'>M{machine}</text>", y + 14);
        svg += &format!("<rect y='{y}' width='{AXIS}' height='20' fill='#f1f2f4'/>");
    }
    let bar = |plan: &Plan, job: usize, paint: &str| {
        let (step, begin) = next_step(shop, plan, job);
        let (x, width) = (f64::from(begin) * scale, f64::from(step.duration) * scale);
        let (y, number) = (step.machine * ROW, job.to_string());
        let rect = format!("<rect x='{x:.1}' y='{y}' width='{width:.1}' height='20' {paint}/>");
        let text = format!("<text x='{:.1}' y='{}'>{number}</text>", x + width / 2.0, y + 14);
        (rect, if width >= 8.0 * number.len() as f64 { text } else { String::new() })
    };
    svg += "<g text-anchor='middle'>";
    let mut plan = shop.start();
    for &job in jobs {
        let paint = format!("fill='hsl({},65%,72%)' stroke='#fff' stroke-width='.5'", job * 137);
        let (rect, number) = bar(&plan, job, &paint);
        svg += &(rect + &number);
        plan = shop.apply(&plan, &job);
    }
    // The steps that may come next overlap, so they are only outlines.
    for job in moves_of(shop, last) {
        svg += &bar(last, job, "fill='none' stroke='#2457c5' stroke-dasharray='3'").0;
    }
    let y = bottom + 13;
    svg + &format!(
        "</g><text y='{y}'>0</text><text x='{AXIS}' y='{y}' text-anchor='end'>time {end}</text></svg>"
    )
}
