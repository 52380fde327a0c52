//! Parameters that reach every corner of a requantize semantics.

use super::super::{Params, Scenario, Value};
use super::Modes;
use crate::DType;
use crate::num::Rng;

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
