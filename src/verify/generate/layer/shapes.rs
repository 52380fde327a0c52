//! The sizes of a suite's layers, and how they give way to what is pinned.

use crate::error::bail;
use crate::num::{Limits, Rng};
use crate::ops::{Layer, LayerForm, Params};
use crate::tensor::element_count;
use crate::{DType, Result};

/// What a layer's tensors hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Contents {
    /// Any values, with results that spread over the output's range.
    Typical,
    /// Only the ends of each type, for the largest products.
    Extremes,
    /// Products of one sign in each channel, for the largest sums.
    Peak,
}

/// A layer as the suite would have it if nothing were pinned.
#[derive(Clone, Copy)]
pub(super) struct Template {
    pub name: &'static str,
    pub contents: Contents,
    dtype: DType,
    /// Whether x has a zero point.
    offset: bool,
    batch: usize,
    /// The input and output channels of each group.
    channels: [usize; 2],
    groups: usize,
    image: [usize; 2],
    kernel: [usize; 2],
    stride: [u8; 2],
    dilation: [u8; 2],
    pad: [u8; 4],
}

const POINT: Template = Template {
    name: "",
    contents: Contents::Typical,
    dtype: DType::I8,
    offset: true,
    batch: 1,
    channels: [1, 1],
    groups: 1,
    image: [1, 1],
    kernel: [1, 1],
    stride: [1, 1],
    dilation: [1, 1],
    pad: [0; 4],
};

impl Template {
    /// The layers that are there for their sums. The first is realistic.
    pub fn all(form: LayerForm) -> Vec<Self> {
        let unsigned = |it| Self { dtype: DType::U8, ..it };
        let centred = |it| Self { offset: false, ..it };
        let extreme = |it| Self { contents: Contents::Extremes, ..it };
        let peak = |it| Self { contents: Contents::Peak, dtype: DType::U8, offset: false, ..it };
        if form == LayerForm::Matmul {
            let of = |name, batch, k, n| Self { name, batch, channels: [k, n], ..POINT };
            return vec![
                of("layer", 12, 99, 43),
                unsigned(extreme(of("extremes-u8", 16, 18, 21))),
                peak(of("deep", 2, 1, 5)),
                centred(extreme(of("extremes-i8", 16, 7, 21))),
                unsigned(of("whole-vectors", 8, 64, 64)),
                centred(of("one-row", 1, 129, 65)),
                unsigned(of("one-column", 67, 33, 1)),
                of("one-term", 9, 1, 17),
                unsigned(centred(of("square", 31, 31, 31))),
                of("wide", 5, 15, 259),
                unsigned(of("tall", 131, 6, 7)),
                centred(of("long-sums", 3, 1025, 9)),
                of("one-element", 1, 3, 1),
            ];
        }
        let of = |name, channels, image, kernel: [usize; 2]| {
            let pad = [0, 1, 0, 1].map(|axis| (kernel[axis] / 2) as u8);
            Self { name, channels, image, kernel, pad, ..POINT }
        };
        let (k3, depthwise) = ([3, 3], [1, 1]);
        vec![
            Self { batch: 2, ..of("layer", [19, 11], [7, 9], k3) },
            unsigned(extreme(of("extremes-u8", [5, 7], [6, 7], k3))),
            peak(of("deep", [1, 4], [3, 4], k3)),
            centred(extreme(of("extremes-i8", [6, 7], [5, 7], k3))),
            unsigned(Self {
                stride: [2, 2],
                pad: [0, 0, 1, 1],
                ..of("strided", [8, 16], [12, 14], k3)
            }),
            Self { dilation: [2, 3], pad: [2, 3, 2, 3], ..of("dilated", [7, 5], [9, 13], k3) },
            unsigned(Self { groups: 3, batch: 2, ..of("grouped", [5, 4], [5, 7], k3) }),
            Self { groups: 35, ..of("depthwise", depthwise, [7, 9], k3) },
            Self { stride: [3, 2], pad: [1, 0, 3, 2], ..of("oblong", [4, 9], [14, 17], [2, 5]) },
            unsigned(of("many-channels", [131, 67], [3, 5], [1, 1])),
            unsigned(Self { stride: [2, 2], ..of("stem", [3, 8], [19, 22], [7, 7]) }),
            centred(of("whole-vectors", [64, 32], [4, 16], k3)),
            centred(Self { stride: [2, 2], batch: 3, ..of("skipping", [17, 6], [7, 10], [1, 1]) }),
            unsigned(Self {
                groups: 9,
                stride: [2, 1],
                dilation: [2, 2],
                pad: [3, 4, 4, 3],
                ..of("depthwise-dilated", depthwise, [12, 11], [5, 5])
            }),
            centred(Self { groups: 5, ..of("channel-multiplier", [1, 3], [6, 5], k3) }),
            Self { pad: [4, 3, 2, 5], ..of("mostly-padding", [3, 3], [2, 3], [2, 2]) },
            unsigned(centred(of("long-rows", [2, 3], [2, 131], [1, 7]))),
            of("one-column", [9, 4], [21, 1], [5, 1]),
            Self { pad: [0; 4], batch: 2, ..of("one-pixel", [10, 21], [4, 4], [4, 4]) },
        ]
    }

    /// A layer whose sums share no inputs, so that each can be steered. Its lengths leave tails.
    pub fn steerable(form: LayerForm, number: usize) -> Self {
        let dtype = [DType::I8, DType::U8][number % 2];
        let base = Self { dtype, channels: [40, 27], ..POINT };
        match form {
            LayerForm::Conv2d => Self { image: [7, 9], ..base },
            LayerForm::Matmul => Self { batch: 63, ..base },
        }
    }
}

/// What the user has decided of a layer.
pub(super) struct Pins<'a> {
    pub form: LayerForm,
    pub params: &'a Params,
    pub dtype: Option<DType>,
    /// The shapes of x and w, as those of a convolution.
    shapes: [Option<[usize; 4]>; 2],
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl<'a> Pins<'a> {
    pub fn new(
        form: LayerForm,
        params: &'a Params,
        dtype: Option<DType>,
        shapes: [Option<&[usize]>; 2],
    ) -> Result<Self> {
        let read = |input: usize, option: &'static str| {
            let Some(shape) = shapes[input] else { return Ok(None) };
            if element_count(shape)? == 0 {
                bail!("an empty shape leaves nothing to generate");
            }
            Ok(Some(match (form, shape) {
                (LayerForm::Matmul, &[m, k]) if input == 0 => [m, k, 1, 1],
                (LayerForm::Matmul, &[k, n]) => [n, k, 1, 1],
                (LayerForm::Conv2d, &[n, c, h, w]) => [n, c, h, w],
                _ => {
                    let sizes = [["N,C,H,W", "O,I,KH,KW"], ["M,K", "K,N"]][form as usize][input];
                    let (op, name) = (form.op(), form.op().inputs[input]);
                    let cause = format!("`{option}` is that of {name}, which in {op} is {sizes}");
                    return Err(crate::Error::new(cause).naming(option));
                }
            }))
        };
        Ok(Self { form, params, dtype, shapes: [read(0, "shape")?, read(1, "w_shape")?] })
    }

    fn has(&self, param: &str) -> bool {
        self.params.get(param).is_some()
    }

    fn outputs(&self) -> Option<usize> {
        self.shapes[1].map(|w| w[0]).or(self.params.of_stage().list_length())
    }

    /// Several if the template has several and the pinned channels can be shared out.
    fn groups(&self, template: &Template) -> usize {
        let [x, w] = self.shapes;
        let common = gcd(x.map_or(0, |x| x[1]), self.outputs().unwrap_or(0));
        match (x, w) {
            _ if self.has("groups") => (self.params.number("groups") as usize).max(1),
            (Some(x), Some(w)) if self.form == LayerForm::Conv2d => (x[1] / w[1]).max(1),
            _ if template.groups == 1 || common == 0 => template.groups,
            _ if w.map_or(template.channels[0], |w| w[1]) == 1 => common,
            _ => (2..=common.min(64)).find(|&it| common.is_multiple_of(it)).unwrap_or(1),
        }
    }

    /// The type of x and its zero point.
    fn x_values(&self, template: &Template, rng: &mut Rng) -> (DType, f64) {
        let drawn = rng.between(40, 100) * [1, -1][rng.between(0, 1) as usize];
        let pinned = self.params.at("x_zero_point", 0);
        let holds = |dtype: &DType| pinned.is_none_or(|it| dtype.holds(it));
        let fitting = [template.dtype, DType::I8, DType::U8].into_iter().find(holds);
        let dtype = self.dtype.or(fitting).unwrap_or(template.dtype);
        let Limits { min, .. } = dtype.limits().unwrap_or(Limits::I8);
        (dtype, pinned.unwrap_or(if template.offset { (min + 128 + drawn) as f64 } else { 0.0 }))
    }

    /// The nearest layer to `template` that the pins allow, with its own parameters.
    pub fn fit(&self, template: &Template, rng: &mut Rng) -> Result<(Layer, Params)> {
        let ([x, w], groups) = (self.shapes, self.groups(template));
        let (dtype, zero_point) = self.x_values(template, rng);
        let mut params = Params::default()
            .with_list("stride", template.stride)
            .with_list("dilation", template.dilation)
            .with_list("pad", template.pad)
            .with_number("groups", groups as f64)
            .with_number("x_zero_point", zero_point)
            .overridden_by(self.params);
        let mut image = x.map_or(template.image, |x| [x[2], x[3]]);
        let mut kernel = w.map_or(template.kernel, |w| [w[2], w[3]]);
        // Whichever is free makes room for a kernel that does not fit.
        for at in 0..2 {
            let axes = Layer::axes(&params, image, kernel)?;
            let (axis, [h, v]) = (axes[at], axes);
            let lack = axis.reach().saturating_sub(axis.grown());
            if x.is_none() && (lack > 0 || w.is_some() && image[at] < axis.reach()) {
                image[at] = axis.reach() + axis.step;
            } else if lack > 0 && w.is_none() {
                kernel[at] = (axis.grown() - 1) / axis.dilation + 1;
            } else if lack > 0 && !self.has("pad") {
                let mut pad = [h.pad_before, v.pad_before, h.pad_after, v.pad_after];
                pad[at + 2] += lack;
                params = params.with_list("pad", pad.map(|it| it as f64));
            }
        }
        let own_inputs = match template.contents {
            // Enough to pass 28 bits.
            Contents::Peak => {
                let furthest =
                    if dtype == DType::I8 { zero_point + 0.5 } else { zero_point - 127.5 };
                let product = 110 * (127.5 + furthest.abs()) as usize;
                (1usize << 27).div_ceil(product * kernel[0] * kernel[1])
            }
            _ => template.channels[0],
        };
        let inputs = w.map(|w| w[1]).or(x.map(|x| (x[1] / groups).max(1))).unwrap_or(own_inputs);
        let own_outputs = (template.channels[1] * template.groups).next_multiple_of(groups);
        let outputs = self.outputs().unwrap_or(own_outputs);
        let x = x.unwrap_or([template.batch, inputs.saturating_mul(groups), image[0], image[1]]);
        let shapes = match self.form {
            LayerForm::Conv2d => [x.to_vec(), vec![outputs, inputs, kernel[0], kernel[1]]],
            LayerForm::Matmul => [x[..2].to_vec(), vec![inputs, outputs]],
        };
        shapes.iter().try_for_each(|shape| element_count(shape).map(drop))?;
        let layer = Layer::new(self.form, &params, dtype, &shapes)?;
        let mut own = layer.window_params().with_number("x_zero_point", zero_point);
        if self.form == LayerForm::Conv2d {
            own = own.with_number("groups", groups as f64);
        }
        Ok((layer, own))
    }
}
