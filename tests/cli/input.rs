use super::*;

const X: &str = "{dtype: i32, shape: [1, 2, 2], data: [100, -100, 12, -12]}";
const Y: &str = "{dtype: i8, shape: [1, 2, 2], data: [1, -1, 1, -1]}";

fn with_numpy_files() -> Folder {
    let folder = Folder::new();
    folder.copy_in("tests/data/numpy.npz");
    folder.copy_in("tests/data/x.npy");
    folder
}

#[test]
fn files_as_people_type_them_pass() {
    let merged = "x-common: &common {op: requantize, params: &p {mode: shift, rshift: [7, 3]}}\n"
        .to_owned()
        + &edit(&edit(CASE, "op: requantize", "<<: *common"), "rshift: [7, 3]", "<<: *p");
    let variants = [
        format!("\u{feff}---\n{}", CASE.replace('\n', "  # note\r\n")),
        CASE.to_uppercase(),
        edit(CASE, "[100, -100, 12, -12]", "[[[0x64, -1e2], [+12, -12.0]]]"),
        edit(
            CASE,
            "dtype: i32, shape: [1, 2, 2], data: [100, -100, 12, -12]",
            "dtype: int32, data: [[[100, -100], [12, -12]]]",
        ),
        edit(CASE, "1518500250, 0x40000000", "1_518_500_250, \"0X4000_0000\""),
        edit(CASE, "axis: 1", "axis: -2, relu: No, zero_point: 0"),
        edit(
            CASE,
            "op: requantize",
            "op: requantize\n    semantics: BM1880\n    agree_with: Quant_Helper",
        ),
        edit(
            CASE,
            "multiplier: [1518500250, 0x40000000], rshift: [7, 3]",
            "scale: [5.5243e-3, 625E-4]",
        ),
        edit(&merged, "mode: qdm", "MODE: qdm"),
        merged,
        format!("---\n{CASE}---\n"),
    ];
    for text in variants {
        let output = Folder::with("a.yaml", &text).run("check a.yaml");
        assert_eq!(output.code, 0, "{text}\n{}", output.stderr);
    }
}

#[test]
fn every_form_that_numpy_writes_is_read() {
    let folder = with_numpy_files();
    let case = edit(
        &edit(CASE, Y, "{file: numpy.npz, key: y_int64}"),
        "[1518500250, 0x40000000]",
        "{file: numpy.npz, key: multiplier}",
    );
    for key in ["plain", "fortran", "big_endian", "int64", "float64", "int16"] {
        folder.write("a.yaml", edit(&case, X, &format!("{{file: numpy.npz, key: {key}}}")));
        folder.expect(0, "check a.yaml");
    }
    folder.write("a.yaml", edit(&case, X, "{file: x.npy}"));
    folder.expect(0, "check a.yaml");
    folder.write(
        "a.yaml",
        edit(
            &edit(CASE, X, "{file: numpy.npz, key: empty}"),
            Y,
            "{dtype: i8, shape: [1, 2, 0], data: []}",
        ),
    );
    folder.expect(0, "check a.yaml");
    let scalar = edit(
        &edit(CASE, X, "{file: numpy.npz, key: scalar}"),
        Y,
        "{dtype: i8, shape: [], data: 6}",
    );
    folder.write(
        "a.yaml",
        edit(&scalar, "[1518500250, 0x40000000], rshift: [7, 3]", "0x40000000, rshift: 3"),
    );
    folder.expect(0, "check a.yaml");
}

#[test]
fn bad_input_is_refused_with_place_and_cause() {
    let folder = with_numpy_files();
    let npy = std::fs::read(folder.path("x.npy")).unwrap();
    folder.write("cut.npy", &npy[..npy.len() - 1]);
    folder.write("cut.npz", &std::fs::read(folder.path("numpy.npz")).unwrap()[..900]);
    let at = npy.windows(9).position(|window| window == b"(1, 2, 3)").unwrap();
    folder.write(
        "huge.npy",
        [&npy[..at], b"(4294967296,4294967296)}", &[b' '; 200][..127 - at - 24], &npy[127..]]
            .concat(),
    );
    folder.write("undriven.memh", "01 ff\n// comment\n01 xx\n");
    let bomb =
        format!("x-a: &a [{}]\nx-b: [{}]\nversion: 1", "0,".repeat(4000), "*a,".repeat(2000));
    let edits = [
        ("version: 1", "version: 2"),
        ("version: 1\n", ""),
        ("version: 1", "verison: 1"),
        ("version: 1", &bomb),
        ("version: 1", &format!("x-deep: {}", "[".repeat(100_000))),
        ("    op:", "   op:"),
        ("    op:", "\top:"),
        ("version: 1", "version:\u{a0}1"),
        ("version: 1", "```yaml\nversion: 1"),
        ("    inputs:", "---\n    inputs:"),
        ("    inputs:", "    in\0puts:"),
        ("axis: 1", "x-is: 1"),
        ("op: requantize", "op: requantize\n    tolerance: -1"),
        ("expected:", "expect:"),
        ("op: requantize", "op: requantise"),
        ("op: requantize", "op: requantize\n    op: saturate"),
        ("op: requantize", "op: requantize\n    semantics: gemlowp"),
        ("op: requantize", "op: requantize\n    agree_with: [cv183]"),
        (
            "cases:\n",
            "cases:\n  - {name: conv1, op: saturate, inputs: {x: {dtype: f32, data: [1]}}}\n",
        ),
        ("mode: qdm", "mode: qdm, MODE: shift"),
        ("mode: qdm", "mode: shift"),
        ("mode: qdm", "zero_point: 3"),
        ("rshift: [7, 3]", "rshfit: [7, 3]"),
        ("rshift: [7, 3], ", ""),
        ("[7, 3]", "[7, 3, 1]"),
        ("[7, 3]", "[7, -1]"),
        ("[7, 3]", "[7, 010]"),
        ("axis: 1", "axis: 3"),
        ("0x40000000", "0x100000000"),
        ("0x40000000", "-1"),
        ("      x:", "      z:"),
        ("12, -12]", "12]"),
        ("12, -12]", "12, 1.5]"),
        ("[100, -100, 12, -12]", "[[100, -100, 12], [-12]]"),
        ("dtype: i32", "dtype: f32"),
        ("dtype: i32, ", ""),
        (X, "{dtype: i32, shape: [100000, 100000], random: {seed: 1}}"),
        (X, "{dtype: i32, shape: [4], random: {seed: 1, min: 2, max: 1}}"),
        (X, "{dtype: i32, range: {from: -2147483648, to: 2147483647}}"),
        (X, "{file: cut.npy}"),
        (X, "{file: huge.npy}"),
        (X, "{file: cut.npz, key: plain}"),
        (X, "{file: numpy.npz}"),
        (X, "{file: numpy.npz, key: plane}"),
        (X, "{file: numpy.npz, key: fraction}"),
        (X, "{file: numpy.npz, key: too_large}"),
        (X, "{file: numpy.npz, key: text}"),
        (X, "{file: numpy.npz, key: structured}"),
        (Y, "{dtype: i8, data: [1, -1, 1]}"),
        (Y, "{dtype: u8, data: [1, 255, 1, 255]}"),
        (Y, "{dtype: i8, data: [1, 0xff, 1, 0xff]}"),
        (Y, "{dtype: i8, file: undriven.memh}"),
    ];
    let message = |(old, new): &(&str, &str)| {
        folder.write("a.yaml", edit(CASE, old, new));
        folder.refusal("check a.yaml")
    };
    insta::assert_snapshot!(edits.iter().map(message).collect::<String>());

    folder.write("a.yaml", edit(CASE, X, "{file: missing.npy}"));
    assert!(
        folder
            .refusal("check a.yaml")
            .starts_with("error: a.yaml:7: case \"conv1\": input `x`: missing.npy: ")
    );
    folder.write(
        "a.yaml",
        [0xff, 0xfe].into_iter().chain(CASE.bytes().flat_map(|byte| [byte, 0])).collect::<Vec<_>>(),
    );
    assert!(folder.refusal("check a.yaml").contains("save the file as UTF-8"));
}

#[test]
fn parameters_that_an_op_cannot_take_are_named() {
    let refused = [
        ("quantize -p scale=0 --value 1", "scale"),
        ("quantize -p scale=nan -s torchao-neon --value 1", "scale"),
        ("quantize -p scale=1 -p zero_point=128 --value 1", "zero_point"),
        ("quantize -p scale=1 -p qmin=5 -p qmax=4 --value 1", "qmin"),
        ("choose_qparams -p nbit=9 --value 0,1", "nbit"),
        ("qlinear_mul -p a_scale=1 -p b_scale=-1 -p y_scale=1 --value 1,1", "b_scale"),
        (
            "qlinear_mul -p a_scale=1 -p b_scale=1 -p y_scale=1 -p a_zero_point=256 --value 1,1",
            "a_zero_point",
        ),
        ("scale -p x_scale=1 -p y_scale=inf -p scale=1 --value 1", "y_scale"),
        ("scale -p x_scale=1 -p y_scale=1 -p scale=1,inf --value 1", "scale"),
        ("scale -p x_scale=1 -p y_scale=1 -p scale=1 -p y_zero_point=-1 --value 1", "y_zero_point"),
    ];
    for (arguments, name) in refused {
        let message = Folder::new().refusal(&format!("explain {arguments}"));
        assert!(message.contains(&format!("parameter `{name}`")), "{message}");
    }
}

/// These files were written by the first release. They must never be regenerated.
#[test]
fn files_stored_in_format_1_still_pass() {
    let report = qdmsim::check(in_repository("tests/data/format-1")).unwrap();
    report.assert_passed();
    assert_eq!(report.passed(), 8);
}

#[test]
fn a_dump_that_is_empty_or_may_be_decimal_is_refused() {
    let folder = Folder::with("a.yaml", edit(CASE, Y, "{file: y.txt, dtype: i8}"));
    for (text, cause) in [("// nothing\n", "has no words"), ("1\n-1\n1\n-1\n", "could be decimal")]
    {
        folder.write("y.txt", text);
        assert!(folder.refusal("check a.yaml").contains(cause), "{text}");
    }
    folder.write("y.txt", "01 ff 01 ff");
    folder.expect(0, "check a.yaml");
}

#[cfg(unix)]
#[test]
fn a_broken_link_matters_only_if_it_is_a_vector_file() {
    let folder = Folder::with("a.yaml", CASE);
    let link = |to, name| std::os::unix::fs::symlink(to, folder.path(name)).unwrap();
    link("nowhere", ".#a.yaml");
    link("nowhere", "build");
    link(".", "again");
    assert_eq!(folder.json(0, "check .")["passed"], 1);
    link("nowhere", "b.yaml");
    let report = folder.json(2, "check .");
    assert_eq!([&report["passed"], &report["failed"]], [1, 1]);
}

#[test]
fn no_tolerance_is_large_enough_to_let_nan_through() {
    let case = edit(CASE, "op: requantize", "op: requantize\n    tolerance: 1e16");
    assert!(Folder::with("a.yaml", case).refusal("check a.yaml").contains("range of u32"));
}
