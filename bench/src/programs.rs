//! The races of whole programs. A rival is `./NAME`, and Ransack's programs are on the path.

use std::path::Path;

use crate::race::Races;
use crate::{boards, shell::Shell};

const TOURS: [&str; 3] = ["n40w120.002", "n60w100.002", "n100w60.001"];
const MAZE: &str = "maze512-32-9.map";

pub fn boggle(races: &Races, shell: &Shell, seed: u64) {
    shell.compile("boggle");
    let batches = [
        ("boggle-rolled", boards::rolled(shell, seed, 100_000)),
        ("boggle-dense4", boards::near("perslatgsineters", seed, 35_000)),
        ("boggle-dense5", boards::near("ligdrmanesietildsracsepes", seed, 10_000)),
    ];
    for (name, boards) in batches {
        shell.write(name, boards.iter());
        let ours = format!("ransack boggle score --threads 1 --dict words --file {name}");
        let theirs = format!("./boggle words lines {name}");
        races.run(name, || total(&shell.run(&ours)), || total(&shell.run(&theirs)));
    }

    shell.write("huge", boards::random_rows(1000, seed).iter());
    let ours = || {
        first_score(&shell.run("ransack boggle solve --json --threads 2 --dict words --file huge"))
    };
    races.run("boggle-huge", ours, || total(&shell.run("./boggle words grid huge")));

    // Ours is the built-in list, which `--words` does not change, so the scores may differ.
    shell.write("one", ["perslatgsineters"].into_iter());
    let ours = || shell.run("ransack boggle solve pers/latg/sine/ters").contains("plaster");
    races.run("boggle-start", ours, || total(&shell.run("./boggle words lines one")) > 0);

    let score = "ransack boggle score --threads 1 --file boggle-rolled > scores";
    let total_of = |command: String| total(&shell.run(&format!("{command} && cat scores")));
    let on_a_terminal =
        || total_of(format!("script -qec '{score}' /dev/null < /dev/null > /dev/null"));
    races.run("terminal", on_a_terminal, || total_of(score.into()));
}

pub fn queens_and_hanoi(races: &Races, shell: &Shell) {
    shell.compile("queens");
    shell.compile("hanoi_bfs");
    let race = |name, ours: &str, theirs: &str| {
        races.run(name, || total(&shell.run(ours)), || total(&shell.run(theirs)));
    };
    let count = |size, threads| format!("ransack queens count {size} --threads {threads}");
    race("queens", &count(15, 1), "./queens 15");
    race(
        "queens-saved",
        &format!("rm -f saved && {} --checkpoint saved", count(15, 1)),
        "./queens 15",
    );
    race("threads", &count(16, 2), &count(16, 1));

    let bytes = "1 -> 3\n".len() * ((1 << 27) - 1);
    let zeros =
        format!("dd if=/dev/zero bs=128K count={bytes} iflag=count_bytes status=none | wc -c");
    race("hanoi-print", "ransack hanoi solve 27 | wc -c", &zeros);
    race("hanoi-explore", "ransack hanoi explore 13 --pegs 4 --threads 2", "./hanoi_bfs 13");
}

pub fn counts_and_tallies(races: &Races, shell: &Shell) {
    shell.compile("grid_paths");
    let race =
        |name, ours: &str, theirs: &str| races.run(name, || shell.run(ours), || shell.run(theirs));
    let paths = |size, threads| format!("gridpaths count {size} --threads {threads}");
    race("grid-paths", &paths(13, 1), "./grid_paths 13");
    race("grid-paths-threads", &paths(14, 2), &paths(14, 1));
    let tally = "hamilton tally 7 --threads 1";
    race("tally-saved", &format!("rm -f saved && {tally} --checkpoint saved"), tally);
}

pub fn published_instances(races: &Races, shell: &Shell, data: Option<&Path>) {
    let names = ["tsptw", "tsptw-threads", "grid"];
    let wanted = Vec::from_iter(names.into_iter().filter(|name| races.wants(name)));
    let Some(data) = data.filter(|_| !wanted.is_empty()) else {
        return wanted.iter().for_each(|name| println!("{name:<20} needs --data"));
    };
    shell.build("tsptw");
    TOURS.iter().for_each(|tour| shell.copy(&data.join(format!("tsptw/{tour}.txt")), tour));
    let ours = |tour, threads| {
        first_score(&shell.run(&format!("tsptw best {tour} --threads {threads} --json")))
    };
    let theirs = |tour| total(&shell.run(&format!("./tsptw {tour}")));
    races.run("tsptw", || TOURS.map(|tour| ours(tour, 1)), || TOURS.map(theirs));
    races.run("tsptw-threads", || ours(TOURS[2], 2), || ours(TOURS[2], 1));

    shell.build("grid");
    shell.copy(&data.join(format!("grid/{MAZE}")), "map");
    shell.copy(&data.join(format!("grid/{MAZE}.scen")), "scenarios");
    let length = |program| {
        let lengths = shell.run(&format!("{program} map scenarios"));
        let sum: f64 = lengths.lines().map(|line| line.parse::<f64>().expect("a length")).sum();
        (sum / 10.0).round()
    };
    races.run("grid", || length("grid"), || length("./grid"));
}

/// The sum of the numbers that end the lines.
fn total(output: &str) -> u64 {
    let number = |line: &str| line.split_whitespace().last()?.parse::<u64>().ok();
    output.lines().map(|line| number(line).expect("each line ends in a number")).sum()
}

/// The first `score` of a JSON document. Parsing all of a large one would add to its time.
fn first_score(json: &str) -> u64 {
    let (_, rest) = json.split_once(r#""score":"#).expect("it has a score");
    let digits = rest.trim_start_matches('"').chars().take_while(char::is_ascii_digit);
    String::from_iter(digits).parse().expect("a whole number")
}
