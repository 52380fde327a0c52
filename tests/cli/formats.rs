//! Arrays, dumps and YAML as other programs write them.

use super::*;

const Y: &str = "{dtype: i8, shape: [1, 2, 2], data: [1, -1, 1, -1]}";

fn npy(descr: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{descr}', 'fortran_order': False, 'shape': ({shape},), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{header:117}\n").as_bytes(), data].concat()
}

fn one_case(op: &str, rest: &str) -> Folder {
    Folder::with("a.yaml", format!("version: 1\ncases:\n  - {{name: a, op: {op}, {rest}}}\n"))
}

#[test]
fn floats_of_any_width_are_read() {
    let case = |dtype| {
        let inputs = format!("inputs: {{x: {{file: x.npy{dtype}}}}}");
        one_case("saturate", &format!("{inputs}, expected: {{y: {{dtype: i8, data: [2, -3]}}}}"))
    };
    let folder = case("");
    folder.write("x.npy", npy("<f2", "2", &[0x00, 0x40, 0x00, 0xc2]));
    folder.expect(0, "check a.yaml");

    let folder = case(", dtype: f32");
    folder.write("x.npy", npy("<f8", "2", &[2.1f64, -3.1].map(f64::to_le_bytes).concat()));
    folder.expect(0, "check a.yaml");
    folder.write("x.npy", npy("<f8", "2", &[2.1f64, 1e300].map(f64::to_le_bytes).concat()));
    assert!(folder.refusal("check a.yaml").contains("too large for f32"));
}

#[test]
fn integers_of_any_type_are_read_if_they_fit() {
    let ints = |values: [i32; 4]| npy("<i4", "4", &values.map(i32::to_le_bytes).concat());
    for tensor in ["{file: y.npy}", "{file: y.npy, dtype: i8}"] {
        let folder = Folder::with("a.yaml", edit(CASE, Y, tensor));
        folder.write("y.npy", ints([1, -1, 1, -1]));
        folder.expect(0, "check a.yaml");
        folder.write("y.npy", ints([1, -1, 1, 255]));
        assert!(folder.refusal("check a.yaml").contains("element 3 is 255"));
    }
    let folder = one_case(
        "qlinear_mul",
        "params: {a_scale: 1, b_scale: 1, y_scale: 1}, inputs: {a: {file: a.npy}, b: {file: b.npy}}, \
         expected: {y: {dtype: u8, data: [200, 0, 3, 0]}}",
    );
    folder.write("a.npy", ints([200, 2, 3, 4]));
    folder.write("b.npy", npy("|b1", "4", &[1, 0, 1, 0]));
    folder.expect(0, "check a.yaml");
}

#[test]
fn the_vendors_archives_are_read_unless_they_are_cut() {
    let folder = one_case(
        "requantize",
        "params: {multiplier: 1, rshift: 0}, inputs: {x: {file: w.npz, key: y_Conv_bias_int32}}",
    );
    let exported = |name: &str, out: &str| {
        folder.write("w.npz", std::fs::read(in_repository("tests/data").join(name)).unwrap());
        folder.expect(0, &format!("export a.yaml --to memh -o {out}"));
        folder.read(&format!("{out}/a/x.memh"))
    };
    assert_eq!(exported("vendor-plain.npz", "plain"), exported("vendor-zip64.npz", "zip64"));
    let whole = std::fs::read(folder.path("w.npz")).unwrap();
    folder.write("w.npz", &whole[..whole.len() - 30]);
    assert!(folder.refusal("check a.yaml").contains("truncated"));
}

#[test]
fn a_file_that_is_not_read_gets_its_true_cause() {
    let case = |file| {
        one_case(
            "requantize",
            &format!(
                "params: {{multiplier: 1, rshift: 0}}, inputs: {{x: {{file: {file}}}}}, agree_with: gemmlowp"
            ),
        )
    };
    let data = |name| std::fs::read(in_repository("tests/data").join(name)).unwrap();
    for (file, bytes, cause) in [
        ("x.npz", b"\xff\xd8\xff\xe0\0\x10JFIF".to_vec(), "this is a picture"),
        ("x.npz", data("x.npy"), "this is an npy file"),
        ("x.npz", data("bzip2.npz"), "bzip2"),
        ("x.npy", npy("=i4", "1", &[0; 4]), "'descr': '=i4'"),
    ] {
        let folder = case(file);
        folder.write(file, bytes);
        let refusal = folder.refusal("check a.yaml");
        assert!(refusal.contains(cause), "{refusal}");
    }
    let folder = case("no-suffix.npz");
    folder.copy_in("tests/data/no-suffix.npz");
    folder.expect(0, "check a.yaml");
}

#[test]
fn dumps_are_read_as_people_write_them() {
    let folder = Folder::with("a.yaml", edit(CASE, Y, "{file: y.txt, dtype: i8}"));
    for text in
        ["// 0x00000000\r01\rff\r01\rff\r", "0x1,\n0xff,\n0x1, 0xFF", "01/* a */ff 01//\nff"]
    {
        folder.write("y.txt", text);
        folder.expect(0, "check a.yaml");
    }
    for (text, cause) in [
        ("// results\n1\n10\n1\n10\n", "could be decimal"),
        ("index\n01 ff 01 ff", "y.txt:1: `index` is not a hexadecimal word"),
        ("01\rff\r0x\rff", "y.txt:3: word 2 is `0x`: it has unknown"),
        ("01 ff /*/ 01 ff", "not closed"),
    ] {
        folder.write("y.txt", text);
        let refusal = folder.refusal("check a.yaml");
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn only_true_nesting_and_true_aliases_count_against_the_limits() {
    let kind = |text: String| {
        let folder = Folder::with("a.yaml", text + CASE);
        qdmsim::check(folder.path("a.yaml")).err().map(|error| error.kind())
    };
    let limit = Some(qdmsim::ErrorKind::Limit);
    for level in ["[\"]\",", "['}',", "[ # ]\n", "[a\n- b,", "{a: ", "[&a ", "[\"\\\"]\","] {
        assert_eq!(kind(format!("x-a: {}\n", level.repeat(100_000))), limit, "{level}");
    }
    let prose = |n| format!("x-{n}: in [0, 1) # or [\nx-q{n}: \"[\"\n");
    assert_eq!(kind((0..1000).map(prose).collect()), None);
    let (padding, list) = ("a".repeat(1 << 20), "~,".repeat(1000));
    assert_eq!(
        kind(format!("x-p: {padding}\nx-a: &a [{list}]\nx-b: [{}]\n", "*a,".repeat(2100))),
        limit
    );
}
