//! Exit 0 means that what was asked was checked and agreed, and every form says the same.

use super::as_bf16;
use crate::*;

/// The exit status, once text, JSON, JUnit and HTML have been seen to agree with it.
#[track_caller]
fn status_in_every_form(arguments: &[&dyn AsRef<OsStr>]) -> i32 {
    let folder = tempdir().unwrap();
    let page = folder.path().join("page.html");
    let run = |more: &[&dyn AsRef<OsStr>]| qdmsim(&[&[&"validate" as _], arguments, more].concat());
    let (text, json, junit) =
        (run(&[&"--html", &page]), run(&[&"--format=json"]), run(&[&"--format=junit"]));
    assert_eq!([json.code, junit.code], [text.code; 2]);
    let (verdict, words) =
        [("agreed", "No findings"), ("differs", " finding"), ("incomplete", "Incomplete")]
            [text.code as usize];
    assert_eq!(json.json()["verdict"], verdict);
    let last = text.stdout.lines().last().unwrap();
    let start = last.split(';').next().unwrap();
    assert!(start.contains(words) && (start == "No findings") == (text.code == 0), "{last}");
    assert!(fs::read_to_string(page).unwrap().contains(&format!("{last}</h1>")));
    let has = |tag| junit.stdout.contains(tag);
    assert_eq!([has("<failure"), has("<error")], [text.code == 1, text.code == 2]);
    text.code
}

#[test]
fn every_form_carries_the_verdict() {
    let bare = deploy("tiled.cv180x/net.cvimodel");
    assert_eq!(status_in_every_form(&[&deploy("se.cv182x")]), 0);
    assert_eq!(status_in_every_form(&[&deploy("min-max.cv182x")]), 0);
    assert_eq!(status_in_every_form(&[&deploy("groups.cv183x")]), 1);
    assert_eq!(status_in_every_form(&[&bare]), 0);
    assert_eq!(status_in_every_form(&[&bare, &"--strict"]), 2);
    assert!(qdmsim(&[&"validate", &bare]).stdout.contains("No findings; no tensor was compared"));
}

#[test]
fn a_folder_asks_for_every_output_to_be_compared() {
    let copy = Copy::of(&deploy("min-max.cv182x"));
    copy.edit_reference(|it| drop(it.remove("min4_Min_f32")));
    assert_eq!(status_in_every_form(&[&copy.0.path()]), 2);
    qdmsim(&[&"validate", &copy.0.path()]).assert_refused(&["_tpu_outputs.npz", "`min4_Min_f32`"]);

    fs::remove_file(copy.file("_tpu_outputs.npz")).unwrap();
    assert_eq!(status_in_every_form(&[&copy.0.path()]), 2);
    qdmsim(&[&"validate", &copy.0.path()]).assert_refused(&["--test_input", "--debug"]);

    // A fault that needs no reference is still the answer.
    let copy = Copy::of(&deploy("groups.cv183x"));
    fs::remove_file(copy.file("_tpu_outputs.npz")).unwrap();
    assert_eq!(status_in_every_form(&[&copy.0.path()]), 1);
}

#[test]
fn a_reference_off_the_grid_is_that_of_another_build() {
    let words = ["_tpu_outputs.npz", "another build"];
    let copy = Copy::of(&deploy("abs.cv180x"));
    copy.change_values("conv0_Conv", |_, value| value + 0.45 * 0.021043);
    qdmsim(&[&"validate", &copy.0.path()]).assert_refused(&words);

    let copy = Copy::of(&deploy("floor.cv182x"));
    copy.change_values("conv0_Conv", |_, value| value * 1.001);
    assert_eq!(copy.validate(&[]).1["layers"][2]["status"], "close");
    copy.change_values("inputconv0_Conv_bf16", |_, value| value * 1.001);
    qdmsim(&[&"validate", &copy.0.path()]).assert_refused(&words);
}

#[test]
fn an_output_must_have_the_references_layout_and_the_tensor_infos_scale() {
    let reshaped = |shape: &[u64]| {
        let copy = Copy::of(&deploy("tiled.cv180x"));
        copy.edit_reference(|it| it.get_mut("maxpoo11_MaxPool").unwrap().shape = shape.into());
        findings(&copy.validate(&[]).1)
    };
    assert_eq!(reshaped(&[2, 3, 25, 3]), ["mismatch maxpoo11_MaxPool"]);
    assert!(reshaped(&[2, 1, 3, 75]).is_empty());

    let copy = Copy::of(&deploy("tiled.cv180x"));
    copy.edit_tensor_info(|text| text.replace("x x int8 0.021893", "x x int8 0.021903"));
    let report = copy.validate(&[]).1;
    assert_eq!(findings(&report), ["mismatch maxpoo11_MaxPool"]);
    assert!(report["findings"][0]["message"].as_str().unwrap().contains("scale"));
}

#[test]
fn indexes_are_compared_exactly_whatever_their_type() {
    let [model, input, expected] = shipped("cpu_argmax.cv181x");
    let folder = tempdir().unwrap();
    let status = |offset: i64| {
        let mut arrays = read_npz(&expected);
        for array in arrays.values_mut() {
            let indexes = array.to_floats().into_iter().map(|index| index as i64 + offset);
            (array.dtype, array.bytes) =
                ("<i8".into(), indexes.flat_map(i64::to_le_bytes).collect());
        }
        let reference = folder.path().join("reference.npz");
        write_npz(&reference, &arrays);
        validate(&[&model, &"--input", &input, &"--reference", &reference]).0
    };
    assert_eq!([status(0), status(1)], [0, 1]);
}

#[test]
fn a_layer_without_instructions_is_the_one_finding() {
    let report = validate(&[&deploy("floor.cv182x")]).1;
    assert_eq!(findings(&report), ["mismatch floor1_Floor"]);
    let finding = &report["findings"][0];
    assert!(finding["message"].as_str().unwrap().contains("has no instructions"));
    assert_eq!(finding["instruction"], Value::Null);
}

#[test]
fn the_other_programs_of_a_merged_file_are_not_claimed() {
    let [model, ..] = shipped("routine_two_programs");
    let outcome = qdmsim(&[&"validate", &model]);
    assert!(outcome.stdout.contains("program 0 was checked, and not program 1"));
}

#[test]
fn a_boards_refusal_is_a_note_and_ends_the_report() {
    let (code, report) = validate(&[&deploy("abs.cv180x")]);
    assert!(code == 0 && notes(&report).contains(&"board ?".into()));
    let last =
        |name| qdmsim(&[&"validate", &deploy(name)]).stdout.lines().last().unwrap().to_owned();
    assert!(last("abs.cv180x").contains("a stock cv180x runtime refuses"));
    assert!(!last("tiled.cv180x").contains("refuses"));
}

#[test]
fn a_model_is_found_under_any_name_and_its_absence_is_explained() {
    let copy = Copy::of(&deploy("instance-beta.cv180x"));
    fs::rename(copy.file(".cvimodel"), copy.0.path().join("net.bmodel")).unwrap();
    assert_eq!(copy.validate(&[]).0, 0);
    fs::remove_file(copy.file(".bmodel")).unwrap();
    copy.change_values("conv0_Conv", |_, value| as_bf16(value) * 3.0);
    qdmsim(&[&"validate", &copy.0.path()]).assert_refused(&["float model fails", "`conv0_Conv`"]);
}

#[test]
fn a_page_replaces_only_a_page() {
    let copy = Copy::of(&deploy("abs.cv180x"));
    let write = |path: &Path| qdmsim(&[&"validate", &copy.0.path(), &"--html", &path]).code;
    let [page, vectors] = ["page.html", "mine.yaml"].map(|name| copy.0.path().join(name));
    fs::write(&vectors, "version: 1\n").unwrap();
    assert_eq!([&page, &page, &vectors, &copy.file(".cvimodel")].map(|it| write(it)), [0, 0, 2, 2]);
    assert_eq!(fs::read_to_string(vectors).unwrap(), "version: 1\n");
}

#[cfg(target_os = "linux")]
#[test]
fn names_need_not_be_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let copy = Copy::of(&deploy("floor.cv182x"));
    let odd = |name: &[u8]| copy.0.path().join(OsStr::from_bytes(name));
    let files = [copy.file("_tpu_outputs.npz"), copy.file(".cvimodel")];
    let names = [odd(b"\xff_tpu_outputs.npz"), odd(b"\xff.cvimodel")];
    files.iter().zip(&names).for_each(|(from, to)| fs::rename(from, to).unwrap());
    assert_eq!(findings(&copy.validate(&[]).1), ["mismatch floor1_Floor"]);
    qdmsim(&[&"validate", &copy.0.path(), &"--html", &names[1]]).assert_refused(&["input"]);
}
