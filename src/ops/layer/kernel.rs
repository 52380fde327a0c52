//! A layer's sums from the kernels of the machine's fast executor.

use std::borrow::Cow;

use super::{Layer, LayerForm};
use crate::hw::machine::{Convolution, WindowAxis};
use crate::simd::Level;
use crate::{DType, Tensor, TensorView};

impl Layer {
    /// The same as [`Layer::sums`], unless the kernels decline.
    pub fn kernel_sums(&self, level: Level, inputs: &[TensorView]) -> Option<Tensor> {
        let mut tensor = Tensor::zeros(DType::I32, &self.shape()).ok()?;
        let (sums, w) = (tensor.view_mut::<i32>(), inputs[1].view::<i8>());
        if sums.is_empty() || self.depth() == 0 {
            return Some(tensor);
        }
        // Moving x and its zero point alike changes no product.
        let (x, zero_point) = match self.dtype {
            DType::I8 => (Cow::Borrowed(inputs[0].view::<i8>()), self.zero_point),
            _ => {
                (inputs[0].bytes().iter().map(|x| (x ^ 128) as i8).collect(), self.zero_point - 128)
            }
        };
        let convolution = match self.form {
            LayerForm::Conv2d => Convolution {
                input: &x,
                weights: w,
                channels: [self.inputs * self.groups, self.outputs],
                groups: self.groups,
                axes: self.axes,
                pad: zero_point as i8,
            },
            // The rows of w are the channels of an image of one row, and each row of x is a filter.
            LayerForm::Matmul => Convolution {
                input: w,
                weights: &x,
                channels: [self.inputs, self.batch],
                groups: 1,
                axes: [1, self.outputs].map(WindowAxis::pointwise),
                pad: 0,
            },
        };
        if !convolution.run(level, sums) {
            return None;
        }
        if zero_point != 0 {
            self.take_off(zero_point, w, sums);
        }
        Some(tensor)
    }

    /// Turns sums of `x * w` into sums of `(x - zero_point) * w`.
    fn take_off(&self, zero_point: i32, w: &[i8], sums: &mut [i32]) {
        let add = |total: i32, &w: &i8| total.wrapping_add(w.into());
        let mut totals = vec![0; self.outputs];
        match self.form {
            LayerForm::Conv2d => (totals.iter_mut().zip(w.chunks(self.depth())))
                .for_each(|(total, filter)| *total = filter.iter().fold(0, add)),
            LayerForm::Matmul => w.chunks(self.outputs).for_each(|row| {
                totals.iter_mut().zip(row).for_each(|(total, w)| *total = add(*total, w));
            }),
        }
        totals.iter_mut().for_each(|total| *total = total.wrapping_mul(zero_point));
        for image in sums.chunks_mut(self.outputs * self.pixels()) {
            if self.pixels() == 1 {
                image.iter_mut().zip(&totals).for_each(|(sum, &it)| *sum = sum.wrapping_sub(it));
                continue;
            }
            for (plane, &excess) in image.chunks_mut(self.pixels()).zip(&totals) {
                plane.iter_mut().for_each(|sum| *sum = sum.wrapping_sub(excess));
            }
        }
    }
}
