//! Tensors whose elements belong to someone else.

use std::fmt;

use bytemuck::Pod;

use super::{DType, Element, Tensor, element_count};
use crate::Result;
use crate::error::bail;

/// A dense row-major tensor that borrows its elements. Making one copies nothing.
#[derive(Clone, Copy)]
pub struct TensorView<'a> {
    dtype: DType,
    shape: &'a [usize],
    /// Aligned for `dtype`.
    bytes: &'a [u8],
}

impl<'a> TensorView<'a> {
    /// `data` as a tensor of the given shape.
    pub fn new<T: Element>(shape: &'a [usize], data: &'a [T]) -> Result<Self> {
        Self::from_bytes(T::DTYPE, shape, bytemuck::cast_slice(data))
    }

    /// Little-endian `bytes`, which must be aligned for `dtype`.
    pub fn from_bytes(dtype: DType, shape: &'a [usize], bytes: &'a [u8]) -> Result<Self> {
        check_size(dtype, shape, bytes)?;
        if bytes.is_empty() {
            return Ok(Self { dtype, shape, bytes: bytemuck::cast_slice::<u64, u8>(&[]) });
        }
        if !bytes.as_ptr().addr().is_multiple_of(dtype.size()) {
            bail!("the elements are not aligned for {dtype}; copy them");
        }
        Ok(Self { dtype, shape, bytes })
    }

    /// The type of the elements.
    pub fn dtype(self) -> DType {
        self.dtype
    }

    /// The size of each dimension, outermost first.
    pub fn shape(self) -> &'a [usize] {
        self.shape
    }

    /// The number of elements.
    pub fn len(self) -> usize {
        self.bytes.len() >> self.dtype.size().trailing_zeros()
    }

    /// Whether some dimension is 0.
    pub fn is_empty(self) -> bool {
        self.bytes.is_empty()
    }

    /// The elements as little-endian bytes.
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// A copy that owns its elements.
    pub fn to_tensor(self) -> Tensor {
        Tensor::from_bytes(self.dtype, self.shape, self.bytes).expect("a view has been checked")
    }

    /// The bytes as `T`, whose size must divide the element size.
    pub(crate) fn view<T: Pod>(self) -> &'a [T] {
        bytemuck::cast_slice(self.bytes)
    }

    /// One element by flat index. `f64` holds every value of every type exactly.
    pub(crate) fn value(self, index: usize) -> f64 {
        let mut value = [0.0];
        self.load_values(index, &mut value);
        value[0]
    }

    /// Fills `values` with the elements from `start` on.
    #[inline]
    pub(crate) fn load_values(self, start: usize, values: &mut [f64]) {
        fn widen<T: Copy>(from: &[T], to: &mut [f64], convert: impl Fn(T) -> f64) {
            to.iter_mut().zip(from).for_each(|(to, &from)| *to = convert(from));
        }
        let range = start..start + values.len();
        match self.dtype {
            DType::Bf16 => widen(&self.view::<u16>()[range], values, |bits| {
                f32::from_bits(u32::from(bits) << 16).into()
            }),
            dtype => with_storage!(dtype, T => widen(&self.view::<T>()[range], values, T::into)),
        }
    }
}

/// Refuses `bytes` that are not the elements of `shape`.
pub(super) fn check_size(dtype: DType, shape: &[usize], bytes: &[u8]) -> Result<()> {
    let count = element_count(shape)?;
    if count * dtype.size() != bytes.len() {
        let given = bytes.len() as f64 / dtype.size() as f64;
        bail!("shape {shape:?} needs {count} elements, but there are {given}");
    }
    Ok(())
}

impl Tensor {
    /// The same tensor, borrowed.
    pub fn as_view(&self) -> TensorView<'_> {
        TensorView { dtype: self.dtype, shape: &self.shape, bytes: self.bytes() }
    }
}

impl<'a> From<&'a Tensor> for TensorView<'a> {
    fn from(tensor: &'a Tensor) -> Self {
        tensor.as_view()
    }
}

impl fmt::Debug for TensorView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 160;
        let shown: Vec<_> =
            (0..self.len().min(SHOWN)).map(|index| self.dtype.format(self.value(index))).collect();
        let more = if self.len() > SHOWN { ", ..." } else { "" };
        write!(f, "{}{:?} [{}{more}]", self.dtype, self.shape, shown.join(", "))
    }
}

/// Each tensor, borrowed.
pub(crate) fn views<'a>(tensors: impl IntoIterator<Item = &'a Tensor>) -> Vec<TensorView<'a>> {
    tensors.into_iter().map(Tensor::as_view).collect()
}
