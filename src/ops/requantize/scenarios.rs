//! Parameters that reach every corner of a requantize semantics.

use super::super::{Params, Scenario, Value};
use super::Modes;
use super::design::{Design, Step, StepSettings};
use crate::DType;
use crate::num::{Limits, Rng, power_of_two};

const HALF: u32 = 1 << 30;

pub(super) fn scenarios(modes: &Modes, rng: &mut Rng) -> Vec<Scenario> {
    let (qdm, shifts) = modes.qdm;
    let mut draw =
        |count, min, max| (0..count).map(|_| rng.between(min, max) as f64).collect::<Vec<_>>();
    let mut layer = |count| {
        Params::default()
            .with("mode", Value::Word("qdm"))
            .with_list("multiplier", draw(count, HALF.into(), i32::MAX.into()))
            .with_list("rshift", draw(count, 5, 12))
            .with_list("bias", draw(count, -20_000, 20_000))
    };
    let table = |mode, rows: &[(u32, i8, i32)]| {
        Params::default()
            .with("mode", Value::Word(mode))
            .with_list("multiplier", rows.iter().map(|row| row.0))
            .with_list("rshift", rows.iter().map(|row| row.1))
            .with_list("bias", rows.iter().map(|row| row.2))
    };
    let relu = |params: Params| params.with("relu", Value::Flag(true));
    let unsigned = |params| relu(params).with("output", Value::Word("u8"));
    let (max, min) = (i32::MAX as u32, i32::MIN as u32);

    // Multipliers with few bits set put ties in both steps at once.
    let ties = table(
        "qdm",
        &[(HALF, 0, 0), (HALF, 1, 0), (HALF / 2 * 3, 2, 3), (max, 3, -1), (HALF, 7, 0)],
    );
    let extremes = [
        (0, 0, 0),
        (1, 0, 0),
        (max, 0, 0),
        (min, 0, 0),
        (u32::MAX, 0, 0),
        (max, 31, 0),
        (min, 31, 0),
    ];
    let large =
        [(max - 190, 25, 0), (HALF + 1, 24, i32::MAX), (max, 9, i32::MIN), (1_518_500_250, 20, 1)];
    let negative =
        [(HALF.wrapping_neg(), 1, 40), (0xa57d_8666, 6, -3000), (1_518_500_250, 6, 3000)];
    let mut all = vec![
        ("layer", DType::I32, layer(8)),
        ("ties", DType::I32, ties.clone()),
        ("extremes", DType::I32, table("qdm", &extremes)),
        ("large-sums", DType::I32, table("qdm", &large)),
        ("relu", DType::I32, relu(table("qdm", &negative))),
        ("unsigned", DType::I32, unsigned(layer(3))),
        ("channel-last", DType::I32, layer(5).with_number("axis", 2)),
    ];
    if shifts.min < 0 {
        let rows = [
            (HALF, -1, 0),
            (0x1234_5678, -2, 5),
            (1 << 20, -9, 0),
            (3, -30, 0),
            (HALF, shifts.min as i8, 0),
        ];
        all.push(("left-shift", DType::I32, table("qdm", &rows)));
    }
    if !qdm.is_chip() {
        all.push(("zero-point", DType::I32, relu(ties.clone()).with_number("zero_point", -21)));
    }
    if let Some((shift, shifts)) = modes.shift {
        let last = shifts.max as i8;
        let rows = [
            (1, 0, 0),
            (3, 1, 0),
            (127, 4, -77),
            (5, 9, 32767),
            (1, 18, -32768),
            (1, 24, 1),
            (64, 31, 0),
            (1, last, 0),
        ];
        let mut plain = table("shift", &rows);
        if shift.is_chip() {
            plain = plain.without("multiplier");
            let biases = plain.clone().with_list("bias", [0, 0, 77, 65535, 32768, 1, 0, 0]);
            all.push(("shift-unsigned", DType::U32, biases.with("output", Value::Word("u8"))));
        } else {
            all.extend([
                ("float-input", DType::F32, ties),
                ("shift-float-input", DType::F32, plain.clone()),
            ]);
        }
        all.extend([("shift", DType::I32, plain.clone()), ("shift-relu", DType::I32, relu(plain))]);
    }
    all.into_iter().map(|(name, dtype, params)| Scenario { name, dtype, params }).collect()
}

/// The same kinds of parameters, inside the ranges of a design and for the steps that it has.
pub(super) fn of_design(design: &Design, rng: &mut Rng) -> Vec<Scenario> {
    let Design { multiplier: multipliers, rshift: shifts, .. } = *design;
    let fit = |(multiplier, rshift): (i64, i64)| {
        (multiplier.clamp(multipliers.min, multipliers.max), rshift.clamp(shifts.min, shifts.max))
    };
    // Where the design cannot come to a scale, the nearest power of two of its middle multiplier.
    let near = |scale: f64| {
        design.split_scale(scale, 256.0).unwrap_or_else(|| {
            let multiplier = multipliers.min.max(0).midpoint(multipliers.max);
            let miss = |&rshift: &i64| {
                let gain = design.line(&StepSettings::scaling(multiplier, rshift)).gain.abs();
                gain.to_bits().abs_diff(scale.abs().to_bits())
            };
            (multiplier, (shifts.min..=shifts.max).min_by_key(miss).unwrap_or(0))
        })
    };
    let table = |rows: &[((i64, i64), i32)]| {
        let columns = [
            ("multiplier", design.takes(Step::Multiply)),
            ("rshift", design.takes_rshift()),
            ("bias", design.takes(Step::Bias)),
            ("addend", design.takes(Step::Addend)),
        ];
        let row = |&(scaling, bias): &((i64, i64), i32)| {
            let ((multiplier, rshift), bias) = (fit(scaling), i64::from(bias));
            let addend = (bias / 2 * multiplier).clamp(Limits::I32.min, Limits::I32.max);
            [multiplier, rshift, bias, addend].map(|it| it as f64)
        };
        let taken = columns.into_iter().enumerate().filter(|(_, (_, taken))| *taken);
        taken.fold(Params::default(), |params, (at, (name, _))| {
            params.with_list(name, rows.iter().map(|it| row(it)[at]))
        })
    };
    let mut layer = |count| {
        let draw = |_| {
            let scale = rng.uniform(0.5, 1.0) * power_of_two(-rng.between(5, 12) as i32);
            (near(scale), rng.between(-20_000, 20_000) as i32)
        };
        table(&(0..count).map(draw).collect::<Vec<_>>())
    };
    let relu = |params: Params| params.with("relu", Value::Flag(design.takes(Step::Relu)));

    // Half of what the fixed shifts divide by puts ties in every rounding.
    let fixed: u32 = design.roundings(0).map(|(bits, _)| bits).sum();
    let half = 1 << fixed.saturating_sub(1).min(multipliers.max.max(1).ilog2());
    let Limits { min, max } = multipliers;
    let ties = table(&[
        ((half, 0), 0),
        ((half, 1), 0),
        ((half + half / 2, 2), 3),
        ((max, 3), -1),
        ((half, 7), 0),
        (near(0.25), 0),
        (near(3.0 / 64.0), 5),
    ]);
    let ends = [(0, 0), (1, 0), (max, 0), (min, 0), (-1, 0), (max, shifts.max), (min, shifts.max)];
    let large = [(0.99, 25, 0), (0.51, 24, i32::MAX), (0.99, 9, i32::MIN), (0.71, 20, 1)];
    let large = large.map(|(part, bits, bias)| (near(part * power_of_two(-bits)), bias));
    let sign = if min < 0 { -1.0 } else { 1.0 };
    let signs = [(near(sign * 0.25), 40), (near(sign * 0.011), -3000), (near(0.011), 3000)];
    let mut all = vec![
        ("layer", layer(8)),
        ("ties", ties.clone()),
        ("extremes", table(&ends.map(|scaling| (scaling, 0)))),
        ("large-sums", table(&large)),
        ("relu", relu(table(&signs))),
        ("unsigned", relu(layer(3)).with("output", Value::Word("u8"))),
        ("channel-last", layer(5).with_number("axis", 2)),
    ];
    if shifts.min < 0 {
        let rows = [((half, -1), 0), ((max / 7, -2), 5), ((half >> 10, -9), 0), ((3, -128), 0)];
        all.push(("left-shift", table(&rows)));
    }
    if design.takes(Step::ZeroPoint) {
        all.push(("zero-point", relu(ties).with_number("zero_point", -21)));
    }
    all.into_iter().map(|(name, params)| Scenario { name, dtype: DType::I32, params }).collect()
}
