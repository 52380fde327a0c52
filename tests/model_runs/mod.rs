//! The runner, its observers, and results that a chip does not define.

use std::fs;

use qdmsim::{
    Channel, Executor, LayerCapture, Model, Moment, Needs, Observer, Runner, Tensor, TensorInfo,
    Verdict,
};
use tempfile::tempdir;

use crate::model_support::*;

#[test]
fn a_runner_outlives_its_model_and_keeps_its_buffers_on_another_thread() {
    let [model, input, expected] = shipped("conv3x3.cv180x");
    let (x, (_, y)) =
        (read_npz(&input).remove("input").unwrap(), read_npz(&expected).pop_first().unwrap());
    let mut runner = Model::load(model).unwrap().runner().unwrap();
    let addresses = |it: &Runner| [it.input(0), it.output(0)].map(|bytes| bytes.as_ptr().addr());
    let before = addresses(&runner);
    assert_eq!(before.map(|address| address % 64), [0, 0]);
    runner.input_mut(0).copy_from_slice(&x.bytes);
    let twice = move || (0..2).try_for_each(|_| runner.forward().map(drop)).map(|()| runner);
    let runner = std::thread::spawn(twice).join().unwrap().unwrap();
    assert_eq!((runner.input(0), runner.output(0)), (&x.bytes[..], &y.bytes[..]));
    assert_eq!(addresses(&runner), before);
}

/// The values are those that the vendor's runtime reports for this model.
#[test]
fn an_application_sees_what_the_vendor_runtime_shows() {
    let [model, input, expected] = shipped("preprocess_aligned.cv181x");
    // As in a partition, other bytes follow the model.
    let bytes = [fs::read(model).unwrap(), vec![0xFF; 99]].concat();
    let model = Model::from_bytes(bytes, Default::default()).unwrap();
    assert_eq!(model.format_version(), [1, 4]);
    assert_eq!(model.inputs()[0].aligned_shape(), Some([1, 3, 32, 40]));
    assert_eq!(model.outputs()[0].advice().qscale.to_bits(), 0x3d2e9141);
    let names: Vec<_> = model.all_tensors().iter().map(|spec| spec.name()).collect();
    let inner = ["input_preprocess_scale_lut", "input_raw", "input_raw_preprocess_csc"];
    assert_eq!(names, [&["conv7_Conv"], &inner[..]].concat());

    let [x, y] = [input, expected].map(|file| read_npz(&file).pop_first().unwrap().1.bytes);
    let mut runner = model.runner().unwrap();
    runner.input_mut(0).copy_from_slice(&x);
    runner.forward().unwrap();
    let all = runner.all_tensors().unwrap();
    assert_eq!((all[0].bytes(), all[2].bytes()), (&y[..], &x[..]));
}

#[test]
fn a_runner_picks_its_program_after_loading() {
    let mut runner = Model::load(&shipped("routine_two_programs")[0]).unwrap().runner().unwrap();
    // The second program doubles, where the first multiplies by one.
    runner.select_program(1).unwrap();
    let x = Tensor::new(&[2, 2, 2, 2], &[10.25f32; 16]).unwrap();
    assert_eq!(runner.run(&[("x", &x)]).unwrap().outputs[0].1.bytes(), [21; 16]);
    assert!(runner.select_program(2).unwrap_err().to_string().contains("0..1"));
    assert_eq!(runner.model().options().program, 1);
}

#[test]
fn an_observer_sees_the_same_with_either_executor_and_changes_nothing() {
    #[derive(Default, PartialEq)]
    struct Diary(Vec<(usize, Vec<u8>, Option<Vec<i32>>)>);
    impl Observer for Diary {
        fn needs(&self, _: usize) -> Needs {
            Needs::ACCUMULATORS
        }
        fn stepped(&mut self, now: &Moment) {
            let sums = now.accumulators().map(<[_]>::to_vec);
            self.0.push((now.position(), now.local_memory().to_vec(), sums));
        }
    }
    let [model, input, expected] = shipped("conv_stride_pad.cv181x");
    let (model, x) = (Model::load(model).unwrap(), read_npz(&input).remove("input").unwrap());
    let spec = &model.inputs()[0];
    let x = Tensor::from_bytes(spec.dtype(), spec.shape(), &x.bytes).unwrap();
    let [plain, fast] = [Executor::Plain, Executor::default()].map(|executor| {
        let (mut options, mut diary) = (model.options(), Diary::default());
        options.executor = executor;
        let mut runner = model.with_options(options).unwrap().runner().unwrap();
        runner.run(&[("input", &x)]).unwrap();
        let (name, y) = &runner.observe(&[("input", &x)], &mut diary).unwrap().outputs[0];
        assert_eq!(y.bytes(), read_npz(&expected)[name].bytes);
        diary
    });
    assert!(plain == fast && plain.0.len() == 11);
    assert_eq!(plain.0.iter().filter(|step| step.2.is_some()).count(), 3);
}

#[test]
fn layers_are_the_interpreters_and_without_the_tensor_info_fewer() {
    let (folder, deploy) = (tempdir().unwrap(), project("tests/validate_data/tiled.cv180x"));
    let (model, out) = (deploy.join("net.cvimodel"), folder.path().join("out.npz"));
    let reference = deploy.join("tile_cv180x_int8_sym_tpu_outputs.npz");
    let run = |model: &_| qdmsim(&[&"run", model, &"-i", &reference, &"-o", &out, &"--layers"]);
    qdmsim(&[&"run", &model, &"-i", &reference, &"-o", &out, &"--layers", &"--dequantize"]);
    // The tensor info gives this layer, which stays in local memory, the scale 0.032100.
    let steps = read_npz(&reference).remove("relu4_Relu").unwrap();
    let real = steps.bytes.iter().map(|&step| f32::from(step as i8) * 0.0321);
    assert_eq!(read_npz(&out)["relu4_Relu"], Array::floats(&steps.shape, real));

    let said = run(&model);
    assert!(said.code == 0 && !said.stderr.contains("not every"), "{}", said.stderr);
    let layers = read_npz(&out);
    assert_eq!(layers, read_npz(&reference));

    let alone = folder.path().join("alone.cvimodel");
    fs::copy(&model, &alone).unwrap();
    assert!(run(&alone).stderr.contains("not every layer is captured"));
    let fewer = read_npz(&out);
    assert!(fewer.len() < layers.len() && fewer.iter().all(|(name, it)| *it == layers[name]));
}

#[test]
fn a_capture_refuses_another_build() {
    let load = |name| Model::load(&shipped(name)[0]).unwrap();
    let info = project("tests/validate_data/groups.cv183x/groups_tensor_info.txt");
    let foreign =
        LayerCapture::new(&load("conv3x3.cv180x"), Some(&TensorInfo::load(info).unwrap()));
    assert!(foreign.err().unwrap().to_string().contains("another build"));
    let capture = LayerCapture::new(&load("conv3x3.cv180x"), None).unwrap();
    let error = capture.run(&mut load("matmul.cv183x").runner().unwrap(), &[]).unwrap_err();
    assert!(error.to_string().contains("another model"));
}

#[test]
fn run_fails_on_just_those_missing_waits_that_validate_calls_a_race() {
    let folder = tempdir().unwrap();
    let ([model, input, _], out) = (shipped("conv_stride_pad.cv181x"), folder.path().join("o.npz"));
    let mut races = 0;
    for descriptor in [TIU, TDMA].map(|it| Patient::read(&model).descriptors(it)).concat() {
        let mut patient = Patient::read(&model);
        patient.set(descriptor, 48..64, 0);
        let model = patient.write(&folder.path().join("m"));
        let report = qdmsim(&[&"validate", &model, &"-i", &input, &"--format=json"]).json();
        let race = report["findings"].as_array().unwrap().iter().find(|it| it["kind"] == "race");
        fs::remove_file(&out).ok();
        let run = qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out]);
        assert_eq!((run.code, out.exists()), (race.is_some().into(), true), "{}", run.stderr);
        for site in race.iter().flat_map(|&race| [race, &race["other"]]) {
            assert!(run.stderr.contains(&format!("instruction {},", site["instruction"])));
        }
        races += run.code;
    }
    assert!((4..11).contains(&races), "{races}");
}

#[test]
fn run_and_validate_agree_on_which_shifts_are_undefined() {
    let folder = tempdir().unwrap();
    let [model, ..] = shipped("conv_groups.cv183x");
    let report = qdmsim(&[&"validate", &model, &"--format=json"]).json();
    let number = |key: &str| report["audit"][0]["channels"][0][key].as_i64().unwrap();
    let (bias, multiplier) = (number("bias") as i32, number("multiplier") as u32);
    let record = Channel { bias, multiplier, rshift: number("rshift") as i8 };
    for (rshift, verdict) in [(40, Verdict::Differs), (-1, Verdict::Agreed)] {
        let mut patient = Patient::read(&model);
        patient.replace(&record.pack(), &Channel { rshift, ..record }.pack());
        let path = patient.write(&folder.path().join("m"));
        let report = qdmsim(&[&"validate", &path, &"--format=json"]).json();
        // This layer also reads unwritten records, which turns the finding into a note.
        let mut notes = report["notes"].as_array().unwrap().iter();
        let is_found = notes.any(|note| note["kind"] == "out-of-range");
        let model = Model::load(path).unwrap();
        let spec = &model.inputs()[0];
        let x = Tensor::from_bytes(spec.dtype(), spec.shape(), model.runner().unwrap().input(0));
        let inference = model.run(&[(spec.name(), &x.unwrap())]).unwrap();
        assert_eq!((inference.verdict(), is_found), (verdict, verdict == Verdict::Differs));
    }
}

#[test]
fn a_load_past_its_region_runs_unless_an_output_depends_on_it() {
    let (folder, data) = (tempdir().unwrap(), project("tests/data/overread"));
    let (model, input) = (data.join("net.cvimodel"), data.join("net_in_f32.npz"));
    let out = folder.path().join("out.npz");
    let run = qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out]);
    assert!(run.code == 0 && run.stderr.contains("do not depend"), "{}", run.stderr);
    assert_eq!(read_npz(&out), read_npz(&data.join("expected.npz")));
    let report = qdmsim(&[&"validate", &model, &"--format=json"]);
    assert!(report.code == 0 && report.stdout.contains("harmless-overread"), "{}", report.stdout);

    // The load of the input starts 16 bytes late.
    let [model, input, _] = shipped("conv_stride_pad.cv181x");
    let mut patient = Patient::read(&model);
    patient.set(patient.descriptors(TDMA)[0], 384..416, 16);
    let model = patient.write(&folder.path().join("m"));
    qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out]).assert_refused(&["an output depends"]);
    let report = qdmsim(&[&"validate", &model, &"--format=json"]).json();
    assert_eq!(report["findings"][0]["kind"], "out-of-bounds");
}

#[test]
fn results_do_not_replace_unrelated_files_beside_the_inputs() {
    let folder = tempdir().unwrap();
    let [model, input, _] = shipped("conv3x3.cv180x");
    let [a, b, other] = ["a.npy", "b.npy", "a.npz"].map(|name| folder.path().join(name));
    [&a, &b].iter().for_each(|it| fs::write(it, read_npz(&input)["input"].npy()).unwrap());
    fs::copy(&input, &other).unwrap();
    qdmsim(&[&"run", &model, &"-i", &a, &b, &"-o", &folder.path()]).assert_refused(&["a.npz"]);
    assert_eq!((read_npz(&other), entries(folder.path()).len()), (read_npz(&input), 3));
}
