//! From a wrong layer to the wrong instruction, and to a case that runs alone.

use qdmsim::{Model, Stepper, Tensor};

use crate::*;

/// The report on a deploy with these fields changed.
fn with(name: &str, changes: &[&str], more: &[&dyn AsRef<OsStr>]) -> (i32, Value) {
    let changes: Vec<_> = changes.iter().map(|change| format!("--set={change}")).collect();
    let folder = deploy(name);
    let changes = changes.iter().map(|it| it as &dyn AsRef<OsStr>);
    validate(&[&[&folder as _], &changes.collect::<Vec<_>>()[..], more].concat())
}

fn sources(finding: &Value) -> Vec<String> {
    let source = |it: &Value| format!("{} {}", it["operand"].as_str().unwrap(), it["instruction"]);
    finding["sources"].as_array().unwrap().iter().map(source).collect()
}

#[test]
fn a_load_from_the_wrong_address_is_the_first_source() {
    let (_, report) = with("tiled.cv180x", &["4.src_base_addr_low=0x1d0"], &[]);
    let first = &report["findings"][0];
    assert_eq!((&first["layer"], &first["instruction"]), (&json!("conv7_Conv"), &json!(6)));
    assert_eq!(sources(first), ["weights 4", "records 5", "input 3"]);
    assert_eq!(first["sources"][0]["bytes"], 12 * 9 * 6);
    assert_eq!(first["sources"][2]["layer"], "relu4_Relu");
}

#[test]
fn a_result_that_goes_astray_is_named_with_the_bytes_that_were_stored_instead() {
    let (_, report) = with("tiled.cv180x", &["27.res0_addr=0x3000"], &[]);
    let first = &report["findings"][0];
    assert_eq!((&first["instruction"], &first["requantization"]), (&json!(28), &Value::Null));
    assert!(first["message"].as_str().unwrap().contains("left by another layer"));
    assert_eq!(sources(first), ["result 27", "source 23"]);
    assert_eq!(first["sources"][0]["remark"], "nothing reads its result");
}

#[test]
fn a_deadlock_names_both_waiting_instructions() {
    let (_, report) = with("tiled.cv180x", &["21.cmd_id_tpu=65535"], &[]);
    assert_eq!(report["findings"][0]["instruction"], 21);
    assert_eq!(sources(&report["findings"][0]), ["other 23", "other 25"]);
    let (_, report) = with("tiled.cv180x", &["1.wait_id_tpu=1"], &[]);
    assert_eq!(report["findings"][0]["instruction"], 3);
    assert_eq!(sources(&report["findings"][0]), ["other 1"]);
}

#[test]
fn what_the_encoder_refuses_is_a_note() {
    let changes = ["0.dst_base_addr_low=0x7001", "3.opd0_addr=0x7001"];
    let (code, report) = with("tiled.cv180x", &changes, &[&"--strict"]);
    assert_eq!((code, notes(&report)), (0, vec!["encoder relu4_Relu".into()]));
    assert!(report["notes"][0]["message"].as_str().unwrap().contains("0x7001"));
}

#[test]
fn scratch_work_over_a_live_tile_is_found_with_or_without_other_files() {
    let (model, info) =
        (deploy("prelu.cv181x/prelu.cvimodel"), deploy("prelu.cv181x/prelu_tensor_info.txt"));
    let whole = with("prelu.cv181x", &[], &[]).1;
    assert_eq!(findings(&whole), ["overwritten act_PRelu", "mismatch res_Add"]);
    assert_eq!(whole["findings"][1]["causes"], json!(["overwritten"]));
    assert_eq!(sources(&whole["findings"][1])[0], "a 10");
    for report in [whole, validate(&[&model]).1, validate(&[&model, &"--tensor-info", &info]).1] {
        let first = &report["findings"][0];
        assert_eq!((&first["kind"], &first["instruction"]), (&json!("overwritten"), &json!(10)));
        assert_eq!(first["other"]["instruction"], 15);
    }
    assert_eq!(with("prelu.cv181x", &PRELU_FIX, &[&"--strict"]).0, 0);
}

const PRELU_FIX: [&str; 2] = ["10.res0_addr=0x6800", "11.opd0_addr=0x6800"];

#[test]
fn a_load_that_takes_part_of_a_live_tile_is_found_without_a_reference() {
    // The bias of the branch moves onto the tile that the sum still needs, and is read there.
    let changes =
        [&PRELU_FIX[..], &["13.dst_base_addr_low=0x20", "13.wait_id_tpu=6", "14.opd2_addr=0x20"]];
    let (_, report) = with("prelu.cv181x/prelu.cvimodel", &changes.concat(), &[]);
    assert_eq!(pairs(&report["findings"], "kind", "section"), ["overwritten subfunc_0"]);
    assert_eq!(report["findings"][0]["instruction"], 13);
}

#[test]
fn what_a_layer_outside_any_group_finds_in_local_memory_was_not_overwritten() {
    // With this id a wait ends early, and a multiply meets what two earlier layers left.
    let (_, report) = with("min-max.cv182x", &["subfunc_1:29.cmd_id=19"], &[]);
    assert!(findings(&report).iter().all(|it| !it.starts_with("overwritten")), "{report}");
    assert_eq!(report["changes"], json!(["subfunc_1:29.cmd_id=19"]));
    let race = report["findings"].as_array().unwrap().iter().find(|it| it["kind"] == "race");
    assert!(sources(race.unwrap()).iter().any(|it| it.ends_with(" 29")));
}

#[test]
fn a_layer_without_instructions_is_named_without_a_reference() {
    let [model, info] =
        ["net.cvimodel", "net_tensor_info.txt"].map(|it| deploy("floor.cv182x").join(it));
    let (_, report) = validate(&[&model, &"--tensor-info", &info]);
    let message = report["findings"][0]["message"].as_str().unwrap();
    assert!(
        message.contains("`floor1_Floor`, a layer for which the compiler wrote no"),
        "{message}"
    );
}

/// Saves a layer, and gives the exit code of `check` on the case, and its instructions.
fn saved(name: &str, changes: &[&str], layer: &str) -> (i32, usize) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("case.yaml");
    let (_, report) = with(name, changes, &[&"--save-case", &layer, &"-o", &path]);
    assert!(
        report["saved"][0].as_str().unwrap_or_else(|| panic!("{report}")).contains("case.yaml")
    );
    let buffer = &read_npz(&path.with_extension("npz"))["case0_cmdbuf"].bytes;
    let records =
        std::iter::successors(Some(0), |&at| Some(at + 8 + usize::from(*buffer.get(at + 1)?)));
    (qdmsim(&[&"check", &path]).code, records.count() - 1)
}

#[test]
fn a_saved_case_fails_until_the_model_is_mended() {
    let (code, instructions) = saved("groups.cv183x", &[], "conv1_Conv");
    assert!(code == 1 && instructions <= 16, "{code}, {instructions}");
    assert_eq!(saved("groups.cv183x", &["5.dst_c_stride_low=9"], "conv1_Conv").0, 0);
    // This layer only inherits its errors.
    assert_eq!(saved("groups.cv183x", &[], "conv2_Conv").0, 0);
    for layer in ["res_Add", "act_PRelu"] {
        assert_eq!(saved("prelu.cv181x", &[], layer).0, 1);
        assert_eq!(saved("prelu.cv181x", &PRELU_FIX, layer).0, 0);
    }
}

#[test]
fn a_layer_in_global_memory_is_cut_with_the_result_that_went_astray() {
    assert_eq!(saved("tiled.cv180x", &[], "maxpoo11_MaxPool"), (0, 3));
    assert_eq!(saved("tiled.cv180x", &["27.res0_addr=0x3000"], "maxpoo11_MaxPool"), (1, 4));
    assert_eq!(saved("tiled.cv180x", &["22.dst_base_addr_low=0xe20"], "conv10_Conv").0, 1);
}

#[test]
fn a_case_that_cannot_be_cut_is_refused() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("case.yaml");
    for (target, layer, words) in [
        ("groups.cv183x", "conv1", "did you mean `conv1_Conv`"),
        ("groups.cv183x", "inputconv0_Conv_si8", "no instructions"),
        ("groups.cv183x/groups.cvimodel", "conv2_Conv_f32", "--reference"),
        ("floor.cv182x", "floor1_Floor", "no instructions"),
    ] {
        qdmsim(&[&"validate", &deploy(target), &"--save-case", &layer, &"-o", &path])
            .assert_refused(&[words]);
    }
    assert!(entries(folder.path()).is_empty());
}

#[test]
fn a_saved_layer_says_when_the_fault_is_not_in_the_requantization() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("layer.yaml");
    let flags: [&dyn AsRef<OsStr>; 5] = [&"--save-layer", &"conv7_Conv", &"-o", &path, &"--force"];
    let said = |report: Value| report["saved"][0].as_str().unwrap().to_owned();
    let weights = said(with("tiled.cv180x", &["4.src_base_addr_low=0x1d0"], &flags).1);
    assert!(weights.contains("The fault is not in the requantization"), "{weights}");
    let copy = Copy::of(&deploy("tiled.cv180x"));
    copy.change_record("conv7_Conv", 3, |it| it.rshift += 1);
    assert!(said(copy.validate(&flags).1).contains("may be in its parameters"));
    assert!(!said(with("tiled.cv180x", &[], &flags).1).contains("fault"));
}

#[test]
fn stepping_gives_what_a_run_gives() {
    for name in ["se.cv182x/se.cvimodel", "dilated.cv181x/dilated.cvimodel"] {
        let model = Model::load(deploy(name)).unwrap();
        let spec = &model.inputs()[0];
        let values: Vec<_> =
            (0..spec.shape().iter().product()).map(|at: usize| (at % 7) as f32 - 3.0).collect();
        let inputs = [(spec.name(), &Tensor::new(spec.shape(), &values).unwrap())];
        let mut stepper = Stepper::new(&model, &inputs, None).unwrap();
        let lines: Vec<_> = std::iter::from_fn(|| stepper.step().unwrap()).collect();
        assert_eq!(lines[0].text, "CPU quant");
        assert_eq!((stepper.position(), stepper.step().unwrap()), (lines.len(), None));
        let run = model.run(&inputs).unwrap();
        assert_eq!(
            (stepper.outputs().unwrap(), stepper.warnings().unwrap()),
            (run.outputs, run.warnings)
        );
        assert!(stepper.run_to(lines[1].instruction.as_ref().unwrap()).is_err());
    }
}
