//! How a build holds a layer, and the way between that and real values.

use std::fmt;
use std::ops::Range;

use crate::num::bf16::{self, Wide};
use crate::runtime::to_steps;
use crate::{DType, Result, Tensor};

/// The tensor info keeps six decimals of a scale.
const SCALE_SLACK: f32 = 6e-7;

/// One layer of a build or of the float network.
#[derive(Clone)]
pub(super) struct Form {
    pub name: String,
    pub dtype: DType,
    pub shape: Vec<usize>,
    /// The real value of one step.
    pub scale: Option<f32>,
    /// Whether the scale has only the tensor info's decimals.
    pub is_rounded: bool,
    pub is_input: bool,
    /// The elements that are never computed, because nothing reads them.
    pub gaps: Vec<Range<usize>>,
}

impl Form {
    pub fn len(&self) -> usize {
        self.shape.iter().product()
    }

    pub fn is_quantized(&self) -> bool {
        self.dtype.size() == 1
    }

    /// The largest value that an 8-bit layer can hold.
    pub fn threshold(&self) -> Option<f32> {
        let top = if self.dtype == DType::I8 { 127.0 } else { 255.0 };
        self.is_quantized().then(|| top * self.step())
    }

    fn step(&self) -> f32 {
        self.scale.unwrap_or(1.0)
    }

    /// Whether equal bits stand for equal values in both.
    pub fn is_like(&self, other: &Self) -> bool {
        let slack = if self.is_rounded || other.is_rounded { SCALE_SLACK } else { 0.0 };
        self.dtype == other.dtype && (self.step() - other.step()).abs() <= slack
    }

    pub fn real(&self, tensor: &Tensor) -> Vec<f32> {
        let step = self.step();
        match self.dtype {
            DType::I8 => tensor.view::<i8>().iter().map(|&x| f32::from(x) * step).collect(),
            DType::Bf16 => tensor.view().iter().copied().map(bf16::to_f32).collect(),
            DType::F32 => tensor.view().to_vec(),
            _ => tensor.values().map(|x| x as f32 * step).collect(),
        }
    }

    /// The nearest that this layer can hold of a tensor of the layer `from`.
    pub fn nearest(&self, from: &Self, tensor: &Tensor) -> Result<Tensor> {
        if self.is_like(from) {
            return tensor.clone().reshape(&self.shape);
        }
        let (real, per_unit) = (from.real(tensor), self.step().recip());
        let each = real.iter().copied();
        match (self.dtype, self.dtype.limits()) {
            (DType::I8, _) => {
                Tensor::new(&self.shape, &Vec::from_iter(each.map(|x| to_steps(x, per_unit))))
            }
            (DType::Bf16, _) => {
                let halves = Vec::from_iter(each.map(|x| Wide::new(x).to_bf16(false)));
                Ok(Tensor::new(&self.shape, &halves)?.reinterpret(DType::Bf16))
            }
            (dtype, Some(limits)) => Tensor::from_fn(dtype, &self.shape, |at| {
                ((real[at] * per_unit).round() as i64).clamp(limits.min, limits.max) as f64
            }),
            (dtype, None) => Tensor::new(&self.shape, &real)?.convert(dtype),
        }
    }

    /// Gives the elements that were never computed the values that they have in `other`.
    pub fn fill_gaps<T: Copy>(&self, values: &mut [T], other: &[T]) {
        let size = values.len() / self.len();
        for span in self.gaps.iter().map(|gap| gap.start * size..gap.end * size) {
            values[span.clone()].copy_from_slice(&other[span]);
        }
    }
}

/// Such as `i8 in steps of 0.047194`.
impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.dtype)?;
        self.scale.iter().try_for_each(|scale| write!(f, " in steps of {scale}"))
    }
}
