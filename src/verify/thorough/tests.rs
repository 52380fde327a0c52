//! The suite is measured here without its own coverage model.

use std::collections::HashSet;

use super::{Extras, Stimulus, ThoroughSuite};
use crate::Control;
use crate::ops::Call;
use crate::verify::mistakes::Mistake;
use crate::verify::variant::Variant;
use crate::verify::{GenerateOptions, Suite, generate};

fn call(semantics: &str) -> Call {
    Call::new("requantize").unwrap().semantics(semantics).unwrap()
}

fn cases(call: &Call, seed: u64, limit: usize) -> Vec<Stimulus> {
    let suite = ThoroughSuite::new(call, Extras::default(), seed, limit).unwrap();
    (0..suite.len()).map(|number| suite.case(number).unwrap()).collect()
}

#[test]
fn every_shift_has_ties_of_both_roundings_and_signs_with_and_without_relu() {
    let suite = ThoroughSuite::new(&call("cv183x"), Extras::default(), 0, usize::MAX).unwrap();
    assert!(suite.elements() <= super::DEFAULT_ELEMENTS);
    let mut ties = HashSet::new();
    for number in (0..suite.len()).filter(|&it| suite.blueprints[it].shift.is_some()) {
        let case = suite.case(number).unwrap();
        for (index, &x) in case.x.iter().enumerate() {
            let at = |name| case.params.at(name, case.position(index)[1]).unwrap() as i64 as i32;
            let product = i64::from(x.wrapping_add(at("bias"))) * i64::from(at("multiplier"));
            let (high, shift) = ((product + (1 << 30)) >> 31, at("rshift"));
            let first = product.rem_euclid(1 << 31) == 1 << 30;
            let second = 2 * high.rem_euclid(1 << shift) == 1 << shift;
            for (rounding, _) in [first, second].iter().enumerate().filter(|it| *it.1) {
                if (high >> shift).abs() < 127 {
                    ties.insert((shift, rounding, product < 0, case.params.flag("relu")));
                }
            }
        }
    }
    // At shift 0, the second rounding has nothing to drop.
    assert_eq!(ties.len(), (32 * 2 - 1) * 2 * 2);
}

#[test]
fn it_catches_the_catalogue_without_knowing_it() {
    for semantics in ["cv181x", "float-even", "examples/semantics/nvdla.semantics.yaml"] {
        let call = call(semantics);
        let (mut caught, mut possible) = (Vec::new(), Vec::new());
        for case in cases(&call, 1, 60_000) {
            let (bound, x) = (case.bind(&call.semantics).unwrap(), case.tensor().unwrap());
            let y = case.expected(&bound).unwrap();
            for mistake in Mistake::possible_in(&bound) {
                let wrong = |index| {
                    Variant::wrong(&bound, mistake).element(call.op(), &[x.as_view()], index)
                };
                possible.push(mistake);
                if !caught.contains(&mistake)
                    && (0..y.len()).any(|it| wrong(it).unwrap()[0] != y.value(it))
                {
                    caught.push(mistake);
                }
            }
        }
        let missed: HashSet<_> =
            possible.iter().filter(|it| !caught.contains(it)).map(|it| it.name()).collect();
        assert!(caught.len() > 20 && missed.is_empty(), "{semantics}: {missed:?}");
    }
}

#[test]
fn pins_the_limit_and_the_seed_are_obeyed() {
    let pinned = call("tflite").param("rshift", [3, -2, 9]).unwrap().param("relu", "true").unwrap();
    let suite = cases(&pinned, 5, 9000);
    assert!((4000..=9000).contains(&suite.iter().map(|case| case.x.len()).sum::<usize>()));
    assert!(
        suite
            .iter()
            .all(|it| it.params.numbers("rshift") == [3.0, -2.0, 9.0] && it.params.flag("relu"))
    );
    assert!(suite == cases(&pinned, 5, 9000) && suite != cases(&pinned, 6, 9000));
}

#[test]
fn each_bit_of_a_files_addend_matters() {
    let call = call("examples/semantics/pulp-nn.semantics.yaml");
    let options =
        GenerateOptions { suite: Suite::Thorough, elements: Some(50_000), ..Default::default() };
    let bins = generate(&call, &options, Control::default()).unwrap().coverage;
    let of_addend = bins.iter().filter(|bin| bin.bin.starts_with("bits/addend/") && bin.hits > 0);
    assert_eq!(of_addend.count(), 2 * 32);
}

#[test]
fn an_empty_bin_says_why() {
    let call = call("cv183x").param("multiplier", 1 << 30).unwrap().param("rshift", 4).unwrap();
    let options =
        GenerateOptions { suite: Suite::Thorough, elements: Some(20_000), ..Default::default() };
    let bins = generate(&call, &options, Control::default()).unwrap().coverage;
    assert!(bins.iter().all(|bin| bin.why_empty.is_some() == (bin.hits == 0)));
    let hits = |name| bins.iter().find(|bin| bin.bin == name).unwrap().hits;
    assert!(hits("ties/rshift=4/shift/tie/negative") > 0);
    // Half of an integer is never just above a half.
    assert_eq!(hits("ties/rshift=4/drop-31-bits/just-above/positive"), 0);
}
