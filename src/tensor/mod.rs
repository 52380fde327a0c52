//! Dense row-major tensors.

use std::fmt;
use std::str::FromStr;

use bytemuck::Pod;

use crate::error::bail;
use crate::num::Limits;
use crate::{Error, Result, names};

/// The most elements that one tensor may hold.
pub(crate) const MAX_ELEMENTS: usize = 1 << 28;
/// The most dimensions that one tensor may have.
pub(crate) const MAX_RANK: usize = 32;

/// The type of a tensor's elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DType {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    /// The top half of an `f32`, stored as `u16`.
    Bf16,
    F32,
    F64,
}

/// Evaluates `$body` with `$T` as the Rust type that stores `$dtype`.
macro_rules! with_storage {
    ($dtype:expr, $T:ident => $body:expr) => {
        with_storage!(@arms $dtype, $T, $body, I8 i8, U8 u8, I16 i16, U16 u16, I32 i32, U32 u32,
            Bf16 u16, F32 f32, F64 f64)
    };
    (@arms $dtype:expr, $T:ident, $body:expr, $($variant:ident $storage:ty),*) => {
        match $dtype { $(DType::$variant => { type $T = $storage; $body })* }
    };
}

mod view;

pub use view::TensorView;
pub(crate) use view::views;

impl DType {
    /// Each type with its own name and NumPy's.
    pub(crate) const NAMES: [(Self, &str, &str); 9] = [
        (Self::I8, "i8", "int8"),
        (Self::U8, "u8", "uint8"),
        (Self::I16, "i16", "int16"),
        (Self::U16, "u16", "uint16"),
        (Self::I32, "i32", "int32"),
        (Self::U32, "u32", "uint32"),
        (Self::Bf16, "bf16", "bfloat16"),
        (Self::F32, "f32", "float32"),
        (Self::F64, "f64", "float64"),
    ];

    /// The name in vector files, such as `i8`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// Bytes per element.
    pub fn size(self) -> usize {
        with_storage!(self, T => size_of::<T>())
    }

    /// The range of an integer type; `None` for a float.
    pub(crate) fn limits(self) -> Option<Limits> {
        let bits = 8 * self.size() as u32;
        match self {
            Self::I8 | Self::I16 | Self::I32 => Some(Limits::of(bits, true)),
            Self::U8 | Self::U16 | Self::U32 => Some(Limits::of(bits, false)),
            Self::Bf16 | Self::F32 | Self::F64 => None,
        }
    }

    pub(crate) fn is_float(self) -> bool {
        self.limits().is_none()
    }

    /// Whether `value` is exactly one of this type's values.
    pub(crate) fn holds(self, value: f64) -> bool {
        match self.limits() {
            Some(limits) => (value as i64) as f64 == value && limits.contains(value as i64),
            None if value.is_nan() || self == Self::F64 => true,
            None => {
                let single = value as f32;
                f64::from(single) == value && (self == Self::F32 || single.to_bits() as u16 == 0)
            }
        }
    }

    /// The shortest text that reads back as `value`, which must be of this type.
    pub(crate) fn format(self, value: f64) -> String {
        match self {
            Self::F64 => format!("{value:?}"),
            Self::F32 | Self::Bf16 => format!("{:?}", value as f32),
            _ => (value as i64).to_string(),
        }
    }
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for DType {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let own = Self::NAMES.map(|(dtype, own, _)| (own, dtype));
        let numpy = Self::NAMES.map(|(dtype, _, numpy)| (numpy, dtype));
        names::lookup("dtype", name, own.into_iter().chain(numpy))
    }
}

mod sealed {
    pub trait Sealed: bytemuck::Pod {}
}

/// A Rust type that tensors store: `i8`, `u8`, `i16`, `u16`, `i32`, `u32`, `f32` or `f64`.
pub trait Element: sealed::Sealed + Into<f64> + Send + Sync {
    /// The matching tensor type.
    const DTYPE: DType;
}

macro_rules! elements {
    ($($storage:ty: $variant:ident),*) => {$(
        impl sealed::Sealed for $storage {}
        impl Element for $storage {
            const DTYPE: DType = DType::$variant;
        }
    )*};
}
elements!(i8: I8, u8: U8, i16: I16, u16: U16, i32: I32, u32: U32, f32: F32, f64: F64);

/// A dense tensor in row-major order. `==` compares type, shape and bits.
#[derive(Clone, PartialEq, Eq)]
pub struct Tensor {
    dtype: DType,
    shape: Vec<usize>,
    len: usize,
    /// Whole words, so that the bytes are aligned for every element type.
    words: Vec<u64>,
}

/// The number of elements in `shape`, if that is within the limits.
pub(crate) fn element_count(shape: &[usize]) -> Result<usize> {
    if shape.len() > MAX_RANK {
        bail!(Limit: "the shape has {} dimensions; the limit is {MAX_RANK}", shape.len());
    }
    // An empty tensor's other dimensions are bounded too, so that no partial product overflows.
    match shape.iter().try_fold(1usize, |count, &size| count.checked_mul(size.max(1))) {
        Some(count) if count <= MAX_ELEMENTS => Ok(shape.iter().product()),
        _ => {
            bail!(Limit: "shape {shape:?} is past the limit of {MAX_ELEMENTS} elements; split the tensor")
        }
    }
}

impl Tensor {
    /// A copy of `data` with the given shape.
    pub fn new<T: Element>(shape: &[usize], data: &[T]) -> Result<Self> {
        Self::from_bytes(T::DTYPE, shape, bytemuck::cast_slice(data))
    }

    /// A copy of little-endian `bytes`, read as `dtype`.
    pub fn from_bytes(dtype: DType, shape: &[usize], bytes: &[u8]) -> Result<Self> {
        view::check_size(dtype, shape, bytes)?;
        let mut tensor = Self::zeros(dtype, shape)?;
        tensor.bytes_mut().copy_from_slice(bytes);
        Ok(tensor)
    }

    /// 64-bit integers, which no tensor stores, as the first of i32, u32 and f64 that holds them.
    pub fn from_integers(shape: &[usize], data: &[i64]) -> Result<Self> {
        let values: Vec<_> = data.iter().map(|&value| value as f64).collect();
        let holds = |dtype: &DType| values.iter().all(|&value| dtype.holds(value));
        let dtype = [DType::I32, DType::U32].into_iter().find(holds).unwrap_or(DType::F64);
        Self::from_values(dtype, shape, &values)
    }

    /// Refuses a shape that is past the limits on elements and dimensions.
    pub fn check_shape(shape: &[usize]) -> Result<()> {
        element_count(shape).map(drop)
    }

    pub(crate) fn zeros(dtype: DType, shape: &[usize]) -> Result<Self> {
        let len = element_count(shape)?;
        let count = (len * dtype.size()).div_ceil(8);
        // `vec!` gets zeroed pages cheaply, but aborts if there are none. So a large size is tried.
        if count > 1 << 20
            && std::hint::black_box(&mut Vec::<u64>::new()).try_reserve_exact(count).is_err()
        {
            bail!(Limit: "there is not enough memory for {dtype} {shape:?}, which takes {} MiB", count >> 17);
        }
        let words = vec![0; count];
        Ok(Self { dtype, shape: shape.to_vec(), len, words })
    }

    /// A tensor of `values`, each of which `dtype` must hold.
    pub(crate) fn from_values(dtype: DType, shape: &[usize], values: &[f64]) -> Result<Self> {
        let count = element_count(shape)?;
        if count != values.len() {
            bail!("shape {shape:?} needs {count} elements, but there are {}", values.len());
        }
        Self::from_fn(dtype, shape, |index| values[index])
    }

    /// A tensor of `value(0)`, `value(1)` and so on, each of which `dtype` must hold.
    pub(crate) fn from_fn(
        dtype: DType,
        shape: &[usize],
        mut value: impl FnMut(usize) -> f64,
    ) -> Result<Self> {
        const BLOCK: usize = 256;
        let mut tensor = Self::zeros(dtype, shape)?;
        let mut block = Vec::with_capacity(BLOCK);
        for (number, bytes) in tensor.bytes_mut().chunks_mut(BLOCK * dtype.size()).enumerate() {
            block.clear();
            for index in (number * BLOCK..).take(bytes.len() / dtype.size()) {
                let value = value(index);
                if !dtype.holds(value) {
                    bail!("element {index} is {value}, which {dtype} cannot hold exactly");
                }
                block.push(value);
            }
            store_values(dtype, &block, bytes);
        }
        Ok(tensor)
    }

    /// The type of the elements.
    pub fn dtype(&self) -> DType {
        self.dtype
    }

    /// The size of each dimension, outermost first.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether some dimension is 0.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The elements, if they are stored as `T`. bf16 is stored as `u16`.
    pub fn as_slice<T: Element>(&self) -> Option<&[T]> {
        let stored = if self.dtype == DType::Bf16 { DType::U16 } else { self.dtype };
        (stored == T::DTYPE).then(|| self.view())
    }

    /// The elements as little-endian bytes.
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.len * self.dtype.size()]
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.words)[..self.len * self.dtype.size()]
    }

    /// The bytes as `T`, whose size must divide the element size.
    pub(crate) fn view<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(self.bytes())
    }

    pub(crate) fn view_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(self.bytes_mut())
    }

    /// One element by flat index. `f64` holds every value of every type exactly.
    pub(crate) fn value(&self, index: usize) -> f64 {
        self.as_view().value(index)
    }

    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        (0..self.len).map(|index| self.value(index))
    }

    /// Fills `values` with the elements from `start` on.
    #[inline]
    pub(crate) fn load_values(&self, start: usize, values: &mut [f64]) {
        self.as_view().load_values(start, values);
    }

    /// The same values as another type, which must hold each of them exactly.
    pub(crate) fn convert(self, dtype: DType) -> Result<Self> {
        if dtype == self.dtype {
            return Ok(self);
        }
        Self::from_fn(dtype, &self.shape, |index| self.value(index))
    }

    /// The same bits as another type of the same size.
    pub(crate) fn reinterpret(self, dtype: DType) -> Self {
        assert_eq!(dtype.size(), self.dtype.size());
        Self { dtype, ..self }
    }

    /// Whether the elements can be taken as a tensor of `shape` with no doubt about their order:
    /// the shapes differ only in dimensions of 1, or this one is flat.
    pub(crate) fn can_stand_for(&self, shape: &[usize]) -> bool {
        let squeeze =
            |shape: &[usize]| shape.iter().copied().filter(|&size| size != 1).collect::<Vec<_>>();
        squeeze(&self.shape) == squeeze(shape) || self.shape == [shape.iter().product::<usize>()]
    }

    pub(crate) fn reshape(self, shape: &[usize]) -> Result<Self> {
        let count = element_count(shape)?;
        if count != self.len {
            bail!("shape {shape:?} needs {count} elements, but there are {}", self.len);
        }
        Ok(Self { shape: shape.to_vec(), ..self })
    }
}

/// Writes `values`, which `dtype` must hold, to the aligned `bytes` of as many elements.
///
/// Every `f32` NaN becomes the same one: its sign and payload would depend on the platform.
pub(crate) fn store_values(dtype: DType, values: &[f64], bytes: &mut [u8]) {
    const QUIET_NAN: u32 = 0x7fc0_0000;
    fn narrow<T: Pod>(from: &[f64], to: &mut [u8], convert: impl Fn(f64) -> T) {
        let to: &mut [T] = bytemuck::cast_slice_mut(to);
        to.iter_mut().zip(from).for_each(|(to, &from)| *to = convert(from));
    }
    match dtype {
        DType::Bf16 => narrow(values, bytes, |value| ((value as f32).to_bits() >> 16) as u16),
        DType::F32 => {
            narrow(values, bytes, |v| if v.is_nan() { QUIET_NAN } else { (v as f32).to_bits() })
        }
        dtype => with_storage!(dtype, T => narrow(values, bytes, |value| value as T)),
    }
}

/// The position along each dimension of the element with flat `index`.
pub(crate) fn coordinates(shape: &[usize], mut index: usize) -> Vec<usize> {
    let mut position = vec![0; shape.len()];
    for (coordinate, &size) in position.iter_mut().zip(shape).rev() {
        (*coordinate, index) = (index % size, index / size);
    }
    position
}

impl fmt::Debug for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_view().fmt(f)
    }
}
