//! From the compiler's dequantized tensors back to steps and bf16 bits.

use crate::error::bail;
use crate::formats::npy::Array;
use crate::num::bf16;
use crate::runtime::input;
use crate::runtime::plan::PlannedLayer;
use crate::{DType, Result, Tensor};

/// What a layer should hold.
pub(super) struct Expected {
    /// In the layer's type, unless that cannot hold it: the interpreter lets `abs(-128)` be 128.
    pub tensor: Tensor,
    /// The file's values were not ones that the layer can take, and were rounded to those.
    pub rounded: bool,
}

/// How far from a whole step f32 rounding can put a dequantized value, with room to spare.
const SLACK: f64 = 1e-3;

impl Expected {
    /// An error says why the two cannot be compared.
    pub fn new(layer: &PlannedLayer, Array { tensor, wide }: Array) -> Result<Self> {
        let count: usize = layer.shape.iter().product();
        if let Some(spec) = layer.spec.as_ref().filter(|spec| spec.is_input) {
            let tensor = if tensor.len() == count { tensor.reshape(&layer.shape)? } else { tensor };
            return Ok(Self {
                tensor: input::prepare(spec, Array { tensor, wide })?,
                rounded: false,
            });
        }
        if tensor.len() != count {
            bail!("the reference has shape {:?}, and the model {:?}", tensor.shape(), layer.shape);
        }
        let tensor = tensor.reshape(&layer.shape)?;
        match (tensor.dtype(), layer.dtype) {
            (given, own) if given == own => Ok(Self { tensor, rounded: false }),
            (DType::U16, DType::Bf16) => {
                Ok(Self { tensor: tensor.reinterpret(DType::Bf16), rounded: false })
            }
            (given, DType::Bf16 | DType::F32) if !given.is_float() => {
                bail!("the reference is {given}, and the model has {}", layer.dtype)
            }
            (_, DType::Bf16) => Self::bf16(&floats(&tensor), layer),
            (_, DType::F32) => {
                Ok(Self { tensor: Tensor::new(&layer.shape, &floats(&tensor))?, rounded: false })
            }
            (given, own) if given.is_float() && own.size() == 1 => {
                Self::steps(&floats(&tensor), layer)
            }
            (_, own) => Ok(Self { tensor: tensor.convert(own)?, rounded: false }),
        }
    }

    fn bf16(values: &[f32], layer: &PlannedLayer) -> Result<Self> {
        let exact = |value: f32| value.to_bits() as u16 == 0;
        let narrow = |&value: &f32| match exact(value) {
            true => bf16::truncate(value),
            false => bf16::Wide::new(value).to_bf16(false),
        };
        let bits: Vec<u16> = values.iter().map(narrow).collect();
        let tensor = Tensor::new(&layer.shape, &bits)?.reinterpret(DType::Bf16);
        Ok(Self { tensor, rounded: !values.iter().all(|&value| exact(value)) })
    }

    fn steps(values: &[f32], layer: &PlannedLayer) -> Result<Self> {
        let exact = layer.spec.as_ref().and_then(|spec| spec.scale()).map(f64::from);
        let nominal =
            exact.or(layer.rounded_scale).filter(|scale| scale.is_finite()).unwrap_or(1.0);
        let candidates =
            exact.map_or_else(|| unrounded_scales(nominal, values), |scale| vec![scale]);
        // Whole numbers that fit no scale are steps already.
        let mut candidates = candidates.into_iter().map(|scale| (scale, SLACK)).chain([(1.0, 0.0)]);
        let fitting = candidates.find_map(|(scale, slack)| {
            let (steps, worst) = to_steps(values, scale, slack);
            (worst <= slack).then_some(steps)
        });
        let rounded = fitting.is_none();
        if rounded && nominal <= 0.0 {
            bail!("the reference fits no scale that the model's files allow");
        }
        let steps = fitting.unwrap_or_else(|| to_steps(values, nominal, f64::INFINITY).0);
        let limits =
            layer.dtype.limits().filter(|it| steps.iter().all(|&step| it.contains(step.into())));
        let tensor = match limits {
            Some(_) => {
                let bytes: Vec<u8> = steps.iter().map(|&step| step as u8).collect();
                Tensor::from_bytes(layer.dtype, &layer.shape, &bytes)?
            }
            None => Tensor::new(&layer.shape, &steps)?,
        };
        Ok(Self { tensor, rounded })
    }
}

fn floats(tensor: &Tensor) -> std::borrow::Cow<'_, [f32]> {
    match tensor.as_slice() {
        Some(values) => values.into(),
        None => tensor.values().map(|value| value as f32).collect(),
    }
}

/// The nearest steps, and the largest distance to one. It gives up once that passes `limit`.
///
/// NaN, which no step stands for, becomes a value that no 8-bit layer can equal.
fn to_steps(values: &[f32], scale: f64, limit: f64) -> (Vec<i16>, f64) {
    let (mut steps, mut worst, factor) = (Vec::with_capacity(values.len()), 0f64, scale.recip());
    for block in values.chunks(256) {
        steps.extend(block.iter().map(|&value| {
            let real = f64::from(value) * factor;
            let step = if real.is_nan() { i16::MAX } else { (real + 0.5f64.copysign(real)) as i16 };
            let distance = (real - f64::from(step)).abs();
            worst = if distance <= worst { worst } else { distance.min(f64::MAX) };
            step
        }));
        if worst > limit {
            break;
        }
    }
    (steps, worst)
}

/// The scales that print as `rounded` with six decimals and make the smallest value a whole
/// step, the coarsest first.
fn unrounded_scales(rounded: f64, values: &[f32]) -> Vec<f64> {
    let magnitudes = values.iter().map(|value| value.abs()).filter(|&size| size > 0.0);
    let smallest = f64::from(magnitudes.fold(f32::INFINITY, f32::min));
    let scales = (1..=256).map(|steps| smallest / f64::from(steps));
    scales.filter(|scale| (scale - rounded).abs() <= 5.1e-7 + rounded * 2e-7).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recovered(printed: f64, values: &[f32]) -> (Vec<f64>, bool) {
        let shape = [1, 1, 1, values.len()];
        let layer = PlannedLayer {
            name: String::new(),
            dtype: DType::I8,
            shape,
            spec: None,
            rounded_scale: Some(printed),
        };
        let tensor = Tensor::new(&shape, values).unwrap();
        let expected = Expected::new(&layer, Array { tensor, wide: false }).unwrap();
        (expected.tensor.values().collect(), expected.rounded)
    }

    #[test]
    fn steps_come_back_however_few_digits_the_scale_kept() {
        let steps = [-128.0, -3.0, 0.0, 2.0, 101.0, 127.0];
        for scale in [3.2718f32, 0.0394218, 1.249e-5, 1.4e-6, 3e-8] {
            let printed = format!("{scale:.6}").parse().unwrap();
            let values = [&steps[..], &[1.0]].concat();
            let reals: Vec<_> = values.iter().map(|&step| step as f32 * scale).collect();
            assert_eq!(recovered(printed, &reals), (values, false), "{scale}");
        }
    }

    #[test]
    fn values_between_steps_or_past_the_range_are_not_hidden() {
        assert_eq!(recovered(0.5, &[0.5, 0.7]), (vec![1.0, 1.0], true));
        assert_eq!(recovered(0.5, &[0.5, 64.0]), (vec![1.0, 128.0], false));
        assert_eq!(recovered(0.5, &[0.5, f32::NAN]), (vec![1.0, 32767.0], true));
    }
}
