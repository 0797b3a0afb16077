//! A list of whole numbers of any size, without a heap block for each.

use num_bigint::BigUint;

use crate::control::{Guard, Stop, capacity_bytes};

/// Add count number `from` of one list to count number `to` of another.
#[derive(Clone, Copy)]
pub(super) struct Addition {
    pub from: u32,
    pub to: u32,
}

/// Each count is `width` words, the lowest first. All of them widen when one must.
pub(crate) struct WideCounts {
    words: Vec<u64>,
    width: usize,
}

impl WideCounts {
    pub fn of(counts: &[u64]) -> Self {
        WideCounts { words: counts.to_vec(), width: 1 }
    }

    pub fn bytes(&self) -> usize {
        capacity_bytes(&self.words)
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Count number `at`, or 0 if there is none.
    pub fn get(&self, at: u32) -> BigUint {
        let words = self.words.iter().skip(at as usize * self.width).take(self.width);
        BigUint::new(words.flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
    }

    /// Fills the list up to `length` with zeros, and then makes the additions.
    pub(super) fn add(
        &mut self,
        length: usize,
        source: &WideCounts,
        mut additions: &[Addition],
        guard: &Guard,
    ) -> Result<(), Stop> {
        self.resize(length, self.width.max(source.width), guard)?;
        // With the width as a constant, an addition is a few instructions and no loop.
        while let Some(overflowed) = match (self.width, source.width) {
            (1, 1) => add_all(&mut self.words, 1, &source.words, 1, additions),
            (2, 2) => add_all(&mut self.words, 2, &source.words, 2, additions),
            (3, 3) => add_all(&mut self.words, 3, &source.words, 3, additions),
            (width, other) => add_all(&mut self.words, width, &source.words, other, additions),
        } {
            self.resize(length, self.width + 1, guard)?;
            self.words[(additions[overflowed].to as usize + 1) * self.width - 1] = 1;
            additions = &additions[overflowed + 1..];
        }
        Ok(())
    }

    fn resize(&mut self, length: usize, width: usize, guard: &Guard) -> Result<(), Stop> {
        let (old_length, more) = (self.words.len() / self.width, length * width - self.words.len());
        guard.reserve(&mut self.words, more)?;
        self.words.resize(length * width, 0);
        if width > self.width {
            for at in (0..old_length).rev() {
                self.words.copy_within(at * self.width..(at + 1) * self.width, at * width);
                self.words[at * width + self.width..(at + 1) * width].fill(0);
            }
            self.width = width;
        }
        Ok(())
    }
}

/// Ends after the first addition that carries out of its top word, and returns its place.
#[inline(always)]
fn add_all(
    sums: &mut [u64],
    width: usize,
    source: &[u64],
    source_width: usize,
    additions: &[Addition],
) -> Option<usize> {
    for (place, &Addition { from, to }) in additions.iter().enumerate() {
        let added = &source[from as usize * source_width..][..source_width];
        let mut carry = false;
        for (at, word) in sums[to as usize * width..][..width].iter_mut().enumerate() {
            let (sum, first) = word.overflowing_add(*added.get(at).unwrap_or(&0));
            let (sum, second) = sum.overflowing_add(carry.into());
            (*word, carry) = (sum, first | second);
        }
        if carry {
            return Some(place);
        }
    }
    None
}
