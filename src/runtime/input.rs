//! A model's inputs from files.

use std::path::Path;

use super::{Model, TensorSpec};
use crate::error::bail;
use crate::formats::npy::{self, Array, Npz};
use crate::{Result, Tensor};

/// Reads an npz with an array for each input, or an npy for a model that has one input.
///
/// The tensors come in the model's own order, types and shapes. Other arrays are ignored, so a
/// dump of all tensors serves as an input too.
pub(crate) fn read(model: &Model, path: &Path) -> Result<Vec<Tensor>> {
    let read = || match model.inputs() {
        [spec] if is_npy(path) => Ok(vec![prepare(spec, npy::read_npy(path)?)?]),
        _ if is_npy(path) => bail!("an npy holds one array; save {} in an npz", model.wanted()),
        specs => {
            let mut npz = Npz::open(path)?;
            if let Some(TensorSpec { name, .. }) = specs.iter().find(|it| !npz.contains(&it.name)) {
                let found: Vec<_> = npz.keys().iter().take(8).map(|it| format!("`{it}`")).collect();
                let found = if found.is_empty() { "none".into() } else { found.join(", ") };
                bail!("no array `{name}` (found {found}); the model wants {}", model.wanted());
            }
            specs.iter().map(|spec| prepare(spec, npz.read(&spec.name)?)).collect()
        }
    };
    read().map_err(|error| error.in_file(path))
}

fn is_npy(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("npy"))
}

/// One array as the input that `spec` describes.
pub(crate) fn prepare(spec: &TensorSpec, Array { tensor, wide }: Array) -> Result<Tensor> {
    // int64 is what NumPy makes of a plain list, so its values count and not its type.
    let raw = wide && !tensor.dtype().is_float();
    let tensor = if raw { tensor.convert(spec.dtype) } else { Ok(tensor) };
    let prepared = tensor.and_then(|tensor| spec.quantize(&tensor));
    prepared.map_err(|error| error.about(format_args!("input `{}`", spec.name)))
}
