//! `profile`, and the models that a board's owner runs.

mod quirks;

use std::fs;

use qdmsim::verify::{ProfileOptions, ProfileReport, profile};
use qdmsim::{Board, Model, Render};
use serde_json::Value;
use tempfile::tempdir;

use crate::model_support::*;

fn load(name: &str) -> Model {
    Model::load(&shipped(name)[0]).unwrap()
}

fn estimate(models: &[&Model], set: impl FnOnce(&mut ProfileOptions)) -> ProfileReport {
    let mut options = ProfileOptions::default();
    set(&mut options);
    profile(models, &options, Default::default()).unwrap()
}

/// The cycles came from a separate prototype of the formulas, not from a chip.
#[test]
fn cycles_and_bytes_are_those_of_the_formulas() {
    // The prototype does not charge a compressed load for its header.
    const HEADER: u32 = 110;
    for (name, expected) in [
        ("conv3x3.cv180x", [5328, 1426, 6754, 5160]),
        ("conv_stride_pad.cv181x", [6248, 2104, 7641, 9101]),
        ("pool_avg.cv181x", [1635, 1681, 3039, 9488]),
        ("leaky_prelu.cv182x", [1825, 1924, 3122, 6568]),
        ("matmul.cv183x", [1926, 2989, 3682, 12840]),
        ("bf16_conv.cv180x", [18845, 5460, 23744, 17984]),
        ("softmax.cv181x", [1364, 4942 + HEADER, 6139 + HEADER, 8592]),
        ("preprocess_aligned.cv181x", [1687, 4769, 6130, 17336]),
        ("preprocess_nv21.cv183x", [2508, 4305, 6524, 21904]),
    ] {
        let report = estimate(&[&load(name)], |_| ());
        let model = &report.models[0];
        let [tiu, tdma, all] = [model.compute_ms, model.transfer_ms, report.ms - 0.24]
            .map(|ms| (ms * model.mhz * 1e3).round() as u32);
        assert_eq!([tiu, tdma, all, report.ion_bytes as u32], expected, "{name}");
    }
}

#[test]
fn the_layers_add_up_to_the_whole() {
    for folder in entries(&project("testvectors/models")).into_iter().filter(|it| it.is_dir()) {
        let report = estimate(&[&Model::load(folder.join("model.cvimodel")).unwrap()], |_| ());
        let sum: f64 = report.layers.iter().map(|layer| layer.ms).sum();
        assert!((sum - report.models[0].tpu_ms).abs() < 1e-9, "{folder:?}");
        assert!(report.layers.iter().all(|layer| layer.multiplier_use <= 1.0), "{folder:?}");
        assert!(!(report.text(true) + &report.html().unwrap()).contains("NaN"), "{folder:?}");
    }
}

#[test]
fn tiles_loads_and_stores_join_their_layer_with_or_without_names() {
    for name in ["se.cv182x/se.cvimodel", "tiled.cv180x/net.cvimodel"] {
        let path = project("tests/validate_data").join(name);
        let listed = qdmsim(&[&"profile", &path, &"--format=json"]).json();
        let listed = listed["layers"].as_array().unwrap();
        let bare = estimate(&[&Model::load(&path).unwrap()], |_| ()).layers;
        assert_eq!(listed.len(), bare.len(), "{name}");
        for (listed, bare) in listed.iter().zip(&bare) {
            assert!(!listed["name"].as_str().unwrap().starts_with("layer "));
            assert!(bare.name.starts_with("layer ") || listed["name"] == bare.name);
            assert!(listed["macs"] == bare.macs && listed["ddr_bytes"] == bare.ddr_bytes);
        }
    }
}

#[test]
fn the_report_names_its_clock_its_reasons_and_what_it_left_out() {
    let text = estimate(&[&load("residual_batch4.cv181x")], |_| ()).text(false);
    insta::assert_snapshot!(text.replace(env!("CARGO_MANIFEST_DIR"), ""));
    let text = estimate(&[&load("cpu_interp.cv181x")], |_| ()).text(false);
    assert!(text.contains("without its CPU routines") && text.contains("`interp`"), "{text}");
    assert!(estimate(&[&load("bf16_conv.cv180x")], |_| ()).text(false).contains("a bf16 layer"));
}

#[test]
fn a_small_plane_and_weights_that_are_loaded_again_are_named() {
    let model = Model::load(project("tests/data/reloaded.cvimodel")).unwrap();
    let layer = &estimate(&[&model], |_| ()).layers[0];
    assert_eq!(layer.macs, 8 * 4 * 512 * 256);
    assert!(layer.reason.starts_with("4 positions leave most multipliers idle"), "{layer:?}");
    assert!(layer.reason.ends_with("of weights are loaded 3 times over"), "{layer:?}");
}

#[test]
fn a_faster_clock_speeds_up_computing_more_than_transfers() {
    let model = &load("conv_stride_pad.cv181x");
    let board = "Milk-V Duo S".parse::<Board>().ok();
    let [slow, fast] = [None, board].map(|it| estimate(&[model], |options| options.board = it));
    let (slow, fast) = (&slow.models[0], &fast.models[0]);
    assert!((slow.compute_ms / fast.compute_ms - 1.4).abs() < 1e-9);
    assert!((1.0..1.35).contains(&(slow.transfer_ms / fast.transfer_ms)));
    assert!(fast.assumed.contains("700 MHz"));
}

#[test]
fn a_scratch_buffer_is_shared_only_with_models_that_load_later_and_need_less() {
    let models = ["softmax.cv181x", "preprocess_aligned.cv181x"].map(load);
    let mut sizes = models.each_ref().map(|it| (estimate(&[it], |_| ()).models[0].memory, it));
    sizes.sort_by_key(|(memory, _)| memory.shared);
    let [(less, small), (more, large)] = sizes;
    assert!(0 < less.shared && less.shared < more.shared);
    let least = less.total + more.total - less.shared;
    let fit = |models: &[&Model]| {
        let report = estimate(models, |it| it.memory = Some(least as f64 / 1048576.0));
        (report.ion_bytes, report.fit.fits, report.fit.load_first, report.fit.least_bytes)
    };
    assert_eq!(fit(&[large, small]), (least, Some(true), 0, least));
    assert_eq!(fit(&[small, large]), (least + less.shared, Some(false), 1, least));

    let path = &shipped("softmax.cv181x")[0];
    assert_eq!(qdmsim(&[&"profile", path, &"--memory=0.001"]).code, 1);
}

#[test]
fn the_trace_has_every_instruction_and_no_engine_does_two_at_once() {
    let (folder, [model, ..]) = (tempdir().unwrap(), shipped("cpu_interp.cv181x"));
    let [trace, page] = ["t.json", "t.html"].map(|name| folder.path().join(name));
    let report =
        qdmsim(&[&"profile", &model, &"--trace", &trace, &"--html", &page, &"--format=json"]);
    let trace: Value = serde_json::from_slice(&fs::read(trace).unwrap()).unwrap();
    let slices = trace["traceEvents"].as_array().unwrap().iter().filter(|it| it["ph"] == "X");
    let (mut ends, mut count) = ([0.0; 3], 0);
    for slice in slices {
        let [start, length] = ["ts", "dur"].map(|key| (slice[key].as_f64().unwrap() * 1e3).round());
        let end = &mut ends[slice["tid"].as_u64().unwrap() as usize];
        assert!(start >= *end && length > 0.0);
        (*end, count) = (start + length, count + 1);
    }
    let counts = &qdmsim(&[&"inspect", &model, &"--format=json"]).json()["counts"];
    assert_eq!(count, counts.as_object().unwrap().values().filter_map(Value::as_u64).sum::<u64>());
    let ns = report.json()["models"][0]["tpu_ms"].as_f64().unwrap() * 1e6;
    assert_eq!(ends[1].max(ends[2]), ns.round());
    assert_eq!(fs::read_to_string(page).unwrap().matches("<svg").count(), 2);
}

#[test]
fn what_cannot_be_meant_is_refused() {
    let [[model, ..], [other, ..]] = ["softmax.cv181x", "conv3x3.cv180x"].map(shipped);
    let info = project("tests/validate_data/se.cv182x/se_tensor_info.txt");
    let refused = |extra: [&dyn AsRef<std::ffi::OsStr>; 2], words: &[&str]| {
        qdmsim(&[&"profile", &model, extra[0], extra[1]]).assert_refused(words);
    };
    refused([&"--mhz", &"7e8"], &["--mhz", "in MHz"]);
    refused([&"--mhz", &"nan"], &["--mhz"]);
    refused([&"--memory", &"-1"], &["--memory"]);
    refused([&"--board", &"duo"], &["cv181x", "cv180x"]);
    refused([&"--board", &"duo256"], &["did you mean `duo-256m`"]);
    refused([&other, &"--memory=9"], &["cannot share"]);
    refused([&"--tensor-info", &info], &["se_tensor_info.txt"]);
    refused([&"--trace", &model], &["input too"]);
}
