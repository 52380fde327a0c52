use super::*;

/// The case under each of these names.
fn named(names: &[&str]) -> Folder {
    let body = &CASE[CASE.find("  - ").unwrap()..];
    let cases: String = names
        .iter()
        .map(|name| body.replace("conv1", &serde_json::to_string(name).unwrap()))
        .collect();
    Folder::with("a.yaml", format!("version: 1\ncases:\n{cases}"))
}

#[test]
fn the_c_header_and_the_memh_files_are_as_documented() {
    let folder = named(&["conv \"1\" */ ??/ é"]);
    folder.expect(0, "export a.yaml --to c -o out");
    insta::assert_snapshot!("c", folder.read("out/a.h"));
    folder.expect(0, "export a.yaml --to memh -o out");
    let file = |name: &String| format!("== {name}\n{}", folder.read(&format!("out/conv_1/{name}")));
    insta::assert_snapshot!(
        "memh",
        folder.names("out/conv_1").iter().map(file).collect::<String>()
    );
}

#[test]
fn exported_tensors_read_back_as_the_same_case() {
    let folder = named(&["conv1"]);
    folder.expect(0, "export a.yaml --to npz -o out");
    folder.expect(0, "export a.yaml --to memh -o out --force");
    folder.write("b.yaml", "version: 1
cases:
  - name: npz
    op: requantize
    params: {multiplier: {file: out/conv1.npz, key: multiplier}, rshift: {file: out/conv1/rshift.memh}}
    inputs: {x: {file: out/conv1/x.memh, dtype: i32, shape: [1, 2, 2]}}
    expected: {y: {file: out/conv1.npz, key: expected_y}}
");
    folder.expect(0, "check b.yaml");
}

#[test]
fn awkward_names_give_distinct_files_inside_the_folder() {
    let folder =
        named(&["../../up", "/up", "Up", "up_2", "up_3", "卷积", "池化", "", "1", "NUL", "index"]);
    folder.expect(0, "export a.yaml --to npz -o out");
    assert_eq!(folder.names("."), ["a.yaml", "out"]);
    let names = folder.names("out");
    assert_eq!(names.len(), 12, "{names:?}");
    assert!(names.iter().all(|name| {
        name.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b"_.".contains(&b))
    }));
}

#[test]
fn nothing_is_overwritten_unasked_and_no_partial_output_is_left() {
    let folder = named(&["first", "second"]);
    std::fs::create_dir(folder.path("out")).unwrap();
    folder.write("out/second.npz", "mine");
    assert!(folder.refusal("export a.yaml --to npz -o out").contains("--force"));
    assert_eq!(
        (folder.names("out"), folder.read("out/second.npz")),
        (vec!["second.npz".to_owned()], "mine".to_owned())
    );

    folder.write(
        "a.yaml",
        folder.read("a.yaml") + "  - {name: bad, op: saturate, inputs: {x: {file: missing.npy}}}\n",
    );
    folder.refusal("export a.yaml --to memh -o new/deeper");
    assert_eq!(folder.names("."), ["a.yaml", "out"]);

    folder.write("g.npz", "mine");
    assert!(folder.refusal("gen saturate -o g.yaml").contains("g.npz"));
    assert_eq!(folder.names("."), ["a.yaml", "g.npz", "out"]);
    folder.expect(0, "gen saturate -o g.yaml --force");
}

#[test]
fn force_never_replaces_the_files_that_are_exported_from() {
    let folder = named(&["numpy"]);
    folder.copy_in("tests/data/numpy.npz");
    let case = edit(
        &folder.read("a.yaml"),
        "[1518500250, 0x40000000]",
        "{file: numpy.npz, key: multiplier}",
    );
    folder.write("a.yaml", case);
    assert!(folder.refusal("export a.yaml --to npz -o . --force").contains("is an input"));
    folder.expect(0, "check a.yaml");
}

#[test]
fn a_new_export_leaves_no_array_that_contradicts_it() {
    let folder = named(&["one", "two"]);
    folder.expect(0, "export a.yaml --to memh -o out");
    folder.write("out/one/dump.memh", "00");
    folder.write("a.yaml", folder.read("a.yaml").replace("axis: 1", "bias: 1"));
    let report = folder.json(0, "export a.yaml --to memh -o out --force --filter one");
    let has = |case, name: &str| folder.path(&format!("out/{case}/{name}.memh")).exists();
    assert!(!has("one", "records_without_bias") && has("one", "records") && has("one", "dump"));
    assert!(has("two", "records_without_bias"));
    assert!(report["warnings"].to_string().contains("earlier export"));
}
