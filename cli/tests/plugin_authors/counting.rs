//! Plug-ins that count by layers.

use std::path::Path;
use std::process::ExitCode;

use ransack::from_fn;
use ransack_cli::{CountMethod, Plugin};

use crate::{ask, change, run};

pub fn layered() -> ExitCode {
    change().layers(CountMethod::Layers).main()
}

pub fn ring() -> ExitCode {
    let clock = |()| Ok(from_fn(0, |_: &u8| [1, 5], |hour, by| (hour + by) % 12, |&it| it == 0));
    Plugin::new("ring", clock).layers(CountMethod::Tree).main()
}

pub fn layers_count_beyond_any_integer_type(dir: &Path) {
    let fibonacci_201 = "453973694165307953197296969697410619233826";
    assert_eq!(ask(dir, "layered count 200 --coins 1,2", 0)["count"], fibonacci_201);
    assert_eq!(run(dir, "layered count 12", 0), run(dir, "layered count 12 --method tree", 0));
    assert!(run(dir, "layered count 200 --memory-limit 1", 3).contains("memory limit"));
    run(dir, "change count 12 --method layers", 2);
}

pub fn layers_refuse_files_and_distinct(dir: &Path) {
    for flags in ["--checkpoint f", "--split 2 --dir jobs"] {
        assert!(run(dir, &format!("layered count 6 {flags}"), 2).contains("--method tree"));
        run(dir, &format!("layered count 6 --method tree {flags}"), 0);
    }
    assert_eq!(run(dir, "layered count 6 --distinct", 0), "1\n");
    assert!(run(dir, "layered count 6 --distinct --method layers", 2).contains("--distinct"));
}

pub fn a_cycle_ends_layers_with_advice(dir: &Path) {
    assert!(run(dir, "ring count --method layers", 3).contains("--depth-limit"));
    let within = |method| ask(dir, &format!("ring count --depth-limit 12 --method {method}"), 3);
    assert_eq!(within("layers")["count"], within("tree")["count"]);
}
