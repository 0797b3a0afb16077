//! The published games' dice.

use itertools::Itertools;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::board::LongTiles;
use super::{Board, Tile};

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

fn shake(faces: &Board, chance: &mut ChaCha8Rng) -> Board {
    let mut dice: Vec<usize> = (0..faces.rows()).collect();
    dice.shuffle(chance);
    let on_top = |die| faces.tile(die * faces.cols() + chance.random_range(0..faces.cols()));
    let mut long_tiles = LongTiles::default();
    let codes = dice.into_iter().map(on_top).map(|tile: Tile| long_tiles.tile_code(tile)).collect();
    Board::new(faces.rows().isqrt(), codes, long_tiles.into_list())
}
