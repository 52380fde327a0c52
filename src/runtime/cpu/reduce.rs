//! Mean, maximum and L2 norm, taken over one axis after another.

use super::{Along, Call, Function, Quirks, add_square, expect, expect_type, operands};
use crate::error::bail;
use crate::tensor::store_values;
use crate::{DType, Result};

#[derive(Clone, Copy, PartialEq)]
enum Statistic {
    Mean,
    Max,
    L2,
}

pub(super) fn prepare(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    let kind = match call.function.as_str() {
        "cpu_reduce_mean" => Statistic::Mean,
        "cpu_reduce_max" => Statistic::Max,
        _ => Statistic::L2,
    };
    expect_type(x, &[DType::F32, DType::I8, DType::U8])?;
    let axes = call.arguments.integers("axes")?;
    // With more axes the vendor's maximum runs past the end of its output.
    let most = if kind == Statistic::Max { 1 } else { 4 };
    if !(1..=most).contains(&axes.len()) {
        bail!(Unsupported: "it has {} axes; 1 to {most} are modelled", axes.len());
    }
    let (mut shape, mut passes) = (x.shape, Vec::new());
    for &axis in axes {
        passes.push(Along::new(shape, axis)?);
        shape[axis as usize] = 1;
    }
    expect(y, x.dtype, shape.iter().product())?;

    let is_byte = x.dtype.size() == 1;
    let function = Function::unary(move |x, y, quirks| {
        let in_bytes = is_byte && quirks == Quirks::Vendor;
        let mut values: Vec<f64> = match in_bytes {
            true => x.bytes().iter().map(|&byte| byte.into()).collect(),
            false => x.values().collect(),
        };
        for along in &passes {
            let lines = along.lines().map(|line| line.map(|at| values[at] as f32));
            values = lines.map(|line| reduce(kind, line, along.size, in_bytes).into()).collect();
        }
        store_values(if in_bytes { DType::U8 } else { y.dtype() }, &values, y.bytes_mut());
    });
    Ok(function.suspect_if(is_byte, "the vendor's runtime computes in wrapping unsigned bytes"))
}

fn reduce(kind: Statistic, line: impl Iterator<Item = f32>, count: usize, in_bytes: bool) -> f32 {
    let stored = |value: f32| if in_bytes { (value % 256.0).trunc() } else { value };
    stored(match kind {
        Statistic::Mean => line.fold(0.0, |sum, x| stored(sum + x)) / count as f32,
        Statistic::Max => line.reduce(|max, x| if x < max { max } else { x }).unwrap_or_default(),
        Statistic::L2 => line.fold(0.0, |sum, x| stored(add_square(sum, x))).sqrt(),
    })
}
