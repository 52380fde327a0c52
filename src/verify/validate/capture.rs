//! Holds each layer's pieces against the reference as they are produced, and can put the right
//! values in their place.

use std::collections::HashMap;

use super::reference::Expected;
use crate::runtime::memory::Memories;
use crate::runtime::plan::{Piece, Plan, PlannedLayer};
use crate::runtime::{Intervention, Moment, Observer};
use crate::tensor::coordinates;
use crate::{DType, Result, Tensor};

/// One layer, put together from its pieces.
///
/// Tiles overlap, and a stored tensor is read twice. Of several readings of an element the one
/// furthest from the reference is kept, so that a right one cannot hide a wrong one.
pub(super) struct Captured {
    pub tensor: Tensor,
    /// For each item of the batch and row, the first piece that held it.
    first: Vec<Option<usize>>,
    /// The elements that a later piece gave instead.
    replaced: HashMap<usize, usize>,
    /// Whether a later reading gave neither what the first gave nor the reference's value.
    conflicting: bool,
}

impl Captured {
    /// The piece from which an element was taken.
    pub fn origin(&self, element: usize) -> Option<usize> {
        let at = coordinates(self.tensor.shape(), element);
        self.replaced.get(&element).copied().or(self.first[at[0] * self.tensor.shape()[2] + at[2]])
    }

    /// The elements that the run computed. A consumer with a stride may not need the last rows.
    pub fn computed(&self) -> usize {
        self.tensor.len() / self.first.len() * self.first.iter().flatten().count()
    }

    /// Whether [`tensor`](Self::tensor) stands for every reading. If not, those that were dropped
    /// were only nearer to the reference, and say nothing for other values.
    pub fn is_consistent(&self) -> bool {
        !self.conflicting
    }

    /// Gives the rows of `other` that the run never computed the values that they have here.
    pub fn fill_gaps(&self, other: &mut Tensor) {
        let &[_, channels, height, width] = self.tensor.shape() else { return };
        let size = width * self.tensor.dtype().size();
        let rows = other.bytes_mut().chunks_exact_mut(size).zip(self.tensor.bytes().chunks(size));
        for (index, (to, from)) in rows.enumerate() {
            if self.first[index / (channels * height) * height + index % height].is_none() {
                to.copy_from_slice(from);
            }
        }
    }

    pub fn is_widened(&self) -> bool {
        is_widened(&self.tensor)
    }
}

/// As an observer it only reads. As an intervention it also replaces each piece with the
/// reference once it is read, so that no error is handed on.
pub(super) struct Capture<'a> {
    plan: &'a Plan,
    expected: &'a [Option<Expected>],
    /// Rows that were never computed hold the reference's values.
    pub layers: Vec<Option<Captured>>,
}

impl<'a> Capture<'a> {
    /// Only layers that have a reference are captured.
    pub fn new(plan: &'a Plan, expected: &'a [Option<Expected>]) -> Self {
        Self { plan, expected, layers: expected.iter().map(|_| None).collect() }
    }

    /// Reads a piece, and says whether it differs from the reference.
    fn take(&mut self, number: usize, piece: &Piece, memories: &Memories) -> bool {
        let Some(Expected { tensor: expected, .. }) = &self.expected[piece.layer] else {
            return false;
        };
        let PlannedLayer { shape: [batch, _, height, width], dtype, .. } =
            self.plan.layers[piece.layer];
        let captured = self.layers[piece.layer].get_or_insert_with(|| Captured {
            tensor: expected.clone(),
            first: vec![None; batch * height],
            replaced: HashMap::new(),
            conflicting: false,
        });
        let (stored, kept) = (width * dtype.size(), width * expected.dtype().size());
        let mut differs = false;
        for row in self.plan.rows(piece) {
            let is_first = *captured.first[row.line].get_or_insert(number) == number;
            let mut found = &memories.bytes(piece.memory)[row.address..][..stored];
            let widened;
            if kept != stored {
                widened = widen(found, dtype);
                found = bytemuck::cast_slice(&widened);
            }
            if found == &expected.bytes()[row.index * kept..][..kept] {
                continue;
            }
            differs = true;
            if is_first {
                captured.tensor.bytes_mut()[row.index * kept..][..kept].copy_from_slice(found);
            } else {
                captured.merge(number, row.index * width, found, expected);
            }
        }
        differs
    }
}

impl Captured {
    /// Takes from a second reading of the row at `start` what is further from the reference.
    fn merge(&mut self, piece: usize, start: usize, found: &[u8], expected: &Tensor) {
        let size = expected.dtype().size();
        for (index, new) in (start..).zip(found.chunks_exact(size)) {
            let span = index * size..(index + 1) * size;
            let old = &self.tensor.bytes()[span.clone()];
            if new == old || new == &expected.bytes()[span.clone()] {
                continue;
            }
            self.conflicting = true;
            let mut saved = [0; 8];
            saved[..size].copy_from_slice(old);
            // NaN is further off than any number.
            let error =
                |it: &Tensor| (it.value(index) - expected.value(index)).abs().min(f64::INFINITY);
            let before = error(&self.tensor);
            self.tensor.bytes_mut()[span.clone()].copy_from_slice(new);
            if error(&self.tensor) < before {
                self.tensor.bytes_mut()[span].copy_from_slice(&saved[..size]);
            } else {
                self.replaced.insert(index, piece);
            }
        }
    }
}

fn widen(row: &[u8], dtype: DType) -> Vec<i16> {
    row.iter()
        .map(|&byte| if dtype == DType::I8 { (byte as i8).into() } else { byte.into() })
        .collect()
}

/// Writes the reference's elements from `start` on, as near as `dtype` can hold them.
pub(super) fn restore(target: &mut [u8], dtype: DType, expected: &Tensor, start: usize) {
    if dtype == expected.dtype() {
        target.copy_from_slice(&expected.bytes()[start * dtype.size()..][..target.len()]);
        return;
    }
    for (index, byte) in (start..).zip(target) {
        let value = expected.value(index);
        *byte = if dtype == DType::I8 { value as i8 as u8 } else { value as u8 };
    }
}

impl Observer for Capture<'_> {
    fn reached(&mut self, now: &Moment) {
        for (number, piece) in self.plan.due(now.position) {
            self.take(number, piece, now.memories);
        }
    }
}

impl Intervention for Capture<'_> {
    /// Piece by piece, since a view shares its bytes with the layer that it shows.
    fn apply(&mut self, position: usize, memories: &mut Memories) {
        for (number, piece) in self.plan.due(position) {
            if self.take(number, piece, memories)
                && let Some(expected) = &self.expected[piece.layer]
            {
                let PlannedLayer { shape: [.., width], dtype, .. } = self.plan.layers[piece.layer];
                let memory = memories.bytes_mut(piece.memory);
                for row in self.plan.rows(piece) {
                    let target = &mut memory[row.address..][..width * dtype.size()];
                    restore(target, dtype, &expected.tensor, row.index * width);
                }
            }
        }
    }
}

/// The two tensors in the form in which they are compared, and whether that hid a zero's sign.
///
/// The TPU makes an f32 by widening a bf16, so such tensors are compared in bf16 steps. It also
/// turns -0 into 0, which the interpreter's ReLU does not, so the two zeros count as equal.
pub(super) fn comparable(expected: &Tensor, actual: &Tensor) -> Result<([Tensor; 2], bool)> {
    let dtype =
        if is_widened(expected) && is_widened(actual) { DType::Bf16 } else { actual.dtype() };
    let (mut expected, actual) = (expected.clone().convert(dtype)?, actual.clone().convert(dtype)?);
    let hidden = match dtype {
        DType::Bf16 => copy_zeros(expected.view_mut(), actual.view(), |bits: u16| bits << 1 == 0),
        DType::F32 => copy_zeros(expected.view_mut(), actual.view(), |bits: u32| bits << 1 == 0),
        _ => false,
    };
    Ok(([expected, actual], hidden))
}

fn is_widened(tensor: &Tensor) -> bool {
    tensor.dtype() == DType::F32 && tensor.view::<u32>().iter().all(|&bits| bits as u16 == 0)
}

fn copy_zeros<T: Copy + PartialEq>(to: &mut [T], from: &[T], is_zero: impl Fn(T) -> bool) -> bool {
    let zeros = to.iter_mut().zip(from).filter(|(to, from)| is_zero(**to) && is_zero(**from));
    zeros.fold(false, |changed, (to, &from)| (std::mem::replace(to, from) != from) | changed)
}
