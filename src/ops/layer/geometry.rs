//! A layer's sizes, checked against each other.

use crate::error::bail;
use crate::hw::machine::WindowAxis;
use crate::num::Limits;
use crate::ops::Params;
use crate::tensor::element_count;
use crate::{DType, Result};

/// The most multiplications in one layer.
pub(crate) const MAX_PRODUCTS: u64 = 1 << 36;
/// The largest stride, dilation and padding.
const MAX_STEP: i64 = 65_535;

/// Which of the two ops a layer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LayerForm {
    Conv2d,
    Matmul,
}

/// The sums of one layer. A matrix product is a convolution of images that have one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer {
    pub form: LayerForm,
    pub batch: usize,
    /// The input channels that one output channel reads.
    pub inputs: usize,
    pub outputs: usize,
    pub groups: usize,
    /// Vertical, then horizontal.
    pub axes: [WindowAxis; 2],
    /// The output's height and width.
    pub area: [usize; 2],
    /// The steps in `w` of the output channel, the input channel, the row and the column.
    pub weight_steps: [usize; 4],
    /// That of `x`.
    pub dtype: DType,
    pub zero_point: i32,
}

/// A parameter that has `N` values from `least` up, which may repeat a shorter list.
fn sides<const N: usize>(
    params: &Params,
    name: &str,
    least: i64,
    meaning: &str,
) -> Result<[usize; N]> {
    let (numbers, limits) = (params.numbers(name), Limits { min: least, max: MAX_STEP });
    if let Some(number) = numbers.iter().find(|&&it| !limits.contains(it as i64)) {
        return Err(params.error(name, format_args!("{number} is outside {limits}")));
    }
    if numbers.is_empty() || !N.is_multiple_of(numbers.len()) {
        let cause = format!("the list has {} values; give {meaning}", numbers.len());
        return Err(params.error(name, cause));
    }
    Ok(std::array::from_fn(|at| numbers[at % numbers.len()] as usize))
}

impl Layer {
    /// `params` has its defaults, and `shapes` are those of `x` and `w`.
    pub fn new(
        form: LayerForm,
        params: &Params,
        dtype: DType,
        shapes: &[Vec<usize>],
    ) -> Result<Self> {
        let (x, w) = (&shapes[0][..], &shapes[1][..]);
        let layer = match (form, x, w) {
            (LayerForm::Matmul, &[m, k], &[rows, n]) if k == rows => {
                let axes = [WindowAxis::pointwise(1); 2];
                Self { weight_steps: [1, n, 0, 0], ..Self::of(form, [m, k, n, 1], axes) }
            }
            (LayerForm::Matmul, &[_, k], &[rows, _]) => {
                bail!("K is {k} in x {x:?}, but {rows} in w {w:?}; x is [M, K] and w is [K, N]")
            }
            (LayerForm::Matmul, ..) => {
                bail!("matmul takes x as [M, K] and w as [K, N], not {x:?} and {w:?}")
            }
            (LayerForm::Conv2d, &[n, c, h, width], &[o, i, rows, columns]) => {
                Self::convolution(params, [n, c, h, width], [o, i, rows, columns])?
            }
            (LayerForm::Conv2d, ..) => bail!(
                "conv2d takes x as [N, C, H, W] and w as [O, C / groups, KH, KW], not {x:?} and \
                 {w:?}"
            ),
        };
        let count = element_count(&layer.shape()).map_err(|error| error.about("the output"))?;
        let products = (count as u64).saturating_mul(layer.depth() as u64);
        if products > MAX_PRODUCTS {
            bail!(
                Limit: "the layer has {products} products, and the limit is 2^{}; split it",
                MAX_PRODUCTS.ilog2()
            );
        }
        Ok(Self { dtype, zero_point: params.zero_point("x_zero_point", dtype)?, ..layer })
    }

    fn of(
        form: LayerForm,
        [batch, inputs, outputs, groups]: [usize; 4],
        axes: [WindowAxis; 2],
    ) -> Self {
        let (taps, area) = (axes[0].kernel * axes[1].kernel, axes.map(|axis| axis.outputs()));
        let weight_steps = [inputs * taps, taps, axes[1].kernel, 1];
        let (dtype, zero_point) = (DType::I8, 0);
        Self { form, batch, inputs, outputs, groups, axes, area, weight_steps, dtype, zero_point }
    }

    /// The vertical and the horizontal axis that `params` give to an image and a kernel.
    pub fn axes(params: &Params, image: [usize; 2], kernel: [usize; 2]) -> Result<[WindowAxis; 2]> {
        let steps = |name| sides::<2>(params, name, 1, "[h, w], or one number");
        let (stride, dilation) = (steps("stride")?, steps("dilation")?);
        let pad: [_; 4] =
            sides(params, "pad", 0, "[top, left, bottom, right], [h, w] or one number")?;
        Ok(std::array::from_fn(|at| WindowAxis {
            pad_before: pad[at],
            pad_after: pad[at + 2],
            kernel: kernel[at],
            dilation: dilation[at],
            step: stride[at],
            ..WindowAxis::pointwise(image[at])
        }))
    }

    fn convolution(params: &Params, x: [usize; 4], w: [usize; 4]) -> Result<Self> {
        let ([batch, channels, height, width], [outputs, inputs, rows, columns]) = (x, w);
        params.check("groups", |groups| groups >= 1.0, "is below 1")?;
        let groups = params.number("groups") as usize;
        if inputs.checked_mul(groups) != Some(channels) {
            let remedy = match inputs > 0 && channels > 0 && channels.is_multiple_of(inputs) {
                true => format!("set `groups` to {}", channels / inputs),
                false => "x is NCHW and w is OIHW".into(),
            };
            bail!(
                "C of x {x:?} is {channels}, but w {w:?} reads {}; {remedy}",
                inputs.saturating_mul(groups)
            );
        }
        let rule = format_args!("does not divide the {outputs} output channels of w {w:?}");
        params.check("groups", |_| outputs.is_multiple_of(groups), rule)?;
        if x[1..].contains(&0) || w[1..].contains(&0) {
            bail!("x {x:?} and w {w:?} must have channels, rows and columns");
        }
        let axes = Self::axes(params, [height, width], [rows, columns])?;
        for (axis, lines) in axes.iter().zip(["rows", "columns"]) {
            let (reach, grown) = (axis.reach(), axis.grown());
            if reach > grown {
                bail!(
                    "the kernel of w {w:?} spans {reach} {lines}, but x {x:?} has {grown} with its \
                     padding; raise `pad` or lower `dilation`"
                );
            }
        }
        Ok(Self::of(LayerForm::Conv2d, [batch, inputs, outputs, groups], axes))
    }

    /// Checks that each list of the output stage has a value for every channel.
    pub(super) fn check_lists(&self, stage: &Params) -> Result<()> {
        let Some((name, list)) = stage.lists().find(|(_, list)| list.len() != self.outputs) else {
            return Ok(());
        };
        let what = if self.form == LayerForm::Matmul { "columns" } else { "output channels" };
        let cause =
            format!("the list has {} values, but w has {} {what}", list.len(), self.outputs);
        Err(stage.error(name, cause))
    }

    /// That of the output.
    pub fn shape(&self) -> Vec<usize> {
        let shape = [self.batch, self.outputs, self.area[0], self.area[1]];
        shape[..if self.form == LayerForm::Matmul { 2 } else { 4 }].to_vec()
    }

    /// Those of `x` and `w`.
    pub fn input_shapes(&self) -> [Vec<usize>; 2] {
        let (Self { batch, inputs, outputs, groups, .. }, [h, w]) = (*self, self.axes);
        match self.form {
            LayerForm::Matmul => [vec![batch, inputs], vec![inputs, outputs]],
            LayerForm::Conv2d => [
                vec![batch, inputs * groups, h.size, w.size],
                vec![outputs, inputs, h.kernel, w.kernel],
            ],
        }
    }

    /// The output elements of one channel of one image.
    pub fn pixels(&self) -> usize {
        self.area[0] * self.area[1]
    }

    pub fn len(&self) -> usize {
        self.batch * self.outputs * self.pixels()
    }

    pub fn taps(&self) -> usize {
        self.axes[0].kernel * self.axes[1].kernel
    }

    /// The terms of each sum.
    pub fn depth(&self) -> usize {
        self.inputs * self.taps()
    }

    /// No sum has a larger magnitude before it wraps.
    pub fn largest_sum(&self) -> i64 {
        self.depth() as i64 * 128 * (self.furthest_x() - i64::from(self.zero_point)).abs()
    }

    /// The value of x's type that is furthest from the zero point.
    pub fn furthest_x(&self) -> i64 {
        let min = if self.dtype == DType::I8 { -128 } else { 0 };
        if i64::from(self.zero_point) - min < 128 { min + 255 } else { min }
    }

    /// `stride`, `dilation` and `pad` with all their values; nothing for a matrix product.
    pub fn window_params(&self) -> Params {
        let ([h, w], list) =
            (self.axes, |it: &[usize]| Vec::from_iter(it.iter().map(|&n| n as f64)));
        match self.form {
            LayerForm::Matmul => Params::default(),
            LayerForm::Conv2d => Params::default()
                .with_list("stride", list(&[h.step, w.step]))
                .with_list("dilation", list(&[h.dilation, w.dilation]))
                .with_list("pad", list(&[h.pad_before, w.pad_before, h.pad_after, w.pad_after])),
        }
    }

    /// Every size by name, for a test bench.
    pub fn sizes(&self) -> Vec<(&'static str, usize)> {
        let [h, w] = self.axes;
        match self.form {
            LayerForm::Matmul => vec![("m", self.batch), ("k", self.inputs), ("n", self.outputs)],
            LayerForm::Conv2d => vec![
                ("batch", self.batch),
                ("in_channels", self.inputs * self.groups),
                ("in_height", h.size),
                ("in_width", w.size),
                ("out_channels", self.outputs),
                ("out_height", self.area[0]),
                ("out_width", self.area[1]),
                ("kernel_height", h.kernel),
                ("kernel_width", w.kernel),
                ("stride_height", h.step),
                ("stride_width", w.step),
                ("dilation_height", h.dilation),
                ("dilation_width", w.dilation),
                ("pad_top", h.pad_before),
                ("pad_left", w.pad_before),
                ("pad_bottom", h.pad_after),
                ("pad_right", w.pad_after),
            ],
        }
    }
}
