//! `compare`. Each build has a planted or known fault, which the READMEs of its data describe.

mod corpus;

use std::ffi::OsStr;
use std::fs;

use qdmsim::verify::{CompareOptions, compare_builds};
use qdmsim::{Model, Preprocessing, Render, Tensor, TensorInfo};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::model_support::*;

const BF16: &str = "examples/digits/bf16";
const INT8: &str = "examples/digits/int8";
const REPAIRED: &str = "examples/digits/repaired";
const CLIPPED: &str = "tests/data/compare/clipped";
const PHOTOS: &str = "--input=examples/digits/photos";

/// Tests run at the project's root.
fn compare(words: &[&str], paths: &[&dyn AsRef<OsStr>]) -> Outcome {
    let words = words.iter().map(|it| it as &dyn AsRef<OsStr>);
    qdmsim(&[&"compare" as _].into_iter().chain(words).chain(paths.to_vec()).collect::<Vec<_>>())
}

fn report(words: &[&str]) -> Value {
    compare(words, &[&"--format=json"]).json()
}

fn layer<'a>(report: &'a Value, name: &Value) -> &'a Value {
    report["layers"].as_array().unwrap().iter().find(|it| it["name"] == *name).unwrap()
}

/// The worst layer and its cause.
fn culprit(report: &Value) -> Value {
    let worst = &report["worst"];
    json!([worst, if worst.is_null() { worst } else { &layer(report, worst)["cause"] }])
}

#[test]
fn the_manuals_example_is_ranked_and_repaired() {
    let folder = tempdir().unwrap();
    let (qtable, page) = (folder.path().join("qtable"), folder.path().join("page.html"));
    let outcome = compare(&[BF16, INT8, PHOTOS], &[&"--qtable", &qtable, &"--html", &page]);
    assert_eq!(outcome.code, 1, "{}", outcome.stderr);
    assert!(fs::read_to_string(&qtable).unwrap().ends_with("\nfc1_Relu BF16\n"));
    let page = fs::read_to_string(page).unwrap();
    assert!(page.matches("<svg").count() == 3 && !page.contains("NaN"));
    let shown = compare(&[BF16, INT8, PHOTOS], &[]).stdout;
    let manual = fs::read_to_string("docs/accuracy.md").unwrap();
    let mut lines = shown.lines().filter(|line| !line.starts_with("Estimate"));
    assert!(lines.all(|line| manual.contains(line)) && shown.contains("Estimate"), "{shown}");

    assert_eq!(culprit(&report(&[BF16, INT8, PHOTOS])), json!(["fc1_Relu", "weights"]));
    let repaired = report(&[BF16, REPAIRED, PHOTOS]);
    assert_eq!((culprit(&repaired), &repaired["qtable"]), (json!([null, null]), &json!([])));
    let profiled = qdmsim(&[&"profile", &REPAIRED, &"--format=json"]).json();
    for key in ["ms", "ion_bytes"] {
        assert_eq!(repaired["candidate"]["estimate"][key], profiled[key]);
    }
    for gate in ["--min-top1=0.94", "--min-agreement=0.98"] {
        let codes = [INT8, REPAIRED].map(|it| compare(&[BF16, it, PHOTOS, gate], &[]).code);
        assert_eq!(codes, [1, 0], "{gate}");
    }
}

#[test]
fn scores_and_flips_are_those_of_run() {
    let classes = |build: &str| -> Vec<u64> {
        let (model, mud) = (format!("{build}/digits.cvimodel"), format!("{INT8}/digits.mud"));
        let outcome =
            qdmsim(&[&"run", &model, &PHOTOS, &"--preprocess", &mud, &"--top=1", &"--format=json"]);
        let best = |it: &Value| it["classes"][0]["class"].as_u64().unwrap();
        outcome.json()["top"].as_array().unwrap().iter().map(best).collect()
    };
    let both = [BF16, INT8].map(classes);
    let flipped: Vec<_> = (0..50).filter(|&at| both[0][at] != both[1][at]).collect();
    let right = both.map(|it| (0..50).filter(|&at| it[at] == at as u64 / 5).count() as f64 / 50.0);
    let all = report(&[BF16, INT8, PHOTOS, "--rank-on=3", "--threads=3"]);
    assert_eq!((&all["flipped"], &all["top1"]), (&json!(flipped), &json!(right)));
    assert!(!flipped.is_empty() && all["ranked_on"] == 3);
    assert_eq!(all, report(&[BF16, INT8, PHOTOS, "--rank-on=3", "--threads=1"]));
}

#[test]
fn a_clipped_layer_is_blamed_rather_than_its_reader_which_goes_into_the_qtable_too() {
    let found = report(&[BF16, CLIPPED, PHOTOS, "--mean=0", "--scale=0.004166667"]);
    assert_eq!(culprit(&found), json!(["conv3_Relu", "clipped"]));
    assert_eq!(layer(&found, &json!("conv4_Relu"))["inherits"], "conv3_Relu");
    let mut lines = found["qtable"].as_array().unwrap().clone();
    lines.sort_by_key(Value::to_string);
    assert_eq!(lines, ["conv3_Relu", "conv4_Relu"]);
    let more = report(&[BF16, INT8, PHOTOS, "--qtable-layers=4"]);
    assert_eq!(more["qtable"].as_array().unwrap().len(), 4);
}

#[test]
fn builds_are_identical_or_part_at_a_layer_whose_change_is_named() {
    let same = compare(&[INT8, INT8, PHOTOS], &[]);
    assert!(same.code == 0 && same.stdout.contains("Bit-identical on 50 inputs"));
    let parting = |words: &[&str]| {
        let found = report(words);
        let changes = found["parting"]["changes"].as_array().unwrap();
        json!([found["first_difference"], Vec::from_iter(changes.iter().map(|it| &it["kind"]))])
    };
    assert_eq!(parting(&[INT8, CLIPPED]), json!(["conv3_Relu", ["scale", "constants"]]));
    assert_eq!(parting(&[INT8, REPAIRED]), json!(["fc1_Relu", ["type"]]));

    // Its steps are all equal, and stand for four times as much.
    let [packed, scaled, aligned] =
        ["packed", "scaled", "aligned"].map(|it| format!("tests/data/rebuilds/{it}.cvimodel"));
    let photo = "--input=tests/data/rebuilds/photo.npy";
    let found = report(&[&packed, &scaled, photo]);
    assert!(found["verdict"] == "differs" && found["agreement"].is_null());
    assert!((found["outputs"][0]["db"].as_f64().unwrap() + 20.0 * 3f64.log10()).abs() < 0.01);
    let outcome = compare(&[&packed, &aligned, photo], &[]);
    assert!(outcome.code == 0 && outcome.stderr.contains("not every layer"), "{}", outcome.stderr);
}

#[test]
fn one_folder_is_held_against_its_float_tensors() {
    assert_eq!(culprit(&report(&[INT8])), json!(["fc1_Relu", "weights"]));
    assert_eq!(report(&["tests/data/compare/resize"])["worst"], "resize1_Resize");
    let lost = "tests/data/compare/scores-lost";
    let found = report(&[lost]);
    assert_eq!(culprit(&found), json!(["score_Sigmoid", "coarse"]));
    assert_eq!(found["outputs"][0]["wiped"]["channels"], json!([4, 5, 6]));
    let text = compare(&[lost], &[]).stdout;
    assert!(text.contains("reach 0.69") && text.contains("--quantize BF16"), "{text}");
    compare(&[INT8, PHOTOS], &[]).assert_refused(&["for one input", "--quantize BF16"]);
    compare(&[BF16], &[]).assert_refused(&["_top_outputs.npz"]);
}

#[test]
fn labels_are_read_as_people_save_them() {
    let folder = tempdir().unwrap();
    let with = |name: &str, bytes: &[u8]| {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        let sevens = "--input=examples/digits/photos/7";
        compare(&[BF16, REPAIRED, sevens, "--format=json", "--labels"], &[&path])
    };
    let array = Array::floats(&[5, 1], [7.0, 7.0, 7.0, 1.0, 1.0].into_iter()).npy();
    let named = "4.png 1\n3.png,one\n7/2.png\t7\nother.png 3\n1.png 7\n0.png 7\n";
    let plain = "\u{feff}# classes\r\n7\r\nseven\r\n7.0e+00\r\n1\r\n1\r\n\r\n";
    for (name, bytes) in
        [("a.npy", &array[..]), ("b.csv", named.as_bytes()), ("c", plain.as_bytes())]
    {
        assert_eq!(with(name, bytes).json()["top1"], json!([0.6, 0.6]), "{name}");
    }
    with("short", b"7\n7\n").assert_refused(&["short", "2 labels, for 5 inputs"]);
    with("high", b"7\n7\n7\n7\n10\n").assert_refused(&["the class 10"]);
    with("word", b"7\ncat\n").assert_refused(&["word:2"]);
    with("gap", b"0.png 7\n").assert_refused(&["no line names", "1.png"]);
}

#[test]
fn what_does_not_correspond_is_refused_or_listed() {
    let folder = tempdir().unwrap();
    compare(&[BF16, "tests/data/compare/resize"], &[])
        .assert_refused(&["inputs do not correspond"]);
    compare(&[BF16, INT8, "--min-top1=0.9"], &[]).assert_refused(&["--min-top1 needs --labels"]);
    compare(&[BF16, INT8, "--min-agreement=95"], &[]).assert_refused(&["from 0 to 1"]);
    let lost = "tests/data/compare/scores-lost";
    compare(&[lost, lost, "--min-agreement=0.5"], &[]).assert_refused(&["needs class scores"]);

    let table = folder.path().join("cali_table");
    compare(&[INT8, REPAIRED, "--qtable"], &[&table]).assert_refused(&["bf16 build"]);
    fs::write(&table, "conv1_Relu 3.1 0 3.2\n").unwrap();
    compare(&[BF16, INT8, "--qtable"], &[&table]).assert_refused(&["--force"]);

    let renamed = |from: &[&str]| {
        let mut model = Patient::read(&project(INT8).join("digits.cvimodel"));
        let mut info = fs::read_to_string(format!("{INT8}/digits_tensor_info.txt")).unwrap();
        for name in from {
            let other = format!("<b>{}", &name[3..]);
            model.replace(name.as_bytes(), other.as_bytes());
            info = info.replace(name, &other);
        }
        model.write(&folder.path().join("digits.cvimodel"));
        fs::write(folder.path().join("digits_tensor_info.txt"), info).unwrap();
        compare(&[INT8], &[&folder.path(), &"--html", &folder.path().join("page.html")])
    };
    let one = renamed(&["conv2"]).stdout;
    assert!(
        one.contains("2 layers could not be paired") && !one.contains("Bit-identical"),
        "{one}"
    );
    assert!(!fs::read_to_string(folder.path().join("page.html")).unwrap().contains("<b>"));
    renamed(&["conv", "flat_"]).assert_refused(&["layers do not correspond"]);
}

#[test]
fn the_tensor_info_of_another_calibration_is_refused() {
    let folder = tempdir().unwrap();
    fs::copy(format!("{INT8}/digits.cvimodel"), folder.path().join("digits.cvimodel")).unwrap();
    let info = fs::read_to_string(format!("{INT8}/digits_tensor_info.txt")).unwrap();
    let stale = info.replace("int8 0.2", "int8 0.3").replace("int8 0.04", "int8 0.09");
    fs::write(folder.path().join("digits_tensor_info.txt"), stale).unwrap();
    compare(&[INT8], &[&folder.path()]).assert_refused(&["_tensor_info.txt", "another build"]);
}

#[test]
fn a_deploy_with_no_input_file_takes_the_input_in_its_reference() {
    let deploy = "tests/validate_data/se.cv182x";
    assert!(compare(&[deploy, deploy], &[]).stdout.contains("Bit-identical"));
}

#[test]
fn a_deploy_folder_stands_for_its_model() {
    let top = |model: &str| {
        qdmsim(&[&"run", &model, &"--input=examples/digits/photos/7/0.png", &"--top=1"]).stdout
    };
    assert_eq!(top(INT8), top(&format!("{INT8}/digits.cvimodel")));
    assert_eq!(qdmsim(&[&"inspect", &INT8]).code, 0);
    qdmsim(&[&"inspect", &"examples/digits"]).assert_refused(&["name the model itself"]);
    let buffer = "tests/validate_data/kernel/good.bin";
    qdmsim(&[&"profile", &buffer]).assert_refused(&["raw command buffer"]);
}

#[test]
fn a_repaired_build_keeps_the_table_that_repaired_it() {
    let folder = tempdir().unwrap();
    let table = folder.path().join("qtable");
    for candidate in [INT8, REPAIRED] {
        compare(&[BF16, candidate, PHOTOS, "--qtable"], &[&table]);
        assert!(fs::read_to_string(&table).unwrap().ends_with("compare\nfc1_Relu BF16\n"));
    }
}

#[test]
fn a_wrong_mud_file_fails_the_gate_and_no_trace_replaces_it() {
    let folder = tempdir().unwrap();
    let [model, mud] = ["digits.cvimodel", "digits.mud"].map(|name| folder.path().join(name));
    fs::copy(format!("{INT8}/digits.cvimodel"), &model).unwrap();
    let text = fs::read_to_string(format!("{INT8}/digits.mud")).unwrap();
    for (mean, code) in [("mean = 0", 0), ("mean = 100", 1)] {
        fs::write(&mud, text.replace("mean = 0", mean)).unwrap();
        assert_eq!(compare(&[INT8, PHOTOS, "--min-agreement=1"], &[&mud]).code, code);
    }

    let photo = "--input=examples/digits/photos/7/0.png";
    qdmsim(&[&"run", &model, &photo, &"--trace", &mud]).assert_refused(&["input"]);
    let traced = qdmsim(&[&"run", &model, &photo, &"--trace", &folder.path().join("trace.txt")]);
    assert!(traced.stdout.contains("(x - 100)"), "{}", traced.stdout);
}

#[test]
fn labelled_files_that_are_no_inputs_get_a_warning() {
    let folder = tempdir().unwrap();
    let labels = folder.path().join("labels.txt");
    fs::write(&labels, "7/0.png 7\n2/0.png 2\n").unwrap();
    let outcome =
        compare(&[BF16, INT8, "--input=examples/digits/photos/7/0.png", "--labels"], &[&labels]);
    assert!((outcome.stdout + &outcome.stderr).contains("only 1 of the 2 files"));
}

#[test]
fn a_stack_in_memory_is_compared_as_its_files_are() {
    let [bf16, int8] = [BF16, INT8].map(|build| {
        let info = TensorInfo::load(format!("{build}/digits_tensor_info.txt")).unwrap();
        (Model::load(format!("{build}/digits.cvimodel")).unwrap(), info)
    });
    let steps = Preprocessing::new(&int8.0, &Default::default()).unwrap();
    let photos = entries("examples/digits/photos".as_ref()).into_iter().flat_map(|it| entries(&it));
    let bytes: Vec<_> =
        photos.flat_map(|it| steps.read(it).unwrap().tensor.bytes().to_vec()).collect();
    let stack = Tensor::from_bytes(qdmsim::DType::F32, &[50, 1, 8, 8], &bytes).unwrap();
    let mut options = CompareOptions::default();
    options.labels = Some((0..50).map(|at| at / 5).collect());
    let [baseline, candidate] = [&bf16, &int8].map(|it| (&it.0, Some(&it.1)));
    let found =
        compare_builds(baseline, candidate, &[("input", &stack)], &options, Default::default());
    let (found, of_files) = (found.unwrap().json(), report(&[BF16, INT8, PHOTOS]));
    for key in ["top1", "flipped", "layers", "qtable"] {
        assert_eq!(found[key], of_files[key], "{key}");
    }
}
