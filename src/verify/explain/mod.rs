//! `explain`: one value's way through each rounding step.

mod element;

use serde::Serialize;

use super::calls::{add_new, same_inputs};
use crate::error::bail;
use crate::ops::{Argument, Bound, Call, Op, Point, RowPart, Witness};
use crate::{DType, Error, Judged, Result, Verdict, Warning, WarningKind};
pub use element::Product;

/// The element that [`explain`] follows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// A value for each input that the call does not fix, in order. A layer takes one, its sum.
    pub values: Vec<Argument>,
    /// The coordinates or the index of an output element. The values are then whole tensors, by
    /// default those of the case that the call was [read](crate::jobs::read_call) from.
    pub at: Option<Vec<usize>>,
    /// Its channel, where parameters are lists.
    pub channel: usize,
    /// It lies in the scalar tail of a row, not in its vector body.
    pub tail: bool,
}

/// What [`explain`] found. It agrees if every result is defined and all are equal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExplainReport {
    /// The op's name.
    pub op: &'static str,
    /// The type that the values were read as.
    pub dtype: DType,
    /// The coordinates of the element, if it is one of whole tensors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<usize>>,
    /// For a layer, the first 65,536 terms of that element's sum.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub products: Vec<Product>,
    /// One for each call.
    pub results: Vec<Witness>,
    warnings: Vec<Warning>,
}

impl ExplainReport {
    fn new(op: &Op, dtype: DType) -> Self {
        let (at, products, results, warnings) = Default::default();
        Self { op: op.name, dtype, at, products, results, warnings }
    }
}

impl Judged for ExplainReport {
    fn verdict(&self) -> Verdict {
        let agrees = |it: &Witness| it.undefined.is_none() && it.outputs == self.results[0].outputs;
        Verdict::agreed_if(self.results.iter().all(agrees))
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Records the steps that each of `calls` takes for one element.
pub fn explain(calls: &[Call], options: &ExplainOptions) -> Result<ExplainReport> {
    let mut first = same_inputs(calls)?.clone();
    if let Some(at) = &options.at {
        return element::explain(&first, calls, at, options);
    }
    let (op, mut values) = (first.op(), options.values.iter().cloned());
    if let Some(stages) = calls.iter().map(Call::stage).collect::<Option<Vec<_>>>() {
        if values.len() != 1 || first.fixed.iter().any(Option::is_some) {
            let cause =
                format!("{op} takes one value, a sum; for an element of x and w, give `at`");
            return Err(Error::new(cause).naming("at"));
        }
        let mut report = ExplainReport { op: op.name, ..explain(&stages, options)? };
        report.results.iter_mut().for_each(|witness| witness.inputs[0].0 = "sum");
        return Ok(report);
    }
    for input in first.fixed[..op.inputs.len()].iter_mut().filter(|input| input.is_none()) {
        *input = values.next();
    }
    if values.next().is_some() || first.fixed[..op.inputs.len()].contains(&None) {
        bail!("{} takes one value for each input: {}", op.name, op.inputs.join(", "));
    }
    let bind = |dtype| calls.iter().map(|it| it.bind_channels(dtype)).collect::<Result<Vec<_>>>();
    let read = |dtype: DType| {
        let value = |input| first.fixed_input(input, dtype).map(Option::unwrap_or_default);
        Ok((bind(dtype)?, [value(0)?, value(1)?, value(2)?]))
    };
    let (bounds, operands) = first.with_type(|dtype| bind(dtype).map(drop), read)?;

    let (channel, mut report) = (options.channel, ExplainReport::new(op, bounds[0].dtype));
    let at =
        Point::new(operands, channel, if options.tail { RowPart::Tail } else { RowPart::Body });
    for (call, bound) in calls.iter().zip(&bounds) {
        if channel >= bound.channels {
            let count = bound.channels;
            let cause =
                format!("`channel` is {channel}, but the parameters have {count}, counted from 0");
            return Err(Error::new(cause).naming("channel"));
        }
        add_new(
            &mut report.warnings,
            bound.warnings.iter().cloned().chain(own_warning(bound, &at)),
        );
        report.results.push(Witness::new(op, call.semantics.name(), bound, &at));
    }
    Ok(report)
}

fn own_warning(bound: &Bound, at: &Point) -> Option<Warning> {
    bound.warning(at).map(|text| Warning::new(WarningKind::Input, text))
}
