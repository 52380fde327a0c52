//! `qdmsim.validate`.

use std::path::PathBuf;

use pyo3::prelude::*;
use qdmsim::TensorInfo;
use qdmsim::jobs::{self, ValidateFileOptions};
use qdmsim::verify::{self, ValidateOptions};

use crate::arrays::NamedTensors;
use crate::boundary::{Raised, Result};
use crate::model::Model;
use crate::options::{Whole, loading, refuse};
use crate::report::{Report, job};

/// Finds the first wrong layer of a compiled model, and checks it against the hardware's rules.
///
/// target: the folder in which model_deploy.py ran, a .cvimodel, or a Model.
/// input, reference: the inputs, and the interpreter's tensors. They are files for a path, which
///     a folder supplies itself, and dicts of arrays for a Model.
/// tensor_info: the compiler's file that locates every layer.
/// tolerance: the steps that each layer's own error may have. The default is 0.
/// strict: raise unless every layer was compared and every check done in full.
///
/// For a path only:
/// model: the .cvimodel, if the folder has several or none.
/// seed: that of the input, if no file gives one.
/// save_layer: (layer, path) saves a layer's requantization as a vector file. `force` replaces one.
/// program, ignore_checksum, quirks, isa: as Model takes them.
#[pyfunction]
#[pyo3(signature = (
    target, *, input=None, reference=None, tensor_info=None, tolerance=None, strict=false,
    model=None, seed=None, save_layer=None, force=false, program=None, ignore_checksum=false,
    quirks=None, isa=None
))]
pub fn validate<'py>(
    target: &Bound<'py, PyAny>,
    input: Option<&Bound<PyAny>>,
    reference: Option<&Bound<PyAny>>,
    tensor_info: Option<PathBuf>,
    tolerance: Option<Whole<u32>>,
    strict: bool,
    model: Option<PathBuf>,
    seed: Option<Whole<u64>>,
    save_layer: Option<(String, PathBuf)>,
    force: bool,
    program: Option<Whole<usize>>,
    ignore_checksum: bool,
    quirks: Option<&str>,
    isa: Option<&str>,
) -> Result<Report<'py>> {
    let (py, tolerance) = (target.py(), tolerance.map_or(0, |it| it.0));
    if let Ok(loaded) = target.cast::<Model>() {
        let given = [
            ("model", model.is_some()),
            ("seed", seed.is_some()),
            ("save_layer", save_layer.is_some()),
            ("program", program.is_some()),
            ("ignore_checksum", ignore_checksum),
            ("quirks", quirks.is_some()),
            ("isa", isa.is_some()),
        ];
        refuse(given, "a Model; name its file")?;
        let Model { model, tensor_info: own, .. } = loaded.get();
        let input = input.ok_or_else(|| Raised::input("a Model needs `input`, its arrays"))?;
        let inputs = NamedTensors::new(input, "input", model.inputs())?;
        let reference = reference.map(|it| NamedTensors::new(it, "reference", model.outputs()));
        let reference = reference.transpose()?;
        return job(py, "validate", |control| {
            let mut options = ValidateOptions::default();
            options.tensor_info =
                tensor_info.as_ref().or(own.as_ref()).map(TensorInfo::load).transpose()?;
            (options.tolerance, options.strict) = (tolerance, strict);
            let reference = reference.as_ref().map(NamedTensors::pairs);
            verify::validate(model, &inputs.pairs(), reference.as_deref(), &options, control)
        });
    }
    let file = |value: Option<&Bound<PyAny>>| {
        let path = value.map(|it| it.extract::<PathBuf>()).transpose();
        path.map_err(|_| {
            Raised::input("`input` and `reference` must be files, unless the target is a Model")
        })
    };
    let (path, mut options) = (target.extract::<PathBuf>()?, ValidateFileOptions::default());
    (options.input, options.reference) = (file(input)?, file(reference)?);
    (options.model, options.tensor_info) = (model, tensor_info);
    options.loading = loading(program, ignore_checksum, quirks, isa)?;
    (options.one_program, options.seed) = (program.is_some(), seed.map_or(0, |it| it.0));
    (options.tolerance, options.strict) = (tolerance, strict);
    (options.save_layer, options.force) = (save_layer, force);
    job(py, "validate", |control| jobs::validate(path, &options, control))
}
