//! A* by rank: `grid MAP SCENARIOS` prints the length of each route, or `none`, one a line.
//!
//! The files are those of the Moving AI benchmarks. A route goes in eight directions, and cuts no
//! corner. It may cross water and leave it, but not enter it from land.

mod files;
mod map;
#[path = "../text/mod.rs"]
mod text;

use std::io::{self, Write};
use std::{env, error::Error, fs::File, path::PathBuf, process::ExitCode};

use map::{Route, STRAIGHT};
use ransack::{Search, Stop};

fn length(route: Route<'_>) -> Result<Option<f64>, Stop> {
    if !route.map.open[route.from as usize] || !route.map.open[route.to as usize] {
        return Ok(None);
    }
    let cheapest = Search::new(route).a_star_ranked().complete()?;
    Ok(cheapest.map(|found| f64::from(found.score) / f64::from(STRAIGHT)))
}

fn read<T>(
    path: PathBuf,
    parse: impl FnOnce(&str) -> Result<T, files::Fault>,
) -> Result<T, String> {
    let lines =
        File::open(&path).and_then(|file| text::lines(file).collect::<io::Result<Vec<_>>>());
    parse(&lines.map_err(|error| format!("{}: {error}", path.display()))?.join("\n"))
        .map_err(|(line, fault)| format!("{}, line {line}: {fault}", path.display()))
}

fn run() -> Result<(), Box<dyn Error>> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [map, scenarios] = paths.try_into().map_err(|_| "usage: grid MAP SCENARIOS")?;
    let map = read(map, files::map)?;
    for route in read(scenarios, |text| files::routes(text, &map))? {
        match length(route).map_err(|stop| format!("the search {stop}"))? {
            Some(length) => writeln!(io::stdout(), "{length:.3}")?,
            None => writeln!(io::stdout(), "none")?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    if error.downcast_ref().is_some_and(|it: &io::Error| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    eprintln!("{error}");
    ExitCode::from(2)
}
