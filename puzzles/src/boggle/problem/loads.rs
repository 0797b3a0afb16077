//! Two ways to read a slice without a branch.

#![allow(unsafe_code)]

/// Starts fetching `items[index]` into the cache. Any index will do.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: u32) {
    let _address = items.as_ptr().wrapping_add(index as usize);
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads nothing and never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
}

/// A slice whose last item stands in for any beyond it. A bounds check would keep the loop that
/// reads it from being vectorised.
#[derive(Clone, Copy)]
pub struct Clamped<'a, T> {
    items: &'a [T],
    last: u32,
}

impl<'a, T: Copy> Clamped<'a, T> {
    #[inline]
    pub fn new(items: &'a [T]) -> Self {
        let last = items.len().checked_sub(1).expect("there is an item");
        Clamped { items, last: last.min(u32::MAX as usize) as u32 }
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &'a T {
        // SAFETY: `new` made `last` an index of `items`.
        unsafe { self.items.get_unchecked(index.min(self.last) as usize) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_beyond_the_slice_gives_its_last_item() {
        let items = Clamped::new(&[5, 6, 7]);
        assert_eq!([0, 1, 2, 3, u32::MAX].map(|index| *items.get(index)), [5, 6, 7, 7, 7]);
    }
}
