//! The CPU routines' other readings, and what they refuse. `testvectors/models` has their results.

use std::fs;

use qdmsim::{ErrorKind, Inference, ModelOptions, Quirks};

use super::*;

fn run(model: &Path, input: &Path, quirks: Quirks) -> Inference {
    let mut options = ModelOptions::default();
    options.quirks = quirks;
    Model::load_with(model, options).unwrap().run(&borrowed(&tensors(input))).unwrap()
}

fn is_close(a: &Tensor, b: &Tensor, tolerance: f32) -> bool {
    match (a.as_slice::<f32>(), b.as_slice::<f32>()) {
        (Some(x), Some(y)) => {
            a.shape() == b.shape() && x.iter().zip(y).all(|(x, y)| (x - y).abs() <= tolerance)
        }
        _ => a == b,
    }
}

#[test]
fn each_instructed_reading_is_that_of_numpy_or_onnxruntime() {
    let [model, input, expected] =
        ["model.cvimodel", "input.npz", "expected.npz"].map(|it| data("instructed").join(it));
    let [vendor, instructed] =
        [Quirks::Vendor, Quirks::Instructed].map(|it| run(&model, &input, it));
    let expected = tensors(&expected);
    assert_eq!(expected.len(), instructed.outputs.len());
    for (name, expected) in &expected {
        let rounds = name == "instance_norm" || name.ends_with("half_pixel");
        let agrees = |it: &Inference| {
            is_close(it.get(name).unwrap(), expected, if rounds { 2e-6 } else { 0.0 })
        };
        assert!(agrees(&instructed), "{name}: {:?}", instructed.get(name));
        assert!(!agrees(&vendor), "{name} does not meet its quirk");
        for inference in [&vendor, &instructed] {
            assert!(inference.warnings.iter().any(|it| it.contains(&format!("layer `{name}`"))));
        }
    }
}

#[test]
fn softmax_warns_only_where_another_items_score_costs_digits() {
    let file = |name: &str| data("softmax").join(name);
    let model = file("model.cvimodel");
    let vendor = run(&model, &file("input.npz"), Quirks::Vendor);
    let scores = vendor.outputs[0].1.as_slice::<f32>().unwrap();
    assert_eq!(scores[..4], read_npz(&file("expected.npz"))["scores"].to_floats()[..4]);
    assert!(scores[4..].iter().all(|score| score.is_nan()) && vendor.warnings.len() == 1);

    let instructed = run(&model, &file("input.npz"), Quirks::Instructed);
    assert!(is_close(&instructed.outputs[0].1, &tensors(&file("ideal.npz"))[0].1, 1e-6));
    assert_eq!(
        assert_runs(&model, &file("input_mild.npz"), &file("expected_mild.npz"), "--program=0"),
        ""
    );
}

#[test]
fn what_the_vendors_runtime_leaves_undefined_is_refused() {
    for (name, input, value, words) in [
        ("routine_detect", "rpn_scores", 0.0, "no box reaches"),
        ("routine_detect", "box_scores", 1.0, "has room"),
        ("routine_detect", "face_scores1", f32::NAN, "NaN"),
        ("routine_detect", "rpn_deltas", f32::NAN, "region 0"),
        ("routine_general", "x", f32::NAN, "NaN"),
    ] {
        let mut inputs = tensors(&shipped(name)[1]);
        let (_, tensor) = inputs.iter_mut().find(|(own, _)| own == input).unwrap();
        *tensor = Tensor::new(tensor.shape(), &vec![value; tensor.len()]).unwrap();
        let error = shipped_model(name).run(&borrowed(&inputs)).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Undefined && error.to_string().contains(words),
            "{error}"
        );
    }
}

/// Every argument, shape, index and prior is a word of the file, and each is replaced in turn.
#[test]
fn no_damaged_argument_or_index_panics() {
    let mut options = ModelOptions::default();
    options.ignore_checksum = true;
    for name in ["routine_general", "routine_detect"] {
        let [model, input, _] = shipped(name);
        let (bytes, inputs) = (fs::read(model).unwrap(), tensors(&input));
        let mut refusals = String::new();
        for at in (48..bytes.len() - 3).step_by(4) {
            let word = i32::from_le_bytes(bytes[at..][..4].try_into().unwrap());
            for value in
                [0, -1, word.wrapping_add(1), i32::MAX].into_iter().filter(|&it| it != word)
            {
                let mut damaged = bytes.clone();
                damaged[at..][..4].copy_from_slice(&value.to_le_bytes());
                let Ok(model) = Model::from_bytes(damaged, options) else { continue };
                if let Err(error) = model.run(&borrowed(&inputs)) {
                    refusals += &error.to_string();
                }
            }
        }
        let expected: &[_] = match name {
            "routine_general" => &["`elements`: index 0 is -1", "`slices`: index 0 is 2147483647"],
            _ => &["the prior box", "but the output holds"],
        };
        expected.iter().for_each(|words| assert!(refusals.contains(words), "{words}"));
    }
}
