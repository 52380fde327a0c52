//! `softmax` and `instance_norm`, both in f32.

use super::{Along, Call, Function, Quirks, add_square, expect, expect_type, operands};
use crate::{DType, Result};

pub(super) fn softmax(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    expect_type(x, &[DType::F32])?;
    expect(y, DType::F32, x.len())?;
    let along = Along::new(x.shape, call.arguments.integer("axis")? % 4)?;
    Ok(Function::unary(move |x, y, _| {
        let (x, y) = (x.view::<f32>(), y.view_mut::<f32>());
        for (number, line) in along.lines().enumerate() {
            // The vendor's search starts from an element of the first outer slice, whichever
            // slice it is in. That moves only the last bits.
            let larger = |max: f32, at: usize| if max < x[at] { x[at] } else { max };
            let max = line.clone().fold(x[number % along.inner], larger);
            line.clone().for_each(|at| y[at] = (x[at] - max).exp());
            let sum = line.clone().fold(0.0, |sum, at| sum + y[at]);
            line.for_each(|at| y[at] /= sum);
        }
    }))
}

pub(super) fn instance_norm(call: &Call) -> Result<Function> {
    let ([x, gamma, beta], y) = operands(call)?;
    let [n, c, h, w] = x.shape;
    expect_type(x, &[DType::F32])?;
    expect(y, DType::F32, x.len())?;
    expect(gamma, DType::F32, c)?;
    expect(beta, DType::F32, c)?;
    let epsilon = call.arguments.real("variance_epsilon")?;
    let area = h * w;
    let function = Function::new(move |inputs, outputs, quirks| {
        let [x, gamma, beta] = [0, 1, 2].map(|operand| inputs[operand].view::<f32>());
        let plane = |index: usize| &x[index * area..][..area];
        for (index, y) in outputs[0].view_mut::<f32>().chunks_exact_mut(area).enumerate() {
            let channel = index % c;
            let (source, shrink, gain) = match quirks {
                Quirks::Vendor => ((n - 1) * c + channel, gamma[0].recip(), 1.0),
                Quirks::Instructed => (index, 1.0, gamma[channel]),
            };
            let (mean, variance) = moments(plane(source));
            let deviation = f64::from(variance * shrink + epsilon).sqrt();
            for (y, &x) in y.iter_mut().zip(plane(index)) {
                let normal = f64::from(x - mean * shrink) / deviation;
                *y = (normal * f64::from(gain) + f64::from(beta[channel])) as f32;
            }
        }
        Ok(())
    });
    Ok(function.suspect_if(
        true,
        "the vendor's runtime divides mean and variance by gamma[0] instead of multiplying by \
         gamma, and takes both from the last item of the batch",
    ))
}

fn moments(values: &[f32]) -> (f32, f32) {
    let count = values.len() as f32;
    let mean = values.iter().fold(0.0, |sum, x| sum + x) / count;
    (mean, values.iter().fold(0.0, |sum, x| add_square(sum, x - mean)) / count)
}
