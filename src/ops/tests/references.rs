//! The formulas here use none of the crate's arithmetic.

use proptest::prelude::*;

use super::{bind, config, word};
use crate::DType;
use crate::ops::{Params, Point, RowPart, Value};

fn result(
    op: &str,
    semantics: &str,
    params: &Params,
    dtype: DType,
    operands: [f64; 3],
) -> Option<i128> {
    let outcome = bind(op, semantics, params, dtype, &[1])
        .value(&Point::new(operands, 0, RowPart::Body), &mut ());
    outcome.ok().map(|values| values[0] as i128)
}

fn wrap(value: i128) -> i128 {
    (value + (1 << 31)).rem_euclid(1 << 32) - (1 << 31)
}

fn ties_up(value: i128, divisor: i128) -> i128 {
    (2 * value + divisor).div_euclid(2 * divisor)
}

fn ties_away(value: i128, divisor: i128) -> i128 {
    value.signum() * ties_up(value.abs(), divisor)
}

/// Half of the sums land within a step of a rounding boundary.
fn sum_for(raw: i32, multiplier: i32, rshift: i8, bias: i32) -> i32 {
    let boundary =
        (f64::from(raw % 130) + 0.5) * 2f64.powi(31 + i32::from(rshift)) / f64::from(multiplier);
    if raw % 2 == 0 {
        raw
    } else {
        (boundary as i32).wrapping_add((raw >> 8) % 2).wrapping_sub(bias)
    }
}

proptest! {
    #![proptest_config(config(5000))]

    #[test]
    fn qdm_mode_is_its_formula(raw in word(), m in word(), s in -31i8..32, bias in word(), relu: bool) {
        let x = sum_for(raw, m, s, bias);
        let params = Params::default().with_number("multiplier", m as u32).with_number("rshift", s);
        let params = params.with_number("bias", bias).with("relu", Value::Flag(relu));
        let of = |semantics| result("requantize", semantics, &params, DType::I32, [x.into(), 0.0, 0.0]);
        let finish = |r: i128| Some(r.clamp(if relu { 0 } else { -128 }, 127));
        let (a, m) = (wrap(i128::from(x) + i128::from(bias)), i128::from(m));
        let high = ties_up(wrap(a << (-s).max(0)) * m, 1 << 31);
        let chip = finish(ties_away(wrap(high), 1 << s.max(0)));
        prop_assert_eq!(of("cv181x"), chip);
        if s >= -30 {
            prop_assert_eq!(of("single-rounding"), finish(ties_up(a * m, 1 << (31 + s))));
        }
        if s >= 0 {
            prop_assert_eq!(of("cv183x"), chip);
            prop_assert_eq!(of("gemmlowp"), finish(ties_away(high.min((1 << 31) - 1), 1 << s)));
            if a.abs() <= 1 << 24 {
                prop_assert_eq!(of("quant-helper"), chip);
            }
        }
    }

    #[test]
    fn shift_mode_is_its_formula(x in word(), s in 0i8..64, bias: i16, relu: bool) {
        let params = Params::default().with("mode", Value::Word("shift")).with_number("rshift", s);
        let params = params.with_number("bias", bias).with("relu", Value::Flag(relu));
        let a = wrap(i128::from(x) + i128::from(bias)).max(if relu { 0 } else { i128::MIN });
        let r = if s == 0 { a } else { wrap((a >> (s - 1)) + 1) >> 1 };
        prop_assert_eq!(result("requantize", "cv180x", &params, DType::I32, [x.into(), 0.0, 0.0]), Some(r.clamp(-128, 127)));
    }

    #[test]
    fn saturate_is_floor_of_the_sum_in_f64(bits: u32, quarter in -600i32..600, step in -1i32..=1) {
        let near_tie = f32::from_bits((quarter as f32 / 4.0).to_bits().wrapping_add_signed(step));
        for x in [f32::from_bits(bits), near_tie].map(f64::from) {
            let floor = Some((x + 0.5).floor()).filter(|floor| (-2147483648.0..=2147483647.0).contains(floor));
            let got = result("saturate", "quant-helper", &Params::default(), DType::F32, [x, 0.0, 0.0]);
            prop_assert_eq!(got, floor.map(|floor| (floor as i128).clamp(-128, 127)));
        }
    }

    #[test]
    fn the_multiply_lowering_is_within_a_step_at_any_ratio(
        (a, b, zero_point) in any::<(i8, i8, i8)>(), mantissa in 1f32..2.0, exponent in -40..40, small: bool,
    ) {
        let (ratio, a) = (mantissa * 2f32.powi(exponent), if small { a % 3 } else { a });
        let params = Params::default().with_number("a_scale", ratio).with_number("b_scale", 1).with_number("y_scale", 1);
        let got = result("qlinear_mul", "qdm", &params.with_number("y_zero_point", zero_point), DType::I8, [a.into(), b.into(), 0.0]);
        let exact = (f64::from(a) * f64::from(b) * f64::from(ratio) + f64::from(zero_point)).clamp(-128.0, 127.0);
        prop_assert!((got.unwrap() as f64 - exact).abs() <= 0.76, "{got:?} for {exact}");
    }

    #[test]
    fn the_scale_lowering_is_within_a_step_at_any_gain(
        (x, x_zero, y_zero) in any::<(u8, u8, u8)>(), mantissa in -2i8..=2, exponent in -30..30, jitter in 1f32..1.5, there in -300f32..300.0,
    ) {
        // The bias brings this input near the output's range, however steep the line is.
        let (scale, centred) = (f32::from(mantissa) * jitter * 2f32.powi(exponent), f32::from(x) - f32::from(x_zero));
        let bias = there - scale * centred;
        let params = Params::default().with_number("x_scale", 1).with_number("y_scale", 1).with_number("scale", scale);
        let params = params.with_number("bias", bias).with_number("x_zero_point", x_zero).with_number("y_zero_point", y_zero);
        for x in [x, x.wrapping_add(1), 0, 255] {
            let got = result("scale", "qdm", &params, DType::U8, [x.into(), 0.0, 0.0]).unwrap();
            let exact = (f64::from(x) - f64::from(x_zero)) * f64::from(scale) + f64::from(bias) + f64::from(y_zero);
            prop_assert!((got as f64 - exact.clamp(0.0, 255.0)).abs() <= 1.0, "{got} for {exact}");
        }
    }
}
