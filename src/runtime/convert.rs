//! Between the tensors that users hold and those that a model takes and gives.

use super::cpu::to_steps;
use crate::error::bail;
use crate::formats::cvimodel::{PRIVATE, Padding, TensorSpec};
use crate::num::bf16;
use crate::tensor::element_count;
use crate::{DType, Result, Tensor};

/// How an array that fits an input is laid out.
#[derive(Clone, Copy)]
pub(super) enum InputLayout<'s> {
    /// As the model's buffer, or the start of it.
    Buffer,
    /// As an aligned image without this padding.
    Unpadded(&'s Padding),
}

impl TensorSpec {
    /// Turns `tensor` into this input's own type and shape.
    ///
    /// Its own type is taken as it is (`u16` stands for bf16), and so are integers of any type
    /// whose values fit. Floats are quantized as the vendor's tools do: to 8 bits with ties away
    /// from zero, saturating, and to bf16 by truncation. An aligned image may come without its
    /// padding. An array in another layout is refused.
    pub fn quantize(&self, tensor: &Tensor) -> Result<Tensor> {
        let layout = self.layout(tensor.shape())?;
        let typed = self.own_type(tensor)?;
        if matches!(layout, InputLayout::Buffer) && typed.len() == self.len() {
            return typed.reshape(&self.shape);
        }
        // The compiler sizes a packed image's buffer by the wrong axes. If it is too small, the
        // run is refused where the model reads past it.
        let mut buffer = Tensor::zeros(self.dtype, &self.shape)?;
        match layout {
            InputLayout::Unpadded(padding) => padding.pad(typed.bytes(), buffer.bytes_mut()),
            InputLayout::Buffer => {
                buffer.bytes_mut().iter_mut().zip(typed.bytes()).for_each(|(to, from)| *to = *from)
            }
        }
        Ok(buffer)
    }

    /// Refuses a shape that does not fit this input.
    pub(super) fn layout(&self, shape: &[usize]) -> Result<InputLayout<'_>> {
        let count = element_count(shape)?;
        let fits =
            |own: &[usize]| count == own.iter().product::<usize>() && same_layout(shape, own);
        // An image's shape says all there is to say, so no size of it may be split.
        let is = |own: &[usize]| fits(own) && squeeze(shape).len() <= squeeze(own).len().max(1);
        match self.image() {
            None if fits(&self.shape) => Ok(InputLayout::Buffer),
            Some(image) if is(&self.shape) || is(&image.padded_shape()) => Ok(InputLayout::Buffer),
            Some(image) if is(&image.dense_shape()) => Ok(InputLayout::Unpadded(image)),
            _ => bail!("the shape is {shape:?}, but the model wants {}", self.wanted()),
        }
    }

    /// The padding of an aligned image whose frames can be put into its buffer. A buffer that is
    /// too small must end its region, or the model would read its neighbours as pixels.
    fn image(&self) -> Option<&Padding> {
        let is_safe = |it: &&Padding| it.padded_len() <= self.len() || self.place.region > PRIVATE;
        self.padding.as_ref().filter(|_| self.dtype.size() == 1).filter(is_safe)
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
        let (shape, is_float) = (tensor.shape(), tensor.dtype().is_float());
        match (tensor.dtype(), self.dtype, self.stored_scale) {
            (given, own, _) if given == own => Ok(tensor.clone()),
            (DType::U16, DType::Bf16, _) => Ok(tensor.clone().reinterpret(DType::Bf16)),
            (_, DType::F32, _) if is_float => Tensor::new(shape, &floats().collect::<Vec<_>>()),
            (_, DType::Bf16, _) if is_float => {
                let halves: Vec<_> = floats().map(bf16::truncate).collect();
                Ok(Tensor::new(shape, &halves)?.reinterpret(DType::Bf16))
            }
            (_, DType::I8, Some(scale)) if is_float => {
                Tensor::new(shape, &floats().map(|x| to_steps(x, scale)).collect::<Vec<_>>())
            }
            (_, DType::U8, scale) if is_float => {
                let steps = floats().map(|x| (x * scale.unwrap_or(1.0)).round() as u8);
                Tensor::new(shape, &steps.collect::<Vec<_>>())
            }
            (given, own, _) => tensor.clone().convert(own).or_else(|cause| {
                bail!("the type is {given} and {cause}; the model wants {}", self.wanted())
            }),
        }
    }

    /// What may be given for this input.
    pub(crate) fn wanted(&self) -> String {
        let image = self.unpadded().map(|image| format!(", padded, or {image}"));
        let values = match self.pixel_format() {
            Some(format) if self.has_pixels() => format!(" ({format} pixels from 0 to 255)"),
            _ if self.dtype == DType::Bf16 || self.stored_scale.is_some() => {
                " (or f32 to be quantized)".to_owned()
            }
            _ => String::new(),
        };
        format!("{self}{values}{}", image.unwrap_or_default())
    }

    /// How to give an aligned image without its padding.
    pub(crate) fn unpadded(&self) -> Option<String> {
        let (format, shape) = (self.pixel_format()?, self.image()?.dense_shape());
        let chroma = match format {
            "YUV_NV12" => "UV",
            "YUV_NV21" => "VU",
            "YUV420_PLANAR" => "U and V",
            _ => return Some(format!("the {format} image {shape:?}")),
        };
        let rows = match shape[..] {
            [_, rows, width] => format!("{rows} rows of {width} bytes, "),
            _ => String::new(),
        };
        Some(format!("the {format} image {shape:?}: {rows}Y and then {chroma}"))
    }
}

/// Whether two shapes of equally many elements order them alike, so that NHWC is not taken for
/// NCHW. Sizes of 1 do not count, and one shape may merge the other's last sizes.
pub(crate) fn same_layout(a: &[usize], b: &[usize]) -> bool {
    let [a, b] = [a, b].map(squeeze);
    let leading = a.len().min(b.len()).saturating_sub(1);
    a[..leading] == b[..leading]
}

fn squeeze(shape: &[usize]) -> Vec<usize> {
    shape.iter().copied().filter(|&size| size != 1).collect()
}
