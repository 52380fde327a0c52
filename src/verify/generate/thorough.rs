//! `gen` with the thorough suite, and what a default suite leaves out in comparison.

use rayon::prelude::*;

use super::{DESCRIPTION, GenerateOptions, GenerateReport, SuiteRequest};
use crate::ops::Call;
use crate::vectors::writer::{NewCase, NewFile};
use crate::verify::calls::add_new;
use crate::verify::thorough::{DEFAULT_ELEMENTS, Extras, ThoroughSuite, measure};
use crate::{Control, Error, Result};

pub(super) fn generate(
    call: &Call,
    options: &GenerateOptions,
    control: Control,
) -> Result<GenerateReport> {
    if options.shape.is_some() || options.count.is_some() {
        let cause = "the thorough suite lays out its own cases, so it takes no `shape` or `count`; \
                     `elements` limits its size";
        return Err(Error::new(cause).naming("shape").naming("count").naming("elements"));
    }
    // A file does not say which outputs and modes its design has, so it gets the plain ones.
    let built_in = call.semantics.file().is_none();
    let (u8, shift_mode) = (built_in, built_in);
    let extras = Extras { zero_point: true, addend: true, u8, shift_mode, ..Extras::default() };
    let limit = options.elements.unwrap_or(DEFAULT_ELEMENTS);
    let suite = ThoroughSuite::new(call, extras, options.seed, limit)?;

    let (mut bound_cases, mut warnings) = (Vec::new(), Vec::new());
    for number in 0..suite.len() {
        control.advance(number, suite.len())?;
        let case = suite.case(number)?;
        let bound = case.bind(&call.semantics)?;
        add_new(&mut warnings, bound.warnings.iter().cloned());
        bound_cases.push((case, bound));
    }
    let coverage = measure(&suite, &bound_cases, control)?;
    let cases =
        bound_cases.par_iter().map(|(case, bound)| case.with_expected(&call.semantics, bound));

    let mut generated = SuiteRequest::new(call, options)?.record();
    generated.retain(|(key, _)| *key != "generator");
    generated.extend([("suite", "thorough".into()), ("elements", limit.to_string())]);
    let file = NewFile {
        description: DESCRIPTION.into(),
        generated,
        cases: cases.collect::<Result<_>>()?,
    };
    let (mistakes, not_covered, files) = Default::default();
    Ok(GenerateReport { mistakes, coverage, not_covered, files, file, warnings })
}

/// What the cases of a default suite never try, though the pinned parameters allow it.
pub(super) fn not_covered(request: &SuiteRequest, cases: &[NewCase]) -> Vec<String> {
    let mut gaps = vec!["mistakes that are not in the catalogue".to_owned()];
    if request.op.layer_form().is_some() {
        gaps[0] += ", and the shifts and bits that only the thorough suite of requantize tries";
    }
    let design = request.semantics.design().filter(|_| request.op.name == "requantize");
    let Some(design) = design else { return gaps };
    let mode = |case: &NewCase| case.params.word("mode") == Some("shift");
    let own: Vec<_> = cases.iter().filter(|case| mode(case) == mode(&cases[0])).collect();
    let tried =
        |shift: &i64| own.iter().any(|it| it.params.numbers("rshift").contains(&(*shift as f64)));
    let shifts = design.rshift.min..=design.rshift.max;
    let untried = shifts.clone().filter(|shift| !tried(shift)).count();
    let free = ["rshift", "scale"].iter().all(|name| request.pinned.get(name).is_none());
    if untried > 0 && free && design.takes_rshift() && !own.first().is_none_or(|case| mode(case)) {
        gaps.push(format!("{untried} of the {} shifts", shifts.count()));
    }
    let layout = |case: &NewCase| {
        let x = &case.inputs[0];
        let (channels, run) = case.params.channels(x.shape()).ok()?;
        Some([x.len().checked_div(channels * run)?, channels, run])
    };
    let layouts: Vec<_> = cases.iter().filter_map(layout).collect();
    let most = |dimension: usize| layouts.iter().map(|it| it[dimension]).max().unwrap_or(0);
    if request.pinned.list_length().is_none() {
        gaps.push(format!("more channels than {}", most(1)));
        gaps.push("most tails of the channel-last layout".into());
    }
    gaps.push(format!("longer rows than {}", most(2)));
    if layouts.iter().all(|&[outer, _, run]| outer == 1 || run == 1) {
        gaps.push("a second batch item".into());
    }
    gaps
}
