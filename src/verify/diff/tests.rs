use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::ops::tests::{config, word};
use crate::ops::{Op, Params, Value};
use crate::simd::Level;
use crate::verify::domain::Axis;

fn request(op: &str, semantics: [&str; 2], params: &Params, axis: Axis, dtype: DType) -> DiffPlan {
    let op = Op::named(op).unwrap();
    let sides = semantics.map(|name| {
        Call::of(op.semantics_named(name).unwrap(), params.clone()).dtype(dtype).unwrap()
    });
    let mut plan = DiffPlan::new(sides, &DiffOptions::default()).unwrap();
    (plan.axes, plan.each) = (vec![axis], axis.count());
    plan
}

/// The threshold search and brute force give the same report.
fn assert_same_as_brute_force(mut request: DiffPlan) {
    let fast = compare(&request, Control::default()).unwrap();
    request.brute_force = Some(Level::all().collect());
    let slow = compare(&request, Control::default()).unwrap();
    assert_eq!((fast.method, slow.method), ("threshold search", "brute force"));
    assert_eq!((slow.kernel_faults.len(), &slow.isas), (0, &Isa::available()));
    let found = |d: &DiffReport| {
        serde_json::json!([d.inputs, d.channels, d.examples, d.largest, d.undefined_examples])
    };
    assert_eq!(found(&fast), found(&slow));
}

/// The inputs within `reach` of the one numbered `centre`.
fn around(dtype: DType, centre: f64, reach: u64) -> Axis {
    let mut axis = Axis::whole(dtype);
    let centre = axis.number(centre);
    (axis.first, axis.last) = (centre.saturating_sub(reach), axis.last.min(centre + reach));
    axis
}

const INTEGER_FORMS: &[&str] =
    &["cv183x", "quant-helper", "gemmlowp", "single-rounding", "float-even"];

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn thresholds_equal_brute_force_for_requantize(
        semantics in [select(INTEGER_FORMS), select(INTEGER_FORMS)],
        (multiplier, rshift, bias, relu) in (word(), 0i8..32, word(), any::<bool>()),
        (raw, near_step) in (word(), any::<bool>()),
    ) {
        let params = Params::default().with_number("multiplier", multiplier as u32).with_number("rshift", rshift);
        let params = params.with_number("bias", bias).with("relu", Value::Flag(relu));
        let step = (f64::from(raw % 128) + 0.5) * 2f64.powi(31 + i32::from(rshift)) / f64::from(multiplier);
        let centre = if near_step { step as i32 } else { raw }.wrapping_sub(bias);
        assert_same_as_brute_force(request("requantize", semantics, &params, around(DType::I32, centre.into(), 5000), DType::I32));
    }

    #[test]
    fn thresholds_equal_brute_force_where_a_left_shift_wraps(multiplier in word(), rshift in -30i8..0, centre in word()) {
        let params = Params::default().with_number("multiplier", multiplier as u32).with_number("rshift", rshift);
        let axis = around(DType::I32, centre.into(), 3000);
        assert_same_as_brute_force(request("requantize", ["cv181x", "single-rounding"], &params, axis, DType::I32));
    }

    #[test]
    fn thresholds_equal_brute_force_for_floats(
        semantics in select(&[["qdm", "torchao-neon"], ["torchao-neon", "torchao-neon-nofma"]][..]),
        (scale, zero_point) in (0.01f32..2.0, any::<i8>()),
        steps in prop_oneof![(-130..130).prop_map(|n| n as f32 + 0.5), select(&[0.0, 2147483648.0, f32::INFINITY, f32::NEG_INFINITY][..])],
    ) {
        let params = Params::default().with_number("scale", scale).with_number("zero_point", zero_point);
        let axis = around(DType::F32, (steps * scale).into(), 3000);
        assert_same_as_brute_force(request("quantize", semantics, &params, axis, DType::F32));
    }
}

/// These were measured on the vendor simulator and on the compiled header.
#[test]
fn the_known_departures_from_the_chip_are_found_unaided() {
    let whole = |other, mode, multiplier: u32, rshift: i8| {
        let params =
            Params::default().with("mode", Value::Word(mode)).with_number("multiplier", multiplier);
        let request = request(
            "requantize",
            ["cv183x", other],
            &params.with_number("rshift", rshift),
            Axis::whole(DType::I32),
            DType::I32,
        );
        compare(&request, Control::default()).unwrap()
    };
    let shown = |e: &DiffExample| {
        (
            e.at.operands[0] as i64,
            e.steps.each_ref().map(|w| w.outputs.first().map(|y| y.1.parse::<i32>().unwrap())),
        )
    };
    let undefined = |d: DiffReport| {
        d.undefined_examples.iter().map(|e| e.at.operands[0] as i64).collect::<Vec<_>>()
    };

    let saturating = whole("gemmlowp", "qdm", 1 << 31, 0);
    assert_eq!((saturating.inputs, saturating.differing, saturating.max_steps), (1 << 32, 1, 255));
    assert_eq!(shown(&saturating.examples[0]), (-1 << 31, [Some(-128), Some(127)]));
    assert_eq!(whole("gemmlowp", "qdm", 1518500250, 7).verdict(), Verdict::Agreed);

    assert_eq!(
        shown(&whole("quant-helper", "qdm", 2147483457, 25).examples[0]),
        (16777217, [Some(1), Some(0)])
    );
    assert_eq!(undefined(whole("quant-helper", "qdm", 1 << 30, 24)), [2147483584]);
    assert!(whole("quant-helper", "qdm", (1 << 31) - 1, 31).undefined > 1 << 30);
    assert_eq!(
        shown(&whole("quant-helper", "shift", 1, 18).examples[0]),
        (16908287, [Some(64), Some(65)])
    );
    assert!(whole("quant-helper", "shift", 1, 31).differing > 1 << 30);
}

#[test]
fn results_that_change_at_nearly_every_input_are_visited() {
    let params = Params::default().with_number("multiplier", 1583594044).with_number("rshift", -30);
    let axis = around(DType::I32, 0.0, 100_000);
    let request = request("requantize", ["cv181x", "single-rounding"], &params, axis, DType::I32);
    let (found, searched) =
        (compare(&request, Control::default()).unwrap(), "threshold search and brute force");
    // The shift keeps two bits of x. Only 1 stays positive, and 2 and 3 become negative.
    let wrong = (-100_000..=100_000i32).filter(|&x| (x << 30).signum() != x.signum()).count();
    assert_eq!((found.method, found.differing), (searched, wrong as u64));
}
