//! Element-wise tasks and table lookup on packed operands.

use super::{Layout, Scratch};
use crate::hw::machine::View;
use crate::hw::machine::fast::strided::{self, room};
use crate::hw::machine::tiu::{Compute, Elementwise, Output};
use crate::hw::machine::view::Placement;
use crate::simd::Level;
use crate::simd::tpu::elementwise::{self, Op};
use crate::simd::tpu::{BLOCK, convert};

fn kernel(op: Elementwise, accumulates: bool) -> Option<Op> {
    Some(match op {
        Elementwise::Multiply if accumulates => Op::MultiplyAdd,
        Elementwise::Multiply => Op::Multiply,
        Elementwise::Add => Op::Add,
        Elementwise::Subtract => Op::Subtract,
        Elementwise::Max => Op::Max,
        Elementwise::Min => Op::Min,
        Elementwise::And => Op::And,
        Elementwise::Or => Op::Or,
        Elementwise::Xor => Op::Xor,
        Elementwise::Copy => Op::Copy,
        Elementwise::AtLeast => Op::AtLeast,
        Elementwise::Shift => return None,
    })
}

/// Reads an integer tensor of one or two planes as 32-bit words.
fn load<'w>(
    level: Level,
    view: &View,
    local: &[u8],
    [low, high, _]: &mut [Vec<u8>; 3],
    words: &'w mut Vec<i32>,
) -> &'w mut [i32] {
    let words = room(words, view.count().next_multiple_of(BLOCK));
    let signed = view.element.is_signed();
    match (view.place, view.element.planes().len()) {
        (Placement::Constant(value), _) => words.fill(value),
        (_, 1) => convert::widen(level, strided::gather(view, local, low), signed, words),
        _ => {
            let high = strided::gather(view, &local[view.plane_stride..], high);
            convert::join_planes(level, strided::gather(view, local, low), high, signed, words);
        }
    }
    words
}

/// Leaves one sum per result in `scratch.sums`.
pub(super) fn integers(
    level: Level,
    compute: &Compute,
    op: Elementwise,
    b: &View,
    local: &[u8],
    scratch: &mut Scratch,
) -> Option<Layout> {
    let op = kernel(op, compute.start.is_some())?;
    let Scratch { bytes, words: [first, second], sums, .. } = scratch;
    let a = load(level, &compute.input, local, bytes, first);
    let b = load(level, b, local, bytes, second);
    let (sums, left_shift) = match &compute.start {
        Some(start) => (load(level, &start.view, local, bytes, sums), start.left_shift),
        None => (room(sums, a.len()), 0),
    };
    elementwise::integers(level, op, a, b, left_shift, sums);
    Some(Layout { strides: compute.result.packed().strides, run: a.len(), length: a.len() })
}

pub(super) fn floats(
    level: Level,
    compute: &Compute,
    op: Elementwise,
    local: &mut [u8],
    scratch: &mut Scratch,
) -> bool {
    let (Some(op), Output::Bf16 { relu }) = (kernel(op, compute.start.is_some()), compute.output)
    else {
        return false;
    };
    let [first, second, third] = &mut scratch.bytes;
    let a = &*strided::gather(&compute.input, local, first);
    let b = compute.other.as_ref().map_or(a, |b| strided::gather(b, local, second));
    let results = match &compute.start {
        Some(start) => strided::gather(&start.view, local, third),
        None => room(third, a.len()),
    };
    elementwise::floats(level, op, a, b, relu, results);
    strided::scatter(results, &compute.result, local);
    true
}

pub(super) fn lookup(
    compute: &Compute,
    table: &View,
    rotation: usize,
    local: &mut [u8],
    scratch: &mut Scratch,
) -> bool {
    let bytes = strided::gather(&compute.input, local, &mut scratch.bytes[0]);
    if compute.is_float() {
        substitute::<2>(compute, table, rotation, local, bytes);
    } else {
        substitute::<1>(compute, table, rotation, local, bytes);
    }
    strided::scatter(bytes, &compute.result, local);
    true
}

fn substitute<const SIZE: usize>(
    compute: &Compute,
    table: &View,
    rotation: usize,
    local: &[u8],
    bytes: &mut [u8],
) {
    let [_, channels, h, w] = compute.input.shape;
    let elements = &mut bytes.as_chunks_mut::<SIZE>().0[..compute.input.count()];
    for (channel, c) in elements.chunks_mut(h * w).zip((0..channels).cycle()) {
        let start = table.address([0, (c + rotation) % table.shape[1], 0, 0]);
        let entries = &local[start..].as_chunks::<SIZE>().0[..256];
        channel.iter_mut().for_each(|element| *element = entries[usize::from(element[0])]);
    }
}
