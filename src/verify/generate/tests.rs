use sha2::{Digest, Sha256};

use super::*;

fn suite(call: &Call, seed: u64) -> GenerateReport {
    generate(call, &GenerateOptions { seed, ..Default::default() }, Control::default()).unwrap()
}

fn call(semantics: &Semantics) -> Call {
    Call::of(semantics.clone(), Params::default())
}

// The digests are regression snapshots, which must never change: a seed's bytes are a promise.
#[test]
fn each_ops_last_semantics_keeps_its_suite() {
    insta::assert_snapshot!(default_suites(true));
}

/// Apart from the test above, so that an emulated run can leave it out.
#[test]
fn the_other_semantics_keep_their_suites() {
    insta::assert_snapshot!(default_suites(false));
}

/// The digests of default suites, each of which must catch all, pass and be identified.
fn default_suites(last: bool) -> String {
    let (folder, mut digests) = (tempfile::tempdir().unwrap(), String::new());
    for op in Op::all().filter(|op| op.is_arithmetic()) {
        let chosen = |&(index, _): &(usize, _)| match index + 1 == op.semantics.len() {
            true => last,
            // A layer's other suites differ only in what `requantize` gives them.
            false => !last && (index == 0 || op.layer_form().is_none()),
        };
        for (_, semantics) in op.semantics.iter().enumerate().filter(chosen) {
            let path = folder.path().join("suite.yaml");
            let options = GenerateOptions { seed: 1, ..Default::default() };
            let report =
                crate::jobs::generate(&call(semantics), &options, &path, true, Control::default())
                    .unwrap();
            let coverage = &report.mistakes;
            let missed: Vec<_> =
                coverage.iter().filter(|entry| entry.caught_by.is_none()).collect();
            assert!(
                missed.is_empty() && coverage.len() >= 10,
                "{} {}: {missed:?}",
                op.name,
                semantics.name()
            );

            let mut digest = Sha256::new();
            report.files.iter().for_each(|path| digest.update(std::fs::read(path).unwrap()));
            let digest: String =
                digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
            digests += &format!("{digest} {} {}\n", op.name, semantics.name());

            crate::check(&path).unwrap().assert_passed();
            for case in report.cases().take(2) {
                let found = crate::verify::identify(
                    &case.call,
                    case.inputs,
                    case.expected,
                    Control::default(),
                );
                assert!(found.unwrap().matches.contains(&semantics.name().into()));
            }
        }
    }
    digests
}

#[test]
fn a_wide_result_is_tried_one_step_inside_its_limits() {
    let call = Call::new("requantize").unwrap().param("output", "i16").unwrap();
    let options = GenerateOptions { count: Some(1), ..Default::default() };
    let report = generate(&call, &options, Control::default()).unwrap();
    let y: Vec<_> = report.file.cases[0].expected[0].values().collect();
    assert!([-32768.0, -32767.0, 32766.0, 32767.0].iter().all(|it| y.contains(it)));
}

#[test]
fn other_seeds_catch_all_too() {
    for op in Op::all().filter(|op| op.is_arithmetic()) {
        for seed in [0, 2, u64::MAX] {
            let coverage =
                suite(&call(&op.semantics[seed as usize % op.semantics.len()]), seed).mistakes;
            assert!(
                coverage.iter().all(|entry| entry.caught_by.is_some()),
                "{} {seed}: {coverage:?}",
                op.name
            );
        }
    }
}

#[test]
fn pinned_parameters_make_some_mistakes_uncatchable_and_a_small_shape_misses_others() {
    let mut request =
        (Call::new("requantize").unwrap(), GenerateOptions { seed: 1, ..Default::default() });
    request.0.params = Params::default()
        .with_number("multiplier", 1583594044)
        .with_number("rshift", 9)
        .with_number("bias", 0);
    let fate = |(call, options): &(Call, GenerateOptions), name: &str| {
        let entry = generate(call, options, Control::default())
            .unwrap()
            .mistakes
            .into_iter()
            .find(|entry| entry.mistake == name)
            .unwrap();
        (entry.caught_by.is_some(), entry.uncatchable)
    };
    // No product that matters with this multiplier is a tie in the first rounding.
    assert_eq!(fate(&request, "drop-31-bits/half-away-for-half-up"), (false, true));
    assert_eq!(fate(&request, "next-channel"), (false, true));
    assert_eq!(fate(&request, "one-rounding"), (true, false));
    (request.1.shape, request.1.count) = (Some(vec![1]), Some(1));
    assert_eq!(fate(&request, "wrap"), (false, false));

    // A mistake that only the multipliers which gen chose hide is not uncatchable.
    (request.1.shape, request.1.count) = (None, None);
    request.0.params = Params::default().with_list("rshift", [1, 2]);
    assert_eq!(fate(&request, "32-bit-rounding"), (false, false));
    request.0.params = request.0.params.with_number("multiplier", i32::MAX);
    assert_eq!(fate(&request, "32-bit-rounding"), (true, false));
}
