//! The fast executor's copies between strided tensors, a run of bytes at a time.

use crate::hw::machine::view::Placement;
use crate::hw::machine::{Space, View};

/// Copies one plane between two tensors of one shape and width, writing in n, c, h, w order.
pub(super) fn copy(from: &View, source: &[u8], to: &View, target: &mut [u8]) {
    match from.place {
        Placement::Constant(value) => {
            let place = Placement::Linear { space: Space::Local, address: 0 };
            copy(&View { place, strides: [0; 4], ..*from }, &value.to_le_bytes(), to, target);
        }
        _ if from.element.width() == 1 => copy_elements::<1>(from, source, to, target),
        _ => copy_elements::<2>(from, source, to, target),
    }
}

fn copy_elements<const SIZE: usize>(from: &View, source: &[u8], to: &View, target: &mut [u8]) {
    let [batch, channels, height, width] = from.shape;
    let [row_steps, mut steps] = [2, 3].map(|axis| [from.strides[axis], to.strides[axis]]);
    if width == 1 {
        steps = row_steps;
    }
    let rows_join = row_steps == steps.map(|step| step * width);
    let (rows, joined) = if rows_join { (1, height) } else { (height, 1) };
    for n in 0..batch {
        for c in 0..channels {
            let (read, write) = (from.address([n, c, 0, 0]), to.address([n, c, 0, 0]));
            let count = joined * from.width(c);
            for row in 0..rows {
                let (source, target) = (
                    &source[read + row * row_steps[0]..],
                    &mut target[write + row * row_steps[1]..],
                );
                copy_run::<SIZE>(source, target, steps, count);
            }
        }
    }
}

#[inline(always)]
fn copy_run<const SIZE: usize>(source: &[u8], target: &mut [u8], steps: [usize; 2], count: usize) {
    if steps == [SIZE, SIZE] {
        target[..count * SIZE].copy_from_slice(&source[..count * SIZE]);
    } else if steps == [0, SIZE] {
        target.as_chunks_mut::<SIZE>().0[..count].fill(source.as_chunks().0[0]);
    } else {
        for index in 0..count {
            target[index * steps[1]..][..SIZE].copy_from_slice(&source[index * steps[0]..][..SIZE]);
        }
    }
}

/// The first `length` items of a buffer that only ever grows. They hold whatever was there.
pub(super) fn room<T: Copy + Default>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::default());
    }
    &mut buffer[..length]
}

/// Packs a tensor's first plane into `buffer`, in walk order, with room for whole SIMD blocks.
pub(super) fn gather<'b>(view: &View, memory: &[u8], buffer: &'b mut Vec<u8>) -> &'b mut [u8] {
    let bytes =
        room(buffer, view.count().next_multiple_of(crate::simd::tpu::BLOCK) * view.element.width());
    copy(view, memory, &view.packed(), bytes);
    bytes
}

/// Writes packed elements to a tensor's first plane.
pub(super) fn scatter(bytes: &[u8], view: &View, memory: &mut [u8]) {
    copy(&view.packed(), bytes, view, memory);
}
