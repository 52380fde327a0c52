//! `interp`: nearest and bilinear resizing of the last two axes.
//!
//! The modes differ in where an output position falls in the input, and in the order of the f32
//! operations that blend its four neighbours.

use super::{Call, Function, Quirks, expect, expect_type, operands};
use crate::error::bail;
use crate::formats::cvimodel::Arguments;
use crate::{DType, Result, Tensor};

#[derive(Clone, Copy, PartialEq)]
enum ResizeMode {
    Nearest,
    NearestHalfPixel,
    AlignCorners,
    HalfPixel,
    PytorchHalfPixel,
    Asymmetric,
}

/// One axis: `size` input positions, starting at `first`, become `resized`.
#[derive(Clone, Copy)]
struct ResizedAxis {
    first: usize,
    size: usize,
    resized: usize,
}

/// The two input positions behind one output position, and their weights.
#[derive(Clone, Copy)]
struct Taps {
    at: [usize; 2],
    weight: [f32; 2],
}

pub(super) fn prepare(call: &Call) -> Result<Function> {
    let ([x], y) = operands(call)?;
    let mode = match call.arguments.text("coordinate_transformation_mode")? {
        "nearest_half_pixel" => ResizeMode::NearestHalfPixel,
        name if name.starts_with("nearest") => ResizeMode::Nearest,
        "align_corners" => ResizeMode::AlignCorners,
        "half_pixel" => ResizeMode::HalfPixel,
        "pytorch_half_pixel" => ResizeMode::PytorchHalfPixel,
        "asymmetric" => ResizeMode::Asymmetric,
        name => bail!(Unsupported: "mode `{name}` is not modelled"),
    };
    let nearest = matches!(mode, ResizeMode::Nearest | ResizeMode::NearestHalfPixel);
    let types: &[_] = if nearest { &[DType::F32, DType::Bf16, DType::I8] } else { &[DType::F32] };
    expect_type(x, types)?;
    let [n, c, h, w] = x.shape;
    let asked = [call.arguments.integer("height")?, call.arguments.integer("width")?];
    let axis = |which: usize, size| {
        let asked = (!asked.contains(&0)).then_some(asked[which].into());
        ResizedAxis::new(mode, &call.arguments, size, asked, y.shape[2 + which])
    };
    let (rows, columns) = (axis(0, h)?, axis(1, w)?);
    expect(y, x.dtype, (n * c).saturating_mul(rows.resized * columns.resized))?;

    let short = [rows, columns].iter().any(|axis| axis.vendor_length(mode) != axis.resized);
    let same_size = [rows, columns].iter().all(|axis| axis.size == axis.resized);
    let function = Function::unary(move |x, y, quirks| {
        let (rows, columns) = (rows.taps(mode, quirks), columns.taps(mode, quirks));
        let planes = (0..n * c).map(|plane| plane * h * w);
        let positions = planes.flat_map(|plane| {
            let columns = &columns;
            rows.iter().flat_map(move |row| columns.iter().map(move |column| (plane, row, column)))
        });
        // Copying, as the vendor's code does, keeps -0 and does not spread a NaN.
        let unchanged = mode == ResizeMode::AlignCorners && same_size;
        if nearest || unchanged {
            copy(x, y, positions.map(|(plane, row, column)| plane + row.at[0] * w + column.at[0]));
            return;
        }
        let x = x.view::<f32>();
        for (y, (plane, row, column)) in y.view_mut::<f32>().iter_mut().zip(positions) {
            let corners = row.at.map(|r| column.at.map(|c| x[plane + r * w + c]));
            *y = blend(mode, corners, *row, *column);
        }
    });
    Ok(function.suspect_if(
        short,
        "the vendor's runtime recomputes the output size in f32 and loses a row or column",
    ))
}

fn copy(x: &Tensor, y: &mut Tensor, sources: impl Iterator<Item = usize>) {
    let size = x.dtype().size();
    for (y, source) in y.bytes_mut().chunks_exact_mut(size).zip(sources) {
        y.copy_from_slice(&x.bytes()[source * size..][..size]);
    }
}

impl ResizedAxis {
    fn new(
        mode: ResizeMode,
        arguments: &Arguments,
        size: usize,
        asked: Option<i64>,
        listed: usize,
    ) -> Result<Self> {
        let (mut first, mut size, mut resized) = (0, size as i64, asked.unwrap_or(listed as i64));
        if mode == ResizeMode::AlignCorners {
            let integer = |key| arguments.integer(key).map(i64::from);
            let (before, after) = (integer("pad_beg")?, integer("pad_end")?);
            let (zoom, shrink) = (integer("zoom_factor")?, integer("shrink_factor")?);
            (first, size) = (-before, size + before + after);
            if before > 0 || after > 0 || size < 1 || zoom < 0 || shrink < 0 {
                bail!("padding may only crop, and factors must be positive");
            }
            // One factor overrides the asked size; both together yield to it.
            if (zoom == 0) != (shrink == 0) || zoom != 0 && asked.is_none() {
                resized = (size - 1) / shrink.max(1) * zoom.max(1) + 1;
            }
        }
        if !(1..=i32::MAX.into()).contains(&resized) {
            bail!("it asks for a size of {resized}");
        }
        Ok(Self { first: first as usize, size: size as usize, resized: resized as usize })
    }

    fn growth(self) -> f32 {
        self.resized as f32 / self.size as f32
    }

    /// How many positions the vendor's code computes. It packs them, and leaves the rest.
    fn vendor_length(self, mode: ResizeMode) -> usize {
        match mode {
            ResizeMode::HalfPixel | ResizeMode::PytorchHalfPixel => {
                (self.size as f32 * self.growth()) as usize
            }
            _ => self.resized,
        }
    }

    fn taps(self, mode: ResizeMode, quirks: Quirks) -> Vec<Taps> {
        let length = if quirks == Quirks::Vendor { self.vendor_length(mode) } else { self.resized };
        let last = self.size - 1;
        let step = self.size as f32 / self.resized as f32;
        let taps = |low: usize, high: usize, weight| Taps {
            at: [low, high].map(|at| self.first + at.min(last)),
            weight,
        };
        let only = |at: usize| taps(at, at, [1.0, 0.0]);
        let position = |index: usize| match mode {
            ResizeMode::Nearest => only((index as f32 * step) as usize),
            ResizeMode::NearestHalfPixel => {
                only(((index as f64 + 0.5) * f64::from(step) - 1.0).ceil() as usize)
            }
            ResizeMode::AlignCorners => {
                let step = if length > 1 { last as f32 / (length - 1) as f32 } else { 0.0 };
                let at = step * index as f32;
                taps(at as usize, at as usize + 1, [1.0 - at.fract(), at.fract()])
            }
            ResizeMode::Asymmetric => {
                let at = (index as f32 * step).min(last as f32);
                taps(at as usize, at.ceil() as usize, [at.ceil() - at, at.fract()])
            }
            ResizeMode::HalfPixel | ResizeMode::PytorchHalfPixel => {
                let centred = (index as f32 + 0.5) / self.growth() - 0.5;
                let single = mode == ResizeMode::PytorchHalfPixel && length == 1;
                let at = if single { 0.0 } else { centred.clamp(0.0, last as f32) };
                let (low, high) = (at as usize, at as usize + 1);
                taps(low, high, if low >= last { [0.5; 2] } else { [high as f32 - at, at.fract()] })
            }
        };
        (0..length).map(position).collect()
    }
}

fn blend(mode: ResizeMode, [[a, b], [c, d]]: [[f32; 2]; 2], row: Taps, column: Taps) -> f32 {
    let ([top, bottom], [left, right]) = (row.weight, column.weight);
    match (mode, row.at[0] == row.at[1], column.at[0] == column.at[1]) {
        (ResizeMode::AlignCorners, ..) => {
            top * (left * a + right * b) + bottom * (left * c + right * d)
        }
        (ResizeMode::Asymmetric, true, true) => a,
        (ResizeMode::Asymmetric, true, false) => a * left + b * right,
        (ResizeMode::Asymmetric, false, true) => a * top + c * bottom,
        _ => left * top * a + right * top * b + left * bottom * c + right * bottom * d,
    }
}
