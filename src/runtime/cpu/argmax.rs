//! The three forms of `argmax`. The TPU has already found the maximum of each 256 elements.

use super::{Along, Call, Function, Quirks, expect, expect_type, operands};
use crate::{DType, Result, Tensor};

const TILE: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum ArgmaxForm {
    /// The index alone. It takes every maximum to be at least 0.
    Index,
    /// The value and the index, interleaved.
    Pairs,
    /// The index and, if there is a second output, the value.
    Separate,
}

pub(super) fn prepare(call: &Call) -> Result<Function> {
    let ([x, maxima], first_output) = operands(call)?;
    let form = match call.function.as_str() {
        "argmax" => ArgmaxForm::Index,
        "argmax_with_conf" => ArgmaxForm::Pairs,
        _ => ArgmaxForm::Separate,
    };
    expect_type(x, &[DType::I8, DType::Bf16])?;
    let Along { outer, size, .. } = Along::new(x.shape, call.arguments.integer("axis")?)?;
    let tiles = size.div_ceil(TILE);
    expect(maxima, x.dtype, outer * tiles)?;
    expect(first_output, DType::F32, if form == ArgmaxForm::Pairs { 2 * outer } else { outer })?;
    call.outputs[1..].iter().try_for_each(|values| expect(values, DType::F32, outer))?;
    let is_bf16 = x.dtype == DType::Bf16;
    let scale = if is_bf16 { 1.0 } else { call.arguments.real("scale").unwrap_or(1.0) };

    let function = Function::new(move |inputs, outputs, quirks| {
        let (x, maxima, vendor) = (&inputs[0], &inputs[1], quirks == Quirks::Vendor);
        // The vendor's code compares bf16 bits as i16, which reverses the order of negatives.
        let rank = |tensor: &Tensor, index: usize| match is_bf16 && vendor {
            true => f64::from(tensor.view::<i16>()[index]),
            false => tensor.value(index),
        };
        for line in 0..outer {
            let tile_rank = |tile: usize| rank(maxima, line * tiles + tile);
            let floor = if form == ArgmaxForm::Index && vendor { 0.0 } else { tile_rank(0) };
            let better = |best: (usize, f64), tile| match tile_rank(tile) {
                rank if rank > best.1 => (tile, rank),
                _ => best,
            };
            let (tile, best) = (0..tiles).fold((0, floor), better);
            let mut candidates = tile * TILE..size.min((tile + 1) * TILE);
            let index = candidates.find(|index| rank(x, line * size + index) == best);
            let index = index.unwrap_or(tile * TILE) as f32;
            let value = maxima.value(line * tiles + tile) as f32 * scale;
            if form == ArgmaxForm::Pairs {
                outputs[0].view_mut()[2 * line..][..2].copy_from_slice(&[value, index]);
            } else {
                outputs[0].view_mut()[line] = index;
            }
            if let (ArgmaxForm::Separate, Some(values)) = (form, outputs.get_mut(1)) {
                values.view_mut()[line] = value;
            }
        }
        Ok(())
    });
    Ok(function.suspect_if(
        form == ArgmaxForm::Index || is_bf16 && tiles > 1,
        "the vendor's runtime misses the maximum when every value is negative",
    ))
}
