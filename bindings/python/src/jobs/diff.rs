//! `qdmsim.diff`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::jobs;
use qdmsim::verify::{self, DiffOptions};

use crate::boundary::{Result, interruptible};
use crate::call::{amend, argument, call, with_semantics};
use crate::options::{Whole, isas, refuse};
use crate::report::{Report, publish, with_vectors};

/// Compares two semantics of an op over every input value.
///
/// params: the op's parameters. The name of an input fixes it at one value, and `dtype` names
///     the inputs' type.
/// params_b: parameters for the second semantics only.
/// range: (min, max) of the first input, both ends included.
/// brute_force: visit every input, and hold each SIMD level of `isa` against both references.
/// examples: how many of the smallest differing inputs to keep. They are the report's `vectors`.
/// path: save those as a vector file. `force` replaces one that exists.
#[pyfunction]
#[pyo3(signature = (
    op, semantics_a, semantics_b, *, params_b=None, range=None, brute_force=false, isa=None,
    examples=None, path=None, force=false, **params
))]
pub fn diff<'py>(
    op: &Bound<'py, PyAny>,
    semantics_a: &Bound<PyAny>,
    semantics_b: &Bound<PyAny>,
    params_b: Option<&Bound<PyDict>>,
    range: Option<[Bound<PyAny>; 2]>,
    brute_force: bool,
    isa: Option<&Bound<PyAny>>,
    examples: Option<Whole<usize>>,
    path: Option<PathBuf>,
    force: bool,
    params: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let third = params.map(|it| it.contains("semantics")).transpose()?;
    refuse([("semantics", third == Some(true))], "diff, which takes two by position")?;
    let (py, a) = (op.py(), with_semantics(call(op, params)?, semantics_a)?);
    let b = amend(with_semantics(a.clone(), semantics_b)?, params_b)?;
    let mut options = DiffOptions::default();
    if let Some([min, max]) = &range {
        options.range = Some([argument(min, "range")?, argument(max, "range")?]);
    }
    (options.brute_force, options.isas) = (brute_force, Some(isas(isa)?));
    options.examples = examples.map_or(options.examples, |it| it.0);
    let report = interruptible(py, |control| match path {
        Some(path) => jobs::diff(&a, &b, &options, path, force, control),
        None => verify::diff(&a, &b, &options, control),
    })?;
    with_vectors(publish(py, "diff", &report)?, report.cases())
}
