//! `grid_sampler` and the deformable convolution, which read an image between its pixels.

use super::{Call, Function, Quirks, floats, item, operands};
use crate::error::bail;
use crate::formats::cvimodel::TensorSpec;
use crate::{Result, Tensor};

/// One channel of an image.
#[derive(Clone, Copy)]
struct ImageChannel<'a> {
    values: &'a [f32],
    height: usize,
    width: usize,
}

impl ImageChannel<'_> {
    /// The pixel at whole coordinates, if they are inside.
    fn at(self, row: f32, column: f32) -> Option<f32> {
        let index = |at: f32, size| (at >= 0.0 && (at as usize) < size).then_some(at as usize);
        Some(self.values[index(row, self.height)? * self.width + index(column, self.width)?])
    }

    /// The four pixels around a point with their weights, row by row.
    fn around(self, row: f32, column: f32) -> [(Option<f32>, f32); 4] {
        let sides =
            |at: f32| [(at.floor(), 1.0 - (at - at.floor())), (at.floor() + 1.0, at - at.floor())];
        let ([top, bottom], [left, right]) = (sides(row), sides(column));
        [(top, left), (top, right), (bottom, left), (bottom, right)]
            .map(|(row, column)| (self.at(row.0, column.0), row.1 * column.1))
    }
}

/// What a point outside the image reads.
#[derive(Clone, Copy)]
enum Outside {
    Zeros,
    Border,
    Reflection,
}

pub(super) fn grid_sampler(call: &Call) -> Result<Function> {
    let ([x, grid], y) = operands(call)?;
    let ([n, c, height, width], [_, rows, columns, _]) = (x.shape, grid.shape);
    floats(x, &x.shape)?;
    floats(grid, &[n, rows, columns, 2])?;
    floats(y, &[n, c, rows, columns])?;
    let nearest = match call.arguments.integer("mode")? {
        0 => false,
        1 => true,
        mode => bail!(Unsupported: "mode {mode} is not modelled"),
    };
    let outside = match call.arguments.integer("padding_mode")? {
        0 => Outside::Zeros,
        1 => Outside::Border,
        2 => Outside::Reflection,
        mode => bail!(Unsupported: "padding mode {mode} is not modelled"),
    };
    let align_corners = call.arguments.flag("align_corners")?;
    let function = Function::new(move |inputs, outputs, quirks| {
        let round = if quirks == Quirks::Vendor { f32::round } else { f32::round_ties_even };
        let planes = inputs[0].view::<f32>().chunks_exact(height * width);
        let targets = outputs[0].view_mut::<f32>().chunks_exact_mut(rows * columns);
        for (plane, (values, y)) in planes.zip(targets).enumerate() {
            let channel = ImageChannel { values, height, width };
            let points = inputs[1].view::<f32>()[plane / c * 2 * y.len()..].as_chunks().0;
            for (y, &[across, down]) in y.iter_mut().zip(points) {
                let row = position(down, height, outside, align_corners);
                let column = position(across, width, outside, align_corners);
                *y = if nearest {
                    channel.at(round(row), round(column)).unwrap_or(0.0)
                } else {
                    let add = |sum, (value, weight): (Option<f32>, f32)| {
                        value.map_or(sum, |value| sum + value * weight)
                    };
                    channel.around(row, column).into_iter().fold(0.0, add)
                };
            }
        }
        Ok(())
    });
    Ok(function.suspect_if(
        nearest,
        "the vendor's runtime rounds a point between two pixels away from zero, not to even",
    ))
}

/// Where a coordinate from -1 to 1 falls among `size` pixels.
fn position(coordinate: f32, size: usize, outside: Outside, align_corners: bool) -> f32 {
    let (size, last) = (size as f32, (size - 1) as f32);
    let (at, edge, span) = match align_corners {
        true => ((coordinate + 1.0) * 0.5 * last, 0.0, last),
        false => (((coordinate + 1.0) * size - 1.0) * 0.5, -0.5, size),
    };
    // NaN becomes the last pixel.
    let clamp = |at: f32| if at < 0.0 { 0.0 } else { at.min(last) };
    match outside {
        Outside::Zeros => at,
        Outside::Border => clamp(at),
        Outside::Reflection => {
            let distance = (at - edge).abs();
            let (rest, flipped) = (distance % span, (distance / span).floor() % 2.0 == 1.0);
            clamp(if flipped { span - rest } else { rest } + edge)
        }
    }
}

/// How a kernel moves along one axis.
#[derive(Clone, Copy)]
struct KernelAxis {
    kernel: usize,
    stride: usize,
    padding: usize,
    dilation: usize,
    positions: usize,
}

impl KernelAxis {
    fn new(call: &Call, size: usize, kernel: usize, keys: [&str; 3]) -> Result<Self> {
        let (stride, dilation) = (call.arguments.size(keys[0])?, call.arguments.size(keys[2])?);
        let padding = call.arguments.count(keys[1])?;
        let Some(room) = (size + 2 * padding).checked_sub(dilation * (kernel - 1) + 1) else {
            bail!("the kernel is larger than the padded image");
        };
        Ok(Self { kernel, stride, padding, dilation, positions: room / stride + 1 })
    }

    /// Where a tap lies before its offset is added.
    fn tap(self, position: usize, tap: usize) -> f32 {
        ((position * self.stride + tap * self.dilation) as i64 - self.padding as i64) as f32
    }
}

/// A convolution's window whose taps each have an offset and a weight of their own.
#[derive(Clone, Copy)]
struct Deformation {
    shape: [usize; 4],
    rows: KernelAxis,
    columns: KernelAxis,
    groups: usize,
}

impl Deformation {
    fn new(call: &Call, [x, offsets, mask]: [&TensorSpec; 3], kernel: [usize; 2]) -> Result<Self> {
        let [n, c, h, w] = x.shape;
        let rows = KernelAxis::new(call, h, kernel[0], ["stride_h", "padding_t", "dilation_h"])?;
        let columns = KernelAxis::new(call, w, kernel[1], ["stride_w", "padding_l", "dilation_w"])?;
        let groups = call.arguments.size("deform_group")?;
        if !c.is_multiple_of(groups) {
            bail!("{groups} groups do not divide the channels of {x}");
        }
        floats(x, &x.shape)?;
        floats(mask, &[n, groups, kernel[0], kernel[1], rows.positions, columns.positions])?;
        floats(offsets, &[2, mask.len()])?;
        Ok(Self { shape: x.shape, rows, columns, groups })
    }

    fn area(self) -> usize {
        self.rows.positions * self.columns.positions
    }

    /// What the window of batch item `n` reads at one output position, by channel and tap.
    fn window(self, tensors: [&Tensor; 3], n: usize, at: usize) -> impl Iterator<Item = f32> {
        let Self { shape: [batch, c, height, width], rows, columns, groups } = self;
        let [x, offsets, mask] = tensors.map(|tensor| item(tensor, n, batch));
        let (taps, area) = (rows.kernel * columns.kernel, self.area());
        (0..c * taps).map(move |index| {
            let (channel, tap) = (index / taps, index % taps);
            let entry = channel / (c / groups) * taps + tap;
            let row = rows.tap(at / columns.positions, tap / columns.kernel)
                + offsets[2 * entry * area + at];
            let column = columns.tap(at % columns.positions, tap % columns.kernel)
                + offsets[(2 * entry + 1) * area + at];
            let inside =
                row > -1.0 && column > -1.0 && row < height as f32 && column < width as f32;
            let channel = ImageChannel { values: &x[channel * height * width..], height, width };
            let [a, b, c, d] =
                channel.around(row, column).map(|(value, weight)| weight * value.unwrap_or(0.0));
            (if inside { a + b + c + d } else { 0.0 }) * mask[entry * area + at]
        })
    }
}

pub(super) fn deform_im2col(call: &Call) -> Result<Function> {
    let ([x, offsets, mask], y) = operands(call)?;
    let kernel = [call.arguments.size("kernel_h")?, call.arguments.size("kernel_w")?];
    let deformation = Deformation::new(call, [x, offsets, mask], kernel)?;
    let ([batch, c, ..], area) = (x.shape, deformation.area());
    floats(y, &[batch, c, kernel[0], kernel[1], area])?;
    let per_item = y.len() / batch;
    Ok(Function::new(move |inputs, outputs, _| {
        for (n, y) in outputs[0].view_mut::<f32>().chunks_exact_mut(per_item).enumerate() {
            for at in 0..area {
                let window = deformation.window([&inputs[0], &inputs[1], &inputs[2]], n, at);
                y[at..].iter_mut().step_by(area).zip(window).for_each(|(y, value)| *y = value);
            }
        }
        Ok(())
    }))
}

pub(super) fn deform_conv2d(call: &Call) -> Result<Function> {
    let ([x, filter, bias, offsets, mask], y) = operands(call)?;
    let ([batch, c, ..], [filters, _, kernel @ ..]) = (x.shape, filter.shape);
    let deformation = Deformation::new(call, [x, offsets, mask], kernel)?;
    let area = deformation.area();
    floats(filter, &[filters, c, kernel[0], kernel[1]])?;
    floats(bias, &[filters])?;
    floats(y, &[batch, filters, area])?;
    Ok(Function::new(move |inputs, outputs, _| {
        let (filter, bias) = (inputs[1].view::<f32>(), inputs[2].view::<f32>());
        for (n, y) in outputs[0].view_mut::<f32>().chunks_exact_mut(filters * area).enumerate() {
            for at in 0..area {
                let window: Vec<_> =
                    deformation.window([&inputs[0], &inputs[3], &inputs[4]], n, at).collect();
                for (number, weights) in filter.chunks_exact(window.len()).enumerate() {
                    let sum = window.iter().zip(weights).fold(0.0, |sum, (x, w)| sum + x * w);
                    y[number * area + at] = sum + bias[number];
                }
            }
        }
        Ok(())
    }))
}
