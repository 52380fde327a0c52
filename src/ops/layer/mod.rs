//! `conv2d` and `matmul`: sums of products, each of which then goes through `requantize`.

mod geometry;
mod kernel;
mod reference;

pub(crate) use geometry::{Layer, LayerForm, MAX_PRODUCTS};
pub(crate) use reference::Term;

use std::sync::LazyLock;

use super::requantize::{self, stage_params_and};
use super::{Arithmetic, Binding, Bound, Call, Design, Extent, Method, Op, OpKind, Param};
use super::{ParamType, Params, Scenario, Semantics};
use crate::num::Rng;
use crate::{DType, Result, Tensor, TensorView};

pub(super) static CONV2D: Op = Op {
    name: "conv2d",
    summary: "convolution of 8-bit NCHW x with OIHW w, requantized per output channel",
    inputs: &["x", "w"],
    params: &stage_params_and::<_, 16>([STRIDE, DILATION, PAD, GROUPS, X_ZERO_POINT]),
    outputs: &["y"],
    semantics: LazyLock::new(|| semantics(LayerForm::Conv2d)),
    kind: kind(LayerForm::Conv2d),
};

pub(super) static MATMUL: Op = Op {
    name: "matmul",
    summary: "8-bit x [M, K] times w [K, N], requantized per column",
    inputs: &["x", "w"],
    params: &stage_params_and::<_, 12>([X_ZERO_POINT]),
    outputs: &["y"],
    semantics: LazyLock::new(|| semantics(LayerForm::Matmul)),
    kind: kind(LayerForm::Matmul),
};

const STRIDE: Param = Param {
    name: "stride",
    kind: ParamType::List(DType::I32),
    default: Some(1.0),
    help: "The step from one window to the next: [h, w], or one number for both.",
};

const DILATION: Param = Param {
    name: "dilation",
    kind: ParamType::List(DType::I32),
    default: Some(1.0),
    help: "The step from one tap to the next: [h, w], or one number for both.",
};

const PAD: Param = Param {
    name: "pad",
    kind: ParamType::List(DType::I32),
    default: Some(0.0),
    help: "[top, left, bottom, right], [h, w] or one number. Padding adds nothing to a sum.",
};

const GROUPS: Param = Param {
    name: "groups",
    kind: ParamType::Number(DType::I32),
    default: Some(1.0),
    help: "Each share of the output channels reads its own share of the input channels.",
};

const X_ZERO_POINT: Param = Param {
    name: "x_zero_point",
    kind: ParamType::Number(DType::I32),
    default: Some(0.0),
    help: "Taken from each x before it is multiplied. It is a value of x's type.",
};

const fn kind(form: LayerForm) -> OpKind {
    let second_input = Extent::Weights(form);
    OpKind::Arithmetic(Arithmetic { types: &[DType::I8, DType::U8], second_input })
}

fn semantics(form: LayerForm) -> Vec<Semantics> {
    requantize::OP.semantics().iter().map(|stage| form.semantics(stage.clone())).collect()
}

impl LayerForm {
    pub fn op(self) -> &'static Op {
        match self {
            Self::Conv2d => &CONV2D,
            Self::Matmul => &MATMUL,
        }
    }

    /// The semantics whose sums go through `stage`, which is one of `requantize`.
    pub fn semantics(self, stage: Semantics) -> Semantics {
        stage.clone().serving(self.op(), Summed { form: self, stage })
    }
}

struct Summed {
    form: LayerForm,
    stage: Semantics,
}

impl Method for Summed {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let layer = Layer::new(self.form, binding.params, binding.dtype, binding.shapes)?;
        let params = binding.params.of_stage();
        layer.check_lists(&params)?;
        // A list of any name gives each output channel its own number, even if all share one scale.
        let params = params.with_list("channel", vec![0; layer.outputs]);
        let mut bound = self.stage.bind(&params, DType::I32, &layer.shape())?;
        bound.layer = Some(layer);
        Ok(bound)
    }

    fn scenarios(&self, rng: &mut Rng) -> Vec<Scenario> {
        self.stage.method().map_or(Vec::new(), |stage| stage.scenarios(rng))
    }

    fn design(&self) -> Option<Design> {
        self.stage.design()
    }

    fn stage(&self) -> Option<&Semantics> {
        Some(&self.stage)
    }
}

impl Op {
    /// The reference's sums, if it is a layer that takes these parameters and inputs.
    pub(crate) fn sums(&self, params: &Params, inputs: &[TensorView]) -> Option<Tensor> {
        let (form, params) = (self.layer_form()?, &self.with_defaults(params));
        let shapes: Vec<_> = inputs.iter().map(|input| input.shape().to_vec()).collect();
        Layer::new(form, params, inputs[0].dtype(), &shapes).and_then(|it| it.sums(inputs)).ok()
    }
}

impl Params {
    /// Those of a layer's parameters that are for its output stage.
    pub fn of_stage(&self) -> Self {
        let own = [STRIDE, DILATION, PAD, GROUPS, X_ZERO_POINT];
        own.iter().fold(self.clone(), |params, param| params.without(param.name))
    }
}

impl Call {
    /// The call of `requantize` that a layer's sums go through.
    pub(crate) fn stage(&self) -> Option<Self> {
        let semantics = self.semantics.method().ok()?.stage()?.clone();
        let (params, fixed) = (self.params.of_stage(), Default::default());
        Some(Self { semantics, params, fixed, dtype: Some(DType::I32), ..self.clone() })
    }
}
