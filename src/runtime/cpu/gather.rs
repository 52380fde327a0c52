//! ONNX's `GatherElements` and `GatherND`. The vendor's runtime neither checks an index nor wraps a
//! negative one, so any that is outside its axis is refused.

use super::{Along, Call, Function, expect_type, floats, operands};
use crate::error::bail;
use crate::{DType, Result};

pub(super) fn elements(call: &Call) -> Result<Function> {
    let ([x, indexes], y) = operands(call)?;
    floats(x, &x.shape)?;
    expect_type(indexes, &[DType::I32])?;
    floats(y, &indexes.shape)?;
    let axis = call.arguments.integer("axis")?;
    Along::new(x.shape, axis)?;
    let (axis, shape, walked) = (axis as usize, x.shape, indexes.shape);
    if (0..4).any(|other| other != axis && walked[other] > shape[other]) {
        bail!("{indexes} is larger than {x} on an axis other than {axis}");
    }
    Ok(Function::new(move |inputs, outputs, _| {
        let (x, indexes) = (inputs[0].view::<u32>(), inputs[1].view::<i32>());
        let [_, c, h, w] = walked;
        for (at, y) in outputs[0].view_mut::<u32>().iter_mut().enumerate() {
            let mut position = [at / (c * h * w), at / (h * w) % c, at / w % h, at % w];
            position[axis] = checked(indexes, at, shape[axis])?;
            *y = x[position.iter().zip(shape).fold(0, |flat, (index, size)| flat * size + index)];
        }
        Ok(())
    }))
}

pub(super) fn slices(call: &Call) -> Result<Function> {
    let ([x, indexes], y) = operands(call)?;
    floats(x, &x.shape)?;
    expect_type(indexes, &[DType::I32])?;
    // The file pads every shape to four sizes, so the indexes' own rank is an argument.
    let (batched, rank) =
        (call.arguments.count("batch_dims")?, call.arguments.size("indice_dims")?);
    if rank > 4 || batched >= rank || batched + indexes.shape[rank - 1] > 4 {
        bail!("{indexes} cannot index {x} with `batch_dims` {batched} and `indice_dims` {rank}");
    }
    if indexes.shape[..batched] != x.shape[..batched] {
        bail!("{indexes} and {x} differ in their first {batched} sizes");
    }
    let (shape, depth) = (x.shape, indexes.shape[rank - 1]);
    let (tuples, width) = (indexes.len() / depth, shape[batched + depth..].iter().product());
    let per_item = tuples / shape[..batched].iter().product::<usize>();
    floats(y, &[tuples, width])?;
    Ok(Function::new(move |inputs, outputs, _| {
        let (x, indexes) = (inputs[0].view::<u32>(), inputs[1].view::<i32>());
        for (tuple, y) in outputs[0].view_mut::<u32>().chunks_exact_mut(width).enumerate() {
            let mut slice = tuple / per_item;
            for (at, &size) in (tuple * depth..).zip(&shape[batched..][..depth]) {
                slice = slice * size + checked(indexes, at, size)?;
            }
            y.copy_from_slice(&x[slice * width..][..width]);
        }
        Ok(())
    }))
}

fn checked(indexes: &[i32], at: usize, size: usize) -> Result<usize> {
    match usize::try_from(indexes[at]) {
        Ok(index) if index < size => Ok(index),
        _ => bail!(
            Undefined: "index {at} is {}, but its axis has positions 0..{}; the vendor's runtime \
                        would read other memory",
            indexes[at],
            size - 1
        ),
    }
}
