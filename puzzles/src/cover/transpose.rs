//! Turns "which rows each option is in" into "which options each row has", for a table.

use super::bit_set::WORD_BITS;
use super::matrix::{Matrix, ROW_SET_BITS};

/// Makes `rows` hold each row of `matrix` in `width` words, with a bit for each of `options`. More
/// rows may follow, which mean nothing.
#[inline(always)]
pub fn fill_rows(rows: &mut Vec<u64>, matrix: &Matrix, options: &[u32], width: usize) {
    rows.clear();
    if matrix.row_count() > ROW_SET_BITS {
        rows.resize(matrix.row_count() * width, 0);
        return set_each_bit(rows, matrix, options, width);
    }
    // Few rows are quicker 64 at a time: stack the options' sets of rows, and mirror the stack. For
    // fewer rows than that, several shorter stacks stand side by side in a word.
    for half in 0..matrix.row_count().div_ceil(WORD_BITS) {
        let side = (matrix.row_count() - half * WORD_BITS).next_power_of_two().min(WORD_BITS);
        rows.resize((half * WORD_BITS + side) * width, 0);
        let squares = &mut rows[half * WORD_BITS * width..];
        for (at, options) in options.chunks(WORD_BITS).enumerate() {
            for (bit, &option) in options.iter().enumerate() {
                let (line, shift) = (bit & (side - 1), bit & !(side - 1));
                squares[line * width + at] |= matrix.row_sets[option as usize][half] << shift;
            }
        }
        mirror_squares(squares, width);
    }
}

#[inline(always)]
fn set_each_bit(rows: &mut [u64], matrix: &Matrix, options: &[u32], width: usize) {
    for (at, options) in options.chunks(WORD_BITS).enumerate() {
        let words = &mut rows[at..];
        for (bit, &option) in options.iter().enumerate() {
            for &row in matrix.rows_of(option as usize) {
                words[row as usize * width] |= 1 << bit;
            }
        }
    }
}

/// `lines` has a power of two of lines, up to 64, of `width` words each. Seen as squares of bits that
/// stand side by side, each is mirrored in its diagonal.
///
/// That is a swap of the upper right and lower left quarters, and then the same within each quarter.
#[inline(always)]
fn mirror_squares(lines: &mut [u64], width: usize) {
    swap_quarters::<32>(lines, width);
    swap_quarters::<16>(lines, width);
    swap_quarters::<8>(lines, width);
    swap_quarters::<4>(lines, width);
    swap_quarters::<2>(lines, width);
    swap_quarters::<1>(lines, width);
}

/// Swaps two quarters of every square whose side is twice `HALF`, if there are that many lines.
#[inline(always)]
fn swap_quarters<const HALF: usize>(lines: &mut [u64], width: usize) {
    // For a `HALF` of 2, this is …00110011.
    let low_bits = u64::MAX / ((1 << HALF) + 1);
    for squares in lines.chunks_exact_mut(2 * HALF * width) {
        let (upper, lower) = squares.split_at_mut(HALF * width);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differences = (*upper >> HALF ^ *lower) & low_bits;
            *upper ^= differences << HALF;
            *lower ^= differences;
        }
    }
}
