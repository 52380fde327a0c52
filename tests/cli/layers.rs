//! `conv2d` and `matmul` through the commands. Expected values are worked out by hand.

use serde_json::{Value, json};

use super::{Folder, edit};

/// Its results are its sums.
const CONV: &str = "version: 1
cases:
  - name: conv
    op: conv2d
    semantics: single-rounding
    params: {multiplier: 0x40000000, rshift: -1, output: i32, x_zero_point: 10, pad: [1, 1, 0, 0]}
    inputs:
      x: {dtype: u8, shape: [1, 1, 2, 2], data: [11, 12, 13, 14]}
      w: {dtype: i8, shape: [1, 1, 2, 2], data: [1, 2, 3, 4]}
    expected:
      y: {dtype: i32, data: [4, 11, 14, 30]}
";

const MATMUL: &str = "version: 1
cases:
  - name: product
    op: matmul
    semantics: single-rounding
    params: {multiplier: 0x40000000, rshift: -1, output: i32, bias: 40000}
    inputs:
      x: {dtype: u8, shape: [1, 5], data: [255, 255, 1, 1, 9]}
      w: {dtype: i8, shape: [5, 1], data: [127, 127, 1, 1, 2]}
    expected:
      y: {dtype: i32, data: [104790]}
";

#[test]
fn identify_and_check_name_a_layers_mistake() {
    let conv = |y| edit(CONV, "4, 11, 14, 30", y);
    let matmul = |y| edit(MATMUL, "104790", y);
    for text in [CONV, MATMUL] {
        Folder::with("a.yaml", text).expect(0, "check a.yaml");
    }
    for (text, mistake) in [
        (conv("-56, -19, -26, 30"), "zero-padding"),
        (conv("1, 4, 6, 20"), "flipped-kernel"),
        (conv("4, 10, 15, 29"), "transposed-kernel"),
        (conv("44, 81, 74, 130"), "no-x-zero-point"),
        (conv("30, 14, 11, 4"), "swapped-padding"),
        (matmul("72787"), "pair-saturation/unsigned"),
        (matmul("39254"), "narrow-accumulator/wrap-16"),
        (matmul("-26282"), "narrow-accumulator/wrap-16-with-bias"),
        (matmul("72767"), "narrow-accumulator/saturate-16"),
        (matmul("39766"), "x-signedness"),
        (matmul("104772"), "short-sum/4"),
    ] {
        let folder = Folder::with("a.yaml", text);
        let found = folder.json(1, "identify a.yaml");
        assert_eq!(found["cases"][0]["mistakes"][0]["mistake"], mistake, "{found}");
        let report = folder.expect(1, "check a.yaml");
        assert!(report.contains(&format!("`{mistake}`")) && report.contains(" terms "), "{report}");
    }
}

#[test]
fn explain_follows_one_element_from_its_products() {
    let folder = Folder::with("a.yaml", CONV);
    let text = folder.expect(0, "explain conv2d --from a.yaml --at 0,0,1,0");
    assert_eq!(text, folder.expect(0, "explain conv2d --from a.yaml --at 2"));
    insta::assert_snapshot!(text);
    folder.expect(0, "export a.yaml --to npz -o out");
    let given = "-p x=out/conv.npz:x -p w=out/conv.npz:w -p scale=0.5";
    let report = folder.json(0, &format!("explain conv2d {given} --at 0"));
    assert_eq!(report["products"][3]["sum"], 11 + 24 + 39 + 56);
    assert_eq!(report["results"][0]["outputs"]["y"], "65");
    assert!(folder.expect(0, "explain matmul -p scale=0.5 --value 130").contains("y = 65"));
    assert!(folder.refusal("explain conv2d --from a.yaml --at 0,0,2,0").contains("[1, 1, 2, 2]"));
    assert!(folder.refusal("explain conv2d --from a.yaml").contains("--at"));
}

#[test]
fn gen_keeps_to_a_users_layer() {
    let folder = Folder::new();
    let pins = "--shape 1,6,9,9 --w-shape 4,3,3,3 -p stride=2 -p dilation=1 -p pad=1 --dtype u8";
    let report = folder.json(0, &format!("gen conv2d {pins} -p relu=false -o a.yaml"));
    let fate = |name: &str| {
        let mut all = report["mistakes"].as_array().unwrap().iter();
        let entry = all.find(|it| it["mistake"] == name).unwrap();
        (entry["caught_by"].is_string(), entry["uncatchable"] == true)
    };
    for name in ["zero-padding", "first-group", "shift/half-even-for-half-away"] {
        assert_eq!(fate(name), (true, false), "{name}");
    }
    assert_eq!(fate("no-dilation"), (false, true));
    folder.expect(0, "check a.yaml");

    // A case hands on its shapes with its parameters.
    folder.expect(0, "gen conv2d --from a.yaml --case layer --count 9 -o b.yaml");
    for name in ["a", "b"] {
        folder.expect(0, &format!("export {name}.yaml --to memh -o {name}"));
        let index: Value =
            serde_json::from_str(&folder.read(&format!("{name}/index.json"))).unwrap();
        for case in index["cases"].as_array().unwrap() {
            assert_eq!(case["arrays"]["x"], json!({"dtype": "u8", "shape": [1, 6, 9, 9]}));
            assert_eq!(case["arrays"]["expected_y"]["shape"], json!([1, 4, 5, 5]));
        }
    }
}

#[test]
fn an_export_names_every_size() {
    let folder = Folder::with("a.yaml", CONV);
    folder.expect(0, "export a.yaml --to memh -o memh");
    folder.expect(0, "export a.yaml --to c -o c");
    insta::assert_snapshot!(folder.read("memh/conv/case.vh") + &folder.read("c/a.h"));
    assert!(folder.refusal("export a.yaml --to stream -o stream").contains("export it to memh"));
}

#[test]
fn diff_compares_a_layers_output_stages() {
    let (folder, sides) =
        (Folder::new(), "cv183x single-rounding -p multiplier=0x40000000 -p rshift=1");
    let [layer, stage] =
        ["conv2d", "requantize"].map(|op| folder.json(1, &format!("diff {op} {sides}")));
    assert_eq!(layer["differing"], stage["differing"]);
    assert!(folder.refusal(&format!("diff conv2d {sides} --param-b pad=1")).contains("`pad`"));
}

#[test]
fn a_layer_that_cannot_be_is_refused() {
    let w = "shape: [1, 1, 2, 2], data: [1, 2, 3, 4]";
    let huge = "shape: [1, 1, 1024, 1024], random: {seed: 1}";
    let messages = [
        edit(CONV, w, "shape: [1, 2, 1, 2], data: [1, 2, 3, 4]"),
        edit(CONV, "shape: [1, 1, 2, 2], data: [11", "shape: [1, 2, 1, 2], data: [11"),
        edit(CONV, w, "shape: [1, 2, 2], data: [1, 2, 3, 4]"),
        edit(CONV, w, "shape: [1, 1, 0, 2], data: []"),
        edit(&edit(CONV, "w: {dtype: i8", "w: {dtype: u8"), "3, 4]", "3, 200]"),
        edit(CONV, "pad:", "dilation: 3, pad:"),
        edit(CONV, "pad:", "stride: [1, 0], pad:"),
        edit(CONV, "pad:", "axis: 1, pad:"),
        edit(CONV, "[1, 1, 0, 0]", "[1, 1, 0]"),
        edit(CONV, "[1, 1, 0, 0]", "-1"),
        edit(CONV, "[1, 1, 0, 0]", "65535"),
        edit(&edit(CONV, "[1, 1, 0, 0]", "1000"), w, huge),
        edit(CONV, "x_zero_point: 10", "x_zero_point: -1"),
        edit(CONV, "rshift: -1", "rshift: [1, 2]"),
        edit(MATMUL, "[5, 1]", "[1, 5]"),
    ]
    .map(|text| Folder::with("a.yaml", text).refusal("check a.yaml"));
    insta::assert_snapshot!(messages.concat());
}
