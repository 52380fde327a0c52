//! A formula applied to whole tensors.

use rayon::prelude::*;

use super::formula::{AnyFormula, BLOCK, Formula, boxed};
use super::{Binding, Layer, Operands, Outcome, Params, Point, RowPart};
use crate::num::{AnySteps, Int, Rng, Trace, Undefined};
use crate::simd::Level;
use crate::simd::blocks::Rows;
use crate::tensor::store_values;
use crate::{DType, Error, ErrorKind, Result, Tensor, TensorView, Warning, WarningKind};

/// The elements that one thread takes at a time. It is even, as the kernels need.
const PIECE: usize = 1 << 17;

/// A semantics with its parameters, bound to the type and shapes of its inputs.
///
/// That of a layer is its output stage: the formula's one operand is an `i32` sum. Wherever it takes
/// `inputs`, they may be either `x` and `w`, or the tensor of their sums.
pub(crate) struct Bound {
    pub dtype: DType,
    /// The shape of every output.
    pub shape: Vec<usize>,
    pub output_types: Vec<DType>,
    /// Element `i` belongs to channel `i / run % channels`.
    pub channels: usize,
    pub run: usize,
    pub rows: Rows,
    /// The places that the semantics tells apart.
    pub places: &'static [RowPart],
    /// There is one input and few results, and between the branches that the reference notes
    /// the result is monotone.
    pub stepwise: bool,
    pub warnings: Vec<Warning>,
    /// The parameters that were worked out from others, with a value for each channel.
    pub derived: Params,
    pub layer: Option<Layer>,
    formula: Box<dyn AnyFormula>,
}

/// The elements for which a reference has no value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UndefinedAt {
    pub first: usize,
    pub count: usize,
    pub why: Undefined,
}

impl UndefinedAt {
    /// For callers to whom an undefined input is an error.
    pub fn error(self) -> Error {
        let cause = format!("the result of element {} is undefined: {}", self.first, self.why.0);
        Error::new(cause).of_kind(ErrorKind::Undefined)
    }

    fn merge(earlier: Option<Self>, later: Option<Self>) -> Option<Self> {
        match (earlier, later) {
            (Some(a), Some(b)) => Some(Self { count: a.count + b.count, ..a }),
            (a, b) => a.or(b),
        }
    }
}

impl Bound {
    /// The outputs have the first input's shape, and form one row that is all body.
    pub(super) fn new<I: Int>(
        binding: &Binding,
        outputs: &[DType],
        formula: impl Formula<I>,
    ) -> Result<Self> {
        let shape = binding.shapes[0].clone();
        let (channels, run) = binding.params.channels(&shape)?;
        Ok(Self {
            dtype: binding.dtype,
            output_types: outputs.to_vec(),
            channels,
            run,
            rows: Rows::in_groups(shape.iter().product(), 1),
            shape,
            places: &[RowPart::Body],
            stepwise: false,
            warnings: Vec::new(),
            derived: Params::default(),
            layer: None,
            formula: boxed(formula),
        })
    }

    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// The reference for one element.
    pub fn value(&self, at: &Point, steps: &mut dyn AnySteps) -> Outcome {
        self.formula.value(at, steps)
    }

    /// The reference for many elements, replacing what `outcomes` held.
    pub fn values(&self, points: &[Point], outcomes: &mut Vec<Outcome>) {
        self.formula.values(points, outcomes);
    }

    pub fn trace(&self, at: &Point) -> (Trace, Outcome) {
        let mut trace = Trace::default();
        let outcome = self.value(at, &mut trace);
        (trace, outcome)
    }

    pub fn warning(&self, at: &Point) -> Option<&'static str> {
        self.formula.warning(at)
    }

    /// Realistic operands of the inputs' type.
    pub fn typical(&self, channel: usize, normal: Operands) -> Operands {
        self.formula.typical(channel, normal).map(|value| match self.dtype.limits() {
            Some(limits) => (value.round() as i64).clamp(limits.min, limits.max) as f64,
            None if self.dtype == DType::F32 => f64::from(value as f32),
            None => value,
        })
    }

    pub fn edges(&self, channel: usize, rng: &mut Rng) -> Vec<Operands> {
        self.formula.edges(channel, rng)
    }

    /// The places that this semantics or `other` tells apart.
    pub fn places_with(&self, other: &Self) -> &'static [RowPart] {
        if self.places.len() >= other.places.len() { self.places } else { other.places }
    }

    pub fn channel_of(&self, index: usize) -> usize {
        index / self.run % self.channels
    }

    pub fn place_of(&self, index: usize) -> RowPart {
        self.place_in_row(index % self.rows.length)
    }

    #[inline]
    fn place_in_row(&self, column: usize) -> RowPart {
        match self.places {
            [_, ..] if column >= self.rows.body => RowPart::Tail,
            [_, RowPart::OddBody, ..] if column % 2 == 1 => RowPart::OddBody,
            _ => RowPart::Body,
        }
    }

    pub fn point(&self, inputs: &[TensorView], index: usize) -> Point {
        let mut point = [Point::default()];
        self.fill_points(inputs, index, &mut point);
        point[0]
    }

    /// The layer, if its sums have yet to be taken from `inputs`.
    pub fn summing(&self, inputs: &[TensorView]) -> Option<&Layer> {
        self.layer.as_ref().filter(|_| inputs.len() > 1)
    }

    /// Sets the operands of up to [`BLOCK`] elements from `start` on.
    fn load(&self, inputs: &[TensorView], start: usize, points: &mut [Point]) {
        if let Some(layer) = self.summing(inputs) {
            for (at, index) in points.iter_mut().zip(start..) {
                at.operands[0] = (layer.sum(inputs, index) as i32).into();
            }
            return;
        }
        let mut values = [0.0; BLOCK];
        let values = &mut values[..points.len()];
        for (operand, input) in inputs.iter().enumerate() {
            // A smaller input gives each of its values to this many elements in a row.
            match self.len() / input.len() {
                1 => input.load_values(start, values),
                repeat => {
                    for part in Rows::in_groups(repeat, 1).stretches(start, values.len()) {
                        values[part.range].fill(input.value(part.row));
                    }
                }
            }
            points.iter_mut().zip(&*values).for_each(|(at, &value)| at.operands[operand] = value);
        }
    }

    /// Builds the points of up to [`BLOCK`] elements from `start` on.
    fn fill_points(&self, inputs: &[TensorView], start: usize, points: &mut [Point]) {
        self.load(inputs, start, points);
        let (mut channel, mut in_run) = (self.channel_of(start), start % self.run);
        let mut column = start % self.rows.length;
        for (at, index) in points.iter_mut().zip(start..) {
            (at.channel, at.place) = (channel, self.place_in_row(column));
            if at.place != RowPart::Tail && self.places.get(1) == Some(&RowPart::OddBody) {
                let partner = index - column + (column ^ 1);
                let of =
                    |input: TensorView| input.value(partner / (self.len() / input.len())) as i8;
                at.partner = std::array::from_fn(|operand| of(inputs[operand]));
            }
            (in_run, column) =
                (in_run + 1, if column + 1 == self.rows.length { 0 } else { column + 1 });
            if in_run == self.run {
                (in_run, channel) = (0, if channel + 1 == self.channels { 0 } else { channel + 1 });
            }
        }
    }

    pub fn blank_outputs(&self) -> Result<Vec<Tensor>> {
        self.output_types.iter().map(|&dtype| Tensor::zeros(dtype, &self.shape)).collect()
    }

    /// Fills `outputs` from the reference, on all threads. Undefined elements are left zero.
    pub fn reference(&self, inputs: &[TensorView], outputs: &mut [Tensor]) -> Option<UndefinedAt> {
        self.reference_into(
            inputs,
            &mut outputs.iter_mut().map(Tensor::bytes_mut).collect::<Vec<_>>(),
        )
    }

    /// The same, into aligned bytes of the outputs' sizes.
    pub fn reference_into(
        &self,
        inputs: &[TensorView],
        outputs: &mut [&mut [u8]],
    ) -> Option<UndefinedAt> {
        // A small job starts no threads, which a C program would be left with.
        if self.len() <= PIECE {
            return self.reference_piece(inputs, 0, outputs);
        }
        let mut pieces: Vec<Vec<&mut [u8]>> = Vec::new();
        pieces.resize_with(self.len().div_ceil(PIECE), Vec::new);
        for (output, dtype) in outputs.iter_mut().zip(&self.output_types) {
            let parts = output.chunks_mut(PIECE * dtype.size());
            pieces.iter_mut().zip(parts).for_each(|(piece, bytes)| piece.push(bytes));
        }
        let pieces = pieces.into_par_iter().enumerate();
        pieces
            .map(|(piece, mut outputs)| self.reference_piece(inputs, piece * PIECE, &mut outputs))
            .reduce(|| None, UndefinedAt::merge)
    }

    fn reference_piece(
        &self,
        inputs: &[TensorView],
        start: usize,
        outputs: &mut [&mut [u8]],
    ) -> Option<UndefinedAt> {
        let end = self.len().min(start + PIECE);
        let (mut points, mut outcomes) = ([Point::default(); BLOCK], Vec::new());
        let (mut values, mut undefined) = (Vec::new(), None);
        for first in (start..end).step_by(BLOCK) {
            let points = &mut points[..BLOCK.min(end - first)];
            self.fill_points(inputs, first, points);
            self.values(points, &mut outcomes);
            for (outcome, first) in outcomes.iter().zip(first..) {
                if let Err(why) = *outcome {
                    undefined =
                        UndefinedAt::merge(undefined, Some(UndefinedAt { first, count: 1, why }));
                }
            }
            for (output, (bytes, &dtype)) in outputs.iter_mut().zip(&self.output_types).enumerate()
            {
                values.clear();
                values.extend(outcomes.iter().map(|outcome| outcome.map_or(0.0, |v| v[output])));
                store_values(dtype, &values, &mut bytes[(first - start) * dtype.size()..]);
            }
        }
        undefined
    }

    /// What the original would print for these inputs, each message once.
    pub fn element_warnings(&self, inputs: &[TensorView]) -> Vec<Warning> {
        let mut seen: Vec<(&str, usize, usize)> = Vec::new();
        for index in (0..self.len()).take_while(|_| self.formula.warns()) {
            let Some(text) = self.warning(&self.point(inputs, index)) else { continue };
            match seen.iter_mut().find(|entry| entry.0 == text) {
                Some(entry) => entry.2 += 1,
                None => seen.push((text, index, 1)),
            }
        }
        let describe = |(text, first, count)| {
            let text = format!("{text} ({count} of {} elements, first at {first})", self.len());
            Warning::new(WarningKind::Input, text)
        };
        seen.into_iter().map(describe).collect()
    }

    /// Whether the magnitudes of the inputs alone show that no element is undefined.
    pub fn is_surely_defined(&self, inputs: &[TensorView]) -> bool {
        // Without an early exit, the loop is vectorized.
        fn all<T: Copy>(values: &[T], holds: impl Fn(T) -> bool) -> bool {
            values.iter().fold(true, |all, &value| all & holds(value))
        }
        let limit = self.formula.defined_below();
        if let Some(layer) = self.summing(inputs) {
            return (layer.largest_sum() as f64) < limit;
        }
        let (real, whole) = (limit as f32, limit as u32);
        limit == f64::INFINITY
            || match self.dtype {
                DType::F32 => all(inputs[0].view(), |x: f32| x.abs() < real),
                DType::I32 => all(inputs[0].view(), |x: i32| x.unsigned_abs() < whole),
                _ => false,
            }
    }

    /// The kernel alone, on the elements from `start` on.
    pub(super) fn kernel_from(
        &self,
        level: Level,
        inputs: &[TensorView],
        start: usize,
        out: &mut [u8],
    ) -> bool {
        self.formula.kernel(level, inputs, start, out)
    }

    /// Fills `output` from the SIMD kernel, on all threads if it is large. Returns false if the
    /// op has no kernel.
    pub fn kernel(&self, level: Level, inputs: &[TensorView], output: &mut Tensor) -> bool {
        self.kernel_into(level, inputs, output.bytes_mut())
    }

    /// The same, into aligned bytes of the output's size.
    pub fn kernel_into(&self, level: Level, inputs: &[TensorView], output: &mut [u8]) -> bool {
        if let Some(layer) = self.summing(inputs) {
            let Some(sums) = layer.kernel_sums(level, inputs) else { return false };
            // An output stage that has no kernel takes the kernels' sums all the same.
            if !sums.is_empty() && !self.kernel_into(level, &[sums.as_view()], output) {
                self.reference_into(&[sums.as_view()], &mut [output]);
            }
            return true;
        }
        let size = self.output_types[0].size();
        if self.len() <= PIECE {
            return self.kernel_from(level, inputs, 0, output);
        }
        // Pieces start with a row, or at an even position within a long one.
        let group = self.rows.length * (PIECE / self.rows.length).max(1);
        // Work that is not split stays on this thread. Waking a pool's only one would add time.
        let least = if rayon::current_num_threads() == 1 { usize::MAX } else { 1 };
        output.par_chunks_mut(group * size).with_min_len(least).enumerate().all(
            |(number, bytes)| {
                bytes.par_chunks_mut(PIECE * size).with_min_len(least).enumerate().all(
                    |(piece, bytes)| {
                        self.kernel_from(level, inputs, number * group + piece * PIECE, bytes)
                    },
                )
            },
        )
    }
}
