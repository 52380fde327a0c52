//! What passes, and what must not.

use std::sync::atomic::AtomicBool;

use qdmsim::jobs::{self, CheckFileOptions, ExportFileOptions};
use qdmsim::verify::{self, CaseStatus, CheckOptions, ExportTarget, VectorCase};
use qdmsim::{Control, ErrorKind, Judged, Tensor, Verdict};

use super::*;

const NETWORK: &str = "version: 1
cases:
  - name: photo
    op: model
    params: {file: net.cvimodel}
    inputs:
      image_raw: {file: photo.npy}
";

fn network() -> Folder {
    let folder = Folder::with("net.yaml", NETWORK);
    folder.copy_in("tests/data/rebuilds/photo.npy");
    rebuild(&folder, "packed.cvimodel", "net.cvimodel");
    folder
}

fn rebuild(folder: &Folder, from: &str, to: &str) {
    folder.write(to, std::fs::read(in_repository("tests/data/rebuilds").join(from)).unwrap());
}

#[test]
fn a_rebuild_with_equal_results_but_another_contract_fails() {
    let folder = network();
    folder.expect(0, "check net.yaml --accept");
    let text = folder.read("net.yaml.snapshot");
    assert!(text.contains("snapshot_version: 2"));
    assert_eq!(qdmsim::snapshot_text(folder.path("net.yaml")).unwrap(), text);
    assert_eq!(folder.json(0, "check net.yaml")["passed"], 1);
    for (model, change) in
        [("scaled", "scale: 0.107"), ("cv180x", "+ chip: cv180x"), ("aligned", "aligned: true")]
    {
        rebuild(&folder, &format!("{model}.cvimodel"), "net.cvimodel");
        let report = folder.expect(1, "check net.yaml");
        assert!(report.contains("contract differs") && report.contains(change), "{report}");
    }
    folder.write("net.yaml", edit(NETWORK, "op: model", "op: model\n    semantics: cv180x"));
    assert!(folder.refusal("check net.yaml").contains("rebuild it for cv180x"));
}

#[test]
fn a_snapshot_without_a_contract_passes_and_gains_one() {
    let folder = network();
    rebuild(&folder, "format-1.snapshot", "net.yaml.snapshot");
    assert!(folder.expect(0, "check net.yaml").contains("lacks the model's contract"));
    assert_eq!(folder.json(0, "check net.yaml --accept")["passed"], 1);
    assert!(!folder.expect(0, "check net.yaml").contains("lacks"));
    rebuild(&folder, "scaled.cvimodel", "net.cvimodel");
    folder.expect(1, "check net.yaml");
}

#[test]
fn a_race_does_not_pass_though_its_result_is_the_expected_one() {
    let folder = Folder::with("a.yaml", "version: 1
cases:
  - name: race
    op: cmdbuf
    semantics: cv181x
    inputs: {cmdbuf: {file: store-race.npz, key: cmdbuf}, memory: {file: store-race.npz, key: before}}
    expected: {memory: {file: store-race.npz, key: after}}
");
    folder.copy_in("tests/data/store-race.npz");
    let failures = &folder.json(1, "check a.yaml")["cases"][0]["failures"];
    assert!(failures.as_array().unwrap().iter().all(|failure| failure["kind"] == "undefined"));
    assert!(folder.expect(1, "export a.yaml --to npz -o out").contains("race with"));
    folder.write("a.yaml", folder.read("a.yaml").replace("expected", "x-expected"));
    folder.expect(1, "check a.yaml --accept");
    assert!(!folder.path("a.yaml.snapshot").exists());
    let error = qdmsim::snapshot_text(folder.path("a.yaml")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Undefined);
}

#[test]
fn a_buffer_that_reaches_no_kernel_is_reported_as_scalar() {
    let case = "version: 1\ncases: [{name: idle, op: cmdbuf, inputs: {cmdbuf: {dtype: u8, data: []}, \
                memory: &m {dtype: u8, data: [1, 2]}}, expected: {memory: *m}}]";
    assert_eq!(Folder::with("a.yaml", case).json(0, "check a.yaml")["isas"], serde_json::json!([]));
}

#[test]
fn a_case_that_agrees_only_with_itself_needs_its_snapshot() {
    let start = &CASE[..CASE.find("    expected:").unwrap()];
    let folder = Folder::with("a.yaml", format!("{start}    agree_with: [bm1880]\n"));
    folder.expect(1, "check a.yaml");
    folder.expect(0, "check a.yaml --accept");
    folder.expect(0, "check a.yaml");
    folder.write("a.yaml", edit(&folder.read("a.yaml"), "[7, 3]", "[7, 1]"));
    folder.expect(1, "check a.yaml");
}

#[test]
fn a_stale_snapshot_outlives_a_filtered_accept_and_shows_in_junit() {
    let start = &CASE[..CASE.find("    expected:").unwrap()];
    let folder = Folder::with("a.yaml", edit(start, "conv1", "gone"));
    folder.expect(0, "check a.yaml --accept");
    folder.write("a.yaml", CASE);
    folder.expect(0, "check a.yaml --accept --filter conv");
    let xml = folder.expect(0, "check a.yaml --format junit");
    assert!(xml.contains("stale snapshot of &quot;gone&quot;"), "{xml}");
    let root = xml.lines().find(|line| line.starts_with("<testsuites")).unwrap();
    assert!(!root.contains("skipped"), "{root}");
}

#[cfg(unix)]
#[test]
fn each_link_to_a_vector_file_is_checked_with_its_own_tensors() {
    let y = "{dtype: i8, shape: [1, 2, 2], data: [1, -1, 1, -1]}";
    let folder = Folder::with("common.yaml", edit(CASE, y, "{dtype: i8, file: y.memh}"));
    for (board, dump) in [("a", "01 ff 01 ff"), ("b", "01 ff 01 00")] {
        std::fs::create_dir(folder.path(board)).unwrap();
        std::os::unix::fs::symlink("../common.yaml", folder.path(board).join("v.yaml")).unwrap();
        folder.write(&format!("{board}/y.memh"), dump);
    }
    let report = folder.json(1, "check a b ./a");
    assert_eq!([&report["passed"], &report["failed"]], [1, 1]);
}

#[test]
fn an_export_says_what_a_bench_must_not_trust() {
    let folder = Folder::with("math.yaml", edit(CASE, "1, -1]}", "1, 0]}"));
    let report = folder.json(1, "export math.yaml --to c -o out");
    assert_eq!(report["verdict"], "differs");
    assert!(report["rejected"].to_string().contains("cv183x disagrees"));
    assert!(report["warnings"].to_string().contains("math.h hides the system's header"));
}

#[test]
fn a_case_has_one_identifier_with_any_filter() {
    let second = edit(&CASE[CASE.find("  - ").unwrap()..], "conv1", "池化");
    let folder = Folder::with("a.yaml", edit(CASE, "conv1", "卷积") + &second);
    let all = folder.json(0, "export a.yaml --to npz -o out");
    let one = folder.json(0, "export a.yaml --to npz -o out --force --filter 池化");
    assert_eq!(one["files"][0], all["files"][1]);
}

#[test]
fn cases_in_memory_are_checked_and_exported() -> qdmsim::Result<()> {
    let chip = qdmsim::ops::Op::named("requantize")?.semantics_named("cv183x")?;
    let case = |last: i8| {
        VectorCase::new("conv1", &chip)
            .param_list("multiplier", Tensor::new(&[2], &[1518500250, 0x40000000])?)?
            .param_list("rshift", Tensor::new(&[2], &[7, 3])?)?
            .param("mode", "qdm")?
            .input("x", Tensor::new(&[1, 2, 2], &[100, -100, 12, -12])?)?
            .expected("y", Tensor::new(&[4], &[1, -1, 1, last])?)
    };
    let cases = [case(-1)?, case(-2)?];
    let report = verify::check(&cases, &CheckOptions::default(), Control::default())?;
    let statuses: Vec<_> = report.cases().iter().map(|case| case.status()).collect();
    assert_eq!(statuses, [CaseStatus::Passed, CaseStatus::Failed]);
    assert_eq!(report.verdict(), Verdict::Differs);
    assert!(report.cases()[1].to_string().contains("first at index 3"));

    let exported = verify::export(&cases[..1], ExportTarget::Memh, "a", Control::default())?;
    assert_eq!(exported.contents("conv1/expected_y.memh"), Some(&b"01\nff\n01\nff\n"[..]));
    Ok(())
}

#[test]
fn a_cancelled_job_writes_nothing() {
    let folder = Folder::with("a.yaml", &CASE[..CASE.find("    expected:").unwrap()]);
    let stop = AtomicBool::new(false);
    let halt = |_, _| stop.store(true, std::sync::atomic::Ordering::Relaxed);
    let control = Control::default().on_progress(&halt).cancel_on(&stop);
    let options = ExportFileOptions::new(ExportTarget::Npz);
    let exported = jobs::export(folder.path("a.yaml"), folder.path("out"), &options, control);
    let mut options = CheckFileOptions::default();
    options.accept = true;
    let checked = jobs::check(&[folder.path("a.yaml")], &options, control);
    let kinds = [exported.unwrap_err().kind(), checked.unwrap_err().kind()];
    assert_eq!(kinds, [ErrorKind::Cancelled; 2]);
    assert_eq!(folder.names("."), ["a.yaml"]);
}
