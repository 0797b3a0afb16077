//! A switch with an environment variable, in files of the first release and of today.

use std::path::Path;

use crate::{ask, fixtures, run};

const OPEN: &str = "TOUR_CLOSED=false tour";
const CLOSED: &str = "TOUR_CLOSED=true tour";

pub fn version_1_checkpoints_resume_whatever_the_variable_said(_: &Path) {
    let dir = fixtures::copy_of("v1-tour");
    for (tour, other, file, total) in
        [(OPEN, CLOSED, "open.json", "5040"), (CLOSED, OPEN, "closed.json", "720")]
    {
        let count = |tour, more| format!("{tour} count 7 --checkpoint {file}{more}");
        assert_eq!(ask(dir.path(), &count(tour, " --node-limit 0"), 3)["nodes"], 5000);
        // That save has settled which way the switch is.
        assert!(run(dir.path(), &count(other, ""), 2).contains("--closed"));
        assert_eq!(run(dir.path(), &count(tour, ""), 0), format!("{total}\n"));
    }
}

pub fn a_new_checkpoint_is_refused_with_the_switch_the_other_way(dir: &Path) {
    run(dir, "tour count 7 --closed --checkpoint closed --node-limit 99", 3);
    run(dir, &format!("{OPEN} count 7 --checkpoint closed"), 2);
    assert_eq!(run(dir, &format!("{CLOSED} count 7 --checkpoint closed"), 0), "720\n");

    run(dir, &format!("{OPEN} count 7 --checkpoint open --node-limit 99"), 3);
    run(dir, &format!("{CLOSED} count 7 --checkpoint open"), 2);
    assert_eq!(run(dir, "tour count 7 --checkpoint open", 0), "5040\n");
}

pub fn version_1_jobs_open_and_run_as_recorded_with_a_warning(_: &Path) {
    let dir = fixtures::copy_of("v1-tour-jobs");
    run(dir.path(), &format!("{OPEN} count 7 --split 2 --dir ."), 0);
    assert!(run(dir.path(), &format!("{OPEN} work . 0"), 0).contains("run with --closed"));
    assert!(!run(dir.path(), "tour work . 1", 0).contains("warning"));
    // The first release gave this too.
    assert_eq!(run(dir.path(), "tour merge .", 0), "720\n");
}

pub fn new_jobs_run_as_they_were_split(dir: &Path) {
    for (tour, other, total) in [(OPEN, CLOSED, "5040"), (CLOSED, OPEN, "720")] {
        run(dir, &format!("{tour} count 7 --split 1 --dir {total}"), 0);
        run(dir, &format!("{other} count 7 --split 1 --dir {total}"), 2);
        assert!(!run(dir, &format!("{OPEN} work {total} 0"), 0).contains("warning"));
        assert_eq!(run(dir, &format!("tour merge {total}"), 0), format!("{total}\n"));
    }
    assert!(run(dir, &format!("{CLOSED} work 5040 0"), 0).contains("--closed has changed"));
}
