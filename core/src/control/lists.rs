//! Lists that count against a memory limit. A search counts the items that a list has held, and not
//! its capacity. A `Vec` that doubles could take twice the memory counted, so these lists grow more
//! slowly.

use super::Stop;

/// A list doubles up to this size, and from there grows by an eighth.
const SMALL_BYTES: usize = 4 << 10;

/// How many more items a full list of `length` should get room for.
#[inline]
pub(crate) fn growth<T>(length: usize) -> usize {
    (length / 8).max(length.max(4).min(SMALL_BYTES / size_of::<T>().max(1))).max(1)
}

/// Makes room in `list` for `more` items.
#[inline(always)]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
    #[cold]
    fn grow<T>(list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        list.try_reserve_exact(growth::<T>(list.len()).max(more)).map_err(|_| Stop::MemoryLimit)
    }
    if list.capacity() - list.len() < more { grow(list, more) } else { Ok(()) }
}

#[inline(always)]
pub(crate) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Stop> {
    reserve(list, 1).map(|()| list.push(item))
}

/// The memory of a list, with its spare room.
#[inline]
pub(crate) fn capacity_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}
