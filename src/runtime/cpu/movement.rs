//! `embedding`, `transpose` and `pixelshuffle`, which only move elements.

use super::{Call, Function, Quirks, expect, expect_type, operands};
use crate::error::bail;
use crate::{DType, Result};

pub(super) fn embedding(call: &Call) -> Result<Function> {
    let ([indexes, table], y) = operands(call)?;
    expect_type(indexes, &[DType::I16, DType::U16, DType::I32, DType::U32])?;
    expect_type(table, &[DType::I8, DType::Bf16, DType::F32])?;
    let (width, size) = (table.shape[1], table.dtype.size());
    let rows = table.len() / width;
    expect(y, table.dtype, indexes.len() * width)?;
    let function = Function::new(move |inputs, outputs, quirks| {
        let row_bytes = width * if quirks == Quirks::Vendor { size.min(2) } else { size };
        let targets = outputs[0].bytes_mut().chunks_exact_mut(row_bytes);
        for (position, (row, target)) in inputs[0].values().zip(targets).enumerate() {
            if !(0.0..rows as f64).contains(&row) {
                bail!("index {position} is {row}, but the table has rows 0..{}", rows - 1);
            }
            target.copy_from_slice(&inputs[1].bytes()[row as usize * row_bytes..][..row_bytes]);
        }
        Ok(())
    });
    Ok(function.suspect_if(size > 2, "the vendor's runtime reads an f32 table as 16-bit elements"))
}

/// NHWC to NCHW.
pub(super) fn transpose(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    expect_type(x, &[DType::F32])?;
    expect(y, DType::F32, x.len())?;
    let [_, channels, h, w] = y.shape;
    let area = h * w;
    Ok(Function::unary(move |x, y, _| {
        let images = x.view::<u32>().chunks_exact(channels * area);
        for (x, y) in images.zip(y.view_mut::<u32>().chunks_exact_mut(channels * area)) {
            for (index, y) in y.iter_mut().enumerate() {
                *y = x[index % area * channels + index / area];
            }
        }
    }))
}

/// ONNX's `DepthToSpace` in its `DCR` mode.
pub(super) fn pixel_shuffle(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    let (factor, mode) = (call.arguments.size("upscale_factor")?, call.arguments.text("mode")?);
    if mode != "DCR" {
        bail!(Unsupported: "mode `{mode}` is not modelled; the vendor's runtime aborts on it");
    }
    let [n, depth, h, w] = x.shape;
    let channels = depth / (factor * factor);
    expect(y, x.dtype, x.len())?;
    if y.shape != [n, channels, h * factor, w * factor] {
        bail!("a factor of {factor} does not make {y} of {x}");
    }
    let (count, own_size) = (x.len(), x.dtype.size());
    let function = Function::unary(move |x, y, quirks| {
        let size = if quirks == Quirks::Vendor { 1 } else { own_size };
        let (rows, columns) = (h * factor, w * factor);
        for (at, y) in y.bytes_mut().chunks_exact_mut(size).take(count).enumerate() {
            let (plane, row, column) = (at / (rows * columns), at / columns % rows, at % columns);
            let block = row % factor * factor + column % factor;
            let source = plane / channels * depth + block * channels + plane % channels;
            let source = (source * h + row / factor) * w + column / factor;
            y.copy_from_slice(&x.bytes()[source * size..][..size]);
        }
    });
    Ok(function
        .suspect_if(own_size > 1, "the vendor's runtime moves single bytes, whatever the type"))
}
