//! Random problems, and the plainest ways to solve them.

use std::ops::RangeInclusive;

use fastrand::Rng;
use ransack_puzzles::cover::{Builder, ExactCover};

/// The items are numbered, the primary ones first. An entry is an item and perhaps its colour.
#[derive(Debug)]
pub struct Model {
    bounds: Vec<(u32, u32)>,
    secondary: usize,
    options: Vec<Vec<(usize, Option<u8>)>>,
}

struct Chosen {
    uses: Vec<u32>,
    colours: Vec<Option<u8>>,
}

pub struct Shape {
    pub primary: RangeInclusive<usize>,
    pub secondary: RangeInclusive<usize>,
    pub options: RangeInclusive<usize>,
    /// How many primary items are drawn for an option.
    pub length: RangeInclusive<usize>,
    pub has_bounds: bool,
}

impl Model {
    pub fn random(shape: &Shape, random: &mut Rng) -> Model {
        let kinds = [(1, 1), (1, 1), (1, 1), (1, 1), (0, 1), (1, 2), (2, 2), (0, 3), (3, 9)];
        let kinds = &kinds[..if shape.has_bounds { kinds.len() } else { 1 }];
        let primary = random.usize(shape.primary.clone());
        let secondary = random.usize(shape.secondary.clone());
        let bounds = (0..primary).map(|_| *random.choice(kinds).unwrap()).collect();
        let count = random.usize(shape.options.clone());
        let option = |_| {
            let mut entries = Vec::new();
            for _ in 0..random.usize(shape.length.clone()) {
                entries.push((random.usize(..primary), None));
            }
            for _ in 0..random.usize(..=secondary.min(2)) {
                let colour = Some(random.u8(..3)).filter(|&colour| colour > 0);
                entries.push((primary + random.usize(..secondary), colour));
            }
            entries.sort_unstable();
            entries.dedup_by_key(|entry| entry.0);
            random.shuffle(&mut entries);
            entries
        };
        Model { bounds, secondary, options: (0..count).map(option).collect() }
    }

    pub fn build(&self) -> ExactCover<usize, ()> {
        let mut builder = Builder::with_colours();
        // The secondary items come first, so that the builder has to renumber them all.
        for item in self.bounds.len()..self.bounds.len() + self.secondary {
            builder.secondary(item).unwrap();
        }
        for (item, &(least, most)) in self.bounds.iter().enumerate() {
            builder.bounded(item, least..=most).unwrap();
        }
        for entries in &self.options {
            let plain = entries.iter().filter(|entry| entry.1.is_none()).map(|entry| entry.0);
            let coloured = entries.iter().filter_map(|&(item, colour)| Some((item, colour?)));
            builder.coloured_option((), plain, coloured).unwrap();
        }
        builder.build()
    }

    /// Whether `option` goes together with the chosen ones.
    fn fits(&self, chosen: &Chosen, option: usize) -> bool {
        let fits = |&(item, colour): &(usize, Option<u8>)| match self.bounds.get(item) {
            Some(&(_, most)) => chosen.uses[item] < most,
            None => chosen.uses[item] == 0 || (colour.is_some() && colour == chosen.colours[item]),
        };
        let entries = &self.options[option];
        entries.iter().all(fits) && entries.iter().any(|entry| entry.0 < self.bounds.len())
    }

    /// How often each item is in `options`, and in which colour, if they go together.
    fn choose(&self, options: impl IntoIterator<Item = usize>) -> Option<Chosen> {
        let items = self.bounds.len() + self.secondary;
        let mut chosen = Chosen { uses: vec![0; items], colours: vec![None; items] };
        for option in options {
            self.fits(&chosen, option).then_some(())?;
            for &(item, colour) in &self.options[option] {
                chosen.uses[item] += 1;
                chosen.colours[item] = colour;
            }
        }
        Some(chosen)
    }

    /// Tries every set of options.
    pub fn solutions(&self) -> Vec<Vec<usize>> {
        let sets = (0..1_u32 << self.options.len())
            .map(|set| Vec::from_iter(ransack::bits(set).map(|option| option as usize)));
        let is_enough = |it: Chosen| self.bounds.iter().zip(it.uses).all(|(it, uses)| uses >= it.0);
        let is_solution = |set: &Vec<usize>| self.choose(set.clone()).is_some_and(is_enough);
        let mut solutions = Vec::from_iter(sets.filter(is_solution));
        solutions.sort();
        solutions
    }

    /// The next item and the moves after `path`, by the rule of the documentation. Each step
    /// of the path is the item that was next then, and the option chosen.
    pub fn branch(&self, path: &[(Option<usize>, usize)]) -> (Option<usize>, Vec<usize>) {
        let has = |option: usize, item: Option<usize>| {
            item.is_none_or(|item| self.options[option].iter().any(|entry| entry.0 == item))
        };
        let chosen = self.choose(path.iter().map(|step| step.1)).unwrap();
        let is_live = |&option: &usize| {
            self.fits(&chosen, option)
                && !path.iter().any(|&(item, later)| option <= later && has(option, item))
        };
        let (live, uses) = (Vec::from_iter((0..self.options.len()).filter(is_live)), &chosen.uses);

        let mut options_of = vec![Vec::new(); uses.len()];
        for &option in &live {
            self.options[option].iter().for_each(|entry| options_of[entry.0].push(option));
        }
        let open = (0..self.bounds.len()).filter(|&item| uses[item] < self.bounds[item].0);
        let branches = open.map(|item| {
            let (options, need) = (&options_of[item], (self.bounds[item].0 - uses[item]) as usize);
            (Some(item), options[..(options.len() + 1).saturating_sub(need)].to_vec())
        });
        branches.min_by_key(|branch| branch.1.len()).unwrap_or((None, live))
    }
}
