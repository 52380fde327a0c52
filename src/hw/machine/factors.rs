//! What an integer sum of products reads and writes, as plain tensors.

use super::program::Operation;
use super::tiu::{Output, Task, Window, WindowAxis};
use super::{ElementFormat, Instruction, View};

/// Values in n, c, h, w order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Values {
    pub shape: [usize; 4],
    pub data: Vec<i32>,
}

/// The operands of a convolution. A matrix product has one image of one pixel for each row.
#[derive(Clone, Debug)]
pub(crate) struct Multiplied {
    pub is_matmul: bool,
    pub input: Values,
    pub signed_input: bool,
    /// In o, i, h, w order.
    pub weights: Values,
    pub groups: usize,
    pub axes: [WindowAxis; 2],
    /// What the padding and the insertions hold.
    pub pad: i32,
    /// The height and width of the result, which may be less than the window gives.
    pub area: [usize; 2],
    /// It adds to the partial sums that an earlier instruction left in its result.
    pub continues: bool,
    /// It leaves partial sums.
    pub unfinished: bool,
}

impl Values {
    pub fn from_fn(shape: [usize; 4], value: impl Fn([usize; 4]) -> i32) -> Self {
        let [_, c, h, w] = shape;
        let at =
            |index: usize| [index / (c * h * w), index / (h * w) % c, index / w % h, index % w];
        Self { shape, data: (0..shape.iter().product()).map(|index| value(at(index))).collect() }
    }

    pub fn at(&self, [n, c, h, w]: [usize; 4]) -> i32 {
        self.data[((n * self.shape[1] + c) * self.shape[2] + h) * self.shape[3] + w]
    }

    /// What `view` holds. A matrix has its columns as channels.
    pub fn read(view: &View, is_matrix: bool, local: &[u8]) -> Self {
        let columns = view.count() / view.shape[0];
        let shape = if is_matrix { [view.shape[0], columns, 1, 1] } else { view.shape };
        Self { shape, data: view.gather(local) }
    }
}

impl Instruction {
    /// What it is about to multiply, if it is an integer convolution or matrix product that starts
    /// from nothing or from partial sums.
    pub(crate) fn multiplied(&self, local: &[u8]) -> Option<Multiplied> {
        let Ok(Operation::Compute(compute)) = &self.operation else { return None };
        let from_sums = compute.start.is_none_or(|it| it.view.element == ElementFormat::I32);
        let is_matmul = compute.task == Task::Matmul;
        let Window { axes, pad } = match compute.task {
            _ if compute.is_float() || !from_sums => return None,
            Task::Convolution(window) | Task::Depthwise(window) => window,
            Task::Matmul => Window { axes: [WindowAxis::pointwise(1); 2], pad: 0 },
            _ => return None,
        };
        let input = Values::read(&compute.input, is_matmul, local);
        let stored = Values::read(compute.other.as_ref()?, is_matmul, local);
        let ([_, outputs, h, w], [rows, columns]) =
            (compute.result.shape, axes.map(|it| it.kernel));
        let (groups, weights) = match compute.task {
            Task::Convolution(_) => {
                let shape = [outputs, input.shape[1], rows, columns];
                (1, Values::from_fn(shape, |[o, i, y, x]| stored.at([0, o, y * columns + x, i])))
            }
            Task::Matmul => {
                let shape = [stored.shape[1], stored.shape[0], 1, 1];
                (1, Values::from_fn(shape, |[o, i, ..]| stored.at([i, o, 0, 0])))
            }
            _ => (outputs, Values { shape: [outputs, 1, rows, columns], ..stored }),
        };
        Some(Multiplied {
            is_matmul,
            input,
            signed_input: compute.input.element.is_signed(),
            weights,
            groups,
            axes,
            pad,
            area: if is_matmul { [1, 1] } else { [h, w] },
            continues: compute.start.is_some(),
            unfinished: compute.output == Output::PartialSums,
        })
    }
}
