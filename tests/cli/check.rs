use serde_json::json;

use super::*;

#[test]
fn the_built_in_vectors_pass_on_every_level_of_this_cpu() {
    let report = Folder::new().json(0, "check");
    assert!(report["passed"].as_u64().unwrap() > 700);
    assert_eq!((&report["failed"], &report["skipped"]), (&json!(0), &json!(0)));
    assert_eq!(report["isas"], json!(qdmsim::Isa::available()));
}

#[test]
fn a_wrong_expected_value_is_explained() {
    let folder = Folder::with("a.yaml", edit(CASE, "1, -1]}", "1, -2]}"));
    insta::assert_snapshot!(portable(&folder.expect(1, "check a.yaml")));
    let report = folder.json(1, "check a.yaml");
    assert_eq!((&report["passed"], &report["failed"]), (&json!(0), &json!(1)));
    assert_eq!(
        report["cases"][0]["failures"][0]["comparison"]["first"]["position"],
        json!([0, 1, 1])
    );
}

#[test]
fn tolerance_does_not_excuse_a_wrong_expected_value() {
    Folder::with("a.yaml", edit(CASE, "1, -1]}", "1, -2]}") + "    tolerance: 5\n")
        .expect(1, "check a.yaml");
}

#[test]
fn host_and_chip_are_shown_side_by_side() {
    let folder = Folder::new();
    folder.copy_in("examples/one-step-off.yaml");
    insta::assert_snapshot!(portable(&folder.expect(1, "check .")));
}

#[test]
fn an_undefined_input_is_named_and_never_passes() {
    let case = edit(CASE, "12, -12]", "2147483647, -12]");
    let case = edit(
        &case,
        "expected:\n      y: {dtype: i8, shape: [1, 2, 2], data: [1, -1, 1, -1]}",
        "agree_with: [quant-helper]\n    tolerance: 255",
    );
    insta::assert_snapshot!(portable(&Folder::with("a.yaml", case).expect(1, "check a.yaml")));
}

#[test]
fn only_levels_that_ran_are_reported() {
    let folder = Folder::with("a.yaml", CASE);
    assert_eq!(folder.json(0, "check a.yaml --isa scalar")["isas"], json!([]));
    assert_eq!(folder.json(0, "check --filter derive-multiplier")["isas"], json!([]));
    let present = qdmsim::Isa::available()[0];
    assert_eq!(folder.json(0, &format!("check a.yaml --isa {present}"))["isas"], json!([present]));
    let absent = if present == qdmsim::Isa::Neon { "avx2" } else { "neon" };
    assert!(
        folder.refusal(&format!("check a.yaml --isa {absent}")).contains("this CPU cannot run")
    );
}

#[test]
fn shards_split_the_selected_cases_without_loss() {
    let names = |arguments: &str| -> Vec<String> {
        let report = Folder::new().json(0, &format!("check --filter SATURATE- {arguments}"));
        report["cases"].as_array().unwrap().iter().map(|case| case["name"].to_string()).collect()
    };
    let (mut whole, mut parts) =
        (names("--threads 1"), [1, 2, 3].map(|i| names(&format!("--shard {i}/3"))).concat());
    whole.sort();
    parts.sort();
    assert!(whole.len() > 10 && whole == parts);
}

#[test]
fn selecting_nothing_is_an_error() {
    let folder = Folder::new();
    for arguments in [
        "check .",
        "check missing.yaml",
        "check --filter no-such-case",
        "check --shard 0/2",
        "check --shard 3/2",
    ] {
        folder.refusal(arguments);
    }
}

#[test]
fn one_broken_file_does_not_hide_the_others() {
    let folder = Folder::with("a.yaml", CASE);
    folder.write("b.YML", "version: 1\ncases: [");
    let report = folder.json(2, "check . a.yaml");
    assert_eq!((&report["passed"], &report["failed"]), (&json!(1), &json!(1)));
}

#[test]
fn fail_fast_counts_the_rest_as_skipped() {
    let second = edit(&CASE[CASE.find("  - ").unwrap()..], "conv1", "conv2");
    let folder = Folder::with("a.yaml", edit(CASE, "1, -1]}", "1, 0]}") + &second);
    assert_eq!(folder.json(1, "check a.yaml --fail-fast --threads 1")["skipped"], 1);
}

#[test]
fn names_stay_text_in_junit_and_on_a_terminal() {
    let case = edit(&edit(CASE, "conv1", r#""<a> & ]]> \"b\" \e[31m""#), "1, -1]}", "1, 0]}");
    let folder = Folder::with("a.yaml", case);
    let xml = folder.expect(1, "check a.yaml --format junit");
    assert!(xml.contains(r#"name="&lt;a&gt; &amp; ]]&gt; &quot;b&quot; \u{1b}[31m""#), "{xml}");
    assert!(xml.contains(r#"failures="1""#) && !xml.contains('\x1b'));
    assert!(!folder.expect(1, "check a.yaml --color always").contains("\x1b[31m ("));
}

#[test]
fn the_library_separates_errors_from_differences() {
    let folder = Folder::with("a.yaml", edit(CASE, "1, -1]}", "1, 0]}"));
    let report = qdmsim::check(folder.path("a.yaml")).unwrap();
    assert_eq!((report.passed(), report.failed()), (0, 1));
    assert!(std::panic::catch_unwind(|| report.assert_passed()).is_err());
    folder.write("a.yaml", edit(CASE, "[7, 3]", "[7, 32]"));
    assert_eq!(qdmsim::check(folder.path("a.yaml")).unwrap_err().line(), Some(5));
}

#[test]
fn many_warnings_of_passing_cases_are_counted_unless_verbose() {
    let report = Folder::new().json(0, "check");
    let cases = report["cases"].as_array().unwrap().iter();
    let warned = cases.filter(|case| case["warnings"].as_array().is_some_and(|w| !w.is_empty()));
    let (warned, short) = (warned.count(), Folder::new().expect(0, "check"));
    assert!(short.contains(&format!("warning: {warned} cases passed with warnings")), "{short}");
    assert!(Folder::new().expect(0, "check --verbose").matches("  warning: ").count() >= warned);
}

#[test]
fn a_case_that_compares_nothing_says_so() {
    let start = &CASE[..CASE.find("    expected:").unwrap()];
    let folder = Folder::new();
    let empty = edit(start, "[1, 2, 2], data: [100, -100, 12, -12]", "[1, 2, 0], data: []");
    folder.write("a.yaml", format!("{empty}    agree_with: [gemmlowp]\n"));
    assert!(folder.expect(0, "check a.yaml").contains("no values were compared"));
}
