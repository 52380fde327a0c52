//! `qdmsim.run`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::jobs::{self, RunOptions};

use crate::boundary::{Raised, Result};
use crate::keywords::Keywords;
use crate::model::open;
use crate::options::{instruction, paths};
use crate::report::{Report, job};

/// Runs a model on files, on all cores, as the command does. `Model.run` is for arrays.
///
/// model: a Model, or the path of a model or a raw command buffer.
/// input: an npz, an npy, a picture or a folder of those; or several.
/// output: the npz to write or, for several inputs, a folder that gets one each.
/// top: report this many of the best classes of each item. `classes` is a file of their names.
/// dequantize, all, layers: as `Model.run` takes them.
/// trace: write a line for each instruction there.
/// stop_after: end when this instruction is done. `local` is an npy for local memory then.
/// It also takes `tensor_info`, and the keywords of Preprocessing.
///
/// For a path only, with the keywords of Model:
/// set: fields to change, as `Model.with_fields` takes them.
/// memory: a raw command buffer's image of global memory, in place of `input`.
/// bases, origin: as `Model.from_cmdbuf` takes them.
#[pyfunction]
#[pyo3(signature = (model, input=None, *, output=None, stop_after=None, **options))]
pub fn run<'py>(
    model: &Bound<'py, PyAny>,
    input: Option<&Bound<PyAny>>,
    output: Option<PathBuf>,
    stop_after: Option<&Bound<PyAny>>,
    options: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let (py, mut keywords) = (model.py(), Keywords::new(options));
    let inputs = match (input, Keywords::new(options).take::<PathBuf>("memory")?) {
        (Some(input), None) => paths(input),
        (None, Some(memory)) => Some(vec![memory]),
        _ => return Err(Raised::input("give `input`, or for a raw command buffer `memory`")),
    };
    let inputs =
        inputs.ok_or_else(|| Raised::input("`input` must be files; arrays go to `Model.run`"))?;
    let mut options = RunOptions::default();
    (options.all, options.layers) = (keywords.flag("all")?, keywords.flag("layers")?);
    (options.dequantize, options.pictures) = (keywords.flag("dequantize")?, keywords.pictures()?);
    (options.top, options.classes) = (keywords.whole("top")?, keywords.take("classes")?);
    (options.trace, options.local) = (keywords.take("trace")?, keywords.take("local")?);
    options.stop_after = stop_after.map(instruction).transpose()?;
    let tensor_info = keywords.take("tensor_info")?;
    let (model, own_info) = open(model, keywords, "run")?;
    options.tensor_info = tensor_info.or(own_info);
    job(py, "run", |control| jobs::run(&model, &inputs, output.as_deref(), &options, control))
}
