//! `qdmsim.validate`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::TensorInfo;
use qdmsim::jobs::{self, ValidateFileOptions};
use qdmsim::verify::{self, ValidateOptions};

use crate::arrays::NamedTensors;
use crate::boundary::{Raised, Result};
use crate::keywords::Keywords;
use crate::model::Model;
use crate::options::Whole;
use crate::report::{Report, job};

/// Finds the first wrong layer of a compiled model, and checks it against the hardware's rules.
///
/// target: the folder in which model_deploy.py ran, a .cvimodel, a raw command buffer, or a Model.
/// input, reference: the inputs, and the interpreter's tensors. They are files for a path, which
///     a folder supplies itself, and dicts of arrays for a Model.
/// tensor_info: the compiler's file that locates every layer.
/// tolerance: the steps that each layer's own error may have. The default is 0.
/// strict: raise unless every layer was compared and every check done in full.
///
/// For a path only:
/// model: the .cvimodel, if the folder has several or none.
/// seed: that of the input, if no file gives one.
/// memory, expected: a raw command buffer's image of global memory, before and after.
/// save_case: (layer, path) cuts a failure down to a `cmdbuf` case that runs alone.
/// save_layer: (layer, path) saves a layer's requantization as a vector file, or with `whole` its
///     conv2d or matmul. `force` replaces the files of either.
/// html: write the report's page there.
/// It also takes the keywords of Model and Preprocessing, and `set`, `bases` and `origin` of `run`.
#[pyfunction]
#[pyo3(signature = (
    target, *, input=None, reference=None, tensor_info=None, tolerance=None, strict=false, **options
))]
pub fn validate<'py>(
    target: &Bound<'py, PyAny>,
    input: Option<&Bound<PyAny>>,
    reference: Option<&Bound<PyAny>>,
    tensor_info: Option<PathBuf>,
    tolerance: Option<Whole<u32>>,
    strict: bool,
    options: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let (py, mut keywords) = (target.py(), Keywords::new(options));
    let tolerance = tolerance.map_or(0, |it| it.0);
    if let Ok(loaded) = target.cast::<Model>() {
        keywords.finish("validate with a Model")?;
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
    (options.model, options.tensor_info) = (keywords.take("model")?, tensor_info);
    (options.tolerance, options.strict) = (tolerance, strict);
    (options.one_program, options.loading) = (keywords.has("program"), keywords.loading()?);
    (options.open, options.pictures) = (keywords.opening()?, keywords.pictures()?);
    (options.expected, options.html) = (keywords.take("expected")?, keywords.take("html")?);
    options.seed = keywords.whole("seed")?.unwrap_or(0);
    options.save_layer = keywords.take("save_layer")?;
    options.save_case = keywords.take("save_case")?;
    (options.whole, options.force) = (keywords.flag("whole")?, keywords.flag("force")?);
    keywords.finish("validate")?;
    job(py, "validate", |control| jobs::validate(path, &options, control))
}
