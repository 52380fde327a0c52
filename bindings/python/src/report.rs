//! Any report of the library's as a `qdmsim.Report`.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::verify::GeneratedCase;
use qdmsim::{Control, Render, Verdict};

use crate::arrays::to_array;
use crate::boundary::{Raised, Result, interruptible, released, result, warn};
use crate::call::keywords;

pub type Report<'py> = Bound<'py, PyAny>;

/// Does a job, and gives its report. That is all that most jobs need.
pub fn job<'py, R: Render + Send + Sync>(
    py: Python<'py>,
    name: &str,
    work: impl FnOnce(Control) -> qdmsim::Result<R> + Send,
) -> Result<Report<'py>> {
    publish(py, name, &interruptible(py, work)?)
}

/// Raises a report's warnings. If it is incomplete, which is exit status 2, that is raised too.
pub fn publish<'py>(
    py: Python<'py>,
    name: &str,
    report: &(impl Render + Sync),
) -> Result<Report<'py>> {
    let forms = released(py, || {
        let texts = [false, true].map(|verbose| report.text(verbose));
        Ok((texts, report.json().to_string(), report.html(), report.junit()))
    })?;
    let ([text, verbose], json, html, junit) = forms;
    let warnings: Vec<&str> = report.warnings().iter().map(|it| &**it).collect();
    let fields = (name, report.verdict().name(), warnings, &text, verbose, json, html, junit);
    let made = result(py, "Report", fields)?;
    warn(py, report.warnings())?;
    if report.verdict() != Verdict::Incomplete {
        return Ok(made);
    }
    let errors = report.errors();
    let messages: Vec<_> = errors.iter().map(ToString::to_string).collect();
    let raised = match errors.first() {
        Some(first) => Raised::like(first, messages.join("\n")),
        None => Raised::new("Incomplete", format_args!("{name} is incomplete:\n{text}"), None),
    };
    raised.0.value(py).setattr("report", made)?;
    Err(raised)
}

/// Gives a report the cases that its job made, as `vectors`.
pub fn with_vectors<'py, 'a>(
    report: Report<'py>,
    cases: impl Iterator<Item = GeneratedCase<'a>>,
) -> Result<Report<'py>> {
    let py = report.py();
    let arrays =
        |tensors: &[_]| tensors.iter().map(|it| to_array(py, it)).collect::<Result<Vec<_>>>();
    let vector = |case: GeneratedCase| {
        let params: Bound<PyDict> = keywords(py, &case.call)?;
        let (op, inputs, expected) =
            (case.call.op().name(), arrays(case.inputs)?, arrays(case.expected)?);
        let fields = (case.name, op, params, inputs, expected);
        result(py, "Vector", fields)
    };
    report.setattr("vectors", cases.map(vector).collect::<Result<Vec<_>>>()?)?;
    Ok(report)
}
