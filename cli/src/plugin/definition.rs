//! What a plug-in has said about its puzzle.

use itertools::Itertools;
use ransack::{After, Check, Controls, Problem, SolutionOf};
use serde_json::Value;

use super::scores::BestOptions;
use super::searches::{self, Counter, KeyedSearches, Puzzle, Solvers};
#[cfg(feature = "view")]
use super::viewable::Viewable;

type Render<P, T, Out = String> = Box<dyn Fn(&P, &T) -> Out + Sync>;
type Picture<P> = Box<dyn Fn(&P, &<P as Problem>::State, &[<P as Problem>::Move]) -> String + Sync>;
type Fingerprint<P> = Box<dyn Fn(&P) -> Vec<u8> + Sync>;
type MoreChecks<P> = Box<dyn for<'a> Fn(Check<'a, P>) -> Check<'a, P> + Sync>;

pub struct Definition<P: Problem> {
    pub name: String,
    pub about: String,
    pub version: Option<String>,
    pub revision: u32,
    /// The ids of the arguments that name input files.
    pub inputs: Vec<String>,
    pub fingerprint: Option<Fingerprint<P>>,
    pub best: BestOptions<After<P>>,
    pub show: Render<P, SolutionOf<P>>,
    pub draw: Option<Render<P, SolutionOf<P>>>,
    pub json: Option<Render<P, SolutionOf<P>, serde_json::Result<Value>>>,
    pub state_label: Render<P, P::State>,
    pub move_label: Render<P, P::Move>,
    pub picture: Option<Picture<P>>,
    #[cfg(feature = "view")]
    pub viewable: Viewable<P>,
    pub checks: Vec<MoreChecks<P>>,
    pub solve: Solvers<After<P>>,
    pub count: Counter<After<P>>,
    pub keyed: Option<KeyedSearches<After<P>>>,
    /// Never, for a puzzle without keys.
    pub shows_a_cycle: fn(&After<P>, Controls<'_>) -> bool,
}

impl<P: Puzzle> Definition<P> {
    pub fn new(name: String) -> Self {
        Definition {
            name,
            about: String::new(),
            version: None,
            revision: 1,
            inputs: Vec::new(),
            fingerprint: None,
            best: BestOptions::NONE,
            show: Box::new(|_, found| found.moves.iter().map(|mv| format!("{mv:?}")).join(" ")),
            draw: None,
            json: None,
            state_label: Box::new(|_, state| format!("{state:?}")),
            move_label: Box::new(|_, mv| format!("{mv:?}")),
            picture: None,
            #[cfg(feature = "view")]
            viewable: Viewable::new(),
            checks: Vec::new(),
            solve: Solvers::by_copies(),
            count: searches::count_recursively,
            keyed: None,
            shows_a_cycle: |_, _| false,
        }
    }
}
