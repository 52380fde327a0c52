//! `gen`: vectors that catch every catalogued mistake.
//!
//! A seed must give the same bytes in every release. Any change here, in the ops' scenarios or in
//! the catalogue that alters them needs a new [`GENERATOR`], chosen by a flag.

mod fill;
mod plan;
mod solve;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use serde::Serialize;

use super::calls::{GeneratedCase, add_new};
use super::domain::Found;
use super::mistakes::Mistake;
use super::variant::{Variant, distance};
use crate::formats::yaml::quote;
use crate::num::Rng;
use crate::ops::{Call, Op, Param, ParamType, Params, Scenario, Semantics, Value};
use crate::tensor::views;
use crate::vectors::writer::{NewCase, NewFile, value_text};
use crate::{Control, DType, Judged, Result, Verdict, Warning};
use fill::Filled;
use plan::SuitePlan;
use solve::Solved;

const GENERATOR: u32 = 1;

/// What [`generate`] makes. The same options and call give the same cases in every release.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// Decides every random choice.
    pub seed: u64,
    /// The shape of every case.
    pub shape: Option<Vec<usize>>,
    /// How many cases: the most telling ones first, then realistic random ones.
    pub count: Option<usize>,
}

/// The cases that [`generate`] made, and the catalogued mistakes that they catch.
#[non_exhaustive]
pub struct GenerateReport {
    /// One for each mistake that the semantics allows.
    pub mistakes: Vec<MistakeCoverage>,
    /// The files that were written.
    pub files: Vec<PathBuf>,
    pub(crate) file: NewFile,
    warnings: Vec<Warning>,
}

impl GenerateReport {
    /// The cases, in order.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = GeneratedCase<'_>> {
        self.file.cases.iter().map(GeneratedCase::new)
    }

    /// The elements of all cases.
    pub fn elements(&self) -> usize {
        self.file.cases.iter().map(|case| case.expected[0].len()).sum()
    }

    /// How many of the mistakes some case catches.
    pub fn caught(&self) -> usize {
        self.mistakes.iter().filter(|entry| entry.caught_by.is_some()).count()
    }
}

impl Judged for GenerateReport {
    fn verdict(&self) -> Verdict {
        Verdict::Agreed
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

struct SuiteRequest {
    pub op: &'static Op,
    pub semantics: Semantics,
    pub seed: u64,
    pub pinned: Params,
    pub dtype: Option<DType>,
    pub shape: Option<Vec<usize>>,
    /// How many cases.
    pub count: Option<usize>,
}

/// What the generated cases do about one mistake.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct MistakeCoverage {
    /// Its name in the catalogue.
    pub mistake: String,
    /// What is wrong.
    pub description: String,
    /// The first case whose `expected` an implementation with this mistake fails.
    pub caught_by: Option<String>,
    /// No input can show the mistake with the pinned parameters, whatever the others are.
    pub uncatchable: bool,
    /// Why no case catches it.
    pub why_not: Option<String>,
}

/// Makes cases for the semantics of `call` that catch each catalogued mistake. Its parameters are
/// pinned, and the others are chosen.
pub fn generate(
    call: &Call,
    options: &GenerateOptions,
    control: Control,
) -> Result<GenerateReport> {
    let request = &SuiteRequest::new(call, options)?;
    let (op, mut rng) = (request.op, Rng::new(request.seed));
    let SuitePlan { scenarios, cases: plans, mut catalogue } = SuitePlan::new(request, &mut rng)?;
    let solved = scenarios.iter().map(|scenario| Solved::new(request, scenario, &mut rng, control));
    let solved = solved.collect::<Result<Vec<_>>>()?;
    solved.iter().for_each(|solved| add_new(&mut catalogue, solved.mistakes.clone()));

    let (mut cases, mut caught) = (Vec::new(), Vec::<(Mistake, String)>::new());
    let mut warnings = Vec::new();
    for (number, plan) in plans.iter().enumerate() {
        control.advance(number, plans.len())?;
        let solved = &solved[plan.scenario];
        let open = |mistake: &Mistake| caught.iter().all(|done| done.0 != *mistake);
        let open: Vec<_> = solved.mistakes.iter().copied().filter(open).collect();
        let Filled { bound, inputs, chosen } =
            fill::fill(request, &scenarios[plan.scenario], solved, plan, &open, &mut rng, control)?;
        add_new(&mut warnings, bound.warnings.clone());
        let tensors = views(&inputs);
        let mut expected = bound.blank_outputs()?;
        assert!(
            bound.reference(&tensors, &mut expected).is_none(),
            "only defined inputs are chosen"
        );

        // What a case catches is measured on the case itself, not assumed from how it was made.
        let shows = |mistake, index| {
            let [right, wrong] = [Variant::right(&bound), Variant::wrong(&bound, mistake)]
                .map(|v| v.element(op, &tensors, index));
            distance(&bound, &right, &wrong).is_some_and(|steps| steps > 0)
        };
        let shown =
            open.into_iter().filter(|&mistake| chosen.iter().any(|&index| shows(mistake, index)));
        caught.extend(shown.map(|mistake| (mistake, plan.name.clone())));
        let (semantics, params) =
            (request.semantics.clone(), scenarios[plan.scenario].params.clone());
        cases.push(NewCase { name: plan.name.clone(), semantics, params, inputs, expected });
    }

    let free = request.free_parameters(&scenarios);
    let coverage = catalogue.iter().map(|&mistake| {
        let caught_by = caught.iter().find(|done| done.0 == mistake).map(|done| done.1.clone());
        let (uncatchable, why_not) =
            caught_by.is_none().then(|| why_missed(mistake, &solved, &free)).unzip();
        MistakeCoverage {
            mistake: mistake.name(),
            description: mistake.describe(),
            caught_by,
            uncatchable: uncatchable == Some(true),
            why_not,
        }
    });
    let description =
        "Generated by `qdmsim gen`. The expected values are those of qdmsim's own reference.";
    let file = NewFile { description: description.into(), generated: request.record(), cases };
    Ok(GenerateReport { mistakes: coverage.collect(), files: Vec::new(), file, warnings })
}

/// Whether the mistake is uncatchable, and the reason in words.
fn why_missed(mistake: Mistake, solved: &[Solved], free: &[&str]) -> (bool, String) {
    let searches: Vec<_> = solved.iter().filter_map(|solved| solved.search_for(mistake)).collect();
    let never = searches.iter().all(|&found| found == Found::Never);
    let uncatchable = searches.is_empty() || never && free.is_empty();
    let why = if searches.is_empty() {
        "what is pinned gives it nothing to act on"
    } else if uncatchable {
        "with these parameters it changes no result"
    } else if never {
        &format!("uncatchable with the {} that gen chose; others may show it", free.join(", "))
    } else if mistake.tail_width().is_some() {
        "no case has a telling value in such a tail; use another shape, or a larger count"
    } else if searches.iter().any(|found| matches!(found, Found::At(_))) {
        "an input shows it, but the shape or count leaves no room for it"
    } else {
        "no input that shows it was found"
    };
    (uncatchable, format!("{}: {why}", if uncatchable { "uncatchable" } else { "missed" }))
}

impl SuiteRequest {
    fn new(call: &Call, options: &GenerateOptions) -> Result<Self> {
        call.refuse_fixed_inputs("which gen chooses; only parameters can be pinned")?;
        let (op, GenerateOptions { seed, shape, count }) = (call.op(), options.clone());
        let mut pinned = call.params.clone();
        // A scale from which no multiplier is derived acts as an f32, and is written as one.
        let bound = call.bind_channels(op.arithmetic()?.types[0]);
        if bound.is_ok_and(|bound| bound.derived == Params::default()) {
            let short = |param: &Param, scale: &f64| param.read_number(&DType::F32.format(*scale));
            for param in op.params.iter().filter(|param| matches!(param.kind, ParamType::Scale)) {
                pinned = match call.params.get(param.name) {
                    Some(Value::Number(scale)) => {
                        pinned.with_number(param.name, short(param, scale)?)
                    }
                    Some(Value::List(list)) => {
                        let list = list.iter().map(|scale| short(param, scale));
                        pinned.with_list(param.name, list.collect::<Result<Vec<_>>>()?)
                    }
                    _ => pinned,
                };
            }
        }
        // The default type is no choice to record for a semantics whose suite has no other.
        let scenarios = call.semantics.method()?.scenarios(&mut Rng::new(seed));
        if pinned.output() == DType::I8
            && scenarios.iter().all(|it| it.params.output() == DType::I8)
        {
            pinned = pinned.without("output");
        }
        Ok(Self {
            op,
            semantics: call.semantics.clone(),
            seed,
            pinned,
            dtype: call.dtype,
            shape,
            count,
        })
    }

    /// The numbers that the scenarios chose, and whose other values could show a mistake.
    fn free_parameters(&self, scenarios: &[Scenario]) -> Vec<&'static str> {
        let free = |param: &&Param| {
            // An integer bias only moves the accumulator, and every accumulator is searched.
            let idle = matches!(
                (param.name, param.kind.dtype()),
                ("axis", _) | ("bias", Some(DType::I32))
            );
            let chosen = scenarios.iter().any(|s| !s.params.numbers(param.name).is_empty());
            chosen && !idle && self.pinned.get(param.name).is_none()
        };
        self.op.params.iter().filter(free).map(|param| param.name).collect()
    }

    fn record(&self) -> Vec<(&'static str, String)> {
        let pinned = self.op.params.iter().filter_map(|param| {
            Some(format!(
                "{}: {}",
                param.name,
                value_text(param.kind, self.pinned.get(param.name)?, 4)
            ))
        });
        let pinned: Vec<_> = pinned.collect();
        let entries = [
            ("generator", Some(GENERATOR.to_string())),
            ("op", Some(self.op.name.into())),
            ("semantics", Some(quote(self.semantics.name()))),
            ("seed", Some(self.seed.to_string())),
            ("params", (!pinned.is_empty()).then(|| format!("{{{}}}", pinned.join(", ")))),
            ("dtype", self.dtype.map(|dtype| dtype.to_string())),
            ("shape", self.shape.as_ref().map(|shape| format!("{shape:?}"))),
            ("count", self.count.map(|count| count.to_string())),
        ];
        entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }
}
