//! Weights as rows of words, one word for each term of a sum, and the order of those terms.

use std::ops::Range;

use super::{Fast, Problem, strided};
use crate::hw::machine::tiu::{Compute, Task, plain};
use crate::num::bf16::Wide;
use crate::simd::Level;
use crate::simd::tpu::grid::Packing;
use crate::simd::tpu::{Dot, Magnitudes, convert};

/// Integer sums take all taps of this many channels at a time, whose planes stay in the cache.
const CHANNEL_BLOCK: usize = 64;

/// What a sweep takes as its weights.
#[derive(Debug, Default, PartialEq, Eq)]
pub(in crate::hw::machine::fast) struct PackedWeights {
    pub words: Vec<i32>,
    /// For floats, of the weights and of the biases.
    pub magnitudes: [Magnitudes; 2],
}

/// The blocks of channels that a sum takes one after another. A float sum depends on its order, so
/// it has the chip's: one block.
fn blocks(problem: &Problem) -> impl Iterator<Item = Range<usize>> + use<> {
    let channels = problem.channels_per_sum();
    let whole = problem.packing == Packing::Float || problem.window.taps() == 1;
    let size = if whole { channels } else { CHANNEL_BLOCK };
    (0..channels).step_by(size).map(move |start| start..channels.min(start + size))
}

/// Where each term is in a grid with these taps and planes of this size.
pub(super) fn offsets(
    problem: &Problem,
    compute: &Compute,
    taps: &[usize],
    plane: usize,
) -> Vec<u32> {
    if compute.task == Task::Matmul && compute.is_float() {
        return plain::matmul_order(&compute.input).map(|k| (k * plane) as u32).collect();
    }
    let (group, mut offsets) = (problem.packing.group(), Vec::with_capacity(problem.depth()));
    for block in blocks(problem) {
        for tap in taps {
            let planes = block.start / group..block.end.div_ceil(group);
            offsets.extend(planes.map(|index| (tap + index * plane) as u32));
        }
    }
    offsets
}

/// What a sum with these signed weights must gain if `dot` flips its input. Flipped, a signed input
/// is 128 too high and an unsigned one 128 too low.
pub(super) fn flip_correction(level: Level, dot: Dot, signed_input: bool, weights: &[u8]) -> i32 {
    let excess = if signed_input { 128 } else { -128 };
    if dot.flips(signed_input) { convert::sum(level, weights).wrapping_mul(-excess) } else { 0 }
}

impl PackedWeights {
    /// Reads the weights, and a float convolution's bias. Pooling has none.
    pub(super) fn read(
        &mut self,
        fast: &mut Fast,
        problem: &Problem,
        compute: &Compute,
        local: &[u8],
    ) {
        let (level, depth, rows) = (fast.level, problem.depth(), problem.outputs[0]);
        let Some(view) = &problem.weights else { return };
        let (channels, signed) = (problem.channels_per_sum(), view.element.is_signed());
        let bytes = strided::gather(level, view, local, &mut fast.operands[0]);
        let row_bytes = problem.window.taps() * channels * view.element.width();
        self.magnitudes = Default::default();
        self.words.clear();
        self.words.resize(rows * (depth + 1), 0);
        let biases = match &compute.bias {
            Some(bias) if compute.is_float() && compute.task != Task::Matmul => {
                plain::values::<Wide>(bias, local)
            }
            _ => Vec::new(),
        };
        let order: Option<Vec<_>> = (compute.task == Task::Matmul && compute.is_float())
            .then(|| plain::matmul_order(&compute.input).collect());

        for (row, (words, bytes)) in
            self.words.chunks_mut(depth + 1).zip(bytes.chunks(row_bytes)).enumerate()
        {
            let (words, last) = words.split_at_mut(depth);
            // Each block's channels for each tap, with the bytes of whole words that they fill.
            let pieces = blocks(problem).flat_map(|block| {
                let length = 4 * block.len().div_ceil(problem.packing.group());
                bytes.chunks(channels).map(move |tap| (&tap[block.clone()], length))
            });
            match problem.packing {
                Packing::Single { .. } => {
                    for (word, &byte) in words.iter_mut().zip(bytes) {
                        *word = if signed { (byte as i8 as u16).into() } else { byte.into() };
                    }
                }
                Packing::Pairs { .. } => {
                    let (halves, mut at) = (bytemuck::cast_slice_mut(words), 0);
                    for (piece, length) in pieces {
                        convert::widen(level, piece, signed, &mut halves[at..]);
                        at += length / 2;
                    }
                }
                Packing::Quads { .. } => {
                    let (quads, mut at): (&mut [u8], _) = (bytemuck::cast_slice_mut(words), 0);
                    for (piece, length) in pieces {
                        quads[at..][..piece.len()].copy_from_slice(piece);
                        at += length;
                    }
                    let signed_input = problem.image.element.is_signed();
                    last[0] = flip_correction(level, problem.dot, signed_input, bytes);
                }
                Packing::Float => {
                    let own = convert::bf16_to_words(level, bytes, words);
                    let elements = bytes.as_chunks().0;
                    for (word, &k) in words.iter_mut().zip(order.as_deref().unwrap_or_default()) {
                        *word = i32::from(u16::from_le_bytes(elements[k])) << 16;
                    }
                    last[0] = biases.get(row).map_or(0, |bias| bias.0.to_bits() as i32);
                    let [weights, biases] = self.magnitudes;
                    self.magnitudes = [weights.and(own), biases.and(Magnitudes::of(last[0]))];
                }
            }
        }
    }
}
