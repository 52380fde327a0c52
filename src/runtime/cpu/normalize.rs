//! `softmax`, `instance_norm` and `preprocess`, all in f32.

use super::{Along, Call, Function, Quirks, add_square, expect, expect_type, floats, operands};
use crate::error::bail;
use crate::{DType, Result, Tensor};

pub(super) fn softmax(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    expect_type(x, &[DType::F32])?;
    expect(y, DType::F32, x.len())?;
    let along = Along::new(x.shape, call.arguments.integer("axis")? % 4)?;
    // What is subtracted from each line. The vendor's search for the maximum starts from an element
    // of the first outer slice, whichever slice the line is in.
    let maxima = move |x: &[f32], quirks| -> Vec<f32> {
        let maxima = along.lines().enumerate().map(|(number, line)| {
            let start = if quirks == Quirks::Vendor { x[number % along.inner] } else { f32::MIN };
            line.fold(start, |max, at| if max < x[at] { x[at] } else { max })
        });
        maxima.collect()
    };
    let function = Function::unary(move |x, y, quirks| {
        let (x, y) = (x.view::<f32>(), y.view_mut::<f32>());
        for (line, max) in along.lines().zip(maxima(x, quirks)) {
            line.clone().for_each(|at| y[at] = (x[at] - max).exp());
            let sum = line.clone().fold(0.0, |sum, at| sum + y[at]);
            line.for_each(|at| y[at] /= sum);
        }
    });
    // Until a line's largest power is denormal, a wrong maximum moves only the last bits.
    let underflows = move |inputs: &[Tensor]| {
        let [used, own] =
            [Quirks::Vendor, Quirks::Instructed].map(|it| maxima(inputs[0].view(), it));
        own.iter().zip(used).any(|(own, used)| !(own - used).exp().is_normal())
    };
    Ok(function.suspect_when(
        underflows,
        "the vendor's runtime subtracts a larger score of the first batch item in place of a \
         line's own maximum, so the line loses digits or becomes NaN",
    ))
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

/// Reorders the channels, and then computes `(x * raw_scale - mean) * scale`.
pub(super) fn preprocess(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    floats(x, &x.shape)?;
    floats(y, &x.shape)?;
    let [_, channels, h, w] = x.shape;
    let (raw_scale, scale) = (call.arguments.real("raw_scale")?, call.arguments.real("scale")?);
    let raw_scale = if raw_scale == 0.0 { 1.0 } else { raw_scale };
    let mean = call.arguments.reals("mean")?.to_vec();
    if (1..channels).contains(&mean.len()) {
        bail!("`mean` has {} values, but {x} has {channels} channels", mean.len());
    }
    // The list says where each channel goes.
    let order = call.arguments.integers("color_order")?;
    let mut sources: Vec<_> = (0..order.len().min(channels)).collect();
    sources.sort_by_key(|&source| order[source]);
    if !order.is_empty() && !sources.iter().map(|&source| order[source]).eq(0..channels as i32) {
        bail!("`color_order` is {order:?}, which is no order of {channels} channels");
    }
    Ok(Function::unary(move |x, y, _| {
        for (plane, y) in y.view_mut::<f32>().chunks_exact_mut(h * w).enumerate() {
            let channel = plane % channels;
            let source = plane - channel + sources.get(channel).unwrap_or(&channel);
            let mean = mean.get(channel).unwrap_or(&0.0);
            for (y, x) in y.iter_mut().zip(&x.view::<f32>()[source * h * w..]) {
                *y = (x * raw_scale - mean) * scale;
            }
        }
    }))
}
