//! `qdmsim.inspect`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::jobs::{self, InspectFileOptions};
use qdmsim::verify::{self, InspectOptions};

use crate::boundary::Result;
use crate::keywords::Keywords;
use crate::model::Model;
use crate::report::{Report, job};

/// Shows what a .cvimodel or a raw command buffer holds: its tensors, memory and routines.
///
/// model: a path, or a Model.
/// instructions: disassemble it too.
/// fields: show each instruction's raw fields too.
/// options: for a path, `tensor_info`, `program` and `ignore_checksum` as Model takes them, and
///     `set`, `bases` and `origin` as `run` does.
#[pyfunction]
#[pyo3(signature = (model, *, instructions=false, fields=false, **options))]
pub fn inspect<'py>(
    model: &Bound<'py, PyAny>,
    instructions: bool,
    fields: bool,
    options: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let (py, mut keywords) = (model.py(), Keywords::new(options));
    if let Ok(loaded) = model.cast::<Model>() {
        keywords.finish("inspect with a Model")?;
        let (model, mut options) = (&loaded.get().model, InspectOptions::default());
        (options.instructions, options.fields) = (instructions, fields);
        return job(py, "inspect", |control| verify::inspect(model, &options, control));
    }
    let (path, mut options) = (model.extract::<PathBuf>()?, InspectFileOptions::default());
    (options.instructions, options.fields) = (instructions, fields);
    (options.model, options.open) = (keywords.loading()?, keywords.opening()?);
    options.tensor_info = keywords.take("tensor_info")?;
    keywords.finish("inspect")?;
    job(py, "inspect", |control| jobs::inspect(path, &options, control))
}
