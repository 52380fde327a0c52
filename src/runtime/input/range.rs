//! The values that an input takes, and inputs that were evidently scaled for another model.

use crate::runtime::cpu::steps_per_unit;
use crate::runtime::{Model, Routine, TensorSpec};
use crate::{DType, Tensor, Warning, WarningKind};

/// How far past its range a value must lie to tell of a mistake. Calibration puts the end of the
/// range at or a little below the largest value, which may well fill most of an image.
const HEADROOM: f64 = 1.25;

/// The 8-bit steps that an input's values become.
#[derive(Clone, Copy)]
struct StepGrid {
    per_unit: f64,
    ends: [f64; 2],
}

impl Model {
    /// What suggests that these inputs are not what was meant: NaN, pixels from 0 to 1, or values
    /// that mostly saturate or mostly become 0 when they are quantized.
    ///
    /// It takes the inputs as [`run`](Self::run) does, and reads each once. Values that are steps
    /// already say nothing about their range, so give them as they were before quantizing.
    pub fn input_warnings(&self, inputs: &[(&str, &Tensor)]) -> Vec<Warning> {
        let mut warnings = Vec::new();
        for &(name, tensor) in inputs {
            let Some(spec) = self.inputs().iter().find(|spec| spec.name == name) else { continue };
            let warn = |text| Warning::new(WarningKind::Input, format!("input `{name}`: {text}"));
            warnings.extend(doubts(spec, self.grid(spec), tensor).into_iter().map(warn));
        }
        warnings
    }

    /// The lowest and highest real value that an input takes, if it is quantized to 8 bits.
    pub(crate) fn input_range(&self, spec: &TensorSpec) -> Option<[f32; 2]> {
        self.grid(spec).map(|grid| grid.range().map(|end| end as f32))
    }

    /// The input's own steps, or else the widest that a CPU routine turns it into.
    fn grid(&self, spec: &TensorSpec) -> Option<StepGrid> {
        let factor = |routine: &Routine| match routine {
            Routine::Cpu(routine) if routine.call.inputs.first()?.place == spec.place => {
                steps_per_unit(&routine.call)
            }
            _ => None,
        };
        let (per_unit, ends) = match spec.dtype {
            DType::U8 => (spec.stored_scale.or(spec.has_pixels().then_some(1.0))?, [0.0, 255.0]),
            DType::I8 => (spec.stored_scale?, [-128.0, 127.0]),
            DType::F32 => {
                (self.routines().iter().filter_map(factor).reduce(f32::min)?, [-128.0, 127.0])
            }
            _ => return None,
        };
        (per_unit.is_normal() && per_unit > 0.0)
            .then(|| StepGrid { per_unit: per_unit.into(), ends })
    }
}

impl StepGrid {
    fn range(self) -> [f64; 2] {
        self.ends.map(|end| end / self.per_unit)
    }
}

fn doubts(spec: &TensorSpec, grid: Option<StepGrid>, tensor: &Tensor) -> Vec<String> {
    let has_pixels = spec.has_pixels();
    let bits_of_bf16 = (tensor.dtype(), spec.dtype) == (DType::U16, DType::Bf16);
    let is_real = tensor.dtype().is_float() || spec.dtype == DType::F32;
    let census = if bits_of_bf16 {
        Census::of(&tensor.clone().reinterpret(DType::Bf16), None)
    } else if is_real || has_pixels {
        Census::of(tensor, grid)
    } else {
        return Vec::new();
    };
    let Census { nan, nonzero, saturated, far_out, vanished, min, max } = census;
    let count = tensor.len();
    let range = grid.and_then(|grid| {
        let [low, high] = grid.range();
        let all_tiny = vanished > 0 && max.max(-min) * grid.per_unit < 1.5;
        // No pixel lies outside its range, whereas a normalized image is about half negative.
        let may_be_out = nonzero / if has_pixels { 10 } else { 2 };
        let fault = if has_pixels && min >= 0.0 && max > 0.0 && max * grid.per_unit <= 1.0 {
            "the image is all but black".to_owned()
        } else if far_out > may_be_out {
            format!("{saturated} of {count} values saturate")
        } else if !has_pixels && (vanished > nonzero / 2 || all_tiny) {
            format!("{vanished} of {count} values become 0")
        } else {
            return None;
        };
        let [min, max, low, high] = [min, max, low, high].map(three_digits);
        let unit = if has_pixels { "pixels from " } else { "" };
        Some(format!(
            "{fault}: it spans {min} to {max}, and the model takes {unit}{low} to {high}; \
             scale it to that range"
        ))
    });
    let nan = (nan > 0).then(|| format!("{nan} of {count} values are NaN"));
    nan.into_iter().chain(range).collect()
}

/// Counts of a tensor's values.
#[derive(Default)]
struct Census {
    nan: usize,
    /// Zeros fit every range, so the other counts are held against this one.
    nonzero: usize,
    saturated: usize,
    /// Beyond the [`HEADROOM`].
    far_out: usize,
    /// Not 0, but rounded to it.
    vanished: usize,
    min: f64,
    max: f64,
}

impl Census {
    fn of(tensor: &Tensor, grid: Option<StepGrid>) -> Self {
        const BLOCK: usize = 256;
        let StepGrid { per_unit, ends: [low, high] } =
            grid.unwrap_or(StepGrid { per_unit: 1.0, ends: [0.0; 2] });
        let (low, high) = (low - 0.5, high + 0.5);
        let mut all = Self { min: f64::INFINITY, max: f64::NEG_INFINITY, ..Self::default() };
        let mut count = |x: f64, times: usize| {
            let (steps, times_if) = (x * per_unit, |holds: bool| times * usize::from(holds));
            all.nan += times_if(x.is_nan());
            all.nonzero += times_if(x.abs() > 0.0);
            all.saturated += times_if((steps <= low) | (steps >= high));
            all.far_out += times_if((steps < low * HEADROOM) | (steps > high * HEADROOM));
            all.vanished += times_if((x != 0.0) & (steps.abs() < 0.5));
            all.min = if x < all.min { x } else { all.min };
            all.max = if x > all.max { x } else { all.max };
        };
        if tensor.dtype() == DType::U8 {
            // Neighbouring pixels are often equal, so they take turns among four histograms.
            let (mut histograms, (fours, rest)) = ([[0; 4]; 256], tensor.bytes().as_chunks::<4>());
            for pixels in fours {
                (0..4).for_each(|turn| histograms[usize::from(pixels[turn])][turn] += 1);
            }
            rest.iter().for_each(|&pixel| histograms[usize::from(pixel)][0] += 1);
            let totals = (0..).zip(histograms.map(|counts| counts.iter().sum()));
            totals.filter(|it| it.1 > 0).for_each(|(pixel, times)| count(f64::from(pixel), times));
            return all;
        }
        let mut block = [0.0; BLOCK];
        for start in (0..tensor.len()).step_by(BLOCK) {
            let block = &mut block[..BLOCK.min(tensor.len() - start)];
            tensor.load_values(start, block);
            block.iter().for_each(|&x| count(x, 1));
        }
        all
    }
}

/// A bound of a range, as people would say it.
pub(crate) fn three_digits(value: f64) -> String {
    let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-4..1e6).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
