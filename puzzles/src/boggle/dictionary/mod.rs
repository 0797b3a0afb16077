//! A word list, arranged for searching.

mod alphabet;
mod layout;
mod pruned;

use std::{borrow::Cow, fmt};

pub(super) use alphabet::{Alphabet, digits_after};
pub(super) use layout::{DEAD_END, ROOT};
use layout::{Spellings, WORD_FLAG};
pub(super) use pruned::Pruned;

use super::text::count_letters;
use super::{WordList, fold};

/// The words that a [`Solver`](super::Solver) looks for, as a compact trie: 9 bytes for each
/// distinct prefix. Build it once; any number of solvers and threads can share it.
///
/// ```
/// use ransack_puzzles::boggle::Dictionary;
///
/// let dictionary = Dictionary::new(&"cat\ncafé\n".parse()?);
/// assert!(dictionary.contains("CAFÉ"));
/// assert!(!dictionary.contains("cafe"));
/// # Ok::<(), ransack_puzzles::boggle::WordListError>(())
/// ```
#[derive(Clone)]
pub struct Dictionary {
    nodes: Cow<'static, [[u8; 8]]>,
    lengths: Cow<'static, [u8]>,
    longest: usize,
    alphabet: Alphabet,
}

impl Dictionary {
    /// Wordnik's English list for word games: about 198,000 words, under the MIT licence.
    /// It is compiled in, so this costs nothing.
    ///
    /// ```
    /// assert!(ransack_puzzles::boggle::Dictionary::builtin().contains("ransack"));
    /// ```
    #[cfg(feature = "builtin-words")]
    pub fn builtin() -> Dictionary {
        /// So that no node straddles two cache lines.
        #[repr(C, align(8))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static NODES: &Aligned<[u8]> =
            &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/nodes")));
        static LENGTHS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/lengths"));

        Dictionary {
            nodes: NODES.0.as_chunks().0.into(),
            lengths: LENGTHS.into(),
            longest: include!(concat!(env!("OUT_DIR"), "/longest")),
            alphabet: Alphabet::AToZ,
        }
    }

    /// Arranges the words of `list`.
    pub fn new(list: &WordList) -> Dictionary {
        let mut spellings = Spellings::default();
        // The ASCII letters of a word list are a to z.
        let alphabet = if list.is_ascii() { Alphabet::AToZ } else { Alphabet::of(list.words()) };
        let mut longest = 0;
        for word in list.words() {
            if let Alphabet::AToZ = alphabet {
                spellings.push(word.bytes().map(|letter| letter - b'a'), word.len());
            } else {
                let codes = word.chars().filter_map(|letter| alphabet.code(letter));
                spellings.push(codes.flat_map(|code| code.symbols()), count_letters(word));
                longest = longest.max(word.chars().count());
            }
        }
        let layout::Trie { nodes, lengths, longest: most_letters } = spellings.into_trie();
        let longest = longest.max(most_letters);
        Dictionary { nodes: nodes.into(), lengths: lengths.into(), longest, alphabet }
    }

    /// Whether `word` is in the list, in any letter case.
    pub fn contains(&self, word: &str) -> bool {
        let spelling = self.spell(&fold(word));
        spelling
            .is_some_and(|symbols| self.trie().node(self.trie().follow(ROOT, &symbols)).is_word())
    }

    /// Whether any word has `letter`, which is in lower case.
    pub fn has_letter(&self, letter: char) -> bool {
        // Another alphabet has codes only for its list's letters.
        self.alphabet.code(letter).is_some_and(|code| {
            let has_it = |node| Node::from(node).children() >> code.first() & 1 == 1;
            self.nodes.iter().any(has_it)
        })
    }

    #[inline]
    pub(super) fn trie(&self) -> Trie<'_> {
        Trie(&self.nodes)
    }

    #[inline]
    pub(super) fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The number of letters of the word that ends at each node, or 0.
    #[inline]
    pub(super) fn lengths(&self) -> &[u8] {
        &self.lengths
    }

    /// The characters of the longest word, marks included, as a blank may stand for one.
    pub(super) fn longest(&self) -> usize {
        self.longest
    }

    /// The symbols of `letters`, unless one of them is in no word.
    pub(super) fn spell(&self, letters: &str) -> Option<Vec<u8>> {
        let mut symbols = Vec::new();
        for letter in letters.chars() {
            symbols.extend(self.alphabet.code(letter)?.symbols());
        }
        Some(symbols)
    }

    /// Calls `visit` with each word.
    pub(super) fn for_each_word(&self, mut visit: impl FnMut(&str)) {
        self.visit_words_while(|word| {
            visit(word);
            true
        });
    }

    /// Calls `visit` with each word, until it gives false.
    pub(super) fn visit_words_while(&self, mut visit: impl FnMut(&str) -> bool) {
        let (mut symbols, mut word) = (Vec::new(), String::new());
        // Each node that is still to be seen, with its parent's depth and its own symbol.
        let mut waiting = vec![(ROOT, 0, None)];
        while let Some((index, depth, symbol)) = waiting.pop() {
            symbols.truncate(depth);
            symbols.extend(symbol);
            let node = self.trie().node(index);
            if node.is_word() {
                word.clear();
                self.alphabet.decode(&symbols, &mut word);
                if !visit(&word) {
                    return;
                }
            }
            let children = (node.first..).zip(ransack::bits(node.children()));
            waiting.extend(children.map(|(child, it)| (child, symbols.len(), Some(it as u8))));
        }
    }

    /// Appends the letters that lead to node `index`.
    pub(super) fn write_prefix(&self, mut index: u32, text: &mut String) {
        let mut symbols = Vec::new();
        while index != ROOT {
            // First children are in the order of their parents.
            let parent = self.nodes.partition_point(|node| Node::from(node).first <= index) - 1;
            let node = Node::from(&self.nodes[parent]);
            symbols.extend(
                ransack::bits(node.children())
                    .nth((index - node.first) as usize)
                    .map(|it| it as u8),
            );
            index = parent as u32;
        }
        symbols.reverse();
        self.alphabet.decode(&symbols, text);
    }
}

impl fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dictionary").field("nodes", &self.nodes.len()).finish_non_exhaustive()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Trie<'a>(&'a [[u8; 8]]);

impl<'a> Trie<'a> {
    #[inline(always)]
    pub fn nodes(self) -> &'a [[u8; 8]] {
        self.0
    }

    pub fn len(self) -> usize {
        self.0.len()
    }

    /// A bit for each symbol that some word has.
    pub fn symbols(self) -> u32 {
        self.0.iter().fold(0, |symbols, node| symbols | Node::from(node).children())
    }

    #[inline(always)]
    pub fn node(self, index: u32) -> Node {
        Node::from(&self.0[index as usize])
    }

    /// The node that `symbols` lead to from node `index`, or [`DEAD_END`].
    #[inline(always)]
    pub fn follow(self, mut index: u32, symbols: &[u8]) -> u32 {
        for &symbol in symbols {
            index = self.node(index).child_or_dead_end(symbol.into());
        }
        index
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    mask: u32,
    first: u32,
}

impl From<&[u8; 8]> for Node {
    #[inline(always)]
    fn from(bytes: &[u8; 8]) -> Node {
        let both = u64::from_le_bytes(*bytes);
        Node { mask: both as u32, first: (both >> 32) as u32 }
    }
}

impl Node {
    /// As `from`, for lanes: a 64-bit value would halve their number.
    #[inline(always)]
    pub fn from_halves(bytes: &[u8; 8]) -> Node {
        let half = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at]);
        Node { mask: half(0), first: half(1) }
    }

    #[inline(always)]
    pub fn is_word(self) -> bool {
        self.mask & WORD_FLAG != 0
    }

    /// A bit for each symbol that continues some word.
    #[inline(always)]
    pub fn children(self) -> u32 {
        self.mask & !WORD_FLAG
    }

    /// The children, and in the top bit whether a word ends here.
    #[inline(always)]
    pub fn mask(self) -> u32 {
        self.mask
    }

    /// The index of the child for `symbol`, which must be one of the children.
    #[inline(always)]
    pub fn child(self, symbol: impl Into<u32>) -> u32 {
        self.first + (self.mask & !(u32::MAX << (symbol.into() % 32))).count_ones()
    }

    /// The index of the child for `symbol`, or [`DEAD_END`].
    #[inline(always)]
    pub fn child_or_dead_end(self, symbol: u32) -> u32 {
        let is_child = self.children() >> (symbol % 32) & 1 == 1;
        std::hint::select_unpredictable(is_child, self.child(symbol), DEAD_END)
    }
}
