//! The tour with time windows that has the least travel time. Try `best FILE`.
//!
//! Place 0 is the depot. Arriving early means waiting, which costs nothing.

mod numbers;

use std::{fmt, iter, path::PathBuf, str::FromStr};

use numbers::Numbers;
use ransack::{Dominance, Goal, Moves, Objective, Problem, bits};
use ransack_cli::{BuildError, Plugin, clap};

const LAYOUT: &str = "The number of places, the matrix of their travel times, and then when each \
                      place opens and closes";
const A_TIME: &str = "a number from 0 to 10000000 with up to 9 decimals";

/// A bit for each of up to 256 places.
type Places = [u64; 4];

/// Billionths, so that sums are exact: with floats, 0.1 + 0.2 would miss a window that ends at 0.3.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Time(u64);

const BILLION: u64 = 1_000_000_000;
/// Small enough that no tour's sums overflow.
const LONGEST_TIME: Time = Time(10_000_000 * BILLION);

impl FromStr for Time {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Time, Self::Err> {
        let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
        let decimals = decimals.trim_end_matches('0');
        let is_valid = decimals.len() <= 9 && text.contains(|c: char| c.is_ascii_digit());
        let billionths = format!("{whole}{decimals:0<9}").parse().ok().filter(|_| is_valid);
        billionths.map(Time).ok_or("expected a number with up to 9 decimals")
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = format!("{}.{:09}", self.0 / BILLION, self.0 % BILLION);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[derive(clap::Args)]
struct Instance {
    #[arg(help = LAYOUT)]
    file: PathBuf,
}

/// Times are in billionths, as in `Time`.
struct Tsptw {
    travel: Vec<Vec<u64>>,
    /// Travel times by the quickest detour, which tell when a window can no longer be met.
    quickest: Vec<Vec<u64>>,
    opens: Vec<u64>,
    closes: Vec<u64>,
    least_into: Vec<u64>,
    least_out_of: Vec<u64>,
}

#[derive(Clone, Copy, Debug)]
struct Tour {
    unvisited: Places,
    at: u8,
    time: u64,
    cost: u64,
    /// The cheapest legs into, and out of, the places that still need one.
    into: u64,
    out_of: u64,
}

impl Tsptw {
    fn read(mut file: Numbers) -> Result<Tsptw, BuildError> {
        let places = file.next("the number of places", 1..=256)? as usize;
        let time = |word: &str| word.parse::<Time>().ok().filter(|time| *time <= LONGEST_TIME);
        let mut row = |what, length| -> Result<Vec<u64>, String> {
            (0..length).map(|_| Ok(file.parse(format_args!("{what}, {A_TIME}"), time)?.0)).collect()
        };
        let travel = (0..places).map(|_| row("a travel time", places)).collect::<Result<_, _>>()?;
        let windows = row("an end of a window", 2 * places)?;
        file.end()?;
        Ok(Tsptw::new(travel, &windows))
    }

    fn new(travel: Vec<Vec<u64>>, windows: &[u64]) -> Tsptw {
        let (places, mut quickest) = (0..travel.len(), travel.clone());
        for via in 1..travel.len() {
            for (from, to) in
                places.clone().flat_map(|from| places.clone().map(move |to| (from, to)))
            {
                quickest[from][to] =
                    quickest[from][to].min(quickest[from][via] + quickest[via][to]);
            }
        }
        let least = |leg: &dyn Fn(usize, usize) -> u64| {
            let of = |a| places.clone().filter(|&b| b != a).map(|b| leg(a, b)).min().unwrap_or(0);
            places.clone().map(of).collect()
        };
        let (least_into, least_out_of) = (least(&|a, b| travel[b][a]), least(&|a, b| travel[a][b]));
        let (opens, closes) = windows.chunks(2).map(|window| (window[0], window[1])).unzip();
        Tsptw { travel, quickest, opens, closes, least_into, least_out_of }
    }

    #[inline(always)]
    fn leg(&self, tour: &Tour, next: usize) -> u64 {
        self.travel[usize::from(tour.at)][next]
    }
}

/// Not a `flat_map`, which the compiler inlines in some builds and not in others.
#[inline(always)]
fn members(places: &Places) -> impl Iterator<Item = usize> {
    let (mut at, mut word) = (0, bits(places[0]));
    iter::from_fn(move || {
        loop {
            if let Some(bit) = word.next() {
                return Some(64 * at + bit as usize);
            }
            at += 1;
            word = bits(*places.get(at)?);
        }
    })
}

#[inline(always)]
fn toggled(mut places: Places, place: usize) -> Places {
    places[place / 64] ^= 1 << (place % 64);
    places
}

impl Problem for Tsptw {
    type State = Tour;
    type Move = usize;

    fn start(&self) -> Tour {
        let unvisited = (1..self.travel.len()).fold([0; 4], toggled);
        let (into, out_of) = (self.least_into.iter().sum(), self.least_out_of.iter().sum());
        Tour { unvisited, at: 0, time: 0, cost: 0, into, out_of }
    }
    #[inline(always)]
    fn moves(&self, tour: &Tour, out: &mut impl Moves<usize>) {
        let unvisited = || members(&tour.unvisited);
        // Most moves fail on the place that closes first, so that one is tried before the others.
        let Some(urgent) = unvisited().min_by_key(|&place| self.closes[place]) else { return };
        for next in unvisited() {
            let time = (tour.time + self.leg(tour, next)).max(self.opens[next]);
            let quickest = &self.quickest[next];
            let in_reach = |later| later == next || time + quickest[later] <= self.closes[later];
            if in_reach(urgent) && time <= self.closes[next] && unvisited().all(in_reach) {
                out.push(next);
            }
        }
    }
    #[inline(always)]
    fn apply(&self, tour: &Tour, &next: &usize) -> Tour {
        Tour {
            unvisited: toggled(tour.unvisited, next),
            at: next as u8,
            time: (tour.time + self.leg(tour, next)).max(self.opens[next]),
            cost: tour.cost + self.leg(tour, next),
            into: tour.into - self.least_into[next],
            out_of: tour.out_of - self.least_out_of[usize::from(tour.at)],
        }
    }
    fn is_solution(&self, tour: &Tour) -> bool {
        tour.unvisited == [0; 4] && tour.time + self.leg(tour, 0) <= self.closes[0]
    }
}

impl Objective for Tsptw {
    type Score = Time;

    fn goal(&self) -> Goal {
        Goal::Minimize
    }
    fn score(&self, tour: &Tour) -> Time {
        Time(tour.cost + self.leg(tour, 0))
    }
    fn bound(&self, tour: &Tour) -> Option<Time> {
        Some(Time(tour.cost + tour.into.max(tour.out_of)))
    }
}

impl Dominance for Tsptw {
    /// A tuple of numbers is quicker to hash than an array.
    type Group = ((u64, u64, u64, u64), u8);

    fn group(&self, tour: &Tour) -> Self::Group {
        (tour.unvisited.into(), tour.at)
    }
    fn dominates(&self, a: &Tour, b: &Tour) -> bool {
        a.time <= b.time && a.cost <= b.cost
    }
}

fn state_label(_: &Tsptw, tour: &Tour) -> String {
    let (time, cost, left) = (Time(tour.time), Time(tour.cost), members(&tour.unvisited).count());
    format!("at place {} at time {time:?}, travelled {cost:?}, {left} to visit", tour.at)
}

fn move_label(tours: &Tsptw, tour: &Tour, &next: &usize) -> String {
    let [leg, opens, closes] =
        [tours.leg(tour, next), tours.opens[next], tours.closes[next]].map(Time);
    format!("→{next} ({leg:?} away, open {opens:?}–{closes:?})")
}

fn main() -> std::process::ExitCode {
    Plugin::new("tsptw", |it: Instance| Tsptw::read(Numbers::open(&it.file, LAYOUT)?))
        .about("Tours with time windows: visit every place while it is open")
        .input("file")
        .labels(state_label, |_, next| format!("→{next}"))
        .move_labels(move_label)
        .dominance()
        .beat()
        .main()
}

#[test]
fn a_window_forces_the_longer_way_round() {
    let best = |closes| {
        let travel = vec![vec![0, 1, 4], vec![4, 0, 1], vec![1, 4, 0]];
        let tours = Tsptw::new(travel, &[0, 99, 5, 99, 0, closes]);
        ransack::Check::new(&tours).bound().dominance().run().assert_ok();
        let best = ransack::Search::new(&tours).beam().dominance().best().complete().unwrap();
        best.solution.map(|tour| (tour.score.0, tour.moves))
    };
    assert_eq!([best(6), best(5), best(3)], [Some((3, vec![1, 2])), Some((12, vec![2, 1])), None]);
}

#[test]
fn decimals_are_exact_and_there_may_be_256_places() {
    let best = |text: &str| {
        let tours = Tsptw::read(Numbers::new("f".into(), text, LAYOUT)).ok()?;
        Some(format!("{:?}", ransack::Search::new(&tours).best().value?.score))
    };
    assert_eq!(best("2  0 0.1  .20 0.  0 0.3  0 1").unwrap(), "0.3");
    for time in ["0.0000000001", "10000000.1", ".", "1,5", "-1"] {
        assert_eq!(best(&format!("2  0 1  1 0  0 9  {time} 9")), None, "{time}");
    }
    let windows = String::from_iter((1..256).map(|place| format!(" {place}0 {place}0")));
    assert_eq!(best(&format!("256 {} 0 2560 {windows}", "10 ".repeat(256 * 256))).unwrap(), "2560");
}
