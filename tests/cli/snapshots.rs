use super::*;

const CASES: &str = "version: 1
cases:
  - name: small
    op: requantize
    params: {multiplier: 0x40000000, rshift: 1}
    inputs:
      x: {dtype: i32, range: {from: -9, to: 9}}
  - name: 'large: \"quoted\"'
    op: saturate
    inputs:
      x: {dtype: f32, shape: [3, 1000], random: {seed: 1, min: -200, max: 200}}
";

fn accepted() -> Folder {
    let folder = Folder::with("a.yaml", CASES);
    assert_eq!(folder.json(0, "check a.yaml --accept")["accepted"], 2);
    folder
}

#[test]
fn a_missing_snapshot_fails_and_writes_nothing() {
    let folder = Folder::with("a.yaml", CASES);
    insta::assert_snapshot!(portable(&folder.expect(1, "check a.yaml")));
    assert_eq!(folder.names("."), ["a.yaml"]);
}

#[test]
fn an_accepted_snapshot_passes_and_is_what_the_library_gives() {
    let folder = accepted();
    assert_eq!(folder.read("a.yaml"), CASES);
    insta::assert_snapshot!(folder.read("a.yaml.snapshot"));
    assert_eq!(
        qdmsim::snapshot_text(folder.path("a.yaml")).unwrap(),
        folder.read("a.yaml.snapshot")
    );
    folder.write("a.yaml.snapshot", folder.read("a.yaml.snapshot").replace('\n', "\r\n"));
    assert_eq!(folder.json(0, "check .")["passed"], 2);
}

#[test]
fn changes_are_shown_before_they_are_accepted() {
    let folder = accepted();
    folder.write(
        "a.yaml",
        edit(
            &edit(CASES, "seed: 1", "seed: 2"),
            "op: requantize",
            "op: requantize\n    semantics: single-rounding",
        ),
    );
    assert_eq!(folder.json(1, "check a.yaml")["failed"], 2);
    insta::assert_snapshot!(portable(&folder.expect(0, "check a.yaml --accept")));
    assert_eq!(folder.json(0, "check a.yaml")["passed"], 2);
}

#[test]
fn accepting_a_filtered_run_keeps_the_other_cases() {
    let folder = accepted();
    folder.write("a.yaml", edit(CASES, "rshift: 1", "rshift: 2"));
    folder.expect(0, "check a.yaml --accept --filter small");
    assert_eq!(folder.json(0, "check a.yaml")["passed"], 2);
}

#[test]
fn accepting_never_overrides_expected() {
    let folder = Folder::with("a.yaml", edit(CASE, "1, -1]}", "1, 0]}"));
    folder.expect(1, "check a.yaml --accept");
    assert_eq!(folder.names("."), ["a.yaml"]);
}

#[test]
fn stale_snapshots_are_reported_and_then_dropped() {
    let folder = accepted();
    folder.write("gone.yaml.snapshot", "");
    folder.write("a.yaml", CASE);
    assert_eq!(folder.expect(0, "check .").matches("stale snapshot").count(), 3);
    folder.expect(0, "check a.yaml --accept");
    assert_eq!(folder.names("."), ["a.yaml", "gone.yaml.snapshot"]);
}

#[test]
fn a_damaged_or_newer_snapshot_is_refused_and_kept() {
    let folder = accepted();
    let text = folder.read("a.yaml.snapshot");
    for broken in [
        edit(&text, "snapshot_version: 1", "snapshot_version: 3"),
        edit(&text, "cases:\n", "cases:\n<<<<<<< HEAD\n"),
    ] {
        folder.write("a.yaml.snapshot", &broken);
        assert!(folder.refusal("check a.yaml --accept").contains("a.yaml.snapshot"));
        assert_eq!(folder.read("a.yaml.snapshot"), broken);
    }
}
