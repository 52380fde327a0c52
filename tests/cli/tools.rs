use serde_json::json;

use super::*;

#[test]
fn explain_covers_every_arithmetic_op() {
    let commands = [
        "requantize -p multiplier=1583594044 -p rshift=9 -p bias=-16 -p relu=true --value 8000",
        "requantize -p mode=shift -p rshift=1 --value 2147483647",
        "saturate --value -1.5",
        "derive_multiplier --value 1e-3",
        "derive_multiplier -p mode=shift --value 0.3",
        "quantize -s torchao-neon-nofma --tail -p scale=0.1 -p zero_point=-1 --value 0.15",
        "choose_qparams --value min=-1,max=3 -p symmetric=yes",
        "qlinear_mul -s mlas-vsx -p a_scale=1 -p b_scale=1 -p y_scale=2 --value -1,1",
        "scale -p x_scale=0.5 -p scale=1,-2 -p bias=0.25,30 -p y_scale=0.25 --channel 1 --value 21",
        "axpy -s paddle-armv7 --dtype i8 --value 0,0,1",
    ];
    let run = |arguments: &&str| Folder::new().expect(0, &format!("explain {arguments}")) + "\n";
    insta::assert_snapshot!(commands.iter().map(run).collect::<String>());
}

#[test]
fn list_names_every_semantics_and_its_bugs() {
    insta::assert_snapshot!(portable(&Folder::new().expect(0, "list")));
}

#[test]
fn bench_covers_every_arithmetic_op_and_claims_no_kernel_that_is_not_there() {
    let rows = Folder::new()
        .json(0, "bench --elements 100 --semantics quant-helper --layout channel-first");
    let rows = rows.as_array().unwrap();
    let isas = |op: &str| rows.iter().filter(|row| row["op"] == op).count();
    assert_eq!(
        (isas("derive_multiplier"), isas("saturate")),
        (1, 1 + qdmsim::Isa::available().len())
    );
    assert!(
        rows.iter()
            .all(|row| row["elements"] == 100 && row["elements_per_ns"].as_f64().unwrap() > 0.0)
    );
}

#[test]
fn diff_reports_per_channel_and_saves_its_examples() {
    let folder = Folder::new();
    let command = "diff requantize cv183x single-rounding -p multiplier=0x40000000 -p rshift=0,1 --examples 1";
    insta::assert_snapshot!(folder.expect(1, &format!("{command} -o saved.yaml")));
    folder.expect(0, "check saved.yaml");
    // Of -6..=6, a quarter rounded twice departs from one rounding at 1, 5, -2 and -6.
    let narrowed = folder.json(1, &format!("{command} --range -6..6"));
    assert_eq!(
        ["inputs", "differing", "undefined", "max_steps"].map(|key| &narrowed[key]),
        [26, 4, 0, 1]
    );
}

#[test]
fn diff_covers_all_operand_pairs_and_never_counts_undefined_as_agreement() {
    let folder = Folder::new();
    let same = folder.json(0, "diff qlinear_mul mlas-sse2 mlas-neon -p a_scale=0.5 -p b_scale=0.25 -p y_scale=4 --brute-force");
    assert_eq!((&same["inputs"], &same["isas"]), (&json!(65536), &json!(qdmsim::Isa::available())));
    // NaN and everything from 2^31 up, in both signs, except -2^31 itself.
    let undefined = folder.json(1, "diff saturate quant-helper quant-helper");
    assert_eq!(
        (&undefined["differing"], &undefined["undefined"]),
        (&json!(0), &json!(2 * (0x8000_0000u64 - 0x4f00_0000) - 1))
    );
    assert!(
        folder
            .refusal("diff axpy paddle-aarch64 paddle-armv7 --dtype f32")
            .contains("--param scale=")
    );
}

#[test]
fn identify_names_a_semantics_a_mistake_or_the_nearest() {
    // Each row was worked out for x / 4 without qdmsim.
    let results = [
        ("once", "[-128, -1, 0, 0, 1, 1, 127]"),
        ("wraps", "[6, -2, -1, 1, 1, 2, -6]"),
        ("neither", "[-128, -2, -1, 1, 1, 9, 127]"),
    ];
    let case = |(name, y): &(&str, &str)| {
        let params = "op: requantize, params: {multiplier: 0x40000000, rshift: 1}";
        format!(
            "  - {{name: {name}, {params}, inputs: {{x: {{dtype: i32, data: [-1000, -6, -2, 1, 2, 5, 1000]}}}}, expected: {{y: {{dtype: i8, data: {y}}}}}}}\n"
        )
    };
    let folder = Folder::with(
        "a.yaml",
        format!("version: 1\ncases:\n{}", results.iter().map(case).collect::<String>()),
    );
    insta::assert_snapshot!(folder.expect(1, "identify a.yaml"));
    let report = folder.json(1, "identify a.yaml");
    assert_eq!(report["cases"][0]["matches"], json!(["single-rounding"]));
    assert_eq!(
        (&report["cases"][1]["matches"], &report["cases"][1]["mistakes"][0]["mistake"]),
        (&json!([]), &json!("wrap"))
    );
    let hints = folder.expect(1, "check a.yaml");
    assert!(
        hints.contains("hint: `expected` is exactly the result of single-rounding")
            && hints.contains("mistake `wrap`")
    );
}

#[test]
fn identify_offers_inputs_that_tell_matches_apart() {
    let folder = Folder::with(
        "a.yaml",
        edit(
            CASE,
            "{dtype: i8, shape: [1, 2, 2], data: [1, -1, 1, -1]}",
            "{dtype: i8, file: y.memh}",
        ),
    );
    folder.write("y.memh", "// 0x00000000\r\n@0 01 FF /* two */ 01\r\nff\r\n");
    insta::assert_snapshot!(folder.expect(0, "identify a.yaml"));
}

#[test]
fn gen_takes_a_users_layer_shape_and_count() {
    let folder = Folder::with("layer.yaml", CASE);
    insta::assert_snapshot!(folder.expect(
        0,
        "gen requantize --from layer.yaml --shape 1,2,7,7 --count 2 --seed 0x10 -o g.yaml"
    ));
    assert_eq!(folder.read("g.yaml").matches("x: {dtype: i32, shape: [1, 2, 7, 7]").count(), 2);
    assert_eq!(folder.json(0, "check g.yaml")["passed"], 2);
    assert!(
        folder
            .refusal("gen requantize --from layer.yaml --shape 1,3,7 -o h.yaml")
            .contains("the list has 2 values")
    );
}

#[test]
fn the_committed_schema_is_current_and_completions_know_the_commands() {
    let folder = Folder::new();
    let committed = std::fs::read_to_string(in_repository("docs/vectors.schema.json")).unwrap();
    assert!(
        folder.expect(0, "schema") == committed,
        "run: qdmsim schema > docs/vectors.schema.json"
    );
    assert!(folder.expect(0, "completions bash").contains("identify"));
}

#[test]
fn diff_passes_over_no_argument_in_silence() {
    let folder = Folder::with("m.memh", "40000000\n");
    let diff = "diff requantize cv183x gemmlowp -p multiplier=m.memh -p rshift=1";
    assert!(folder.refusal(&format!("{diff} -p x=5 --range 300..400")).contains("--range"));
    let warnings =
        |scale| folder.json(0, &format!("{diff} --param-b scale={scale}"))["warnings"].clone();
    assert_eq!(warnings("0.25"), json!([]));
    assert!(folder.refusal(&format!("{diff} --param-b scale=0.9")).contains("contradicts"));
}

#[test]
fn bench_takes_its_channels_like_any_other_number_but_not_zero() {
    let folder = Folder::new();
    folder.expect(0, "bench saturate --isa scalar --elements 64 --channels 0x10");
    assert!(folder.refusal("bench saturate --channels 0").contains("--channels"));
}
