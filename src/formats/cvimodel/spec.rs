//! What a model's tables say about one tensor.

use std::fmt;
use std::ops::Range;

use crate::{DType, Result, Tensor};

/// Scratch memory that layers reuse. Regions 0 to 7 are the TDMA's base registers.
pub(crate) const SHARED: usize = 0;
pub(crate) const WEIGHTS: usize = 1;
/// Tensors that pass from one routine to another.
pub(crate) const PRIVATE: usize = 2;
/// Tensors that only CPU routines can reach.
pub(crate) const HOST: usize = 8;
pub(crate) const REGIONS: usize = 9;

/// Where a tensor starts in global memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GlobalAddress {
    pub region: usize,
    pub offset: usize,
}

impl GlobalAddress {
    /// Splits an address of the compiler's: the region is in bits 40 to 42.
    pub fn of(address: u64) -> Self {
        Self { region: (address >> 40) as usize & 7, offset: (address & ((1 << 40) - 1)) as usize }
    }
}

/// The name, type and shape of one of a model's tensors.
#[derive(Clone, Debug, PartialEq)]
pub struct TensorSpec {
    pub(crate) name: String,
    pub(crate) dtype: DType,
    pub(crate) shape: [usize; 4],
    pub(crate) place: GlobalAddress,
    /// As stored: an input's is steps per unit, any other tensor's is units per step.
    pub(crate) stored_scale: Option<f32>,
    pub(crate) is_input: bool,
    /// A later tensor reuses its memory.
    pub(crate) overwritten: bool,
    pub(crate) pixel_format: Option<String>,
    /// For an aligned image, whose `shape` is that of its padded buffer.
    pub(crate) padding: Option<super::Padding>,
    pub(crate) advice: TensorAdvice,
}

/// What a file tells applications about a tensor, exactly as stored. No inference reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TensorAdvice {
    /// Steps per unit for an input, units per step for any other tensor; 1 if the file has none.
    pub qscale: f32,
    /// The step that stands for 0.
    pub zero_point: i32,
    /// For the camera pipeline: the mean of each channel, or 0.
    pub mean: [f32; 3],
    /// For the camera pipeline: the factor of each channel, or 1.
    pub scale: [f32; 3],
}

impl Default for TensorAdvice {
    fn default() -> Self {
        Self { qscale: 1.0, zero_point: 0, mean: [0.0; 3], scale: [1.0; 3] }
    }
}

impl TensorSpec {
    /// The compiler's name for it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The type in which the model takes or gives it.
    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// Always four sizes. An image with padded rows is `[1, 1, 1, size]`.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The real value of one step of an 8-bit tensor.
    pub fn scale(&self) -> Option<f32> {
        self.stored_scale.map(|scale| if self.is_input { scale.recip() } else { scale })
    }

    /// The layout of a camera frame that the model preprocesses itself, such as `RGB_PACKED`.
    pub fn pixel_format(&self) -> Option<&str> {
        self.pixel_format.as_deref()
    }

    /// The image's shape, as the file lists it, if this is an aligned image: one with padded rows.
    pub fn aligned_shape(&self) -> Option<[usize; 4]> {
        self.padding.as_ref().map(|padding| padding.image_shape)
    }

    /// The numbers that the vendor's runtime reports for it.
    pub fn advice(&self) -> TensorAdvice {
        self.advice
    }

    /// Whether it holds a camera's bytes. Older compilers also give a pixel format to an input that
    /// is preprocessed already.
    pub(crate) fn has_pixels(&self) -> bool {
        self.dtype == DType::U8 && self.pixel_format.is_some()
    }

    /// How many items it holds.
    pub(crate) fn batch(&self) -> usize {
        self.aligned_shape().unwrap_or(self.shape)[0]
    }

    pub(crate) fn len(&self) -> usize {
        self.shape.iter().product()
    }

    /// Its bytes within its region.
    pub(crate) fn range(&self) -> Range<usize> {
        self.place.offset..self.place.offset + self.len() * self.dtype.size()
    }

    pub(crate) fn tensor(&self, bytes: &[u8]) -> Result<Tensor> {
        Tensor::from_bytes(self.dtype, &self.shape, bytes)
    }
}

impl fmt::Display for TensorSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {} {:?}", self.name, self.dtype, self.shape)
    }
}
