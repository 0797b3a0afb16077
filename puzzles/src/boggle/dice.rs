//! The published games' dice.

use std::ops::{ControlFlow, RangeInclusive};

use itertools::Itertools;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use ransack::{Controls, Flow, Node, Outcome, Search, Stats, Stop, bits, from_fn};

use super::board::LongTiles;
use super::{Board, Dictionary, Rules, Solver, Tile, count_letters};

// Each die is written as a row of its six faces, so q is the Qu tile and # is a blocked face.
const NEW: &str = "\
    aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy distty eeghnw eeinsu ehrtvw \
    eiosst elrtty himnuq hlnnrz";
const CLASSIC: &str = "\
    aaciot abilty abjmoq acdemp acelrs adenvz ahmors bfiorx denosw dknotu eefhiy egintv \
    egkluy ehinps elpstu gilruw";
const BIG: &str = "\
    aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjkqxz ccenst ceiilt ceilpt \
    ceipst ddhnot dhhlor dhlnor dhlnor eiiitt emottt ensssu fiprsy gorrvw iprrry nootuw \
    ooottu";
const SUPER: &str = "\
    aaafrs aaeeee aaeeoo aafirs abdeio adennn aeeeem aeegmu aegmnn aeilmn aeinou afirsy \
    [an][er][he][in]q[th] bbjkxz ccenst cddlnn ceiitt ceipst cfgnuy ddhnot dhhlor dhhnow \
    dhlnor ehilrs eiilst eilpst eio### emttto ensssu gorrvw hirstv hoprst iprsyy jkqwxz \
    nootuw ooottu";

/// After this many rolls in a row with too few or too many words, there may be no other kind.
const MOST_MISSES: u64 = 10_000_000;

/// A set of Boggle dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dice {
    /// The 16 dice of later editions.
    #[default]
    New,
    /// The 16 dice of the first editions.
    Classic,
    /// The 25 dice of Big Boggle.
    Big,
    /// The 36 dice of Super Big Boggle, with two-letter and blocked faces.
    Super,
}

impl Dice {
    /// Boards without end, each from a fresh shake. A seed gives the same ones on any machine.
    ///
    /// ```
    /// use ransack_puzzles::boggle::Dice;
    ///
    /// let boards: Vec<_> = Dice::Big.rolls(7).take(3).collect();
    /// assert_eq!((boards[0].rows(), boards[0].cols()), (5, 5));
    /// assert!(Dice::Big.rolls(7).take(3).eq(boards));
    /// ```
    pub fn rolls(self, seed: u64) -> impl Iterator<Item = Board> + Clone + Send {
        let faces = self.faces();
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        std::iter::repeat_with(move || shake(&faces, &mut chance))
    }

    /// Gives `receive` those of the seed's [`rolls`](Dice::rolls) whose number of words is in
    /// `words`, until it breaks or a limit is reached. Each roll is about one node. After ten million
    /// unfit rolls in a row it ends with [`Stop::Stalled`], and so it does at once if the dice have
    /// the letters for too few of the dictionary's words.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use ransack::Controls;
    /// use ransack_puzzles::boggle::{Dice, Dictionary, Rules, Solver};
    ///
    /// let (dictionary, rules) = (Dictionary::new(&"tea\neat\ntie\n".parse()?), Rules::default());
    /// let mut first = None;
    /// let _ = Dice::New.rolls_with_words(7, 2..=3, &dictionary, &rules, Controls::new(), |board| {
    ///     first = Some(board);
    ///     ControlFlow::Break(())
    /// });
    /// let words = Solver::new(&dictionary, &rules).solve(&first.unwrap(), Controls::new());
    /// assert!(words.value.len() >= 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rolls_with_words(
        self,
        seed: u64,
        words: RangeInclusive<u64>,
        dictionary: &Dictionary,
        rules: &Rules,
        controls: Controls<'_>,
        mut receive: impl FnMut(Board) -> ControlFlow<()>,
    ) -> Outcome<()> {
        if self.possible_words(dictionary, rules, *words.start()) < *words.start() {
            return Outcome::new((), Stop::Stalled, Stats::default());
        }
        let mut scorer = Solver::new(dictionary, &rules.clone().count_words()).scorer();
        let (mut rolls, mut misses) = (self.rolls(seed), 0);
        // There is a roll for each of the 2^64 leaves of this tree, so the engine keeps the limits.
        let below = |&depth: &u8| 0..if depth < 8 { 256 } else { 0 };
        let leaves = from_fn(0, below, |depth, _| depth + 1, |&depth| depth == 8);
        let roll = |node: Node<'_, u8, u16>| {
            let Some(board) = node.is_solution().then(|| rolls.next()).flatten() else {
                return Flow::Continue;
            };
            let fits = words.contains(&scorer.score(&board, Controls::new()).value);
            misses = if fits { 0 } else { misses + 1 };
            let is_over = if fits { receive(board).is_break() } else { misses == MOST_MISSES };
            if is_over { Flow::Stop } else { Flow::Continue }
        };
        let outcome = Search::new(leaves).controls(controls).visit(roll).map(drop);
        let stop = if misses == MOST_MISSES { Stop::Stalled } else { outcome.stop };
        Outcome::new((), stop, outcome.stats)
    }

    /// A number of words that no roll exceeds: those that count under `rules`, and for whose letters
    /// there are enough dice. Counting stops at `enough`.
    fn possible_words(self, dictionary: &Dictionary, rules: &Rules, enough: u64) -> u64 {
        let (supply, mut count) = (Supply::of(&self.faces()), 0);
        dictionary.visit_words_while(|word| {
            let counts = rules.lengths().contains(&count_letters(word));
            count += u64::from(counts && supply.has_letters_of(word, rules.allows_reuse()));
            count < enough
        });
        count.min(enough)
    }

    /// A board with a row for each die, and a column for each face.
    fn faces(self) -> Board {
        let dice = match self {
            Dice::New => NEW,
            Dice::Classic => CLASSIC,
            Dice::Big => BIG,
            Dice::Super => SUPER,
        };
        dice.split(' ').join("/").parse().expect("every die has six faces")
    }
}

/// For each letter from a to z, a bit for each *slot* that can show it. A die is one slot for the
/// first letter of its face, and another for a second letter, such as the u of Qu.
struct Supply([u128; 26]);

impl Supply {
    fn of(faces: &Board) -> Supply {
        let mut slots = [0; 26];
        for (face, tile) in faces.tiles().enumerate().filter(|(_, tile)| *tile != Tile::Hole) {
            for (slot, letter) in (face / faces.cols() * 2..).zip(tile.to_string().bytes()) {
                slots[usize::from(letter.to_ascii_lowercase() - b'a')] |= 1 << slot;
            }
        }
        Supply(slots)
    }

    fn has_letters_of(&self, word: &str, reuse: bool) -> bool {
        let mut held = [None; u128::BITS as usize];
        word.split('q').skip(1).all(|after| after.starts_with('u'))
            && word.bytes().all(|letter| letter.is_ascii_lowercase())
            && (reuse || word.bytes().all(|letter| self.assign(letter, &mut held, &mut 0)))
    }

    /// Finds `letter` a slot, and moves others to make room: a step of Kuhn's bipartite matching.
    fn assign(&self, letter: u8, held: &mut [Option<u8>], tried: &mut u128) -> bool {
        let slots = self.0[usize::from(letter - b'a')] & !*tried;
        *tried |= slots;
        let slots = || bits(slots).map(|slot| slot as usize);
        let free = slots().find(|&slot| held[slot].is_none());
        let slot = free.or_else(|| {
            slots().find(|&slot| held[slot].is_some_and(|other| self.assign(other, held, tried)))
        });
        slot.inspect(|&slot| held[slot] = Some(letter)).is_some()
    }
}

fn shake(faces: &Board, chance: &mut ChaCha8Rng) -> Board {
    let mut dice: Vec<usize> = (0..faces.rows()).collect();
    dice.shuffle(chance);
    let on_top = |die| faces.tile(die * faces.cols() + chance.random_range(0..faces.cols()));
    let mut long_tiles = LongTiles::default();
    let codes = dice.into_iter().map(on_top).map(|tile: Tile| long_tiles.tile_code(tile)).collect();
    Board::new(faces.rows().isqrt(), codes, long_tiles.into_list())
}
