//! `qdmsim.gen`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::jobs;
use qdmsim::verify::{self, GenerateOptions};

use crate::boundary::{Result, interruptible};
use crate::call::call;
use crate::options::Whole;
use crate::report::{Report, publish, with_vectors};

/// Generates vectors that catch a wrong rounding. The report's `vectors` has them as arrays.
///
/// seed: the same seed gives the same vectors, on every platform. The default is 0.
/// shape: the shape of every case.
/// count: how many cases: the most telling ones first, then realistic random ones.
/// path: write them as a vector file too. `force` replaces one that exists.
/// params: `semantics`, the inputs' `dtype`, and any of the op's parameters that are to be pinned.
#[pyfunction(name = "gen")]
#[pyo3(signature = (op, *, seed=None, shape=None, count=None, path=None, force=false, **params))]
pub fn generate<'py>(
    op: &Bound<'py, PyAny>,
    seed: Option<Whole<u64>>,
    shape: Option<Whole<Vec<usize>>>,
    count: Option<Whole<usize>>,
    path: Option<PathBuf>,
    force: bool,
    params: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let (py, call) = (op.py(), call(op, params)?);
    let mut options = GenerateOptions::default();
    options.seed = seed.map_or(0, |it| it.0);
    (options.shape, options.count) = (shape.map(|it| it.0), count.map(|it| it.0));
    let report = interruptible(py, |control| match path {
        Some(path) => jobs::generate(&call, &options, path, force, control),
        None => verify::generate(&call, &options, control),
    })?;
    with_vectors(publish(py, "gen", &report)?, report.cases())
}
