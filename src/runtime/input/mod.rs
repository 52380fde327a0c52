//! A model's inputs from files.

mod arrays;
mod described;
mod picture;
mod range;
mod source;

pub(crate) use arrays::{key_of, unstack};
pub(crate) use described::classes;
pub use picture::{Picture, Preprocessing};
pub(crate) use range::three_digits;
pub(crate) use source::{InputFile, InputFiles, InputReader, is_full_round, next_round};

use super::TensorSpec;
use crate::formats::npy::Array;
use crate::{Error, Result, Tensor};

/// One array as the input that `spec` describes.
pub(crate) fn prepare(spec: &TensorSpec, array: Array) -> Result<Tensor> {
    spec.quantize(&array.tensor).map_err(about(spec))
}

fn about(spec: &TensorSpec) -> impl Fn(Error) -> Error {
    |error| error.about(format_args!("input `{}`", spec.name))
}
