//! A layer's sums, one product at a time.

use rayon::prelude::*;

use super::Layer;
use crate::num::Steps;
use crate::{DType, Result, Tensor, TensorView};

/// One product of a sum.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    /// The position in `x`, or `None` in the padding.
    pub x: Option<usize>,
    /// The position in `w`.
    pub w: usize,
    /// The input channel, within its group.
    pub channel: usize,
    /// By kernel row, then kernel column.
    pub tap: usize,
}

/// The values of `x` and `w`.
#[derive(Clone, Copy)]
pub(crate) struct Factors<'a> {
    x: &'a [u8],
    signed: bool,
    zero_point: i64,
    w: &'a [i8],
}

impl Factors<'_> {
    /// Padding holds the zero point.
    #[inline(always)]
    pub fn x(self, term: Term) -> i64 {
        match term.x {
            Some(at) if self.signed => (self.x[at] as i8).into(),
            Some(at) => self.x[at].into(),
            None => self.zero_point,
        }
    }

    #[inline(always)]
    pub fn w(self, term: Term) -> i64 {
        self.w[term.w].into()
    }

    #[inline(always)]
    pub fn product(self, term: Term) -> i64 {
        (self.x(term) - self.zero_point) * self.w(term)
    }
}

impl Layer {
    pub fn factors<'a>(&self, inputs: &[TensorView<'a>]) -> Factors<'a> {
        let (signed, zero_point) = (self.dtype == DType::I8, self.zero_point.into());
        Factors { x: inputs[0].bytes(), signed, zero_point, w: inputs[1].view() }
    }

    /// Visits the terms of an output element: by kernel row, then kernel column, then input channel.
    #[inline(always)]
    pub fn each_term(&self, index: usize, mut visit: impl FnMut(Term)) {
        let Self { inputs, outputs, groups, axes: [vertical, horizontal], .. } = *self;
        let (pixel, plane) = (index % self.pixels(), index / self.pixels());
        let (row, column) = (pixel / self.area[1], pixel % self.area[1]);
        let (image, output) = (plane / outputs, plane % outputs);
        let first_channel = (image * groups + output / (outputs / groups)) * inputs;
        let ([output_step, channel_step, row_step, column_step], x_step) =
            (self.weight_steps, vertical.size * horizontal.size);
        for i in 0..vertical.kernel {
            let y = vertical.source(row, i);
            for j in 0..horizontal.kernel {
                let place = y.zip(horizontal.source(column, j));
                let mut term = Term {
                    x: place.map(|(y, x)| first_channel * x_step + y * horizontal.size + x),
                    w: output * output_step + i * row_step + j * column_step,
                    channel: 0,
                    tap: i * horizontal.kernel + j,
                };
                while term.channel < inputs {
                    visit(term);
                    term.x = term.x.map(|x| x + x_step);
                    (term.w, term.channel) = (term.w + channel_step, term.channel + 1);
                }
            }
        }
    }

    /// Adds up what `value` gives for each term of an output element.
    #[inline(always)]
    pub fn total(&self, index: usize, value: impl Fn(Term) -> i64) -> i64 {
        let mut total = 0;
        self.each_term(index, |term| total += value(term));
        total
    }

    /// The sum of an output element, before it wraps to 32 bits.
    pub fn sum(&self, inputs: &[TensorView], index: usize) -> i64 {
        let factors = self.factors(inputs);
        self.total(index, |term| factors.product(term))
    }

    /// Every sum, wrapped, on all threads.
    pub fn sums(&self, inputs: &[TensorView]) -> Result<Tensor> {
        let mut sums = Tensor::zeros(DType::I32, &self.shape())?;
        let all = sums.view_mut::<i32>().par_iter_mut().enumerate().with_min_len(256);
        all.for_each(|(index, sum)| *sum = self.sum(inputs, index) as i32);
        Ok(sums)
    }

    /// Tells `steps` how an output element's sum comes about.
    pub fn record_sum(&self, inputs: &[TensorView], index: usize, steps: &mut impl Steps) {
        let x = match self.zero_point {
            0 => "x".into(),
            offset @ ..0 => format!("(x + {})", -offset),
            offset => format!("(x - {offset})"),
        };
        let padding = match self.total(index, |term| term.x.is_none().into()) {
            0 => String::new(),
            count => format!(", {count} of them in the padding"),
        };
        let terms = if self.depth() == 1 { "term" } else { "terms" };
        let formula = format_args!("{} {terms} {x} * w{padding}", self.depth());
        let sum = steps.int("sum", formula, self.sum(inputs, index));
        steps.wrap(sum);
    }
}
