//! `validate`, on deploy folders from the vendor's compiler and on damaged copies of them.

mod model_support;
mod validate_cases;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use model_support::*;
use qdmsim::Channel;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

fn deploy(name: &str) -> PathBuf {
    project("tests/validate_data").join(name)
}

/// The exit code and the JSON report.
fn validate(arguments: &[&dyn AsRef<OsStr>]) -> (i32, Value) {
    let outcome = qdmsim(&[&[&"validate" as _, &"--format=json" as _], arguments].concat());
    (outcome.code, outcome.json())
}

/// For each entry of a list, two of its fields as `a b`.
fn pairs(list: &Value, a: &str, b: &str) -> Vec<String> {
    let text = |it: &Value| it.as_str().unwrap_or("?").to_owned();
    list.as_array().unwrap().iter().map(|it| format!("{} {}", text(&it[a]), text(&it[b]))).collect()
}

fn findings(report: &Value) -> Vec<String> {
    pairs(&report["findings"], "kind", "layer")
}

fn notes(report: &Value) -> Vec<String> {
    pairs(&report["notes"], "kind", "layer")
}

/// A copy of a deploy folder that may be damaged.
struct Copy(TempDir);

impl Copy {
    fn of(folder: &Path) -> Self {
        let copy = tempdir().unwrap();
        for file in entries(folder) {
            fs::write(copy.path().join(file.file_name().unwrap()), fs::read(&file).unwrap())
                .unwrap();
        }
        Self(copy)
    }

    fn file(&self, suffix: &str) -> PathBuf {
        entries(self.0.path())
            .into_iter()
            .find(|it| it.to_str().unwrap().ends_with(suffix))
            .unwrap()
    }

    fn validate(&self, arguments: &[&dyn AsRef<OsStr>]) -> (i32, Value) {
        validate(&[&[&self.0.path() as _], arguments].concat())
    }

    fn patch(&self, damage: impl FnOnce(&mut Patient)) {
        let mut patient = Patient::read(&self.file(".cvimodel"));
        damage(&mut patient);
        patient.write(&self.file(".cvimodel"));
    }

    fn edit_reference(&self, edit: impl FnOnce(&mut Arrays)) {
        let mut arrays = read_npz(&self.file("_tpu_outputs.npz"));
        edit(&mut arrays);
        write_npz(&self.file("_tpu_outputs.npz"), &arrays);
    }

    fn edit_tensor_info(&self, edit: impl FnOnce(String) -> String) {
        let path = self.file("_tensor_info.txt");
        fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    }

    /// Renames a layer that never leaves local memory, which the model itself does not name.
    fn rename(&self, old: &str, new: &str) {
        self.edit_tensor_info(|text| text.replace(&format!(" {old}"), &format!(" {new}")));
        self.edit_reference(|arrays| {
            let renamed = arrays.remove(old).unwrap();
            arrays.insert(new.into(), renamed);
        });
    }

    /// Changes one channel's record, which is found by the values that the audit shows.
    fn change_record(&self, layer: &str, channel: usize, change: impl FnOnce(&mut Channel)) {
        let report = self.validate(&[]).1;
        let stage =
            report["audit"].as_array().unwrap().iter().find(|it| it["layer"] == layer).unwrap();
        let number = |key: &str| stage["channels"][channel][key].as_i64().unwrap();
        let (bias, multiplier) = (number("bias") as i32, number("multiplier") as u32);
        let old = Channel { bias, multiplier, rshift: number("rshift") as i8 };
        let mut new = old;
        change(&mut new);
        self.patch(|patient| patient.replace(&old.pack(), &new.pack()));
    }
}

#[test]
fn the_grouped_convolution_bug_is_an_unwritten_read() {
    let (code, report) = validate(&[&deploy("groups.cv183x")]);
    assert_eq!(
        (code, findings(&report)),
        (1, vec!["unwritten-read conv1_Conv".into(), "mismatch conv1_Conv".into()])
    );
    assert_eq!(report["findings"][1]["channels"], json!([32, 33, 34, 35]));
    let text = qdmsim(&[&"validate", &deploy("groups.cv183x")]).stdout;
    insta::assert_snapshot!(text.split_once("\n\n").unwrap().1);
}

#[test]
fn mending_the_load_of_the_records_mends_the_grouped_convolution() {
    let copy = Copy::of(&deploy("groups.cv183x"));
    copy.patch(|it| it.set(it.descriptors(TDMA)[4], 144..160, 9));
    let (code, report) = copy.validate(&[]);
    assert_eq!((code, report["compared"].as_array().unwrap().len()), (0, 6));
}

#[test]
fn the_dilated_depthwise_is_a_quirk_and_right_as_instructed() {
    let (_, report) = validate(&[&deploy("dilated.cv181x")]);
    assert_eq!(findings(&report), ["quirk conv1_Conv", "mismatch conv1_Conv"]);
    let (code, report) = validate(&[&deploy("dilated.cv181x"), &"--quirks=instructed"]);
    assert_eq!((code, notes(&report)), (0, vec!["quirk conv1_Conv".into()]));
    // With nothing to agree with, the choice settles nothing.
    let bare = deploy("dilated.cv181x/dilated.cvimodel");
    assert_eq!(findings(&validate(&[&bare, &"--quirks=instructed"]).1), ["quirk conv1_Conv"]);
}

#[test]
fn a_tiled_and_batched_model_is_captured_whole() {
    let (code, report) = validate(&[&deploy("tiled.cv180x")]);
    assert_eq!(code, 0);
    assert_eq!(
        report["compared"],
        json!(["input", "relu4_Relu", "conv7_Conv", "conv10_Conv", "maxpoo11_MaxPool"])
    );
    assert!(report["checks"].as_array().unwrap().iter().all(|check| check["done"] == true));
}

#[test]
fn a_corrupt_multiplier_gives_its_layer_and_channel() {
    for (layer, channel) in [("relu4_Relu", 5), ("conv7_Conv", 9), ("conv10_Conv", 1)] {
        let copy = Copy::of(&deploy("tiled.cv180x"));
        copy.change_record(layer, channel, |it| it.multiplier ^= 1 << 26);
        let (code, report) = copy.validate(&[]);
        assert_eq!((code, findings(&report)), (1, vec![format!("mismatch {layer}")]));
        let finding = &report["findings"][0];
        assert_eq!(finding["channels"], json!([channel]));
        let last_step = finding["requantization"]["steps"].as_array().unwrap().last().unwrap();
        assert_eq!(last_step["result"], finding["first"]["actual"]);
    }
}

#[test]
fn two_faults_are_both_found_and_what_follows_is_inherited() {
    let copy = Copy::of(&deploy("tiled.cv180x"));
    copy.change_record("relu4_Relu", 0, |it| it.rshift += 1);
    copy.change_record("conv10_Conv", 2, |it| it.bias += 5000);
    let (_, report) = copy.validate(&[]);
    let statuses = [
        "equal input",
        "wrong relu4_Relu",
        "inherited conv7_Conv",
        "wrong conv10_Conv",
        "inherited maxpoo11_MaxPool",
    ];
    assert_eq!(pairs(&report["layers"], "status", "name"), statuses);
    assert_eq!(report["findings"][1]["channels"], json!([2]));
}

#[test]
fn one_step_fails_unless_a_tolerance_lets_it_through_and_says_so() {
    let copy = Copy::of(&deploy("tiled.cv180x"));
    copy.edit_reference(|it| *it.get_mut("conv7_Conv").unwrap().bytes.last_mut().unwrap() ^= 1);
    let (code, report) = copy.validate(&[]);
    assert_eq!((code, &report["findings"][0]["first"]["position"]), (1, &json!([1, 11, 23, 199])));
    let (code, report) = copy.validate(&[&"--tolerance=1"]);
    assert_eq!(
        (code, &pairs(&report["notes"], "kind", "layer")[0][..]),
        (0, "tolerated conv7_Conv")
    );
}

#[test]
fn a_tolerance_holds_for_each_layers_own_error() {
    let copy = Copy::of(&deploy("groups.cv183x"));
    copy.patch(|it| it.set(it.descriptors(TDMA)[4], 144..160, 9));
    copy.change_record("conv0_Conv", 3, |it| it.multiplier ^= 1 << 22);
    assert_eq!(findings(&copy.validate(&[]).1), ["mismatch conv0_Conv"]);
    let (code, report) = copy.validate(&[&"--tolerance=1"]);
    let last = report["layers"].as_array().unwrap().last().unwrap();
    assert_eq!((code, &last["status"]), (0, &json!("tolerated")));
    assert!(last["max_steps"].as_u64() > Some(1));

    copy.change_record("conv2_Conv", 1, |it| it.rshift += 1);
    assert_eq!(findings(&copy.validate(&[&"--tolerance=1"]).1), ["mismatch conv2_Conv"]);
}

#[test]
fn a_layer_that_the_reference_lacks_is_a_gap_and_clouds_the_blame() {
    let copy = Copy::of(&deploy("tiled.cv180x"));
    copy.edit_reference(|it| drop(it.remove("conv7_Conv")));
    let (code, report) = copy.validate(&[]);
    assert_eq!((code, &report["checks"][0]["done"]), (0, &json!(false)));
    qdmsim(&[&"validate", &copy.0.path(), &"--strict"]).assert_refused(&["--compare_all"]);
    assert_eq!(validate(&[&deploy("tiled.cv180x"), &"--strict"]).0, 0);

    copy.change_record("conv7_Conv", 9, |it| it.rshift += 1);
    let finding = &copy.validate(&[]).1["findings"][0];
    assert_eq!(finding["doubt"], "`conv7_Conv` was not compared");
}

#[test]
fn a_reference_that_says_nothing_of_the_tpus_results_is_no_pass() {
    let copy = Copy::of(&deploy("tiled.cv180x"));
    let smaller = Array::floats(&[3], [0.0; 3].into_iter());
    copy.edit_reference(|it| drop(it.insert("maxpoo11_MaxPool".into(), smaller)));
    assert_eq!(findings(&copy.validate(&[]).1), ["mismatch maxpoo11_MaxPool"]);

    let copy = Copy::of(&deploy("groups.cv183x"));
    copy.edit_reference(|it| it.retain(|name, _| name.starts_with("input")));
    qdmsim(&[&"validate", &copy.0.path()]).assert_refused(&["none of its tensors"]);
}

#[test]
fn a_tensor_info_that_lacks_lines_gives_no_mismatch() {
    let without = |gone: fn(usize, &str) -> bool| {
        let copy = Copy::of(&deploy("tiled.cv180x"));
        copy.edit_tensor_info(|text| {
            let kept = text.lines().enumerate().filter(|&(at, line)| !gone(at, line));
            kept.map(|(_, line)| format!("{line}\n")).collect()
        });
        copy
    };
    for cut in [without(|at, _| at > 0), without(|at, _| at > 6)] {
        qdmsim(&[&"validate", &cut.0.path()]).assert_refused(&["cut short"]);
    }
    let (code, report) = without(|_, line| line.contains(" conv7_Conv ")).validate(&[]);
    assert_eq!((code, &report["checks"][0]["done"]), (0, &json!(false)));
}

#[test]
fn a_layer_may_be_named_like_one_of_the_compilers_loads() {
    let copy = Copy::of(&deploy("groups.cv183x"));
    copy.rename("conv1_Conv", "load_b_Conv");
    assert_eq!(findings(&copy.validate(&[]).1)[1], "mismatch load_b_Conv");
}

#[test]
fn whatever_a_missing_wait_spoils_has_the_race_as_its_cause() {
    let mut spoiled = 0;
    for which in 0..12 {
        let copy = Copy::of(&deploy("tiled.cv180x"));
        copy.patch(|it| it.set(it.descriptors(TIU)[which], 48..64, 0));
        let (_, report) = copy.validate(&[]);
        let mut found = report["findings"].as_array().unwrap().iter();
        if let Some(first) = found.find(|it| it["kind"] == "mismatch") {
            assert_eq!(first["causes"][0], "race", "{which}");
            spoiled += 1;
        }
    }
    assert!(spoiled > 0);
}

#[test]
fn a_shift_that_the_chip_does_not_take_is_found_with_its_channel() {
    let copy = Copy::of(&deploy("groups.cv183x"));
    copy.change_record("conv0_Conv", 7, |it| it.rshift = 40);
    let (_, report) = copy.validate(&[]);
    assert_eq!(findings(&report)[..2], ["out-of-range conv0_Conv", "mismatch conv0_Conv"]);
    assert_eq!(report["findings"][0]["channels"], json!([7]));
}

#[test]
fn a_negative_multiplier_and_a_wrap_are_findings_and_a_multiplier_of_0_is_a_note() {
    let bare = |change: fn(&mut Channel)| {
        let copy = Copy::of(&deploy("tiled.cv180x"));
        copy.change_record("conv10_Conv", 1, change);
        validate(&[&copy.file(".cvimodel")])
    };
    let (code, report) = bare(|it| it.multiplier |= 1 << 31);
    assert_eq!((code, findings(&report)), (1, vec!["multiplier conv10_Conv".into()]));
    let (code, report) = bare(|it| it.bias = i32::MAX);
    assert_eq!((code, findings(&report)), (1, vec!["wrap conv10_Conv".into()]));
    assert!(notes(&report).contains(&"large-accumulator conv10_Conv".into()));
    let (code, report) = bare(|it| it.multiplier = 0);
    assert!(code == 0 && notes(&report).contains(&"multiplier conv10_Conv".into()));
}

#[test]
fn a_missing_wait_is_a_race_whose_fix_is_that_wait() {
    let folder = tempdir().unwrap();
    let [model, ..] = shipped("conv_stride_pad.cv181x");
    // The second convolution's wait for its weights, and the store's wait for the last one.
    for (engine, which, bits, fix) in
        [(TIU, 1, 48..64, "cmd_id_gdma = 5"), (TDMA, 7, 48..64, "wait_id_tpu = 3")]
    {
        let mut patient = Patient::read(&model);
        patient.set(patient.descriptors(engine)[which], bits, 0);
        let (code, report) = validate(&[&patient.write(&folder.path().join("m"))]);
        let race = &report["findings"][0];
        assert_eq!((code, &race["kind"]), (1, &json!("race")), "{report}");
        assert!(race["message"].as_str().unwrap().contains(fix), "{race}");
        assert!(race["other"]["instruction"].as_u64() < race["instruction"].as_u64());
    }
}

#[test]
fn faults_are_findings_and_the_checks_after_them_are_not_claimed() {
    for (kind, engine, bits, value) in [
        ("illegal", TIU, 5..9, 9),
        ("deadlock", TIU, 48..64, 999),
        ("out-of-bounds", TDMA, 116..119, 7),
    ] {
        let copy = Copy::of(&deploy("dilated.cv181x"));
        copy.patch(|it| it.set(*it.descriptors(engine).last().unwrap(), bits, value));
        let (code, report) = copy.validate(&[&"--quirks=instructed"]);
        assert_eq!((code, findings(&report)), (1, vec![format!("{kind} conv2_Conv_f32")]));
        assert_eq!(
            pairs(&report["not_compared"], "name", "reason"),
            ["conv2_Conv_f32 the run stopped early"]
        );
        assert!(report["checks"].as_array().unwrap().iter().all(|check| check["done"] == false));
    }
}

#[test]
fn a_store_that_goes_astray_is_blamed_and_not_the_convolution_before_it() {
    let copy = Copy::of(&deploy("tiled.cv180x"));
    // One channel fewer on both sides.
    copy.patch(|it| {
        let store = *it.descriptors(TDMA).last().unwrap();
        it.set(store, 256..288, 2 << 16 | 2);
    });
    let (_, report) = copy.validate(&[]);
    let mut found = findings(&report);
    found.sort();
    assert_eq!(found, ["mismatch maxpoo11_MaxPool", "unwritten-read maxpoo11_MaxPool"]);
}

#[test]
fn a_bare_model_gets_every_check_that_needs_no_reference() {
    for folder in entries(&project("testvectors/models")).into_iter().filter(|it| it.is_dir()) {
        let name = folder.file_name().unwrap().to_str().unwrap();
        let expected: &[&str] = match name {
            "conv_groups.cv183x" => &["unwritten-read relu4_Relu"],
            "cpu_instance_norm.cv181x" => &["quirk instan6_InstanceNormalization"],
            _ if name.starts_with("routine_") => continue,
            _ => &[],
        };
        let (_, report) = validate(&[&folder.join("model.cvimodel")]);
        assert_eq!(findings(&report), expected, "{name}");
        assert_eq!(
            (&report["checks"][0]["done"], &report["input"]),
            (&json!(false), &json!("seed 0"))
        );
    }
}

#[test]
fn without_tensor_info_the_tensors_out_of_reach_are_listed() {
    let folder = deploy("groups.cv183x");
    let reference = folder.join("groups_cv183x_int8_sym_tpu_outputs.npz");
    let (_, report) = validate(&[&folder.join("groups.cvimodel"), &"--reference", &reference]);
    assert_eq!(findings(&report), ["unwritten-read conv1_Conv", "mismatch conv2_Conv"]);
    let skipped = report["not_compared"].as_array().unwrap().iter().map(|it| &it["name"]);
    assert_eq!(skipped.collect::<Vec<_>>(), ["conv0_Conv", "conv1_Conv"]);
}

#[test]
fn files_of_another_build_are_refused_or_named() {
    let (groups, tiled) = (deploy("groups.cv183x"), Copy::of(&deploy("tiled.cv180x")));
    qdmsim(&[&"validate", &groups, &"--reference", &tiled.file("_tpu_outputs.npz")])
        .assert_refused(&["none of its tensors"]);
    qdmsim(&[&"validate", &groups, &"--tensor-info", &tiled.file("_tensor_info.txt")])
        .assert_refused(&["_tensor_info.txt:", "another build"]);

    let other = tiled.0.path().join("other.npy");
    fs::write(&other, Array::floats(&[2, 2, 24, 200], (0..19200).map(|_| 1.0)).npy()).unwrap();
    assert_eq!(findings(&tiled.validate(&[&"--input", &other]).1), ["mismatch input"]);

    fs::copy(tiled.file(".cvimodel"), tiled.0.path().join("second.cvimodel")).unwrap();
    qdmsim(&[&"validate", &tiled.0.path()]).assert_refused(&["second.cvimodel", "--model"]);
}

#[test]
fn a_saved_layer_is_a_vector_file_that_holds_the_interpreters_values() {
    let (folder, deploy) = (tempdir().unwrap(), deploy("groups.cv183x"));
    let yaml = folder.path().join("layer.yaml");
    qdmsim(&[&"validate", &deploy, &"--save-layer=conv0_Conv", &"-o", &yaml]);
    qdmsim::check(&yaml).unwrap().assert_passed();
    let interpreter =
        &read_npz(&deploy.join("groups_cv183x_int8_sym_tpu_outputs.npz"))["conv0_Conv"];
    let steps: Vec<_> =
        interpreter.to_floats().iter().map(|x| (x / 0.039422).round() as i8 as u8).collect();
    assert_eq!(read_npz(&yaml.with_extension("npz"))["case0_y"].bytes, steps);
    qdmsim(&[&"validate", &deploy, &"--save-layer=conv0", &"-o", &yaml])
        .assert_refused(&["`conv0_Conv`"]);
    qdmsim(&[&"validate", &deploy, &"--save-layer=conv2_Conv_f32", &"-o", &yaml])
        .assert_refused(&["exists but does not requantize"]);
}

#[test]
fn layer_names_stay_text_in_html_and_junit() {
    const NAME: &str = "<script>alert(\"&\")";
    let copy = Copy::of(&deploy("groups.cv183x"));
    copy.rename("conv1_Conv", NAME);
    let page = copy.0.path().join("report.html");
    let junit = qdmsim(&[&"validate", &copy.0.path(), &"--html", &page, &"--format=junit"]).stdout;
    let html = fs::read_to_string(page).unwrap();
    for text in [&html, &junit] {
        assert!(text.contains("&lt;script&gt;") && !text.contains("<script"), "{text}");
    }
    assert_eq!(html.matches("src=\"data:image/png").count(), 3);
    assert!(junit.contains("<failure") && junit.contains("type=\"unwritten-read\""), "{junit}");
}

#[test]
#[ignore = "needs the corpus"]
fn resnet18_is_captured_whole_and_a_corrupt_channel_comes_back() {
    let Some(deploys) = corpus("deploys") else { return };
    assert_eq!(validate(&[&deploys.join("sound.cv181x")]).0, 0);
    let copy = Copy::of(&deploys.join("resnet18.cv181x"));
    let (code, report) = copy.validate(&[]);
    assert_eq!((code, report["compared"].as_array().unwrap().len()), (0, 35));
    assert_eq!(report["notes"][0]["kind"], "unordered-rewrite");
    // One layer is tiled by rows in a group, the other by channels on its own.
    copy.change_record("conv30_Conv", 77, |it| it.multiplier ^= 1 << 28);
    copy.change_record("conv72_Conv", 500, |it| it.multiplier ^= 1 << 28);
    let (_, report) = copy.validate(&[]);
    assert_eq!(findings(&report), ["mismatch conv30_Conv", "mismatch conv72_Conv"]);
    assert_eq!(
        [0, 1].map(|at| report["findings"][at]["channels"].clone()),
        [json!([77]), json!([500])]
    );
}

#[test]
#[ignore = "needs the corpus"]
fn each_damaged_file_gives_the_finding_in_its_name() {
    let Some(damaged) = corpus("damaged").map(|it| entries(&it)) else { return };
    for model in damaged.iter().filter(|it| !it.ends_with("input.npz")) {
        let name = model.file_name().unwrap().to_str().unwrap();
        if name.starts_with("unreadable") {
            qdmsim(&[&"validate", model]).assert_refused(&[name]);
        } else {
            let (code, report) = validate(&[model]);
            assert!(
                code == 1 && name.starts_with(report["findings"][0]["kind"].as_str().unwrap()),
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_raises_no_false_alarm() {
    let Some(models) = corpus("models") else { return };
    let mut found = Vec::new();
    for folder in entries(&models).into_iter().filter(|it| it.is_dir()) {
        let (_, report) =
            validate(&[&folder.join("model.cvimodel"), &"--input", &folder.join("input.npz")]);
        let name = folder.file_name().unwrap().to_str().unwrap();
        found.extend(
            findings(&report).iter().map(|it| format!("{name} {}", it.split(' ').next().unwrap())),
        );
    }
    assert_eq!(
        found,
        [
            "conv_groups.cv183x unwritten-read",
            "cpu_instance_norm.cv181x quirk",
            "cpu_instance_norm.cv183x quirk"
        ]
    );
}
