//! `qdmsim.explain`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use qdmsim::verify::{self, ExplainOptions};

use crate::boundary::Result;
use crate::call::{argument, call, with_semantics};
use crate::options::{Whole, several};
use crate::report::{Report, job};

/// Shows one element's way through each rounding step of an op.
///
/// values: a number for each of the op's inputs; for conv2d and matmul, one sum.
/// at: the coordinates or index of an output element. The values are then whole arrays.
/// semantics: whose arithmetic. Name two to see where they part.
/// channel: the element's channel, where parameters are lists. The default is 0.
/// tail: take it from the scalar tail of a row, not from its vector body.
/// params: the op's parameters, and `dtype` for the type of the values.
#[pyfunction]
#[pyo3(signature = (op, *values, at=None, semantics=None, channel=None, tail=false, **params))]
pub fn explain<'py>(
    op: &Bound<'py, PyAny>,
    values: &Bound<PyTuple>,
    at: Option<&Bound<PyAny>>,
    semantics: Option<&Bound<PyAny>>,
    channel: Option<Whole<usize>>,
    tail: bool,
    params: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let call = call(op, params)?;
    let calls = match semantics.map(several).transpose()? {
        Some(names) => names.iter().map(|it| with_semantics(call.clone(), it)).collect(),
        None => Ok(vec![call]),
    }?;
    let mut options = ExplainOptions::default();
    options.values = values.iter().map(|it| argument(&it, "values")).collect::<Result<_>>()?;
    let index = |it: Bound<PyAny>| Ok(it.extract::<Whole<usize>>()?.0);
    let indexes = |at| several(at)?.into_iter().map(index).collect::<Result<_>>();
    options.at = at.map(indexes).transpose()?;
    (options.channel, options.tail) = (channel.map_or(0, |it| it.0), tail);
    job(op.py(), "explain", |_| verify::explain(&calls, &options))
}
