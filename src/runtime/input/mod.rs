//! A model's inputs from files.

mod range;

use std::path::Path;

pub(crate) use range::three_digits;

use super::{Model, TensorSpec};
use crate::error::bail;
use crate::formats::files::has_extension;
use crate::formats::npy::{self, Array, ArrayHeader, Npz};
use crate::{DType, Error, Result, Tensor};

/// Reads an npz with an array for each input, or an npy for a model that has one input.
///
/// The tensors come in the model's order, and as the file has them. Other arrays are ignored, so a
/// dump of all tensors serves as an input too.
pub(crate) fn read_given(model: &Model, path: &Path) -> Result<Vec<Tensor>> {
    let tensors = match model.inputs() {
        _ if !has_extension(path, &["npy"]) => read_npz(model, path),
        [spec] => read_npy(spec, path).map(|tensor| vec![tensor]),
        _ => Err(Error::new(format!("an npy holds one array; save {} in an npz", model.wanted()))),
    };
    tensors.map_err(|error| error.in_file(path))
}

fn read_npy(spec: &TensorSpec, path: &Path) -> Result<Tensor> {
    Ok(npy::read_npy_if(npy::open(path)?, |header| fits(spec, header))?.tensor)
}

fn read_npz(model: &Model, path: &Path) -> Result<Vec<Tensor>> {
    let mut npz = match Npz::new(path, npy::open(path)?) {
        Err(_) if !has_extension(path, &["npz"]) => bail!(
            "this is no npy or npz file; decode a picture or a raw frame, and write it with \
             numpy.save as {}",
            model.wanted()
        ),
        opened => opened?,
    };
    let keys = npz.keys();
    let read = |spec: &TensorSpec| {
        let Some(key) = key_of(model, spec, &keys) else {
            let found: Vec<_> = keys.iter().take(8).map(|key| format!("`{key}`")).collect();
            let found = if found.is_empty() { "none".into() } else { found.join(", ") };
            bail!("no array `{}` (found {found}); the model wants {}", spec.name, model.wanted());
        };
        Ok(npz.read_if(key, |header| fits(spec, header))?.tensor)
    };
    model.inputs().iter().map(read).collect()
}

fn fits(spec: &TensorSpec, header: &ArrayHeader) -> Result<()> {
    spec.layout(&header.shape).map(drop)
}

/// Which of an archive's `keys` holds the input `spec`.
///
/// Besides its name, that is the key under which the vendor's `model_runner.py` dumps an 8-bit
/// input, or the one that `numpy.savez` gives an only array.
pub(crate) fn key_of<'k>(model: &Model, spec: &TensorSpec, keys: &'k [String]) -> Option<&'k str> {
    let inputs = model.inputs();
    let is_only_u8 = inputs.iter().filter(|input| input.dtype == DType::U8).count() == 1;
    let candidates = [
        Some(spec.name.clone()),
        (spec.dtype == DType::I8).then(|| format!("{}_si8", spec.name)),
        (spec.dtype == DType::U8).then(|| format!("{}_ui8", spec.name)),
        // By a slip, that script leaves the name out.
        (spec.dtype == DType::U8 && is_only_u8).then(|| "_ui8".to_owned()),
        (inputs.len() == 1 && keys.len() == 1).then(|| "arr_0".to_owned()),
    ];
    let found = candidates.iter().flatten().find_map(|name| keys.iter().find(|key| *key == name));
    found.map(String::as_str)
}

/// One array as the input that `spec` describes.
pub(crate) fn prepare(spec: &TensorSpec, array: Array) -> Result<Tensor> {
    spec.quantize(&array.tensor).map_err(about(spec))
}

fn about(spec: &TensorSpec) -> impl Fn(Error) -> Error {
    |error| error.about(format_args!("input `{}`", spec.name))
}
