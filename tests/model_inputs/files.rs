//! Model files from other tools and times, and what `inspect` says of them.

use std::fs;

use qdmsim::verify::{self, Checksum, InspectReport};
use qdmsim::{Chip, Control, ErrorKind, Judged, ModelOptions, Verdict, jobs};
use tempfile::tempdir;

use super::*;

fn inspect(path: &Path) -> InspectReport {
    jobs::inspect(path, &Default::default(), Control::default()).unwrap()
}

fn refusal(bytes: Vec<u8>) -> qdmsim::Error {
    Model::from_bytes(bytes, ModelOptions::default()).unwrap_err()
}

/// The file with another chip in its header, which the checksum does not cover.
fn renamed(path: &Path, chip: &str) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    bytes[30..46].copy_from_slice(format!("{chip:\0<16}").as_bytes());
    bytes
}

#[test]
fn a_merged_file_needs_no_checksum() {
    let model = data("merged/model.cvimodel");
    for program in 0..2 {
        let [input, expected] =
            ["input", "expected"].map(|it| data(&format!("merged/{it}{program}.npz")));
        assert_runs(&model, &input, &expected, &format!("--program={program}"));
    }
    assert_eq!(inspect(&model).checksum, Checksum::Unset);
}

#[test]
fn a_damaged_file_from_a_compiler_is_still_refused() {
    // It takes both model_tool's end of the header and its work on the tables to excuse one.
    for (name, end) in
        [("conv3x3.cv180x", b"Cv"), ("conv3x3.cv180x", b"AA"), ("container_lz4.cv181x", b"Cv")]
    {
        let mut bytes = fs::read(&shipped(name)[0]).unwrap();
        bytes[46..48].copy_from_slice(end);
        *bytes.last_mut().unwrap() ^= 1;
        let error = refusal(bytes);
        assert!(error.kind() == ErrorKind::Model && error.to_string().contains("MD5"), "{error}");
    }
}

#[test]
fn mars_is_cv181x_and_other_chips_are_refused() {
    let [path, ..] = shipped("cpu_interp.cv181x");
    let model = Model::from_bytes(renamed(&path, "mars"), ModelOptions::default()).unwrap();
    let report = verify::inspect(&model, &Default::default(), Control::default()).unwrap();
    assert_eq!(report.chip, Chip::Cv181x);
    assert!(report.warnings()[0].contains("`mars`"));

    let error = refusal(renamed(&path, "bm1684"));
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(!error.to_string().contains("bm1880"), "{error}");
    assert_eq!(refusal(b"PK\x03\x04".into()).kind(), ErrorKind::Input);
}

#[test]
fn a_board_without_lz4_or_cpu_routines_is_named() {
    let folder = tempdir().unwrap();
    let board = |name: &str, chip: &str| {
        let path = folder.path().join("model.cvimodel");
        fs::write(&path, renamed(&shipped(name)[0], chip)).unwrap();
        inspect(&path).board.unwrap_or_default()
    };
    for chip in ["cv180x", "cv181x", "cv182x", "cv183x"] {
        let (lz4, quant) = (board("container_lz4.cv181x", chip), board("routine_quant", chip));
        assert_eq!(lz4.contains("compressed commands"), chip <= "cv181x", "{lz4}");
        assert_eq!(quant.contains("--quant_input"), chip == "cv180x", "{quant}");
    }
    assert_eq!(shipped_model("conv3x3.cv180x").board_refusal(), None);
    let shown = qdmsim(&[&"inspect", &shipped("container_lz4.cv181x")[0]]);
    assert!(shown.code == 0 && shown.stdout.contains("a stock cv181x runtime refuses"));
}

#[test]
fn inspect_counts_the_commands_and_gives_each_inputs_range() {
    // The size of the section in the vendor's `model_tool --info`.
    assert_eq!(inspect(&shipped("residual_batch4.cv181x")[0]).memory.commands, 2208);
    let input = &inspect(&shipped("conv3x3.cv180x")[0]).inputs[0];
    assert_eq!(input.range, Some([-128.0, 127.0].map(|end| end / input.qscale.unwrap())));
}

#[test]
fn a_model_that_cannot_run_is_shown_and_then_refused() {
    let folder = tempdir().unwrap();
    let mut patient = Patient::read(&shipped("cpu_interp.cv181x")[0]);
    patient.replace(b"\x06\0\0\0interp", b"\x06\0\0\0plugin");
    let path = patient.write(&folder.path().join("model.cvimodel"));
    let error = Model::load(&path).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);

    let report = inspect(&path);
    assert_eq!((report.verdict(), report.errors()), (Verdict::Incomplete, vec![error]));
    let shown = qdmsim(&[&"inspect", &path]);
    shown.assert_refused(&["`plugin`, layer `resize6_Resize`: it is not modelled"]);
    assert_eq!(shown.stdout, report.to_string());
    assert_eq!(qdmsim(&[&"inspect", &path, &"--format=json"]).json()["verdict"], "incomplete");
}
