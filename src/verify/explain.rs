//! `explain`: one value's way through each rounding step.

use serde::Serialize;

use super::calls::{add_new, same_inputs};
use crate::error::bail;
use crate::ops::{Argument, Call, Point, RowPart, Witness};
use crate::{DType, Error, Judged, Result, Verdict, Warning, WarningKind};

/// The element that [`explain`] follows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExplainOptions {
    /// A value for each input that the call does not fix, in order.
    pub values: Vec<Argument>,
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
    /// One for each call.
    pub results: Vec<Witness>,
    warnings: Vec<Warning>,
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
    let (op, mut values) = (first.op(), options.values.iter().cloned());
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

    let (channel, mut results, mut warnings) = (options.channel, Vec::new(), Vec::new());
    let at =
        Point::new(operands, channel, if options.tail { RowPart::Tail } else { RowPart::Body });
    for (call, bound) in calls.iter().zip(&bounds) {
        if channel >= bound.channels {
            let count = bound.channels;
            let cause =
                format!("`channel` is {channel}, but the parameters have {count}, counted from 0");
            return Err(Error::new(cause).naming("channel"));
        }
        let own = bound.warning(&at).map(|text| Warning::new(WarningKind::Input, text));
        add_new(&mut warnings, bound.warnings.iter().cloned().chain(own));
        results.push(Witness::new(op, call.semantics.name(), bound, &at));
    }
    Ok(ExplainReport { op: op.name, dtype: bounds[0].dtype, results, warnings })
}
