//! `qdmsim.check`, and the check behind `qdmsim.testing`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use qdmsim::jobs::{self, CheckFileOptions};
use qdmsim::ops::Op;
use qdmsim::verify::{self, CheckOptions, CheckReport, VectorCase};

use crate::arrays::NamedTensors;
use crate::boundary::{Raised, Result, guarded, interruptible, warn, warn_like};
use crate::call::{Operands, call};
use crate::model::Model;
use crate::options::{Whole, isas, several, text};
use crate::report::{Report, publish};

/// Checks vector files, or folders of them, against the references and every SIMD level.
///
/// paths: with none, the built-in vectors are checked.
/// filter: run only the cases whose name contains this text, or one of several.
/// shard: (i, n) runs the i-th of n equal shares of the cases, counting from 1.
/// fail_fast: skip the remaining cases after a failure.
/// accept: store new and changed results as snapshots, and drop stale ones.
/// actual: what a test bench wrote for the stream of `export`, to be judged in qdmsim's place.
/// isa: use only this instruction set, or these; "scalar" for none.
#[pyfunction]
#[pyo3(signature = (*paths, filter=None, shard=None, fail_fast=false, accept=false, actual=None, isa=None))]
pub fn check<'py>(
    py: Python<'py>,
    paths: Vec<PathBuf>,
    filter: Option<&Bound<PyAny>>,
    shard: Option<(Whole<usize>, Whole<usize>)>,
    fail_fast: bool,
    accept: bool,
    actual: Option<PathBuf>,
    isa: Option<&Bound<PyAny>>,
) -> Result<Report<'py>> {
    let filters = filter.map(several).transpose()?.unwrap_or_default();
    let mut options = CheckFileOptions::default();
    options.filters = filters.iter().map(|it| text(it, "filter")).collect::<Result<_>>()?;
    options.actual = actual;
    options.shard = shard.map(|(index, count)| (index.0, count.0));
    (options.check.isas, options.check.fail_fast, options.accept) = (isas(isa)?, fail_fast, accept);
    let report = interruptible(py, |control| match &paths[..] {
        [] => jobs::check_built_in(&options, control),
        paths => jobs::check(paths, &options, control),
    })?;
    warn_of_cases(py, &report)?;
    publish(py, "check", &report)
}

/// One warning stands for those of all cases, which may be hundreds.
fn warn_of_cases(py: Python, report: &CheckReport) -> Result<()> {
    let mut warned =
        report.cases().iter().filter_map(|it| Some((it.name(), it.warnings().first()?)));
    let Some((name, first)) = warned.next() else { return Ok(()) };
    let more = match warned.count() {
        0 => String::new(),
        count => format!(" (`report.text(verbose=True)` has warnings of {count} more)"),
    };
    warn_like(py, first, format_args!("case {name:?}: {first}{more}"))
}

/// What `check` says of a case that expects `actual` of an op or a model; None if it passes.
#[pyfunction]
pub fn _check_recorded(
    actual: &Bound<PyAny>,
    op: &Bound<PyAny>,
    inputs: &Bound<PyTuple>,
    keywords: &Bound<PyDict>,
) -> Result<Option<String>> {
    let (py, name) = (op.py(), "assert_bit_exact");
    let case = match (op.cast::<Model>(), &Vec::from_iter(inputs)[..]) {
        (Ok(model), [inputs]) if keywords.is_empty() => model_case(name, model, inputs, actual)?,
        (Ok(_), _) => return Err(Raised::input("a model takes its inputs, and nothing else")),
        (Err(_), _) => {
            let call = call(op, Some(keywords))?;
            let (inputs, outputs) =
                (Operands::inputs(&call, inputs)?, Operands::outputs(&call, actual)?);
            let (inputs, outputs) = (inputs.borrowed()?, outputs.borrowed()?);
            guarded(|| VectorCase::recorded(name, &call, inputs, outputs))?
        }
    };
    // It is the caller's result that is in question, not qdmsim's own kernels.
    let mut options = CheckOptions::default();
    options.isas.clear();
    let report = interruptible(py, move |control| verify::check(&[case], &options, control))?;
    let case = &report.cases()[0];
    if let Some(error) = case.error() {
        return Err(error.clone().into());
    }
    warn(py, case.warnings())?;
    Ok((report.passed() == 0).then(|| case.to_string()))
}

fn model_case(
    name: &str,
    model: &Bound<Model>,
    inputs: &Bound<PyAny>,
    outputs: &Bound<PyAny>,
) -> Result<VectorCase> {
    let (py, given) = (model.py(), model.get());
    // A case is made of the file's bytes, and would be another model's.
    if given.model.is_raw() || !given.changes.is_empty() {
        let cause = "a raw buffer or a model with changed fields is no case; compare the arrays of \
                     its `run`, or use `validate`";
        return Err(Raised::new("Unsupported", cause, None));
    }
    let inputs = NamedTensors::new(inputs, "input", given.model.inputs())?;
    let outputs = NamedTensors::new(outputs, "output", given.model.outputs())?;
    if outputs.0.is_empty() {
        return Err(Raised::input("no output is given, so there is nothing to compare"));
    }
    guarded(|| {
        let chip = Op::named("model")?.semantics_named(&given.model.chip().to_string())?;
        let case = VectorCase::new(name, &chip)
            .model(given.bytes.as_bytes(py).to_vec())?
            .param("program", given.model.options().program)?
            .param("quirks", given.quirks_name())?;
        let case = inputs.0.into_iter().try_fold(case, |case, (name, it)| case.input(&name, it))?;
        outputs.0.into_iter().try_fold(case, |case, (name, it)| case.expected(&name, it))
    })
}
