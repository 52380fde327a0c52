//! Walking slices of any length and alignment one output vector at a time.

use bytemuck::Pod;
use fearless_simd::prelude::*;

use super::{Level, on_level};

/// The most elements in a block: the bytes of the widest vector.
const MAX_BLOCK: usize = 64;

/// `array::map` over four vectors, which unlike it is sure to be inlined into the kernel.
macro_rules! each {
    ($values:expr, $value:pat => $body:expr) => {{
        let [a, b, c, d] = $values;
        [
            {
                let $value = a;
                $body
            },
            {
                let $value = b;
                $body
            },
            {
                let $value = c;
                $body
            },
            {
                let $value = d;
                $body
            },
        ]
    }};
}
pub(crate) use each;

/// The four vectors of 32-bit elements that make one vector of bytes.
#[inline(always)]
pub(crate) fn load_four<S: Simd, V: SimdBase<S>>(simd: S, block: &[V::Element]) -> [V; 4] {
    each!([0, 1, 2, 3], part => V::from_slice(simd, &block[part * V::LEN..][..V::LEN]))
}

/// Fills `out` with `block(inputs)`, one vector of `Out` at a time. The last block is padded with
/// zeros, so it takes the same instructions as the others and touches nothing outside the slices.
#[inline(always)]
pub(crate) fn map_blocks<S: Simd, In: Pod, Out: Pod, const N: usize>(
    inputs: [&[In]; N],
    out: &mut [Out],
    mut block: impl FnMut([&[In]; N]) -> S::u8s,
) {
    let width = S::u8s::LEN / size_of::<Out>();
    let mut rest = inputs;
    for input in &mut rest {
        *input = &input[..out.len()];
    }
    let mut chunks = out.chunks_exact_mut(width);
    for chunk in &mut chunks {
        let mut heads = rest;
        for (head, rest) in heads.iter_mut().zip(&mut rest) {
            (*head, *rest) = rest.split_at(width);
        }
        block(heads).store_slice(bytemuck::cast_slice_mut(chunk));
    }
    let last: &mut [u8] = bytemuck::cast_slice_mut(chunks.into_remainder());
    if !last.is_empty() {
        let mut padded = [[In::zeroed(); MAX_BLOCK]; N];
        for (padded, rest) in padded.iter_mut().zip(rest) {
            padded[..rest.len()].copy_from_slice(rest);
        }
        let bytes = block(std::array::from_fn(|input| &padded[input][..width]));
        last.copy_from_slice(&bytes.as_slice()[..last.len()]);
    }
}

/// A kernel from one input to bytes that takes `K` constants per channel.
pub(crate) trait ChannelKernel<const K: usize>: Copy {
    type In: Pod;

    /// One block. `constants[v]` belongs to the block's `v`th vector of 32-bit lanes.
    fn block<S: Simd>(self, simd: S, x: &[Self::In], constants: [[S::i32s; K]; 4]) -> S::u8s;
}

/// A kernel's constants for every element of a tensor whose element `i` belongs to channel
/// `i / run % channels`.
///
/// They are held per pair of lanes, so that a kernel can have 64-bit constants too.
pub(crate) enum Constants<const K: usize> {
    /// Long runs (channel-first): one set per channel, broadcast to all lanes.
    Runs { run: usize, channels: Vec<[[i32; 2]; K]> },
    /// Short runs (channel-last): `K` columns, each a period and a block long, loaded like data.
    Periodic { period: usize, stride: usize, first: usize, columns: Vec<i32> },
}

impl<const K: usize> Constants<K> {
    /// `of(channel)` gives each channel's constants.
    pub fn new(channels: usize, run: usize, of: impl Fn(usize) -> [i32; K]) -> Self {
        Self::of_pairs(channels, run, |even, odd| {
            let (even, odd) = (of(even), of(odd));
            std::array::from_fn(|column| [even[column], odd[column]])
        })
    }

    /// `of(even, odd)` gives the constants of two neighbouring lanes from their channels.
    pub fn of_pairs(
        channels: usize,
        run: usize,
        of: impl Fn(usize, usize) -> [[i32; 2]; K],
    ) -> Self {
        const LONG_RUN: usize = 32;
        const LONG_PERIOD: usize = 1 << 16;
        let cycle = channels * run;
        if run >= LONG_RUN || cycle == 0 || run > 1 && cycle > LONG_PERIOD {
            return Self::Runs { run, channels: (0..channels).map(|c| of(c, c)).collect() };
        }
        let period = MAX_BLOCK.next_multiple_of(cycle * (1 + cycle % 2));
        let stride = (period + MAX_BLOCK).next_multiple_of(MAX_BLOCK);
        let mut columns = vec![0; K * stride + MAX_BLOCK];
        // Loads that straddle cache lines would halve the speed.
        let first = columns.as_ptr().align_offset(64).min(MAX_BLOCK);
        for at in (0..stride).step_by(2) {
            let pairs = of(at / run % channels, (at + 1) / run % channels);
            for (column, pair) in pairs.iter().enumerate() {
                columns[first + column * stride + at..][..2].copy_from_slice(pair);
            }
        }
        Self::Periodic { period, stride, first, columns }
    }

    /// Runs `kernel` on `x`, which holds the tensor's elements from the even index `start` on.
    pub fn run<C: ChannelKernel<K>>(
        &self,
        level: Level,
        kernel: C,
        start: usize,
        x: &[C::In],
        out: &mut [u8],
    ) {
        assert!(start.is_multiple_of(2) && x.len() == out.len());
        match *self {
            Self::Runs { run, ref channels } => {
                on_level!(level, simd => by_runs(simd, kernel, run, channels, start, x, out));
            }
            Self::Periodic { period, stride, first, ref columns } => {
                let columns = std::array::from_fn(|k| &columns[first + k * stride..][..stride]);
                on_level!(level, simd => periodic(simd, kernel, period, columns, start, x, out));
            }
        }
    }
}

#[inline(always)]
fn by_runs<S: Simd, C: ChannelKernel<K>, const K: usize>(
    simd: S,
    kernel: C,
    run: usize,
    channels: &[[[i32; 2]; K]],
    start: usize,
    x: &[C::In],
    out: &mut [u8],
) {
    if x.is_empty() {
        return;
    }
    let (mut channel, mut left_in_run) = (start / run % channels.len(), run - start % run);
    let mut at = 0;
    while at < x.len() {
        let end = x.len().min(at + left_in_run);
        let mut constants = [S::i32s::splat(simd, 0); K];
        for (constant, &pair) in constants.iter_mut().zip(&channels[channel]) {
            *constant = S::i64s::splat(simd, bytemuck::cast(pair)).bitcast();
        }
        map_blocks::<S, _, _, 1>(
            [&x[at..end]],
            &mut out[at..end],
            #[inline(always)]
            |[x]| kernel.block(simd, x, [constants; 4]),
        );
        channel = if channel + 1 == channels.len() { 0 } else { channel + 1 };
        (at, left_in_run) = (end, run);
    }
}

#[inline(always)]
fn periodic<S: Simd, C: ChannelKernel<K>, const K: usize>(
    simd: S,
    kernel: C,
    period: usize,
    columns: [&[i32]; K],
    start: usize,
    x: &[C::In],
    out: &mut [u8],
) {
    let mut phase = start % period;
    map_blocks::<S, _, _, 1>(
        [x],
        out,
        #[inline(always)]
        |[x]| {
            let mut constants = [[S::i32s::splat(simd, 0); K]; 4];
            for (k, column) in columns.iter().enumerate() {
                let vectors = load_four(simd, &column[phase..phase + S::u8s::LEN]);
                each!([0, 1, 2, 3], v => constants[v][k] = vectors[v]);
            }
            phase += S::u8s::LEN;
            if phase >= period {
                phase -= period;
            }
            kernel.block(simd, x, constants)
        },
    );
}

/// How a host kernel splits a tensor: into rows, each with a vector body and then a scalar tail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rows {
    pub length: usize,
    pub body: usize,
}

/// Neighbouring elements that share a row and a side of its split.
pub(crate) struct Stretch {
    /// Counted from the first element that was asked for.
    pub range: std::ops::Range<usize>,
    pub row: usize,
    pub tail: bool,
}

impl Rows {
    /// Rows whose body is as many whole groups of `width` as fit.
    pub fn in_groups(length: usize, width: usize) -> Self {
        Self { length, body: length - length % width }
    }

    /// Splits the `count` elements from `start` on.
    pub fn stretches(self, start: usize, count: usize) -> impl Iterator<Item = Stretch> {
        let (mut row, mut column) = (start / self.length.max(1), start % self.length.max(1));
        let mut at = 0;
        std::iter::from_fn(move || {
            if column == self.length {
                (row, column) = (row + 1, 0);
            }
            let tail = column >= self.body;
            let size = (if tail { self.length } else { self.body } - column).min(count - at);
            (column, at) = (column + size, at + size);
            (size > 0).then_some(Stretch { range: at - size..at, row, tail })
        })
    }
}
