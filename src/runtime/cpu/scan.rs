//! `topk` and `cumsum`, which work along one axis.

use super::{Along, Call, Function, Quirks, expect, floats, operands};
use crate::error::bail;
use crate::{DType, Result};

/// The best values of each line, best first. It writes no indexes.
pub(super) fn topk(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    let along = Along::new(x.shape, call.arguments.integer("axis")?)?;
    let (count, largest) = (call.arguments.size("K")?, call.arguments.flag("largest")?);
    if count > along.size {
        bail!("`K` is {count}, but the axis has {} elements", along.size);
    }
    if !call.arguments.flag("sorted")? {
        bail!(Unsupported: "`sorted` is off, which the vendor's runtime does not support");
    }
    floats(x, &x.shape)?;
    expect(y, DType::F32, along.outer * count * along.inner)?;
    let function = Function::new(move |inputs, outputs, quirks| {
        let along = if quirks == Quirks::Vendor { Along { inner: 1, ..along } } else { along };
        let (x, y) = (inputs[0].view::<f32>(), outputs[0].view_mut::<f32>());
        if let Some(at) = x.iter().position(|x| x.is_nan()) {
            bail!(Undefined: "element {at} is NaN, which has no rank");
        }
        for (line, targets) in along.lines().zip(Along { size: count, ..along }.lines()) {
            // A tie shows only as -0 against 0.
            let mut values: Vec<_> = line.map(|at| x[at]).collect();
            values.sort_by(|a, b| b.partial_cmp(a).expect("none is NaN"));
            if !largest {
                values.reverse();
            }
            targets.zip(values).for_each(|(at, value)| y[at] = value);
        }
        Ok(())
    });
    Ok(function.suspect_if(along.inner > 1, "the vendor's runtime takes the axis to be the last"))
}

pub(super) fn cumsum(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    floats(x, &x.shape)?;
    floats(y, &x.shape)?;
    let along = Along::new(x.shape, call.arguments.integer("axis")?)?;
    Ok(Function::unary(move |x, y, _| {
        let (x, y) = (x.view::<f32>(), y.view_mut::<f32>());
        for line in along.lines() {
            // Adding to -0 changes nothing, not even the sign of a zero.
            line.fold(-0.0, |sum, at| {
                y[at] = x[at] + sum;
                y[at]
            });
        }
    }))
}
