//! From the compiler's dequantized tensors back to steps and bf16 bits.

use crate::error::bail;
use crate::formats::deploy::tensor_info::prints_as;
use crate::num::bf16;
use crate::{DType, Result, Tensor};

/// What a layer should hold.
pub(super) struct Expected {
    /// In the layer's type, unless that cannot hold it: the interpreter lets `abs(-128)` be 128.
    pub tensor: Tensor,
    /// The real value of a step, if the layer has 8 bits and that is known.
    pub scale: Option<f64>,
    /// The given values were not ones that the layer can take, and were rounded to those.
    pub rounded: bool,
}

/// What the files of a build say that one step of a layer is.
#[derive(Clone, Copy, Default)]
pub(super) struct Scales {
    /// The model's, for a tensor that reaches global memory.
    pub stored: Option<f64>,
    /// The tensor info's, which has six decimals.
    pub listed: Option<f64>,
}

impl Scales {
    /// The two scales, if they cannot be the same number.
    pub fn conflict(self) -> Option<(f64, f64)> {
        self.stored.zip(self.listed).filter(|&(stored, listed)| !prints_as(stored, listed))
    }

    fn nominal(self) -> Option<f64> {
        if self.conflict().is_some() { self.listed } else { self.stored.or(self.listed) }
    }
}

/// How far from a whole step f32 rounding can put a dequantized value, with room to spare.
const SLACK: f64 = 1e-3;

impl Expected {
    pub fn exact(tensor: Tensor) -> Self {
        Self { tensor, scale: None, rounded: false }
    }

    /// `given` as a layer of type `dtype` would hold it. An error says why the two cannot be
    /// compared.
    pub fn new(given: Tensor, dtype: DType, scales: Scales) -> Result<Self> {
        let unscaled = match (given.dtype(), dtype) {
            (found, own) if found == own => given,
            (DType::U16, DType::Bf16) => given.reinterpret(DType::Bf16),
            (found, DType::Bf16) if found.is_float() => return Self::bf16(&given),
            (found, DType::Bf16) => bail!("the reference is {found}, and the model has bf16"),
            // NumPy gives indexes as integers, and the runtime as floats.
            (_, DType::F32) => Tensor::new(given.shape(), &floats(&given))?,
            (found, own) if found.is_float() && own.size() == 1 => {
                return Self::steps(&given, own, scales);
            }
            (_, own) if own.size() == 1 => narrowed(given.convert(DType::I16)?, own)?,
            (_, own) => given.convert(own)?,
        };
        Ok(Self { scale: scales.nominal(), ..Self::exact(unscaled) })
    }

    fn bf16(given: &Tensor) -> Result<Self> {
        let exact = |value: f32| value.to_bits() as u16 == 0;
        let narrow = |&value: &f32| match exact(value) {
            true => bf16::truncate(value),
            false => bf16::Wide::new(value).to_bf16(false),
        };
        let values = floats(given);
        let bits: Vec<u16> = values.iter().map(narrow).collect();
        let tensor = Tensor::new(given.shape(), &bits)?.reinterpret(DType::Bf16);
        let rounded = !values.iter().all(|&value| exact(value) || value.is_nan());
        Ok(Self { tensor, scale: None, rounded })
    }

    fn steps(given: &Tensor, dtype: DType, scales: Scales) -> Result<Self> {
        let values = &floats(given)[..];
        let fit = |scale: f64, slack| {
            let (steps, worst) = to_steps(values, scale, slack);
            (worst <= slack).then_some(steps)
        };
        let listed = scales.listed.into_iter().flat_map(|it| unrounded_scales(it, values));
        let scaled = (scales.stored.into_iter().chain(listed))
            .find_map(|scale| Some((fit(scale, SLACK)?, Some(scale))));
        // Whole numbers that fit no scale are steps already.
        let fitting = scaled.or_else(|| Some((fit(1.0, 0.0)?, scales.nominal())));
        let rounded = fitting.is_none();
        let (steps, scale) = match (fitting, scales.nominal()) {
            (Some(fitting), _) => fitting,
            (None, Some(scale)) => (to_steps(values, scale, f64::INFINITY).0, Some(scale)),
            (None, None) => bail!("the reference holds real values, and no file gives their scale"),
        };
        Ok(Self { tensor: narrowed(Tensor::new(given.shape(), &steps)?, dtype)?, scale, rounded })
    }
}

/// Steps of 16 bits as the 8-bit `dtype`, if it holds them all.
fn narrowed(steps: Tensor, dtype: DType) -> Result<Tensor> {
    let values = steps.view::<i16>();
    if !dtype.limits().is_some_and(|it| values.iter().all(|&step| it.contains(step.into()))) {
        return Ok(steps);
    }
    let bytes: Vec<u8> = values.iter().map(|&step| step as u8).collect();
    Tensor::from_bytes(dtype, steps.shape(), &bytes)
}

fn floats(tensor: &Tensor) -> std::borrow::Cow<'_, [f32]> {
    match tensor.as_slice() {
        Some(values) => values.into(),
        None => tensor.values().map(|value| value as f32).collect(),
    }
}

/// The nearest steps, and the largest distance to one. It gives up once that passes `limit`.
///
/// NaN is infinitely far from any step.
fn to_steps(values: &[f32], scale: f64, limit: f64) -> (Vec<i16>, f64) {
    let (mut steps, mut worst, factor) = (Vec::with_capacity(values.len()), 0f64, scale.recip());
    for block in values.chunks(256) {
        steps.extend(block.iter().map(|&value| {
            let real = f64::from(value) * factor;
            let step = (real + 0.5f64.copysign(real)) as i16;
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

/// The scales that print as `listed` and make the smallest value a whole step, the coarsest first.
fn unrounded_scales(listed: f64, values: &[f32]) -> Vec<f64> {
    let magnitudes = values.iter().map(|value| value.abs()).filter(|&size| size > 0.0);
    let smallest = f64::from(magnitudes.fold(f32::INFINITY, f32::min));
    let scales = (1..=256).map(|steps| smallest / f64::from(steps));
    scales.filter(|&scale| prints_as(scale, listed)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recovered(listed: f64, values: &[f32]) -> (Vec<f64>, bool) {
        let given = Tensor::new(&[values.len()], values).unwrap();
        let scales = Scales { stored: None, listed: Some(listed) };
        let expected = Expected::new(given, DType::I8, scales).unwrap();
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
        assert!(recovered(0.5, &[0.5, f32::NAN]).1);
    }
}
