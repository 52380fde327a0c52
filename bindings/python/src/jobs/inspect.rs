//! `qdmsim.inspect`.

use std::path::PathBuf;

use pyo3::prelude::*;
use qdmsim::jobs::{self, InspectFileOptions};
use qdmsim::verify::{self, InspectOptions};

use crate::boundary::Result;
use crate::model::Model;
use crate::options::{Whole, loading, refuse};
use crate::report::{Report, job};

/// Shows what a .cvimodel holds: its tensors, memory and routines.
///
/// model: a path, or a Model.
/// instructions: disassemble it too.
/// tensor_info, program, ignore_checksum: for a path, as Model takes them.
#[pyfunction]
#[pyo3(signature = (model, *, instructions=false, tensor_info=None, program=None, ignore_checksum=false))]
pub fn inspect<'py>(
    model: &Bound<'py, PyAny>,
    instructions: bool,
    tensor_info: Option<PathBuf>,
    program: Option<Whole<usize>>,
    ignore_checksum: bool,
) -> Result<Report<'py>> {
    let py = model.py();
    if let Ok(loaded) = model.cast::<Model>() {
        let given = [
            ("tensor_info", tensor_info.is_some()),
            ("program", program.is_some()),
            ("ignore_checksum", ignore_checksum),
        ];
        refuse(given, "a Model; name its file")?;
        let (model, mut options) = (&loaded.get().model, InspectOptions::default());
        options.instructions = instructions;
        return job(py, "inspect", |control| verify::inspect(model, &options, control));
    }
    let (path, mut options) = (model.extract::<PathBuf>()?, InspectFileOptions::default());
    options.model = loading(program, ignore_checksum, None, None)?;
    (options.instructions, options.tensor_info) = (instructions, tensor_info);
    job(py, "inspect", |control| jobs::inspect(path, &options, control))
}
