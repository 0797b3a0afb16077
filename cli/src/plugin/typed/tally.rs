//! The searches of `tally`, on each traversal.

use std::collections::BTreeMap;
use std::{fmt::Debug, path::Path};

use num_bigint::BigUint;
use ransack::mode::{EveryPath, Layout, Lockstep, Parallel};
use ransack::store::{self, Checkpoint, Identity, Jobs, Merged};
use ransack::{
    After, Check, Controls, Keyed, Masked, Outcome, Packed, Problem, Search, Tallied, Undoable,
};
use serde::{Serialize, de::DeserializeOwned};

use super::{Instance, OFFERED, Puzzle, text};
use crate::plugin::puzzle::{AnyTally, Counting, Rows};

/// What `tally` needs of a puzzle.
pub trait Tallying: Puzzle + Tallied<Bucket: Debug + Send + Serialize + DeserializeOwned> {}

impl<P: Puzzle + Tallied<Bucket: Debug + Send + Serialize + DeserializeOwned>> Tallying for P {}

type Tallies = Result<Outcome<Rows>, store::Error>;
type Start<'c, 'p, P> = Search<'c, After<&'p P>>;

type BucketCheck<P> = for<'a> fn(&Options<P>, Check<'a, P>) -> Check<'a, P>;

pub struct Options<P: Problem> {
    pub searches: Option<for<'s> fn(&'s Instance<'_, P>) -> &'s dyn AnyTally>,
    pub check: Option<BucketCheck<P>>,
    pub tree: Option<Box<dyn Way<P>>>,
    pub layers: Option<Box<dyn Way<P>>>,
    pub distinct: Option<Box<dyn Way<P>>>,
}

impl<P: Problem> Options<P> {
    pub const NONE: Self =
        Options { searches: None, check: None, tree: None, layers: None, distinct: None };
}

/// Layers merge states of equal key, which must then have equal buckets.
pub fn check_buckets<'a, P: Tallying>(options: &Options<P>, check: Check<'a, P>) -> Check<'a, P> {
    options.layers.iter().fold(check, |check, way| way.check(check))
}

/// A way to tally. A plug-in may name its traversal before or after `tally`, so it stores one of
/// these for any puzzle; the method is compiled only for a puzzle that has buckets.
pub trait Way<P: Problem>: Sync {
    fn tally(&self, search: Start<'_, '_, P>, file: Option<&Checkpoint>) -> Tallies
    where
        P: Tallying;

    /// Adds to `check` what this way relies on.
    fn check<'a>(&self, check: Check<'a, P>) -> Check<'a, P>
    where
        P: Tallying,
    {
        check
    }
}

pub struct ByCopies;
pub struct InPlace;
pub struct InLockstep;
pub struct InLanes<const N: usize>;
pub struct ByLayers;
pub struct EachOnce;

macro_rules! ways {
    ($($way:ty $([$size:ident])?: $bound:path => |$search:ident, $file:pat_param| $tally:expr;)*) => {$(
        impl<P: $bound $(, const $size: usize)?> Way<P> for $way {
            fn tally(&self, $search: Start<'_, '_, P>, $file: Option<&Checkpoint>) -> Tallies
            where
                P: Tallying,
            {
                $tally
            }
        }
    )*};
}

ways! {
    ByCopies: Problem => |search, file| in_order(search.parallel(), file);
    InPlace: Undoable => |search, file| in_order(search.parallel().in_place(), file);
    InLockstep: Masked => |search, file| in_any_order(search.parallel().lockstep(), file);
    InLanes<N> [N]: Packed<N> => |search, file| in_any_order(search.parallel().lanes(), file);
    EachOnce: Keyed => |search, _| Ok(search.distinct().tally().count().map(rows));
}

impl<P: Keyed> Way<P> for ByLayers {
    fn tally(&self, search: Start<'_, '_, P>, _: Option<&Checkpoint>) -> Tallies
    where
        P: Tallying,
    {
        Ok(search.parallel().tally().count_by_layers().map(rows))
    }

    fn check<'a>(&self, check: Check<'a, P>) -> Check<'a, P>
    where
        P: Tallying,
    {
        check.buckets()
    }
}

fn in_order<P: Tallying>(
    search: Search<'_, P, Parallel, impl EveryPath<P>>,
    file: Option<&Checkpoint>,
) -> Tallies {
    Ok(match file {
        Some(file) => search.tally().count_resumable(file)?.map(rows),
        None => search.tally().count().map(rows),
    })
}

fn in_any_order<P: Tallying + Masked, L: Layout<P, Stack: Send>>(
    search: Search<'_, P, Parallel, Lockstep<L>>,
    file: Option<&Checkpoint>,
) -> Tallies {
    Ok(match file {
        Some(file) => search.tally().count_resumable(file)?.map(rows),
        None => search.tally().count().map(rows),
    })
}

fn rows<B: Debug>(counts: BTreeMap<B, BigUint>) -> Rows {
    counts.into_iter().map(|(bucket, count)| (text(&bucket), count)).collect()
}

impl<P: Tallying> AnyTally for Instance<'_, P> {
    fn tally(&self, how: Counting<'_>, controls: Controls<'_>) -> Tallies {
        let (way, file) = match how {
            Counting::Tree(file) => (&self.hooks.tally.tree, file),
            Counting::Layers => (&self.hooks.tally.layers, None),
            Counting::Distinct(_) => (&self.hooks.tally.distinct, None),
        };
        way.as_ref()
            .expect(OFFERED)
            .tally(Search::new(self.puzzle.clone()).controls(controls), file)
    }

    fn split(&self, dir: &Path, identity: Identity, count: usize) -> Result<Jobs, store::Error> {
        self.search(Controls::new()).tally().split(dir, identity, count)
    }

    fn merge(&self, jobs: &Jobs) -> Result<(Rows, Merged), store::Error> {
        let (counts, merged) = self.search(Controls::new()).tally().merge(jobs)?;
        Ok((rows(counts), merged))
    }
}
