//! `qdmsim.gen`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::jobs;
use qdmsim::verify::{self, GenerateOptions, Suite};

use crate::boundary::{Result, interruptible};
use crate::call::call;
use crate::options::{Whole, choice};
use crate::report::{Report, publish, with_vectors};

/// Generates vectors that catch a wrong rounding. The report's `vectors` has them as arrays.
///
/// suite: "default", or "thorough" for one that is built from a coverage model.
/// elements: the most that a thorough suite may have, in place of 2 million.
/// seed: the same seed gives the same vectors, on every platform. The default is 0.
/// shape: the shape of every case. For conv2d and matmul it is that of x, and `w_shape` that of w.
/// count: how many cases: the most telling ones first, then realistic random ones.
/// path: write them as a vector file too. `force` replaces one that exists.
/// params: `semantics`, the inputs' `dtype`, and any of the op's parameters that are to be pinned.
#[pyfunction(name = "gen")]
#[pyo3(signature = (
    op, *, suite=None, elements=None, seed=None, shape=None, w_shape=None, count=None, path=None,
    force=false, **params
))]
pub fn generate<'py>(
    op: &Bound<'py, PyAny>,
    suite: Option<&str>,
    elements: Option<Whole<usize>>,
    seed: Option<Whole<u64>>,
    shape: Option<Whole<Vec<usize>>>,
    w_shape: Option<Whole<Vec<usize>>>,
    count: Option<Whole<usize>>,
    path: Option<PathBuf>,
    force: bool,
    params: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let (py, call) = (op.py(), call(op, params)?);
    let mut options = GenerateOptions::default();
    let suites = [("default", Suite::Default), ("thorough", Suite::Thorough)];
    options.suite = choice("suite", suite.unwrap_or("default"), &suites)?;
    options.w_shape = w_shape.map(|it| it.0);
    options.elements = elements.map(|it| it.0);
    options.seed = seed.map_or(0, |it| it.0);
    (options.shape, options.count) = (shape.map(|it| it.0), count.map(|it| it.0));
    let report = interruptible(py, |control| match path {
        Some(path) => jobs::generate(&call, &options, path, force, control),
        None => verify::generate(&call, &options, control),
    })?;
    with_vectors(publish(py, "gen", &report)?, report.cases())
}
