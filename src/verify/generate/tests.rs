use sha2::{Digest, Sha256};

use super::*;
use crate::formats::files::Files;
use crate::vectors::VectorFile;
use crate::verify::identify::identify;

fn request(op: &'static Op, semantics: usize, seed: u64) -> Request {
    Request {
        op,
        semantics: op.semantics[semantics].clone(),
        seed,
        pinned: Params::default(),
        dtype: None,
        shape: None,
        count: None,
    }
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
    for op in Op::all().filter(|op| op.arithmetic().is_ok()) {
        let chosen = |(index, _): &(usize, _)| (index + 1 == op.semantics.len()) == last;
        for (index, semantics) in op.semantics.iter().enumerate().filter(chosen) {
            let (file, coverage) = generate(&request(op, index, 1), &|_, _| {}).unwrap();
            let missed: Vec<_> =
                coverage.iter().filter(|entry| entry.caught_by.is_none()).collect();
            assert!(
                missed.is_empty() && coverage.len() >= 10,
                "{} {}: {missed:?}",
                op.name,
                semantics.name()
            );

            let path = folder.path().join("suite.yaml");
            let mut digest = Sha256::new();
            file.write(&path, true)
                .unwrap()
                .iter()
                .for_each(|path| digest.update(std::fs::read(path).unwrap()));
            let digest: String =
                digest.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
            digests += &format!("{digest} {} {}\n", op.name, semantics.name());

            crate::check(&path).unwrap().assert_passed();
            let files = Files::default();
            for case in VectorFile::read(&files, &path).unwrap().cases.iter().take(2) {
                assert!(
                    identify(&case.load(&files).unwrap())
                        .unwrap()
                        .matches
                        .contains(&semantics.name().into())
                );
            }
        }
    }
    digests
}

#[test]
fn other_seeds_catch_all_too() {
    for op in Op::all().filter(|op| op.arithmetic().is_ok()) {
        for seed in [0, 2, u64::MAX] {
            let coverage =
                generate(&request(op, seed as usize % op.semantics.len(), seed), &|_, _| {})
                    .unwrap()
                    .1;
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
    let mut request = request(Op::named("requantize").unwrap(), 0, 1);
    request.pinned = Params::default()
        .with_number("multiplier", 1583594044)
        .with_number("rshift", 9)
        .with_number("bias", 0);
    let fate = |request: &Request, name: &str| {
        let entry = generate(request, &|_, _| {})
            .unwrap()
            .1
            .into_iter()
            .find(|entry| entry.mistake == name)
            .unwrap();
        (entry.caught_by.is_some(), entry.uncatchable)
    };
    // No product that matters with this multiplier is a tie in the first rounding.
    assert_eq!(fate(&request, "drop-31-bits/half-away-for-half-up"), (false, true));
    assert_eq!(fate(&request, "next-channel"), (false, true));
    assert_eq!(fate(&request, "one-rounding"), (true, false));
    (request.shape, request.count) = (Some(vec![1]), Some(1));
    assert_eq!(fate(&request, "wrap"), (false, false));

    // A mistake that only the multipliers which gen chose hide is not uncatchable.
    (request.shape, request.count) = (None, None);
    request.pinned = Params::default().with_list("rshift", [1, 2]);
    assert_eq!(fate(&request, "32-bit-rounding"), (false, false));
    request.pinned = request.pinned.with_number("multiplier", i32::MAX);
    assert_eq!(fate(&request, "32-bit-rounding"), (true, false));
}
