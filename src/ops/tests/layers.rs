//! A layer's sums: the reference against padded arrays, and the kernels against the reference.

use proptest::prelude::*;

use super::config;
use crate::num::Rng;
use crate::ops::{Call, Op};
use crate::simd::Level;
use crate::{DType, ErrorKind, Tensor};

/// A layer whose results are its sums.
fn sums_of(op: &str) -> Call {
    let call = Call::new(op).unwrap().semantics("single-rounding").unwrap();
    let params = [("multiplier", "0x40000000"), ("rshift", "-1"), ("output", "i32")];
    params.into_iter().fold(call, |call, (name, value)| call.param(name, value).unwrap())
}

fn random(dtype: DType, shape: &[usize], rng: &mut Rng) -> Tensor {
    let limits = dtype.limits().unwrap();
    // A third of the values lie at an end of the range.
    Tensor::from_fn(dtype, shape, |_| {
        rng.between(limits.min - 64, limits.max + 64).clamp(limits.min, limits.max) as f64
    })
    .unwrap()
}

/// The reference's result, which each level's kernels must take on and give too.
fn everywhere(call: &Call, inputs: [&Tensor; 2]) -> Tensor {
    let reference = call.clone().isa(None).run(inputs).unwrap().outputs.remove(0);
    let shapes = inputs.map(|input| input.shape().to_vec());
    let bound = call.semantics.bind_inputs(&call.params, inputs[0].dtype(), &shapes).unwrap();
    for level in Level::all() {
        let mut output = bound.blank_outputs().unwrap().remove(0);
        assert!(bound.kernel(level, &inputs.map(Tensor::as_view), &mut output), "{shapes:?}");
        assert!(output == reference, "{} {shapes:?} {:?}", level.isa(), call.params);
    }
    reference
}

fn list<const N: usize>(values: [usize; N]) -> [u16; N] {
    values.map(|value| value as u16)
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_convolution_is_a_window_over_a_padded_array(
        [batch, groups, inputs, outputs] in [1..3usize, 1..4, 1..7, 1..7],
        depthwise in prop::bool::weighted(0.25),
        [kh, kw, sh, sw, dh, dw] in [1..5usize, 1..5, 1..4, 1..4, 1..4, 1..4],
        pad in [0..5usize, 0..5, 0..5, 0..5],
        extra in [0..6usize, 0..20],
        dtype in prop::sample::select(&[DType::I8, DType::U8][..]),
        seed: u64,
    ) {
        let (rng, [inputs, outputs]) =
            (&mut Rng::new(seed), if depthwise { [1, 1] } else { [inputs, outputs] });
        let reach = [(kh - 1) * dh + 1, (kw - 1) * dw + 1];
        let [h, w] = [0, 1].map(|at| reach[at].saturating_sub(pad[at] + pad[at + 2]).max(1) + extra[at]);
        let x = random(dtype, &[batch, groups * inputs, h, w], rng);
        let weights = random(DType::I8, &[groups * outputs, inputs, kh, kw], rng);
        let zero_point = random(dtype, &[], rng).value(0);

        let (height, width) = (pad[0] + h + pad[2], pad[1] + w + pad[3]);
        let mut padded = vec![vec![vec![0.0; width]; height]; batch * groups * inputs];
        for (at, value) in x.values().enumerate() {
            padded[at / (h * w)][pad[0] + at / w % h][pad[1] + at % w] = value - zero_point;
        }
        let (mut expected, filters) = (Vec::new(), weights.values().collect::<Vec<_>>());
        for (number, planes) in padded.chunks(inputs).enumerate() {
            for filter in filters.chunks(inputs * kh * kw).skip(number % groups * outputs).take(outputs) {
                for top in (0..=height - reach[0]).step_by(sh) {
                    for left in (0..=width - reach[1]).step_by(sw) {
                        let rows = planes.iter().flat_map(|it| it[top..].iter().step_by(dh).take(kh));
                        let window = rows.flat_map(|row| row[left..].iter().step_by(dw).take(kw));
                        expected.push(window.zip(filter).map(|(x, w)| x * w).sum::<f64>());
                    }
                }
            }
        }

        let call = sums_of("conv2d").param("stride", list([sh, sw])).unwrap();
        let call = call.param("dilation", list([dh, dw])).unwrap().param("pad", list(pad)).unwrap();
        let call = call.param("groups", groups as u32).unwrap();
        let y = everywhere(&call.param("x_zero_point", zero_point).unwrap(), [&x, &weights]);
        prop_assert_eq!(y.values().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_matrix_product_is_rows_times_columns(
        [m, k, n] in [0..10usize, 0..70, 0..70],
        dtype in prop::sample::select(&[DType::I8, DType::U8][..]),
        seed: u64,
    ) {
        let rng = &mut Rng::new(seed);
        let (x, w) = (random(dtype, &[m, k], rng), random(DType::I8, &[k, n], rng));
        let zero_point = random(dtype, &[], rng).value(0);
        let term = |at: usize, i| (x.value(at / n * k + i) - zero_point) * w.value(i * n + at % n);
        let expected: Vec<f64> = (0..m * n).map(|at| (0..k).map(|i| term(at, i)).sum()).collect();
        let y = everywhere(&sums_of("matmul").param("x_zero_point", zero_point).unwrap(), [&x, &w]);
        prop_assert_eq!(y.shape(), [m, n]);
        prop_assert_eq!(y.values().collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_layer_of_many_tiles_is_the_same_on_every_level() {
    let rng = &mut Rng::new(1);
    // Bands of rows, parts of rows, and enough work for threads.
    for (x, w, stride) in [
        ([1, 64, 200, 100], [2, 64, 3, 1], 2),
        ([2, 80, 3, 14_000], [1, 80, 2, 2], 3),
        ([2, 32, 16, 16], [128, 32, 3, 3], 1),
    ] {
        let call = sums_of("conv2d").param("stride", stride).unwrap();
        let call = call.param("pad", [2, 1, 0, 3]).unwrap().param("x_zero_point", 9).unwrap();
        everywhere(&call, [&random(DType::U8, &x, rng), &random(DType::I8, &w, rng)]);
    }
    let [x, w] = [[2, 4100], [4100, 300]].map(|shape| random(DType::I8, &shape, rng));
    everywhere(&sums_of("matmul"), [&x, &w]);
}

#[test]
fn a_sum_wraps_at_32_bits() {
    let x = Tensor::new(&[1, 66_000], &[255u8; 66_000]).unwrap();
    let w = Tensor::new(&[66_000, 1], &[-128i8; 66_000]).unwrap();
    // 66,000 * 255 * -128 + 2^32
    assert_eq!(everywhere(&sums_of("matmul"), [&x, &w]).value(0), 2_140_727_296.0);
}

#[test]
fn each_semantics_requantizes_the_sums_as_requantize_does() {
    let rng = &mut Rng::new(2);
    let (x, w) = (random(DType::U8, &[2, 5, 6, 7], rng), random(DType::I8, &[3, 5, 3, 3], rng));
    let sums = everywhere(&sums_of("conv2d"), [&x, &w]);
    let built_in = Op::named("requantize").unwrap().semantics().iter().map(|it| it.name());
    for name in built_in.chain(["examples/semantics/cv183x.semantics.yaml"]) {
        let [layer, stage] = ["conv2d", "requantize"].map(|op| {
            let call = Call::new(op).unwrap().semantics(name).unwrap();
            let call = call.param("scale", [1e-3, 7e-4, 2e-4]).unwrap();
            call.param("bias", [5, -900, 40_000]).unwrap().param("qmax", 100).unwrap()
        });
        assert_eq!(everywhere(&layer, [&x, &w]), stage.run([&sums]).unwrap().outputs[0], "{name}");
    }
}

#[test]
fn an_undefined_result_is_never_made_up_by_a_kernel() {
    let call = Call::new("matmul").unwrap().semantics("quant-helper").unwrap();
    let call = call.param("scale", 0.5).unwrap().param("bias", [0, i32::MAX - 6]).unwrap();
    let (x, w) = (Tensor::new(&[1, 1], &[2i8]).unwrap(), Tensor::new(&[1, 2], &[3i8, 3]).unwrap());
    let error = call.run([&x, &w]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undefined);
    assert!(error.to_string().contains("element 1 "), "{error}");
}
