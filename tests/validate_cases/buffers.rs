//! Raw command buffers, traces and changed fields.

use crate::*;

fn kernel(name: &str) -> PathBuf {
    deploy("kernel").join(name).with_extension("bin")
}

fn on_image(command: &str, buffer: &Path, more: &[&dyn AsRef<OsStr>]) -> Outcome {
    qdmsim(
        &[&[&command as _, &buffer as _, &"--memory" as _, &kernel("before") as _], more].concat(),
    )
}

#[test]
fn each_mistake_in_a_kernel_is_found_without_its_result() {
    for (name, first) in [
        ("good", None),
        ("stride", Some(("unwritten-read", 3))),
        ("race", Some(("race", 3))),
        ("noload", Some(("unwritten-read", 2))),
        ("dropped", Some(("unwritten-read", 3))),
        ("shape", Some(("illegal", 3))),
        ("phys", Some(("out-of-bounds", 0))),
    ] {
        let outcome = on_image("validate", &kernel(name), &[&"--format=json"]);
        let found = &outcome.json()["findings"][0];
        let found = found["kind"].as_str().zip(found["instruction"].as_i64());
        assert_eq!((outcome.code, found), (first.is_some().into(), first), "{name}");
    }
}

#[test]
fn the_image_is_placed_by_origin_and_bases() {
    let folder = tempdir().unwrap();
    let after = folder.path().join("after.bin");
    for (name, flags) in [
        ("good", ["--origin=0", "--bases=0"]),
        ("phys", ["--origin=0x8b400000", "--bases=0"]),
        ("good", ["--origin=0x8b400000", "--bases=0x8b400000,4"]),
    ] {
        assert_eq!(on_image("run", &kernel(name), &[&"-o", &after, &flags[0], &flags[1]]).code, 0);
        assert_eq!(fs::read(&after).unwrap(), fs::read(kernel("after")).unwrap());
        let expected: [&dyn AsRef<OsStr>; 5] =
            [&"--expected", &kernel("after"), &"--strict", &flags[0], &flags[1]];
        assert_eq!(on_image("validate", &kernel(name), &expected).code, 0);
    }
    on_image("run", &kernel("phys"), &[&"-o", &after])
        .assert_refused(&["instruction 0", "--origin"]);
    on_image("run", &kernel("good"), &[&"-o", &after, &"--origin=16"])
        .assert_refused(&["outside the image"]);
    on_image("run", &kernel("good"), &[&"-o", &kernel("before")]).assert_refused(&["an input too"]);
}

#[test]
fn a_wrong_byte_is_followed_back_to_the_loads() {
    let flags: [&dyn AsRef<OsStr>; 4] =
        [&"--expected", &kernel("after"), &"--set=1.src_base_addr_low=0x41", &"--format=json"];
    let report = on_image("validate", &kernel("good"), &flags).json();
    let first = &report["findings"][0];
    assert_eq!((&first["kind"], &first["instruction"]), (&json!("mismatch"), &json!(3)));
    assert!(first["sources"].as_array().unwrap().iter().any(|it| it["instruction"] == 1));
}

#[test]
fn a_vector_file_takes_bin_files_and_fails_on_a_race() {
    let copy = Copy::of(&deploy("kernel"));
    let path = copy.0.path().join("case.yaml");
    for (name, params, code) in [
        ("good", "{}", 0),
        ("phys", "{origin: 0x8b400000}", 0),
        ("race", "{}", 1),
        ("stride", "{}", 1),
    ] {
        let inputs = format!("{{cmdbuf: {{file: {name}.bin}}, memory: {{file: before.bin}}}}");
        let case = format!("name: k, op: cmdbuf, params: {params}, inputs: {inputs}");
        fs::write(
            &path,
            format!("version: 1\ncases: [{{{case}, expected: {{memory: {{file: after.bin}}}}}}]"),
        )
        .unwrap();
        let outcome = qdmsim(&[&"check", &path]);
        assert_eq!(
            (outcome.code, outcome.stdout.contains("race with")),
            (code, name == "race"),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn a_trace_gives_the_sources_and_a_stop_gives_local_memory() {
    let folder = tempdir().unwrap();
    let [trace, local, after] =
        ["trace.txt", "local.npy", "after.bin"].map(|it| folder.path().join(it));
    let flags: [&dyn AsRef<OsStr>; 7] =
        [&"--trace", &trace, &"--local", &local, &"--stop-after=3", &"-o", &after];
    assert_eq!(on_image("run", &kernel("stride"), &flags).code, 0);
    let lines = fs::read_to_string(&trace).unwrap();
    assert_eq!(lines.lines().count(), 4);
    assert!(
        lines.ends_with("input<-0[32] weights<-1[180] records<-unwritten[14] records<-2[76]\n")
    );
    // The store has not run, and each channel of the input is in a lane of its own.
    let (before, local) = (fs::read(kernel("before")).unwrap(), fs::read(&local).unwrap());
    assert_eq!(fs::read(&after).unwrap(), before);
    let lanes = &local[local.len() - 8 * 32768..];
    assert_eq!([&lanes[..16], &lanes[32768..][..16]].concat(), before[..32]);

    // What came before a fault is kept, and a race shows in a run that is stopped too.
    on_image("run", &kernel("shape"), &[&"--trace", &trace]).assert_refused(&["instruction 3"]);
    assert_eq!(fs::read_to_string(&trace).unwrap().lines().count(), 3);
    assert_eq!(on_image("run", &kernel("race"), &[&"--stop-after=2"]).code, 1);
}

#[test]
fn fields_have_the_register_names_of_their_chip() {
    let fields = |path: &Path, index: usize, set: &str| {
        let report =
            qdmsim(&[&"inspect", &path, &"--fields", &"--format=json", &"--set", &set]).json();
        report["instructions"][index]["fields"].clone()
    };
    let newer = fields(&kernel("good"), 3, "cmdbuf:3.OPT_RES_SHIFT=0x3");
    assert_eq!([&newer["opt_res_shift"], &newer["res0_c"], &newer["opd1_addr"]], [3, 10, 0x60]);
    let older = fields(&deploy("groups.cv183x/groups.cvimodel"), 8, "8.opt_right_shift=2");
    assert_eq!([&older["opt_right_shift"], &older["opt_res0_int8"]], [2, 1]);
    assert!(older.get("opt_res_shift").is_none() && newer.get("opd0_ins_fp").is_none());
    // A change can make an illegal buffer legal.
    let folder = tempdir().unwrap();
    let after = folder.path().join("after.bin");
    let wrong = qdmsim(&[&"inspect", &kernel("shape"), &"--fields", &"--format=json"]).json();
    let differing = wrong["instructions"][3]["fields"].as_object().unwrap().iter();
    let differing =
        differing.filter(|(name, value)| *name != "opt_res_shift" && newer[name] != **value);
    let changes: Vec<_> =
        differing.map(|(name, _)| format!("--set=3.{name}={}", newer[name])).collect();
    let flags = changes.iter().map(|it| it as &dyn AsRef<OsStr>).chain([&"-o" as _, &after as _]);
    assert_eq!(on_image("run", &kernel("shape"), &flags.collect::<Vec<_>>()).code, 0);
    assert_eq!(fs::read(&after).unwrap(), fs::read(kernel("after")).unwrap());
}

#[test]
fn bad_buffers_and_bad_changes_are_refused_with_their_place() {
    let folder = tempdir().unwrap();
    let (path, good) = (folder.path().join("k.bin"), fs::read(kernel("good")).unwrap());
    let mixed = [&good[..72], &[0xA5], &good[73..]].concat();
    for (bytes, words) in [
        (&good[..300], &["k.bin", "instruction 3 (byte 0xd8)", "ends inside"][..]),
        (&mixed[..], &["instruction 1 (byte 0x48)", "cv183x", "cv181x"]),
        (&good[1..], &["byte 0 is 0x40"]),
        (&[], &["empty"]),
    ] {
        fs::write(&path, bytes).unwrap();
        qdmsim(&[&"inspect", &path]).assert_refused(words);
        on_image("run", &path, &[&"--stop-after=0"]).assert_refused(words);
        on_image("validate", &path, &[]).assert_refused(words);
    }
    for (flag, words) in [
        ("--set=3.res0_adr=0", "did you mean `res0_addr`"),
        ("--set=0.res0_addr=0", "a field of the TIU"),
        ("--set=3.res0_c=4096", "12 bits: 0 to 4095"),
        ("--set=3.res0_c=-1", "12 bits"),
        ("--set=5.res0_c=1", "no instruction 5; the buffer has 5"),
        ("--set=3.res0_c", "INSTRUCTION.FIELD=VALUE"),
        ("--stop-after=5", "no instruction 5"),
        ("--stop-after=main:1", "unknown section"),
        ("--layers", "is for a model"),
    ] {
        on_image("run", &kernel("good"), &[&"-o", &folder.path().join("a.bin"), &flag])
            .assert_refused(&[words]);
    }
    qdmsim(&[&"validate", &kernel("good")]).assert_refused(&["--memory"]);
    on_image("validate", &kernel("good"), &[&"--expected", &kernel("good")])
        .assert_refused(&["408 bytes"]);
    on_image("validate", &deploy("groups.cv183x"), &[]).assert_refused(&["--memory", "is a model"]);
}
