//! Between the tensors that users hold and those that a model takes and gives.

use super::cpu::to_steps;
use crate::error::bail;
use crate::formats::cvimodel::TensorSpec;
use crate::{DType, Result, Tensor};

impl TensorSpec {
    /// Turns `tensor` into this input's own type and shape.
    ///
    /// Its own type is taken as it is (`u16` stands for bf16). Floats are quantized as the
    /// vendor's runtime does: to 8 bits with ties away from zero, to bf16 by truncation. Indexes
    /// may have any type that holds whole numbers. An aligned image may come without its padding.
    pub fn quantize(&self, tensor: &Tensor) -> Result<Tensor> {
        let padding = self.padding.as_ref().filter(|padding| {
            self.dtype.size() == 1
                && padding.padded_len() <= self.len()
                && padding.dense_len() == tensor.len()
                && tensor.len() != self.len()
        });
        let fits = match padding {
            // YUV planes differ in size, so no shape describes them.
            Some(padding) if tensor.len() != padding.image_shape.iter().product::<usize>() => true,
            Some(padding) => same_layout(tensor.shape(), &padding.image_shape),
            None => tensor.len() == self.len() && same_layout(tensor.shape(), &self.shape),
        };
        if !fits {
            bail!("the shape is {:?}, but the model wants {}", tensor.shape(), self.wanted());
        }
        let typed = self.own_type(tensor)?;
        match padding {
            Some(padding) => {
                // The compiler sizes a packed image's buffer by the wrong axes, often too large.
                let mut bytes = padding.pad(typed.bytes());
                bytes.resize(self.len(), 0);
                self.tensor(&bytes)
            }
            None => typed.reshape(&self.shape),
        }
    }

    /// The real values that `tensor`, which is of this spec, stands for.
    ///
    /// bf16 and scaled 8-bit tensors become f32; any other is returned as it is.
    pub fn dequantize(&self, tensor: &Tensor) -> Result<Tensor> {
        let real = |value: f64| match (self.stored_scale, self.is_input) {
            (Some(scale), true) => value as f32 / scale,
            (Some(scale), false) => value as f32 * scale,
            (None, _) => value as f32,
        };
        if tensor.dtype() != self.dtype {
            bail!("the type is {}, but the model gives {self}", tensor.dtype());
        }
        if self.dtype != DType::Bf16 && self.stored_scale.is_none() {
            return Ok(tensor.clone());
        }
        Tensor::new(tensor.shape(), &tensor.values().map(real).collect::<Vec<_>>())
    }

    fn own_type(&self, tensor: &Tensor) -> Result<Tensor> {
        let floats = || tensor.values().map(|value| value as f32);
        let shape = tensor.shape();
        match (tensor.dtype(), self.dtype, self.stored_scale) {
            (given, own, _) if given == own => Ok(tensor.clone()),
            (DType::U16, DType::Bf16, _) => Ok(tensor.clone().reinterpret(DType::Bf16)),
            (DType::F64, DType::F32, _) => Tensor::new(shape, &floats().collect::<Vec<_>>()),
            (DType::F32 | DType::F64, DType::Bf16, _) => {
                let halves: Vec<_> = floats().map(|x| (x.to_bits() >> 16) as u16).collect();
                Ok(Tensor::new(shape, &halves)?.reinterpret(DType::Bf16))
            }
            (DType::F32 | DType::F64, DType::I8, Some(scale)) => {
                Tensor::new(shape, &floats().map(|x| to_steps(x, scale)).collect::<Vec<_>>())
            }
            (DType::F32 | DType::F64, DType::U8, scale) => {
                let steps = floats().map(|x| (x * scale.unwrap_or(1.0)).round() as u8);
                Tensor::new(shape, &steps.collect::<Vec<_>>())
            }
            (_, DType::I16 | DType::U16 | DType::I32 | DType::U32, _) => {
                let converted = tensor.clone().convert(self.dtype);
                converted.map_err(|error| error.about(format_args!("the model wants {self}")))
            }
            (given, ..) => bail!("the type is {given}, but the model wants {}", self.wanted()),
        }
    }

    /// What may be given for this input.
    pub(crate) fn wanted(&self) -> String {
        let image = self.padding.as_ref().map(|padding| {
            let format = self.pixel_format().unwrap_or_default();
            format!(", a padded {format} image of {:?}", padding.image_shape)
        });
        let quantized = self.dtype == DType::Bf16 || self.stored_scale.is_some();
        let floats = if quantized { " (or f32 to be quantized)" } else { "" };
        format!("{self}{}{floats}", image.unwrap_or_default())
    }
}

/// Whether two shapes of equally many elements order them alike, so that NHWC is not taken for
/// NCHW. Sizes of 1 do not count, and one shape may merge the other's last sizes.
pub(crate) fn same_layout(a: &[usize], b: &[usize]) -> bool {
    let [a, b] = [a, b].map(|shape| Vec::from_iter(shape.iter().filter(|&&size| size != 1)));
    let leading = a.len().min(b.len()).saturating_sub(1);
    a[..leading] == b[..leading]
}
