//! What a layer should hold where the compiler's interpreter is known to be wrong.
//!
//! A second opinion is worked out from the reference, and never from the instructions that it is to
//! judge. The layer must then agree with it as it would have had to with the reference.

use crate::num::{Rounding, power_of_two};
use crate::ops::derive_multiplier::least_shift;
use crate::{Result, Tensor};

/// Other values for a layer than those of the reference.
pub(super) struct SecondOpinion {
    pub tensor: Tensor,
    /// What is wrong with the reference.
    pub flaw: String,
    /// What `tensor` is.
    pub instead: String,
}

/// The reference of an int8 layer.
#[derive(Clone, Copy)]
pub(super) struct ScaledSteps<'a> {
    pub name: &'a str,
    pub steps: &'a [i8],
    pub scale: f64,
}

type Extremum = (&'static str, fn(i8, i8) -> i8);

/// The interpreter takes the minimum or maximum of two layers' steps, whatever their scales.
///
/// That shows in the reference, and tells both the operation and its inputs. The opinions rescale
/// those first, with the multipliers that the compiler derives from the scales.
pub(super) fn rescaled_extrema(
    layer: ScaledSteps,
    earlier: &[ScaledSteps],
    shape: &[usize],
) -> Result<Vec<SecondOpinion>> {
    /// More inputs than this fit only a reference that is all but constant.
    const MOST_INPUTS: usize = 8;
    /// The scales are known to about seven digits, and a multiplier is rounded down.
    const NUDGES: [f64; 2] = [1.0 + 1e-6, 1.0 - 1e-6];

    let mut opinions = Vec::new();
    for (word, pick) in [("minimum", i8::min), ("maximum", i8::max)] as [Extremum; 2] {
        let bounds = |input: &&ScaledSteps| {
            input.steps.len() == layer.steps.len()
                && input.steps.iter().zip(layer.steps).all(|(&x, &y)| pick(x, y) == y)
        };
        let inputs: Vec<_> = earlier.iter().rev().filter(bounds).take(MOST_INPUTS).collect();
        let pairs = (0..inputs.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        for (a, b) in pairs.map(|(a, b)| (inputs[a], inputs[b])) {
            let both = || a.steps.iter().zip(b.steps);
            if !both().map(|(&a, &b)| pick(a, b)).eq(layer.steps.iter().copied()) {
                continue;
            }
            for nudge in NUDGES {
                let [ratio_a, ratio_b] = [a, b].map(|input| input.scale / layer.scale * nudge);
                let Some(shift) = least_shift(ratio_a.max(ratio_b), 127.0) else { continue };
                let steps = both()
                    .map(|(&a, &b)| pick(rescale(a, ratio_a, shift), rescale(b, ratio_b, shift)));
                opinions.push(SecondOpinion {
                    tensor: Tensor::new(shape, &steps.collect::<Vec<_>>())?,
                    flaw: format!(
                        "the reference is the {word} of `{}` and `{}` without rescaling them",
                        a.name, b.name
                    ),
                    instead: format!("their rescaled {word}"),
                });
            }
        }
    }
    Ok(opinions)
}

fn rescale(step: i8, ratio: f64, shift: i32) -> i8 {
    let multiplier = (ratio * power_of_two(shift)).clamp(0.0, 127.0) as i64;
    Rounding::HalfUp.shift_right(i64::from(step) * multiplier, shift as u32).clamp(-128, 127) as i8
}

/// The interpreter lets the magnitude of -128 be 128. No other value past int8 is explained.
pub(super) fn saturated_magnitude(reference: &Tensor) -> Result<Option<SecondOpinion>> {
    let steps = reference.as_slice::<i16>().unwrap_or_default();
    if !steps.contains(&128) || !steps.iter().all(|step| (0..=128).contains(step)) {
        return Ok(None);
    }
    let saturated: Vec<_> = steps.iter().map(|&step| step.min(127)).collect();
    Ok(Some(SecondOpinion {
        tensor: Tensor::new(reference.shape(), &saturated)?,
        flaw: "the reference reaches 128, which i8 cannot hold".into(),
        instead: "the saturated reference".into(),
    }))
}

/// The interpreter's `instance_norm` leaves out beta.
///
/// Each channel of the float network's result has beta as its mean. Without that result, the
/// model's own beta has to be trusted.
pub(super) fn with_beta(
    reference: &Tensor,
    stored_beta: &Tensor,
    float: Option<&Tensor>,
) -> Result<SecondOpinion> {
    let area: usize = reference.shape()[2..].iter().product();
    let (beta, origin): (Vec<f64>, _) = match float.filter(|it| it.len() == reference.len()) {
        Some(float) => {
            let sum = |c: usize| (c * area..(c + 1) * area).map(|at| float.value(at)).sum::<f64>();
            let means = (0..stored_beta.len()).map(|channel| sum(channel) / area as f64);
            (means.collect(), "the float network's beta")
        }
        None => (stored_beta.values().collect(), "the model's own beta, which was not checked"),
    };
    let add = |(index, value): (usize, f64)| (value + beta[index / area % beta.len()]) as f32;
    let values: Vec<_> = reference.values().enumerate().map(add).collect();
    Ok(SecondOpinion {
        tensor: Tensor::new(reference.shape(), &values)?,
        flaw: "the reference lacks beta".into(),
        instead: format!("the reference plus {origin}"),
    })
}
