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

/// A one-dimensional npy file.
fn npy(descr: &str, length: usize, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({length},), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), data].concat()
}

#[test]
fn a_multiplier_is_derived_from_the_f64_of_a_scale_wherever_that_is_read() {
    let folder = Folder::with("s.npy", npy("<f8", 1, &0.0123f64.to_le_bytes()));
    let explain = |arguments: &str| {
        let text = folder.expect(0, &format!("explain requantize {arguments} --value 10000"));
        // 0.0123 * 2^37, rounded. From f32 it would be 1690499072.
        assert!(text.contains("10000 * 1690499128"), "{arguments}: {text}");
    };
    ["-p scale=0.0123", "-p scale=0.0123,1e-3", "-p scale=s.npy"].into_iter().for_each(explain);
    for scale in ["0.0123", "[0.0123]", "{data: [0.0123]}", "{file: s.npy}"] {
        let rest = "inputs: {x: {dtype: i32, shape: [1, 1], data: [1]}}";
        let case = format!("{{name: a, op: requantize, params: {{scale: {scale}}}, {rest}}}");
        folder.write("a.yaml", format!("version: 1\ncases: [{case}]\n"));
        explain("--from a.yaml");
    }
    folder.expect(0, "gen requantize -p scale=0.0123456789012 --count 1 -o g.yaml");
    folder.expect(0, "check g.yaml");

    // A scale that is an f32 is rounded once. By way of f64, this text would give 7.0385313e-26.
    let even = folder.expect(0, "explain requantize -s float-even -p scale=7.038531e-26 --value 1");
    assert!(even.contains("1.0 * 7.038531e-26"), "{even}");
    assert!(folder.expect(0, "explain quantize -p scale=s.npy --value 1").contains("y = 81"));
}

#[test]
fn a_scale_that_contradicts_the_multiplier_is_refused_in_any_channel() {
    let (folder, given) = (Folder::new(), "-p multiplier=0x40000000 -p rshift=1 -p scale");
    for command in [
        "explain requantize --value 100 -s float-even",
        "explain requantize --value 100",
        "diff requantize cv183x float-even",
        "gen requantize -o g.yaml",
    ] {
        let message = folder.refusal(&format!("{command} {given}=0.25,0.01"));
        assert!(message.contains("0.01 (channel 1) contradicts"), "{message}");
    }
    folder
        .expect(0, &format!("explain requantize --value 100 -s cv183x,float-even {given}=0.25001"));
    // A multiplier of 5 stands for anything from 5 to 6, which is worth a warning.
    let coarse = "-p multiplier=0x40000000,5 -p rshift=0 -p scale=0.5,2.6e-9 --range 0..9";
    let report = folder.json(0, &format!("diff requantize cv183x gemmlowp {coarse}"));
    assert_eq!(report["warnings"].as_array().unwrap().len(), 2);
}

#[test]
fn gen_and_diff_never_replace_what_they_read() {
    let folder = Folder::with("a.yaml", CASE);
    folder.expect(0, "gen requantize --shape 300 --count 1 -o layer.yaml");
    std::fs::remove_file(folder.path("layer.yaml")).unwrap();
    let before = std::fs::read(folder.path("layer.npz")).unwrap();
    for command in [
        "gen requantize -p bias=layer.npz:case0_y --count 1 -o layer.yaml",
        "gen requantize --from a.yaml -o a.yaml",
        "diff requantize cv183x float-even --from a.yaml -o a.yaml",
    ] {
        for force in ["", " --force"] {
            let message = folder.refusal(&format!("{command}{force}"));
            assert!(message.contains("input") && !message.contains("--force"), "{message}");
        }
    }
    assert_eq!(folder.read("a.yaml"), CASE);
    assert!(std::fs::read(folder.path("layer.npz")).unwrap() == before);
}

#[test]
fn an_empty_list_or_recording_is_never_agreement() {
    let folder = Folder::with("m.npy", npy("<u4", 0, &[]));
    for command in [
        "diff requantize cv183x gemmlowp",
        "explain requantize --value 1",
        "gen requantize -o g.yaml",
    ] {
        let message = folder.refusal(&format!("{command} -p multiplier=m.npy -p rshift=9"));
        assert!(message.contains("`multiplier`: the list is empty"), "{message}");
    }
    let empty = "  - {name: none, op: saturate, inputs: {x: {dtype: f32, data: []}}, \
                 expected: {y: {dtype: i8, data: []}}}\n";
    folder.write("a.yaml", format!("version: 1\ncases:\n{empty}"));
    assert!(folder.refusal("identify a.yaml").contains("with any elements"));
    folder.write("a.yaml", format!("{CASE}{empty}"));
    let case = &folder.json(0, "identify a.yaml")["cases"][1];
    assert_eq!((&case["skipped"], &case["matches"]), (&json!(true), &json!([])));
}

#[test]
fn identify_goes_on_when_the_cases_own_semantics_refuses_it() {
    // x * 2^30 * 2^2 / 2^31 is 2x.
    let case = "{name: a, op: requantize, semantics: gemmlowp, params: {multiplier: 0x40000000, \
                rshift: -2}, inputs: {x: {dtype: i32, data: [3, -50]}}, \
                expected: {y: {dtype: i8, data: [6, -100]}}}";
    let folder = Folder::with("a.yaml", format!("version: 1\ncases: [{case}]\n"));
    let text = folder.expect(0, "identify a.yaml");
    assert!(text.contains("matches cv182x") && text.contains("not tried: gemmlowp"), "{text}");
}

#[test]
fn gen_keeps_its_bytes_for_a_layer_of_many_channels() {
    use sha2::Digest;
    let folder = Folder::new();
    folder.expect(0, "gen requantize --shape 1,200 -o g.yaml");
    let digest = sha2::Sha256::digest(folder.read("g.yaml"));
    let digest: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    // That of the file which release 0.1.0 writes.
    assert_eq!(digest, "0fda36a4ba614e4a");
}
