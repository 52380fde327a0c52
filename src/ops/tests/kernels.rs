use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{bind, config, word};
use crate::num::Rng;
use crate::ops::{Bound, Op, Params, Value};
use crate::simd::Level;
use crate::verify::compare::for_each_difference;
use crate::{DType, Tensor};

const SPECIAL: [f32; 14] = [
    0.0,
    1e-45,
    f32::MIN_POSITIVE,
    0.49999997,
    0.5,
    1.5,
    2.5,
    127.5,
    8388609.0,
    2147483520.0,
    2147483648.0,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

/// Every level gives the reference's bits wherever that is defined, on the whole tensor and on a
/// part that starts at `offset`, and writes nothing past its output.
fn assert_kernels_agree(bound: &Bound, inputs: &[Tensor], offset: usize) {
    let inputs = crate::tensor::views(inputs);
    let mut expected = bound.blank_outputs().unwrap();
    bound.reference(&inputs, &mut expected);
    let size = expected[0].dtype().size();
    let offset = offset.min(bound.rows.length) & !1;
    for level in Level::all() {
        let mut whole = bound.blank_outputs().unwrap().remove(0);
        assert!(bound.kernel(level, &inputs, &mut whole));
        for_each_difference(&expected[0], &whole, |index, steps| {
            let at = bound.point(&inputs, index);
            let (trace, outcome) = bound.trace(&at);
            assert!(
                outcome.is_err(),
                "{:?} is {steps} off at {index}: {at:?}\n{trace}",
                level.isa()
            );
        });

        let mut part = whole.clone();
        let start = (offset * size).min(part.bytes().len());
        part.bytes_mut()[start..].fill(0x55);
        bound.kernel_from(level, &inputs, start / size, &mut part.bytes_mut()[start..]);
        for_each_difference(&whole, &part, |index, _| {
            assert!(bound.trace(&bound.point(&inputs, index)).1.is_err(), "{index} from {offset}");
        });
    }
}

/// Realistic values, with one in three a special float or arbitrary bits.
fn inputs(op: &Op, bound: &Bound, rng: &mut Rng) -> Vec<Tensor> {
    let (shapes, dtype) = (op.input_shapes(&bound.shape), bound.dtype);
    let input = |(shape, input): (&Vec<usize>, usize)| {
        let value = |index| match (rng.between(0, 5), dtype.limits()) {
            (0, Some(limits)) => rng.between(limits.min, limits.max) as f64,
            (1, Some(limits)) => [limits.min, limits.max, 0][rng.between(0, 2) as usize] as f64,
            (0, None) => f32::from_bits(rng.word()).into(),
            (1, None) => f64::from(SPECIAL[rng.between(0, 13) as usize]).copysign(rng.normal()),
            _ => bound.typical(
                if bound.len() == 0 { 0 } else { bound.channel_of(index) },
                [rng.normal(); 3],
            )[input],
        };
        Tensor::from_fn(dtype, shape, value).unwrap()
    };
    shapes.iter().zip(0..).map(input).collect()
}

fn ops_with_kernels() -> impl Iterator<Item = &'static Op> {
    let names = ["requantize", "saturate", "quantize", "qlinear_mul", "scale", "axpy"];
    names.into_iter().map(|name| Op::named(name).unwrap())
}

#[test]
fn every_semantics_and_scenario_at_lengths_0_to_130() {
    let mut rng = Rng::new(7);
    for op in ops_with_kernels() {
        for semantics in op.semantics() {
            for scenario in semantics.method().unwrap().scenarios(&mut rng) {
                for length in 0..=130 {
                    let shape = op.shape_for(&scenario.params, 3, length);
                    let bound = semantics.bind(&scenario.params, scenario.dtype, &shape).unwrap();
                    assert_kernels_agree(
                        &bound,
                        &inputs(op, &bound, &mut rng),
                        rng.between(0, 66) as usize,
                    );
                }
            }
        }
    }
}

#[test]
fn tensors_that_several_threads_share() {
    let mut rng = Rng::new(8);
    for op in ops_with_kernels() {
        // The last semantics of each op is the one that depends most on position.
        for semantics in [&op.semantics[0], op.semantics.last().unwrap()] {
            let scenario = semantics.method().unwrap().scenarios(&mut rng).pop().unwrap();
            for (channels, each) in [(3, 140_001), (4001, 37), (140_001, 1)] {
                let params = scenario.params.clone().with_channels(channels);
                let bound = semantics
                    .bind(&params, scenario.dtype, &op.shape_for(&params, channels, each))
                    .unwrap();
                assert_kernels_agree(&bound, &inputs(op, &bound, &mut rng), 0);
            }
        }
    }
}

fn positive_scale() -> impl Strategy<Value = f32> {
    prop_oneof![
        0.001f32..2.0,
        (-12..4).prop_map(|e| 2f32.powi(e)),
        select(&[1e-30, 1e-6, 0.1, 0.3, 1e6, 1e30][..])
    ]
}

fn any_float() -> impl Strategy<Value = f32> {
    prop_oneof![-4f32..4.0, select(&SPECIAL[..]), any::<u32>().prop_map(f32::from_bits)]
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn requantize_with_any_parameters(
        semantics in select(&["cv183x", "cv181x", "quant-helper", "gemmlowp", "single-rounding", "float-even"][..]),
        channels in vec((word(), -32i8..64, word(), -128..128), 1..7),
        (shift_mode, relu, unsigned, last) in any::<(bool, bool, bool, bool)>(),
        (length, offset, seed) in (0usize..=130, 0usize..66, any::<u64>()),
    ) {
        let chip = semantics.starts_with("cv");
        let shift_mode = shift_mode && (chip || semantics == "quant-helper");
        let shifts = match (semantics, shift_mode) {
            ("cv181x", false) | ("float-even", _) => -32..32,
            ("cv181x", true) => 0..64,
            ("single-rounding", _) => -30..32,
            _ => 0..32,
        };
        let mut params = Params::default()
            .with_list("multiplier", channels.iter().map(|c| c.0 as u32))
            .with_list("rshift", channels.iter().map(|c| if shifts.contains(&c.1) { c.1 } else { c.1 & 31 }))
            .with_list("bias", channels.iter().map(|c| if chip && shift_mode { (c.2 as i16).into() } else { c.2 }))
            .with_list("zero_point", channels.iter().map(|c| if chip || seed % 2 == 0 { 0 } else { c.3 + 128 * i32::from(unsigned) }))
            .with("mode", Value::Word(if shift_mode { "shift" } else { "qdm" }))
            .with("output", Value::Word(if unsigned { "u8" } else { "i8" }))
            .with("relu", Value::Flag(relu))
            .with_number("axis", 1 + i32::from(last));
        if chip && shift_mode {
            params = params.without("multiplier");
        }
        let op = Op::named("requantize").unwrap();
        let bound = bind(op.name, semantics, &params, DType::I32, &op.shape_for(&params, 1, length));
        assert_kernels_agree(&bound, &inputs(op, &bound, &mut Rng::new(seed)), offset);
    }

    #[test]
    fn saturate_with_every_rounding(
        rounding in select(&["half-up", "toward-zero", "away-from-zero", "half-away", "half-even"][..]),
        x in vec(prop_oneof![any_float(), (-600..600).prop_map(|n| n as f32 / 4.0)], 0..=130),
        offset in 0usize..66,
    ) {
        let params = Params::default().with("rounding", Value::Word(rounding));
        let bound = bind("saturate", "quant-helper", &params, DType::F32, &[x.len()]);
        assert_kernels_agree(&bound, &[Tensor::new(&[x.len()], &x).unwrap()], offset);
    }

    #[test]
    fn quantize_with_any_parameters(
        semantics in 0usize..3,
        (scale, zero_point, ends) in (positive_scale(), any::<i8>(), any::<[i8; 2]>()),
        (length, offset, seed) in (0usize..=130, 0usize..66, any::<u64>()),
    ) {
        let params = Params::default().with_number("scale", scale).with_number("zero_point", zero_point);
        let params = params.with_number("qmin", ends[0].min(ends[1])).with_number("qmax", ends[0].max(ends[1]));
        let op = Op::named("quantize").unwrap();
        let bound = op.semantics[semantics].bind( &params, DType::F32, &[length]).unwrap();
        assert_kernels_agree(&bound, &inputs(op, &bound, &mut Rng::new(seed)), offset);
    }

    #[test]
    fn scale_with_any_parameters(
        (semantics, last) in (0usize..2, any::<bool>()),
        (scales, zero_points) in ([positive_scale(), positive_scale()], any::<[u8; 2]>()),
        channels in vec([any_float(), any_float()], 1..7),
        (length, offset, seed) in (0usize..=130, 0usize..66, any::<u64>()),
    ) {
        let column = |at: usize| channels.iter().map(move |c| if semantics == 0 && !c[at].is_finite() { 0.0 } else { c[at] });
        let params = Params::default()
            .with_number("x_scale", scales[0]).with_number("x_zero_point", zero_points[0])
            .with_number("y_scale", scales[1]).with_number("y_zero_point", zero_points[1])
            .with_list("scale", column(0)).with_list("bias", column(1))
            .with_number("axis", 1 + i32::from(last));
        let op = Op::named("scale").unwrap();
        let bound = op.semantics[semantics].bind( &params, DType::U8, &op.shape_for(&params, 1, length)).unwrap();
        assert_kernels_agree(&bound, &inputs(op, &bound, &mut Rng::new(seed)), offset);
    }
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn multiply_on_all_operand_pairs(
        scales in [positive_scale(), positive_scale(), positive_scale()],
        (zero_points, signed) in any::<([u8; 3], bool)>(),
    ) {
        let (op, dtype) = (Op::named("qlinear_mul").unwrap(), if signed { DType::I8 } else { DType::U8 });
        let mut params = Params::default();
        for (pair, (scale, zero_point)) in op.params.chunks(2).zip(scales.into_iter().zip(zero_points)) {
            params = params.with_number(pair[0].name, scale).with_number(pair[1].name, i32::from(zero_point) - 128 * i32::from(signed));
        }
        let bytes = |shift: u32| (0..=u16::MAX).map(|pair| (pair >> shift) as u8).collect::<Vec<_>>();
        let [a, b] = [0, 8].map(|shift| Tensor::from_bytes(dtype, &[1 << 16], &bytes(shift)).unwrap());
        let one = Tensor::from_bytes(dtype, &[1], &zero_points[2..]).unwrap();
        for semantics in 0..op.semantics.len() {
            let bound = op.semantics[semantics].bind( &params, dtype, &[1 << 16]).unwrap();
            assert_kernels_agree(&bound, &[a.clone(), b.clone()], 0);
            assert_kernels_agree(&bound, &[a.clone(), one.clone()], 6);
        }
    }
}
