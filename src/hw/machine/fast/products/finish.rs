//! From a band of sums to results in local memory.

use super::strided::{self, BUFFER};
use crate::hw::machine::View;
use crate::hw::machine::fast::{Buffer, output};
use crate::hw::machine::tiu::stage::Stage;
use crate::hw::machine::tiu::{Compute, Output, Task, plain};
use crate::num::bf16::Wide;
use crate::simd::Level;
use crate::simd::tpu::output::{self as kernels, IntegerStage, Runs, Targets};

/// An output stage.
#[derive(Debug)]
pub(super) struct Finish {
    kind: FinishKind,
    /// A matrix's bias for each sum of a run. Empty if there is none.
    columns: Vec<i32>,
}

#[derive(Debug)]
enum FinishKind {
    Integers(IntegerStage),
    Bf16 { relu: bool },
    FloatPartialSums,
}

/// Some runs of sums and the results that they are for.
pub(super) struct Band {
    /// The first run's channel, or row of a matrix.
    pub first: usize,
    pub runs: Runs,
    /// The strides of n, c, h and w, in sums.
    pub strides: [usize; 4],
    pub result: View,
}

/// The most runs whose addresses are worked out at a time.
const RUNS_AT_ONCE: usize = 32;

impl Band {
    /// Whether each run is one channel, whose results lie in one plane just as its sums do.
    fn is_direct(&self) -> bool {
        let View { shape: [_, _, h, w], strides, element, .. } = self.result;
        let (size, [_, run, pitch, _]) = (element.width(), self.strides);
        (self.strides[0], run, self.runs.count) == (0, self.runs.run, h * w)
            && (element.planes().len(), strides[3]) == (1, size)
            && (h == 1 || (pitch, strides[2]) == (w, w * size))
    }

    /// The sums as a tensor of the result's shape, with `size` bytes to each.
    pub fn view(&self, size: usize) -> View {
        View { place: BUFFER, strides: self.strides.map(|stride| stride * size), ..self.result }
    }
}

impl Finish {
    /// For runs of `run` sums. A float convolution's bias is left to its weights.
    pub fn new(compute: &Compute, stage: Option<&Stage>, local: &[u8], run: usize) -> Self {
        let mut kind = match compute.output {
            Output::Bf16 { relu } => FinishKind::Bf16 { relu },
            _ if compute.is_float() => FinishKind::FloatPartialSums,
            _ => FinishKind::Integers(output::integers(stage, &compute.result)),
        };
        let mut columns = Vec::new();
        if let (Task::Matmul, Some(bias)) = (compute.task, &compute.bias) {
            if let FinishKind::Integers(IntegerStage { scalings, .. }) = &mut kind {
                // The columns differ in their bias alone.
                columns.extend(scalings.iter_mut().map(|it| std::mem::take(&mut it.bias)));
                scalings.truncate(1);
            } else {
                let biases = plain::values::<Wide>(bias, local);
                columns.extend(biases.iter().map(|bias| bias.0.to_bits() as i32));
            }
            columns.resize(run, 0);
        }
        Self { kind, columns }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        let scalings = match &self.kind {
            FinishKind::Integers(stage) => size_of_val(&stage.scalings[..]),
            _ => 0,
        };
        scalings + size_of_val(&self.columns[..])
    }

    pub fn store(
        &self,
        level: Level,
        band: &Band,
        sums: &mut [i32],
        results: &mut Buffer<u8>,
        local: &mut [u8],
    ) {
        let (element, runs) = (band.result.element, band.runs);
        if element.is_float() && !self.columns.is_empty() {
            kernels::add_to_columns(level, sums, &self.columns);
        } else if !self.columns.is_empty() {
            for (sum, bias) in
                sums.chunks_mut(runs.run).flat_map(|row| row.iter_mut().zip(&self.columns))
            {
                *sum = sum.wrapping_add(*bias);
            }
        }
        let plane = sums.len() * element.width();
        if band.is_direct() {
            let mut starts = strided::starts(&band.result, 0);
            for (index, sums) in sums.chunks(RUNS_AT_ONCE * runs.run).enumerate() {
                let own: [_; RUNS_AT_ONCE] = std::array::from_fn(|_| starts.next().unwrap_or(0));
                let first = band.first + index * RUNS_AT_ONCE;
                self.apply(level, first, runs, sums, Targets::At(&own), local);
            }
            return;
        }
        let bytes = results.room(plane * element.planes().len());
        self.apply(level, band.first, runs, sums, Targets::Alike { plane }, bytes);
        let from = band.view(element.width());
        for (to, bytes) in strided::planes(&band.result).zip(bytes.chunks(plane)) {
            strided::copy(level, &from, bytes, &to, local);
        }
    }

    fn apply(
        &self,
        level: Level,
        first: usize,
        runs: Runs,
        sums: &[i32],
        targets: Targets<'_>,
        bytes: &mut [u8],
    ) {
        match &self.kind {
            FinishKind::Integers(stage) => {
                kernels::integers(level, stage, first, runs, sums, targets, bytes)
            }
            FinishKind::Bf16 { relu } => kernels::bf16(level, *relu, runs, sums, targets, bytes),
            FinishKind::FloatPartialSums => {
                let (high, low) = bytes.as_chunks_mut().0.split_at_mut(sums.len());
                for ((&sum, high), low) in sums.iter().zip(high).zip(low) {
                    // Adding 0 clears the sign of a zero.
                    let bits = Wide(f32::from_bits(sum as u32) + 0.0).to_partial_sum();
                    [*high, *low] = [(bits >> 16) as u16, bits as u16].map(u16::to_le_bytes);
                }
            }
        }
    }
}
