//! Someone's own design: a program under test, and the results of a test bench.

use super::{CASE, Folder, edit};

/// A program whose greeting and answers are these bytes. It keeps what it is sent.
#[cfg(unix)]
fn answering(bytes: &[u8], then: &str) -> Folder {
    let folder = Folder::with("a.yaml", CASE);
    folder.write("answers", bytes);
    folder.write("dut.sh", format!("cat answers\n{then}\n"));
    folder
}

#[cfg(unix)]
fn replay(folder: &Folder, code: i32, timeout: f64) -> serde_json::Value {
    let test = format!("test requantize --replay a.yaml --timeout {timeout} --format json");
    serde_json::from_str(&folder.expect(code, &format!("{test} -- sh dut.sh"))).unwrap()
}

#[cfg(unix)]
#[test]
fn the_protocol_is_the_manuals() {
    let folder = answering(b"QDM1\0\0\0\0\0\0\0\0\x01\xff\x01\xff", "cat >request");
    let report = replay(&folder, 0, 60.0);
    assert!(report["elements"] == 4 && report["failure"].is_null());
    let head = [1, 2, 2, 0, 0, -128, 127, 0];
    let lists = [1518500250, 1 << 30, 7, 3, 0, 0, 0, 0, 0, 0];
    let words = head.into_iter().chain(lists).chain([100, -100, 12, -12]);
    let request: Vec<_> = words.flat_map(i32::to_le_bytes).collect();
    assert_eq!(std::fs::read(folder.path("request")).unwrap(), request);
}

#[cfg(unix)]
#[test]
fn a_program_that_breaks_down_fails_with_its_input_saved() {
    let right = b"QDM1\0\0\0\0\0\0\0\0\x01\xff\x01\xff";
    for (bytes, then, kind) in [
        (&right[..8], "exit 3", "crash"),
        (&right[..8], "exec sleep 60", "hang"),
        (&right[..14], "exit 0", "protocol"),
        (&right[..], "echo more", "protocol"),
        (&right[..], "exit 3", "crash"),
        (b"Hello, world", "exit 0", "protocol"),
        (b"QDM1\0\0\0\0\x02\0\0\0no", "exit 0", "complaint"),
    ] {
        let folder = answering(bytes, then);
        let timeout = if kind == "hang" { 0.3 } else { 60.0 };
        let failure = &replay(&folder, 1, timeout)["failure"];
        assert_eq!([&failure["kind"], &failure["file"]], [kind, "failure.yaml"], "{then}");
        folder.expect(0, "check failure.yaml");
    }
}

#[test]
fn a_test_that_cannot_be_run_is_refused() {
    let folder = Folder::new();
    for (arguments, cause) in [
        ("test requantize -- ./absent", "./absent cannot be started"),
        ("test requantize --exhaustive -- ./absent", "`multiplier`: it is needed here"),
        ("test requantize -p rshift=40 -- ./absent", "40 is outside 0..31"),
        ("harness axpy -o h", "only requantize"),
        ("gen requantize --suite thorough --count 3 -o a.yaml", "--elements limits its size"),
    ] {
        let message = folder.refusal(arguments);
        assert!(message.contains(cause), "{message}");
    }
    assert!(folder.names("").is_empty());
}

#[cfg(unix)]
#[test]
fn a_script_that_its_interpreter_cannot_run_is_no_failure_of_the_design() {
    let folder = answering(b"", "exit 2");
    assert!(folder.refusal("test requantize -- sh dut.sh").contains("cannot be started"));
}

#[test]
fn the_thorough_suite_stays_within_a_range_of_normalized_multipliers() {
    let design = "version: 1\nmultiplier: {min: 128, max: 255}\nrshift: {min: 8, max: 9}\n\
                  steps: [multiply, {shift: rshift, round: floor}, saturate]";
    let folder = Folder::with("n.semantics.yaml", design);
    folder.expect(
        0,
        "gen requantize -s n.semantics.yaml --suite thorough --elements 20000 -o a.yaml",
    );
    folder.expect(0, "check a.yaml");
}

#[test]
fn the_default_suite_says_what_it_leaves_out() {
    let report = Folder::new().expect(0, "gen requantize -o a.yaml");
    assert!(report.contains("of the 32 shifts") && report.contains("--suite thorough"), "{report}");
}

fn two_cases() -> Folder {
    let second = edit(CASE, "conv1", "wide").replace("axis: 1", "output: i16").replace("i8", "i16");
    Folder::with("a.yaml", CASE.to_owned() + second.split_once("cases:\n").unwrap().1)
}

#[test]
fn a_stream_has_a_line_for_each_element() {
    let folder = two_cases();
    folder.expect(0, "export a.yaml --to stream -o s");
    let stimulus = folder.read("s/stimulus.memh");
    let lines: Vec<_> = stimulus.lines().collect();
    assert_eq!(lines.len(), 8);
    assert_eq!(lines[1], "ffffff9c 0 0 5a82799a 7 0 0 0 0 0 ffffff80 7f 0");
    assert_eq!(lines[6], "c 0 0 40000000 3 0 0 2 0 0 ffff8000 7fff 0");
    assert_eq!(folder.read("s/expected.memh"), "0001\nffff\n".repeat(4));
    assert!(folder.read("s/stream.vh").contains("COLUMN_RSHIFT = 4;"));
    folder.expect(0, "check a.yaml --actual s/expected.memh");
}

#[test]
fn what_a_bench_wrote_back_is_judged() {
    let folder = two_cases();
    folder.write("y.memh", "01\r\nFF\r\n01\r\nff\r\n1 ffffffff 1 0\r\n");
    let report = folder.json(1, "check a.yaml --actual y.memh");
    assert!(report["passed"] == 1 && report["cases"][1]["failures"][0]["kind"] == "actual");
    folder.expect(0, "check a.yaml --actual y.memh --filter conv1");
    let cases = &folder.json(1, "identify a.yaml --actual y.memh")["cases"];
    assert!(cases[0]["matches"][0] == "cv183x" && cases[1]["matches"][0].is_null());

    for (dump, cause) in [
        (
            "01 ff 01 ff 01",
            "it has 5 results, but the cases of a.yaml have 8; did the test bench stop in case \"wide\"",
        ),
        ("01 ff 01 ff 1 1 1 1 1", "it has 9 results"),
        ("01 ff 01 ff\nxxxx 1 1 1", "y.memh:2: word 4 is `xxxx`"),
        ("01 ff 01 01ff 1 1 1 1", "more bits than i8"),
    ] {
        folder.write("y.memh", dump);
        let message = folder.refusal("check a.yaml --actual y.memh");
        assert!(message.contains(cause), "{message}");
    }
}
