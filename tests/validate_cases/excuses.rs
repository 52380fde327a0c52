//! Each way in which a differing layer can pass, and the faults that it must not let through.

use super::as_bf16;
use crate::*;

// Bits of a TIU descriptor on cv180x to cv182x.
const OPERATION: std::ops::Range<usize> = 9..14;
const CONSTANT: std::ops::Range<usize> = 304..320;

/// A copy in which the TIU instruction with this id has a field changed.
fn patched(name: &str, id: usize, bits: std::ops::Range<usize>, value: u64) -> Copy {
    let copy = Copy::of(&deploy(name));
    copy.patch(|it| it.set(it.descriptors(TIU)[id - 1], bits, value));
    copy
}

fn with_status(report: &Value, status: &str) -> Vec<String> {
    let layers = pairs(&report["layers"], "status", "name");
    layers.iter().filter_map(|it| Some(it.strip_prefix(status)?.trim().to_owned())).collect()
}

#[test]
fn bf16_rounding_passes_and_a_few_percent_more_do_not() {
    let (code, report) = validate(&[&deploy("se.cv182x"), &"--strict"]);
    assert_eq!((code, with_status(&report, "close").len()), (0, 6));

    // The average's weight, 0.01, is made 5% larger.
    let weight = u64::from(0.0105f32.to_bits() >> 16);
    let report = patched("se.cv182x", 14, CONSTANT, weight).validate(&[]).1;
    assert_eq!(findings(&report), ["mismatch squeeze_GlobalAveragePool"]);
    assert_eq!(with_status(&report, "wrong"), ["squeeze_GlobalAveragePool"]);
}

#[test]
fn one_element_or_one_channel_of_a_float_layer_is_enough() {
    type Change = fn(usize, f32) -> f32;
    let changes: [(Change, usize); 3] = [
        (|at, value| if at / 100 == 4 { as_bf16(value * 1.1) } else { value }, 4),
        (|at, value| if at == 250 { as_bf16(value + 0.1) } else { value }, 2),
        (|at, value| if at == 599 { f32::NAN } else { value }, 5),
    ];
    for (change, channel) in changes {
        let copy = Copy::of(&deploy("se.cv182x"));
        copy.change_values("score_Sigmoid_f32", change);
        let report = copy.validate(&[]).1;
        assert_eq!(findings(&report), ["mismatch score_Sigmoid_f32"]);
        assert_eq!(report["findings"][0]["channels"], json!([channel]));
    }
}

#[test]
fn an_integer_layer_of_a_mixed_deploy_must_be_equal() {
    let copy = Copy::of(&deploy("se.cv182x"));
    copy.change_record("project_Conv", 3, |it| it.multiplier += it.multiplier / 100);
    assert_eq!(findings(&copy.validate(&[]).1), ["mismatch project_Conv"]);
}

#[test]
fn a_step_after_a_bf16_layer_without_a_reference_neither_passes_nor_is_blamed() {
    const CAST: &str = "silu_Muldw_Relu_si8";
    let status = |steps: f32, without: &str| {
        let copy = Copy::of(&deploy("se.cv182x"));
        let values = read_npz(&copy.file("_tpu_outputs.npz"))[CAST].to_floats();
        let step = values.iter().filter(|&&it| it > 0.0).fold(f32::MAX, |a, &b| a.min(b));
        copy.change_values(CAST, |at, value| if at == 0 { value + steps * step } else { value });
        copy.edit_reference(|it| drop(it.remove(without)));
        let (code, report) = copy.validate(&[]);
        (code, with_status(&report, "undecided").len())
    };
    assert_eq!(status(1.0, "silu_Mul"), (2, 1));
    assert_eq!(status(20.0, "silu_Mul"), (1, 0));
    assert_eq!(status(1.0, "stem_Relu"), (1, 0));
}

#[test]
fn int8_min_and_max_must_equal_their_rescaled_inputs() {
    let (code, report) = validate(&[&deploy("min-max.cv182x"), &"--strict"]);
    assert_eq!(
        (code, with_status(&report, "excused")),
        (0, vec!["min4_Min".into(), "max3_Max".into()])
    );
    assert!(notes(&report).contains(&"excused max3_Max".into()));

    // A multiplier of 23 becomes 24, and then the minimum becomes a maximum.
    for copy in
        [patched("min-max.cv182x", 3, CONSTANT, 24), patched("min-max.cv182x", 5, OPERATION, 4)]
    {
        assert_eq!(findings(&copy.validate(&[]).1), ["mismatch min4_Min"]);
    }
}

#[test]
fn a_name_earns_no_excuse() {
    for name in ["conv1_Max", "conv1_Abs", "conv1_InstanceNormalization"] {
        let copy = Copy::of(&deploy("groups.cv183x"));
        copy.rename("conv1_Conv", name);
        assert_eq!(with_status(&copy.validate(&[]).1, "wrong"), [name]);
    }
}

#[test]
fn only_a_magnitude_of_128_is_saturated() {
    let (code, report) = validate(&[&deploy("abs.cv180x")]);
    assert_eq!((code, with_status(&report, "excused")), (0, vec!["abs1_Abs".into()]));

    let doubled = patched("abs.cv180x", 2, CONSTANT, 0xfe);
    assert_eq!(findings(&doubled.validate(&[]).1), ["mismatch abs1_Abs"]);
    let copy = Copy::of(&deploy("abs.cv180x"));
    let top = 127.5 * 0.021043;
    copy.change_values("abs1_Abs", |_, it| if it > top { it / 128.0 * 129.0 } else { it });
    assert_eq!(findings(&copy.validate(&[]).1), ["mismatch abs1_Abs"]);
}

#[test]
fn instance_norm_must_be_the_reference_plus_beta() {
    const LAYER: &str = "instance1_InstanceNormalization";
    let message = |copy: &Copy| {
        let (code, report) = copy.validate(&[]);
        assert_eq!((code, with_status(&report, "excused")), (0, vec![LAYER.into()]));
        report["notes"][0]["message"].as_str().unwrap().to_owned()
    };
    let copy = Copy::of(&deploy("instance-beta.cv180x"));
    assert!(message(&copy).contains("the float network's beta"));
    fs::remove_file(copy.file("_top_outputs.npz")).unwrap();
    assert!(message(&copy).contains("not checked"));
    copy.change_values(LAYER, |_, value| value * 1.001);
    assert_eq!(findings(&copy.validate(&[]).1)[0], format!("mismatch {LAYER}"));

    // The model's beta of channel 0 is found by its value, the mean of that channel in float.
    let copy = Copy::of(&deploy("instance-beta.cv180x"));
    let float = read_npz(&copy.file("_top_outputs.npz"))[LAYER].to_floats();
    let beta = float[..40].iter().sum::<f32>() / 40.0;
    copy.patch(|it| {
        let mut words = it.0.windows(4).map(|word| f32::from_le_bytes(word.try_into().unwrap()));
        let stored = words.find(|word| (word - beta).abs() < 1e-6).unwrap();
        it.replace(&stored.to_le_bytes(), &(stored + 0.01).to_le_bytes());
    });
    let report = copy.validate(&[]).1;
    assert_eq!(findings(&report), [format!("mismatch {LAYER}")]);
    assert_eq!(report["findings"][0]["channels"], json!([0]));
}
