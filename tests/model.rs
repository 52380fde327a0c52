//! `run`, `inspect` and the library's `Model`. Expected outputs are the vendor simulator's.

mod model_builds;
mod model_inputs;
mod model_profiles;
mod model_runs;
mod model_support;

use std::fs;

use model_support::*;
use qdmsim::{Model, ModelOptions, Tensor};
use tempfile::tempdir;

#[test]
fn run_writes_the_vendors_outputs_with_either_executor() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out.npz");
    for name in ["residual_batch4.cv181x", "add_mul.cv183x", "bf16_conv.cv180x"] {
        let [model, input, expected] = shipped(name);
        for extra in ["--repeat=2", "--plain"] {
            assert_eq!(qdmsim(&[&"run", &model, &"--input", &input, &"-o", &out, &extra]).code, 0);
            assert_eq!(read_npz(&out), read_npz(&expected));
        }
    }
}

#[test]
fn floats_are_quantized_on_the_way_in_and_dequantized_on_request() {
    let folder = tempdir().unwrap();
    let [model, input, expected] = shipped("conv3x3.cv180x");
    let summary = qdmsim(&[&"inspect", &model, &"--format=json"]).json();
    let scale = |side: &str| summary[side][0]["scale"].as_f64().unwrap() as f32;
    let real = |array: &Array, scale: f32| {
        Array::floats(&array.shape, array.bytes.iter().map(|&step| f32::from(step as i8) * scale))
    };
    let (npy, out) = (folder.path().join("x.NPY"), folder.path().join("out.npz"));
    fs::write(&npy, real(&read_npz(&input)["input"], scale("inputs")).npy()).unwrap();
    assert_eq!(qdmsim(&[&"run", &model, &"-i", &npy, &"-o", &out, &"--dequantize"]).code, 0);
    let (name, steps) = read_npz(&expected).pop_first().unwrap();
    assert_eq!(read_npz(&out)[&name], real(&steps, scale("outputs")));
}

#[test]
fn all_adds_the_inner_tensors() {
    let folder = tempdir().unwrap();
    let ([model, input, _], out) = (shipped("mixed.cv182x"), folder.path().join("out.npz"));
    assert_eq!(qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out, &"--all"]).code, 0);
    let names: Vec<_> = read_npz(&out).into_keys().collect();
    assert_eq!(names, ["conv12_Conv", "conv12_Conv_f32", "input", "inputrelu4_Relu_si8"]);
}

#[test]
fn many_inputs_get_one_file_each_and_a_bad_one_does_not_stop_the_rest() {
    let folder = tempdir().unwrap();
    let [model, input, expected] = shipped("conv3x3.cv180x");
    let (inputs, outputs) = (folder.path().join("in"), folder.path().join("out"));
    fs::create_dir(&inputs).unwrap();
    ["a.npz", "b.npz", "d.npz"].iter().for_each(|name| drop(fs::copy(&input, inputs.join(name))));
    fs::write(inputs.join("c.npz"), "not a zip").unwrap();
    qdmsim(&[&"run", &model, &"-i", &inputs, &"-o", &outputs]).assert_refused(&["c.npz"]);
    assert_eq!(entries(&outputs), ["a.npz", "b.npz", "d.npz"].map(|name| outputs.join(name)));
    entries(&outputs).iter().for_each(|file| assert_eq!(read_npz(file), read_npz(&expected)));

    qdmsim(&[&"run", &model, &"-i", &inputs, &"-o", &inputs]).assert_refused(&["an input too"]);
    qdmsim(&[&"run", &model, &"-i", &input, &input, &"-o", &outputs]).assert_refused(&["both"]);
}

#[test]
fn a_wrong_name_type_or_shape_says_what_the_model_wants() {
    let folder = tempdir().unwrap();
    let [model, input, _] = shipped("conv3x3.cv180x");
    let (bad, out) = (folder.path().join("bad.npz"), folder.path().join("out.npz"));
    let good = read_npz(&input).remove("input").unwrap();
    let [n, c, h, w] = good.shape[..] else { panic!() };
    for (name, array) in [
        ("image", good.clone()),
        ("input", Array { dtype: "|u1".into(), ..good.clone() }),
        ("input", Array { shape: vec![n, h, w, c], ..good.clone() }),
    ] {
        write_npz(&bad, &[(name.into(), array)].into());
        let wanted = format!("wants `input` i8 {:?}", good.shape);
        qdmsim(&[&"run", &model, &"-i", &bad, &"-o", &out]).assert_refused(&["bad.npz", &wanted]);
    }
    assert!(!out.exists());
}

#[test]
fn an_aligned_image_may_come_without_its_padding() {
    let [model, input, expected] = shipped("preprocess_aligned.cv181x");
    let padded = &read_npz(&input)["input_raw"].bytes;
    let dense: Vec<u8> = padded.chunks(64).flat_map(|row| row[..40].to_vec()).collect();
    let image = Tensor::new(&[1, 3, 32, 40], &dense).unwrap();
    let inference = Model::load(model).unwrap().run(&[("input_raw", &image)]).unwrap();
    assert_eq!(
        inference.get("conv7_Conv").unwrap().bytes(),
        read_npz(&expected)["conv7_Conv"].bytes
    );
}

#[test]
fn each_program_of_a_merged_file_can_be_chosen() {
    let [path, ..] = shipped("routine_two_programs");
    let mut options = ModelOptions::default();
    options.program = 1;
    // The second program doubles, where the first multiplies by one.
    let x = Tensor::new(&[2, 2, 2, 2], &[10.25f32; 16]).unwrap();
    let inference = Model::load_with(&path, options).unwrap().run(&[("x", &x)]).unwrap();
    assert_eq!(inference.get("y").unwrap().as_slice::<i8>().unwrap(), [21; 16]);
    options.program = 2;
    assert!(Model::load_with(&path, options).unwrap_err().to_string().contains("0..1"));
}

#[test]
fn a_quirk_warns_once_however_many_inferences_meet_it() {
    let (folder, deploy) = (tempdir().unwrap(), project("tests/validate_data/dilated.cv181x"));
    let (model, input) = (deploy.join("dilated.cvimodel"), deploy.join("dilated_in_f32.npz"));
    let out = folder.path().join("out.npz");
    let warnings = qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out, &"--repeat=3"]).stderr;
    assert!(warnings.lines().count() == 1 && warnings.contains("`conv1_Conv`"), "{warnings}");

    qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out, &"--quirks=instructed"]);
    let interpreter = read_npz(&deploy.join("dilated_cv181x_int8_sym_tpu_outputs.npz"));
    assert_eq!(read_npz(&out)["conv2_Conv_f32"], interpreter["conv2_Conv_f32"]);
}

#[test]
fn an_index_past_the_embedding_table_is_an_error() {
    let folder = tempdir().unwrap();
    let [model, input, _] = shipped("routine_embedding");
    let (mut arrays, bad) = (read_npz(&input), folder.path().join("bad.npz"));
    arrays.get_mut("int32").unwrap().bytes[4] = 11;
    write_npz(&bad, &arrays);
    qdmsim(&[&"run", &model, &"-i", &bad, &"-o", &folder.path().join("out.npz")])
        .assert_refused(&["`embedding`", "index 1 is 11"]);
}

#[test]
fn a_wrong_checksum_needs_the_flag() {
    let folder = tempdir().unwrap();
    let [model, input, expected] = shipped("conv3x3.cv180x");
    let (edited, out) = (folder.path().join("edited.cvimodel"), folder.path().join("out.npz"));
    let mut bytes = fs::read(model).unwrap();
    bytes[14] ^= 1;
    fs::write(&edited, bytes).unwrap();
    qdmsim(&[&"run", &edited, &"-i", &input, &"-o", &out]).assert_refused(&["--ignore-checksum"]);
    qdmsim(&[&"run", &edited, &"-i", &input, &"-o", &out, &"--ignore-checksum"]);
    assert_eq!(read_npz(&out), read_npz(&expected));
    assert!(qdmsim(&[&"inspect", &edited, &"--ignore-checksum"]).stdout.contains("WRONG"));
}

#[test]
fn a_fault_names_its_place_and_leaves_the_old_output() {
    let folder = tempdir().unwrap();
    let [model, input, _] = shipped("conv_stride_pad.cv181x");
    let mut patient = Patient::read(&model);
    let store = *patient.descriptors(TDMA).last().unwrap();
    patient.set(store, 352..384, 1);
    let (model, out) = (patient.write(&folder.path().join("m")), folder.path().join("out.npz"));
    fs::write(&out, "old").unwrap();
    qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out]).assert_refused(&[
        "section `subfunc_0`, instruction 10, layer 10 `conv9_Conv`",
        "out of bounds",
    ]);
    assert_eq!(fs::read(out).unwrap(), b"old");
}

#[test]
fn no_truncation_loads_and_no_damaged_table_panics() {
    let mut options = ModelOptions::default();
    options.ignore_checksum = true;
    for name in ["container_lz4.cv181x", "cpu_interp.cv181x"] {
        let bytes = fs::read(&shipped(name)[0]).unwrap();
        for end in (0..bytes.len()).step_by(7) {
            assert!(Model::from_bytes(bytes[..end].to_vec(), options).is_err(), "{end}");
        }
        let tables = 48 + u32::from_le_bytes(bytes[8..12].try_into().unwrap()) as usize;
        let refused = (0..tables).filter(|&at| {
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x81;
            Model::from_bytes(damaged, options).is_err()
        });
        assert!(refused.count() > tables / 4);
    }
}

#[test]
fn inspect_shows_the_model_and_its_instructions() {
    let [model, ..] = shipped("cpu_interp.cv181x");
    insta::assert_snapshot!(qdmsim(&[&"inspect", &model, &"--instructions"]).stdout);
}

#[test]
#[ignore = "needs the corpus"]
fn every_damaged_file_is_refused_or_undefined() {
    let (folder, Some(damaged)) = (tempdir().unwrap(), corpus("damaged")) else { return };
    let models: Vec<_> =
        entries(&damaged).into_iter().filter(|it| !it.ends_with("input.npz")).collect();
    assert_eq!(models.len(), 16);
    for (number, model) in models.iter().enumerate() {
        let out = folder.path().join(format!("{number}.npz"));
        let code = qdmsim(&[&"run", model, &"-i", &damaged.join("input.npz"), &"-o", &out]).code;
        let is_race = model.file_name().unwrap().to_str().unwrap().starts_with("race");
        assert_eq!((code, out.exists()), if is_race { (1, true) } else { (2, false) }, "{model:?}");
    }
}
