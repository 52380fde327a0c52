//! What `identify` finds. The results here are computed from the stated formulas, without the
//! references, unless they come from `gen`.

use std::path::Path;

use qdmsim::ops::Call;
use qdmsim::verify::{Candidate, DiffOptions, GenerateOptions, IdentifyReport, diff, identify};
use qdmsim::{Control, Element, Judged, Render, Tensor, Verdict, jobs};

use super::Folder;

fn call(op: &str, semantics: &str, params: &str) -> Call {
    let call = Call::new(op).unwrap().semantics(semantics).unwrap();
    let params = params.split(' ').map(|it| it.split_once('=').unwrap());
    params.fold(call, |call, (name, value)| call.param(name, value).unwrap())
}

/// What `identify` makes of a `device` that is given the channel and the input, in two channels.
fn of<T: Element>(call: &Call, x: &[T], device: impl Fn(usize, T) -> i64) -> IdentifyReport {
    let (shape, x) = ([1, 2, x.len()], [x, x].concat());
    let y = x.iter().enumerate().map(|(at, &x)| device(at / shape[2], x).clamp(-128, 127) as i8);
    let y = Tensor::new(&shape, &y.collect::<Vec<_>>()).unwrap();
    identify(call, [&Tensor::new(&shape, &x).unwrap()], [&y], Control::default()).unwrap()
}

#[track_caller]
fn assert_names(report: &IdentifyReport, words: &str) {
    let first = report.cases[0].mistakes.first().map(Candidate::describe).unwrap_or_default();
    assert!(first.contains(words), "{}", report.text(true));
}

#[test]
fn a_wrong_clamp_offset_or_shift_is_named() {
    let x: Vec<i32> = (-2500..2500).step_by(7).collect();
    let up = |x: i32, bits: u32| (i64::from(x) + (1 << bits >> 1)) >> bits;
    let plain = call("requantize", "cv183x", "mode=shift rshift=4");
    let cases: [(&dyn Fn(i32) -> i64, _); 10] = [
        (&|x| up(x, 4).min(96), "clamped to -128..96; it fits with qmax: 96"),
        (&|x| up(x, 4).clamp(-8, 7), "qmin: -8, qmax: 7"),
        (&|x| up(x, 4) - 3, "offset of -3 is added before saturation"),
        (&|x| (up(x, 4).clamp(-128, 127) as i8).wrapping_add(5).into(), "+5 is added after"),
        (&|x| ((x + 8) as u32 >> 4).into(), "the shift is logical"),
        (&|x| (x as u32 >> 4).into(), "the shift is logical"),
        (&|x| ((x as u32 >> 4) + (x as u32 >> 3 & 1)).into(), "the shift is logical"),
        (&|x| x.into(), "the shift is missing"),
        (&|x| up(x, 3), "one too small; it fits with rshift: 3"),
        (&|x| up(x, 5), "one too large; it fits with rshift: 5"),
    ];
    for (device, words) in cases {
        assert_names(&of(&plain, &x, |_, x| device(x)), words);
    }
    let each = |shifts| call("requantize", "cv183x", &format!("mode=shift rshift={shifts}"));
    assert_names(
        &of(&each("4,7"), &x, |at, x| up(x, [4, 6][at])),
        "channel 1 has 6; it fits with rshift: [4, 6]",
    );
    assert_names(&of(&each("4,7"), &x, |at, x| up(x, [7, 4][at])), "next");
    assert_names(&of(&each("4,31"), &x, |at, x| up(x, [5, 32][at])), "one too large");

    let relu6 =
        call("requantize", "single-rounding", "scale=0.0625 zero_point=-20 relu=true qmax=28");
    assert_names(&of(&relu6, &x, |_, x| up(x, 4).max(0) - 20), "are not applied");
    assert_names(&of(&relu6, &x, |_, x| up(x, 4).clamp(0, 50) - 20), "clamped to -20..30");
    assert_names(
        &of(&relu6, &x, |_, x| (up(x, 4) + 2).clamp(0, 48) - 20),
        "+2 is added before ReLU",
    );
}

#[test]
fn one_result_a_step_off_shows_a_clamp_only_among_many() {
    let x: Vec<i32> = (0..128).collect();
    let shifts = call("requantize", "cv183x", "mode=shift rshift=0,1");
    let report = of(&shifts, &x, |at, x| [x.min(126), (x + 1) >> 1][at].into());
    assert_names(&report, "qmax: 126");

    let plain = call("requantize", "cv183x", "mode=shift rshift=0 axis=2 bias=0,0,0,0");
    let report = of(&plain, &[3, 9, -7, 40], |at, x| (x - i32::from(at == 1 && x == 40)).into());
    assert!(report.mistakes.is_empty() && report.fit.is_none(), "{}", report.text(true));
}

#[test]
fn a_scale_one_step_off_is_named_with_its_value() {
    let x: Vec<i32> = (-4200..4200).step_by(50).collect();
    let even = |x: f32| x.round_ties_even() as i64;
    let (scale, above) = (0.03f32, 0.03f32.next_up());
    let whole =
        of(&call("requantize", "float-even", "scale=0.03"), &x, |_, x| even(x as f32 * above));
    assert_names(&whole, "above the given one; it fits with scale: 0.030000001");
    let both = call("requantize", "float-even", "scale=0.03,0.03");
    let one = of(&both, &x, |at, x| even(x as f32 * [scale, above][at]));
    assert_names(&one, "scale: [0.03, 0.030000001]");

    let x: Vec<f32> = (-99..99).map(|step| (step as f32 + 0.5) * scale).collect();
    let below = of(&call("quantize", "onnx", "scale=0.03"), &x, |_, x| even(x / scale.next_down()));
    assert_names(&below, "scale: 0.029999997");
}

#[test]
fn an_addend_after_the_multiply_is_found_among_the_steps() {
    let x = [-1000, -37, -11, -5, 5, 11, 37, 100, 1000, 1103];
    for (term, semantics) in [("bias", "quant-helper"), ("addend", "cv183x")] {
        let call =
            call("requantize", semantics, &format!("mode=shift multiplier=27 rshift=8 {term}=900"));
        let report = of(&call, &x, |_, x| (27 * i64::from(x) + 900) >> 8);
        assert_eq!(report.verdict(), Verdict::Differs);
        let steps = report.fit.unwrap().steps;
        assert_eq!(steps, ["multiply", term, "{shift: rshift, round: floor}", "saturate"]);
    }
}

/// A design's own suite is all that the search sees of it.
#[test]
fn the_file_that_fits_a_devices_results_computes_as_the_device_does() {
    let folder = tempfile::tempdir().unwrap();
    let [device, results, found] =
        ["device.semantics.yaml", "results.yaml", "found.semantics.yaml"]
            .map(|it| folder.path().join(it));
    let with =
        |path: &Path| Call::new("requantize").unwrap().semantics(path.to_str().unwrap()).unwrap();
    for steps in [
        "bias, {wrap: 32}, multiply, {shift: 15, round: half-up}, {shift: rshift, round: half-even}, relu, zero_point",
        "multiply, addend, {clamp: 40}, {shift: 12+rshift, round: toward-zero}, zero_point, relu",
        "multiply, {shift: 15, round: floor}, bias, {shift: rshift, round: half-up}, zero_point",
    ] {
        let text =
            format!("version: 1\nmultiplier: {{min: 0, max: 65535}}\nsteps: [{steps}, saturate]");
        std::fs::write(&device, text).unwrap();
        let mut options = GenerateOptions::default();
        options.count = Some(9);
        jobs::generate(&with(&device), &options, &results, true, Control::default()).unwrap();
        let text = std::fs::read_to_string(&results).unwrap();
        std::fs::write(&results, text.replace("    semantics: device.semantics.yaml\n", ""))
            .unwrap();

        let mut options = jobs::IdentifyFileOptions::default();
        (options.output, options.force) = (Some(found.clone()), true);
        let report = jobs::identify(&results, &options, Control::default()).unwrap();
        assert_eq!(
            (report.fit.as_ref().unwrap().cases.len(), &report.files[..]),
            (9, std::slice::from_ref(&found))
        );
        let [a, b] = [&device, &found].map(|path| {
            let call = with(path).param("multiplier", [16384, 51234]).unwrap();
            call.param("rshift", [2, 9]).unwrap().param("zero_point", 3).unwrap()
        });
        let differences = diff(&a, &b, &DiffOptions::default(), Control::default()).unwrap();
        assert_eq!(differences.differing, 0, "{}", report.text(true));
    }
}

#[test]
fn roundings_that_no_result_shows_are_said_to_be_open() {
    let x: Vec<i32> = (0..200).collect();
    let call = call("requantize", "cv183x", "multiplier=3 rshift=2");
    let fit = of(&call, &x, |_, x| (3 * i64::from(x)) >> 7).fit;
    assert!(fit.is_some_and(
        |fit| fit.undecided == ["{shift: 5+rshift, round: floor} also fits with toward-zero"]
    ));
}

#[test]
fn a_cause_is_reported_for_all_cases_only_if_none_refutes_it() {
    let case = |name, x, y| {
        format!(
            "- {{name: {name}, op: requantize, params: {{mode: shift, rshift: 0}}, inputs: {{x: \
             {{dtype: i32, data: {x}}}}}, expected: {{y: {{dtype: i8, data: {y}}}}}}}\n"
        )
    };
    let folder = tempfile::tempdir().unwrap();
    let mistakes = |last| {
        let cases = [
            case("a", "[1, 90]", "[1, 50]"),
            case("b", "[1, -90]", "[1, -7]"),
            case("c", last, last),
        ];
        let path = folder.path().join("a.yaml");
        std::fs::write(&path, format!("version: 1\ncases:\n{}", cases.concat())).unwrap();
        jobs::identify(path, &Default::default(), Control::default()).unwrap().mistakes
    };
    let clamp = "cv183x with the mistake `clamp` (the result is clamped from below at -7 and from above at 50)";
    assert_eq!((mistakes("[2, 50]"), mistakes("[2, 51]")), (vec![clamp.to_owned()], vec![]));
}

#[test]
fn a_multiplier_that_was_derived_from_an_f32_is_named() {
    // The f32 of 0.0123 gives the multiplier 1690499072, and its f64 1690499128.
    let x = [2_000_000_000, -1_234_567_890, 1_999_999_999, 77];
    let y = x.map(|x| ((i64::from(x) * 1_690_499_072 + (1 << 36)) >> 37) as i32);
    let [x, y] = [x, y].map(|it| Tensor::new(&[4], &it).unwrap());
    let call = call("requantize", "single-rounding", "scale=0.0123 output=i32");
    let report = identify(&call, [&x], [&y], Control::default()).unwrap();
    assert_names(&report, "rounded to f32 first; it fits with scale: 0.01229999959");
}

#[test]
fn a_semantics_file_is_written_only_where_it_is_safe_and_steps_fit() {
    let case = |params, y| {
        format!(
            "version: 1\ncases:\n- {{name: a, op: requantize, params: {{{params}}}, inputs: {{x: \
             {{dtype: i32, data: [1, 2, 3, 3]}}}}, expected: {{y: {{dtype: i8, data: {y}}}}}}}\n"
        )
    };
    let folder = Folder::with("a.yaml", case("multiplier: 6, rshift: 1", "[3, 6, 9, 9]"));
    assert!(folder.refusal("identify a.yaml -o b.yaml").contains("must end in .semantics.yaml"));
    assert!(folder.expect(1, "identify a.yaml -o b.semantics.yaml").contains("Wrote b.semantics"));
    assert!(folder.refusal("identify a.yaml -o b.semantics.yaml").contains("--force"));
    folder
        .write("a.yaml", folder.read("a.yaml").replace("op:", "semantics: b.semantics.yaml, op:"));
    folder.expect(0, "check a.yaml");
    assert!(folder.refusal("identify a.yaml -o b.semantics.yaml -f").contains("an input too"));

    // No steps give one input two results.
    folder.write("a.yaml", case("multiplier: 6, rshift: 1", "[3, 6, 9, 50]"));
    let report = folder.json(1, "identify a.yaml -o c.semantics.yaml");
    assert!(report["warnings"][0].as_str().unwrap().contains("is not written"), "{report}");
    folder.write("a.yaml", case("multiplier: 6, rshift: 40", "[3, 6, 9, 50]"));
    assert!(folder.refusal("identify a.yaml").contains("a.yaml:3: case \"a\": parameter `rshift`"));
}
