//! Semantics files: what they compute, and what is refused.

use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::{config, word};
use crate::num::{Limits, Rounding};
use crate::ops::requantize::file::parse;
use crate::ops::{Call, Op, Params, Point, Step, Value};
use crate::verify::{self, DiffOptions, GenerateOptions};
use crate::{Control, ErrorKind, Judged, Tensor, Verdict};

/// `value / 2^bits` from a truncating division, as each rule's name describes it.
fn divide(value: &BigInt, bits: u32, rule: &str) -> BigInt {
    let (divisor, zero) = (BigInt::from(2).pow(bits), BigInt::ZERO);
    let (near, rest) = (value / &divisor, value % &divisor);
    let far: BigInt = &near + if *value < zero { -1 } else { 1 };
    let (low, high) = (near.clone().min(far.clone()), near.clone().max(far.clone()));
    let (even, odd) = if &near % 2 == zero { (&near, &far) } else { (&far, &near) };
    let twice = BigInt::from(rest.magnitude() * 2u8);
    let chosen = match rule {
        _ if rest == zero => &near,
        "floor" => &low,
        "toward-zero" => &near,
        "away-from-zero" => &far,
        _ if twice < divisor => &near,
        _ if twice > divisor => &far,
        "half-up" => &high,
        "half-down" => &low,
        "half-away" => &far,
        "half-toward-zero" => &near,
        "half-even" => even,
        _ => odd,
    };
    chosen.clone()
}

/// The manual's table of steps, on integers without bounds.
fn evaluate(steps: &[Step], x: i32, params: &Params, limits: Limits) -> f64 {
    let (mut v, rshift) = (BigInt::from(x), params.number("rshift") as i32);
    let (param, two_to) = (|name| params.number(name) as i64, |n| BigInt::from(2).pow(n));
    for step in steps {
        v = match *step {
            Step::Bias => v + param("bias"),
            Step::Addend => v + param("addend"),
            Step::ZeroPoint => v + param("zero_point"),
            Step::Multiply => v * param("multiplier"),
            Step::Relu if params.flag("relu") => v.max(BigInt::ZERO),
            Step::Relu => v,
            Step::LeftShift => v * two_to((-rshift).max(0) as u32),
            Step::Shift { bits, plus_rshift, rounding } => {
                divide(&v, bits + u32::from(plus_rshift) * rshift.max(0) as u32, rounding.name())
            }
            Step::Wrap(bits) => {
                let (half, whole) = (two_to(bits - 1), two_to(bits));
                ((v + &half) % &whole + &whole) % &whole - half
            }
            Step::Clamp(bits) => v.clamp(-two_to(bits - 1), two_to(bits - 1) - 1),
            Step::Saturate => v.clamp(limits.min.into(), limits.max.into()),
        };
    }
    i64::try_from(v).unwrap() as f64
}

fn step() -> impl Strategy<Value = Step> {
    let shift = (prop_oneof![0u32..4, 0u32..64], any::<bool>(), select(&Rounding::ALL[..]));
    prop_oneof![
        4 => select(&Step::WORDS[..6]).prop_map(|word| word.1),
        1 => Just(Step::Multiply),
        3 => shift.prop_map(|(bits, plus_rshift, rounding)| Step::Shift { bits, plus_rshift, rounding }),
        1 => (1u32..=128).prop_map(Step::Wrap),
        1 => (1u32..=128).prop_map(Step::Clamp),
    ]
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn random_files_compute_what_big_integers_do(
        mut steps in vec(step(), 0..9),
        (x, [bias, addend, multiplier], rshift) in (vec(word(), 40), [word(), word(), word()], -9..12),
        (output, relu, zero_point) in (select(&["i8", "u8", "i16", "i32", "i32"][..]), any::<bool>(), 0..100),
        qmax in proptest::option::of(50..127),
    ) {
        steps.push(Step::Saturate);
        let lines: String = steps.iter().map(|step| format!("  - {step}\n")).collect();
        let ranges = "multiplier: {min: -0x80000000, max: 0x7fffffff}\nrshift: {min: -9, max: 11}";
        let design = match parse(&format!("version: 1\n{ranges}\nsteps:\n{lines}")) {
            Ok((_, design)) => design,
            Err(error) => {
                prop_assert_eq!(error.kind(), ErrorKind::Limit);
                return Ok(());
            }
        };
        let mut params = Params::default().with("output", Value::Word(output));
        for (name, value, taken) in [
            ("bias", bias, design.takes(Step::Bias)),
            ("addend", addend, design.takes(Step::Addend)),
            ("zero_point", zero_point, design.takes(Step::ZeroPoint)),
            ("multiplier", multiplier, design.takes(Step::Multiply)),
            ("rshift", rshift, design.takes_rshift()),
            ("qmax", qmax.unwrap_or(0), qmax.is_some()),
        ] {
            params = if taken { params.with_number(name, value) } else { params };
        }
        let params = params.with("relu", Value::Flag(relu && design.takes(Step::Relu)));
        let limits = Limits { max: qmax.map_or(params.output_range().max, i64::from), ..params.output_range() };
        let expected: Vec<_> = x.iter().map(|&x| evaluate(&steps, x, &params, limits)).collect();

        let call = Call::of(design.named("random"), params);
        let y = call.run([&Tensor::new(&[x.len()], &x).unwrap()]).unwrap().outputs.remove(0);
        prop_assert_eq!(y.values().collect::<Vec<_>>(), &expected[..]);
        let at = Point { operands: [x[0].into(), 0.0, 0.0], ..Point::default() };
        let traced = call.bind_channels(crate::DType::I32).unwrap().trace(&at).1;
        prop_assert_eq!(traced.unwrap()[0], expected[0]);
    }
}

fn example(name: &str) -> Call {
    let path = format!("examples/semantics/{name}.semantics.yaml");
    Call::new("requantize").unwrap().semantics(&path).unwrap()
}

#[test]
fn each_integer_semantics_equals_its_steps_on_every_input() {
    let built_in = Op::named("requantize").unwrap().semantics();
    let as_steps = built_in.iter().map(|it| (it, it.design().unwrap())).filter(|it| it.1.exact);
    let as_steps = as_steps.map(|(semantics, design)| (semantics, design.named("steps")));
    for (semantics, steps) in as_steps.chain([(&built_in[0], example("cv183x").semantics)]) {
        let least = steps.design().unwrap().rshift.min.max(-2) as i32;
        let params = Params::default()
            .with_list("multiplier", [1_518_500_250u32, 1 << 31, 0xa57d_8666, 1 << 30, 3])
            .with_list("rshift", [7, 0, 31, 1, least])
            .with_list("bias", [-20_000, 0, i32::MAX, 3, 0]);
        let [a, b] = [semantics.clone(), steps].map(|it| Call::of(it, params.clone()));
        let report = verify::diff(&a, &b, &DiffOptions::default(), Control::default()).unwrap();
        assert_eq!((report.verdict(), report.inputs), (Verdict::Agreed, 5 << 32), "{semantics}");
    }
}

#[test]
fn the_examples_give_their_originals_results_and_suites_that_catch_every_mistake() {
    crate::check("examples/semantics").unwrap().assert_passed();
    for name in ["cv183x", "tosa-single", "tosa-double", "nvdla", "pulp-nn"] {
        let suite =
            verify::generate(&example(name), &GenerateOptions::default(), Control::default());
        let mistakes = suite.unwrap().mistakes;
        let missed: Vec<_> = mistakes.iter().filter(|it| it.caught_by.is_none()).collect();
        assert!(mistakes.len() > 15 && missed.is_empty(), "{name}: {missed:?}");
    }
}

#[test]
fn a_scale_becomes_the_finest_multiplier_that_does_not_overflow() {
    let split = |name, scale| example(name).semantics.design().unwrap().split_scale(scale, 256.0);
    assert_eq!(split("cv183x", 0.0123), Some((1_690_499_128, 6)));
    assert_eq!(split("nvdla", 0.0123), Some((25_795, 21)));
    // 256 results of 23 fraction bits would just overflow PULP-NN's 32-bit product.
    assert_eq!(split("pulp-nn", 0.0123), Some((51_590, 22)));
    assert_eq!(split("cv183x", 1.5), None);
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_a_remedy() {
    for (lines, line, words) in [
        ("steps:\n- multipy\n- saturate", 3, "did you mean `multiply`"),
        ("steps:\n- bias\n- multiply", 4, "must be `saturate`"),
        ("steps:\n- saturate\n- relu", 3, "comes last"),
        ("steps:\n- {shift: 3}\n- saturate", 3, "add one of half-up"),
        ("steps:\n- {shift: 3, round: nearest}\n- saturate", 3, "say where ties go"),
        ("steps:\n- {shift: 3, round: stochastic}\n- saturate", 3, "known: half-up"),
        ("steps:\n- {shift: rshift-1, round: floor}\n- saturate", 3, "such as `31+rshift`"),
        ("steps:\n- {shift: 100+rshift, round: floor}\n- saturate", 3, "shift by less"),
        ("steps:\n- {wrap: 0}\n- saturate", 3, "a number in 1..128"),
        ("steps:\n- wrap\n- saturate", 3, "{wrap: BITS}"),
        ("steps:\n- {wrap: 8, clamp: 8}\n- saturate", 3, "each on its own"),
        ("steps:\n- multiply\n- multiply\n- multiply\n- multiply\n- saturate", 6, "128 bits"),
        ("rshift: {min: -97, max: 0}\nsteps:\n- left_shift\n- saturate", 4, "128 bits"),
        ("rshift: {min: 5, max: 1}\nsteps: [saturate]", 2, "swap them"),
        ("multiplier: 16\nsteps: [saturate]", 2, "{min: 0, max: 31}"),
        ("multiplier: {min: -1, max: 0xffffffff}\nsteps: [saturate]", 2, "signed or unsigned"),
        ("op: quantize\nsteps: [saturate]", 2, "only `requantize`"),
    ] {
        let error = parse(&format!("version: 1\n{lines}\n")).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn parameters_that_a_design_does_not_take_are_refused() {
    let x = Tensor::new(&[1], &[7]).unwrap();
    let call = example("nvdla").param("multiplier", -3).unwrap().param("rshift", 1).unwrap();
    assert_eq!(call.run([&x]).unwrap().outputs, [Tensor::new(&[1], &[-11i8]).unwrap()]);
    for (name, value, words) in [
        ("multiplier", 32768, "outside -32768..32767"),
        ("rshift", -1, "outside 0..63"),
        ("zero_point", 1, "no step `zero_point`"),
        ("addend", 1, "no step `addend`"),
        ("qmin", -129, "the range of i8"),
    ] {
        let error = call.clone().param(name, value).unwrap().run([&x]).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
