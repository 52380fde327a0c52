//! Kernels that are written here from the chip's formula, with one fault each.

use super::{TestFailureKind, TestOptions, TestReport, TestRequest, test};
use crate::ops::Call;
use crate::{Control, Tensor};

/// `nudge` is added to the magnitude before the second shift.
fn element(request: &TestRequest, index: usize, c: usize, nudge: fn(i64, i32) -> i64) -> i8 {
    let sum = i64::from(request.x[index].wrapping_add(request.bias[c]));
    let high = i64::from(((sum * i64::from(request.multiplier[c]) + (1 << 30)) >> 31) as i32);
    let level =
        high.signum() * ((high.abs() + nudge(high, request.rshift[c])) >> request.rshift[c]);
    level.clamp(if request.relu { 0 } else { -128 }, 127) as i8
}

fn half(_: i64, shift: i32) -> i64 {
    1 << shift >> 1
}

/// `result` is given the request, an element's index and its channel.
fn run(
    call: &Call,
    options: &TestOptions,
    mut result: impl FnMut(&TestRequest, usize, usize) -> i8,
) -> TestReport {
    let kernel = |it: &TestRequest| {
        let y: Vec<_> =
            (0..it.elements()).map(|i| result(it, i, i / it.run % it.channels)).collect();
        Ok(Tensor::new(&[y.len()], &y).unwrap())
    };
    test(call, options, kernel, Control::default()).unwrap()
}

fn on_suite(result: impl FnMut(&TestRequest, usize, usize) -> i8) -> TestReport {
    let options = TestOptions { elements: Some(60_000), ..TestOptions::default() };
    run(&Call::new("requantize").unwrap(), &options, result)
}

#[test]
fn a_right_kernel_passes() {
    let report = on_suite(|it, i, c| element(it, i, c, half));
    assert!(report.failure.is_none() && report.elements > 40_000, "{report}");
}

#[test]
fn a_wrong_tie_is_shrunk_to_one_element_and_named() {
    let ties_up = |high: i64, shift: i32| ((1i64 << shift) - i64::from(high < 0)) >> 1;
    let failure = on_suite(|it, i, c| element(it, i, c, ties_up)).failure.unwrap();
    assert_eq!(failure.mistakes[0].0, "shift/half-up-for-half-away");
    let case = failure.case();
    assert!(matches!(case.inputs[0].as_slice::<i32>().unwrap(), [-3..0]));
    assert_ne!(failure.actual.as_ref(), Some(&case.expected[0]));
}

#[test]
fn a_fault_of_the_layout_keeps_the_shape_that_shows_it() {
    let tail = |it: &TestRequest, i, c| {
        let skipped = it.run % 16 == 7 && it.run > 16 && i % it.run == it.run - 1;
        if skipped { 0 } else { element(it, i, c, half) }
    };
    assert_eq!(on_suite(tail).failure.unwrap().case().inputs[0].shape(), [1, 1, 23]);
    let failure = on_suite(|it, i, c| element(it, i, c % 256, half)).failure.unwrap();
    assert_eq!(failure.case().inputs[0].shape(), [1, 257]);
}

#[test]
fn an_exhaustive_test_finds_one_wrong_input() {
    let call = Call::new("requantize").unwrap().param("multiplier", 1_518_500_250).unwrap();
    let call = call.param("rshift", 11).unwrap();
    let range = Some([(-200_000).into(), 200_000.into()]);
    let options = TestOptions { exhaustive: true, range, ..TestOptions::default() };
    let right = run(&call, &options, |it, i, c| element(it, i, c, half));
    assert_eq!((right.elements, right.failure.is_some()), (400_001, false));
    let wrong = |it: &TestRequest, i, c| element(it, i, c, half) ^ i8::from(it.x[i] == 200_000);
    let failure = run(&call, &options, wrong).failure.unwrap();
    assert_eq!(failure.case().inputs[0].as_slice::<i32>().unwrap(), [200_000]);
}

#[test]
fn a_short_answer_is_a_failure() {
    let kernel = |_: &TestRequest| Ok(Tensor::new(&[1], &[0i8]).unwrap());
    let report = test(
        &Call::new("requantize").unwrap(),
        &TestOptions::default(),
        kernel,
        Control::default(),
    );
    assert_eq!(report.unwrap().failure.unwrap().kind, TestFailureKind::Protocol);
}
