//! Lays words out as a trie. The build script shares this file, so it uses only `std`.
//!
//! A node is 8 bytes: a mask of its children's symbols with a flag for "a word ends here", and the
//! index of its first child. Siblings are adjacent, so a child is found by counting mask bits.
//! Nodes go level by level, which keeps the short prefixes, the ones most visited, together.

/// The mask's top bit; the 31 below it are symbols.
pub const WORD_FLAG: u32 = 1 << 31;
/// A node with no children and no word, where a tile that fits no word leads.
pub const DEAD_END: u32 = 0;
pub const ROOT: u32 = DEAD_END + 1;

/// Words are compared this many symbols at once, as a loop would end unpredictably.
const HEAD: usize = size_of::<u128>();

pub struct Trie {
    /// The mask and then the first child, both little-endian.
    pub nodes: Vec<[u8; 8]>,
    /// The number of letters of the word that ends at each node, or 0.
    pub lengths: Vec<u8>,
    pub longest: usize,
}

/// Words as strings of symbols.
#[derive(Default)]
pub struct Spellings {
    symbols: Vec<u8>,
    words: Vec<Spelling>,
}

#[derive(Clone, Copy)]
struct Spelling {
    start: u32,
    symbols: u16,
    letters: u8,
}

impl Spellings {
    /// Adds a word of 1 to 255 `letters`.
    #[inline]
    pub fn push(&mut self, symbols: impl Iterator<Item = u8>, letters: usize) {
        let start = self.symbols.len();
        self.symbols.extend(symbols);
        let symbols = (self.symbols.len() - start) as u16;
        self.words.push(Spelling { start: start as u32, symbols, letters: letters as u8 });
    }

    pub fn into_trie(self) -> Trie {
        let Spellings { mut symbols, mut words } = self;
        symbols.extend([0; HEAD]);
        let text = |word: &Spelling| &symbols[word.start as usize..][..word.symbols as usize];
        let shared = shared_prefixes(&symbols, &words).unwrap_or_else(|| {
            words.sort_unstable_by_key(text);
            shared_prefixes(&symbols, &words).expect("they were just sorted")
        });

        // A word adds a node to each level from the end of its shared prefix to its own end.
        let levels = words.iter().map(|word| word.symbols as usize).max().unwrap_or(0);
        let mut changes = vec![0_i64; levels + 2];
        for (word, &shared) in words.iter().zip(&shared) {
            changes[shared as usize + 1] += 1;
            changes[word.symbols as usize + 1] -= 1;
        }
        let (mut free, mut level_size, mut total) = (vec![ROOT + 1], 0, ROOT + 1);
        for change in &changes[1..] {
            free.push(total);
            level_size += change;
            total += level_size as u32;
        }

        let (mut nodes, mut lengths) = (vec![[0; 8]; total as usize], vec![0; total as usize]);
        let add = |node: &mut [u8; 8], bits: u64| {
            *node = (u64::from_le_bytes(*node) | bits).to_le_bytes()
        };
        add(&mut nodes[ROOT as usize], u64::from(free[1]) << 32);
        for (word, &shared) in words.iter().zip(&shared) {
            let mut node = free[shared as usize] as usize - 1;
            for (level, &symbol) in text(word).iter().enumerate().skip(shared as usize) {
                add(&mut nodes[node], 1 << symbol);
                node = free[level + 1] as usize;
                free[level + 1] += 1;
                add(&mut nodes[node], u64::from(free[level + 2]) << 32);
            }
            add(&mut nodes[node], WORD_FLAG.into());
            lengths[node] = word.letters;
        }
        let longest = words.iter().map(|word| word.letters.into()).max().unwrap_or(0);
        Trie { nodes, lengths, longest }
    }
}

/// How many symbols each word shares with the one before it, or `None` if they are out of order.
/// `symbols` has [`HEAD`] more after the last word.
fn shared_prefixes(symbols: &[u8], words: &[Spelling]) -> Option<Vec<u16>> {
    let (mut lengths, mut previous, mut previous_len) =
        (Vec::with_capacity(words.len()), symbols, 0);
    for word in words {
        let (text, len) = (&symbols[word.start as usize..], usize::from(word.symbols));
        let head = |text: &[u8]| u128::from_le_bytes(text.as_chunks::<HEAD>().0[0]);
        let (mut shared, most) =
            ((head(text) ^ head(previous)).trailing_zeros() as usize / 8, len.min(previous_len));
        if shared == HEAD {
            shared = text[..most].iter().zip(previous).take_while(|(a, b)| a == b).count();
        }
        let shared = shared.min(most);
        if (shared < previous_len) & ((shared == len) | (text[shared] < previous[shared])) {
            return None;
        }
        lengths.push(shared as u16);
        (previous, previous_len) = (text, len);
    }
    Some(lengths)
}
