//! `validate` tells which reading of a quirk a board's outputs follow.

use tempfile::tempdir;

use crate::model_support::*;

#[test]
fn each_quirk_model_tells_the_readings_apart() {
    let scratch = tempdir().unwrap();
    let [instructed, other] = ["instructed.npz", "other.npz"].map(|it| scratch.path().join(it));
    let mut folders = entries(&project("testvectors/board"));
    folders.retain(|it| {
        let name = it.file_name().unwrap().to_string_lossy();
        it.is_dir() && !name.starts_with("plain") && !name.starts_with("shift_range")
    });
    assert_eq!(folders.len(), 15);
    for folder in folders {
        let [model, input, vendor] =
            ["model.cvimodel", "input.npz", "expected.npz"].map(|file| folder.join(file));
        qdmsim(&[&"run", &model, &"-i", &input, &"-o", &instructed, &"--quirks=instructed"]);
        let mut arrays = read_npz(&vendor);
        arrays.values_mut().for_each(|array| array.bytes.fill(0x41));
        write_npz(&other, &arrays);
        for (dump, reading) in
            [(&vendor, "the vendor's"), (&instructed, "the instructed"), (&other, "neither")]
        {
            for quirks in ["--quirks=vendor", "--quirks=instructed"] {
                let report =
                    qdmsim(&[&"validate", &model, &"-i", &input, &"--reference", dump, &quirks]);
                let says = format!("the reference follows {reading} reading");
                assert!(
                    report.stdout.contains(&says),
                    "{says}? {}{}",
                    report.stdout,
                    report.stderr
                );
            }
        }
    }
}

#[test]
fn a_shift_out_of_range_gives_the_vendor_simulators_bits() {
    let [model, input, vendor] = ["model.cvimodel", "input.npz", "expected.npz"]
        .map(|file| project("testvectors/board/shift_range.cv183x").join(file));
    let report = qdmsim(&[&"validate", &model, &"-i", &input, &"--reference", &vendor]).stdout;
    assert!(report.contains("equal  y_Conv") && report.contains("out-of-range"), "{report}");
}
