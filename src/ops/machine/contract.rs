//! What a program that uses a model relies on, besides its results.

use crate::{Chip, DType, Model, TensorSpec};

/// A model's chip, and the inputs and outputs in their order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contract {
    pub chip: Chip,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
}

/// One input or output.
#[derive(Clone, Debug)]
pub(crate) struct Port {
    pub name: String,
    pub dtype: DType,
    /// For an aligned image, the image's and not that of its buffer.
    pub shape: Vec<usize>,
    pub scale: Option<f32>,
    pub pixel_format: Option<String>,
    pub aligned: bool,
}

impl PartialEq for Port {
    fn eq(&self, other: &Self) -> bool {
        // Any NaN matches any NaN.
        let scale = |port: &Self| port.scale.map(|it| (!it.is_nan()).then_some(it));
        (&self.name, self.dtype, &self.shape, scale(self), &self.pixel_format, self.aligned)
            == (
                &other.name,
                other.dtype,
                &other.shape,
                scale(other),
                &other.pixel_format,
                other.aligned,
            )
    }
}

impl Contract {
    pub fn of(model: &Model) -> Self {
        let port = |spec: &TensorSpec| Port {
            name: spec.name().to_owned(),
            dtype: spec.dtype(),
            shape: spec.padding.as_ref().map_or(spec.shape(), |it| &it.image_shape).to_vec(),
            scale: spec.scale(),
            pixel_format: spec.pixel_format().map(str::to_owned),
            aligned: spec.padding.is_some(),
        };
        Self {
            chip: model.chip(),
            inputs: model.inputs().iter().map(port).collect(),
            outputs: model.outputs().iter().map(port).collect(),
        }
    }
}
