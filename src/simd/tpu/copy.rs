//! Copies of rows of elements. These touch no byte outside the rows.

use fearless_simd::prelude::*;

use crate::simd::{Level, on_level};

/// The shape of a copy. Each pair of steps is in bytes, for the source and for the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows {
    pub rows: usize,
    pub row_steps: [usize; 2],
    /// The elements in a row.
    pub count: usize,
    /// The bytes in an element: 1 or 2.
    pub size: usize,
    pub steps: [usize; 2],
}

/// Copies row after row, and in each element after element, for each pair of starts in turn.
#[inline(always)]
pub(crate) fn rows(
    level: Level,
    shape: &Rows,
    starts: impl Iterator<Item = [usize; 2]>,
    source: &[u8],
    target: &mut [u8],
) {
    if shape.steps != [shape.size; 2] {
        return starts
            .for_each(|[from, to]| spaced(level, shape, &source[from..], &mut target[to..]));
    }
    // A call for each short row would cost more than its bytes.
    match shape.count * shape.size {
        1 => in_pieces::<1>(shape, starts, source, target),
        2..4 => in_pieces::<2>(shape, starts, source, target),
        4..8 => in_pieces::<4>(shape, starts, source, target),
        8..16 => in_pieces::<8>(shape, starts, source, target),
        16..32 => in_pieces::<16>(shape, starts, source, target),
        32..=64 => in_pieces::<32>(shape, starts, source, target),
        length => {
            for [mut from, mut to] in starts {
                for _ in 0..shape.rows {
                    target[to..to + length].copy_from_slice(&source[from..from + length]);
                    (from, to) = (from + shape.row_steps[0], to + shape.row_steps[1]);
                }
            }
        }
    }
}

/// The bytes from the first of `count` items, which are `step` apart, to past the last.
#[inline(always)]
fn extent(count: usize, step: usize, size: usize) -> usize {
    count.saturating_sub(1).saturating_mul(step).saturating_add(size)
}

/// Copies rows of one to two times `N` bytes as their first and their last `N`.
#[inline(always)]
fn in_pieces<const N: usize>(
    shape: &Rows,
    starts: impl Iterator<Item = [usize; 2]>,
    source: &[u8],
    target: &mut [u8],
) {
    let (rows, length, [from, to]) = (shape.rows, shape.count * shape.size, shape.row_steps);
    let extents = [extent(rows, from, length), extent(rows, to, length)];
    assert!(length >= N);
    for [read, write] in starts {
        let (source, target) = (&source[read..][..extents[0]], &mut target[write..][..extents[1]]);
        for row in 0..rows {
            for at in [0, length - N] {
                // SAFETY: both pieces lie within the row, and both slices end with the last row.
                unsafe {
                    let piece = source.as_ptr().add(row * from + at).cast::<[u8; N]>().read();
                    target.as_mut_ptr().add(row * to + at).cast::<[u8; N]>().write(piece);
                }
            }
        }
    }
}

fn spaced(level: Level, shape: &Rows, source: &[u8], target: &mut [u8]) {
    on_level!(level, simd => for row in 0..shape.rows {
        let source = &source[row * shape.row_steps[0]..];
        let target = &mut target[row * shape.row_steps[1]..];
        let done = in_vectors(simd, shape, source, target);
        match shape.size {
            1 => one_by_one::<1>(shape, done, source, target),
            _ => one_by_one::<2>(shape, done, source, target),
        }
    });
}

/// Copies the start of a row where a side has every other element, and returns how many it did.
#[inline(always)]
fn in_vectors<S: Simd>(simd: S, shape: &Rows, source: &[u8], target: &mut [u8]) -> usize {
    let width = S::u8s::LEN;
    // The gap after the last element may lie outside the slices.
    let count = ((shape.count - 1) * shape.size / width * width) >> (shape.size - 1);
    macro_rules! copy {
        ($reads:literal, $writes:literal, |$from:ident, $to:ident| $body:expr) => {{
            let source = source[..count * shape.steps[0]].chunks_exact($reads * width);
            let target = target[..count * shape.steps[1]].chunks_exact_mut($writes * width);
            for ($from, $to) in source.zip(target) {
                $body;
            }
            count
        }};
    }
    macro_rules! vector {
        ($bytes:expr, $index:literal) => {
            S::u8s::from_slice(simd, &$bytes[$index * width..][..width]).bitcast()
        };
    }
    /// Puts each lane's value in the low half of the same lane of `bytes`.
    macro_rules! merge {
        ($Lanes:ty, $high:literal, $values:expr, $bytes:expr) => {{
            let old: $Lanes = vector!($bytes, 0);
            (old & $high | $values).bitcast::<S::u8s>().store_slice(&mut $bytes[..width]);
        }};
    }
    match (shape.size, shape.steps) {
        (1, [2, 1]) => copy!(2, 1, |from, to| {
            S::u16s::narrow(vector!(from, 0), vector!(from, 1)).store_slice(to)
        }),
        (2, [4, 2]) => copy!(2, 1, |from, to| {
            S::u32s::narrow(vector!(from, 0), vector!(from, 1)).bitcast::<S::u8s>().store_slice(to)
        }),
        (1, [1, 2]) => copy!(1, 2, |from, to| {
            let (low, high) = S::u8s::from_slice(simd, from).widen();
            merge!(S::u16s, 0xFF00, low, to);
            merge!(S::u16s, 0xFF00, high, to[width..]);
        }),
        (2, [2, 4]) => copy!(1, 2, |from, to| {
            let (low, high) = S::u16s::widen(vector!(from, 0));
            merge!(S::u32s, 0xFFFF_0000, low, to);
            merge!(S::u32s, 0xFFFF_0000, high, to[width..]);
        }),
        (1, [2, 2]) => copy!(1, 1, |from, to| {
            let values: S::u16s = vector!(from, 0);
            merge!(S::u16s, 0xFF00, values & 0xFF, to);
        }),
        _ => 0,
    }
}

#[inline(always)]
fn one_by_one<const SIZE: usize>(shape: &Rows, first: usize, source: &[u8], target: &mut [u8]) {
    let [from, to] = shape.steps;
    if from == 0 && to == SIZE {
        target.as_chunks_mut::<SIZE>().0[first..shape.count].fill(source.as_chunks().0[0]);
        return;
    }
    let source = &source[..extent(shape.count, from, SIZE)];
    let target = &mut target[..extent(shape.count, to, SIZE)];
    for index in first..shape.count {
        // SAFETY: both slices end with the last element.
        unsafe {
            let element = source.as_ptr().add(index * from).cast::<[u8; SIZE]>().read();
            target.as_mut_ptr().add(index * to).cast::<[u8; SIZE]>().write(element);
        }
    }
}

/// The same for one channel, from the start of both slices.
pub(crate) fn channel(level: Level, shape: &Rows, source: &[u8], target: &mut [u8]) {
    rows(level, shape, std::iter::once([0, 0]), source, target);
}
