//! `qdmsim.identify`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use qdmsim::jobs::{self, IdentifyFileOptions};
use qdmsim::verify;

use crate::boundary::{Raised, Result};
use crate::call::{Operands, call};
use crate::keywords::Keywords;
use crate::report::{Report, job};

/// Finds the semantics, or the mistake, that gives recorded results.
///
/// identify(path) takes them from each case's `expected` in a vector file. With `actual=` it takes
///     what a test bench wrote instead. `output=` names a .semantics.yaml for the steps that give
///     the results, and `force` replaces one that exists.
/// identify(actual, op, *inputs, **params) takes what your kernel or design gave for these inputs.
///
/// If no semantics gives the results but some steps do, the report's `fit` has them.
#[pyfunction]
#[pyo3(signature = (recorded, op=None, /, *inputs, **params))]
pub fn identify<'py>(
    recorded: &Bound<'py, PyAny>,
    op: Option<&Bound<PyAny>>,
    inputs: &Bound<PyTuple>,
    params: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let py = recorded.py();
    match (recorded.extract::<PathBuf>(), op) {
        (Ok(path), None) if inputs.is_empty() => {
            let (mut keywords, mut options) =
                (Keywords::new(params), IdentifyFileOptions::default());
            (options.actual, options.output) = (keywords.take("actual")?, keywords.take("output")?);
            options.force = keywords.flag("force")?;
            keywords.finish("identify with a vector file")?;
            job(py, "identify", |control| jobs::identify(path, &options, control))
        }
        (Err(_), Some(op)) => {
            let call = call(op, params)?;
            let (inputs, outputs) =
                (Operands::inputs(&call, inputs)?, Operands::outputs(&call, recorded)?);
            let (inputs, outputs) = (inputs.borrowed()?, outputs.borrowed()?);
            job(py, "identify", |control| verify::identify(&call, inputs, outputs, control))
        }
        _ => Err(Raised::input("write identify(path), or identify(actual, op, *inputs, **params)")),
    }
}
